"""The manual's links lead somewhere, and its examples of rules and policies run."""

import re
from pathlib import Path

import pytest

from triflow_graph import build_graph

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", ["README.md", "docs/constraints.md", "docs/trips.md", "docs/tools.md"])
def test_python_examples_plan_a_trip(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        names = {}
        exec(example, names)  # noqa: S102
        assert names["result"].ok


def test_the_diagram_is_that_of_the_graph():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    assert build_graph().get_graph(xray=True).draw_mermaid(with_styles=False).strip() in page


def test_ci_runs_the_test_command_of_the_readme():
    command = next(line for line in (ROOT / "README.md").read_text(encoding="utf-8").splitlines() if "pytest" in line)
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")
