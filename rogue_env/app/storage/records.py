"""The bests of one kind of run."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from rogue_env.sim.rank import Medal

Amount = Annotated[int, Meta(ge=0, le=10**9)]
Mode = Literal["normal", "hard", "assisted"]
Letter = Literal["S", "A", "B", "C", "D"]

MODES: tuple[Mode, ...] = get_args(Mode)
_LETTERS: tuple[Letter, ...] = get_args(Letter)


class Records(Struct, forbid_unknown_fields=True, kw_only=True):
    """Kept by name: a level's, or that of any other way to play."""

    best_ticks: dict[str, Amount] = field(default_factory=dict)  # of wins only
    best_scores: dict[str, Amount] = field(default_factory=dict)
    best_ranks: dict[str, Letter] = field(default_factory=dict)
    medals: dict[str, list[Medal]] = field(default_factory=dict)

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

    def note_rank(self, name: str, letter: Letter) -> None:
        self.best_ranks[name] = min(self.best_ranks.get(name, letter), letter, key=_LETTERS.index)

    def note_medals(self, name: str, medals: list[Medal]) -> None:
        """They need not come from one run."""
        self.medals[name] = sorted({*self.medals.get(name, ()), *medals})

    def take_in(self, theirs: "Records") -> None:
        for name, ticks in theirs.best_ticks.items():
            self.note_time(name, ticks)
        for name, score in theirs.best_scores.items():
            self.note_score(name, score)
        for name, letter in theirs.best_ranks.items():
            self.note_rank(name, letter)
        for name, medals in theirs.medals.items():
            self.note_medals(name, medals)
