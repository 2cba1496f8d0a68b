"""The graph is built a region at a time, and long falls apart from both. No seam may show."""

from collections import Counter
from random import Random

import pytest

from rogue_env.level.load import load_level
from rogue_env.level.terrain import open_terrain
from rogue_env.navigation.arcs import HORIZON
from rogue_env.navigation.boards import SKY
from rogue_env.navigation.graph import Graphs
from rogue_env.navigation.region import REGION_COLS, REGION_ROWS
from rogue_env.navigation.routes import Routes
from tests.arena import level_source

SEAM_COL, SEAM_ROW = REGION_COLS, REGION_ROWS - SKY  # where the second regions begin
SKILLS = 'skills = ["dash", "wall_run"]\n'
MACHINERY = 'platform = [{ at = "1", path = "2" }]\nlaser = [{ at = "3", off = 0 }]\n'

both_graphs = pytest.mark.parametrize("risky", [False, True], ids=["safe", "risky"])


def level_of(cells, width, height, rest=""):
    """`cells` maps (column, row) to a character. The start and the exit hang in a corner."""
    cells = {(0, 0): "P", (1, 0): "X"} | cells
    rows = ("".join(cells.get((col, row), ".") for col in range(width)) for row in range(height))
    return load_level(level_source("\n".join(rows), rest))


def graph_of(level, risky=False):
    return Graphs(level).graph(open_terrain(level), risky)


def ledges(seed, width, height, count):
    """Few enough to leave shafts between them, with a lift and a steady laser."""
    random, cells = Random(seed), {}
    for _ in range(count):
        col, row = random.randrange(width - 4), random.randrange(3, height)
        char = random.choice("###=")
        cells |= {(col + along, row): char for along in range(random.randint(1, 4))}
        if random.random() < 0.3:
            cells[col, row - 1] = random.choice("^/|")
    middle = width // 2
    cells |= {(middle, row): "." for row in range(height // 2, height - 5)}
    return cells | {(middle, height - 6): "1", (middle, height // 2): "2", (middle + 5, 4): "3"}


def edges_out(graph):
    return Counter((node, *edge) for node in graph.nodes() for edge in graph.edges_out_of(node))


def edges_in(graph):
    return Counter(
        (start, node, cost, move)
        for node in graph.nodes()
        for start, cost, move in graph.edges_into(node)
    )


@both_graphs
@pytest.mark.parametrize(
    ("width", "height", "rest"),
    [(280, 260, ""), (150, 420, SKILLS), (200, 160, "tuning = { jump_length = 14 }")],
    ids=["square", "tall, with skills", "long jumps"],
)
def test_the_edges_into_nodes_are_the_edges_out_of_them(width, height, rest, risky):
    graph = graph_of(
        level_of(ledges(0, width, height, 250), width, height, MACHINERY + rest), risky
    )
    edges = edges_out(graph)
    assert edges == edges_in(graph)
    assert max(edges.values()) == 1

    spans = [(graph.cell(start), graph.cell(end)) for start, end, _, _ in edges]
    assert any(start[0] < SEAM_COL <= end[0] for start, end in spans)
    assert any(start[1] < SEAM_ROW <= end[1] for start, end in spans)
    assert any(end[1] - start[1] > 3 * HORIZON for start, end in spans)
    assert any(move == "ride" for *_, move in edges)


@pytest.mark.parametrize("depth", [HORIZON - 1, HORIZON, HORIZON + 1, HORIZON + 2, 200])
def test_a_fall_of_any_depth_is_one_edge(depth):
    graph = graph_of(level_of({(5, 3): "#", (6, 3 + depth): "#"}, 12, depth + 6))
    top, bottom = graph.node(5, 2), graph.node(6, 2 + depth)
    ((end, cost, move),) = graph.edges_out_of(top)
    assert (end, move) == (bottom, "drop")
    assert graph.edges_into(bottom) == [(top, cost, "drop")]
    assert Routes(graph, {bottom: 0.0}).distance(top) == cost
    assert graph.edges_out_of(bottom) == graph.edges_into(top) == []


def test_a_long_fall_ends_on_the_first_floor_in_its_way():
    graph = graph_of(level_of({(5, 3): "#", (6, 150): "=", (6, 203): "#"}, 12, 206))
    top, bottom = graph.node(5, 2), graph.node(6, 202)
    assert [graph.cell(end) for end, _, _ in graph.edges_out_of(top)] == [(6, 149)]
    assert [graph.cell(start) for start, _, _ in graph.edges_into(bottom)] == [(6, 149)]


@both_graphs
@pytest.mark.parametrize("rest", ["", SKILLS], ids=["no skills", "skills"])
def test_the_same_ledges_get_the_same_edges_wherever_they_lie(rest, risky):
    width, height, margin = 40, 70, 30
    # Under a floor of its own the laser's beam ends alike everywhere.
    pattern = ledges(1, width, height, 45) | {(width // 2 + 5, 20): "#"}

    def edges(left, top):
        cells = {(col + left, row + top): char for (col, row), char in pattern.items()}
        size = left + width + margin, top + height + margin
        graph = graph_of(level_of(cells, *size, MACHINERY + rest), risky)

        def place(node):
            col, row = graph.cell(node)
            return col - left, row - top

        return [
            sorted((place(start), place(end), cost, move) for start, end, cost, move in found)
            for found in (edges_out(graph), edges_in(graph))
        ]

    in_one_region = edges(margin, margin)
    assert any(end[1] - start[1] > HORIZON for start, end, _, _ in in_one_region[0])
    for across, down in [(1, 1), (7, 12), (20, HORIZON + 2), (27, 50), (width - 5, height - 3)]:
        assert edges(SEAM_COL - across, SEAM_ROW - down) == in_one_region, (across, down)


def corridor_with_a_door(col):
    """Its floor has a gap at the seam, and the door stands a tile high."""
    cells = {(x, 8): "#" for x in range(4 * REGION_COLS) if not SEAM_COL <= x < SEAM_COL + 2}
    return level_of(cells | {(col, 7): "A"}, 4 * REGION_COLS, 9, 'door = [{ at = "A" }]')


def test_graphs_that_differ_only_in_a_far_door_share_their_regions():
    level = corridor_with_a_door(3 * REGION_COLS + REGION_COLS // 2)
    graphs, terrain = Graphs(level), open_terrain(level)
    opened, shut = graphs.graph(terrain, False), graphs.graph(terrain.with_doors(0), False)
    shared = [
        graphs.region(opened, left, -SKY) is graphs.region(shut, left, -SKY)
        for left in range(0, level.width, REGION_COLS)
    ]
    assert shared == [True, True, True, False]


def test_a_door_just_past_a_regions_border_still_counts():
    level = corridor_with_a_door(SEAM_COL + 2)
    graphs, terrain = Graphs(level), open_terrain(level)
    opened = edges_out(graphs.graph(terrain, False))
    shut = edges_out(graphs.graph(terrain.with_doors(0), False))
    assert shut == edges_out(Graphs(level).graph(terrain.with_doors(0), False))
    stride = level.width + 1
    assert any(start % stride < SEAM_COL for start, *_ in opened - shut)
