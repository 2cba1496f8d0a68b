"""The sheets, the themes and the font."""

from itertools import combinations
from typing import get_args

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rogue_env.level.barrels import BARRELS
from rogue_env.level.cast import CAST
from rogue_env.level.schema import SkillName, Theme
from rogue_env.sim.state import PlayerState
from rogue_env.view import chrome, font
from rogue_env.view.figures.operative import figure
from rogue_env.view.options import Options
from rogue_env.view.palette import GREEN, RED, WHITE, health_colour
from rogue_env.view.scenery.props import prop_art
from rogue_env.view.scenery.themes import themes
from rogue_env.view.sheets import parse_sheet, read_sheet
from rogue_env.view.sprites import pictures, sprite


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def written(text):
    surface = pygame.Surface((40, 16))
    font.draw_text(surface, text, (2, 4), WHITE)
    return pixels(surface)


def shape(name):
    canvas, picture = pygame.Surface((48, 48), pygame.SRCALPHA), sprite(name, outline=None)
    canvas.blit(picture, picture.get_rect(midbottom=(24, 48)))
    return pygame.mask.from_surface(canvas)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ww\n", "line 1: a picture starts"),
        ("@ a\nww\nwQ\n", "line 3: 'Q' is not a letter"),
        ("@ a\nww ww\nww w\n", "line 3: this row is not as wide"),
    ],
)
def test_a_mistake_in_a_sheet_is_named(text, message):
    with pytest.raises(ValueError, match=f"mine.txt, {message}"):
        parse_sheet(text, "mine.txt")


@pytest.mark.parametrize("state", get_args(PlayerState))
def test_every_state_of_the_player_is_animated(state):
    assert len(set(pictures()[f"operative.{state}"])) > 1


def test_each_barrel_and_aim_looks_different():
    looks = [pixels(figure("idle", 0, 1, barrel, aim)) for barrel in BARRELS for aim in (-1, 0, 1)]
    assert len(set(looks)) == len(looks)


def test_a_barrel_without_art_is_held_like_the_pistol():
    assert pixels(figure("idle", 0, 1, "harpoon", 1)) == pixels(figure("idle", 0, 1, "pistol", 1))


def drawn_kinds():
    return [kind for kind in CAST if f"{kind}.walk" in pictures()]


@pytest.mark.parametrize("kind", drawn_kinds())
def test_an_enemy_is_animated_and_winds_up_visibly(kind):
    walk = pictures()[f"{kind}.walk"]
    assert len(set(walk)) > 1
    assert pictures().get(f"{kind}.windup", [()])[0] not in walk


def test_no_two_enemies_share_a_silhouette():
    for first, second in combinations(drawn_kinds(), 2):
        one, other = shape(f"{first}.walk"), shape(f"{second}.walk")
        shared = one.overlap_area(other, (0, 0))
        assert shared / (one.count() + other.count() - shared) < 0.8, (first, second)


def test_every_skill_has_an_icon():
    assert {f"skill.{skill}" for skill in get_args(SkillName)} <= pictures().keys()


def test_each_theme_has_its_own_backdrop_and_all_its_props():
    backdrops = set()
    for name, theme in themes().items():
        assert f"wall.{theme.wall}" in read_sheet("props.txt")
        assert all(prop_art(theme, prop.name, False).frames for prop in theme.props)
        surface = pygame.Surface((480, 270))
        chrome.draw_backdrop(surface, name, 0)
        backdrops.add(pixels(surface))
    assert themes().keys() == {*get_args(Theme), "overclock"}
    assert len(backdrops) == len(themes())


@pytest.mark.parametrize("speaker", ["operative", "pulse"])
def test_a_portrait_talks(speaker):
    talking = [chrome.portrait(speaker, clock, True) for clock in range(30)]
    assert {picture.get_size() for picture in talking} == {(48, 48)}
    assert len(set(map(pixels, talking))) > 1


def test_ascii_arrows_and_latin_1_letters_each_have_a_glyph_of_their_own():
    chars = [*map(chr, range(32, 127)), *map(chr, range(0xC0, 0x100)), *"←→↑↓…¡¿«»"]
    glyphs = {written(char) for char in chars}
    assert len(glyphs) == len(chars)
    assert written("□") not in glyphs


def test_an_unknown_character_is_a_box():
    assert written("☃") == written("語") == written("□") != written("")


@given(st.text(max_size=120), st.integers(12, 300))
def test_wrapped_text_fits_and_loses_nothing(text, width):
    lines = font.wrap(text, width)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(font.text_width(line) <= width or len(line) == 1 for line in lines)
    assert font.text_width(font.shorten(text, width)) <= width


@pytest.mark.parametrize(
    ("align", "edge"), [("left", "left"), ("centre", "centerx"), ("right", "right")]
)
def test_text_is_aligned(align, edge):
    surface = pygame.Surface((200, 40), pygame.SRCALPHA)
    font.draw_text(surface, "HUSH", (100, 10), WHITE, align, scale=2)
    ink = surface.get_bounding_rect()
    assert (getattr(ink, edge), ink.top, ink.width) == (100, 10, 2 * font.text_width("HUSH"))


def test_only_known_keys_are_named_in_text():
    options = Options(key_names={"jump": "{fire}", "fire": "X"})
    assert options.name_keys("{jump} {fire} {nope} {0.a} {") == "[{fire}] [X] {nope} {0.a} {"


def test_the_health_colour_slides():
    assert (health_colour(1), health_colour(0)) == (GREEN, RED)
    assert len({health_colour(tenths / 10) for tenths in range(2, 11)}) == 9
