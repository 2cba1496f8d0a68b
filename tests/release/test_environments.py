"""The environments give what they gave in the release."""

import pytest

from rogue_env.env import layout
from rogue_env.sim import events
from tests.release import traces
from tests.release.released import stored

NAMES, DIGESTS = stored("names.json"), stored("digests.json")


@pytest.mark.parametrize("name", DIGESTS["plays"])
def test_a_play_gives_the_released_observations_rewards_infos_and_events(name):
    now = traces.trace(name, NAMES)
    parted = [
        f"{stream}, {steps}"
        for stream, segments in DIGESTS["plays"][name].items()
        for steps, digest in segments.items()
        if now[stream].get(steps) != digest
    ]
    assert not parted, "\n".join(["These differ from the release:", *parted])


def test_a_seed_gives_the_released_level():
    assert traces.level_digests() == DIGESTS["levels"]


def test_each_observed_value_keeps_its_name_and_place():
    place = 0
    for section, (slots, names) in NAMES["layout"].items():
        places = [layout.index_of(section, name, slot) for slot in range(slots) for name in names]
        assert places == list(range(place, place + len(places))), section
        assert layout.SLICES[section] == slice(place, place + len(places))
        place += len(places)


def test_each_event_keeps_its_name_and_fields():
    for name, fields in NAMES["events"].items():
        kind = getattr(events, name)
        assert issubclass(kind, events.Event)
        assert [field for field in fields if not hasattr(kind, field)] == [], name
