"""A small made-up world: five towns in the land of Veloria, with trains, flights and roads."""

import datetime as dt
import random
from collections.abc import Iterator
from itertools import permutations
from typing import Any

from triflow_graph.domain.money import Price
from triflow_graph.domain.places import City, Dataset, Leg, Place, km_between
from triflow_graph.tools.pack.writer import PackWriter

DATASET = Dataset(
    id="sample", attribution="Sample world: every place, price and timetable is made up", date=dt.date(2026, 12, 1)
)

# In the open Atlantic, so that no map can be taken for a real place.
_TOWNS = {
    "Amberport": (45.0, -30.0),
    "Brindlemoor": (45.9, -29.1),
    "Cinderhaven": (44.3, -28.4),
    "Dovewick": (46.4, -31.2),
    "Elmsgate": (49.5, -24.0),
}
_SIGHTS = (
    ("Art Museum", "museum", ("art",), "Tu-Su 10:00-18:00", 14),
    ("History Museum", "museum", ("history",), "Tu-Su 10:00-17:00", 10),
    ("Science Hall", "museum", ("science",), "Mo-Su 09:30-17:30", 16),
    ("Castle", "castle", ("history",), "Mo-Su 09:00-18:00", 12),
    ("Cathedral", "church", ("history", "architecture"), "Mo-Sa 09:00-18:00; Su 13:00-18:00", 0),
    ("Botanic Garden", "garden", ("nature",), "Mo-Su 08:00-20:00", 5),
    ("Riverside Park", "park", ("nature",), "24/7", 0),
    ("Zoo", "zoo", ("animals",), "Mo-Su 09:00-18:00", 20),
    ("Market Hall", "market", ("shopping",), "Mo-Sa 08:00-17:00", 0),
    ("Lookout Tower", "viewpoint", (), "Mo-Su 10:00-21:00", 6),
    ("Print Gallery", "gallery", ("art",), "We-Su 11:00-18:00", 7),
    ("Old Square", "square", ("history",), "24/7", 0),
    ("Toy Museum", "museum", ("toys",), "Tu-Su 10:00-16:00", 8),
    ("Abbey Ruins", "ruins", ("history",), "24/7", 0),
)
_CUISINES = ("Italian", "French", "Indian", "Chinese", "Mexican", "Japanese", "Seafood", "Vegetarian")
_EATERIES = ("Lantern", "Spoon", "Orchard")
_BEDS: tuple[tuple[str, Any, Any, int], ...] = (
    ("Grand Hotel", "luxury", "private", 240),
    ("Garden Hotel", "upscale", "private", 150),
    ("Station Inn", "midscale", "private", 95),
    ("Loft Apartments", "midscale", "entire", 115),
    ("Guest House", "economy", "private", 62),
    ("Hostel", "economy", "shared", 44),
)


def _places(city: City, rng: random.Random) -> Iterator[Place]:
    def place(kind: Any, name: str, **fields: Any) -> Place:
        lat, lon = (round((centre or 0) + rng.gauss(0, 0.006), 5) for centre in (city.lat, city.lon))
        features = {"wheelchair": rng.random() < 0.8, **fields.pop("features", {})}
        key = f"sample:{city.name}/{name}".lower().replace(" ", "-")
        return Place(
            id=key,
            dataset=DATASET.id,
            kind=kind,
            city=city.name,
            name=f"{city.name} {name}",
            lat=lat,
            lon=lon,
            features=features,
            **fields,
        )

    for name, category, tags, hours, euros in _SIGHTS:
        prominence = round(rng.uniform(0.45, 0.95), 2)
        yield place(
            "sight",
            name,
            category=category,
            tags=tags,
            hours=hours,
            price=Price(euros * 100, "EUR"),
            prominence=prominence,
        )
    for cuisine in _CUISINES:
        for word in _EATERIES:
            euros = rng.randint(9, 42)
            yield place(
                "restaurant",
                f"{cuisine} {word}",
                category="restaurant",
                tags=(cuisine,),
                hours=rng.choice(("Mo-Su 07:30-23:00", "Mo-Su 11:30-22:30", "Tu-Su 11:30-15:00,18:00-23:00")),
                price=Price(euros * 100, "EUR"),
                rating=round(min(5, 2.9 + euros / 35 + rng.uniform(-0.3, 0.9)), 1),
                features={"vegetarian": cuisine != "Seafood", "vegan": cuisine in ("Vegetarian", "Indian")},
            )
    for name, hotel_class, room_type, euros in _BEDS:
        yield place(
            "lodging",
            name,
            hotel_class=hotel_class,
            room_type=room_type,
            price=Price((euros + rng.randint(-8, 8)) * 100, "EUR", "room_night", 4 if room_type == "entire" else 2),
            rating=round(min(5, 3.1 + euros / 160 + rng.uniform(0, 0.5)), 1),
            min_nights=2 if room_type == "entire" else 1,
            features={
                "children": room_type != "shared",
                "visitors": True,
                "smoking": False,
                "parties": room_type == "entire",
                "pets": euros < 120,
            },
        )


def _legs(a: City, b: City) -> Iterator[Leg]:
    km = round((km_between(a, b) or 0) * 1.2)
    ends: dict[str, Any] = {"dataset": DATASET.id, "origin": a.name, "destination": b.name, "km": km}
    yield Leg(
        id=f"sample:drive/{a.name}/{b.name}",
        mode="drive",
        minutes=round(km * 0.75),
        price=Price(km * 22, "EUR", "vehicle", 5),
        **ends,
    )
    mode, minutes, cents = (
        ("flight", 50 + km // 14, 6000 + km * 6) if km > 400 else ("train", 15 + km // 2, 400 + km * 11)
    )
    for run, depart in enumerate((490, 730, 1025, 1190)):
        number = f"{mode[0].upper()}{a.name[0]}{b.name[0]}{run + 1}"
        price = Price(cents // 100 * (100 if run % 2 else 120), "EUR")
        timed: dict[str, Any] = {"mode": mode, "depart": depart, "arrive": depart + minutes, "minutes": minutes}
        yield Leg(id=f"sample:{mode}/{number}", number=number, price=price, **timed, **ends)


def add_sample_world(writer: PackWriter) -> None:
    writer.begin_dataset(DATASET)
    rng = random.Random(1)
    cities = [
        writer.add_city(
            City(
                name=name,
                region="Veloria",
                zone="Atlantic/Azores",
                currency="EUR",
                lat=lat,
                lon=lon,
                dataset=DATASET.id,
            )
        )
        for name, (lat, lon) in _TOWNS.items()
    ]
    for city in cities:
        writer.add_places(_places(city, rng))
    writer.add_legs(leg for a, b in permutations(cities, 2) for leg in _legs(a, b))
