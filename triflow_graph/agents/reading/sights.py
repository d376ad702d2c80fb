"""What the traveller must see, would like to see, wants to avoid and has booked."""

import re

from triflow_graph.agents.reading.background import Aside
from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.false_sights import (
    AFTER_ITEM,
    IS_DROPPED,
    LEAD_IN,
    LIKE,
    NAMED,
    is_asked_about,
    is_no_sight,
    is_their_hotel,
    is_why_they_take_the_train,
    only_says_where,
)
from triflow_graph.agents.reading.insisting import (
    insistence_after,
    is_named_as_a_wish,
    read_sights_in_stories,
    regret_before,
)
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.pairs import read_pairs
from triflow_graph.agents.reading.second_thoughts import read_second_thoughts
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.agents.reading.statements import Findings
from triflow_graph.agents.reading.vocabulary import (
    CUISINES,
    DISHES,
    NO_ONE_PLACE,
    THEMES,
    WISH_WORDS,
    is_everyday,
    is_filler,
)
from triflow_graph.domain.rules import Visit
from triflow_graph.text.calendar import WEEKDAY
from triflow_graph.text.lists import table, words

_MUST_BEFORE = (
    r"must[- ](?:sees?|visit|do|include|go (?:to|on)|have|try|take)|musts|(?:have|has|need|needs"
    r"|got) to (?:see|visit|do|include|go (?:to|on)|take|ride|try)"
    r"|(?:not|never)(?: (?:want|to|really|like|leave|go|possibly|ever|us|me|let)){0,3} (?:miss|skip|forget"
    r"|without(?: seeing| visiting)?)|(?:make|be) sure (?:we|i"
    r"|to) \w+|dying to \w+|hate to \w+(?: without \w+)?|insist on|non-?negotiables?|essentials?"
    r"|on (?:my|our|the) list(?: is| are)?|add|include|fit in|squeeze in|work in|throw in"
)
_MUST_AFTER = (
    r"(?:(?:is|are) |[:(-] ?)?(?:an? |the |absolutely |absolute |definitely |definite |both |all "
    r"|top )*(?:must(?:[- ](?:see|do|visit|have))?s?(?! \w)|must(?=[- ](?:see|do|visit))[- ]\w+"
    r"|essential|non-? ?negotiable|mandatory|unmissable|priority|required|vital|compulsory|not to be missed"
    r"|definite(?= ?[,.;!]|\Z)|on (?:my|our) (?:bucket )?list)"
    r"|(?:is|are) (?:(?:at the )?top of \w+ list|the (?:whole|main|only) (?:reason|point)(?: (?:for|of) \w+ \w+)?"
    r"|the (?:\d|only|main) (?:things?|places?|sights?)(?: (?!not |never )\w+){1,4}"
    r" (?:must (?:see|do|visit)|insists? on|not (?:\w+ to )?miss|(?:ha(?:ve|s)|wants?) to (?:see|do|visit)))"
    r"|(?:is|are|as) (?:an? )?(?:absolute )?must|(?:must|has to|have to|needs to|should) be (?:included"
    r"|in(?: there| it)?|on the \w+|part of it)"
)
_SEE = (
    r"see(?:ing)?|visit(?:ing)?(?: to)?|(?:go|going|get|trip) to|check(?:ing)? out|tour(?: of)?|explor(?:e|ing)"
    r"|(?:see|enjoy|admire) the (?:night )?views? (?:of|from|at)|stop (?:at|by)|including|especially|climb"
    r"|(?:day|time|afternoon|morning) at"
)
# These lead to a sight only before a name or a known kind: "ride a bike" names none.
_ROAM = (
    r"(?:(?:on )?the other day,? (?:\w+ ){0,2})?(?:(?:take|have|go for) an? )?(?:(?:stroll|walk|wander)(?:ing)?"
    r" (?:on|along|a?round|through|in)|stroll|rid(?:e|ing)(?: on)?)"
)
_PLAIN_PRAISE = words("old classical famous beautiful interesting traditional major main top giant wild cute tame baby")
_GAP = r"(?:,? ?(?:and|or|plus|as well as|and also)|,|/)(?: (?:an?|the|some))?"
_WHAT_IS_DONE_THERE = r"(?<=to )(?!stay|eat|sleep|meet|be )(?:(?!and |no |not )[a-z]+ ){2,4}(?:at|in)(?: the)?"
_KINDS_OF_PLACE = (
    r"museum|gallery|cathedral|church|park|castle|palace|tower|market|zoo|island|fortress|temple|quarter|district"
    r"|square|gardens?|cableway|treasury"
)
_A_LOCALITY = r"(?:(?:tea|fishing|folk|mountain|ancient|old) )?village|(?:water|ancient) town|wetlands?"
_A_LIST_OF_WISHES = r"(?:requirements?|wish(?:es| ?list)|highlights|priorities|requests)(?=:)"
_SUBJECTS = r"history|heritage|architecture|art|design|culture|music"
# What is seen in season or at large, under the kind of place where it is to be had.
_SETTINGS = table(
    """parks and gardens: blossom, blossoms, cherry blossom, cherry blossoms, cherry trees, plum blossom, plum blossoms,
    peach blossom, peach blossoms, sakura, flowers, spring flowers, tulips, roses, lotus flowers, peonies, greenery,
    autumn leaves, fall leaves, red leaves, maple leaves, ginkgo leaves, foliage, fall foliage, autumn foliage, autumn
    colours, autumn colors, fall colors; beaches: sea, ocean, seaside, coast; viewpoints: sunset, sunsets, sunrise,
    skyline, views, great views, good views, nice views, amazing views, beautiful views, scenic views, panoramic views,
    panoramas, view of the skyline, views of the skyline, skyline view, skyline views, view of the city, views of the
    city, view over the city, views over the city, city from above, panoramic view"""
)
_BEEN_THERE = r"(?:have|has)(?: (?:all|both))? (?:been to|seen|visited)(?: (?!but|so|want|would|like|now)\w+,?){0,9}"
_BOOKED = (
    r"(?:booked|reserved|reservation|booking|tickets?|staying|a table|a room)(?: (?:at|for|to|in|into|a room"
    r"|a table))*(?: the)?"
)


