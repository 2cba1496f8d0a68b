"""PULSE's part of the HUD in a duel: its hand, its hunger and its weakness."""

import pygame

from rogue_env.sim.duel import ATTACKS, HUNGER_TICKS, Reins
from rogue_env.sim.enemies.pulse import is_exposed, reins_of
from rogue_env.sim.objectives import BossFight, Weakness
from rogue_env.sim.world import World

from ..camera import HEIGHT, WIDTH
from ..chrome import draw_panel, draw_plate
from ..font import draw_text, shorten, text_width
from ..options import Options
from ..palette import ASH, DUSK, INK, MIST, ORANGE, PINK, RED, SLATE, WHITE, YELLOW, Colour, mix
from ..sprites import draw_centred, icon

_TALL = 30
_UNDER_THE_ROOM, _UNDER_THE_ROOF = HEIGHT - 33, 50
_CARD, _GAP = 68, 3
_SIDE = (WIDTH - 3 * _CARD - 4 * _GAP) // 2 - 3  # the width of the plate to either side
_STARVING = 0.67
# While it is safe, and while it is exposed.
_STANDING: dict[Weakness, tuple[str, str]] = {
    "stun": ("Until a charge misses", "Stunned: any round hurts"),
    "ricochet": ("For a moment", "A ricochet hurts"),
    "pit": ("Until both switches are on", "A charge can end in the pit"),
}


def draw_hand(surface: pygame.Surface, world: World, options: Options) -> None:
    """Nothing outside a duel. The keys are those that `options` names for the attacks."""
    fight, reins = world.objectives.fight_under_way(world.state), reins_of(world)
    if fight is None or reins is None:
        return
    boss = fight.boss(world.state)
    playing = world.behaviour(boss).phase(boss) if boss.mode in ("windup", "attack") else None
    top = _UNDER_THE_ROOF if options.bottom_is_covered else _UNDER_THE_ROOM
    _draw_standing(surface, world, fight, top)
    for attack, name in enumerate(ATTACKS):
        card = pygame.Rect(3 + _SIDE + _GAP + attack * (_CARD + _GAP), top, _CARD, _TALL)
        if attack == playing:
            colour, card.y = YELLOW, card.y - 3
        elif reins.holds(attack):
            colour = PINK if boss.mode == "patrol" else mix(PINK, SLATE, 0.45)
        else:
            colour = SLATE
        _draw_card(surface, card, name, options.key_names.get(name, ""), colour)
    _draw_hunger(surface, reins, top)


def _draw_card(
    surface: pygame.Surface, card: pygame.Rect, name: str, key: str, colour: Colour
) -> None:
    is_spent = colour == SLATE
    if is_spent:
        draw_plate(surface, card)
    else:
        draw_panel(surface, card, colour)
    _draw_emblem(surface, name, (card.x + 7, card.centery), colour)
    left, top = card.x + 27, card.y + (5 if key else 11)
    draw_text(surface, name.upper(), (left, top), SLATE if is_spent else mix(colour, WHITE, 0.6))
    if key := shorten(key, _CARD - 36):
        cap = pygame.Rect(left, card.y + 15, text_width(key) + 6, 11)
        pygame.draw.rect(surface, DUSK if is_spent else SLATE, cap, border_radius=2)
        draw_text(surface, key, (left + 3, cap.y + 2), ASH if is_spent else WHITE)


def _draw_emblem(surface: pygame.Surface, name: str, at: tuple[int, int], colour: Colour) -> None:
    """Each is drawn as its telegraph is."""
    start = pygame.Vector2(at)
    if name == "charge":
        for tip in (5, 10, 15):
            ends = [start + way for way in ((tip - 5, -5), (tip, 0), (tip - 5, 5))]
            pygame.draw.lines(surface, colour, False, ends, 2)
        return
    for turn in (-38, 0, 38) if name == "blast" else (0,):
        for along in (1, 7, 13) if name == "spray" else (4, 9, 14):
            size = 3 if name == "spray" else 2
            spot = start + pygame.Vector2(along, 0).rotate(turn)
            surface.fill(colour, (round(spot.x) - 1, round(spot.y) - 1, size, size))


def _draw_standing(surface: pygame.Surface, world: World, fight: BossFight, top: int) -> None:
    plate, exposed = pygame.Rect(3, top, _SIDE, _TALL), is_exposed(world)
    weakness, colour = fight.weakness(world.state), RED if exposed else MIST
    assert weakness is not None
    if exposed:
        draw_panel(surface, plate, RED)
    else:
        draw_plate(surface, plate)
    draw_centred(surface, icon("alert" if exposed else "lock", colour), (plate.x + 10, top + 8))
    draw_text(surface, "EXPOSED" if exposed else "ARMOURED", (plate.x + 18, top + 5), colour)
    draw_text(surface, _STANDING[weakness][exposed], (plate.x + 6, top + 17), MIST)


def _draw_hunger(surface: pygame.Surface, reins: Reins, top: int) -> None:
    plate, share = pygame.Rect(WIDTH - 3 - _SIDE, top, _SIDE, _TALL), reins.hunger / HUNGER_TICKS
    colour = RED if share > _STARVING else ORANGE
    draw_plate(surface, plate)
    draw_text(surface, "HUNGER", (plate.x + 6, top + 5), colour)
    bar = pygame.Rect(plate.x + 46, top + 5, _SIDE - 52, 7)
    surface.fill(DUSK, bar)
    surface.fill(colour, (*bar.topleft, round(bar.w * share), bar.h))
    for second in (1, 2):
        surface.fill(INK, (bar.x + bar.w * second // 3, bar.y, 1, bar.h))
    words = f"When full, plays {ATTACKS[reins.craving]}"
    draw_text(surface, words, (plate.x + 6, top + 17), WHITE if share > _STARVING else MIST)
