"""`python -m tools.check_duel`: how often the operative wins, for each pair of players.

Beside the bots it tries cheap plans for PULSE, and exits with 1 if one of them is seldom beaten.
"""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import Annotated, Literal

import typer

from rogue_env.env.duel import DuelEnv
from rogue_env.level.units import TICK_RATE
from rogue_env.players.duel_bots import BOTS, DuelBot, make_bot
from rogue_env.players.human.fingers import FRAME_SKIP
from rogue_env.sim.buttons import MOVE_FOR, RELEASED
from rogue_env.sim.duel import NO_ORDERS, Orders

_LEAST_BEATEN = 0.25  # the share of its duels that the expert must win against each plan


@dataclass(frozen=True)
class Plan:
    """PULSE goes to one place, and attacks either at once or only when its hunger does."""

    place: Literal["left", "right", "middle", "near", "far"]
    hops: bool = False
    hurries: bool = False

    def __call__(self, game: DuelEnv) -> Orders:
        state, (left, _, right, _) = game.world.state, game.fight.arena.box
        middle, foe = (left + right) / 2, state.player.x
        far = left if foe > middle else right
        x = {"left": left, "right": right, "middle": middle, "near": foe, "far": far}[self.place]
        move = MOVE_FOR[1 if x > game.fight.boss(state).x else -1]
        return Orders(move, int(self.hops), game.reins.craving + 1 if self.hurries else 0)


PLANS: dict[str, DuelBot] = {
    "idle": lambda game: NO_ORDERS,
    "left corner": Plan("left"),
    "right corner": Plan("right"),
    "over the pit": Plan("middle"),
    "flees": Plan("far"),
    "flees, hopping": Plan("far", hops=True),
    "flees, firing": Plan("far", hurries=True),
    "crowds": Plan("near"),
    "crowds, hopping": Plan("near", hops=True),
    "crowds, firing": Plan("near", hurries=True),
    "crowds, both": Plan("near", hops=True, hurries=True),
}


def play(operative: str, pulse: str, seed: int) -> DuelEnv:
    """To the end of the duel, or of its time."""
    game = DuelEnv(frame_skip=FRAME_SKIP, guidance=False)
    game.reset(seed=seed)
    buttons: Callable[[DuelEnv], tuple[int, ...]] = (
        (lambda game: RELEASED) if operative == "idle" else make_bot("operative", operative, seed)
    )
    orders = PLANS.get(pulse) or make_bot("pulse", pulse, seed)
    is_over = False
    while not is_over:
        game.order(orders(game))
        is_over = any(game.advance(buttons(game))[1:])
    return game


def _row(operative: str, pulse: str, seeds: int) -> float:
    """Prints it, and gives the operative's share of wins."""
    games = [play(operative, pulse, seed) for seed in range(seeds)]
    winners = [game.winner for game in games]
    counts = "".join(f"{winners.count(each):>11}" for each in ("operative", "pulse", None))
    seconds = median(game.world.state.tick for game in games) / TICK_RATE
    print(f"{operative:<11}{pulse:<16}{counts}{seconds:>11.0f}", flush=True)
    return winners.count("operative") / seeds


def main(
    seeds: Annotated[int, typer.Option(min=1, help="Duels for each pair.")] = 30,
    bots: Annotated[bool, typer.Option(help="Play every pair of bots first.")] = True,
) -> None:
    heads = "".join(f"{head:>11}" for head in ("won", "lost", "timed out", "median s"))
    print(f"{'operative':<11}{'PULSE':<16}{heads}")
    for operative in ("idle", *BOTS) if bots else ():
        for pulse in ("idle", *BOTS):
            _row(operative, pulse, seeds)
    shares = [_row("expert", plan, seeds) for plan in PLANS]
    raise typer.Exit(min(shares) < _LEAST_BEATEN)


if __name__ == "__main__":
    typer.run(main)
