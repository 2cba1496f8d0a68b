"""The bots that play either side of a duel, by name."""

from collections.abc import Callable
from random import Random

from rogue_env.choices import choose
from rogue_env.env.duel import SIDES, DuelEnv
from rogue_env.planning.manoeuvre import STEP
from rogue_env.sim.buttons import COMBINATIONS
from rogue_env.sim.duel import ALL_ORDERS

from .human.duel_limits import Watchful
from .human.people import PEOPLE
from .scripted.duel_operative import Duellist
from .scripted.duel_pulse import STRENGTHS, PulseBot

Action = tuple[int, ...]
DuelBot = Callable[[DuelEnv], Action]

BOTS = ("random", *STRENGTHS)  # weakest first; each can play either side


def make_bot(side: str, name: str, seed: int) -> DuelBot:
    """For one duel. It is to be asked before every step."""
    side, name = choose(side, SIDES, "side"), choose(name, BOTS, "bot")
    if name == "random":
        random = Random(f"{side} {seed}")
        actions: list[Action] = [*(COMBINATIONS if side == "operative" else ALL_ORDERS)]
        return lambda game: random.choice(actions)
    if side == "pulse":
        pulse = PulseBot(seed, STRENGTHS[name])
        return lambda game: pulse(game.world)
    person = Watchful(Duellist(seed, PEOPLE[name].habits), PEOPLE[name].limits, seed)

    def operative(game: DuelEnv) -> Action:
        if STEP % game.frame_skip:
            raise ValueError(f"the {name} operative needs a frame_skip of 1, 2 or 4")
        return person(game)

    return operative
