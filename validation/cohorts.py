"""Measures the shipped knowledge on the real cohorts, beside models trained on each.

    uv run --extra dev python validation/cohorts.py DATA_FOLDER [--development]

Each cohort is halved. The development half shaped the model; the figures that are reported
come from the other half. The published cases are too few to halve.
"""

import argparse
from pathlib import Path

import numpy as np
from halves import audit_cohorts, select_half
from microstroke.inference.syndromes import find_possible_syndromes
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegressionCV
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import microstroke
from microstroke.auditing.audit import Audit
from microstroke.auditing.statistics import RankedScores, compare_aucs, estimate_share
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.findings import Measure
from microstroke.knowledge.stroke_types import INFARCTS, LABEL_CODES, TYPES
from microstroke.reports.figure_words import format_interval, format_with_counts

HOME_TRAINED = {
    "logistic": make_pipeline(
        StandardScaler(),
        LogisticRegressionCV(
            Cs=7, l1_ratios=[0], scoring="neg_log_loss", use_legacy_attributes=False
        ),
    ),
    "forest": RandomForestClassifier(300, min_samples_leaf=10, random_state=0, n_jobs=-1),
}


def build_features(audit: Audit) -> np.ndarray:
    """Build a matrix of the findings that the engine sees. An unknown number gets the median."""
    columns = []
    for name, codes in audit.table.cases.columns.items():
        if isinstance(audit.setting.knowledge.questionnaire.findings[name], Measure):
            columns.append(np.where(codes == 0, np.median(codes[codes > 0]), codes))
        else:
            columns += [codes == code for code in np.unique(codes[codes > 0])]
    return np.column_stack(columns).astype(float)


def compare_with_home_trained(whole: Audit, measured: Audit, label: str) -> None:
    """Print our AUC beside that of the best model trained on this cohort.

    The models are cross-validated on the whole cohort, and judged on the measured half.
    """
    labels, code = whole.table.labels, LABEL_CODES[label]
    positive = (labels & code != 0) & (labels | code == code)
    usable = whole.table.flow.kept & (positive | (labels & code == 0))
    judged = usable & measured.table.flow.kept
    chances = whole.replay.chances[[bool(code >> bit & 1) for bit in range(len(TYPES))]].sum(axis=0)
    ours, truth = chances[judged[whole.table.flow.kept]], positive[judged]

    folds, rivals = StratifiedKFold(5, shuffle=True, random_state=0), {}
    for name, model in HOME_TRAINED.items():
        fitted = cross_val_predict(
            model, build_features(whole)[usable], positive[usable], cv=folds, method="predict_proba"
        )
        rivals[name] = fitted[judged[usable], 1]
    name = max(rivals, key=lambda name: RankedScores.of(rivals[name], truth).auc.value or 0)
    own, home = (RankedScores.of(scores, truth).auc for scores in (ours, rivals[name]))
    gap = compare_aucs(ours, rivals[name], truth)
    print(
        f"  AUC {label:<12}{truth.sum():>4} of {len(truth):<5} ours {format_interval(own, 3)}, "
        f"{name} {format_interval(home, 3)}, difference {format_interval(gap, 3)}"
    )


def print_figures(audit: Audit, *names: str) -> None:
    for name in names:
        print(f"  {name:<28}{format_with_counts(audit.figures[name], 3)}")


def print_mean_infarct_auc(audit: Audit) -> None:
    """Print the infarcts' mean AUC, with a bootstrap interval as the three share their cases."""
    replay, random = audit.replay.take(audit.replay.exact), np.random.default_rng(0)

    def compute_mean_auc(rows: np.ndarray) -> float:
        labels, chances = replay.labels[rows], replay.chances[:, rows]
        return np.mean(
            [RankedScores.of(chances[i], labels == 1 << i).auc.value for i in range(len(INFARCTS))]
        )

    count = len(replay.labels)
    low, high = np.quantile(
        [compute_mean_auc(random.integers(0, count, count)) for _ in range(2000)], [0.025, 0.975]
    )
    print(f"  mean AUC {compute_mean_auc(np.arange(count)):.3f} ({low:.3f}-{high:.3f})")


