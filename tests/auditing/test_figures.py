import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import bootstrap
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

from microstroke import audit
from microstroke.auditing import statistics
from microstroke.auditing.calibration import estimate_calibration
from microstroke.auditing.figures import compute_one_type_figures, compute_type_figures
from microstroke.auditing.replay import Replay
from microstroke.knowledge.stroke_types import TYPES
from tests.helpers import as_csv, invented_rows


@pytest.fixture(scope="module")
def result(knowledge, tmp_path_factory):
    path = tmp_path_factory.mktemp("cases") / "cases.csv"
    path.write_text(as_csv(invented_rows(knowledge, 1500, known=0.5)))
    return audit(path)


def value_and_interval(estimate):
    return pytest.approx((estimate.value, estimate.low, estimate.high), abs=2e-4)


def test_five_type_figures_match_scikit_learn(result):
    cases, figures = result.scored_cases(), {name: e.value for name, e in result.figures.items()}
    truth, led = (
        [TYPES.index(name) for name in cases[column]] for column in ("diagnosis", "predicted")
    )
    chances = cases.select(f"p_{name}" for name in TYPES).to_numpy()
    assert led == chances.argmax(axis=1).tolist()
    assert figures["accuracy"] == pytest.approx(metrics.accuracy_score(truth, led))
    assert figures["top_two_accuracy"] == pytest.approx(
        metrics.top_k_accuracy_score(truth, chances)
    )
    assert figures["log_loss"] == pytest.approx(metrics.log_loss(truth, chances))
    assert figures["brier"] == pytest.approx(((chances - np.eye(5)[truth]) ** 2).sum(axis=1).mean())
    assert [list(row.values()) for row in result.confusion.values()] == metrics.confusion_matrix(
        truth, led
    ).tolist()
    for index, name in enumerate(TYPES):
        actual, called = np.equal(truth, index), np.equal(led, index)
        assert [
            figures[f"{name}_{f}"] for f in ("sensitivity", "specificity", "ppv", "npv", "auc")
        ] == pytest.approx(
            [
                metrics.recall_score(actual, called),
                metrics.recall_score(~actual, ~called),
                metrics.precision_score(actual, called),
                metrics.precision_score(~actual, ~called),
                metrics.roc_auc_score(actual, chances[:, index]),
            ]
        )


def test_bleed_figures_match_scikit_learn(result):
    truth, chance = result.replay.is_bleed, result.replay.bleed_chance
    assert result.figures["bleed_auc"].value == pytest.approx(metrics.roc_auc_score(truth, chance))
    assert result.figures["bleed_brier"].value == pytest.approx(
        metrics.brier_score_loss(truth, chance)
    )
    assert result.figures["bleed_log_loss"].value == pytest.approx(metrics.log_loss(truth, chance))
    point = next(p for p in result.curves["bleed_decision"] if p["threshold"] == 0.2)
    acted = chance >= 0.2
    assert point["net_benefit"] == pytest.approx(
        (acted & truth).mean() - (acted & ~truth).mean() / 4
    )


@pytest.mark.parametrize("count", [300, 60_000])
def test_calibration_matches_statsmodels(count):
    random = np.random.default_rng(0)
    log_odds = random.normal(-1, 2, count)
    truth = random.random(count) < 1 / (1 + np.exp(-0.6 * log_odds - 0.3))
    ours = estimate_calibration(statistics.RankedScores.of(1 / (1 + np.exp(-log_odds)), truth))
    slope = sm.GLM(truth, sm.add_constant(log_odds), sm.families.Binomial()).fit()
    level = sm.GLM(truth, np.ones(count), sm.families.Binomial(), offset=log_odds).fit()
    assert (slope.params[1], *slope.conf_int()[1]) == value_and_interval(ours["calibration_slope"])
    assert (level.params[0], *level.conf_int()[0]) == value_and_interval(
        ours["calibration_intercept"]
    )


@pytest.mark.parametrize(("count", "n"), [(0, 10), (17, 27), (182, 250), (50, 50)])
def test_shares_have_wilsons_interval(count, n):
    assert (count / n, *proportion_confint(count, n, method="wilson")) == value_and_interval(
        statistics.estimate_share(count, n)
    )


def test_auc_intervals_match_the_bootstrap_also_with_ties():
    random = np.random.default_rng(0)
    truth = random.random(600) < 0.3
    first = (truth + random.normal(size=600)).round()
    second = first + random.normal(size=600)

    def resampled(figure):
        found = bootstrap(
            (truth, first, second),
            figure,
            paired=True,
            n_resamples=500,
            method="percentile",
            rng=random,
        )
        return pytest.approx((figure(truth, first, second), *found.confidence_interval), abs=0.008)

    alone, paired = (
        statistics.RankedScores.of(first, truth).auc,
        statistics.compare_aucs(first, second, truth),
    )

    def auc(truth, scores):
        return np.sign(scores[truth == 1, None] - scores[truth == 0]).mean() / 2 + 0.5

    assert auc(truth, first) == pytest.approx(metrics.roc_auc_score(truth, first))
    assert (alone.value, alone.low, alone.high) == resampled(lambda t, a, b: auc(t, a))
    assert (paired.value, paired.low, paired.high) == resampled(
        lambda t, a, b: auc(t, a) - auc(t, b)
    )


