"""The contents of save.json."""

from math import inf
from typing import Annotated, Self

from msgspec import Meta, Struct, field

from rogue_env.level.load import campaign

Amount = Annotated[int, Meta(ge=0, le=10**9)]


class Progress(Struct, forbid_unknown_fields=True):
    """Bests are kept by name: a campaign level's, or that of any other way to play."""

    format: Annotated[int, Meta(ge=1)] = 1
    next_level: str | None = None  # where Continue starts
    best_ticks: dict[str, Amount] = field(default_factory=dict)  # of wins only
    best_scores: dict[str, Amount] = field(default_factory=dict)

    def is_open(self, level: str) -> bool:
        levels = campaign()
        place = levels.index(level)
        return not place or level == self.next_level or levels[place - 1] in self.best_ticks

    def note_score(self, name: str, score: int) -> bool:
        """True if it beats an earlier best."""
        best = self.best_scores.get(name, score)
        self.best_scores[name] = max(best, score)
        return score > best

    def note_time(self, name: str, ticks: int) -> bool:
        """True if it beats an earlier best."""
        best = self.best_ticks.get(name, ticks)
        self.best_ticks[name] = min(best, ticks)
        return ticks < best

    def pass_level(self, level: str) -> None:
        """Continue moves on, but never back for an old level played again."""
        levels = campaign()
        later = levels[levels.index(level) + 1 :]
        if self.next_level not in later:
            self.next_level = later[0] if later else None

    def merge(self, saved: Self, theirs: Self) -> Self:
        """Takes in another game's progress. If both have moved Continue, the further one holds."""
        for name, ticks in theirs.best_ticks.items():
            self.note_time(name, ticks)
        for name, score in theirs.best_scores.items():
            self.note_score(name, score)
        if moves := {self.next_level, theirs.next_level} - {saved.next_level}:
            levels = campaign()  # after the last there is none
            self.next_level = max(moves, key=lambda to: levels.index(to) if to in levels else inf)
        return self
