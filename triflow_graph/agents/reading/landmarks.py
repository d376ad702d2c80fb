"""Finds proper names, and among them the names of landmarks."""

import re

from triflow_graph.agents.reading.cues import ORIGIN_CUE
from triflow_graph.agents.reading.gazetteer import Gazetteer, is_real_town
from triflow_graph.agents.reading.known_places import KnownPlaces
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.agents.reading.vocabulary import is_everyday
from triflow_graph.text.calendar import WEEKDAY_NAMES
from triflow_graph.text.lists import words

_LANDMARKS = words(
    """museum museo musee museet gallery cathedral church chapel basilica abbey temple shrine mosque synagogue palace
    castle fortress tower bridge park garden gardens zoo aquarium square market hall library theatre theater opera
    house monument memorial statue center centre stadium arena pier wall gate needle canyon studios university
    observatory treasury dom rathaus street avenue boulevard quarter district lake falls island beach mountain trail
    hotel hostel inn restaurant cafe bar station airport pagoda mausoleum tomb institute exhibition baths therme sauna
    bay wharf strip"""
)
_OF_A_TABLE = r"table|dinner|lunch|brunch|supper|eat\w*|din(?:e|ing)|reserv\w+|book\w+|drinks"
_WORD = re.compile(r"[^\W\d]\w*")
_ENGLISH_ENDINGS = words("free style like wise size born run grown driven era side wide")
_INSIDE_NAMES = words("of de la del di von der du the am")


def proper_names(sheet: Sheet, span: Span | None = None) -> list[Span]:
    """Runs of capitalised words in what is left, without the everyday words that open a sentence."""
    runs: list[list[re.Match[str]]] = []
    links: list[re.Match[str]] = []
    for word in _WORD.finditer(sheet.rest, *(span or (0, len(sheet.rest)))):
        capital = word.start() in sheet.capitals or word[0][0] > "\u2e7f"
        if word[0] in WEEKDAY_NAMES and not sheet.after(word.end(), "market"):
            capital = False  # "Hotel Kämp Friday"
        capital = capital or (bool(runs) and _ends_a_name(sheet, runs[-1][-1], word))
        if not capital and word[0] not in _INSIDE_NAMES:
            links = []
            continue
        last = links[-1] if links else runs[-1][-1] if runs else None
        joined = last and sheet.rest[last.end() : word.start()] in (" ", "-")
        if capital and word[0] not in ("i", "am", "a") and joined:
            runs[-1] += [*links, word]
        elif joined and word[0] in _INSIDE_NAMES and len(links) < 2:
            links.append(word)
            continue
        elif capital and word[0] != "i":
            runs.append([word])
        links = []
    names = []
    for run in runs:
        opening = sheet.opens_sentence(run[0].start())
        while run and ((opening and is_everyday(run[0][0], themes=False)) or run[0][0] in ("the", "of")):
            run, opening = run[1:], opening and len(run) > 1 and not sheet.is_capital(run[1].start())
        if run and not all(is_everyday(word[0], themes=False) for word in run):
            names.append((run[0].start(), run[-1].end()))
    return [] if sheet.text.isupper() and sheet.text.isascii() else names


def _ends_a_name(sheet: Sheet, last: re.Match[str], word: re.Match[str]) -> bool:
    """The "ji" of "Kofuku-ji", but not the "based" of "Leeds-based"."""
    if word.start() != last.end() + 1 or sheet.rest[last.end()] != "-":
        return False
    is_english = is_everyday(word[0]) or word[0] in _ENGLISH_ENDINGS or not word[0].endswith(tuple("aeioun"))
    return not (is_english or is_everyday(last[0]))


def find_landmarks(sheet: Sheet, gazetteer: Gazetteer, places: KnownPlaces) -> list[Span]:
    """Names such as "Aachen Cathedral", taken whole before any rule can read a part of them."""
    found = [
        match.span(1) for match in re.finditer(r'"([^"\n]{2,60})"', sheet.low) if len(match[1]) < len(sheet.low) / 2
    ]
    found = [span for span in found if key_of(sheet.quote(span)) not in gazetteer.known and sheet.is_capital(span[0])]
    sheet.take(*found)
    found += _with_their_neighbours(sheet, places.mark_names(sheet, gazetteer))
    sheet.take(*found)
    found += _names_with_and(sheet, gazetteer, places)
    sheet.take(*found)
    for start, end in proper_names(sheet):
        named = re.findall(r"\w+", sheet.low[start:end])
        if 1 < len(named) < 9 and _is_landmark(named, gazetteer) and not is_real_town(" ".join(named)):
            found.append((start, end))
    sheet.take(*found)
    found += _named_after_their_city(sheet, gazetteer)
    sheet.take(*found)
    return found


def _named_after_their_city(sheet: Sheet, gazetteer: Gazetteer) -> list[Span]:
    """ "Aachen cathedral", with or without capitals."""
    found = []
    for _, (start, end) in sheet.phrases(gazetteer.cities):
        kind = sheet.after(end, r"(?:cathedral|zoo|aquarium|castle|town hall|city hall|museum)")
        if kind and not sheet.before(start, rf"{ORIGIN_CUE}|in|(?<!next )(?<!close )to"):
            found.append((start, kind.end()))
            sheet.capitalise(found[-1])
    return found


def _with_their_neighbours(sheet: Sheet, known: list[Span]) -> list[Span]:
    """The data's "Amos Rex" may be a part of the text's "Amos Rex Museum". An address is no landmark."""
    names = proper_names(sheet) if known else []
    whole = (next((name for name in names if name[0] <= a and b <= name[1]), (a, b)) for a, b in known)
    return [span for span in whole if not sheet.after(span[1], r"\d{1,4}[a-z]?(?= ?[,.)\n]|\Z)")]


def _names_with_and(sheet: Sheet, gazetteer: Gazetteer, places: KnownPlaces) -> list[Span]:
    """ "A table at Salt and Pepper" names one restaurant, unless either half is a place by itself."""
    if not sheet.mentions("table dinner lunch brunch supper eat din reserv book drinks"):
        return []
    found = []
    for match in sheet.find(r"(?:(?<=\bat )|(?<=booked ))((?:\w+ ){1,3}?)and (?:the )?(?=\w)\w+", "and"):
        halves = proper_names(sheet, (match.start(), sheet.clause(match.start())[1]))[:2]
        if len(halves) < 2 or not sheet.joins(halves[0][1], halves[1][0], "and(?: the)?"):
            continue
        if not sheet.within(sheet.clause(match.start()), _OF_A_TABLE) or halves[0][0] > match.end(1):
            continue
        names = [sheet.quote(half) for half in halves]
        is_two = any(key_of(name) in gazetteer.known or places.kind_of(name) == "sight" for name in names)
        if not is_two and not sheet.after(halves[1][1], r"is|are|has|should|must|will|would"):
            found.append((halves[0][0], halves[1][1]))
    return found


def _is_landmark(named: list[str], gazetteer: Gazetteer) -> bool:
    kinds = {index for index, word in enumerate(named) if word in _LANDMARKS or word.endswith(("museum", "kirche"))}
    for start in range(len(named) if kinds else 0):
        for end in range(start + 2, len(named) + 1):
            if " ".join(named[start:end]) in gazetteer.known:
                kinds -= set(range(start, end))
    if named[-1] in ("airport", "station", "day") or named[0] == "hotel" == named[-1]:
        return False
    return bool(kinds) and not (len(named) == 2 and gazetteer.near_spelling(" ".join(named)))
