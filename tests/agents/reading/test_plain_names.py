"""Names and dishes that only the data can tell from everyday words."""

from dataclasses import replace

import pytest

from triflow_graph.agents.reading.interpreter import RuleInterpreter
from triflow_graph.domain.marks import DISHES
from triflow_graph.domain.places import Place

PLACES = [
    Place(id="a", kind="sight", city="Helsinki", name="Summer Palace"),
    Place(id="b", kind="sight", city="Helsinki", name="Old Summer Palace"),
    Place(id="c", kind="restaurant", city="Helsinki", name="Q", extra={DISHES: ("dongpo pork",)}),
]


@pytest.fixture(scope="module")
def read(wording):
    situation = replace(wording.situation_for("bundled"), places_in=lambda city: PLACES)
    return lambda text: RuleInterpreter().read(f"Helsinki 13-16 May. {text}", situation).request


def test_a_name_of_everyday_words_may_open_a_sentence(read):
    assert read("Summer Palace, Old Summer Palace").must_see == ("Summer Palace", "Old Summer Palace")


def test_a_dish_is_not_said_back_as_an_address(read):
    (table,) = read("Dongpo pork for lunch.").rules
    assert table.words("") == "lunch at a place known for Dongpo pork"