def read_sights(notes: Notes, found: Findings, asides: list[Aside]) -> None:
    """Sets `must_see`, `interests`, `avoid` and `pinned`, and the rules on two sights."""
    sheet, stances = notes.sheet, Stances(notes.sheet)
    landmarks = read_second_thoughts(notes, found, [aside.span for aside in asides])
    landmarks = [_with_what_it_is(sheet, found, span) for span in (*landmarks, *_described_places(sheet))]
    items = read_pairs(notes, _items(sheet, [*landmarks, *_listed_in_a_form(sheet, found)]), found.places.called)
    items = [item for item in items if not is_their_hotel(notes, found, *item)]
    items = [item for item in items if not _only_narrows_an_interest(notes, found, *item)]
    items = [(span, "landmark" if _needs_no_verb(sheet, found, span, kind) else kind) for span, kind in items]
    lists: list[list[tuple[Span, str]]] = []
    for item in items:
        if (
            lists
            and sheet.joins(lists[-1][-1][0][1], item[0][0], _GAP)
            and not (sheet.after(item[0][1], IS_DROPPED) and sheet.before(item[0][0], ",(?: and)?(?: the)?"))
            and not (lists[-1][-1][1] == "words" and sheet.after(item[0][1], "is"))  # "a gardener and the park is"
            and not (
                sheet.after(item[0][1], _MUST_AFTER)
                and sheet.joins(lists[-1][-1][0][1], item[0][0], r",(?: and)?(?: an?| the)?")
                and _cue(sheet, lists[-1][0][0][0], lists[-1][-1][0][1])
            )
        ):
            lists[-1].append(item)
        else:
            lists.append([item])
    for members in lists:
        _read_list(notes, found, members, items, stances)
    read_sights_in_stories(notes, found.places, [aside.span for aside in asides])


def _read_list(
    notes: Notes, found: Findings, members: list[tuple[Span, str]], items: list[tuple[Span, str]], stances: Stances
) -> None:
    """Files the members of one list, which share the words that ask for them."""
    sheet, start, end = notes.sheet, members[0][0][0], members[-1][0][1]
    regret = regret_before(sheet, start)
    if regret and members[0][1] != "words":
        for span, kind in members:
            if not is_no_sight(notes, span, kind):
                _file_wanted(notes, span, kind, "must")
        sheet.take(regret)
        notes.act_on(sheet.clause(regret.start()))
        return
    cue = _cue(sheet, start, end)
    reason = cue.lastgroup if cue else None
    if not cue and (cue := _insisted_on_later(sheet, found, members, items)):
        reason = "must"
    filed = [_place(notes, span, kind, reason, stances) for span, kind in members]
    if any(filed):
        sheet.take(cue)


