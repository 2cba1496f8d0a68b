"""The command line, as a user meets it."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from PIL import Image

from rogue_env import Recorder, Replay
from rogue_env.env.rogue import RogueEnv
from train.cli import app, main

ROOT = Path(__file__).parents[1]
ROOMS = ROOT / "tests" / "levels" / "rooms"
COMMANDS = sorted(typer.main.get_command(app).commands)
LEVELS = {
    "walk": "map = '''\nP.....X\n#######\n'''",
    "duel": "magazine = 1\nexit = 'clear'\ntime_limit = 20\n"
    "map = '''\nP..#....e..X\n############\n'''",
    "walled": "time_limit = 8\nmap = '''\n" + "..#..\n" * 7 + "P.#.X\n#####\n'''",
    "broken": "map = '''\nP..?..X\n#######\n'''",
}
BRIEF = "--quick", "--episodes", "2", "--workers", "1"
ONE_PLAYER = *BRIEF, "--players", "expert"
SWEEP = "--players", "expert", "--episodes", "2", "--workers", "1", "--recall-ranges", "5"


@pytest.fixture
def train(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds the levels above."""
    monkeypatch.chdir(tmp_path)
    for name, text in LEVELS.items():
        Path(f"{name}.toml").write_text(text)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["rogue-train", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return subprocess.CompletedProcess(arguments, stop.value.code, *capsys.readouterr())

    return run


def read(name):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def test_the_commands():
    assert {"solve", "fit", "playtest", "balance", "preview"} <= set(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_has_help_and_a_seed(train, command):
    run = train(command, "--help")
    assert run.returncode == 0
    assert "--seed" in run.stdout


def test_starting_loads_nothing_heavy():
    heavy = "{'torch', 'scipy', 'pandas', 'matplotlib', 'jinja2', 'distributed'}"
    code = f"import sys, train.cli; print(sorted({heavy} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "[]\n"


@pytest.mark.parametrize(
    ("level", "status", "verdict"), [("walk", 0, "solved"), ("walled", 1, "impossible")]
)
def test_solve(train, level, status, verdict):
    assert train("solve", f"{level}.toml", "--json", "out.json").returncode == status
    result = read("out.json")
    assert {"level", "verdict", "reason", "seed", "frame_skip", "actions"} <= result.keys()
    assert (result["verdict"], bool(result["actions"])) == (verdict, not status)


def test_playtest_writes_the_public_fields_and_replays_that_check_out(train):
    run = train("playtest", "duel.toml", *BRIEF, "--json", "out.json", "--replays", "a/b")
    assert run.returncode == 0
    assert "Can it be won?" in run.stdout
    assert "playing" in run.stderr
    report = read("out.json")
    (level,) = report["levels"]
    assert (report["format"], level["level"], level["verdict"]) == (1, "duel.toml", "solved")
    assert 0 <= level["difficulty"] <= 100
    assert level["min_magazine"] == 1
    assert {"novice", "regular", "expert"} <= level["players"].keys()
    assert "ppo" not in level["players"]
    for player in level["players"].values():
        low, high = player["clear_rate_ci"]
        assert player["episodes"] == 2
        assert 0 <= low <= player["clear_rate"] <= high <= 1
        assert {"recovery_rate", "dry_rate"} <= player.keys()
    assert {(lock["kind"], lock["proven"]) for lock in level["softlocks"]} == {("ammo", True)}
    assert all(0 < lock["x"] < 12 and lock["y"] < 1 for lock in level["softlocks"])
    shown = [level, *level["softlocks"], *level["worst_spots"], *level["cheese"]]
    assert sorted(Path(part["replay_file"]) for part in shown) == sorted(Path("a/b").iterdir())
    assert Replay.load(level["replay_file"]).outcome == "won"
    assert all(Replay.load(part["replay_file"]).first_difference() is None for part in shown)


def test_a_figure_without_a_value_is_null(train):
    train("playtest", "walk.toml", *ONE_PLAYER, "--json", "out.json")
    (level,) = read("out.json")["levels"]
    assert level["difficulty"] is None
    assert level["players"]["expert"]["recovery_rate"] is None


def test_an_unwinnable_level_fails_and_is_still_reported(train):
    assert train("playtest", "walled.toml", *ONE_PLAYER, "--json", "out.json").returncode == 1
    assert read("out.json")["levels"][0]["verdict"] == "impossible"


def test_one_bad_level_does_not_stop_the_others(train):
    levels = ["walled.toml", "broken.toml", "walk.toml"]
    run = train("playtest", *levels, *ONE_PLAYER, "--json", "out.json", "--html", "out.html")
    assert run.returncode == 2
    reports = read("out.json")["levels"]
    assert [level["level"] for level in reports] == levels
    assert [level["verdict"] for level in reports] == ["impossible", None, "solved"]
    assert (run.stdout + run.stderr).count(reports[1]["error"]) == 1
    assert "could not be loaded" in Path("out.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("level", "threshold", "missed"),
    [
        ("walk", "--min-clear novice=1,expert=1 --max-dry regular=0", 0),
        ("walk", "--max-difficulty 5 --forbid trap,ammo --forbid cheese", 0),
        ("walk", "--min-difficulty 50", 1),
        ("duel", "--forbid ammo --max-dry expert=0.1 --max-difficulty 0", 3),
        ("walled", "--min-clear novice=0.5", 1),
    ],
)
def test_thresholds(train, level, threshold, missed):
    players = "--players", "novice,regular,expert"
    run = train("playtest", f"{level}.toml", *BRIEF, *players, *threshold.split(), "--json", "o")
    assert run.returncode == bool(missed)
    assert len(read("o")["missed"]) == run.stdout.count("Missed:") == missed


@pytest.mark.parametrize(
    ("room", "threshold", "missed"),
    [
        ("stim_spent", "--require stim --forbid trap,ammo,blind", []),
        ("stim_spent", "--forbid spent --require dash", ["wear off", "it has no dash"]),
        ("blind_drop", "--forbid blind,spent", ["is blind"]),
    ],
)
def test_thresholds_on_what_is_needed_spent_and_unseen(train, room, threshold, missed):
    level = str(ROOMS / f"{room}.toml")
    run = train("playtest", level, *ONE_PLAYER, *threshold.split(), "--json", "o")
    assert run.returncode == bool(missed)
    assert all(words in miss for words, miss in zip(missed, read("o")["missed"], strict=True))


def test_a_skill_that_is_not_needed_fails_require_and_has_its_replay(train):
    Path("spare.toml").write_text("skills = ['dash']\n" + LEVELS["walk"])
    outputs = "--json", "o", "--replays", "r"
    run = train("playtest", "spare.toml", *ONE_PLAYER, "--require", "dash", *outputs)
    (level,) = read("o")["levels"]
    assert (run.returncode, level["needs"]) == (1, {"dash": False})
    win = Replay.load(level["won_without"][0]["replay_file"])
    assert (win.outcome, win.first_difference()) == ("won", None)


def test_at_plays_only_the_section_from_there(train):
    Path("long.toml").write_text(f"map = '''\nP{'.' * 38}X\n###{'.' * 27}{'#' * 10}\n'''")
    assert train("playtest", "long.toml", *ONE_PLAYER).returncode == 1
    run = train("playtest", "long.toml", *ONE_PLAYER, "--at", "32,0", "--json", "o")
    (level,) = read("o")["levels"]
    assert (run.returncode, level["start"]) == (0, [32, 0])
    assert level["players"]["expert"]["clear_rate"] == 1
    assert min(x for x, _ in level["route"]) > 31
    assert "from (32, 0)" in run.stdout


def record_a_walk(level, waiting):
    env = Recorder(RogueEnv(level))
    env.reset(seed=0)
    for _ in range(waiting):
        env.step((0, 0, 0, 0, 0))
    while not any(env.step((2, 0, 0, 0, 0))[2:4]):
        pass
    env.replay().save("mine.replay")
    return env.replay()


def test_a_solution_is_the_route(train):
    mine = record_a_walk("walk.toml", waiting=45)
    run = train("playtest", "walk.toml", *ONE_PLAYER, "--solution", "mine.replay", "--json", "o")
    assert read("o")["levels"][0]["win_seconds"] == mine.ticks / 60 > 2
    assert "A recorded win takes" in run.stdout


def test_a_solution_that_does_not_win_this_level_is_refused(train):
    record_a_walk("walk.toml", waiting=0)
    run = train("playtest", "duel.toml", *ONE_PLAYER, "--solution", "mine.replay")
    assert (run.returncode, run.stdout) == (2, "")
    assert "does not win duel.toml" in run.stderr
    assert "another level" in run.stderr


def test_the_table_of_players_fits_in_80_columns(train, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    run = train("playtest", "duel.toml", "--quick", "--episodes", "20", "--workers", "1")
    rows = [line.split() for line in run.stdout.splitlines()]
    assert ["ppo-general", "20"] in [row[:2] for row in rows]
    assert ["recovery", "dry", "stuck"] in [row[-3:] for row in rows]


def test_a_level_against_itself_has_not_moved(train):
    Path("old.toml").write_text(LEVELS["duel"])
    run = train("playtest", "duel.toml", "--against", "old.toml", *ONE_PLAYER, "--json", "o")
    assert "Against old.toml" in run.stdout
    change = read("o")["comparison"]["players"]["expert"]["clear_rate"]
    assert (change["change"], change["change_ci"]) == (0, [0, 0])


def test_the_same_seed_gives_the_same_bytes_in_another_process(train, monkeypatch):
    def written():
        files = Path("out").rglob("*.*")
        return {file: (file.read_bytes(), file.unlink())[0] for file in files}

    outputs = "--json", "out/r.json", "--html", "out/r.html", "--replays", "out/replays"
    command = "playtest", "duel.toml", *BRIEF, *outputs
    summary, here = train(*command, "--seed", "7").stdout, written()
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    apart = [sys.executable, "-m", "train", *command, "--seed", "7"]
    assert subprocess.check_output(apart, text=True).split() == summary.split()
    assert {file.suffix for file in here} == {".json", ".html", ".replay"}
    assert written() == here
    train(*command, "--seed", "8")
    assert read("out/r.json")["levels"] != json.loads(here[Path("out/r.json")])["levels"]


def test_names_stay_text(train):
    name, file = "<script>[/bold] :smile: $\\x$", "[bold]<i> $\\x$..toml"
    Path(file).write_text(f"name = '{name}'\n{LEVELS['walk']}")
    run = train("playtest", file, file, *ONE_PLAYER, "--replays", "replays")
    assert f"{file}: solved ({name})" in run.stdout
    assert f"{file}: playing" in run.stderr
    assert sorted(path.name for path in Path("replays").iterdir()) == [
        "1-bold-i-x-win.replay",
        "2-bold-i-x-win.replay",
    ]
    assert file in train("balance", file, *SWEEP, "--magazines", "1", "--plot", "p.png").stdout


def test_a_name_beyond_the_encoding_of_a_log_is_still_reported(train, monkeypatch):
    Path("tokyo.toml").write_text(f"name = '東京'\n{LEVELS['walk']}", encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", log := io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert train("playtest", "tokyo.toml", *ONE_PLAYER).returncode == 0
    assert b"tokyo.toml: solved (??)" in log.buffer.getvalue()


def test_balance_recommends_the_fewest_rounds_that_do(train):
    outputs = "--json", "out.json", "--plot", "out.png"
    run = train("balance", "duel.toml", *SWEEP, "--magazines", "0, 5,9", *outputs)
    assert run.returncode == 0
    result = read("out.json")
    assert [(s["magazine"], s["clear_rate"]) for s in result["sweep"]] == [(0, 0), (5, 1), (9, 1)]
    assert result["recommended"]["magazine"] == 5
    assert [line.split()[0] for line in run.stdout.splitlines() if "* 100%" in line] == ["5"]
    assert Image.open("out.png").width > 500


@pytest.mark.parametrize(("target", "status"), [((), 0), (("--target", "0.7"), 1)])
def test_balance_fails_only_on_a_target_that_was_asked_for(train, target, status):
    run = train("balance", "duel.toml", *SWEEP, "--magazines", "0", *target, "--json", "out.json")
    assert run.returncode == status
    assert read("out.json")["meets_target"] is False


@pytest.mark.parametrize("plot", ["p.svg", "p.pdf"])
def test_a_plot_carries_no_date(train, plot):
    def draw():
        train("balance", "walk.toml", *SWEEP, "--magazines", "1", "--plot", plot)
        return Path(plot).read_bytes()

    assert draw() == draw()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("playtest missing.toml", "no such file"),
        ("playtest walk.toml --players nobody", "unknown player 'nobody'"),
        ("playtest walk.toml --players ,", "--players is empty"),
        ("playtest walk.toml --players nowhere:act", "cannot be loaded"),
        ("playtest walk.toml --episodes 0", "--episodes"),
        ("playtest walk.toml --workers 0", "--workers"),
        ("playtest walk.toml --timeout nan", "--timeout"),
        ("playtest walk.toml --seed -1", "--seed"),
        ("playtest walk.toml --min-clear 0.5", "regular=0.5"),
        ("playtest walk.toml --min-clear regular=50", "from 0 to 1"),
        ("playtest walk.toml --max-dry regular=nan", "from 0 to 1"),
        ("playtest walk.toml --max-dry runner=0.1", "not among the players"),
        ("playtest walk.toml --max-difficulty nan", "from 0 to 100"),
        ("playtest walk.toml --min-difficulty 9 --max-difficulty 3", "is above"),
        ("playtest walk.toml --max-difficulty 9 --players expert", "needs the novice"),
        ("playtest walk.toml --forbid fun", "trap, ammo, spent, blind, cheese"),
        ("playtest walk.toml --require wings", "wall_run"),
        ("playtest walk.toml --at 3", "two numbers"),
        ("playtest walk.toml --at 3,1.5", "walk.toml"),
        ("playtest walk.toml --at nan,0", "walk.toml"),
        ("playtest walk.toml --solution missing.replay", "missing.replay"),
        ("playtest walk.toml --solution duel.toml", "duel.toml"),
        ("playtest walk.toml duel.toml --against walled.toml", "exactly one"),
        ("playtest walk.toml --against broken.toml", "broken.toml"),
        ("playtest walk.toml --json .", "it is a folder"),
        ("playtest walk.toml --json walk.toml", "one of the inputs"),
        ("playtest walk.toml --json out --html out", "another output"),
        ("playtest walk.toml --replays duel.toml", "not a writable folder"),
        (f"playtest walk.toml --json {'x' * 300}", "too long"),
        (f"playtest walk.toml --players {'x' * 300}", "x" * 300),
        ("playtest caf\udce9.toml", "not UTF-8"),
        ("balance broken.toml", "broken.toml"),
        ("balance walk.toml --players ppo", "needs players"),
        ("balance walk.toml --magazines 1.5", "whole numbers"),
        ("balance walk.toml --magazines 100", "from 0 to 99"),
        ("balance walk.toml --recall-ranges inf", "from 0 to 100"),
        ("balance walk.toml --target 70", "from 0 to 1"),
        ("balance walk.toml --plot out.txt", "use .png"),
        ("solve broken.toml", "broken.toml"),
        ("preview broken.toml --out out.png", "broken.toml"),
    ],
    ids=lambda value: value[:50],
)
def test_bad_input_gets_one_message_before_any_work(train, command, cause):
    run = train(*command.split())
    assert (run.returncode, run.stdout) == (2, "")
    assert run.stderr.lower().count("error:") == 1
    assert cause in run.stderr.splitlines()[-1]
    assert "searching" not in run.stderr
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        f"{name}.toml": text for name, text in LEVELS.items()
    }
