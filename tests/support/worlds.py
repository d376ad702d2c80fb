"""Tiny worlds, with the fewest facts that a test needs."""

from triflow_graph.domain.money import Price
from triflow_graph.domain.places import City, Dataset, Leg, Place
from triflow_graph.tools.integrity import build_world
from triflow_graph.tools.lookups.receipts import pack_receipts
from triflow_graph.tools.pack.writer import edit_pack
from triflow_graph.tools.scope import scope_for


def city(name, **fields):
    return City(name=name, **{"currency": "EUR", "dataset": "test", **fields})


def place(kind, name, where, euros=None, **fields):
    basis = ("room_night", 2) if kind == "lodging" else ("person", 1)
    price = None if euros is None else Price(round(euros * 100), "EUR", *basis)
    return Place(id=name, name=name, kind=kind, city=where, **{"dataset": "test", "price": price, **fields})


def leg(name, origin, destination, depart=None, arrive=None, euros=10, mode="train", **fields):
    """`depart` and `arrive` are hours."""
    times = {} if depart is None else {"depart": round(depart * 60), "arrive": round(arrive * 60), "number": name}
    price = Price(euros * 100, "EUR")
    fields = {"dataset": "test", "price": price, **times, **fields}
    return Leg(id=name, mode=mode, origin=origin, destination=destination, **fields)


def write_pack(path, cities, places=(), legs=(), rates=()):
    with edit_pack(path) as writer:
        writer.begin_dataset(Dataset(id="test", attribution="Made up for a test"))
        for one in cities:
            writer.add_city(one)
        writer.add_places(places)
        writer.add_legs(legs)
        writer.add_rates(rates)
    return path


def world_for(request, pack):
    """What the pack's own lookups would give."""
    return build_world(pack, pack_receipts(scope_for(pack, request)))
