"""Gives one person's risk by every equation, what drives it, and what to ask next."""

import math
import re
from functools import cached_property
from pathlib import Path
from typing import Any

from microstroke.document import MOST_BYTES
from microstroke.files import read_text
from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers, Cases
from microstroke.knowledge.conditions import list_undecided_findings, select_remarks
from microstroke.knowledge.questions import Question
from microstroke.knowledge.risk import HORIZON, Equation, Model, RiskBook
from microstroke.risks.forecast import Forecast

LEAST_TELLING_RATIO = 1.05
# An array, or one object below another. One person's file is a single flat object.
SEVERAL_PEOPLE = re.compile(r"\A\s*\[|\}\s*\n\s*\{")


def is_one_persons_file(path: Path) -> bool:
    """Say whether a file holds one person's answers, and not a table."""
    if path.suffix.lower() == ".json" and path.is_file():
        is_small = path.stat().st_size <= MOST_BYTES
        return is_small and not SEVERAL_PEOPLE.search(read_text(path, MOST_BYTES))
    return path.suffix.lower() in (".yaml", ".yml", ".json")


@frozen
class EquationResult:
    """Holds what one equation says of one person."""

    book: RiskBook
    equation: Equation
    case: Cases

    @cached_property
    def risks(self) -> dict[int, float]:
        """The risk for each number of years that has one."""
        found = {years: float(each.risks[0]) for years, each in self._forecasts.items()}
        return {years: risk for years, risk in found.items() if not math.isnan(risk)}

    @property
    def risk(self) -> float | None:
        return self.risks.get(HORIZON)

    @property
    def exclusion(self) -> str | None:
        first = int(self._forecast.exclusion[0])
        return self.equation.not_for[first][1] if first >= 0 else None

    @property
    def reason(self) -> str | None:
        """The reason why there is no number."""
        if self.risk is not None or self.exclusion:
            return self.exclusion
        lacking = [name for name, rows in self._forecast.lacking.items() if rows[0]]
        return self._forecast.needs(lacking, self.book.questionnaire)

    @cached_property
    def model(self) -> Model:
        """The model that gives the number or, without a number, the preferred one."""
        used = self._forecast.used
        return max(used, key=lambda model: bool(used[model][0]))

    @property
    def ideal_risk(self) -> float:
        return self._idealized[-1]

    @property
    def drivers(self) -> dict[str, float]:
        """For each risk factor in words, the risk over what it would be with that factor ideal."""
        findings, answers = self.book.questionnaire.findings, self.case.answers()
        ratios = {}
        for factor, risk in zip(self.book.ideal, self._idealized, strict=False):
            ratio = self.risks[HORIZON] / risk
            if not 1 / LEAST_TELLING_RATIO < ratio < LEAST_TELLING_RATIO:
                differing = [n for n in factor if answers.get(n, factor[n]) != factor[n]]
                used = (n for n in differing if n in self.model.findings)
                ratios[", ".join(findings[name].describe(answers[name]) for name in used)] = ratio
        return dict(sorted(ratios.items(), key=lambda item: -item[1]))

    @property
    def notes(self) -> list[str]:
        return [words for words, rows in self._forecast.notes.items() if rows[0]]

    @property
    def unchecked(self) -> list[str]:
        """The unknown findings, other than its inputs, that could rule this equation out."""
        names = list_undecided_findings(self.equation.not_for, self.case)
        return [n for n in names if n in self.book.questions and n not in self.model.findings]

    def list_wanted(self, closed: set[str]) -> list[str]:
        """List the findings worth asking for, when the `closed` ones will not be given."""
        if self.exclusion:
            return []
        for lacking in self._forecast.missing.values():
            missing = [name for name, rows in lacking.items() if rows[0]]
            if closed.isdisjoint(missing):
                return [*missing, *self.unchecked]
        return []

    @cached_property
    def _forecasts(self) -> dict[int, Forecast]:
        return {
            years: Forecast(self.equation, self.case, years) for years in self.equation.horizons
        }

    @property
    def _forecast(self) -> Forecast:
        return self._forecasts[HORIZON]

    @cached_property
    def _idealized(self) -> list[float]:
        """The risk with each factor ideal in turn, and last with all of them."""
        everything = {name: code for factor in self.book.ideal for name, code in factor.items()}
        people = [self.case.answers() | changes for changes in (*self.book.ideal, everything)]
        return list(self.model.risks(Cases.of(people)).tolist())


@frozen
class Risk:
    """Holds one person's answers, and the result of each equation."""

    knowledge: Knowledge
    answers: Answers

    def __repr__(self) -> str:
        return f"Risk({ {name: result.risk for name, result in self.results.items()} })"

    @cached_property
    def case(self) -> Cases:
        return self.knowledge.risk.questionnaire.build_case(self.answers)

    @cached_property
    def results(self) -> dict[str, EquationResult]:
        book = self.knowledge.risk
        return {
            name: EquationResult(book, each, self.case) for name, each in book.equations.items()
        }

    @property
    def notes(self) -> list[str]:
        return select_remarks(self.knowledge.risk.notes, self.case)

    def next_question(self) -> Question | None:
        """Return the first open question that some equation still needs."""
        book = self.knowledge.risk
        questions = [book.questionnaire.named(name) for name in book.questions]
        closed = {
            name
            for question in questions
            if not self.answers.keys().isdisjoint(question.finding_names)
            for name in question.finding_names
        }
        wanted = {name for result in self.results.values() for name in result.list_wanted(closed)}
        wanted -= closed
        return next((q for q in questions if wanted.intersection(q.finding_names)), None)

    def to_dict(self) -> dict[str, dict[str, Any]]:
        """Return each equation's result as plain data for JSON."""
        return {name: self._describe_result(result) for name, result in self.results.items()}

    def _describe_result(self, result: EquationResult) -> dict[str, Any]:
        equation = result.equation
        about = {
            "outcome": equation.wider_outcome or "stroke",
            "source": self.knowledge.sources[equation.source],
            "knowledge": self.knowledge.identity,
        }
        if result.risk is None:
            return {"reason": result.reason, "notes": self.notes} | about
        return {
            **{f"risk_{years}y": risk for years, risk in result.risks.items()},
            f"ideal_risk_{HORIZON}y": result.ideal_risk,
            "drivers": result.drivers,
            "unchecked": result.unchecked,
            "notes": self.notes + result.notes,
        } | about
