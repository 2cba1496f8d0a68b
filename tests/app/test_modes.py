"""Overclock, random levels, watching and racing, through the real application."""

import sys
from pathlib import Path

import numpy as np
import pygame
import pytest

from rogue_env import Replay, campaign
from rogue_env.app.bots import WINS_DIR, bots_for, find_bot, home_level
from rogue_env.app.command import main
from rogue_env.app.screens.random_level import describe
from rogue_env.app.screens.watch import Watch
from rogue_env.app.script.lines import taunt_pools
from rogue_env.app.shell import App
from rogue_env.env import layout
from rogue_env.env.rogue import RogueEnv
from rogue_env.level.generate import generate_level
from rogue_env.level.load import load_level
from rogue_env.level.source import Source
from rogue_env.players.neural import shipped
from rogue_env.players.neural.agent import Agent, AgentInfo, Network
from rogue_env.players.sprinter import Sprinter
from rogue_env.sim.buttons import SIZES
from rogue_env.sim.world import World
from tests.plain import plain


def network(**info):
    """It presses buttons at random, depending on what it sees."""
    weights = np.random.default_rng(0).normal(size=(sum(SIZES), layout.SIZE)).astype(np.float16)
    return Network(
        [(weights.astype(np.float32) / 8, np.zeros(sum(SIZES), np.float32))], AgentInfo(**info)
    )


@pytest.fixture
def weights(tmp_path, monkeypatch):
    """Stands in for the shipped agents' folder, and starts empty."""
    monkeypatch.setattr(shipped, "WEIGHTS_DIR", tmp_path / "weights")
    return shipped.WEIGHTS_DIR


def replays(seat):
    return [Replay.load(path) for path in sorted((seat.folder / "replays").iterdir())]


def pick(seat, label, value):
    seat.move_to(label)
    for _ in range(seat.top.row.options.index(value) + len(seat.top.row.options)):
        if seat.top.row.value != value:
            seat.tap("right")


def test_overclock_from_the_menu_through_a_gate_to_a_saved_best(sit):
    seat, said = sit(), []
    seat.app.speaker.say = lambda text: said.append(text) or 0.0
    seat.choose("Overclock")
    assert "openings" in seat.top.prompt()
    seat.fly(pilot=Sprinter(), until=lambda: seat.state.run.district > 1)
    seat.app.draw()
    assert (seat.state.run.crashes, seat.top.prompt()) == (0, "")
    seat.wait_for("GameOver", 4000)
    score = seat.state.meter.score
    assert said[0] in taunt_pools()["overclock_start"].lines
    (replay,) = replays(seat)
    assert (replay.score, replay.outcome, replay.first_difference()) == (score, "died", None)

    seat.tap("r")
    assert (seat.state.player.health, seat.state.meter.score, seat.state.run.district) == (5, 0, 1)
    assert seat.app.renderer.options.best_score == score
    assert seat.state.run.corridor != replay.corridor
    seat = sit()
    seat.move_to("Overclock")
    assert seat.top.row.hint.endswith(f"Best: {score:,}")


@pytest.mark.parametrize("invulnerable", [False, True])
@pytest.mark.parametrize("leave", [("escape", "r"), ("escape", "up", "return")])
def test_a_run_that_is_given_up_counts_unless_it_could_not_end(sit, leave, invulnerable):
    seat, said = sit(), []
    seat.app.speaker.say = lambda text: said.append(text) or 0.0
    seat.app.progress.note_score("overclock", 10)
    seat.app.progress_file.save()
    seat.app.settings.invulnerable = invulnerable
    seat.choose("Overclock")
    seat.fly(pilot=Sprinter(), until=lambda: seat.state.run.openings > 2)
    score = seat.state.meter.score
    assert bool(set(said) & set(taunt_pools()["overclock_record"].lines)) != invulnerable
    seat.tap(*leave)
    assert sit().app.progress.best_scores == {"overclock": 10 if invulnerable else score}


