"""What is raised for a level that cannot be loaded, and for one that may not be what was meant."""


class LevelError(ValueError):
    """A level file is missing, malformed or past a limit. The message names file and cause."""


class LevelWarning(UserWarning):
    """A level file loads, but perhaps not as its author meant."""
