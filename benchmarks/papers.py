"""Compares our figures and our time with those of the stroke-prediction papers.

    uv run --extra dev --with xgboost-cpu python benchmarks/papers.py cerebral-stroke-43400.csv

Balancing before the split is done here and nowhere else, to show what the leak does.
"""

import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import polars as pl
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from timing import MICROSTROKE, once
from xgboost import XGBClassifier

import microstroke
from microstroke.reports.figure_words import format_interval
from microstroke.studying.figures import Predictions

SAME_ROWS = {"target": "stroke", "where": ["age>=10", "bmi<=60"], "complete_rows": True}
SAME_ROWS_OPTIONS = ["--where", "age>=10", "--where", "bmi<=60", "--complete-rows"]
# Table 2 of the explainable pipeline.
GRIDS = [
    (LogisticRegression(solver="liblinear"), {"C": [0.01, 0.1, 1, 10, 100], "l1_ratio": [0, 1]}),
    (
        RandomForestClassifier(),
        {
            "criterion": ["gini", "entropy"],
            "min_samples_leaf": range(1, 6),
            "min_samples_split": range(2, 8),
            "n_estimators": [10, 15, 20, 25, 27, 30],
        },
    ),
    (
        XGBClassifier(n_jobs=1),
        {
            "max_depth": range(1, 11),
            "min_child_weight": [1, 2, 3, 4, 5, 6, 8, 10],
            "gamma": [0, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1],
        },
    ),
    (
        KNeighborsClassifier(),
        {
            "algorithm": ["auto", "ball_tree", "kd_tree", "brute"],
            "leaf_size": [1, 2, 3, 5],
            "n_neighbors": [3, 4, 5, 7, 9, 12, 14, 15, 16, 17],
            "weights": ["uniform", "distance"],
        },
    ),
    (
        SVC(),
        {
            "kernel": ["rbf", "linear", "sigmoid"],
            "C": [0.001, 0.1, 10, 25, 50, 100, 1000],
            "gamma": [1e-2, 1e-3, 1e-4, 1e-5],
        },
    ),
    (
        MLPClassifier(),
        {
            "activation": ["tanh", "relu"],
            "alpha": [0.0001, 0.05],
            "solver": ["sgd", "adam"],
            "hidden_layer_sizes": [(2, 5, 10), (5, 10, 20), (10, 20, 50)],
            "learning_rate": ["constant", "adaptive"],
        },
    ),
]


def print_estimates(title: str, estimates: dict, names: str) -> None:
    print(f"  {title:<34}", *(f"{n} {format_interval(estimates[n], 3)}" for n in names.split()))


def reproduce_table_3(file: Path) -> None:
    study = microstroke.study(file, balance="undersample", tune=True, **SAME_ROWS)
    print("The explainable pipeline's rows:", study.data.outcome.counts)
    for name, model in study.models.items():
        print_estimates(name, model.estimates, "auc accuracy g_mean false_negative_rate")


def compare_balancing(file: Path, folder: Path) -> None:
    """Compare balancing before the split with balancing inside the folds.

    The table is the 5,110-row one: the first 249 strokes and 4,861 others of the larger file.
    """
    table = pl.read_csv(file, infer_schema=False)
    small = pl.concat(table.filter(stroke=label).head(n) for label, n in [("1", 249), ("0", 4861)])
    small.write_csv(folder / "small.csv")
    names, folds = "accuracy sensitivity auc", StratifiedKFold(10, shuffle=True, random_state=0)
    print("5,110 rows")
    for balance, sampler in {"oversample": RandomOverSampler, "smote": SMOTE}.items():
        study = microstroke.study(
            folder / "small.csv", target="stroke", models=["forest", "tree"], balance=balance
        )
        rows = SimpleImputer(strategy="median").fit_transform(study.data.matrix)
        labels, resampler = study.data.outcome.labels, sampler(random_state=0)
        for name, kind in {
            "forest": RandomForestClassifier,
            "tree": DecisionTreeClassifier,
        }.items():
            ways = {
                "before the split": (kind(random_state=0), *resampler.fit_resample(rows, labels)),
                "inside the folds": (make_pipeline(resampler, kind(random_state=0)), rows, labels),
            }
            for way, (model, inputs, truth) in ways.items():
                chances = cross_val_predict(model, inputs, truth, cv=folds, method="predict_proba")
                found = Predictions(truth, chances, chances.argmax(axis=1))
                print_estimates(f"{name}, {balance} {way}", found.estimate_by_formula(), names)
            print_estimates(f"{name}, {balance}, our study", study.models[name].estimates, names)


def time_studies(file: Path) -> None:
    command = [MICROSTROKE, "study", file, "--target", "stroke", "--json"]
    print("All rows, all models:", once(*command))
    tuned = once(*command, *SAME_ROWS_OPTIONS, "--balance", "undersample", "--tune")
    print("The paper's rows, undersampled and tuned:", tuned)

    study = microstroke.study(file, models=["bayes"], **SAME_ROWS)
    training = study.folds != 0
    rows, labels = RandomUnderSampler(random_state=0).fit_resample(
        StandardScaler().fit_transform(study.data.matrix[training]),
        study.data.outcome.labels[training],
    )
    seconds = []
    for model, grid in GRIDS:
        start = time.perf_counter()
        GridSearchCV(model, grid, cv=5, n_jobs=-1).fit(rows, labels)
        seconds.append(time.perf_counter() - start)
    print(
        f"The paper's grids, on one outer fold of ten: {np.round(seconds)} = {sum(seconds):.0f} s"
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as scratch:
        reproduce_table_3(Path(sys.argv[1]))
        compare_balancing(Path(sys.argv[1]), Path(scratch))
    time_studies(Path(sys.argv[1]))
