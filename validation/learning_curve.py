"""Learns from growing numbers of IST hospitals, and tests on others.

    uv run --extra dev python -m validation.learning_curve DATA_FOLDER

It starts from tables fitted without IST's diagnoses, and uses no hospital that was counted.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

import microstroke
from microstroke.auditing.audit import Audit
from microstroke.auditing.figures import compute_bleed_figures
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Mask
from microstroke.learning.blind_spots import find_blind_spots
from microstroke.learning.counting import count_cases
from microstroke.learning.proposal import build_learned_setting
from validation.counting import is_counted
from validation.evidence import read_evidence
from validation.fit import FREQUENCIES, rebuild_tables
from validation.solver import swap_tables

SPLITS = 40
HOSPITALS = (0, 5, 10, 20, 40, 60)
FIGURES = ("bleed_auc", "bleed_log_loss", "bleed_calibration_slope")


def fit_without_ist(data: Path) -> Knowledge:
    knowledge = microstroke.load_knowledge()
    evidence, _ = read_evidence(knowledge, data)
    others = replace(evidence, cohorts=[c for c in evidence.cohorts if "IST" not in c.name])
    text = rebuild_tables(knowledge, FREQUENCIES.read_text("utf-8"), others, data)
    return swap_tables(knowledge, text)


def select_rows(audit: Audit, rows: Mask) -> Audit:
    flow = replace(audit.table.flow, kept=audit.table.flow.kept & rows)
    return replace(audit, table=replace(audit.table, flow=flow))


def main(data: Path) -> None:
    knowledge = fit_without_ist(data)
    audit = microstroke.audit(data / "ist.csv", profile="ist", by="site", knowledge=knowledge)
    start, sites = audit.setting, audit.table.extras["site"].to_numpy()
    audit = select_rows(audit, np.array([not is_counted(site) for site in sites]))
    random, names = np.random.default_rng(0), np.unique(sites[audit.table.flow.kept])
    results = np.zeros((SPLITS, len(HOSPITALS), len(FIGURES) + 2))
    for split in range(SPLITS):
        order = random.permutation(names)
        tested = select_rows(audit, np.isin(sites, order[max(HOSPITALS) :]))
        for step, count in enumerate(HOSPITALS):
            taught = select_rows(audit, np.isin(sites, order[:count]))
            labels, blind = taught.replay.labels, find_blind_spots(taught)
            counts = count_cases(start.knowledge, start.prior, taught.cases, labels, 1, blind)
            replay = build_learned_setting(start, counts).replay(tested.cases, tested.replay.labels)
            figures = compute_bleed_figures(replay).estimates
            results[split, step] = (
                taught.scored,
                tested.scored,
                *(figures[n].value for n in FIGURES),
            )
    print(f"{len(names)} hospitals, mean of {SPLITS} random splits")
    print("hospitals, cases learned, cases tested,", ", ".join(FIGURES))
    for count, (learned, judged, *values) in zip(HOSPITALS, np.nanmean(results, 0), strict=True):
        print(f"{count:>3} {learned:5.0f} {judged:5.0f}", *(f"{value:.3f}" for value in values))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
