"""Records the scripted pilot playing a level, for the README's GIF."""

from pathlib import Path

import typer

from rogue_env import Recorder
from rogue_env.env.rogue import RogueEnv
from rogue_env.players.scripted.pilot import Pilot


def main(level: str, out: Path, seed: int = 0) -> None:
    game, pilot = RogueEnv(level), Pilot(seed)
    env = Recorder(game, "pilot")
    env.reset(seed=seed)
    while not any(env.step(pilot(game))[2:4]):
        pass
    env.replay().save(out)


typer.run(main)
