"""What the import makes of a row's name, dishes and neighbours."""

from dataclasses import replace

import pytest

from support import chinatravel
from triflow_graph import plan
from triflow_graph.domain.dining import is_a_sweet_shop
from triflow_graph.domain.marks import AFTER_DARK, BEHIND_A_GATE, CHAIN, SITE, SPECIALITIES
from triflow_graph.domain.names import has_theme
from triflow_graph.tools.importers.chinatravel import import_chinatravel, rows
from triflow_graph.tools.importers.chinatravel.wholes import with_gates_marked, with_parts_marked


def table(name, kind, dishes="", city="Beijing"):
    return rows.restaurant(city, 0, name, "30", "120", kind, "50", "10:00", "22:00", dishes)


def sight(name, number=0, km=0.0, fee=0, kind="自然风光", closes="22:00", city="Shenzhen"):
    return rows.sight(city, number, name, str(22 + km / 111), "114", kind, str(fee), "09:00", closes, "0.5", "1.5")


@pytest.mark.parametrize(
    ("place", "theme", "fits"),
    [
        (table("甲烤鸭店", "北京菜"), "Roast Duck", True),
        (table("甲饭庄", "鲁菜", "烤鸭,春饼"), "Peking duck", True),
        (table("甲饭庄", "北京菜", "春饼"), "Roast Duck", False),
        (table("甲酒楼", "江浙菜", "西湖醋鱼"), "West Lake", False),
        (table("甲老火锅", "火锅", city="Chongqing"), "spicy", True),
        (table("甲潮汕牛肉火锅", "火锅", city="Chongqing"), "spicy", False),
        (table("甲饭庄", "创意菜", "水煮鱼,辣子鸡,米饭"), "spicy", True),
        (table("甲饭庄", "粤菜", "烧鹅,白粥,肠粉,辣椒炒肉"), "spicy", False),
        (table("甲素食阁", "素食", "脆皮烧鹅"), "roast goose", False),
        (table("甲小吃", "小吃", "素烧鹅"), "roast goose", False),
        (table("甲小吃", "小吃", "素菜,烧鹅"), "roast goose", True),
        (table("甲素食阁", "素食", "麻婆豆腐"), "mapo tofu", True),
        (sight("甲海滩水公园", kind="游乐园/体育娱乐"), "beach", False),
        (sight("甲 · 椰林沙滩", kind="游乐园/体育娱乐"), "beach", False),
        (sight("大梅沙海滨公园", kind="公园"), "beach", True),
        (sight("雷峰塔"), "temples", True),
        (sight("灵隐飞来峰景区"), "temples", True),
        (sight("甲石窟"), "temples", True),
        (sight("城隍庙"), "temples", True),
        (sight("夫子庙步行街"), "temples", False),
        (sight("广州塔"), "temples", False),
        (sight("龙井村"), "tea", True),
        (sight("甲沙滩"), "sea", True),
        (sight("甲沙滩", city="Wuhan"), "sea", False),
        (sight("海上世界", kind="游乐园/体育娱乐"), "sea", False),
        (sight("甲山"), "mountains", True),
        (sight("甲沙滩"), "mountains", False),
        (sight("熊猫主题邮局"), "pandas", False),
    ],
)
def test_a_theme_goes_by_the_name_and_the_dishes(place, theme, fits):
    assert has_theme(place, theme) == fits


@pytest.mark.parametrize(
    ("name", "number", "minutes"),
    [("故宫博物院", 1, 180), ("李子坝轻轨站", 1, 30), ("甲", 1, 90), ("甲", 20, 60), ("甲", 99, 30)],
)
def test_the_better_known_a_sight_the_longer_the_visit(name, number, minutes):
    assert sight(name, number).visit_minutes == minutes


@pytest.mark.parametrize(("number", "least", "minutes"), [(1, "2", 150), (20, "2", 120), (20, "3", 180)])
def test_the_top_of_a_long_range_is_cut_but_never_its_bottom(number, least, minutes):
    cells = ("甲", "22", "114", "公园", "0", "09:00", "22:00", least, "4")
    assert rows.sight("Shenzhen", number, *cells).visit_minutes == minutes


@pytest.mark.parametrize(("price", "hotel_class"), [("120", "economy"), ("400", "midscale"), ("3000", "luxury")])
def test_the_price_of_a_room_gives_its_class(price, hotel_class):
    assert rows.hotel("Beijing", 0, "甲", "30", "120", "泳池", price, "1", "").hotel_class == hotel_class


def test_the_parts_of_an_attraction_lose_their_prominence():
    sights = [
        sight("锦绣中华民俗村", 0, fee=60),
        sight("锦绣中华-甲窟", 1, km=1, fee=10),
        sight("乙墓", 2, km=0.3),
        sight("世界之窗", 3, km=0.4),
        sight("丙丁广场", 4, km=5),
        sight("丙丁科学馆", 5, km=5.1),
        sight("戊寺", 6, km=5.15),
        sight("己馆", 7, km=5.16),
    ]
    wholes = [one.name for one in with_parts_marked(sights) if one.prominence]
    assert wholes == ["锦绣中华民俗村", "世界之窗", "丙丁广场", "戊寺"]


def test_a_night_tour_that_shuts_by_dusk_keeps_its_day():
    assert AFTER_DARK not in sight("甲夜游", closes="17:00").extra


def test_a_theatre_is_for_the_evening():
    assert AFTER_DARK in sight("甲剧场").extra


