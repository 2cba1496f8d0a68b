"""One attempt by a simulated person: it explores, hesitates, improvises, and may give up."""

from random import Random
from typing import Final

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.track import Point
from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import STEP
from rogue_env.planning.supplies import supplies_of
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.scene import Scene
from rogue_env.sim.world import World
from rogue_env.view.camera import Camera

from ..human.limits import Limited
from ..human.people import Person
from ..improvising.improviser import Improviser
from ..improvising.tracker import Care
from ..improvising.tricks import Playbook
from .blind_falls import BlindFalls
from .explorer import Explorer
from .knowledge import Knowledge
from .leads import Leads
from .pauses import Pauses

_THRIFTY_FETCH: Final = 40.0  # tiles, for one who has run dry before
_PUZZLED: Final = 0.5  # of its insight, when it has run out of places to look
_THINKS_FROM: Final = 12.0  # tiles from a trick


class FirstTimer:
    """Its mind. `with_hands` gives the player."""

    def __init__(self, person: Person, seed: int, playbook: Playbook, knowledge: Knowledge) -> None:
        """It adds to `knowledge` as it plays."""
        limits, habits, wits = person
        if knowledge.has_run_dry and habits.fetch:
            habits = habits._replace(carelessness=0.0, fetch=max(habits.fetch, _THRIFTY_FETCH))
        care = Care(wits.plans, wits.choices, limits if wits.allows_for_slips else None)
        random = Random(f"mind {seed}")
        self._person, self._seed, self._knowledge = person, seed, knowledge
        self.improviser = Improviser(seed, playbook, knowledge.detours, habits, care)
        self._leads = Leads(knowledge, limits.attention, random)
        self._explorer = Explorer(knowledge, self._leads, wits, random)
        self._pauses = Pauses(knowledge, self._leads, wits, random)
        self.falls = BlindFalls(knowledge.seen, limits.reaction, random)
        self._camera: Camera | None = None

    def with_hands(self) -> Limited:
        return Limited(self, self._person.limits, self._seed)

    @property
    def has_had_enough(self) -> bool:
        return self.improviser.failures >= self._person.wits.tries

    @property
    def endeavours(self) -> int:
        """It grows for as long as the person is getting anywhere, or trying to."""
        improviser = self.improviser
        return improviser.advances + improviser.failures + improviser.follower.steps_waited

    def remember(self, world: World, wounds: list[Point]) -> None:
        """After an attempt that failed, and ended as `world` stands."""
        self._knowledge.scares += wounds[-1:]
        self._knowledge.has_run_dry |= world.magazine > 0 and not world.state.ammo

    def __call__(self, env: RogueEnv, scene: Scene) -> Buttons:
        world, improviser = env.world, self.improviser
        follower = improviser.follower
        self._look(world)
        heading = follower.heading(world, env.guide)
        errand = None
        if follower.is_in_a_trick or follower.detour or _is_pressed_for_time(world):
            self._explorer.forget()
        else:
            heading = self._explore(world, heading)
            errand = self._pauses.errand(world, heading, scene)
        improviser.is_only_curious = self._explorer.plan is not None
        buttons = improviser.act(world, heading, scene, errand)
        blind = None if follower.is_in_a_trick else self.falls.steered(world, heading, buttons)
        if blind is not None:
            follower.pilot.forget()
        return blind or buttons

    def _look(self, world: World) -> None:
        if self._camera is None:
            self._camera = Camera(world)
        self._camera.follow(world, STEP, 0)
        view = self._camera.bounds(0.0)
        self._knowledge.seen.add(view)
        self._leads.look(world, view)

    def _explore(self, world: World, truth: Guide) -> Guide:
        explorer, improviser = self._explorer, self.improviser
        trick, dead_ends = improviser.follower.trick, explorer.dead_ends_met
        if explorer.plan is not None and improviser.is_held_up(world):
            explorer.give_up_the_way()
            improviser.take_heart()
        heading = explorer.heading(world, truth, trick)
        if explorer.dead_ends_met > dead_ends:
            self._pauses.owe(world, _PUZZLED * self._person.wits.insight)
        if trick is not None and explorer.plan is None and truth.distance < _THINKS_FROM:
            self._pauses.think_about(world, trick)
        return heading


def _is_pressed_for_time(world: World) -> bool:
    if world.objectives.fight_under_way(world.state) or world.state.lock_in >= 0:
        return True
    if world.state.timers and any(door.ticks_left(world) for door in world.cache.doors.values()):
        return True
    return supplies_of(world.cache).running_out(world) > 0
