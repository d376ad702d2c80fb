"""Puts an update into words, for the nodes that leave no note of their own."""

from triflow_graph.state import Update
from triflow_graph.text.lists import listed


def note_on(update: Update) -> str:
    """Of all that the update holds, what a person would most want to know."""
    if halt := update.get("halt"):
        return halt.reason
    if result := update.get("result"):
        return result.message
    if rulings := update.get("rulings"):
        return f"{'Took' if rulings[-1].accepted else 'Refused'}: {rulings[-1].proposal}; {rulings[-1].reason}"
    if submission := update.get("submission"):
        return f"Matched {listed(item.name for item in submission.itinerary.items() if item.source) or 'nothing'}."
    if scope := update.get("scope"):
        return f"The trip is to {listed(scope.stopovers)}, from {scope.first} to {scope.last}."
    if receipts := update.get("receipts"):
        return f"Looked for {listed(receipts[-1].scope.stopovers)}."
    return "This step had nothing to add."
