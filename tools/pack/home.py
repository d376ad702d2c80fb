"""The pack that is used when none is named."""

import os
from importlib import resources
from pathlib import Path

from platformdirs import user_data_path

BUNDLED_PACK = Path(str(resources.files("triflow_graph.data") / "bundled.sqlite"))
HOME_VARIABLE = "TRIFLOW_HOME"


def own_pack() -> Path:
    """Where the user's own pack is kept. It is made, as a copy of the bundled one, when it is first added to."""
    folder = os.environ.get(HOME_VARIABLE) or user_data_path("triflow", appauthor=False)
    return Path(folder).expanduser() / "cities.pack"


def default_pack() -> Path:
    """The user's own pack once there is one, and until then the bundled one."""
    own = own_pack()
    return own if own.exists() else BUNDLED_PACK
