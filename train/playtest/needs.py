"""What a level really needs: each skill, and each kind of thing, is taken out of it in turn."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from rogue_env.level.barrels import BARRELS
from rogue_env.level.errors import LevelError
from rogue_env.level.items import ITEMS
from rogue_env.level.load import LevelRef, build_level, load_level, parse_level
from rogue_env.level.model import Level, indices
from rogue_env.level.schema import LevelFile, Mod, SkillName
from rogue_env.level.source import Source
from rogue_env.level.track import Point
from rogue_env.level.tuning import tuning_table
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.planning.supplies import supplies_of
from rogue_env.players.improvising.search import Budget
from rogue_env.players.improvising.targets import Target
from rogue_env.players.improvising.tricks import Playbook
from rogue_env.sim.cache import cache_of

from ..search.scenario import SEARCH, Route
from .probes import win_from
from .report import Finding

CRATES = "crates"  # canisters too
_NO_POWERS = "medkit", "fragment"


def all_names(levels: Iterable[LevelRef]) -> list[str]:
    """Those that any level might need, and these levels' own barrels."""
    powers = [n for n, row in ITEMS.items() if row.pickup and row.behaviour not in _NO_POWERS]
    barrels = [name for name, row in BARRELS.items() if row.char]
    for level in levels:
        with suppress(LevelError):  # its report tells of that
            barrels += names_in(load_level(level))
    return list(dict.fromkeys([*get_args(SkillName), CRATES, *powers, *barrels]))


def names_in(level: Level) -> list[str]:
    items = [level.items[index].kind for index in indices(supplies_of(cache_of(level)).all)]
    things = dict.fromkeys([*level.barrels[1:], *items])
    return [*sorted(level.skills), *[CRATES] * bool(level.crates), *things]


def win_without(route: Route, name: str, budget: Budget) -> Finding | None:
    """Its replay is of the level with that thing taken out."""
    level = build_level(route.scenario.level)
    scenario = route.scenario._replace(level=_without(level, name))
    other = route._replace(scenario=scenario, playbook=_playbook_without(level, route, name))
    if other.end().state.outcome != "won":
        world = scenario.begin(route.seed)
        if why_unwinnable(world) or (actions := win_from(world, other, budget)) is None:
            return None
        other = other.branch(0, actions)
    x, y = next(iter(_places(level, name)), level.exits[0].centre)
    what = name.replace("_", " ") if name in level.skills else f"the {name}"
    text = f"It can be won without {what}."
    return Finding(kind=name, x=x, y=y, text=text, replay=other.record(SEARCH))


def _places(level: Level, name: str) -> list[Point]:
    if name == CRATES:
        return [(crate.x, crate.y) for crate in level.crates]
    return [item.centre for item in level.items if item.kind == name]


def _without(level: Level, name: str) -> Source:
    file = _with_its_rules_spelt_out(level, name)
    skills = tuple(sorted(level.skills - {name}))
    supplies = tuple(t for t in file.supply if name != ("stim" if t.kind == "stim" else CRATES))
    calls = [point.centre for point in level.call_points if name == CRATES]
    drawing = _erased(file.map, _places(level, name) + calls)
    table = msgspec.to_builtins(replace(file, skills=skills, supply=supplies, map=drawing))
    return Source(level.source.file, msgspec.toml.encode(_given(table)).decode())


def _with_its_rules_spelt_out(level: Level, left_out: str) -> LevelFile:
    """So that a mod keeps all its other effects, and nothing names a barrel that has gone."""
    file, tuning = parse_level(level.source.text), tuning_table(level.tuning)
    if left_out not in BARRELS:
        tuning["barrels"].pop(left_out, None)
    own = tuple(table for table in file.barrel if table.name != left_out)
    carried = tuple(name for name in level.barrels[1:] if name != left_out)
    kit = (Mod("kit", "The barrels that it starts with.", "None.", barrels=carried),)
    file = replace(file, tuning=tuning, magazine=level.magazine, barrel=own)
    return replace(file, mods=(), mod=kit if carried else ())


def _given(value: Any) -> Any:
    """Without the keys that have no value, which TOML cannot write."""
    if isinstance(value, dict):
        return {key: _given(part) for key, part in value.items() if part is not None}
    return list(map(_given, value)) if isinstance(value, list | tuple) else value


def _erased(drawing: str, places: Iterable[Point]) -> str:
    rows = [list(line) for line in drawing.split("\n")]
    first = next(row for row, line in enumerate(rows) if set(line) - {" "})
    for x, y in places:
        rows[first + int(y)][int(x)] = "."
    return "\n".join(map("".join, rows))


def _playbook_without(level: Level, route: Route, name: str) -> Playbook:
    """Crates and items go by their numbers, which change when one is taken out."""

    def freed(target: Target) -> Target:
        if name == CRATES:
            return target._replace(crates=())
        return target._replace(held=0, untaken=0) if _places(level, name) else target

    return [
        trick._replace(
            target=freed(trick.target),
            entries=[entry._replace(target=freed(entry.target)) for entry in trick.entries],
        )
        for trick in route.playbook
        if name != CRATES or not trick.poses[0].crates
    ]
