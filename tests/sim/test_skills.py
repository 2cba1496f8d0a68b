"""The skill table, and the stim."""

import pytest

from rogue_env.sim import events as ev
from tests.arena import STILL, Game, lane
from tests.plain import plain

OPEN = "P" + "." * 40 + "X"
TOWER = "....#\n" * 9 + "X..P#\n#####"


def granted(*skills):
    return f"skills = {list(skills)}\n"


def peak(game, buttons, steps):
    """How far the player rises."""
    start = top = game.player.y
    for _ in range(steps):
        top = min(top, game.hold(buttons, 1).player.y)
    return start - top


def gap_to(game, kind):
    return abs(game.enemy(kind).x - game.player.x)


@pytest.mark.parametrize(
    ("skill", "button"), [("dash", "dash"), ("kick", "kick"), ("decoy", "gadget")]
)
def test_a_skill_that_is_not_granted_does_nothing(skill, button):
    others = granted(*({"dash", "kick", "decoy", "vault", "wall_run"} - {skill}))
    pressed = lane("P.e......X", others + STILL).tap(button).wait(20)
    idle = lane("P.e......X", others + STILL).wait(22)
    assert plain(pressed.state) == plain(idle.state) and not pressed.events


@pytest.mark.parametrize(("skill", "cooldown"), [("dash", 42), ("kick", 30)])
def test_a_skill_acts_on_the_press_and_then_cools_down(skill, cooldown):
    assert len(lane(OPEN, granted(skill)).hold(skill, 100).seen(ev.SkillUsed)) == 1
    game = lane(OPEN, granted(skill))
    for _ in range(30):
        game.tap(skill)
    first, second = game.seen(ev.SkillUsed, skill=skill)
    assert second.tick - first.tick == cooldown


def test_each_skill_has_a_cooldown_of_its_own():
    game = lane(OPEN, granted("dash", "kick", "decoy")).tap("dash").tap("kick").tap("gadget")
    assert [use.skill for use in game.seen(ev.SkillUsed)] == ["dash", "kick", "decoy"]


@pytest.mark.parametrize(("held", "way"), [("left", -1), ("right", 1), ("", 1)])
def test_a_dash_is_a_burst_in_the_held_direction(held, way):
    game = lane("X......P.......", granted("dash")).hold(f"{held} dash", 1)
    assert game.until(lambda: not game.player.dashing) < 11
    assert game.player.x - 7.5 == pytest.approx(3.5 * way, abs=0.05)


def test_a_dash_in_the_air_is_level_and_there_is_one_between_landings():
    game = lane(OPEN, granted("dash"), tuning={"dash_cooldown": 0}).hold("jump", 20)
    height = game.player.y
    game.tap("dash").until(lambda: not game.player.dashing)
    assert game.player.y == height
    assert len(game.tap("dash").seen(ev.SkillUsed)) == 1
    game.until(ev.Landed)
    assert len(game.tap("dash").seen(ev.SkillUsed)) == 2


@pytest.mark.parametrize(("buttons", "hits"), [("right dash", 0), ("right", 1)])
def test_a_dash_passes_through_a_laser(buttons, hits):
    game = Game("..1.....\nP......X\n########", granted("dash") + 'laser = [{at = "1", off = 0}]')
    assert len(game.hold(buttons, 25).seen(ev.Hit, kind="laser")) == hits


@pytest.mark.parametrize("wall", "|I")
@pytest.mark.parametrize("gap", range(4))
def test_a_dash_passes_a_thin_wall_which_seals_behind(wall, gap):
    game = lane(f"P{'.' * gap}{wall}....X", granted("dash")).tap("dash").wait(20)
    assert game.hold("left", 30).player.x > gap + 2


@pytest.mark.parametrize("wall", "#M")
def test_a_dash_stops_at_a_plain_wall(wall):
    assert lane(f"P.{wall}....X", granted("dash")).tap("dash").wait(20).player.x < 2


def test_a_dash_never_ends_inside_a_thin_wall():
    game = lane("P.|#.X", granted("dash")).tap("dash").wait(20)
    assert not game.player.dashing and game.player.x < 2


@pytest.mark.parametrize(("skills", "height"), [(["wall_run"], 5), ([], 3)])
def test_a_wall_run_adds_a_short_way_to_the_jump(skills, height):
    game = Game(TOWER, granted(*skills))
    assert peak(game, "right jump", 100) == pytest.approx(height, abs=0.15)


def test_after_a_wall_run_the_player_slides_down():
    game = Game(TOWER, granted("wall_run"))
    game.until(ev.Landed, "right jump")
    assert game.seen(ev.Landed)[0].speed < 4
    assert Game(TOWER).hold("right jump", 60).seen(ev.Landed)[0].speed > 10


def test_a_jump_off_the_wall_goes_up_and_away_but_once_for_each_wall():
    game = Game(TOWER, granted("wall_run")).hold("right jump", 40).hold("right", 1)
    x, y = game.player.x, game.player.y
    game.hold("right jump", 8)
    assert game.player.x < x - 0.8 and game.player.y < y - 1
    game.hold("right jump", 30).hold("right", 1).hold("right jump", 2)
    assert game.player.pushing and len(game.seen(ev.Jumped)) == 2


def test_a_shaft_is_climbed_from_wall_to_wall():
    game = Game("#..#X\n" + "#..##\n" * 16 + "#P.##\n#####", granted("wall_run"))
    for way in ("right", "left") * 2:
        game.hold(f"{way} jump", 36).hold(way, 1)
    assert game.player.y < 4


def drop_onto_a_thug(skills):
    return Game("P.X\n...\n...\ne..\n###", skills + STILL)