def test_perfect_separation_of_few_cases_claims_no_certainty():
    estimate = statistics.RankedScores(np.arange(10.0) + 10, np.arange(10.0)).auc
    assert estimate.value == 1 and estimate.low < 0.8


def test_the_papers_arithmetic():
    # Spitzer 1989 does not say what the errors marked * were taken for; it does not matter here.
    outcomes = {
        ("thrombosis", "thrombosis"): 58, ("thrombosis", "embolus"): 24,  # *
        ("embolus", "embolus"): 96, ("embolus", "thrombosis"): 12, ("embolus", "lacune"): 20,  # *
        ("lacune", "embolus"): 1,
        ("ich", "ich"): 17, ("ich", "thrombosis"): 9, ("ich", "embolus"): 1,  # *
        ("sah", "sah"): 11, ("sah", "thrombosis"): 1,
    }  # fmt: skip
    truth, led = np.array(
        [list(map(TYPES.index, pair)) for pair, n in outcomes.items() for _ in range(n)]
    ).T
    replay = Replay((1 << truth).astype(np.uint8), np.eye(5)[:, led], {})
    figures = compute_type_figures(replay, TYPES).estimates
    assert (figures["accuracy"].count, figures["accuracy"].n, figures["accuracy"].value) == (
        182,
        250,
        0.728,
    )
    assert figures["commonest_type_accuracy"].value == 0.512
    for name, printed in {
        "sah": 0.917,
        "ich": 0.630,
        "embolus": 0.750,
        "thrombosis": 0.707,
    }.items():
        assert (
            round(compute_one_type_figures(replay, name).estimates[f"{name}_sensitivity"].value, 3)
            == printed
        )
    assert (
        compute_one_type_figures(replay, "lacune").estimates["lacune_sensitivity"].reason
        == "too few"
    )


def test_coarse_labels_are_scored_at_their_own_level(write):
    result = audit(
        write("c.csv", "diagnosis,af,thunderclap\n" + "ischemic,y,n\n" * 12 + "sah,n,y\n" * 12)
    )
    assert (result.figures["coarse_accuracy"].value, result.figures["accuracy"].n) == (1, 12)
    assert result.figures["commonest_coarse_accuracy"].value == 1
    assert result.figures["sah_specificity"].n == 12 and result.confident_errors[0] == 0


def test_a_rule_without_its_findings_is_not_evaluable(write):
    figures = audit(write("c.csv", "diagnosis,seizure,headache\n" + "ich,n,y\n" * 12)).figures
    assert figures["rule_seizure_bleeds_warned"].value == 0
    assert figures["rule_vomiting_with_headache_bleeds_warned"].reason == "not evaluable"
    assert (
        audit(write("d.csv", "diagnosis,sex\nich,f\n")).figures["bleeds_warned"].reason
        == "not evaluable"
    )


def test_siriraj_follows_its_formula_on_the_rows_that_allow_it(write, knowledge):
    table = "diagnosis,consciousness,vomiting,headache,dbp,diabetes\nich,drowsy,y,y,110,n\nich,alert,n,n,80,y\nich,alert,,n,80,y\n"
    result = audit(write("c.csv", table))
    np.testing.assert_allclose(knowledge.scores["siriraj"].totals(result.cases), [5.5, -7, np.nan])
    assert (result.figures["siriraj_bleeds_flagged"].count, result.figures["siriraj_auc"].n) == (
        1,
        2,
    )


def test_the_headline_matches_a_count_by_hand_over_mixed_labels(write, knowledge):
    side = {t: "hemorrhagic" if t in ("ich", "sah") else "ischemic" for t in TYPES}
    rows = invented_rows(knowledge, 600)
    for number, row in enumerate(rows):
        row["ward"] = "AB"[number % 2]
        if number % 3 == 0 or (row["ward"] == "B" and side[row["diagnosis"]] == "ischemic"):
            row["diagnosis"] = side[row["diagnosis"]]
    result = audit(write("c.csv", as_csv(rows)), by="ward")
    for row, leading in zip(rows, result.scored_cases()["predicted"], strict=True):
        row["leading"] = leading
    for wards, figures in {
        "AB": result.figures,
        **{w: result.subgroups[w][1] for w in "AB"},
    }.items():
        own = [row for row in rows if row["ward"] in wards]
        right = sum(row["diagnosis"] in (row["leading"], side[row["leading"]]) for row in own)
        best = max(sum(row["diagnosis"] in (t, side[t]) for row in own) for t in TYPES)
        for name, count in {"overall_accuracy": right, "overall_baseline": best}.items():
            bounds = proportion_confint(count, len(own), method="wilson")
            assert (count / len(own), *bounds) == value_and_interval(figures[name])
        assert figures["overall_gain"].value == pytest.approx((right - best) / len(own))
