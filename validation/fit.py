"""Rebuilds the counted and fitted numbers in knowledge/frequencies.yaml, or measures the method.

    uv run --extra dev python -m validation.fit DATA_FOLDER [--check | --cross-validate]

evidence.yaml lists what the tables are fitted to.
"""

import argparse
from pathlib import Path

from microstroke import load_knowledge
from microstroke.knowledge.base import Knowledge
from validation.counting import FOLDS, count_patterns, read_counted_patients, recount_tables
from validation.evidence import HERE, Evidence, read_cases, read_evidence, read_rows
from validation.measures import (
    print_measures,
    print_overstatements,
    print_ratios,
    print_sites,
    print_syndrome_agreement,
)
from validation.misfit import SignPatterns
from validation.solver import fit_tables, swap_tables

FREQUENCIES = HERE.parent / "knowledge" / "frequencies.yaml"


def rebuild_tables(
    knowledge: Knowledge, text: str, evidence: Evidence, data: Path, held_out: int | None = None
) -> str:
    """Count and fit the tables anew, from every patient who is not in the held-out fold."""
    patients = read_counted_patients(data, held_out)
    patterns = SignPatterns(knowledge, count_patterns(patients), evidence.patterns_worth)
    return fit_tables(knowledge, recount_tables(text, patients), evidence, patterns, held_out)


def main(data: Path, check: bool, cross_validate: bool, measure: Path | None) -> None:
    knowledge, text = load_knowledge(), FREQUENCIES.read_text("utf-8")
    evidence, diagnoses = read_evidence(knowledge, data)
    if cross_validate or measure:
        if measure:
            knowledge = load_knowledge(measure)
            by_fold = [knowledge] * FOLDS
        else:
            texts = (rebuild_tables(knowledge, text, evidence, data, fold) for fold in range(FOLDS))
            by_fold = [swap_tables(knowledge, own) for own in texts]
        print_measures(by_fold, evidence, diagnoses, rivals=cross_validate)
        print_overstatements(knowledge, evidence.fresh)
        rows = read_rows(data / "located-cases.csv")
        print_sites(
            knowledge, read_cases(rows, knowledge), [r["lesion"] for r in rows], "Located cases"
        )
        print_ratios(knowledge, evidence.ratios)
        print_syndrome_agreement(knowledge, data / "ist.csv")
    elif not check:
        FREQUENCIES.write_text(rebuild_tables(knowledge, text, evidence, data), "utf-8")
    elif rebuild_tables(knowledge, text, evidence, data) != text:
        raise SystemExit(f"{FREQUENCIES.name} does not match the evidence")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds ist.csv and the others")
    jobs = parser.add_mutually_exclusive_group()
    jobs.add_argument("--check", action="store_true", help="only say whether the file is current")
    jobs.add_argument(
        "--cross-validate", action="store_true", help="measure on patients left out of each fit"
    )
    jobs.add_argument(
        "--measure",
        type=Path,
        metavar="KNOWLEDGE",
        help="measure a knowledge folder as it is, which flatters one that was fitted to this data",
    )
    main(**vars(parser.parse_args()))
