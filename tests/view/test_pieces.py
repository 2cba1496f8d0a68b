"""The pieces of fights and puzzles, in the picture and in the pixel observation."""

import numpy as np
import pytest

from rogue_env.planning.forecast import forecast_aim
from rogue_env.sim import events as ev
from rogue_env.sim.damage import destroy
from rogue_env.view.figures.aim import at_stake
from rogue_env.view.figures.bystanders import bystander_pose
from rogue_env.view.miniature import draw_miniature
from rogue_env.view.overlay.hud import objective
from rogue_env.view.overlay.markers import unseen_threats
from rogue_env.view.overlay.prompts import offer
from rogue_env.view.palette import CYAN, GREEN, PINK, RED, TAN, WHITE, YELLOW
from tests.arena import STILL, lane
from tests.view.watched import Watched
from tests.view.yard import TABLES, YARD


def yard(x, y=6.56):
    game = Watched(YARD, TABLES, invulnerable=True)
    game.player.x, game.player.y = x, y
    game.world.wake()
    return game.wait(1)


def around(game, x, y, reach=8):
    left, top = game.presentation._camera.at(x, y)
    return np.s_[left - reach : left + reach, top - reach : top + reach]


def stakes(game):
    shot = forecast_aim(game.world.scene(), game.player)
    return tuple(map(len, at_stake(game.world, game.player, shot)))


@pytest.mark.parametrize(
    ("row", "canisters", "bystanders"),
    [
        ("#P...b..M.X", 0, 1),
        ("#P..#.b.k.X", 0, 0),
        ("#P....k.k.b.X", 2, 1),
        ("#P....k#k.b.X", 1, 0),
    ],
)
def test_the_aim_marker_warns_of_what_a_shot_then_does(row, canisters, bystanders):
    game = lane(row).wait(2)
    assert stakes(game) == (canisters, bystanders)
    game.tap("fire").wait(60)
    assert (len(game.seen(ev.Exploded)), len(game.seen(ev.BystanderKilled))) == (
        canisters,
        bystanders,
    )


def test_the_aim_marker_warns_of_a_scatter_s_upper_rounds():
    game = Watched("#.......b...\n#PS.....=..X\n############")
    assert stakes(game) == (0, 0)
    game.until(ev.PickedUp, "right")
    assert stakes(game) == (0, 1)
    game.until(ev.BystanderKilled, "fire")


def test_a_lock_in_counts_its_waves_and_its_hatches_warn():
    game = yard(33.5).wait(10)
    assert objective(game.world) == "Wave 1/3, 8 left"
    for kind in ("warden", "thug"):
        destroy(game.world, game.enemy(kind), "saw")
    game.wait(40)
    assert objective(game.world) == "Wave 2/3, 6 left"
    assert game.count(RED, around(game, 36.5, 5.2), hud=False) > 20
    assert not unseen_threats(game.world, game.presentation._camera)  # the room is framed


def test_a_lock_in_too_wide_to_frame_points_at_its_last_enemy():
    rest = '[[lock_in]]\ncorners = "()"\ndoors = "D"\n[[door]]\nat = "D"\n' + STILL
    game = Watched(f"#(P{'.' * 40}e)DX", rest).wait(10)
    assert game.count(RED, np.s_[450:, 46:190]) > 30


def test_the_reclaimer_is_offered_and_marked_only_when_it_is_the_way_on():
    game = Watched(f"#PV..#.e{'.' * 9}X", 'exit = "clear"\n' + STILL, magazine=1)
    assert game.presentation.markers.most_pressing(game.world).colour != PINK
    game.until(ev.RoundLost, "fire")
    assert game.presentation.markers.most_pressing(game.world).colour == PINK
    game.hold("right", 8).hold("recall", 24)
    assert "1 health" in offer(game.world).text and 0.4 < offer(game.world).done < 0.6
    game.until(ev.Reclaimed, "recall")
    assert game.presentation.markers.most_pressing(game.world).colour != PINK


def test_a_hand_door_prompts_only_when_it_can_be_pulled():
    game = yard(25.5)
    assert not offer(game.world)
    game.until(lambda: offer(game.world), "right")
    game.until(ev.DoorMoved, "down", limit=2, opened=False)
    assert not offer(game.world)


def test_a_plate_lights_its_wire_and_a_timed_door_counts_down():
    game = yard(19.4).wait(60)
    assert not game.count(GREEN, around(game, 23, 7.4), hud=False)
    game.until(ev.PlateChanged, "right")
    assert game.wait(20).count(GREEN, around(game, 23, 7.4), hud=False)
    game.until(ev.PlateChanged, "left", on=False)
    assert game.wait(20).count(YELLOW, around(game, 24.5, 5.5), hud=False) > 10
    assert game.wait(120).count(RED, around(game, 24.5, 5.5), hud=False) > 10


def test_a_crumbled_floor_is_not_drawn():
    game = Watched("#P.....X\n###%####\n#......#\n#......#\n########")
    assert game.count(TAN, around(game, 3.5, 1.2, 3), hud=False)
    game.until(ev.FloorChanged, "right", how="cracked")
    game.hold("right", 20).wait(70)
    assert not game.count(TAN, around(game, 3.5, 1.2, 3), hud=False)
    assert not game.count(WHITE, around(game, 3.5, 1.1, 3), hud=False)  # nor as a plain ledge


def test_a_captive_is_marked_until_it_is_saved_and_then_speaks():
    game = yard(48.5)
    captive = game.state.enemies[game.world.level.executions[0].bystander]
    assert bystander_pose(game.world, captive) == "captive"
    game.player.x = 32.5
    assert game.wait(1).presentation.markers.most_pressing(game.world).at[0] == captive.x
    game.player.x = 48.5
    destroy(game.world, game.enemy("thug"), "saw")
    game.until(ev.BystanderHelped, "right")
    assert game.presentation.boards.shown.text == "Take this, and go."


def test_a_checkpoint_lights_up_and_going_back_keeps_only_the_earlier_scorches():
    game = Watched("#P....k.&.....k..M.X\n" + "#" * 20, magazine=3)
    assert not game.count(CYAN, around(game, 9, 0, 6), hud=False)
    game.until(ev.Exploded, "fire")
    game.until(ev.CheckpointReached, "right")
    game.until(ev.Exploded, "fire")
    game.env.reset(options={"checkpoint": True})
    assert game.wait(40).count(CYAN, around(game, 9, 0, 6), hud=False)
    assert [round(blast.x - 0.5) for blast in game.presentation._marks._scorches] == [6]


def test_anti_matter_leaves_a_hole_until_the_level_is_begun_again():
    game = Watched(f"#P..MMM{'.' * 30}X", "[tuning]\nantimatter_shots = 2")
    game.renderer.options.shake = False
    wall = around(game, 5.5, 0.4, 3)
    whole = game.picture(hud=False)[wall]
    game.tap("swap").tap("fire").wait(60)
    assert (game.picture(hud=False)[wall] != whole).any(axis=2).all()
    game.env.reset(seed=0)
    assert np.array_equal(game.picture(hud=False)[wall], whole)


def test_each_piece_has_its_own_look_in_the_pixel_observation():
    tables = {
        "1": '[[plate]]\nat = "1"',
        "2": '[[door]]\nat = "2"\nby_hand = true',
        "3": '[[supply]]\nat = "3"\nkind = "crate"',
    }
    chars = ".=%cCkebwV&A!123"
    games = (lane(f"#P.#{char}#.X", tables.get(char, "")) for char in chars)
    assert len({draw_miniature(game.world).tobytes() for game in games}) == len(chars)
