"""One table being imported: what its cells mean in the light of the whole, and what could not be read."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from triflow_graph.domain.money import Basis, Price, to_cents
from triflow_graph.domain.places import City
from triflow_graph.text.currencies import currencies_meant
from triflow_graph.tools.importers.csv.cities import Cities
from triflow_graph.tools.importers.csv.numbers import count, thousands_marks
from triflow_graph.tools.importers.csv.prices import Quoted, basis_in, quoted
from triflow_graph.tools.importers.csv.table import CsvTable, Row, RowError
from triflow_graph.tools.importers.csv.times import date_order

_SHARING: dict[Basis, int] = {"room_night": 2, "vehicle": 4}
_LINES_SHOWN = 8
_UNSAFE_TO_GUESS = "SEK"


class TableImport:
    def __init__(self, table: CsvTable, dataset: str, cities: Cities) -> None:
        self.table, self.dataset, self.cities = table, dataset, cities
        self.thousands = thousands_marks(self._cells("price", "km", "rating"), table.separator)
        self.date_order = date_order(self._cells("date", "until", "arrival_date", "depart", "arrive"))
        self.skipped: Counter[str] = Counter()
        self.remarks: dict[str, list[int]] = defaultdict(list)

    def _cells(self, *columns: str) -> list[str]:
        return [row[column] for row in self.table.rows for column in columns]

    @contextmanager
    def reading(self, row: Row) -> Iterator[None]:
        """Records the row's fault and goes on, so that one run reports them all."""
        try:
            yield
        except RowError as error:
            self.table.faults.append((row.line, str(error)))

    def remark(self, row: Row, what: str) -> None:
        self.remarks[what].append(row.line)

    def notes(self) -> Iterator[str]:
        yield from self.table.notes
        for what, lines in self.remarks.items():
            shown = ", ".join(map(str, lines[:_LINES_SHOWN])) + ", ..." * (len(lines) > _LINES_SHOWN)
            where = f"line {shown}" if len(lines) == 1 else f"{len(lines):,} rows (lines {shown})"
            yield f"{self.table.name}, {where}: {what}."

    def price(self, row: Row, basis: Basis, *cities: City) -> Price | None:
        """`basis` holds unless the row says otherwise. A bare number is in the currency of `cities`."""
        quote = quoted(row["price"]) if row["price"] else None
        if quote is None:
            if row["price"]:
                self.remark(row, "the price cannot be read, so it is unknown")
            return None
        if row["per"] and not basis_in(row["per"]):
            raise RowError(f"a price is per person, room, vehicle or party, not per {row['per']!r}")
        stated = quote.basis or basis_in(row["per"]) or basis_in(row.units["price"]) or basis
        # One heading, "Price per night", may stand over sights as well as beds.
        basis = stated if stated in ("person", "party") or basis != "person" else "person"
        currency = self._currency(row, quote, cities)
        capacity = count(row["sleeps"], "capacity", 100) if row["sleeps"] else _SHARING.get(basis, 1)
        if quote.rough:
            self.remark(row, "the price is a range or a rough figure, and is marked as an estimate")
        return Price(to_cents(quote.value(currency, self.thousands)), currency, basis, capacity, quote.rough)

    def _currency(self, row: Row, quote: Quoted, cities: tuple[City, ...]) -> str:
        meant, local = stated_currencies(row, quote), {city.currency for city in cities if city.currency}
        fitting = [currency for currency in meant or sorted(local) if currency in local]
        if len(meant) == 1 or len(fitting) == 1:
            return (fitting or meant)[0]
        if meant and not fitting and meant[0] != _UNSAFE_TO_GUESS:
            self.remark(row, f"the currency sign was taken as {meant[0]}; a `currency` column can say otherwise")
            return meant[0]
        if not any(figure.strip("0.,") for figure in quote.figures):
            return (fitting or meant or ["EUR"])[0]  # nothing is nothing in any currency
        choice = f"may be in {' or '.join(fitting or meant)}" if fitting or meant else "has no currency"
        raise RowError(f"the price {row['price']!r} {choice}. Add a `currency` column")


def stated_currencies(row: Row, quote: Quoted | None) -> list[str]:
    """Those that the price's sign, the currency column and the heading leave possible. Empty if none speaks."""
    column = currencies_meant(row["currency"])
    if row["currency"] and not column:
        raise RowError(f"{row['currency']!r} is not a currency. Write a code such as EUR")
    sign = currencies_meant(quote.sign) if quote else ()
    if sign and column and not set(sign) & set(column):
        raise RowError(f"the price {row['price']!r} is not in {row['currency']}")
    own = [currency for currency in column or sign if currency in (sign or column)]
    words = row.units.get("price", "").replace("/", " ").replace(",", " ").split()
    heading = next(filter(None, map(currencies_meant, words)), ())
    return [currency for currency in own if currency in heading] or own or list(heading)
