from pathlib import Path

import pytest

from triflow_graph.agents.reading.gist import LIKELY, MEANINGS, meant
from triflow_graph.agents.reading.sheet import Sheet


def found(text):
    sheet = Sheet(text)
    return [(gist.meaning, sheet.quote(gist.span)) for gist in meant(sheet, *MEANINGS[1:], least=LIKELY)]


def test_every_meaning_has_its_examples():
    folder = Path(__file__).parents[3] / "scripts" / "meanings"
    assert sorted(path.stem for path in folder.glob("*.txt")) == sorted(MEANINGS)


def test_each_remark_has_its_own_meaning_and_words():
    text = "Porto in June. We have our own place to sleep. Entry fees should stay under 70 euros altogether."
    assert found(text)[-2:] == [
        ("own_bed", "We have our own place to sleep"),
        ("sights_money", "Entry fees should stay under 70 euros altogether"),
    ]


@pytest.mark.parametrize(
    "text", ["We adore old churches and jazz", "Wir brauchen kein Hotel und keine Rückfahrt", "", "?!"]
)
def test_other_words_have_no_meaning(text):
    assert found(text) == []
