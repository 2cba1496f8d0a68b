"""Overclock on screen."""

import pygame

from rogue_env.level.corridor import GATE, LENGTH
from rogue_env.view.palette import CYAN, YELLOW
from rogue_env.view.renderer import Renderer
from tests.overclock.lanes import IDLE, endless, hold, lane

STEADY = {"sweep_start": 15, "sweep_top": 15}  # four pixels a tick


def pixels(renderer, env, hud=False):
    return pygame.surfarray.array3d(renderer.draw(env.world, hud=hud))


def test_the_walls_scroll_through_a_gate_with_no_jump():
    env, renderer = endless(frame_skip=1, invulnerable=True, tuning=STEADY), Renderer()
    while env.world.state.player.x < GATE + LENGTH - 2:
        renderer.hear(env.world, hold(env, IDLE, 1))
    before = pixels(renderer, env)
    for _ in range(16):
        renderer.hear(env.world, hold(env, IDLE, 1))
        after = pixels(renderer, env)
        under_the_floor = slice(212, 260)
        same = (before[4:, under_the_floor] == after[:-4, under_the_floor]).all(axis=2)
        assert same.mean() > 0.998  # all but the drifting dust
        before = after
    assert env.world.run.district == 2


def test_an_opening_is_marked_at_its_height_before_it_comes_into_view():
    def marked_rows(column):
        env = lane(" ".join("." * 20 + char for char in column))
        return (pixels(Renderer(), env, hud=True)[-3] == CYAN).all(axis=1).nonzero()[0]

    low, high = marked_rows("||||||..."), marked_rows("||...||||")
    assert len(low) >= 48 and (low - high == 4 * 16).all()


def test_the_score_turns_yellow_once_it_beats_the_best():
    env, renderer = endless(), Renderer()
    env.world.state.meter.score = 500
    for renderer.options.best_score, beaten in ((0, False), (900, False), (400, True)):
        score = pixels(renderer, env, hud=True)[200:280, 4:22]
        assert (score == YELLOW).all(axis=2).any() == beaten
