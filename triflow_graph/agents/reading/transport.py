"""How the party will and will not travel between cities."""

from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.text.lists import table

MODES = table(
    """flight: flight, flights, fly, flying, flies, plane, planes, airplane, airplanes, aeroplane, air travel, by air,
    airline, airlines, airports, flyer, flier, flyers, fliers, air transport, air transportation, aircraft; drive:
    drive, drives, driving, self drive, self driving, self driven, car, cars, rental car, car rental, car hire, behind
    the wheel, license, licence, driver license, drivers license, driving licence, driving license, rentals, drivers,
    driver; train: train, trains, rail, railway, high speed rail, bullet train, amtrak; coach: coach, coaches, bus,
    buses; ferry: ferry, ferries, by boat; taxi: taxi, taxis, cab, cabs, uber, ubers"""
)
_PHRASES = table(
    """road trip: road trip, roadtrip, road tripping, roadtripping; public: public transport, public transportation,
    public transit; ground: overland, by land, by road, on the ground, ground transport, ground transportation,
    ground travel, ground only, out of the air, out of the sky, wheels only, on wheels, surface travel, over land"""
)


def _is_chosen(sheet: Sheet, span: Span) -> bool:
    """Whether the words say that this is how the party travels. Otherwise the mention is reported."""
    lead = (
        r"by|via|on|in|tak\w+|catch\w*|rid\w+|prefer\w*|rather|only|to|will|would|be|are|am|us\w+|rent\w*|hir\w+"
        r"|we|i|and|or|so|just|must|mode:|transport\w*:|[,;:(]|\w+day"
    )
    tail = (
        r"from|to|out|in|there|back|home|down|up|over|only|please|preferred|is (?:a must|best|preferred)"
        r"|both ways|\Z|[,.;!\n)]"
    )
    opens = sheet.opens_sentence(span[0]) or sheet.is_taken(span[0] - 2)
    return bool(
        sheet.before(span[0], rf"(?:{lead})(?: (?:an?|the|our|my|own))*")
        or (opens and sheet.after(span[1], tail))
        or sheet.after(span[1], "from|to|out|only|me|us")
    )


def read_transport(notes: Notes) -> None:
    sheet, stances = notes.sheet, Stances(notes.sheet)
    for match in sheet.find(r"(?:gets? )?air ?sick\w*|(?:gets? )?(?P<road>car ?sick\w*)|aviophob\w+", "air car avio"):
        notes.add("banned_modes", "drive" if match["road"] else "flight", match.span())
    for match in sheet.find(r"(?:skip|avoid)\w* (?:the )?airport(?! (?!and|altogether|this|please)[a-z])", "airport"):
        notes.add("banned_modes", "flight", match.span())
    for phrase, span in sheet.phrases(MODES.keys() | _PHRASES.keys()):
        start, end = span
        if (
            sheet.before(
                start, r"including|includes?|included|excluding|counting|covers?|covering|(?:not|to) include|plus"
            )
            and sheet.within(sheet.sentence(start), r"budget|\d{3,}")
            and not sheet.before(start, r"(?:should|must|will) not include")
        ):
            if not sheet.within(sheet.clause(start), "not|excluding|plus"):
                sheet.take(span)
            continue
        if sheet.after(
            end,
            r"(?:over|above|under) [$€£]?\d+|solo|at night|in the dark|(?:for )?more than|too (?:far|long)"
            r"|far|stick|is a must"
            r"|is essential|station|museum|tour|ride(?! (?:to|from|there))|seat|park\w*|sick\w*|spotting",
        ) or (
            sheet.before(
                start,
                r"long|early|late|red[- ]eye|overnight|night|connecting|direct|non-?stop|cable|short|much"
                r"|hours?(?: of)?|morning|evening",
            )
            and not sheet.is_taken(start - 2)
        ):
            continue
        if (
            MODES.get(phrase)
            and any(name in notes.values for name in ("arrival", "departure"))
            and sheet.after(end, r"(?:out|in|home|back)? ?(?:is |leaves )?at")
        ):
            sheet.take(span)
            continue
        stance = "want" if phrase.startswith("out of") else stances.of(span)
        said = min(stances.start, start), end
        sheet.take(span)
        kind = _PHRASES.get(phrase)
        if stance == "unclear":
            notes.cannot_use(span)
        elif stance == "either" and sheet.within(said, "need|require") and phrase in MODES:
            notes.add("banned_modes", MODES[phrase], said)
            notes.assumptions.append(f'"{sheet.quote(said)}" is taken to rule that out.')
        elif stance == "either":
            if phrase in MODES:
                notes.drop("banned_modes", MODES[phrase])
        elif stance == "refuse":
            for mode in {"public": ("train", "coach"), "road trip": ("drive",), "ground": ()}.get(
                kind or "", (MODES.get(phrase),)
            ):
                notes.drop("modes", mode)
                notes.add("banned_modes", mode, said)
            if kind == "ground":
                notes.cannot_use(said)
        elif kind:
            for mode in ("drive", "taxi") if kind == "public" else ("flight",):
                notes.add("banned_modes", mode, span)
            if kind == "road trip":
                notes.assumptions.append(f'"{sheet.quote(span)}" is taken to mean no flights.')
        elif sheet.before(start, r"(?:can|could|open to|may|might)(?: \w+){0,2}"):
            continue
        elif sheet.within(sheet.clause(start), r"is for|booked|already|if|licen[cs]e|miss\w*|class") or not _is_chosen(
            sheet, span
        ):
            sheet.release(span)
        else:
            notes.drop("banned_modes", MODES[phrase])
            notes.add("modes", MODES[phrase], span)
