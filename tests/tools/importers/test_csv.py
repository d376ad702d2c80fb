import datetime as dt
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.command import triflow
from triflow_graph import plan
from triflow_graph.domain.money import Price
from triflow_graph.errors import InputError
from triflow_graph.tools.importers.csv.cities import Cities
from triflow_graph.tools.importers.csv.importer import import_csv
from triflow_graph.tools.importers.csv.prices import quoted
from triflow_graph.tools.importers.csv.rows import build, sort_rows
from triflow_graph.tools.importers.csv.sheet import TableImport
from triflow_graph.tools.importers.csv.table import RowError, read_table
from triflow_graph.tools.importers.csv.times import read_date, read_length, read_moment, read_weekdays
from triflow_graph.tools.pack.reader import open_pack
from triflow_graph.tools.pack.writer import no_progress

PLAIN = """kind,name,city,lat,lon,price,currency,hours
sight,Café Müller Museum,Lisbon,38.71,-9.13,12.50,EUR,Tu-Su 10:00-18:00
hotel,"Inn, The",Lisbon,38.72,-9.14,1200.00,EUR,
"""
EUROPEAN = """Meine Reise;;;;;;;
;;;;;;;
 TYPE ;Place Name;Town;Latitude;LNG;Cost (€);Opening Hours;
Attraction;Café Müller Museum;lisbon;38,71;-9,13;12,50;Di-So 10-18 Uhr;

HOTEL;Inn, The;LISBON;38°43'12"N;9,14 W;1.200;n/a;
Total;;;;;1.212,50;;
"""
LEGS = "mode,from,to,date,depart,arrive,price,from_zone,to_zone\n"


@pytest.fixture
def load(tmp_path):
    def load(content, name="mine.csv", **options):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        load.report = import_csv(tmp_path / name, tmp_path / "pack", **options)
        return open_pack(tmp_path / "pack")

    return load


