"""Offers each statement to the topics in turn, before any other rule can misread its times, dates or names."""

from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.statements import Findings, Statement, find_statements
from triflow_graph.agents.reading.topics.appointments import read_appointment, share_days
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.day_trips import read_day_trip
from triflow_graph.agents.reading.topics.echoes import take_echoes
from triflow_graph.agents.reading.topics.extras import read_extra, read_extra_away_from_the_hotel
from triflow_graph.agents.reading.topics.hotels import read_hotel
from triflow_graph.agents.reading.topics.limits import read_limits
from triflow_graph.agents.reading.topics.meal_order import read_meal_order
from triflow_graph.agents.reading.topics.meals import read_own_meals
from triflow_graph.agents.reading.topics.own_beds import read_own_bed
from triflow_graph.agents.reading.topics.plain_names import mark_plain_names
from triflow_graph.agents.reading.topics.scattered import without_scattered
from triflow_graph.agents.reading.topics.treats import (
    offer_better_dinner,
    read_better_dinner,
    read_some_evening,
    read_some_show,
)

# The first that returns True has said what the statement is about.
_TOPICS = (
    read_own_bed,
    read_day_trip,
    read_extra_away_from_the_hotel,
    read_hotel,
    read_limits,
    read_extra,
    read_meal_order,
    read_own_meals,
    read_better_dinner,
    read_some_show,
    read_some_evening,
    read_appointment,
)


def read_topics(notes: Notes, found: Findings, *, is_change: bool) -> list[Statement]:
    """Adds to `notes.drafts`, and removes from `found` what those rules have used. Returns the statements."""
    sheet, claims = notes.sheet, Claims(notes, found, is_change)
    mark_plain_names(sheet, found)
    names = [*found.landmarks, *(span for key, span in found.cities if " " in key)]
    for span in names:
        sheet.release(span)
    statements = find_statements(sheet, found)
    for statement in without_scattered(claims, statements):
        for read in _TOPICS:
            if read(claims, statement):
                break
    share_days(claims, statements)
    take_echoes(claims, statements)
    if not is_change:
        offer_better_dinner(notes)
    found.landmarks = [span for span in found.landmarks if not sheet.is_taken(span[0])]
    found.cities = [(key, span) for key, span in found.cities if not sheet.is_taken(span[0])]
    sheet.take(*names)
    return statements
