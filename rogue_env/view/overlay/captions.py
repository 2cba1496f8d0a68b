"""Words in the world: pop-ups for scores and call-outs, and banners."""

from typing import NamedTuple

import pygame

from rogue_env.level.items import is_a_medkit
from rogue_env.level.track import Point
from rogue_env.level.units import SCREEN_COLS, SCREEN_ROWS
from rogue_env.sim import events as ev
from rogue_env.sim.enemies.pulse import reins_of
from rogue_env.sim.pieces.alarm import ALARM_TOP
from rogue_env.sim.world import World

from ..camera import HEIGHT, WIDTH, Camera
from ..chrome import draw_plate
from ..floors import floor_of
from ..font import draw_text, shorten, text_width
from ..palette import (
    ASH,
    CYAN,
    GREEN,
    INK,
    MIST,
    ORANGE,
    PINK,
    RED,
    VIOLET,
    WHITE,
    YELLOW,
    Colour,
)

_POP_UP_TICKS = 55
_MOST_POP_UPS = 10
_BANNER_TICKS = 130
_BRIEF_SECONDS = 20  # a title would hide much of so short a level
_TITLE_ROW = 188  # clear of the first sign, and of the pause menu's heading
_BANNER_ROW, _SWEPT_BANNER_ROW = 84, 216  # in Overclock it keeps below the corridor
_CALLS = {"contact": "Contact!", "moving": "Moving up!", "lost": "Lost them."}
_LOSSES = {"buried": "BURIED", "burnt_out": "BURNT OUT", "pit": "GONE"}
_NAMES = {"kill": "", "barrel_turn": "FRESH BARREL", "antimatter": "ANTI-MATTER"}
_STAGES = "", "PULSE", "FASTER", "MORE"


class Caption(NamedTuple):
    born: int
    text: str
    colour: Colour
    at: Point = (0, 0)