def _insisted_on_later(
    sheet: Sheet, found: Findings, members: list[tuple[Span, str]], items: list[tuple[Span, str]]
) -> re.Match[str] | None:
    """For sights of the data, where no other place comes between."""
    if not all(kind in NAMED and found.places.kind_of(sheet.quote(span)) == "sight" for span, kind in members):
        return None
    end = members[-1][0][1]
    cue = insistence_after(sheet, end)
    return None if not cue or any(end <= span[0] < cue.start() and kind != "words" for span, kind in items) else cue


def _only_narrows_an_interest(notes: Notes, found: Findings, span: Span, kind: str) -> bool:
    """The name in "Cold War history" is no place."""
    sheet = notes.sheet
    subject = sheet.after(span[1], rf"(?:{_SUBJECTS})(?= ?(?:{AFTER_ITEM})(?![a-z]))") if kind in NAMED else None
    if not subject or sheet.is_taken(subject.end() - 1) or sheet.before(span[0], r"the|an? \w+ (?:on|about)"):
        return False
    said = sheet.quote((span[0], subject.end()))
    name = sheet.quote(span)
    is_a_place = sheet.before(span[1], _KINDS_OF_PLACE) or (" " not in name and found.places.has_sight(name))
    if is_a_place or found.places.has_sight(said) or Stances(sheet).of(span) != "want":
        return False
    sheet.take(span)
    notes.assumptions.append(f'"{said}" is taken as an interest in {subject[0].strip()}.')
    return True


def _described_places(sheet: Sheet) -> list[Span]:
    """The name in "Longjing tea village", whose other words are no wishes of their own."""
    if not sheet.mentions("village town wetland"):
        return []
    names = [name for name in proper_names(sheet) if sheet.after(name[1], rf"(?:{_A_LOCALITY})(?= ?(?:[,.;!]|\Z|and))")]
    sheet.take(*names)
    return names


def _with_what_it_is(sheet: Sheet, found: Findings, name: Span) -> Span:
    """ "The Harbour Building market" is one place: under the whole name if the data knows that."""
    noun = sheet.after(name[1], rf"{_A_LOCALITY}|{_KINDS_OF_PLACE}")
    if not noun or sheet.is_taken(noun.end() - 1) or not sheet.after(noun.end(), AFTER_ITEM):
        return name
    sheet.take(noun)
    return name if found.places.lacks(sheet.quote((name[0], noun.end()))) else (name[0], noun.end())


def _listed_in_a_form(sheet: Sheet, found: Findings) -> list[Span]:
    """Under "Requirements:", a sight that the data knows needs no verb, and no capital after its first word."""
    label = sheet.anywhere(_A_LIST_OF_WISHES) if sheet.mentions("require wish highlight priorit request") else None
    listed = []
    for start, end in proper_names(sheet, (label.end(), sheet.sentence(label.end())[1])) if label else ():
        rest = sheet.after(end, r"[a-z]+(?: (?!and\b)[a-z]+)?(?= ?[,.;\n]|\Z| and )")
        spans = [(start, rest.end()), (start, end)] if rest and not sheet.is_taken(end + 1) else [(start, end)]
        listed += [span for span in spans if found.places.kind_of(sheet.quote(span)) == "sight"][:1]
    sheet.take(*listed)
    return listed


def _needs_no_verb(sheet: Sheet, found: Findings, span: Span, kind: str) -> bool:
    """A sight that the data knows: in a clause with nothing else of substance, or with nothing against it."""
    clause = sheet.clause(span[0])
    if kind == "words":  # "..., the cathedral treasury, and ..."
        is_an_item = sheet.joins(clause[0], span[0], "(?:and )?the") and sheet.joins(span[1], clause[1], "[,.;]?")
        return is_an_item and bool(sheet.before(span[1], _KINDS_OF_PLACE)) and not sheet.within(span, "car")
    if kind != "name":
        return False
    words = re.compile(r"\b[a-z]+").finditer(sheet.rest, *clause)
    is_plain = all(sheet.is_capital(word.start()) or is_filler(word[0]) for word in words)
    if is_plain and not sheet.within(clause, r"work\w*|live\w*|meet\w*|stay\w*"):
        return found.places.kind_of(sheet.quote(span)) == "sight"
    return is_named_as_a_wish(sheet, span, found.places)


