"""What a risk equation says about a batch of people: a risk, or why there is none."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from microstroke.knowledge.cases import UNKNOWN, Cases, Floats, Mask
from microstroke.knowledge.conditions import list_findings
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.risk import HORIZON, Equation, Model


@dataclass(frozen=True)
class Forecast:
    equation: Equation
    cases: Cases
    years: int = HORIZON

    @cached_property
    def exclusion(self) -> NDArray[np.intp]:
        """The first entry of `not_for` that holds, or -1."""
        holding = [when.holds(self.cases) for when, _ in self.equation.not_for]
        nobody = np.zeros(self.cases.count, np.bool_)
        return np.select([nobody, *holding], range(-1, len(holding)), -1)

    @cached_property
    def _by_model(self) -> dict[Model, Floats]:
        return {model: model.risks(self.cases) for model in self.equation.list_models(self.years)}

    @cached_property
    def used(self) -> dict[Model, Mask]:
        """For whom each model gives the number: the first that has all its inputs."""
        used, waiting = {}, self.exclusion < 0
        for model, risks in self._by_model.items():
            used[model] = waiting & ~np.isnan(risks)
            waiting = waiting & ~used[model]
        return used

    @cached_property
    def risks(self) -> Floats:
        """NaN where there is no number."""
        return np.select(list(self.used.values()), list(self._by_model.values()), np.nan)

    @property
    def notes(self) -> dict[str, Mask]:
        """What to say about a number, and to whom."""
        numbered = ~np.isnan(self.risks)
        notes = {model.note: rows for model, rows in self.used.items() if model.note}
        return notes | {
            words: when.holds(self.cases) & numbered for when, words in self.equation.notes
        }

    @cached_property
    def missing(self) -> dict[Model, dict[str, Mask]]:
        return {model: self._missing_for(model) for model in self.equation.list_models(self.years)}

    def needs(self, lacking: Collection[str], questionnaire: Questionnaire) -> str:
        """In words, each shortest way to a number for someone who lacks these findings."""
        ways = [[n for n in missing if n in lacking] for missing in self.missing.values()]
        lists = (
            ", ".join(questionnaire.find_lone_question(name).name for name in way)
            for way in ways
            if not any(set(other) < set(way) for other in ways)
        )
        return f"Needs {'; or '.join(dict.fromkeys(lists))}."

    @cached_property
    def lacking(self) -> dict[str, Mask]:
        """What any of the models lacks."""
        return {name: rows for missing in self.missing.values() for name, rows in missing.items()}

    def _missing_for(self, model: Model) -> dict[str, Mask]:
        """Finding -> the people for whom the model lacks it. One in two units goes by its first."""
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
