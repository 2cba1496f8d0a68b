"""How hard a playtest looks."""

from typing import NamedTuple

from rogue_env.players.improvising import analysis
from rogue_env.players.improvising.search import Budget

from ..search.scenario import Route

_CEILING = 10  # times its patience, for a search that keeps coming to new places
_ROUTE_FLIGHTS = 12  # in steps, for each of the route's own


class Effort(NamedTuple):
    """A search goes on for as long as it gets anywhere: its patience is the steps that it will
    spend on coming nowhere new."""

    patience: int  # of the search for a win
    thoroughness: analysis.Thoroughness
    shortening: int  # steps
    probe_patience: int
    most_probes: int  # that search, of each kind
    retriers: int  # of each person's episodes, those that are followed through their retries
    episode_steps: int | None = None  # for each player, when the episodes are not given

    @property
    def search(self) -> Budget:
        return Budget(_CEILING * self.patience, self.patience)

    def probe(self, route: Route) -> Budget:
        steps = _CEILING * self.probe_patience + _ROUTE_FLIGHTS * route.steps
        return Budget(steps, self.probe_patience)


THOROUGH = Effort(300_000, analysis.THOROUGH, 15_000, 40_000, most_probes=12, retriers=24)
QUICK = Effort(80_000, analysis.HASTY, 0, 6_000, most_probes=4, retriers=8, episode_steps=3_000)
