"""What a Descent adds to its save. Each change is written on the tick on which it happens."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from rogue_env.level.descent import FLOORS, Run, seed_of_the_day

from .storage.descents import Best, Descents, SavedRun
from .storage.stored import Stored
from .terms import Terms


@dataclass(frozen=True)
class RunResult:
    run: Run  # as its last floor began
    terms: Terms
    floors: int  # cleared
    ticks: int
    score: int
    kills: int
    beaten: tuple[str, ...] = ()  # the earlier bests that it beat

    @property
    def won(self) -> bool:
        return self.floors == FLOORS


def todays_seed() -> int:
    """By UTC, so that it is the same everywhere."""
    return seed_of_the_day(datetime.now(UTC).date())


def shell_command(seed: int) -> str:
    return f"rogue-play --descent {seed}"


def terms_of(saved: SavedRun, now: Terms) -> Terms:
    """Those of the whole run, if it goes on as it is being played now."""
    slowest = min(saved.slowest, now.slowest)
    return Terms(saved.hard and now.hard, saved.invulnerable or now.invulnerable, slowest)


def keep_run(file: Stored[Descents], saved: SavedRun) -> None:
    file.value.keep(saved)
    file.save()


def end_run(file: Stored[Descents], result: RunResult) -> RunResult:
    """Returns it with the bests that it beat."""
    file.refresh()
    descents, mode = file.value, result.terms.mode
    before = descents.bests.get(mode)
    descents.note(mode, Best(result.floors, result.score, result.ticks if result.won else None))
    descents.drop(result.run.seed)
    file.save()
    if before is None:
        return result
    now = descents.best(mode)
    changes = {
        "Floors": now.floors > before.floors,
        "Score": now.score > before.score,
        "Time": before.ticks is not None and now.ticks != before.ticks,
    }
    return replace(result, beaten=tuple(name for name, changed in changes.items() if changed))


def give_up(file: Stored[Descents], saved: SavedRun) -> None:
    """The floors that it has cleared still count toward the bests."""
    run = saved.run
    if run.floor > 1:
        mode = terms_of(saved, Terms.before_play()).mode
        file.value.note(mode, Best(run.floor - 1, run.score))
    file.value.drop(run.seed)
    file.save()
