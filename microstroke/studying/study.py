"""Cross-validates every model, and holds all that is reported."""

from collections import Counter
from dataclasses import asdict
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from joblib import Parallel, delayed

from microstroke.auditing.statistics import Estimate, estimate_share
from microstroke.cohorts.flow import list_faults
from microstroke.file_formats.columns import Progress
from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Indices
from microstroke.knowledge.priors import Prior
from microstroke.studying.dataset import Dataset
from microstroke.studying.design import ENGINE, Design
from microstroke.studying.figures import Performance, Predictions, measure_performance
from microstroke.studying.fitting import FoldResult, Trainer, deal_folds, find_strata, make_calls
from microstroke.studying.verdict import AucVerdict, judge_aucs

# A smaller study is over before a second process has started.
FEWEST_FITS_FOR_WORKERS = 30
FEWEST_CELLS_FOR_WORKERS = 100_000


@frozen
class Study:
    """Holds every model's held-out predictions. Each figure is computed when it is asked for."""

    data: Dataset
    trainer: Trainer
    knowledge: Knowledge
    prior: Prior
    folds: Indices
    fits: dict[str, list[FoldResult]]

    def __repr__(self) -> str:
        return f"Study(rows={len(self.folds)}, models={list(self.fits)})"

    @property
    def design(self) -> Design:
        return self.trainer.design

    @property
    def fold_count(self) -> int:
        return int(self.folds.max()) + 1

    @cached_property
    def models(self) -> dict[str, Performance]:
        """Each model's performance, and the engine's if it took part."""
        labels = self.data.outcome.labels
        order = self.folds.argsort(kind="stable").argsort()  # from fold by fold to the table's
        predicted = {
            name: Predictions(
                labels,
                np.vstack([fit.chances for fit in fits])[order],
                np.hstack([fit.calls for fit in fits])[order],
            )
            for name, fits in self.fits.items()
        }
        if engine := self.data.engine:
            calls = make_calls(engine.chances, engine.shares, self.design)
            predicted[ENGINE] = Predictions(labels, engine.chances, calls)
        measured = Parallel(-1, prefer="threads")(
            delayed(measure_performance)(each, self.data.groups, self.design.seed)
            for each in predicted.values()
        )
        return dict(zip(predicted, measured, strict=True))

    @property
    def baseline(self) -> tuple[str, Estimate]:
        """The commonest class, and the accuracy of always answering it."""
        counts = self.data.outcome.counts
        commonest = max(counts, key=counts.__getitem__)
        return commonest, estimate_share(counts[commonest], len(self.folds))

    @property
    def best(self) -> str:
        """The trained model with the highest AUC."""
        return max(self.fits, key=lambda name: self.models[name].estimates["auc"].value or 0)

    @property
    def reference(self) -> str:
        return ENGINE if self.data.engine else self.best

    @cached_property
    def differences(self) -> dict[str, dict[str, Estimate]]:
        reference = self.models[self.reference]
        return {
            name: each.compare_with(reference)
            for name, each in self.models.items()
            if each is not reference
        }

    @property
    def verdict(self) -> AucVerdict:
        return judge_aucs(self.models, self.differences)

    @property
    def selected(self) -> dict[str, int]:
        """Predictor -> in how many folds --select kept it, or one of its categories."""
        fits = next(iter(self.fits.values()))
        blocks = self.data.blocks if self.design.select else {}
        kept = {n: sum(bool(fit.selected[own].any()) for fit in fits) for n, own in blocks.items()}
        return dict(Counter(kept).most_common())

    @property
    def tuned(self) -> dict[str, dict[str, int]]:
        """Model -> setting -> in how many folds tuning chose it."""
        chosen = {}
        for name, fits in self.fits.items():
            settings = (f"{key}={value}" for fit in fits for key, value in fit.settings.items())
            chosen[name] = dict(Counter(settings).most_common())
        return chosen if self.design.tune else {}

    def scored_cases(self) -> pl.DataFrame:
        """Return each row's fold, and what every model said of the row while it was held out."""
        outcome, classes = self.data.outcome, pl.Series(self.data.outcome.classes)
        columns = {
            "row": self.data.row_numbers,
            "id": self.data.ids,
            "fold": self.folds + 1,
            "label": classes.gather(outcome.labels),
        }
        for name, model in self.models.items():
            columns[name] = classes.gather(model.predictions.calls)
            for n in model.predictions.reported:
                columns[f"{name}_p_{classes[n]}"] = model.predictions.chances[:, n]
        return pl.DataFrame(columns)

    def to_dict(self) -> dict[str, Any]:
        """Return the whole study as plain data for JSON."""
        data, outcome = self.data, self.data.outcome
        return {
            "rows": data.flow.read,
            "used": len(self.folds),
            "patients": int(data.groups.max()) + 1,
            "set_aside": data.flow.reasons(),
            "file": {"name": data.name, "sha256": data.sha256},
            "design": asdict(self.design) | {"folds": self.fold_count},
            "classes": outcome.counts,
            "positive": outcome.classes[1] if len(outcome.classes) == 2 else None,
            "predictors": list(data.blocks),
            "left_out": data.left_out,
            "leaks": [asdict(leak) for leak in data.leaks],
            "notes": data.notes,
            "baseline": {"class": self.baseline[0], **_flatten({"accuracy": self.baseline[1]})},
            "models": {name: self._describe_model(name) for name in self.models},
            "reference": self.reference,
            "verdict": asdict(self.verdict),
            "selected": self.selected,
            "tuned": self.tuned,
            "knowledge": self.knowledge.identity if data.engine else None,
            "prior": self.prior.name if data.engine else None,
            **list_faults(data.faults),
        }

    def _describe_model(self, name: str) -> dict[str, Any]:
        model, classes = self.models[name], self.data.outcome.classes
        confusion = zip(classes, model.predictions.confusion.tolist(), strict=True)
        return _flatten(model.estimates) | {
            "minus_reference": _flatten(self.differences.get(name, {})),
            "by_class": {
                label: _flatten(own) for label, own in model.estimate_by_class(classes).items()
            },
            "confusion": {true: dict(zip(classes, row, strict=True)) for true, row in confusion},
        }


