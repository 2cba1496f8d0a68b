"""A level with one of each thing, and a report of it made by hand, which no bot's skill affects."""

from msgspec.structs import replace

from rogue_env import Recorder
from rogue_env.env.rogue import RogueEnv
from rogue_env.level.source import Source
from rogue_env.sim.buttons import FIRE, MOVE_FOR, RELEASED, press
from train.playtest.report import Backstop, Finding, QuitSpot, SoftLock, Spot

SIGN = "<img src=x onerror=alert(1)> & <b>mind</b> the gap"
TEXT = f"""
name = "Workshop"
magazine = 1
map = '''
............................................................
......................................5.....6...............
............................................................
.........................................................7..
.......................1.................................8..
..............................A.............................
.c..!.P..2....................A....ee....^^....+....3......X
################################################..##########
'''
[[door]]
at = "A"
[[switch]]
at = "1"
opens = "A"
[[sign]]
at = "2"
text = "{SIGN}"
[[platform]]
at = "5"
path = "6"
[[saw]]
at = "7"
path = "8"
[[laser]]
at = "3"
direction = "up"
"""
WORKSHOP = Source("workshop.toml", TEXT)
SHOT_TICK = 241
OWN_PATH = [(24.0 + step, 2.5) for step in range(10)]


def play(*actions, level=WORKSHOP, player="probe", **options):
    env = Recorder(RogueEnv(level, frame_skip=4), player)
    env.reset(seed=0, options=options)
    for action in actions:
        env.step(action)
    return env.replay()


def waste_a_round():
    return play(*[RELEASED] * (SHOT_TICK // 4), press(gun=FIRE), *[RELEASED] * 30)


def push_the_crate():
    return play(*[press(MOVE_FOR[-1])] * 40)


def workshop(played):
    """`played` is the report of any level, and lends its players' figures."""
    wasted, pushed = waste_a_round(), push_the_crate()
    no_crate = Source("workshop.toml", TEXT.replace(".c..!", "....!"))
    episode = replace(played.episodes["novice"][0], path=OWN_PATH, wounds=[], lost=[])
    novice, regular = played.players["novice"], played.players["regular"]

    def ammo(x, **fields):
        text = f"A round lost from ({x:.0f}, 7) ends it: the switch cannot be shot."
        return SoftLock(kind="ammo", x=x, y=6.56, text=text, replay=wasted, **fields)

    return replace(
        played,
        level=WORKSHOP.file,
        name="Workshop",
        source=WORKSHOP,
        start=(12.5, 6.5),
        difficulty=42.0,
        difficulty_ci=(37.0, 47.0),
        difficulty_reliable=True,
        replay=play(*[press(MOVE_FOR[1])] * 30, player="solver"),
        route=[(x + 0.5, 5.0) for x in range(6, 60)],
        episodes={"novice": [episode], "regular": [replace(episode, path=None)]},
        players={
            "novice": replace(novice, attempts_to_clear=None, give_up_rate=0.75),
            "regular": replace(regular, attempts_to_clear=4, give_up_rate=0.25),
            "expert": replace(regular, attempts_to_clear=1, give_up_rate=0.0),
            "ppo": replace(regular, kind="agent", attempts_to_clear=None, give_up_rate=None),
        },
        backstops=[Backstop("thug", x, 6.56, [(32.5, 6.6)], []) for x in (35.5, 36.5)],
        softlocks=[
            ammo(6.5, tick=SHOT_TICK, episodes=2),
            ammo(14.5),
            SoftLock(kind="spent", x=0.5, y=6.5, text="The crate is cornered.", replay=pushed),
        ],
        worst_spots=[
            Spot(kind="pit", x=48.5, y=7, text="The pit kills.", deaths=1, hits=0, share_of_harm=1)
        ],
        unfair=[Finding(kind="blind", x=49, y=7, text="The pit is unseen.", replay=pushed)],
        quit_spots=[
            QuitSpot(kind="pit", x=48, y=7, text="Three gave up here.", people=3, replay=pushed)
        ],
        cheese=[Finding(kind="skipped_door", x=30.5, y=5.5, text="The door can be jumped.")],
        second_opinions=[Finding(kind="defeat", x=47, y=7, text="ppo falls to the pit.")],
        needs={"wall_run": True, "crates": False},
        won_without=[
            Finding(
                kind="crates",
                x=1.5,
                y=6.5,
                text="No crate is needed.",
                replay=play(RELEASED, level=no_crate, at=(12.5, 6.5)),
            )
        ],
    )
