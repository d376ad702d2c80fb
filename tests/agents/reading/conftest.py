import dataclasses
import importlib.util
import sys
from pathlib import Path

import pytest

from triflow_graph.agents.reading.interpreter import RuleInterpreter


def _load_benchmark():
    spec = importlib.util.spec_from_file_location("wording", Path(__file__).parents[3] / "benchmarks" / "wording.py")
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture(scope="session")
def wording():
    """The wording benchmark: its cities, its labelled requests and its judge."""
    return _load_benchmark()


@pytest.fixture(scope="session")
def read(wording):
    """Reads on Monday 1 February 2027."""
    return lambda text, **changes: RuleInterpreter().read(text, dataclasses.replace(wording.SITUATION, **changes))