def _cue(sheet: Sheet, start: int, end: int) -> re.Match[str] | None:
    joint = sheet.before(start, r"(?:food |cuisine )?(?:and|,)(?: the| some)?")
    food = joint and sheet.before(joint.start(), r"[a-z]+")
    if food and food[0].strip() in CUISINES.keys() | DISHES.keys() and sheet.before(food.start(), LIKE):
        start = food.start()  # "we love seafood and views"
    return sheet.after(end, rf"(?P<must>{_MUST_AFTER})") or sheet.before(
        start,
        rf"(?:(?P<must>{_MUST_BEFORE})|(?P<booked>{_BOOKED})|(?P<like>{LIKE})|(?P<see>{_SEE})"
        rf"|(?P<roam>{_ROAM})){LEAD_IN}",
    )


def _items(sheet: Sheet, landmarks: list[Span]) -> list[tuple[Span, str]]:
    """Names, known kinds of sight, and runs of other words that are left."""
    items = [(span, "landmark") for span in landmarks]
    theme_ends = dict(span for _, span in sheet.phrases(THEMES))
    for span in proper_names(sheet):
        longer = theme_ends.get(span[0], 0) > span[1] or _only_opens_a_kind(sheet, span)
        if sheet.low[span[0] : span[1]] not in THEMES and not longer:
            noun = sheet.after(span[1], _KINDS_OF_PLACE)
            size = sheet.before(span[0], r"(?<=the )(?:big|giant|huge|great|golden|reclining)")  # part of its name
            items.append(
                ((size.start() if size else span[0], noun.end() if noun else span[1]), "landmark" if noun else "name")
            )
            sheet.take(items[-1][0])
    for match in re.finditer(r"[^\W\d][\w-]*(?: [^\W\d][\w-]*)*", sheet.rest):
        run: list[re.Match[str]] = []
        for word in (*re.finditer(r"[\w-]+", match[0]), None):
            if word and (
                not is_everyday(word[0], themes=False)
                or (run and word[0] in ("tour", "tours", "trip", "class", "city", "town", "view"))
            ):
                run.append(word)
            elif run:
                items += _themes_in(sheet, (match.start() + run[0].start(), match.start() + run[-1].end()))
                run = []
    for phrase, span in sheet.phrases(THEMES):
        if " " in phrase and any(is_everyday(word, themes=False) for word in phrase.split()):
            items = [item for item in items if item[0][1] <= span[0] or span[1] <= item[0][0]] + [(span, "theme")]
    for rest in sheet.find("leaves|foliage|colou?rs|flowers", "autumn fall spring"):
        if season := sheet.before(rest.start(), "autumn|fall|spring"):
            sheet.release(season.span())  # it may have dated the trip as well
    for _, span in sheet.phrases(_SETTINGS):
        if not any(start <= span[0] and span[1] <= end and (start, end) != span for (start, end), _ in items):
            items = [item for item in items if item[0][1] <= span[0] or span[1] <= item[0][0]] + [(span, "setting")]
    for span, kind in items:
        if kind in NAMED:
            sheet.release(span)
    return sorted(items)[:200]


def _only_opens_a_kind(sheet: Sheet, word: Span) -> bool:
    """The capital of "Cable cars are a must" makes no name."""
    noun = sheet.after(word[1], r"[a-z]+s(?= are\b)")
    if not noun or not sheet.opens_sentence(word[0]) or " " in sheet.low[slice(*word)]:
        return False
    return not (is_everyday(noun[0].strip(), themes=False) or sheet.after(word[1], _KINDS_OF_PLACE))


def _themes_in(sheet: Sheet, span: Span) -> list[tuple[Span, str]]:
    run = sheet.low[span[0] : span[1]].replace("-", " ").split()
    if len(run) > 1 and run[0] in _PLAIN_PRAISE and " ".join(run) not in THEMES and " ".join(run[1:]) in THEMES:
        sheet.take((span[0], span[0] + len(run[0])))
        return [((span[0] + len(run[0]) + 1, span[1]), "theme")]
    if any(word in WISH_WORDS for word in run) and " ".join(run) not in THEMES:
        return []
    if " ".join(run) in THEMES or all(word in THEMES for word in run):
        return [(span, "theme")]
    if (
        run[-1] in ("lover", "lovers", "buff", "buffs", "fan", "fans", "nerd", "nerds", "enthusiast", "enthusiasts")
        and len(run) > 1
    ):
        sheet.take((span[1] - len(run[-1]), span[1]))
        return [((span[0], span[1] - len(run[-1]) - 1), "theme")]
    return [(span, "words")] if len(run) <= 4 else []


