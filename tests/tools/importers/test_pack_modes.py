import stat

import pytest

from triflow_graph.errors import InputError
from triflow_graph.tools.importers.csv import import_csv


@pytest.fixture
def table(tmp_path):
    (tmp_path / "sights.csv").write_text("name,city\nTower,Lisbon\n")
    import_csv(tmp_path / "sights.csv", tmp_path / "my.pack")
    return tmp_path / "sights.csv"


def test_a_private_pack_stays_private(table, tmp_path):
    pack = tmp_path / "my.pack"
    pack.chmod(0o600)
    import_csv(table, pack)
    assert stat.S_IMODE(pack.stat().st_mode) == 0o600


def test_a_read_only_pack_is_refused_and_left_alone(table, tmp_path):
    pack = tmp_path / "my.pack"
    pack.chmod(0o400)
    before = pack.read_bytes()
    table.write_text("name,city\nGate,Lisbon\n")
    with pytest.raises(InputError, match="read-only"):
        import_csv(table, pack)
    assert pack.read_bytes() == before
