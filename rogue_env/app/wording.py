"""Times and names as they are written on screen."""

from rogue_env.env.replay import Replay
from rogue_env.level.load import classic
from rogue_env.level.units import TICK_RATE

GOALS = {"open": "reach the exit", "clear": "kill them all", "switches": "find the switches"}


def clock_time(ticks: int) -> str:
    minutes, hundredths = divmod(ticks * 100 // TICK_RATE, 6000)
    return f"{minutes}:{hundredths // 100:02}.{hundredths % 100:02}"


def short_time(seconds: float) -> str:
    """Such as a par. It is rounded down, so that a run in this time meets it."""
    return clock_time(int(seconds * TICK_RATE + 1e-6)).rstrip("0").rstrip(".")


def count_of(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def level_title(stem: str, name: str) -> str:
    return f"{name} (classic)" if stem in classic() else name


def duel_verdict(replay: Replay) -> str:
    """Empty unless it is a duel that was fought to the end."""
    verdicts = {"won": "Operative won", "died": "PULSE won"}
    return "" if replay.orders is None else verdicts.get(replay.outcome, "")
