"""The shipped files, as they come out of the decoder."""

from typing import get_args

import numpy as np
import pytest
import soundfile

from rogue_env.app.script.lines import spoken_lines
from rogue_env.level.schema import Theme
from rogue_env.view.sound import recordings as rec
from tools.audio.mastering import loudness
from tools.audio.score import BAR, SCORES, Note, Part, Score, notes_of, read_score

LAYERED = [*get_args(Theme), "overclock"]


def test_every_line_of_pulse_has_its_file_and_no_file_is_orphaned():
    wanted = {rec.voice_file(line.text): line.text for line in spoken_lines()}
    assert [text for path, text in wanted.items() if not path.exists()] == []
    assert set(rec.VOICE.iterdir()) == set(wanted)


def test_no_recording_outlasts_the_time_that_the_taunter_allows_it():
    for line in spoken_lines():
        assert soundfile.info(rec.voice_file(line.text)).duration + 0.1 < line.seconds, line.text


def test_speech_is_even_and_stays_under_its_share():
    levels = []
    for line in spoken_lines()[::4]:
        speech = rec.decode(rec.voice_file(line.text))[:, 0]
        assert np.abs(speech).max() <= rec.VOICE_PEAK + 0.002, line.text
        levels.append(20 * np.log10(speech.std()))
    assert np.ptp(levels) < 6


@pytest.mark.parametrize("track", [*LAYERED, "menu", "ending"])
def test_music_is_even_stays_under_its_share_and_loops_without_a_click(track):
    layers = [rec.decode_loop(path) for path in rec.layer_files(track)]
    assert len(layers) == (2 if track in LAYERED else 1)
    assert len({len(layer) for layer in layers}) == 1
    score = read_score(SCORES / f"{track}.toml")
    assert len(layers[0]) / rec.RATE == pytest.approx(score.bars * 240 / score.tempo, rel=0.002)
    assert sum(np.abs(layer).max() for layer in layers) <= rec.MUSIC_PEAK + 0.002
    for layer, level in zip(layers, (-25.5, -29), strict=False):
        assert loudness(layer[: 2**21, 0]) == pytest.approx(level, abs=2)
        # Across the seam the wave bends no more sharply than it does just either side.
        bends = np.abs(np.diff(np.concatenate([layer[-480:], layer[:480]]), 2, axis=0))
        assert bends[478:480].max() <= np.delete(bends, (478, 479), axis=0).max()


def test_effects_fit_their_share_and_die_away():
    paths = list(rec.EFFECTS.iterdir())
    assert len(paths) > 60
    for path in paths:
        wave = np.abs(rec.decode(path))
        assert 0.02 < wave.max() <= rec.EFFECTS_PEAK, path.name
        assert wave[0].max() < 0.02 and wave[-1].max() < 0.005, path.name


def test_a_recovered_round_rings_high_and_a_lost_one_sinks():
    def pitch(name):
        wave = rec.decode(rec.EFFECTS / f"{name}.ogg")[rec.RATE // 4 :, 0]
        return np.abs(np.fft.rfft(wave)).argmax() * rec.RATE / len(wave)

    assert all(pitch(name) > 1200 for name in ("round_recovered", "round_caught"))
    assert all(pitch(f"lost_{cause}") < 350 for cause in ("buried", "burnt_out", "pit"))


def test_the_shares_add_up_to_no_more_than_full_scale():
    assert rec.EFFECTS_PEAK + rec.MUSIC_PEAK <= 1
    assert rec.EFFECTS_PEAK + rec.MUSIC_PEAK * rec.DUCKED + rec.VOICE_PEAK <= 1


def test_the_files_are_small_and_at_the_mixers_rate():
    paths = list(rec.VOICE.parent.rglob("*.ogg"))
    assert sum(path.stat().st_size for path in paths) < 8_000_000
    assert {soundfile.info(path).samplerate for path in paths} == {rec.RATE}


def notes(pattern):
    parts = {"bass": Part("bass", 0, lowest="E2")}
    score = Score(1, 120, ["a"], parts, {"a": {"chords": "Am C", "bass": pattern}})
    return list(notes_of(score, "bass"))


def test_a_figure_follows_the_chords_and_a_tune_does_not():
    assert notes("1-..2...........") == [
        Note(0, 2, 45),
        Note(4, 1, 48),
        Note(BAR, 2, 48),
        Note(BAR + 4, 1, 52),
    ]
    assert notes(".:4 Bb4:12") == [Note(4, 12, 70), Note(BAR + 4, 12, 70)]


@pytest.mark.parametrize("bar", ["1-..", "A4:4 C5:8"])
def test_a_short_bar_is_refused(bar):
    with pytest.raises(ValueError, match="not 16"):
        notes(bar)
