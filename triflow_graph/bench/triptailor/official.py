"""The benchmark's seven checks, quirks included. Where its scorer would crash, the check fails."""

import math
import re

from triflow_graph.bench.triptailor.formats import Journey, QueryRow, TailorLabels, TailorPlan, amount, period
from triflow_graph.bench.triptailor.matching import GROUPS, match, match_activity, records

FEASIBILITY = ("Within Sandbox", "Complete Information")
RATIONALITY = (
    "Diverse Restaurants",
    "Diverse Attractions",
    "Defined Budget Limit",
    "Reasonable Meal Prices",
    "Appropriate Visit Duration",
)

_NUMBER = r"\d+(?:\.\d+)?"
_RECOMMENDATION = re.compile(
    rf"(?:(?P<low>{_NUMBER})\s*-\s*(?P<high>{_NUMBER})|Over\s*(?P<over>{_NUMBER})|Under\s*(?P<under>{_NUMBER})"
    rf"|(?P<just>{_NUMBER}))\s*(?P<unit>minute|hour|day)"
)


def official_checks(plan: TailorPlan, labels: TailorLabels, entry: QueryRow) -> dict[str, bool]:
    """`entry` is the query's part of the candidates file."""
    low, high = labels.meal_price_range
    verdicts = (
        _within_sandbox(plan, entry),
        _complete(plan),
        _diverse(plan, "dining"),
        _diverse(plan, "sightseeing"),
        bool(plan.hotel) and stated_cost(plan, labels.day) <= labels.budget,
        all(low <= amount(meal.price) <= high for meal in plan.activities("dining")),
        all(_lasts_well(visit.time, match_activity(visit, entry)) for visit in plan.activities("sightseeing")),
    )
    return dict(zip((*FEASIBILITY, *RATIONALITY), verdicts, strict=True))


def stated_cost(plan: TailorPlan, days: int) -> float:
    nights = amount(plan.hotel[0].price_per_night) * (days - 1) if plan.hotel else 0
    prices = [*(leg.price for leg in plan.transportation), *(activity.price for activity in plan.activities())]
    return round(nights + sum(map(amount, prices)), 6)


def _within_sandbox(plan: TailorPlan, entry: QueryRow) -> bool:
    return (
        bool(plan.hotel)
        and match(plan.hotel[0].name, entry, "hotel") is not None
        and all(match_activity(one, entry) is not None for one in plan.activities() if one.action in GROUPS)
        and len(plan.transportation) == 2
        and all(map(_offered, plan.transportation, (entry.get("transport_otd"), entry.get("transport_dto"))))
    )


def _offered(leg: Journey, options: QueryRow | None) -> bool:
    mode = leg.mode.lower()
    if mode == "flight":
        return any(leg.number == row.get("Flight Number") for row in records(options or {}, "flight_options"))
    numbers = [str(row.get("Train_Number")) for row in records(options or {}, "train_options")]
    return "train" in mode and any(leg.number in (number, *number.split("/")) for number in numbers)


def _complete(plan: TailorPlan) -> bool:
    filled = all(value not in (None, "") for leg in plan.transportation for value in (leg.number, leg.time, leg.price))
    return bool(plan.hotel) and len(plan.transportation) == 2 and filled


def _diverse(plan: TailorPlan, action: str) -> bool:
    names = [activity.location.lower() for activity in plan.activities(action)]
    return len(set(names)) == len(names)


def allowed_minutes(recommendation: object) -> tuple[float, float] | None:
    """The shortest and the longest visit that pass; None if any does."""
    found = _RECOMMENDATION.search(recommendation) if isinstance(recommendation, str) else None
    if found is None:
        return None
    low = float(found["low"] or found["over"] or found["just"] or 0)
    high = float(found["high"] or found["under"] or found["just"] or math.inf)
    return {
        "minute": (low, high + 60),
        "hour": (60 * low - 60, 60 * high + 60),
        "day": (360 * low - 60, 1440 * high),
    }[found["unit"]]


def _lasts_well(time: str | None, sight: QueryRow | None) -> bool:
    if sight is None:
        return False
    bounds, times = allowed_minutes(sight.get("recommended_duration", sight.get("reference_time"))), period(time)
    return bounds is None or (times is not None and bounds[0] <= times[1] - times[0] <= bounds[1])
