import pytest

from triflow_graph import InputError
from triflow_graph.text.calendar import month_number
from triflow_graph.text.clock import read_clock
from triflow_graph.text.currencies import currency_meant
from triflow_graph.text.documents import decode, parse_json
from triflow_graph.text.lists import listed
from triflow_graph.text.numbers import ordinal, small_number


@pytest.mark.parametrize(
    ("written", "minute", "settled"),
    [
        ("9", 540, False),
        ("09:30", 570, True),
        ("9.30pm", 1290, True),
        ("12 a.m.", 0, True),
        ("12 noon", 720, True),
        ("14h30", 870, True),
        ("9 Uhr", 540, True),
        ("quarter to 8 in the evening", 1185, True),
    ],
)
def test_clock_times(written, minute, settled):
    found = read_clock(written)
    assert (found.minute, found.settled) == (minute, settled)


@pytest.mark.parametrize("written", ["25:00", "9:75", "14am", "soon", ""])
def test_what_no_clock_shows(written):
    assert read_clock(written) is None


def test_months_in_five_languages_but_not_an_ambiguous_stump():
    assert [month_number(word) for word in ("sept", "marz", "aout", "ene", "giugno", "jui")] == [9, 3, 8, 1, 6, None]


@pytest.mark.parametrize(
    ("mark", "local", "code"),
    [("$", "MXN", "MXN"), ("$", "EUR", "USD"), ("US$", "MXN", "USD"), ("₱", "EUR", "PHP"), ("apples", "EUR", None)],
)
def test_a_mark_means_the_local_currency_only_if_it_can(mark, local, code):
    assert currency_meant(mark, local) == code


def test_numbers_and_lists():
    assert [small_number(word) for word in ("3", "3rd", "Three", "third", "tree")] == [3, 3, 3, 3, None]
    assert [ordinal(number) for number in (1, 11, 22, 113)] == ["1st", "11th", "22nd", "113th"]
    assert listed("ABCABDEF") == "A, B, C, D and 2 more"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_a_short_file_reads_the_same_in_each_encoding(encoding):
    assert decode("Café Töölö, 5 €".encode(encoding)).text == "Café Töölö, 5 €"


def test_brackets_inside_a_string_are_not_nesting():
    assert parse_json('["' + "[" * 100 + '"]', "The file") == ["[" * 100]
    with pytest.raises(InputError, match="nested deeper"):
        parse_json("[" * 100 + "]" * 100, "The file")
