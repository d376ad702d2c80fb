"""Short ways to plan a structured request and to read its days."""

from triflow_graph import plan

FRIDAY, SATURDAY, SUNDAY = "2027-05-21", "2027-05-22", "2027-05-23"


def trip(*rules, data=None, **fields):
    """Two days in Helsinki from a Friday, or in Alderby if there is `data`, unless the fields say otherwise."""
    request = {"destinations": ["Alderby" if data else "Helsinki"], "start": FRIDAY, "days": 2, "rules": rules}
    return plan(request | fields, data=data)


def named(result, name):
    return next(item for item in result.itinerary.items("visit", "meal", "event", "stay") if name in item.name)


def names(result, *kinds):
    return [item.name for item in result.itinerary.items(*kinds)]


def when(item):
    return f"{item.start:%Y-%m-%d %H:%M}"


def legs(result):
    return [(leg.origin, leg.destination) for leg in result.itinerary.items("leg")]


def verdict(result, rule):
    return next(check.verdict for check in result.checks if check.rule == rule)
