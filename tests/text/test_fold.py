"""One spelling for a name."""

import pytest

from triflow_graph.text.names import fold


@pytest.mark.parametrize(
    ("name", "folded"),
    [("  Pier  39 ", "pier 39"), ("Joe's_Bar-B", "joes bar b"), ("Café\tStraße", "cafe strasse"), (" ", "")],
)
def test_a_name_is_folded_to_lower_case_words(name, folded):
    assert fold(name) == folded
