"""Puts each model in a pipeline with its preparation, so nothing is fitted outside a fold."""

import math
from functools import partial
from typing import Any, Self

import numpy as np
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import Pipeline
from imblearn.under_sampling import RandomUnderSampler
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import (
    BaggingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.impute import SimpleImputer
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline as Steps
from sklearn.preprocessing import StandardScaler, minmax_scale
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from microstroke.knowledge.cases import Codes, Floats
from microstroke.studying.design import Design

Tuning = dict[str, list[Any]]
PREPARATION = ("hide", "impute", "scale", "select")
MOST_SAMPLED = 50_000  # rows that the nearest neighbors, or one tree of a forest, are drawn from


class GapHider(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Fills gaps with random training values. A tree would recognize a mean, and learn from it."""

    def __init__(self, blocks: list[slice], seed: int) -> None:
        self.blocks, self.seed = blocks, seed

    def fit(self, rows: Floats, labels: object = None) -> Self:
        self.donors_ = [rows[~np.isnan(rows[:, block.start]), block] for block in self.blocks]
        return self

    def transform(self, rows: Floats) -> Floats:
        random, rows = np.random.default_rng(self.seed), rows.copy()
        for block, donors in zip(self.blocks, self.donors_, strict=True):
            if len(donors):
                gaps = np.isnan(rows[:, block.start])
                rows[gaps, block] = random.choice(donors, np.count_nonzero(gaps))
        return rows


def build_pipeline(
    name: str, design: Design, counts: list[int], width: int, gaps: list[slice]
) -> tuple[Pipeline, Tuning]:
    """Return the pipeline, and the settings to tune. `counts` are the rows of each class."""
    seed = design.seed
    samplers = {
        "none": "passthrough",
        "undersample": RandomUnderSampler(random_state=seed),
        "oversample": RandomOverSampler(random_state=seed),
        "smote": SMOTE(k_neighbors=min(max(min(counts) // 2 - 1, 1), 5), random_state=seed),
    }
    selector = "passthrough"
    if design.select:
        kept = min(design.features or math.ceil(width / 2), width)
        selector = SelectKBest(partial(_score_columns, design.select, seed), k=kept)
    each = min(counts) if design.balance == "undersample" else max(counts)
    rows = sum(counts) if design.balance == "none" else each * len(counts)
    model, grid = _make_model(name, rows, seed)
    imputer = SimpleImputer(keep_empty_features=True)
    preparation = [GapHider(gaps, seed), imputer, StandardScaler(), selector]
    steps = [*zip(PREPARATION, preparation, strict=True), ("balance", samplers[design.balance])]
    return Pipeline([*steps, ("model", model)]), {f"model__{k}": v for k, v in grid.items()}


def _make_model(name: str, rows: int, seed: int) -> tuple[Any, Tuning]:
    """Return a model sized for so many rows, and the settings that tuning may try."""
    sample = min(rows, MOST_SAMPLED)
    leaf, neighbors = max(sample // 1000, 3), max(round(math.sqrt(sample)), 2)
    share = None if sample == rows else sample / rows
    nearest = KNeighborsClassifier(neighbors, algorithm="brute")
    # An exact kernel takes hours on 40,000 rows; this approximates it from 100 of them.
    kernel = Nystroem(n_components=min(rows // 2, 100), random_state=seed)
    margin = LinearSVC(C=0.3, tol=0.01, class_weight="balanced", random_state=seed)
    calibrated = CalibratedClassifierCV(margin, cv=2, ensemble=False)
    models: dict[str, tuple[Any, Tuning]] = {
        "logistic": (LogisticRegression(max_iter=500), {"C": [0.01, 0.1, 1, 10]}),
        "bayes": (GaussianNB(var_smoothing=0.1), {"var_smoothing": [0.001, 0.1, 1]}),
        "tree": (
            DecisionTreeClassifier(
                max_depth=4, min_samples_leaf=max(rows // 100, 3), random_state=seed
            ),
            {"max_depth": [2, 3, 4, 6]},
        ),
        "forest": (
            RandomForestClassifier(min_samples_leaf=leaf, max_samples=share, random_state=seed),
            {"min_samples_leaf": [max(leaf // 3, 1), leaf, 3 * leaf]},
        ),
        "boosting": (
            HistGradientBoostingClassifier(
                learning_rate=0.05,
                max_iter=150,
                max_depth=2,
                early_stopping=False,
                min_samples_leaf=min(max(rows // 10, 2), 20),
                random_state=seed,
            ),
            {"max_depth": [1, 2, 4]},
        ),
        "knn": (
            BaggingClassifier(
                nearest, 1, max_samples=share or 1.0, bootstrap=False, random_state=seed
            ),
            {"estimator__n_neighbors": [neighbors // 2, neighbors, min(2 * neighbors, rows // 2)]},
        ),
        "svm": (
            Steps([("kernel", kernel), ("margin", calibrated)]),
            {"margin__estimator__C": [0.03, 0.3, 3]},
        ),
        "mlp": (
            MLPClassifier((16,), "tanh", solver="lbfgs", alpha=3, max_iter=100, random_state=seed),
            {"alpha": [0.3, 3, 10]},
        ),
    }
    return models[name]


def _score_columns(method: str, seed: int, rows: Floats, labels: Codes) -> Floats:
    """Score each column for selection. The highest are kept."""
    if method == "chi-square":
        scores = chi2(minmax_scale(rows), labels)[0]
    elif method == "elastic-net":
        net = LogisticRegression(C=0.1, l1_ratio=0.5, solver="saga", max_iter=30, random_state=seed)
        scores = np.abs(net.fit(rows, labels).coef_).max(axis=0)
    else:
        leaf = max(len(rows) // 200, 3)
        forest = RandomForestClassifier(30, min_samples_leaf=leaf, random_state=seed)
        scores = forest.fit(rows, labels).feature_importances_
    return np.asarray(np.nan_to_num(scores))
