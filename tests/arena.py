"""Builds a level from text and plays it through the real environment.

game = Game('''
    #P..e..M.X
    ##########
''', "magazine = 2")
game.tap("fire")
game.until(RoundRecovered)
game.hold("right jump", 20)
"""

from pathlib import Path
from textwrap import dedent

import gymnasium

from rogue_env.level.source import Source

# Each word's channel in the action, and its value there.
WORDS = {
    word: (channel, value)
    for channel, words in enumerate(
        ("left right", "up down", "jump", "fire recall swap", "dash kick gadget")
    )
    for value, word in enumerate(words.split(), 1)
}

# Tables that keep thugs and robocops all but still, as targets.
STILL = "[tuning.enemies.thug]\nspeed = 0.1\n[tuning.enemies.robocop]\nspeed = 0.1\nsight = 0\n"


def action(words=""):
    """The action that holds these buttons, such as "right jump"."""
    buttons = [0] * 5
    for word in words.split():
        channel, buttons[channel] = WORDS[word]
    return buttons


def level_text(drawing, rest=""):
    """A level file: the map, then any other keys and tables."""
    return f"map = '''\n{dedent(drawing).strip(chr(10))}\n'''\n{dedent(rest)}\n"


def level_source(drawing, rest=""):
    """A level that needs no file, for `level=` or `load_level`."""
    return Source("arena.toml", level_text(drawing, rest))


def level_file(folder, drawing, rest="", name="arena"):
    path = Path(folder) / f"{name}.toml"
    path.write_text(level_text(drawing, rest), encoding="utf-8")
    return path


class Game:
    """One episode, a tick a step unless `frame_skip` says otherwise. `events` keeps them all."""

    def __init__(self, drawing, rest="", seed=0, frame_skip=1, **arguments):
        level = level_source(drawing, rest)
        self.env = gymnasium.make(
            "rogue_env:Rogue-v0", level=level, frame_skip=frame_skip, **arguments
        )
        self.observation, self.info = self.env.reset(seed=seed)
        self.terminated = self.truncated = False
        self.events = []

    @property
    def world(self):
        return self.env.unwrapped.world

    @property
    def state(self):
        return self.world.state

    @property
    def player(self):
        return self.state.player

    @property
    def over(self):
        return self.terminated or self.truncated

    @property
    def rounds(self):
        """In the magazine, out, and lost."""
        return self.info["ammo"], self.info["rounds_out"], self.info["rounds_lost"]

    def enemy(self, kind):
        return next(enemy for enemy in self.state.enemies if enemy.kind == kind)

    def seen(self, kind, /, **fields):
        """The events of one type so far, with these values."""
        return [
            event
            for event in self.events
            if isinstance(event, kind) and all(getattr(event, k) == v for k, v in fields.items())
        ]

    def step(self, buttons=""):
        """`buttons` are words, or an action."""
        buttons = action(buttons) if isinstance(buttons, str) else buttons
        self.observation, reward, self.terminated, self.truncated, self.info = self.env.step(
            buttons
        )
        self.events += self.env.unwrapped.events
        return reward

    def hold(self, buttons, steps):
        """Stops early if the episode ends."""
        for _ in range(steps):
            if not self.over:
                self.step(buttons)
        return self

    def wait(self, steps):
        return self.hold("", steps)

    def tap(self, buttons):
        """Press for one step, and let go for one."""
        return self.hold(buttons, 1).wait(1)

    def until(self, goal, buttons="", limit=1200, **fields):
        """Hold `buttons` until `goal()` is true, or until a new event of the type `goal`.

        Returns the number of steps taken, and fails if it never happens.
        """
        known = len(self.seen(goal, **fields)) if isinstance(goal, type) else None
        for steps in range(limit + 1):
            if goal() if known is None else len(self.seen(goal, **fields)) > known:
                return steps
            if self.over:
                break
            self.step(buttons)
        raise AssertionError(f"{goal} never came; {self.info}, after {self.events[-5:]}")


def lane(row, rest="", **arguments):
    """A game on one row over a concrete floor."""
    return Game(f"{row}\n{'#' * len(row)}", rest, **arguments)
