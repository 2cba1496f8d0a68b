"""The HUD, from left to right: health and rounds, skills, the meter and the objective."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import pygame

from rogue_env.level.descent import FLOORS
from rogue_env.level.model import Par
from rogue_env.level.units import ticks
from rogue_env.sim.buttons import DASH, GADGET, KICK
from rogue_env.sim.endless.overclock import Overclock
from rogue_env.sim.enemies.pulse import reins_of
from rogue_env.sim.objectives import LAST_STAGE, foes_left
from rogue_env.sim.pieces.alarm import ALARM_TOP, alarm_level, alarm_share
from rogue_env.sim.rank import performance, rank
from rogue_env.sim.world import World

from ..camera import WIDTH
from ..chrome import draw_plate
from ..figures import alt_fires
from ..figures.bystanders import countdowns
from ..floors import floor_of
from ..font import draw_text, shorten, text_width
from ..options import Options
from ..palette import (
    ASH,
    CHROME,
    CYAN,
    DUSK,
    GREEN,
    INK,
    MIST,
    ORANGE,
    PINK,
    RANKS,
    RED,
    SKIN,
    SLATE,
    TEAL,
    VIOLET,
    WHITE,
    YELLOW,
    Colour,
    health_colour,
    mix,
)
from ..sprites import draw_centred, first_drawn, icon, sprite
from ..wording import minutes, seconds_left
from .duel_hand import draw_hand
from .mods import draw_mods
from .scoreboard import draw_progress, draw_score

_BAR = 72  # pixels wide
_MOST_PIPS = 12  # of full size
_MOST_TIMERS = 4
_SKILL_KEYS = {DASH: "dash", KICK: "kick", GADGET: "gadget"}
_ALARM_COLOURS = CHROME, YELLOW, ORANGE, RED, RED
_READY, _SPENT = (CYAN, TEAL, MIST), (SLATE, ASH, SLATE)


class _Chip(NamedTuple):
    """A skill, or an alternate fire."""

    icon: str
    label: str
    share: float  # of the line under it
    inks: tuple[Colour, Colour, Colour]  # of the icon, the line and the label


def objective(world: World) -> str:
    state, level = world.state, world.level
    if state.boss_stage:
        return "Beat PULSE"
    if reins_of(world):  # a duel ends with its fall
        return "PULSE is down"
    if state.lock_in >= 0:
        return _lock_in_words(world)
    if state.unlocked:
        return "Reach the exit"
    if (fight := world.objectives.fight) and not fight.is_met(state):
        return "Find PULSE"
    if level.exit_rule == "clear":
        return f"Enemies left: {state.enemies_left}"
    return f"Switches: {state.switches_on.bit_count()}/{len(level.switches)}"


def _lock_in_words(world: World) -> str:
    """Those who are posted in the room count as its first wave."""
    state, room = world.state, world.level.lock_ins[world.state.lock_in]
    posted = room.size > sum(len(wave) for hatch in room.hatches for wave in hatch.waves)
    left = foes_left(state, room)
    wave, waves = max(1, state.waves[room.index] + posted), room.waves + posted
    return f"Wave {wave}/{waves}, {left} left" if waves > 1 else f"Enemies left: {left}"


def draw_hud(surface: pygame.Surface, world: World, options: Options, shown_health: float) -> None:
    """`shown_health` trails behind the real one, so that a loss can be seen draining away."""
    _draw_vitals(surface, world, shown_health)
    _draw_timers(surface, world)
    _draw_skills(surface, world, options)
    _draw_meter(surface, world)
    draw_mods(surface, world)
    if isinstance(world, Overclock):
        draw_score(surface, world, options.best_score)
    if world.level.arena and world.state.boss_stage:
        _draw_boss(surface, world, world.level.arena.boss)
        draw_hand(surface, world, options)


def draw_bar(
    surface: pygame.Surface,
    rect: pygame.Rect,
    share: float,
    colour: Colour,
    cells: int = 1,
    trailing: float = 0.0,
) -> None:
    surface.fill(DUSK, rect)
    surface.fill(SKIN, (*rect.topleft, round(rect.w * trailing), rect.h))
    filled = max(round(rect.w * min(1.0, share)), share > 0)
    surface.fill(colour, (*rect.topleft, filled, rect.h))
    surface.fill(mix(colour, WHITE, 0.55), (*rect.topleft, filled, 1))
    surface.fill(mix(colour, INK, 0.35), (rect.x, rect.bottom - 1, filled, 1))
    for cell in range(1, cells if cells <= rect.w // 4 else 0):
        surface.fill(INK, (rect.x + round(rect.w * cell / cells) - 1, rect.y, 1, rect.h))


def _draw_vitals(surface: pygame.Surface, world: World, shown_health: float) -> None:
    state, player, most = world.state, world.state.player, world.tuning.max_health
    colour = health_colour(player.health / most)
    draw_plate(surface, pygame.Rect(3, 3, 112, 26))
    draw_centred(surface, icon("heart", colour), (14, 10))
    draw_bar(
        surface,
        pygame.Rect(24, 7, _BAR, 6),
        player.health / most,
        colour,
        most,
        shown_health / most,
    )
    draw_text(surface, str(player.health), (105, 6), colour, "centre")
    like = world.tuning.barrels[player.barrel].like
    draw_centred(surface, sprite(first_drawn(f"{like}.icon", "pistol.icon")), (14, 21))
    pips = ["loaded"] * state.ammo + ["out"] * len(state.rounds) + ["lost"] * state.rounds_lost
    count, colour = state.ammo, YELLOW
    if world.tuning.barrels[player.barrel].erases:
        count, colour = player.antimatter, VIOLET
        pips = ["antimatter"] * min(count, _MOST_PIPS)
    draw_text(surface, str(count), (105, 18), colour if count else RED, "centre")
    if len(pips) <= _MOST_PIPS:
        for number, pip in enumerate(pips):
            surface.blit(sprite(f"pip.{pip}", outline=None), (24 + 6 * number, 17))
    else:  # still one mark a round: tall, broken or a dot
        rows = -(-len(pips) // (_BAR // 2))
        tall = 12 // rows - 1
        for number, pip in enumerate(pips):
            x, y = 24 + number % (_BAR // 2) * 2, 16 + number // (_BAR // 2) * (tall + 1)
            surface.fill(RED if pip == "lost" else YELLOW, (x, y + tall - 1, 1, 1))
            if pip != "lost":
                surface.fill(YELLOW, (x, y, 1, tall if pip == "loaded" else 1))


def _draw_timers(surface: pygame.Surface, world: World) -> None:
    """Under the vitals, one below another."""
    state, player, par = world.state, world.state.player, _par(world)
    lines: list[tuple[str, str, Colour]] = []
    if par:
        words = f"{minutes(state.clock)} / {minutes(ticks(par.time))}"
        lines.append(("clock", words, MIST if state.clock <= ticks(par.time) else ORANGE))
    if player.antimatter and not world.tuning.barrels[player.barrel].erases:
        lines.append(("aim.erase", str(player.antimatter), VIOLET))
    lines += [
        ("person", f"Execution in {seconds_left(left)}", RED) for _, left in countdowns(world)
    ]
    for behaviour in world.cache.doors.values():
        if left := behaviour.ticks_left(world):
            lines.append(("lock", f"Door shuts in {seconds_left(left)}", YELLOW))
    top = _draw_floor_and_alarm(surface, world, 31)
    for name, words, colour in list(dict.fromkeys(lines))[:_MOST_TIMERS]:
        draw_plate(surface, pygame.Rect(3, top, text_width(re.sub(r"\d", "0", words)) + 19, 13))
        draw_centred(surface, icon(name, colour), (11, top + 6))
        draw_text(surface, words, (18, top + 3), colour)
        top += 14
    if player.stim_until > state.tick:
        draw_plate(surface, pygame.Rect(3, top, 62, 11))
        draw_text(surface, "STIM", (7, top + 2), GREEN)
        share = (player.stim_until - state.tick) / max(1, ticks(world.tuning.stim_time))
        draw_bar(surface, pygame.Rect(32, top + 4, 29, 3), share, GREEN)


def _par(world: World) -> Par | None:
    """A Descent has no rank, and its clock is that of the whole run."""
    return None if floor_of(world) else world.level.par


def _draw_floor_and_alarm(surface: pygame.Surface, world: World, top: int) -> int:
    """They share a row. Returns the top of the next."""
    row, floor = pygame.Rect(3, top, 112, 13), floor_of(world)
    if floor:
        words = f"{floor}/{FLOORS}"
        plate = row.move_to(width=text_width(words) + 19)
        draw_plate(surface, plate)
        draw_centred(surface, icon("stairs", CYAN), (11, top + 6))
        draw_text(surface, words, (18, top + 3), WHITE)
        row.left, row.width = plate.right + 1, row.width - plate.width - 1
    if world.tuning.alarm_interval:
        _draw_alarm(surface, world, row)
    return top + 14 * bool(floor or world.tuning.alarm_interval)


def _draw_alarm(surface: pygame.Surface, world: World, plate: pygame.Rect) -> None:
    """A cell for each rise, and at its end the hunter's skull."""
    level = alarm_level(world)
    colour = SLATE if world.state.boss_stage else _ALARM_COLOURS[level]
    draw_plate(surface, plate)
    draw_centred(surface, icon("siren", colour), (plate.x + 8, plate.y + 6))
    bar = pygame.Rect(plate.x + 15, plate.y + 4, plate.w - 29, 5)
    draw_bar(surface, bar, alarm_share(world), colour, ALARM_TOP)
    skull = icon("skull", colour if level == ALARM_TOP else SLATE)
    draw_centred(surface, skull, (plate.right - 7, plate.y + 6))