def test_a_typed_seed_and_difficulty_give_the_level_that_the_command_names(seat):
    seat.choose("Random level")
    seat.move_to("Seed")
    seat.tap("4", "kp_2", "7", "backspace", "1", "down", "9", "9", "9")
    assert (seat.top.seed.value, seat.top.percent.value) == (421, 100)
    seat.tap("up", "down", "1", "right")
    seat.choose("Copy the command")
    assert pygame.scrap.get_text() == "rogue-play --random 421 --difficulty 0.06 --generator 1"
    seat.choose("Play")
    seat.app.draw()
    assert seat.session.world.level.source == generate_level(421, 0.06, 1)
    assert seat.top.summary() == "Seed 421, difficulty 6%"
    seat.state.player.x, seat.state.player.y = seat.session.world.level.exits[0].centre
    seat.wait_for("Results")
    seat.choose("Continue")
    assert seat.top.summary().endswith("difficulty 6%") and "421" not in seat.top.summary()
    assert (seat.app.progress.next_level, seat.app.progress.best_scores) == (None, {})


def test_a_random_level_is_described_without_the_drones_of_its_alarm():
    level = load_level(generate_level(421, 0.5, 1))
    enemies = World(level, 0).state.enemies_left
    assert enemies < len(level.spawns)
    assert f" {enemies} enemies" in describe(level)


def test_a_simulated_person_is_watched_to_a_win_and_on_to_the_next_level(seat):
    seat.choose("Watch or race")
    pick(seat, "Player", "Expert bot")
    pick(seat, "Level", "The Invitation (classic)")
    seat.choose("Watch")
    seat.hold("left")  # the keys do nothing
    seat.app.draw()
    seat.wait_for("Results", 9000)
    assert not (seat.folder / "replays").exists()
    assert seat.app.progress.best_ticks == {}
    seat.choose("Continue")
    assert (seat.screen, seat.session.world.level) == ("Watch", load_level("1_streets"))


def test_an_agent_plays_on_screen_as_it_does_in_the_environment(seat, weights):
    network().save(weights / "1_streets.npz")
    seat.app.settings.hard = True
    seat.choose("Watch or race")
    pick(seat, "Level", "Curfew Street (classic)")
    seat.choose("Watch")
    while seat.state.tick < 240:
        seat.wait()
    seed, env = seat.session.game.episode_seed, RogueEnv("1_streets")
    env.reset(seed=seed)
    agent = Agent(network(), seed)
    for _ in range(60):
        env.step(agent(env))
    assert plain(env.world.state) == plain(seat.state)


def test_only_the_players_that_can_start_on_a_level_are_offered(seat, weights):
    network().save(weights / "2_foundry.npz")
    seat.choose("Watch or race")
    player = seat.top.player
    assert (player.value, len(player.options)) == ("Route finder", 4)
    pick(seat, "Level", "The Invitation (classic)")
    assert (player.value, len(player.options)) == ("Expert bot", 3)
    pick(seat, "Level", "The Foundry (classic)")
    assert (player.value, len(player.options)) == ("Specialist AI", 4)
    pick(seat, "Player", "Novice bot")
    pick(seat, "Level", "The Core (classic)")
    assert player.value == "Novice bot"


@pytest.mark.parametrize("level", campaign())
def test_the_route_finder_has_the_stored_win_of_each_level(level):
    name = f"{level}.replay"
    stored = Path(__file__).parents[1] / "wins" / name
    assert (WINS_DIR / name).read_bytes() == stored.read_bytes(), f"copy {stored} to {WINS_DIR}"
    assert "solver" in bots_for(load_level(level).source)


def test_the_route_finder_wins_on_screen_and_only_on_the_map_that_it_knows(seat, monkeypatch):
    monkeypatch.setattr("rogue_env.app.bots.WINS_DIR", wins := Path(__file__).parents[1] / "wins")
    level, win = load_level("1_streets").source, Replay.load(wins / "1_streets.replay")
    seat.app.show(Watch(seat.app, find_bot("solver", level), level))
    seat.wait_for("Results", 2 * win.ticks)
    assert (seat.state.tick, seat.state.meter.score) == (win.ticks, win.score)
    assert "solver" not in bots_for(Source(level.file, f"# redrawn\n{level.text}"))


def test_a_damaged_agent_is_reported_in_the_menu(seat, weights):
    weights.mkdir()
    (weights / "general.npz").write_text("not weights")
    seat.choose("Watch or race")
    pick(seat, "Player", "All-round AI")
    seat.choose("Race its ghost")
    assert seat.screen == "Agents"
    assert "general.npz" in seat.app.notices.queue[0][0]


def test_with_no_level_named_each_agent_plays_one_that_it_can_win():
    assert [home_level(name) for name in ("ppo", "ppo-general")] == ["1_neon_mile", "0_tutorial"]


