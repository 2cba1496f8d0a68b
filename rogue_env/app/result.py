"""What a run adds to the save. It is saved on that very tick, before any screen shows it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

from rogue_env.level.load import campaign, trials
from rogue_env.level.model import Par
from rogue_env.planning.par import par_of
from rogue_env.sim.events import BystanderHelped, Event, PickedUp
from rogue_env.sim.rank import Medal, Performance, medals, rank

from .session import Session, Tally
from .storage.progress import GIFT, Progress
from .storage.records import Letter
from .storage.stored import Stored


class Ranking(NamedTuple):
    par: Par
    run: Performance

    @property
    def rank(self) -> Letter:
        return cast("Letter", rank(self.par, self.run))

    @property
    def medals(self) -> list[Medal]:
        return medals(self.par, self.run)


@dataclass(frozen=True)
class AttemptResult:
    tally: Tally
    ranking: Ranking | None  # of a win
    best_time: bool = False  # it beat an earlier best
    best_score: bool = False

    @property
    def won(self) -> bool:
        return self.ranking is not None


def record_result(session: Session, file: Stored[Progress]) -> AttemptResult:
    name, tally, world = session.setup.name, session.tally, session.world
    won = world.state.outcome == "won"
    ranking = Ranking(par_of(world.whole_level), session.performance) if won else None
    # With no exit and no death there would be no limit to the score.
    scored = won or (session.setup.scores_deaths and not world.invulnerable)
    if name is None or not scored:
        return AttemptResult(tally, ranking)
    records = file.value.records(session.terms.mode)
    best_time = won and records.note_time(name, tally.ticks)
    best_score = records.note_score(name, tally.score)
    if ranking and name in trials():
        records.note_medals(name, ranking.medals)
    elif ranking:
        records.note_rank(name, ranking.rank)
    if name in campaign():
        file.value.pass_level(name)
    file.save()
    return AttemptResult(tally, ranking, best_time, best_score)


def record_fragments(session: Session, events: Iterable[Event], file: Stored[Progress]) -> bool:
    """True if there was a new one. Only the campaign has any to keep."""
    level = session.setup.name or ""
    found = list(_fragments(level, events))
    if not (found and level in campaign()):
        return False
    is_new = [file.value.note_fragment(name) for name in found]
    file.save()
    return any(is_new)


def _fragments(level: str, events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        match event:
            case PickedUp(item="fragment"):
                yield level
            case BystanderHelped(gave_fragment=True):
                yield GIFT
