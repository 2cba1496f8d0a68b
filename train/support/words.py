"""Words that many findings share."""


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def xy(x: float, y: float) -> str:
    return f"({x:.0f}, {y:.0f})"


def culprit(cause: str) -> str:
    return "PULSE" if cause == "pulse" else f"the {cause}"
