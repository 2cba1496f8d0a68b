"""The tasks about rounds, and getting them back."""

from .sketch import Sketch


def target(sketch: Sketch) -> None:
    sketch.set(magazine=3)
    sketch.put("P", sketch.pick(sketch.ground(3, 8)))
    sketch.ground(3, 6)
    sketch.put("1", sketch.pick(sketch.ground(2, 5)), sketch.roll(1, 3))
    sketch.doorway(headroom := sketch.roll(5, 8))
    sketch.put("X", sketch.pick(sketch.ground(4, 9)[2:]))
    sketch.roof(headroom)
    sketch.add("switch", at="1", opens="D", shot_only=True)


def catch(sketch: Sketch) -> None:
    sketch.set(magazine=1, exit="clear")
    headroom = sketch.roll(5, 8)
    sketch.wall("M", headroom)
    first = sketch.ground(2, 4)
    sketch.ground(3, 4)
    middle = sketch.ground(1, 3)
    sketch.ground(3, 4)
    second = sketch.ground(2, 4)
    sketch.wall("M", headroom)
    sketch.put("P", sketch.pick(middle))
    sketch.put("X", second[-1] if sketch.toss() else first[0])
    sketch.put("e", sketch.pick(first[1:]))
    sketch.put("e", sketch.pick(second[:-1]))
    sketch.ledge(range(first.start, second.stop))
    sketch.roof(headroom)


def recall(sketch: Sketch) -> None:
    """A deflector sends each shot up to the roof, from where it falls among spikes."""
    sketch.health = 1
    sketch.set(magazine=1, exit="switches")
    sketch.wall("L", 1)
    beds = [sketch.ground(2, 3, up=-1)]
    floor = sketch.ground(7, 14)
    beds.append(sketch.ground(2, 3, up=-1))
    sketch.wall("J", 1)
    for bed, end in zip(beds, (0, -1), strict=True):
        sketch.fill("^", bed, range(-1, 0))
        sketch.put("1", bed[end])
    start, door = _two_of(sketch, floor[1:-1])
    sketch.put("P", start)
    sketch.put("X", door)
    sketch.ledge(floor)
    sketch.roof(sketch.roll(4, 7))
    sketch.add("switch", at="1", shot_only=True)


def backstop(sketch: Sketch) -> None:
    """Each thug's pen has metal at one end and concrete at the other."""
    sketch.set(magazine=1, exit="clear")
    sketch.floor += sketch.roll(1, 2)
    landings = [sketch.ground(1, 3)]
    for _ in range(3):
        metal_end = 0 if sketch.toss() else -1
        pen = sketch.ground(8, 10)
        sketch.fill(".", pen[1:-1], range(-2, 0))
        sketch.fill("M", [pen[metal_end]], range(-2, 0))
        sketch.put("e", sketch.pick(pen[3:-3]), -2)
        landings.append(sketch.ground(1, 1))
    sketch.put("P", sketch.pick(landings[0]))
    sketch.put("X", landings[-1][0])


def bank_shot(sketch: Sketch) -> None:
    """The switch lies beyond a wall that only a round off the metal roof gets over."""
    sketch.set(magazine=2, exit="switches")
    headroom = sketch.roll(6, 7)
    start, door = _two_of(sketch, sketch.ground(10, 15))
    sketch.wall("#", 4)
    well = sketch.ground(7, 10)
    sketch.put("P", start)
    sketch.put("X", door)
    up = sketch.roll(0, 1)
    # A shot that just clears the wall climbs to the roof, and comes down this far beyond it.
    reach = (headroom - 4) + (headroom - up) - 1
    sketch.put("1", sketch.pick(well[4 : min(7, reach)]), up)
    sketch.roof(headroom, "M")
    sketch.add("switch", at="1", shot_only=True)


def warden(sketch: Sketch) -> None:
    sketch.set(magazine=1, exit="clear", skills=["kick"])
    sketch.put("P", sketch.pick(sketch.ground(3, 6)))
    sketch.ground(5, 8)
    sketch.put("w", sketch.pick(sketch.ground(3, 6)))
    sketch.put("X", sketch.pick(end := sketch.ground(2, 5)))
    sketch.ledge(range(end.stop))
    sketch.roof(sketch.roll(5, 8))


def lock_in(sketch: Sketch) -> None:
    """Two waves. The only metal is a block in the middle, or walks in with them."""
    sketch.set(magazine=1, exit="clear")
    headroom = sketch.roll(5, 8)
    near = sketch.ground(7, 10)
    sketch.wall("M", 2)
    far = sketch.ground(7, 10)
    sketch.doorway(headroom)
    sketch.put("X", sketch.pick(sketch.ground(2, 4)))
    sketch.put("(", near[0], headroom - 1)
    sketch.put(")", far[-1])
    sketch.put("P", sketch.pick(near[:2]))
    sketch.put("1", sketch.pick(near[-2:]))
    sketch.put("2", sketch.pick(far[1:-3]))
    sketch.roof(headroom)
    sketch.ledge(near if sketch.toss() else far)
    sketch.add("lock_in", corners="()", doors="D")
    second = ("e", "r") if sketch.toss() else ("r", "e")
    for marker, enemy in zip("12", second, strict=True):
        sketch.add("hatch", at=marker, waves=["e", enemy])


def _two_of(sketch: Sketch, columns: range) -> tuple[int, int]:
    first = sketch.pick(columns)
    second = sketch.pick(columns[:-1])
    return first, second + (second >= first)
