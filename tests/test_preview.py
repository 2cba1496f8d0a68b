import pytest
from PIL import ImageColor

from rogue_env.level.load import build_level, campaign, load_level
from rogue_env.level.source import Source
from rogue_env.planning.itinerary import plan_itinerary, reach
from tests.arena import level_source
from tests.view.yard import TABLES, YARD
from train.preview import map_icons
from train.preview.level_map import LevelMap, draw_map, fitting_scale
from train.preview.picture import REACHED, RISKY, ROUTE, UNREACHED, draw_preview, summary

GATE = '[[door]]\nat = "D"\n[[switch]]\nat = "a"\nopens = "D"\nshot_only = true\n'


def level_of(*rows, head="", tables=""):
    text = "\n".join(rows)
    return load_level(Source("drawn.toml", f"{head}\nmap = '''\n{text}\n'''\n{tables}"))


def has(image, colour):
    return ImageColor.getrgb(colour) in {rgb for _, rgb in image.getcolors(1 << 24)}


def reached_cells(level, risky=False):
    graph, nodes = reach(level, risky)
    return {graph.cell(node) for node in nodes}


def test_the_map_puts_each_tile_at_its_own_pixels():
    image = draw_map(level_of("P..^.X", "#M####"), scale=20)
    assert image.size == (120, 40)

    def tile(col, row):
        return image.crop((col * 20, row * 20, col * 20 + 20, row * 20 + 20))

    assert has(tile(0, 1), map_icons.CONCRETE) and not has(tile(0, 1), map_icons.METAL)
    assert has(tile(1, 1), map_icons.METAL)
    assert has(tile(3, 0), map_icons.HAZARD) and not has(tile(2, 0), map_icons.HAZARD)
    assert has(tile(5, 0), map_icons.GOOD)


def test_symbols_differ_in_greyscale():
    names = set()
    for name in campaign():
        chart = LevelMap(load_level(name), scale=2)
        chart.draw_terrain()
        chart.draw_things()
        names |= chart.icons
    assert len({map_icons.icon(name, 16).convert("LA").tobytes() for name in names}) == len(names)
    assert {"pulse", "rail", "large medkit", "metal crate", "saw", "pit"} <= names


def test_links_tracks_and_patrols_are_drawn():
    tables = GATE + '[[saw]]\nat = "1"\npath = "2"\n[[platform]]\nat = "3"\npath = "4"\n'
    level = level_of("..1..2.33..4..", "P.a..e..D....X", "#" * 14, tables=tables)
    chart = LevelMap(level, scale=16)
    chart.draw_things()
    drawn = {stroke.name for stroke in chart.strokes}
    assert drawn == {"switch to door", "saw's track", "moving platform", "patrol"}


def test_a_gate_is_passed_only_if_its_switch_can_be_shot():
    roof = ["......#..."] * 4
    in_the_open = level_of(*roof, "P..a..D..X", "#" * 10, tables=GATE)
    behind_it = level_of(*roof, "P.....D.aX", "#" * 10, tables=GATE)
    assert (9, 4) in reached_cells(in_the_open)
    assert (9, 4) not in reached_cells(behind_it, risky=True)

    itinerary = plan_itinerary(in_the_open)
    assert [errand.goal.kind for errand in itinerary.errands] == ["target", "exit"]
    assert itinerary.complete and itinerary.length == 9
    assert "route: none" in summary(behind_it, plan_itinerary(behind_it))


def test_a_clear_exit_is_reached_by_way_of_every_enemy():
    itinerary = plan_itinerary(level_of("P.X..e...r.M", "#" * 12, head='exit = "clear"'))
    assert [errand.goal.kind for errand in itinerary.errands] == ["enemy", "enemy", "exit"]
    assert itinerary.complete


@pytest.mark.parametrize(
    ("gap", "shown"), [(3, {REACHED}), (7, {REACHED, RISKY}), (12, {REACHED, UNREACHED})]
)
def test_floors_are_coloured_by_how_they_are_reached(gap, shown):
    image = draw_preview(level_of("P.." + "." * gap + "..X", "###" + "." * gap + "###"))
    assert {stroke for stroke in (REACHED, RISKY, UNREACHED) if has(image, stroke.colour)} == shown
    assert has(image, ROUTE.colour) == (UNREACHED not in shown)


@pytest.mark.parametrize(
    "rows",
    [("PX",), ("P.X", "..."), ("P", *["."] * 300, "X", "#"), ("P#X", "###")],
    ids=["one row", "no floor", "one column", "walled in"],
)
def test_odd_levels_are_drawn(rows):
    level = level_of(*rows, head='name = "two\\nlines <b> \\u4e16"')
    image = draw_preview(level)
    assert image.height > level.height * fitting_scale(level)
    assert has(image, map_icons.AIR) or has(image, map_icons.GOOD)


def test_a_huge_level_gets_a_picture_of_bounded_size():
    level = level_of("P" + "." * 4998 + "X", *["#" * 5000] * 19)
    assert 5000 <= level.width * fitting_scale(level) <= 16_000


def test_the_same_level_gives_the_same_picture():
    level = load_level(campaign()[0])
    assert draw_preview(level).tobytes() == draw_preview(level).tobytes()


def titled(name):
    return draw_preview(level_of("P..X", "####", head=f"name = '{name}'"))


def test_letters_beyond_ascii_are_drawn():
    assert len({titled(name).tobytes() for name in "éÜ€ßŁЖ"}) == 6  # boxes would all be alike
    assert titled("e\u0301") == titled("é")


@pytest.mark.parametrize("name", ["A long title " * 30, "W" * 400], ids=["words", "one word"])
def test_a_long_title_stays_in_the_picture(name):
    picture, short = titled(name), titled("Short")
    assert len(picture.crop((picture.width - 40, 0, *picture.size)).getcolors()) == 1
    assert (picture.width, picture.height > short.height) == (short.width, True)


def test_fights_and_puzzles_are_drawn_without_the_enemies_that_come_later():
    level = load_level(level_source(YARD, TABLES))
    chart = LevelMap(level, scale=16)
    chart.draw_terrain()
    chart.draw_things()
    assert {"lock-in door", "timed door", "hand door", "plate", "hatch", "canister"} < chart.icons
    assert {"supply", "call point", "reclaimer", "crumbling floor", "bystander"} < chart.icons
    assert not {"drone", "robocop"} & chart.icons
    assert {"plate to door", "call point to supply", "lock-in"} < {s.name for s in chart.strokes}
    greys = {map_icons.icon(name, 16).convert("LA").tobytes() for name in chart.icons}
    assert len(greys) == len(chart.icons)
    assert "enemies: 8" in summary(level, plan_itinerary(level))


@pytest.mark.parametrize(("file", "first"), [("a.toml", "1"), ("a.tmx", "0"), ("a.ldtk:One", "0")])
def test_the_rulers_count_as_the_editor_does(file, first, monkeypatch):
    numbers = []
    monkeypatch.setattr("PIL.ImageDraw.ImageDraw.text", lambda *own, **_: numbers.append(own[2]))
    draw_preview(build_level(Source(file, "map = '''\nP..X\n####\n'''")))
    assert numbers.count(first) >= 3  # above, below and beside the map