def _place(notes: Notes, span: Span, kind: str, cue: str | None, stances: Stances) -> bool:
    """Files one item. False if it is left for the list of what was not understood."""
    sheet, words = notes.sheet, notes.sheet.quote(span)
    if words.lower() == "scenery" and is_why_they_take_the_train(sheet, span):
        sheet.take(span)
        return False
    if only_says_where(sheet, span, cue) or is_no_sight(notes, span, kind):
        return False
    if words.lower() == "design" and sheet.after(span[1], r"an?|the|me|us|my|our"):
        sheet.take(span)
        return False
    if not is_asked_about(sheet, span, kind, cue, stances):
        return False
    stance = stances.of(span)
    if stance == "want" and not cue and sheet.take_after(span[1], IS_DROPPED):
        stance = "refuse"
    if stance == "want" and kind in NAMED and cue != "must" and sheet.before(span[0], _BEEN_THERE):
        stance = "refuse" if _wants_something_new(sheet, span) else "unclear"
    if stance == "want":
        return _file_wanted(notes, span, kind, cue)
    is_for_one_day = notes.values.get("days", 1) > 1 and sheet.after(span[1], rf"on (?:{WEEKDAY}|the \d+\w\w)")
    is_vague = kind == "setting" or (
        kind == "words" and not sheet.before(span[0], r"(?:avoid|skip|see|visit)\w*(?: the)?")
    )
    if stance == "either":
        sheet.take(span)
    elif stance == "unclear" or is_for_one_day or is_vague:
        notes.cannot_use(span)
    else:
        notes.add("avoid", words, span)
    return True


def _wants_something_new(sheet: Sheet, seen: Span) -> bool:
    rest = seen[1], sheet.sentence(seen[0])[1]
    return bool(sheet.within(rest, "this time|new|else|different")) and not sheet.within(rest, "again|back|revisit")


def _file_wanted(notes: Notes, span: Span, kind: str, cue: str | None) -> bool:
    sheet, words = notes.sheet, notes.sheet.quote(span)
    is_a_hotel = kind in NAMED and re.search(r"\b(?:hotel|hostel|inn)\b", words.lower())
    if cue == "booked" or is_a_hotel:
        is_hearsay = cue != "booked" and sheet.within(sheet.clause(span[0]), r"recommend\w*|suggest\w*")
        if kind not in NAMED or is_hearsay:
            return False
        notes.add("pinned", words, span)
    elif kind == "setting":
        setting = _SETTINGS[sheet.low[slice(*span)].replace("-", " ")]
        notes.add("interests", setting, span)
        notes.assumptions.append(f'"{words}" is taken as an interest in {setting}.')
    elif cue == "must" and _is_a_kind(sheet, span, kind):
        notes.add("interests", words, span)
    elif kind in NAMED or cue == "must" or _is_one_place(sheet, span, cue):
        notes.add("must_see", words, span)
        sheet.take_before(span[0], _WHAT_IS_DONE_THERE)
        if lit := sheet.take_after(span[1], r"night (?:views?|scene(?:ry)?)|by night|lit up"):
            notes.drafts.append(RuleDraft(Visit, (span[0], lit.end()), {"place": words, "part": "evening"}))
    elif kind == "theme" or cue == "like":
        notes.add("interests", words, span)
    elif cue == "see" and sheet.caseless:
        notes.add("must_see", words, span)
    else:
        return False
    return True


def _is_a_kind(sheet: Sheet, span: Span, kind: str) -> bool:
    """ "Live jazz" and "museums" are, and no single place could be meant by them."""
    said = sheet.low[slice(*span)]
    if kind in NAMED:
        return said in NO_ONE_PLACE  # its capital only opens the sentence
    is_bare = not sheet.before(span[0], "the|an?")
    is_plural = said.endswith("s") and is_bare and (kind == "theme" or not sheet.caseless)
    return is_plural or said.split()[-1] in NO_ONE_PLACE


def _is_one_place(sheet: Sheet, span: Span, cue: str | None) -> bool:
    """ "The zoo" is one, and "the museums" or "the nightlife" is not."""
    words = sheet.quote(span)
    if cue not in ("see", "like") or words.endswith("s") or words in NO_ONE_PLACE:
        return False
    return bool(sheet.before(span[0], "the|an?" if cue == "see" else "the"))
