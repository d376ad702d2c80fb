"""Shares the nights among the cities: "two nights in Aachen and three in Cologne"."""

from triflow_graph.agents.reading.lengths import Length
from triflow_graph.agents.reading.mentions import Mention
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span

_LAST_NIGHT = r"(?:the|a|our|my|1) (?:last|final) night"
LIST = r",? ?(?:and|then|and then|plus|\+|followed by|and also|as well as)(?: (?:to|on to|in))?|,"
_THEN_A_LENGTH = (
    r"(?:again )?for(?: the| a)?(?: last| final)?|\(|:|,||(?:on [\w ]{1,16})?(?:,| and) (?:stay|spend)\w*(?: for)?"
)
_BEFORE_ITS_CITY = r"(?:stay )?(?:in|at)?"
_MOVES_ON = r"then|followed|after\w*|next|another|last|other|more|on to|stay|2nd"
_ENDS = r"(?: more)?(?= ?[,.;?!\n]|\Z| and| then| before)"
_A_BARE_STAY = (
    r"(?:(?:2nd|next),? )?(?:for|gets|and (?:stay|spend))(?: another| the (?:next|last|other))?"
    rf" (\d\d?){_ENDS}"
)
_A_COUNT_OF_NIGHTS = rf"x?(\d\d?)(?: (?:over)?nights?|(?: more)?(?= (?:in|at) \0| and \0)|(?<=(?:last|next) \d){_ENDS})"
_IN_ALL = r"(?:in )?total|in all|altogether|overall"
_AGAIN = "again in "  # keeps a second stay apart until the nights are added up


def find_bare_nights(sheet: Sheet, cities: list[Span], lengths: list[Length]) -> list[Length]:
    """The "three" of "two nights in Aachen, then Bonn for three", which would be taken for the party."""
    if len(lengths) != 1 or not lengths[0].nights or len(cities) < 2:
        return []
    stated = lengths[0].span
    has_a_city = any(
        sheet.joins(stated[1], city[0], _BEFORE_ITS_CITY)
        or sheet.joins(city[1], stated[0], r"(?:1st,? )?for|gets|[,:(]|")
        for city in cities
    )
    found = []
    for city in (city for city in cities if has_a_city and city[0] > stated[1]):
        count = sheet.after(city[1], _A_BARE_STAY)
        moves_on = sheet.within((stated[1], count.end()), _MOVES_ON) if count else None
        is_another = any(stated[0] - 30 < other[0] < city[0] for other in cities)
        if count and moves_on and is_another and not sheet.is_taken(count.start(1)):
            sheet.take(count.span(1))
            found.append(Length(int(count[1]) + 1, count.span(1), nights=True))
    return found


def _paired_in_order(notes: Notes, goals: list[Mention], lengths: list[Length]) -> dict[str, Length]:
    """Whatever the words between them, as many counts of nights as there are cities go to them in turn."""
    sheet = notes.sheet
    goals = sorted(goals, key=lambda goal: goal.span)
    told = sheet.sentence(goals[0].span[0])[0], sheet.sentence(goals[-1].span[0])[1]
    if any(len(goal.cities) != 1 or goal.again for goal in goals) or not sheet.within(told, r"(?:over)?nights?|\dn"):
        return {}
    counts = [length for length in lengths if length.nights and told[0] <= length.span[0] < told[1]]
    for match in sheet.find(_A_COUNT_OF_NIGHTS):
        if told[0] <= match.start() < told[1] and not sheet.before(match.start(), r"stop|leg|day|\d (?:to|and|-)"):
            counts.append(Length(int(match[1]) + 1, match.span(), nights=True))
    counts.sort(key=lambda count: count.span)
    nights = [count.days - 1 for count in counts]
    if nights and (rest := sheet.before(goals[-1].span[0], r"the (?:rest|remainder|others)(?: of \w+(?: \w+)?)? in")):
        counts = [*counts[1:], Length(nights[0] - sum(nights[1:]) + 1, rest.span(), nights=True)]
    elif len(counts) == len(goals) + 1 and 2 * max(nights) == sum(nights):
        del counts[nights.index(max(nights))]  # the total
    if len(counts) != len(goals) or any(count.days < 2 for count in counts):
        return {}
    sheet.take(*(count.span for count in counts), sheet.left(told, "respectively"))
    return {goal.cities[0]: count for goal, count in zip(goals, counts, strict=True)}


