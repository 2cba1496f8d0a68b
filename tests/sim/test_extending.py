"""The manual's four mechanics, applied to a copy of the package, then played, drawn and solved.

The functions that a test hands to `extended` run in another process, which imports the copy.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import gymnasium
import numpy as np
import pytest
from pytest import approx

from rogue_env.env import layout
from rogue_env.sim import events as ev
from tests.arena import Game, lane, level_source

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "extending.md").read_text("utf-8")
POND = "pond.toml"
DOUBLE_JUMP = 'skills = ["double_jump"]\n'

# The line before a sample ends with the name of its file.
SAMPLE = re.compile(r"`([\w/.]+)`:\n\n```(\w+)\n(.*?)```", re.DOTALL)

CALL = """
import json, pathlib, runpy, sys, rogue_env
assert pathlib.Path.cwd() in pathlib.Path(rogue_env.__file__).parents
_, file, name, arguments = sys.argv
print(json.dumps(runpy.run_path(file)[name](*json.loads(arguments))), flush=True)
"""

WALL = """
    ..........X.
    ........####
    ........####
    ........####
    P.{}..{}..####
    ############
"""
SEALED = """
    ......###
    P.K...#X#
    #########
"""


class Sample(NamedTuple):
    file: str
    language: str
    text: str


def samples(text):
    return [Sample(*found) for found in SAMPLE.findall(text)]


def patched(source, diff):
    for hunk in diff.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        assert all(line[0] in " +-" for line in lines), hunk
        old, new = ("\n" + "".join(line[1:] for line in lines if line[0] != x) for x in "+-")
        assert source.count(old) == 1, f"the source does not have this exactly once:{old}"
        source = source.replace(old, new)
    return source


def follow(sample, folder):
    path = folder / sample.file if sample.file == POND else folder / "rogue_env" / sample.file
    if sample.language == "diff":
        text = patched(path.read_text("utf-8"), sample.text)
    elif sample.language == "text":
        text = f"{path.read_text('utf-8')}\n{sample.text}"
    else:
        assert not path.exists(), path
        text = sample.text
    path.write_text(text, "utf-8")


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """Calls a function of this module where the manual has been followed."""
    folder = tmp_path_factory.mktemp("extended")
    unused = shutil.ignore_patterns("_compiled", "app", "ogg", "weights")
    shutil.copytree(ROOT / "rogue_env", folder / "rogue_env", ignore=unused)
    for sample in samples(MANUAL):
        follow(sample, folder)

    def call(function, *arguments):
        run = subprocess.run(
            [sys.executable, "-c", CALL, __file__, function.__name__, json.dumps(arguments)],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])},
            capture_output=True,
            text=True,
        )
        assert run.returncode == 0, run.stderr
        return json.loads(run.stdout.splitlines()[-1])

    return call


def test_every_sample_names_its_file():
    assert len(samples(MANUAL)) == len(re.findall(r"^```(?!sh$)\w+$", MANUAL, re.MULTILINE))


@pytest.mark.parametrize("heading", ["An enemy", "A barrel", "A skill", "A piece"])
def test_a_mechanic_takes_at_most_six_files(heading):
    section = MANUAL.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    assert 0 < len({sample.file for sample in samples(section)}) <= 6


def rise(game, body, floor, buttons=""):
    """How far above `floor` a body that is on its way up gets."""
    game.until(lambda: body.vy >= 0, buttons)
    return floor - body.y


def restores(game, script):
    """Whether a snapshot taken now plays a script of (buttons, ticks) just as the game does."""

    def play():
        steps = [buttons for buttons, ticks in script for _ in range(ticks)]
        return [(game.step(buttons), game.observation.tobytes()) for buttons in steps]

    env = game.env.unwrapped
    snapshot, first = env.clone_state(), play()
    env.restore_state(snapshot)
    return play() == first


def play_hopper():
    blind = lane("P..h.......X", "tuning.enemies.hopper.sight = 0")
    found = {"hops when blind": len(blind.wait(60).seen(ev.Attacked)), "heights": []}
    game = lane("P..h.......X", "tuning.enemies.hopper.speed = 0.1")
    hopper = game.enemy("hopper")
    floor = hopper.y
    for _ in range(3):
        game.until(ev.Attacked, kind="hopper")
        found["heights"].append(rise(game, hopper, floor))
    found["telegraphs"] = len(game.seen(ev.Telegraphed, kind="hopper"))
    found["restores"] = restores(game, [("", 110)])  # one landing, and the hop that follows it
    game.until(ev.Telegraphed)
    found["killed"] = [kill.kind for kill in game.tap("fire").wait(15).seen(ev.Killed)]
    return found


def test_the_hopper_hops_low_and_high_by_turns(extended):
    assert extended(play_hopper) == {
        "hops when blind": 0,
        "heights": approx([1.5, 3, 1.5], abs=0.2),
        "telegraphs": 3,
        "restores": True,
        "killed": ["hopper"],
    }


def play_kicker():
    game = lane("P.K.........M.X")
    game.until(ev.PickedUp, "right", item="kicker")
    floor = game.player.y
    found = {"standing": rise(game.hold("fire", 1), game.player, floor)}
    found["fired"] = len(game.seen(ev.Fired, barrel="kicker"))
    game.until(ev.Landed)
    rise(game.hold("jump", 1), game.player, floor, "jump")
    found["from a jump"] = rise(game.hold("fire", 1), game.player, floor)
    found["restores"] = restores(game, [("", 10), ("fire", 30)])
    return found


def test_the_kicker_lifts_the_player(extended):
    assert extended(play_kicker) == {
        "standing": approx(2, abs=0.1),
        "fired": 2,
        "from a jump": approx(5, abs=0.1),
        "restores": True,
    }


def play_double_jump():
    def three_presses(game):
        floor = game.player.y
        for _ in range(3):
            height = rise(game.wait(1).hold("jump", 1), game.player, floor, "jump")
        game.until(ev.Landed)
        return height

    game = lane("P....X", DOUBLE_JUMP)
    found = {
        "heights": [three_presses(game), three_presses(game)],
        "tuned": three_presses(lane("P....X", DOUBLE_JUMP + "tuning.double_jump_height = 4")),
        "not granted": three_presses(lane("P....X")),
    }
    game.hold("jump", 10).wait(1).tap("jump")
    found["restores"] = restores(game, [("jump", 20)])  # in mid-air, with the second jump spent
    return found


def test_the_double_jump_works_once_between_landings(extended):
    assert extended(play_double_jump) == {
        "heights": approx([5, 5], abs=0.1),
        "tuned": approx(7, abs=0.1),
        "not granted": approx(3, abs=0.1),
        "restores": True,
    }


def play_spring():
    game = lane("P..Z" + "." * 30 + "X")
    slot = {name: game.observation[layout.index_of("fixtures", name)] for name in layout.FIXTURE}
    found = {"slot": {name: float(value) for name, value in slot.items() if value}, "heights": []}
    floor = game.player.y
    for buttons in ("right", ""):
        game.until(ev.Jumped, buttons)
        found["heights"].append(rise(game, game.player, floor))
    found["restores"] = restores(game, [("", 60)])
    return found


def test_the_spring_is_observed_and_throws_the_player_again_and_again(extended):
    tile = layout.PER_TILE
    where = {"dx": 3 * tile, "dy": -tile / 16, "half_width": tile / 2, "half_height": tile / 2}
    assert extended(play_spring) == {
        "slot": approx({"present": 1, "useful": 0.5, **where}),
        "heights": approx([5, 5], abs=0.1),
        "restores": True,
    }


def spaces(level):
    found = []
    for obs_type in ("state", "pixels"):
        env = gymnasium.make("rogue_env:Rogue-v0", level=level, obs_type=obs_type)
        assert env.reset(seed=0)[0] in env.observation_space
        found += [repr(env.observation_space), repr(env.action_space)]
    return found


def test_the_spaces_are_unchanged(extended):
    assert extended(spaces, POND) == spaces(level_source("PX\n##"))


def shows(frame, pixels, opaque):
    """Whether a picture is somewhere in a frame, pixel for pixel. All are arrays of rows."""
    rows, cols = np.subtract(frame.shape[:2], opaque.shape) + 1
    ys, xs = np.indices((rows, cols)).reshape(2, -1)
    for y, x in np.argwhere(opaque):
        same = (frame[ys + y, xs + x] == pixels[y, x]).all(axis=1)
        ys, xs = ys[same], xs[same]
    return bool(len(ys))


def draw_frames():
    from pygame import surfarray

    from rogue_env.view.palette import CYAN
    from rogue_env.view.sprites import icon, sprite

    poses = [f"hopper.{pose}" for pose in ("walk", "windup", "air")]
    looks = [(name, sprite(name, n, -1, None)) for name in poses for n in range(2)]
    things = "kicker.icon", "kicker.level", "kicker.raised", "spring"
    looks += [(name, sprite(name, n, 1, None)) for name in things for n in range(2)]
    looks.append(("skill.double_jump", icon("skill.double_jump", CYAN)))

    def on_screen():
        frame = game.env.render().swapaxes(0, 1)
        return sorted(
            {
                name
                for name, look in looks
                if shows(frame, surfarray.array3d(look), surfarray.array_alpha(look))
            }
        )

    game = Game("PX")
    game.env = gymnasium.make(game.env.spec.id, level=POND, frame_skip=1, render_mode="rgb_array")
    game.env.reset(seed=0)
    found = [on_screen()]
    game.wait(240).env.render()  # for the level's title to go
    game.until(ev.Telegraphed, "right", kind="hopper")
    game.wait(10)
    found.append(on_screen())
    game.until(ev.Attacked)
    game.hold("up", 10)
    return [*found, on_screen()]


def test_each_is_drawn(extended):
    always = {"kicker.icon", "skill.double_jump", "spring"}  # the barrel moves to the HUD
    assert [set(names) for names in extended(draw_frames)] == [
        {*always, "hopper.walk"},
        {*always, "hopper.windup", "kicker.level"},
        {*always, "hopper.air", "kicker.raised"},
    ]


def draw_pond_preview():
    from rogue_env.level.load import load_level
    from rogue_env.planning.itinerary import plan_itinerary
    from train.preview.map_icons import icon
    from train.preview.picture import draw_preview, summary

    level = load_level(POND)
    page = np.asarray(draw_preview(level))
    icons = {name: np.asarray(icon(name, 19)) for name in ("hopper", "kicker", "spring", "rail")}
    shown = [name for name, it in icons.items() if shows(page, it[..., :3], it[..., 3] == 255)]
    return shown, summary(level, plan_itinerary(level))


def test_each_is_in_the_preview_which_knows_no_route(extended):
    shown, summary = extended(draw_pond_preview)
    assert shown == ["hopper", "kicker", "spring"]
    assert "skills: double_jump" in summary
    assert "route: none" in summary


def verdict(level, steps=100_000):
    from train.search.solve import solve

    return solve(level, steps=steps, shortening=0).verdict


def solve_walls():
    from rogue_env.level.load import load_level

    return {
        "nothing": verdict(level_source(WALL.format(".", "."))),
        "hopper": verdict(level_source(WALL.format(".", "h"))),
        "kicker": verdict(level_source(WALL.format("K", "."))),
        "kicker, no rounds": verdict(level_source(WALL.format("K", "."), "magazine = 0")),
        "double jump": verdict(level_source(WALL.format(".", "."), DOUBLE_JUMP)),
        "spring": verdict(level_source(WALL.format(".", "Z"))),
        "pond": verdict(load_level(POND).source),
    }


def test_a_four_tile_wall_is_impossible_until_something_lifts_the_player(extended):
    assert extended(solve_walls) == {
        **dict.fromkeys(["nothing", "hopper", "kicker, no rounds"], "impossible"),
        **dict.fromkeys(["kicker", "double jump", "spring", "pond"], "solved"),
    }


def play_walls():
    from tests.playtest.test_rooms import playtest

    walls = [
        level_source(WALL.format("K", ".")),
        level_source(WALL.format(".", "."), DOUBLE_JUMP),
        level_source(WALL.format(".", "Z")),
    ]
    return [playtest(wall, ["expert"], 3).players["expert"].clear_rate for wall in walls]


def test_a_simulated_person_uses_a_new_way_to_move_with_no_code_for_it(extended):
    assert extended(play_walls) == [1, 1, 1]


def solve_with_kicker(declared):
    from rogue_env.sim.weapons.barrels import Recoil

    if not declared:
        del Recoil.traits
    return verdict(level_source(WALL.format("K", "."))), verdict(level_source(SEALED), steps=300)


@pytest.mark.parametrize(("declared", "sealed"), [(True, "impossible"), (False, "unknown")])
def test_a_mechanic_that_declares_nothing_switches_proofs_off(extended, declared, sealed):
    assert extended(solve_with_kicker, declared) == ["solved", sealed]
