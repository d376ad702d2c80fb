"""Tells the parts of a plan that are not its stops: notes, weather, options and packing lists."""

import re

from triflow_graph.checking.lines import LABEL_RANK, Line
from triflow_graph.checking.times import find_times, opens_with_a_time
from triflow_graph.text.lists import words
from triflow_graph.text.names import fold

_ASIDE_WORDS = words(
    "tip tips note notes budget cost costs checks summary alternative alternatives alternate packing pack bring wear "
    "information info advice recommendations suggestions option options optional extras ideas data weather forecast "
    "backup backups filler maybe maybes wishlist checklist todo reminder reminders remember links resources contacts "
    "phrases essentials practical practicalities skipped rejected shortlist candidates nearby rainy bookings "
    "thoughts conclusion"
)
_ASIDE_PHRASES = re.compile(
    r"^if |\b(?:getting (?:around|there)|good to know|before (?:you|we) go|where to (?:stay|eat)|plan b|to book|"
    r"next time|(?:pick|choose) (?:one|from)|fell back|what changed|not met|not understood|worth a|also consider)\b"
)
_REMARK = re.compile(
    r"(?:[\w-]+ ){0,2}?(?:tips?|notes?|optional|options?|alternative(?:ly|s)?|cost|price|budget|total|address|hours|"
    r"why|backup|weather|forecast|remember|reminder|bring|pack|packing|wear|warning|important|ideas|maybe|plan b|nb|ps|"
    r"fun fact|tickets?(?= ?:)|booking|getting there|directions|nearby|todo|rain plan)\b[^:]{0,12}[:,]"
    r"|if |or |\(optional|maybe |don'?t forget|remember |book |buy tickets|consider |skip "
    r"|(?:hi|hello|hey|dear)\b[^\d.:]{0,30}[,!]$",
    re.IGNORECASE,
)
_WEATHER_OR_ADDRESS = re.compile(
    r"\d ?°|^[^\d:, ]{3,40} \d{1,3}\w?, \d{4,5} |^\d+ [\w ]+ (?:St|Street|Rd|Road|Ave|Avenue)\b"
)
_RESUMES = re.compile(r"(?:late |early )?(?:morning|midday|afternoon|evening|night|breakfast|lunch|dinner)\b", re.I)
_LONGEST_LABEL = 9  # words


def is_remark(text: str) -> bool:
    """Whether a line or a clause is a note to the reader, as "Tip: ..." and "If it rains, ..." are."""
    return bool(_REMARK.match(text) or (_WEATHER_OR_ADDRESS.search(text) and not opens_with_a_time(text)))


def _rank(line: Line) -> int:
    """As a heading; 0 for a line that heads nothing."""
    if line.rank or line.row:
        return line.rank
    is_alone = not line.is_bullet and len(line.text.split()) <= 3 and not line.text.endswith(".")
    return LABEL_RANK if line.text.endswith(":") or (is_alone and _names_an_aside(line.text)) else 0


def _names_an_aside(text: str) -> bool:
    said = fold(re.sub(r"\((?!pick|choose).*\)", "", text))
    is_about = not _ASIDE_WORDS.isdisjoint(said.split()) or bool(_ASIDE_PHRASES.search(said))
    is_a_label = not re.search(r": \w", text) or is_remark(text)
    return is_about and is_a_label and len(said.split()) <= _LONGEST_LABEL


class Asides:
    """Is shown a day's lines in order, and says which of them stand beside the plan."""

    def __init__(self, day_rank: int = 0) -> None:
        self._day_rank = day_rank if day_rank <= 6 else 0
        self._opener: Line | None = None
        self._held: list[Line] = []

    @property
    def is_open(self) -> bool:
        return self._opener is not None

    def holds(self, line: Line) -> bool:
        if self._opener and self._ends_at(line, self._opener):
            self._opener = None
        if self._opener:
            self._held.append(line)
        elif self._opens(line):
            self._opener, self._held = line, []
        return self.is_open

    def _opens(self, line: Line) -> bool:
        if not _rank(line) or line.row:
            return False
        if _names_an_aside(line.text):
            return line.text.endswith(":") or not opens_with_a_time(line.text)
        # A heading that ranks with the days' own, and is no day, begins something else.
        return 0 < line.rank <= self._day_rank and not (_RESUMES.match(line.text) or find_times(line.text))

    def _ends_at(self, line: Line, opener: Line) -> bool:
        if opener.is_bullet:
            return line.indent <= opener.indent
        if 0 < opener.rank <= self._day_rank:
            return 0 < line.rank <= opener.rank
        if rank := _rank(line):
            return (rank <= _rank(opener) and not line.is_bullet) or bool(_RESUMES.fullmatch(line.text.rstrip(":")))
        # The timetable takes up again, unless the aside is a timetable itself.
        is_timetable = bool(self._held) and opens_with_a_time(self._held[0].text)
        is_one_line = not self._held and bool(re.search(r": \w", opener.text))
        resumes = opens_with_a_time(line.text) or (_RESUMES.match(line.text) and not line.is_bullet)
        return is_one_line or bool(resumes and self._held and not is_timetable)
