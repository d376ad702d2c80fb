"""Money by kind: a limit on food, sights, travel or a night's room."""

import re
from dataclasses import dataclass

from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.sums import Priced
from triflow_graph.domain.rules import OwnBed, Spend

_KINDS = (
    r"(?P<lodging>hotels?|hostels?|rooms?|lodgings?|accommodation|beds?|apartment|airbnb|place to stay|sleeping)"
    r"|(?P<intercity_travel>inter[- ]?city (?:transport\w*|travel|fares?))"
    r"|(?P<food>food|meals|restaurants|restaurant (?:spending|bills?|costs?|budget)|dining|eating|grub|eats|groceries)"
    r"|(?P<local_travel>(?:taxi|cab|tram|metro) fares|taxis?|cabs?|ubers?|trams?|metro"
    r"|(?:local|public) (?:transport\w*|transit|travel|fares?)"
    r"|(?:intra|inner)[- ]?city (?:transport\w*|travel)"
    r"|getting around|(?:transport\w*|travel) (?:in|within|around) (?:town|the city))|(?P<travel>(?:train|air|flight"
    r"|plane|bus|coach|ferry|rail) (?:tickets?|fares?)|flights?|trains?|transport\w*"
    r"|get(?:ting)? (?:there|to \w+)(?: and back)?(?! by| on| at)|(?<=the )journeys?(?: there(?: and back)?)?"
    r"|travel(?! (?:budget|expenses|funds|plans?))|(?:air)?fares?)|(?P<sights>sights|sightseeing|activities"
    r""
    r"|(?:museums and )?(?:attractions?|museums?|entry|entries|entrances?|admissions?)(?: fees?| tickets?)?|tickets?)"
)
EXPENSE_STEMS = (
    "hotel hostel room lodging accomm bed apartment airbnb place food meal restaurant din eat lunch taxi cab uber tram"
    " metro trans travel around flight train plane bus rail air fare sight activ attraction museum ticket entr"
    " admission souvenir shopping gas fuel get journey grub grocer sleep main"
)
EXPENSE = re.sub(r"\?P<\w+>", "?:", _KINDS) + r"|souvenirs|shopping|gas|fuel"

_BETWEEN_TOWNS = (
    r"trains?|rail|flights?|air(?:fares?)?|plane|coach(?:es)?|ferry|journeys?|get(?:ting)? (?:there|to)"
    r"|(?:there )?and back"
    r"|round[- ]trip|return (?:fares?|tickets?)|between (?:the )?(?:\d )?(?:towns|cities)"
)
_IN_TOWN_TOO = r"local\w*|(?:around|in) (?:town|the city)|taxis?|cabs?|trams?|metro|getting around"


@dataclass(frozen=True)
class Part:
    """A sum for one kind of expense. `kind` is None for one that no plan costs, such as souvenirs."""

    priced: Priced
    kind: str | None
    words: Span | None


def expense_in(sheet: Sheet, span: Span) -> str | None:
    """The kind of expense that these words name, as Spend calls it."""
    kind = sheet.within(span, _KINDS)
    return kind.lastgroup if kind else None


def _is_between_towns(sheet: Sheet, span: Span) -> bool:
    """A limit on the trains, on flights or on fares there and back leaves out the fares in town."""
    near = sheet.after(span[1], r"(?:there )?and back|between (?:\w+ ){1,3}")
    said = span[0], near.end() if near else span[1]
    said = (lead.start(), said[1]) if (lead := sheet.before(span[0], "round[- ]trip|return")) else said
    return bool(sheet.within(said, _BETWEEN_TOWNS)) and not sheet.within(said, _IN_TOWN_TOO)


def _is_for_each_room(sheet: Sheet, priced: Priced) -> bool:
    """In "two rooms at 100 each", the "each" is of the rooms."""
    lead = sheet.clause(priced.span[0])[0], priced.span[0]
    if sheet.before(priced.span[0], r"rooms,? each(?: \w+){0,3}"):
        return True
    return bool(sheet.within(lead, "rooms") and sheet.within(priced.span, "each(?! (?:person|of|night))|apiece"))


def _is_a_rate(notes: Notes, priced: Priced, subject: Span | None) -> bool:
    """ "A hotel under 140" names its price as hotels do, by the night."""
    sheet = notes.sheet
    is_of_the_stay = sheet.within(sheet.clause(priced.span[0]), r"total|all|whole|budget|spend\w*|stay|trip|nights")
    is_a_share = "budget" in notes.values and sheet.within(sheet.sentence(priced.span[0]), "of (?:that|which|this|it)")
    if (
        is_of_the_stay
        or is_a_share
        or not (priced.ceiling and subject and sheet.within(subject, "hotels?|hostels?|rooms?"))
    ):
        return False
    if (subject > priced.span and not sheet.within(subject, "(?:per|a|each) room")) or notes.values.get("days", 1) <= 2:
        return False
    notes.assumptions.append(f'"{sheet.quote((subject[0], priced.span[1]))}" is taken to be for each night.')
    return True


def add_spend(notes: Notes, part: Part) -> bool:
    """Whether a rule could hold the sum."""
    priced, on, subject = part.priced, part.kind, part.words
    sheet, (start, end) = notes.sheet, priced.span
    if on is None or priced.unit == "week":
        return False
    span = (min(start, subject[0]), max(end, subject[1])) if subject else priced.span
    if on == "travel" and _is_between_towns(sheet, span):
        on = "intercity_travel"
    reach = [sheet.sentence(start)]
    if not priced.ceiling:  # a price may follow in a sentence of its own
        reach.append(sheet.sentence(max(0, reach[0][0] - 1)))
    beds = [draft for draft in notes.drafts if draft.kind is OwnBed and sheet.sentence(draft.span[0]) in reach]
    if on == "lodging" and beds and priced.unit and not priced.each:
        beds[0].values["price"] = priced.money.amount
    else:
        is_a_room = on == "lodging" and bool(sheet.within(span, "room"))
        each = "person" if priced.each else "room" if is_a_room else "party"
        if on == "lodging" and _is_for_each_room(sheet, priced):
            each = "room"
        per = "day" if priced.unit or (on == "lodging" and _is_a_rate(notes, priced, subject)) else "trip"
        values = {"on": on, "most": priced.money.amount, "per": per, "each": each}
        earlier = [
            d for d in notes.drafts if d.kind is Spend and (d.values["on"], d.values["per"]) == (on, values["per"])
        ]
        if earlier and notes.corrects(earlier[-1].span, span):
            notes.drafts.remove(earlier[-1])
        notes.drafts.append(RuleDraft(Spend, span, values))
        if on == "sights" and sheet.within(span, "museums?") and not sheet.within(span, "attractions?|sights"):
            notes.assumptions.append(f'"{sheet.quote(span)}" is taken as a limit on all sights, not museums alone.')
    sheet.take(priced.span, subject and sheet.within(subject, _KINDS))
    return True
