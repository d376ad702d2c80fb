"""Opt-in: set TRIFLOW_REAL_MODEL and TRIFLOW_REAL_BASE_URL, and TRIFLOW_REAL_API_KEY if the server needs one."""

import os
import runpy
from pathlib import Path

import pytest

MODEL, URL = os.environ.get("TRIFLOW_REAL_MODEL"), os.environ.get("TRIFLOW_REAL_BASE_URL")

if MODEL and URL:
    benchmark = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "real_model.py"))

    @pytest.mark.parametrize("text", benchmark["REQUESTS"])
    def test_a_real_model_reads_no_worse_than_the_rules_and_its_plan_is_valid(text, monkeypatch):
        monkeypatch.setenv("OPENAI_BASE_URL", URL)
        monkeypatch.setenv("OPENAI_API_KEY", os.environ.get("TRIFLOW_REAL_API_KEY", ""))
        row = benchmark["measure"](MODEL, text, benchmark["REQUESTS"][text])
        rules, both = row["fields"]["the rules alone"], row["fields"]["both, as planned"]
        assert both["right"] >= rules["right"]
        assert row["passed"] or (row["status"] == "needs_input" and not rules["right"])
        assert all(row["stage_calls"]) or not row["passed"]
        assert len(row["fallbacks"]) < row["calls"]
