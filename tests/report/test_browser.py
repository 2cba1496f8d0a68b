"""The page in Chromium, as wide as a phone and as a laptop."""

import os

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright

from tests.report.chromium import FLAGS, MISSING, find_chromium
from tests.report.visitor import Visitor
from tests.report.workshop import OWN_PATH, SHOT_TICK, SIGN
from train.report.page import render_page

PHONE, LAPTOP = 390, 1280
at_both_widths = pytest.mark.parametrize("width", [PHONE, LAPTOP])
ROUND = (0x58, 0xE6, 0xFF)
BRIGHT = 100  # more than the air, and than the ghost of a thing that is gone
UNCOVERED = """(element) => {
  const { left, top } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + 8, top + 4));
}"""

expect.set_options(timeout=20_000)  # the machine may be busy with other tests

if not find_chromium() and not os.environ.get("ROGUE_REQUIRE_BROWSER"):
    pytest.skip(MISSING, allow_module_level=True)


# Not for the whole session: Playwright keeps an event loop running, which other tests would meet.
@pytest.fixture(scope="module")
def tab():
    """One for all the tests, since a new one takes half a second."""
    program = find_chromium()
    assert program, "ROGUE_REQUIRE_BROWSER is set, but no chromium is on PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser.new_page(has_touch=True)


@pytest.fixture(scope="module")
def files(tmp_path_factory, played, compared, by_hand):
    cellar, *others = played.report.levels
    scores = [replace(cellar, difficulty=d, difficulty_ci=(d - 3, d + 3)) for d in (10, 97, 45)]
    levels = [*scores[:2], replace(cellar, difficulty_reliable=False), *others, scores[2]]
    bare = [replace(level, source=None, error="Not played.") for level in scores * 14]
    reports = {
        "workshop": by_hand,
        "campaign": replace(played.report, levels=levels),
        "long campaign": replace(played.report, levels=bare),
        "comparison": compared.report,
    }
    folder = tmp_path_factory.mktemp("pages")
    for name, report in reports.items():
        (folder / f"{name}.html").write_text(render_page(report), "utf-8")
    return {name: (folder / f"{name}.html").as_uri() for name in reports}


