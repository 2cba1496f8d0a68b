"""Trains an agent: search for routes, imitate them and the pilot, then improve with PPO."""

import dataclasses
import gc
import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePath

import numpy as np
from stable_baselines3.common.logger import configure
from torch.distributions import Distribution

from rogue_env.env.rogue import Snapshot
from rogue_env.files import user_path
from rogue_env.level.source import Source
from rogue_env.players.improvising.analysis import learn
from rogue_env.players.improvising.tricks import Playbook
from rogue_env.players.neural.agent import FILE_NAME, Network

from ..search.scenario import Route, Scenario
from ..support.jobs import Workers
from ..support.progress import progress, say
from . import checkpoint
from .config import GENERATED, FitConfig
from .curriculum import FIRST_SEED, Curriculum
from .hints import Hints
from .lessons import Demonstrations, Examples, evaluate, find_route, take_lesson
from .model import (
    arrays_of,
    imitate,
    imitation_batch,
    load_arrays,
    make_model,
    network_of,
    new_optimiser,
    start_from,
)
from .recordings import examples_from
from .trail import Trail

# How much of the time the student has the controls, round by round.
_STUDENT_SHARES = (0.0, 0.5, 0.8, 0.9, 1.0, 1.0)
_LESSON_STEPS = 4_000  # in one job
_EVALUATION_EPISODES = 5  # in one job
_IMITATION_RATE = 1e-3
_WARM_UP = 0.02  # the share of PPO's steps over which its rate rises, while the critic catches up
_FIRST_OPENING = 0.25
_MAY_CHANGE = ("steps", "exam_every")


@contextmanager
def _tuned_for_speed() -> Iterator[None]:
    """With many levels in play, the usual collections of garbage would go through them all."""
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000, *thresholds[1:])
    Distribution.set_default_validate_args(False)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        Distribution.set_default_validate_args(__debug__)


