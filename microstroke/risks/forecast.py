"""Works out what a risk equation says about a batch of people."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from microstroke.frozen import frozen
from microstroke.knowledge.cases import UNKNOWN, Cases, Floats, Mask
from microstroke.knowledge.conditions import list_findings
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.risk import HORIZON, Equation, Model


@frozen
class Forecast:
    """One equation's risk for each person, or the reason that there is none."""

    equation: Equation
    cases: Cases
    years: int = HORIZON

    @cached_property
    def exclusion(self) -> NDArray[np.intp]:
        """Return for each person the index of the first `not_for` entry that holds, or -1."""
        holding = [when.holds(self.cases) for when, _ in self.equation.not_for]
        nobody = np.zeros(self.cases.count, np.bool_)
        return np.select([nobody, *holding], range(-1, len(holding)), -1)

    @cached_property
    def _by_model(self) -> dict[Model, Floats]:
        return {model: model.risks(self.cases) for model in self.equation.list_models(self.years)}

    @cached_property
    def used(self) -> dict[Model, Mask]:
        """Return the people for whom each model is used: the first that has all its inputs."""
        used, waiting = {}, self.exclusion < 0
        for model, risks in self._by_model.items():
            used[model] = waiting & ~np.isnan(risks)
            waiting = waiting & ~used[model]
        return used

    @cached_property
    def risks(self) -> Floats:
        """Return each person's risk, or NaN where there is none."""
        return np.select(list(self.used.values()), list(self._by_model.values()), np.nan)

    @property
    def notes(self) -> dict[str, Mask]:
        """Return each note about a risk, with the people to whom it applies."""
        numbered = ~np.isnan(self.risks)
        notes = {model.note: rows for model, rows in self.used.items() if model.note}
        return notes | {
            words: when.holds(self.cases) & numbered for when, words in self.equation.notes
        }

    @cached_property
    def missing(self) -> dict[Model, dict[str, Mask]]:
        return {model: self._find_missing(model) for model in self.equation.list_models(self.years)}

    def needs(self, lacking: Collection[str], questionnaire: Questionnaire) -> str:
        """Say in words each shortest way to a risk, for someone who lacks these findings."""
        ways = [[n for n in missing if n in lacking] for missing in self.missing.values()]
        lists = (
            ", ".join(questionnaire.find_lone_question(name).name for name in way)
            for way in ways
            if not any(set(other) < set(way) for other in ways)
        )
        return f"Needs {'; or '.join(dict.fromkeys(lists))}."

    @cached_property
    def lacking(self) -> dict[str, Mask]:
        """Return each finding that any model needs, with the people who lack it."""
        return {name: rows for missing in self.missing.values() for name, rows in missing.items()}

    def _find_missing(self, model: Model) -> dict[str, Mask]:
        """Return each finding that a model needs, with the people who lack it.

        A value that has two units goes by the name of the first.
        """
        lacking = {
            name: self.cases[name] == UNKNOWN
            for group in model.groups
            for name in list_findings(group)
        }
        for part in dict.fromkeys(p for variable in model.variables for p in variable.inputs):
            name = part.findings[0]
            lacking[name] = lacking.get(name, False) | np.isnan(part.values(self.cases))
        ungrouped = ~np.any([group.holds(self.cases) for group in model.groups], axis=0)
        for name in list_findings(model.groups[0]):  # a set of options that spans two groups
            lacking[name] |= ungrouped & (np.bitwise_count(self.cases[name]) > 1)
        return lacking
