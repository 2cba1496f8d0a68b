"""A level goes to an editor and back with nothing lost."""

import json
from pathlib import Path
from typing import get_args

import pytest
from msgspec import inspect
from PIL import Image, ImageChops

from rogue_env import Replay
from rogue_env.level import schema
from rogue_env.level.generate import generate_level
from rogue_env.level.load import campaign, classic, load_level, parse_level, secret_levels, trials
from rogue_env.level.maps import vocabulary
from tests.maps.drawings import built
from train.maps import art, export
from train.search.scenario import Route, Scenario

ROOT = Path(__file__).parents[2]
EVERYTHING = ROOT / "tests/maps/everything.toml"
FORMATS = "level.tmx", "level.tmj", "level.ldtk"


def win_of(name):
    pattern = f"trials/{name}-*.replay" if name in trials() else f"{name}.replay"
    return Replay.load(next((ROOT / "tests/wins").glob(pattern)))


@pytest.mark.parametrize("file", FORMATS)
@pytest.mark.parametrize("level", [EVERYTHING, *campaign(), *classic(), *secret_levels()], ids=str)
def test_a_map_is_the_same_level(convert, level, file):
    convert(level, file)
    convert(file, "back.toml")
    assert built(file) == built("back.toml") == built(level)


@pytest.mark.parametrize("version", [0, 1])
def test_so_is_a_generated_one(convert, version):
    for seed in range(6):
        Path("made.toml").write_text(generate_level(seed, 0.8, version=version).text)
        convert("made.toml", "made.tmx")
        assert built("made.tmx") == built("made.toml")


@pytest.mark.parametrize("name", [*campaign(), *trials()])
def test_a_stored_win_still_wins_after_tiled_has_saved_it(convert, tiled, name):
    convert(name, "ours.tmx")
    tiled("tiled", "--export-map", "tmx", "ours.tmx", "saved.tmx")
    convert("saved.tmx", "back.toml")
    assert built("back.toml") == built(name)
    route = Route.of_replay(Scenario(load_level("back.toml").source), win_of(name))
    assert route.end().state.outcome == "won"


@pytest.mark.parametrize("ours", FORMATS[:2])
@pytest.mark.parametrize(("kind", "saved"), [("tmx", "saved.tmx"), ("json", "saved.json")])
def test_tiled_keeps_everything_in_either_format(convert, tiled, ours, kind, saved):
    convert(EVERYTHING, ours)
    tiled("tiled", "--export-map", kind, ours, saved)
    assert built(saved) == built(EVERYTHING)


def test_tiled_draws_each_tile_where_it_belongs(convert, tiled):
    convert(EVERYTHING, "level.tmx")
    tiled("tmxrasterizer", "level.tmx", "level.png")
    picture, tiles = Image.open("level.png").convert("RGBA"), art.tileset_picture()

    def square(image, x, y):
        return image.crop((x + 2, y + 2, x + art.SIZE - 2, y + art.SIZE - 2))  # lines cross edges

    for (col, row), number in {(0, 0): 0, (7, 7): 1, (59, 6): 17, (18, 5): 67}.items():
        drawn = square(picture, col * art.SIZE, row * art.SIZE)
        assert drawn.tobytes() == square(tiles, *art.corner_of(number)).tobytes()


def test_markers_and_comments_come_back(convert):
    convert(EVERYTHING, "level.tmx")
    convert("level.tmx", "back.toml")
    text = Path("back.toml").read_text(encoding="utf-8")
    assert parse_level(text).map == parse_level(EVERYTHING.read_text(encoding="utf-8")).map
    assert text.startswith("# Every key and table of the format.\n# magazine: plenty\n")
    assert "# The first room\n[[lock_in]]" in text


def test_the_test_level_has_every_key_and_every_table_can_be_drawn():
    file = parse_level(EVERYTHING.read_text(encoding="utf-8"))
    keys = set(schema.LevelFile.__struct_fields__) - {"map", "format"}
    assert all(getattr(file, key) for key in keys)
    assert keys <= {*vocabulary.SETTINGS, *vocabulary.PIECES, "tuning", "par", "mod"}


def test_no_marker_is_left_for_a_designer_to_type():
    limits = [get_args(kind)[1].max_length for kind in (schema.Marker, schema.Markers)]
    for kind in vocabulary.PIECES:
        for name, field in vocabulary.plain_fields(kind).items():
            shape = vocabulary.bare(field.type)
            assert not (isinstance(shape, inspect.StrType) and shape.max_length in limits), name


def test_the_files_in_editors_are_those_of_today():
    for name, data in export.kit().items():
        stored = ROOT / "editors" / name
        if name == art.FILE:
            assert not ImageChops.difference(Image.open(stored), art.tileset_picture()).getbbox(
                alpha_only=False
            )
        else:
            assert stored.read_bytes().replace(b"\r\n", b"\n") == data, "run `make editors`"
    assert built(ROOT / "editors/starter.tmx") == built(ROOT / "editors/starter.ldtk")


def test_tiles_keep_the_numbers_that_stored_maps_hold():
    pinned = json.loads((ROOT / "tests/maps/tile_numbers.json").read_text())
    today = {str(n): [s.name, *map(list, s.presets)] for n, s in vocabulary.STAMPS.items()}
    assert pinned.items() <= today.items()


def test_every_tile_has_a_picture_of_its_own():
    sheet = art.tileset_picture()
    corners = map(art.corner_of, vocabulary.STAMPS)
    pictures = {sheet.crop((x, y, x + art.SIZE, y + art.SIZE)).tobytes() for x, y in corners}
    assert len(pictures) == len(vocabulary.STAMPS)
