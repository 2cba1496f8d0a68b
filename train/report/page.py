"""The report as one web page, which needs no other file and no network."""

import gzip
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import msgspec
from msgspec.structs import replace

from rogue_env.level.load import build_level
from rogue_env.level.units import TICK_RATE

from ..playtest.report import Finding, LevelReport, Report
from ..preview.level_map import ICON_TILES
from ..search.scenario import SEARCH
from ..support.words import count
from . import charts, wording
from .film import film
from .locks import group_locks
from .overlays import data_address, overlays, picture
from .replay_files import named_replays
from .things import things_of

REPLAY_BYTES = 3_000_000  # of all the replays in one page, with their films
_TEMPLATES = Path(__file__).parent / "templates"
_COLOURS = "#ffb454", "#5cc8ff", "#7be495", "#d4a5ff", "#ff8fb1", "#e6e07a", "#6fe0d5", "#b8c0dd"


class Download(NamedTuple):
    name: str
    address: str
    film: str  # also an address


def render_page(report: Report, tuned: dict[str, Any] | None = None) -> str:
    """`tuned` has the `headline`, `edits` and `picture` of a level that `tune` has mended."""
    report = _without_unreliable_scores(report)
    levels = [*report.levels, *([report.baseline] if report.baseline else [])]
    players = dict.fromkeys(name for level in levels for name in level.players)
    views = [_view(level) for level in levels]
    downloads = _downloads(report, [view for view in views if "map" in view])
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
        ICON_TILES=ICON_TILES,
        colours=dict(zip(players, cycle(_COLOURS))),
        download=lambda owner: downloads.get(id(owner)),
    )
    return templates.get_template("page.html").render(report=report, views=views, tuned=tuned)


def _without_unreliable_scores(report: Report) -> Report:
    """They are taken out here, so that no part of the page can show one."""

    def checked(level: LevelReport) -> LevelReport:
        reliable = level.difficulty_reliable
        return level if reliable else replace(level, difficulty=None, difficulty_ci=None)

    old, comparison = report.baseline, report.comparison
    if old and comparison and not all(level.difficulty_reliable for level in (old, *report.levels)):
        comparison = replace(comparison, difficulty=None)
    levels = [checked(level) for level in report.levels]
    return replace(report, levels=levels, baseline=old and checked(old), comparison=comparison)


def _view(report: LevelReport) -> dict[str, Any]:
    """What the templates need of a level, beyond its report."""
    if report.source is None:
        return {"level": report}
    level = build_level(report.source)
    things = list(things_of(level).values())

    def each(field: str) -> dict[str, Any]:
        return {name: getattr(report.players[name], field) for name in report.counted}

    return {
        "level": report,
        "answers": wording.answers(report),
        "things": things,
        "picture": picture(level, things),
        "map": overlays(report, level, things),
        "route_name": _route_name(report),
        "lock_groups": group_locks(report.softlocks),
        "hazard": charts.curves(each("hazard_curve"), 0.1),
        "damage": charts.curves(each("damage_curve"), 0.2),
        "rounds": charts.curves(each("rounds_curve"), max(2, level.magazine)),
        "deaths": charts.causes(each("deaths_by_cause")),
        "losses": charts.causes(each("rounds_lost_by_cause")),
    }


def _route_name(report: LevelReport) -> str:
    if report.verdict != "solved":
        return "Search's furthest try"
    return "Recorded win" if report.replay and report.replay.player != SEARCH else "Search's win"


def _downloads(report: Report, views: list[dict[str, Any]]) -> dict[int, Download]:
    """By the `id` of what each shows. If not all fit, the lesser locks of a group go without."""
    lesser = {id(lock) for view in views for group in view["lock_groups"] for lock in group[1:]}
    homes = {id(o): view for view in views for o in (view["level"], *view["level"].findings)}
    downloads, room = {}, REPLAY_BYTES
    for name, owner in sorted(
        named_replays(report),
        key=lambda entry: (id(entry[1]) in lesser, isinstance(entry[1], Finding)),
    ):
        assert owner.replay  # only owners of one are named
        address = data_address("application/gzip", owner.replay.to_bytes())
        if len(address) < room and (view := homes.get(id(owner))):
            frames = msgspec.json.encode(film(owner, view["level"], view["things"]))
            packed = data_address("application/gzip", gzip.compress(frames, mtime=0))
            if (size := len(address) + len(packed)) <= room:
                downloads[id(owner)] = Download(name, address, packed)
                room -= size
    return downloads
