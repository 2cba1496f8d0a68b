"""Records the shipped agent of a level, for the README's GIF."""

from pathlib import Path

import typer

from rogue_env import Recorder
from rogue_env.env.rogue import RogueEnv
from rogue_env.players.neural.agent import Agent, Network
from rogue_env.players.neural.shipped import WEIGHTS_DIR


def main(level: str, out: Path, seed: int = 0) -> None:
    game, agent = RogueEnv(level), Agent(Network.load(WEIGHTS_DIR / f"{level}.npz"), seed)
    env = Recorder(game, "ppo")
    env.reset(seed=seed)
    while not any(env.step(agent(game))[2:4]):
        pass
    env.replay().save(out)


typer.run(main)
