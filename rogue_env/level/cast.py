"""The enemy table. A row's name is also the name of its behaviour in `sim/enemies`."""

from typing import Literal, NamedTuple

from .units import Count, Degrees, Seconds, Several, Size, Speed, Tiles


class EnemyRow(NamedTuple):
    char: str  # what places it on a map; empty if a table does
    body: Literal["flesh", "metal", "armour"]  # armour: a plain shot does it no harm
    moves: Literal["walks", "flies", "fixed"] = "walks"
    killable: bool = True
    hostile: bool = True
    cloaked: bool = False
    health: Several = 1
    width: Size = 0.75
    height: Size = 0.875
    speed: Speed = 2.0
    touch_damage: Count = 1
    sight: Tiles = 0.0
    view_angle: Degrees = 30.0  # to either side of its gaze
    windup: Seconds = 0.6  # the telegraph before an attack
    attack_time: Seconds = 0.0
    attack_speed: Speed = 9.0  # of its shot, dive, pounce, lash or charge
    attack_damage: Count = 1
    rest: Seconds = 1.0  # between attacks
    stall: Seconds = 0.0  # powered down after landing a hit


# fmt: off
CAST = {
    "thug": EnemyRow("e", "flesh"),
    "robocop": EnemyRow(
        "r", "metal", speed=1.5, sight=9, windup=0.7, rest=1.2, stall=1.5,
    ),
    "drone": EnemyRow(
        "d", "metal", moves="flies", height=0.625, speed=2.5, sight=5.5, view_angle=180,
        windup=0.7, attack_time=0.8, attack_speed=9, rest=1.6,
    ),
    "sentry": EnemyRow(
        "y", "metal", moves="fixed", height=0.75, touch_damage=0, sight=10, view_angle=25,
        windup=0.7, attack_time=0.9, rest=1.5,
    ),
    "scavenger": EnemyRow(
        "s", "flesh", speed=2.5, touch_damage=0, sight=7, view_angle=180, attack_speed=5,
    ),
    "gunner": EnemyRow(
        "g", "flesh", speed=2.5, sight=11, view_angle=40, windup=0.65, attack_speed=10, rest=1.6,
    ),
    "lurker": EnemyRow(
        "l", "flesh", cloaked=True, speed=0.8, sight=4, view_angle=180, windup=0.55,
        attack_speed=8, rest=1.4,
    ),
    "snare": EnemyRow(
        "n", "flesh", moves="fixed", touch_damage=0, sight=4.5, view_angle=40, windup=0.5,
        attack_time=0.3, attack_speed=24, rest=1.4,
    ),
    "warden": EnemyRow(
        "w", "armour", speed=1.2, sight=8, windup=0.8, attack_speed=8, rest=1.4, stall=1.5,
    ),
    "bystander": EnemyRow("b", "flesh", killable=False, hostile=False, width=0.625, touch_damage=0),
    "hunter": EnemyRow(
        "", "armour", killable=False, speed=4.2, windup=3, stall=3,
    ),
    "pulse": EnemyRow(
        "B", "armour", health=6, width=1.25, height=1.75, speed=5, windup=0.9, attack_time=2.4,
        attack_speed=15, rest=0.9,
    ),
}
# fmt: on
