"""The classic campaign's levels keep the promises of their design, as far as the graph can tell."""

import math
import re
from pathlib import Path
from typing import get_args

import pytest

from rogue_env.level import schema, tiles
from rogue_env.level.barrels import BARRELS
from rogue_env.level.cast import CAST
from rogue_env.level.load import classic, load_level
from rogue_env.level.model import cells_of
from rogue_env.level.source import Source
from rogue_env.level.tuning import Tuning
from rogue_env.navigation.routes import Routes
from rogue_env.planning.itinerary import plan_itinerary, reach
from rogue_env.sim.cache import cache_of

NAMES = classic()
LEVELS = [load_level(name) for name in NAMES]
TUTORIAL, STREETS, FOUNDRY, DATA_CENTRE, CORE = LEVELS
DOCS = Path(__file__).parents[1] / "docs"

every_level = pytest.mark.parametrize("level", LEVELS, ids=NAMES)
after_the_tutorial = pytest.mark.parametrize("level", LEVELS[1:], ids=NAMES[1:])


def everywhere(pieces):
    return [piece for level in LEVELS for piece in getattr(level, pieces)]


def stranded(graph, nodes, goal):
    """The cells among `nodes` from which there is no way to `goal`."""
    routes = Routes(graph, {goal: 0.0})
    return sorted(graph.cell(node) for node in nodes if routes.distance(node) == math.inf)


def test_each_level_has_its_own_theme():
    assert tuple(level.theme for level in LEVELS) == get_args(schema.Theme)


def test_every_skill_barrel_and_enemy_appears():
    assert set(everywhere("skills")) == set(get_args(schema.SkillName))
    assert {spawn.kind for spawn in everywhere("spawns")} == set(CAST) - {"warden", "bystander"}
    items = {"small_medkit", "large_medkit", "stim", *BARRELS} - {"pistol", "antimatter"}
    assert {item.kind for item in everywhere("items")} == items


def test_every_piece_of_the_world_appears():
    assert set(b"".join(everywhere("tiles"))) == set(tiles.LEGEND.values())
    assert {crate.metal for crate in everywhere("crates")} == {True, False}
    assert {switch.shot_only for switch in everywhere("switches")} == {True, False}
    assert {platform.solid for platform in everywhere("platforms")} == {True, False}
    assert {laser.on == laser.period for laser in everywhere("lasers")} == {True, False}
    assert {s.sweeps for s in everywhere("spawns") if s.kind == "sentry"} == {True, False}
    assert everywhere("saws")


@every_level
def test_enemies_outnumber_rounds_and_there_is_help(level):
    assert sum(CAST[spawn.kind].killable for spawn in level.spawns) > level.magazine
    assert any("medkit" in item.kind for item in level.items)
    assert level.signs and level.terminals


@every_level
def test_no_screen_is_crowded(level):
    spawns = level.spawns
    windows = [(a.x, b.y) for a in spawns for b in spawns]
    crowds = [sum(0 <= s.x - x < 40 and 0 <= s.y - y < 28 for s in spawns) for x, y in windows]
    assert max(crowds) <= 6


@every_level
def test_texts_name_only_keys_that_exist(level):
    texts = " ".join(piece.text for piece in (*level.signs, *level.terminals, *level.prompts))
    keys = {"left", "right", "up", "down", "jump", "fire", "recall", "swap", "gadget"}
    assert set(re.findall(r"{(.*?)}", texts)) <= keys | (level.skills & {"dash", "kick"})


@every_level
def test_the_route_needs_no_risky_jump(level):
    itinerary = plan_itinerary(level)
    assert itinerary.complete
    assert not any(errand.goal.risky for errand in itinerary.errands)


@after_the_tutorial
def test_the_route_is_long_and_has_height(level):
    itinerary = plan_itinerary(level)
    heights = [hop.end[1] for errand in itinerary.errands for hop in errand.hops]
    assert itinerary.length > 300
    assert max(heights) - min(heights) > 20


