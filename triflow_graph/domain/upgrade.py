"""Reads a result of format 1, which kept three facts only in its sentences."""

from collections.abc import Mapping
from typing import Any

# As format 1 spelt them. They must not follow later changes of wording.
_UNDATED = "the plan gives no date"
_UNSAID = "the plan leaves things unsaid"
_UNIDENTIFIED = "The plan does not say enough to find this in the data"
_PARTS = ("Morning", "Afternoon", "Evening", "Night")


def upgraded(result: Mapping[str, Any]) -> Mapping[str, Any]:
    """The document with `dated`, `loose`, and each item's `part` and `unidentified`."""
    try:
        said = " ".join(check["message"] for check in result.get("checks", ()))
        plan = result.get("itinerary")
        days = (
            [{**day, "items": [_item(item) for item in day.get("items", ())]} for day in plan["days"]] if plan else []
        )
    except (AttributeError, KeyError, TypeError):
        return result  # validation names the fault
    is_vague = any(item["unidentified"] for day in days for item in day["items"])
    facts = {"dated": _UNDATED not in said, "loose": _UNSAID in said or is_vague}
    return {**result, **facts, "itinerary": plan and {**plan, "days": days}}


def _item(item: Mapping[str, Any]) -> dict[str, Any]:
    why = item.get("why")
    return {"part": str(why).lower() if why in _PARTS else None, "unidentified": why == _UNIDENTIFIED, **item}