def only_leg(pack, origin, destination):
    (leg,) = pack.legs(origin, destination, dt.date(2000, 1, 1), dt.date(2100, 1, 1))
    return leg


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        PLAIN.replace("\n", "\r\n").encode("cp1252"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(",", "\t").replace('"Inn\t The"', "Inn, The"),
        "sep=,\nName\n\n" + PLAIN + PLAIN,
        EUROPEAN,
        f"```csv\n{PLAIN}```\n",
        PLAIN.replace("12.50", "１２．５０").replace("Lisbon", "LISBON.", 1).replace("Café", "\x1b[32mCafé"),
        PLAIN.replace("hours\n", "hours\n,,,(deg),(deg),(EUR),,\n"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(load, content):
    pack = load(content)
    (sight,), (hotel,) = pack.places("Lisbon", "sight"), pack.places("Lisbon", "lodging")
    assert (sight.name, sight.lat, sight.lon, sight.hours) == ("Café Müller Museum", 38.71, -9.13, "Tu-Su 10:00-18:00")
    assert (sight.price, sight.category) == (Price(1250, "EUR"), "museum")
    assert (hotel.name, hotel.lat, hotel.lon) == ("Inn, The", 38.72, -9.14)
    assert hotel.price == Price(120000, "EUR", "room_night", 2)
    assert (pack.cities["Lisbon"].zone, pack.cities["Lisbon"].country) == ("Europe/Lisbon", "PT")


@pytest.mark.parametrize(
    ("city", "text", "price"),
    [
        ("Toronto", "$12", Price(1200, "CAD")),
        ("Lisbon", "$12", Price(1200, "USD")),
        ("Tokyo", "¥32,000", Price(3200000, "JPY")),
        ("Shanghai", "¥32,000", Price(3200000, "CNY")),
        ("Lisbon", "JPY 32.000", Price(3200000, "JPY")),
        ("Lisbon", "Free", Price(0, "EUR")),
        ("Lisbon", "1 234,50 €", Price(123450, "EUR")),
        ("Lisbon", "12,- EUR", Price(1200, "EUR")),
        ("Oslo", "120 kr", Price(12000, "NOK")),
        ("London", "£6–£9", Price(750, "GBP", estimated=True)),
        ("London", "from £35", Price(3500, "GBP", estimated=True)),
        ("Chicago", "$20 for adults, $15 students", Price(2000, "USD")),
        ("Chicago", "Adults: $25, under 5: free", Price(2500, "USD")),
        ("Chicago", "Free for children", None),
        ("Chicago", "$165 per week", None),
        ("Chicago", "$$", None),
    ],
)
def test_prices_as_people_type_them(load, city, text, price):
    assert load(f"kind;name;price\nsight;A;{text}", city=city).places(city, "sight")[0].price == price
    assert (price is None) == any("line 2: the price cannot be read" in note for note in load.report.notes)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("sight;B;Lisbon;;;1.234;", "'1.234' is ambiguous"),
        ("sight;B;Lisbon;;;-5;", "negative"),
        ("sight;B;Lisbon;;;€5;USD", "is not in USD"),
        ("sight;B;Lisbon;;;5;Bitcoin", "not a currency"),
        ("sight;B;Nowhere;;;5;", "has no currency"),
        ("sight;B;Lisbon;138;9;;", "latitude '138' is not between"),
        ("sight;B;Lisbon;38;;;", "not both"),
        ("sight;B;Lisbon;north;9;;", "not a number"),
        ("sight;;Lisbon;;;5;", "no name"),
        ("sight;B;;;;;", "--city"),
        ("spaceship;B;Lisbon;;;;", "'spaceship' is not sight"),
        ("sight;B;Lisbon;;;5;EUR;surplus", "8 cells under 7 headings"),
        ('sight;"B;Lisbon;;;;', "quote is never closed"),
    ],
)
def test_a_bad_row_is_named_by_its_line_and_nothing_is_added(load, tmp_path, row, cause):
    with pytest.raises(InputError, match=f"mine.csv, line 5: .*{cause}"):
        load(f'kind;name;city;lat;lon;price;currency\nsight;"A\nB";Lisbon;;;;\n\n{row}\n')
    assert not (tmp_path / "pack").exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"a,b\n1,2\n", "no header"),
        (b"name,city\n", "no sight, restaurant, hotel or leg"),
        (b"PK\x03\x04...", "workbook"),
        (b"name,city,price,cost\nA,B,1,2", "both 'price' and 'cost'"),
        (b"name,city,price,notes\nA,Lisbon,12,50,\n", "5 cells under 4"),
    ],
)
def test_a_file_that_is_no_table(load, content, cause):
    with pytest.raises(InputError, match=cause):
        load(content)


@pytest.mark.parametrize(
    "text",
    ["2027-05-10", "2027/5/10", "10.05.2027", "10 May 2027", "May 10th, 2027", "10-May-27", "Mon 05/10/2027", "46517"],
)
def test_date_spellings(text):
    assert read_date(text, None) == dt.date(2027, 5, 10)


def test_a_date_in_doubt_is_settled_by_the_table_or_refused(load):
    rows = LEGS + "train,Rome,Milan,05/06/2027,8:00,11:00,50,,\n"
    with pytest.raises(InputError, match=r"line 2: .*ambiguous. Write 2027-05-06 or 2027-06-05"):
        load(rows)
    pack = load(rows + "train,Milan,Rome,13/06/2027,8:00,11:00,€50,,\n")
    assert only_leg(pack, "Rome", "Milan").first_date == dt.date(2027, 6, 5)


def test_time_spellings():
    spellings = ("18:05", "6:05 PM", "6.05p.m.", "18h05", "1805", "18:05:00", "2027-05-10 18:05", "10.05.2027, 18:05")
    assert {read_moment(text, "time").minute for text in spellings} == {1085}
    assert {read_length(text, "") for text in ("90", "1h30", "1:30", "1,5 h", "1-2 hours", "1 hr 30 min")} == {90}
    assert read_length("1.5", "Duration (hours)") == 90
    assert read_weekdays("Mo-Fr") == read_weekdays("1111100") == 0b0011111
    with pytest.raises(RowError, match="hours or minutes"):
        read_length("2", "Duration")


