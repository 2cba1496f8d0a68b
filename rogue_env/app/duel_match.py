"""Two players, the sides that they are on, and the score of their duels."""

from dataclasses import dataclass

from rogue_env.env.duel import SIDES, Side

from .bots import BUILT_IN
from .controls.duel_seats import LEFT_HALF, RIGHT_HALF, Gamepad, Seat, connected_pads
from .storage.settings import Settings

KEYBOARD = "Keyboard"
PADS = "Gamepad 1", "Gamepad 2"
BOTS = {BUILT_IN[name].title: name for name in ("novice", "regular", "expert")}
CHOICES = KEYBOARD, *PADS, *BOTS
TITLES: dict[Side, str] = {"operative": "OPERATIVE", "pulse": "PULSE"}


@dataclass(eq=False)
class Contestant:
    choice: str  # one of `CHOICES`
    seat: Seat | None  # None for a bot
    wins: int = 0

    @property
    def name(self) -> str:
        return self.seat.title if self.seat else self.choice


class Match:
    def __init__(
        self, operative: str, pulse: str, settings: Settings, swapped: bool = False
    ) -> None:
        """Two at the keyboard get half each: the operative the left, unless `swapped`."""
        self.players = [Contestant(each, _seat(each, settings)) for each in (operative, pulse)]
        if operative == pulse == KEYBOARD:
            halves = [Seat("Left keys", "keys", LEFT_HALF), Seat("Right keys", "keys", RIGHT_HALF)]
            for player, seat in zip(self.players, halves[:: -1 if swapped else 1], strict=True):
                player.seat = seat
        self.sides: dict[Side, Contestant] = dict(zip(SIDES, self.players, strict=True))
        self._settings = settings

    @property
    def seats(self) -> dict[Side, Seat]:
        return {side: player.seat for side, player in self.sides.items() if player.seat}

    def swap_sides(self) -> None:
        self.sides = {"operative": self.sides["pulse"], "pulse": self.sides["operative"]}

    def refresh(self) -> None:
        """Takes up new bindings, and finds each who needs a gamepad one that nobody else has.
        One who has a pad keeps it, whatever else is pulled out."""
        pads, waiting = connected_pads(), []
        free = pads.copy()
        for player in sorted(self.players, key=lambda player: player.choice):
            if not (seat := player.seat):
                continue
            if seat.title in CHOICES:
                seat.table = self._settings.table(seat.device)
            if seat.gamepad and seat.gamepad.pad.attached():
                free = [pad for pad in free if pad is not seat.gamepad.pad]
            elif player.choice in PADS:
                waiting.append((seat, PADS.index(player.choice)))
        for seat, place in waiting:
            # At first the pad of that number; after a mishap, any.
            pad = pads[place] if place < len(pads) and pads[place] in free else None
            pad = pad or (free[0] if free and seat.gamepad else None)
            if pad:
                seat.gamepad = Gamepad(pad)
                free.remove(pad)

    def missing(self) -> str:
        """Empty if everyone has something to play with."""
        for seat in self.seats.values():
            if seat.device == "pad" and not (seat.gamepad and seat.gamepad.pad.attached()):
                return f"{seat.title} is not plugged in."
        return ""

    def billing(self) -> str:
        """The operative's player first."""
        return " v ".join(self.sides[side].name for side in SIDES)

    def score(self) -> str:
        first, second = self.players
        return f"{first.name}  {first.wins} – {second.wins}  {second.name}"


def _seat(choice: str, settings: Settings) -> Seat | None:
    if choice in BOTS:
        return None
    if choice == KEYBOARD:
        return Seat(choice, "keys", settings.keys, has_mouse=True)
    return Seat(choice, "pad", settings.pad)
