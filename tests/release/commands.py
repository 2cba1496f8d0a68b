"""The released commands as a user types them, and the shape of what they give."""

import json
import re
import shutil
from pathlib import Path

from rogue_train import api

from tests.release.released import FILES, LEVELS, ROOT, python, replay_path

COMMANDS = "solve", "fit", "playtest", "balance", "preview", "generate", "play"

# With `--steps FIT_STEPS`, this made the stored checkpoint.
FIT = (
    "fit gates.toml --out fit --routes 2 --lessons 3000 --imitation-epochs 6 --width 16 --envs 2 "
    "--rollout 32 --batch-size 32 --exam-episodes 10 --workers 1"
)
FIT_STEPS = 64

# Tiny runs. With `FIT` they use every flag of `rogue-train` but `--scheduler`.
RUNS = {
    "solve": "solve gates.toml --replay win.replay --steps 50000 --magazine 3 --seed 1",
    "playtest": (
        "playtest flawed.toml --against gates.toml --players novice,regular,expert,agent.npz "
        "--episodes 2 --quick --html report.html --replays found --min-clear expert=0 "
        "--max-dry expert=1 --min-difficulty 0 --max-difficulty 100 --forbid trap --workers 1 "
        "--seed 1"
    ),
    "balance": (
        "balance gates.toml --players expert --magazines 2,3 --recall-ranges 16 --episodes 1 "
        "--target 0 --plot sweep.png --workers 1 --seed 1"
    ),
    "generate": (
        "generate --seed 42 --difficulty 0.3 --out sector.toml --sheet sheet.png --count 2 "
        "--steps 200000"
    ),
    "fit": (
        "fit 0_tutorial --out new --start-from agent.npz --replays wins --obs-type state "
        "--width 16 --steps 16 --routes 0 --search-steps 100 --route-starts 0.5 --lessons 0 "
        "--imitation-epochs 1 --difficulty 0.5 --envs 1 --rollout 16 --batch-size 16 --epochs 1 "
        "--learning-rate 3e-4 --gamma 0.98 --gae-lambda 0.95 --clip-range 0.2 --entropy 0.01 "
        "--exam-every 16 --exam-episodes 1 --workers 1 --seed 1"
    ),
}

# The keys of these tables depend on how the play went.
_TALLIES = "outcomes", "deaths_by_cause", "rounds_lost_by_cause"
_KINDS = {bool: "flag", int: "number", float: "number", str: "text", dict: "table", list: "list"}


def train(line):
    return python("-m", "train", *line.split())


def flags_of(command):
    program = [ROOT / "play.py"] if command == "play" else ["-m", "train", command]
    # Only where an option's entry begins, since one's text may mention another.
    entries = re.findall(
        r"^\W{0,6}?(-[\w-]+(?:(?:, | / )-[\w-]+)*)", python(*program, "--help"), re.M
    )
    return sorted(set(re.findall(r"--[\w-]+", " ".join(entries))))


def run(command):
    """In the current folder. Returns its JSON."""
    shutil.copytree(LEVELS, ".", dirs_exist_ok=True)
    shutil.copy(FILES / "fit" / "agent.npz", ".")
    Path("wins").mkdir(exist_ok=True)
    shutil.copy(replay_path("0_tutorial"), "wins")
    train(f"{RUNS[command]} --json result.json")
    return json.loads(Path("result.json").read_text("utf-8"))


def clear_rate(level, player, episodes, magazine):
    # A sweep of one setting, since a playtest would search the level as well.
    sweep = api.balance(
        level, [str(player)], episodes, magazines=[magazine], recall_ranges=[16], workers=1
    )
    (rate,) = sweep["clear_rate"]
    return rate


def shape(value, path=""):
    """The kind of value at each path of keys, or None where there is only null."""
    kinds = {path: _KINDS.get(type(value))}
    if isinstance(value, list):
        parts = [shape(item, f"{path}[]") for item in value]
    elif isinstance(value, dict) and not path.endswith(_TALLIES):
        parts = [shape(item, f"{path}/{key}") for key, item in value.items()]
    else:
        parts = []
    for part in parts:
        kinds |= {place: kind or kinds.get(place) for place, kind in part.items()}
    return kinds
