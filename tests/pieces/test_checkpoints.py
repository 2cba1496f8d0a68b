import gymnasium
import pytest

from rogue_env import Recorder, Replay
from rogue_env.sim.events import CheckpointReached, Died, Killed
from rogue_env.sim.rank import performance
from tests.arena import STILL, Game, action, level_source
from tests.plain import plain

LEVEL = """
    P.&...e.M...X
    #########.###
"""
BACK = {"checkpoint": True}


def test_it_remembers_the_whole_state_and_the_clock_runs_on():
    game = Game(LEVEL, STILL)
    game.until(CheckpointReached, "right")
    then, tick = plain(game.state), game.info["tick"]
    game.hold("right", 15).tap("fire").until(Killed)
    game.tap("down fire").wait(20)
    played = game.info["tick"]
    _, info = game.env.reset(options=BACK)
    assert plain(game.state) == then | {"retries": 1, "ticks_undone": played - tick}
    assert (info["tick"], info["ammo"], info["enemies_left"]) == (played, 6, 1)
    assert performance(game.world).blemishes == ("checkpoint",)


def test_passing_it_again_counts_only_after_something_has_been_achieved():
    game = Game(LEVEL, STILL).hold("right", 30).hold("left", 30)
    assert len(game.seen(CheckpointReached)) == 1
    game.hold("right", 2).tap("fire").wait(30).hold("right", 20)
    assert (len(game.seen(CheckpointReached)), game.state.checkpoint.kills) == (2, 1)


def test_there_is_no_going_back_before_one():
    with pytest.raises(ValueError, match="no checkpoint"):
        Game(LEVEL).wait(3).env.reset(options=BACK)


def test_the_time_limit_counts_every_try():
    game = Game(LEVEL, STILL, time_limit=1.0).hold("right", 20).wait(30)
    game.env.reset(options=BACK)
    assert game.until(lambda: game.truncated) == 10


@pytest.mark.parametrize("frame_skip", [1, 4, 7])
def test_a_run_with_retries_is_one_replay(frame_skip, tmp_path):
    level = level_source("P.&.......X\n#####...###", "time_limit = 20")
    env = Recorder(gymnasium.make("rogue_env:Rogue-v0", level=level, frame_skip=frame_skip))
    env.reset(seed=0)
    for _ in range(2):
        while not any(env.step(action("right"))[2:4]):
            pass
        env.reset(options=BACK)
    for _ in range(14 // frame_skip):
        env.step(action("right"))
    while not any(env.step(action("right jump"))[2:4]):
        pass
    env.replay().save(tmp_path / "run.replay")
    replay = Replay.load(tmp_path / "run.replay")
    assert (replay.outcome, len(replay.retries), replay.first_difference()) == ("won", 2, None)
    assert sum(event["type"] == Died.__name__ for event in replay.events) == 2
    assert replay.events[-1]["tick"] == replay.ticks == env.unwrapped.world.state.clock
