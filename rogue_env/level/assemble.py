"""Joins a file's tables to the markers in its map, giving a `Level`."""

import re
from pathlib import PurePath

from rogue_env.choices import choose

from . import model, tiles
from .barrels import BARRELS
from .cast import CAST
from .drawing import RESERVED, Cell, Drawing, place
from .errors import LevelError
from .items import ITEMS
from .model import SAW_RADIUS, Box, Level
from .proofread import doubts
from .schema import LaserTable, LevelFile, TrackTable
from .source import Source
from .track import Point, Track
from .tuning import Tuning
from .units import ticks

MAX_OBJECTS = 2_000
_LASER_HALF_WIDTH = 0.0625
_ONE_WAY_THICKNESS = 0.375
_CRATES = {"c": False, "C": True}  # whether it is metal
_HEADINGS = {"down": (0, 1), "up": (0, -1), "left": (-1, 0), "right": (1, 0)}


def assemble(source: Source, file: LevelFile, tuning: Tuning) -> Level:
    items = {row.char: name for name, row in ITEMS.items()}
    items |= {row.char: name for name, row in BARRELS.items() if row.char}
    enemies = {row.char: name for name, row in CAST.items() if row.char}
    drawing = Drawing(file.map, {"P", "X", *items, *enemies, *_CRATES}, _markers(file))
    _check_object_count(file, drawing)
    start = _start(drawing)
    if not drawing.symbol("X"):
        raise LevelError("no exit: put an X in the map")
    switches, doors = _switches_and_doors(file, drawing)
    spawns = _spawns(file, drawing, enemies, start)
    placed = [(cell, kind) for char, kind in items.items() for cell in drawing.symbol(char)]
    signs = [(cell, table) for table in file.sign for cell in drawing.marked(table.at)]
    terminals = [(cell, table) for table in file.terminal for cell in drawing.marked(table.at)]
    prompts = [(cell, table) for table in file.prompt for cell in drawing.marked(table.at)]
    lasers = [(cell, table) for table in file.laser for cell in drawing.marked(table.at)]
    return Level(
        source=source,
        name=file.name or PurePath(source.file).stem,
        theme=file.theme,
        magazine=file.magazine,
        exit_rule=file.exit,
        time_limit=file.time_limit,
        skills=frozenset(file.skills),
        tuning=tuning,
        width=drawing.width,
        height=drawing.height,
        tiles=drawing.tiles,
        start=start,
        exits=tuple(model.Exit(i, _box(cell)) for i, cell in enumerate(drawing.symbol("X"))),
        spawns=spawns,
        crates=tuple(
            model.CrateSpawn(*_centre(cell), metal)
            for char, metal in _CRATES.items()
            for cell in drawing.symbol(char)
        ),
        items=tuple(
            model.Item(i, _box(at), kind, kind not in ITEMS or ITEMS[kind].pickup)
            for i, (at, kind) in enumerate(placed)
        ),
        doors=doors,
        thin_walls=_thin_walls(drawing),
        switches=switches,
        platforms=_platforms(file, drawing),
        saws=_saws(file, drawing),
        lasers=tuple(_laser(i, at, table, drawing) for i, (at, table) in enumerate(lasers)),
        signs=tuple(model.Sign(i, _box(at), t.text) for i, (at, t) in enumerate(signs)),
        terminals=tuple(model.Terminal(i, _box(at), t.text) for i, (at, t) in enumerate(terminals)),
        prompts=tuple(
            model.Prompt(i, _box(at), t.text, t.until) for i, (at, t) in enumerate(prompts)
        ),
        arena=_arena(file, drawing, doors, spawns),
        warnings=tuple(doubts(file.map)),
    )


def _box(cell: Cell) -> Box:
    left, top = map(float, cell)
    return left, top, left + 1, top + 1


