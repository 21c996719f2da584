"""Prints how well the odds match real diagnoses, a model's judgments and the published ratios."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegressionCV
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import microstroke
from microstroke.auditing.figures import compute_bleed_figures
from microstroke.auditing.replay import Replay, Setting
from microstroke.auditing.statistics import Estimate, RankedScores, estimate_mean, estimate_share
from microstroke.inference.accounts import compute_probabilities, sum_log_accounts
from microstroke.inference.assessment import Assessment
from microstroke.inference.warnings import find_possible_syndromes
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Cases, Codes, Floats, Mask
from microstroke.knowledge.findings import Measure
from microstroke.knowledge.stroke_types import INFARCTS, LABEL_CODES, SITES, TYPES
from microstroke.patient.impression import form_impression
from microstroke.reports.figure_words import format_interval, format_with_counts
from validation.evidence import Evidence, Ratio, Sample, deny_blanks
from validation.misfit import BITS, ImpliedRatios

JUDGES_MIX = (0.21, 0.21, 0.18, 0.27, 0.13)  # as judge-instructions.txt states it
# An item that is not recorded counts as this in the Siriraj score.
SIRIRAJ_DEFAULTS = {"vomiting": "no", "headache": "no", "diabetes": "no"}
SIRIRAJ_DEFAULTS |= {"consciousness": "alert", "diastolic_bp": "90"}


def print_measures(
    by_fold: list[Knowledge], evidence: Evidence, diagnoses: Codes, rivals: bool
) -> None:
    """Print every figure, with each patient scored by the knowledge of that patient's fold."""
    published = replace(evidence.published, labels=diagnoses)
    _print_published(by_fold, published)
    for sample in evidence.cohorts:
        _print_cohort(by_fold[0], sample, replay_by_fold(by_fold, sample), rivals)
    print("Distance from a model's judgments, at the best mix of types (Kullback-Leibler)")
    for sample in (*evidence.judged, evidence.fresh, evidence.published):
        _print_figure(sample.name, _measure_distance(sample, replay_by_fold(by_fold, sample)))


def print_overstatements(knowledge: Knowledge, sample: Sample) -> None:
    """Print how often a type is given 10% or more where the judge gives it 2% or less."""
    assert sample.judgments is not None
    print(f"Invented, fully examined and {sample.name}: a type is overstated")
    priors = {"default prior": knowledge.prior().shares, "the judges' mix": JUDGES_MIX}
    for title, shares in priors.items():
        prior = replace(knowledge.prior(), shares=shares)
        chances = compute_probabilities(knowledge, prior, sample.cases)
        is_over = ((chances >= 0.1) & (sample.judgments.round(2) <= 0.02)).any(axis=0)
        _print_figure(title, estimate_share(is_over.sum(), sample.cases.count), format_with_counts)


def print_ratios(knowledge: Knowledge, ratios: list[Ratio]) -> None:
    """Print each published ratio beside the one that the odds imply, and that of ICH alone."""

    def imply(ratios: list[Ratio]) -> Floats:
        implied = ImpliedRatios(knowledge, ratios)
        return implied.compute(sum_log_accounts(knowledge.terms, knowledge.prior(), implied.cases))

    for study, members in groupby(ratios, lambda ratio: ratio.study):
        own = list(members)
        values, of_ich = imply(own), imply([replace(ratio, bleed="ich") for ratio in own])
        inside = [
            ratio.low <= value <= ratio.high for ratio, value in zip(own, values, strict=True)
        ]
        print(f"{study}: {sum(inside)} of {len(own)} inside")
        for ratio, value, ich, fits in zip(own, values, of_ich, inside, strict=True):
            published = f"{ratio.value:g} ({ratio.low:g}-{ratio.high:g})"
            alone = "" if ratio.bleed == "ich" else f"ICH alone {ich:.2f}"
            print(
                f"  {ratio.name:<38}{published:<20}{value:<6.2f}{'' if fits else 'out':<5}{alone}"
            )