def print_lenient_siriraj(audit: Audit) -> None:
    """Print how the Siriraj score does on cases of which few record all its items.

    An unrecorded item counts as absent, and an unrecorded diastolic pressure as 90.
    """
    knowledge = audit.setting.knowledge
    absent = dict.fromkeys(("vomiting", "headache", "diabetes"), "no")
    usual = absent | {"consciousness": "alert", "dbp": "90"}
    cases = audit.setting.prepare_cases(audit.cases)
    filled = Cases.repeating(knowledge.questionnaire.read(usual.items()), cases.count).columns
    cases = cases.updated(
        {n: np.where(cases[n] == 0, codes, cases[n]) for n, codes in filled.items()}
    )
    totals, truth = knowledge.scores["siriraj"].totals(cases), audit.replay.is_bleed
    flagged = [
        format_with_counts(estimate_share((totals[rows] > 1).sum(), rows.sum()))
        for rows in (truth, ~truth)
    ]
    print(
        f"  Siriraj: AUC {format_interval(RankedScores.of(totals, truth).auc, 3)}, flags", *flagged
    )


def compare_syndromes_with_ist(audit: Audit) -> None:
    """Print how often our syndrome agrees with IST's own.

    IST records no sensory loss, dysarthria or gaze deviation, so here they count as absent.
    """
    knowledge, table = audit.setting.knowledge, audit.table
    absent = [(name, "no") for name in ("sensory_loss", "dysarthria", "gaze_deviation")]
    filled = Cases.repeating(knowledge.questionnaire.read(absent), table.cases.count).columns
    possible = find_possible_syndromes(knowledge, table.cases.updated(filled))
    theirs = table.extras["STYPE"].replace("OTH", "none").to_numpy()
    among = np.any([rows & (theirs == name) for name, rows in possible.items()], axis=0)
    decided = np.sum(list(possible.values()), axis=0) == 1
    for title, rows in {"one syndrome": decided, "several possible": ~decided}.items():
        agreement = estimate_share(among[rows].sum(), rows.sum())
        print(f"  STYPE agrees, {title:<18}{format_with_counts(agreement, 3)}")


def main(data: Path, development: bool) -> None:
    print("Published cases")
    published = microstroke.audit(data / "published-cases.csv")
    print_figures(published, "accuracy", "top_two_accuracy", "calibration_slope", "bleed_auc")
    print_figures(published, "bleed_calibration_slope", "bleeds_warned", "infarcts_warned")
    print_lenient_siriraj(published)

    print("Invented cases, written and labelled by a language model")
    invented = microstroke.audit(Path(__file__).with_name("invented-cases.csv"))
    print_figures(select_half(invented, development), "accuracy", "calibration_slope", "bleed_auc")

    print("IST without prior CT")
    audits = audit_cohorts(data)
    ist, soop = audits["ist"], audits["soop"]
    compare_with_home_trained(ist, select_half(ist, development), "hemorrhagic")
    print_figures(
        select_half(ist, development),
        "bleed_calibration_slope",
        "bleed_calibration_intercept",
        "bleeds_warned",
        "infarcts_warned",
    )

    compare_syndromes_with_ist(microstroke.audit(data / "ist.csv", profile="ist", by="STYPE"))

    print("SOOP")
    for name in INFARCTS:
        compare_with_home_trained(soop, select_half(soop, development), name)
    print_mean_infarct_auc(select_half(soop, development))

    for name in ("nhamcs", "nhds"):
        print(name.upper())
        survey = audits[name]
        for label in ("ich", "sah"):
            compare_with_home_trained(survey, select_half(survey, development), label)
        print_figures(select_half(survey, development), "bleed_calibration_slope")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--development", action="store_true", help="measure the fitted halves")
    main(**vars(parser.parse_args()))
