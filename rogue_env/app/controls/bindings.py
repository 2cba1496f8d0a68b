"""Which inputs work which control: two keys and two gamepad inputs for each."""

from typing import Literal

from rogue_env.choices import match, suggest

from .inputs import BINDABLE, Device

Control = Literal[
    "left", "right", "up", "down", "jump", "fire", "recall", "swap", "dash", "kick", "gadget",
    "restart",
]  # fmt: skip
Table = dict[Control, tuple[str, str]]  # an empty name is an empty slot

# The first slot suits a hand on the arrows, the second a hand on WASD.
DEFAULTS: dict[Device, Table] = {
    "keys": {
        "left": ("left", "a"),
        "right": ("right", "d"),
        "up": ("up", "w"),
        "down": ("down", "s"),
        "jump": ("z", "space"),
        "fire": ("x", "j"),
        "recall": ("c", "k"),
        "swap": ("tab", "q"),
        "dash": ("lshift", "l"),
        "kick": ("v", "i"),
        "gadget": ("f", "e"),
        "restart": ("r", ""),
    },
    "pad": {
        "left": ("left", "stick_left"),
        "right": ("right", "stick_right"),
        "up": ("up", "stick_up"),
        "down": ("down", "stick_down"),
        "jump": ("a", ""),
        "fire": ("x", "rt"),
        "recall": ("lt", ""),
        "swap": ("y", ""),
        "dash": ("rb", ""),
        "kick": ("b", ""),
        "gadget": ("lb", ""),
        "restart": ("back", ""),
    },
}


def find(table: Table, name: str) -> tuple[Control, int] | None:
    """The control that an input works, and the slot that it is in."""
    return next(((c, names.index(name)) for c, names in table.items() if name in names), None)


def bind(table: Table, control: Control, slot: int, name: str) -> bool:
    """An input in use elsewhere trades places. False if that would leave a control with none."""
    slots = {each: list(names) for each, names in table.items()}
    if name and (taken := find(table, name)):
        slots[taken[0]][taken[1]] = slots[control][slot]
    slots[control][slot] = name
    if not all(any(names) for names in slots.values()):
        return False
    table.update({each: (first, second) for each, (first, second) in slots.items()})
    return True


def completed(device: Device, table: Table) -> Table:
    """With defaults for the controls that it leaves out. ValueError if it cannot be played."""
    table = DEFAULTS[device] | {
        control: (_spelt(device, control, first), _spelt(device, control, second))
        for control, (first, second) in table.items()
    }
    seen: dict[str, Control] = {}
    for control, names in table.items():
        if not any(names):
            raise ValueError(f"{device}: nothing is bound to {control}")
        for name in filter(None, names):
            if seen.setdefault(name, control) != control:
                raise ValueError(f"{device}: {name!r} is bound to {seen[name]} and to {control}")
    return table


def _spelt(device: Device, control: Control, name: str) -> str:
    known = match(name, BINDABLE[device]) if name else ""
    if known is None:
        choices = suggest(name, BINDABLE[device])
        raise ValueError(f"{device}: {name!r} cannot be bound to {control}; {choices}")
    return known
