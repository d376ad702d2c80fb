import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.update(LANGSMITH_TRACING="false", LANGGRAPH_CLI_NO_ANALYTICS="1", LANGGRAPH_NO_VERSION_CHECK="true")
for name in ("TRIFLOW_MODEL", "OPENAI_API_KEY", "OPENAI_BASE_URL", "TRIFLOW_TRANSITOUS_URL", "TRIFLOW_NATIONALITY"):
    os.environ.pop(name, None)

# No test reads the user's own pack, or asks a public service.
_HOME = tempfile.TemporaryDirectory()
os.environ["TRIFLOW_HOME"] = _HOME.name
os.environ.update({f"TRIFLOW_{name}_URL": "off" for name in ("OVERPASS", "WIKIVOYAGE", "WIKIDATA")})
os.environ.update({f"TRIFLOW_{name}_URL": "off" for name in ("OPEN_METEO", "LITEAPI", "DUFFEL", "MOTIS")})

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The benchmark and map data, which is not ours to distribute."""
    folder = Path(os.environ.get("TRIFLOW_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        (pytest.fail if "TRIFLOW_TEST_DATA" in os.environ else pytest.skip)(
            f"no test data in {folder}; see CONTRIBUTING.md"
        )
    return folder


@pytest.fixture(scope="session")
def travelplanner_pack(shared_data, tmp_path_factory):
    from triflow_graph.tools.importers.travelplanner import import_travelplanner

    pack = tmp_path_factory.mktemp("packs") / "travelplanner.pack"
    import_travelplanner(shared_data / "travelplanner" / "database", pack)
    return pack
