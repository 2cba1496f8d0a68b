"""What the generator promises: openings and medkits within reach, and gates with no seam."""

import re
from random import Random

import pytest

from rogue_env.level.corridor import GATE, LENGTH, build_district
from rogue_env.level.segments import segments, vary
from rogue_env.planning.manoeuvre import STEP
from rogue_env.players.scripted.sprinter import Sprinter, find_way
from rogue_env.sim import events as ev
from rogue_env.sim.endless.overclock import fits
from tests.overclock.lanes import IDLE, TOP_SPEED, endless, hold, lane, of, start_in

each_segment = pytest.mark.parametrize("segment", segments(), ids=lambda segment: segment.name)


def narrowest(segment):
    """Its rows with only the terrain and the hazards, after a short run-up."""
    at = max(row.find(":") for row in segment.rows())
    fill = str.maketrans(".;:", "||.")
    rows = [re.sub("[erd+]", ".", row) for row in segment.rows()]
    return ["..." + row[:at] + row[at].translate(fill) + row[at + 1 :] for row in rows]


def medkits(rows):
    return [(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char == "+"]


def play(env, plan):
    return [event for action in plan for event in hold(env, action, STEP)]


@each_segment
@pytest.mark.parametrize("speed", [8, 11, 15])
def test_each_narrowest_opening_is_passed_unhurt(segment, speed):
    for delay in range(STEP):
        env = lane(" ".join(narrowest(segment)), tuning={"sweep_start": speed, "sweep_top": speed})
        hold(env, IDLE, delay)
        bot, events = Sprinter(), []
        while env.world.next_barrier:
            events += hold(env, bot(env), STEP)
        assert len(of(ev.Threaded, events)) == 1 and not of(ev.Hit, events)


@pytest.mark.parametrize("corridor", range(8))
def test_every_opening_of_a_corridor_is_reached_at_the_top_speed(corridor):
    env = endless(tuning=TOP_SPEED | {"max_health": 99})
    first = 1 + corridor % 4 * 2
    start_in(env, build_district(corridor, first, env.source.tuning), corridor)
    bot = Sprinter()
    while env.world.run.district < first + 2:
        env.advance(bot(env))
    assert env.world.run.openings >= 16
    assert env.world.run.crashes == 0


@each_segment
def test_every_place_for_a_medkit_can_be_reached_on_the_way_to_the_opening(segment):
    for x, y in medkits(segment.rows()):
        rows = narrowest(segment)
        rows[y] = rows[y][: x + 3] + "+" + rows[y][x + 4 :]
        env = lane(" ".join(rows), tuning=TOP_SPEED)
        env.world.state.player.health = 1
        box, barrier = env.world.level.items[0].box, env.world.next_barrier

        def goal(player, box=box, barrier=barrier):
            player.health += player.overlaps(*box)
            if player.x > box[2] + 1 and player.health == 1:
                return False
            return fits(player, barrier) if player.x >= barrier.x else None

        events = play(env, find_way(env.world, goal, caution=1) or [])
        assert of(ev.Healed, events) and of(ev.Threaded, events), (x, y)


def test_a_segment_has_at_most_one_medkit_at_a_random_place():
    for segment in segments():
        placed = [medkits(vary(segment, 1, Random(seed))) for seed in range(100)]
        assert {len(places) for places in placed} == {0, 1}
        places = {place for places in placed for place in places}
        assert places <= set(medkits(segment.rows())) and len(places) > 2


@pytest.mark.parametrize("number", [1, 2, 7])
def test_the_ends_of_two_districts_are_alike(number):
    this, following = build_district(5, number).level, build_district(5, number + 1).level
    overlap = this.width - LENGTH - 1
    assert [row[LENGTH:-1] for row in this.tiles] == [row[:overlap] for row in following.tiles]
    assert all(GATE + 21 < spawn.x < LENGTH for spawn in this.spawns)


def test_corridors_differ_and_later_districts_are_harder():
    def enemies(number):
        return sum(len(build_district(seed, number).level.spawns) for seed in range(8)) / 8

    assert len({build_district(seed, 1).level.tiles for seed in range(8)}) == 8
    assert 6 < enemies(1) < enemies(7) - 3
