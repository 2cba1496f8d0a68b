"""A duel being played: each side's inputs, or its bot, give that side's action."""

import math
from collections.abc import Callable
from typing import Any, cast

import pygame

from rogue_env.env.duel import DuelEnv, Side
from rogue_env.level.units import ticks
from rogue_env.planning.manoeuvre import STEP
from rogue_env.players.duel_bots import make_bot
from rogue_env.players.human.fingers import FRAME_SKIP
from rogue_env.sim.buttons import RELEASED, Buttons
from rogue_env.sim.events import Died, Event
from rogue_env.view.chrome import draw_plate
from rogue_env.view.font import draw_text, text_width, wrap
from rogue_env.view.palette import INK, MIST, PINK, WHITE, YELLOW, mix
from rogue_env.view.wording import minutes

from ...controls.bindings import Control
from ...controls.commands import Command
from ...controls.duel_orders import HeldOrders
from ...controls.held import SUSTAINED, HeldControls
from ...controls.inputs import PAUSE, Input
from ...duel_match import BOTS, Match
from ...result import AttemptResult
from ...session import GameSetup
from ...shell import App
from ..dressing import MIDDLE, ease
from ..play import Play
from ..rows import Button
from .breaks import DuelPause, DuelResult
from .cards import assists, attack_keys, draw_cards

_BEAT = ticks(0.8)  # of the countdown
_FIRST_BEATS, _BEATS_AFTER_A_PAUSE = 3, 1
_SKIP = frozenset({*PAUSE, Input("keys", "return")})


def _make_env(frame_skip: int, time_limit: float, **_assists: object) -> Any:
    return DuelEnv(frame_skip=frame_skip, time_limit=time_limit)


