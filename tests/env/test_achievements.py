import gymnasium
import pytest

from rogue_env import ACHIEVEMENTS, Level
from tests.env.episodes import make

WAIT, RIGHT, FIRE = [0, 0, 0, 0, 0], [2, 0, 0, 0, 0], [0, 0, 0, 1, 0]
JUMP, KICK = [0, 0, 1, 0, 0], [0, 0, 0, 0, 2]
WIN = {"reach_exit", "win_unhurt"}


def earned(drawing, actions, head="", tail=""):
    text = f"{head}\nmap = '''\n{drawing}\n{'#' * len(drawing.split()[-1])}\n'''\n{tail}"
    env = make(Level.from_text(text), time_limit=len(actions) / 15)
    env.reset(seed=0)
    for action in actions:
        *_, terminated, truncated, info = env.step(action)
        assert ("achievements" in info) == (terminated or truncated)
        if terminated:
            break
    return set(info["achievements"])


@pytest.mark.parametrize(
    ("drawing", "actions", "names"),
    [
        ("P...X", [WAIT] * 3, set()),
        ("P...X", [RIGHT] * 9, WIN),
        ("P.^...X", [RIGHT] * 40, {"reach_exit"}),
        ("P.X.M", [FIRE, *[WAIT] * 5, *[RIGHT] * 9], {*WIN, "catch_round", "win_with_every_round"}),
        ("P.X.#", [FIRE, *[WAIT] * 5, *[RIGHT] * 9], WIN),
        ("XP...ee.#", [FIRE, *[WAIT] * 5], {"kill_enemy", "kill_two_with_one"}),
        ("XP....r", [FIRE, *[WAIT] * 9], {"kill_enemy", "kill_machine", "catch_round"}),
        ("XPc....", [[2, 0, 1, 0, 0], RIGHT, *[WAIT] * 9], {"climb_crate"}),
        ("XP..c..", [JUMP, *[WAIT] * 12], set()),
    ],
)
def test_what_an_episode_earns(drawing, actions, names):
    assert earned(drawing, actions) == names


def test_a_plate_a_parry_and_a_kill_on_the_rebound():
    plate = "[[plate]]\nat = '1'\nopens = 'D'\n[[door]]\nat = 'D'"
    assert earned("P1..DX", [RIGHT] * 3, tail=plate) == {"press_plate", "open_door"}
    assert "parry_shot" in earned("XP......r.", [KICK, *[WAIT] * 8] * 20, "skills = ['kick']")
    still = "[[enemy]]\nat = '1'\nkind = 'thug'\nstill = true"
    hop = [FIRE, *[JUMP] * 12]
    assert "kill_on_rebound" in earned("X1...P....M", hop, tail=still)


def test_they_are_plain_names():
    assert 20 <= len(set(ACHIEVEMENTS)) == len(ACHIEVEMENTS)


def test_an_endless_run_has_them_at_its_end():
    env = gymnasium.make("RogueEndless-v0", time_limit=0.1)
    env.reset(seed=0)
    assert "achievements" not in env.step(WAIT)[4]
    assert env.step(WAIT)[4]["achievements"] == ()


def test_a_descent_tells_of_all_its_floors_and_only_at_its_end():
    env = gymnasium.make("RogueDescent-v0", time_limit=0.2).unwrapped
    env.reset(seed=0)
    player, (x, y) = env.world.state.player, env.world.level.exits[0].centre
    player.x, player.y, env.world.state.unlocked = x, y, True
    infos = [env.step(WAIT)[4] for _ in range(4)]
    assert infos[0]["offer"] and not any("achievements" in info for info in infos[:3])
    assert infos[3]["floor"] == 2 and "reach_exit" in infos[3]["achievements"]
