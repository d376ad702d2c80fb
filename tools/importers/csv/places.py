"""A user's row as a place."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from typing import Any

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.hours import is_readable
from triflow_graph.domain.places import City, Place, PlaceKind
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.csv.cities import FARTHEST_KM
from triflow_graph.tools.importers.csv.columns import FEATURES
from triflow_graph.tools.importers.csv.kinds import category_in_name
from triflow_graph.tools.importers.csv.numbers import count, number, position
from triflow_graph.tools.importers.csv.sheet import TableImport, beds_in
from triflow_graph.tools.importers.csv.table import Row, RowError, name_of
from triflow_graph.tools.importers.csv.times import read_length, read_moment
from triflow_graph.tools.importers.hours.prose import read_hours

_YES = dict.fromkeys(
    ("yes", "y", "true", "t", "1", "x", "✓", "✔", "allowed", "included", "free", "ja", "wahr", "oui"), True
)
_ANSWERS = _YES | dict.fromkeys(("no", "n", "false", "f", "0", "nein", "falsch", "non"), False)
_CLASSES: dict[str, Any] = {
    **dict.fromkeys(("economy", "budget", "1", "2"), "economy"),
    **dict.fromkeys(("midscale", "mid range", "midrange", "3"), "midscale"),
    **dict.fromkeys(("upscale", "4"), "upscale"),
    **dict.fromkeys(("luxury", "5"), "luxury"),
}
_ROOMS: dict[str, Any] = {
    **dict.fromkeys(("entire", "whole", "apartment"), "entire"),
    **dict.fromkeys(("private", "single", "double", "twin", "family", "suite"), "private"),
    **dict.fromkeys(("shared", "dorm", "dormitory"), "shared"),
}
_SOLD = ("lodging", "restaurant")
_WEB_ADDRESS = re.compile(r"(https?://)\S+|[\w-]+(?:\.[\w-]+)+(?:/\S*)?", re.IGNORECASE)
_RATING = re.compile(r"(.*?) ?(?:(?:/|out of) ?(5|10|100)|(%)|stars?|[*★])?")
_STRICT_TIMES = re.compile(r"\d\d:\d\d|24/7|sunrise|sunset|dawn|dusk")
_LOOSE_TIME = re.compile(r"(?<!\d)\d:\d\d")
_DAYLIGHT = re.compile(r"(?:open )?(?:daily )?(sunrise|dawn) ?(?:-|–|to|until) ?(sunset|dusk)(?: daily)?")


class Places:
    def __init__(self, sheet: TableImport, rows: list[tuple[Row, PlaceKind]]) -> None:
        self._sheet, self._rows = sheet, rows

    def place(self, row: Row, kind: PlaceKind, category: str | None, city: City) -> Place:
        name, sheet = name_of(row), self._sheet
        if not name:
            raise RowError("there is no name")
        lat, lon = position(row) or (None, None)
        labels = [row[column] for column in ("tags", "cuisine", "category", "type")]
        price = sheet.price(row, "room_night" if kind == "lodging" else "person", city, is_sold=kind in _SOLD)
        title = row["title"].replace("\n", " ")
        place = Place(
            id=f"csv:{kind}/{city.name}/{name}",
            dataset=sheet.dataset,
            kind=kind,
            name=name,
            city=city.name,
            lat=lat,
            lon=lon,
            price=price,
            child_price=sheet.child_price(row, city, price),
            rating=self._rating(row, kind),
            category=category or (None if kind == "restaurant" else category_in_name(name, kind)),
            tags=tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[;,|\n]", ";".join(labels)))))),
            features=self._features(row),
            aliases=tuple(filter(None, map(str.strip, row["alias"].split(";")))),
            description=row["description"] or None,
            title=title if title not in ("", name) else None,
            address=row["address"].replace("\n", ", ") or None,
            url=self._url(row),
        )
        if sheet.cities.is_far(place, city):
            sheet.remark(row, f"the position is over {FARTHEST_KM} km from its city, so no plan will use the place")
        return self._lodging(row, place) if kind == "lodging" else self._with_times(row, place)

    def _url(self, row: Row) -> str | None:
        """Only a web address, since it becomes a link."""
        if found := _WEB_ADDRESS.fullmatch(row["url"]):
            return row["url"] if found[1] else f"https://{row['url']}"
        if row["url"]:
            self._sheet.remark(row, "`url` is not a web address, so it is left out")
        return None

    def _with_times(self, row: Row, place: Place) -> Place:
        minutes = read_length(row["duration"], row.units["duration"]) if row["duration"] else None
        if minutes is not None and not 0 < minutes <= DAY:
            raise RowError(f"the duration {row['duration']!r} does not fit a day")
        text = row["hours"] or "-".join(filter(None, (row["opens"], row["closes"])))
        if row["closed"] and fold(row["closed"]) not in ("no", "none", "never"):
            text += f"; closed {row['closed']}"
        hours, last_entry = _hours(text)
        if text and hours is None:
            self._sheet.remark(row, "the hours cannot be read with certainty, so they are unknown")
        return replace(place, visit_minutes=minutes, hours=hours, last_entry_minutes=last_entry)

    def _lodging(self, row: Row, place: Place) -> Place:
        stars = str(len(row["class"])) if re.fullmatch("[*★]+", row["class"]) else fold(row["class"])
        grade = _CLASSES.get(stars[:1] if stars[:1].isdecimal() and not stars[1:2].isdecimal() else stars)
        room = _ROOMS.get(fold(row["room"]).partition(" ")[0])
        try:
            check_in = read_moment(re.split("[-–]", row["check_in"].removeprefix("from "))[0].strip(), "").minute
        except RowError:
            check_in = None
        for column, value in (("class", grade), ("room", room), ("check_in", check_in)):
            if row[column] and value is None:
                self._sheet.remark(row, f"`{column}` cannot be read, so it is unknown")
        nights = count(row["min_nights"], "minimum stay", 365) if row["min_nights"] else 1
        return replace(
            place, hotel_class=grade, room_type=room, check_in=check_in, min_nights=nights, beds=beds_in(row)
        )

    def _features(self, row: Row) -> dict[str, bool]:
        for name in FEATURES:
            if row[name] and row[name].lower() not in _ANSWERS:
                self._sheet.remark(row, f"`{name}` is neither yes nor no, so it is unknown")
        return {name: _ANSWERS[row[name].lower()] for name in FEATURES if row[name].lower() in _ANSWERS}

    @cached_property
    def _out_of_ten(self) -> set[PlaceKind]:
        """Kinds with several ratings, all of them above 5."""
        high: dict[PlaceKind, list[bool]] = defaultdict(list)
        for row, kind in self._rows:
            if row["rating"]:
                high[kind].append(bool(re.fullmatch(r"5[.,]0*[1-9]\d*|(?:[6-9]|10)(?:[.,]\d*)?", row["rating"])))
        return {kind for kind, marks in high.items() if len(marks) > 1 and all(marks)}

    def _rating(self, row: Row, kind: PlaceKind) -> float | None:
        text = row["rating"]
        if not text or re.fullmatch("[*★]{1,5}", text):
            return len(text) or None
        found, heading = _RATING.fullmatch(text.lower()), re.search(r"\b(?:5|10|100)$", row.units["rating"])
        usual = int(heading[0]) if heading else 10 if kind in self._out_of_ten else 5
        scale = 100 if found and found[3] else int(found[2]) if found and found[2] else usual
        value = number(found[1] if found else text, "rating")
        if not 0 <= value <= scale:
            raise RowError(f"the rating {text!r} is not between 0 and {scale}. For another scale, write it as 8.5/10")
        if scale == usual == 10 and not heading:
            self._sheet.remark(row, "the rating was taken as out of 10")
        return round(float(value) * 5 / scale, 2)


def _hours(text: str) -> tuple[str | None, int]:
    """Text in OpenStreetMap's own syntax is kept as it is. With it, the minutes from last entry to closing."""
    if daylight := _DAYLIGHT.fullmatch(text.lower()):
        return f"{daylight[1]}-{daylight[2]}", 0
    prose = read_hours(text)
    # To that syntax, "10:00-18:00, closed Mo" and "9:00-5:00" mean what their writer did not.
    formal = _STRICT_TIMES.search(text) and not _LOOSE_TIME.search(text) and not (prose and "closed" in text.lower())
    if formal and is_readable(text):
        return text, 0
    return (prose.expression, prose.last_entry_minutes) if prose else (None, 0)
