"""What an agent's play says of a level: a shortcut, an exploit, or a place that sets it apart from
people. Failures that are spread about say something only of the agent, and are left out."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rogue_env.level.load import build_level
from rogue_env.level.track import Point
from rogue_env.level.units import TICK_RATE

from ..search.scenario import Route
from ..support.words import culprit, xy
from .episode import BINS, BOTS_FAULT, Episode, largest_crowd, typical_of
from .report import Finding, LevelReport

WINS_EXAMINED = 3  # the fastest of each agent

_NEAR = 4.0  # tiles from a path, within which a place has been passed
_SHORTCUT = 12.0  # tiles of the route that it leaves out, at the least
_QUICKER = 0.9  # of the route's time
_SPOT_RADIUS = 6.0
_FEWEST = 3  # episodes that make a pattern
_FEW_PEOPLE = 0.1  # of their episodes


class _Trace(NamedTuple):
    path: list[Point]
    doors_opened: int
    lock_ins_cleared: int
    seconds: float


def examine_win(route: Route, win: Route, player: str) -> Finding | None:
    """Against the `route` that the report goes by."""
    usual, own = _trace(route), _trace(win)
    level = build_level(route.scenario.level)
    skipped = [
        (room.centre, "fighting out the lock-in")
        for room in level.lock_ins
        if (usual.lock_ins_cleared & ~own.lock_ins_cleared) >> room.index & 1
    ] + [
        (door.centre, "opening the door")
        for door in level.doors
        if (usual.doors_opened & ~own.doors_opened) >> door.index & 1
        and any(door.overlaps(x - 0.5, y - 0.5, x + 0.5, y + 0.5) for x, y in usual.path)
    ]
    if skipped:
        kind, (at, deed) = "exploit", skipped[0]
        text = f"{player} wins without {deed} at {xy(*at)}."
    elif own.seconds < _QUICKER * usual.seconds and (stretch := _left_out(usual.path, own.path)):
        kind, at = "shortcut", stretch[0]
        text = (
            f"{player} wins in {own.seconds:.0f} s and not {usual.seconds:.0f}, by leaving out the "
            f"route from {xy(*at)} by way of {xy(*stretch[len(stretch) // 2])}."
        )
    else:
        return None
    x, y = round(at[0], 2), round(at[1], 2)
    return Finding(kind=kind, x=x, y=y, text=text, replay=win.record(player))


def _trace(route: Route) -> _Trace:
    path, doors = list[Point](), 0
    for world in route.along():
        state = world.state
        doors |= state.doors_open
        if not path or math.dist(path[-1], (state.player.x, state.player.y)) >= 1:
            path.append((state.player.x, state.player.y))
    return _Trace(path, doors, state.lock_ins_cleared, state.tick / TICK_RATE)


def _left_out(route: list[Point], path: list[Point]) -> list[Point]:
    """The longest stretch that a path never comes near, if it is long."""
    runs = groupby(route, lambda point: all(math.dist(point, other) > _NEAR for other in path))
    longest = max((list(run) for is_far, run in runs if is_far), key=len, default=[])
    return longest if sum(map(math.dist, longest, longest[1:])) >= _SHORTCUT else []


def contrasts(report: LevelReport, name: str) -> Iterator[tuple[Finding, str, Episode]]:
    """Each with a player, and an episode that shows it."""
    own = report.episodes[name]
    people = [episode for other in report.counted for episode in report.episodes[other]]
    for found in (_defeat(name, own, people), _ease(report, name)):
        if found:
            yield found[0], name, found[1]


def _defeat(
    name: str, own: Sequence[Episode], people: Sequence[Episode]
) -> tuple[Finding, Episode] | None:
    """One place at which most of its episodes end, and which people get past."""
    crowd = largest_crowd([episode for episode in own if episode.outcome != "won"], _SPOT_RADIUS)
    if len(crowd) < max(_FEWEST, len(own) / 2):
        return None
    case = typical_of(crowd)
    lost = [episode for episode in people if episode.outcome != "won"]
    alike = sum(math.dist(episode.last_place, case.last_place) <= _SPOT_RADIUS for episode in lost)
    past = sum(episode.outcome == "won" or episode.progress > case.progress for episode in people)
    if alike > _FEW_PEOPLE * len(people) or past < len(people) / 2:
        return None
    fate = "finds no way on" if case.outcome in BOTS_FAULT else "can no longer win"
    fate = f"falls to {culprit(case.ending)}" if case.outcome == "died" else fate
    x, y = case.last_place
    text = (
        f"{name} {fate} around {xy(x, y)} in {len(crowd)} of {len(own)} episodes. "
        "People get past that place."
    )
    return Finding(kind="defeat", x=x, y=y, text=text), case


def _ease(report: LevelReport, name: str) -> tuple[Finding, Episode] | None:
    """Where the regular loses most to an agent that clearly does better."""
    agent, regular = report.players[name], report.players.get("regular")
    if not (regular and regular.clear_rate_ci and agent.clear_rate_ci and report.route):
        return None
    pairs = zip(regular.hazard_curve, agent.hazard_curve, strict=True)
    gaps = [(theirs or 0) - (own or 0) for theirs, own in pairs]
    if agent.clear_rate_ci[0] <= regular.clear_rate_ci[1] or max(gaps) <= 0:
        return None
    x, y = report.route[int((gaps.index(max(gaps)) + 0.5) / BINS * len(report.route))]
    text = (
        f"{name} clears {agent.clear_rate:.0%} and the regular {regular.clear_rate:.0%}. "
        f"The regular loses most to it around {xy(x, y)}."
    )
    win = next(episode for episode in report.episodes[name] if episode.outcome == "won")
    return Finding(kind="ease", x=x, y=y, text=text), win
