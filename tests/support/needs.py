"""Tests that need a service, a browser or an extra."""

import os

import pytest


def need(available, reason):
    """Skips on a bare machine. The project's CI provides everything, so there a lack is a failure."""
    if not available:
        (pytest.fail if os.environ.get("TRIFLOW_REQUIRE_ALL") else pytest.skip)(reason)
