"""What a pilot is to leave alone, because it will be needed."""

from typing import Final, NamedTuple

from rogue_env.level.model import Box


class Restraint(NamedTuple):
    enemies: int  # a bit mask of those that it does not shoot or kick
    rounds: int  # that it does not knowingly throw away
    places: list[Box]  # that it steps round


NO_RESTRAINT: Final = Restraint(0, 0, [])
