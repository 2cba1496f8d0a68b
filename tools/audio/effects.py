"""The effects: each is a recipe, and how loud it is against the others.

A round's fate is told by direction. Whatever brings one back rises and rings, and whatever loses
one falls and is dull.
"""

from collections.abc import Iterator

import numpy as np

from rogue_env.level.model import ALARM_TOP
from rogue_env.level.units import TICK_RATE
from rogue_env.view.downfall import DAWN, FLATLINE, HEARTBEATS, ROOM, SHAFT
from rogue_env.view.sound.recordings import EFFECTS

from .gestures import boom, clang, echoing, flutter, puff, slide, tune, whoosh, zap
from .mastering import loudness, write
from .synth import (
    Wave,
    band,
    delayed,
    drive,
    edges,
    limit,
    mix,
    noise,
    samples,
    swell,
)

_PEAK = 0.36
# The loudness of an effect's loudest tenth of a second.
FAINT, SOFT, PLAIN, CLEAR, LOUD = -35.0, -29.0, -24.5, -21.0, -18.5

Recipes = Iterator[tuple[str, float, Wave]]


def build() -> None:
    for path in EFFECTS.glob("*.ogg"):
        path.unlink()
    for group in (
        _moving,
        _shooting,
        _rounds,
        _blows,
        _enemies,
        _pulse,
        _world,
        _fights,
        _puzzles,
        _bystanders,
        _antimatter,
        _alternate_fires,
        _descent,
        _overclock,
        _menus,
    ):
        for name, decibels, wave in group():
            write(EFFECTS / f"{name}.ogg", _master(wave, decibels), 48, _PEAK)