@pytest.fixture
def visit(tab, files):
    """Opens a page, and fails the test if that logs an error or asks for anything else."""
    trouble = []
    listeners = {
        "pageerror": lambda error: trouble.append(error),
        "console": lambda said: said.type == "error" and trouble.append(said.text),
        "request": lambda asked: asked.url in files.values() or trouble.append(asked.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_page(width, name="workshop", anchor=""):
        tab.goto("about:blank")  # or an anchor alone would not load the page afresh
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(files[name] + anchor)
        visitor = Visitor(tab)
        visitor.wait_for_drawing()
        return visitor

    yield open_page
    tab.mouse.move(0, 0)
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not trouble


@at_both_widths
def test_no_text_is_cut_off_or_lies_over_other_text(visit, files, width):
    assert {name: visit(width, name).layout_faults() for name in files} == {n: [] for n in files}


@at_both_widths
def test_a_replay_plays_and_its_controls_fit(visit, width):
    visitor = visit(width)
    visitor.page.locator(".questions summary").first.click()
    visitor.play("The crate is cornered")
    visitor.page.get_by_label("Speed").select_option("3")
    expect(visitor.page.locator("output")).to_have_text("2.7 / 2.7 s")
    visitor.page.evaluate("scrollTo(0, 0)")  # or the pinned map lies over the text, as it should
    assert visitor.layout_faults() == []


@at_both_widths
def test_a_lock_shows_the_shot_its_flight_and_the_empty_magazine(visit, by_hand, width):
    events = by_hand.levels[0].softlocks[0].replay.events
    shot, end = (next(e for e in events if e["type"] == kind) for kind in ("Fired", "RoundLost"))
    halfway = (shot["x"] + end["x"]) / 2, end["y"]
    visitor = visit(width)
    bar = visitor.page.locator(".playback")
    visitor.play("A round lost from (6, 7)")
    assert int(visitor.page.get_by_label("Time").input_value()) >= SHOT_TICK - 180
    visitor.wind_to(SHOT_TICK - 1)
    visitor.survey()
    expect(bar).to_contain_text("1 of 1 in the magazine")
    assert ROUND not in visitor.colours_at(*halfway, reach=4)
    visitor.wind_to(end["tick"] + 20)
    visitor.survey()
    expect(bar).to_contain_text("Magazine empty")
    expect(bar).to_contain_text("burnt out in the air at")
    assert visitor.sees(shot["x"], shot["y"]) and visitor.sees(end["x"], end["y"])
    assert ROUND in visitor.colours_at(*halfway, reach=4)


def test_in_a_replay_the_crate_moves_and_the_stim_goes(visit):
    visitor = visit(LAPTOP)
    visitor.play("The crate is cornered")
    visitor.wind_to(0)
    visitor.survey()
    assert "crate" not in visitor.point_at(0.4, 6.8)
    assert visitor.brightness_at(4.2, 6.2) > BRIGHT
    visitor.wind_to(999)
    visitor.survey()
    assert "crate" in visitor.point_at(0.4, 6.8)
    assert visitor.brightness_at(4.2, 6.2) < BRIGHT


@at_both_widths
def test_the_route_and_a_players_own_path_are_switched_apart(visit, width):
    visitor = visit(width)
    page, on_path, on_route = visitor.page, OWN_PATH[7], (20.0, 5.0)
    page.get_by_text("Whole level").click()
    for layer in "Soft-locks", "Cheese":
        page.get_by_label(layer).uncheck()
    visitor.survey()
    assert visitor.brightness_at(*on_route) > 60 > visitor.brightness_at(*on_path)
    page.get_by_label("Search's win").uncheck()
    page.get_by_label("Players' paths").check()
    visitor.survey()
    assert visitor.brightness_at(*on_route) < 60 < visitor.brightness_at(*on_path)
    assert "Path of novice" in visitor.point_at(*on_path)
    page.get_by_label("Whose paths").select_option(label="regular")
    visitor.survey()
    assert visitor.brightness_at(*on_path) < 60


def test_pointing_names_each_thing(visit):
    visitor = visit(LAPTOP)
    for layer in "Soft-locks", "Cheese", "Worst spots":
        visitor.page.get_by_label(layer).uncheck()
    visitor.survey()
    words = {
        (1.5, 6.5): "crate (1.5, 6.5)",
        (4.5, 6.5): "higher jumps for 6 s",
        (9.5, 6.5): SIGN,
        (23.5, 4.5): "It is wired to door",
        (30.5, 6.5): "It opens with switch",
        (35.4, 6.5): "thug 1 (35.5, 6.5)",
        (36.6, 6.5): "thug 2 (36.5, 6.5)",
        (38.5, 1.2): "moving platform",
        (41.5, 6.7): "spikes",
        (49.7, 7.7): "Whatever falls in",
        (52.5, 2.0): "laser",
        (57.5, 3.5): "saw",
        (59.5, 6.5): "exit",
    }
    said = {place: visitor.point_at(*place) for place in words}
    assert {place: text for place, text in said.items() if words[place] not in text} == {}


@at_both_widths
def test_a_click_or_a_tap_keeps_a_signs_text_on_show(visit, width):
    visitor = visit(width)
    page = visitor.page
    page.get_by_text("Whole level").click()
    page.get_by_label("Soft-locks").uncheck()
    visitor.survey()
    (page.touchscreen.tap if width == PHONE else page.mouse.click)(*visitor.pixel(9.5, 6.5))
    page.mouse.move(0, 0)
    expect(visitor.tip).to_be_visible()
    expect(visitor.tip).to_contain_text(SIGN)
    box = visitor.tip.bounding_box()
    assert 0 <= box["x"] <= width - box["width"]
    visitor.canvas.press("Escape")
    expect(visitor.tip).to_be_hidden()


def test_the_keyboard_finds_a_thing(visit):
    visitor = visit(LAPTOP)
    visitor.page.get_by_label("Find a thing").press("ArrowDown")
    expect(visitor.tip).to_contain_text("thug 1")


def test_a_mark_on_the_map_plays_its_finding(visit):
    visitor = visit(LAPTOP)
    visitor.survey()
    assert "A round lost from (14, 7)" in visitor.point_at(14.5, 6.56)
    visitor.page.mouse.click(*visitor.pixel(14.5, 6.56))
    expect(visitor.page.locator(".playback")).to_be_visible()


@at_both_widths
def test_a_pinch_zooms_about_its_middle(visit, width):
    visitor = visit(width)
    visitor.page.get_by_text("Whole level").click()
    whole, middle = visitor.survey(), visitor.pixel(30, 4)[0]
    visitor.pinch(60, 180)
    assert visitor.survey() == pytest.approx(3 * whole, rel=0.05)
    assert visitor.pixel(30, 4)[0] == pytest.approx(middle, abs=15)
    visitor.pinch(180, 90)
    assert visitor.survey() == pytest.approx(1.5 * whole, rel=0.05)


def test_the_pinned_map_never_hides_the_focus(visit):
    page = visit(LAPTOP).page
    page.locator(".questions button").last.focus()
    hidden, steps = [], 0
    while (focus := page.locator(".questions :focus")).count():
        hidden += [] if focus.evaluate(UNCOVERED) else [focus.inner_text()]
        page.keyboard.press("Shift+Tab")
        steps += 1
    assert hidden == []
    assert steps > 10


def test_the_pinned_map_never_hides_where_a_link_lands(visit):
    visitor = visit(LAPTOP, anchor="#level-1-3")
    assert visitor.page.locator("#level-1-3 h3").evaluate(UNCOVERED)
    visitor.play("The crate is cornered")  # which makes the map taller
    visitor.page.locator(".answers a").nth(1).click()
    assert visitor.page.locator("#level-1-2 h3").evaluate(UNCOVERED)
