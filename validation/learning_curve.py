"""Learns from growing numbers of IST hospitals, and tests on others.

    uv run --extra dev python validation/learning_curve.py DATA_FOLDER

Both sets come from the hospitals that the shipped knowledge was not counted from.
"""

import sys
from pathlib import Path

import numpy as np
from halves import select_half, select_rows

import microstroke
from microstroke.auditing.figures import compute_bleed_figures
from microstroke.learning.blind_spots import find_blind_spots
from microstroke.learning.counting import count_cases
from microstroke.learning.proposal import build_learned_setting

SPLITS = 40
HOSPITALS = (0, 5, 10, 20, 40, 60)
FIGURES = ("bleed_auc", "bleed_log_loss", "bleed_calibration_slope")


def main(data: Path) -> None:
    audit = select_half(
        microstroke.audit(data / "ist.csv", profile="ist", by="site"), development=False
    )
    start, sites = audit.setting, audit.table.extras["site"].to_numpy()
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
