"""How far an objective says that it has come, from the start of a level to its end."""

from itertools import groupby

from rogue_env.players.scripted.pilot import Pilot
from rogue_env.sim import events as ev
from tests.arena import STILL, lane
from tests.sim.test_boss import hall

SWITCHES = 'switch = [{ at = "1" }]\n'


def standing(game):
    """Progress, milestones, the progress that is rewarded as such, and whether it is met."""
    objectives, state = game.world.objectives, game.state
    assert objectives.is_met(state) == state.unlocked
    return (
        objectives.progress(state),
        objectives.milestones(state),
        objectives.rewarded_progress(state),
        objectives.is_met(state),
    )


def test_a_clear_out_counts_kills_and_leaves_their_reward_to_the_kill_term():
    game = lane("P...r.r.r.X", 'exit = "clear"\n' + STILL)
    for kills in range(4):
        assert standing(game) == (kills, kills, 0, kills == 3)
        left = game.world.objectives.enemies_to_kill(game.state)
        assert [enemy.index for enemy in left] == list(range(kills, 3))
        if left:
            game.tap("fire").until(ev.Killed)
            game.wait(30)


def test_a_clear_out_does_not_ask_for_what_cannot_be_killed():
    game = lane("P...r.X", 'exit = "clear"\nhunter = { delay = 60 }\n' + STILL)
    assert [enemy.kind for enemy in game.world.objectives.enemies_to_kill(game.state)] == [
        "robocop"
    ]
    game.tap("fire").until(ev.Killed)
    assert standing(game) == (1, 1, 0, True) and game.enemy("hunter").health


def test_a_kill_is_no_progress_toward_an_open_exit_but_a_switch_is():
    game = lane("1.P...r.X", SWITCHES + STILL)
    game.tap("fire").until(ev.Killed)
    assert standing(game) == (0, 0, 0, True)
    assert game.world.objectives.switches_to_throw(game.state) == 0
    game.until(ev.SwitchedOn, "left")
    assert standing(game) == (1, 1, 1, True)


def test_an_exit_that_needs_switches_asks_for_those_still_off():
    game = lane("P.1..1..X", 'exit = "switches"\n' + SWITCHES)
    for thrown, wanted in enumerate([0b11, 0b10, 0b00]):
        assert standing(game) == (thrown, thrown, thrown, not wanted)
        assert game.world.objectives.switches_to_throw(game.state) == wanted
        if wanted:
            game.until(ev.SwitchedOn, "right")


def test_a_boss_fight_counts_its_start_each_wound_and_each_switch():
    game, pilot, story = hall(), Pilot(0), []
    env, objectives = game.env.unwrapped, game.world.objectives

    def note(world):
        state = world.state
        live = sum(map(world.is_live, world.level.switches))
        needs_rounds = objectives.why_rounds_are_needed(state) is not None
        story.append((objectives.fight.weakness(state), live, needs_rounds, *standing(game)))

    env.frame_skip, env.after_tick = 4, note
    while not game.over:
        game.step(pilot(env))
    assert game.info["is_success"]
    assert [step for step, _ in groupby(story)] == [
        (None, 0, True, 0, 0, 0, False),
        ("stun", 0, True, 0, 1, 0, False),  # only a search counts getting into the arena
        ("stun", 0, True, 1, 2, 1, False),
        ("ricochet", 0, True, 2, 3, 2, False),
        ("ricochet", 0, True, 3, 4, 3, False),
        ("pit", 2, False, 4, 5, 4, False),
        ("pit", 1, False, 5, 6, 5, False),
        ("pit", 0, False, 6, 7, 6, False),
        (None, 0, False, 8, 9, 8, True),  # the fall takes all the health that it has left
    ]
