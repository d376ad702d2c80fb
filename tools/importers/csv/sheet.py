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
        self.thousands = thousands_marks(self._cells("price", "child_price", "km", "rating"), table.separator)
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

    def price(self, row: Row, basis: Basis, *cities: City, is_sold: bool = False) -> Price | None:
        """`basis` holds unless the row says otherwise. A bare number is in the currency of `cities`.

        For what `is_sold`, such as a bed, a 0 is how tables mark a missing price. Only a word makes it free.
        """
        quote = quoted(row["price"]) if row["price"] else None
        if quote is None:
            if row["price"]:
                self.remark(row, "the price cannot be read, so it is unknown")
            return None
        if is_sold and quote.is_zero and not quote.said_free:
            self.remark(row, 'a price of 0 is taken as unknown. Write "free" if it is')
            return None
        if row["per"] and not basis_in(row["per"]):
            raise RowError(f"a price is per person, room, vehicle or party, not per {row['per']!r}")
        stated = quote.basis or basis_in(row["per"]) or basis_in(row.units["price"]) or basis
        # One heading, "Price per night", may stand over sights as well as beds.
        basis = stated if stated in ("person", "party") or basis != "person" else "person"
        currency = self._currency(row, quote, cities)
        capacity = _capacity(row, basis)
        if quote.rough:
            self.remark(row, "the price is a range or a rough figure, and is marked as an estimate")
        return Price(to_cents(quote.value(currency, self.thousands)), currency, basis, capacity, quote.rough)

    def child_price(self, row: Row, city: City, adult: Price | None) -> Price | None:
        """For one child, in the adult's currency unless it names its own."""
        if not row["child_price"]:
            return None
        cells, units = {"price": row["child_price"]}, {"price": row.units.get("child_price", "")}
        own = Row(row.line, cells, units)
        meant, usual = stated_currencies(own, quoted(own["price"])), adult.currency if adult else row["currency"]
        if not meant or usual in meant:
            own = Row(row.line, cells | {"currency": usual}, units)
        return self.price(own, "person", city)

    def _currency(self, row: Row, quote: Quoted, cities: tuple[City, ...]) -> str:
        meant, local = stated_currencies(row, quote), {city.currency for city in cities if city.currency}
        fitting = [currency for currency in meant or sorted(local) if currency in local]
        if len(meant) == 1 or len(fitting) == 1:
            return (fitting or meant)[0]
        if meant and not fitting and meant[0] != _UNSAFE_TO_GUESS:
            self.remark(row, f"the currency sign was taken as {meant[0]}; a `currency` column can say otherwise")
            return meant[0]
        if quote.is_zero:
            return (fitting or meant or ["EUR"])[0]  # nothing is nothing in any currency
        choice = f"may be in {' or '.join(fitting or meant)}" if fitting or meant else "has no currency"
        raise RowError(f"the price {row['price']!r} {choice}. Add a `currency` column")


def beds_in(row: Row) -> int | None:
    """None for a blank or a 0, which is how listings mark a missing count."""
    return count(row["beds"], "number of beds", 100) if row["beds"].strip("0.,") else None


def _capacity(row: Row, basis: Basis) -> int:
    if row["sleeps"]:
        return count(row["sleeps"], "capacity", 100)
    return beds_in(row) or _SHARING.get(basis, 1)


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
