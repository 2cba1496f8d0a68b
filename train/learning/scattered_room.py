"""A room drawn at random, in the characters of the generator's own. It may well be impassable."""

from itertools import islice, takewhile
from random import Random

from rogue_env.level.generate.rooms import DOORWAY, Room, make_room

_WIDTHS, _HEIGHTS = (17, 25), (10, 16)
_PORCH = 3  # columns of plain floor at each side
_HEADROOM = 5  # rows from the top to the highest floor
_STEPS = 0, 0, 0, 1, 1, 2, 2, 3, 5  # between one stretch of floor and the next
_GRATE_CHANCE = 0.15  # for each stretch
_CELLAR_CHANCE = 0.6
# In which a slot opens. Upward comes twice: few of those can be shot into.
_DIRECTIONS = (-1, 0), (1, 0), (0, -1), (0, -1), (0, 1)


def scattered_room(is_gate: bool, random: Random) -> Room:
    """A gate has a door at its far side, and a switch somewhere before it."""
    sketch = _Sketch(random.randint(*_WIDTHS), random.randint(*_HEIGHTS), random)
    sketch.lay_floor(danger=0.25 if is_gate else 0.7)
    for _ in range(random.randint(1, 5)):
        sketch.add_ledge()
    for _ in range(random.randint(0, 2)):
        sketch.add_overhang()
    if is_gate:
        if random.random() < _CELLAR_CHANCE:
            sketch.add_cellar()
        sketch.add_switch()
    sketch.add_posts()
    sketch.add_doorways(is_gate)
    return make_room("scattered", "gate" if is_gate else "gap", sketch.drawing())


