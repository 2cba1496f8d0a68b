"""What the picture knows of the player: their choices, their keys and their best."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

# fmt: off
DEFAULT_KEYS = {
    "left": "←", "right": "→", "up": "↑", "down": "↓", "jump": "Space", "fire": "X",
    "recall": "C", "swap": "Tab", "dash": "Shift", "kick": "V", "gadget": "F", "restart": "R",
}
# fmt: on


@dataclass
class Options:
    shake: bool = True
    flash: bool = True
    full_aim_line: bool = False
    best_score: int = 0  # Overclock's, to be shown
    bottom_is_covered: bool = False  # by a replay's controls
    is_paused: bool = False  # a scene that plays in held time waits too
    aim: tuple[int, int] | None = None  # the pointer's facing and aim, in place of the keys'
    key_names: Mapping[str, str] = field(default_factory=DEFAULT_KEYS.copy)

    def name_keys(self, text: str) -> str:
        """Replace `{jump}` and the like with the bound key. Other braces stay as they are."""

        def label(found: re.Match[str]) -> str:
            return f"[{self.key_names[found[1]]}]" if found[1] in self.key_names else found[0]

        return re.sub(r"\{(\w+)\}", label, text)
