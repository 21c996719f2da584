import re
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from joblib import parallel_config
from sklearn import metrics

import microstroke
from microstroke.studying.design import MODELS
from microstroke.studying.figures import RESAMPLES
from microstroke.studying.tree_rules import list_tree_rules
from tests.helpers import as_csv, invented_rows

QUICK = "study cohort.csv --target outcome --models logistic,tree --folds 3"


def test_every_model_finds_a_real_signal_and_its_figures_match_scikit_learns(run, cohort):
    result = run("study --target outcome --folds 3 --json --cases out.csv", cohort()).json
    cases = pl.read_csv("out.csv")
    truth = (cases["label"] == "yes").to_numpy()
    assert list(result["models"]) == list(MODELS)
    assert result["baseline"]["accuracy"] == pytest.approx(1 - truth.mean())
    for name, ours in result["models"].items():
        called, chance = (cases[name] == "yes").to_numpy(), cases[f"{name}_p_yes"].to_numpy()
        recalls = metrics.recall_score(truth, called, average=None)
        theirs = {
            "auc": metrics.roc_auc_score(truth, chance), "accuracy": metrics.accuracy_score(truth, called),
            "specificity": recalls[0], "sensitivity": recalls[1], "false_negative_rate": 1 - recalls[1],
            "g_mean": recalls.prod() ** 0.5, "precision": metrics.precision_score(truth, called),
            "f1": metrics.f1_score(truth, called), "brier": metrics.brier_score_loss(truth, chance),
        }  # fmt: skip
        for figure, value in theirs.items():
            low, high = ours[f"{figure}_ci"]
            assert low < ours[figure] == pytest.approx(value) and value < high
        assert ours["auc"] > 0.75


@pytest.mark.parametrize("balance", ["undersample", "oversample", "smote"])
def test_balancing_does_not_inflate_the_chances(cohort, balance):
    result = microstroke.study(
        cohort(1500, share=0.1), target="outcome", models=["logistic"], balance=balance
    )
    assert abs(result.models["logistic"].estimates["calibration_intercept"].value) < 0.2


def test_the_same_seed_gives_the_same_study_on_any_number_of_cores(run, cohort, monkeypatch):
    cohort()
    monkeypatch.setattr("microstroke.studying.figures.RESAMPLES", RESAMPLES)  # as workers have it
    first = run(f"{QUICK} --balance smote --json").json
    monkeypatch.setattr("microstroke.studying.study.FEWEST_FITS_FOR_WORKERS", 0)
    with parallel_config("loky"):
        assert run(f"{QUICK} --balance smote --json").json == first
    assert run(f"{QUICK} --balance smote --json --seed 1").json["models"] != first["models"]


def test_a_table_as_people_save_it_gives_the_same_study(run, cohort, write):
    text = cohort().read_text()
    clean = run(f"{QUICK} --json").json["models"]
    messy = text.replace(",", ";").replace(".", ",").replace("east", "East ", 5)
    messy = re.sub(r";1$", ";Yes", re.sub(r";0$", ";N", messy, flags=re.M), flags=re.M)
    write("cohort.csv", "Invented cohort\n\n" + messy.replace("\n", "\r\n"), "utf-16")
    assert run(f"{QUICK} --json").json["models"] == clean


def test_filters_and_gaps_are_accounted_for(run, cohort):
    def edit(table, _):
        return table.with_columns(
            table["noise"].cast(pl.String).scatter([0, 1, 2], ["n/a", "high", "-9"])
        )

    table = pl.read_csv(cohort(edit=edit), infer_schema=False)
    result = run(f"{QUICK} --json --missing -9 --where noise>-50 --where ward!=east|west").json
    assert result["set_aside"]["filtered"]["without noise"] == 3
    assert result["used"] == table[3:].filter(ward="north").height
    assert [(fault["row"], fault["value"]) for fault in result["faults"]] == [(3, "high")]


