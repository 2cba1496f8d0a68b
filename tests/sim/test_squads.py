"""A squad's high ground is kept up as its gunners move, and must never go stale."""

from random import Random

import pytest

from rogue_env.sim.enemies.squads import Squad
from tests.arena import Game
from tests.env.episodes import random_actions

# Wider than the range within which enemies are awake, with two squads mixed on every storey.
CROWD = r"""
    MMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMM
    M............................................................M
    M.....1.2............1..............2.1...........2..........M
    M....=====.........====............=====........====.........M
    M..........2.1.............1.2............1..2..........1....M
    M.........=====...........=====..........======........===...M
    M................./#\........................................M
    M..1..2...C..1.../###\..2....P...1..c..2...1....2..1...2....XM
    MMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMM
"""
TABLES = """
    magazine = 12
    skills = ["dash", "vault", "kick", "decoy"]
    enemy = [{ at = "1", kind = "gunner", squad = "a" }, { at = "2", kind = "gunner", squad = "b" }]
"""
PERCH = 1.5


@pytest.mark.parametrize("seed", range(6))
def test_the_high_ground_is_always_what_it_would_be_if_worked_out_afresh(seed):
    game, seen = Game(CROWD, TABLES, seed, frame_skip=4, invulnerable=True), set()
    env = game.env.unwrapped

    def check(world):
        for name in "ab":
            members = [enemy for enemy in world.awake if enemy.memory.squad == name]
            squad = world.squads.squad(name, world.awake)
            assert list(map(id, squad.members)) == list(map(id, members))
            if members:
                highest = min(enemy.y for enemy in members)
                afresh = tuple(enemy.index for enemy in members if enemy.y < highest + PERCH)
                assert tuple(enemy.index for enemy in squad.perched()) == afresh
                seen.add(afresh)

    env.after_tick, earlier = check, env.clone_state()
    for step, action in enumerate(random_actions(500, seed)):
        if step == 250:
            assert game.state.kills
            env.rewind(earlier)
        game.step(action)
    assert len(seen) > 6  # the high ground did change


def test_nor_does_it_go_stale_in_moves_that_play_seldom_makes():
    """Such as one of two equally high gunners rising, which leaves a third too far below."""
    random, squad = Random(0), Squad()
    squad.members = Game(CROWD, TABLES).state.enemies[:4]
    for _ in range(500):
        mover = random.choice(squad.members)
        from_y, mover.y = mover.y, random.randrange(6) / 2
        squad.note_move(from_y, mover.y)
        highest = min(enemy.y for enemy in squad.members)
        afresh = [enemy.index for enemy in squad.members if enemy.y < highest + PERCH]
        assert [enemy.index for enemy in squad.perched()] == afresh
