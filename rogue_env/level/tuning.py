"""Every rule number, in one validated table. Speeds are in tiles a second."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple, get_type_hints

import msgspec
from msgspec import Meta, Struct, inspect

from rogue_env.choices import match

from .barrels import BARRELS, BarrelRow
from .cast import CAST, EnemyRow
from .errors import LevelError
from .tables import convert, with_known_keys
from .units import Count, Degrees, Factor, Fraction, Points, Seconds, Several, Speed, Tiles


class Tuning(NamedTuple):
    """A named tuple, like the rows in it, since compiled code reads those fastest."""

    # Running and jumping. Gravity follows from the first three.
    run_speed: Annotated[float, Meta(ge=2, le=20)] = 8.0
    jump_height: Annotated[float, Meta(ge=1, le=10)] = 3.0
    jump_length: Annotated[float, Meta(ge=2, le=20)] = 6.0
    rise_share: Annotated[float, Meta(ge=0.3, le=0.7)] = 0.54  # of a jump's time, spent going up
    jump_cut: Fraction = 0.45  # upward speed kept when jump is let go
    fall_cap: Factor = 1.2  # top falling speed, over the landing speed of a full jump
    ground_response: Seconds = 0.07  # from standing to full speed, and back
    air_response: Seconds = 0.1
    coyote_time: Seconds = 0.1
    jump_buffer: Seconds = 0.1
    corner_correction: Annotated[float, Meta(ge=0, le=0.5)] = 0.3  # tiles

    # Health
    max_health: Several = 5
    mercy_time: Seconds = 1.2  # invulnerable after a hit
    knockback_speed: Speed = 6.0
    knockback_height: Tiles = 0.6
    knockback_time: Seconds = 0.18  # without control
    hazard_damage: Count = 1
    small_medkit: Count = 1
    large_medkit: Count = 3
    kills_to_heal: Count = 0  # for each point of health; 0 for none

    # Rounds
    round_speed: Speed = 30.0
    round_range: Annotated[float, Meta(ge=1, le=40)] = 14.0  # and as far again after a bounce
    burn_out: bool = True  # false: a round that meets nothing drops loose
    buries: bool = True  # false: one that meets concrete first drops loose too
    fire_interval: Seconds = 0.2
    fire_buffer: Seconds = 0.12
    shooting_time: Seconds = 0.15  # the animation
    recall_range: Annotated[float, Meta(ge=0, le=100)] = 5.0
    recall_speed: Speed = 22.0
    catch_margin: Annotated[float, Meta(ge=0, le=1)] = 0.25  # tiles around the player
    drop_speed: Speed = 2.5  # of a round as it comes loose
    gravity: Annotated[float, Meta(ge=5, le=100)] = 40.0  # of all but the player

    # Barrels
    shockwave_range: Tiles = 3.5
    roller_speed: Annotated[float, Meta(ge=1, le=11)] = 9.0
    blast_radius: Tiles = 2.5
    blast_throw: Annotated[float, Meta(ge=0, le=11)] = 8.0
    antimatter_shots: Count = 0  # with any, the player starts with that barrel

    # Alternate fires
    hold_time: Seconds = 0.15  # after a shot, before one begins: a tap is a plain shot
    alt_fire_time: Seconds = 1.5  # the longest that one lasts
    alt_fire_rest: Seconds = 1.5  # after it, before the next
    steer_rate: Annotated[float, Meta(ge=0, le=1440)] = 300.0  # degrees a second
    steer_speed: Annotated[float, Meta(ge=0.1, le=1)] = 0.35  # the share that a steered round keeps
    gust_range: Tiles = 3.5

    # Skills and the stim
    dash_length: Annotated[float, Meta(ge=2, le=8)] = 3.5
    dash_time: Annotated[float, Meta(ge=0.1, le=1)] = 0.17
    dash_cooldown: Seconds = 0.7
    wall_run_height: Annotated[float, Meta(ge=0, le=10)] = 2.0  # on top of the jump
    wall_run_speed: Speed = 7.0
    wall_slide_speed: Speed = 3.0
    wall_run_cooldown: Seconds = 0.2
    vault_height: Annotated[float, Meta(ge=1, le=10)] = 4.2
    vault_cooldown: Seconds = 0.25
    kick_range: Tiles = 1.2
    kick_cooldown: Seconds = 0.5
    parry_window: Seconds = 0.2
    shove_speed: Annotated[float, Meta(ge=1, le=30)] = 11.0
    shove_drag: Fraction = 0.06  # speed lost each tick
    stun_time: Seconds = 1.6
    decoy_time: Seconds = 5.0
    decoy_cooldown: Seconds = 6.0
    decoy_range: Tiles = 10.0
    burst_radius: Tiles = 3.0
    stim_time: Seconds = 6.0
    stim_speed: Factor = 1.3
    stim_jump: Factor = 1.5

    # Enemies and the world
    variance: Annotated[float, Meta(ge=0, le=0.5)] = 0.12  # in speed and patience
    aim_error: Degrees = 4.0
    sleep: bool = True  # what is well out of view stands still
    hard_pace: Factor = 1.25  # hard mode: enemies are this much quicker in everything
    enemy_pace: Annotated[float, Meta(ge=0.5, le=2)] = 1.0  # the same, in any mode
    shot_range: Tiles = 20.0
    lash_knockback: Factor = 2.0
    pounce_height: Tiles = 1.0
    squad_memory: Seconds = 6.0  # how long a squad searches
    squad_swap: Seconds = 3.0  # between changes of role
    gunner_distance: Tiles = 4.0  # any nearer and it backs off
    dodge_height: Tiles = 1.4
    dodge_cooldown: Seconds = 3.0
    hunter_door_pace: Annotated[float, Meta(ge=0.01, le=1)] = 0.12
    ping_interval: Annotated[float, Meta(ge=0.1, le=60)] = 1.0
    hunter_catch_up: Annotated[float, Meta(ge=1, le=8)] = 1.0  # times its speed, while out of view
    push_speed: Annotated[float, Meta(ge=0.5, le=11)] = 3.0
    firm_crates: bool = True  # false: as in replays of format 1

    # Fights and puzzles
    hatch_warning: Seconds = 1.2
    hatch_gap: Seconds = 0.7  # between the enemies of one hatch
    reclaim_time: Seconds = 0.8  # for which recall is held
    reclaim_price: Count = 1
    call_time: Seconds = 0.5
    supply_delay: Seconds = 2.0
    crumble_time: Seconds = 0.5
    regrow_time: Seconds = 3.0
    canister_radius: Tiles = 3.0
    canister_damage: Count = 1
    canister_fuse: Seconds = 0.15  # of one that a blast sets off
    hand_door_reach: Annotated[float, Meta(ge=0.5, le=8)] = 3.0
    alarm_interval: Seconds = 0.0  # between its rises; 0 for no alarm
    alarm_pace: Factor = 1.06  # how much quicker each rise makes enemies

    # PULSE
    pulse_stun: Seconds = 2.6
    pulse_stagger: Seconds = 0.8  # after a parried shot
    pulse_mercy: Seconds = 1.0
    pulse_shot_speed: Speed = 8.0
    pulse_spray_gap: Annotated[float, Meta(ge=0.05, le=10)] = 0.6
    pulse_pellets: Several = 5
    pulse_spread: Degrees = 22.0
    pulse_leap: Tiles = 3.0
    pulse_double_charge: Fraction = 0.5  # the chance, on hard

    # The adrenaline meter
    kill_points: Points = 100
    bank_shot_points: Points = 150
    air_kill_points: Points = 80
    multi_kill_points: Points = 150
    catch_points: Points = 40
    parry_points: Points = 120
    variety_points: Points = 30
    quick_kill_points: Points = 60  # this and the next two pay only in a level with a par
    sprint_points: Points = 60
    barrel_turn_points: Points = 100
    quick_kill_time: Seconds = 2.5
    free_repeats: Count = 3  # catches and parries that count, between kills
    bystander_points: Points = 400  # taken off
    meter_size: Annotated[int, Meta(ge=1, le=100_000)] = 800
    meter_idle: Seconds = 3.0  # without scoring, before it drains
    meter_drain: Points = 50  # a second
    fresh_run: Count = 2  # scores of one trick or barrel that pay in full
    staleness: Fraction = 0.7  # each further one pays this share of the last
    slow_time: Seconds = 4.0
    slow_factor: Annotated[int, Meta(ge=1, le=8)] = 2

    # Overclock
    sweep_start: Annotated[float, Meta(ge=2, le=20)] = 8.0
    sweep_top: Annotated[float, Meta(ge=2, le=20)] = 15.0
    sweep_ramp: Annotated[float, Meta(ge=1, le=3600)] = 180.0  # seconds from the one to the other
    sweep_lean: Annotated[float, Meta(ge=0, le=0.5)] = 0.25  # the share that left and right change
    barrier_damage: Count = 1
    opening_points: Points = 50  # times the openings in a row, up to `streak_cap`
    streak_cap: Several = 8
    gate_points: Points = 500

    enemies: dict[str, EnemyRow] = CAST
    barrels: dict[str, BarrelRow] = BARRELS


# What a row is, as opposed to how it is tuned.
_FIXED_KEYS = frozenset({"char", "behaviour", "moves", "killable", "hostile", "erases", "like"})


def retuned(tuning: Tuning, place: str, overrides: Mapping[str, Any]) -> Tuning:
    """`place` is what a message calls the overrides."""
    tables: dict[str, Any] = {"enemies": dict(tuning.enemies), "barrels": dict(tuning.barrels)}
    numbers: dict[str, Any] = {}
    for key, value in with_known_keys(overrides, Tuning._fields, place).items():
        if key in tables:
            _override_rows(tables[key], value, f"{place}.{key}")
        else:
            numbers[key] = value
    return tuning._replace(**_checked(numbers, Tuning, place), **tables)


def number_type(kind: type, key: str) -> inspect.IntType | inspect.FloatType | None:
    """With its range. None if that field of the tuning, or of a row, is no number."""
    shape = inspect.type_info(_schema(kind).__annotations__[key])
    return shape if isinstance(shape, inspect.IntType | inspect.FloatType) else None


def tuning_table(tuning: Tuning) -> dict[str, Any]:
    """The overrides that give this tuning, whatever the defaults are."""
    table = tuning._asdict()
    for key in ("enemies", "barrels"):
        table[key] = {
            name: {k: v for k, v in row._asdict().items() if k not in _FIXED_KEYS}
            for name, row in table[key].items()
        }
    return table


def _override_rows(rows: dict[str, Any], overrides: object, table: str) -> None:
    if not isinstance(overrides, dict):
        raise LevelError(f"{table}: expected a table")
    for name, changes in with_known_keys(overrides, rows, table).items():
        if not isinstance(changes, dict):
            raise LevelError(f"{table}.{name}: expected a table")
        row, place = rows[name], f"{table}.{name}"
        if fixed := [key for key in changes if match(key, _FIXED_KEYS)]:
            raise LevelError(f"{place}: `{fixed[0]}` cannot be tuned")
        tunable = [key for key in row._fields if key not in _FIXED_KEYS]
        changes = with_known_keys(changes, tunable, place)
        rows[name] = row._replace(**_checked(changes, type(row), place))


def _checked(values: dict[str, Any], kind: type, table: str) -> dict[str, Any]:
    """Some fields of a named tuple, validated against its annotations."""
    checked = convert(values, _schema(kind), table)
    return {key: getattr(checked, key) for key in values}


@cache
def _schema(kind: type) -> type[Struct]:
    hints = get_type_hints(kind, include_extras=True)
    fields = [(name, hint, None) for name, hint in hints.items()]
    return msgspec.defstruct(kind.__name__, fields, forbid_unknown_fields=True)
