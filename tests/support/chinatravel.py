"""A made-up sandbox in ChinaTravel's file formats: a few places in Suzhou, and journeys from Nanjing."""

import csv
import json

HOME, GOAL = "南京", "苏州"
# A step is 0.01 degrees of latitude, about 1.11 km.
STEPS = {
    "苏州站": 0,
    "苏州机场": 20,
    "甲园": 1,
    "乙博物馆": 2,
    "丙公园": 5,
    "拙政园": 6,
    "丁寺": 9,
    "戊大学": 10,
    "己园": 3,
    "庚公园": 7,
    "一号面馆": 1.5,
    "二号火锅": 2.5,
    "三号酒楼": 5.5,
    "四号酒楼": 6.5,
    "五号西餐": 9.5,
    "六号酒馆": 4,
    "河畔酒店": 1.2,
    "泳池酒店": 5.2,
    "山庄别墅": 9.2,
}
SIGHTS = [
    ("甲园", "园林", 30),
    ("乙博物馆", "博物馆/纪念馆", 0),
    ("丙公园", "公园", 0),
    ("拙政园", "园林", 80),
    ("丁寺", "历史古迹", 20),
    ("戊大学", "大学校园", 0),
    ("己园", "园林", 40),
    ("庚公园", "公园", 10),
]
TABLES = [
    ("一号面馆", "小吃", 20),
    ("二号火锅", "火锅", 120),
    ("三号酒楼", "江浙菜", 90),
    ("四号酒楼", "江浙菜", 60),
    ("五号西餐", "西餐", 200),
    ("六号酒馆", "酒吧/酒馆", 70),
]
HOTELS = [
    ("河畔酒店", "Riverside Hotel", "免费停车", 200, 1),
    ("泳池酒店", "Poolside Hotel", "泳池", 400, 2),
    ("山庄别墅", "Hill Lodge", "别墅", 900, 2),
    ("河畔酒店", "Riverside Hotel", "泳池", 1, 2),
]


def _where(name):
    return round(31.3 + STEPS[name] / 100, 5), 120.6


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def _json(path, value):
    _write(path, json.dumps(value, ensure_ascii=False))


def _table(path, header, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["id", *header.split()], *([number, *row] for number, row in enumerate(rows))])


def _city(folder, name, sights, tables, hotels, positions):
    _table(
        folder / "attractions" / name / "attractions.csv",
        "name type lat lon opentime endtime price recommendmintime recommendmaxtime",
        [(one, kind, *positions[one], "08:00", "18:00", fee, 1.5, 2) for one, kind, fee in sights],
    )
    _table(
        folder / "restaurants" / name / f"restaurants_{name}.csv",
        "name lat lon price cuisine opentime endtime recommendedfood",
        [(one, *positions[one], price, kind, "10:00", "02:00", "") for one, kind, price in tables],
    )
    _table(
        folder / "accommodations" / name / "accommodations.csv",
        "name hotelname_en featurehoteltype lat lon price numbed",
        [(one, english, kind, *positions[one], price, beds) for one, english, kind, price, beds in hotels],
    )
    _json(folder / "poi" / name / "poi.json", [{"name": one, "position": at} for one, at in positions.items()])


def _leg(key, number, start, end, leaves, arrives, hours, cost):
    times = {"BeginTime": leaves, "EndTime": arrives, "Duration": hours}
    return {key: number, "From": start, "To": end, "Cost": cost} | times


def write_database(folder):
    _city(folder, "suzhou", SIGHTS, TABLES, HOTELS, {name: _where(name) for name in STEPS})
    at_home = {"南京站": (32.09, 118.8), "南京机场": (31.73, 118.87), "辛公园": (32.05, 118.8)}
    _city(folder, "nanjing", [("辛公园", "公园", 0)], [], [], at_home)
    stations = [{"name": f"{step}号", "position": f"120.601,{31.3 + step / 100:.2f}"} for step in (0, 3, 6, 9, 20)]
    _json(folder / "transportation" / "subways.json", {"suzhou": [{"name": "1", "stations": stations}], "nanjing": []})
    legs = folder / "intercity_transport"
    out = [
        _leg("TrainID", "G1", "南京站", "苏州站", "07:00", "08:30", 1.5, 100),
        _leg("TrainID", "K3", "南京站", "苏州站", "23:00", "02:00", 3, 30),
        _leg("TrainID", "G5", "南京站", "苏州站", "09:00", "10:30", 1.5, None),
    ]
    _json(legs / "train" / f"from_{HOME}_to_{GOAL}.json", out)
    back = [_leg("TrainID", "G2", "苏州站", "南京站", "20:00", "21:30", 1.5, 100)]
    _json(legs / "train" / f"from_{GOAL}_to_{HOME}.json", back)
    flights = [
        _leg("FlightID", "FL1", "南京机场", "苏州机场", "08:00", "08:45", 0.75, 500),
        _leg("FlightID", "FL2", "苏州机场", "南京机场", "21:00", "21:45", 0.75, 500),
    ]
    _write(legs / "airplane.jsonl", "".join(f"{json.dumps(flight)}\n" for flight in flights))
    return folder


def query(*labels, uid="q1", days=2, people=2, text=None):
    cities = {"start_city": HOME, "target_city": GOAL}
    labelled = {"days": days, "people_number": people, "hard_logic_py": list(labels)}
    return {"uid": uid, "nature_language_en": text} | cities | labelled


def gathered(trait, types, test):
    """A label that gathers a trait of some activities into the set `seen`, and then tests that."""
    return (
        f"seen=set()\nfor a in allactivities(plan):\n  if activity_type(a) in {types}: seen.add({trait})\nresult={test}"
    )


def summed(amount, types, test):
    return f"total=0\nfor a in allactivities(plan):\n  if activity_type(a) in {types}: total+={amount}\nresult={test}"


def never(condition):
    return f"result=True\nfor a in allactivities(plan):\n  if {condition}: result=False"


def once(condition):
    return f"result=False\nfor a in allactivities(plan):\n  if {condition}: result=True"
