"""A traveller's own request on the authors' data."""

from triflow_graph import plan


def test_a_grand_trip_gets_its_view_and_its_dinner_and_calls_no_dear_meal_cheap(authors_pack):
    result = plan(
        "Two of us in Shanghai for 3 days from 24 September 2027. "
        "Five-star hotel with a river view near the Bund, and one fancy dinner.",
        data=authors_pack,
    )
    meals = list(result.itinerary.items("meal"))
    assert {stay.title for stay in result.itinerary.items("stay")} == {"Pudong Shangri-La, Shanghai"}
    assert not result.unmet and max(meal.cost for meal in meals) > 2000
    assert all(meal.cost < 200 for meal in meals if "cheap" in meal.why.lower())
