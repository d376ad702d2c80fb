"""Where a statement says that something is: by name, address, landmark or coordinates."""

import re
from typing import Any

from triflow_graph.agents.reading.gazetteer import is_real_town
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import Findings, Statement
from triflow_graph.agents.reading.topics.timed_words import OCCASIONS
from triflow_graph.agents.reading.vocabulary import THEMES, is_everyday
from triflow_graph.text.lists import words

NEAR = (
    r"near(?! as)(?:by)?(?: to| of| from| by)?|close (?:to|by|of|from)|next (?:door )?to"
    r"|opposite|across (?:the \w+ )?from"
    r"|(?:a?round the corner|a stone throw) from|not (?:too )?far (?:away )?(?:from|of|to)|beside"
    r"|(?:close|near) as (?:possible|you can|we can) to|handy for|in front of"
    r"|in the (?:area|neighbou?rhood|vicinity) of"
)
_WORD = re.compile(r"[ -]?(\w+)|\. (?=\d)")
_QUOTED = re.compile(r' ?"([^"\0]{2,60})"')
_ENDS_A_PLACE = words(
    """on at from by for in with to until near next close opposite is are was will would which that where who every each
    all both daily tonight morning afternoon evening night day please too as if so or but we i it starting starts
    booked already instead now around about between before after first 1st last final then during when has have must
    should this rather only again ideally preferably under max costs costing sometime because since while"""
)
_AFTER_A_NAME = words(
    """straight right directly afterwards beforehand later earlier sharp though also just maybe perhaps probably
    definitely somewhere together not no my our there here now today tomorrow usually always like"""
)
_ARTICLES = words("the a an our my his her their")
_NUMBERED_NAMES = words("pier terminal hall room studio gate building club bar cafe route")
_STREET = r"\w*(?:street|road|avenue|lane|drive|boulevard|strasse|katu|tie|weg|gasse|platz|gatan|vej)|ave|rd|saint|rue"
_AN_OCCASION = rf"an? (?:\w+ )?(?:{OCCASIONS})(?! (?:hall|cent\w+|hotel|club))"
_LONGITUDE = r"(?:(?:and )?(?:lon\w*|lng)[:= ]+)?"
_DEGREES = r"(-?\d{1,3}\.\d{2,})\W{0,2}"
_POSITION = re.compile(rf"{_DEGREES}([NS])?,? ?(?i:{_LONGITUDE}){_DEGREES}([EW])?")


def place_from(sheet: Sheet, at: int, end: int) -> Span | None:
    """The words that name a place, from `at` to the first that cannot be part of it."""
    if called := sheet.after(at, r"(?:an?|some|this) (?:\w+ ){1,2}(?:called|named)"):
        at = called.end()
    if quoted := _QUOTED.match(sheet.rest, at, end):
        return quoted.span(1)
    found: list[re.Match[str]] = []
    while (word := _WORD.match(sheet.rest, at, end)) and len(found) < 9:
        at = word.end()
        if word[1] is None:
            continue
        is_capital = sheet.is_capital(word.start(1)) and word[1] != "i" and not sheet.caseless
        if sheet.after(word.start(1), r"1 (?:night|evening|day)|\d+ (?:a|per) night"):
            break
        if word[1] in _ENDS_A_PLACE and not is_capital and not _is_inside_a_name(sheet, word, found):
            break
        if found and not is_capital and (word[1] in _AFTER_A_NAME or _opens_a_clause(sheet, word)):
            break
        found.append(word)
    while found and found[-1][1] in ("and", "of", "the"):
        found.pop()
    if all(word[1] in _ARTICLES for word in found):
        return None
    if found[0][1] == "the":
        found = found[1:]
    return found[0].start(1), found[-1].end()


def _opens_a_clause(sheet: Sheet, word: re.Match[str]) -> bool:
    return word[1] == "and" and not (sheet.is_capital(word.end() + 1) or sheet.after(word.end(), "the"))


def _is_inside_a_name(sheet: Sheet, word: re.Match[str], found: list[re.Match[str]]) -> bool:
    """The "for" of "Centre for Modern Art"."""
    following = word.end() + 1
    is_between = bool(found) and sheet.rest[following : following + 1].isalpha() and sheet.is_capital(following)
    return word[1] == "for" and is_between and sheet.is_capital(found[-1].start(1))


def is_address(sheet: Sheet, span: Span) -> bool:
    """A street with a number, at either end."""
    parts = sheet.low[span[0] : span[1]].split()
    if len(parts) < 2 or parts[0] in _ARTICLES:
        return False
    if parts[0][0].isdigit():
        is_named = len(parts) > 2 and not all(is_everyday(part) for part in parts[1:])
        return is_named or bool(re.fullmatch(_STREET, parts[-1]))
    return any(part[0].isdigit() for part in parts[1:][-2:]) and parts[-2] not in _NUMBERED_NAMES


def is_a_city(sheet: Sheet, span: Span, found: Findings) -> bool:
    key = sheet.low[span[0] : span[1]].replace("-", " ")
    gazetteer = found.gazetteer
    return (key in gazetteer.known and key not in gazetteer.codes) or bool(gazetteer.near_spelling(key))


