"""The game's sound, from state and events. It changes nothing."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

import pygame
import soundfile

from rogue_env.level.units import TICK_RATE
from rogue_env.sim.buttons import RECALL
from rogue_env.sim.events import Event
from rogue_env.sim.pieces.alarm import ALARM_TOP, alarm_level
from rogue_env.sim.world import World

from ..figures.bystanders import countdowns
from .desk import Desk
from .foley import effects_for, placement
from .recordings import voice_file

_STRIDE = 1.7  # tiles between footsteps
_RECALL_TICKS = 12  # between pulses of the recall's hum
_FULL_RUSH = 0.7  # the charge at which the second layer is all there
_BOSS_RUSH = 1 / 3  # for each stage of the fight
_LOCK_IN_RUSH = 0.7


class Speaker:
    """With no audio device it is silent, and works all the same."""

    _latest: ClassVar["Speaker | None"] = None

    def __init__(self) -> None:
        if Speaker._latest:  # pygame has one mixer, so a new speaker takes it over
            Speaker._latest.close()
        Speaker._latest = self
        self._desk: Desk | None = None
        with suppress(pygame.error):
            self._desk = Desk()
            pygame.register_quit(self.close)  # its threads must not outlive the mixer
        self._tick = 0
        self._walked = 0.0
        self._steps = 0
        self._hummed = -_RECALL_TICKS

    def set_volumes(self, music: float, effects: float, voice: float) -> None:
        """Each from 0 to 1."""
        if desk := self._desk:
            desk.music.volume, desk.effects.volume, desk.voice_volume = (
                min(1.0, max(0.0, volume)) for volume in (music, effects, voice)
            )

    def hear(self, world: World, events: Sequence[Event]) -> None:
        """Call after every step."""
        if not (desk := self._desk):
            return
        # Three rounds from the scatter are one bang.
        for names, event in {effects_for(world, event): event for event in events}.items():
            desk.effects.play(names, *placement(world, event))
        if world.state.outcome == "playing":
            self._hear_player(world)
        desk.music.rush = rush_of(world)

    def play_music(self, name: str) -> None:
        """A level's theme, "overclock", "menu" or "ending". What is already on plays on."""
        if self._desk:
            self._desk.music.choose(name)

    def effect(self, name: str) -> None:
        if self._desk:
            self._desk.effects.play((name,))

    def say(self, text: str) -> float:
        """Starts PULSE's recording of a line and returns its seconds, or 0.0 if there is none."""
        recording = voice_file(text)
        if not recording.exists():
            self.hush()
            return 0.0
        if self._desk:
            self._desk.speak(recording)
        return float(soundfile.info(recording).duration)

    def hush(self) -> None:
        if self._desk:
            self._desk.hush()

    def pause(self, paused: bool) -> None:
        if self._desk:
            self._desk.pause(paused)

    def close(self) -> None:
        desk, self._desk = self._desk, None
        if desk:
            desk.close()

    def _hear_player(self, world: World) -> None:
        """Footsteps, countdowns and the recall go on for a while, so they come from the state."""
        player, tick = world.state.player, world.state.tick
        passed, self._tick = max(0, tick - self._tick), tick
        if is_ticking(world, passed):
            self.effect("tick")
        if tick - passed < player.alt_ready <= tick:
            self.effect("alt_ready")
        if player.grounded and player.vx and not player.dashing:
            self._walked += abs(player.vx) * passed
        else:
            self._walked = _STRIDE / 2
        if self._walked >= _STRIDE:
            self._walked, self._steps = 0.0, self._steps + 1
            self.effect(f"step_{self._steps % 3}")
        if player.held.gun == RECALL and abs(tick - self._hummed) >= _RECALL_TICKS:
            self._hummed = tick
            pulling = any(round_.mode == "pulled" for round_ in world.state.rounds)
            self.effect("recall_pull" if pulling else "recall")


def is_ticking(world: World, passed: int) -> bool:
    """Whether a door's or an execution's clock has ticked in the last `passed` ticks."""
    timers = [door.ticks_left(world) for door in world.cache.doors.values()]
    timers += [left for _, left in countdowns(world)]
    left = min(filter(None, timers), default=0)
    return left > 0 and -left % (TICK_RATE if left > 2 * TICK_RATE else TICK_RATE // 3) < passed


def rush_of(world: World) -> float:
    """How much of the music's second layer the moment has earned, from 0 to 1."""
    state = world.state
    if state.outcome != "playing":
        return 0.0
    if state.tick < state.meter.slow_until:
        return 1.0
    streak = state.run.streak / world.tuning.streak_cap if state.run else 0.0
    fight = max(state.boss_stage * _BOSS_RUSH, _LOCK_IN_RUSH * (state.lock_in >= 0))
    alarm = alarm_level(world) / ALARM_TOP
    return min(1.0, max(state.meter.charge / _FULL_RUSH, fight, streak, alarm))
