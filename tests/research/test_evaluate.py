import json
import math
import sys

import pytest

from rogue_env import Level, SimpleActions, tasks
from rogue_env.level.tasks import task_level
from train import api
from train.cli import main
from train.research.scores import score_of


def run(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", ["rogue-train", *map(str, arguments)])
    with pytest.raises(SystemExit) as stop:
        main()
    return stop.value.code, *capsys.readouterr()


def test_the_score_is_a_geometric_mean_of_percentages():
    assert (score_of([0, 0]), score_of([1] * 16)) == (0, 100)
    assert score_of([1, 0]) == pytest.approx(math.sqrt(101) - 1)
    assert score_of([0.08, 0.03]) == pytest.approx(5)


def test_a_function_meets_the_same_test_levels_whatever_else_is_played():
    def levels(names, episodes):
        met = []

        def note(env):
            reset = env.reset
            env.reset = lambda **how: (reset(**how), met.append(env.unwrapped.level.text))[0]
            return env

        api.evaluate(lambda _: [0, 2, 0, 1, 0], names, episodes, wrappers=[note])
        return met

    wanted = [task_level("catch", seed).text for seed in (9, 19, 29)]
    assert levels("catch", 3) == wanted and levels(["warden", "catch"], 2)[2:] == wanted[:2]


def test_random_play_and_holding_right_score_little_and_the_expert_much():
    for player in "random", "hold-right":
        result = api.evaluate(player, episodes=10, workers=1)
        assert result.score < 5 and result.tasks.task.tolist() == tasks()
    result = api.evaluate("expert", ["gap", "catch", "warden"], 4, workers=1)
    assert result.score > 60 and result.score == score_of(result.tasks.success_rate)
    assert result.achievements.set_index("achievement").rate["stun_enemy"] == pytest.approx(1 / 3)


def test_a_models_memory_lasts_for_one_episode():
    class Counting:
        def __init__(self):
            self.calls = []

        def predict(self, observation, state=None, episode_start=None, deterministic=False):
            self.calls.append((state, deterministic, observation.shape))
            return SimpleActions.names.index("fire_down" if state else "wait"), (state or 0) + 1

    model = Counting()
    api.evaluate(model, "catch", 2, "pixels", [SimpleActions])
    assert model.calls == [(None, True, (72, 128, 3)), (1, True, (72, 128, 3))] * 2


@pytest.mark.parametrize(
    ("policy", "arguments", "words"),
    [
        ("expret", {}, "unknown player 'expret'; use solver, random, hold-right, novice"),
        ("ppo", {}, "only the levels that it ships for"),
        ("expert", {"wrappers": [SimpleActions]}, "a named player needs none"),
        (7, {}, "policy must be"),
        (print, {"tasks": ["gaps"]}, "unknown task 'gaps'"),
        (print, {"tasks": []}, "at least one task"),
        (print, {"episodes": 0}, "episodes is at least 1"),
        (print, {"episodes": 1.5}, "episodes is a whole number"),
        (print, {"obs_type": "ram"}, "unknown obs_type"),
    ],
)
def test_bad_input_is_refused(policy, arguments, words):
    with pytest.raises(api.UsageError, match=words):
        api.evaluate(policy, **arguments)


def test_the_command_writes_what_the_function_returns_on_any_workers(monkeypatch, capsys, tmp_path):
    out = tmp_path / "score.json"
    options = "--tasks", "catch,Bank-Shot", "--episodes", 25, "--json", out, "--workers", 2
    status, printed, _ = run(monkeypatch, capsys, "evaluate", "random", *options)
    written, result = (
        json.loads(out.read_text()),
        api.evaluate("random", "catch,bank_shot", 25, workers=1),
    )
    assert status == 0 and f"score {result.score:.1f} of 100" in printed and result.score > 0
    assert (written["format"], written["score"]) == (1, result.score)
    assert written["tasks"] == result.tasks.to_dict("records")


def test_generate_writes_a_tasks_level_and_solve_wins_it_simply(monkeypatch, capsys, tmp_path):
    level, win = tmp_path / "gap.toml", tmp_path / "win.json"
    assert (
        run(monkeypatch, capsys, "generate", "--task", "gap", "--seed", 9, "--out", level)[0] == 0
    )
    assert level.read_text() == task_level("gap", 9).text
    assert run(monkeypatch, capsys, "solve", level, "--simple-actions", "--json", win)[0] == 0
    assert json.loads(win.read_text())["actions"] == api.solve(level, simple_actions=True).actions


def test_solve_answers_as_the_command_does():
    found = api.solve(Level.from_text("map = '''\nP....X\n######\n'''"), seed=3)
    assert (found.verdict, found.seed, found.replay.outcome) == ("solved", 3, "won")
    assert list(found.replay.buttons()) == found.actions
    found = api.solve("1_streets", magazine=0)
    assert (found.verdict, found.actions, found.replay) == ("impossible", [], None)
