"""What every player is to the game."""

from collections.abc import Callable

from rogue_env.env.rogue import RogueEnv
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.scene import Scene

Policy = Callable[[RogueEnv], Buttons]
# One that can be told what to believe of the enemies and their shots.
SightedPolicy = Callable[[RogueEnv, Scene], Buttons]
