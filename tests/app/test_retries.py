"""Going back to a checkpoint or an arena's gate, and what the results and the replay make of it."""

import pytest

from rogue_env import Recorder, Replay
from rogue_env.app import gif
from rogue_env.app.bots import Bot
from rogue_env.app.playback import Playback
from rogue_env.app.screens.race import Race
from rogue_env.app.screens.theatre import Theatre
from rogue_env.env.checksum import checksum
from rogue_env.env.rogue import RogueEnv
from rogue_env.level.source import Source

LEAP = "par = {time = 60, style = 0}\nmap = '''\n........\n........\nP.&....X\n#####..#\n'''"


def replays(seat):
    return [Replay.load(path) for path in sorted(seat.folder.glob("replays/*"))]


def leap(seat):
    seat.hold("right")
    while seat.state.player.x < 3:
        seat.wait()
    seat.hold("right", "z")
    seat.wait(6)
    seat.run_to("Results")


def test_a_checkpoint_keeps_the_clock_and_one_replay_and_rules_out_the_top_rank(seat):
    seat.open_level(LEAP)
    seat.tap("escape")
    assert "Back to checkpoint" not in [row.label for row in seat.top.rows]
    seat.tap("escape")
    seat.run_to("GameOver")
    spent = seat.session.tally.ticks
    assert (seat.top.row.label, replays(seat)) == ("Retry", [])
    seat.choose("Back to checkpoint")
    assert seat.state.player.x > 1 and seat.session.tally.ticks == spent + 1
    seat.tap("escape")
    seat.choose("Back to checkpoint")
    leap(seat)
    assert (seat.top.rank, [words for words, _ in seat.top.advice()]) == (
        "A",
        ["For an S: these marks would do.", "S is ruled out: you went back to a checkpoint."],
    )
    (replay,) = replays(seat)
    assert (replay.outcome, len(replay.retries)) == ("won", 2)
    assert (replay.ticks, replay.first_difference()) == (seat.top.result.tally.ticks, None)

    seat.choose("Play again")
    leap(seat)
    assert seat.top.rank == "S"
    seat.app.show(Theatre(seat.app, playback := Playback(replay)))
    seat.wait(replay.ticks + 60)
    assert (playback.ended, playback.world.state.outcome) == (True, "won")


@pytest.mark.parametrize("choice", ["Retry", "Main menu"])
def test_a_run_that_is_not_taken_up_again_is_kept_as_a_death(seat, choice):
    seat.open_level(LEAP)
    seat.run_to("GameOver")
    seat.choose(choice)
    assert [replay.outcome for replay in replays(seat)] == ["died"]
    assert choice != "Retry" or (seat.session.tally.ticks, seat.session.has_checkpoint) == (
        1,
        False,
    )


@pytest.mark.parametrize("frame_skip", [1, 7])
def test_seeking_finds_every_tick_of_a_replay_with_retries(frame_skip):
    env = Recorder(RogueEnv(Source("leap", LEAP), frame_skip=frame_skip))
    env.reset(seed=0)
    for life in range(6):
        if life:
            env.reset(options={"checkpoint": True})
        while not env.step((2, 0, 0, 0, 0))[2]:
            pass
    playback = Playback(replay := env.replay())
    assert playback.length == replay.ticks > 240
    for tick in (replay.ticks, *range(replay.ticks - 1, 0, -13)):
        playback.seek(tick)
        assert checksum(playback.world) == replay.checksums[2 * tick - 2 : 2 * tick]
        assert (playback.tick, playback.ended) == (tick, tick == replay.ticks)
    assert len(list(gif.pictures(playback, gif.Clip(fps=1)))) > 4
    assert playback.world.state.retries == 5


@pytest.mark.parametrize(
    ("par", "rank", "advice"),
    [
        ("time = 9, style = 100", "C", "For a B: keep 5 rounds, or earn 34 style."),
        ("time = 0.1, style = 100", "D", "For a C: finish in 0:00.15, or earn 100 style."),
        ("time = 9, style = 0", "A", "For an S: keep 5 rounds."),
        (
            "time = 0.25, style = 0",
            "C",
            "For a B: finish in 0:00.5, or keep 6 rounds.",
        ),
    ],
)
def test_the_results_say_what_the_next_rank_would_take(seat, written, par, rank, advice):
    seat.open_level(f"magazine = 6\npar = {{{par}}}\nmap = '''\nP.....X\n#######\n'''")
    seat.state.ammo = 3
    seat.run_to("Results")
    seat.wait(90)
    assert (seat.top.rank, next(seat.top.advice())[0]) == (rank, advice)
    assert {advice, "Time", "Rounds kept", "Style"} <= set(written(seat))


def test_a_classic_arena_is_retried_from_its_gate(seat):
    seat.choose("Level select", "Classic levels", "The Core")
    session = seat.session
    seat.fly(until=lambda: session.retries_at_gate)
    at_gate = session.tally
    seat.wait_for("GameOver", 20_000)
    spent = session.tally.ticks
    assert (seat.top.row.label, seat.top.cause[-9:]) == ("Retry", "by PULSE.")
    seat.tap("return")
    assert seat.state.player.x == session.world.level.arena.retry[0]
    assert (session.tally.ticks, session.tally.score) == (spent + 1, at_gate.score)
    assert at_gate.score > 0
    assert session.performance[::3] == ((spent + 1) / 60, ("checkpoint",))


def test_game_over_names_a_canister(seat):
    seat.open_level("tuning = {max_health = 1}\nmap = '''\nP.k..X\n######\n'''")
    seat.tap("x")
    seat.wait_for("GameOver")
    assert seat.top.cause == "Too close to a canister."


def test_a_ghost_that_dies_goes_back_to_its_checkpoint_and_keeps_to_the_clock(seat):
    lemming = Bot("Lemming", lambda seed: lambda game: (2, 0, 0, 0, 0), 1)
    seat.app.show(race := Race(seat.app, lemming, Source("leap", LEAP)))
    seat.tap("up")
    seat.wait(120)
    assert race.ghost().state.retries >= 2
    assert race.ghost().state.clock == seat.state.clock
