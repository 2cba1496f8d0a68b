"""The script, read from the two data files beside this one."""

from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct

Role = Literal["operative", "pulse"]
Urgency = Literal["aside", "news", "story"]


_Turns = list[dict[Role, str]]


class Line(Struct, frozen=True):
    speaker: Role
    text: str

    @property
    def seconds(self) -> float:
        """Long enough to read it, and no shorter than its recording."""
        pauses = sum(map(self.text.count, ".,!?"))
        return 1.1 + 0.07 * len(self.text) + 0.25 * pauses


class Pool(Struct, frozen=True, forbid_unknown_fields=True):
    """The things that PULSE can say about one kind of moment."""

    urgency: Urgency
    lines: tuple[str, ...]
    rest: float = 0.0  # seconds before it is drawn on again


class _Dialogue(Struct, forbid_unknown_fields=True):
    format: Literal[1]
    scenes: dict[str, _Turns]
    after: dict[str, _Turns]


class _Taunts(Struct, forbid_unknown_fields=True):
    format: Literal[1]
    pools: dict[str, Pool]


def dialogue_after(level_stem: str) -> list[Line]:
    """Empty for a level outside the story. The last level's is the ending."""
    return _lines(_dialogue().after.get(level_stem, []))


def scene_lines(scene: str) -> list[Line]:
    return _lines(_dialogue().scenes[scene])


@cache
def taunt_pools() -> dict[str, Pool]:
    return msgspec.toml.decode(_read("taunts.toml"), type=_Taunts).pools


def spoken_lines() -> list[Line]:
    """Everything that PULSE ever says."""
    conversations = *_dialogue().scenes.values(), *_dialogue().after.values()
    talk = [line for turns in conversations for line in _lines(turns)]
    taunts = [Line("pulse", text) for pool in taunt_pools().values() for text in pool.lines]
    return [line for line in talk if line.speaker == "pulse"] + taunts


def _lines(turns: _Turns) -> list[Line]:
    return [Line(speaker, text) for turn in turns for speaker, text in turn.items()]


@cache
def _dialogue() -> _Dialogue:
    return msgspec.toml.decode(_read("dialogue.toml"), type=_Dialogue)


def _read(name: str) -> bytes:
    return (files(__package__) / name).read_bytes()
