"""Brings a request up to the present moment of its trip."""

import datetime as dt
import re
from collections.abc import Iterator
from zoneinfo import ZoneInfo

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.lapses import let_lapse
from triflow_graph.agents.changes.references import in_pack, in_plan, legs_meant
from triflow_graph.agents.changes.rulebook import add_rule, dates_asked, take_off_dates
from triflow_graph.agents.changes.the_past import Bygones, is_at, local
from triflow_graph.agents.changes.tidings import Tidings
from triflow_graph.agents.reading import dating
from triflow_graph.agents.reading.interpreter import read_moment
from triflow_graph.domain.clock import day_text, minute_of
from triflow_graph.domain.gates import terminal
from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.domain.locating import locate
from triflow_graph.domain.mealtimes import meal_at
from triflow_graph.domain.places import Meal, Point
from triflow_graph.domain.progress import PartyPosition, Progress
from triflow_graph.domain.rules import Indoors, Where
from triflow_graph.text.lists import listed

_USUAL_DELAY = 30  # minutes, for "running late" with neither a figure nor a place
_TO_SPARE = 5
_LONGEST_NAME = 200
_WHAT_TIME = 'What day and time is it now? Say "it is 14:00 on Saturday", or give the time with --now.'


def present_moment(tidings: Tidings, amendment: Amendment) -> dt.datetime | None:
    """On the local clock, from the traveller's words or else from the setting. Raises Unclear."""
    trip, situation = amendment.trip, amendment.situation
    given = tidings.now or situation.now
    if given and given.tzinfo:
        zone = next(filter(None, (trip.world.cities[city].zone for city in trip.stopovers)), None)
        given = given.astimezone(ZoneInfo(zone)) if zone else given
    given = given and given.replace(tzinfo=None, second=0, microsecond=0)
    if not tidings.moment:
        return given
    when = read_moment(f"at {' '.join(tidings.moment)}", situation)
    dates = dating.dates_meant(when.days, trip.dates) if when.days else [given.date() if given else situation.today]
    time = when.start or (given and given.time())
    if not dates or dates[0] not in trip.dates or not time:
        raise Unclear(_WHAT_TIME)
    return dt.datetime.combine(dates[0], time)


def catch_up(tidings: Tidings | None, amendment: Amendment) -> None:
    """Records how far the trip has come, unless there are no `tidings`, and ends the rules that it is too late for.

    Raises Unclear.
    """
    request = amendment.trip.request
    if tidings:
        _record_progress(tidings, amendment)
    if progress := amendment.fields["progress"]:
        if amendment.dates[0] != request.start or amendment.dates[-1] < progress.today:
            raise Unclear("The trip is under way, so its past days cannot change. What should change from now on?")
        let_lapse(progress, amendment)


def _record_progress(tidings: Tidings, amendment: Amendment) -> None:
    plan, now = amendment.plan, present_moment(tidings, amendment)
    if plan and now and now.date() >= amendment.trip.request.start:
        _require_on_the_trip(now, amendment)
        amendment.fields["progress"] = _progress(plan, now, tidings, amendment)
        _follow_the_weather(tidings, amendment.fields["progress"], amendment)
    elif tidings.quote and now:
        raise Unclear(f"The trip has not begun by {now:%H:%M} on {day_text(now)} {now.year}. What should change?")
    elif tidings.quote:
        raise Unclear(_WHAT_TIME)


def _require_on_the_trip(now: dt.datetime, amendment: Amendment) -> None:
    earlier, last = amendment.trip.request.progress, amendment.trip.dates[-1]
    if now.date() > last:
        raise Unclear(f"The trip ended on {day_text(last)} {last.year}. What day and time is it now?")
    if earlier and now < earlier.now:
        raise Unclear(f'The plan was already brought up to {earlier.words()}. Give a later time, or say "undo".')


def _progress(plan: Itinerary, now: dt.datetime, tidings: Tidings, amendment: Amendment) -> Progress:
    bygones = Bygones(plan, now)
    begun_today, earlier = bygones.today(), amendment.trip.request.progress
    earlier = earlier if earlier and earlier.today == now.date() else None
    stated = _position_of(tidings.at, bygones, amendment) if tidings.at else None
    missed = list(_missed(tidings, bygones, amendment))
    if stated is None and not missed:
        bygones.board()
    bygones.strike_out(missed)
    if stated and not (tidings.is_still_there and bygones.stop_at(stated)):
        place = amendment.trip.world.places.get(stated.source or "")
        bygones.be_at(stated, place.city if place else None)
    if bygones.last and _is_cut_short(bygones.last, tidings, amendment):
        bygones.cut_short()
    if stated and not tidings.is_still_there and bygones.last and not is_at(bygones.last, stated):
        _say_what_is_taken_as_done(bygones, amendment)
    position = stated or _as_planned(bygones, earlier)
    return Progress(
        now=now,
        free_from=_free_from(bygones, position, tidings, amendment),
        position=position,
        past=bygones.days(),
        hungry_for=_overdue_meal(begun_today, bygones, tidings, earlier),
        done_with=tuple(dict.fromkeys((*tidings.done_with, *(earlier.done_with if earlier else ())))),
        no_more_sights=tidings.is_done_for_the_day,
    )


