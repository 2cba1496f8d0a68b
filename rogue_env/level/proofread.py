"""Slips of the keyboard and the editor that TOML takes wrongly, or reports unhelpfully."""

import re
import unicodedata

from .errors import LevelError

_CURLY_QUOTES = "‘’‚‛“”„‟´′″"
_USE_SINGLE_QUOTES = "put the map between ''' and '''"
# The body of a map in the quotes that have escapes.
_ESCAPED_MAP = re.compile(
    r'^[ \t]*["\']?map["\']?[ \t]*=[ \t]*"""((?:[^\\"]|\\.|"(?!""))*+)"""', re.M | re.S | re.I
)
_ESCAPE = re.compile(r"\\(?:[ \t]*\r?\n\s*|.)", re.S)


def printable(text: str) -> str:
    """With a space for each character that could end a line or steer a terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def name_of(char: str) -> str:
    """With its name if it cannot be seen, or may pass for another."""
    if char.isascii() and char.isprintable():
        return repr(char)
    facts = f"U+{ord(char):04X} {unicodedata.name(char, 'a control character').lower()}"
    return f"{char} ({facts})" if char.isprintable() else facts


def why_not_toml(text: str, error: Exception) -> str:
    """What to change, if the likely cause is known; otherwise the parser's own words."""
    at = re.search(r"\(at line (\d+), column (\d+)\)", str(error))
    lines = text.split("\n")
    if at:
        number, column = int(at[1]), int(at[2])
        line = lines[number - 1]
        # A string that a curly quote fails to close is noticed only at the end of its line.
        suspects = [(number, char) for char in line[column - 1 : column] if not char.isascii()]
        if not line[column - 1 :].strip():
            suspects += [(number, char) for char in line if char in _CURLY_QUOTES]
    else:  # it was noticed at the end of the file
        closers = (re.search(f"[{_CURLY_QUOTES}]['\"]*\\s*$", line) for line in lines)
        suspects = [(number, found[0][0]) for number, found in enumerate(closers, 1) if found]
    if suspects:
        number, char = suspects[0]
        if char in _CURLY_QUOTES:
            return f"line {number}: a curly quote, {name_of(char)}; use straight quotes"
        if not char.isprintable():
            return f"line {number}: {name_of(char)}; use an ordinary space, or delete it"
        return f"line {number}: {name_of(char)} can stand only inside quotes or a comment"
    return _misread_slope(text) or f"not valid TOML: {error}"


def check_slopes(text: str) -> None:
    """Refuse a map in which a backslash, meant as a slope, was taken as an escape."""
    if problem := _misread_slope(text):
        raise LevelError(problem)


def doubts(drawing: str) -> list[str]:
    """About a map that loads."""
    rows = [row for row in drawing.split("\n") if row.strip()]
    indent = min((len(row) - len(row.lstrip(" ")) for row in rows), default=0)
    if not indent:
        return []
    spaces = f"{indent} spaces" if indent > 1 else "1 space"
    return [
        f"every row of the map is indented by {spaces}, and a space is an empty tile, so there is "
        "a pit down the left side; remove the indent, or draw the pit with dots"
    ]


def _misread_slope(text: str) -> str | None:
    if not (found := _ESCAPED_MAP.search(text)):
        return None
    body = found[1]
    first, has_rows = len(body) - len(body.lstrip()), "\n" in _ESCAPE.sub("", body).strip()
    for escape in _ESCAPE.finditer(body):
        if "\n" in escape[0]:
            at_an_end = escape.start() <= first or escape.end() == len(body)
            # At either end of the map it joins nothing, and after "\n" it is a program's work.
            if at_an_end or body.endswith("\\n", 0, escape.start()):
                continue
            fault = "joins its row to the next"
        elif escape[0][1] in '\\"uU' or (escape[0][1] in "rn" and not has_rows):
            continue
        else:
            fault = "is not a slope but an escape"
        number = text.count("\n", 0, found.start(1) + escape.start()) + 1
        return f'line {number}: between """ a backslash {fault}; {_USE_SINGLE_QUOTES}'
    return None
