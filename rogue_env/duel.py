"""The duel as a PettingZoo environment, with the agents `operative` and `pulse`."""

from collections.abc import Callable, Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, MultiDiscrete, Space
from numpy.typing import NDArray

from .choices import choose
from .env import duel_observation, layout
from .env.duel import SIDES, DuelEnv, Side
from .env.duel_observation import SLICES, index_of
from .env.playthrough import Info
from .env.recorder import Recorder
from .env.replay import Replay, ReplayError
from .env.rogue import Observation, Snapshot
from .level.load import LevelRef
from .players.duel_bots import BOTS, make_bot
from .sim.duel import ORDER_SIZES
from .sim.events import Event

try:
    from pettingzoo import AECEnv, ParallelEnv
    from pettingzoo.utils import parallel_to_aec
except ModuleNotFoundError as error:
    if error.name != "pettingzoo":
        raise
    raise ModuleNotFoundError(
        'rogue_env.duel needs the "duel" extra: pip install "rogue-env[duel]" '
        '(in a checkout: pip install -e ".[duel]")',
        name=error.name,
    ) from None

__all__ = ["BOTS", "SLICES", "against", "bot", "env", "index_of", "parallel_env"]

Observations = dict[str, Observation]
Infos = dict[str, Info]


class ParallelDuel(ParallelEnv[str, Observation, Any]):  # type: ignore[misc]
    """Each side wins by the other's death. The rewards add up to zero on every step."""

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "rogue_duel_v0",
        "is_parallelizable": True,
        **DuelEnv.metadata,
    }

    def __init__(
        self,
        *,
        frame_skip: int = 4,
        render_mode: str | None = None,
        reward: str | Mapping[str, float] = "shaped",
        time_limit: float | None = None,
        obs_type: str = "state",
        guidance: bool = True,
        magazine: int | None = None,
        tuning: Mapping[str, Any] | None = None,
        level: LevelRef | None = None,
        record: bool = False,
    ) -> None:
        self.game = game = DuelEnv(
            level,
            frame_skip=frame_skip,
            render_mode=render_mode,
            reward=reward,
            time_limit=time_limit,
            obs_type=obs_type,
            guidance=guidance,
            magazine=magazine,
            tuning=tuning,
        )
        if record not in (True, False):
            raise ValueError(f"record must be True or False, not {record!r}")
        self._recorder = Recorder(game, "two agents") if record else None
        self.render_mode, self.metadata = game.render_mode, self.metadata | game.metadata
        self.possible_agents: list[str] = list(SIDES)
        self.agents: list[str] = []
        self.action_spaces: dict[str, Space[Any]] = {
            "operative": game.action_space,
            "pulse": MultiDiscrete(list(ORDER_SIZES)),
        }
        self.observation_spaces: dict[str, Space[Any]] = {
            "operative": game.observation_space,
            "pulse": _vector(duel_observation.SIZE),
        }
        self.state_space = _vector(layout.SIZE + duel_observation.SIZE)

    @property
    def events(self) -> list[Event]:
        """What happened in the last step."""
        return self.game.events

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[choose(agent, SIDES, "agent")]

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[choose(agent, SIDES, "agent")]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """The one option is `state`, from `clone_state`. PettingZoo has others ignored."""
        known = {"state": options["state"]} if options and "state" in options else None
        observation, info = (self._recorder or self.game).reset(seed=seed, options=known)
        self.agents = [] if self.game.winner else list(SIDES)
        return self._observations(observation), _infos(info)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            raise gymnasium.error.ResetNeeded("no duel is under way: call reset()")
        if not isinstance(actions, Mapping) or actions.keys() != set(SIDES):
            raise ValueError(f"give an action for 'operative' and for 'pulse', not {actions!r}")
        self.game.order(actions["pulse"])
        stepped = (self._recorder or self.game).step(actions["operative"])
        observation, reward, terminated, truncated, info = stepped
        if terminated or truncated:
            self.agents = []
        return (
            self._observations(observation),
            {"operative": float(reward), "pulse": 0.0 - float(reward)},
            dict.fromkeys(SIDES, terminated),
            dict.fromkeys(SIDES, truncated),
            _infos(info),
        )

    def state(self) -> NDArray[np.float32]:
        """The operative's state observation, and then PULSE's."""
        pulse = self.game.observe_as_pulse()
        return np.concatenate([self.game.observe_state(), pulse])

    def clone_state(self) -> Snapshot:
        return self.game.clone_state()

    def restore_state(self, state: Snapshot) -> Observations:
        return self.reset(options={"state": state})[0]

    def replay(self) -> Replay:
        """Of the duel so far."""
        if self._recorder is None:
            raise ReplayError("a duel is recorded only with record=True")
        return self._recorder.replay()

    def render(self) -> Any:
        return self.game.render()

    def close(self) -> None:
        self.game.close()

    def _observations(self, operative: Observation) -> Observations:
        return {"operative": operative, "pulse": self.game.observe_as_pulse()}


class Sparring(gymnasium.Env[Observation, Any]):
    """One side of a duel, against a bot on the other."""

    metadata = DuelEnv.metadata

    def __init__(self, opponent: str, side: str, **arguments: Any) -> None:
        self.opponent, self.side = choose(opponent, BOTS, "bot"), choose(side, SIDES, "side")
        self.duel = ParallelDuel(**arguments)
        self.render_mode, self.metadata = self.duel.render_mode, self.duel.game.metadata
        self.action_space = self.duel.action_space(self.side)
        self.observation_space = self.duel.observation_space(self.side)
        self._other: Side = "pulse" if self.side == "operative" else "operative"
        self._bot = bot(self._other, self.opponent)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        observations, infos = self.duel.reset(seed, options)
        self._bot = bot(self._other, self.opponent, int(self.np_random.integers(2**32)))
        return observations[self.side], infos[self.side]

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if not self.duel.agents:
            raise gymnasium.error.ResetNeeded("no duel is under way: call reset()")
        actions: dict[str, Any] = {self.side: action, self._other: self._bot(self.duel)}
        observations, rewards, terminated, truncated, infos = self.duel.step(actions)
        side = self.side
        return observations[side], rewards[side], terminated[side], truncated[side], infos[side]

    def render(self) -> Any:
        return self.duel.render()

    def close(self) -> None:
        self.duel.close()


parallel_env = ParallelDuel


def env(**arguments: Any) -> AECEnv[str, Observation, Any]:
    """The AEC form: the operative chooses, then PULSE, and neither sees the other's choice."""
    return parallel_to_aec(parallel_env(**arguments))


def against(opponent: str = "regular", side: str = "operative", **arguments: Any) -> Sparring:
    """A gymnasium environment for the agent that plays `side`."""
    return Sparring(opponent, side, **arguments)


def bot(side: str, name: str = "regular", seed: int = 0) -> Callable[[Any], NDArray[np.int64]]:
    """A player of one duel: given the environment, in either form, it gives its action."""
    player = make_bot(side, name, seed)
    return lambda duel: np.array(player(duel.unwrapped.game))


def _vector(size: int) -> Box:
    return Box(-layout.BOUND, layout.BOUND, (size,), np.float32)


def _infos(info: Info) -> Infos:
    return {side: info | {"is_success": info["winner"] == side} for side in SIDES}
