"""Removes each safety control from a copy of the project, and checks that its test then fails.

    uv run --extra dev python tests/controls/remove.py [TEST ...]

The removals are in removals.yaml. It exits with 1 if any test passes without its control.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
REMOVALS = yaml.safe_load(Path(__file__).with_name("removals.yaml").read_text("utf-8"))
COPIED = ("microstroke", "knowledge", "registry", "tests")
TESTS_FAILED = 1  # pytest has other exit codes for errors of its own, and for finding no test


def fails_without_control(copy, test, file, old, new):
    text = (copy / file).read_text("utf-8")
    assert old in text, f"{file} no longer holds {old!r}"
    home = next(p for p in copy.rglob("test_*.py") if f"def {test}(" in p.read_text("utf-8"))
    (copy / file).write_text(text.replace(old, new), "utf-8")
    environment = os.environ | {"PYTHONPATH": str(copy), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "pytest", "-x", f"{home}::{test}"]
    result = subprocess.run(command, cwd=copy, env=environment, capture_output=True)
    (copy / file).write_text(text, "utf-8")
    return result.returncode == TESTS_FAILED


def main(wanted):
    toothless = 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        shutil.copy(ROOT / "pyproject.toml", copy)
        for name in COPIED:
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        for test in wanted or REMOVALS:
            for removal in REMOVALS[test]:
                failed = fails_without_control(copy, test, *removal)
                toothless += not failed
                print(
                    "fails, as it should:" if failed else "STILL PASSES:",
                    test,
                    removal[0],
                    flush=True,
                )
    return 1 if toothless else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
