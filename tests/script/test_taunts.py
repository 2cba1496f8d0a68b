from itertools import pairwise

import gymnasium
import pytest

from rogue_env.app.script.cues import cue_for
from rogue_env.app.script.lines import taunt_pools
from rogue_env.app.script.taunts import FORGOTTEN, IDLE, NUDGE, PLAIN, SILENCE, Taunter
from rogue_env.level.load import load_level
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.sim import events as ev
from rogue_env.sim.world import World
from tests.arena import lane

POOLS = taunt_pools()
POOL_OF = {text: name for name, pool in POOLS.items() for text in pool.lines}
HERE = (0, 5.0, 5.0)


class Sitting:
    """A taunter that is told what happens in a level, and when."""

    def __init__(self, level="1_streets", seed=0):
        self.taunter, self.level, self.said, self.ticks = Taunter(seed), load_level(level), [], 0
        self.retry()

    def retry(self):
        self.world = World(self.level, 0)
        self.world.state.player.held = (2, 0, 0, 0, 0)
        self.taunter.begin(self.world)

    def tell(self, *events, ticks=1):
        self.world.state.tick += ticks
        self.ticks += ticks
        if line := self.taunter.hear(self.world, events):
            self.said.append((self.ticks / 60, line))
        return line and POOL_OF[line.text]

    def wait(self, seconds):
        return [pool for _ in range(round(seconds * 4)) if (pool := self.tell(ticks=15))]

    def die(self, x, kind="touch"):
        self.world.state.outcome = "died"
        return self.tell(ev.Died(0, x, 5.0, "thug", kind))


@pytest.fixture
def sitting():
    settled = Sitting()
    assert settled.wait(30) == ["start_1_streets"]
    return settled


@pytest.mark.parametrize(
    ("event", "pool"),
    [
        (ev.Hit(*HERE, "player", "thug", "touch", 1), "hurt"),
        (ev.Hit(*HERE, "player", "world", "saw", 1), "hurt_by_hazard"),
        (ev.Hit(*HERE, "player", "hunter", "touch", 1), "hunter_hit"),
        (ev.Hit(*HERE, "thug", "player", "round", 1), None),
        (ev.Healed(*HERE, 1), "healed"),
        (ev.RoundLost(*HERE, 0, "buried"), "buried"),
        (ev.RoundLost(*HERE, 0, "burnt_out"), "burnt_out"),
        (ev.RoundLost(*HERE, 0, "pit"), "round_fell"),
        (ev.Clicked(*HERE), "empty"),
        (ev.RoundPocketed(*HERE, 0), "stolen"),
        (ev.ExitUnlocked(*HERE), "unlocked"),
        (ev.PickedUp(*HERE, "rail"), "new_barrel"),
        (ev.PickedUp(*HERE, "stim"), "stim"),
        (ev.Scored(*HERE, "kill", 100, False), None),
        (ev.Scored(*HERE, "bank_shot", 50, True), "stale"),
        *(
            (ev.Scored(*HERE, trick, 100, False), trick)
            for trick in ("bank_shot", "multi_kill", "air_kill", "hazard_kill", "catch", "parry")
        ),
        (ev.MeterFilled(*HERE), "meter_full"),
        (ev.AlarmRose(*HERE, 1), "alarm"),
        (ev.HunterAnnounced(*HERE), "hunter_coming"),
        (ev.Bounced(*HERE, 0, "hunter"), "hunter_shot"),
        (ev.HunterPinged(*HERE, 4.0), "hunter_near"),
        (ev.HunterPinged(*HERE, 40.0), None),
        *((ev.BossStage(*HERE, stage), f"boss_{stage}") for stage in (1, 2, 3)),
        (ev.Jumped(*HERE), None),
        *(
            (ev.Scored(*HERE, trick, 100, False), trick)
            for trick in ("quick_kill", "barrel_turn", "sprint")
        ),
        (ev.Scored(*HERE, "bystander", -400, False), None),
        (ev.Hit(*HERE, "player", "world", "explosion", 1), "own_blast"),
        (ev.Hit(*HERE, "player", "world", "toll", 1), None),
        (ev.WaveAnnounced(*HERE, 0, 1), "wave"),
        (ev.LockInCleared(*HERE, 0), "cleared"),
        (ev.Reclaimed(*HERE, 1, True), "reclaimed"),
        (ev.Reclaimed(*HERE, 0, True), "reclaimed_free"),
        (ev.CheckpointReached(*HERE, 0), "checkpoint"),
        (ev.PlateChanged(*HERE, 0, True), "plate"),
        (ev.FloorChanged(*HERE, 0, "fell"), "crumbled"),
        (ev.Exploded(*HERE, 0, 3.0, False), "canister"),
        (ev.Exploded(*HERE, 0, 3.0, True), "chain"),
        (ev.SupplyReturned(*HERE, "crate"), "supply"),
        (ev.Bounced(*HERE, 0, "warden"), "warden"),
        (ev.Stunned(*HERE, 0, "warden"), "warden_stunned"),
        (ev.CountdownBegan(*HERE, 0, 20.0), "captive"),
        (ev.BystanderRescued(*HERE, 0), "rescued"),
        (ev.BystanderKilled(*HERE, 0, True), "executed"),
        (ev.BystanderKilled(*HERE, 0, False), "bystander_shot"),
        (ev.BystanderHelped(*HERE, 0, True, False), "spared"),
        (ev.BystanderHelped(*HERE, 0, True, True), "fragment"),
        (ev.PickedUp(*HERE, "fragment"), "fragment"),
        (ev.AntimatterFired(*HERE, 9.0, 5.0, ()), "antimatter"),
        (ev.ShruggedOff(*HERE, 0), "laugh"),
    ],
)
def test_an_event_gets_a_line_about_itself(sitting, event, pool):
    assert sitting.tell(event) == pool


