import pytest

from support.checked_towns import TODAY, write_towns
from triflow_graph import check


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    pack = write_towns(tmp_path_factory.mktemp("towns") / "towns.pack")
    return lambda plan, request=None, **options: check(plan, request, data=pack, **{"today": TODAY, **options})
