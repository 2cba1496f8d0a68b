from pathlib import Path

import pytest

from rogue_env.app.script.lines import dialogue_after, spoken_lines, taunt_pools
from rogue_env.view.font import wrap

SUBTITLE_WIDTH = 340
CAMPAIGN = sorted(path.stem for path in (Path(__file__).parents[2] / "levels").glob("*.toml"))


@pytest.mark.parametrize("level", CAMPAIGN)
def test_each_level_is_announced_and_ends_in_a_conversation(level):
    assert f"start_{level}" in taunt_pools()
    speakers = [line.speaker for line in dialogue_after(level)]
    assert speakers.count("pulse") >= 4 and speakers.count("operative") >= 4


def test_other_levels_end_in_silence():
    assert dialogue_after("arena") == []


@pytest.mark.parametrize(
    ("level", "words"),
    [
        ("0_way_in", ["called you because"]),
        ("1_neon_mile", ["charges", "stunned", "wide open"]),
        ("2_slag_works", ["shield", "already bounced"]),
        ("3_cold_aisle", ["could not stop", "two switches"]),
    ],
)
def test_pulse_lets_its_secret_slip(level, words):
    said = " ".join(line.text for line in dialogue_after(level) if line.speaker == "pulse")
    assert [word for word in words if word not in said] == []


def test_there_are_plenty_of_taunts_and_no_line_stands_twice():
    assert sum(len(pool.lines) for pool in taunt_pools().values()) >= 80
    assert len(set(spoken_lines())) == len(spoken_lines())


def test_every_line_is_plain_text_and_fits_two_rows_of_a_subtitle():
    talk = [line for level in CAMPAIGN for line in dialogue_after(level)]
    texts = [line.text for line in talk + spoken_lines()]
    assert [text for text in texts if not text.isascii()] == []
    assert [text for text in texts if len(wrap(text, SUBTITLE_WIDTH)) > 2] == []
