"""A plan is a list of buttons, one for each step. These make plans up, and vary them."""

from random import Random
from typing import Final

from rogue_env.planning.manoeuvre import STEP
from rogue_env.sim.buttons import LEFT, NONE, RELEASED, RIGHT, Buttons, press

from ..human.fingers import FRAME_SKIP, LEAD, Fingers, Limits

MOVE: Final = 0
AIM: Final = 1
JUMP: Final = 2
GUN: Final = 3
SKILL: Final = 4

_MOVES: Final = [NONE, LEFT, RIGHT]
_LONG_AGO: Final = 100  # ticks


def with_value(buttons: Buttons, channel: int, value: int) -> Buttons:
    values = [buttons.move, buttons.aim, buttons.jump, buttons.gun, buttons.skill]
    values[channel] = value
    return press(values[MOVE], values[AIM], values[JUMP], values[GUN], values[SKILL])


def overwritten(
    plan: list[Buttons], first: int, steps: int, channel: int, value: int
) -> list[Buttons]:
    changed = [with_value(buttons, channel, value) for buttons in plan[first : first + steps]]
    return plan[:first] + changed + plan[first + steps :]


def presses(plan: list[Buttons]) -> int:
    """How many times a button changes."""
    count, before = 0, RELEASED
    for now in plan:
        if now is not before:
            count += (now.move != before.move) + (now.aim != before.aim) + (now.jump != before.jump)
            count += (now.gun != before.gun) + (now.skill != before.skill)
        before = now
    return count


def runs_and_jumps(random: Random, steps: int) -> list[Buttons]:
    plan: list[Buttons] = []
    while len(plan) < steps:
        move = random.choice(_MOVES)
        plan += [press(move)] * random.randint(1, 4)
        if random.random() < 0.6:
            plan += [press(move, jump=1)] * random.randint(2, 8)
    return plan[:steps]


def mutated(plan: list[Buttons], random: Random) -> list[Buttons]:
    """One small change, most often near the start."""
    if not plan:
        return runs_and_jumps(random, 12)
    at = int(len(plan) * random.random() * random.random())
    steps, roll = random.choice([1, 1, 1, 2, 2, 3, 5]), random.random()
    if roll < 0.22:
        return plan[:at] + [plan[at]] * steps + plan[at:]
    if roll < 0.44:
        return plan[:at] + plan[at + steps :]
    if roll < 0.56:
        return [press(random.choice(_MOVES))] * steps + plan
    if roll < 0.72:
        return overwritten(plan, at, steps, MOVE, random.choice(_MOVES))
    if roll < 0.82:
        return overwritten(plan, at, steps, JUMP, 1 - plan[at].jump)
    if roll < 0.95:
        return _shifted(plan, at, random.choice([MOVE, JUMP, JUMP, GUN, SKILL]), random)
    return plan[:at] + runs_and_jumps(random, max(8, len(plan) - at))


def _shifted(plan: list[Buttons], first: int, channel: int, random: Random) -> list[Buttons]:
    """With one channel a step early or late, from `first` on."""
    lag, last = random.choice([-1, 1]), len(plan) - 1
    return plan[:first] + [
        with_value(plan[at], channel, plan[min(max(at - lag, 0), last)][channel])
        for at in range(first, len(plan))
    ]


def fumbled(plan: list[Buttons], held: Buttons, limits: Limits, random: Random) -> list[Buttons]:
    """As fingers would press it: an entry for every `FRAME_SKIP` ticks, and a few to spare."""
    fingers, pressed = Fingers(limits, random), []
    fingers.manage(held, 0)
    for step, buttons in enumerate(plan):
        fingers.manage(buttons, _LONG_AGO + step * STEP)
    for tick in range(_LONG_AGO, _LONG_AGO + len(plan) * STEP + 2 * LEAD, FRAME_SKIP):
        pressed.append(fingers.at(tick))
    return pressed
