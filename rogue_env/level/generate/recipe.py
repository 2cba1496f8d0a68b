"""The first generator, from a seed to a level: which rooms, in which shape, under which rules."""

from random import Random
from typing import NamedTuple, get_args

from ..errors import LevelError
from ..schema import FORMAT, ExitRule, SkillName, Theme
from ..source import Source
from . import dial
from .canvas import Canvas
from .draft import Draft, Value
from .furnish import Furnisher
from .layout import Pick, Plot, extent, lay_out
from .picker import Picker, one_of
from .rooms import Room, rooms_of
from .seeds import split_of

WIDTHS = range(60, 131)
HEIGHTS = range(14, 43)  # of the rooms together, without the sky
_ROOMS = 5  # between the two ends, not counting a turn
_TRIES = 200
_TIME_LIMIT = 120
_EXITS: tuple[ExitRule, ...] = "open", "open", "clear", "switches"
_SKILL_ODDS: dict[SkillName, float] = {
    "dash": 0.35,
    "wall_run": 0.3,
    "vault": 0.3,
    "kick": 0.4,
    "decoy": 0.15,
}
STEEP = "climb", "drop", "switchback"
PLAIN = *STEEP, "branch", "branch", "gap", "gap", "ferry", "saw", "laser", "fight", "gate"
# Whether each room along the way should rise or fall.
PROFILES = "+++++", "-----", "+++--", "++---", "--+++", "---++", "+-+-+", "-+-+-"


class Recipe(NamedTuple):
    plots: list[Plot]
    exit_rule: ExitRule = "open"
    skills: tuple[SkillName, ...] = ()
    theme: Theme = "streets"


def generate_sector(level_seed: int, difficulty: float) -> Source:
    """A seed has the same rooms at every difficulty."""
    # Only `random()` is used: Python promises its sequence across versions.
    random = Random(level_seed)
    exit_rule, theme = one_of(_EXITS, random), one_of(get_args(Theme), random)
    skills = tuple(skill for skill, odds in _SKILL_ODDS.items() if random.random() < odds)
    rooms, problem = rooms_of(split_of(level_seed)), ""
    for _ in range(_TRIES):
        try:
            picks = _pick_rooms(rooms, skills, random)
            plots = lay_out(picks, 1 if random.random() < 0.7 else -1)
            _check_fit(plots, exit_rule)
            recipe = Recipe(plots, exit_rule, skills, theme)
            text = write_level(recipe, difficulty, int(random.random() * 2**32), level_seed)
            return Source(f"random_{level_seed}.toml", text)
        except LevelError as error:
            problem = str(error)
    raise LevelError(f"level seed {level_seed}: no choice of rooms fits; the last time, {problem}")


def write_level(recipe: Recipe, difficulty: float, seed: int, number: int) -> str:
    """The text of a level file. `seed` settles what varies inside the rooms."""
    furnisher = Furnisher(Draft(Canvas(recipe.plots)), difficulty, Random(seed))
    furnisher.furnish(
        recipe.exit_rule, dial.TO_CLEAR if recipe.exit_rule == "clear" else dial.GUARDS
    )
    if not all(map(furnisher.lies_apart, furnisher.switches)):
        raise LevelError("two gates' switches lie close together")
    if recipe.exit_rule == "switches" and len(furnisher.switches) < 2:
        raise LevelError("there is no place for a second switch")
    keys: dict[str, Value] = {
        "format": FORMAT,
        "name": f"Sector {number}",
        "theme": recipe.theme,
        "magazine": round(dial.between(dial.MAGAZINE, difficulty)),
        "exit": recipe.exit_rule,
        "time_limit": _TIME_LIMIT,
        "skills": list(recipe.skills),
    }
    tuning = {"max_health": round(dial.between(dial.HEALTH, difficulty))}
    names = ", ".join(plot.pick.room.name for plot in recipe.plots)
    comment = f"Level seed {number} at difficulty {difficulty}: {names}."
    return furnisher.draft.text(comment, keys, tuning)


def _pick_rooms(
    rooms: dict[str, tuple[Room, ...]], skills: tuple[SkillName, ...], random: Random
) -> list[Pick]:
    draw, pick = random.random, Picker(rooms, skills, random).pick
    kinds = [one_of(STEEP, random), *(["gate"] if draw() < 0.75 else [])]
    while len(kinds) < _ROOMS:
        kind = one_of(PLAIN, random)
        if kinds.count(kind) < 1 + (kind == "gate"):
            kinds.append(kind)
    kinds.sort(key=lambda _: draw())
    slopes = zip(kinds, one_of(PROFILES, random), strict=True)
    picks = [pick(kind, None if kind == "gate" else slope == "+") for kind, slope in slopes]
    if draw() < 0.6:
        picks.insert(one_of((2, 3, 3, 4), random), pick("turn", draw() < 0.5))
    return [pick("end", None), *picks, pick("end", None)._replace(backward=True)]


def _check_fit(plots: list[Plot], exit_rule: ExitRule) -> None:
    width, height = extent(plots)
    if width not in WIDTHS or height not in HEIGHTS:
        raise LevelError(f"the rooms take up {width} by {height} tiles")
    if exit_rule == "clear" and sum(plot.pick.room.count("eE") for plot in plots[2:]) < 4:
        raise LevelError("there are too few places for enemies")
