"""Plays that can be repeated in any version, and digests of all that an agent gets from them."""

import hashlib
import json
from functools import partial
from itertools import pairwise
from random import Random

import gymnasium
import numpy as np

from rogue_env import Recorder
from tests.release.released import CAMPAIGN, LEVELS, replay_fields

SIZES = 3, 3, 2, 4, 4
SEGMENTS = 4
EPISODES, EPISODE_STEPS = 6, 100

# (level seed, difficulty). Seeds that end in 9 are of the test split.
GENERATED = [(seed, dial) for seed in (0, 7, 9, 42, 1239, 2**32 - 1) for dial in (0, 0.3, 0.65, 1)]
CORRIDORS = 0, 7, 123456


def recorded_actions(name):
    pairs = replay_fields(name)["actions"]
    return [np.array(np.unravel_index(code, SIZES)) for code, steps in pairs for _ in range(steps)]


def random_actions(random):
    """Each is held for a few steps, so that the player gets somewhere."""
    while True:
        # Only `random()` is promised to give the same numbers in every Python.
        action = [int(random.random() * size) for size in SIZES]
        yield from [action] * (1 + int(random.random() * 5))


# A play yields (observation, reward, terminated, truncated, info) for each reset and step.


def start(env, **arguments):
    observation, info = env.reset(**arguments)
    return observation, 0.0, False, False, info


def follow(env, name, options=None):
    yield start(env, seed=replay_fields(name)["seed"], options=options)
    for action in recorded_actions(name):
        yield env.step(action)


def wander(env, seed, win=None):
    """Random play. Given a win, its episodes set out from further and further along it."""
    actions, route = random_actions(Random(seed)), recorded_actions(win) if win else []
    for episode in range(EPISODES):
        if lead := route[: len(route) * episode // (EPISODES - 1) * 9 // 10]:
            env.reset(seed=replay_fields(win)["seed"])
            for action in lead:
                env.unwrapped.advance(action)
        else:  # a reset with no seed must go on drawing as it did
            yield start(env, seed=None if episode else seed)
        for _ in range(EPISODE_STEPS):
            yield (result := env.step(next(actions)))
            if result[2] or result[3]:
                break


def _random_play(id_, seed, win=None, **arguments):
    return id_, arguments, partial(wander, seed=seed, win=win)


# name: (environment, its arguments, the play)
PLAYS = {
    **{
        f"win {name}": ("Rogue-v0", {"level": name}, partial(follow, name=name))
        for name in CAMPAIGN
    },
    **{
        f"random {name}": _random_play("Rogue-v0", seed, win=name, level=name)
        for seed, name in enumerate(CAMPAIGN)
    },
    "random default level": _random_play("Rogue-v0", 5),
    "random arsenal": _random_play("Rogue-v0", 6, level=LEVELS / "arsenal.toml"),
    "random arsenal with arguments": _random_play(
        "Rogue-v0",
        7,
        level=LEVELS / "arsenal.toml",
        frame_skip=7,
        tuning={"jump_height": 4, "burn_out": True},
        magazine=30,
        time_limit=10,
        hard=True,
        invulnerable=True,
        reward={"kill": 1, "round_lost": -1, "time": -0.1},
    ),
    "random generated": _random_play("RogueRandom-v0", 8),
    "random generated easy": _random_play("RogueRandom-v0", 9, difficulty=0, level_seeds=range(50)),
    "random generated hard": _random_play("RogueRandom-v0", 10, difficulty=1, reward="sparse"),
    "random generated test split": _random_play(
        "RogueRandom-v0", 11, difficulty=(0.4, 0.9), split="test"
    ),
    "random endless": _random_play("RogueEndless-v0", 12),
    "random endless fast": _random_play(
        "RogueEndless-v0", 13, tuning={"sweep_start": 15}, hard=True, reward="sparse"
    ),
    "endless through a gate": (
        "RogueEndless-v0",
        {"time_limit": 45},
        partial(follow, name="endless", options={"level_seed": 7}),
    ),
}


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def _plain(value):
    """2 and 2.0 are one number, and the order of a sum's terms does not matter."""
    if isinstance(value, str | bool):
        return value
    return round(float(value), 9) + 0.0


def _text(values):
    return json.dumps([_plain(value) for value in values]).encode()


def _array(observation):
    return (observation + 0).tobytes()  # adding 0 makes 0.0 of -0.0


def _in_segments(frames):
    cuts = [len(frames) * part // SEGMENTS for part in range(SEGMENTS + 1)]
    return {
        f"steps {first} to {end - 1}": digest(b"".join(frames[first:end]))
        for first, end in pairwise(cuts)
    }


def trace(name, names):
    """Digests by stream and segment. Only the released `names` count, since more may be added."""
    id_, arguments, play = PLAYS[name]
    streams = {"rewards": [], "infos": [], "events": [], "state": []}
    with gymnasium.make(id_, **arguments) as env:
        for observation, reward, terminated, truncated, info in play(env):
            terms = env.unwrapped.reward_terms()
            earned = [terms[term] for term in names["reward_terms"][id_]]
            happened = [
                value
                for event in env.unwrapped.events
                if (kind := type(event).__name__) in names["events"]
                for value in (kind, *(getattr(event, field) for field in names["events"][kind]))
            ]
            streams["rewards"].append(_text([reward, terminated, truncated, *earned]))
            streams["infos"].append(_text(info[key] for key in names["info"][id_]))
            streams["events"].append(_text(happened))
            streams["state"].append(_array(observation))
    for stream, more in ("unguided state", {"guidance": False}), ("pixels", {"obs_type": "pixels"}):
        with gymnasium.make(id_, **arguments, **more) as env:
            streams[stream] = [_array(result[0]) for result in play(env)]
    return {stream: _in_segments(frames) for stream, frames in streams.items()}


def level_digests():
    def text_of(id_, level_seed, **arguments):
        with Recorder(gymnasium.make(id_, **arguments)) as env:
            env.reset(seed=0, options={"level_seed": level_seed})
            return digest(env.replay().level_text.encode())

    return {
        f"seed {seed} at {dial}": text_of("RogueRandom-v0", seed, difficulty=dial)
        for seed, dial in GENERATED
    } | {f"corridor {seed}": text_of("RogueEndless-v0", seed) for seed in CORRIDORS}
