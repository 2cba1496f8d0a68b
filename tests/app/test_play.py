"""A level in play: prompts, running dry, retries, and reloading its file."""

from dataclasses import replace

import pytest

from rogue_env import Replay
from rogue_env.app.screens.play import Play
from rogue_env.app.screens.workbench import Workbench, setup_for
from rogue_env.app.script.lines import Line
from rogue_env.view.downfall import HELD_TICKS
from train.maps.export import exported


def level(*rows, head="", tail=""):
    return "\n".join([head, "map = '''", *rows, "#" * len(rows[-1]), "'''", tail])


def lesson(until, head="", wall="M"):
    prompt = f'[[prompt]]\nat = "1"\nuntil = "{until}"\ntext = "{{jump}} now"'
    return level(f"{wall}....P1" + "." * 30 + "X", head=head, tail=prompt)


def shoot_left(seat, frames=120):
    seat.tap("left", "x")
    seat.wait(frames)


@pytest.mark.parametrize(
    ("until", "wall", "keys"),
    [
        ("move", "M", ["right"]),
        ("jump", "M", ["z"]),
        ("fire", "M", ["x"]),
        ("aim", "M", ["up", "x"]),
        ("bounce", "M", ["x"]),
        ("lose", "#", ["x"]),
    ],
)
def test_a_prompt_stays_until_it_is_done(seat, until, wall, keys):
    seat.open_level(lesson(until, wall=wall))
    if until != "move":
        seat.tap("left")
    seat.wait(600)
    coach = seat.top.coach
    assert (coach.prompt.until, coach.done) == (until, False)
    seat.hold(*keys)
    seat.wait(25)
    assert coach.done
    seat.app.draw()
    seat.hold()
    seat.wait(60)
    assert coach.prompt is None
    seat.restart()
    seat.wait(5)
    assert coach.prompt is None


def test_the_recall_prompt_is_not_met_by_a_catch(seat):
    seat.open_level(lesson("recall"))
    shoot_left(seat)
    assert (seat.session.tally.recovered, seat.top.coach.done) == (1, False)
    seat.tap("x")
    seat.hold("c")
    seat.wait(40)
    assert (seat.session.tally.recovered, seat.top.coach.done) == (2, True)


def test_a_prompt_that_is_left_behind_goes_and_the_exit_is_open(seat):
    seat.open_level(lesson("jump"))
    seat.hold("right")
    seat.wait(30)
    assert seat.top.coach.prompt
    seat.wait(130)
    assert seat.top.coach.prompt is None
    seat.wait_for("Results")


def test_an_impossible_prompt_is_skipped(seat):
    seat.open_level(lesson("recall", "magazine = 1", "#"))
    seat.wait(5)
    assert seat.top.coach.prompt
    shoot_left(seat)
    assert seat.top.coach.prompt is None
    seat.open_level(lesson("heal"))  # there is no medkit
    seat.wait(5)
    assert seat.top.coach.prompt is None


def test_the_tutorial_shows_its_prompts_along_the_way(seat):
    seat.choose("Level select", "Classic levels", "The Invitation")
    coach, shown = seat.top.coach, set()
    seat.fly(until=lambda: shown.add(coach.prompt and coach.prompt.until))
    assert shown >= {"move", "jump", "drop", "fire"}


def test_losing_every_round_is_said_and_the_level_can_be_restarted(seat, written):
    seat.open_level(level("#...P....X", head="magazine = 2"))
    shoot_left(seat)
    assert not seat.top.ammo_watch.message
    shoot_left(seat)
    assert seat.top.ammo_watch.message == "Every round is lost."
    assert "Hold [R] to restart, or press on without." in written(seat)
    seat.restart()
    assert (seat.state.ammo, seat.state.tick, seat.top.ammo_watch.message) == (2, 1, "")


def test_with_a_reclaimer_running_dry_is_not_called_final(seat, written):
    seat.open_level(level("#...P.V..X", head="magazine = 1"))
    shoot_left(seat)
    shown = " ".join(written(seat))
    assert "reclaimer, and hold [C]" in shown and "press on" not in shown
    seat.hold("right")
    seat.wait(16)
    seat.hold("c")
    seat.wait(60)
    assert (seat.state.ammo, seat.top.ammo_watch.offer) == (1, "")


@pytest.mark.parametrize("speed", [100, 50])
def test_restart_has_to_be_held_for_a_moment_at_any_speed(seat, speed):
    seat.app.settings.game_speed = speed
    seat.open_level(level("M...P....X"))
    first = seat.state
    for _ in range(3):
        seat.hold("r")
        seat.wait(25)
        seat.app.draw()
        seat.hold()
        seat.wait()
    seat.hold("r")
    seat.wait(20)
    seat.tap("escape", "escape")  # the release would have gone to the menu
    seat.hold()
    seat.wait(60)
    assert seat.state is first
    seat.hold("r")
    seat.wait(40)
    assert (second := seat.state) is not first
    seat.wait(100)
    assert seat.state is second


