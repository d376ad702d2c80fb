import datetime as dt

import pytest

from support.chinatravel import write_database
from triflow_graph.bench.batch import plan_options
from triflow_graph.tools.importers.chinatravel import import_chinatravel
from triflow_graph.tools.pack.reader import open_pack


@pytest.fixture(scope="session")
def sandbox_pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sandbox")
    import_chinatravel(write_database(folder / "database"), folder / "pack")
    return open_pack(folder / "pack")


@pytest.fixture(scope="session")
def options(sandbox_pack):
    return plan_options(sandbox_pack.path, "", "chinatravel", dt.date(2027, 5, 3))


@pytest.fixture(scope="session")
def authors_pack(shared_data, tmp_path_factory):
    pack = tmp_path_factory.mktemp("packs") / "chinatravel.pack"
    import_chinatravel(shared_data / "chinatravel" / "database", pack)
    return pack
