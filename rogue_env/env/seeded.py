"""What the environments that make their own levels share: a set of level seeds to play."""

from collections.abc import Collection, Sequence
from typing import Any, Literal, get_args

from rogue_env.choices import choose
from rogue_env.level.generate import Split, split_of
from rogue_env.level.generate.seeds import PERIOD, checked_seed
from rogue_env.level.model import Level

from .arguments import from_json, to_json
from .playthrough import Info
from .rogue import Observation, RogueEnv

Order = Literal["random", "sequential"]

NO_SEED = -1  # of a level that was given to `reset`


class SeededEnv(RogueEnv):
    """It plays the seeds of `level_seeds` that are in `split`. In `"sequential"` order it meets
    each once before any comes again, and `reset(seed=n)` goes to the nth."""

    reset_options = RogueEnv.reset_options | {"level_seed"}
    _level_seed = NO_SEED

    def _set_seeds(self, level_seeds: Collection[int], split: Split, order: Order) -> None:
        self.level_seeds, self.split, self.order = level_seeds, split, order
        self._check_split()

    @property
    def split(self) -> Split:
        return self._split

    @split.setter
    def split(self, value: Split) -> None:
        self._split: Split = choose(value, get_args(Split), "split")
        self._place = 0

    @property
    def order(self) -> Order:
        return self._order

    @order.setter
    def order(self, value: Order) -> None:
        self._order: Order = choose(value, get_args(Order), "order")
        self._place = 0

    @property
    def level_seeds(self) -> Sequence[int]:
        return self._level_seeds

    @level_seeds.setter
    def level_seeds(self, value: Collection[int]) -> None:
        seeds = from_json(value)
        if not isinstance(seeds, range):
            seeds = to_json(seeds)  # from an array or a set
            if not isinstance(seeds, list | tuple):
                raise ValueError(f"level_seeds must be a range or a list of seeds, not {value!r}")
            seeds = tuple(map(checked_seed, seeds))
        elif seeds:
            for end in seeds[0], seeds[-1]:
                checked_seed(end)
        self._level_seeds: Sequence[int] = seeds
        # A range may hold billions, but the splits of its seeds repeat.
        self._period = PERIOD if isinstance(seeds, range) else len(seeds)
        self._places: dict[Split, list[int]] = {}  # of each split's seeds, in the first period
        for place, seed in enumerate(seeds[: self._period]):
            self._places.setdefault(split_of(seed), []).append(place)
        self._place = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        if isinstance(seed, int):
            self._place = seed
        return super().reset(seed=seed, options=options)

    def _given_level(self, options: dict[str, Any]) -> Level:
        if made_up := options.keys() - RogueEnv.reset_options:
            raise ValueError(f"a level that is given needs no {min(made_up)}")
        level = super()._given_level(options)
        self._level_seed = NO_SEED
        return level

    def _next_seed(self, options: dict[str, Any]) -> int:
        if "level_seed" in options:
            return checked_seed(options["level_seed"])
        self._check_split()
        return self._seed_in_turn() if self._order == "sequential" else self._draw_seed()

    def _check_split(self) -> None:
        """Not as either is set, since a program may be about to set the other."""
        if self._split not in self._places:
            raise ValueError(
                f"level_seeds has no seed of the {self._split} split; "
                "test seeds are those ending in 9"
            )

    def _seed_in_turn(self) -> int:
        places = self._places[self._split]
        periods, rest = divmod(len(self._level_seeds), self._period)
        count = periods * len(places) + sum(place < rest for place in places)
        period, which = divmod(self._place % count, len(places))
        self._place += 1
        return self._level_seeds[period * self._period + places[which]]

    def _draw_seed(self) -> int:
        while True:
            seed = self._level_seeds[int(self.np_random.integers(len(self._level_seeds)))]
            if split_of(seed) == self._split:
                return seed
