"""Joins a file's tables to the markers in its map, giving a `Level`."""

import re
from pathlib import PurePath

from . import model, tiles
from .barrels import BARRELS
from .drawing import CRUMBLING, RESERVED, Cell, Drawing, box_of, centre_of, place
from .errors import LevelError
from .garrison import LETTERS, Garrison
from .items import ITEMS
from .model import SAW_RADIUS, Level
from .proofread import doubts
from .rules import Rules
from .schema import LaserTable, LevelFile, TrackTable
from .source import Source
from .track import Point, Track
from .units import ticks
from .wiring import Wiring

MAX_OBJECTS = 2_000
_LASER_HALF_WIDTH = 0.0625
_ONE_WAY_THICKNESS = 0.375
CRATES = {"c": "crate", "C": "metal_crate", "k": "canister"}
_STYLE_FOR_A_FOE = 200
_HEADINGS = {"down": (0, 1), "up": (0, -1), "left": (-1, 0), "right": (1, 0)}


def assemble(source: Source, file: LevelFile, rules: Rules) -> Level:
    tuning = rules.tuning
    items = {row.char: name for name, row in ITEMS.items()}
    items |= {row.char: name for name, row in BARRELS.items() if row.char}
    symbols = {"P", "X", CRUMBLING, *items, *LETTERS, *CRATES}
    drawing = Drawing(file.map, symbols, markers_of(file))
    _check_object_count(file, drawing)
    start = _start(drawing)
    if not drawing.symbol("X"):
        raise LevelError("no exit: put an X in the map")
    wiring = Wiring(file, drawing)
    stock = _Stock(file, drawing, items)
    has_reclaimer = any(item.kind == "reclaimer" for item in stock.items)
    garrison = Garrison(file, drawing, wiring, start, has_reclaimer, tuning.alarm_interval)
    signs = [(cell, table) for table in file.sign for cell in drawing.marked(table.at)]
    terminals = [(cell, table) for table in file.terminal for cell in drawing.marked(table.at)]
    prompts = [(cell, table) for table in file.prompt for cell in drawing.marked(table.at)]
    lasers = [(cell, table) for table in file.laser for cell in drawing.marked(table.at)]
    return Level(
        source=source,
        name=file.name or PurePath(source.file).stem,
        theme=file.theme,
        magazine=rules.magazine,
        exit_rule=file.exit,
        time_limit=file.time_limit,
        skills=rules.skills,
        barrels=rules.barrels,
        mods=rules.mods,
        tuning=tuning,
        width=drawing.width,
        height=drawing.height,
        tiles=drawing.tiles,
        start=start,
        facing=-1 if file.facing == "left" else 1,
        exits=tuple(model.Exit(i, box_of(cell)) for i, cell in enumerate(drawing.symbol("X"))),
        spawns=tuple(garrison.spawns),
        crates=tuple(stock.crates),
        items=tuple(stock.items),
        doors=wiring.doors,
        thin_walls=thin_walls_of(drawing.tiles),
        switches=wiring.switches,
        plates=wiring.plates,
        crumbles=tuple(
            model.Crumble(i, box_of(cell)) for i, cell in enumerate(drawing.symbol(CRUMBLING))
        ),
        lock_ins=garrison.lock_ins,
        hatches=garrison.hatches,
        supplies=tuple(stock.supplies),
        call_points=tuple(stock.call_points),
        respawns=garrison.respawns,
        executions=garrison.executions,
        platforms=_platforms(file, drawing),
        saws=_saws(file, drawing),
        lasers=tuple(_laser(i, at, table, drawing) for i, (at, table) in enumerate(lasers)),
        signs=tuple(model.Sign(i, box_of(at), t.text) for i, (at, t) in enumerate(signs)),
        terminals=tuple(
            model.Terminal(i, box_of(at), t.text) for i, (at, t) in enumerate(terminals)
        ),
        prompts=tuple(
            model.Prompt(i, box_of(at), t.text, t.until) for i, (at, t) in enumerate(prompts)
        ),
        arena=garrison.arena,
        par=_par(file, rules.magazine, len(model.foes(garrison.spawns, tuning))),
        warnings=tuple(doubts(file.map)),
    )


def default_par(time: float, magazine: int, foes: int) -> model.Par:
    return model.Par(time, magazine, _STYLE_FOR_A_FOE * foes)


def _par(file: LevelFile, magazine: int, foes: int) -> model.Par | None:
    if (table := file.par) is None:
        return None
    usual = default_par(table.time, magazine, foes)
    rounds = usual.rounds if table.rounds is None else table.rounds
    if rounds > magazine:
        raise LevelError(f"par.rounds: {rounds} is more than the magazine's {magazine}")
    return model.Par(table.time, rounds, usual.style if table.style is None else table.style)


