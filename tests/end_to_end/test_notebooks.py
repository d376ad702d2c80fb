"""Each notebook runs as it stands, and is committed with outputs that are fit to publish."""

import json
import re
from importlib.util import find_spec
from pathlib import Path

import pytest

from support.needs import need

FOLDER = Path(__file__).parents[2] / "notebooks"
# What each notebook sets out to show, as it appears in the outputs.
SHOWS = {
    "1-first-trip": ("<table>", "OpenStreetMap", "What would work instead", "Loads back the same: True"),
    "2-three-stages": ("Not among the options", "with the witness: planned", "image/png"),
    "3-your-own": ("no meal is seafood", "suits your wishes", "Agents: scripted"),
    "4-benchmarks": ("no witness", "image/png"),
    "5-wishes": ("recorded model, step by step", "wishes met", "No se cumple"),
}
MACHINE_PATH = re.compile(r"/(?:home|root|tmp|opt|work|Users|var)/|[A-Z]:\\\\Users")


def assert_reads_well(notebook, name):
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell["outputs"]]
    assert [one for one in outputs if one["output_type"] == "error" or one.get("name") == "stderr"] == []
    text = re.sub(r'(?<="image/png": )"[^"]*"', "", json.dumps(outputs))
    assert [fact for fact in SHOWS[name] if fact not in text] == []
    assert MACHINE_PATH.findall(text) == []


@pytest.mark.parametrize("name", [path.stem for path in sorted(FOLDER.glob("*.ipynb"))])
def test_is_committed_with_its_outputs(name):
    assert_reads_well(json.loads((FOLDER / f"{name}.ipynb").read_text(encoding="utf-8")), name)


@pytest.mark.parametrize("name", SHOWS)
def test_runs(name):
    need(all(map(find_spec, ("nbclient", "ipykernel", "pandas", "matplotlib"))), "the notebooks extra is not installed")
    import nbformat
    from nbclient import NotebookClient

    notebook = nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": FOLDER}}).execute()
    assert_reads_well(notebook, name)
