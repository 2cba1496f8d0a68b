"""Attempts to clear and the places where people quit, from series of attempts."""

import pytest

from train.playtest.episode import Episode, Wound
from train.playtest.retries import persistence, quit_spots

OUTCOMES = {"w": "won", "d": "died", "s": "stuck", "l": "locked_out"}


def attempt(letter, x):
    wounds = [Wound(x, 5, 0.5, "spike", 1, True)] * (letter == "d")
    return Episode(0, OUTCOMES[letter], 9, (x, 5), 0.5, wounds, 0, 0, 0, 0, [], None, False, 0, [])


def person(series, x=10):
    """A letter for each attempt. A capital is a first attempt that was not followed through."""
    first, *retries = (attempt(letter, x) for letter in series.lower())
    first.retries = None if series.isupper() else retries
    return first


@pytest.mark.parametrize(
    ("people", "attempts", "give_up_rate"),
    [
        ("w w dw", 1, 0),
        ("w dw ddw dddw ddddw", 3, 0),
        ("w dw dddd", 2, 1 / 3),
        ("w dddd dddd", None, 2 / 3),
        pytest.param("w ddw D D D W", 3, 0, id="the followed failures stand for all"),
        pytest.param("w dddd D D D W", None, 2 / 3, id="and so do those who gave up"),
        pytest.param("dsw dssw", 2, 0, id="a stuck attempt does not count"),
        pytest.param("w s s dds", 1, None, id="nor is it giving up"),
        ("s S", None, None),
    ],
)
def test_persistence(people, attempts, give_up_rate):
    found = persistence([person(series) for series in people.split()])
    assert found == (attempts, pytest.approx(give_up_rate))


def test_quitters_are_counted_by_place_and_winners_and_stuck_bots_are_not():
    episodes = {
        "novice": [person("ddd", 40), person("dl", 42), person("ll", 10), person("ddw", 10)],
        "expert": [person("dd", 41), person("ds", 70), person("D", 70)],
    }
    spots = [(spot.kind, spot.x, spot.people, spot.text) for spot, _, _ in quit_spots(episodes)]
    assert spots == [
        ("spike", 40, 3, "3 of 6 people gave up around (40, 5), killed by the spike."),
        ("locked_out", 10, 1, "1 of 6 people gave up around (10, 5), out of rounds."),
    ]