def share_out(notes: Notes, goals: list[Mention], lengths: list[Length]) -> list[Length]:
    """Reads "two nights in A and three in B" as nights by city. Returns the lengths of the whole trip."""
    sheet, cities = notes.sheet, notes.values.get("destinations", ())
    if len(cities) < 2 and "region" not in notes.values:
        return lengths
    shares: dict[str, Length] = {}
    for length in lengths:
        if each := sheet.take_after(
            length.span[1], r"(?:in |at |for )?each(?: (?:city|town|place|1))?|(?:per|a) (?:city|town|stop)|apiece"
        ):
            stops = max(len(cities), notes.values.get("city_count", 0))
            span = length.span[0], each.end()
            if "region" not in notes.values:
                shares = dict.fromkeys(cities, length)
            elif stops:
                notes.cannot_use(span)  # the nights in cities yet to be chosen cannot be fixed
                total = Length((length.days - length.nights) * stops + length.nights, span)
                return [total if other is length else other for other in lengths]
    for goal in goals:
        if len(goal.cities) != 1 or goal.cities[0] not in cities:
            continue
        if share := _share(sheet, goal, goals, lengths, shares):
            shares[_AGAIN * goal.again + goal.cities[0]] = share
    is_all_placed = len(shares) == len(cities) and all(one in shares.values() for one in lengths if one.nights)
    if len(cities) == len(goals) > 1 and not is_all_placed:
        shares = _paired_in_order(notes, goals, [*lengths, *(s for s in shares.values() if s not in lengths)]) or shares
    whole = [length for length in lengths if length not in shares.values()]
    if not shares or (len(shares) == 1 and not whole and not next(iter(shares.values())).nights):
        return lengths
    nights = {city: share.days - share.nights for city, share in shares.items()}
    spans = [share.span for share in shares.values()]
    span = min(spans)[0], max(goals[-1].span[1], max(spans)[1])
    last = list(shares)[-1]
    if len(shares) == len(cities) and "region" not in notes.values:
        if not shares[last].nights:
            nights[last] -= 1
            notes.assumptions.append(f"The last of the days in {last} is the day of leaving, with no night.")
        whole.append(Length(sum(nights.values()) + 1, span))
    for again in [key for key in nights if key.startswith(_AGAIN)]:
        city = again.removeprefix(_AGAIN)
        nights[city] = nights.get(city, 0) + nights.pop(again)
    notes.values["nights"] = {city: count for city, count in nights.items() if count}
    notes.quotes["nights"] = sheet.quote(span)
    return whole


def _share(
    sheet: Sheet, goal: Mention, goals: list[Mention], lengths: list[Length], shares: dict[str, Length]
) -> Length | None:
    listed = any(sheet.joins(goal.span[1], other.span[0], LIST) and not _has_its_own(sheet, other) for other in goals)
    for length in lengths:
        if length in shares.values():
            continue
        if (
            sheet.joins(length.span[1], goal.span[0], r"(?:more )?(?:of (?:them|those|which|it) )?(?:back )?(?:in|at)?")
            and not listed
        ):
            return length
        follows = any(
            sheet.joins(other.span[1], goal.span[0], LIST) and other.cities[:1] not in [(c,) for c in shares]
            for other in goals
        )
        leads = any(sheet.joins(length.span[1], other.span[0], "in|at") for other in goals)
        is_the_total = sheet.after(length.span[1], _IN_ALL) and not shares
        if sheet.joins(goal.span[1], length.span[0], _THEN_A_LENGTH) and not (follows or leads or is_the_total):
            return length
    bare = sheet.before(goal.span[0], r"(\d\d?)(?:(?: more)? in|(?<=, \d)|(?<=then \d)|(?<=and \d))") or sheet.after(
        goal.span[1], r"for (\d\d?)(?: more)?(?= ?[,.]|\Z| and| then)"
    )
    final = sheet.before(goal.span[0], rf"{_LAST_NIGHT}(?: back)? in") or sheet.after(
        goal.span[1], rf"(?:again )?for {_LAST_NIGHT}"
    )
    if final and shares:
        sheet.take(final)
        return Length(2, final.span(), nights=True)
    if bare and shares:
        sheet.take(bare)
        nights = list(shares.values())[-1].nights
        return Length(int(bare[1]) + nights, bare.span(), nights)
    return None


def _has_its_own(sheet: Sheet, goal: Mention) -> bool:
    """Whether a length follows, so that the one before a list does not cover this city."""
    own = sheet.after(goal.span[1], r"(?:again )?(?:for (?:the |a )?(?:last |final )?|\()(\d+|another)( ?[a-z]+)?")
    return bool(own and (own[2] or not sheet.is_taken(own.start(1))))  # a bare figure that is taken is the party
