"""A small city's guide, as Wikivoyage and Wikidata would give it."""

from support.maps import node, town

CITY_PAGE = """'''Lisbon''' is a city on seven hills.
{{Regionlist | region1name=[[Lisbon/Baixa|Baixa]] | region2name=[[Lisbon/Nowhere]] }}
==Get in==
* {{listing | name=Coach Company | lat=38.71 | long=-9.14 | content=Runs to the coast.}}
==See==
Do not miss the '''Old Lift''', or the '''Vanished Palace'''.
{{geo|38.71|-9.14}}
"""
DISTRICT_PAGE = """'''Baixa''' is the lower town.
==See==
* {{see | name=Tile Museum | wikidata=Q77 | lat=38.80 | long=-9.14 | hours=Tu-Su 10AM-6PM | price={{EUR|8}}
| content=Five centuries of [[tile]]s, in a '''convent''' by the river, with a long panorama. Allow two hours.}}
* {{see | name=Hidden Garden | lat=38.712 | long=-9.141 | price=Free | url=https://garden.example | content=Quiet.}}
* {{see | name={{label|Q88}} | wikidata=Q88 | content=A tower whose name and position the page leaves to Wikidata.}}
==Eat==
* {{eat | name=Restaurant Lisboa Table 2 | lat=38.7119 | long=-9.14 | price=€10-20 | content=Grilled sardines.}}
==Sleep==
===Budget===
* {{sleep | name=Pensão Sol | lat=38.713 | long=-9.139 | price=€60 | address=Rua do Sol 3}}
{{IsPartOf|Lisbon}}{{usabledistrict}}
"""


def mapped_city():
    return [
        *town("Lisboa", name__en="Lisbon"),
        node("Museu do Azulejo", north_km=0.6, tourism="museum", wikidata="Q77"),
        node("Elevador", north_km=0.4, tourism="attraction", name__en="Old Lift"),
    ]


def entity(label, description, sitelinks, at=None):
    point = at and [{"mainsnak": {"datavalue": {"value": {"latitude": at[0], "longitude": at[1]}}}}]
    return {
        "labels": {"en": {"language": "en", "value": label}},
        "descriptions": {"en": {"language": "en", "value": description}},
        "sitelinks": {f"site{n}": {"title": label} for n in range(sitelinks)},
        "claims": {"P625": point} if point else [],
    }


ENTITIES = {
    "entities": {
        "Q77": entity("National Tile Museum", "museum in Lisbon", 40),
        "Q88": entity("River Tower", "fortified tower", 60, at=(38.705, -9.15)),
        "Q99": {"id": "Q99", "missing": ""},
    }
}