def test_the_pause_menu_explains_the_granted_moves_with_the_bound_keys(seat, written):
    seat.app.settings.keys["gadget"] = "g", ""
    seat.open_level(level("M...P....X", head='skills = ["kick", "decoy"]'))
    seat.tap("escape")
    shown = written(seat)
    assert {"Recall", "Kick", "Parry", "Decoy", "Burst", "Meter"} <= set(shown)
    assert "Dash" not in shown
    assert any(text.startswith("[G] again") for text in shown)


@pytest.mark.parametrize(("height", "message"), [(2, ""), (9, "No round is within reach.")])
def test_a_round_is_given_up_only_if_it_is_out_of_reach(seat, height, message):
    head = "magazine = 1\ntuning = {recall_range = 1}"
    seat.open_level(
        level("..........", "###.......", *["###......."] * (height - 2), "###..P...X", head=head)
    )
    seat.tap("x")
    (round_,) = seat.state.rounds
    round_.mode, round_.bounced, round_.x, round_.y, round_.vx = "loose", True, 1.5, 0.5, 0.0
    seat.wait(300)
    assert seat.top.ammo_watch.message == message


def test_hit_stop_pauses_the_steps_and_keeps_a_press(seat):
    seat.open_level(level("M...P....X"))
    stops = [4]
    seat.app.renderer.take_hit_stop = lambda: stops.pop() if stops else 0
    seat.wait()
    seat.tap("x")
    seat.wait(3)
    assert (seat.state.tick, seat.state.rounds_fired) == (1, 0)
    seat.wait()
    assert (seat.state.tick, seat.state.rounds_fired) == (2, 1)


def test_a_taunt_with_no_recording_still_shows_and_then_goes(seat):
    seat.open_level(level("M...P....X"))
    lines = [line := Line("pulse", "Nobody has recorded this.")]
    seat.app.taunter.hear = lambda world, events: lines.pop() if lines else None
    seat.wait(120)
    assert seat.top.subtitle == line
    seat.wait(120)
    assert seat.top.subtitle is None


def test_nothing_is_said_over_a_scene_in_the_level(seat):
    seat.open_level(level("M...P....X"))
    seat.top.say(Line("pulse", "I had not finished."))
    seat.app.renderer.take_hit_stop = lambda: HELD_TICKS
    seat.wait()
    assert seat.top.subtitle is None


def test_results_count_rounds_and_a_level_file_leaves_the_save_alone(seat):
    seat.open_level(level("M..e..P..X"))
    shoot_left(seat)
    seat.hold("right")
    seat.wait_for("Results")
    tally = seat.top.result.tally
    assert (tally.fired, tally.recovered, tally.ticks) == (1, 1, seat.state.tick)
    assert tally.score == seat.state.meter.score > 0
    assert not (seat.folder / "save.json").exists()


def test_a_mode_without_an_exit_keeps_its_best_score_by_name(sit):
    seat = sit()
    seat.open_level("map = '''\nM..e..P...X\n#######...#\n'''")
    seat.app.show(Play(seat.app, replace(seat.session.setup, name="mode", scores_deaths=True)))
    shoot_left(seat)
    seat.hold("right")
    seat.wait_for("GameOver")
    score = seat.state.meter.score
    assert score > 0
    assert sit().app.progress.best_scores == {"mode": score}


def test_every_attempt_is_recorded(sit):
    seat = sit()
    seat.open_level("map = '''\n.P...X\n##...#\n'''")
    seat.wait(10)
    seat.restart()
    seat.hold("right")
    seat.wait_for("GameOver")
    seat.hold()
    seat.tap("return")
    sit()  # closes the window in mid-attempt
    replays = [Replay.load(path) for path in sorted((seat.folder / "replays").iterdir())]
    assert [replay.outcome for replay in replays] == ["unfinished", "died", "unfinished"]
    assert [replay.first_difference() for replay in replays] == [None] * 3


def test_a_saved_map_reloads(seat, tmp_path):
    path = tmp_path / "level.ldtk"

    def save(magazine):
        path.write_bytes(exported(level("P...X", head=f"magazine = {magazine}"), path)[path])

    save(1)
    name = f"{path}:level"
    seat.app.show(Workbench(seat.app, name, setup_for(name, None)))
    save(22)
    seat.wait(40)
    assert seat.state.ammo == 22


def test_a_saved_level_reloads_and_a_mistake_is_shown(seat):
    path = seat.open_level(level("P........X", head="magazine = 1"), at=(4, 0))
    seat.tap("escape")  # the designer is in an editor, so the game is paused
    path.write_text(level("P...?....X"))
    seat.wait(40)
    assert "column 5" in seat.app.notices.pinned
    seat.app.draw()
    seat.tap("r")
    assert (seat.state.ammo, seat.state.player.x) == (1, 4.5)

    path.unlink()
    seat.wait(40)
    assert "no such file" in seat.app.notices.pinned
    path.write_text(level("P...#....X", head="magazine = 22"))
    seat.wait(40)
    assert "inside a wall" in seat.app.notices.pinned
    assert (seat.state.ammo, seat.state.player.x) == (22, 0.5)
    path.write_text(level("P........X", head="magazine = 3"))
    seat.wait(40)
    assert (seat.state.ammo, seat.state.player.x, seat.app.notices.pinned) == (3, 4.5, "")
