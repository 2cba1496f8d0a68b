"""Signs, the goal's marker, marks, the big PULSE, its fall, and a district coming free."""

from itertools import pairwise

import numpy as np
import pygame
import pytest

from rogue_env.planning.forecast import forecast_aim
from rogue_env.sim import events as ev
from rogue_env.sim.damage import destroy
from rogue_env.view.downfall import HELD_TICKS
from rogue_env.view.figures.enemies import enemy_picture
from rogue_env.view.palette import GREEN, INK, ORANGE, PINK, SKIN, WHITE, YELLOW
from rogue_env.view.renderer import Renderer
from rogue_env.view.scenery.themes import freed, themes
from rogue_env.view.sheets import read_sheet
from tests.arena import STILL
from tests.view.watched import PAST_THE_TITLE, Watched

SIGNS = """
[[sign]]
at = "1"
text = "Mind the gap between the train and the platform, and the one after it."
[[sign]]
at = "2"
text = "Told you."
"""
ARENA = """
    MMMMMMMMMMMMMMMMMMMMMM
    M..M(...............MM
    M..M................MM
    M..E................MM
    M..E.......f........MM
    M]PE...........B..X)MM
    MMMMMMMMMMGGGGMMMMMMMM
    MMMMMMMMMM....MMMMMMMM
"""
FIGHT = """
[arena]
corners = "()"
gate = "E"
floor = "G"
retry = "]"
[[door]]
at = "E"
[[door]]
at = "G"
[[switch]]
at = "f"
opens = "G"
"""
BIG = "[tuning.enemies.pulse]\nwidth = 2.25\nheight = 2.5\n"


def test_signs_come_up_early_and_each_is_given_time_to_be_read_at_a_run():
    game = Watched(f"#P{'.' * 10}1{'.' * 8}2{'.' * 90}X", SIGNS).wait(PAST_THE_TITLE)
    boards, (first, second) = game.presentation.boards, game.world.level.signs
    assert not game.count(WHITE, np.s_[:, 46:186])
    game.until(lambda: boards.shown is first, "right")
    assert first.centre[0] - game.player.x > 5
    assert game.count(WHITE, np.s_[:, 46:186]) > 200
    assert game.until(lambda: boards.shown is second, "right") > 4 * 60
    assert game.until(lambda: not boards.shown, "right") > 60


def test_a_sign_is_not_read_through_a_wall():
    game = Watched(f"#P..#.1{'.' * 20}2X", SIGNS).wait(2)
    assert not game.presentation.boards.shown


def test_a_sign_keeps_out_of_the_line_of_fire():
    game = Watched(f"#{'.' * 15}P1{'.' * 20}2X", SIGNS).wait(PAST_THE_TITLE)
    places = set()
    for buttons in ("", "up", "left up", "jump down", "right up jump"):
        game.hold(buttons, 6).picture()
        rect, camera = game.presentation.boards.rect, game.presentation._camera
        path = [camera.at(*at) for at in forecast_aim(game.world.scene(), game.player).path]
        assert not any(map(rect.clipline, pairwise(path)))
        places.add(rect.topleft)
    assert len(places) > 1


def test_of_many_switches_only_the_next_is_marked():
    rest = 'exit = "switches"\n[[switch]]\nat = "a"'
    one, six = (Watched(f"#P{'.' * 40}{'a...' * count}X", rest) for count in (1, 6))
    assert one.count(ORANGE, np.s_[400:, 46:]) == six.count(ORANGE, np.s_[400:, 46:]) > 0


@pytest.mark.parametrize("char", "er")
def test_a_kill_leaves_a_mark_for_as_long_as_the_enemy_is_dead(char):
    def settled(game):
        game.state.tick, game.state.rounds = 500, []
        return pygame.surfarray.array3d(Renderer().draw(game.world, hud=False))

    killed, empty = (Watched(f"#P.#{one}..X", STILL) for one in (char, "."))
    alive, start = settled(killed), killed.env.unwrapped.clone_state()
    destroy(killed.world, killed.state.enemies[0], "saw")
    assert (settled(killed) != settled(empty)).any(axis=2).sum() > 30
    killed.env.unwrapped.restore_state(start)
    assert np.array_equal(settled(killed), alive)


