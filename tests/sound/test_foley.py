from typing import get_args

import pytest

from rogue_env.level.schema import SkillName
from rogue_env.sim import events as ev
from rogue_env.view.sound.foley import effects_for, placement
from rogue_env.view.sound.recordings import EFFECTS
from rogue_env.view.sound.speaker import is_ticking, rush_of
from tests.arena import lane

SHIPPED = {path.stem for path in EFFECTS.iterdir()}
# For each field of an event, values that it can take.
SAMPLES = {
    "skill": get_args(SkillName),
    "cause": get_args(ev.Loss),
    "how": ("caught", "picked_up", "recalled", "returned"),
    "call": ("contact", "moving", "lost"),
    "barrel": ("pistol", "scatter", "rail", "roller"),
    "kind": ("thug", "robocop", "a_new_one"),
    "off": ("surface", "robocop"),
    "target": ("player", "pulse"),
    "item": ("stim", "rail", "fragment"),
    "on": (False, True),
    "executed": (False, True),
    "gave_fragment": (False, True),
    "trick": ("bank_shot",),
    "speed": (5, 30),
    "burst": (False, True),
    "opened": (False, True),
    "stale": (False, True),
}
FLOORS = "cracked", "fell", "grew"


@pytest.fixture
def world():
    return lane("#P......e.X").world


@pytest.mark.parametrize("kind", ev.Event.__subclasses__())
def test_every_kind_of_event_has_a_sound(world, kind):
    for turn in range(5):
        samples = SAMPLES | ({"how": FLOORS} if kind is ev.FloorChanged else {})
        choices = [samples.get(field, (0,)) for field in kind.__struct_fields__]
        event = kind(*(values[turn % len(values)] for values in choices))
        assert SHIPPED & set(effects_for(world, event)), event


def test_effects_are_panned_and_fade_but_a_lost_round_carries(world):
    x, y = world.state.player.x, world.state.player.y

    def heard(across):
        return placement(world, ev.Blast(0, x + across, y, 1.0))

    assert heard(0) == (1, 1)
    assert 0 < heard(12)[0] < heard(12)[1] < 1
    assert heard(-12) == pytest.approx(heard(12)[::-1])
    assert heard(40) == (0, 0)
    assert placement(world, ev.RoundLost(0, x + 40, y, 0, "pit"))[1] == 1


def test_the_second_layer_follows_the_meter_and_holds_while_it_is_spent(world):
    meter, rushes = world.state.meter, []
    for meter.charge, meter.slow_until in ((0, 0), (0.35, 0), (0.9, 0), (0, 100)):
        rushes.append(rush_of(world))
    assert rushes == pytest.approx([0, 0.5, 1, 1])


def test_a_timed_door_ticks_faster_as_it_runs_out():
    game = lane(
        "#P1......D.X", '[[plate]]\nat = "1"\nopens = "D"\n[[door]]\nat = "D"\ncloses_after = 4'
    )
    game.until(ev.PlateChanged, "right", on=False)
    seconds = [sum(is_ticking(game.wait(1).world, 1) for _ in range(60)) for _ in range(5)]
    assert seconds == [1, 1, 3, 2, 0]
