"""When PULSE speaks during play, and which line it picks."""

import math
import random
from collections.abc import Callable, Sequence
from pathlib import PurePath

from rogue_env.level.descent import FLOORS
from rogue_env.level.load import trials
from rogue_env.level.units import TICK_RATE
from rogue_env.sim.buttons import RELEASED
from rogue_env.sim.events import BystanderKilled, BystanderRescued, Died, Event, Hit
from rogue_env.sim.state import State
from rogue_env.sim.world import World
from rogue_env.view.floors import floor_of

from .cues import cue_for
from .lines import Line, Urgency, taunt_pools

# All in seconds of play. The silence needed before a line, and how long its cue waits for that.
SILENCE: dict[Urgency, float] = {"aside": 14.0, "news": 7.0, "story": 0.5}
_PATIENCE: dict[Urgency, float] = {"aside": 0.0, "news": 1.5, "story": 10.0}
_RANK: dict[Urgency, int] = {"aside": 0, "news": 1, "story": 2}
FORGOTTEN = 600.0  # a pool that has run out stays silent until its oldest line is this old
IDLE = 15.0
NUDGE, PLAIN = 45.0, 135.0  # stuck in a stage of the fight: between hints, and before the answer
_SETTLING = 1.0  # between arriving and the greeting
_SAME_SPOT = 4.0  # tiles
_LAST_WORDS = ("died", "fell", "same_spot")
_LANDMARKS = {1: "descent_start", FLOORS: "descent_bottom"}
# A cue that has had to wait is dropped once it is no longer true.
_CURRENT: dict[str, Callable[[State], bool]] = {
    "locked_in": lambda state: state.lock_in >= 0,
    "dry": lambda state: not state.ammo,
}


