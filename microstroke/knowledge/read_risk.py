"""Reads risk.yaml."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from microstroke.document import Node
from microstroke.errors import InputError
from microstroke.knowledge.cases import Answers, Floats
from microstroke.knowledge.conditions import Condition, Remark
from microstroke.knowledge.findings import select_measures
from microstroke.knowledge.provenance import read_provenance
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.read_findings import extend_questionnaire
from microstroke.knowledge.risk import (
    HORIZON,
    Amount,
    Equation,
    Formula,
    Indicator,
    Model,
    Predictor,
    RiskBook,
)
from microstroke.knowledge.rules import Rulebook
from microstroke.knowledge.scope import Scope

STEPS = ("times", "at_least", "at_most", "minus", "per")
MOST_INPUTS = 8
MOST_VARIABLES = 200


def read_risk_book(
    document: Node, bedside: Questionnaire, rules: Rulebook, sources: Collection[str]
) -> RiskBook:
    top = document.fields(
        "findings questions variables conditions ideal equations",
        "joint_questions implications not_for notes",
    )
    questionnaire = extend_questionnaire(bedside, top)
    findings = questionnaire.findings
    scope = Scope(findings, rules.conditions).define(top["conditions"])
    amounts = {name: Amount(((f, 1),)) for name, f in select_measures(findings).items()}
    reader = _RiskReader(scope, sources, dict(amounts))
    for name, node in top["variables"].entries(MOST_VARIABLES).items():
        reader.variables[name] = reader.read_variable(node)
    never = scope.read_remarks(top["not_for"], "because")
    factors = top["ideal"].fields("source basis factors", "how")["factors"].sequence()
    equations = top["equations"].entries()
    return RiskBook(
        questionnaire,
        top["questions"].several_of(findings.keys() | questionnaire.questions, "question"),
        tuple(v for v in reader.variables.values() if isinstance(v, Amount)),
        scope.read_remarks(top["notes"], "message"),
        tuple(_read_answers(factor, questionnaire) for factor in factors),
        read_provenance(top["ideal"], sources),
        {name: reader.read_equation(node, never) for name, node in equations.items()},
    )


def _read_answers(node: Node, questionnaire: Questionnaire) -> Answers:
    entries = [(name, value.text()) for name, value in node.mapping().items()]
    try:
        return questionnaire.read(entries)
    except InputError as error:
        raise node.error(str(error), error.field) from None


@dataclass
class _RiskReader:
    """Reads variables and equations. A variable may use those above it."""

    scope: Scope
    sources: Collection[str]
    variables: dict[str, Predictor]

    def read_variable(self, node: Node) -> Predictor:
        if "when" in node.mapping():
            return Indicator(self.scope.read(node.fields("when")["when"]))
        if "or" in node.mapping():
            fields = node.fields("of or is")
            measures = select_measures(self.scope.findings)
            first, second = (fields[key].look_up(measures, "number") for key in ("of", "or"))
            return Amount(((first, 1), (second, fields["is"].number(1e-9))))
        fields = node.fields("of", f"less log {' '.join(STEPS)}")
        formula = Formula(
            fields["of"].look_up(self.variables, "variable"),
            self.variables.get(fields["less"].one_of(self.variables, "variable")),
            fields["log"].flag(),
            **{step: fields[step].number() for step in STEPS if step in fields},
        )
        if not formula.per or len(formula.inputs) > MOST_INPUTS:
            raise node.error(f"`per` must not be 0, and at most {MOST_INPUTS} numbers may go in")
        return formula

    def read_equation(self, node: Node, never: tuple[Remark, ...]) -> Equation:
        fields = node.fields("label source groups models", "wider_outcome not_for notes")
        groups = tuple(map(self.scope.read, fields["groups"].entries().values()))
        models = tuple(self._read_model(entry, groups) for entry in fields["models"].sequence())
        if not any(model.years == HORIZON and not model.only_when for model in models):
            raise fields["models"].error(f"needs a model for {HORIZON} years without `only_when`")
        return Equation(
            node.key,
            fields["label"].text(),
            fields["wider_outcome"].text(),
            fields["source"].one_of(self.sources, "source"),
            never + self.scope.read_remarks(fields["not_for"], "because"),
            self.scope.read_remarks(fields["notes"], "message"),
            models,
        )

    def _read_model(self, node: Node, groups: tuple[Condition, ...]) -> Model:
        def read_by_group(entry: Node, low: float = -1e3, high: float = 1e3) -> Floats:
            if len(entry.sequence()) != len(groups):
                raise entry.error(f"expected {len(groups)} figures, one for each group")
            return np.array([figure.number(low, high) for figure in entry.sequence()])

        is_hazards = "survival" in node.mapping()
        start = "survival mean" if is_hazards else "constant"
        fields = node.fields(f"years terms {start}", "note only_when")
        constant = read_by_group(fields["mean" if is_hazards else "constant"])
        terms = fields["terms"].mapping().values()
        return Model(
            years=int(fields["years"].number(1, 100)),
            note=fields["note"].text(),
            only_when=self.scope.read_optional(fields["only_when"]),
            groups=groups,
            constant=-constant if is_hazards else constant,
            terms=tuple((self._read_product(term), read_by_group(term)) for term in terms),
            survival=read_by_group(fields["survival"], 0.001, 0.999999) if is_hazards else None,
        )

    def _read_product(self, term: Node) -> tuple[Predictor, ...]:
        """Read a term's key, such as `age x smoking`."""
        names = (term.holding(name) for name in term.key.split(" x "))
        return tuple(name.look_up(self.variables, "variable") for name in names)
