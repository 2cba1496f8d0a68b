"""A level being played: held keys become an action, and the action goes through `env.step`."""

import math
from collections.abc import Callable

import pygame

from rogue_env.level.units import ticks
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.events import Event
from rogue_env.sim.world import World
from rogue_env.view.chrome import draw_panel, draw_prompt, draw_subtitle
from rogue_env.view.font import draw_text, text_width
from rogue_env.view.palette import ORANGE, VIOLET, WHITE, YELLOW, mix
from rogue_env.view.sprites import draw_centred, sprite

from ..ammo_watch import AmmoWatch
from ..coach import Coach
from ..controls.bindings import Control, find
from ..controls.commands import Command
from ..controls.held import SUSTAINED, HeldControls
from ..controls.inputs import PAUSE, Input
from ..controls.mouse import TAKEN_BACK_BY
from ..controls.pointer_aim import PointerAim
from ..restart_hold import RestartHold
from ..result import AttemptResult, record_fragments, record_result
from ..script.lines import Line
from ..session import GameSetup, Session
from ..shell import App
from .dressing import MIDDLE
from .game_over import GameOver
from .pause import Pause
from .play_menu import checkpoint_rows
from .results import Results
from .rows import Button
from .screen import Screen

_A_SCENE = ticks(0.5)  # a hit-stop this long is PULSE's fall, which nothing is to cover


