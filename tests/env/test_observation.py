import re
from pathlib import Path

import numpy as np
import pytest

from rogue_env.env import layout
from rogue_env.level.load import load_level
from rogue_env.sim.events import Attacked, RoundDropped, Telegraphed
from tests.arena import STILL, Game, lane
from tests.env.episodes import LEVELS, make, random_actions


def shows(game, section, slot=0, **expected):
    seen = {name: game.observation[layout.index_of(section, name, slot)] for name in expected}
    assert seen == pytest.approx(expected, abs=0.04)


def test_the_player():
    game = lane("P" + "." * 40 + "X", "magazine = 3\ntime_limit = 2\nskills = ['dash']")
    shows(game, "player", tile_x=0, vx=0, facing=1, grounded=1, can_jump=1, health_share=1)
    game.hold("right", 30)
    shows(game, "player", vx=0.8, vy=0, ammo=0.6, loaded=1, health=1, time_used=0.25)
    game.hold("left up jump fire", 2)
    shows(game, "player", facing=-1, grounded=0, can_jump=0, aim=-1, jump_held=1, fire_held=1)
    shows(game, "player", ammo=0.4, rounds_out=0.5, gun_wait=0.2, recall_held=0)
    game.step("dash")
    shows(game, "player", dashing=-1, skill_held=1, fire_held=0)


def test_the_rules():
    game = lane("P.X", "exit = 'clear'\nskills = ['kick']", tuning={"jump_height": 4}, hard=True)
    shows(game, "rules", run_speed=0.8, jump_height=1, jump_length=1.5, recall_range=1.25)
    shows(game, "rules", burn_out=1, hard=1, must_clear=1, kick=1, dash=0, decoy=0)


def test_the_aim():
    shows(lane("P..e..MX", STILL), "aim", dx=5.5 / 4, dy=0, comes_back=1, caught=1, enemies=1)
    shows(lane("P.....#X"), "aim", dx=5.5 / 4, end_dx=5.5 / 4, comes_back=0, enemies=0)
    shows(lane("P..e..MX", "exit = 'clear'"), "aim", hits_goal=1)
    shows(lane("P..1..MX", "switch = [{at = '1'}]"), "aim", switch=1)


def test_guidance_points_the_way_and_can_be_switched_off():
    row = "X.......P..."
    shows(lane(row), "guidance", goal_dx=-2, goal_dy=0, heading=-1, no_route=0, to_shoot=0)
    shows(Game("P.........X\n#.........#"), "guidance", no_route=1)
    on, off, span = lane(row).observation, lane(row, guidance=False).observation, layout.SLICES
    assert not off[span["guidance"]].any()
    on[span["guidance"]] = 0
    assert np.array_equal(on, off)


def test_enemies_come_nearest_first_and_only_in_view():
    game = lane("r.......P...e" + "." * 14 + "e.X", STILL)
    shows(game, "enemies", 0, present=1, dx=1, dy=0, metal=0, hurts=1, facing=-1)
    shows(game, "enemies", 1, present=1, dx=-2, metal=1, armour=0)
    shows(game, "enemies", 2, present=0)


def test_an_attack_is_seen_coming():
    game = lane("P.....r.X")
    game.until(Telegraphed)
    shows(game, "enemies", winding_up=1, attacking=0, intent=0.5)
    game.until(Attacked)
    shows(game, "shots", present=1, vx=-0.9)
    shows(game, "shots", 1, present=0)


def test_rounds():
    game = lane("#.....P..MX")
    game.step("fire")
    shows(game, "rounds", present=1, flying=1, recallable=0)
    game.until(RoundDropped, "jump")
    shows(game, "rounds", present=1, flying=0, dx=(game.state.rounds[0].x - game.info["x"]) / 4)


def test_fixtures():
    game = lane("P.+.C.1.2.X", "saw = [{at = '1'}]\nswitch = [{at = '2', shot_only = true}]")
    shows(game, "fixtures", 0, dx=0.5, heals=1, hurts=0)
    shows(game, "fixtures", 1, dx=1, footing=1, metal=1)
    shows(game, "fixtures", 2, dx=1.5, hurts=1)
    shows(game, "fixtures", 3, dx=2, useful=-1)
    shows(game, "fixtures", 4, present=0)


def test_the_terrain_window():
    terrain = Game("P^=M/|.X\n########").observation[layout.SLICES["terrain"]].reshape(11, 17, 2)
    assert terrain[5, 7:14, 0] == pytest.approx([1, 0, -1, 0.4, 1, 0.7, 0.85])
    assert terrain[5, 7:14, 1] == pytest.approx([-0.25, 0, 0, 0, 1, -0.25, -0.25])
    assert terrain[6, :, 0].all()
    assert not terrain[:5, 8:16].any()
    assert not terrain[7:, 8:16].any()


def test_far_and_large_values_are_clipped():
    game = lane("P" + "." * 200 + "X", "magazine = 99")
    shows(game, "guidance", goal_dx=5)
    shows(game, "player", ammo=5)


def test_the_pixel_gun_stays_on_the_body():
    game = lane("P" + "." * 30 + "X", obs_type="pixels")
    for buttons in ["right"] * 20 + ["left up"] * 10:
        game.step(buttons)
        columns = np.flatnonzero((game.observation[2:] == 255).all(axis=2).any(axis=0))
        assert set(np.diff(columns)) == {1}


def test_pixels_are_centred_on_the_player_and_tell_things_apart():
    picture = lane("..#.M.P.e.r.^.X", STILL, obs_type="pixels").observation
    row = picture[37]
    assert tuple(row[64]) == (255, 255, 255)
    assert len({tuple(row[64 + 4 * tile]) for tile in (-4, -2, 0, 1, 2, 4, 6)}) == 7


@pytest.mark.parametrize("obs_type", ["state", "pixels"])
@pytest.mark.parametrize("level", LEVELS)
def test_observations_stay_in_their_space(level, obs_type):
    env = make(level, obs_type=obs_type)
    for seed, spawn in enumerate(load_level(level).spawns):
        assert env.reset(seed=seed, options={"at": (spawn.x, spawn.y)})[0] in env.observation_space
        for action in random_actions(25, seed):
            assert env.step(action)[0] in env.observation_space


@pytest.mark.parametrize("obs_type", ["state", "pixels"])
def test_the_window_may_hang_over_every_edge(obs_type):
    game = Game("P..X\n#..#", tuning={"jump_height": 10}, obs_type=obs_type)
    for buttons in ["left jump"] * 80 + ["right"] * 8 + [""] * 200:
        game.step(buttons)
        assert game.observation in game.env.observation_space
    assert game.terminated


def test_the_docs_give_the_whole_layout_in_order():
    docs = (Path(__file__).parents[2] / "docs" / "observations.md").read_text("utf-8")
    for section, (_, names) in layout.SECTIONS.items():
        span = layout.SLICES[section]
        text = docs.split(f"### {section}: `[{span.start}:{span.stop}]`")[1].split("\n#")[0]
        cells = " ".join(re.findall(r"^\| (`[^|]*)\|", text, re.MULTILINE))
        assert tuple(re.findall(r"`(\w+)`", cells)) == names