@after_the_tutorial
def test_no_skill_or_stim_gets_round_the_gates(level):
    # A stim that never wears off, on top of a vault or a wall run, and every skill.
    tuning = level.tuning
    stim = any(item.kind == "stim" for item in level.items)
    height = tuning.jump_height * (tuning.stim_jump if stim else 1) + bool(level.crates)
    if "vault" in level.skills:
        height = max(height, tuning.vault_height + 1)
    length = tuning.jump_length * (tuning.stim_speed * tuning.stim_jump if stim else 1)
    text = re.sub(r"skills = .*", 'skills = ["dash", "wall_run"]', level.source.text)
    athlete = load_level(Source("athlete", text), {"jump_height": height, "jump_length": length})

    shot_only = sum(1 << switch.index for switch in level.switches if switch.shot_only)
    without_rounds = sum(1 << door.index for door in level.doors if not door.switches & shot_only)
    graph = cache_of(athlete).graph(without_rounds, True)
    nodes = graph.reachable([graph.below(*level.start)])
    assert len(nodes) > 30
    assert graph.below(*level.exits[0].centre) not in nodes


@every_level
def test_there_is_a_way_on_from_everywhere(level):
    graph, nodes = reach(level, risky=True)
    easy, _ = reach(level, risky=False)
    assert stranded(easy, nodes, graph.below(*level.exits[0].centre)) == []


@every_level
def test_every_way_can_be_walked_back_to_a_round_left_behind(level):
    graph, nodes = reach(level, risky=False)
    assert stranded(graph, nodes, graph.below(*level.start)) == []


def test_the_tutorial_teaches_every_lesson_and_locks_nobody_out():
    assert sorted(prompt.until for prompt in TUTORIAL.prompts) == sorted(get_args(schema.Lesson))
    assert all(code >= tiles.CONCRETE for code in TUTORIAL.tiles[-1])
    assert [errand.goal.kind for errand in plan_itinerary(TUTORIAL).errands] == ["switch", "exit"]


@pytest.mark.parametrize("level", LEVELS[1:4], ids=NAMES[1:4])
def test_the_route_takes_a_magazine_of_shots_and_none_flies_back_to_hand(level):
    shots = [errand.shot for errand in plan_itinerary(level).errands if errand.shot]
    assert len(shots) >= level.magazine
    assert all(len(shot) > 2 and math.dist(shot[0], shot[-1]) > 2 for shot in shots)


def test_the_data_centre_has_three_switches_far_apart():
    a, b, c = (switch.centre for switch in DATA_CENTRE.switches)
    assert DATA_CENTRE.exit_rule == "switches"
    assert min(math.dist(a, b), math.dist(b, c), math.dist(a, c)) > 40


def test_the_core_is_sealed_in_metal():
    assert set(b"".join(CORE.tiles)) & tiles.SOLIDS <= tiles.METALS
    assert all(piece.metal for piece in (*CORE.doors, *CORE.crates))
    assert all(platform.metal for platform in CORE.platforms if platform.solid)
    assert not CORE.tuning.burn_out
    assert set(CORE.tiles[0]) | {row[end] for row in CORE.tiles for end in (0, -1)} == {tiles.METAL}
    holes = {col for col, code in enumerate(CORE.tiles[-1]) if code != tiles.METAL}
    assert holes == {col for col, _ in cells_of(CORE.arena.floor.box)}


def test_every_flat_floor_in_the_core_can_be_reached():
    graph, nodes = reach(CORE, risky=False)
    cells = map(graph.cell, set(graph.nodes()) - nodes)
    inside = [(col, row) for col, row in cells if row >= 0]
    assert [(col, row) for col, row in inside if CORE.tiles[row + 1][col] >= tiles.METAL] == []


def test_the_rail_is_on_the_route_through_the_core():
    assert "rail" in {errand.goal.barrel for errand in plan_itinerary(CORE).errands}


def test_the_manual_has_every_tuning_number_with_its_default():
    manual = (DOCS / "tuning.md").read_text("utf-8")
    listed = dict(re.findall(r"^\| `(\w+)` \| (\S+) \|", manual, re.MULTILINE))
    defaults = {
        name: str(default).lower().removesuffix(".0")
        for name, default in Tuning._field_defaults.items()
        if name not in ("enemies", "barrels")  # tables, not numbers
    }
    assert {name: listed.get(name) for name in defaults} == defaults
