import pytest

from support.worlds import place
from triflow_graph.errors import InputError
from triflow_graph.tools.estimates import load_estimates


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "mine.toml").write_text(text)
        return load_estimates(tmp_path / "mine.toml")

    return load


def test_names_are_taken_in_any_case_spacing_and_number(load):
    own = load(
        '[Sights]\nMuseums = 31\ngalleries = 7\n"Theme park" = 55\nchurches = 2\nruin = 3\n'
        "[visit-minutes]\nZOO = 200\n[price_levels]\neur = 1.5\n"
    )
    assert [own.sight[name] for name in ("museum", "gallery", "theme_park", "church", "ruins")] == [31, 7, 55, 2, 3]
    assert (own.visit_minutes["zoo"], own.price_level["EUR"], own.sight["castle"]) == (200, 1.5, 12)


def test_the_price_of_a_hotel_holds_for_each_class_that_has_none_of_its_own(load):
    own = load("[lodging]\nhotel = 160\nluxury = 400\n")
    hotels = [place("lodging", "A", "B", category="hotel", hotel_class=one) for one in (None, "upscale", "luxury")]
    assert [own.place_price(hotel, "EUR").cents for hotel in hotels] == [16000, 16000, 40000]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[sight]\nmusem = 3", r"\[sight\] .* unknown name 'musem'. It may have default, museum"),
        ("[beds]\nhotel = 3", "unknown name 'beds'"),
        ("[price_level]\nXYZ = 3", "unknown name 'XYZ'"),
        ("[sight]\nmuseum = 3\nMuseums = 4", "museum twice"),
        ("sight = 3", "must be a table"),
        ("[sight]\nmuseum = inf", "not an amount"),
        ("[sight]\nmuseum = -1", "sight.museum"),
    ],
)
def test_what_cannot_be_applied_is_refused_by_name(load, text, cause):
    with pytest.raises(InputError, match=cause):
        load(text)


def test_the_price_of_a_hostel_or_a_guest_house_holds_whatever_its_stars(load):
    own = load("[lodging]\nhostel = 35\nguest_house = 70\nhotel = 160\n")
    beds = [place("lodging", "A", "B", category=one, hotel_class="midscale") for one in ("hostel", "guest_house")]
    assert [own.place_price(bed, "EUR").cents for bed in beds] == [3500, 7000]


@pytest.mark.parametrize(("text", "cents"), [("restaurant = 30", 3000), ("restaurant = 30\ncheap_food = 9", 900)])
def test_the_price_of_a_restaurant_holds_for_each_class_that_has_none_of_its_own(load, text, cents):
    pizzeria = place("restaurant", "A", "B", category="restaurant", tags=("pizza",))
    assert load(f"[restaurant]\n{text}").place_price(pizzeria, "EUR").cents == cents