def is_a_town(sheet: Sheet, span: Span, found: Findings) -> bool:
    """In the pack or not."""
    return is_a_city(sheet, span, found) or is_real_town(sheet.low[span[0] : span[1]])


def read_where(statement: Statement, found: Findings, leads: str) -> tuple[dict[str, Any], list[Span]]:
    """The fields of a Where, and their words. `leads` are the prepositions that a name may follow."""
    sheet, (start, end) = statement.sheet, statement.span
    fields, spans = read_coordinates(statement)
    address = None if fields else street_address(sheet, statement.span) or address_in_brackets(statement)
    if address and not sheet.before(address[0], r"(?:at|on|is|in) \w[\w -]{0,30}"):
        fields, spans = {"address": sheet.quote(address)}, [address]
    while lead := sheet.left((start, end), rf"(?P<near>{NEAR})|address(?: is)?:?|{leads}|@"):
        start = max(lead.end(), lead.start() + 1)
        span = _whole(place_from(sheet, lead.end(), end), found)
        if not span or is_a_city(sheet, span, found) or any(a <= span[0] < b for a, b in spans):
            continue
        is_nearby = lead.groupdict().get("by") and (sheet.is_capital(span[0]) or sheet.before(span[0], "the"))
        name = "near" if lead["near"] or is_nearby else "address" if is_address(sheet, span) else "name"
        if name == "name" and not _may_be_a_name(sheet, lead[0], span):
            continue
        if name not in fields:
            fields[name] = sheet.quote(span)
            spans.append(span)
        start = span[1]
    return fields, spans


def address_in_brackets(statement: Statement) -> Span | None:
    """There, or at the end after a comma, any name with a number is one."""
    found = statement.has(r"(?<=\()[a-z]{4,}(?: [a-z]+)? \d{1,4}[a-z]?(?=\)|\Z)")
    if (
        not found
        and (last := statement.has(r"(?<=, )[a-z]{6,} \d{1,3}[a-z]?(?=,|\Z)"))
        and not is_everyday(last[0].split()[0])
    ):
        found = last
    return found.span() if found and is_address(statement.sheet, found.span()) else None


def _whole(span: Span | None, found: Findings) -> Span | None:
    """A name that the data knows may hold a word at which another would end."""
    landmark = span and found.landmark_at(span[1] - 1)
    return (span[0], landmark[1]) if span and landmark else span


def street_address(sheet: Sheet, span: Span) -> Span | None:
    """One that needs no preposition, as its street is plainly one."""
    found = sheet.left(
        span,
        rf"\d{{1,5}}[a-z]? (?:\w+ ){{1,3}}(?:{_STREET})(?: (?:north|south|east|west))?"
        rf"|(?:\w+ (?=strasse|str\b))?(?:{_STREET}|str\.?) \d{{1,4}}[a-z]?",
    )
    return found.span() if found else None


def _may_be_a_name(sheet: Sheet, lead: str, span: Span) -> bool:
    if sheet.low[span[0]].isdigit() and not re.search("[a-z]{3}", sheet.low[span[0] : span[1]]):
        return False
    if sheet.after(span[0], r"airbnb|vrbo|booking|couchsurfing|zoom|teams"):
        return False
    if lead in ("at", "@"):
        return not sheet.after(
            span[0], rf"least|most|all|once|some point|work|home|(?:very )?latest|earliest|{_AN_OCCASION}"
        )
    is_of_a_kind = sheet.before(span[0], "the") and sheet.low[span[0] : span[1]] in THEMES
    is_of_a_bed = sheet.caseless and sheet.within(sheet.clause(span[0]), r"stay\w*|crash\w*|sleep\w*|flat|airbnb|room")
    if is_of_a_bed and lead in ("in", "on") and sheet.after(span[1], r"[,.;!\n]|\Z|for"):  # "a flat in kallio"
        word = sheet.low[span[0] : span[1]]
        return bool(is_of_a_kind) or (word.isalpha() and not is_everyday(word) and not sheet.before(span[0], "the"))
    return bool(is_of_a_kind) or (sheet.is_capital(span[0]) and not sheet.text.isupper())


def read_coordinates(statement: Statement) -> tuple[dict[str, Any], list[Span]]:
    """Read from the traveller's own text, in which "60.167" is not sixty thousand."""
    sheet = statement.sheet
    figures = statement.has(rf"\d[\d.]{{3,}}\W{{0,2}}[ns]?,? ?{_LONGITUDE}-?\d[\d.]{{3,}}(?:\W{{0,2}}[ew])?")
    written = figures and _POSITION.fullmatch(sheet.quote(figures.span()))
    if not figures or not written:
        return {}, []
    is_south = written[2] == "S" or sheet.low[figures.start() - 1] == "-"
    lat, lon = float(written[1]) * (-1 if is_south else 1), float(written[3]) * (-1 if written[4] == "W" else 1)
    label = sheet.before(figures.start(), r"lat\w*[:=]?")
    return {"lat": lat, "lon": lon}, [(label.start() if label else figures.start(), figures.end())]
