import numpy as np
import polars as pl
import pytest

from microstroke import InputError, study


def auc(result, model):
    return result.models[model].estimates["auc"].value


def with_noise(table, random):
    return table.hstack(pl.DataFrame(random.normal(size=(table.height, 150)).round(3)))


@pytest.mark.parametrize(
    "options",
    [
        {"balance": "oversample"},
        {"balance": "smote", "select": "chi-square", "features": 5},
        {"balance": "undersample", "select": "elastic-net", "features": 5},
        {"select": "tree", "features": 5},
    ],
    ids=str,
)
def test_pure_noise_stays_near_chance(cohort, options):
    file = cohort(signal=0, share=0.2, edit=with_noise)
    models = ["logistic", "knn", *(["forest"] if "select" not in options else [])]
    result = study(file, target="outcome", models=models, folds=4, **options)
    assert all(0.39 < auc(result, model) < 0.61 for model in result.models)
    assert result.data.leaks == []


def test_tuning_is_nested_so_noise_stays_near_chance(cohort):
    result = study(
        cohort(signal=0),
        target="outcome",
        models=["tree", "knn"],
        balance="oversample",
        tune=True,
        folds=3,
    )
    assert all(0.4 < auc(result, model) < 0.6 for model in result.models)
    assert sum(result.tuned["tree"].values()) == 3


def test_a_held_out_prediction_does_not_depend_on_the_other_held_out_rows(cohort):
    options = {
        "target": "outcome",
        "models": ["logistic"],
        "balance": "smote",
        "select": "tree",
        "folds": 3,
    }
    first = study(cohort(), **options)
    changed = first.folds == 0
    changed[np.flatnonzero(changed)[:10]] = False

    def distort(table, _):
        return table.with_columns(marker=table["marker"] * np.where(changed, 100, 1))

    before, after = (
        r.models["logistic"].predictions.chances
        for r in (first, study(cohort(edit=distort), **options))
    )
    untouched = (first.folds == 0) & ~changed
    assert before[untouched].tolist() == after[untouched].tolist() and (before != after).any()


@pytest.mark.parametrize("name", ["patient_id", "RANDID", "code"])
def test_rows_of_one_patient_stay_in_one_fold(cohort, name):
    def visits(table, random):
        table = pl.concat(
            [table.with_columns(pl.Series(name, random.permutation(150) * 7 + 1000))] * 4
        )
        return table.with_columns(pl.col("marker", "noise") + random.normal(0, 0.01, table.height))

    result = study(cohort(150, signal=0, edit=visits), target="outcome", models=["knn"], folds=5)
    assert (
        name in result.data.left_out and (result.folds.reshape(4, -1) == result.folds[:150]).all()
    )
    figure = result.models["knn"].estimates["auc"]
    # As wide as 150 patients allow, not 600 rows.
    assert figure.low < 0.5 < figure.high and figure.high - figure.low > 0.15


def test_a_file_that_was_oversampled_beforehand_does_not_flatter(cohort):
    file = cohort(
        signal=0, share=0.15, edit=lambda t, _: pl.concat([t, *[t.filter(outcome=1)] * 5])
    )
    result = study(file, target="outcome", models=["forest"], folds=5)
    assert auc(result, "forest") < 0.62 and "repeat another's predictors" in result.data.notes[0]


def test_ids_in_a_sorted_file_and_a_copy_of_the_label_are_left_out(cohort):
    def edit(table, _):
        return table.sort("outcome").with_row_index("n").with_columns(
            id=pl.col("n") * 3, name=pl.format("P{}", "n"), lipid="noise",
            status=pl.when(outcome=1).then(pl.lit("ill")).otherwise(pl.lit("well")),
        )  # fmt: skip

    result = study(cohort(signal=0, edit=edit), target="outcome", models=["tree"])
    assert set(result.data.left_out) == {"n", "id", "name", "status"} and auc(result, "tree") < 0.6
    assert [(leak.columns, leak.kind) for leak in result.data.leaks] == [(("status",), "copy")]
    asked = study(cohort(edit=edit), target="outcome", models=["tree"], columns=["status"])
    assert auc(asked, "tree") == 1 and asked.data.leaks[0].kind == "suspect"


