"""Input that a command cannot work with."""

from importlib.util import find_spec


class UsageError(ValueError):
    """The message names the cause and, where there is one, the remedy."""


def require(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise UsageError(
            f'{purpose} needs the "{extra}" extra: pip install "rogue-env[{extra}]" '
            f'(in a checkout: pip install -e ".[{extra}]")'
        )