def print_sites(knowledge: Knowledge, cases: Cases, sites: list[str], title: str) -> None:
    """Print how often the likeliest site is the given one, among the cases that have just one."""
    rows = [row for row, site in enumerate(sites) if site in SITES]
    patients = [Assessment(knowledge, knowledge.prior(), cases.answers(row)) for row in rows]
    likeliest = [max(SITES, key=patient.location.__getitem__) for patient in patients]
    is_right = np.array(likeliest) == np.array(sites)[rows]
    phrases = [form_impression(patient).territory for patient in patients]
    is_sure = [max(p.location.values()) >= knowledge.routine.sites.sure_at for p in patients]
    is_named = np.array(is_sure) & (np.array(phrases) != "")
    print(title)
    for words, marked in {
        "the likeliest site is right": is_right,
        "one site is named": is_named,
        "right when named": is_right[is_named],
    }.items():
        _print_figure(words, estimate_share(marked.sum(), len(marked)), format_with_counts)


def print_syndrome_agreement(knowledge: Knowledge, ist: Path) -> None:
    """Print how often our syndrome is IST's own. The signs that IST lacks count as absent."""
    table = microstroke.audit(ist, profile="ist", knowledge=knowledge, by="STYPE").table
    absent = [(name, "no") for name in ("sensory_loss", "dysarthria", "gaze_deviation")]
    filled = Cases.repeating(knowledge.questionnaire.read(absent), table.cases.count).columns
    possible = find_possible_syndromes(knowledge, table.cases.updated(filled))
    theirs = table.extras["STYPE"].replace("OTH", "none").to_numpy()
    agrees = np.any([rows & (theirs == name) for name, rows in possible.items()], axis=0)
    is_decided = np.sum(list(possible.values()), axis=0) == 1
    print("IST, where the signs allow one syndrome")
    share = estimate_share(agrees[is_decided].sum(), is_decided.sum())
    _print_figure("it is the trial's own", share, format_with_counts)


def replay_by_fold(by_fold: list[Knowledge], sample: Sample) -> Replay:
    labels = np.zeros(sample.cases.count, np.uint8) if sample.labels is None else sample.labels
    replays = [
        Setting(k, replace(k.prior(), among=sample.types)).replay(sample.cases, labels)
        for k in by_fold
    ]
    fired = {
        name: np.choose(sample.folds, [replay.fired[name] for replay in replays])
        for name in replays[0].fired
    }
    return Replay(labels, np.choose(sample.folds, [replay.chances for replay in replays]), fired)


def _adopt_own_mix(knowledge: Knowledge, replay: Replay) -> Replay:
    """Return the odds under the cases' own mix of types. A coarse label is divided evenly."""
    mix = ((replay.labels >> BITS & 1) / np.bitwise_count(replay.labels)).sum(axis=1)
    chances = replay.chances * (mix / knowledge.prior().shares)[:, None]
    return Replay(replay.labels, chances / chances.sum(axis=0), {})


def _print_published(by_fold: list[Knowledge], sample: Sample) -> None:
    knowledge, replay = by_fold[0], replay_by_fold(by_fold, sample)
    is_ich, is_infarct = replay.labels == LABEL_CODES["ich"], ~replay.is_bleed
    either = is_ich | is_infarct

    def print_aucs(title: str, scores: Floats) -> None:
        _print_figure(f"{title}AUC, bleed", RankedScores.of(scores, replay.is_bleed).auc)
        of_ich = RankedScores.of(scores[either], is_ich[either]).auc
        _print_figure(f"{title}AUC, ICH against infarct", of_ich)

    def print_share(title: str, marked: Mask, among: Mask) -> None:
        _print_figure(
            title, estimate_share((marked & among).sum(), among.sum()), format_with_counts
        )

    def print_odds(title: str, odds: Replay) -> None:
        print_aucs(title, odds.bleed_chance)
        _print_figure(f"{title}log loss", estimate_mean(-np.log(odds.label_chance)))
        print_share(f"{title}five-type accuracy", odds.right, odds.exact)
        print_share(f"{title}ICH leads", odds.right, is_ich)

    print(f"Published cases ({sample.cases.count})")
    print_odds("", replay)
    denied = replay_by_fold(by_fold, replace(sample, cases=deny_blanks(knowledge, sample.cases)))
    for title, odds in {"": replay, "blanks denied: ": denied}.items():
        own = _adopt_own_mix(knowledge, odds)
        _print_figure(f"{title}log loss, own mix", estimate_mean(-np.log(own.label_chance)))
        print_share(
            f"{title}ICH taken for SAH, own mix", own.predicted == TYPES.index("sah"), is_ich
        )
    print_odds("blanks denied: ", denied)
    _print_figure(
        "slope, bleed", compute_bleed_figures(replay).estimates["bleed_calibration_slope"]
    )
    print_share("ICH warned", replay.warned, is_ich)
    print_share("bleeds warned", replay.warned, replay.is_bleed)
    print_share("infarcts warned", replay.warned, is_infarct)

    usual = Cases.repeating(knowledge.questionnaire.read(SIRIRAJ_DEFAULTS.items())).columns
    cases = sample.cases
    cases = cases.updated({n: np.where(cases[n] == UNKNOWN, c, cases[n]) for n, c in usual.items()})
    siriraj = knowledge.scores["siriraj"].totals(cases)
    print_aucs("Siriraj: ", siriraj)
    print_share("Siriraj: ICH flagged", siriraj > 1, is_ich)
    print_share("Siriraj: infarcts flagged", siriraj > 1, is_infarct)
    assert sample.judgments is not None
    print_odds("blind reader: ", Replay(replay.labels, sample.judgments, {}))


