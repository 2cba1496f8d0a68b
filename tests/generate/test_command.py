import json
import sys

import pytest
from PIL import Image

from rogue_env.level.generate import generate_level
from rogue_env.level.source import Source
from train import cli
from train.commands import generate


@pytest.fixture
def run(monkeypatch, tmp_path, capsys):
    def run(line):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["train", "generate", *line.split()])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, "".join(capsys.readouterr())

    return run


def test_it_writes_the_level_that_the_environment_plays(run, tmp_path):
    status, said = run("--seed 19 --difficulty 0.5 --out a.toml --json a.json")
    assert status == 0 and "solved" in said
    assert (tmp_path / "a.toml").read_text("utf-8") == generate_level(19, 0.5).text
    facts = json.loads((tmp_path / "a.json").read_text())
    assert (facts["split"], facts["verdict"]) == ("test", "solved")


def test_a_level_that_was_not_won_is_not_written(run, tmp_path):
    (tmp_path / "a.toml").write_text("mine")
    status, said = run("--out a.toml --steps 5 --json a.json")
    assert status == 1 and "not written" in said and "no win in" in said
    assert (tmp_path / "a.toml").read_text() == "mine"
    assert json.loads((tmp_path / "a.json").read_text())["verdict"] == "unknown"


def test_a_faulty_level_is_not_written(run, tmp_path, monkeypatch):
    broken = Source("broken", "map = '''\nP..........X\n#..........#\n'''")
    monkeypatch.setattr(generate, "generate_level", lambda *order: broken)
    status, said = run("--out a.toml")
    assert status == 1 and "the exit cannot be reached" in said
    assert not (tmp_path / "a.toml").exists()


def test_a_sheet_grows_with_its_count(run, tmp_path):
    assert run("--sheet few.png --count 2")[0] == run("--sheet many.png --count 9")[0] == 0
    with Image.open(tmp_path / "few.png") as few, Image.open(tmp_path / "many.png") as many:
        assert many.height > 2 * few.height
        assert len(many.getcolors(1 << 24)) > 20


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--seed 1", "give --out"),
        ("--out a.toml --difficulty nan", "--difficulty takes a number from 0 to 1"),
        ("--out a.toml --seed -1", "--seed"),
        ("--sheet a.txt", "use .png"),
        ("--sheet a.png --out a.png", "another output"),
        ("--sheet a.png --json a.json", "give --out"),
    ],
)
def test_bad_input_is_named(run, tmp_path, line, cause):
    status, said = run(line)
    assert status == 2 and cause in said
    assert not list(tmp_path.iterdir())


def test_version_1_is_the_second_generator_and_takes_mods(run, tmp_path):
    status, _ = run("--version 1 --mods Drum,magnet --out a.toml --sheet a.png --count 2")
    assert status == 0 and Image.open(tmp_path / "a.png").width > 500
    expected = generate_level(0, 0.3, 1, ("drum", "magnet"))
    assert (tmp_path / "a.toml").read_text("utf-8") == expected.text
    status, said = run("--mods drum --out b.toml")
    assert status == 2 and "--mods needs --version 1" in said
