"""The named place at which the stay must end: "back at Port Hercule by 6"."""

from triflow_graph.agents.reading.journey_times import on_the_last_day
from triflow_graph.agents.reading.moments import Moment, later
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import Findings
from triflow_graph.domain.request import OwnTravel
from triflow_graph.text.calendar import WEEKDAY_NAMES

_DUE_AT = (
    r"(?:(?P<back>(?:be |get |are |am |due )?back|return)|be|get|due) (?:at|to) (?:the )?"
    r"(?P<name>(?:(?!(?:by|on|for|and|in|at) )[\w'-]+ ){0,4}?[\w'-]+)"
    r"(?: on (?:the |our |my )?(?:\w+day|last day|\d\w+))? (?:by|before|no later than)"
)
_TERMINALS = {
    "ferry": r"port|harbou?r|pier|quay|quai|dock|wharf|marina|(?:cruise|ferry) terminal",
    "flight": r"airport",
    "coach": r"(?:bus|coach) (?:station|terminal)",
    "train": r"station|\w*bahnhof|hbf|gare|terminal",
}
_OF_ANY_TOWN = r"central|main|railway|rail|train|bus|coach|ferry|cruise|station|hauptbahnhof|hbf|port|airport|terminal"
_NO_LAST_STOP = r"hotel|hostel|inn|airbnb|each|every|daily|then|not|never"
_OWN_SHIP = r"(?:our|my|the) (?:cruise(?: ship)?|ship)(?! (?:tour|museum|on|along|round|around))"


def read_last_stop(notes: Notes, moment: Moment, found: Findings) -> bool:
    """Whether the time is that of a departure from a named place, which is then no sight to see."""
    sheet = notes.sheet
    said = sheet.before(moment.span[0], _DUE_AT)
    if not said or not _is_a_name(sheet, said.span("name"), found):
        return False
    name, span = said.span("name"), (said.start(), moment.span[1])
    mode = next((mode for mode, words in _TERMINALS.items() if sheet.within(name, words)), None)
    if not (mode or said["back"]) or sheet.within(sheet.clause(span[0]), _NO_LAST_STOP):
        return False
    if not _is_on_the_last_day(notes, span, is_a_terminal=bool(mode)):
        return False
    time = later(moment.time) if moment.bare and moment.time.hour < 7 else moment.time
    travel = {"time": time, "mode": mode, "place": sheet.quote(name)}
    # A ship or a plane needs time for boarding. Anywhere else, being there is all that was asked.
    spare = {} if mode in ("ferry", "flight") else {"buffer_minutes": 0}
    notes.set("departure", OwnTravel.model_validate(travel | spare), span)
    notes.act_on(sheet.clause(span[0]))
    found.landmarks = [one for one in found.landmarks if not span[0] <= one[0] < span[1]]
    return True


def take_own_ship(notes: Notes) -> None:
    """Beside a departure by sea, "our cruise ship" asks for nothing more."""
    departure = notes.values.get("departure")
    if departure and departure.mode == "ferry":
        notes.sheet.take(notes.sheet.anywhere(_OWN_SHIP))


def _is_a_name(sheet: Sheet, name: Span, found: Findings) -> bool:
    """ "Aachen Central Station" is only the town's station."""
    if any(name[0] <= start < name[1] for start, _ in found.landmarks) and not sheet.within(name, _OF_ANY_TOWN):
        return True
    cities = [span for _, span in found.cities]
    starts = [at for at in sheet.capitals if name[0] <= at < name[1] and not any(a <= at < b for a, b in cities)]
    return any(not sheet.after(at, _OF_ANY_TOWN) for at in starts)


def _is_on_the_last_day(notes: Notes, span: Span, *, is_a_terminal: bool) -> bool:
    """With no day named, only a terminal ends a longer stay."""
    sheet = notes.sheet
    if notes.values.get("days") == 1:
        return True
    clause = sheet.clause(span[0])
    day = sheet.within(clause, r"(?:last|final) day") or on_the_last_day(notes, span)
    if not day and notes.dates:
        day = sheet.within(clause, WEEKDAY_NAMES[notes.dates[-1].weekday()])
    if day:
        notes.act_on(day.span())
        sheet.take(day)
        return True
    return is_a_terminal and not sheet.within(clause, r"\w+day|day \d+|1st|\d+(?:nd|rd|th)")
