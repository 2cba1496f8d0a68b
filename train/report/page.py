"""The report as one web page, which needs no other file and no network."""

from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from rogue_env.env.replay import PATH_TICKS
from rogue_env.level.load import build_level
from rogue_env.level.units import TICK_RATE

from ..playtest.report import Finding, LevelReport, Report
from ..playtest.statistics import count
from . import charts, wording
from .locks import group_locks
from .overlays import data_address, overlays, picture
from .replay_files import named_replays

REPLAY_BYTES = 3_000_000  # of all the replays in one page
_TEMPLATES = Path(__file__).parent / "templates"
_COLOURS = "#ffb454", "#5cc8ff", "#7be495", "#d4a5ff", "#ff8fb1", "#e6e07a", "#6fe0d5", "#b8c0dd"


class Download(NamedTuple):
    name: str
    address: str


def render_page(report: Report) -> str:
    levels = [*report.levels, *([report.baseline] if report.baseline else [])]
    players = dict.fromkeys(name for level in levels for name in level.players)
    downloads = _downloads(report, levels)
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.filters.update(
        percent=wording.percent,
        percent_range=wording.percent_range,
        number=wording.number,
        cause_name=wording.cause_name,
        count=count,
    )
    templates.globals.update(
        wording=wording,
        TICK_RATE=TICK_RATE,
        PATH_TICKS=PATH_TICKS,
        colours=dict(zip(players, cycle(_COLOURS))),
        download=lambda owner: downloads.get(id(owner)),
    )
    return templates.get_template("page.html").render(
        report=report, views=[_view(level) for level in levels]
    )


def _view(report: LevelReport) -> dict[str, Any]:
    """What the templates need of a level, beyond its report."""
    if report.source is None:
        return {"level": report}
    level = build_level(report.source)

    def each(field: str) -> dict[str, Any]:
        return {name: getattr(s, field) for name, s in report.players.items() if s.episodes}

    return {
        "level": report,
        "answers": wording.answers(report),
        "picture": picture(level),
        "map": overlays(report, level),
        "lock_groups": group_locks(report.softlocks),
        "hazard": charts.curves(each("hazard_curve"), 0.1),
        "damage": charts.curves(each("damage_curve"), 0.2),
        "rounds": charts.curves(each("rounds_curve"), max(2, level.magazine)),
        "deaths": charts.causes(each("deaths_by_cause")),
        "losses": charts.causes(each("rounds_lost_by_cause")),
    }


def _downloads(report: Report, levels: list[LevelReport]) -> dict[int, Download]:
    """By the `id` of what each shows. If not all fit, the lesser locks of a group go without."""
    lesser = {
        id(lock)
        for level in levels
        for group in group_locks(level.softlocks)
        for lock in group[1:]
    }
    downloads, room = {}, REPLAY_BYTES
    for name, owner in sorted(
        named_replays(report),
        key=lambda entry: (id(entry[1]) in lesser, isinstance(entry[1], Finding)),
    ):
        assert owner.replay  # only owners of one are named
        address = data_address("application/gzip", owner.replay.to_bytes())
        if len(address) <= room:
            downloads[id(owner)] = Download(name, address)
            room -= len(address)
    return downloads
