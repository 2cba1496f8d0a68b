"""One step of many episodes. Each is played and observed in one go, while it is in cache."""

from typing import Any

import numpy as np
from librt.strings import BytesWriter
from numpy.typing import NDArray

from .packing import as_array
from .playthrough import Playthrough


class BatchStep:
    def __init__(
        self,
        playthroughs: list[Playthrough],
        actions: list[Any],
        ticks: int,
        sits_out: list[bool],
        observes: bool,
    ) -> None:
        """One that `sits_out` has just been reset, and is only looked at."""
        self.rewards: list[float] = []
        self.terminated: list[bool] = []
        self.truncated: list[bool] = []
        self.achievements: dict[int, object] = {}  # of those that are over, by their places
        self._keys: list[str] = []
        self._columns: list[list[object]] = []
        self._out = BytesWriter()
        for place, playthrough in enumerate(playthroughs):
            result = (
                (0.0, False, False)
                if sits_out[place]
                else playthrough.advance(actions[place], ticks, None)
            )
            self.rewards.append(result[0])
            self.terminated.append(result[1])
            self.truncated.append(result[2])
            if observes:
                playthrough.write_observation(self._out)
            info = playthrough.info()
            if "achievements" in info:
                self.achievements[place] = info.pop("achievements")
            if not place:
                self._keys, self._columns = list(info), [[] for _ in info]
            for column, value in zip(self._columns, info.values()):  # noqa: B905
                column.append(value)

    def states(self) -> NDArray[np.float32]:
        """The state observations, as the rows of one array."""
        return as_array(self._out).reshape(len(self.rewards), -1)

    def infos(self) -> dict[str, list[object]]:
        return dict(zip(self._keys, self._columns, strict=True))
