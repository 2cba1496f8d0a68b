from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rogue_env.env.rogue import RogueEnv
from rogue_env.planning.proofs import prospects, why_unwinnable
from tests.arena import level_source


def start(drawing, rest=""):
    env = RogueEnv(level_source(drawing, rest))
    env.reset(seed=0)
    return env


GATE = '[[door]]\nat = "A"\n[[switch]]\nat = "1"\nopens = "A"\nshot_only = true'
HIGH = ".......X\n" + "....####\n" * 4 + "P...####\n########"
WIDE = "P.................X\n#####.........#####"


@pytest.mark.parametrize(
    ("drawing", "rest", "kind", "words"),
    [
        ("....###\n....#X#\nP...###\n#######", "", "trap", "exit at (5.5, 1.5)"),
        (HIGH, "[tuning]\njump_height = 4.5", "trap", "exit"),
        (WIDE, "", "trap", "exit"),
        ("#######\nP.1.A.X\n#######", "magazine = 0\n" + GATE, "ammo", "cannot be shot"),
        ("#######\nP..A.1X\n#######", GATE, "trap", "cannot be shot"),
        ("P..e..X\n#######", 'magazine = 0\nexit = "clear"', "ammo", "killed without one"),
        ("P.....X\n#######\n#..e..#\n#######", 'exit = "clear"', "trap", "kill the thug"),
    ],
)
def test_what_can_be_proved(drawing, rest, kind, words):
    proof = why_unwinnable(start(drawing, rest).world)
    assert proof.kind == kind
    assert words in proof.reason


@pytest.mark.parametrize(
    ("drawing", "rest"),
    [
        (HIGH, "[tuning]\njump_height = 5"),
        (HIGH, 'skills = ["wall_run"]'),
        (HIGH.replace("P.", "Pc"), ""),
        (HIGH.replace("P.", "P!"), "[tuning]\njump_height = 4"),
        (WIDE, 'skills = ["dash"]'),
        ("#######\nP.1.A.X\n#######", GATE),
        ("P..e..X\n####.##", 'magazine = 0\nexit = "clear"\nskills = ["kick"]'),
        ("P..e..X\n###.###", 'magazine = 0\nexit = "clear"'),
    ],
)
def test_no_proof_where_there_is_a_chance(drawing, rest):
    assert why_unwinnable(start(drawing, rest).world) is None


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    seed=st.integers(0, 10**6),
    speed=st.sampled_from([2, 8, 20]),
    height=st.sampled_from([1, 1.7, 3]),
    length=st.sampled_from([2, 3.5, 6]),
    extras=st.sampled_from(["", "^", "e", "^=/\\", "!", "|r"]),
    dash=st.booleans(),
)
def test_play_never_leaves_the_envelope(seed, speed, height, length, extras, dash):
    random = Random(seed)
    rows = [random.choices("." * 22 + "###" + extras, k=40) for _ in range(14)]
    rows[12][20], rows[13][20], rows[0][0] = "P", "#", "X"
    tuning = f"[tuning]\nrun_speed = {speed}\njump_height = {height}\njump_length = {length}"
    drawing = "\n".join(map("".join, rows))
    env = start(drawing, 'skills = ["dash"]\n' * dash + tuning + "\nmax_health = 99")
    best, footing = prospects(env.world, armed=True), env.clone_state()
    # The cells themselves: `can_touch` would forgive one that is next to them.
    reached, boards = best._reached, best.envelope.boards
    for step in range(600):
        if step % 4 == 0:
            move = random.choice((1, 2))
        _, over, _ = env.advance((move, 0, random.random() < 0.8, 0, random.random() < 0.1))
        player = env.world.state.player
        feet = int((player.y + player.half_height - 1e-3) // 1)
        if over or feet >= 14:
            env.rewind(footing)
            continue
        assert reached >> boards.cell(int(player.x), feet) & 1
        footing = env.clone_state() if player.grounded else footing
