"""Wins that were played and not searched for. One proves that a level can be won."""

from rogue_env import Replay
from rogue_env.level.units import TICK_RATE
from rogue_env.players.improvising.analysis import Thoroughness, learn

from ..search.scenario import Route, Scenario
from ..search.solve import Solution
from ..support.errors import UsageError
from ..support.words import xy


def played_win(scenario: Scenario, replay: Replay, thoroughness: Thoroughness) -> Solution | None:
    """None unless its buttons win this very level, under the level's own rules."""
    route = Route.of_replay(scenario, replay)
    state = route.end().state
    if state.outcome != "won":
        return None
    world = scenario.begin(route.seed)
    playbook = learn(world, route.actions, route.frame_skip, thoroughness=thoroughness)
    reason = f"a recorded win takes {state.tick / TICK_RATE:.1f} s, checked in a fresh environment"
    return Solution("solved", reason, route._replace(playbook=playbook))


def check_solution(scenario: Scenario, replay: Replay, level: str) -> None:
    if replay.orders is not None:
        raise UsageError(f"--solution is a duel, in which PULSE does not act as it does in {level}")
    route = Route.of_replay(scenario, replay)
    state = route.end().state
    if state.outcome == "won":
        return
    ending = "dies" if state.outcome == "died" else "stops"
    where = f"it {ending} at {xy(state.player.x, state.player.y)}"
    raise UsageError(f"--solution does not win {level}: {where}{_why(scenario, replay)}")


def _why(scenario: Scenario, replay: Replay) -> str:
    if replay.outcome != "won":
        return ", and it was no win when it was recorded"
    if replay.level_text.splitlines() != scenario.level.text.splitlines():
        return "; it was recorded on another level, or another version of this one"
    if replay.start != scenario.start:
        start = "--at {:g},{:g}".format(*replay.start) if replay.start else "no --at"
        return f"; it was recorded with {start}"
    return "; it was recorded with other settings than the level's own"
