"""Each of the game's mods, played with and without: what it gives, and what it takes."""

from contextlib import suppress

import pytest

from rogue_env.level.mods import shipped_mods
from rogue_env.sim import events as ev
from tests.arena import STILL, Game, lane

OPEN = "P" + "." * 40 + "X"
HALL = "........\n" * 4 + "PV.....X\n########"
TOWER = "..#X\n" + "..##\n" * 8 + ".P##\n####"
ALARM = "tuning.alarm_interval = 3\n"


def how_long(game, goal, buttons="", **fields):
    with suppress(AssertionError):
        return game.until(goal, buttons, 600, **fields)
    return 1000


def peak(game, buttons, ticks):
    start = game.player.y
    return max(start - game.hold(buttons, 1).player.y for _ in range(ticks))


def uses(button, event, rest):
    game = lane(OPEN, rest, magazine=30)
    for _ in range(60):
        game.tap(button)
    return len(game.seen(event))


def rounds(mods):
    return lane(OPEN, mods).info["ammo"]


def health(mods):
    return lane(OPEN, mods).info["health"]


def running(mods):
    return lane(OPEN, mods).hold("right", 60).player.x


def leap(mods):
    game = lane(OPEN, mods).hold("right", 20)
    start = game.player.x
    game.until(ev.Landed, "right jump")
    return game.player.x - start


def jump(mods):
    return peak(lane(OPEN, mods), "jump", 60)


def climb(mods):
    return peak(Game(TOWER, mods), "right jump", 100)


def shots(mods):
    return uses("fire", ev.Fired, mods)


def kicks(mods):
    return uses("kick", ev.SkillUsed, mods + 'skills = ["kick"]')


def dashes(mods):
    return uses("dash", ev.SkillUsed, mods + 'skills = ["dash"]')


def decoys(mods):
    return uses("gadget", ev.SkillUsed, mods)


def recall_reach(mods):
    """Of rounds that drop at several distances, how many come back."""
    games = [lane(OPEN, mods, tuning={"burn_out": False, "round_range": d}) for d in range(1, 12)]
    return sum(game.tap("fire").wait(90).hold("recall", 50).info["ammo"] == 6 for game in games)


def round_speed(mods):
    return lane(OPEN, mods).tap("fire").wait(8).state.rounds[0].x


def kept_after_a_miss(mods):
    return -lane(OPEN, mods).tap("fire").wait(90).info["rounds_lost"]


def kept_after_concrete(mods):
    return -lane("P....#X", mods).tap("fire").wait(60).info["rounds_lost"]


def hurt(game):
    game.player.health = 1
    return game


def healing_by_kills(mods):
    return hurt(lane("P..eeeee.MX", mods + STILL)).tap("fire").wait(40).info["health"]


def healing_by_small_medkit(mods):
    return hurt(lane("P+...X", mods)).hold("right", 20).info["health"]


def healing_by_large_medkit(mods):
    return hurt(lane("PH...X", mods + "tuning.max_health = 9")).hold("right", 20).info["health"]


def at_the_reclaimer(mods):
    return Game(HALL, mods + "magazine = 1").tap("down fire").wait(15)


def health_after_a_reclaim(mods):
    return at_the_reclaimer(mods).hold("recall", 110).info["health"]


def reclaim_speed(mods):
    return -how_long(at_the_reclaimer(mods), ev.Reclaimed, "recall")


def calm(mods):
    return how_long(lane(OPEN, mods + ALARM), ev.AlarmRose)


def mercy(mods):
    game = lane("P^^^^^^^^^^^^^^^^^^^^^^^^^^X", mods)
    game.until(ev.Hit, "right")
    return how_long(game, ev.Hit, "right")


def footing(mods):
    game = lane(".......P.e.X", mods + STILL)
    game.until(ev.Hit, "right")
    return game.wait(50).player.x - game.seen(ev.Hit)[0].x


def kills_in_a_row_of_robocops(mods):
    return len(lane("P..r.r.r..X", mods + STILL).tap("fire").wait(40).seen(ev.Killed))


def rounds_back_off_a_robocop(mods):
    return lane("P..r" + "." * 20 + "X", mods + STILL).tap("fire").wait(60).info["ammo"]


def with_the_next_barrel(row, mods):
    return lane(row, mods + STILL).tap("swap").tap("fire")


def kills_behind_glass(mods):
    return len(with_the_next_barrel("P..|.e..X", mods).wait(30).seen(ev.Killed))


