"""A few combinations of buttons that are enough to play with."""

from typing import Final

from .buttons import (
    DASH,
    DOWN,
    FIRE,
    GADGET,
    KICK,
    LEFT,
    NONE,
    RECALL,
    RIGHT,
    SWAP,
    UP,
    Buttons,
    press,
)

SIMPLE_BUTTONS: Final = {
    "wait": press(),
    "left": press(LEFT),
    "right": press(RIGHT),
    "jump": press(jump=1),
    "jump_left": press(LEFT, jump=1),
    "jump_right": press(RIGHT, jump=1),
    "drop": press(aim=DOWN, jump=1),
    "aim_up": press(aim=UP),
    "aim_down": press(aim=DOWN),
    "fire": press(gun=FIRE),
    "fire_left": press(LEFT, gun=FIRE),
    "fire_right": press(RIGHT, gun=FIRE),
    "fire_up": press(aim=UP, gun=FIRE),
    "fire_down": press(aim=DOWN, gun=FIRE),
    "recall": press(gun=RECALL),
    "recall_left": press(LEFT, gun=RECALL),
    "recall_right": press(RIGHT, gun=RECALL),
    "dash_left": press(LEFT, skill=DASH),
    "dash_right": press(RIGHT, skill=DASH),
    "kick": press(skill=KICK),
    "gadget": press(skill=GADGET),
    "swap": press(gun=SWAP),
}


def simplified(buttons: Buttons, facing: int) -> Buttons:
    """The simple combination that comes nearest to doing the same."""
    move, aim, jump, gun, skill = buttons
    if skill == DASH:
        return press(move or (LEFT if facing < 0 else RIGHT), skill=DASH)
    if skill:
        return press(skill=skill)
    if gun == FIRE:
        return press(NONE if aim else move, aim, gun=FIRE)
    if gun == SWAP:
        return press(gun=SWAP)
    if jump:
        return press(aim=DOWN, jump=1) if aim == DOWN else press(move, jump=1)
    return press(move, gun=gun) if move or gun else press(aim=aim)
