"""The replays behind a report, each under a name that any file system accepts."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from rogue_env.env.replay import SUFFIX

from ..playtest.report import FINDING_GROUPS, Finding, LevelReport, Report

_LONGEST = 60
_WORDS = {
    "softlocks": "lock",
    "worst_spots": "spot",
    "quit_spots": "quit",
    "won_without": "without",
    "second_opinions": "agent",
}


def _slug(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "-", text).strip("-")[:_LONGEST] or "level"


def named_replays(report: Report) -> Iterator[tuple[str, LevelReport | Finding]]:
    """All that has a replay, with a file name. The level's number keeps namesakes apart."""
    levels = [(str(place), level) for place, level in enumerate(report.levels, 1)]
    for prefix, level in levels + ([("old", report.baseline)] if report.baseline else []):
        stem = f"{prefix}-{_slug(PurePath(level.level).stem)}"
        if level.replay:
            yield f"{stem}-{'win' if level.verdict == 'solved' else 'furthest'}{SUFFIX}", level
        for group in FINDING_GROUPS:
            word = _WORDS.get(group, group)
            for place, finding in enumerate(getattr(level, group), 1):
                if finding.replay:
                    yield f"{stem}-{word}-{place}-{_slug(finding.kind)}{SUFFIX}", finding
