"""A simulated person plays a whole Descent."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from rogue_env.env.descent import CHOICES, DescentEnv
from rogue_env.level.descent import FLOORS, Run
from rogue_env.level.source import Source
from rogue_env.players.first_timer.first_timer import FirstTimer
from rogue_env.players.first_timer.knowledge import Knowledge
from rogue_env.players.human.fingers import FRAME_SKIP
from rogue_env.players.human.people import PEOPLE
from rogue_env.players.improvising.tricks import Playbook
from rogue_env.sim.buttons import Buttons

from ..search.solve import solve
from .episode import Outcome
from .watch import Watch


class Ending(NamedTuple):
    floors: int  # cleared
    health: int
    outcome: Outcome


def descend(person: str, run: Run, card: int = 0) -> Ending:
    """`card` is the one to take if the run begins with an offer. The rest are drawn by lot, from
    the run's seed, so that all people take the same."""
    env, lots = DescentEnv(frame_skip=FRAME_SKIP, reward="sparse"), Random(run.seed)
    env.reset(seed=run.seed, options={"run": run})
    if env.offer:
        env.advance(Buttons(move=CHOICES[card]))
    while (outcome := _play_floor(env, person)) == "won" and env.offer:
        env.advance(Buttons(move=lots.choice(CHOICES)))
    return Ending(env.run.floor - (outcome != "won"), env.world.state.player.health, outcome)


def _play_floor(env: DescentEnv, person: str) -> Outcome:
    level, state, seed = env.world.level, env.world.state, env.run.seed * FLOORS + env.run.floor
    mind = FirstTimer(PEOPLE[person], seed, _playbook(level.source), Knowledge(level))
    player, watch = mind.with_hands(), Watch(env, mind, fetches=True)
    while True:
        *_, truncated = env.advance(player(env))
        if state.outcome != "playing":
            return "won" if state.outcome == "won" else "died"
        if verdict := "timed_out" if truncated else watch.verdict():
            return verdict


@lru_cache(maxsize=FLOORS)
def _playbook(source: Source) -> Playbook:
    return solve(source, shortening=0).route.playbook