def names_a_place(words: str, amendment: Amendment) -> bool:
    """Whether the data knows it, or it is written as a name or an address. "In a wheelchair" is no place."""
    if re.fullmatch(r"(?:the )?[A-ZÀ-Þ]\S+(?: (?:[A-ZÀ-Þ]\S*|\d+\w?|of|the|de|la)){0,5}", words):
        return True
    is_known = amendment.city_named(words) or in_plan(words, amendment) or in_pack(words, amendment)
    return bool(is_known or (words.strip() and locate(amendment.trip, Where(name=words[:_LONGEST_NAME]))))


def _position_of(words: str, bygones: Bygones, amendment: Amendment) -> PartyPosition | None:
    """None for the name of the city itself. Raises Unclear for a place in another city."""
    trip = amendment.trip
    city = next((item.city for item in reversed(bygones.items) if item.city), None)
    left_today = {item.origin for item in bygones.today() if item.kind == "leg"}  # the party may not have gone
    if amendment.city_named(words):
        return None
    places = in_plan(words, amendment) or in_pack(words, amendment)
    here = [place for place in places if city in (None, place.city)] or [p for p in places if p.city in left_today]
    if places and not here:
        raise Unclear(f"{places[0].name} is in {places[0].city}, but the plan has you in {city}. Where are you?")
    been = [place for item in reversed(bygones.items) for place in here if place.id == item.source]
    located = None if been or len(here) == 1 else locate(trip, Where(name=words[:_LONGEST_NAME]))
    if located:
        point = located[0]
        source = point.id if point.id in trip.world.places else None
        return PartyPosition(name=point.name or words, source=source, lat=point.lat, lon=point.lon)
    if here:
        place = (been or here)[0]
        return PartyPosition(name=place.name, source=place.id, lat=place.lat, lon=place.lon)
    amendment.assumptions.append(f"The position of {words} is not known, so the way from there is only an allowance.")
    return PartyPosition(name=words)


def _missed(tidings: Tidings, bygones: Bygones, amendment: Amendment) -> Iterator[Item]:
    """What the traveller says did not happen, or now asks for on a day to come. Raises Unclear."""
    today = bygones.now.date()
    earlier = dates_asked(Amendment(amendment.trip, amendment.plan, amendment.situation))
    put_off = {one for one, date in dates_asked(amendment).items() if date > today and earlier.get(one) != date}
    yield from (item for item in bygones.items if item.source in put_off)
    yield from (item for item in bygones.items[-1:] if _is_given_up(item, bygones.now, amendment))
    hungry_for = tidings.not_had or (meal_at(minute_of(bygones.now)) if tidings.is_hungry else None)
    yield from (item for item in bygones.today() if hungry_for and item.meal == hungry_for)
    for words in tidings.missed:
        legs = [leg for leg in legs_meant(words, amendment) if leg in bygones.today()][-1:]
        ids = {place.id for place in in_plan(words, amendment) if place.kind != "lodging"}
        stops = [item for item in bygones.items if item.source in ids]
        if not (legs or stops or ids):
            raise Unclear(f'The plan has no "{words}" before {bygones.now:%H:%M}. What did you miss?')
        for leg in legs:
            amendment.remove("pinned", {leg.source, leg.number}.__contains__)
        yield from legs or stops


def _is_given_up(item: Item, now: dt.datetime, amendment: Amendment) -> bool:
    """Whether the stop should be going on, and this message finds it shut or drops it."""
    trip, fields = amendment.trip, amendment.fields
    shut = (
        one.place for one in fields["closures"] if one not in trip.request.closures and one.date in (None, now.date())
    )
    names = (*shut, *(words for words in fields["avoid"] if words not in trip.request.avoid))
    is_going_on = item.kind in ("visit", "meal") and local(item.end) > now
    return is_going_on and any(place.id == item.source for words in names for place in trip.named(words))


