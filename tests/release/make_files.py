"""Writes `files/`. It is to be run on the code of release 0.1.0 (commit e3aebd2), and on no other.

Files made by later code would prove nothing. Copy this folder into an installed checkout of that
commit, and from its root run `python -m tests.release.make_files`. It refuses if `files/` is there.
"""

import json
import shutil
import sys
from contextlib import chdir
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import gymnasium
from rogue_train import api

import rogue_env
from rogue_env import Recorder
from rogue_env.app.storage.progress import Progress
from rogue_env.app.storage.settings import Settings
from rogue_env.app.storage.stored import Stored
from rogue_env.env import layout
from rogue_env.players.sprinter import Sprinter
from rogue_env.sim import events
from tests.release import commands, traces
from tests.release.released import CAMPAIGN, FILES, LEVELS, ROOT, replay_path

IDS = "Rogue-v0", "RogueRandom-v0", "RogueEndless-v0"
TABLES = "levels players episodes wounds lost_rounds curves findings backstops changes"


def write(name, content):
    (FILES / name).write_text(json.dumps(content, indent=1) + "\n", "utf-8")


def make_save_and_settings():
    save = Stored(FILES / "save.json", Progress, sys.exit)
    for level, ticks, score in zip(CAMPAIGN, (1327, 4412, 3919), (0, 610, 390), strict=False):
        save.value.note_time(level, ticks)
        save.value.note_score(level, score)
        save.value.pass_level(level)
    save.value.note_score("overclock", 12450)
    save.save()

    settings = Stored(FILES / "settings.json", Settings, sys.exit)
    settings.value = Settings(
        music=30,
        effects=50,
        voice=0,
        full_screen=True,
        scale=2,
        shake=False,
        flash=False,
        hard=True,
        game_speed=80,
        invulnerable=True,
        full_aim_line=True,
        keys={"jump": ("x", "space"), "fire": ("z", "g"), "dash": ("", "lctrl")},
        pad={"jump": ("b", "r3"), "kick": ("a", "l3")},
    )
    settings.save()


def record(name, player, env, policy, **reset):
    env, over = Recorder(env, player=player), False
    env.reset(**reset)
    while not over and (action := policy(env.unwrapped)) is not None:
        _, _, terminated, truncated, info = env.step(action)
        over = terminated or truncated
    env.replay().save(replay_path(name))
    return info


def at_random(seed, steps):
    actions = islice(traces.random_actions(Random(seed)), steps)
    return lambda _: next(actions, None)


def make_replays():
    replay_path("").parent.mkdir()
    for level in CAMPAIGN:
        shutil.copy(ROOT / "tests" / "wins" / f"{level}.replay", replay_path(level))
    env = gymnasium.make(
        "Rogue-v0",
        level=LEVELS / "arsenal.toml",
        obs_type="pixels",
        frame_skip=3,
        tuning={"jump_height": 4, "enemies": {"drone": {"sight": 8}}},
        magazine=20,
        time_limit=30,
        hard=True,
        invulnerable=True,
        reward={"kill": 2, "time": -0.1},
        guidance=False,
    )
    record("arguments", "random play", env, at_random(1, 600), seed=11, options={"at": (8, 2)})
    env = gymnasium.make("RogueRandom-v0", difficulty=0.8, split="test", time_limit=float("inf"))
    record("generated", "random play", env, at_random(2, 500), seed=12)
    env = gymnasium.make("RogueEndless-v0", time_limit=45)
    info = record("endless", "Sprinter", env, Sprinter(), seed=13, options={"level_seed": 7})
    assert info["district"] == 2


def make_agents():
    shutil.copy(LEVELS / "gates.toml", ".")
    commands.train(f"{commands.FIT} --steps {commands.FIT_STEPS} --json fit.json")
    # Resuming needs no logs, and theirs are named after the machine.
    shutil.copytree("fit", FILES / "fit", ignore=shutil.ignore_patterns("tensorboard"))
    shutil.copy("fit.json", FILES)
    # Untrained: it is here for the format of convolutions.
    commands.train(
        "fit gates.toml --out pixels --obs-type pixels --width 8 --steps 0 --routes 0 --lessons 0 "
        "--envs 1 --exam-episodes 1 --workers 1"
    )
    shutil.copy("pixels/agent.npz", FILES / "pixels.npz")


def released_names():
    names = {"info": {}, "reward_terms": {}}
    for id_ in IDS:
        env = gymnasium.make(id_)
        names["info"][id_] = list(env.reset(seed=0)[1])
        names["reward_terms"][id_] = list(env.unwrapped.reward_terms())
    names["events"] = {
        kind.__name__: list(kind.__struct_fields__) for kind in events.Event.__subclasses__()
    }
    names["layout"] = {name: list(section) for name, section in layout.SECTIONS.items()}
    results = api.playtest("gates.toml", "expert", 1, quick=True, workers=1)
    names["tables"] = {table: list(getattr(results, table).columns) for table in TABLES.split()}
    return names


def main():
    if FILES.exists():
        sys.exit(f"{FILES} holds what the release stored, and is not to be made again")
    if Path(rogue_env.__file__).resolve().parents[1] != ROOT:
        sys.exit(f"rogue_env is imported from {rogue_env.__file__}, not from this checkout")
    FILES.mkdir()
    with TemporaryDirectory() as folder, chdir(folder):
        make_save_and_settings()
        make_replays()
        make_agents()
        write("names.json", names := released_names())
        plays = {name: traces.trace(name, names) for name in traces.PLAYS}
        write("digests.json", {"plays": plays, "levels": traces.level_digests()})
        write("flags.json", {name: commands.flags_of(name) for name in commands.COMMANDS})
        write("shapes.json", {name: commands.shape(commands.run(name)) for name in commands.RUNS})


if __name__ == "__main__":
    main()