def _chips(world: World, options: Options) -> Iterator[_Chip]:
    player, tuning, now = world.state.player, world.tuning, world.state.tick

    def waiting(ready: int, cooldown: float) -> float:
        return min(1.0, max(0, ready - now) / max(1, ticks(cooldown)))

    for skill in world.cache.skills:
        key = options.key_names.get(_SKILL_KEYS.get(skill.button(), ""), "")
        wait = max(waiting(*skill.cooldown(tuning, player)), 0.1 * skill.is_spent(player))
        yield _Chip(f"skill.{skill.name}", shorten(key, 48), 1 - wait, _SPENT if wait else _READY)
    if kind := player.alt_fire:
        inks = WHITE, alt_fires.COLOURS[kind], WHITE
        yield _Chip(f"alt.{kind}", "Hold fire", alt_fires.share_left(world), inks)
    elif kind := tuning.barrels[player.barrel].alt_fire:
        wait = waiting(player.alt_ready, tuning.alt_fire_rest)
        yield _Chip(f"alt.{kind}", "Hold fire", 1 - wait, _SPENT if wait else _READY)


def _draw_skills(surface: pygame.Surface, world: World, options: Options) -> None:
    chips = list(_chips(world, options))
    widths = [15 + (text_width(chip.label) + 4 if chip.label else 0) for chip in chips]
    left = (WIDTH - sum(widths) - 2 * len(widths)) // 2
    for (name, label, share, (tint, line, ink)), width in zip(chips, widths, strict=True):
        draw_plate(surface, pygame.Rect(left, 3, width, 16))
        draw_centred(surface, icon(name, tint), (left + 7, 10))
        surface.fill(line, (left + 2, 17, round((width - 4) * share), 1))
        draw_text(surface, label, (left + 15, 7), ink)
        left += width + 2