class Play(Screen):
    """`onward` follows a win. The other ways to play are subclasses."""

    shows_pointer = False
    takes_mouse = True
    pauses_for_hits = True
    _lingered: int  # ticks since the end
    can_restart = True
    restarts_on_a_tap = False
    linger = ticks(1.2)  # for the death or the victory to play out

    def __init__(
        self, app: App, setup: GameSetup, onward: Callable[[], None] | None = None
    ) -> None:
        super().__init__(app)
        self.session = Session(setup, app.settings, app.random, app.attempts.keep)
        self.onward = onward
        self.coach, self.controls = Coach(), HeldControls()
        self.subtitle: Line | None = None
        self._subtitle_ticks = 0
        self.begin()

    @property
    def speed(self) -> float:
        return self.app.settings.game_speed / 100

    @property
    def is_live(self) -> bool:
        """False while an ending plays out."""
        return not self.session.ended

    def action(self) -> Buttons:
        held, aim = self.controls.action(), self._follow_pointer()
        return aim.action(self.session.world, held) if aim else held

    def ghost(self) -> World | None:
        return None

    def summary(self) -> str:
        """One more line for the pause menu, the results and Game Over."""
        return ""

    def ways_back(self) -> list[Button]:
        """The pause menu's rows for trying again."""
        gate = [Button("Retry from the gate", self.retry)] if self.session.retries_at_gate else []
        return [*gate, Button("Restart level", self.restart), *checkpoint_rows(self)]

    def ways_out(self) -> list[Button]:
        """The last rows of those three menus."""
        return [Button("Main menu", self.app.go_home)]

    def conclude(self, result: AttemptResult) -> None:
        """Once the end of an attempt has played out."""
        self.app.push((Results if result.won else GameOver)(self, result))

    def return_to_checkpoint(self) -> None:
        self.session.return_to_checkpoint()
        self.begin()
        self.app.back_to(self)

    def retry(self) -> None:
        self.session.retry()
        self.begin()
        self.app.back_to(self)

    def restart(self) -> None:
        self.session.restart()
        self.begin()
        self.app.back_to(self)

    def enter(self) -> None:
        self.app.speaker.pause(False)
        self.app.speaker.play_music(self.session.world.level.theme)
        # A direction that is still held counts; the press that closed a menu is no jump.
        self.controls, self._restart_hold = HeldControls(), RestartHold()
        for input_ in self.app.devices.held:
            bound = find(self.app.settings.table(input_.device), input_.name)
            if bound and bound[0] in SUSTAINED:
                self.controls.press(input_, bound[0])

    def leave(self) -> None:
        self.session.end()
        self.app.renderer.options.aim, self.app.renderer.options.is_paused = None, False
        self.app.speaker.hush()
        self.app.speaker.pause(False)

    def press(self, input_: Input, control: Control | None, command: Command | None) -> None:
        if input_ in PAUSE:
            self.interrupt()
        elif control == "restart":
            self._press_restart(input_)
        elif control:
            if control in TAKEN_BACK_BY:
                self.app.aim_by_keys()
            self.controls.press(input_, control)

    def trigger(self, control: Control, down: bool) -> None:
        if down:
            self.controls.press(("mouse", control), control)
        else:
            self.controls.release(("mouse", control))

    def release(self, input_: Input) -> None:
        self.controls.release(input_)
        self._restart_hold.release(input_)

    def command(self, command: Command) -> None:
        if command == "back":  # the right mouse button, where that is no trigger
            self.interrupt()

    def interrupt(self) -> None:
        if self.is_live:
            self.app.push(Pause(self))

    def tick(self) -> None:
        if self._restart_hold.tick(self.speed) and self.session.world.state.outcome != "won":
            self.retry()
        elif self._hit_stop:
            self._hit_stop -= 1
        elif self._result is None:
            self._step()
        elif self.has_lingered():
            self.conclude(self._result)

    def has_lingered(self) -> bool:
        """Counts a tick of an ending. True on its last."""
        self._hit_stop, self._lingered = 0, self._lingered + 1
        return self._lingered == self.linger

    def background(self) -> None:
        if not (self.is_live or self._hit_stop):
            self.app.renderer.linger(self.session.world)
        if self.subtitle and (self.app.top is self or self.session.ended):
            self._subtitle_ticks -= 1
            if self._subtitle_ticks <= 0:
                self.subtitle = None

    def draw(self, surface: pygame.Surface) -> None:
        app, world, on_top = self.app, self.session.world, self.app.top is self
        aim = self._pointer_aim if self.is_live else None
        app.renderer.options.aim = (aim.facing, aim.aim) if aim else None
        app.renderer.options.is_paused = not on_top
        surface.blit(app.renderer.draw(world, self.ghost(), hud=on_top or not self.session.ended))
        if not on_top:
            return
        if self.is_live and self._hit_stop < _A_SCENE:
            self.draw_advice(surface)
        self._restart_hold.draw(surface, app.key_names["restart"])
        self.draw_subtitle(surface)
        if self.takes_mouse and (spot := app.pointer):
            within = pygame.Rect(spot, (1, 1)).clamp(surface.get_rect().inflate(-8, -8))
            draw_centred(surface, sprite("crosshair"), within.topleft)

    def advise(self, events: list[Event]) -> None:
        """After every step."""
        self.ammo_watch.follow(self.session.game)
        self.coach.hear(self.session.world, events, dry=self.ammo_watch.is_final)

    def draw_advice(self, surface: pygame.Surface) -> None:
        app = self.app
        if offer := self.ammo_watch.offer:
            offer = app.renderer.options.name_keys(offer)
            _draw_out_of_ammo(surface, self.ammo_watch.message, offer, app.clock)
        if prompt := self.coach.prompt:
            draw_prompt(surface, app.renderer.options.name_keys(prompt.text), self.coach.done)

    def say(self, line: Line | None) -> None:
        if line:
            seconds = max(self.app.speaker.say(line.text) + 0.5, 1.5 + len(line.text) / 20)
            self.subtitle, self._subtitle_ticks = line, ticks(seconds * self.speed)

    def draw_subtitle(self, surface: pygame.Surface) -> None:
        if self.subtitle:
            draw_subtitle(surface, self.subtitle.speaker, self.subtitle.text, self.app.clock)

    def begin(self) -> None:
        """At the start of each attempt."""
        self.ammo_watch = AmmoWatch(self.can_restart)
        self._result: AttemptResult | None = None
        self._pointer_aim: PointerAim | None = None
        self._hit_stop = self._lingered = 0
        self.coach.begin()
        self.app.taunter.begin(self.session.world)

    def _follow_pointer(self) -> PointerAim | None:
        world, spot = self.session.world, self.app.pointer
        if spot is None:
            self._pointer_aim = None
        else:
            self._pointer_aim = self._pointer_aim or PointerAim(world.state.player)
            self._pointer_aim.point_at(world.state.player, self.app.renderer.point_at(world, spot))
        return self._pointer_aim

    def _press_restart(self, input_: Input) -> None:
        """A tap is enough when there is nothing left to lose."""
        session = self.session
        is_won = session.world.state.outcome == "won"
        if not self.can_restart or (is_won and not self.restarts_on_a_tap):
            return
        if self.restarts_on_a_tap or (session.ended and not session.has_checkpoint):
            self.retry()
        else:
            self._restart_hold.press(input_)

    def _step(self) -> None:
        app, session = self.app, self.session
        events = session.step(self.action())
        world = session.world
        app.renderer.hear(world, events)
        app.speaker.hear(world, events)
        self._hit_stop = app.renderer.take_hit_stop() * (self.pauses_for_hits or session.ended)
        if self._hit_stop >= _A_SCENE:
            self.subtitle = None
            app.speaker.hush()
        self.advise(events)
        if record_fragments(session, events, app.progress_file):
            self._announce_fragment()
        self.say(app.taunter.hear(world, events))
        if session.ended:
            self._result = record_result(session, app.progress_file)

    def _announce_fragment(self) -> None:
        app, news = self.app, f"Anti-matter fragments: {self.app.progress.count_fragments()}."
        if app.progress.has_antimatter:
            news += " The barrel is yours from the next level, and a secret one is open."
            self.say(app.taunter.remark("antimatter_whole"))
        app.notices.tell(news, VIOLET)


def _draw_out_of_ammo(surface: pygame.Surface, message: str, offer: str, clock: int) -> None:
    panel = pygame.Rect(0, 62, max(text_width(message), text_width(offer)) + 20, 31)
    panel.centerx = MIDDLE
    draw_panel(surface, panel, ORANGE)
    glow = mix(ORANGE, YELLOW, 0.5 + 0.5 * math.sin(clock / 14))
    draw_text(surface, message, (MIDDLE, panel.top + 6), glow, "centre")
    draw_text(surface, offer, (MIDDLE, panel.top + 18), WHITE, "centre")
