"""Chooses the tutorial prompt to show. It only listens: nothing here can hold a player up."""

import math
from collections.abc import Iterator

from rogue_env.level.items import is_a_medkit
from rogue_env.level.model import Prompt
from rogue_env.level.schema import Lesson
from rogue_env.level.units import ticks
from rogue_env.sim import events
from rogue_env.sim.physics.rays import in_sight
from rogue_env.sim.world import World

_NEAR_X, _ABOVE, _BELOW = 1.5, 5.0, 1.5  # tiles from its marker: a jump over it counts
_FAR = 16.0
_READING, _PRAISE = ticks(2.5), ticks(0.8)
_NEED_A_ROUND = ("fire", "aim", "bounce", "recall", "lose")
_COSTLY = ("lose", "heal")  # nobody is asked to do these twice


class Coach:
    """One for all the attempts at a level, so that nothing is taught twice."""

    def __init__(self) -> None:
        self._finished: set[int] = set()
        self._ever_done: set[Lesson] = set()
        self.begin()

    def begin(self) -> None:
        self._waiting: list[Prompt] = []
        self._age = self._done_for = 0

    @property
    def prompt(self) -> Prompt | None:
        return self._waiting[0] if self._waiting else None

    @property
    def done(self) -> bool:
        return self._done_for > 0

    def hear(self, world: World, heard: list[events.Event], dry: bool) -> None:
        """After every tick. `dry`: no round can be got back."""
        lessons = set(_lessons(world, heard))
        self._ever_done |= lessons
        lessons |= self._ever_done.intersection(_COSTLY)
        shown = self.prompt
        for prompt in world.level.prompts:
            if prompt.index not in self._finished and prompt not in self._waiting:
                if _is_reached(world, prompt):
                    self._waiting.append(prompt)
        if shown:
            self._age += 1
            self._done_for += self.done or shown.until in lessons
        for prompt in self._waiting.copy():
            if prompt is shown and self.done:
                self._finished.add(prompt.index)
                read = self._age >= _READING or len(self._waiting) > 1
                over = read and self._done_for > _PRAISE
            elif prompt is not self.prompt and prompt.until in lessons.difference(_COSTLY):
                self._finished.add(prompt.index)
                over = True
            else:
                player = world.state.player
                far = math.dist(prompt.centre, (player.x, player.y)) > _FAR
                over = far or _is_impossible(world, prompt.until, dry)
            if over:
                self._waiting.remove(prompt)
        if self.prompt is not shown:
            self._age = self._done_for = 0


def _is_reached(world: World, prompt: Prompt) -> bool:
    player, (x, y) = world.state.player, prompt.centre
    near = abs(player.x - x) <= _NEAR_X and -_ABOVE <= player.y - y <= _BELOW
    return near and in_sight(world.scene(), player.x, player.y, x, y)


def _is_impossible(world: World, lesson: Lesson, dry: bool) -> bool:
    if lesson == "heal":
        kits = (pickup for pickup in world.level.items if is_a_medkit(pickup.kind))
        unhurt = world.invulnerable or world.tuning.max_health == 1
        return unhurt or all(world.state.taken >> kit.index & 1 for kit in kits)
    if lesson == "recall" and not world.tuning.recall_range:
        return True
    return lesson in _NEED_A_ROUND and (dry or not world.magazine)


def _lessons(world: World, heard: list[events.Event]) -> Iterator[Lesson]:
    player = world.state.player
    if player.held.move and player.vx:
        yield "move"
    for event in heard:
        match event:
            case events.Jumped():
                yield "jump"
            case events.DroppedThrough():
                yield "drop"
            case events.Fired(aim=aim):
                yield from ("fire", "aim") if aim else ("fire",)
            case events.SwitchedOn():  # what there was to aim at has been dealt with
                yield "aim"
            case events.Bounced():
                yield "bounce"
            case events.RoundRecovered(how="recalled") | events.Reclaimed():
                yield "recall"
            case events.RoundLost():
                yield "lose"
            case events.Healed():
                yield "heal"
