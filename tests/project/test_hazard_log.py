"""Keeps the hazard log and its tests in step."""

import re

import yaml

from tests.conftest import ROOT

TESTS = yaml.safe_load((ROOT / "tests" / "project" / "hazards.yaml").read_text("utf-8"))


def test_every_hazard_in_the_log_has_tests():
    log = (ROOT / "docs" / "safety.md").read_text("utf-8")
    assert re.findall(r"(?m)^\| (.+?) \|.*\| \d, \d \|$", log) == list(TESTS)
    assert all(TESTS.values())


def test_every_test_of_a_hazard_exists():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    named = {name for names in TESTS.values() for name in names}
    assert named - set(re.findall(r"def (test_\w+)", source)) == set()