def _master(wave: Wave, decibels: float) -> Wave:
    span = samples(0.1)
    wave = band(np.pad(wave, (samples(0.003), span)), 35, 14_000)
    heard = max(
        loudness(wave[at : at + span] + 1e-9) for at in range(0, len(wave) - span, span // 4)
    )
    wave = limit(wave * 10 ** ((decibels - heard) / 20), 0.9 * _PEAK)
    return edges(wave[: samples(0.02) - span])


def _moving() -> Recipes:
    for n, pitch in enumerate((150, 175, 135)):
        yield (
            f"step_{n}",
            FAINT,
            mix(puff(0.05, 4 * pitch, 16 * pitch), zap("sine", pitch, 80, 0.05)),
        )
    yield "jump", SOFT, mix(zap("pulse", 210, 520, 0.17), 0.5 * puff(0.06, 800, 3000))
    yield "land", SOFT - 2, mix(zap("sine", 170, 65, 0.1), 0.7 * puff(0.08, 300, 1800))
    yield "land_hard", PLAIN - 2, mix(zap("sine", 160, 50, 0.2), puff(0.16, 150, 1600))
    yield "drop_through", SOFT, mix(whoosh(0.14, 1400, 400), 0.2 * clang(420, 0.08))
    yield "dash", PLAIN, mix(whoosh(0.24, 600, 3500), 0.3 * zap("saw", 180, 900, 0.2))
    yield "wall_run", SOFT, flutter(whoosh(0.3, 700, 1800), 18)
    yield "vault", PLAIN, mix(zap("triangle", 180, 820, 0.26, 3), puff(0.05, 200, 1200))
    yield "kick", PLAIN, mix(whoosh(0.12, 1800, 500), delayed(0.04, zap("sine", 220, 70, 0.1)))
    yield "decoy", PLAIN, flutter(tune("triangle", "E5 B5 F#5 C#6", 0.05, 0.3), 35)
    yield "decoy_fades", SOFT, flutter(zap("triangle", 1100, 500, 0.35, 1), 35)
    yield (
        "decoy_burst",
        CLEAR,
        mix(flutter(zap("saw", 2400, 200, 0.45), 45), puff(0.3, 2000, 9000)),
    )


def _shooting() -> Recipes:
    crack = puff(0.05, 2000, 9000)
    pistol = mix(crack, zap("square", 1100, 110, 0.16, 5), puff(0.22, 200, 2500))
    yield "fire_pistol", LOUD, drive(pistol, 2.5)
    yield "fire_scatter", LOUD, mix(boom(0.4, 70), crack, delayed(0.02, puff(0.3, 900, 6000)))
    rail = mix(
        crack, zap("saw", 4200, 160, 0.5, 5), 0.5 * flutter(zap("sine", 2600, 2300, 0.6), 60)
    )
    yield "fire_rail", LOUD, drive(rail, 2)
    yield "fire_roller", CLEAR, mix(zap("sine", 130, 380, 0.18, 3), 0.6 * puff(0.12, 200, 1200))
    yield "shockwave", PLAIN, whoosh(0.3, 400, 90)
    yield "blast", LOUD, boom(0.9, 45)
    tick = mix(puff(0.014, 1800, 7000), 0.5 * clang(1900, 0.02))
    yield "click", PLAIN, mix(tick, delayed(0.055, 0.7 * tick))
    yield (
        "swap",
        PLAIN - 2,
        mix(tick, 0.4 * whoosh(0.1, 900, 2200), delayed(0.1, clang(760, 0.08))),
    )
    yield "recall", FAINT + 2, edges(flutter(slide("triangle", 190, 260, 0.23), 30), 0.05, 0.06)
    yield "recall_pull", SOFT + 1, edges(flutter(slide("pulse", 330, 760, 0.23), 40), 0.05, 0.05)


def _rounds() -> Recipes:
    yield (
        "bounce",
        CLEAR - 1,
        mix(clang(1760, 0.3), 0.4 * zap("sine", 2200, 3600, 0.2), puff(0.02, 3000, 9000)),
    )
    yield "bounce_armour", CLEAR - 1, mix(clang(830, 0.35), 0.4 * zap("sine", 1500, 2800, 0.2))
    tinkles = [
        0.6**n * delayed(at, clang(2900, 0.09)) for n, at in enumerate((0, 0.11, 0.18, 0.22))
    ]
    yield "round_dropped", SOFT + 2, mix(*tinkles)
    seated = 0.8 * puff(0.02, 1500, 6000)
    yield "round_recovered", CLEAR, mix(seated, tune("triangle", "A5 E6 A6", 0.06, 0.35))
    yield "round_caught", CLEAR, mix(seated, tune("triangle", "A5 E6 A6 C#7 E7", 0.05, 0.4))
    gone = delayed(
        0.1,
        band(
            mix(tune("saw", "Eb4", 0, 0.35), delayed(0.17, zap("saw", 220, 130, 0.7, 1))),
            80,
            1100,
        ),
    )
    yield (
        "lost_buried",
        LOUD - 1,
        mix(0.7 * zap("sine", 200, 55, 0.16, 4), 0.7 * puff(0.25, 200, 1500), gone),
    )
    yield "lost_burnt_out", LOUD - 1, mix(0.35 * flutter(whoosh(0.3, 2200, 500), 50), gone)
    yield "lost_pit", LOUD - 1, mix(0.4 * zap("sine", 1300, 300, 0.45, 1), gone)
    yield (
        "round_pocketed",
        CLEAR,
        mix(puff(0.08, 500, 2500), flutter(tune("pulse", "G5 E5 G5 E5 C#5", 0.075, 0.12), 40)),
    )


def _blows() -> Recipes:
    yield (
        "hurt",
        LOUD,
        drive(mix(flutter(zap("saw", 420, 90, 0.32), 38), puff(0.15, 300, 4000)), 3),
    )
    yield "died", LOUD, mix(0.6 * boom(0.6, 50), flutter(zap("square", 520, 35, 1.5, 1), 14))
    yield (
        "kill_flesh",
        CLEAR,
        drive(mix(zap("sine", 260, 60, 0.18, 3), flutter(puff(0.25, 250, 1900), 45)), 2),
    )
    yield (
        "kill_metal",
        CLEAR,
        mix(
            boom(0.4, 80),
            0.7 * clang(520, 0.5),
            0.3 * flutter(zap("square", 1400, 100, 0.45), 28),
        ),
    )
    yield "stun", PLAIN, mix(puff(0.06, 200, 1500), 0.5 * tune("sine", "B5 G5 B5 G5", 0.07, 0.12))
    yield (
        "parry",
        LOUD,
        mix(clang(1180, 0.6), zap("saw", 500, 2400, 0.12), puff(0.04, 2000, 9000)),
    )


def _enemies() -> Recipes:
    yield "windup", PLAIN - 2, swell(slide("pulse", 300, 900, 0.45))
    yield "windup_robocop", PLAIN - 1, swell(flutter(slide("square", 280, 1100, 0.6), 16))
    yield "windup_drone", PLAIN - 1, swell(flutter(slide("saw", 240, 620, 0.6), 55))
    yield "windup_sentry", SOFT, swell(slide("sine", 900, 2300, 0.6))
    yield (
        "windup_gunner",
        PLAIN,
        mix(
            clang(640, 0.06),
            delayed(0.12, clang(900, 0.07)),
            0.2 * swell(slide("sine", 1200, 1700, 0.5)),
        ),
    )
    yield "windup_lurker", PLAIN, swell(flutter(noise(0.5, 2500, 7000), 22))
    yield (
        "windup_snare",
        PLAIN,
        swell(flutter(mix(noise(0.45, 500, 1600), slide("saw", 70, 130, 0.45)), 26)),
    )
    yield "attack", PLAIN, mix(zap("pulse", 1500, 260, 0.2), 0.5 * puff(0.06, 1000, 5000))
    yield "attack_drone", PLAIN, mix(zap("saw", 900, 240, 0.5, 1), whoosh(0.4, 2000, 600))
    yield (
        "attack_sentry",
        SOFT + 1,
        edges(
            flutter(mix(slide("saw", 120, 118, 0.6), 0.3 * slide("sine", 2300, 2250, 0.6)), 60),
            0.005,
            0.3,
        ),
    )
    yield (
        "attack_lurker",
        PLAIN,
        mix(flutter(zap("saw", 700, 1300, 0.25), 70), whoosh(0.25, 900, 3000)),
    )
    yield (
        "attack_snare",
        PLAIN,
        mix(0.5 * whoosh(0.1, 800, 4000), delayed(0.08, puff(0.07, 1500, 9000))),
    )
    for call, notes in (("contact", "A4 E5 E5"), ("moving", "D5 D5"), ("lost", "D5 A4")):
        radio = mix(0.6 * puff(0.06, 1000, 3000), delayed(0.04, tune("pulse", notes, 0.09, 0.13)))
        yield f"call_{call}", SOFT + 1, band(drive(radio, 4), 500, 3000)
    siren = swell(mix(slide("saw", 220, 330, 0.5, 3), slide("saw", 233, 349, 0.5, 3)))
    yield "hunter_alarm", CLEAR - 1, mix(*(delayed(0.7 * n, siren) for n in range(3)))
    yield (
        "hunter_enters",
        LOUD,
        mix(boom(1.2, 38), flutter(zap("saw", 110, 55, 1.6), 9), 0.5 * clang(147, 1.6)),
    )
    yield "hunter_ping", PLAIN, echoing(zap("sine", 1245, 1235, 0.35), 0.19)


def _pulse() -> Recipes:
    yield "windup_pulse_shot", CLEAR - 1, tune("pulse", "D5 F5 A5 D5 F5 A5 D6", 0.11, 0.13)
    yield (
        "windup_pulse_volley",
        CLEAR - 1,
        swell(mix(*(slide("saw", p, 2 * p, 0.85) for p in (220, 311, 440)))),
    )
    yield "windup_pulse_rush", CLEAR, swell(drive(flutter(slide("saw", 50, 170, 0.85), 20), 4))
    yield "attack_pulse_shot", PLAIN, echoing(zap("pulse", 1300, 200, 0.18), 0.09)
    yield "attack_pulse_volley", LOUD, mix(boom(0.5, 60), zap("saw", 1800, 150, 0.4))
    yield (
        "attack_pulse_rush",
        LOUD,
        mix(whoosh(0.8, 250, 1400), 0.6 * zap("saw", 170, 90, 0.9, 1)),
    )
    yield (
        "stun_pulse",
        LOUD,
        mix(
            boom(0.6, 45),
            clang(196, 1.0),
            delayed(0.3, 0.25 * tune("sine", "B5 G5 B5 G5 B5 G5", 0.11, 0.2)),
        ),
    )
    yield (
        "boss_hurt",
        LOUD,
        drive(mix(clang(330, 0.5), flutter(zap("square", 1700, 140, 0.5), 31)), 3),
    )
    yield (
        "boss_stage",
        LOUD - 1,
        mix(
            boom(0.5, 45),
            delayed(0.22, boom(0.7, 40)),
            0.5 * tune("saw", "D3 A3 Eb4", 0.11, 1.4),
        ),
    )
    yield "kill_pulse", LOUD, _downfall()


def _downfall() -> Wave:
    """It keeps time with the scene."""

    def at(tick: int, wave: Wave) -> Wave:
        return delayed(tick / TICK_RATE, wave)

    breaks = [
        0.5 * at(62 + 13 * n, mix(boom(0.5, 70 - 5 * n), clang(520 - 60 * n, 0.4)))
        for n in range(5)
    ]
    beeps = [0.3 * at(tick, zap("sine", 988, 988, 0.12)) for tick in HEARTBEATS]
    lights = [
        0.6 * at(ROOM + 9 * n, mix(boom(0.2, 60), puff(0.03, 1500, 5000))) for n in range(1, 5)
    ]
    return mix(
        boom(1.0, 42),
        0.6 * flutter(zap("saw", 1400, 30, 3.0, 1), 11),
        0.3 * at(SHAFT, whoosh(2.6, 900, 200)),
        *breaks,
        *beeps,
        0.16 * at(FLATLINE, edges(slide("sine", 988, 988, 0.6), 0.01, 0.1)),
        *lights,
        0.35 * at(DAWN, echoing(tune("triangle", "A3 E4 A4 C#5 E5 A5", 0.11, 1.3), 0.22)),
    )


def _world() -> Recipes:
    yield "heal", CLEAR - 2, tune("sine", "C5 E5 G5 C6", 0.08, 0.5)
    yield (
        "stim",
        CLEAR - 1,
        mix(whoosh(0.15, 5000, 3000), flutter(zap("pulse", 260, 2100, 0.7, 1), 24)),
    )
    yield (
        "barrel",
        CLEAR,
        mix(
            clang(620, 0.1),
            delayed(0.1, clang(830, 0.1)),
            delayed(0.2, tune("pulse", "D5 A5 D6", 0.08, 0.45)),
        ),
    )
    yield (
        "switch",
        CLEAR - 1,
        mix(puff(0.04, 400, 3000), delayed(0.03, tune("square", "G4 D5", 0.09, 0.25))),
    )
    motor = edges(mix(flutter(slide("saw", 65, 105, 0.5), 24), noise(0.5, 300, 1500)), 0.05, 0.1)
    yield (
        "door_opens",
        PLAIN,
        mix(puff(0.25, 2500, 7000), 0.6 * motor, delayed(0.46, clang(210, 0.25))),
    )
    yield (
        "door_shuts",
        CLEAR,
        mix(0.4 * whoosh(0.12, 900, 300), delayed(0.1, mix(boom(0.35, 55), clang(160, 0.5)))),
    )
    yield "terminal", SOFT, tune("square", "E6 B5 D6 A5 E6", 0.04, 0.05)
    yield "unlocked", CLEAR - 1, echoing(tune("pulse", "G4 C5 D5 G5", 0.1, 0.4), 0.2)
    yield (
        "won",
        CLEAR,
        echoing(
            mix(
                tune("pulse", "A4 E5 D5 E5", 0.11, 0.25),
                delayed(0.44, tune("saw", "A4 C#5 E5 A5", 0.01, 1.3)),
            ),
            0.22,
        ),
    )
    yield "trick", PLAIN, delayed(0.08, tune("pulse", "D6 G6 B6", 0.04, 0.16))
    yield "stale", SOFT, delayed(0.12, tune("triangle", "F4 F4", 0.13, 0.16))
    yield (
        "meter_full",
        LOUD,
        mix(
            whoosh(1.1, 4000, 200),
            zap("sine", 300, 40, 1.4),
            0.5 * echoing(tune("saw", "A4 E5 A5 B5", 0.03, 0.7), 0.25),
        ),
    )


def _fights() -> Recipes:
    klaxon = edges(
        drive(mix(slide("saw", 311, 294, 0.26), slide("saw", 415, 392, 0.26)), 3), 0.01, 0.05
    )
    bolts = mix(clang(240, 0.2), delayed(0.08, clang(180, 0.3)))
    yield (
        "locked_in",
        LOUD - 1,
        mix(bolts, *(0.6 * delayed(0.25 + 0.36 * n, klaxon) for n in range(3))),
    )
    yield (
        "hatch_warning",
        PLAIN,
        mix(*(delayed(0.4 * n, tune("square", "F#5 C5", 0.09, 0.14)) for n in range(3))),
    )
    yield (
        "hatch_opens",
        PLAIN,
        mix(puff(0.3, 2500, 8000), 0.8 * clang(260, 0.2), 0.5 * whoosh(0.2, 400, 1200)),
    )
    chord = delayed(0.3, tune("saw", "D4 F#4 A4 D5", 0.01, 0.9))
    yield "room_clear", CLEAR, echoing(mix(tune("pulse", "D5 F#5 A5", 0.1, 0.25), 0.6 * chord), 0.2)
    till = mix(clang(2100, 0.35), delayed(0.07, clang(2640, 0.5)))
    chute = mix(*(0.7**n * delayed(0.16 + 0.07 * n, clang(420 - 50 * n, 0.08)) for n in range(3)))
    alarm = delayed(0.5, 0.35 * flutter(slide("square", 700, 1050, 0.55), 9))
    yield (
        "reclaimed",
        LOUD - 1,
        mix(till, chute, delayed(0.3, tune("triangle", "A5 E6", 0.06, 0.3)), edges(alarm)),
    )
    yield (
        "checkpoint",
        CLEAR - 2,
        mix(
            0.4 * flutter(whoosh(0.25, 900, 2400), 22),
            echoing(tune("sine", "E5 B5 E6", 0.07, 0.4), 0.16),
        ),
    )
    yield (
        "windup_warden",
        PLAIN,
        mix(clang(300, 0.15), 0.5 * swell(flutter(slide("square", 150, 620, 0.7), 11))),
    )
    yield (
        "stun_warden",
        CLEAR,
        mix(
            clang(310, 0.3),
            0.7 * delayed(0.13, clang(250, 0.2)),
            0.5 * delayed(0.21, clang(270, 0.3)),
        ),
    )


def _puzzles() -> Recipes:
    yield (
        "plate_on",
        PLAIN,
        mix(
            zap("sine", 190, 90, 0.09),
            puff(0.03, 600, 3000),
            0.6 * delayed(0.04, tune("triangle", "C5 G5", 0.05, 0.16)),
        ),
    )
    yield (
        "plate_off",
        PLAIN - 2,
        mix(puff(0.03, 900, 4000), 0.7 * tune("triangle", "G4 C4", 0.05, 0.16)),
    )
    yield "tick", SOFT + 1, mix(clang(1400, 0.04), 0.5 * puff(0.01, 2000, 6000))
    yield (
        "floor_cracked",
        PLAIN - 2,
        mix(
            *(
                0.8**n * delayed(at, puff(0.035, 900 - 150 * n, 5000))
                for n, at in enumerate((0, 0.05, 0.13, 0.17, 0.28))
            )
        ),
    )
    yield (
        "floor_fell",
        PLAIN - 1,
        mix(flutter(puff(0.5, 150, 1500), 19), 0.6 * zap("sine", 140, 50, 0.25)),
    )
    yield (
        "floor_grew",
        SOFT - 2,
        swell(flutter(mix(noise(0.18, 600, 2400), slide("triangle", 220, 440, 0.18)), 45)),
    )
    shrapnel = mix(
        *(0.25 * 0.7**n * delayed(0.25 + 0.13 * n, clang(900 + 230 * n, 0.12)) for n in range(3))
    )
    yield (
        "canister",
        LOUD,
        mix(boom(1.2, 38), 0.5 * clang(190, 0.3), 0.4 * whoosh(0.7, 1500, 200), shrapnel),
    )
    yield (
        "supply",
        PLAIN - 1,
        mix(
            flutter(zap("triangle", 300, 1400, 0.3, 1), 38), delayed(0.2, zap("sine", 180, 80, 0.1))
        ),
    )


def _bystanders() -> Recipes:
    cocked = mix(clang(640, 0.06), delayed(0.1, clang(900, 0.07)))
    yield (
        "countdown",
        CLEAR,
        mix(cocked, delayed(0.25, 0.7 * tune("square", "B5 F5 B5 F5", 0.16, 0.2))),
    )
    yield "rescued", CLEAR, echoing(tune("triangle", "F5 A5 C6 F6", 0.09, 0.5), 0.18)
    yield "thanks", PLAIN, delayed(0.1, band(tune("pulse", "E5 G5 E5 C6", 0.07, 0.12), 400, 2500))
    knell = band(tune("saw", "D3 Ab3 D4", 0.01, 1.5), 80, 1200)
    yield (
        "bystander_shot",
        LOUD - 1,
        mix(
            zap("sine", 240, 60, 0.18, 3),
            0.5 * zap("triangle", 700, 260, 0.4, 1),
            0.6 * delayed(0.15, knell),
        ),
    )
    shot = drive(mix(puff(0.05, 2000, 9000), zap("square", 900, 90, 0.16, 5)), 2.5)
    yield "executed", LOUD - 1, mix(echoing(shot, 0.17), 0.5 * delayed(0.4, knell))


def _antimatter() -> Recipes:
    """Its sounds run backward."""
    inhale = zap("saw", 2600, 120, 0.12)[::-1]
    yield (
        "fire_antimatter",
        LOUD,
        mix(
            inhale, delayed(0.1, mix(boom(0.9, 32), 0.5 * flutter(zap("sine", 1900, 60, 0.9), 27)))
        ),
    )
    chime = tune("sine", "C#6 G5 D#5 A4", 0.07, 0.4)
    yield (
        "fragment",
        CLEAR,
        mix(chime[::-1], delayed(0.58, echoing(tune("triangle", "A5 D#6 A6", 0.03, 0.7), 0.2))),
    )
    laugh = [
        delayed(0.25 + 0.17 * n, zap("saw", 330 - 25 * n, 250 - 25 * n, 0.16)) for n in range(4)
    ]
    yield "shrugged_off", CLEAR, band(flutter(mix(*laugh), 60), 300, 2200)


def _alternate_fires() -> Recipes:
    lock_on = tune("square", "E6 B6", 0.05, 0.06)
    yield "alt_steer", PLAIN, mix(0.6 * lock_on, flutter(zap("triangle", 620, 940, 0.7, 1), 17))
    heartbeat = mix(zap("sine", 110, 45, 0.2), delayed(0.22, zap("sine", 95, 40, 0.25)))
    yield "alt_slow", CLEAR, mix(0.6 * band(zap("saw", 700, 70, 0.8), 60, 1800), heartbeat)
    yield "alt_air_blast", CLEAR, mix(whoosh(0.6, 1800, 350), puff(0.14, 90, 700))
    yield "alt_ready", SOFT - 2, tune("sine", "B5 F#6", 0.04, 0.1)


def _descent() -> Recipes:
    """Each rise of the alarm is higher than the last, and sounds once more."""
    for level in range(1, ALARM_TOP + 1):
        pitch = 330 * 1.12**level
        whoop = edges(drive(slide("saw", pitch, 1.6 * pitch, 0.22), 2), 0.03, 0.04)
        whoops = mix(*(delayed(0.27 * n, whoop) for n in range(level)))
        name = f"alarm_{level}" if level < ALARM_TOP else "alarm"
        yield name, CLEAR - 1, mix(band(whoops, 250, 3200), 0.6 * clang(170, 0.4))
    lift = delayed(0.12, tune("sine", "E6 C6", 0.22, 0.6))
    yield "floor_begins", PLAIN, mix(zap("sine", 130, 45, 0.3), 0.5 * clang(210, 0.2), 0.6 * lift)
    yield "card_dealt", SOFT, mix(whoosh(0.1, 1500, 4000), delayed(0.07, puff(0.03, 500, 2500)))
    ratchet = mix(*(delayed(0.045 * n, clang(700 + 90 * n, 0.04)) for n in range(4)))
    # A rising gain, and under it a falling price.
    gain, price = tune("pulse", "A4 E5 A5", 0.07, 0.35), zap("saw", 165, 104, 0.5)
    yield "mod_taken", CLEAR, mix(ratchet, delayed(0.18, gain), 0.4 * delayed(0.4, price))


def _overclock() -> Recipes:
    """Openings in a row climb a scale, and the last is kept for all further ones."""
    scale = "A4", "C5", "D5", "E5", "G5", "A5", "C6", "D6", "E6"
    for streak in range(1, len(scale)):
        chime = tune("triangle", f"{scale[streak - 1]} {scale[streak]}", 0.05, 0.3)
        name = f"opening_{streak}" if streak < len(scale) - 1 else "opening"
        yield name, PLAIN, mix(chime, 0.4 * whoosh(0.16, 2600, 900))
    yield "crash", LOUD, mix(boom(0.45, 65), 0.6 * flutter(puff(0.35, 1500, 7000), 42))
    reload = mix(clang(620, 0.08), delayed(0.09, clang(930, 0.08)))
    fanfare = delayed(0.18, tune("pulse", "A4 E5 A5 E6", 0.07, 0.45))
    yield "gate", CLEAR, mix(0.6 * whoosh(0.4, 500, 3000), reload, 0.8 * fanfare)


def _menus() -> Recipes:
    yield "menu_move", SOFT, tune("pulse", "A5", 0, 0.07)
    yield "menu_select", PLAIN, tune("pulse", "A5 E6", 0.06, 0.18)
    yield "menu_back", PLAIN - 2, tune("pulse", "E5 A4", 0.06, 0.16)
    yield "type", FAINT - 2, mix(zap("triangle", 900, 700, 0.025), 0.4 * puff(0.012, 2000, 6000))
