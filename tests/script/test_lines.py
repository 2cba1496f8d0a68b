import re
from pathlib import Path

import pytest

from rogue_env.app.script.lines import dialogue_after, spoken_lines, taunt_pools
from rogue_env.level.load import classic, secret_levels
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


@pytest.mark.parametrize("level", [*classic(), *secret_levels()])
def test_the_other_shipped_levels_are_announced(level):
    assert f"start_{level}" in taunt_pools()


def test_only_the_last_resort_hints_spell_out_the_fight():
    def spell_it_out(texts):
        return [
            text for text in texts if re.search("stun|bounce|ricochet|switch|hover", text.lower())
        ]

    talk = [line.text for level in CAMPAIGN[:-1] for line in dialogue_after(level)]
    assert spell_it_out(talk) == []
    fight = {name: pool.lines for name, pool in taunt_pools().items() if name.startswith("boss")}
    assert [name for name, lines in fight.items() if spell_it_out(lines)] == [
        f"boss_{stage}_plain" for stage in (1, 2, 3)
    ]


def test_there_are_plenty_of_taunts_and_no_line_stands_twice():
    assert sum(len(pool.lines) for pool in taunt_pools().values()) >= 80
    assert len(set(spoken_lines())) == len(spoken_lines())


def test_every_line_is_plain_text_and_fits_two_rows_of_a_subtitle():
    talk = [line for level in CAMPAIGN for line in dialogue_after(level)]
    texts = [line.text for line in talk + spoken_lines()]
    assert [text for text in texts if not text.isascii()] == []
    assert [text for text in texts if len(wrap(text, SUBTITLE_WIDTH)) > 2] == []
