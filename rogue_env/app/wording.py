"""Times as they are written on screen."""

from rogue_env.level.units import TICK_RATE


def clock_time(ticks: int) -> str:
    minutes, hundredths = divmod(ticks * 100 // TICK_RATE, 6000)
    return f"{minutes}:{hundredths // 100:02}.{hundredths % 100:02}"
