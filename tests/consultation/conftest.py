import pytest


@pytest.fixture(autouse=True)
def in_utc(zone):
    """Times are shown in the computer's zone, so every test has the same one."""
