"""`python -m tools.check_generator [CHECK...]`: the long checks. Exits with 1 on a miss."""

from collections.abc import Callable
from statistics import median
from typing import Annotated, get_args

import typer
from scipy.stats import spearmanr

from rogue_env.level.generate import Split, generate_level
from rogue_env.level.generate.rooms import rooms_of
from rogue_env.level.load import load_level
from rogue_env.level.source import Source
from rogue_env.level.units import TICK_RATE
from train.playtest.audit import level_faults, room_faults
from train.playtest.difficulty import scores
from train.playtest.reference_route import ReferenceRoute
from train.playtest.rollouts import EpisodeSetup, play_episodes
from train.playtest.roster import THE_THREE, PlayerSpec
from train.search.solve import solve
from train.support.progress import progress

_LEAST_CORRELATION = 0.8


def spread(count: int, first_seed: int) -> list[tuple[int, float]]:
    """Consecutive seeds, so of both splits, from one end of the dial to the other."""
    return [(first_seed + place, round(place / (count - 1), 3)) for place in range(count)]


def check_rooms() -> bool:
    rooms = [
        room for split in get_args(Split) for kind in rooms_of(split).values() for room in kind
    ]
    sound = 0
    for room in rooms:
        if found := next(room_faults(room), None):
            fault, source = found
            print(fault, source.text.split("'''")[1], sep=":")
        sound += not found
    print(f"rooms: {sound} of {len(rooms)} are sound")
    return sound == len(rooms)


def check_wins(levels: list[tuple[int, float]]) -> bool:
    seconds: list[float] = []
    with progress("Solving", len(levels)) as report:
        for done, (seed, difficulty) in enumerate(levels, 1):
            source = generate_level(seed, difficulty)
            solution = solve(source, shortening=0)
            faults = list(level_faults(load_level(source)))
            faults += [solution.reason] * (solution.verdict != "solved")
            if faults:
                print(f"seed {seed} at difficulty {difficulty}: {'; '.join(faults)}")
            else:
                seconds.append(len(solution.actions) * solution.route.frame_skip / TICK_RATE)
            report(done)
    print(f"wins: {len(seconds)} of {len(levels)} levels are sound and were won")
    if seconds:
        print(f"  in {min(seconds):.0f} to {max(seconds):.0f} s, median {median(seconds):.0f} s")
    return len(seconds) == len(levels)


def check_dial(levels: list[tuple[int, float]], episodes: int) -> bool:
    found: list[float] = []
    with progress("Playtesting", len(levels)) as report:
        for seed, difficulty in levels:
            found.append(playtest_score(generate_level(seed, difficulty), episodes))
            report(len(found))
    correlation = float(spearmanr([dial for _, dial in levels], found).statistic)
    print(f"dial: rank correlation {correlation:.2f} with the playtester over {len(levels)} levels")
    fifths = [found[part * len(found) // 5 : (part + 1) * len(found) // 5] for part in range(5)]
    print("  median score by fifth of the dial:", *(f"{median(part):.0f}" for part in fifths))
    return correlation >= _LEAST_CORRELATION


def playtest_score(source: Source, episodes: int) -> float:
    route = solve(source, shortening=0).route
    reference, played = ReferenceRoute(route), {}
    for person in THE_THREE:
        trial = EpisodeSetup(route.scenario, PlayerSpec(person, "person", person), route.playbook)
        played[person] = [p.episode for p in play_episodes(trial, reference, range(episodes))]
    score = scores(played, load_level(source).tuning.max_health, seed=0)
    assert score
    return score[0]


def main(
    names: Annotated[
        list[str] | None, typer.Argument(help="Of rooms, wins, dial. Default: all.")
    ] = None,
    seeds: Annotated[int, typer.Option(min=2, help="Levels to solve.")] = 200,
    levels: Annotated[int, typer.Option(min=5, help="Levels to playtest.")] = 50,
    episodes: Annotated[int, typer.Option(min=1, help="For each person on each level.")] = 4,
    first_seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
) -> None:
    """Check every room, solve many levels, and see whether the playtester follows the dial."""
    checks: dict[str, Callable[[], bool]] = {
        "rooms": check_rooms,
        "wins": lambda: check_wins(spread(seeds, first_seed)),
        "dial": lambda: check_dial(spread(levels, first_seed), episodes),
    }
    if unknown := set(names or ()) - checks.keys():
        raise typer.BadParameter(f"no check {min(unknown)!r}; choose from {', '.join(checks)}")
    passed = [checks[name]() for name in names or checks]
    raise typer.Exit(0 if all(passed) else 1)


if __name__ == "__main__":
    typer.run(main)
