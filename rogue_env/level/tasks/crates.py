"""The tasks about crates. One that is pushed the wrong way falls down a pit."""

from .sketch import Sketch


def crate_step(sketch: Sketch) -> None:
    sketch.pit(2, 3)
    behind = sketch.ground(3, 6)
    sketch.wall("c", 1)
    ahead = sketch.ground(7, 10)
    sketch.put("P", sketch.pick(behind[1:] if sketch.toss() else ahead))
    sketch.floor += 4
    sketch.ground(2, 5)
    sketch.floor += sketch.roll(-1, 1)
    sketch.put("X", sketch.pick(sketch.ground(2, 5)))


def crate_puzzle(sketch: Sketch) -> None:
    """One crate goes into the slot with the plate, and the other the opposite way, as a step."""
    sketch.pit(2, 3)
    sketch.ground(2, 4)
    sketch.put("1", sketch.ground(1, 1, up=-1)[0], -1)
    for _ in range(2):
        sketch.ground(2, 4)
        sketch.wall("c", 1)
    sketch.put("P", sketch.pick(sketch.ground(7, 9)[1:]))
    sketch.floor += 4
    sketch.ground(2, 4)
    sketch.doorway(headroom := sketch.roll(4, 5))
    sketch.put("X", sketch.pick(sketch.ground(2, 4)))
    sketch.roof(headroom)
    sketch.add("plate", at="1", opens="D")
