"""Matching a word that someone typed against the words that are allowed."""

import difflib
import os
import re
from collections.abc import Collection
from functools import lru_cache
from typing import TypeVar

from .files import user_path

Word = TypeVar("Word", bound=str)

_MOST_LISTED = 24


def match(word: object, choices: Collection[Word]) -> Word | None:
    """In any letter case, and with a space, a hyphen or an underscore between its parts."""
    if not isinstance(word, str):
        return None
    if word in choices:
        return next(choice for choice in choices if choice == word)
    typed = _plain(word)
    return next((choice for choice in choices if _plain(choice) == typed), None)


def match_unless_path(word: str, choices: Collection[Word]) -> Word | None:
    """As `match`, but a file or folder comes before a choice that is spelt otherwise."""
    choice = match(word, choices)
    return None if choice != word and os.path.exists(user_path(word)) else choice  # noqa: PTH110


def choose(
    word: object, choices: Collection[Word], what: str, error: type[Exception] = ValueError
) -> Word:
    """As `match`, but raises `error` for a word that is none of them."""
    if (choice := match(word, choices)) is None:
        raise error(f"unknown {what} {word!r}; {suggest(word, choices)}")
    return choice


def suggest(word: object, choices: Collection[str]) -> str:
    """The choices, or the likeliest if there are too many to read."""
    if len(choices) <= _MOST_LISTED:
        return f"choose from {', '.join(choices)}"
    nearest = difflib.get_close_matches(_plain(str(word))[:80], choices, n=5, cutoff=0)
    return f"the nearest of the {len(choices)} choices are {', '.join(nearest)}"


@lru_cache(maxsize=1024)
def _plain(word: str) -> str:
    return re.sub(r"[\s-]", "_", word.strip().casefold())
