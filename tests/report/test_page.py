import base64
import copy
import json
from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from rogue_env import Replay
from train.playtest.report import Change, Comparison, Report, SoftLock
from train.report import page
from train.report.wording import HONESTY


class Page(HTMLParser):
    def __init__(self, report):
        super().__init__()
        self.tags, self.words, self.maps = [], [], []
        self.html = page.render_page(report)
        self.feed(self.html)
        self.text = " ".join(" ".join(self.words).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        tag, attributes = self.tags[-1] if self.tags else ("", {})
        if attributes.get("type") == "application/json" and data.strip():
            self.maps.append(json.loads(data))
        elif tag not in ("script", "style"):
            self.words.append(data)

    def having(self, attribute):
        return [attributes for _, attributes in self.tags if attribute in attributes]


def alone(level, **changes):
    return Report(seed=0, levels=[replace(level, **changes)])


def assert_in_order(text, *landmarks):
    for landmark in landmarks:
        assert landmark in text
        text = text.partition(landmark)[2]


@pytest.fixture(scope="module")
def shown(played):
    return Page(played.report)


def test_the_curve_comes_first_then_five_questions_in_order(shown, played):
    landmarks = [
        "The difficulty curve",
        "What to change first",
        played.report.levels[0].advice[0],
        "1 Can it be won? Yes",
        "2 How hard is it, and where?",
        "Simulated people",
        "Recorded replays",
        "3 Is the ammunition right?",
        "4 Can a player get stuck? Yes",
        "5 Can it be cheesed?",
        "1 Can it be won? No",
        "None of its replays",
        "missing.toml: no such file",
    ]
    assert_in_order(shown.text, *landmarks)
    assert shown.text.count(HONESTY) == 1
    assert "None" not in shown.text.replace("None of", "").replace("None found", "")


def test_it_needs_nothing_from_outside(shown):
    addresses = [tag[key] for key in ("src", "href") for tag in shown.having(key)]
    anchors = {f"#{tag['id']}" for tag in shown.having("id")}
    assert {address for address in addresses if not address.startswith("data:")} <= anchors
    assert "://" not in shown.html


def test_names_stay_text(shown, played):
    level = played.report.levels[0]
    assert f"{level.name} {level.level}" in shown.text
    assert [tag for tag, _ in shown.tags].count("script") == len(shown.maps) + 1 == 3
    assert all(tag["src"] != "x" for tag in shown.having("src"))


def test_every_replay_can_be_downloaded(shown, played, tmp_path):
    downloaded = []
    for link in shown.having("download"):
        file = tmp_path / link["download"]
        file.write_bytes(base64.b64decode(link["href"].partition(",")[2]))
        downloaded.append(Replay.load(file).checksums)
    owners = [owner for level in played.report.levels for owner in (level, *level.findings)]
    assert sorted(downloaded) == sorted(o.replay.checksums for o in owners if o.replay)
    assert len(list(tmp_path.iterdir())) == len(downloaded) >= 3


def test_replays_beyond_the_room_are_left_out_and_the_win_is_kept(shown, played, monkeypatch):
    win = shown.having("download")[0]
    film = shown.having("data-film")[0]["data-film"]
    monkeypatch.setattr(page, "REPLAY_BYTES", len(win["href"]) + len(film))
    tight = Page(played.report)
    assert tight.having("download") == [win]
    assert "use --replays" in tight.text


def test_the_marks_add_up_to_the_episodes(shown, played):
    def total(layer):
        return sum(mark[1] for player in shown.maps[0]["players"] for mark in player[layer])

    episodes = [e for own in played.report.levels[0].episodes.values() for e in own]
    assert total("deaths") + total("hits") == sum(len(e.wounds) for e in episodes)
    assert total("fired") == total("lost") == sum(len(e.lost) for e in episodes) > 0


def test_an_unsolved_level_shows_floor_out_of_reach_and_no_guessed_route(shown):
    walled = shown.maps[1]
    assert [3, 7] in walled["unreached"]
    assert all(x < 2 for x, _ in walled["route"])


def test_more_episodes_hardly_make_it_larger(played):
    def size(times):
        report = copy.deepcopy(played.report)
        for level in report.levels:
            level.episodes = {name: episodes * times for name, episodes in level.episodes.items()}
        return len(page.render_page(report))

    assert size(400) < 1.02 * size(8)


def test_a_players_paths_are_bounded_however_long_they_are(by_hand):
    level = by_hand.levels[0]
    zigzag = [(step % 50, step % 2 * 3.0) for step in range(30_000)]
    long = replace(level.episodes["novice"][0], path=zigzag)
    (player,) = Page(alone(level, episodes={"novice": [long] * 8})).maps[0]["players"]
    assert 0 < len(json.dumps(player["paths"])) < 30_000


def test_one_constraint_is_told_once_and_each_of_its_places_is_on_the_map(by_hand):
    locks = [
        SoftLock(kind="ammo", x=x, y=0.5, text=f"At ({x}, 0): no way.", episodes=x == 9)
        for x in range(20)
    ]
    shown = Page(alone(by_hand.levels[0], softlocks=locks))
    locks = [tag for tag in shown.having("data-layer") if tag["data-layer"] == "locks"]
    assert (len(locks), [tag["data-x"] for tag in locks if tag["data-badge"]]) == (20, ["9"])
    assert "The same holds for a shot from 19 more places" in shown.text


def test_each_kind_of_finding_stands_under_its_question(by_hand):
    assert_in_order(
        Page(by_hand).text,
        "all play begins at (12.5, 6.5)",
        "1 Can it be won?",
        "Search's win",
        "2 How hard",
        "U1 The pit is unseen.",
        "Q1 Three gave up here.",
        "Clears at the first attempt",
        "most give up 75%",
        "4 25%",
        "count only people",
        "the marks of ppo",
        "A1 ppo falls to the pit.",
        "3 Is the ammunition right?",
        "thug 1 (35.5, 6.6)",
        "thug 2 (36.5, 6.6)",
        "4 Can a player get stuck?",
        "S1 The crate is cornered.",
        "5 Can it be cheesed?",
        "C1 The door can be jumped.",
        "What it needs",
        "wall run needed crates not needed",
    )


def test_an_agent_is_not_said_to_give_up(by_hand):
    assert Page(by_hand).text.count("most give up") == 1


def test_nobody_is_said_to_give_up_unless_retries_were_counted(by_hand):
    level = by_hand.levels[0]
    players = {name: replace(own, give_up_rate=None) for name, own in level.players.items()}
    text = Page(alone(level, players=players)).text
    assert "most give up" not in text
    assert "Attempts to clear" not in text


def test_the_replays_of_all_groups_have_names(by_hand):
    assert {link["download"] for link in Page(by_hand).having("download")} == {
        f"1-workshop-{name}.replay"
        for name in (
            *("win", "lock-1-ammo", "lock-2-ammo", "lock-3-spent"),
            *("unfair-1-blind", "quit-1-pit", "without-1-crates"),
        )
    }


@pytest.mark.parametrize("reliable", [True, False])
def test_an_unreliable_score_is_shown_nowhere(by_hand, reliable):
    level = replace(by_hand.levels[0], difficulty=42.4, difficulty_reliable=reliable)
    comparison = Comparison("old", "new", Change(11.1, 42.4, 31.3, (30.0, 33.0)), {})
    campaign = Page(Report(seed=0, levels=[level, level]))
    against = Page(Report(seed=0, levels=[level], baseline=level, comparison=comparison))
    assert ("42 of 100" in campaign.text) == reliable
    assert any(tag["style"] == "bottom: 42.4%" for tag in campaign.having("style")) == reliable
    assert ("+31.3" in against.text) == reliable
    assert all(("stuck too often" in shown.text) != reliable for shown in (campaign, against))


def test_comparison_and_thresholds(compared):
    report = copy.deepcopy(compared.report)
    report.missed = ["too <b>hard"]
    text = Page(report).text
    assert "What changed" in text
    assert "the old version" in text
    assert "1 threshold missed too <b>hard" in text
    assert "The difficulty curve" not in text
