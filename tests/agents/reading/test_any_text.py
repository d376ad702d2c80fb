"""Whatever the text, the answer is a reading or an InputError."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from triflow_graph.errors import InputError
from triflow_graph.limits import MAX_REQUEST_CHARACTERS

ODD = [
    "0",
    "00",
    "0th",
    "0.5",
    "1.2.3",
    "9" * 5000,
    "9999-12-31",
    "0000-00-00",
    "24:00",
    "½",
    "٣",
    "İ",
    "\0",
    "\n",
    '"',
]


def outcome(read, text):
    try:
        reading = read(text)
    except InputError as error:
        return str(error)
    assert (reading.request is None) == bool(reading.questions or reading.unknown_cities)
    return reading


@settings(max_examples=100)
@given(text=st.text(max_size=80))
def test_any_characters(read, text):
    assert outcome(read, "Aachen 4 May " + text)


@settings(max_examples=200)
@given(data=st.data())
def test_spliced_requests(read, wording, data):
    texts = st.sampled_from(range(len(requests := wording.cases("tuning")))).map(lambda n: requests[n][0].split(" "))
    words = data.draw(texts)
    for _ in range(data.draw(st.integers(1, 4))):
        at, other = data.draw(st.integers(0, len(words))), data.draw(texts) + ODD
        start = data.draw(st.integers(0, len(other) - 1))
        words[at : at + data.draw(st.integers(0, 1))] = other[start : start + data.draw(st.integers(1, 3))]
    assert outcome(read, " ".join(words))


def test_a_day_0_is_refused_with_the_length_of_the_month(read):
    assert "May 2027 has 31 days" in outcome(read, "Aachen for two days from 0 May 2027")


@pytest.mark.parametrize("unit", ["9", " ", "1,", "$5 ", "May 4 ", "Abc. ", "my dog and ", "Dallas to Austin, ", "no "])
def test_the_longest_text_gets_a_short_answer(read, unit):
    answer = outcome(read, (unit * MAX_REQUEST_CHARACTERS)[:MAX_REQUEST_CHARACTERS])
    assert len(str(answer)) < 10_000


@pytest.mark.parametrize(
    "text",
    [
        "Leaving Dallas on March 4 with my wife and back on March 8, two Florida cities, no flights, under $900 each",
        "Helsinki from Monday 3 May for two nights, a private room, no museums and nothing before 10, we love sushi",
    ],
)
def test_a_strange_word_is_never_swallowed(read, text):
    words = text.split()
    for at in range(len(words) + 1):
        reading = read(" ".join([*words[:at], "quokka", *words[at:]]))
        if reading.request:
            assert "quokka" in f"{reading.request.model_dump(exclude={'quotes'})} {reading.unhandled}", words[:at]
