"""Words the rules of a tree, which is grown on half of the folds and counted on the rest."""

from collections.abc import Iterator

import numpy as np

from microstroke.auditing.statistics import Estimate, estimate_share
from microstroke.frozen import frozen
from microstroke.studying.models import PREPARATION
from microstroke.studying.study import Study
from microstroke.studying.variables import Variable

Bounds = dict[int, tuple[float, float]]  # column of the matrix -> above, and at most


@frozen
class TreeRule:
    """One leaf of the tree, and how often its outcome was seen in rows that did not grow it."""

    conditions: list[str]
    outcome: str  # the positive class of two, or else the one that the leaf favors
    seen: Estimate


def list_tree_rules(study: Study) -> list[TreeRule]:
    """Return a rule for each leaf, the one with the commonest outcome first."""
    data, growing = study.data, study.folds % 2 == 0
    fitted = study.trainer.fit("tree", growing)
    model, scale = fitted.pipeline["model"], fitted.pipeline["scale"]
    prepared = data.matrix[~growing]
    for step in (fitted.pipeline[name] for name in PREPARATION):
        prepared = prepared if step == "passthrough" else step.transform(prepared)
    leaves, labels, tree = model.apply(prepared), data.outcome.labels[~growing], model.tree_
    selected = np.flatnonzero(fitted.selected)
    meanings = [(variable, level) for variable in data.features for level in variable.column_levels]
    has_gaps = np.isnan(fitted.pipeline["hide"].transform(data.matrix)).any(axis=0)
    fillers = np.where(has_gaps, fitted.pipeline["impute"].statistics_, np.nan).tolist()

    def walk(node: int, bounds: Bounds) -> Iterator[TreeRule]:
        if tree.children_left[node] < 0:
            shown = 1 if len(data.outcome.classes) == 2 else int(tree.value[node].argmax())
            here = labels[leaves == node]
            conditions = [
                _describe_bounds(*meanings[c], fillers[c], *ends) for c, ends in bounds.items()
            ]
            seen = estimate_share((here == shown).sum(), len(here))
            yield TreeRule(conditions, data.outcome.titles[shown], seen)
            return
        column = int(selected[tree.feature[node]])
        cut = float(tree.threshold[node] * scale.scale_[column] + scale.mean_[column])
        low, high = bounds.get(column, (-np.inf, np.inf))
        yield from walk(tree.children_left[node], bounds | {column: (low, cut)})
        yield from walk(tree.children_right[node], bounds | {column: (cut, high)})

    rules = [rule for rule in walk(0, {}) if rule.seen.n]
    return sorted(rules, key=lambda rule: -(rule.seen.value or 0))


def _describe_bounds(
    variable: Variable, level: int | None, filler: float, low: float, high: float
) -> str:
    """Word the bounds on one column. `filler` stands for its missing values, or is NaN."""
    ways = []
    if level is None:
        ends = {"over": low, "up to": high}
        ways.append(" and ".join(f"{w} {end:.4g}" for w, end in ends.items() if np.isfinite(end)))
    elif high == np.inf:
        ways.append(variable.write(level))
    elif low == -np.inf:
        others = set(np.unique(variable.values[variable.known]).tolist()) - {level}
        negated = f"other than {variable.write(level)}"
        ways.append(variable.write(others.pop()) if len(others) == 1 else negated)
    if low < filler <= high:
        ways.append("missing")
    return f"{variable.name} is " + " or ".join(ways)