@pytest.mark.parametrize(
    ("row", "arrive", "minutes"),
    [
        ("A,B,2027-05-10,17:00,10:30,$1,Asia/Tokyo,America/Los_Angeles", 630, 570),
        ("A,B,2027-05-10,18:00,07:30,$1,America/New_York,Europe/Berlin", 1890, 450),
        ("A,B,2027-05-10,6pm,7:30 (+1),$1,America/New_York,Europe/Berlin", 1890, 450),
        ("A,B,,2027-05-10T22:00Z,2027-05-11T05:30Z,$1,America/New_York,Europe/Berlin", 1890, 450),
        ("A,B,,2027-05-10T18:00-04:00,2027-05-11T07:30+02:00,$1,,", 1890, 450),
        ("A,B,2027-03-27,23:00,05:00,$1,Europe/Berlin,Europe/Rome", 1740, 300),  # the clocks go forward
    ],
)
def test_legs_overnight_and_across_zones(load, row, arrive, minutes):
    leg = only_leg(load(f"{LEGS}flight,{row}"), "A", "B")
    assert (leg.arrive, leg.minutes) == (arrive, minutes)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("flight,A,B,2027-05-10,17:00,10:30,$1,,", "give the zone of A and B"),
        ("train,A,B,2027-05-10,10:00,09:30,$1,,", r"add \+1"),
        ("train,A,B,2027-02-30,10:00,11:00,$1,,", "not a date"),
        ("train,A,B,,25:00,11:00,$1,,", "not a time"),
        ("train,A,B,,10:00,,$1,,", "arrival time or a duration"),
        ("train,A,a,,10:00,11:00,$1,,", "starts and ends"),
        ("train,A,B,,10:00,11:00,$1,Mars/Base,", "time zone"),
        ("flight,Tokyo,London,,10:00,16:00,900,,", "may be in GBP or JPY"),
        ("rocket,A,B,,10:00,11:00,$1,,", "'rocket' is not one of"),
    ],
)
def test_a_leg_in_doubt_is_refused(load, row, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        load(LEGS + row)


def test_importing_again_replaces_only_that_files_rows(load):
    load(PLAIN)
    load("kind,name,city\nsight,Other,Lisbon", name="elsewhere/mine.csv")
    load(PLAIN.replace("12.50", "9"), name="moved.csv")
    pack = load(PLAIN.replace("12.50", "7").replace("Inn, The", "New Inn"), name="moved.csv")
    assert [(p.name, p.price) for p in pack.places("Lisbon", "sight")] == [
        ("Other", None),
        ("Café Müller Museum", Price(700, "EUR")),
    ]
    assert [place.name for place in pack.places("Lisbon", "lodging")] == ["New Inn"]
    assert len(pack.datasets) == 2


def test_positions_that_do_not_fit_the_packs_city(load):
    load(PLAIN)
    with pytest.raises(InputError, match="swapped"):
        load("name,city,lat,lon\nA,Lisbon,-9.13,38.71", name="b.csv")
    with pytest.raises(InputError, match="Lisbon, REGION"):
        load("name,city,lat,lon\n" + "".join(f"{name},Lisbon,40.77,-80.76\n" for name in "ABC"), name="b.csv")


def test_mending_a_files_positions_moves_its_city(load):
    assert load(PLAIN.replace("-9.1", "39.1")).cities["Lisbon"].zone == "Europe/Istanbul"
    city = load(PLAIN).cities["Lisbon"]
    assert (city.zone, city.currency, round(city.lon)) == ("Europe/Lisbon", "EUR", -9)


def test_a_zip_of_tables_takes_each_kind_from_its_name(tmp_path):
    with zipfile.ZipFile(tmp_path / "trip.zip", "w") as archive:
        archive.writestr("hotels.csv", "Name,Price per person,Stars,Rating,Pets\nA,30,4,8.6,no\nB,20,2,7,yes")
        archive.writestr("restaurants.csv", "Name,Type,Vegan\nC,Italian,x")
        archive.writestr("trains.csv", "From,To,Dep,Duration,Days\nBern,Zurich,8:02,56 min,weekdays")
    import_csv(tmp_path / "trip.zip", tmp_path / "pack", city="Zurich")
    pack = open_pack(tmp_path / "pack")
    hotel, table = pack.places("Zurich", "lodging")[0], pack.places("Zurich", "restaurant")[0]
    assert (hotel.price, hotel.hotel_class, hotel.rating) == (Price(3000, "CHF"), "upscale", 4.3)
    assert (hotel.features, table.features, table.tags) == ({"pets": False}, {"vegan": True}, ("Italian",))
    leg = only_leg(pack, "Bern", "Zurich")
    assert (leg.mode, leg.depart, leg.minutes, leg.weekdays) == ("train", 482, 56, 0b0011111)


def test_the_template_imports_and_plans(tmp_path):
    table, pack = tmp_path / "mine.csv", tmp_path / "pack"
    assert triflow("data", "template", "-o", table).status == 0
    assert table.read_text() == triflow("data", "template").out
    assert "exists" in triflow("data", "template", "legs", "-o", table).err
    assert triflow("data", "import", "csv", table, "--into", pack).status == 0
    result = plan({"origin": "Porto", "destinations": ["Lisbon"], "start": "2027-05-04", "days": 2}, data=pack)
    assert result.ok
    assert [leg.number for leg in result.itinerary.items("leg")] == ["EX 120", "EX 137"]
    assert "Example Tile Museum" in [visit.name for visit in result.itinerary.items("visit")]


def test_a_travel_guide_gives_days_of_real_sights(shared_data, tmp_path):
    guide, pack = shared_data / "world" / "wikivoyage" / "san-francisco-2014.csv", tmp_path / "pack"
    report = import_csv(guide, pack, city="San Francisco")
    assert +report.added == {"cities": 1, "sights": 362, "restaurants": 296, "lodgings": 134}
    assert sum(report.skipped.values()) == 1098 - 792
    assert any("the hours cannot be read" in note for note in report.notes)
    result = plan({"destinations": ["San Francisco"], "start": "2027-05-04", "days": 3}, data=pack)
    visits = list(result.itinerary.items("visit"))
    assert result.ok
    assert result.itinerary.currency == "USD"
    assert len(visits) >= 9
    assert all(visit.lat and "Festival" not in visit.name and "Branch" not in visit.name for visit in visits)
    fish = plan(
        {"destinations": ["San Francisco"], "start": "2027-05-04", "days": 1, "cuisines": ["seafood"]}, data=pack
    )
    assert fish.ok and not fish.unmet
    one_day = plan({"destinations": ["San Francisco"], "start": "2027-05-04", "days": 1}, data=pack)
    assert {"Golden Gate Bridge", "Alcatraz Cruises"} <= {visit.name for visit in one_day.itinerary.items("visit")}


PIECES = st.sampled_from([*"0123456789.,-+:/ $€¥()ThZ", "12", "2027", "May", "pm", "EUR", " adults", "e9", "²", "٣"])


@settings(max_examples=500)
@given(st.lists(PIECES, max_size=12).map("".join) | st.text(max_size=12))
def test_any_cell_gives_a_value_or_a_cause(text):
    readers = (
        lambda: (quote := quoted(text)) and quote.value("EUR", ""),
        lambda: read_date(text, None),
        lambda: read_moment(text, "time"),
        lambda: read_length(text, ""),
        lambda: read_weekdays(text),
    )
    for read in readers:
        try:
            read()
        except RowError as error:
            assert str(error)


ODD = """name,city,price,currency,min_nights
Quay loft,Lisbon,70,EUR,2
,Lisbon,30,EUR,1
Long let,Faro,25,EUR,1000
"Bright room,
by the park,
top floor",Lisbon,35,EUR,1
,Lisbon,31,EUR,1
"""


def test_bad_rows_are_left_out_and_listed_only_when_asked(load):
    with pytest.raises(InputError, match=r"(?s)--skip-bad-rows.*line 3 and 1 more: there is no name"):
        load(ODD)
    pack = load(ODD, skip_bad_rows=True)
    names = {place.name for place in pack.places("Lisbon", "lodging")}
    assert names == {"Quay loft", "Bright room, by the park, top floor"}
    assert list(pack.cities) == ["Lisbon"]
    assert load.report.skipped.total() == 3
    assert "Left out mine.csv, lines 3, 8: there is no name." in load.report.notes
    assert any(note.startswith("Left out mine.csv, line 4: the minimum stay") for note in load.report.notes)


def test_a_table_of_bad_rows_alone_is_refused_even_when_they_may_be_skipped(load):
    with pytest.raises(InputError, match=r"import again:\nmine.csv, line 2: there is no name"):
        load("name,city\n,Lisbon\n", skip_bad_rows=True)


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_name_whose_quote_swallows_the_next_row_is_refused(load, separator):
    with pytest.raises(InputError, match=r"line 2: .*quote left open"):
        load('name,city,price\n"Tower,Lisbon,5\nOld Gate",Lisbon,4\n'.replace(",", separator))


@pytest.mark.parametrize(
    ("kind", "text", "cents"),
    [
        ("lodging", "0", None),
        ("lodging", "€0.00", None),
        ("restaurant", "0", None),
        ("lodging", "free", 0),
        ("sight", "0", 0),
    ],
)
def test_a_bed_or_a_meal_priced_0_has_an_unknown_price(load, kind, text, cents):
    (place,) = load(f"kind,name,price\n{kind},A,{text}", city="Lisbon").places("Lisbon", kind)
    assert (place.price and place.price.cents) == cents
    assert any("0 is taken as unknown" in note for note in load.report.notes) == (cents is None)


def test_a_train_priced_0_has_an_unknown_fare(load):
    assert only_leg(load(LEGS + "train,Porto,Lisbon,,08:00,11:00,0,,"), "Porto", "Lisbon").price is None


def test_the_details_and_features_of_a_place(load):
    pack = load(
        "kind;name;title;Address;Website;Link;beds;sleeps;price;Wi-Fi;Elevator;Breakfast included;stairs\n"
        "hotel;Casa Azul;Blue House;Rua Nova 3;www.example.org/azul;;2;3;80;yes;no;x;\n"
        "hotel;;Casa Verde;;javascript:alert(1);;0;;70;;;;no\n",
        city="Lisbon",
    )
    blue, green = sorted(pack.places("Lisbon", "lodging"), key=lambda place: place.name)
    assert (blue.title, blue.address, blue.url) == ("Blue House", "Rua Nova 3", "https://www.example.org/azul")
    assert (blue.beds, blue.price.capacity) == (2, 3)
    assert blue.features == {"wifi": True, "lift": False, "breakfast": True}
    assert (green.name, green.title, green.url, green.beds) == ("Casa Verde", None, None, None)
    assert green.features == {"stairs": False}


@pytest.mark.parametrize(
    ("adult", "child", "price"),
    [
        ("CAD 20", "$8", Price(800, "CAD")),
        ("£20", "8", Price(800, "GBP")),
        ("20", "0", Price(0, "EUR")),
        ("20", "", None),
    ],
)
def test_a_childs_price_is_in_the_adults_currency(adult, child, price):
    table = read_table("sights.csv", f"name,price,child price\nZoo,{adult},{child}".encode())
    sheet = TableImport(table, "test", Cities({}, ()))
    rows = list(sort_rows(sheet, "Lisbon"))
    sheet.cities.settle([])
    (zoo,), _ = build(sheet, rows, "Lisbon", no_progress)
    assert zoo.child_price == price
