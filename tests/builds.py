"""Play that both builds must agree on. Run as a module, it is the other build's side."""

import hashlib
import pickle
import sys
from pathlib import Path

import gymnasium

import rogue_env
from rogue_env.level.load import campaign, classic, load_level
from rogue_env.players.human.fingers import FRAME_SKIP
from rogue_env.players.human.limits import Limited
from rogue_env.players.human.people import PEOPLE
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.players.scripted.sprinter import Sprinter
from tests.env.episodes import random_actions
from tests.env.test_snapshots import PUZZLE_BOX, WORKSHOP
from tests.plain import plain

STURDY = {"max_health": 99}
VARIED = sorted((Path(__file__).parent / "levels").glob("*.toml"))

# By name: the environment's id and arguments.
GAMES = {
    **{name: ("Rogue-v0", {"level": name}) for name in campaign() + classic()},
    **{path.stem: ("Rogue-v0", {"level": path}) for path in VARIED},
    "workshop": ("Rogue-v0", {"level": WORKSHOP, "tuning": STURDY}),
    "puzzle_box": ("Rogue-v0", {"level": PUZZLE_BOX, "tuning": STURDY}),
    "random": ("RogueRandom-v0", {"difficulty": (0.3, 1.0)}),
    "endless": ("RogueEndless-v0", {"tuning": STURDY | {"sweep_start": 15}}),
}
# By name: the game, its frame skip, the number of steps, and what makes the player.
PLAYERS = {
    "pilot": ("4_core", 4, 1200, lambda: Pilot(0)),
    "person": (
        "1_streets",
        FRAME_SKIP,
        1200,
        lambda: Limited(Pilot(0, PEOPLE["novice"].habits), PEOPLE["novice"].limits, 0),
    ),
    "sprinter": ("endless", 4, 200, Sprinter),
}
SAVED = "workshop", "puzzle_box", "4_core", "random", "endless"


def make(game, **more):
    name, arguments = GAMES[game]
    return gymnasium.make(name, **arguments, **more).unwrapped


def digest(env, observation, *rest):
    """A float's `repr` has all its bits, and tells it from a whole number of the same value."""
    return hashlib.sha1(observation.tobytes() + repr((rest, env.events)).encode()).hexdigest()


def play(env, actions):
    digests = []
    for action in actions:
        result = env.step(action)
        digests.append(digest(env, *result))
        if result[2] or result[3]:
            break
    return digests


def starts(game):
    """Random play goes nowhere, so it also starts beside enemies, the boss among them."""
    if "level" not in GAMES[game][1]:
        return [{}] * 2
    level = load_level(GAMES[game][1]["level"])
    spawns = list(level.spawns[:: len(level.spawns) // 4 + 1])
    if level.arena:
        spawns.append(level.spawns[level.arena.boss])
    return [{}] + [{"at": (spawn.x, spawn.y)} for spawn in spawns]


def random_play(game, obs_type):
    env, digests, places = make(game, obs_type=obs_type), [], starts(game)
    steps = (600 if obs_type == "state" else 200) // len(places)
    for seed, options in enumerate(places):
        digests.append(digest(env, *env.reset(seed=seed, options=options)))
        digests += play(env, random_actions(steps, seed))
    return digests


def skilled_play(name):
    game, frame_skip, steps, make_player = PLAYERS[name]
    env, player = make(game, frame_skip=frame_skip, invulnerable=True), make_player()
    env.reset(seed=0)
    return play(env, (player(env) for _ in range(steps)))


def save(game):
    """A pickled snapshot from the thick of play, and what came after it."""
    env = make(game, invulnerable=True)
    env.reset(seed=1, options=starts(game)[-1])
    play(env, random_actions(60))
    return pickle.dumps(env.clone_state()), carry_on(env)


def resume(game, saved):
    env = make(game, invulnerable=True)
    env.reset(options={"state": pickle.loads(saved)})
    return carry_on(env)


def carry_on(env):
    return play(env, random_actions(200, 1)), plain(env.clone_state())


if __name__ == "__main__":
    theirs = pickle.load(sys.stdin.buffer)
    answers = {
        "compiled": rogue_env.COMPILED,
        "state": {game: random_play(game, "state") for game in GAMES},
        "pixels": {game: random_play(game, "pixels") for game in GAMES},
        "skilled": {name: skilled_play(name) for name in PLAYERS},
        "saved": {game: save(game) for game in SAVED},
        "resumed": {game: resume(game, saved) for game, saved in theirs.items()},
    }
    pickle.dump(answers, sys.stdout.buffer)