def test_a_vault_springs_off_a_head_and_hurts_neither():
    game = drop_onto_a_thug(granted("vault"))
    game.until(ev.SkillUsed, skill="vault")
    assert peak(game, "", 40) == pytest.approx(4.2, abs=0.1)
    assert not game.seen(ev.Hit) and game.info["enemies_left"] == 1


def test_without_the_vault_a_head_hurts():
    assert drop_onto_a_thug("").wait(40).seen(ev.Hit, target="player", kind="touch")


def test_walking_into_an_enemy_is_no_vault():
    game = lane("P.e..X", granted("vault") + STILL).hold("right", 20)
    assert game.seen(ev.Hit, target="player") and not game.seen(ev.SkillUsed)


def test_a_vault_cools_down():
    game = drop_onto_a_thug(granted("vault") + "[tuning]\nvault_cooldown = 5\n").wait(120)
    assert len(game.seen(ev.SkillUsed)) == 1 and game.seen(ev.Hit, target="player")


def test_a_wall_run_cools_down():
    game = Game(TOWER, granted("wall_run"), tuning={"wall_run_cooldown": 20})
    game.until(ev.Landed, "right jump")
    assert peak(game.wait(1), "right jump", 60) == pytest.approx(3, abs=0.05)


@pytest.mark.parametrize(("char", "kind"), [("e", "thug"), ("r", "robocop")])
def test_a_kick_stuns_and_shoves_but_does_not_kill(char, kind):
    game = lane(f"P{char}........X", granted("kick") + STILL).tap("kick")
    assert game.seen(ev.Stunned, kind=kind)
    game.wait(40)
    assert gap_to(game, kind) > 3
    game.until(lambda: gap_to(game, kind) < 0.3, "right")
    game.hold("right", 15).until(lambda: game.enemy(kind).mode == "patrol")
    assert not game.seen(ev.Hit) and game.state.tick == pytest.approx(96, abs=2)


@pytest.mark.parametrize("row", ["P..e.X", "eP...X"])
def test_a_kick_reaches_only_what_is_just_ahead(row):
    assert not lane(row, granted("kick") + STILL).tap("kick").seen(ev.Stunned)


@pytest.mark.parametrize(
    ("drawing", "tables", "hazard"),
    [
        ("Pe.^...X\n########", "", "spikes"),
        ("Pe.....X\n##.....#", "", "pit"),
        ("Pe.1...X\n########", 'saw = [{ at = "1" }]\n', "saw"),
        ("Pe.1...X\n########", 'laser = [{ at = "1", off = 0 }]\n', "laser"),
    ],
)
def test_a_kick_kills_by_way_of_a_hazard(drawing, tables, hazard):
    game = Game(drawing, granted("kick") + tables + STILL, magazine=0).tap("kick")
    game.until(ev.Killed, by=hazard)
    assert game.seen(ev.Hit, target="thug", attacker="player", kind=hazard)


def test_a_kick_shoves_a_crate():
    game = lane("Pc........X", granted("kick")).tap("kick").wait(60)
    assert game.state.crates[0].x > 2.5


@pytest.mark.parametrize(("distance", "parries"), [(1.0, True), (2.5, True), (4.5, False)])
def test_a_well_timed_kick_parries_a_shot_back_which_stuns(distance, parries):
    game = lane("P.......r.X", granted("kick"), tuning={"aim_error": 0})
    game.until(lambda: any(shot.x - game.player.x < distance for shot in game.state.shots))
    game.tap("kick").until(lambda: not game.state.shots)
    assert bool(game.seen(ev.Parried)) == bool(game.seen(ev.Stunned, kind="robocop")) == parries
    assert len(game.seen(ev.Hit)) == (not parries)


def test_a_decoy_draws_enemies_within_its_range():
    game = lane("X..e...........P.e......", granted("decoy"), invulnerable=True).tap("gadget")
    far, near = game.wait(80).state.enemies
    assert near.x == pytest.approx(game.state.decoy.x, abs=0.2)
    assert far.x < 2


def test_a_decoy_draws_fire():
    game = Game(
        "...........\n==.........\n...........\nP.......r.X\n###########",
        granted("decoy"),
        tuning={"aim_error": 0},
    ).tap("gadget")
    game.until(ev.Attacked, "jump")
    assert game.player.y < 2
    assert game.state.shots[0].vy == pytest.approx(0)


def test_a_second_press_bursts_the_decoy_and_stuns_those_near_it():
    game = lane("P.e....e.X", granted("decoy") + STILL).tap("gadget").tap("gadget")
    assert game.seen(ev.DecoyEnded, burst=True) and game.state.decoy is None
    assert [stun.enemy for stun in game.seen(ev.Stunned)] == [0]


def test_a_decoy_fades_harmlessly_and_then_cools_down():
    game = lane("P..e....X", granted("decoy") + STILL).tap("gadget")
    game.until(ev.DecoyEnded, burst=False)
    assert game.state.tick == 1 + 5 * 60 and not game.seen(ev.Stunned)
    assert game.wait(350).tap("gadget").state.decoy is None
    assert game.wait(10).tap("gadget").state.decoy


def test_a_stim_gives_a_few_seconds_of_faster_running_and_higher_jumps():
    game = lane("P!" + "." * 30 + "X")
    game.until(ev.PickedUp, "right", item="stim")
    assert game.hold("right", 10).player.vx * 60 == pytest.approx(8 * 1.3)
    assert peak(game, "jump", 70) == pytest.approx(3 * 1.5, abs=0.1)
    assert game.wait(280).hold("right", 10).player.vx * 60 == pytest.approx(8)
    assert peak(game, "jump", 60) == pytest.approx(3, abs=0.05)
