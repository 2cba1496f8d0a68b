"""Each record spells out its own `copy`. These find the records and their fields by looking."""

import ast
import importlib
import pkgutil
from itertools import count

import pytest

from rogue_env import engine, sim
from rogue_env.level.cast import CAST
from rogue_env.planning.goals import Goal
from rogue_env.planning.guide import GuideState
from rogue_env.sim.buttons import press
from rogue_env.sim.duel import Orders, Reins
from rogue_env.sim.enemies.gunner import GunnerMemory
from rogue_env.sim.state import (
    Crate,
    Decoy,
    Enemy,
    Meter,
    Player,
    Record,
    Round,
    Run,
    Shot,
    Sighting,
    State,
)
from tests.plain import fields_of, plain

NEVER_CHANGED = Decoy, Sighting  # they are replaced instead, so copies share them

# Something to pass to a constructor, by its annotation.
ARGUMENTS = {
    "bool": bool,
    "int": int,
    "float": float,
    "str": str,
    "EnemyRow": lambda: CAST["thug"],
    "Goal": lambda: Goal("exit"),
    "Player": lambda: blank(Player),
    "Meter": lambda: blank(Meter),
}
# Another value for each field whose first one does not show what it can hold.
OTHER_VALUES = {
    "held": lambda: press(2, 1, 1, 3, 2),
    "barrels": lambda: ("pistol", "rail"),
    "row": lambda: CAST["gunner"],
    "beam": lambda: (1.5, 2.5),
    "route": lambda: ((3.5, 4.5),),
    "memory": lambda: filled(GunnerMemory),
    "reins": lambda: filled(Reins),
    "orders": lambda: Orders(2, 1, 3),
    "harmful": lambda: CAST["pulse"],
    "harmless": lambda: CAST["drone"],
    "player": lambda: filled(Player),
    "meter": lambda: filled(Meter),
    "enemies": lambda: [filled(Enemy)],
    "crates": lambda: [filled(Crate)],
    "rounds": lambda: [filled(Round)],
    "shots": lambda: [filled(Shot)],
    "sightings": lambda: {"squad": filled(Sighting)},
    "decoy": lambda: filled(Decoy),
    "run": lambda: filled(Run),
    "holes": lambda: ((1, 2),),
    "waves": lambda: (4, 5),
    "timers": lambda: {3: 60},
    "checkpoint": lambda: blank(State),
    "awake": lambda: (1, 2),
    "awake_crates": lambda: (3,),
    "goal": lambda: Goal("enemy", 2),
    "goal_at": lambda: (5.5, 6.5),
    "records": lambda: {(Goal("exit"), 1): 7.5},
}


def descendants(kind):
    own = [child for child in kind.__subclasses__() if child.__module__.startswith("rogue_env.")]
    return own + [each for child in own for each in descendants(child)]


def records():
    """All but the classes that are only there to be built on."""
    for module in pkgutil.walk_packages(sim.__path__, f"{sim.__name__}."):
        importlib.import_module(module.name)
    found = [kind for kind in descendants(Record) if "copy" in vars(kind) or not descendants(kind)]
    assert {State, Player, GunnerMemory, GuideState} <= set(found)
    return [kind for kind in found if kind not in NEVER_CHANGED]


def annotations(kind):
    """Of its constructor's arguments. They are read from the source, as compiling drops them."""
    file = engine.PACKAGE.parent.joinpath(*kind.__module__.split(".")).with_suffix(".py")
    for node in ast.parse(file.read_text("utf-8")).body:
        if isinstance(node, ast.ClassDef) and node.name == kind.__name__:
            for method in node.body:
                if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                    return [ast.unparse(each.annotation) for each in method.args.args[1:]]
    return [] if kind is Record else annotations(kind.__base__)


def blank(kind):
    return kind(*(ARGUMENTS[annotation]() for annotation in annotations(kind)))


def changes(record):
    """Gives each field in turn a value that no other has, and yields its name."""
    numbers = count(100)
    for name, value in fields_of(record).items():
        if isinstance(value, bool):
            other = not value
        elif isinstance(value, int | float | str):
            other = type(value)(next(numbers))
        else:
            assert name in OTHER_VALUES, f"add a value for {name!r} to OTHER_VALUES"
            other = OTHER_VALUES[name]()
        assert plain(other) != plain(value), name
        setattr(record, name, other)
        yield name


def filled(kind):
    record = blank(kind)
    list(changes(record))
    return record


def mutable_parts(value):
    if isinstance(value, Record) and not isinstance(value, NEVER_CHANGED):
        # A checkpoint's state is never changed either.
        parts = [part for name, part in fields_of(value).items() if name != "checkpoint"]
        own = [value] if parts else []
    elif isinstance(value, dict):
        own, parts = [value], value.values()
    elif isinstance(value, list | set):
        own, parts = [value], value
    else:
        own, parts = [], value if isinstance(value, tuple) else ()
    return own + [each for part in parts for each in mutable_parts(part)]


each_record = pytest.mark.parametrize("kind", records(), ids=lambda kind: kind.__name__)


@each_record
def test_a_copy_keeps_every_field(kind):
    record = blank(kind)
    assert plain(record.copy()) == plain(record)
    for name in changes(record):  # one at a time, or two flags that were swapped would pass
        assert plain(record.copy()) == plain(record), name


@each_record
def test_a_copy_shares_nothing_that_can_change(kind):
    record = filled(kind)
    own = set(map(id, mutable_parts(record)))
    assert [part for part in mutable_parts(record.copy()) if id(part) in own] == []
