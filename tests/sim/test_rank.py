"""The rank, and what the meter pays for in a level with a par."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rogue_env.level.load import campaign, load_level
from rogue_env.level.model import Par
from rogue_env.sim import events as ev
from rogue_env.sim.rank import RANKS, Performance, medals, performance, promotion, rank
from tests.arena import STILL, Game, lane

PAR = Par(time=60, rounds=3, style=2000)
WITH_A_PAR = "par = {time = 60}\n"


@pytest.mark.parametrize(
    ("run", "earned"),
    [
        (Performance(60, 3, 2000), "S"),
        (Performance(60, 3, 2000, ("checkpoint",)), "A"),
        (Performance(60, 3, 2000, ("bystander",)), "A"),
        (Performance(60, 2, 2000), "A"),
        (Performance(120, 3, 2000), "A"),
        (Performance(10, 3, 0), "B"),
        (Performance(180, 3, 99_000), "C"),
        (Performance(180, 0, 99_000), "D"),
    ],
)
def test_time_rounds_and_style_all_count_and_none_makes_up_for_another(run, earned):
    assert rank(PAR, run) == earned


@given(st.floats(1, 300), st.integers(0, 3), st.integers(0, 3000))
def test_each_figure_of_a_promotion_is_enough_by_itself(seconds, rounds, style):
    run = Performance(seconds, rounds, style)
    if (step := promotion(PAR, run)) is None:
        assert rank(PAR, run) == "S"
        return
    names = list(RANKS)
    assert names.index(step.rank) == names.index(rank(PAR, run)) - 1
    for field in ("seconds", "rounds", "style"):
        if (figure := getattr(step, field)) is not None:
            assert names.index(rank(PAR, run._replace(**{field: figure}))) <= names.index(step.rank)


def test_medals():
    assert medals(PAR, Performance(60, 3, 0)) == ["time", "rounds"]
    assert medals(PAR, Performance(60.1, 3, 0)) == ["rounds"]
    assert medals(PAR, Performance(60, 2, 0)) == ["time"]
    assert medals(PAR, Performance(60, 3, 0, ("bystander",))) == []


def test_a_round_that_was_bought_back_was_not_kept():
    game = lane("#PV..#X", "magazine = 1").hold("right", 6).tap("fire").wait(30)
    game.until(ev.Reclaimed, "recall")
    assert (game.info["ammo"], performance(game.world).rounds) == (1, 0)


def tricks(game):
    return [score.trick for score in game.seen(ev.Scored) if score.points]


def test_new_ground_at_a_run_pays_once():
    game = lane("P" + "." * 70 + "#X", WITH_A_PAR).hold("right", 560)
    assert tricks(game) == ["sprint"] * 2
    assert tricks(game.hold("left", 560).hold("right", 560)) == ["sprint"] * 2


def test_new_ground_at_a_stroll_pays_nothing():
    game = lane("P" + "." * 70 + "#X", WITH_A_PAR)
    for _ in range(9):
        game.hold("right", 60).wait(60)
    assert game.player.x > 60 and not tricks(game)


@pytest.mark.parametrize(("pause", "trick"), [(20, "quick_kill"), (400, "kill")])
def test_a_kill_soon_after_another_pays_more(pause, trick):
    game = lane("#e..P..e#X", WITH_A_PAR + STILL).tap("fire").wait(pause).tap("left").tap("fire")
    assert tricks(game.wait(20)) == ["kill", trick]


@pytest.mark.parametrize(("swap", "trick"), [("swap", "barrel_turn"), ("", "kill")])
def test_a_kill_with_another_barrel_pays_more(swap, trick):
    game = lane("#e...PR...e#X", WITH_A_PAR + STILL)
    game.until(ev.PickedUp, "right")
    game.tap("fire").wait(400).tap(swap).wait(30).tap("left").tap("fire")
    assert tricks(game.wait(30)) == ["kill", trick]


def catch(game):
    game.tap("left").tap("fire").until(ev.RoundRecovered)


def parry(game):
    game.tap("right")
    game.until(lambda: any(0 < shot.x - game.player.x < 1.8 for shot in game.state.shots))
    game.until(ev.Parried, "kick")


def kill_one_who_returns(game):
    game.until(lambda: game.enemy("thug").is_present)
    game.tap("left").tap("fire").until(ev.RoundRecovered)


def run_about(game):
    game.hold("right jump", 12).wait(40).until(lambda: game.player.x < 7, "left")


LOOPS = [
    loop
    for size in (2, 3)
    for loop in combinations((catch, parry, kill_one_who_returns, run_about), size)
]


@pytest.mark.parametrize("loop", LOOPS, ids=lambda loop: "+".join(t.__name__ for t in loop))
def test_no_loop_of_tricks_earns_a_top_rank(loop):
    enemies = """enemy = [
        {at = "1", kind = "thug", still = true, returns = true},
        {at = "2", kind = "warden", still = true},
    ]"""
    rules = 'skills = ["kick"]\nmagazine = 1\npar = {time = 60}\n' + enemies
    game = Game("M.1...P......2..MX\n" + "#" * 18, rules, invulnerable=True, time_limit=999)
    for lap in range(8):
        for trick in loop:
            trick(game.wait(30))
        if lap == 3:
            early = game.info["score"]
    assert game.info["score"] == early
    flawless = performance(game.world)._replace(seconds=1, rounds=9)
    assert {rank(load_level(name).par, flawless) for name in campaign()} == {"B"}
