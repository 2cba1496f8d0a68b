"""Can it be cheesed? Skipped sections, things that nobody can get to, and ways off the map."""

import math
from collections.abc import Iterator
from itertools import chain, groupby

from rogue_env import Replay
from rogue_env.navigation.routes import Routes
from rogue_env.planning.goals import Goal
from rogue_env.planning.guide import Guide
from rogue_env.planning.planner import planner_of
from rogue_env.planning.proofs import prospects
from rogue_env.planning.supplies import supplies_of

from ..search.scenario import SEARCH, Route
from ..support.words import xy
from .ammo import is_prey
from .probes import Stop, drive_to
from .report import Finding

_SEEN_X, _SEEN_Y = 10.0, 4.0  # an enemy this near the route was met
_SECTION = 3  # enemies never met, one near the next, that make a section
_SECTION_GAP = 16.0
_MOST = 6  # of each kind


class _Survey:
    def __init__(self, route: Route) -> None:
        self._route = route
        self._stops: list[tuple[int, Stop]] = []  # and the node of each
        self._path: list[tuple[float, float]] = []
        for step, world in enumerate(route.along()):
            state = world.state
            self._path.append((state.player.x, state.player.y))
            due = not self._stops or (state.player.grounded and step - self._stops[-1][1].step > 20)
            if due and state.outcome == "playing":
                self._stops.append((Guide(world).node, Stop(step, state.copy())))
        self._level, self._cache = world.level, world.cache
        self._killed = {enemy.index for enemy in state.enemies if not enemy.health}
        self._cleared = state.lock_ins_cleared
        self._graph = self._cache.graph(self._cache.all_doors, True)
        self._reachable = self._graph.reachable(node for node, _ in self._stops)

    @property
    def _has_more_than_legs(self) -> bool:
        """Whether the level offers moves that the graph does not know."""
        lifts = self._level.skills & {"wall_run", "vault"}
        return bool(lifts or self._level.crates or supplies_of(self._cache).all)

    def findings(self) -> list[Finding]:
        kinds = (
            chain(self._skipped_lock_ins(), self._skipped_sections()),
            self._unreachable(),
            self._escapes(),
        )
        return [finding for kind in kinds for finding, _ in zip(kind, range(_MOST), strict=False)]

    def _skipped_lock_ins(self) -> Iterator[Finding]:
        for room in self._level.lock_ins:
            if not self._cleared >> room.index & 1:
                x, y = room.centre
                text = f"The shortest win does not fight out the lock-in at {xy(x, y)}."
                replay = self._route.record(SEARCH)
                yield Finding(kind="skipped_section", x=x, y=y, text=text, replay=replay)

    def _skipped_sections(self) -> Iterator[Finding]:
        unmet = [
            spawn
            for index, spawn in enumerate(self._level.spawns)
            if index not in self._killed
            and spawn.origin == "post"
            and not any(
                abs(spawn.x - x) < _SEEN_X and abs(spawn.y - y) < _SEEN_Y for x, y in self._path
            )
        ]
        section = 0
        numbered = []
        for before, spawn in zip([None, *unmet], unmet, strict=False):
            section += bool(
                before and math.hypot(spawn.x - before.x, spawn.y - before.y) > _SECTION_GAP
            )
            numbered.append((section, spawn))
        for _, group in groupby(numbered, key=lambda entry: entry[0]):
            spawns = [spawn for _, spawn in group]
            if len(spawns) >= _SECTION:
                middle = spawns[len(spawns) // 2]
                yield Finding(
                    kind="skipped_section",
                    x=middle.x,
                    y=middle.y,
                    text=f"The shortest win never comes near the {len(spawns)} enemies "
                    f"between columns {spawns[0].x + 0.5:.0f} and {spawns[-1].x + 0.5:.0f}.",
                    replay=self._route.record(SEARCH),
                )

    def _unreachable(self) -> Iterator[Finding]:
        level, cache, planner = self._level, self._cache, planner_of(self._cache)
        best = prospects(self._route.scenario.resume(self._stops[0][1].state), armed=True)
        things = [
            (Goal("pickup", p.index, risky=True), p.kind.replace("_", " "), p.box)
            for p in level.items
        ] + [
            (Goal("enemy", i, risky=True), s.kind, (s.x, s.y, s.x + 0.1, s.y + 0.1))
            for i, s in enumerate(level.spawns[:200])
            if i not in self._killed
            and s.origin == "post"
            and not s.returns
            and is_prey(level.tuning.enemies[s.kind])
        ]
        for goal, name, box in things:
            plan = planner.plan(goal, cache.all_doors, None)
            proven = best is not None and not (
                best.can_shoot(box) if goal.kind == "enemy" else best.can_touch(box)
            )
            if proven or not (
                self._has_more_than_legs or self._reachable & plan.routes.goals.keys()
            ):
                verb = "shot" if goal.kind == "enemy" else "reached"
                doubt = "" if proven else " by running and jumping alone"
                nearest = min(
                    {n for n in self._reachable if not self._graph.hurts(n)} or self._reachable,
                    key=lambda node: (
                        math.dist(self._graph.position(node), (plan.x, plan.y)),
                        node,
                    ),
                )
                yield Finding(
                    kind="unreachable",
                    x=plan.x,
                    y=round(plan.y, 2),
                    proven=proven,
                    text=f"The {name} at {xy(plan.x, plan.y)} cannot be {verb}{doubt}.",
                    replay=self._visit({nearest}),
                )

    def _escapes(self) -> Iterator[Finding]:
        roof = {node for node in self._reachable if self._graph.cell(node)[1] < 0}
        # A single tile up there is the top of a wall, and leads nowhere.
        roof = {node for node in roof if node - 1 in roof or node + 1 in roof}
        if roof and (replay := self._visit(roof)):
            x, y = replay.path[-1]
            text = f"The player can get on top of the map at column {x + 0.5:.0f}."
            yield Finding(kind="escape", x=x, y=y, text=text, replay=replay)

    def _visit(self, nodes: set[int]) -> Replay | None:
        """Leave the winning route at the nearest point, and go to one of `nodes`."""
        for risky in (False, True):
            routes = {
                doors: Routes(self._cache.graph(doors, risky), dict.fromkeys(nodes, 0.0))
                for doors in {stop.state.ways_open for _, stop in self._stops}
            }
            _, stop = min(
                self._stops,
                key=lambda stop: routes[stop[1].state.ways_open].distance(stop[0]),
            )
            route, graph = self._route, routes[stop.state.ways_open].graph
            if actions := drive_to(route.scenario.resume(stop.state), graph, nodes, route.seed):
                return route.branch(stop.step, actions).record("probe")
        return None


def inspect(route: Route) -> list[Finding]:
    return _Survey(route).findings()
