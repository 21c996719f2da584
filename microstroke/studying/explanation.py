"""Gives SHAP values: how far each predictor moves the chance of a person who was held out."""

from typing import Any

import numpy as np

from microstroke.frozen import frozen
from microstroke.knowledge.cases import Floats, Indices
from microstroke.studying.study import Study
from microstroke.studying.variables import Variable

BACKGROUND = 50
MOST_PEOPLE = 300
MOST_PREDICTIONS = 400_000


@frozen
class Attributions:
    """One model's SHAP values for some rows."""

    model: str
    rows: Indices
    features: list[Variable]
    average: Floats  # [person, class]: the chance before any predictor is known
    values: Floats  # [person, predictor, class]

    def rank_predictors(self) -> dict[str, float]:
        """Return each predictor's mean effect in either direction, the largest first."""
        means = np.abs(self.values).mean(axis=(0, 2))
        return {self.features[n].name: float(means[n]) for n in np.argsort(-means, kind="stable")}


def explain_many(study: Study) -> Attributions:
    """Explain a sample of people by the best model, taken from as few folds as possible."""
    each = BACKGROUND * (2 * len(study.data.features) + 1)
    count = min(max(MOST_PREDICTIONS // each, 20), MOST_PEOPLE)
    shuffled = np.random.default_rng(study.design.seed).random(len(study.folds))
    return _explain_rows(study, np.lexsort((shuffled, study.folds))[:count], rounds=1)


def explain_one(study: Study, case_id: str) -> dict[str, Any]:
    """Explain one person's chance of the positive class or, among several, the one called."""
    data, row = study.data, study.data.find_row(case_id)
    found = _explain_rows(study, np.array([row]), rounds=10)
    predictions = study.models[study.best].predictions
    shown = 1 if predictions.is_binary else int(predictions.calls[row])
    effects = found.values[0, :, shown]
    ranked = sorted(zip(data.features, effects.tolist(), strict=True), key=lambda e: -abs(e[1]))
    return {
        "id": case_id,
        "row": int(data.row_numbers[row]),
        "label": data.outcome.classes[data.outcome.labels[row]],
        "model": found.model,
        "class": data.outcome.titles[shown],
        "average": float(found.average[0, shown]),
        "chance": float(found.average[0, shown] + effects.sum()),
        "effects": [
            {"column": variable.name, "value": variable.write(variable.values[row]), "effect": own}
            for variable, own in ranked
        ],
    }


def _explain_rows(study: Study, rows: Indices, rounds: int) -> Attributions:
    parts = [
        _explain_fold(study, fold, rows[study.folds[rows] == fold], rounds)
        for fold in np.unique(study.folds[rows])
    ]
    average, values = (np.concatenate(each) for each in zip(*parts, strict=True))
    return Attributions(study.best, rows, study.data.features, average, values)


def _explain_fold(study: Study, fold: int, rows: Indices, rounds: int) -> tuple[Floats, Floats]:
    """Return the average chances and the SHAP values of some of one fold's rows.

    SHAP is given, for each predictor, the number of the row from which its value comes. So a
    category counts as one predictor, however many columns it has.
    """
    import shap  # takes seconds to load

    held_out, blocks, seed = study.folds == fold, study.data.blocks.values(), study.design.seed
    fitted, filled = study.trainer.fit(study.best, ~held_out), study.data.matrix.copy()
    for part in (held_out, ~held_out):  # the same draws as in the cross-validation
        filled[part] = fitted.pipeline["hide"].transform(filled[part])

    def chances(sources: Floats) -> Floats:
        pairs = zip(sources.astype(np.intp).T, blocks, strict=True)
        return fitted.predict(np.hstack([filled[source, block] for source, block in pairs]))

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
