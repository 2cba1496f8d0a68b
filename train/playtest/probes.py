"""Small experiments from a state of a level: can it still be won, and can one get to a place?"""

from random import Random

from rogue_env.env.rogue import RogueEnv, Snapshot
from rogue_env.navigation.graph import NavGraph
from rogue_env.navigation.routes import Routes
from rogue_env.planning.goals import Goal, Plan
from rogue_env.players.human.habits import Habits
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.sim.buttons import RELEASED, Buttons

from ..search.archive import Archive
from ..search.explore import Budget, explore

_LONGEST_DRIVE = 1_500  # steps
_WALK_ONLY = Habits(fights=False, fetch=0.0)


def can_win_from(snapshot: Snapshot, steps: int, seed: int) -> bool:
    """False means only that the search found no win. It has all the time in the world."""
    env = RogueEnv(snapshot.source, time_limit=float("inf"))
    env.rewind(snapshot)
    random = Random(seed)
    return explore(env, Archive(random), random, Budget(steps)) is not None


def drive_to(env: RogueEnv, graph: NavGraph, nodes: set[int], seed: int) -> list[Buttons] | None:
    """Take the player to any of `nodes` and stand there. The actions, or None if that fails."""
    routes = Routes(graph, dict.fromkeys(nodes, 0.0))
    if (distance := routes.distance(env.guide.node)) == float("inf"):
        return None
    pilot, actions = Pilot(seed, _WALK_ONLY), list[Buttons]()
    end = routes.end(env.guide.node)
    pilot.destination = Plan(Goal("pickup"), *graph.position(end), routes, {})
    speed = env.world.cache.motion.speed * env.frame_skip
    for _ in range(min(_LONGEST_DRIVE, int(3 * distance / speed) + 100)):
        arrived = env.world.state.player.grounded and env.guide.node in nodes
        actions.append(RELEASED if arrived else pilot(env))
        if any(env.advance(actions[-1])[1:]):
            return None
        if arrived and env.world.state.player.grounded and env.guide.node in nodes:
            return actions
    return None
