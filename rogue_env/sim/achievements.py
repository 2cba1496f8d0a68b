"""Named things that a player has done in an episode. They only look on, and listen to events."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from . import events
from .state import CRATE_HALF, State

if TYPE_CHECKING:
    from .world import World

ACHIEVEMENTS: Final = (
    "reach_exit",
    "win_unhurt",
    "win_with_every_round",
    "unlock_exit",
    "throw_switch",
    "press_plate",
    "open_door",
    "clear_lock_in",
    "board_platform",
    "climb_crate",
    "dash",
    "vault",
    "stun_enemy",
    "parry_shot",
    "kill_enemy",
    "kill_machine",
    "kill_on_rebound",
    "kill_from_air",
    "kill_two_with_one",
    "catch_round",
    "recall_round",
    "pick_up_round",
)
_BITS: Final = {name: 1 << place for place, name in enumerate(ACHIEVEMENTS)}
_WAS_HURT: Final = 1 << len(ACHIEVEMENTS)  # no achievement, but one depends on it
_FOOTING: Final = 0.1  # tiles between the feet and what they stand on

# The events that are enough in themselves.
_BY_EVENT: Final[dict[type, str]] = {
    events.ExitUnlocked: "unlock_exit",
    events.SwitchedOn: "throw_switch",
    events.LockInCleared: "clear_lock_in",
    events.Stunned: "stun_enemy",
    events.Parried: "parry_shot",
}
_BY_RECOVERY: Final = {
    "caught": "catch_round",
    "recalled": "recall_round",
    "picked_up": "pick_up_round",
}


def earned(state: State) -> tuple[str, ...]:
    return tuple([name for name, bit in _BITS.items() if state.achievements & bit])


def listen(world: World, heard: list[events.Event]) -> None:
    state = world.state
    for event in heard:
        if isinstance(event, events.Landed):
            _note_landing(world)
        elif isinstance(event, events.Jumped):
            continue  # the commonest
        elif isinstance(event, events.Hit):
            state.achievements |= _WAS_HURT if event.target == "player" else 0
        elif isinstance(event, events.RoundRecovered):
            _award(state, _BY_RECOVERY.get(event.how, ""))
        elif isinstance(event, events.SkillUsed):
            _award(state, event.skill)
        elif isinstance(event, events.Killed):
            _note_kill(state, event)
        elif isinstance(event, events.PlateChanged):
            _award(state, "press_plate", event.on)
        elif isinstance(event, events.DoorMoved):
            _award(state, "open_door", event.opened)
        elif isinstance(event, events.Won):
            _award(state, "reach_exit")
            _award(state, "win_unhurt", not state.achievements & _WAS_HURT)
            is_full = state.rounds_fired > 0 and state.ammo == world.magazine
            _award(state, "win_with_every_round", is_full)
        else:
            _award(state, _BY_EVENT.get(type(event), ""))


def _award(state: State, name: str, is_earned: bool = True) -> None:
    if is_earned:
        state.achievements |= _BITS.get(name, 0)


def _note_kill(state: State, kill: events.Killed) -> None:
    enemy = state.enemies[kill.enemy]
    if enemy.shoved or kill.is_by_the_gun:
        _award(state, "kill_enemy")
        _award(state, "kill_machine", enemy.row.body != "flesh")
        _award(state, "kill_on_rebound", kill.bounced)
        _award(state, "kill_from_air", kill.airborne)
        _award(state, "kill_two_with_one", kill.chain > 1)


def _note_landing(world: World) -> None:
    state, player = world.state, world.state.player
    feet = player.y + player.half_height
    for crate in world.awake_crates:
        is_over = abs(crate.x - player.x) < CRATE_HALF + player.half_width
        _award(state, "climb_crate", is_over and abs(crate.y - CRATE_HALF - feet) < _FOOTING)
    for platform in world.cache.close.at(player.x, player.y).platforms:
        left, top, right, _ = platform.box_at(state.tick)
        is_over = left - player.half_width < player.x < right + player.half_width
        _award(state, "board_platform", is_over and abs(top - feet) < _FOOTING)
