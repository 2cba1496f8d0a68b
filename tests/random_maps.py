"""Small maps with one of everything, strewn at random."""

from typing import get_args

from rogue_env.level import tiles
from rogue_env.level.barrels import BARRELS, AltFire
from rogue_env.level.cast import CAST
from rogue_env.level.items import ITEMS
from rogue_env.level.mods import shipped_mods

TABLES = """
skills = ["dash", "wall_run", "vault", "kick", "decoy"]
hunter = { delay = 1 }
par = { time = 60 }
door = [
    { at = "1" },
    { at = "[", material = "concrete" },
    { at = "_" },
    { at = "D", closes_after = 0.5 },
    { at = "E" },
    { at = "G", by_hand = true },
    { at = "N" },
]
switch = [{ at = "2", opens = "1D" }, { at = "*", opens = "_", shot_only = true }]
plate = [{ at = "-", opens = "E" }]
lock_in = [{ corners = "()", doors = "N" }]
hatch = [{ at = "h", waves = ["ew", "d"] }]
supply = [
    { at = "i", kind = "stim" },
    { at = "j", kind = "metal_crate", call = "q" },
    { at = "m", kind = "canister", call = "q" },
]
bystander = [{ at = "o", captor = "p", seconds = 5 }]
saw = [{ at = "3", path = "4" }]
laser = [{ at = "5" }, { at = ">", direction = "right" }]
platform = [{ at = "6", path = "7" }, { at = "8", path = "9", material = "metal" }]
enemy = [
    { at = "u", kind = "drone", path = "47" },
    { at = "v", kind = "sentry", sweeps = true },
    { at = "x", kind = "gunner", squad = "watch", path = "9" },
    { at = "p", kind = "thug", still = true },
]
sign = [{ at = "@", text = "Sign" }]
terminal = [{ at = "$", text = "Terminal" }]
prompt = [{ at = "~", text = "Jump", until = "jump" }]
"""
ARENA = 'arena = { corners = "()", gate = "[", floor = "_", retry = "0" }\n'

_MARKERS = "123456789[_*>uvxx@$~DEGN-hijmqop"
_BY_THE_LEGEND = "".join(row.char for table in (BARRELS, CAST, ITEMS) for row in table.values())
_ONE_OF_EACH = "PXcCk%" + _MARKERS + _BY_THE_LEGEND.replace("B", "") + "".join(tiles.LEGEND)
_TERRAIN = "###MMM==cCk%" + "".join(tiles.LEGEND)


def random_level(stream, arena=True):
    """The map, and the keys and tables that go with it."""
    width, height = stream.randint(12, 30), stream.randint(8, 14)
    density = stream.uniform(0.02, 0.3)
    cells = [
        stream.choice(_TERRAIN) if stream.random() < density else "." for _ in range(width * height)
    ]
    places = stream.sample(range(1, len(cells) - 1), len(_ONE_OF_EACH) + 2)
    for char, place in zip(_ONE_OF_EACH + "B0" * arena, places, strict=False):
        cells[place] = char
    cells[0], cells[-1] = "()"  # the rooms span the map, so their fights soon begin
    floor = stream.choices(("##", "M", ".", "..."), (6, 6, 1, stream.choice((0, 2, 8))), k=width)
    cells += "".join(floor)[: width - 1] + "#"
    rows = ("".join(cells[at : at + width]) for at in range(0, len(cells), width))
    exit_rule = stream.choice(("open", "clear", "switches"))
    keys = f'exit = "{exit_rule}"\nmagazine = 30{TABLES}{ARENA * arena}'
    return "\n".join(rows), keys + _own_rules(stream)


def _own_rules(stream):
    like, alt_fire = stream.choice(list(BARRELS)[:4]), stream.choice(get_args(AltFire))
    return f"""
facing = "{stream.choice(("left", "right"))}"
mods = {stream.sample(list(shipped_mods()), stream.choice((0, 0, 1, 4)))}
barrel = [{{ name = "own", like = "{like}", alt_fire = "{alt_fire}" }}]
mod = [{{ name = "kit", gain = "A barrel.", price = "None.", barrels = ["own"] }}]
"""