def run_study(
    data: Dataset, design: Design, knowledge: Knowledge, prior: Prior, progress: Progress
) -> Study:
    """Fit each model in each fold. There are no more folds than the rarest class can fill."""
    labels = data.outcome.labels
    rarest = np.unique(find_strata(labels, data.groups), return_counts=True)[1].min()
    folds = deal_folds(labels, data.groups, min(design.folds, max(rarest, 2)), design.seed)
    trainer = Trainer(data.matrix, labels, data.groups, data.hidden_gaps, design)
    tasks = [
        (name, fold) for fold in range(folds.max() + 1) for name in dict.fromkeys(design.models)
    ]
    is_large = len(tasks) >= FEWEST_FITS_FOR_WORKERS or data.matrix.size >= FEWEST_CELLS_FOR_WORKERS
    # Without max_nbytes=None, joblib would write the patients to a shared folder.
    pool = Parallel(-1 if is_large or design.tune else 1, return_as="generator", max_nbytes=None)
    results = pool(delayed(trainer.test)(name, folds == fold) for name, fold in tasks)
    fits: dict[str, list[FoldResult]] = {name: [] for name in design.models}
    for done, ((name, _), result) in enumerate(zip(tasks, results, strict=True), 1):
        fits[name].append(result)
        progress(done, len(tasks))
    return Study(data, trainer, knowledge, prior, folds, fits)


def _flatten(estimates: dict[str, Estimate]) -> dict[str, Any]:
    """Return each estimate as a number, beside its interval."""
    flat: dict[str, Any] = {}
    for name, estimate in estimates.items():
        flat[name] = estimate.value
        flat[f"{name}_ci"] = None if estimate.value is None else [estimate.low, estimate.high]
    return flat