class _Stock:
    """The items and crates, and those of them that come back."""

    def __init__(self, file: LevelFile, drawing: Drawing, items: dict[str, str]) -> None:
        self.items: list[model.Item] = []
        self.crates: list[model.CrateSpawn] = []
        self.supplies: list[model.Supply] = []
        self.call_points: list[model.CallPoint] = []
        for char, kind in (items | CRATES).items():
            for cell in drawing.symbol(char):
                self._add(cell, kind, returns=False)
        for barrel in file.barrel:
            for cell in drawing.marked(barrel.at) if barrel.at else ():
                self._add(cell, barrel.name, returns=False)
        for table in file.supply:
            if table.call and table.kind == "stim":
                raise LevelError(f"the supply {table.at!r} is a stim, which needs no `call`")
            for cell in drawing.marked(table.at):
                which = self._add(cell, table.kind, returns=True)
                supply = model.Supply(len(self.supplies), box_of(cell), table.kind, which)
                self.supplies.append(supply)
                for at in drawing.marked(table.call) if table.call else ():
                    point = model.CallPoint(len(self.call_points), box_of(at), supply)
                    self.call_points.append(point)

    def _add(self, cell: Cell, kind: str, returns: bool) -> int:
        if kind in CRATES.values():
            x, y = centre_of(cell)
            self.crates.append(model.CrateSpawn(x, y, kind == "metal_crate", kind == "canister"))
            return len(self.crates) - 1
        pickup = kind not in ITEMS or ITEMS[kind].pickup
        self.items.append(model.Item(len(self.items), box_of(cell), kind, pickup, returns))
        return len(self.items) - 1


def _repeatable_markers(file: LevelFile) -> list[str]:
    """The markers of tables that place one thing wherever the marker stands."""
    groups = (file.switch, file.laser, file.enemy, file.saw, file.sign, file.terminal, file.prompt)
    more = (file.bystander, file.hatch, file.supply)
    pickups = [table.at for table in file.barrel if table.at]
    return [table.at for group in (*groups, *more) for table in group] + pickups


def markers_of(file: LevelFile) -> set[str]:
    """The characters that its tables claim."""
    markers = set(_repeatable_markers(file))
    markers.update(table.at for group in (file.door, file.platform, file.plate) for table in group)
    markers.update(*(t.path for group in (file.platform, file.saw, file.enemy) for t in group))
    markers.update(*(table.corners for table in file.lock_in))
    markers.update(*(table.call or "" for table in file.supply))
    markers.update(*(table.countdown_from or "" for table in file.bystander))
    if file.hunter:
        markers.update(file.hunter.at or "")
    if file.arena:
        markers.update(file.arena.corners, file.arena.retry or "")
    if taken := markers & RESERVED:
        raise LevelError(f"{min(taken)!r} cannot be a marker: it has a fixed meaning in the map")
    return markers


def _check_object_count(file: LevelFile, drawing: Drawing) -> None:
    count = drawing.count() - len(drawing.symbol("P")) + len(file.door) + len(file.platform)
    count += sum(len(drawing.marked(marker)) for marker in _repeatable_markers(file))
    count += len(file.plate) + len(file.lock_in)
    count += sum(len(drawing.marked(t.at)) * len("".join(t.waves)) for t in file.hatch)
    calls = [(table.at, table.call) for table in file.supply if table.call]
    count += sum(len(drawing.marked(at)) * len(drawing.marked(call)) for at, call in calls)
    if count > MAX_OBJECTS:
        raise LevelError(f"the level has {count:,} objects; the limit is {MAX_OBJECTS:,} objects")


def _start(drawing: Drawing) -> Point:
    starts = drawing.symbol("P")
    if not starts:
        raise LevelError("no start: put a P in the map")
    if len(starts) > 1:
        raise LevelError(f"{place(starts[1])}: two starts; the first P is at {place(starts[0])}")
    return centre_of(starts[0])


def thin_walls_of(rows: tuple[bytes, ...]) -> tuple[model.ThinWall, ...]:
    walls: list[model.ThinWall] = []
    flat, width = b"".join(rows), len(rows[0])
    for code in sorted(code for code in tiles.THIN if code in flat):
        tile = re.escape(bytes([code]))
        for col in sorted({at.start() % width for at in re.finditer(tile, flat)}):
            for run in re.finditer(tile + b"+", flat[col::width]):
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
            track = _track(table, centre_of(cell), drawing)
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
    (x, y), (end_x, end_y) = centre_of(cell), centre_of((col, row))
    box = (
        min(x, end_x) - half_x,
        min(y, end_y) - half_y,
        max(x, end_x) + half_x,
        max(y, end_y) + half_y,
    )
    period = ticks(table.on) + ticks(table.off)
    emitter = x - dx / 2, y - dy / 2
    return model.Laser(index, box, emitter, ticks(table.on), period, round(table.phase * period))