def test_a_race_is_lost_to_the_ghost_then_restarted_and_won(seat):
    seat.choose("Watch or race")
    pick(seat, "Player", "Regular bot")
    pick(seat, "Level", "The Invitation (classic)")
    seat.choose("Race its ghost")
    race = seat.top
    seat.wait(30)
    assert seat.state.tick == race.ghost().state.tick == 0
    seat.tap("up")
    seat.wait(240)
    seat.app.draw()
    assert race.ghost().state.tick == seat.state.tick and race.standing().endswith("ahead")
    while race.ghost():
        seat.wait(4)
    assert race.standing().startswith("Regular bot finished in")
    seat.wait(-seat.state.tick % 4)
    seat.fly()
    assert race.summary().startswith("Regular bot won by")
    seat.wait_for("Results")
    seat.choose("Play again")
    assert race.ghost().state.tick == seat.state.tick == 0
    seat.tap("up")
    seat.wait(-seat.state.tick % 4)
    seat.fly()
    assert race.summary() == "You beat Regular bot"


@pytest.fixture
def launch(tmp_path, monkeypatch, capsys, weights):
    """Runs the command for half a second of game time: its status, errors and first screen."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROGUE_HOME", str(tmp_path))
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    monkeypatch.setattr("signal.signal", lambda *_: None)
    network(level="2_foundry").save(tmp_path / "fit" / "agent.npz")
    network(layout=0).save(tmp_path / "old" / "agent.npz")
    screens = []

    def run_briefly(app):
        for _ in range(5):
            app.update(0.1)
        app.draw()
        screens.append(app.screens[0])

    def launch(arguments):
        monkeypatch.setattr(sys, "argv", ["rogue-play", *arguments.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capsys.readouterr().err, screens[0] if screens else None

    monkeypatch.setattr(App, "run", run_briefly)
    return launch


@pytest.mark.parametrize(
    ("arguments", "screen", "level"),
    [
        ("--overclock", "OverclockPlay", "overclock"),
        ("--random 0", "RandomPlay", generate_level(0, 0.3).text),
        ("--random 7 --difficulty 0", "RandomPlay", generate_level(7, 0).text),
        ("--watch novice", "Watch", campaign()[1]),
        ("--watch fit", "Watch", "2_foundry"),
        ("--watch fit/agent.npz --random 7", "Watch", "random_7"),
        ("--race expert --level 0_tutorial", "Race", "0_tutorial"),
    ],
    ids=lambda value: value[:30],
)
def test_the_command_line_goes_straight_in(launch, arguments, screen, level):
    status, _, shown = launch(arguments)
    world = shown.session.world
    assert (status, type(shown).__name__) == (0, screen)
    assert level == world.level.source.text or level in world.level.source.file
    assert (world.state.tick > 0) == (screen != "Race")


def test_the_command_line_opens_the_duel(launch):
    status, _, shown = launch("--duel")
    assert (status, type(shown).__name__) == (0, "DuelMenu")


def test_the_command_line_opens_any_trial(launch, shelf):
    status, _, shown = launch("--trial 16")
    assert (status, shown.session.setup.name) == (0, "16_room")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--watch nobody", "unknown player 'nobody'; use ppo, ppo-general, novice"),
        ("--watch ppo --random 3", "there is no ppo agent for random_3"),
        ("--race ppo-general", "there is no ppo-general agent"),
        ("--watch solver --random 3", "there is no stored win of random_3"),
        ("--watch old", "trained on observation layout 0"),
        ("--watch .", "agent.npz: cannot be read"),
        ("--watch expert --race expert", "--watch or --race, not both"),
        ("--watch expert --overclock", "not both"),
        ("--overclock --random 0", "not both"),
        ("--random -1", "a level seed must be"),
        ("--random 1 --difficulty 30", "from 0 to 1"),
        ("--random 1 --difficulty nan", "from 0 to 1"),
        ("--difficulty 0.5", "--difficulty needs --random"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(launch, arguments, cause):
    status, error, shown = launch(arguments)
    assert (status, error.count("\n"), shown) == (2, 1, None)
    assert cause in error


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_designer_sees_a_levels_warning_in_the_game(seat):
    seat.open_level("map = '''\n  P..X\n  ####\n'''")
    assert ["indented by 2" in text for text, _ in seat.app.notices.queue] == [True]
