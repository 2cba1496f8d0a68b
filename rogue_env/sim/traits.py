"""What a mechanic declares of itself, so that planning needs no list of mechanics.

Every enemy, barrel, skill and piece has a `traits` method. Proofs that a level cannot be won rest
on the answers, so each is the most that the mechanic could ever do. One that gives None has
declared nothing, and a level that holds it gets no proofs.
"""

from typing import NamedTuple


class Traits(NamedTuple):
    lifts: bool = False  # it can take the player higher than a jump does
    supports: bool = False  # it can be stood on
    blocks: bool = False  # it is solid
    hurts: float = 0.0  # the force of its blow, where 1 is the usual knock-back
    shoves: bool = False  # it moves enemies, perhaps to their death, without a round
    speed: float = 1.0  # it multiplies the running speed by this
    jump: float = 1.0  # and the height of a jump by this
    carries: float = 0.0  # tiles that it adds sideways to one flight, whose fall begins afresh
    passes_thin_walls: bool = False
    rearms: bool = False  # a player who touches it may get a lost round back
