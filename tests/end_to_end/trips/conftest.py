import pytest

from support.towns import write_towns


@pytest.fixture(scope="session")
def towns(tmp_path_factory):
    return write_towns(tmp_path_factory.mktemp("towns") / "towns.pack")
