import shutil

import pytest

from support.chinatravel import write_database
from triflow_graph.bench.chinatravel.sandbox import Sandbox
from triflow_graph.domain.money import Price
from triflow_graph.domain.names import find_named, has_theme
from triflow_graph.errors import InputError
from triflow_graph.tools.importers.chinatravel import import_chinatravel
from triflow_graph.tools.pack.reader import open_pack


@pytest.fixture
def database(tmp_path):
    return write_database(tmp_path / "database")


@pytest.fixture
def suzhou(database, tmp_path):
    import_chinatravel(database, tmp_path / "pack")
    return Sandbox.of(open_pack(tmp_path / "pack"), "苏州")


def test_a_sight_keeps_its_own_name_and_is_found_in_english(suzhou):
    (garden,) = find_named("the Humble Administrator's Garden", suzhou.rows["sight"].values())
    assert (garden.name, garden.hours, garden.visit_minutes) == ("拙政园", "08:00-18:00", 120)
    assert garden.price == Price(8000, "CNY")


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("museums", {"乙博物馆"}),
        ("temples", {"丁寺"}),
        ("university campuses", {"戊大学"}),
        ("hot pot", {"二号火锅"}),
        ("local food", {"三号酒楼", "四号酒楼"}),
        ("swimming pool", {"泳池酒店"}),
    ],
)
def test_kinds_have_english_names(suzhou, words, names):
    assert {name for name, place in suzhou.points.items() if has_theme(place, words)} == names


def test_the_first_row_of_a_name_counts(suzhou):
    hotel = suzhou.points["河畔酒店"]
    assert (hotel.title, hotel.price.cents, hotel.beds) == ("Riverside Hotel", 20000, 1)


def test_a_night_train_arrives_on_the_next_day(suzhou):
    legs = {leg.number: (leg.mode, leg.depart, leg.arrive) for leg in suzhou.legs("南京", "苏州")}
    assert legs == {"G1": ("train", 420, 510), "K3": ("train", 1380, 1560), "FL1": ("flight", 480, 525)}


def test_a_zip_is_read_and_what_is_left_out_is_counted(database, tmp_path):
    report = import_chinatravel(shutil.make_archive(tmp_path / "all", "zip", tmp_path, "database"), tmp_path / "pack")
    assert report.skipped == {"a name that an earlier row has": 1, "a leg with no fare": 1}


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("attractions/suzhou/attractions.csv", "08:00", "soon", "attractions.csv, line 2.*'soon' is not a time"),
        ("accommodations/suzhou/accommodations.csv", ",200,", ",-5,", "line 2.*'-5' is not an amount"),
        ("restaurants/suzhou/restaurants_suzhou.csv", "cuisine", "style", "cuisine"),
        ("intercity_transport/airplane.jsonl", "BeginTime", "Begins", "airplane.jsonl lacks 'BeginTime'"),
        ("attractions/suzhou/attractions.csv", "31.31", "NaN", "line 2.*'NaN' is not a latitude"),
        ("attractions/suzhou/attractions.csv", "120.6", "inf", "line 2.*'inf' is not a longitude"),
        ("attractions/suzhou/attractions.csv", "甲园", " ", "line 2.*it has no name"),
        ("poi/suzhou/poi.json", "31.3", "Infinity", "poi.json.*inf is not a latitude"),
        ("intercity_transport/airplane.jsonl", "0.75", "Infinity", "airplane.jsonl.*inf is not a duration"),
        ("transportation/subways.json", "{", "", "subways.json"),
    ],
)
def test_a_damaged_file_is_named(database, tmp_path, file, old, new, message):
    path = database / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        import_chinatravel(database, tmp_path / "pack")


@pytest.mark.parametrize(("text", "message"), [("", "is empty"), ('{"From": "南京机场"}', "is not UTF-8")])
def test_a_file_that_is_empty_or_in_the_chinese_code_page_is_refused(database, tmp_path, text, message):
    (database / "intercity_transport/airplane.jsonl").write_text(text, encoding="gbk")
    with pytest.raises(InputError, match=f"airplane.jsonl {message}"):
        import_chinatravel(database, tmp_path / "pack")


def test_blank_rows_and_spaces_round_a_name_change_nothing(database, suzhou, tmp_path):
    for file, old, new in (
        ("attractions/suzhou/attractions.csv", "\n", "\n,,,,,,,,,\n"),
        ("accommodations/suzhou/accommodations.csv", "Riverside Hotel", "Riverside\xa0Hotel"),
        ("restaurants/suzhou/restaurants_suzhou.csv", "一号面馆", " 一号面馆 "),
        ("poi/suzhou/poi.json", "苏州站", " 苏州站 "),
    ):
        path = database / file
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    import_chinatravel(database, tmp_path / "again")
    assert Sandbox.of(open_pack(tmp_path / "again"), "苏州").points == suzhou.points


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="is not ChinaTravel's database"):
        import_chinatravel(tmp_path, tmp_path / "pack")