def test_a_night_tour_is_planned_after_dusk(tmp_path):
    database = chinatravel.write_database(tmp_path / "database")
    path = database / "attractions/suzhou/attractions.csv"
    tour = "8,甲河夜游,人文景观,31.34,120.6,00:00,24:00,0,0.5,1\n"
    path.write_text(path.read_text(encoding="utf-8") + tour, encoding="utf-8")
    import_chinatravel(database, tmp_path / "pack")
    request = {"origin": "Nanjing", "destinations": ["Suzhou"], "start": "2027-05-04", "days": 2}
    result = plan(request | {"must_see": ["甲河夜游"]}, data=tmp_path / "pack")
    (visit,) = (item for item in result.itinerary.items("visit") if item.name == "甲河夜游")
    assert visit.start.hour >= 18


@pytest.mark.parametrize(
    ("name", "kind", "category", "description"),
    [
        ("甲体育场", "游乐园/体育娱乐", None, "Entertainment"),
        ("甲欢乐谷", "游乐园/体育娱乐", "theme_park", "Theme park"),
        ("甲海底世界", "游乐园/体育娱乐", "aquarium", "Aquarium"),
        ("甲沙滩", "自然风光", "beach", "Beach"),
        ("甲纪念碑", "红色景点", None, "Site of revolutionary history"),
    ],
)
def test_a_sight_is_described_in_plain_words(name, kind, category, description):
    found = sight(name, kind=kind)
    assert (found.category, found.description) == (category, description)


@pytest.mark.parametrize(
    ("name", "category"), [("甲露营地", "camp_site"), ("甲电竞酒店", "gaming_hotel"), ("西铁营地铁站酒店", None)]
)
def test_a_name_tells_a_lodging_that_is_no_ordinary_hotel(name, category):
    assert rows.hotel("Beijing", 0, name, "30", "120", "泳池", "300", "1", "").category == category


@pytest.mark.parametrize(("name", "is_local"), [("甲老火锅", True), ("甲潮汕牛肉火锅", False)])
def test_another_provinces_hot_pot_is_not_local(name, is_local):
    assert ("local" in table(name, "火锅", city="Chongqing").tags) == is_local


@pytest.mark.parametrize(("name", "kind"), [("甲大学", "大学校园"), ("甲海洋馆", "游乐园/体育娱乐")])
def test_a_campus_or_an_aquarium_takes_more_than_a_glance(name, kind):
    assert sight(name, 200, kind=kind).visit_minutes == 90


def test_only_a_dish_in_the_name_is_a_speciality():
    assert "peking duck" in table("甲烤鸭店", "北京菜").extra[SPECIALITIES]
    assert SPECIALITIES not in table("甲肉饼", "北京菜", "烤鸭").extra


@pytest.mark.parametrize(("name", "is_a_chain"), [("必胜客(甲店)", True), ("甲面馆(肯德基旁店)", False)])
def test_a_foreign_chain_is_marked(name, is_a_chain):
    assert (CHAIN in table(name, "西餐").extra) == is_a_chain


def test_the_resort_around_a_park_is_no_second_sight():
    rides = {"kind": "游乐园/体育娱乐"}
    sights = [
        sight("长隆野生动物世界", 0, fee=300, **rides),
        sight("广州长隆度假区", 1, km=0.9, **rides),
        sight("甲湖度假区", 2, km=30, **rides),
    ]
    assert [one.name for one in with_parts_marked(sights) if not one.prominence] == ["广州长隆度假区"]


def test_a_mountain_is_the_site_of_the_sights_on_it():
    mountain, tomb, museum = with_parts_marked(
        [sight("钟山风景名胜区"), sight("明孝陵", 1, km=2.5), sight("南京博物院", 2, km=3.6)]
    )
    assert not mountain.prominence and tomb.prominence
    assert tomb.extra[SITE] == mountain.name and SITE not in museum.extra


@pytest.mark.parametrize("wish", ["opera", "Sichuan opera"])
def test_a_row_named_after_sichuan_opera_meets_a_wish_for_it(wish):
    assert has_theme(sight("甲川剧院", kind="人文景观"), wish)
    assert not has_theme(sight("甲剧院", kind="人文景观"), wish)


def test_a_show_that_needs_the_dark_is_for_the_evening_or_else_only_on_request():
    assert AFTER_DARK in sight("知音号").extra
    assert sight("知音号").prominence > 0.9
    assert sight("知音号", closes="16:30").prominence == 0
    assert sight("甲大剧院", closes="16:30").prominence > 0.9


def test_a_dessert_shop_among_the_snack_bars_is_known_by_its_name():
    assert is_a_sweet_shop(table("甲甜品店", "小吃"))
    assert is_a_sweet_shop(table("甲", "面包甜点"))
    assert not is_a_sweet_shop(table("甲面馆", "小吃"))


@pytest.mark.parametrize(
    ("name", "km", "is_inside"),
    [
        ("故宫餐厅", 0.6, True),
        ("甲(故宫店)", 0.2, True),
        ("甲(故宫店)", 0.4, False),
        ("故宫餐厅", 3, False),
        ("甲", 0.2, False),
    ],
)
def test_a_restaurant_in_the_grounds_of_a_gated_sight_is_marked(name, km, is_inside):
    (marked,) = with_gates_marked([replace(table(name, "小吃"), lat=22 + km / 111, lon=114)], [sight("故宫博物院")])
    assert (BEHIND_A_GATE in marked.extra) == is_inside
