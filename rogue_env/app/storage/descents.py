"""The contents of descent.json: the unfinished runs, and the bests of those that are over."""

from typing import Annotated, Self

from msgspec import Meta, Struct, field

from rogue_env.level.descent import FLOORS, Run

from .records import MODES, Amount, Mode


class SavedRun(Struct, frozen=True, forbid_unknown_fields=True):
    """With the terms of the floors that it has cleared. Before the first, all are still open."""

    run: Run
    hard: bool = True
    invulnerable: bool = False
    slowest: Annotated[int, Meta(ge=1, le=100)] = 100

    @property
    def progress(self) -> tuple[int, int]:
        return self.run.floor, len(self.run.mods)


class Best(Struct, frozen=True, forbid_unknown_fields=True):
    """The three need not come from one run."""

    floors: Annotated[int, Meta(ge=0, le=FLOORS)] = 0  # cleared
    score: Amount = 0
    ticks: Amount | None = None  # of a win

    def joined(self, other: "Best") -> "Best":
        times = [ticks for ticks in (self.ticks, other.ticks) if ticks is not None]
        floors, score = max(self.floors, other.floors), max(self.score, other.score)
        return Best(floors, score, min(times, default=None))


class Descents(Struct, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)] = 1
    runs: tuple[SavedRun, ...] = ()  # one for each seed, the latest played first
    bests: dict[Mode, Best] = field(default_factory=dict)

    def find(self, seed: int) -> SavedRun | None:
        return next((saved for saved in self.runs if saved.run.seed == seed), None)

    def best(self, mode: Mode) -> Best:
        return self.bests.get(mode, Best())

    def keep(self, saved: SavedRun) -> None:
        """It becomes the latest. If another game has taken it further, it is not set back."""
        furthest = _furthest(saved, self.find(saved.run.seed))
        self.drop(saved.run.seed)
        self.runs = furthest, *self.runs

    def drop(self, seed: int) -> None:
        self.runs = tuple(saved for saved in self.runs if saved.run.seed != seed)

    def note(self, mode: Mode, result: Best) -> None:
        self.bests[mode] = self.best(mode).joined(result)

    def merge(self, saved: Self, theirs: Self) -> Self:
        """Takes in another game's runs and bests. Of a run that both have played on, the further
        holds. One that has ended stays ended, unless the other game has since taken it further."""
        for mode in MODES:
            if mode in theirs.bests:
                self.note(mode, theirs.bests[mode])
        left = [each for each in saved.runs if self.find(each.run.seed)]
        played = [each for each in self.runs[:1] if each not in left[:1]]  # so it is the latest
        seeds = dict.fromkeys(each.run.seed for each in (*played, *theirs.runs, *self.runs))
        merged = (_merged(saved.find(seed), self.find(seed), theirs.find(seed)) for seed in seeds)
        self.runs = tuple(filter(None, merged))
        return self


def _merged(
    before: SavedRun | None, mine: SavedRun | None, theirs: SavedRun | None
) -> SavedRun | None:
    if mine == before:
        return theirs
    return mine if theirs == before else _furthest(mine, theirs) if mine else theirs


def _furthest(one: SavedRun, other: SavedRun | None) -> SavedRun:
    return other if other and other.progress > one.progress else one
