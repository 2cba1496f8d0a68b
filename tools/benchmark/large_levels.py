"""Levels of any size, each of which has very much of one thing."""

from rogue_env.level.source import Source

_STREET = (
    "..............................d...........................................d.....",
    "................===......................e..................===.................",
    "..........M..........................=========.........................M........",
    "......e...M.....r......^^....+....e...........r.....C....e.....^^...r..M...e....",
    "################################################################################",
)
_FIRST_MARKER = 0x4E00  # from here on there are thousands of characters that no legend uses


def _level(name: str, rows: list[str], before: str = "", after: str = "") -> Source:
    return Source(name, f"{before}\nmap = '''\n" + "\n".join(rows) + f"\n'''\n{after}")


def street(blocks: int) -> Source:
    ends = zip("...P#", "...X#", strict=True)
    rows = [first + row * blocks + last for row, (first, last) in zip(_STREET, ends, strict=True)]
    return _level(f"{blocks} blocks", rows)


def tower(rows: int) -> Source:
    """Ten wide, with ledges all the way up beside an open shaft."""
    floors = ["===.......", "..........", "..===.....", ".........."] * (rows // 4 - 1)
    return _level(f"{rows} rows", ["..........", "X.........", *floors, "P.........", "#" * 10])


def doors(count: int) -> Source:
    """In a row under the open sky, each with its switch just before it."""
    pairs = [(chr(_FIRST_MARKER + 2 * n), chr(_FIRST_MARKER + 2 * n + 1)) for n in range(count)]
    upper = "." + "".join(f"....{door}" for door, _ in pairs) + ".."
    lower = "P" + "".join(f"..{switch}.{door}" for door, switch in pairs) + ".X"
    tables = "".join(
        f"[[door]]\nat = '{door}'\n[[switch]]\nat = '{switch}'\nopens = '{door}'\n"
        for door, switch in pairs
    )
    rows = [upper] * 4 + [lower, "#" * len(lower)]
    return _level(f"{count} doors", rows, "time_limit = 3600", tables)


def crowd(count: int) -> Source:
    """Gunners of one squad, packed round the player. Those on top come down on the rest."""
    rows = _heap("1", count, 38)
    return _level(
        f"{count} gunners", rows, after="[[enemy]]\nat = '1'\nkind = 'gunner'\nsquad = 'all'\n"
    )


def crates(count: int, depth: int = 4) -> Source:
    return _level(f"{count} crates, {depth} deep", _heap("c", count, count // depth))


def flat(tiles: int) -> Source:
    """Twice as long as can be run in its time limit."""
    rows = ["." * tiles] * 4 + ["P".ljust(tiles - 1, ".") + "X", "#" * tiles]
    return _level(f"{tiles} tiles", rows, f"time_limit = {tiles / 16}")


def _heap(char: str, count: int, width: int) -> list[str]:
    layers = [char * min(width, count - first) for first in range(0, count, width)]
    rows = [f"...{layer:.<{width}}.." for layer in reversed(layers)]
    rows[-1] = f"P{rows[-1][1:-1]}X"
    return [*rows, "#" * len(rows[0])]
