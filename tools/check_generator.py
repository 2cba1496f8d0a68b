"""`python -m tools.check_generator [CHECK...]`: the long checks. Exits with 1 on a miss."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median
from typing import Annotated, NamedTuple, get_args

import typer
from scipy.stats import spearmanr

from rogue_env.level.generate import Split, generate_level
from rogue_env.level.generate.rooms import Room, rooms_of
from rogue_env.level.generate.set_pieces import set_pieces_of
from rogue_env.level.load import load_level
from rogue_env.level.mods import shipped_mods
from rogue_env.level.source import Source
from rogue_env.level.units import TICK_RATE
from train.playtest.audit import level_faults, room_faults, set_piece_levels
from train.playtest.difficulty import scores
from train.playtest.episode import BOTS_FAULT, Episode
from train.playtest.reference_route import ReferenceRoute
from train.playtest.rollouts import EpisodeSetup, play_episodes
from train.playtest.roster import THE_THREE, PlayerSpec
from train.search.scenario import Route
from train.search.solve import solve

from .parallel import each_of

_LEAST_CORRELATION = 0.8
_MOST_MODS = 9  # at once, as on the last floor of a Descent


class Case(NamedTuple):
    seed: int
    difficulty: float
    version: int
    mods: tuple[str, ...] = ()


def spread(count: int, first_seed: int, version: int) -> list[Case]:
    """Consecutive seeds, so of both splits, from one end of the dial to the other."""
    return [Case(first_seed + at, round(at / (count - 1), 3), version) for at in range(count)]


def with_mods(cases: list[Case]) -> Iterator[Case]:
    """Each mod in turn, and on every other level some more at random."""
    names = list(shipped_mods())
    for place, case in enumerate(cases):
        random, turn = Random(case.seed), place // 2 % len(names)
        more = random.sample(names, random.randrange(_MOST_MODS)) if place % 2 else []
        yield case._replace(mods=tuple(dict.fromkeys([names[turn], *more])))


def check_rooms(version: int) -> bool:
    kinds = [(set_pieces_of if version else rooms_of)(split) for split in get_args(Split)]
    rooms = [room for split in kinds for kind in split.values() for room in kind]
    found = each_of("Trying rooms", _set_piece_fault if version else _room_fault, rooms)
    print(*filter(None, found), f"rooms: {found.count('')} of {len(rooms)} are sound", sep="\n")
    return not any(found)


def _room_fault(room: Room) -> str:
    return next((_with_map(*found) for found in room_faults(room)), "")


def _set_piece_fault(room: Room) -> str:
    for source in set_piece_levels(room):
        solution = solve(source, shortening=0)
        if solution.verdict != "solved":
            return _with_map(f"room {room.name!r}: {solution.reason}", source)
    return ""


def _with_map(fault: str, source: Source) -> str:
    return fault + ":" + source.text.split("'''")[1]


def check_wins(cases: list[Case]) -> bool:
    found = each_of("Solving", _win, cases)
    seconds = [each for each in found if isinstance(each, float)]
    print(*(each for each in found if isinstance(each, str)), sep="\n")
    print(f"wins: {len(seconds)} of {len(cases)} levels are sound and were won")
    if seconds:
        print(f"  in {min(seconds):.0f} to {max(seconds):.0f} s, median {median(seconds):.0f} s")
    return len(seconds) == len(cases)


def _win(case: Case) -> float | str:
    """Its seconds, or what is wrong."""
    source = generate_level(*case)
    solution = solve(source, shortening=0)
    faults = list(level_faults(load_level(source), case.version))
    faults += [solution.reason] * (solution.verdict != "solved")
    if faults:
        return f"{case}: {'; '.join(faults)}"
    return len(solution.actions) * solution.route.frame_skip / TICK_RATE


def check_dial(cases: list[Case], episodes: int) -> bool:
    found = each_of("Playtesting", partial(_playtest, episodes), cases)
    marks, outcomes = (
        [score for score, _ in found],
        sum((each for _, each in found), Counter[str]()),
    )
    correlation = float(spearmanr([case.difficulty for case in cases], marks).statistic)
    print(f"dial: rank correlation {correlation:.2f} with the playtester over {len(cases)} levels")
    fifths = [marks[part * len(marks) // 5 : (part + 1) * len(marks) // 5] for part in range(5)]
    print("  median score by fifth of the dial:", *(f"{median(part):.0f}" for part in fifths))
    stuck = sum(outcomes[outcome] for outcome in BOTS_FAULT)
    print(f"  people were stuck in {stuck} of {outcomes.total()} episodes")
    return correlation >= _LEAST_CORRELATION


def _playtest(episodes: int, case: Case) -> tuple[float, Counter[str]]:
    source = generate_level(*case)
    played = people_on(solve(source, shortening=0).route, episodes)
    score = scores(played, load_level(source).tuning.max_health, seed=0)
    assert score, f"everyone was always stuck on {case}"
    return score[0], Counter(episode.outcome for own in played.values() for episode in own)


def people_on(route: Route, episodes: int) -> dict[str, list[Episode]]:
    reference, played = ReferenceRoute(route), {}
    for person in THE_THREE:
        trial = EpisodeSetup(route.scenario, PlayerSpec(person, "person", person), route.playbook)
        played[person] = [p.episode for p in play_episodes(trial, reference, range(episodes))]
    return played


def main(
    names: Annotated[
        list[str] | None, typer.Argument(help="Of rooms, wins, dial. Default: all.")
    ] = None,
    version: Annotated[int, typer.Option(min=0, max=1, help="Of the generator.")] = 0,
    seeds: Annotated[int, typer.Option(min=2, help="Levels to solve.")] = 200,
    levels: Annotated[int, typer.Option(min=5, help="Levels to playtest.")] = 50,
    episodes: Annotated[int, typer.Option(min=1, help="For each person on each level.")] = 4,
    first_seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
) -> None:
    """Check every room, solve many levels, and see whether the playtester follows the dial."""
    to_solve = spread(seeds, first_seed, version)
    checks: dict[str, Callable[[], bool]] = {
        "rooms": lambda: check_rooms(version),
        "wins": lambda: check_wins(list(with_mods(to_solve)) if version else to_solve),
        "dial": lambda: check_dial(spread(levels, first_seed, version), episodes),
    }
    if unknown := set(names or ()) - checks.keys():
        raise typer.BadParameter(f"no check {min(unknown)!r}; choose from {', '.join(checks)}")
    passed = [checks[name]() for name in names or checks]
    raise typer.Exit(0 if all(passed) else 1)


if __name__ == "__main__":
    typer.run(main)
