"""Finds the columns, and the patterns of missing values, that give the label away."""

from typing import Literal

import numpy as np
from scipy.stats import norm

from microstroke.auditing.statistics import FEWEST, RankedScores
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Floats, Indices, Mask
from microstroke.studying.variables import MOST_LEVELS, Variable

COPY_AUC = 0.995
SUSPECT_AUC = 0.95
PATTERN_AUC = 0.7
MISSING_ODDS_RATIO = 3
FALSE_ALARM = 0.01  # for all columns together
MANY_ROWS = 20
ACTIONS = {
    "copy": "A column that repeats the label is left out.",
    "suspect": "If a column is known only after the outcome, every figure is too good: --drop it.",
    "missing": "Such gaps are filled with random training values, to hide them from the models.",
}


@frozen
class Leak:
    """Columns that give the label away, by their values or by their gaps."""

    columns: tuple[str, ...]
    kind: Literal["copy", "suspect", "missing"]
    message: str


def describe_leaks(leaks: list[Leak]) -> list[str]:
    """Say for each kind of leak what was found, and what is or should be done about it."""
    found = {kind: [leak.message for leak in leaks if leak.kind == kind] for kind in ACTIONS}
    return [" ".join([*found[kind], action]) for kind, action in ACTIONS.items() if found[kind]]


def find_column_leak(
    variable: Variable, labels: Indices, classes: list[str], wanted: bool
) -> Leak | None:
    """Return a column's leak, if any. A copy of the label that is `wanted` is only a suspect."""
    values, labels, name = variable.values[variable.known], labels[variable.known], variable.name
    by_value = variable.levels is not None or variable.distinct <= MOST_LEVELS
    edges = np.unique(values if by_value else np.quantile(values, np.linspace(0, 1, MOST_LEVELS)))
    bins = edges.searchsorted(values)
    areas = [
        _measure_auc(None if variable.levels else values, bins, labels == n)
        for n in range(len(classes))
    ]
    if min(areas) >= COPY_AUC and not wanted:
        return Leak((name,), "copy", f"{name} all but repeats the label.")
    if max(areas) >= SUSPECT_AUC:
        best = 1 if len(areas) == 2 else int(np.argmax(areas))
        evidence = f"alone has an AUC of {max(areas):.2f} for {classes[best]}"
    elif not (evidence := _describe_deciding_value(variable, labels, classes)):
        return None
    return Leak((name,), "suspect", f"{name} {evidence}.")


def find_missing_leaks(features: list[Variable], labels: Indices, classes: list[str]) -> list[Leak]:
    """Find the columns whose gaps go with a class, each alone or else all together."""
    gapped = [variable for variable in features if not variable.known.all()]
    if not gapped:
        return []
    least_z = norm.isf(FALSE_ALARM / 2 / len(gapped) / len(classes))
    rarest_first = np.argsort(np.bincount(labels), kind="stable").tolist()
    leaks = []
    for variable in gapped:
        known = variable.known
        if telling := [n for n in rarest_first if _goes_with(~known, labels == n, least_z)]:
            truth = labels == telling[0]
            message = (
                f"Missing {variable.name} gives the label away: {classes[telling[0]]} in "
                f"{truth[~known].mean():.1%} of rows without it, {truth[known].mean():.1%} of "
                "the rest."
            )
            leaks.append(Leak((variable.name,), "missing", message))

    named = {leak.columns[0] for leak in leaks}
    if rest := [variable for variable in gapped if variable.name not in named]:
        gaps = np.array([~variable.known for variable in rest], np.float64).sum(axis=0)
        for n in rarest_first:
            area = RankedScores.of(gaps, labels == n).auc
            if max(area.low or 0, 1 - (area.high or 1)) >= PATTERN_AUC:
                message = f"How many values a row lacks gives away {classes[n]}."
                return [*leaks, Leak(tuple(variable.name for variable in rest), "missing", message)]
    return leaks


def _measure_auc(numbers: Floats | None, bins: Indices, truth: Mask) -> float:
    """Return the better AUC: of the numbers, or of each bin's rate in the other half of rows."""
    half, rates = truth.argsort(kind="stable").argsort() % 2 == 0, np.empty(len(bins))
    for rows in (half, ~half):
        hits = np.bincount(bins[~rows], truth[~rows], minlength=bins.max() + 1)
        cases = np.bincount(bins[~rows], minlength=bins.max() + 1)
        rates[rows] = ((hits + truth.mean()) / (cases + 1))[bins[rows]]
    direct = None if numbers is None else RankedScores.of(numbers, truth).auc.value
    either_way = 0.5 if direct is None else max(direct, 1 - direct)
    return max(RankedScores.of(rates, truth).auc.value or 0, either_way)


def _describe_deciding_value(variable: Variable, labels: Indices, classes: list[str]) -> str:
    """Describe a common value that never, or always, goes with a rare class, if there is one."""
    values, codes = np.unique(variable.values[variable.known], return_inverse=True)
    rows = np.bincount(codes)
    for n, name in enumerate(classes):
        hits, share = np.bincount(codes, labels == n), np.mean(labels == n)
        never = (hits == 0) & (rows > len(codes) / 2) & (rows * share >= MANY_ROWS)
        always = (hits == rows) & (rows >= MANY_ROWS) & (rows >= 0.2 * hits.sum())
        for word, found in {"never": never, "always": always}.items():
            if share < 0.5 and found.any():
                value = variable.write(values[found.argmax()])
                return f"= {value} ({rows[found.argmax()]:,} rows) is {word} {name}"
    return ""


def _goes_with(marked: Mask, truth: Mask, least_z: float) -> bool:
    if min(np.count_nonzero(marked), np.count_nonzero(~marked)) < FEWEST:
        return False
    cells = np.bincount(2 * marked + truth, minlength=4) + 0.5
    log_ratio = abs(np.log(cells[0] * cells[3] / cells[1] / cells[2]))
    return bool(log_ratio >= max(np.log(MISSING_ODDS_RATIO), least_z * np.sqrt((1 / cells).sum())))
