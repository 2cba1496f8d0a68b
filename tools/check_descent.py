"""`python -m tools.check_descent [CHECK...]`: people play Descents. Exits with 1 on a miss."""

from collections import Counter
from itertools import pairwise
from random import Random
from statistics import mean, stdev
from typing import Annotated

import typer

from rogue_env.level.descent import Run, offer
from rogue_env.level.mods import shipped_mods
from train.playtest.descents import Ending, descend
from train.playtest.roster import THE_THREE

from .parallel import each_of

_CHOICE_BEFORE = 7  # the floor: earlier ones end too few runs to tell cards apart
_FULL_HEALTH = 99


def check_people(seeds: range) -> bool:
    found, means = each_of("Descending", _all_three, seeds), []
    for person, endings in zip(THE_THREE, zip(*found, strict=True), strict=True):
        floors = [ending.floors for ending in endings]
        means.append(mean(floors))
        outcomes = Counter(ending.outcome for ending in endings).most_common()
        how = ", ".join(f"{count} {outcome}" for outcome, count in outcomes)
        print(f"{person}: {means[-1]:.1f} ± {stdev(floors) / len(floors) ** 0.5:.1f} floors; {how}")
    expert_wins = any(endings[-1].outcome == "won" for endings in found)
    return expert_wins and all(one < other for one, other in pairwise(means))


def _all_three(seed: int) -> list[Ending]:
    return [descend(person, Run(seed)) for person in THE_THREE]


def check_mods(seeds: range) -> bool:
    offered, best = Counter[str](), Counter[str]()
    for cards in each_of("Trying cards", _each_card, seeds):
        offered.update(cards.keys())
        best.update(name for name, result in cards.items() if result == max(cards.values()))
    for name in shipped_mods():
        print(f"{name}: no card did better in {best[name]} of {offered[name]} offers")
    return all(best[name] < offered[name] for name in shipped_mods())


def _each_card(seed: int) -> dict[str, tuple[int, int]]:
    """The floors that the regular clears after taking each of one offer, and its health left."""
    run, lots = Run(seed), Random(seed)
    for floor in range(2, _CHOICE_BEFORE):
        card = lots.choice(offer(Run(seed, floor, mods=run.mods)))
        run = Run(seed, floor + 1, _FULL_HEALTH, (*run.mods, card))
    return {name: descend("regular", run, card)[:2] for card, name in enumerate(offer(run))}


def main(
    names: Annotated[
        list[str] | None, typer.Argument(help="Of people, mods. Default: both.")
    ] = None,
    runs: Annotated[int, typer.Option(min=2, help="For each person.")] = 40,
    offers: Annotated[int, typer.Option(min=1, help="Whose every card is tried.")] = 80,
    first_seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
) -> None:
    """See how far each person gets, and whether any mod is always the one to take."""
    checks = {"people": (check_people, runs), "mods": (check_mods, offers)}
    if unknown := set(names or ()) - checks.keys():
        raise typer.BadParameter(f"no check {min(unknown)!r}; choose from {', '.join(checks)}")
    chosen = [checks[name] for name in names or checks]
    passed = [check(range(first_seed, first_seed + count)) for check, count in chosen]
    raise typer.Exit(0 if all(passed) else 1)


if __name__ == "__main__":
    typer.run(main)
