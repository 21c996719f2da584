"""Keeps the hazard log, its tests and removals.yaml in step. remove.py does the removing."""

import re

from tests.conftest import ROOT
from tests.controls.remove import REMOVALS

NAMED = set(re.findall(r"`(test_\w+)`", (ROOT / "docs" / "safety.md").read_text("utf-8")))


def test_every_test_that_the_hazard_log_names_exists():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    assert NAMED and set(re.findall(r"def (test_\w+)", source)) >= NAMED


def test_each_has_a_removal_that_still_fits_the_code():
    assert REMOVALS.keys() == NAMED
    for removals in REMOVALS.values():
        for file, old, _ in removals:
            assert old in (ROOT / file).read_text("utf-8"), (file, old)