def test_on_a_case_table_the_engine_joins_with_the_audits_own_accuracy(run, write, knowledge):
    rows = [
        row | {"imaging": "ich" if row["diagnosis"] == "ich" else "no_bleed"}
        for row in invented_rows(knowledge, 300)
    ]
    write("cases.csv", as_csv(rows))
    result = run("study cases.csv --models logistic --folds 3 --json --cases out.csv").json
    engine, audited = result["models"]["microstroke"], microstroke.audit("cases.csv").figures
    assert engine["accuracy"] == audited["accuracy"].value and "imaging" not in result["predictors"]
    cases, classes = pl.read_csv("out.csv"), sorted(result["classes"])
    chances = cases.select(f"logistic_p_{name}" for name in classes).to_numpy()
    ours = result["models"]["logistic"]
    assert ours["auc"] == pytest.approx(
        metrics.roc_auc_score(cases["label"], chances, multi_class="ovr")
    )
    assert ours["f1"] == pytest.approx(
        metrics.f1_score(cases["label"], cases["logistic"], average="macro")
    )
    assert ours["minus_reference"]["auc"] == pytest.approx(ours["auc"] - engine["auc"])


def test_explanations_add_up_and_users_text_stays_text(run, cohort):
    cohort(edit=lambda table, _: table.rename({"marker": "<b>marker"}))
    result = run(f"{QUICK} --explain 7 --json --report out.html --cases out.csv").json
    person, page = result["explanation"], Path("out.html").read_text("utf-8")
    assert person["chance"] == pytest.approx(pl.read_csv("out.csv")[f"{person['model']}_p_yes"][6])
    assert next(iter(result["importance"])) == "<b>marker"
    assert "SHAP summary" in page and "&lt;b&gt;marker" in page and "<b>marker" not in page


def test_the_trees_rules_say_exactly_which_rows_they_count(cohort):
    def edit(table, random):
        return table.with_columns(
            pl.when(pl.Series(random.random(table.height) > 0.2)).then("marker")
        )

    result = microstroke.study(
        cohort(edit=edit), target="outcome", models=["tree"], columns=["marker"]
    )
    marker = result.data.features[0].values[result.folds % 2 == 1]
    for rule in list_tree_rules(result):
        (words,) = rule.conditions
        low, high = (
            (re.findall(rf"{side} (\S+)", words) or [end])[0]
            for side, end in [("over", "-inf"), ("up to", "inf")]
        )
        inside = (marker > float(low)) & (marker <= float(high)) | np.isnan(marker) & (
            "missing" in words
        )
        assert abs(inside.sum() - rule.seen.n) <= 1  # a bound is rounded


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--target outcom", "did you mean outcome"),
        ("--target marker", "at most 20 classes"),
        ("--target outcome --models forrest", "did you mean forest"),
        ("--target outcome --where ward>3", "holds categories"),
        ("--target outcome --where ward=south", "unknown value 'south'"),
        ("--target outcome --where marker", "expected a column, a comparison"),
        ("--target outcome --where outcome=1", "needs two classes"),
        ("--target outcome --drop marker,noise,ward", "no column is left"),
        ("--target outcome --columns outcome", "is the target"),
        ("--target outcome --explain nobody", "no row that is used"),
        ("--target ward --positive east", "is for two classes"),
        ("--target outcome --folds 1", "--folds must be"),
    ],
)
def test_bad_options_are_named(run, cohort, arguments, message):
    result = run(f"study {arguments}", cohort())
    assert result.code == 2 and message in result.err


def test_an_ambiguous_comma_is_refused(run, write):
    write("c.csv", "cost;outcome\n" + "1,250;1\n980;0\n" * 20)
    assert "thousands or decimals" in run("study c.csv --target outcome").err


def test_without_the_extra_there_is_a_one_line_hint(run, monkeypatch):
    monkeypatch.setattr("microstroke.studying.design.find_spec", lambda name: None)
    result = run("study any.csv --target y")
    assert result.code == 2 and result.err.count("\n") == 1 and ".[study]" in result.err


def test_a_missing_code_and_a_column_of_pressures_are_read_as_meant(cohort):
    def edit(table, random):
        readings = [f"{120 + n % 70}/{60 + n % 31}" for n in range(table.height)]
        return table.with_columns(table["marker"].scatter([0, 1], -999), bp=pl.Series(readings))

    data = microstroke.study(cohort(edit=edit), target="outcome", models=["tree"]).data
    first = {variable.name: variable.write(variable.values[0]) for variable in data.features}
    assert (first["marker"], first["bp systolic"], first["bp diastolic"]) == (
        "missing",
        "120",
        "60",
    )
    assert "-999 is taken for missing" in data.notes[0]