def _is_cut_short(item: Item, tidings: Tidings, amendment: Amendment) -> bool:
    """A visit ends when it is rained on, when the party has had enough, or when it is said to be over."""
    place = amendment.trip.world.places.get(item.source or "")
    if tidings.finished:
        return place in in_plan(tidings.finished, amendment)
    if item.kind != "visit" or place is None:
        return False
    return tidings.is_done_for_the_day or bool(tidings.is_raining and not Indoors.has_a_roof(place))


def _say_what_is_taken_as_done(bygones: Bygones, amendment: Amendment) -> None:
    if done := [item.name for item in bygones.today() if item.kind in ("visit", "meal")]:
        amendment.assumptions.append(f'Taken as done today: {listed(done, 8)}. If not, say "we missed {done[-1]}".')


def _free_from(bygones: Bygones, position: PartyPosition | None, tidings: Tidings, amendment: Amendment) -> dt.datetime:
    now, last = bygones.now, bygones.last
    is_busy = last is not None and last.kind != "stay" and last.end is not None
    free = max(now, local(last.end)) if last and is_busy else now
    if tidings.stays_minutes:
        stays = dt.timedelta(minutes=tidings.stays_minutes)
        return max(free, min(free + stays, _last_moment_to_leave(bygones, position, amendment)))
    if not tidings.is_late or (tidings.at and free == now):  # the time and the place say how late
        return free
    if tidings.late_minutes is None and not tidings.at:
        amendment.assumptions.append(f'"Late" is taken to be by {_USUAL_DELAY} minutes.')
    delay = tidings.late_minutes or (0 if tidings.at else _USUAL_DELAY)
    return max(free, min(free + dt.timedelta(minutes=delay), _last_moment_to_leave(bygones, position, amendment)))


def _last_moment_to_leave(bygones: Bygones, position: PartyPosition | None, amendment: Amendment) -> dt.datetime:
    """However late it is, a party leaves in time for its train, its table or its concert."""
    trip = amendment.trip
    fixed = next((item for item in bygones.rest_of_today() if item.kind == "leg" or _is_booked(item)), None)
    if fixed is None or position is None:
        return dt.datetime.combine(bygones.now.date(), dt.time(23, 59))
    leg, here = trip.world.legs.get(fixed.source or ""), Point(name="", lat=position.lat, lon=position.lon)
    there = terminal(trip, leg, "start") if leg else trip.world.places.get(fixed.source or "")
    buffer = trip.policy.buffer_before.get(leg.mode, 0) if leg else _TO_SPARE
    return local(fixed.start) - dt.timedelta(minutes=trip.hop(here, there).minutes + buffer)


def _is_booked(item: Item) -> bool:
    return item.pinned and item.kind != "stay"


def _as_planned(bygones: Bygones, earlier: Progress | None) -> PartyPosition | None:
    """Where the last thing that has happened leaves the party."""
    last = bygones.last
    if earlier and (last is None or earlier.holds(last)):
        return earlier.position
    if last is None or last.kind == "leg":
        return None
    if last.kind == "transfer":
        goal = next((item for item in bygones.rest_of_today() if item.kind != "transfer"), None)
        source = goal.source if goal and (goal.lat, goal.lon) == (last.lat, last.lon) else None
        return PartyPosition(name=last.destination or last.name, source=source, lat=last.lat, lon=last.lon)
    return PartyPosition(name=last.name, source=last.source, lat=last.lat, lon=last.lon)


def _overdue_meal(begun_today: list[Item], bygones: Bygones, tidings: Tidings, earlier: Progress | None) -> Meal | None:
    """The meal for this time of day, if it is asked for, or was planned and has not been had."""
    due = meal_at(minute_of(bygones.now))
    if tidings.is_hungry:
        return due  # by the evening, a lunch that was missed is made up for by dinner
    was_overdue = earlier is not None and earlier.hungry_for == due
    is_had = any(item.meal == due for item in bygones.today())
    return due if (was_overdue or any(item.meal == due for item in begun_today)) and not is_had else None


def _follow_the_weather(tidings: Tidings, progress: Progress, amendment: Amendment) -> None:
    """Rain becomes a rule for the rest of today."""
    today = progress.today
    if tidings.is_raining:
        is_held = amendment.trip.request.rules.__contains__  # "indoors" in the same breath means today
        amendment.remove("rules", lambda rule: isinstance(rule, Indoors) and not (rule.dates or is_held(rule)))
        add_rule(Indoors(dates=(today,), quote=tidings.quote), amendment)
    elif tidings.is_raining is False:
        for rule in (one for one in amendment.fields["rules"] if isinstance(one, Indoors)):
            take_off_dates(rule, [today], amendment)
