"""A search as the `solve` command and the API ask for it, and what they answer."""

from dataclasses import dataclass, field

from rogue_env import Replay
from rogue_env.level.source import Source
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.simple_buttons import SIMPLE_BUTTONS

from ..support.errors import UsageError
from ..support.progress import progress
from . import solve as search
from .fragments import collect_fragments
from .scenario import SEARCH

_NUMBERS = {buttons: number for number, buttons in enumerate(SIMPLE_BUTTONS.values())}


@dataclass(frozen=True)
class Answer:
    """Resetting with `seed` and stepping `actions` at `frame_skip` wins, if it is "solved"."""

    verdict: search.Verdict
    reason: str
    seed: int
    actions: list[Buttons] | list[int] = field(repr=False)  # numbers, for `SimpleActions`
    steps_searched: int
    frame_skip: int
    replay: Replay | None = field(repr=False)


def answer(
    level: Source, seed: int, steps: int, magazine: int | None, collect: bool, simple_actions: bool
) -> Answer:
    if collect and simple_actions:
        raise UsageError("a search can collect fragments or keep to the simple actions, not both")
    solve = search.solve_simply if simple_actions else search.solve
    with progress("Searching", steps) as report:
        found = solve(level, seed, steps, magazine, report=report)
        if collect and found.verdict == "solved":
            found = collect_fragments(found, steps)
    is_won = found.verdict == "solved"
    buttons = found.actions if is_won else []
    return Answer(
        found.verdict,
        found.reason,
        seed,
        [_NUMBERS[each] for each in buttons] if simple_actions else buttons,
        found.steps_searched,
        found.route.frame_skip,
        found.route.record(SEARCH) if is_won else None,
    )