def _draw_meter(surface: pygame.Surface, world: World) -> None:
    meter, left = world.state.meter, WIDTH - 115
    slowed = max(0, meter.slow_until - world.state.tick) / max(1, ticks(world.tuning.slow_time))
    colour, par = VIOLET if slowed else PINK, _par(world)
    draw_plate(surface, pygame.Rect(left, 3, 112, 26))
    draw_centred(surface, icon("bolt", colour), (left + 8, 10))
    if isinstance(world, Overclock):  # which has no rank, and shows the score elsewhere
        draw_bar(surface, pygame.Rect(left + 15, 7, 91, 6), slowed or meter.charge, colour)
        draw_progress(surface, world, pygame.Rect(left + 6, 18, 100, 7))
        return
    width = _BAR + 4 if par else 91
    draw_bar(surface, pygame.Rect(left + 15, 7, width, 6), slowed or meter.charge, colour)
    if par:  # the rank if the level ended now, with the rounds that are out brought back
        grade = rank(par, performance(world, len(world.state.rounds)))
        draw_text(surface, grade, (left + 102, 9), RANKS[grade], "centre", 2)
    draw_text(surface, "SLOW" if slowed else "SCORE", (left + 6, 18), VIOLET if slowed else ASH)
    draw_text(surface, f"{min(meter.score, 9_999_999):,}", (left + 15 + width, 18), WHITE, "right")
    goal = objective(world)
    plate = pygame.Rect(0, 31, text_width(goal) + 19, 13).move_to(right=WIDTH - 3)
    draw_plate(surface, plate)
    sealed = world.state.lock_in >= 0
    mark = icon("lock", RED) if sealed else icon("goal", GREEN if world.state.unlocked else YELLOW)
    draw_centred(surface, mark, (plate.x + 8, 37))
    draw_text(surface, goal, (plate.x + 15, 34), WHITE if sealed else MIST)


def _draw_boss(surface: pygame.Surface, world: World, index: int) -> None:
    boss, stage = world.state.enemies[index], world.state.boss_stage
    plate = pygame.Rect(0, 21, 196, 23).move_to(centerx=WIDTH // 2)
    draw_plate(surface, plate)
    draw_text(surface, "PULSE", (plate.x + 5, 24), PINK)
    for number in range(LAST_STAGE):  # a heart for each stage that it has left
        heart = icon("heart", PINK if number <= LAST_STAGE - stage else SLATE)
        draw_centred(surface, heart, (plate.right - 9 - 10 * number, 27))
    bar = pygame.Rect(plate.x + 5, 34, plate.w - 10, 6)
    draw_bar(surface, bar, boss.health / boss.row.health, PINK, boss.row.health)
