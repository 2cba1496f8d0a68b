"""The terms on which a run is played, which decide whose records it can set."""

from dataclasses import dataclass
from typing import Self

from .storage.records import Mode
from .storage.settings import Settings


@dataclass
class Terms:
    hard: bool = False  # from start to finish; each of the others counts if it was ever on
    invulnerable: bool = False
    slowest: int = 100  # percent
    antimatter: bool = False

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.hard, settings.invulnerable, settings.game_speed)

    @classmethod
    def before_play(cls) -> Self:
        """The strictest, which whatever is played can only relax."""
        return cls(hard=True)

    @property
    def mode(self) -> Mode:
        return "assisted" if self._assists() else "hard" if self.hard else "normal"

    def describe(self) -> str:
        """Empty for a normal run."""
        if assists := self._assists():
            return f"Assisted run: {', '.join(assists)}"
        return "Hard run" if self.hard else ""

    def _assists(self) -> list[str]:
        assists = (
            ("invulnerable", self.invulnerable),
            (f"{self.slowest}% speed", self.slowest < 100),
            ("anti-matter", self.antimatter),
        )
        return [name for name, applies in assists if applies]
