"""Notices when no round can be got back."""

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.model import Level
from rogue_env.level.units import ticks
from rogue_env.sim.state import Round
from rogue_env.sim.weapons.rounds import can_recall

_RESTART = "Hold {restart} to restart, or press on without."
_PRESS_ON = "Press on without: the next floor has a full magazine."
_LOOK_TICKS = 15
_LOOKS_TO_BE_SURE = 6  # a way to a round can be missing for a moment, as on a moving platform
_READING = ticks(6)  # after which the arrow over the reclaimer is left to speak for itself


class AmmoWatch:
    """One for each attempt. `message` is empty while there is hope, and `offer` says what to do."""

    def __init__(self, can_restart: bool = True) -> None:
        self._last_resort = _RESTART if can_restart else _PRESS_ON
        self.message = self.offer = ""
        self.is_final = False  # there is no reclaimer either
        self._looks = self._shown = 0

    def follow(self, game: RogueEnv) -> None:
        world = game.world
        state = world.state
        if state.ammo or state.player.antimatter or not world.magazine:
            self.message, self._looks = "", 0
        elif not state.rounds:
            self.message = "Every round is lost."
        elif not state.tick % _LOOK_TICKS:
            hope = any(_may_return(game, round_) for round_ in state.rounds)
            self._looks = 0 if hope else self._looks + 1
            self.message = "No round is within reach." if self._looks >= _LOOKS_TO_BE_SURE else ""
        self._shown = self._shown + 1 if self.message else 0
        self.is_final = bool(self.message) and not has_reclaimer(world.level)
        if self.is_final:
            self.offer = self._last_resort
        elif 0 < self._shown < _READING:
            self.offer = "Follow the arrow to a reclaimer, and hold {recall} to buy one back."
        else:
            self.offer = ""


def has_reclaimer(level: Level) -> bool:
    return any(item.kind == "reclaimer" for item in level.items)


def _may_return(game: RogueEnv, round_: Round) -> bool:
    if round_.mode == "carried":  # with an empty gun, only a kick can be the end of its thief
        return "kick" in game.world.level.skills
    if round_.mode != "loose" or not round_.resting:
        return True
    return can_recall(game.world, round_) or game.guide.fetch(round_) is not None
