"""How many changes in ordinary words are made rightly by the rules, and how fast a trip is replanned on the way.

    python benchmarks/steering.py [--show]

The changes are model-written and model-labelled. Each is made to one plan for Helsinki, after any that lead up to it.
It counts as right if the result passes its checks, leaves nothing unhandled, and meets the condition beside it.
"""

import datetime as dt
import sys
import time
from collections.abc import Callable
from statistics import median

from triflow_graph import Result, plan, revise
from triflow_graph.domain.itinerary import Item

TRIP = (
    "Helsinki 14-16 May 2027, two of us, 1000 euros. We must see Ateneum and Kiasma. I have a call on Friday at 10:00. "
    "We have booked dinner at Savotta on Saturday at 19:00. At most 6 km of walking a day."
)
FRIDAY, SATURDAY, SUNDAY = 14, 15, 16
Condition = Callable[[Result, Result], object]  # of the result, and of the first plan


def stops(result: Result, name: str = "", day: int | None = None) -> list[Item]:
    items = result.itinerary.items("visit", "meal", "event", "stay") if result.itinerary else ()
    return [item for item in items if name in item.name and day in (None, item.start and item.start.day)]


def minutes(result: Result, name: str) -> int:
    return sum((item.end - item.start).seconds // 60 for item in stops(result, name))


def at(name: str, day: int | None = None, earliest: str = "00:00", latest: str = "24:00") -> Condition:
    return lambda new, _: any(earliest <= f"{item.start:%H:%M}" <= latest for item in stops(new, name, day))


def lacks(name: str) -> Condition:
    return lambda new, _: not stops(new, name)


def free(day: int, first: str, last: str) -> Condition:
    def is_within(item: Item) -> bool:
        return item.kind == "visit" and f"{item.start:%H:%M}" < last and f"{item.end:%H:%M}" > first

    return lambda new, _: not any(map(is_within, stops(new, day=day)))


def rule(words: str) -> Condition:
    return lambda new, _: new.request and any(words in one.words("EUR") for one in new.request.rules)


def offers(word: str, count: int = 3) -> Condition:
    return lambda new, old: as_before(new, old) and [word in one.change for one in new.alternatives] == [True] * count


def says(words: str) -> Condition:
    return lambda new, old: as_before(new, old) and words in new.message


def under_way(words: str) -> Condition:
    return lambda new, _: new.request and new.request.progress and words in new.request.progress.words()


def both(first: Condition, second: Condition) -> Condition:
    return lambda new, old: first(new, old) and second(new, old)


def as_before(new: Result, old: Result) -> bool:
    return new.itinerary == old.itinerary


def has_another_bed(new: Result, old: Result) -> bool:
    return stops(new, day=FRIDAY)[-1].name != stops(old, day=FRIDAY)[-1].name


# Steps are parted by " >> ", and "SAT 14:00 @" before one gives its present moment.
FIRST_SET: dict[str, Condition] = {
    "Could we do Kiasma on Sunday afternoon instead?": at("Kiasma", SUNDAY, "12:00", "18:00"),
    "ateneum first thing saturday pls": at("Ateneum", SATURDAY, latest="11:59"),
    "My call's been bumped to 3pm": at("Call", FRIDAY, "15:00", "15:00"),
    "Savotta could only fit us in at 8:30": at("Savotta", SATURDAY, "20:30", "20:30"),
    "The Friday call isn't happening any more.": lacks("Call"),
    "We'd love to squeeze in Oodi at some point": at("Oodi"),
    "honestly not fussed about Kiasma, bin it": lacks("Kiasma"),
    "Trade Kiasma for Amos Rex": both(at("Amos Rex"), lacks("Kiasma")),
    "Can Sunday's lunch be sushi?": rule("ushi on Sunday"),
    "I want to keep Saturday afternoon open for shopping": free(SATURDAY, "13:00", "18:00"),
    "We're not morning people, nothing before 11 on Sunday": free(SUNDAY, "00:00", "11:00"),
    "my knee is playing up so 3km a day tops": rule("at most 3 km"),
    "Looks like rain all day Sunday": rule("indoor sights only on Sunday"),
    "Give me an extra hour in the Ateneum": lambda new, old: minutes(new, "Ateneum") == minutes(old, "Ateneum") + 60,
    "Meeting a friend for coffee Sunday 3-4pm": rule("15:00 to 16:00 on Sunday"),
    "drop Kiasma >> oops, no, put it back": as_before,
    "one more day >> slower >> ugh. undo both of those": as_before,
    "add Oodi >> I liked the previous version better": as_before,
    "Not keen on the hotel. What are my other options?": offers("Stay at"),
    "got a couple of other ideas for Friday dinner?": offers("dinner", 2),
    "other hotels? >> number 3 looks nice, let's do that": has_another_bed,
    "show me some other places to stay >> We'll go with the first.": has_another_bed,
    "How come you picked that hotel?": says("is the lodging"),
    "whats the deal with Senaatintori, why is it in there": says("Senaatintori is in the plan"),
    "Why no Amos Rex?": says("Amos Rex is"),
    "SAT 13:30 @ Lost track of time, only just leaving Stockmann": under_way("at Stockmann"),
    "FRI 15:00 @ it's absolutely pouring, what can we do indoors?": rule("indoor sights only on Friday"),
    "Sunday 2:30pm, we're by the cathedral and starving": at("", SUNDAY, "14:30", "15:15"),
    "SAT 11:00 @ we're about an hour behind schedule": both(under_way("11:00"), at("Savotta", SATURDAY, "19:00")),
    "SUN 15:00 @ kids are wiped out, no more sightseeing today": free(SUNDAY, "15:00", "24:00"),
}
SECOND_SET: dict[str, Condition] = {
    "Please shift the Ateneum visit to Sunday.": at("Ateneum", SUNDAY),
    "kiasma sat morning": at("Kiasma", SATURDAY, latest="11:59"),
    "The call was rescheduled, it's at 11:30 now": at("Call", FRIDAY, "11:30", "11:30"),
    "can we eat an hour earlier on saturday": at("Savotta", SATURDAY, "18:00", "18:00"),
    "We gave up the Savotta reservation": lambda new, old: not rule("Savotta")(new, old),
    "Is there room for Amos Rex?": at("Amos Rex"),
    "get rid of senaatintori": lacks("Senaatintori"),
    "I'd rather see Oodi than Kiasma": both(at("Oodi"), lacks("Kiasma")),
    "Thai for dinner on Friday please": rule("Thai on Friday"),
    "Block out Sunday morning, we want to sleep in": free(SUNDAY, "09:00", "11:00"),
    "Saturday is too packed": lambda new, old: len(stops(new, day=SATURDAY)) < len(stops(old, day=SATURDAY)),
    "Walking isn't an issue after all": lambda new, old: not rule("walking")(new, old),
    "An hour is enough for Ateneum": rule("for 60 minutes"),
    "Just got tickets for a concert at Musiikkitalo, Friday 7pm!": at("oncert", FRIDAY, "19:00", "19:00"),
    "flip Friday and Sunday around": lambda new, old: not as_before(new, old) and at("Call", FRIDAY)(new, old),
    "skip Ateneum >> Actually never mind, revert": as_before,
    "a cheaper hotel >> no that's worse, go back": as_before,
    "add Oodi >> drop Kiasma >> start again from the original plan": as_before,
    "Can you suggest 2 alternative hotels?": offers("Stay at", 2),
    "Where else could we have lunch on Sunday?": offers("lunch"),
    "list other hotels >> second one pls": has_another_bed,
    "hotel options? >> I'll have option 1, thanks": has_another_bed,
    "Why are we going to Kauppatori?": says("Kauppatori is in the plan"),
    "What's the reasoning behind the hotel choice?": says("is the lodging"),
    "SAT 14:20 @ we're at Esplanadi and way behind": under_way("at Esplanad"),
    "FRI 13:40 @ Rain just started": rule("indoor sights only on Friday"),
    "It's Saturday 3pm and we still haven't eaten": at("", SATURDAY, "15:00", "15:45"),
    "SUN 11:30 @ Slept in. Still in the room.": under_way("11:30"),
    "SAT 16:00 @ We never made it to Ateneum, can we go tomorrow?": at("Ateneum", SUNDAY),
    "FRI 14:00 @ I am at the railway station, 20 min late": under_way("14:00 on Friday 14 May, at"),
}
THIRD_SET: dict[str, Condition] = {
    "Would it be terribly difficult to see the Ateneum on Saturday morning?": at("Ateneum", SATURDAY, latest="11:59"),
    "yo bump kiasma to sunday": at("Kiasma", SUNDAY),
    "Kindly reschedule Saturday's dinner to 20:00.": at("Savotta", SATURDAY, "20:00", "20:00"),
    "We like to begin Sunday with Kiasma": at("Kiasma", SUNDAY, latest="10:30"),
    "my husband wants Ateneum before Kiasma": rule("Ateneum before Kiasma"),
    "Kiasma isn't really our thing, could we do Amos Rex instead?": both(at("Amos Rex"), lacks("Kiasma")),
    "burgers friday night!!": rule("urger"),
    "Is possible Indian food for the lunch of Sunday?": rule("Indian on Sunday"),
    "The children would love Oodi, please fit it in": at("Oodi"),
    "one more museum on Sunday pls": lambda new, old: len(stops(new, day=SUNDAY)) > len(stops(old, day=SUNDAY)),
    "Senaatintori can go": lacks("Senaatintori"),
    "Strike Kiasma from the programme.": lacks("Kiasma"),
    "no need for dinner on Sunday, we'll eat at the airport": lambda new, _: (
        not any(item.meal == "dinner" and item.kind == "meal" for item in stops(new, day=SUNDAY))
    ),
    "I'd like Sunday afternoon to myself": free(SUNDAY, "13:00", "17:00"),
    "Saturday will be a slow one, nothing before noon": both(
        free(SATURDAY, "00:00", "12:00"), lambda new, _: not new.request.not_before
    ),
    "Dentist appointment Friday 15:00-16:00": at("entist", FRIDAY, "15:00", "15:00"),
    "Money's tight. 600 max.": lambda new, _: new.request.budget == 600,
    "Grandad can't manage more than 2 km a day on foot": rule("at most 2 km"),
    "Savotta cancelled on us, we got Kappeli at 7:30 on Saturday instead": both(
        at("Kappeli", SATURDAY, "19:30", "19:30"), lambda new, old: not rule("Savotta")(new, old)
    ),
    "Just heard Ateneum is sold out on Friday and Saturday": at("Ateneum", SUNDAY),
    "add Oodi >> drop Kiasma >> hmm, take back the last two": as_before,
    "slower >> nope, as you were": as_before,
    "Might we see a few other hotels? >> The third, I think.": has_another_bed,
    "any alternatives for Sunday lunch": offers("lunch"),
    "Remind me why we're staying there?": says("is the lodging"),
    "why Kauppatori tho": says("Kauppatori is in the plan"),
    "SAT 12:40 @ tram broke down, we'll be 25 mins late": under_way("12:40"),
    "SUN 13:15 @ Heavens have opened. Somewhere dry please": rule("indoor sights only on Sunday"),
    "SAT 15:30 @ we're at Stockmann, feet are killing us, call it a day": free(SATURDAY, "15:31", "24:00"),
    "FRI 16:00 @ can we make dinner 8pm": at("", FRIDAY, "20:00", "20:00"),
}
SETS = {"first": FIRST_SET, "second": SECOND_SET, "third": THIRD_SET}

ON_THE_WAY = ("we are at Kauppatori and running late", "haven't had lunch", "it has started to rain")
_DAYS = {"FRI": FRIDAY, "SAT": SATURDAY, "SUN": SUNDAY}


def after(result: Result, steps: str) -> Result:
    for step in steps.split(" >> "):
        moment, _, text = step.rpartition(" @ ")
        now = f"2027-05-{_DAYS[moment[:3]]}T{moment[4:]}" if moment else None
        result = revise(result, text, now=now, today=dt.date(2027, 1, 10))
        if not result.ok:
            break
    return result


def score(first: Result, changes: dict[str, Condition]) -> int:
    right = 0
    for steps, is_met in changes.items():
        result = after(first, steps)
        is_right = bool(result.ok and not result.unhandled and is_met(result, first))
        right += is_right
        if not is_right and "--show" in sys.argv:
            print(f"  {steps}\n    {result.message}")
    return right


def seconds(first: Result, text: str, now: dt.datetime) -> float:
    started = time.process_time()
    if not revise(first, text, now=now).ok:
        raise SystemExit(f"No plan for {text!r} at {now}.")
    return time.process_time() - started


def main() -> None:
    first = plan(TRIP)
    for name, changes in SETS.items():
        print(f"The {name} set: {score(first, changes)} of {len(changes)} right.")
    moments = [dt.datetime(2027, 5, day, hour, 10) for day in (FRIDAY, SATURDAY) for hour in (12, 13, 14, 15, 16)]
    runs = [seconds(first, text, now) for text in ON_THE_WAY for now in moments]
    print(f"On the way, {len(runs)} runs: a median of {median(runs):.2f} s of CPU time, and at most {max(runs):.2f} s.")


if __name__ == "__main__":
    main()
