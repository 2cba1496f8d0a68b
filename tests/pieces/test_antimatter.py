import pickle

from rogue_env.sim.events import AntimatterFired, Clicked, Killed, ShruggedOff, Won
from tests.arena import Game
from tests.plain import plain

ARMED = "tuning.antimatter_shots = 2\n"
WALLED = """
    ##################
    P..e.C.MID#w.###.X
    ##################
"""


def test_a_shot_erases_all_in_its_way_and_takes_no_round():
    game = Game(WALLED, 'door = [{at = "D"}]\nhunter.delay = 0\n' + ARMED, invulnerable=True)
    game.wait(1).enemy("hunter").x = 2.0
    game.tap("swap").tap("fire")
    assert {event.kind for event in game.seen(Killed)} == {"thug", "warden", "hunter"}
    assert game.seen(AntimatterFired)[0].holes == ((7, 1), (8, 1), (10, 1), (13, 1), (14, 1))
    game.until(lambda: game.player.x > 13.6, "right")
    game.tap("fire").until(Won, "right")
    assert game.rounds == (6, 0, 0)


def test_its_shots_run_out():
    game = Game("P....X\n######", ARMED).tap("swap")
    for _ in range(3):
        game.tap("fire").wait(15)
    assert (len(game.seen(AntimatterFired)), len(game.seen(Clicked))) == (2, 1)


def test_a_snapshot_keeps_the_holes_and_an_earlier_one_fills_them():
    game = Game(WALLED, 'door = [{at = "D"}]\n' + ARMED)
    env = game.env.unwrapped
    before = env.clone_state()
    after = pickle.loads(pickle.dumps(game.tap("swap").tap("fire").env.unwrapped.clone_state()))
    end = plain(game.hold("right", 120).state)
    env.restore_state(before)
    assert game.world.terrain.is_solid(7.5, 1.5)
    env.restore_state(after)
    assert plain(game.hold("right", 120).state) == end


def test_pulse_shrugs_it_off():
    arena = """
        ##(.........#
        ##..........#
        P.E..f...B.)X
        ######GG#####
    """
    tables = """
        door = [{at = "E"}, {at = "G"}]
        switch = [{at = "f", opens = "G"}]
        arena = {corners = "()", gate = "E", floor = "G"}
        tuning.antimatter_shots = 2
    """
    game = Game(arena, tables).hold("right", 30).tap("swap").tap("fire").wait(15).tap("down fire")
    assert len(game.seen(ShruggedOff)) == 1
    assert (game.enemy("pulse").health, game.state.holes, game.state.doors_open) == (6, (), 0)
