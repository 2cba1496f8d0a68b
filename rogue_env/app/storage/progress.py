"""The contents of save.json."""

from itertools import pairwise
from math import inf
from typing import Annotated, Self, cast

from msgspec import Meta, field

from rogue_env.level.load import campaign, classic, load_level
from rogue_env.sim.meter import rank

from .records import MODES, Letter, Mode, Records

FORMAT = 2
GIFT = "gift"  # the fragment that is given, where the others are hidden
_TRIALS_A_LEVEL = 3


def all_fragments() -> list[str]:
    """A hidden one goes by its level's name."""
    return [*campaign(), GIFT]


class Progress(Records):
    """Its own records are those of normal runs."""

    format: Annotated[int, Meta(ge=1)] = FORMAT
    next_level: str | None = None  # where Continue starts
    passed: list[str] = field(default_factory=list)  # each opens the level after it
    fragments: list[str] = field(default_factory=list)
    carries_antimatter: bool = True  # once it is whole
    hard: Records = field(default_factory=Records)
    assisted: Records = field(default_factory=Records)

    def __post_init__(self) -> None:
        if self.format < FORMAT:
            self._leave_the_classic_campaign()
            self.format = FORMAT

    @property
    def has_antimatter(self) -> bool:
        return set(self.fragments) >= set(all_fragments())

    def count_fragments(self) -> str:
        return f"{len(set(self.fragments) & set(all_fragments()))} of {len(all_fragments())}"

    def records(self, mode: Mode) -> Records:
        return {"normal": self, "hard": self.hard, "assisted": self.assisted}[mode]

    def is_open(self, level: str) -> bool:
        levels = campaign()
        place = levels.index(level)
        return not place or level == self.next_level or levels[place - 1] in self.passed

    def trial_waits_for(self, number: int) -> str | None:
        """The level that opens a trial, counted from 1. None if it is open."""
        if number == 1:
            return None
        levels = campaign()
        level = levels[min((number - 2) // _TRIALS_A_LEVEL, len(levels) - 1)]
        return None if level in self.passed else level

    def pass_level(self, level: str) -> None:
        """Continue moves on, but never back for an old level played again."""
        levels = campaign()
        later = levels[levels.index(level) + 1 :]
        self.passed = sorted({*self.passed, level})
        if self.next_level not in later:
            self.next_level = later[0] if later else None

    def note_fragment(self, name: str) -> bool:
        """True if it is a new one."""
        is_new = name not in self.fragments
        self.fragments = sorted({*self.fragments, name})
        return is_new

    def merge(self, saved: Self, theirs: Self) -> Self:
        """Takes in another game's progress. If both have moved Continue, the further one holds."""
        for mode in MODES:
            self.records(mode).take_in(theirs.records(mode))
        self.passed = sorted({*self.passed, *theirs.passed})
        self.fragments = sorted({*self.fragments, *theirs.fragments})
        if self.carries_antimatter == saved.carries_antimatter:
            self.carries_antimatter = theirs.carries_antimatter
        if moves := {self.next_level, theirs.next_level} - {saved.next_level}:
            levels = campaign()  # after the last there is none
            self.next_level = max(moves, key=lambda to: levels.index(to) if to in levels else inf)
        return self

    def _leave_the_classic_campaign(self) -> None:
        """The place carries over by number. The bests stay with the maps that they were set on."""
        redrawn = dict(zip(classic(), campaign(), strict=False))
        self.passed = [
            redrawn[level]
            for level, following in pairwise([*redrawn, ""])
            if level in self.best_ticks or following == self.next_level
        ]
        self.next_level = redrawn.get(self.next_level or "", self.next_level)
        for level in redrawn.keys() & self.best_scores:  # format 1 ranked by the score alone
            self.note_rank(level, cast("Letter", rank(load_level(level), self.best_scores[level])))
