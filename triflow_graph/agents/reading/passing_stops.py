"""A town where the party only breaks a journey for a meal: "stopping in Bonn for lunch on the way"."""

from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import Findings

_A_PAUSE = r"(?:an? |some )?(?:quick |short )?(?:lunch|brunch|coffee|bite(?: to eat)?|picnic|(?:few|couple of) hours)"
_STOPS = r"(?:stop\w*|paus\w+|break\w*)(?: off)?"
_ON_THE_WAY = r"(?:on|along) the way(?: (?:there|back|home|down|up))?|en route"


def set_aside_passing_stops(notes: Notes, found: Findings) -> None:
    """A plan stops only where it stays, so such a town is reported and is no destination."""
    sheet = notes.sheet
    for city in list(found.cities):
        said = _pause_in(sheet, city[1])
        if not said:
            continue
        way = sheet.after(said[1], _ON_THE_WAY)
        others = {key for key, _ in found.cities} - {city[0]}
        if len(others) >= (1 if way else 2):
            notes.cannot_use((said[0], way.end() if way else said[1]))
            found.cities.remove(city)


def _pause_in(sheet: Sheet, city: Span) -> Span | None:
    if sheet.within(sheet.clause(city[0]), r"nights?|overnight|sleep\w*|stay\w*"):
        return None
    lead = sheet.before(city[0], rf"{_STOPS} (?:in|at)|via|through")
    if lead and (purpose := sheet.after(city[1], rf"(?:(?:{_ON_THE_WAY}) )?for {_A_PAUSE}")):
        return lead.start(), purpose.end()
    lead = sheet.before(city[0], rf"(?:{_STOPS} for {_A_PAUSE}|(?:an? )?(?:lunch|coffee) (?:stop|break)) (?:in|at)")
    if not lead and sheet.after(city[1], _ON_THE_WAY):
        lead = sheet.before(city[0], rf"{_A_PAUSE} (?:in|at)")
    return (lead.start(), city[1]) if lead else None