class _Sketch:
    def __init__(self, width: int, height: int, random: Random) -> None:
        self._width, self._height, self._random = width, height, random
        self._cells = {(col, 0): "#" for col in range(width)}
        self._floors: list[int] = []  # the row of the ground in each column
        self._cellar: list[tuple[int, int]] = []
        self._inside = range(_PORCH, width - _PORCH - 1)

    def drawing(self) -> str:
        cols, rows = range(self._width), range(self._height)
        return "\n".join("".join(self._cells.get((col, row), ".") for col in cols) for row in rows)

    def lay_floor(self, danger: float) -> None:
        random, lowest = self._random, self._height - 1
        hazards = self._pit, self._pit, self._spikes, self._saw, self._laser
        row = random.randint(_HEADROOM, lowest)
        self._ground(_PORCH, row)
        while (left := self._inside.stop - len(self._floors)) > 0:
            col, before = len(self._floors), row
            step = random.choice(_STEPS) * random.choice((-1, 1))
            row = min(max(row + step, _HEADROOM), lowest)
            if left > 5 and before + 2 <= lowest and random.random() < _GRATE_CHANCE:
                row = random.randint(before + 2, min(before + 5, lowest))
                self._grate(before, row, random.randint(2, 5))
            elif random.random() < danger:
                random.choice(hazards)(row, left)
                self._ground(min(random.randint(1, 3), self._inside.stop - len(self._floors)), row)
            else:
                self._ground(min(random.randint(2, 5), left), row)
                if abs(row - before) == 1 and random.random() < 0.4:
                    slope = ((col - 1, row), "/") if row < before else ((col, before), "\\")
                    self._cells.update([slope])
        self._ground(self._width - len(self._floors), row)

    def add_ledge(self) -> None:
        """Within a jump of something to stand on, or level with it."""
        random = self._random
        col, row = random.choice(self._footholds())
        first, row = col + random.randint(-6, 3), row + 1 - random.choice((0, 2, 2, 3))
        if row > 2:
            char = random.choice("====#m")
            for col in range(first, first + random.randint(2, 5)):
                self._put(col, row, char, over=".")

    def add_cellar(self) -> None:
        """Under a stretch of floor, which becomes one-way."""
        random, first = self._random, self._random.choice(self._inside)
        top, depth = self._floors[first], random.choice((1, 1, 2, 3))
        cols = takewhile(lambda col: self._floors[col] == top, range(first, self._inside.stop))
        for col in islice(cols, random.randint(2, 6)) if top + depth + 1 < self._height else ():
            self._put(col, top, "=")
            self._put(col, top + depth + 1, random.choice("M#"))
            for row in range(top + 1, top + depth + 1):
                self._put(col, row, ".")
                self._cellar.append((col, row))

    def add_overhang(self) -> None:
        random = self._random
        first, char = random.choice(self._inside), random.choice("##mw")
        rows = range(1, self._floors[first] - random.randint(2, 6))
        for col in range(first, first + random.randint(1, 4)):
            for row in rows:
                self._put(col, row, char, over=".")

    def add_switch(self) -> None:
        """At the end of a slot, so that most shots miss it. The slot may face a mirror."""
        random = self._random
        col = random.choice(self._inside)
        row = random.randint(2, min(self._floors[col] + 2, self._height - 2))
        if self._cellar:
            col, row = random.choice(self._cellar)
        (dx, dy), wall = random.choice(_DIRECTIONS), random.choice("MMm#")
        depth = random.choice((0, 1, 1, 2, 2, 3))
        self._put(col - dx, row - dy, random.choice("MMM#"))
        for along in range(depth):
            x, y = col + dx * along, row + dy * along
            self._put(x + dy, y + dx, wall)
            self._put(x - dy, y - dx, wall)
            self._put(x, y, ".")
        x, y = col + dx * depth, row + dy * depth
        self._put(x, y, "=" if dy < 0 and random.random() < 0.5 else ".")
        if random.random() < 0.5:
            away = random.randint(1, 5)
            self._put(x + dx * away, y + dy * away, random.choice("JLFTMM"))
        self._put(col, row, "t" if depth or random.random() < 0.6 else "o")

    def add_posts(self) -> None:
        random = self._random
        for slot in random.choices("eeeed+", k=random.randint(1, 3)):
            col, row = random.choice(self._footholds())
            self._put(col, max(1, row - 3) if slot == "d" else row, slot, over=".")

    def add_doorways(self, has_door: bool) -> None:
        walls = [(0, "<"), (self._width - 1, ">")] + [(self._width - _PORCH, "D")] * has_door
        for col, mark in walls:
            floor, wall = self._floors[col], self._random.choice("#mw")
            for row in range(1, floor):
                opening = mark if mark == "D" or row == floor - 1 else "."
                self._cells[col, row] = wall if row < floor - DOORWAY else opening

    def _ground(self, width: int, row: int, top: str = "") -> None:
        top = top or self._random.choice("###m")
        for col in range(len(self._floors), len(self._floors) + width):
            self._floors.append(row)
            self._cells |= {(col, below): "#" for below in range(row + 1, self._height)}
            self._cells[col, row] = top

    def _grate(self, top: int, row: int, width: int) -> None:
        """A dead end over a one-way floor, with the way on under it."""
        random, first = self._random, len(self._floors)
        self._ground(width + 1, row)
        for lid in range(top, row - 1, random.choice((2, 2, 9))):
            self._cells |= {(col, lid): "=" for col in range(first, first + width)}
        wall = random.choice("##M")
        self._cells |= {(first + width, above): wall for above in range(1, top + 1)}

    def _pit(self, row: int, left: int) -> None:
        first, width = len(self._floors), min(self._random.choice((2, 3, 3, 4, 4, 8, 10)), left)
        self._ground(width, self._height - 1, "_")
        if width > 7 and row < self._height - 2:
            for along in range(3):
                self._cells |= {(first + along, row): "~", (first + width - 1 - along, row): ","}

    def _spikes(self, row: int, left: int) -> None:
        self._ground(min(self._random.randint(1, 3), left), row, "x")

    def _saw(self, row: int, left: int) -> None:
        first, width = len(self._floors), min(self._random.randint(3, 7), left)
        self._ground(width, row)
        if width > 2:
            ends = (first, row - 1), (first + width - 1, row - 1)
            upright = (first + 1, row - 1), (first + 1, row - 4)
            self._cells |= zip(self._random.choice((ends, upright)), "*:", strict=True)

    def _laser(self, row: int, left: int) -> None:
        self._cells[len(self._floors), 1] = "v"
        self._ground(min(2, left), row)

    def _footholds(self) -> list[tuple[int, int]]:
        """The empty cells that rest on something."""
        cells = self._cells
        tops = ((col, row - 1) for (col, row), char in cells.items() if row and char in "#Mmw=")
        return [top for top in tops if cells.get(top, ".") == "."]

    def _put(self, col: int, row: int, char: str, over: str = ".#Mmw=x/\\") -> None:
        is_inside = col in self._inside and 0 < row < self._height - 1
        if is_inside and self._cells.get((col, row), ".") in over:
            self._cells[col, row] = char
