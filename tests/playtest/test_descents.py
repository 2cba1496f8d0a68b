from rogue_env.env import descent
from rogue_env.level.descent import FLOORS, Run, floor_source
from rogue_env.level.source import Source
from tests.arena import level_text
from train.playtest.descents import descend


def floors_with_a_pit_on(number):
    def source(run):
        floor = "###" + ("." if run.floor == number else "#") * 30 + "###"
        text = level_text(f"P{'.' * 34}X\n{floor}", f"mods = {list(run.mods)}")
        return Source(floor_source(run).file, text)

    return source


def test_a_person_goes_down_until_a_floor_stops_it(monkeypatch):
    monkeypatch.setattr(descent, "floor_source", floors_with_a_pit_on(None))
    floors, _, outcome = descend("regular", Run(0))
    assert (floors, outcome) == (FLOORS, "won")
    monkeypatch.setattr(descent, "floor_source", floors_with_a_pit_on(3))
    floors, _, outcome = descend("regular", Run(0))
    assert floors == 2 and outcome != "won"
