"""What a playtest finds. All but the fields named in `HEAVY` goes into the JSON."""

from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from rogue_env import Replay
from rogue_env.level.source import Source
from rogue_env.level.track import Point

from ..search.solve import Verdict
from .episode import Episode
from .roster import PEOPLES_KINDS, Kind

FORMAT = 1

Interval = tuple[float, float]  # 95%
LOCKS = "trap", "ammo", "spent"
FAULTS = *LOCKS, "blind"
FORBIDDABLE = *FAULTS, "cheese"
FINDING_GROUPS = (
    *("softlocks", "worst_spots", "cheese", "unfair", "quit_spots", "won_without"),
    "second_opinions",
)


class Finding(Struct, kw_only=True):
    """Something true of one place, in plain words, with a replay that shows it."""

    kind: str
    x: float
    y: float
    text: str
    proven: bool = True
    tick: int | None = None  # the moment of the replay at which it happens, if there is one
    replay: Replay | None = None
    replay_file: str | None = None  # once it has been written


class Spot(Finding, kw_only=True):
    """Where players come to harm. `kind` is the commonest cause."""

    deaths: int
    hits: int
    share_of_harm: float


class SoftLock(Finding, kw_only=True):
    """For an ammo lock, `tick` is that of the shot."""

    kind: Literal["ammo", "trap", "spent"]
    episodes: int = 0  # that ran into it
    remedy: str | None = None  # for an ammo lock that was run into: what became of that round

    @property
    def reason(self) -> str:
        """Why it is the end. The text gives that after a colon."""
        return self.text.partition(": ")[2]


class QuitSpot(Finding, kw_only=True):
    """Where people gave the level up. `kind` is the commonest end of their last attempt."""

    people: int


class Remedy(Struct):
    """What came of trying edits on one problem."""

    problem: str
    tried: int
    edit: str | None = None  # the one that helped, if any did
    effect: str | None = None


class Backstop(Struct):
    """The standing places from which one enemy, at its post, can be shot."""

    enemy: str
    x: float
    y: float
    comes_back_from: list[Point]
    lost_from: list[Point]


class PlayerStats(Struct, kw_only=True):
    kind: Kind
    episodes: int
    clear_rate: float | None
    clear_rate_ci: Interval | None
    recovery_rate: float | None
    dry_rate: float | None
    ammo_lock_rate: float | None
    stuck_rate: float | None  # stuck or timed out
    attempts_to_clear: int | None = None  # a person's median; None if most give up
    give_up_rate: float | None = None  # the share of a person's tries that never end in a win
    seconds_to_clear: float | None = None  # a person's median, retries included
    outcomes: dict[str, int]
    median_seconds: float | None  # of the wins
    best_seconds: float | None
    mean_damage: float | None
    mean_reclaimed: float | None = None  # rounds bought back from a reclaimer
    meter_rate: float | None = None  # the share of episodes in which the meter filled
    mean_progress: float | None
    deaths_by_cause: dict[str, int]
    rounds_lost_by_cause: dict[str, int]
    # One value for each twentieth of the route; None where nobody came.
    hazard_curve: list[float | None]  # the chance that an episode which gets there ends there
    damage_curve: list[float | None]
    rounds_curve: list[float | None]


class LevelReport(Struct, kw_only=True):
    level: str
    name: str = ""
    error: str | None = None  # why it could not be played; all else is then empty
    start: Point | None = None  # of the section that was played, if not the level's own
    verdict: Verdict | None = None
    reason: str | None = None
    win_seconds: float | None = None
    difficulty: float | None = None
    difficulty_ci: Interval | None = None
    difficulty_reliable: bool = True  # false if a person was often stuck: there is then no grade
    magazine: int | None = None
    min_magazine: int | None = None
    regular_magazine: int | None = None  # enough for the regular in nine episodes of ten
    advice: list[str] = field(default_factory=list)  # what to change, the most pressing first
    remedies: list[Remedy] = field(default_factory=list)
    softlocks: list[SoftLock] = field(default_factory=list)
    worst_spots: list[Spot] = field(default_factory=list)
    cheese: list[Finding] = field(default_factory=list)
    unfair: list[Finding] = field(default_factory=list)
    quit_spots: list[QuitSpot] = field(default_factory=list)
    needs: dict[str, bool] = field(default_factory=dict)  # by skill, "crates", "stim" or barrel
    won_without: list[Finding] = field(default_factory=list)  # its `kind` is a key of `needs`
    second_opinions: list[Finding] = field(default_factory=list)  # of agents
    disagreements: list[str] = field(default_factory=list)  # their texts
    players: dict[str, PlayerStats] = field(default_factory=dict)
    backstops: list[Backstop] = field(default_factory=list)
    route: list[Point] = field(default_factory=list)
    replay: Replay | None = None  # the win, or the furthest try
    replay_file: str | None = None
    source: Source | None = None
    episodes: dict[str, list[Episode]] = field(default_factory=dict)

    @property
    def counted(self) -> list[str]:
        """The players whose failures are held against the level. An agent's blunders are its own,
        so these are the people, simulated or recorded, if any played."""
        played = {name: stats.kind for name, stats in self.players.items() if stats.episodes}
        return [name for name, kind in played.items() if kind in PEOPLES_KINDS] or list(played)

    @property
    def findings(self) -> list[Finding]:
        return [finding for group in FINDING_GROUPS for finding in getattr(self, group)]


def findings_of(report: LevelReport, kind: str) -> list[Finding]:
    """`kind` is one of `FORBIDDABLE`."""
    if kind == "cheese":
        return list(report.cheese)
    return [each for each in [*report.softlocks, *report.unfair] if each.kind == kind]


class Change(Struct):
    """New minus old, on paired seeds."""

    old: float
    new: float
    change: float
    change_ci: Interval

    @property
    def is_clear(self) -> bool:
        return not self.change_ci[0] <= 0 <= self.change_ci[1]


class Comparison(Struct):
    old: str
    new: str
    difficulty: Change | None
    players: dict[str, dict[str, Change]]  # by player, then by figure


class Report(Struct, kw_only=True):
    format: int = FORMAT
    seed: int
    levels: list[LevelReport]
    baseline: LevelReport | None = None  # the old version, if one was compared
    comparison: Comparison | None = None
    missed: list[str] = field(default_factory=list)  # thresholds
    errors: list[str] = field(default_factory=list)  # players that broke, and workers lost


HEAVY = frozenset({"replay", "source", "episodes"})


def to_json(value: Any) -> Any:
    """Plain data for a report or any part of one."""
    if isinstance(value, Struct):
        heavy = HEAVY if isinstance(value, LevelReport) else HEAVY - {"episodes"}
        fields = msgspec.structs.asdict(value)
        if not fields.get("errors", True):  # only an incomplete run has any
            del fields["errors"]
        return {name: to_json(part) for name, part in fields.items() if name not in heavy}
    if isinstance(value, dict):
        return {key: to_json(part) for key, part in value.items()}
    return [to_json(part) for part in value] if isinstance(value, list | tuple) else value
