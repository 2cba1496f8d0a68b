"""Times, as the picture writes them."""

from rogue_env.level.units import TICK_RATE


def seconds_left(ticks: int) -> str:
    """Rounded up, so that it never reads 0.0 while there is time."""
    return f"{-(-ticks * 10 // TICK_RATE) / 10:.1f}"


def minutes(ticks: int) -> str:
    whole, seconds = divmod(ticks // TICK_RATE, 60)
    return f"{whole}:{seconds:02}"