class DuelPlay(Play):
    """`onward` goes back to the choice of players."""

    def __init__(self, app: App, match: Match, onward: Callable[[], None]) -> None:
        self.match, self._change_players = match, onward
        setup = GameSetup(_make_env, by_bot=not match.seats, player=match.billing())
        super().__init__(app, setup, onward)

    @property
    def game(self) -> DuelEnv:
        return cast("DuelEnv", self.session.game)

    def begin(self) -> None:
        super().begin()
        sides, seed = self.match.sides, self.game.episode_seed
        self._bots = {
            side: make_bot(side, BOTS[player.choice], seed)
            for side, player in sides.items()
            if not player.seat
        }
        seat = sides["operative"].seat
        self.takes_mouse = bool(seat and seat.has_mouse)
        self._bots_buttons = RELEASED
        self.subtitle = None

    def enter(self) -> None:
        super().enter()
        self.match.refresh()
        if not self.takes_mouse:
            self.app.aim_by_keys()
        beats = _BEATS_AFTER_A_PAUSE if self.game.world.state.tick else _FIRST_BEATS
        self.countdown = beats * _BEAT
        self._take_up_what_is_held()

    def leave(self) -> None:
        super().leave()
        self.app.renderer.options.key_names = self.app.key_names

    def ways_out(self) -> list[Button]:
        return [Button("Change players", self._change_players), *super().ways_out()]

    def interrupt(self) -> None:
        if not self.session.ended:
            self.app.push(DuelPause(self.app, self.match, self.ways_out()))

    def press(self, input_: Input, control: Control | None, command: Command | None) -> None:
        if self.session.ended:
            if input_ in _SKIP:  # PULSE's fall is long, the tenth time
                self._show_result()
        elif input_ in PAUSE:
            self.interrupt()
        elif input_.device == "keys":
            for side in self.match.seats:
                self._change(side, input_, True)

    def release(self, input_: Input) -> None:
        if input_.device == "keys":
            for side in self.match.seats:
                self._change(side, input_, False)

    def tick(self) -> None:
        if self.match.missing() and not self.session.ended:
            self.interrupt()
            return
        for side, seat in self.match.seats.items():
            for input_, down in seat.gamepad.changes() if seat.gamepad else ():
                self._change(side, input_, down)
        if not self.countdown:
            super().tick()
            return
        if not self.countdown % _BEAT:
            self.app.speaker.effect("countdown")
        self.countdown -= 1
        if not self.countdown:
            self.app.speaker.effect("boss_stage")
            self._take_up_what_is_held()

    def action(self) -> Buttons:
        game, bots = self.game, self._bots
        tick = game.world.state.tick
        if "pulse" not in bots:
            game.order(self.orders.orders(game.reins))
        elif not tick % STEP:
            game.order(bots["pulse"](game))
        if "operative" not in bots:
            return super().action() if self.takes_mouse else self.controls.action()
        if not tick % FRAME_SKIP:
            self._bots_buttons = Buttons(*bots["operative"](game))
        return self._bots_buttons

    def advise(self, events: list[Event]) -> None:
        """The point is scored at once, and nobody is coached."""
        if winner := self.game.winner:
            self.match.sides[winner].wins += 1

    def conclude(self, result: AttemptResult) -> None:
        self._show_result()

    def draw(self, surface: pygame.Surface) -> None:
        self.app.renderer.options.key_names = self._key_names()
        on_top = self.app.top is self
        if on_top and not self.session.ended:
            super().draw(surface)
            return
        # With no HUD: it would show through a menu, and after a win it would speak of an exit.
        surface.blit(self.app.renderer.draw(self.session.world, hud=False))
        if on_top:
            super().draw_subtitle(surface)

    def draw_advice(self, surface: pygame.Surface) -> None:
        tick = self.game.world.state.tick
        if self.countdown:
            if not tick:
                draw_cards(surface, self.match, 48, self.app.clock)
                draw_text(surface, self.match.score(), (MIDDLE, 58), MIST, "centre", outline=INK)
                note = "\n".join(wrap(assists(self.app.settings), 180))
                draw_text(surface, note, (MIDDLE, 72), YELLOW, "centre", outline=INK)
            _draw_call(surface, str(math.ceil(self.countdown / _BEAT)), -self.countdown % _BEAT)
        elif tick < _BEAT:
            _draw_call(surface, "FIGHT", tick)

    def draw_subtitle(self, surface: pygame.Surface) -> None:
        """Under the roof, since PULSE's hand has its usual place."""
        if self.subtitle and not self.countdown:
            lines = wrap(self.subtitle.text, 440)
            plate = pygame.Rect(0, 46, max(map(text_width, lines)) + 10, 11 * len(lines) + 2)
            draw_plate(surface, plate.move_to(centerx=MIDDLE))
            draw_text(surface, "\n".join(lines), (MIDDLE, 49), mix(WHITE, PINK, 0.4), "centre")

    def _change(self, side: Side, input_: Input, down: bool) -> None:
        seat, held = self.match.seats[side], self.orders if side == "pulse" else self.controls
        control = seat.control(input_)
        if not down:
            held.release(input_)
        elif control and control != "restart":  # neither side may call a duel off
            if side == "operative" and seat.has_mouse:
                super().press(input_, control, None)
            else:
                held.press(input_, control)

    def _take_up_what_is_held(self) -> None:
        """A direction counts. Any other press before the start does not."""
        self.controls, self.orders = HeldControls(), HeldOrders()
        for side, seat in self.match.seats.items():
            for input_ in seat.gamepad.held if seat.gamepad else self.app.devices.held:
                if seat.control(input_) in (
                    SUSTAINED if side == "operative" else ("left", "right")
                ):
                    self._change(side, input_, True)

    def _key_names(self) -> dict[str, str]:
        """For the HUD and the prompts: each side's own, and none for a bot."""
        seats, names = self.match.seats, dict.fromkeys(self.app.key_names, "")
        if seat := seats.get("operative"):
            names |= {control: seat.key(control) for control in seat.table}
            if seat.has_mouse and self.app.device == "keys":
                names |= self.app.key_names
        return names | attack_keys(seats["pulse"]) if "pulse" in seats else names

    def _show_result(self) -> None:
        game, winner = self.game, self.game.winner
        assert winner is not None
        state = game.world.state
        time = minutes(state.clock)
        if winner == "operative":
            story = f"PULSE fell after {time}. The operative had {state.player.health} health left."
        else:
            fell = any(isinstance(event, Died) and event.kind == "pit" for event in game.events)
            fate = "fell into the pit" if fell else "went down"
            story = f"The operative {fate} after {time}, in stage {state.boss_stage} of 3."
        ways_out = self.ways_out()
        self.app.push(DuelResult(self.app, self.match, winner, story, self._rematch, ways_out))

    def _rematch(self) -> None:
        """A new screen, since the sides may have been swapped."""
        self.app.show(DuelPlay(self.app, self.match, self._change_players))


def _draw_call(surface: pygame.Surface, text: str, age: int) -> None:
    colour = mix(WHITE, YELLOW, ease(age, 20))
    draw_text(
        surface, text, (MIDDLE, 104 - round(8 * (1 - ease(age, 10)))), colour, "centre", 5, INK
    )
