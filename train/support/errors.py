"""Input, players and workers that a command cannot work with."""

from importlib.util import find_spec


class UsageError(ValueError):
    """The message names the cause and, where there is one, the remedy."""


class PlayerError(UsageError):
    """A user's own player failed."""


class WorkerError(UsageError):
    """The workers can run no more jobs."""


class WorkerDiedError(WorkerError):
    """Workers kept dying, which may be the doing of the job."""


def require(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise UsageError(
            f'{purpose} needs the "{extra}" extra: pip install "rogue-env[{extra}]" '
            f'(in a checkout: pip install -e ".[{extra}]")'
        )
