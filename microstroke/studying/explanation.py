"""SHAP values: how far each predictor moves the chance of a person whom the model never saw."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from microstroke.knowledge.cases import Floats, Indices
from microstroke.studying.study import Study
from microstroke.studying.variables import Variable

BACKGROUND = 50
MOST_PEOPLE = 300
MOST_PREDICTIONS = 400_000


@dataclass(frozen=True)
class Attributions:
    model: str
    rows: Indices
    features: list[Variable]
    average: Floats  # [person, class]: the chance before any predictor is known
    values: Floats  # [person, predictor, class]

    def importance(self) -> dict[str, float]:
        """Each predictor's mean effect, either way, largest first."""
        means = np.abs(self.values).mean(axis=(0, 2))
        return {self.features[n].name: float(means[n]) for n in np.argsort(-means, kind="stable")}


def explain_many(study: Study) -> Attributions:
    """The best model's held-out people, from as many folds as it takes."""
    each = BACKGROUND * (2 * len(study.data.features) + 1)
    count = min(max(MOST_PREDICTIONS // each, 20), MOST_PEOPLE)
    shuffled = np.random.default_rng(study.design.seed).random(len(study.folds))
    return _attributions(study, np.lexsort((shuffled, study.folds))[:count], rounds=1)


def explain_one(study: Study, case_id: str) -> dict[str, Any]:
    """For the positive class of two, or else the class that the best model called."""
    data, row = study.data, study.data.row_of(case_id)
    found, predictions = (
        _attributions(study, np.array([row]), rounds=10),
        study.models[study.best].predictions,
    )
    shown = 1 if predictions.is_binary else int(predictions.calls[row])
    effects = found.values[0, :, shown]
    return {
        "id": case_id,
        "row": int(data.row_numbers[row]),
        "label": data.outcome.classes[data.outcome.labels[row]],
        "model": found.model,
        "class": data.outcome.titles[shown],
        "average": float(found.average[0, shown]),
        "chance": float(found.average[0, shown] + effects.sum()),
        "effects": [
            {"column": v.name, "value": v.words(v.values[row]), "effect": float(effects[n])}
            for n in np.argsort(-np.abs(effects), kind="stable")
            for v in [data.features[n]]
        ],
    }


def _attributions(study: Study, rows: Indices, rounds: int) -> Attributions:
    parts = [
        _within_fold(study, fold, rows[study.folds[rows] == fold], rounds)
        for fold in np.unique(study.folds[rows])
    ]
    average, values = (np.concatenate(each) for each in zip(*parts, strict=True))
    return Attributions(study.best, rows, study.data.features, average, values)


def _within_fold(study: Study, fold: int, rows: Indices, rounds: int) -> tuple[Floats, Floats]:
    """A predictor stands for the row that its value comes from, so a category counts as one."""
    import shap  # takes seconds to load

    held_out, blocks, seed = study.folds == fold, study.data.blocks.values(), study.design.seed
    fitted, filled = study.trainer.fit(study.best, ~held_out), study.data.matrix.copy()
    for part in (held_out, ~held_out):  # the same draws as in the cross-validation
        filled[part] = fitted.pipeline["hide"].transform(filled[part])

    def chances(sources: Floats) -> Floats:
        own = sources.astype(np.intp).T
        return fitted.chances(
            np.hstack([filled[r, block] for r, block in zip(own, blocks, strict=True)])
        )

    def as_sources(chosen: Indices) -> Floats:
        return np.repeat(chosen[:, None], len(blocks), axis=1).astype(np.float64)

    others = np.random.default_rng(seed).permutation(np.flatnonzero(~held_out))[:BACKGROUND]
    # Renumbered from 0, as SHAP takes large numbers that are close together for equal.
    filled = filled[np.r_[others, rows]]
    places = np.arange(len(filled))
    explainer = shap.PermutationExplainer(chances, as_sources(places[: len(others)]), seed=seed)
    found = explainer(
        as_sources(places[len(others) :]), max_evals=rounds * (2 * len(blocks) + 1), silent=True
    )
    return found.base_values, found.values