def _centre(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def _repeatable_markers(file: LevelFile) -> list[str]:
    """The markers of tables that place one thing wherever the marker stands."""
    groups = (file.switch, file.laser, file.enemy, file.saw, file.sign, file.terminal, file.prompt)
    return [table.at for group in groups for table in group]


def _markers(file: LevelFile) -> set[str]:
    markers = set(_repeatable_markers(file))
    markers.update(table.at for group in (file.door, file.platform) for table in group)
    markers.update(*(t.path for group in (file.platform, file.saw, file.enemy) for t in group))
    if file.arena:
        markers.update(file.arena.corners, file.arena.retry)
    if taken := markers & RESERVED:
        raise LevelError(f"{min(taken)!r} cannot be a marker: it has a fixed meaning in the map")
    return markers


def _check_object_count(file: LevelFile, drawing: Drawing) -> None:
    count = drawing.count() - len(drawing.symbol("P")) + len(file.door) + len(file.platform)
    count += sum(len(drawing.marked(marker)) for marker in _repeatable_markers(file))
    if count > MAX_OBJECTS:
        raise LevelError(f"the level has {count:,} objects; the limit is {MAX_OBJECTS:,} objects")


def _start(drawing: Drawing) -> Point:
    starts = drawing.symbol("P")
    if not starts:
        raise LevelError("no start: put a P in the map")
    if len(starts) > 1:
        raise LevelError(f"{place(starts[1])}: two starts; the first P is at {place(starts[0])}")
    return _centre(starts[0])


def _switches_and_doors(
    file: LevelFile, drawing: Drawing
) -> tuple[tuple[model.Switch, ...], tuple[model.Door, ...]]:
    wiring = {table.at: 0 for table in file.door}
    if len(wiring) < len(file.door):
        raise LevelError("two [[door]] tables point at the same marker")
    switches: list[model.Switch] = []
    for table in file.switch:
        if unknown := set(table.opens) - wiring.keys():
            raise LevelError(f"the switch {table.at!r} opens {min(unknown)!r}, which is no door")
        for cell in drawing.marked(table.at):
            for door in table.opens:
                wiring[door] |= 1 << len(switches)
            switches.append(model.Switch(len(switches), _box(cell), table.shot_only))
    if file.exit == "switches" and not switches:
        raise LevelError('exit = "switches" needs at least one [[switch]]')
    doors = tuple(
        model.Door(i, drawing.rectangle(table.at), table.material == "metal", wiring[table.at])
        for i, table in enumerate(file.door)
    )
    return tuple(switches), doors


def _spawns(
    file: LevelFile, drawing: Drawing, enemies: dict[str, str], start: Point
) -> tuple[model.Spawn, ...]:
    spawns = [
        model.Spawn(kind, *_centre(cell))
        for char, kind in enemies.items()
        for cell in drawing.symbol(char)
    ]
    for table in file.enemy:
        kind = choose(table.kind, enemies.values(), "enemy kind", LevelError)
        stops = [drawing.point(marker) for marker in table.path]
        facing = -1 if table.facing == "left" else 1
        for x, y in map(_centre, drawing.marked(table.at)):
            path = ((x, y), *stops) if stops else ()
            spawns.append(model.Spawn(kind, x, y, facing, path, table.squad, table.sweeps))
    spawns.sort(key=lambda spawn: (spawn.x, spawn.y))
    if file.hunter:
        spawns.append(model.Spawn("hunter", *start, facing=1, delay=file.hunter.delay))
    return tuple(spawns)


def _thin_walls(drawing: Drawing) -> tuple[model.ThinWall, ...]:
    walls: list[model.ThinWall] = []
    flat = b"".join(drawing.tiles)
    for code in sorted(code for code in tiles.THIN if code in flat):
        tile = re.escape(bytes([code]))
        for col in sorted({at.start() % drawing.width for at in re.finditer(tile, flat)}):
            for run in re.finditer(tile + b"+", flat[col :: drawing.width]):
                box = float(col), float(run.start()), col + 1.0, float(run.end())
                walls.append(model.ThinWall(len(walls), box, code in tiles.METALS))
    return tuple(walls)


def _track(table: TrackTable, first: Point, drawing: Drawing, shift: float = 0.0) -> Track:
    stops = [(x + shift, y + shift) for x, y in map(drawing.point, table.path)]
    return Track([first, *stops], table.speed, table.pause, table.phase, table.loop)


def _platforms(file: LevelFile, drawing: Drawing) -> tuple[model.Platform, ...]:
    platforms = []
    for index, table in enumerate(file.platform):
        left, top, right, bottom = drawing.rectangle(table.at)
        track = _track(table, (left, top), drawing, shift=-0.5)
        solid = table.material != "one_way"
        width, height = int(right - left), bottom - top if solid else _ONE_WAY_THICKNESS
        left, top, right, bottom = track.bounds
        box = left, top, right + width, bottom + height
        if box[2] > drawing.width or box[3] > drawing.height:
            raise LevelError(f"the path of the platform {table.at!r} takes it off the map")
        platforms.append(
            model.Platform(index, box, track, width, height, solid, table.material == "metal")
        )
    return tuple(platforms)


def _saws(file: LevelFile, drawing: Drawing) -> tuple[model.Saw, ...]:
    saws: list[model.Saw] = []
    for table in file.saw:
        for cell in drawing.marked(table.at):
            track = _track(table, _centre(cell), drawing)
            left, top, right, bottom = track.bounds
            box = left - SAW_RADIUS, top - SAW_RADIUS, right + SAW_RADIUS, bottom + SAW_RADIUS
            saws.append(model.Saw(len(saws), box, track))
    return tuple(saws)


def _laser(index: int, cell: Cell, table: LaserTable, drawing: Drawing) -> model.Laser:
    """The beam fills its marker's tile and runs on to the first solid one."""
    dx, dy = _HEADINGS[table.direction]
    col, row = cell
    while (
        0 <= col + dx < drawing.width
        and 0 <= row + dy < drawing.height
        and drawing.tiles[row + dy][col + dx] <= tiles.ONE_WAY
    ):
        col, row = col + dx, row + dy
    half_x, half_y = (0.5, _LASER_HALF_WIDTH) if dx else (_LASER_HALF_WIDTH, 0.5)
    (x, y), (end_x, end_y) = _centre(cell), _centre((col, row))
    box = (
        min(x, end_x) - half_x,
        min(y, end_y) - half_y,
        max(x, end_x) + half_x,
        max(y, end_y) + half_y,
    )
    period = ticks(table.on) + ticks(table.off)
    emitter = x - dx / 2, y - dy / 2
    return model.Laser(index, box, emitter, ticks(table.on), period, round(table.phase * period))


def _arena(
    file: LevelFile,
    drawing: Drawing,
    doors: tuple[model.Door, ...],
    spawns: tuple[model.Spawn, ...],
) -> model.Arena | None:
    bosses = [index for index, spawn in enumerate(spawns) if spawn.kind == "pulse"]
    if not file.arena and not bosses:
        return None
    if not file.arena or len(bosses) != 1:
        raise LevelError("an [arena] and exactly one PULSE (B) go together")
    by_marker = {table.at: door for table, door in zip(file.door, doors, strict=True)}
    for marker in (file.arena.gate, file.arena.floor):
        if marker not in by_marker:
            raise LevelError(f"arena: {marker!r} is no door")
    gate, floor = by_marker[file.arena.gate], by_marker[file.arena.floor]
    if not floor.switches:
        raise LevelError("arena: no [[switch]] opens the floor")
    xs, ys = zip(*map(drawing.point, file.arena.corners), strict=True)
    box = min(xs) - 0.5, min(ys) - 0.5, max(xs) + 0.5, max(ys) + 0.5
    boss = spawns[bosses[0]]
    if not (box[0] < boss.x < box[2] and box[1] < boss.y < box[3]):
        raise LevelError("arena: PULSE (B) must stand between the corners")
    return model.Arena(box, gate, floor, drawing.point(file.arena.retry), bosses[0])
