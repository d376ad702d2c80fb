"""The data's names that are made of everyday words, and so look like none: "Summer Palace", "hotel finn"."""

from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import Findings
from triflow_graph.text.names import fold

_LONGEST_NAME = 4  # words


def mark_plain_names(sheet: Sheet, found: Findings) -> None:
    """Adds them to the landmarks, and takes their words."""
    for opening in [*_capitalised_openings(sheet), *_hotels_in_lower_case(sheet)]:
        if name := _whole_name_at(sheet, found, opening):
            sheet.capitalise(name)
            sheet.take(name)
            found.landmarks.append(name)


def _capitalised_openings(sheet: Sheet) -> list[int]:
    """Where a sentence opens with two capitals, of which the first could be the sentence's own."""
    starts = (start for start, _ in sheet.sentences())
    return [at for at in starts if (word := sheet.after(at, "[a-z]+")) and sheet.is_capital(word.end() + 1)]


def _hotels_in_lower_case(sheet: Sheet) -> list[int]:
    hotels = sheet.find(r"(?<=\bat )(?:hotel|hostel)(?= [a-z])", "hotel hostel")
    return [hotel.start() for hotel in hotels if not sheet.is_capital(hotel.start())]


def _whole_name_at(sheet: Sheet, found: Findings, at: int) -> Span | None:
    for more in range(_LONGEST_NAME - 1, 0, -1):
        words = sheet.after(at, rf"[a-z]+(?: [a-z]+){{{more}}}")
        if not words or sheet.rest[slice(*words.span())] != words[0]:
            continue
        place = found.places.called(words[0])
        if place and fold(words[0]) in map(fold, (place.name, *place.aliases)):
            return words.span()
    return None
