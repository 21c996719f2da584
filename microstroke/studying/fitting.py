"""Fits a model on some rows and asks it about others. Worker processes load only this."""

import warnings
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, PredefinedSplit

from microstroke.frozen import frozen
from microstroke.knowledge.cases import Floats, Indices, Mask
from microstroke.knowledge.shares import scale_to_shares
from microstroke.studying.design import Design
from microstroke.studying.models import build_pipeline

INNER_FOLDS = 3


def deal_folds(labels: Indices, groups: Indices, count: int, seed: int) -> Indices:
    """Return each row's fold. Whole groups are dealt class by class, so each fold has its share."""
    groups = np.unique(groups, return_inverse=True)[1]
    strata = find_strata(labels, groups)
    order = np.lexsort((np.random.default_rng(seed).random(len(strata)), strata))
    return np.asarray((order.argsort() % count)[groups])


def find_strata(labels: Indices, groups: Indices) -> Indices:
    """Return for each group the rank of the rarest class that it holds."""
    rarity = np.bincount(labels).argsort(kind="stable").argsort()
    strata = np.full(groups.max() + 1, len(rarity))
    np.minimum.at(strata, groups, rarity[labels])
    return strata


@frozen
class FittedModel:
    """A model with its preparation, fitted on the rows outside one fold."""

    pipeline: Any
    shares: Floats  # of the classes in the training rows
    balanced: bool
    settings: dict[str, Any]  # as chosen by tuning

    def predict(self, rows: Floats) -> Floats:
        """Return [row, class], after undoing what balancing did to the classes' shares."""
        chances = self.pipeline.predict_proba(rows) * (self.shares if self.balanced else 1)
        return scale_to_shares(chances)

    @property
    def selected(self) -> Mask:
        selector, width = self.pipeline["select"], self.pipeline["scale"].n_features_in_
        if selector == "passthrough":
            return np.ones(width, np.bool_)
        return np.asarray(selector.get_support())


@frozen
class Trainer:
    """All that a worker process needs to fit and test a model."""

    matrix: Floats
    labels: Indices
    groups: Indices
    hidden_gaps: list[slice]
    design: Design

    def fit(self, model: str, rows: Mask) -> FittedModel:
        """Fit a model on some rows, tuned in folds within them if the design says so."""
        matrix, labels, design = self.matrix[rows], self.labels[rows], self.design
        counts = np.bincount(labels)
        steps, grid = build_pipeline(
            model, design, counts.tolist(), matrix.shape[1], self.hidden_gaps
        )
        settings = {}
        with warnings.catch_warnings(), np.errstate(all="ignore"):
            # The iterations are capped on purpose.
            warnings.simplefilter("ignore", ConvergenceWarning)
            if design.tune:
                folds = deal_folds(labels, self.groups[rows], INNER_FOLDS, design.seed)
                search = GridSearchCV(
                    steps,
                    grid,
                    scoring="roc_auc_ovr",
                    cv=PredefinedSplit(folds),
                    error_score="raise",
                )
                steps = search.fit(matrix, labels).best_estimator_
                settings = {key.rpartition("__")[2]: v for key, v in search.best_params_.items()}
            else:
                steps.fit(matrix, labels)
        return FittedModel(steps, counts / counts.sum(), design.balance != "none", settings)

    def test(self, model: str, held_out: Mask) -> "FoldResult":
        fitted = self.fit(model, ~held_out)
        chances = fitted.predict(self.matrix[held_out])
        calls = make_calls(chances, fitted.shares, self.design)
        return FoldResult(chances, calls, fitted.selected, fitted.settings)


@frozen
class FoldResult:
    """What a model said of one fold's rows, and what was chosen in fitting it."""

    chances: Floats
    calls: Indices
    selected: Mask
    settings: dict[str, Any]


def make_calls(chances: Floats, shares: Floats, design: Design) -> Indices:
    """Return the class that is called for each row.

    Of two classes it is the one likelier than its share, as at 50% a rare one is never called.
    """
    if design.threshold:
        return (chances[:, 1] >= design.threshold).astype(np.intp)
    evened = len(shares) == 2 or design.balance != "none"
    return np.asarray((chances / shares if evened else chances).argmax(axis=1))
