import pytest

from rogue_env.sim.events import (
    Exploded,
    Hit,
    Killed,
    PickedUp,
    RoundDropped,
    SupplyReturned,
    SwitchedOn,
)
from rogue_env.sim.state import CRATE_HALF
from tests.arena import STILL, Game, lane


def xs(game):
    return [crate.x for crate in game.state.crates]


@pytest.mark.parametrize("crates", [1, 2, 3])
@pytest.mark.parametrize(("spare", "clears"), [(0, True), (1, False)])
def test_each_crate_is_a_full_step(crates, spare, clears):
    rows = ["...X", *["...#"] * (2 + spare), "..P#", *["..c#"] * crates, "####"]
    game = Game("\n".join(rows)).wait(90).hold("right jump", 60)
    assert game.info["is_success"] == clears


def test_a_stack_stands_still():
    game = Game("..c..\n..c..\n..c..\nP.c.X\n#####").wait(200)
    assert xs(game) == pytest.approx([2.5] * 4, abs=0.01)
    assert all(crate.resting for crate in game.state.crates)


@pytest.mark.parametrize("side", ["right", "left"])
def test_a_crate_pushes_its_neighbours_until_one_meets_a_wall(side):
    row = "P.c.cC.....#X"
    game = lane(row if side == "right" else row[::-1]).hold(side, 200)
    places = sorted(x if side == "right" else len(row) - x for x in xs(game))
    assert places == pytest.approx([8.6, 9.56, 10.52], abs=0.03)


def test_a_stack_is_pushed_as_one():
    bottom, top = xs(Game("..C........\nP.c.......X\n###########").wait(30).hold("right", 90))
    assert bottom > 5 and top == pytest.approx(bottom, abs=0.1)


def test_a_kicked_crate_knocks_its_neighbour_on():
    game = lane("Pc.c.........X", 'skills = ["kick"]').tap("kick").wait(90)
    assert xs(game)[1] > 4.5


def test_a_sliding_crate_carries_its_rider():
    game = Game(".P.........\n.c........X\n###########").wait(30)
    crate = game.state.crates[0]
    crate.vx, crate.still = 0.18, 0
    assert game.wait(60).player.x == pytest.approx(crate.x, abs=0.02)
    assert crate.x > 4


@pytest.mark.parametrize("material", ["one_way", "metal"])
def test_a_crate_on_a_lift_carries_its_rider_up_and_down(material):
    drawing = "......\n" * 3 + ".b....\n......\n..P...\n..c...\n.aaa..\n.....X\n######"
    game = Game(drawing, f'platform = [{{at = "a", path = "b", material = "{material}"}}]')
    crate, heights = game.wait(20).state.crates[0], []
    for _ in range(240):
        heights.append(game.wait(1).player.y)
        assert game.player.y + game.player.half_height < crate.y - CRATE_HALF + 0.02
    assert max(heights) - min(heights) > 3.9


@pytest.mark.parametrize("offset", [0.0, 0.3, -0.7])
@pytest.mark.parametrize("buttons", ["", "jump"])
def test_a_crate_never_falls_through_the_player(offset, buttons):
    game = Game("...c...\n" + ".......\n" * 5 + "...P..X\n#######")
    crate, player = game.state.crates[0], game.player
    crate.x += offset
    for _ in range(150):
        game.step(buttons)
        half = CRATE_HALF - 0.02
        assert not player.overlaps(crate.x - half, crate.y - half, crate.x + half, crate.y + half)
    assert crate.y > 6.5


def test_a_round_sets_a_canister_off_and_is_thrown_out_loose():
    game = lane("P....k.e.w..e.X", STILL).tap("fire")
    game.enemy("warden").x = 8.3
    game.until(Exploded)
    assert [(e.kind, e.by) for e in game.seen(Killed)] == [
        ("thug", "explosion"),
        ("warden", "explosion"),
    ]
    assert game.seen(RoundDropped) and game.wait(120).rounds == (5, 1, 0)
    assert not game.seen(Hit, target="player")


def test_canisters_set_each_other_off_and_throw_switches():
    tables = 'switch = [{at = "a", shot_only = true}]'
    game = lane("P....k..k..k.a..#k.X", tables).tap("fire").wait(90)
    assert [event.chained for event in game.seen(Exploded)] == [False, True, True]
    assert game.seen(SwitchedOn)


def test_a_canister_is_pushed_like_a_crate_and_hurts_one_who_stands_near():
    game = lane("P.k.......X").hold("right", 60).wait(10)
    assert xs(game)[0] > 4
    assert game.tap("fire").wait(3).seen(Hit, target="player", kind="explosion", amount=1)


@pytest.mark.parametrize(("kind", "buttons"), [("crate", "right"), ("canister", "fire")])
def test_a_supply_comes_back_when_it_is_spent(kind, buttons):
    game = Game("P....1...X\n#######..#", f'supply = [{{at = "1", kind = "{kind}"}}]')
    game.until(lambda: game.state.crates[0].y > 1.2, buttons)
    game.hold("left", 40).until(SupplyReturned, kind=kind)
    crate = game.wait(30).state.crates[0]
    assert (crate.x, crate.y) == pytest.approx((5.5, 0.52), abs=0.01)


def test_a_supply_is_sent_for_and_waits_until_its_place_is_clear():
    game = lane("P21....#X", 'supply = [{at = "1", kind = "metal_crate", call = "2"}]')
    assert xs(game.hold("right", 120))[0] > 6
    game.until(lambda: game.player.x < 2.6, "left")
    assert not game.hold("recall", 90).seen(SupplyReturned)
    game.until(SupplyReturned, "left")
    assert xs(game) == [2.5]


def test_a_stim_comes_back_as_it_wears_off():
    game = lane("P.1....#X", 'supply = [{at = "1", kind = "stim"}]')
    game.until(PickedUp, "right")
    assert game.until(SupplyReturned, "right") == 360
    game.until(PickedUp, "left")
