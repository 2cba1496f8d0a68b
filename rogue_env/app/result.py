"""How an attempt ended. It is saved on that very tick, before any screen shows it."""

from dataclasses import dataclass

from rogue_env.level.load import campaign

from .session import Session, Tally
from .storage.progress import Progress
from .storage.stored import Stored


@dataclass(frozen=True)
class AttemptResult:
    won: bool
    tally: Tally
    best_time: bool = False  # it beat an earlier best
    best_score: bool = False


def record_result(session: Session, file: Stored[Progress]) -> AttemptResult:
    setup, tally, progress = session.setup, session.tally, file.value
    won = session.world.state.outcome == "won"
    # With no exit and no death there would be no limit to the score.
    scored = won or (setup.scores_deaths and not session.world.invulnerable)
    if setup.name is None or not scored:
        return AttemptResult(won, tally)
    records = progress.records(session.terms.mode)
    best_time = won and records.note_time(setup.name, tally.ticks)
    best_score = records.note_score(setup.name, tally.score)
    if setup.name in campaign():
        progress.pass_level(setup.name)
    file.save()
    return AttemptResult(won, tally, best_time, best_score)
