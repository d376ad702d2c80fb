"""What a row's name and dishes tell, which its kind does not."""

import re

from triflow_graph.tools.importers.chinatravel import glossary

_HOT_CUISINES = ("川菜", "湘菜")
_HOT_CITIES = ("Chengdu", "Chongqing")
_HOT_THERE = ("火锅", "小吃", "烧烤", "农家菜", "其他中餐", "快餐简餐")
_MILD_POT = re.compile("潮汕|潮牛|椰子鸡|猪肚鸡|涮肉|涮羊|铜锅|边炉|粥底")
_HOT_NAME = re.compile("辣|四川|川菜|川味|湘菜|重庆火锅|串串|冒菜|江湖菜")
_HOT_DISH = re.compile("辣|麻婆|水煮|剁椒|泡椒|红油|毛血旺|口水鸡|酸菜鱼|牛油.?锅|冬阴功")
_HOT_SHARE = 1 / 3  # of the listed dishes

_OUTDOORS = ("自然风光", "公园", "文化旅游区")
_MOUNTAIN = re.compile("(?<!中)山(?![庄塘城水])|峰|岭")
_COASTAL_CITIES = ("Shenzhen", "Shanghai")
_SHORE = re.compile("沙滩|海滩|海滨|滨海|海岸|海边|西涌|桔钓沙|深圳湾公园")
_BEACH = re.compile("沙滩|海滩|西涌|桔钓沙|梅沙海滨公园")
_BATHING_RESORT = re.compile(
    "城市沙滩|梅沙度假村"
)  # filed with the amusements, among bars and malls named after a beach
_AMUSEMENTS = "游乐园/体育娱乐"  # also holds stadiums, shows, cruises and arcades
_THEME_PARK = re.compile("(?<!主题)乐园|欢乐谷|欢乐世界|度假区|游乐[园场]")
_LODGINGS = {"camp_site": re.compile("露营|营地(?!铁)|帐篷"), "gaming_hotel": re.compile("电竞")}
_ONLY_BY_NIGHT = re.compile("夜[游景市上]|知音号|灯光秀|实景演出")  # tours, views and shows that need the dark
_STAGE = re.compile("剧[院场社]|马戏|梨园")
_SWEET_SHOP = re.compile("甜品|糖水|蛋糕|冰淇淋")
_WATER_PARK = re.compile("水上乐园|水乐园|水公园|水世界")

# Buddhist, Taoist and state temples, with their pagodas and grottoes. Most names in 塔 or 宫 are towers and palaces.
_TEMPLE = re.compile(
    "[寺庵]|庙(?!.*(?:街|风光带))|禅院|道观|长春观|石窟|石刻$|造像|(?:雷峰|六和|虎丘|保俶|舍利|宝)塔"
    "|(?:雍和|青羊|天后|佛顶)宫|文殊院|飞来峰|牛首山|^[天地]坛"
)
_FOREIGN_CHAIN = re.compile("必胜客|肯德基|麦当劳|汉堡王|棒约翰|达美乐|赛百味|萨莉亚|吉野家|食其家|星巴克")

_VEGETARIAN = "素食"
_MEAT = re.compile("[鸭鹅鸡鸽肉鱼虾蟹]")
_MOCK = re.compile(f"[素斋].{{0,2}}{_MEAT.pattern}")


def dishes(name: str, kind: str, listed: str) -> tuple[str, ...]:
    """A mock goose is no goose, and nor is any at a vegetarian place."""
    served = ",".join(dish for dish in (name, *listed.split(",")) if not _MOCK.search(dish))
    found = (pattern for pattern in glossary.DISHES if re.search(pattern, served))
    real = (pattern for pattern in found if not (kind == _VEGETARIAN and _MEAT.search(pattern)))
    return tuple(one for pattern in real for one in glossary.DISHES[pattern])


def is_spicy(city: str, name: str, kind: str, listed: str) -> bool:
    """Whether somebody who cannot take chilli would find little to eat there."""
    if kind in _HOT_CUISINES or _HOT_NAME.search(name):
        return True
    if (kind == "火锅" or (city in _HOT_CITIES and kind in _HOT_THERE)) and not _MILD_POT.search(name):
        return True
    menu = listed.split(",")
    return sum(bool(_HOT_DISH.search(dish)) for dish in menu) >= _HOT_SHARE * len(menu)


def themes(city: str, name: str, kind: str) -> tuple[str, ...]:
    if is_a_water_park(name):
        return ("water park",)  # whatever beach or lake it is named after
    found = [tag for part, tag in glossary.IN_NAMES.items() if part in name]
    if _TEMPLE.search(name):
        found += ["temple"]
    if _is_a_beach(name, kind):
        found += ["beach"]
    if kind in _OUTDOORS and _MOUNTAIN.search(name):
        found += ["mountain", "hiking"]
    if kind in _OUTDOORS and city in _COASTAL_CITIES and _SHORE.search(name):
        found += ["sea", "ocean", "seaside", "coast"]
    return tuple(dict.fromkeys(found))


def category(city: str, name: str, kind: str) -> str | None:
    """Where the name says more than the table's kind."""
    if is_a_water_park(name):
        return "water_park"
    if animals := {"zoo", "aquarium"}.intersection(themes(city, name, kind)):
        return min(animals)
    if _is_a_beach(name, kind):
        return "beach"
    return "theme_park" if kind == _AMUSEMENTS and _THEME_PARK.search(name) else None


def _is_a_beach(name: str, kind: str) -> bool:
    return bool((_BEACH if kind in _OUTDOORS else _BATHING_RESORT).search(name))


def is_a_foreign_chain(name: str) -> bool:
    return bool(_FOREIGN_CHAIN.match(name))


def lodging_category(name: str) -> str | None:
    """For those that are not what most guests mean by a hotel."""
    return next((category for category, pattern in _LODGINGS.items() if pattern.search(name)), None)


def is_local(city: str, name: str, kind: str) -> bool:
    """A mild hot pot is another province's."""
    return kind in glossary.LOCAL_CUISINES[city] and not (kind == "火锅" and _MILD_POT.search(name))


def is_a_water_park(name: str) -> bool:
    return bool(_WATER_PARK.search(name))


def is_by_night(name: str) -> bool:
    return is_only_by_night(name) or bool(_STAGE.search(name))


def is_only_by_night(name: str) -> bool:
    return bool(_ONLY_BY_NIGHT.search(name))


def sells_sweets(name: str, kind: str) -> bool:
    """For those that the tables file with the snack bars."""
    return kind == "小吃" and bool(_SWEET_SHOP.search(name))
