"""Time and the validated kinds of number. Lengths are in tiles, with y pointing down."""

from typing import Annotated, Final

from msgspec import Meta

TICK_RATE: Final = 60
TICK_SECONDS: Final = 1 / TICK_RATE
SCREEN_COLS: Final = 30  # the tiles that the player sees at once
SCREEN_ROWS: Final = 17

Seconds = Annotated[float, Meta(ge=0, le=600)]
Tiles = Annotated[float, Meta(ge=0, le=40)]
Size = Annotated[float, Meta(ge=0.25, le=3)]
Speed = Annotated[float, Meta(ge=0.1, le=60)]  # tiles a second
Degrees = Annotated[float, Meta(ge=0, le=180)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Factor = Annotated[float, Meta(ge=1, le=2)]
Count = Annotated[int, Meta(ge=0, le=99)]
Several = Annotated[int, Meta(ge=1, le=99)]
Points = Annotated[int, Meta(ge=0, le=100_000)]


def ticks(seconds: float) -> int:
    return round(seconds * TICK_RATE)