def fight(tuning=BIG):
    game = Watched(ARENA, FIGHT + tuning, invulnerable=True)
    game.until(ev.BossStage, "right")
    return game


def test_pulse_is_drawn_by_its_size_and_bares_its_heart_only_when_it_can_be_hurt():
    small, game = fight(""), fight()
    assert enemy_picture(small.world, small.enemy("pulse"), 0).get_height() < 40
    boss, looks = game.enemy("pulse"), {}
    for game.state.boss_stage in (1, 2, 3):
        for boss.mode in ("rest", "windup", "stunned"):
            looks[game.state.boss_stage, boss.mode] = pygame.surfarray.array3d(
                enemy_picture(game.world, boss, 0)
            )
    assert len({look.tobytes() for look in looks.values()}) == len(looks)
    yellow = {key: (look[36:48] == YELLOW).all(axis=2).sum() for key, look in looks.items()}
    assert [key for key, count in yellow.items() if count > 25] == [(1, "stunned")]


def fell(tuning=BIG):
    game = fight(tuning).wait(1)
    game.state.tick += 1
    destroy(game.world, game.enemy("pulse"), "pit")
    game.renderer.hear(game.world, game.world.events)
    return game


def test_the_fall_plays_out_in_held_time_and_leaves_the_room_free():
    game = fell()
    assert game.renderer.take_hit_stop() == HELD_TICKS
    for tick in range(HELD_TICKS):
        if tick % 60 == 50:
            assert (game.picture()[:, :30] == INK).all()  # the letterbox, and no HUD
        else:
            game.renderer.draw(game.world)
    assert game.count(GREEN, np.s_[:, :30]) and game.count(SKIN)
    red, green, _ = game.picture().mean(axis=(0, 1))
    assert green > red


def test_the_fall_waits_while_the_game_is_paused():
    game = fell()
    game.renderer.take_hit_stop()
    for _ in range(60):
        game.renderer.draw(game.world)
    game.renderer.options.is_paused = True
    assert (game.picture() == game.picture()).all()
    game.renderer.options.is_paused = False
    assert (game.picture() != game.picture()).any()


@pytest.mark.parametrize("taken", [False, True])
def test_the_fall_hides_nothing_of_a_game_that_goes_on(taken):
    game = fell("")
    if taken:
        game.renderer.take_hit_stop()
    for _ in range(6):
        assert game.wait(20).count(SKIN) and game.count(GREEN, np.s_[:, :30])


def test_a_won_district_comes_free_from_the_player_outward():
    game = Watched(f"#{'.' * 20}P.X{'.' * 20}")
    game.until(ev.Won, "right")
    near, far = np.s_[190:250, 100:150], np.s_[440:, 50:100]

    def light():
        picture = game.picture(hud=False)
        return [picture[area][..., 1].mean() > 75 for area in (near, far)]

    assert light() == [False, False]
    game.linger(30)
    assert light() == [True, False]
    game.linger(40)
    assert light() == [True, True] and not game.count(PINK, hud=False)


def test_every_district_shows_pulse_and_no_free_one_does():
    sheet = read_sheet("props.txt")
    for name, theme in themes().items():
        props = [prop.name for prop in freed(theme).props]
        shows_pulse = [prop for prop in props if {"v", "i"} & set("".join(sheet[prop][0]))]
        assert shows_pulse or name == "overclock"
        for prop in shows_pulse:
            held, free = sheet[prop][0], sheet[f"{prop}.free"][0]
            assert list(map(len, held)) == list(map(len, free))
