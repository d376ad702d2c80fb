import json

import pytest

from support.chinatravel import query
from triflow_graph.bench.chinatravel.queries import read_queries
from triflow_graph.errors import InputError


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_line_ending_and_spaces_round_a_city_are_read(tmp_path, newline):
    lines = (json.dumps(query(uid=uid) | {"start_city": " 南京 "}) for uid in ("a", "b"))
    (tmp_path / "queries").write_bytes(newline.join(lines).encode())
    assert [(one.uid, one.start_city) for one in read_queries(tmp_path / "queries")] == [("a", "南京"), ("b", "南京")]


def test_an_array_is_refused_as_one(tmp_path):
    (tmp_path / "queries").write_text(json.dumps([query()], indent=2))
    with pytest.raises(InputError, match="is a JSON array"):
        read_queries(tmp_path / "queries")
