"""A level's doors, and the switches, plates and rooms that work them."""

from . import model
from .drawing import Drawing, box_of
from .errors import LevelError
from .schema import DoorTable, LevelFile
from .units import ticks


class Wiring:
    def __init__(self, file: LevelFile, drawing: Drawing) -> None:
        self._indices = {table.at: index for index, table in enumerate(file.door)}
        if len(self._indices) < len(file.door):
            raise LevelError("two [[door]] tables point at the same marker")
        self._switches, self._plates = [0] * len(file.door), [0] * len(file.door)
        self._lock_ins = [-1] * len(file.door)
        self.switches = self._wire_switches(file, drawing)
        self.plates = self._wire_plates(file, drawing)
        for number, room in enumerate(file.lock_in):
            for door in self._named(room.doors, f"lock-in number {number + 1} shuts"):
                if self._lock_ins[door] not in (-1, number):
                    raise LevelError(f"the door {file.door[door].at!r} belongs to two lock-ins")
                self._lock_ins[door] = number
        self.doors = tuple(self._door(file, drawing, table) for table in file.door)

    def door(self, marker: str) -> model.Door | None:
        return self.doors[self._indices[marker]] if marker in self._indices else None

    def _named(self, markers: str, subject: str) -> list[int]:
        if unknown := set(markers) - self._indices.keys():
            raise LevelError(f"{subject} {min(unknown)!r}, which is no door")
        return [self._indices[marker] for marker in markers]

    def _wire_switches(self, file: LevelFile, drawing: Drawing) -> tuple[model.Switch, ...]:
        switches: list[model.Switch] = []
        for table in file.switch:
            doors = self._named(table.opens, f"the switch {table.at!r} opens")
            for cell in drawing.marked(table.at):
                for door in doors:
                    self._switches[door] |= 1 << len(switches)
                switches.append(model.Switch(len(switches), box_of(cell), table.shot_only))
        if file.exit == "switches" and not switches:
            raise LevelError('exit = "switches" needs at least one [[switch]]')
        return tuple(switches)

    def _wire_plates(self, file: LevelFile, drawing: Drawing) -> tuple[model.Plate, ...]:
        plates: list[model.Plate] = []
        for table in file.plate:
            for door in self._named(table.opens, f"the plate {table.at!r} opens"):
                self._plates[door] |= 1 << len(plates)
            box = drawing.rectangle(table.at)
            if box[3] - box[1] > 1:
                raise LevelError(f"the plate {table.at!r} must lie in one row")
            plates.append(model.Plate(len(plates), box))
        return tuple(plates)

    def _door(self, file: LevelFile, drawing: Drawing, table: DoorTable) -> model.Door:
        index, name = self._indices[table.at], f"the door {table.at!r}"
        door = model.Door(
            index,
            drawing.rectangle(table.at),
            table.material == "metal",
            self._switches[index],
            self._plates[index],
            ticks(table.closes_after or 0.0),
            table.by_hand,
            sum(1 << stage for stage in set(table.shut_in or ())),
            self._lock_ins[index],
        )
        if door.closes_after and not door.is_wired:
            raise LevelError(f"{name} has `closes_after`, but no switch or plate opens it")
        if table.shut_in is not None and not (file.arena and door.shut_in):
            raise LevelError(f"{name}: `shut_in` needs an [arena], and at least one of its stages")
        if door.by_hand and (door.is_wired or door.shut_in or door.lock_in >= 0):
            raise LevelError(f"{name} is worked by hand, so nothing else may open or shut it")
        return door
