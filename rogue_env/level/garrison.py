"""A level's enemies and bystanders: where each starts, and the rooms that they are fought in."""

from dataclasses import replace

from rogue_env.choices import choose

from . import model
from .cast import CAST
from .drawing import Drawing, box_of, centre_of, place
from .errors import LevelError
from .model import ALARM_TOP, Box, Spawn
from .schema import BystanderTable, LevelFile
from .track import Point
from .units import ticks
from .wiring import Wiring

LETTERS = {row.char: name for name, row in CAST.items() if row.char}
_FROM_HATCHES = {
    char: kind for char, kind in LETTERS.items() if CAST[kind].hostile and kind != "pulse"
}
_ALARM_DRONES = 3
_STAGES = 3
_EARSHOT = 3.0  # tiles from its marker, at which a countdown begins


class Garrison:
    def __init__(
        self,
        file: LevelFile,
        drawing: Drawing,
        wiring: Wiring,
        start: Point,
        has_reclaimer: bool,
        alarm_interval: float,
    ) -> None:
        self._file, self._drawing, self._start = file, drawing, start
        self.spawns = self._posted()
        if file.hunter:
            x, y = drawing.point(at) if (at := file.hunter.at) else start
            self.spawns.append(Spawn("hunter", x, y, 1, delay=file.hunter.delay, waits=bool(at)))
        elif alarm_interval:
            self.spawns.append(Spawn("hunter", *start, 1, delay=ALARM_TOP * alarm_interval))
        returning = [(i, (int(s.x), int(s.y))) for i, s in enumerate(self.spawns) if s.returns]
        self.respawns = tuple(
            model.Respawn(index, box_of(cell), enemy)
            for index, (enemy, cell) in enumerate(returning)
        )
        held = [table for table in file.bystander if table.captor or table.countdown_from]
        self.executions = tuple(self._execution(i, table) for i, table in enumerate(held))
        self.arena = self._arena(wiring)
        self._rooms = [drawing.room(table.corners) for table in file.lock_in]
        self.spawns = [self._kept_in(spawn) for spawn in self.spawns]
        self.hatches = self._hatches()
        self.lock_ins = tuple(self._lock_in(i, wiring) for i in range(len(self._rooms)))
        if has_reclaimer or alarm_interval:
            self.spawns += [Spawn("drone", *start, origin="alarm")] * _ALARM_DRONES

    def _posted(self) -> list[Spawn]:
        file, drawing = self._file, self._drawing
        spawns = [
            Spawn(kind, *centre_of(cell))
            for char, kind in LETTERS.items()
            for cell in drawing.symbol(char)
        ]
        for table in file.enemy:
            kind = choose(table.kind, LETTERS.values(), "enemy kind", LevelError)
            stops = [drawing.point(marker) for marker in table.path]
            facing = -1 if table.facing == "left" else 1
            for x, y in map(centre_of, drawing.marked(table.at)):
                path = ((x, y), *stops) if stops else ()
                spawn = Spawn(kind, x, y, facing, path, table.squad, table.sweeps)
                spawns.append(replace(spawn, still=table.still, returns=table.returns))
        for person in file.bystander:
            for x, y in map(centre_of, drawing.marked(person.at)):
                gift = person.gives_fragment
                spawns.append(Spawn("bystander", x, y, text=person.text, gives_fragment=gift))
        return sorted(spawns, key=lambda spawn: (spawn.x, spawn.y))

    def _kept_in(self, spawn: Spawn) -> Spawn:
        """One who is posted in a lock-in does not patrol out through its open doors."""
        row = CAST[spawn.kind]
        if row.moves == "walks" and row.char and row.hostile and not (spawn.path or spawn.still):
            for left, top, right, bottom in self._rooms:
                if left < spawn.x < right and top < spawn.y < bottom:
                    ends = (left + 0.5, spawn.y), (right - 0.5, spawn.y)
                    return replace(spawn, path=((spawn.x, spawn.y), *ends))
        return spawn

    def _execution(self, index: int, table: BystanderTable) -> model.Execution:
        name, drawing = f"the bystander {table.at!r}", self._drawing
        if not table.captor or all(enemy.at != table.captor for enemy in self._file.enemy):
            raise LevelError(f"{name}: `captor` must be the marker of an [[enemy]]")
        bystander, captor = self._spawn_at(table.at), self._spawn_at(table.captor)
        guard = self.spawns[captor]
        if not (CAST[guard.kind].killable and guard.counts):
            raise LevelError(f"{name}: its captor must be an enemy that can be killed for good")
        facing = 1 if self.spawns[bystander].x > guard.x else -1
        self.spawns[captor] = replace(guard, still=True, facing=facing)
        x, y = drawing.point(table.countdown_from) if table.countdown_from else self._start
        box = x - _EARSHOT, y - _EARSHOT, x + _EARSHOT, y + _EARSHOT
        return model.Execution(index, box, bystander, captor, ticks(table.seconds))

    def _spawn_at(self, marker: str) -> int:
        return [(spawn.x, spawn.y) for spawn in self.spawns].index(self._drawing.point(marker))

    def _arena(self, wiring: Wiring) -> model.Arena | None:
        table = self._file.arena
        bosses = [index for index, spawn in enumerate(self.spawns) if spawn.kind == "pulse"]
        if not table and not bosses:
            return None
        if not table or len(bosses) != 1:
            raise LevelError("an [arena] and exactly one PULSE (B) go together")
        gate, floor = wiring.door(table.gate), wiring.door(table.floor)
        if gate is None or floor is None:
            raise LevelError(f"arena: {table.floor if gate else table.gate!r} is no door")
        if not floor.switches:
            raise LevelError("arena: no [[switch]] opens the floor")
        if gate.can_close or floor.can_close:
            raise LevelError("arena: the fight works its gate and floor, so nothing else may")
        box, boss = self._drawing.room(table.corners), self.spawns[bosses[0]]
        if not _holds(box, boss.x, boss.y):
            raise LevelError("arena: PULSE (B) must stand between the corners")
        retry = self._drawing.point(table.retry) if table.retry else None
        return model.Arena(box, gate, floor, retry, bosses[0])

    def _hatches(self) -> tuple[model.Hatch, ...]:
        hatches: list[model.Hatch] = []
        for table in self._file.hatch:
            name = f"the hatch {table.at!r}"
            if unknown := set("".join(table.waves)) - _FROM_HATCHES.keys():
                letters = " ".join(_FROM_HATCHES)
                raise LevelError(f"{name} cannot send {min(unknown)!r}; use any of {letters}")
            for cell in self._drawing.marked(table.at):
                x, y = centre_of(cell)
                room = next((i for i, box in enumerate(self._rooms) if _holds(box, x, y)), -1)
                if room >= 0:
                    box = self._rooms[room]
                elif not (self.arena and _holds(box := self.arena.box, x, y)):
                    raise LevelError(f"{place(cell)}: {name} is in no lock-in and no arena")
                elif len(table.waves) > _STAGES:
                    raise LevelError(f"{name} has more waves than the fight's {_STAGES} stages")
                facing = 1 if x < (box[0] + box[2]) / 2 else -1
                waves = []
                for letters in table.waves:
                    first = len(self.spawns)
                    for char in letters:
                        self.spawns.append(Spawn(LETTERS[char], x, y, facing, origin="hatch"))
                    waves.append(tuple(range(first, len(self.spawns))))
                hatches.append(model.Hatch(len(hatches), box_of(cell), room, tuple(waves)))
        return tuple(hatches)

    def _lock_in(self, index: int, wiring: Wiring) -> model.LockIn:
        box, name = self._rooms[index], f"lock-in number {index + 1}"
        doors = sum(1 << door.index for door in wiring.doors if door.lock_in == index)
        hatches = tuple(hatch for hatch in self.hatches if hatch.lock_in == index)
        size = sum(
            CAST[s.kind].killable and s.counts and _holds(box, s.x, s.y) for s in self.spawns
        )
        if not size:
            raise LevelError(f"{name} has no enemies: put some in it, or a [[hatch]]")
        waves = max((len(hatch.waves) for hatch in hatches), default=0)
        room = model.LockIn(index, box, doors, hatches, waves, size)
        if any(room.overlaps(*other) for other in self._rooms[:index]):
            raise LevelError(f"{name} overlaps another")
        return room


def _holds(box: Box, x: float, y: float) -> bool:
    return box[0] < x < box[2] and box[1] < y < box[3]