def test_it_counts_real_rounds_down_to_none():
    game, cues = lane("#P....#.X", "magazine = 3"), []
    for _ in range(3):
        game.tap("fire").wait(30)
        cues.append(cue_for(game.world, game.seen(ev.RoundLost)[-1]))
    assert cues == ["buried", "last_round", "all_lost"]


def test_it_sends_an_empty_gun_to_a_reclaimer_if_there_is_one():
    game = lane("#P.V..#.X", "magazine = 1").tap("fire").wait(30)
    assert cue_for(game.world, game.seen(ev.RoundLost)[-1]) == "dry"


@pytest.mark.parametrize(
    ("door", "opened", "pool"),
    [
        ("", True, "solved"),
        (", closes_after = 2", True, "timed_door"),
        (", closes_after = 2", False, None),
    ],
)
def test_it_tells_one_kind_of_door_from_another(door, opened, pool):
    game = lane("P.1.D.X", f'door = [{{at = "D"{door}}}]\nswitch = [{{at = "1", opens = "D"}}]')
    assert cue_for(game.world, ev.DoorMoved(*HERE, 0, opened)) == pool


@pytest.mark.parametrize(("hunter_x", "pool"), [(0.5, "hunter_shut_out"), (6.5, "hand_door")])
def test_a_hand_door_is_shut_on_the_hunter_only_if_it_is_behind_it(hunter_x, pool):
    game = lane("...D.P...X", 'door = [{at = "D", by_hand = true}]\nhunter = {delay = 9}')
    (hunter,) = game.wait(2).state.enemies
    hunter.x, hunter.mode = hunter_x, "patrol"
    assert cue_for(game.world, ev.DoorMoved(0, 3.5, 0.5, 0, False)) == pool


def test_a_lock_in_that_is_already_over_is_not_announced(sitting):
    sitting.tell(ev.Clicked(*HERE))
    sitting.world.state.lock_in = 0
    sitting.tell(ev.LockedIn(*HERE, 0))
    sitting.world.state.lock_in = -1
    assert sitting.wait(20) == []
    sitting.world.state.lock_in = 1
    assert sitting.tell(ev.LockedIn(*HERE, 1)) == "locked_in"


def test_it_gives_a_stage_away_only_after_long_failure_over_all_attempts(sitting):
    def fight(seconds):
        sitting.retry()
        sitting.world.state.boss_stage = 2
        return sitting.wait(seconds)

    assert fight(NUDGE - 1) == []
    sitting.tell(ev.Hit(*HERE, "pulse", "player", "round", 1))
    assert fight(NUDGE - 1) == []
    assert set(fight(PLAIN - NUDGE)) == {"boss_2_nudge"}
    assert fight(2) == ["boss_2_plain"]


