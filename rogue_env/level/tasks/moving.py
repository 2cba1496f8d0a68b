"""The tasks that need no gun."""

from .sketch import Sketch


def gap(sketch: Sketch) -> None:
    sketch.ground(1, 2, up=sketch.roll(0, 2))
    sketch.put("P", sketch.pick(sketch.ground(5, 9)[:-3]))
    for _ in range(2):
        sketch.pit(2, 4)
        sketch.floor += sketch.roll(-1, 1)
        landing = sketch.ground(4, 7)
    sketch.put("X", sketch.pick(landing[2:]))


def climb(sketch: Sketch) -> None:
    sketch.floor -= 2
    sketch.put("P", sketch.pick(sketch.ground(4, 8)))
    for _ in range(3):
        sketch.floor += sketch.roll(2, 3)
        step = sketch.ground(3, 6)
    sketch.put("X", sketch.pick(step[1:]))


def lasers(sketch: Sketch) -> None:
    sketch.health = 1
    sketch.put("P", sketch.pick(sketch.ground(4, 7)[:-2]))
    headroom = sketch.roll(3, 5)
    for marker in "123":
        beyond = sketch.ground(5, 8)
        sketch.put(marker, beyond[0], headroom - 1)
        on, off, phase = sketch.roll(8, 14), sketch.roll(8, 11), sketch.roll(0, 9)
        sketch.add("laser", at=marker, on=on / 10, off=off / 10, phase=phase / 10)
    sketch.put("X", sketch.pick(beyond[2:]))
    sketch.roof(headroom)


def ferry(sketch: Sketch) -> None:
    sketch.ground(1, 3, up=sketch.roll(0, 2))
    sketch.put("P", sketch.pick(sketch.ground(4, 8)[:-2]))
    pit, length = sketch.pit(12, 15), sketch.roll(3, 4)
    sketch.put("X", sketch.pick(sketch.ground(4, 7)[2:]))
    sketch.fill("1", pit[:length], range(-1, 0))
    sketch.put("2", pit[-1] if sketch.is_mirrored else pit[-length], -1)  # its left end's stop
    speed, phase = sketch.roll(35, 50), sketch.roll(0, 9)
    sketch.add("platform", at="1", path="2", speed=speed / 10, phase=phase / 10)


def dash(sketch: Sketch) -> None:
    sketch.set(skills=["dash"])
    sketch.ground(1, 3, up=sketch.roll(0, 2))
    sketch.put("P", sketch.pick(sketch.ground(5, 10)[:-3]))
    sketch.pit(8, 8)
    sketch.ground(4, 8)
    sketch.wall("|", 9)
    sketch.put("X", sketch.pick(sketch.ground(4, 8)[2:]))
    sketch.roof(sketch.roll(6, 9))


def vault(sketch: Sketch) -> None:
    sketch.set(skills=["vault"])
    sketch.ground(1, 3, up=sketch.roll(0, 2))
    sketch.put("P", sketch.pick(sketch.ground(4, 10)[:-2]))
    sketch.ground(1, 3)
    sketch.wall("#", 1)
    sketch.put("e", sketch.pick(sketch.ground(3, 5)))
    sketch.floor += 5
    sketch.ground(3, 6)
    sketch.floor += sketch.roll(-1, 1)
    sketch.put("X", sketch.pick(sketch.ground(2, 5)))


def detour(sketch: Sketch) -> None:
    ledge = sketch.ground(2, 4, up=(height := sketch.roll(1, 2)))
    sketch.put("1", sketch.pick(ledge), height)
    sketch.ground(4, 7)
    sketch.put("P", sketch.pick(hall := sketch.ground(6, 10)))
    sketch.ledge(hall)
    sketch.doorway(headroom := sketch.roll(5, 8), closes_after=4)
    sketch.put("X", sketch.pick(sketch.ground(3, 6)[1:]))
    sketch.roof(headroom)
    sketch.add("switch", at="1", opens="D")