def test_a_column_that_only_the_ill_can_have_is_named(cohort):
    def edit(table, random):
        return table.with_columns(treated=table["outcome"] * (random.random(table.height) < 0.5))

    leak = study(cohort(edit=edit), target="outcome", models=["tree"]).data.leaks[0]
    assert leak.columns == ("treated",) and "is always outcome=yes" in leak.message


@pytest.mark.parametrize("column", ["noise", "ward"])
def test_gaps_that_give_the_label_away_are_named_and_hidden(cohort, column):
    def edit(table, random):
        gap = random.random(table.height) < 0.05 + 0.8 * table["outcome"].to_numpy()
        return table.with_columns(pl.when(~pl.Series(gap)).then(column).alias(column))

    result = study(
        cohort(600, signal=0, edit=edit), target="outcome", models=["tree", "boosting"], folds=3
    )
    assert [(leak.columns, leak.kind) for leak in result.data.leaks] == [((column,), "missing")]
    assert all(auc(result, model) < 0.6 for model in result.models)


def test_gaps_spread_thinly_over_many_columns_are_named_too(cohort):
    def edit(table, random):
        values, ill = random.normal(size=(table.height, 40)), table["outcome"].to_numpy()[:, None]
        values[random.random(values.shape) < 0.2 + 0.12 * ill] = np.nan
        return table.hstack(pl.DataFrame(values))

    leak = study(cohort(signal=0, edit=edit), target="outcome", models=["tree"]).data.leaks[-1]
    assert "How many values a row lacks" in leak.message and len(leak.columns) > 30


def test_too_few_separate_patients_are_refused(cohort):
    with pytest.raises(InputError, match="only 3 separate patients"):
        study(cohort(), target="outcome", patient="ward")


def test_the_public_stroke_table_gives_the_papers_rows_and_names_missing_bmi(real_data):
    file = real_data / "cerebral-stroke-43400.csv"
    whole = study(file, target="stroke", models=["bayes"], folds=2)
    assert [leak.columns for leak in whole.data.leaks] == [("bmi",)]
    same = study(
        file, target="stroke", models=["logistic"], where=["age>=10", "bmi<=60"], complete_rows=True
    )
    assert same.data.outcome.counts == {"no": 28458, "yes": 548}
    assert auc(same, "logistic") == pytest.approx(0.833, abs=0.005)


def four_visits(table, random, spread):
    table = pl.concat([table.hstack(pl.DataFrame(random.normal(size=(150, 3))))] * 4)
    return table.with_columns(pl.col(pl.Float64) + random.normal(0, spread, table.height))


def test_near_copies_without_any_id_stay_in_one_fold(cohort):
    file = cohort(150, signal=0, edit=lambda table, random: four_visits(table, random, 0.03))
    result = study(file, target="outcome", models=["forest"], folds=5)
    assert auc(result, "forest") < 0.62 and "nearly repeat" in result.data.notes[0]


def test_a_patient_is_found_in_a_visits_id_and_not_in_age_dates_or_follow_up(cohort):
    def edit(table, random):
        table = table.with_columns(age=random.integers(30, 90, 150)).with_row_index("n")
        return four_visits(table, random, 0.5).with_columns(
            visit=pl.format("P{}_v{}", "n", pl.int_range(600) // 150),
            admitted=pl.format("2026-{}-{}", *(pl.Series(random.integers(1, n, 600)) for n in (13, 29))),
            days=pl.when(outcome=1).then(pl.col("n") + 1).otherwise(3650),
        ).drop("n")  # fmt: skip

    data = study(cohort(150, edit=edit), target="outcome", models=["tree"], drop=["days"]).data
    assert "start of visit" in data.notes[0] and data.groups.max() < 150 and "age" in data.blocks


def test_on_noise_no_model_is_declared_better(run, cohort):
    out = run("study --target outcome --models logistic,knn,tree --folds 3", cohort(signal=0)).out
    assert "No model is shown to do better than chance" in out and "lower for" not in out
