"""The rows of a table of legs that may be part of a journey with changes."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, pairwise

from triflow_graph.domain.journeys import MOST_PATHS, MOST_PATHS_TRIED, TownLinks, TownPair
from triflow_graph.domain.places import City, Leg
from triflow_graph.domain.policy import MOST_CHANGES, Policy
from triflow_graph.tools.pack import Pack
from triflow_graph.tools.scope import DatedLink

_DAY_BEFORE = dt.timedelta(days=1)  # the date line can put a later leg on it
_LONGEST_JOURNEY = dt.timedelta(days=4)


def pack_network(pack: Pack) -> TownLinks:
    """The towns that the pack's timetabled legs join, on any date."""
    return pack.remembered(TownLinks, lambda: TownLinks(pack.cities, pack.timetabled_links(), pack.ways(), pack.cities))


def ever_joins(pack: Pack, policy: Policy, origin: str, destination: str) -> bool:
    """Whether the pack has a way from one city to the other, on any date."""
    ways = pack.ways(policy)
    if (ways and ways.joins(origin, destination)) or pack.leg_rows(origin, destination, dt.date.min, dt.date.max):
        return True
    return pack_network(pack).joins(origin, destination, policy.most_changes)


def with_connecting_links(pack: Pack, links: Sequence[DatedLink], most_changes: int) -> list[DatedLink]:
    """The links and the stages of their ways with changes, each once, with all the dates on which it might be taken."""
    ways = pack.ways()

    def runs(stage: DatedLink) -> bool:
        if ways and ways.joins(stage.origin, stage.destination):
            return True
        return pack.has_departure(*stage)

    widest: dict[TownPair, DatedLink] = {}
    for link in (*links, *_stages(pack_network(pack), links, most_changes, cache(runs))):
        known = widest.get(link[:2], link)
        widest[link[:2]] = link._replace(first=min(known.first, link.first), last=max(known.last, link.last))
    return list(widest.values())


def connecting_rows(legs: Sequence[Leg], towns: Mapping[str, City], links: Iterable[DatedLink]) -> list[Leg]:
    """Those of a tool's legs that are on such a way."""
    timetabled = [leg for leg in legs if leg.depart is not None]
    network = TownLinks(towns, {(leg.origin, leg.destination) for leg in timetabled})
    used = {stage[:2] for stage in _stages(network, links, MOST_CHANGES, lambda stage: True)}
    return [leg for leg in timetabled if (leg.origin, leg.destination) in used]


def _stages(
    network: TownLinks, links: Iterable[DatedLink], most_changes: int, runs: Callable[[DatedLink], bool]
) -> list[DatedLink]:
    found: dict[DatedLink, None] = {}
    for link in links:
        paths = islice(network.paths(link.origin, link.destination, most_changes), MOST_PATHS_TRIED)
        dated = (list(_dated(pairwise(path), link)) for path in paths)
        for stages in islice((stages for stages in dated if all(map(runs, stages))), MOST_PATHS):
            found.update(dict.fromkeys(stages))
    return list(found)


def _dated(pairs: Iterable[TownPair], link: DatedLink) -> Iterator[DatedLink]:
    for origin, destination in pairs:
        if origin == link.origin:
            yield link._replace(destination=destination)
        else:
            yield DatedLink(origin, destination, link.first - _DAY_BEFORE, link.last + _LONGEST_JOURNEY)
