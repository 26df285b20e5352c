"""What becomes of a browser test on a machine that lacks something."""

import os

import pytest


def give_up(reason):
    """Skip the test, or fail it where browser tests are required."""
    if os.environ.get("POWARGRID_REQUIRE_BROWSER") == "1":
        pytest.fail(reason)
    pytest.skip(reason)
