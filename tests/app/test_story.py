"""The whole game, by key events alone."""

from rogue_env import Replay, campaign
from rogue_env.app.script.lines import dialogue_after


def win(seat):
    for attempt in range(8):
        seat.fly(attempt)
        if seat.state.outcome == "won":
            return seat.wait_for("Results")
        seat.restart()
    raise AssertionError(f"the pilot did not win {seat.session.setup.name}")


def read_dialogue(seat):
    read = []
    while seat.screen == "Dialogue":
        seat.app.draw()
        assert 0 < seat.top.typed < len(seat.top.line.text)
        read.append(seat.top.line)
        seat.tap("return", "return")
    return read


def die_in_the_arena_and_retry(seat):
    session = seat.session
    for attempt in range(8):
        seat.fly(attempt, until=lambda: session.has_checkpoint)
        if session.has_checkpoint:
            break
        seat.restart()
    at_gate = session.tally
    for _ in range(20_000):
        if not session.ended:
            seat.wait()
    assert (seat.state.outcome, seat.screen) == ("died", "Play")  # the death plays out first
    spent = session.tally.ticks
    seat.wait_for("GameOver")
    assert (seat.top.row.label, seat.top.cause[-9:]) == ("Retry", "by PULSE.")
    seat.tap("return")
    assert (seat.screen, seat.state.tick) == ("Play", 1)
    assert seat.state.player.x == session.world.level.arena.retry[0]
    assert (session.tally.ticks, session.tally.score) == (spent + 1, at_gate.score)
    assert at_gate.score > 0


def test_from_the_main_menu_to_the_credits(sit, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    tutorial, streets, foundry, data_centre, core = campaign()
    seat = sit()
    assert seat.top.row.label == "New game"
    seat.choose("New game")
    win(seat)
    seat.choose("Continue")
    assert read_dialogue(seat) == dialogue_after(tutorial)

    assert seat.session.setup.name == streets
    win(seat)
    streets_result = seat.top.result.tally
    seat.choose("Continue")
    seat.tap("escape")  # skips the dialogue
    seat.tap("escape")
    seat.choose("Main menu", "Quit")
    assert not seat.app.running

    seat = sit()
    assert seat.top.row.label == "Continue"
    assert seat.app.progress.best_ticks[streets] == streets_result.ticks
    assert seat.app.progress.best_scores[streets] == streets_result.score
    seat.choose("Level select")
    assert [row.enabled for row in seat.top.rows] == [True, True, True, False, False, True, True]
    seat.choose("Back", "Continue")
    for stem in (foundry, data_centre, core):
        assert seat.session.setup.name == stem
        if stem == core:
            die_in_the_arena_and_retry(seat)
        win(seat)
        seat.choose("Continue")
        assert read_dialogue(seat) == dialogue_after(stem)
    seat.wait(100)
    seat.wait_for("Ending")
    seat.tap("return")
    seat.wait_for("Credits")
    seat.tap("escape")
    assert seat.screen == "MainMenu"
    assert list(seat.app.progress.best_ticks) == campaign()

    replays = [Replay.load(path) for path in sorted((seat.folder / "replays").iterdir())]
    wins = [replay for replay in replays if replay.outcome == "won"]
    assert [replay.level for replay in wins] == campaign()
    assert (core, "died") in [(replay.level, replay.outcome) for replay in replays]
    assert [replay.first_difference() for replay in (wins[1], wins[-1])] == [None, None]
    assert (wins[1].settings.frame_skip, wins[1].settings.time_limit) == (1, None)