class Fit:
    def __init__(
        self,
        level: Source | None,
        out: Path,
        config: FitConfig,
        workers: Workers,
        command: str = "",
    ) -> None:
        self._out, self._config, self._workers, self._command = out, config, workers, command
        self._playbook: Playbook = []
        recipe = {k: v for k, v in dataclasses.asdict(config).items() if k not in _MAY_CHANGE}
        recipe["level"] = hashlib.sha256(level.text.encode()).hexdigest() if level else GENERATED
        self.status, self._saved = checkpoint.resume(out, recipe)
        self._started = time.monotonic() - self.status.seconds
        self._examples: list[Examples] = []
        weights = config.parent() if self._saved is None else None
        self._parent = Network.load(weights) if weights else None
        self._shape = self.status.shape = self.status.shape or config.shape(self._parent)
        self._curriculum = Curriculum(
            level,
            self._shape.observed,
            easiest=config.easiest,
            hardest=config.difficulty,
            mix=config.shares(),
            unguided=config.unguided,
            health_reward=config.health_reward,
            retries=config.retries if config.lessons or config.start_from else 0,
            wound_retries=config.wound_retries,
        )

    def run(self) -> None:
        if self._saved is not None:
            say(f"Resuming {self._out} after {self.status.steps:,} steps")
        config = self._config
        if config.replays:
            self._examples.append(
                examples_from(user_path(config.replays), self._shape.observed, config.gamma)
            )
        if self._curriculum.level:
            self._search(self._curriculum.level)
        seed = config.seed + self.status.ppo_steps
        self._random = np.random.default_rng(seed)
        self._hints = Hints(self._curriculum.make_env(), seed) if config.hints else None
        self._model = make_model(self._curriculum, config, self._shape, seed, self._hints)
        self._model.set_logger(configure(str(self._out / "tensorboard"), ["tensorboard"]))
        if self._saved is not None:
            with checkpoint.expected_of(self._out / checkpoint.FILE_NAME):
                load_arrays(self._model, self._saved)
        elif self._parent:
            start_from(self._model, self._parent)
        self._save()
        self._teach()
        try:
            with _tuned_for_speed():
                self._reinforce()
        except KeyboardInterrupt:
            self._save()
            raise
        if not self.status.exams or self.status.exams[-1].steps != self.status.steps:
            self._evaluate()
        self._model.logger.close()

    def _search(self, level: Source) -> None:
        config, status = self._config, self.status
        if status.routes is None:
            first = FIRST_SEED + config.seed * config.routes
            seeds = range(first, first + config.routes)
            jobs = (partial(find_route, level, seed, config.search_steps) for seed in seeds)
            routes = []
            with progress("Searching for routes", config.routes) as report:
                for found in self._workers.run(jobs):
                    routes.append(found)
                    report(len(routes))
            status.routes = routes
        wins = [route for route in status.routes if route.actions]
        if status.routes and not wins:
            say(f"No route was found ({status.routes[0].reason}); training without one")
        env, demonstrations = self._curriculum.make_env(), Demonstrations(config.gamma)
        starts: list[Snapshot] = []
        for win in wins:
            env.reset(seed=win.seed)
            starts += demonstrations.follow(env, win.actions)
        trail = None
        if wins:
            self._examples.append(demonstrations.examples())
            route = Route(Scenario(level), wins[0].seed, wins[0].actions)
            trail = Trail(world.state.copy() for world in route.along())
            env.reset(seed=wins[0].seed)
            self._playbook = learn(env.world, wins[0].actions)
        self._curriculum = dataclasses.replace(
            self._curriculum, starts=starts, start_share=config.route_starts, trail=trail
        )

    def _teach(self) -> None:
        """DAgger: each round adds the teacher's advice on the states that the agent gets into."""
        config, status = self._config, self.status
        if not config.imitation_epochs:
            self._examples.clear()
            return
        shares = _STUDENT_SHARES if config.lessons else _STUDENT_SHARES[: bool(self._examples)]
        optimiser = new_optimiser(self._model, _IMITATION_RATE)
        for round_, share in enumerate(shares):
            path = self._out / "lessons" / f"{round_}.npz"
            if round_ < status.rounds:
                if config.lessons:
                    arrays = checkpoint.load_arrays(path)
                    with checkpoint.expected_of(path):
                        self._examples.append(Examples(**arrays))
                continue
            if config.lessons:
                self._examples.append(self._take_lessons(round_, share))
                checkpoint.save_arrays(path, self._examples[-1]._asdict())
            examples = Examples.join(self._examples)
            self._examples = [examples]
            # Until the last round the agent need only be good enough to make telling mistakes.
            last = round_ == len(shares) - 1
            batches = config.imitation_epochs * max(
                len(examples.actions) // imitation_batch(self._model), 200
            )
            batches //= 1 if last else 2
            loss = imitate(self._model, optimiser, examples, batches, self._random, last, 2e-5)
            say(f"Imitation round {round_ + 1} of {len(shares)}: loss {loss:.3f}")
            status.rounds += 1
            status.lesson_steps += max(1, config.lessons // len(shares)) * bool(config.lessons)
            self._model.logger.record("imitation/loss", loss)
            self._model.logger.dump(status.steps)
            self._save()
        if shares and not status.exams:
            self._evaluate()

    def _take_lessons(self, round_: int, share: float) -> Examples:
        config, student = self._config, network_of(self._model)
        steps = max(1, config.lessons // len(_STUDENT_SHARES))
        curriculum = self._curriculum_at((round_ + 1) / len(_STUDENT_SHARES))
        jobs = (
            partial(
                take_lesson,
                curriculum,
                self._playbook,
                student,
                share,
                min(_LESSON_STEPS, steps - done),
                config.gamma,
                (config.seed * 100 + round_) * 10**9 + done,
            )
            for done in range(0, steps, _LESSON_STEPS)
        )
        parts: list[Examples] = []
        with progress(f"Lessons, round {round_ + 1}", steps) as report:
            for part in self._workers.run(jobs):
                parts.append(part)
                report(min(steps, len(parts) * _LESSON_STEPS))
        return Examples.join(parts)

    def _reinforce(self) -> None:
        config, status, model = self._config, self.status, self._model
        examples = Examples.join(self._examples) if self._examples else None
        self._examples.clear()
        update = config.envs * config.rollout
        with progress("PPO", config.steps) as report:
            while status.ppo_steps < config.steps:
                done = status.ppo_steps / config.steps
                warmth = min(1.0, (status.ppo_steps + update) / (_WARM_UP * config.steps))
                rate = config.learning_rate * warmth * (1 - 0.9 * done)
                model.lr_schedule = lambda _, rate=rate: rate  # type: ignore[misc]
                model.num_timesteps = status.steps
                if model.env and not (config.lessons or config.start_from):
                    model.env.set_attr("curriculum", self._curriculum_at(2 * done))
                model.learn(update, reset_num_timesteps=False)
                # So that rare moves are not forgotten before PPO has found what they are for.
                if examples:
                    self._revise(examples, config.revision * update * (1 - 2 * done))
                if self._hints:
                    self._revise(self._hints.examples(), self._hints.count_new(), config.hints)
                status.ppo_steps += update
                report(min(status.ppo_steps, config.steps))
                if status.ppo_steps % config.exam_every < update:
                    self._evaluate()

    def _revise(self, examples: Examples, count: float, weight: float = 1.0) -> None:
        """Imitate about so many of them."""
        model = self._model
        if (batches := int(count / imitation_batch(model) + self._random.random())) > 0:
            optimiser = model.policy.optimizer
            imitate(model, optimiser, examples, batches, self._random, False, weight=weight)

    def _curriculum_at(self, progress: float) -> Curriculum:
        """The curriculum: generated levels start easy, and the dial opens as training goes on."""
        opened = min(1.0, _FIRST_OPENING + (1 - _FIRST_OPENING) * progress)
        return dataclasses.replace(
            self._curriculum, hardest=round(opened * self._config.difficulty, 2)
        )

    def _evaluate(self) -> None:
        """Play from the real start, and keep the agent if it is the best yet."""
        config, status = self._config, self.status
        student = network_of(
            self._model,
            level=PurePath(self._curriculum.level.file).stem
            if self._curriculum.level
            else GENERATED,
            command=self._command,
            seed=config.seed,
            steps=status.steps,
            seconds=round(time.monotonic() - self._started),
        )
        seeds = range(config.exam_episodes)
        jobs = (
            partial(
                evaluate, self._curriculum, student, seeds[first : first + _EVALUATION_EPISODES]
            )
            for first in seeds[::_EVALUATION_EPISODES]
        )
        wins, returns, _ = np.mean(
            [row for rows in self._workers.run(jobs) for row in rows], axis=0
        )
        evaluation = checkpoint.Evaluation(status.steps, float(wins), float(returns))
        status.exams.append(evaluation)
        if evaluation is self.best:
            student.save(self._out / FILE_NAME)
        say(f"After {evaluation.steps:,} steps: clears {wins:.0%} from the real start")
        self._model.logger.record("exam/clear_rate", evaluation.clear_rate)
        self._model.logger.record("exam/mean_return", evaluation.mean_return)
        self._model.logger.dump(status.steps)
        self._save()

    @property
    def best(self) -> checkpoint.Evaluation:
        return max(
            self.status.exams,
            key=lambda evaluation: (evaluation.clear_rate, evaluation.mean_return),
        )

    def _save(self) -> None:
        self.status.seconds = time.monotonic() - self._started
        checkpoint.save(self._out, self.status, arrays_of(self._model))
