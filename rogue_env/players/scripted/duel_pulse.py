"""A bot that plays PULSE in a duel: where to stand, and which attack to play when."""

from random import Random
from typing import Final, NamedTuple

from rogue_env.level.units import TICK_RATE, ticks
from rogue_env.sim.buttons import MOVE_FOR
from rogue_env.sim.duel import HUNGER_TICKS, NO_ORDERS, Orders, Reins
from rogue_env.sim.enemies.pulse import BLAST, CHARGE, SPRAY, reins_of
from rogue_env.sim.objectives import LAST_STAGE, BossFight
from rogue_env.sim.state import Enemy
from rogue_env.sim.world import World

_ARRIVED: Final = 0.4  # tiles
_IN_RANGE: Final = 1.5  # to either side of the distance that it wants
_ON_A_LEDGE: Final = 2.0  # above the floor: over a low charge
_HIGH_ENOUGH: Final = 1.5  # of its hop, for a charge that sweeps a ledge
_BANK_RANGE: Final = 5.5  # within which a round off the floor can come up under it
_LAST_CALL: Final = 20  # ticks before its hunger would choose for it


class Cunning(NamedTuple):
    reaction: float  # seconds by which it sees the operative late
    dither: float  # the longest that it waits, when it could attack
    distance: float  # from which it likes to fire, in tiles
    foresight: float  # the chance that it plans an attack, and does not take any that it holds


STRENGTHS: Final = {
    "novice": Cunning(reaction=0.4, dither=2.0, distance=11.0, foresight=0.0),
    "regular": Cunning(reaction=0.3, dither=0.6, distance=5.0, foresight=0.75),
    "expert": Cunning(reaction=0.2, dither=0.2, distance=4.0, foresight=1.0),
}


class _Glimpse(NamedTuple):
    tick: int
    x: float
    height: float  # of its feet, above the floor
    grounded: bool


class PulseBot:
    """It may be asked on every tick, or less often."""

    def __init__(self, seed: int, cunning: Cunning) -> None:
        self._random, self._cunning = Random(f"pulse {seed}"), cunning
        self._glimpses: list[_Glimpse] = []
        self._hand = 0  # for which the next three were drawn
        self._plans, self._wait, self._whim = False, 0, SPRAY

    def __call__(self, world: World) -> Orders:
        fight, reins = world.objectives.fight, reins_of(world)
        assert fight is not None and reins is not None
        boss, foe = fight.boss(world.state), self._look(world, fight)
        if reins.hand != self._hand:
            self._make_up_its_mind(reins)
        if boss.mode == "attack":  # of its attacks, only the spray can be steered
            return Orders(_toward(boss, self._firing_spot(fight, boss, foe)), 0, 0)
        if boss.mode != "patrol":
            return NO_ORDERS
        is_due = reins.hunger >= HUNGER_TICKS - _LAST_CALL
        is_ready = reins.hunger >= self._wait
        if not self._plans:
            spot = self._firing_spot(fight, boss, foe)
            return Orders(_toward(boss, spot), 0, self._whim + 1 if is_ready else 0)
        shot = self._best_shot(reins, foe)
        if reins.holds(CHARGE) and (shot < 0 or _invites_a_charge(world, fight, boss, foe)):
            return _charge(world, fight, boss, foe, is_ready)
        spot = self._firing_spot(fight, boss, foe)
        # A blast is wasted on one who cannot be hurt yet.
        mercy = world.state.player.invulnerable_until - world.state.tick
        is_placed = abs(boss.x - foe.x) < self._cunning.distance + _IN_RANGE
        fires = is_due or (is_ready and is_placed and mercy < boss.row.windup * TICK_RATE)
        hops = fight.weakness(world.state) == "ricochet" and abs(boss.x - foe.x) < _BANK_RANGE
        return Orders(_toward(boss, spot), int(hops and not fires), shot + 1 if fires else 0)

    def _look(self, world: World, fight: BossFight) -> _Glimpse:
        tick, player, glimpses = world.state.tick, world.state.player, self._glimpses
        if glimpses and glimpses[-1].tick > tick:  # the duel has been rewound
            glimpses.clear()
        height = fight.arena.floor.box[1] - player.y - player.half_height
        glimpses.append(_Glimpse(tick, player.x, height, player.grounded))
        while len(glimpses) > 1 and tick - glimpses[1].tick >= ticks(self._cunning.reaction):
            del glimpses[0]
        return glimpses[0]

    def _make_up_its_mind(self, reins: Reins) -> None:
        random, cunning = self._random, self._cunning
        self._hand, self._plans = reins.hand, random.random() < cunning.foresight
        self._wait = ticks(cunning.dither * random.random())
        self._whim = random.choice([each for each in [SPRAY, BLAST, CHARGE] if reins.holds(each)])

    def _best_shot(self, reins: Reins, foe: _Glimpse) -> int:
        """The blast for one with little room to dodge, and else the spray; -1 with neither."""
        liked = [BLAST, SPRAY] if foe.height > _ON_A_LEDGE else [SPRAY, BLAST]
        held = [each for each in liked if reins.holds(each)]
        return held[0] if held else -1

    def _firing_spot(self, fight: BossFight, boss: Enemy, foe: _Glimpse) -> float:
        """At its distance, on the side that it is on if there is room there."""
        left, _, right, _ = fight.arena.box
        offset = self._cunning.distance * (1 if boss.x > foe.x else -1)
        return foe.x + offset if left < foe.x + offset < right else foe.x - offset


def _toward(boss: Enemy, x: float) -> int:
    return MOVE_FOR[0 if abs(x - boss.x) < _ARRIVED else 1 if x > boss.x else -1]


def _invites_a_charge(world: World, fight: BossFight, boss: Enemy, foe: _Glimpse) -> bool:
    """Whether to get the charge over with now, while a miss would cost little."""
    state = world.state
    if state.boss_stage == LAST_STAGE:
        is_open = state.doors_open >> fight.arena.floor.index & 1 > 0
        return is_open and not _would_fall(fight, boss, foe)
    return not state.ammo and not state.rounds


def _charge(world: World, fight: BossFight, boss: Enemy, foe: _Glimpse, is_ready: bool) -> Orders:
    """From close by and at the operative's height, and never toward the pit if it can help it."""
    left, _, right, _ = fight.arena.floor.box
    if world.state.boss_stage == LAST_STAGE:
        if not _would_fall(fight, boss, foe):
            return Orders(0, 0, CHARGE + 1)
        return Orders(_toward(boss, left if foe.x < (left + right) / 2 else right), 0, 0)
    if not is_ready or abs(boss.x - foe.x) > _BANK_RANGE:
        return Orders(_toward(boss, foe.x), 0, 0)
    if foe.grounded and foe.height > _ON_A_LEDGE:
        height = fight.arena.floor.box[1] - boss.y - boss.half_height
        return Orders(0, 1, CHARGE + 1 if height > _HIGH_ENOUGH else 0)
    return Orders(0, 0, CHARGE + 1 if boss.grounded else 0)


def _would_fall(fight: BossFight, boss: Enemy, foe: _Glimpse) -> bool:
    left, _, right, _ = fight.arena.floor.box
    if foe.x > boss.x:
        return boss.x + boss.half_width < right + _ARRIVED
    return boss.x - boss.half_width > left - _ARRIVED
