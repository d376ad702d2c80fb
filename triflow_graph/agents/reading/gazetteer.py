"""The names by which people know the pack's cities and regions, and the real places that it lacks."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.domain.places import City
from triflow_graph.text.lists import table, words

_NICKNAMES = table(
    """new york: nyc, new york city, new yorker, new yorkers, laguardia, big apple, ny city; los angeles: la, city of
    angels; las vegas: vegas, sin city; san francisco: sf, san fran, frisco, sanfran; philadelphia: philly, city of
    brotherly love; chicago: chi town, chitown, windy city, ohare, chicagoan, chicagoans, chicagoland; washington: dc,
    washington dc, district of columbia; new orleans: nola, big easy, nawlins; detroit: motor city, motown; boston:
    beantown, bostonian, bostonians; denver: mile high city; nashville: music city; atlanta: hotlanta; indianapolis:
    indy; cincinnati: cincy, cinci; minneapolis: twin cities, mpls; houston: h town, space city; dallas: big d, dallas
    fort worth; salt lake city: salt lake; kansas city: kc; oklahoma city: okc; austin: atx; pittsburgh: steel city,
    pittsburg; seattle: emerald city; baltimore: charm city, bmore; sacramento: sac, sactown; fort lauderdale:
    lauderdale; daytona beach: daytona; saint petersburg: saint pete; west palm beach: west palm; corpus christi:
    corpus; colorado springs: the springs; honolulu: oahu; kahului: maui; lihue: kauai; jacksonville: jax; san luis
    obispo: slo; albuquerque: burque; raleigh: raleigh durham; helsinki: helsingfors; aachen: aix la chapelle;
    frankfurt: frankfurt am main, frankfurt main, ffm; beijing: peking; guangzhou: canton; nanjing: nanking; xian: xi
    an; chongqing: chungking; cologne: koln, koeln; munich: munchen, muenchen; nuremberg: nurnberg, nuernberg; vienna:
    wien; dusseldorf: duesseldorf; lisbon: lisboa; rome: roma; milan: milano; florence: firenze; venice: venezia;
    naples: napoli; turin: torino; prague: praha; warsaw: warszawa; copenhagen: kobenhavn; brussels: bruxelles;
    geneva: geneve; seville: sevilla; athens: athina; gothenburg: goteborg; the hague: den haag; mumbai: bombay;
    kolkata: calcutta; ho chi minh city: saigon; rio de janeiro: rio; kyiv: kiev; hanover: hannover; porto: oporto;
    mexico city: cdmx"""
)
_AIRPORTS = table(
    """new york: jfk, lga; newark: ewr; los angeles: lax; san francisco: sfo; chicago: ord, mdw; atlanta: atl; boston:
    bos; dallas: dfw, dal; denver: den; seattle: sea; las vegas: las; orlando: mco; miami: mia; charlotte: clt;
    phoenix: phx; houston: iah, hou; minneapolis: msp; detroit: dtw; philadelphia: phl; baltimore: bwi; washington:
    dca, iad; salt lake city: slc; san diego: san; tampa: tpa; portland: pdx; saint louis: stl; nashville: bna;
    austin: aus; new orleans: msy; raleigh: rdu; kansas city: mci; sacramento: smf; san jose: sjc; san antonio: sat;
    cleveland: cle; pittsburgh: pit; indianapolis: ind; cincinnati: cvg; columbus: cmh; milwaukee: mke; albuquerque:
    abq; memphis: mem; fort lauderdale: fll; honolulu: hnl; anchorage: anc; oakland: oak; buffalo: buf; omaha: oma;
    tucson: tus; boise: boi; reno: rno; richmond: ric; norfolk: orf; savannah: sav; charleston: chs; louisville: sdf;
    tulsa: tul; el paso: elp; santa ana: sna; fort myers: rsw; west palm beach: pbi; helsinki: hel; frankfurt: fra;
    london: lhr, lgw; paris: cdg; amsterdam: ams; munich: muc; berlin: ber; cologne: cgn; lisbon: lis; madrid: mad;
    barcelona: bcn; rome: fco; tokyo: nrt, hnd; beijing: pek, pkx; shanghai: pvg, sha; shenzhen: szx; chengdu: ctu;
    chongqing: ckg; wuhan: wuh; hangzhou: hgh; nanjing: nkg; singapore: sin; sydney: syd; toronto: yyz; vancouver:
    yvr; dublin: dub; vienna: vie"""
)
_OTHER_AREA_NAMES = table(
    """united states: usa, america, united states of america, the states; united kingdom: uk, britain, great britain,
    england, scotland, wales; the netherlands: holland, netherlands; germany: deutschland; finland: suomi; czechia:
    czech republic; south korea: korea; california: cali, socal, norcal; new york: upstate new york, upstate ny;
    massachusetts: mass; pennsylvania: penn; united arab emirates: uae; texas: lone star state; florida: sunshine
    state"""
)
# Names that are also everyday words, and so need a capital or a word of travel beside them.
EVERYDAY_NAMES = words(
    """bend mission mobile page nice reading bath split buffalo butte midland concord providence phoenix liberal
    independence hope enterprise surprise orange sale deal march china turkey jordan chad georgia mass la sac corpus
    canton cologne the_springs america chile jersey guinea reunion university union central marina spa"""
)


@dataclass(frozen=True)
class Area:
    """A country, or with `state` one of the United States."""

    name: str
    country: str
    state: str = ""


@cache
def _data(name: str) -> str:
    return files("triflow_graph.data").joinpath(name).read_text(encoding="utf-8")


@cache
def areas() -> dict[str, Area]:
    known = {row[0]: Area(*row) for line in _data("areas.csv").splitlines()[1:] if (row := line.split(","))}
    return known | {other: known[name] for other, name in _OTHER_AREA_NAMES.items() if name in known}


@cache
def _towns() -> frozenset[str]:
    return frozenset(_data("towns.csv").splitlines()[1:])


def is_real_town(key: str) -> bool:
    """Whether a town of 15,000 people or more has this name."""
    return key in _towns()


class Gazetteer:
    """Keys are names as `key_of` spells them."""

    def __init__(self, cities: Iterable[City]) -> None:
        self.by_name = {city.name: city for city in cities}
        found: dict[str, list[str]] = defaultdict(list)
        for city in self.by_name.values():
            short = re.split(r",| \(| am | an der |[- ]upon[- ]", city.name)[0]
            for key in {key_of(name) for name in (city.name, short, *city.aliases)} - {""}:
                found[key].append(city.name)
        self.cities = dict(found)
        self._spellings = list(found)
        for other, key in _NICKNAMES.items():
            if key in found and other not in found:
                self.cities[other] = found[key]
            elif other in found and key not in found and len(other) > 3:
                self.cities.setdefault(key, found[other])
        self.codes = {code: self.cities[key] for code, key in _AIRPORTS.items() if key in self.cities}
        self.regions = {key_of(city.region): city.region for city in self.by_name.values() if city.region}
        self._spellings += self.regions
        countries = {city.country for city in self.by_name.values()}
        for key, area in areas().items():
            if area.name in self.regions:
                self.regions[key] = self.regions[area.name]
            elif area.country in countries and not area.state:
                self.regions[key] = area.country
        self.known = {*self.cities, *self.codes, *self.regions, *areas(), *_NICKNAMES}

    def lies_in(self, name: str, area_key: str) -> bool | None:
        """Whether the city is in the named region, state or country. None if the pack does not say."""
        city = self.by_name[name]
        area = areas().get(area_key)
        names = {key_of(part) for part in (city.region, city.subdivision, *name.split(",")[1:]) if part}
        if area_key in names or (area and {area.name, area.state.lower()} & names):
            return True
        state = next((areas()[key] for key in names if key in areas() and areas()[key].state), None)
        country = city.country or (state and state.country)
        if area is None:
            return False if city.region and area_key in self.regions else None
        if country and country != area.country:
            return False
        return (False if state else None) if area.state else (True if country else None)

    def near_spelling(self, key: str) -> str | None:
        """The one known name that this could be a slip for. Never for the name of a real town."""
        if len(key) < 5 or key in areas():
            return None
        slips = 1 if len(key) < 8 else 2 if len(key) < 11 else 3
        near = process.extract(key, self._spellings, scorer=OSA.distance, score_cutoff=slips, limit=2)
        if not near or (len(near) == 2 and near[0][1] == near[1][1] and near[0][0] != near[1][0]):
            return None
        name = str(near[0][0])
        return name if key[0] == name[0] and not is_real_town(key) else None


def real_name(key: str) -> str | None:
    """The city that a nickname stands for."""
    return _NICKNAMES[key].title() if key in _NICKNAMES and not is_real_town(key) else None


_RECENT: deque[tuple[list[City], Gazetteer]] = deque(maxlen=8)


def gazetteer_of(cities: Iterable[City]) -> Gazetteer:
    """Recent ones are kept. Comparing the same cities is far quicker than hashing them."""
    wanted = list(cities)
    for held, gazetteer in tuple(_RECENT):
        if held == wanted:
            return gazetteer
    _RECENT.append((wanted, gazetteer := Gazetteer(wanted)))
    return gazetteer