class Captions:
    def __init__(self, world: World) -> None:
        self._pop_ups: list[Caption] = []
        self._quiet_at = -1
        # A district's name is on its gate.
        swept = bool(world.state.player.swept)
        # In a duel, or a room of one screen, it would hide the play, and on every retry.
        is_small = world.level.width <= SCREEN_COLS and world.level.height <= SCREEN_ROWS
        is_brief = (is_small and world.level.par) or world.level.time_limit <= _BRIEF_SECONDS
        is_named = not (swept or reins_of(world) or is_brief)
        self._banner = Caption(0 if is_named else -_BANNER_TICKS, world.level.name, WHITE)
        self._row = _SWEPT_BANNER_ROW if swept else _BANNER_ROW

    def hear(self, world: World, event: ev.Event) -> None:
        match event:
            case ev.Killed(kind="pulse"):  # its fall is a scene, with nothing written over it
                self._pop_ups, self._quiet_at = [], event.tick
            case ev.Scored(trick=trick, points=points, stale=stale) if event.tick != self._quiet_at:
                self._pop_up(event, *_score_words(trick, points, stale))
            case ev.Threaded(points=points):
                self._pop_up(event, f"+{points}", CYAN)
            case ev.Crashed():
                self._pop_up(event, "CRASH", RED)
            case ev.GatePassed(points=points, district=district):
                self._pop_up(event, f"+{points} NEW MAGAZINE", YELLOW)
                self._banner = Caption(event.tick, f"District {district}", CYAN)
            case ev.CalledOut(call=call):
                self._pop_up(event, _CALLS[call], ORANGE)
            case ev.RoundLost(cause=cause):
                self._pop_up(event, _LOSSES[cause], RED)
            case ev.RoundPocketed():
                self._pop_up(event, "Mine!", GREEN)
            case ev.Clicked():
                self._pop_up(event, "click", MIST)
            case ev.Healed(amount=amount):
                self._pop_up(event, f"+{amount}", GREEN)
            case ev.PickedUp(item="fragment") | ev.BystanderHelped(gave_fragment=True):
                self._banner = Caption(event.tick, "ANTI-MATTER FRAGMENT", VIOLET)
            case ev.BystanderHelped(found_a_round=True) | ev.Reclaimed():
                self._pop_up(event, "+1 ROUND", YELLOW)
            case ev.CheckpointReached():
                self._pop_up(event, "CHECKPOINT", CYAN)
            case ev.ShruggedOff():
                self._pop_up(event, "Ha ha ha.", PINK)
            case ev.LockedIn():
                self._banner = Caption(event.tick, "LOCKED IN", RED)
            case ev.LockInCleared():
                self._banner = Caption(event.tick, "ROOM CLEAR", GREEN)
            case ev.BystanderRescued():
                self._pop_up(event, "SAVED", GREEN)
            case ev.BystanderKilled(executed=True):
                self._banner = Caption(event.tick, "TOO LATE", RED)
            case ev.Swapped(barrel=name) | ev.PickedUp(item=name) if not is_a_medkit(name):
                self._pop_up(event, _spelt(name), CYAN)
            case ev.AlarmRose(level=level) if level < ALARM_TOP:  # at the top, the hunter's banner
                self._banner = Caption(event.tick, f"ALARM {level}", ORANGE)
            case ev.HunterAnnounced():
                self._banner = Caption(event.tick, "THE HUNTER IS COMING", VIOLET)
            case ev.ExitUnlocked() if event.tick != self._quiet_at:
                self._banner = Caption(event.tick, "EXIT UNLOCKED", GREEN)
            case ev.BossStage(stage=stage):
                self._banner = Caption(event.tick, _STAGES[stage], PINK)
            case ev.Won() if floor_of(world):
                self._banner = Caption(event.tick + 12, "FLOOR CLEAR", GREEN)
            case ev.Won() if world.level.width > SCREEN_COLS or world.level.height > SCREEN_ROWS:
                self._banner = Caption(event.tick + 12, "DISTRICT FREE", GREEN)
            case ev.MeterFilled():
                self._banner = Caption(event.tick, "ADRENALINE", VIOLET)

    def draw(
        self, surface: pygame.Surface, camera: Camera, clock: int, taken: list[pygame.Rect]
    ) -> None:
        """Pop-ups keep off the parts of the screen that are `taken`, and add their own."""
        self._pop_ups = [pop_up for pop_up in self._pop_ups if clock - pop_up.born < _POP_UP_TICKS]
        for born, text, colour, at in self._pop_ups:
            x, y = camera.at(*at)
            if -40 < x < WIDTH + 40 and -40 < y < HEIGHT + 40:
                risen = 14 * (1 - 0.88 ** (clock - born))
                rect = pygame.Rect(0, y - 20 - risen, text_width(text) + 4, 9).move_to(centerx=x)
                rect.clamp_ip(surface.get_rect())
                while rect.collidelist(taken) >= 0:
                    rect.y -= 3
                taken.append(rect)
                draw_text(surface, text, rect.midtop, colour, "centre", outline=INK)
        for strip in self.banner_strips(clock):
            age = clock - self._banner.born
            opened = min(1.0, age / 10, (_BANNER_TICKS - age) / 10)
            _draw_banner(surface, self._banner, strip.centery, opened)

    def banner_strips(self, clock: int) -> list[pygame.Rect]:
        """The rows of the screen that a banner has, if there is one."""
        if not 0 <= clock - self._banner.born < _BANNER_TICKS:
            return []
        row = self._row if self._banner.born else _TITLE_ROW
        return [pygame.Rect(0, 0, WIDTH, 26).move_to(centery=row)]

    def _pop_up(self, event: ev.Event, text: str, colour: Colour) -> None:
        pop_up = Caption(event.tick, text, colour, (event.x, event.y))
        others = [old for old in self._pop_ups if old.text != text or abs(old.at[0] - event.x) > 3]
        self._pop_ups = [*others[1 - _MOST_POP_UPS :], pop_up]


def _spelt(name: str) -> str:
    return _NAMES.get(name, name.replace("_", " ").upper())


def _score_words(trick: str, points: int, stale: bool) -> tuple[str, Colour]:
    name = _spelt(trick)
    words = f"{points:+}" * bool(points), name, "(stale)" * stale
    colour = RED if trick == "bystander" else ASH if stale else YELLOW if name else WHITE
    return " ".join(filter(None, words)), colour


def _draw_banner(surface: pygame.Surface, banner: Caption, row: int, opened: float) -> None:
    scale = 2 if text_width(banner.text) <= 200 else 1
    text = shorten(banner.text, 400)
    width = round((text_width(text) * scale + 40) * opened)
    rect = pygame.Rect(0, 0, width, 8 * scale + 9).move_to(center=(WIDTH // 2, row))
    surface.set_clip(rect)
    draw_plate(surface, rect)
    draw_text(surface, text, (rect.centerx, rect.y + 5), banner.colour, "centre", scale)
    for x in (rect.left, rect.right - 2):
        surface.fill(PINK if banner.colour == WHITE else banner.colour, (x, rect.y, 2, rect.h))
    surface.set_clip(None)
