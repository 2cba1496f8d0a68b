"""The picture of a game in play."""

import subprocess
import sys
from itertools import pairwise

import gymnasium
import numpy as np
import pygame
import pytest

import rogue_env
from rogue_env.level.corridor import GATE, LENGTH
from rogue_env.level.load import load_level
from rogue_env.sim import events as ev
from rogue_env.sim.buttons import press
from rogue_env.sim.world import World
from rogue_env.view.camera import Camera
from rogue_env.view.figures.enemies import enemy_picture
from rogue_env.view.overlay.hud import objective
from rogue_env.view.palette import GREEN, ORANGE, RED, SKIN, VIOLET, WHITE, YELLOW, health_colour
from rogue_env.view.renderer import Renderer
from rogue_env.view.scenery.site import Site
from tests.arena import STILL, Game, action, level_source
from tests.plain import plain
from tests.view.watched import PAST_THE_TITLE, Watched


def test_stepping_without_pictures_does_not_load_pygame():
    program = """
import sys, gymnasium
for obs_type in ("state", "pixels"):
    env = gymnasium.make("rogue_env:Rogue-v0", obs_type=obs_type, render_mode="rgb_array")
    env.reset(seed=0)
    env.step([2, 0, 1, 1, 0])
print("pygame" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.strip() == "False", done.stderr


@pytest.mark.parametrize("level", rogue_env.campaign())
def test_rendering_changes_nothing_in_the_game(level):
    seen = gymnasium.make("rogue_env:Rogue-v0", level=level, render_mode="rgb_array")
    unseen = gymnasium.make("rogue_env:Rogue-v0", level=level)
    seen.reset(seed=3), unseen.reset(seed=3), seen.action_space.seed(0)
    for _ in range(120):
        buttons = [2, *seen.action_space.sample()[1:]]
        assert np.array_equal(seen.step(buttons)[0], unseen.step(buttons)[0])
        assert seen.render().shape == (270, 480, 3)
    assert plain(seen.unwrapped.world.state) == plain(unseen.unwrapped.world.state)


@pytest.mark.parametrize("frame_skip", [1, 4, 8])
def test_the_environment_shows_effects_at_any_frame_skip(frame_skip):
    game = Game("#P.e...M.X\n##########", STILL, frame_skip=frame_skip, render_mode="rgb_array")
    game.env.render()
    game.until(ev.Killed, "fire")
    shown = game.env.render()
    assert np.array_equal(shown, game.env.render())  # heard once, however often it is drawn
    deaf = pygame.surfarray.array3d(Renderer().draw(game.world, hud=False)).swapaxes(0, 1)
    assert (shown == WHITE).all(axis=2)[150:].sum() > (deaf == WHITE).all(axis=2)[150:].sum()


@pytest.mark.parametrize(
    "drawing",
    [
        "PX",
        "P.X\n###",
        "X..\n" + "...\n" * 3000 + "P..\n###",
        "P" + "." * 24_998 + "X\n" + ("#" * 25_000 + "\n") * 3,
        "X" + ("." * 315 + "\n") * 150 + "P\n" + ("#" * 316 + "\n") * 150,
    ],
    ids=["no floor", "tiny", "tall", "long", "square"],
)
def test_the_player_is_on_screen_in_a_level_of_any_shape(drawing):
    world, renderer = World(load_level(level_source(drawing)), 0), Renderer()
    for _ in range(20):
        world.tick(press(jump=1))
        picture = pygame.surfarray.array3d(renderer.draw(world, hud=False))
        assert (picture == SKIN).all(axis=2).any()


def test_the_camera_leads_the_player_smoothly():
    game = Game(f"{'.' * 60}P{'.' * 60}X\n{'#' * 122}")
    camera = Camera(game.world)
    for buttons, side in (("right", 1), ("left", -1)):
        lefts = []
        for _ in range(150):
            game.step(buttons)
            camera.follow(game.world, 1, game.state.tick)
            lefts.append(camera.left)
        assert 24 < side * (240 - camera.at(game.player.x, game.player.y)[0]) < 64
        assert max(abs(after - before) for before, after in pairwise(lefts)) <= 6


def test_a_room_of_one_screen_is_shown_whole_and_stands_still():
    game = Game("\n".join(["#" * 30, *[f"#{'.' * 28}#"] * 14, f"#P{'.' * 26}X#", "#" * 30]))
    camera, corners = Camera(game.world), set()
    for _ in range(60):
        game.step("right jump")
        camera.follow(game.world, 1, game.state.tick)
        corners.add((camera.at(1, 1), camera.at(29, 16)))
    assert corners == {((16, 22), (464, 262))}


def test_the_camera_keeps_up_with_a_long_fall():
    game = Game("P.X\n" + "...\n" * 200 + "###", "[tuning]\njump_height = 10\njump_length = 4")
    camera = Camera(game.world)
    while not game.player.grounded:
        game.step()
        camera.follow(game.world, 1, game.state.tick)
        assert 46 < camera.at(game.player.x, game.player.y)[1] < 240


def test_a_new_or_rewound_world_starts_clean():
    game = Watched("#P.e...M.X", STILL)
    first, start = game.picture(), game.env.unwrapped.clone_state()
    game.until(ev.Killed, "fire")
    game.env.unwrapped.restore_state(start)
    assert np.array_equal(game.picture(), first)
    game.until(ev.Killed, "fire")
    game.env.reset(seed=0)
    assert np.array_equal(game.picture(), first)


def test_the_marker_says_whether_the_round_comes_back():
    metal, concrete = (Watched(f"#P....{wall}{'.' * 60}X") for wall in "M#")
    assert metal.count(GREEN, hud=False) > 10 and not metal.count(RED, hud=False)
    assert concrete.count(RED, hud=False) > 10 and not concrete.count(GREEN, hud=False)


def test_the_full_aim_line_adds_to_the_marker():
    game = Watched("#P........M.X")
    plain = game.picture()
    game.renderer.options.full_aim_line = True
    assert (game.picture() != plain).any(axis=2).sum() > 25


@pytest.mark.parametrize("magazine", [1, 12, 13, 99])
def test_every_round_has_its_own_mark_on_the_hud(magazine):
    game, pips, looks = Watched("#PM.X", magazine=magazine), np.s_[24:97, 15:29], set()
    for lost in range(magazine + 1):
        game.state.ammo, game.state.rounds_lost = magazine - lost, lost
        looks.add(game.picture()[pips].tobytes())
    assert len(looks) == magazine + 1


def test_the_objective_follows_the_exit_rule():
    game = Watched("#P.e.M.X", f'exit = "clear"\n{STILL}')
    assert objective(game.world) == "Enemies left: 1"
    game.until(ev.Killed, "fire")
    assert objective(game.world) == "Reach the exit"


def test_switches_and_then_the_exit_are_pointed_out():
    rest = 'exit = "switches"\n[[switch]]\nat = "a"\n[[terminal]]\nat = "t"\ntext = ""'
    game, right_edge = Watched(f"#P.t{'.' * 40}a{'.' * 60}X", rest), np.s_[440:, 46:]
    assert game.count(ORANGE, right_edge)
    assert not game.wait(320).count(ORANGE, right_edge)
    game.until(ev.TerminalRead, "right")
    assert game.count(ORANGE, right_edge)
    game.until(ev.ExitUnlocked, "right")
    assert game.count(GREEN, right_edge)


def test_a_round_left_behind_is_marked_at_the_edge():
    game, left_edge = Watched(f"#P..M{'.' * 70}X"), np.s_[:30, 46:]
    game.tap("fire").hold("right jump", 20).hold("right", 300)
    assert game.rounds[1] == 1 and game.count(YELLOW, left_edge)


def test_the_hunter_is_announced_and_pinged():
    game = Watched(f"#P{'.' * 90}X", "[hunter]\ndelay = 6")
    assert not game.wait(PAST_THE_TITLE).count(VIOLET)
    game.until(ev.HunterAnnounced)
    assert game.wait(15).count(VIOLET, np.s_[:, 70:100]) > 300
    game.hold("right", 400).until(ev.HunterPinged)
    assert game.count(VIOLET, np.s_[:70, 46:])


@pytest.mark.parametrize("row", ["#P....r", "#P....g", "#P..l", "#P...d", "#P.....y#"])
def test_a_wind_up_is_shown_in_red(row):
    game = Watched(f"{row}M{'.' * 40}X")
    before = game.count(RED)
    game.until(ev.Telegraphed)
    assert game.wait(2).count(RED) >= before + 10


def test_sight_is_drawn_and_stops_at_a_wall():
    drawing = "#.....#.....#.\n" * 4 + "#P....#....r#X\n" + "#" * 14
    seeing = Watched(drawing)
    blind = Watched(drawing, "[tuning.enemies.robocop]\nsight = 0")
    lit = np.flatnonzero((seeing.picture(hud=False) != blind.picture(hud=False)).any(axis=(1, 2)))
    camera = Camera(seeing.world)
    assert abs(lit.min() - camera.at(7, 0)[0]) <= 1
    assert abs(lit.max() - camera.at(seeing.enemy("robocop").x, 0)[0]) <= 10


def test_a_cloaked_lurker_is_faint_but_there():
    empty = Watched("#P..M.........X").picture(hud=False).astype(int)

    def contrast(char):
        rest = "[tuning.enemies.lurker]\nsight = 0"
        return np.abs(Watched(f"#P..M....{char}....X", rest).picture(hud=False) - empty).sum()

    assert 0 < contrast("l") < contrast("e") / 3


def test_an_enemy_without_art_borrows_some_by_its_traits():
    game = Watched("#P..e..r..X")
    for enemy in game.state.enemies:
        own = enemy_picture(game.world, enemy, 0)
        stranger = enemy.copy()
        stranger.kind = "new"
        borrowed = enemy_picture(game.world, stranger, 0)
        assert np.array_equal(*map(pygame.surfarray.array_alpha, (own, borrowed)))
        assert not np.array_equal(*map(pygame.surfarray.array3d, (own, borrowed)))


def test_a_kill_asks_once_for_a_hit_stop():
    game = Watched("#P...e..M.X", STILL)
    assert game.tap("fire").renderer.take_hit_stop() == 0
    game.until(ev.Killed)
    assert [game.renderer.take_hit_stop() > 0 for _ in range(2)] == [True, False]


def test_death_plays_out_while_the_world_stands_still():
    game = Watched("#P.^....X", "[tuning]\nmax_health = 1")
    game.until(ev.Died, "right")
    state, heads = plain(game.state), []
    for _ in range(2):
        for _ in range(1 + 70 * len(heads)):
            game.renderer.linger(game.world)
        heads.append(np.nonzero((game.picture(hud=False) == ORANGE).all(axis=2))[1].min())
    assert heads[1] > heads[0]
    assert plain(game.state) == state


def test_a_ghost_is_drawn_where_it_is():
    game = Watched("#P..........X")
    ghost = game.world.fork()
    ghost.state.player.x += 5
    changed = np.flatnonzero((game.picture(ghost=ghost) != game.picture()).any(axis=(1, 2)))
    assert abs(changed.mean() - Camera(game.world).at(ghost.state.player.x, 0)[0]) < 5


def flashes(game, buttons, area):
    """The most times in a second that the picture brightens suddenly."""
    light = []
    for tick in range(180):
        game.step(buttons(tick))
        light.append(game.picture(hud=False)[area].mean(axis=2))
    jumps = np.diff(np.median(light, axis=(1, 2))) > 4  # the median ignores stray specks
    starts = jumps[1:] & ~jumps[:-1]
    return np.convolve(starts, np.ones(60), "valid").max()


@pytest.mark.parametrize(("flash", "expected"), [(True, (1, 2, 3)), (False, (0,))])
def test_constant_damage_flashes_at_most_three_times_a_second(flash, expected):
    rest = "[tuning]\nmax_health = 99\nmercy_time = 0.1\nknockback_height = 0"
    game = Watched("#^P^#X".replace("^P^", "P^"), rest)
    game.renderer.options.flash, game.renderer.options.shake = flash, False
    assert flashes(game, lambda tick: "right", np.s_[:40]) in expected
    assert len(game.seen(ev.Hit)) > 9


def test_rapid_fire_flashes_at_most_three_times_a_second():
    game = Watched(f"#P{'.' * 50}X", 'theme = "core"', magazine=99)
    game.renderer.options.shake = False
    x, y = Camera(game.world).at(game.player.x + 0.7, game.player.y)
    over_the_muzzle = np.s_[x - 2 : x + 8, y - 18 : y - 8]
    assert 1 <= flashes(game, lambda tick: "fire" * (tick % 2), over_the_muzzle) <= 3
    assert len(game.seen(ev.Fired)) > 12


@pytest.mark.parametrize("shake", [True, False])
def test_shake_can_be_switched_off(shake):
    game, wall = Watched("#P.e..M.X", STILL), np.s_[:100]
    game.renderer.options.shake, game.renderer.options.flash = shake, False
    still = game.picture(hud=False)[wall]
    game.until(ev.Killed, "fire")
    assert np.array_equal(game.picture(hud=False)[wall], still) != shake


def test_rooms_lie_under_roofs_and_skylights_but_not_under_floating_blocks():
    drawing = """
        .######..######...MM...===..
        .#............#.............
        P#............#............X
        ############################
    """
    _, indoors, _ = Site(load_level(level_source(drawing))).window(0, 0, 28)
    assert "".join(".r"[cell] for cell in indoors[2].tolist()) == "." + "r" * 14 + "." * 13


def test_overclock_scrolls_on_through_a_gate_with_walls_the_colour_of_health():
    env, renderer = gymnasium.make("rogue_env:RogueEndless-v0", invulnerable=True), Renderer()
    env.reset(seed=0)
    world, places = env.unwrapped.world, []
    while len(places) < 8:
        env.step(action())
        renderer.hear(world, world.events)
        if world.run.district > 1 or (not places and world.state.player.x > GATE + LENGTH - 1):
            picture = pygame.surfarray.array3d(renderer.draw(world, hud=False))
            places.append(np.nonzero((picture == SKIN).all(axis=2))[0].min())
    assert np.ptp(places) < 8
    assert (picture == GREEN).all(axis=2).sum() > 480
    world.state.player.health = 1
    picture = pygame.surfarray.array3d(renderer.draw(world, hud=False))
    assert (picture == health_colour(1 / world.tuning.max_health)).all(axis=2).sum() > 480