def _print_cohort(knowledge: Knowledge, sample: Sample, replay: Replay, rivals: bool) -> None:
    print(f"{sample.name} ({sample.cases.count})")
    for name in sample.measured:
        code = LABEL_CODES[name]
        positive = replay.labels | code == code
        rows = positive | (replay.labels & code == 0)
        chances = (replay.chances * (code >> BITS & 1)).sum(axis=0)
        _print_figure(f"AUC, {name}", RankedScores.of(chances[rows], positive[rows]).auc)
        if rivals:
            _print_figure(
                "  home-trained", _train_rivals(knowledge, sample.take(rows), positive[rows])
            )
    if sample.types != INFARCTS:
        figures = compute_bleed_figures(replay).estimates
        _print_figure("slope, bleed", figures["bleed_calibration_slope"])
        for title, among in {"bleeds": replay.is_bleed, "infarcts": ~replay.is_bleed}.items():
            _print_figure(
                f"{title} warned", estimate_share(replay.warned[among].sum(), among.sum())
            )


def _train_rivals(knowledge: Knowledge, sample: Sample, truth: Mask) -> Estimate:
    """Return the better AUC of a regression and a forest, cross-validated on the same folds."""
    columns = []
    for name, codes in sample.cases.columns.items():
        known = codes[codes != UNKNOWN]
        if isinstance(knowledge.questionnaire.findings[name], Measure):
            columns.append(np.where(codes == UNKNOWN, np.median(known), codes))
        else:
            columns += [codes == code for code in np.unique(known)]
    features, folds = np.column_stack(columns).astype(float), PredefinedSplit(sample.folds)
    regression = LogisticRegressionCV(
        Cs=7, l1_ratios=[0], scoring="neg_log_loss", use_legacy_attributes=False
    )
    models = [
        make_pipeline(StandardScaler(), regression),
        RandomForestClassifier(200, min_samples_leaf=10, random_state=0),
    ]
    chances = (
        cross_val_predict(m, features, truth, cv=folds, method="predict_proba") for m in models
    )
    aucs = [RankedScores.of(own[:, 1], truth).auc for own in chances]
    return max(aucs, key=lambda auc: auc.value or 0)


def _measure_distance(sample: Sample, replay: Replay) -> Estimate:
    assert sample.judgments is not None
    chances = replay.chances
    for _ in range(50):  # the judges assumed another mix of types
        chances = chances * (sample.judgments.sum(axis=1) / chances.sum(axis=1))[:, None]
        chances /= chances.sum(axis=0)
    return estimate_mean((sample.judgments * np.log(sample.judgments / chances)).sum(axis=0))


def _print_figure(
    title: str, figure: Estimate, write: Callable[[Estimate, int], str] = format_interval
) -> None:
    print(f"  {title:<44}{write(figure, 3)}")
