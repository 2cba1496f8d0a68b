"""The second generator: the first one's rooms, between lock-ins and puzzles."""

from random import Random
from typing import NamedTuple, Self, get_args

from ..errors import LevelError
from ..mods import checked_mods
from ..schema import FORMAT, SkillName, Theme
from ..source import Source
from . import dial
from .canvas import Canvas
from .dial import between
from .draft import Draft, Value
from .fit_out import Fitter
from .furnish import Furnisher
from .layout import Pick, Plot, extent, lay_out
from .picker import Picker, one_of
from .recipe import PLAIN, PROFILES, STEEP
from .rooms import Room, rooms_of
from .seeds import Split, split_of
from .set_pieces import LEGEND, set_pieces_of

WIDEST = 170
_TRIES = 400
_PARAPET = 9  # rows: more than a wall run and a mod's higher jump
_SPARE_ROUNDS = 2  # the most that mods add to the magazine
_TIME_LIMIT = 400
_SKILL_ODDS: dict[SkillName, float] = {
    "dash": 0.5,
    "wall_run": 0.3,
    "vault": 0.35,
    "kick": 0.65,
    "decoy": 0.3,
}
_DOWNWARD = "-----", "--+--", "-+---", "---+-"
# Seconds of par, by the kind of room.
_PAR = {"lock_in": 26, "arena": 70, "puzzle": 10, "gate": 8}
_PLAIN_PAR = 4
_RULES: dict[str, Value] = {"recall_range": 6, "decoy_cooldown": 2, "meter_size": 2000}


class Brief(NamedTuple):
    """What is settled about a floor before its rooms are."""

    name: str
    difficulty: float
    theme: Theme
    skills: tuple[SkillName, ...]
    health: int
    has_pulse: bool = False
    hunter_delay: float = 0.0  # seconds; 0 for no hunter
    alarm_interval: float = 0.0  # with one, it is a floor of a Descent

    @classmethod
    def drawn(cls, level_seed: int, difficulty: float) -> Self:
        random = Random(2 * level_seed + 1)
        theme = one_of(get_args(Theme), random)
        skills = tuple(skill for skill, odds in _SKILL_ODDS.items() if random.random() < odds)
        has_pulse = random.random() < 0.5 and difficulty >= dial.PULSE_FROM
        is_hunted = random.random() < 0.3 and difficulty >= dial.HUNTER_FROM and not has_pulse
        health = round(between(dial.FLOOR_HEALTH, difficulty))
        name = f"Block {level_seed}"
        return cls(name, difficulty, theme, skills, health, has_pulse, 45.0 * is_hunted)


def generate_floor(level_seed: int, brief: Brief, mods: tuple[str, ...] = ()) -> Source:
    """Its map is the same whatever the mods are."""
    random, problem = Random(2 * level_seed), ""
    rooms = _rooms_for(split_of(level_seed), brief)
    for _ in range(_TRIES):
        try:
            picks = _pick_rooms(Picker(rooms, brief.skills, random), brief, random)
            plots = lay_out(picks, 1 if random.random() < 0.6 else -1)
            if (width := extent(plots)[0]) > WIDEST:
                raise LevelError(f"the rooms are {width} tiles wide")
            text, surplus = write_floor(plots, brief, checked_mods(mods), random, level_seed)
            if surplus <= _SPARE_ROUNDS:
                raise LevelError("there are too few places for enemies")
            return Source(f"floor_{level_seed}.toml", text)
        except LevelError as error:
            problem = str(error)
    raise LevelError(f"level seed {level_seed}: no choice of rooms fits; the last time, {problem}")


def write_floor(
    plots: list[Plot], brief: Brief, mods: tuple[str, ...], random: Random, number: int
) -> tuple[str, int]:
    """The text of a level file, and by how many its enemies outnumber its rounds."""
    draft, difficulty = Draft(Canvas(plots, _PARAPET), LEGEND + "A"), brief.difficulty
    furnisher = Furnisher(draft, difficulty, random)
    fitter = Fitter(draft, difficulty, brief.skills, random)
    fitter.fit_out(left_out="&" if brief.alarm_interval else "")
    furnisher.furnish("open", dial.FLOOR_GUARDS)
    magazine = round(between(dial.FLOOR_MAGAZINE, difficulty))
    if brief.hunter_delay:
        draft.add("hunter", delay=brief.hunter_delay)
    draft.add("par", time=sum(_PAR.get(plot.pick.room.kind, _PLAIN_PAR) for plot in plots))
    keys: dict[str, Value] = {
        "format": FORMAT,
        "name": brief.name,
        "theme": brief.theme,
        "magazine": magazine,
        "time_limit": _TIME_LIMIT,
        "facing": "left" if plots[0].mirrored else "right",
        "skills": list(brief.skills),
        "mods": list(mods),
    }
    tuning = {"max_health": brief.health, **_RULES}
    if brief.alarm_interval:
        tuning["alarm_interval"] = brief.alarm_interval
    if brief.has_pulse:
        tuning |= {"enemies.pulse.width": 2.25, "enemies.pulse.height": 2.5}
    names = ", ".join(plot.pick.room.name for plot in plots)
    text = draft.text(f"Level seed {number} at difficulty {difficulty}: {names}.", keys, tuning)
    return text, furnisher.posted + fitter.enemies - magazine


def _rooms_for(split: Split, brief: Brief) -> dict[str, list[Room]]:
    def suits(room: Room) -> bool:
        fittings = room.fittings
        return not fittings or (
            brief.difficulty >= fittings.least and fittings.unless not in brief.skills
        )

    kinds = rooms_of(split) | set_pieces_of(split)
    return {kind: list(filter(suits, rooms)) for kind, rooms in kinds.items()}


def _pick_rooms(picker: Picker, brief: Brief, random: Random) -> list[Pick]:
    """A plain room comes first, as nothing may attack at the start, and a fight comes last."""
    draw = random.random

    def some(span: dial.Span) -> int:
        return int(between(span, brief.difficulty) + draw())

    lock_ins, plain = some(dial.LOCK_INS), some(dial.PLAIN_ROOMS)
    if brief.has_pulse:
        lock_ins, plain = 1, 2
    kinds = [one_of(PLAIN, random) for _ in range(plain - 1)] + ["crossing"]
    kinds += ["puzzle"] * some(dial.PUZZLES) + ["lock_in"] * (lock_ins - 1)
    kinds.sort(key=lambda _: draw())
    kinds = [one_of(STEEP, random), *kinds, "lock_in"]
    profile = one_of(_DOWNWARD if brief.alarm_interval else PROFILES, random)
    turns = {int(len(kinds) * (0.35 + 0.3 * draw()))} if draw() < 0.85 else set()
    if len(kinds) > 6 and draw() < 0.5:
        turns = {len(kinds) // 3, 2 * len(kinds) // 3 + 1}
    climbs = not brief.alarm_interval and not brief.has_pulse and draw() < 0.5
    picks = [picker.pick("end", None)]
    for place, kind in enumerate(kinds):
        if place in turns:
            picks.append(picker.pick("turn", climbs))
        # A lobby has a reclaimer, so that an empty gun at a gate is no dead end.
        if kind == "gate" or (place == len(kinds) - 1 and not brief.has_pulse):
            picks.append(picker.pick("lobby", None))
        rises = profile[place * len(profile) // len(kinds)] == "+"
        picks.append(picker.pick(kind, rises if kind in PLAIN and kind != "gate" else None))
    if brief.has_pulse:
        picks.append(picker.pick("lobby", None))
    last = picker.pick("arena" if brief.has_pulse else "end", None)
    return [*picks, last._replace(backward=True)]
