"""Rebuilds every counted or fitted number in knowledge/frequencies.yaml.

    uv run --extra dev python validation/rebuild.py DATA_FOLDER [--check]

Only the development halves are used, so that the others can measure the result.
"""

import argparse
import sys
from pathlib import Path

from count_tables import FREQUENCIES, recount_tables
from fit_weights import refit_weights


def main(data: Path, check: bool) -> None:
    for rebuild in (recount_tables, refit_weights):
        text = rebuild(data)
        if not check:
            FREQUENCIES.write_text(text, encoding="utf-8")
        elif text != FREQUENCIES.read_text(encoding="utf-8"):
            sys.exit(f"{FREQUENCIES.name} does not match the data")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds ist.csv and the others")
    parser.add_argument("--check", action="store_true", help="only say whether the file is current")
    main(**vars(parser.parse_args()))
