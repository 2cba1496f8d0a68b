from rogue_env.env.rogue import RogueEnv
from rogue_env.planning.stall import StallWatch
from rogue_env.sim.buttons import LEFT, RIGHT, press
from tests.arena import level_source


def test_with_no_route_new_ground_is_getting_on_and_old_ground_is_not():
    wall = "." * 60 + "#"
    env = RogueEnv(level_source("\n".join([wall + "X", *[wall + "#"] * 8, "P" + wall, "#" * 62])))
    env.reset(seed=0)
    watch, idle = StallWatch(), {}
    for move in RIGHT, LEFT:
        for _ in range(90):
            env.advance(press(move))
            watch.look(env.guide)
        idle[move] = watch.idle_ticks
    assert env.guide.distance == float("inf")
    assert idle[RIGHT] < 60 and idle[LEFT] > 300
