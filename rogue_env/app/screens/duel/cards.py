"""A card for each side of a duel: who plays it, and with which keys."""

import pygame

from rogue_env.env.duel import Side
from rogue_env.view.chrome import draw_panel, portrait
from rogue_env.view.font import draw_text, shorten, wrap
from rogue_env.view.palette import ASH, MIST, SPEAKERS, WHITE

from ...controls.duel_seats import Seat
from ...duel_match import TITLES, Match
from ...storage.settings import Settings
from ..dressing import WIDTH

SIZE = 138, 142
_INSET = 6
_MANNERS: dict[Side, dict[str, str]] = {
    "operative": {
        "Novice bot": "Reacts late, fumbles its jumps and never parries.",
        "Regular bot": "Waits under a ledge for your charge, and parries now and then.",
        "Expert bot": "Quick, thrifty with its rounds, and hard to hit.",
    },
    "pulse": {
        "Novice bot": "Keeps its distance, dawdles, and plays whatever comes to hand.",
        "Regular bot": "Closes in, and more often than not has a plan.",
        "Expert bot": "Crowds you, charges high or low, and minds the pit.",
    },
}


def attack_keys(seat: Seat) -> dict[str, str]:
    blast = seat.key("swap" if seat.device == "pad" else "recall")
    return {"spray": seat.key("fire"), "blast": blast, "charge": seat.key("kick")}


def assists(settings: Settings) -> str:
    """What the settings do to a duel, and what they do not. Empty if there is nothing to say."""
    on = [f"{settings.game_speed}% speed"] * (settings.game_speed < 100)
    on += ["the operative's full aim line"] * settings.full_aim_line
    off = ["invulnerability"] * settings.invulnerable + ["hard mode"] * settings.hard
    said = [f"With {' and '.join(on)}."] * bool(on)
    return " ".join(said + [f"No {' or '.join(off)} in a duel."] * bool(off))


def draw_cards(surface: pygame.Surface, match: Match, top: int, clock: int) -> None:
    for side, player in match.sides.items():
        left = _INSET if side == "operative" else WIDTH - _INSET - SIZE[0]
        card = pygame.Rect((left, top), SIZE)
        draw_panel(surface, card, SPEAKERS[side])
        surface.blit(portrait(side, clock, False), (left + 3, top + 4))
        draw_text(surface, TITLES[side], (left + 56, top + 16), SPEAKERS[side])
        draw_text(surface, player.name, (left + 56, top + 29), WHITE)
        if player.seat is None:
            about = "\n".join(wrap(_MANNERS[side][player.choice], card.w - 16))
            draw_text(surface, about, (left + 8, top + 60), MIST)
            continue
        for line, (deed, keys) in enumerate(_controls(side, player.seat)):
            y = top + 58 + 11 * line
            draw_text(surface, deed, (left + 8, y), MIST if keys else ASH)
            draw_text(surface, shorten(keys, 88), (card.right - 8, y), WHITE, "right")


def _controls(side: Side, seat: Seat) -> list[tuple[str, str]]:
    move = "Move", seat.keys("left", "right")
    if side == "pulse":
        attacks = [(name.title(), key) for name, key in attack_keys(seat).items()]
        tip = [("Charge at the top of a", ""), ("hop to sweep the ledges.", "")]
        return [move, ("Hop", seat.key("jump")), *attacks, *tip]
    mouse = seat.has_mouse
    return [
        move,
        ("Aim", seat.keys("up", "down") + " or mouse" * mouse),
        ("Jump", seat.key("jump")),
        ("Fire", seat.key("fire") + " or left click" * mouse),
        ("Recall", seat.key("recall") + " or right click" * mouse),
        ("Parry", seat.key("kick")),
        ("Dash", seat.key("dash")),
    ]