class Taunter:
    """One for a whole sitting, so that it remembers what it has said and where you died."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._pools = taunt_pools()
        self._now = 0.0  # runs on from one attempt to the next
        self._tick = 0
        self._quiet_from = -math.inf
        self._said: dict[str, float] = {}
        self._rested_at: dict[str, float] = {}
        self._waiting: dict[str, tuple[float, float]] = {}  # a cue's earliest and latest moments
        self._active_at = 0.0
        self._level: str | None = None
        self._deaths: list[tuple[float, float]] = []
        self._in_trial = False
        self._stage = 0
        self._stuck: dict[int, float] = {}  # seconds, for each stage of the fight

    def begin(self, world: World) -> None:
        """Call at the start of each attempt."""
        self._tick, self._active_at = world.state.tick, self._now
        name = world.level.source.file
        if name == self._level:
            # A death that came in mid-sentence is answered on the retry.
            self._waiting = {cue: due for cue, due in self._waiting.items() if cue in _LAST_WORDS}
            if world.state.retries:
                self._cue("retried", _SETTLING)
            return
        self._level, self._deaths, self._waiting, self._stuck = name, [], {}, {}
        stem = PurePath(name).stem
        self._in_trial = stem in trials()
        greeting = "start_trial" if self._in_trial else f"start_{stem}"
        if floor := floor_of(world):  # on the floors between, it has only just spoken
            if floor in _LANDMARKS:
                self._cue(_LANDMARKS[floor], _SETTLING)
        elif not world.state.player.swept:
            self._cue(greeting if greeting in self._pools else "start_elsewhere", _SETTLING)

    def hear(self, world: World, events: Sequence[Event]) -> Line | None:
        """Call after every step. Returns a line to start now, if there is one."""
        state = world.state
        passed = max(0, state.tick - self._tick) / TICK_RATE
        self._now, self._tick = self._now + passed, state.tick
        if state.outcome == "won" or (world.level.arena and state.unlocked):
            self._waiting.clear()  # the dialogue has the next word
            return None
        if state.outcome == "died" and floor_of(world):  # there is no retry to wait for
            return self.interject("descent_died")
        if state.outcome == "died":
            self._waiting = {
                self._epitaph(event): (self._now, math.inf)
                for event in events
                if isinstance(event, Died) and not state.player.swept
            } or {cue: due for cue, due in self._waiting.items() if cue in _LAST_WORDS}
            return self._speak()
        for event in events:
            if isinstance(event, Hit) and event.target == "pulse":
                self._stuck.pop(self._stage, None)
            if isinstance(event, BystanderRescued | BystanderKilled):
                self._waiting.pop("captive", None)
            if cue := cue_for(world, event):
                self._cue(cue)
        self._follow_fight(state.boss_stage, passed)
        for cue, is_current in _CURRENT.items():
            if cue in self._waiting and not is_current(state):
                del self._waiting[cue]
        if state.player.held != RELEASED or state.player.swept or state.boss_stage:
            self._active_at = self._now
            self._waiting.pop("idle", None)
        elif self._now - self._active_at >= IDLE:
            self._active_at = self._now
            self._cue("idle")
        return self._speak()

    def remark(self, pool: str) -> Line | None:
        """Ask for a line from a pool. If PULSE is busy, `hear` may deliver it shortly."""
        if pool not in self._pools:
            raise ValueError(f"There is no pool of taunts called {pool!r}.")
        self._waiting.pop("start_elsewhere", None)
        self._cue(pool)
        return self._draw(pool) if pool in self._waiting and self._has_floor(pool) else None

    def interject(self, pool: str) -> Line:
        """A line at once, over any other. If all have been said, it is the oldest."""
        texts = self._sayable(pool) or [min(self._pools[pool].lines, key=self._said.__getitem__)]
        return self._say(pool, self._random.choice(texts))

    def _follow_fight(self, stage: int, passed: float) -> None:
        """Its hints get plainer the longer a stage goes without a wound, over all attempts."""
        if stage != self._stage:  # too late for the last stage's hints
            stale = f"boss_{self._stage}"
            self._waiting = {c: due for c, due in self._waiting.items() if not c.startswith(stale)}
            self._stage = stage
        if stage:
            before = self._stuck.get(stage, 0.0)
            stuck = self._stuck[stage] = before + passed
            if stuck // NUDGE > before // NUDGE:
                self._cue(f"boss_{stage}_{'plain' if stuck >= PLAIN else 'nudge'}")

    def _epitaph(self, death: Died) -> str:
        spot = death.x, death.y
        again = any(math.dist(spot, earlier) < _SAME_SPOT for earlier in self._deaths)
        self._deaths.append(spot)
        fitting = ["same_spot"] * again + ["fell"] * (death.kind == "pit")
        return next((pool for pool in fitting if self._sayable(pool)), "died")

    def _cue(self, pool: str, delay: float = 0.0) -> None:
        if self._in_trial and self._pools[pool].urgency != "story":
            return  # a subtitle hides too much of a room that is one screen
        if self._now >= self._rested_at.get(pool, 0.0) and self._sayable(pool):
            earliest = self._now + delay
            self._waiting[pool] = earliest, earliest + _PATIENCE[self._pools[pool].urgency]

    def _speak(self) -> Line | None:
        self._waiting = {cue: due for cue, due in self._waiting.items() if self._now <= due[1]}
        ready = [
            cue
            for cue, (earliest, _) in self._waiting.items()
            if self._now >= earliest and self._has_floor(cue)
        ]
        if not ready:
            return None
        # Of equals the latest wins: a full meter matters more than the kill that filled it.
        return self._draw(max(reversed(ready), key=lambda cue: _RANK[self._pools[cue].urgency]))

    def _has_floor(self, pool: str) -> bool:
        return self._now >= self._quiet_from + SILENCE[self._pools[pool].urgency]

    def _sayable(self, pool: str) -> list[str]:
        lines = self._pools[pool].lines
        fresh = [text for text in lines if text not in self._said]
        return fresh or [text for text in lines if self._now - self._said[text] >= FORGOTTEN]

    def _draw(self, pool: str) -> Line | None:
        del self._waiting[pool]
        texts = self._sayable(pool)
        return self._say(pool, self._random.choice(texts)) if texts else None

    def _say(self, pool: str, text: str) -> Line:
        line = Line("pulse", text)
        self._said[line.text] = self._now
        self._quiet_from = self._now + line.seconds
        self._rested_at[pool] = self._now + self._pools[pool].rest
        return line
