"""Which edits are worth a playtest, for what a report has found."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random

from ..playtest.report import LOCKS, Finding, LevelReport, findings_of
from ..playtest.roster import THE_THREE
from ..playtest.statistics import worst_spots
from .easing import ease, light_a_fall
from .edits import Edit
from .hardening import harden
from .locks import out_of_a_trap, spares, to_the_goal
from .rounds import more_rounds
from .shortcuts import against_cheese
from .site import Site
from .targets import Targets

_FINDINGS = 3  # of each kind, at a time
_CURES = {"trap": out_of_a_trap, "spent": spares, "blind": light_a_fall, "cheese": against_cheese}


def propose(report: LevelReport, targets: Targets, random: Random) -> Iterator[Edit]:
    """Each problem and each kind of edit takes its turn, the likeliest first."""
    site, seen = Site(report), set()
    for edit in _by_turns(_kinds(site, targets, random)):
        if site.allows(edit) and (change := (edit.cells, edit.keys, edit.tables)) not in seen:
            seen.add(change)
            yield edit


def _kinds(site: Site, targets: Targets, random: Random) -> Iterator[Iterator[Edit]]:
    report = site.report
    if report.verdict != "solved":
        yield to_the_goal(site)
        return
    for kind in targets.forbid:
        yield from _cures(site, kind)
    behind = [
        name
        for name, rate in targets.min_clear.items()
        if Targets(min_clear={name: rate}).shortfall(report)
    ]
    if targets.difficulty is not None and report.difficulty is not None:
        if (points := targets.difficulty - report.difficulty) > 0:
            yield from harden(site, points, random)
        else:
            behind += THE_THREE
    yield from _help_for(site, behind, targets.causes)


def _cures(site: Site, kind: str) -> Iterator[Iterator[Edit]]:
    found = findings_of(site.report, kind)
    if kind == "ammo":
        yield from [more_rounds(site)] if found else []
    else:
        yield from (_CURES[kind](site, finding) for finding in found[:_FINDINGS])


def _help_for(site: Site, players: list[str], causes: Sequence[str]) -> Iterator[Iterator[Edit]]:
    """Where they die, and what else ends their episodes. A bot that is stuck gets no help."""
    report = site.report
    played = {name: report.episodes[name] for name in players}
    episodes = [episode for own in played.values() for episode in own]
    outcomes = {episode.outcome for episode in episodes}
    for kind in LOCKS:
        if kind in causes and ("locked_out" if kind == "ammo" else "trapped") in outcomes:
            yield from _cures(site, kind)
    if "harm" not in causes:
        return
    yield from (ease(site, spot) for spot, _ in worst_spots(played, site.level.tuning.max_health))
    if any(episode.blind_harm for episode in episodes):
        yield from _cures(site, "blind")
    quitters = (episode for episode in episodes if episode.outcome == "gave_up")
    for x, y in (episode.end for episode in islice(quitters, 2)):
        yield ease(site, Finding(kind="pit", x=x, y=y, text=""))


def _by_turns(kinds: Iterable[Iterator[Edit]]) -> Iterator[Edit]:
    waiting = list(kinds)
    while waiting:
        kind = waiting.pop(0)
        if (edit := next(kind, None)) is not None:
            yield edit
            waiting.append(kind)