def rounds_in_a_shot(mods):
    return len(with_the_next_barrel(OPEN, mods).seen(ev.Fired))


def kept_after_bowling_at_concrete(mods):
    return -with_the_next_barrel("P......#X", mods).wait(240).info["rounds_lost"]


def warning(mods):
    tables = '[[door]]\nat = "D"\n[[lock_in]]\ncorners = "()"\ndoors = "D"\n'
    tables += '[[hatch]]\nat = "1"\nwaves = ["e"]'
    game = Game("#(.......D.\n#.P....1)DX\n###########", mods + tables)
    game.until(ev.EnemyEntered)
    return game.state.tick


def stun(mods):
    game = lane("Pe......X", mods + 'skills = ["kick"]').tap("kick")
    return game.until(lambda: game.enemy("thug").mode != "stunned")


def health_after_a_canister(mods):
    game = lane("P.k....X", mods)
    before = game.info["health"]
    return game.tap("down fire").wait(15).tap("fire").wait(40).info["health"] - before


def health_after_spikes(mods):
    game = lane("P.^^....X", mods)
    before = game.info["health"]
    return game.hold("right", 30).info["health"] - before


def steering(mods):
    game = lane(OPEN, mods).hold("fire", 1).hold("fire up", 22)
    return game.player.y - game.state.rounds[0].y


def thugs_slowness(buttons, mods):
    game = lane("X...P........e", mods).hold(buttons, 15)
    start = game.enemy("thug").x
    return -abs(game.hold(buttons, 40).enemy("thug").x - start)


def slowness_with_fire_held(mods):
    return thugs_slowness("up fire", mods)


def slowness(mods):
    return thugs_slowness("", mods)


def gust(mods):
    return lane("P..e.......X", mods + STILL).hold("up fire", 50).enemy("thug").x


def meter_fills(mods):
    return len(lane("P..eee.MX", mods + STILL).tap("fire").wait(40).seen(ev.MeterFilled))


def unseen_time(mods):
    return how_long(lane("P.........r#X", mods + "tuning.enemies.robocop.speed = 0.1"), ev.Attacked)


def wildness(mods):
    game = lane("P......rX", mods)
    game.until(ev.Attacked)
    shot = game.wait(1).state.shots[0]
    straight = lane("P......rX", mods + "tuning.aim_error = 0")
    straight.until(ev.Attacked)
    return abs(shot.vy - straight.wait(1).state.shots[0].vy)


# More is better in every measure.
GAINS_AND_PRICES = {
    "magnet": ([recall_reach], [shots]),
    "drum": ([rounds], [running]),
    "plating": ([health], [rounds]),
    "rubber": ([kept_after_a_miss], [round_speed]),
    "soft_point": ([kept_after_concrete], [recall_reach]),
    "leech": ([healing_by_kills], [healing_by_small_medkit, healing_by_large_medkit]),
    "loyalty": ([health_after_a_reclaim], [calm]),
    "sprinter": ([running, leap], [mercy]),
    "springs": ([jump], [footing]),
    "gecko": ([climb], [health]),
    "decoy": ([decoys], [kicks]),
    "tungsten": ([round_speed, kills_in_a_row_of_robocops], [rounds_back_off_a_robocop]),
    "rail": ([kills_behind_glass], [warning]),
    "scatter": ([rounds_in_a_shot], [stun]),
    "roller": ([kept_after_bowling_at_concrete], [health_after_a_canister]),
    "guided": ([steering], [reclaim_speed]),
    "focus": ([slowness_with_fire_held], [slowness]),
    "bellows": ([gust], [dashes]),
    "adrenaline": ([meter_fills], [health_after_spikes]),
    "medic": ([healing_by_small_medkit, healing_by_large_medkit], [health_after_a_reclaim]),
    "jammer": ([calm], [wildness, unseen_time]),
    "boots": ([health_after_spikes, health_after_a_canister], [health]),
}


@pytest.mark.parametrize("name", shipped_mods())
def test_its_gain(name):
    for measure in GAINS_AND_PRICES[name][0]:
        assert measure(f'mods = ["{name}"]\n') > measure(""), measure.__name__


@pytest.mark.parametrize("name", shipped_mods())
def test_its_price(name):
    for measure in GAINS_AND_PRICES[name][1]:
        assert measure(f'mods = ["{name}"]\n') < measure(""), measure.__name__
