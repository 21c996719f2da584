"""Settles the classes that a study tells apart."""

import numpy as np

from microstroke.auditing.statistics import FEWEST
from microstroke.cohorts.flow import Flow
from microstroke.errors import InputError, describe_unknown, quote
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Indices
from microstroke.studying.variables import YES_NO, Variable

MOST_CLASSES = 20


@frozen
class TargetClasses:
    """The classes that are predicted, and the one that each kept row belongs to."""

    name: str
    classes: list[str]  # of two, the second is the positive one
    labels: Indices

    @property
    def titles(self) -> list[str]:
        return [f"{self.name}={name}" for name in self.classes]

    @property
    def counts(self) -> dict[str, int]:
        return dict(zip(self.classes, np.bincount(self.labels).tolist(), strict=True))


def settle_outcome(
    target: Variable, flow: Flow, positive: str | None, truth_words: dict[str, int]
) -> TargetClasses:
    """Return the classes. Rows without a label, or of a class too small, are set aside."""
    flow.drop(~target.known, "no_diagnosis", f"without {target.name}")
    values, counts = np.unique(target.values[flow.kept], return_counts=True)
    large = counts >= FEWEST
    if np.count_nonzero(large) > MOST_CLASSES or np.count_nonzero(~large) > MOST_CLASSES:
        raise InputError(
            f"--target: {quote(target.name)} has {len(values):,} different values; a study tells "
            f"apart at most {MOST_CLASSES} classes"
        )
    if np.count_nonzero(large) < 2:
        found = ", ".join(
            f"{quote(target.write(v))} {n}" for v, n in zip(values, counts, strict=True)
        )
        left = ", ".join(flow.reason_words())
        raise InputError(
            f"a study needs two classes of at least {FEWEST} rows, and {target.name} has "
            + "; set aside: ".join(filter(None, [found or "none", left]))
        )
    for value in values[~large]:
        reason = f"{target.name}={target.write(value)} (too few)"
        flow.drop(target.values == value, "outside_types", reason)

    order = values[large].tolist()
    if positive is not None:
        if len(order) > 2:
            raise InputError(f"--positive is for two classes, and {target.name} has more")
        if (wanted := target.read_value(positive, truth_words)) not in order:
            raise InputError(
                f"--positive: {describe_unknown(positive, 'class', map(target.write, order))}"
            )
        order.sort(key=lambda value: value == wanted)
    elif len(order) == 2 and target.levels != YES_NO and counts[large][0] < counts[large][1]:
        order.reverse()
    labels = (target.values[flow.kept, None] == order).argmax(axis=1)
    return TargetClasses(target.name, [target.write(value) for value in order], labels)