def test_a_return_to_a_checkpoint_is_noticed(sitting):
    sitting.world.state.retries = 1
    sitting.taunter.begin(sitting.world)
    assert sitting.wait(5) == ["retried"]


def test_it_only_calls_itself_open_when_that_is_true():
    world, stunned = World(load_level("4_core"), 0), ev.Stunned(*HERE, 0, "pulse")
    cues = []
    for world.state.boss_stage in (1, 2, 3):
        cues.append(cue_for(world, stunned))
    assert cues == ["boss_stunned", None, None]


def test_it_notices_a_player_who_does_nothing(sitting):
    sitting.world.state.player.held = (0, 0, 0, 0, 0)
    assert sitting.wait(IDLE - 1) == []
    assert sitting.wait(2) == ["idle"]


def test_it_remembers_where_you_died(sitting):
    pools = []
    for x, kind in ((10, "touch"), (50, "pit"), (11, "touch")):
        pools.append(sitting.die(x, kind))
        sitting.retry()
        assert sitting.wait(20) == []
    assert pools == ["died", "fell", "same_spot"]


def test_a_death_in_mid_sentence_is_answered_on_the_retry(sitting):
    assert sitting.tell(ev.Clicked(*HERE)) == "empty"
    assert sitting.die(10) is None
    sitting.retry()
    assert sitting.wait(20) == ["died"]


def test_a_hint_waits_its_turn_but_small_talk_is_dropped(sitting):
    sitting.tell(ev.Clicked(*HERE))
    assert sitting.tell(ev.Healed(*HERE, 1), ev.BossStage(*HERE, 2)) is None
    assert sitting.wait(60) == ["boss_2"]


def test_it_runs_out_of_lines_rather_than_repeat_one(sitting):
    start = len(sitting.said)
    for _ in range(int(FORGOTTEN) - 1):
        sitting.tell(ev.RoundLost(*HERE, 0, "buried"), ticks=60)
    assert sorted(line.text for _, line in sitting.said[start:]) == sorted(POOLS["buried"].lines)
    sitting.wait(5)
    assert sitting.tell(ev.RoundLost(*HERE, 0, "buried")) == "buried"


def test_the_seed_decides_the_order():
    def first(seed):
        return Taunter(seed).remark("overclock_start")

    assert first(1) == first(1)
    assert len({first(seed) for seed in range(20)}) > 1


@pytest.mark.parametrize("moment", ["start", "barrier", "district", "record"])
def test_overclock_can_ask_for_a_line(sitting, moment):
    pool = f"overclock_{moment}"
    assert sitting.taunter.remark(pool).text in POOLS[pool].lines
    assert sitting.taunter.remark(pool) is None  # still speaking


def test_an_unknown_pool_is_named(sitting):
    with pytest.raises(ValueError, match="overclock_finish"):
        sitting.taunter.remark("overclock_finish")


def test_over_the_last_level_it_hints_each_stage_and_never_talks_over_itself():
    env = gymnasium.make("rogue_env:Rogue-v0", level="4_core", invulnerable=True).unwrapped
    env.reset(seed=0)
    taunter, pilot, said, stages = Taunter(0), Pilot(0), [], []
    taunter.begin(env.world)
    while not any(env.step(pilot(env))[2:4]):
        stages.append(f"boss_{env.world.state.boss_stage}")
        if line := taunter.hear(env.world, env.events):
            said.append((env.world.state.tick / 60, line))
            assert POOL_OF[line.text] not in set(stages) - {stages[-1]}
    pools = [POOL_OF[line.text] for _, line in said]
    # A stage can be over before PULSE has finished its last sentence.
    lasting = {stage for stage in stages if stages.count(stage) > 8 * 15} - {"boss_0"}
    assert lasting and {"start_4_core", *lasting} <= set(pools)
    assert len({line for _, line in said}) == len(said)
    for (began, line), (then, answer) in pairwise(said):
        assert then - began >= line.seconds + SILENCE[POOLS[POOL_OF[answer.text]].urgency] - 1e-6
