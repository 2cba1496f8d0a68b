"""The HUD, from left to right: health and rounds, skills, the meter and the objective."""

import re

import pygame

from rogue_env.level.units import ticks
from rogue_env.sim.buttons import DASH, GADGET, KICK
from rogue_env.sim.endless.overclock import Overclock
from rogue_env.sim.objectives import LAST_STAGE, foes_in, foes_to_come
from rogue_env.sim.rank import performance, rank
from rogue_env.sim.world import World

from ..camera import WIDTH
from ..chrome import draw_plate
from ..figures.bystanders import countdowns
from ..font import draw_text, shorten, text_width
from ..options import Options
from ..palette import (
    ASH,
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
from .scoreboard import draw_progress, draw_score

_BAR = 72  # pixels wide
_MOST_PIPS = 12  # of full size
_MOST_TIMERS = 4
_SKILL_KEYS = {DASH: "dash", KICK: "kick", GADGET: "gadget"}


def objective(world: World) -> str:
    state, level = world.state, world.level
    if state.boss_stage:
        return "Beat PULSE"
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
    left = len(foes_in(state, room)) + len(foes_to_come(state, room))
    wave, waves = max(1, state.waves[room.index] + posted), room.waves + posted
    return f"Wave {wave}/{waves}, {left} left" if waves > 1 else f"Enemies left: {left}"


def draw_hud(surface: pygame.Surface, world: World, options: Options, shown_health: float) -> None:
    """`shown_health` trails behind the real one, so that a loss can be seen draining away."""
    _draw_vitals(surface, world, shown_health)
    _draw_timers(surface, world)
    _draw_skills(surface, world, options)
    _draw_meter(surface, world)
    if isinstance(world, Overclock):
        draw_score(surface, world, options.best_score)
    if world.level.arena and world.state.boss_stage:
        _draw_boss(surface, world, world.level.arena.boss)


def _draw_bar(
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
    _draw_bar(
        surface,
        pygame.Rect(24, 7, _BAR, 6),
        player.health / most,
        colour,
        most,
        shown_health / most,
    )
    draw_text(surface, str(player.health), (105, 6), colour, "centre")
    draw_centred(surface, sprite(first_drawn(f"{player.barrel}.icon", "pistol.icon")), (14, 21))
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
    state, player, par = world.state, world.state.player, world.level.par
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
    top = 31
    for name, words, colour in list(dict.fromkeys(lines))[:_MOST_TIMERS]:
        draw_plate(surface, pygame.Rect(3, top, text_width(re.sub(r"\d", "0", words)) + 19, 13))
        draw_centred(surface, icon(name, colour), (11, top + 6))
        draw_text(surface, words, (18, top + 3), colour)
        top += 14
    if player.stim_until > state.tick:
        draw_plate(surface, pygame.Rect(3, top, 62, 11))
        draw_text(surface, "STIM", (7, top + 2), GREEN)
        share = (player.stim_until - state.tick) / max(1, ticks(world.tuning.stim_time))
        _draw_bar(surface, pygame.Rect(32, top + 4, 29, 3), share, GREEN)


def _draw_skills(surface: pygame.Surface, world: World, options: Options) -> None:
    player, tuning, now = world.state.player, world.tuning, world.state.tick
    skills = world.cache.skills
    keys = [options.key_names.get(_SKILL_KEYS.get(skill.button(), ""), "") for skill in skills]
    labels = [shorten(key, 48) for key in keys]
    widths = [15 + (text_width(label) + 4 if label else 0) for label in labels]
    left = (WIDTH - sum(widths) - 2 * len(widths)) // 2
    for skill, label, width in zip(skills, labels, widths, strict=True):
        ready, cooldown = skill.cooldown(tuning, player)
        waiting = min(1.0, max(0, ready - now) / max(1, ticks(cooldown)))
        if skill.is_spent(player):
            waiting = max(waiting, 0.1)
        draw_plate(surface, pygame.Rect(left, 3, width, 16))
        draw_centred(
            surface, icon(f"skill.{skill.name}", SLATE if waiting else CYAN), (left + 7, 10)
        )
        surface.fill(
            ASH if waiting else TEAL, (left + 2, 17, round((width - 4) * (1 - waiting)), 1)
        )
        draw_text(surface, label, (left + 15, 7), SLATE if waiting else MIST)
        left += width + 2


def _draw_meter(surface: pygame.Surface, world: World) -> None:
    meter, left = world.state.meter, WIDTH - 115
    slowed = max(0, meter.slow_until - world.state.tick) / max(1, ticks(world.tuning.slow_time))
    colour, par = VIOLET if slowed else PINK, world.level.par
    draw_plate(surface, pygame.Rect(left, 3, 112, 26))
    draw_centred(surface, icon("bolt", colour), (left + 8, 10))
    if isinstance(world, Overclock):  # which has no rank, and shows the score elsewhere
        _draw_bar(surface, pygame.Rect(left + 15, 7, 91, 6), slowed or meter.charge, colour)
        draw_progress(surface, world, pygame.Rect(left + 6, 18, 100, 7))
        return
    width = _BAR + 4 if par else 91
    _draw_bar(surface, pygame.Rect(left + 15, 7, width, 6), slowed or meter.charge, colour)
    if par:  # the rank if the level ended now, with the rounds that are out brought back
        state = world.state
        kept = max(0, state.ammo + len(state.rounds) - state.rounds_reclaimed)
        grade = rank(par, performance(world)._replace(rounds=kept))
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
    _draw_bar(surface, bar, boss.health / boss.row.health, PINK, boss.row.health)
