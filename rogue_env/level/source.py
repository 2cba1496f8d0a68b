"""A level as text."""

from msgspec import Struct


class Source(Struct, frozen=True):
    """All that is needed to build a level again, in any process."""

    file: str  # for messages
    text: str
    tuning: str = "{}"  # overrides of the level's own table, as JSON
