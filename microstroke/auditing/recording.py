"""Tells an answer that was recorded from one that only follows from another."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Cases, Mask
from microstroke.knowledge.conditions import list_findings
from microstroke.knowledge.findings import Choice, Finding
from microstroke.knowledge.questionnaire import Questionnaire

KEY_FINDINGS = 12


@dataclass(frozen=True)
class Recording:
    """Marks the cases in which a finding had to be asked, and those of them that record it."""

    finding: Finding
    needed: Mask
    recorded: Mask

    def count(self, rows: Mask) -> tuple[int, int]:
        return int(np.sum(self.recorded & rows)), int(np.sum(self.needed & rows))


def mark_questions_that_arise(questionnaire: Questionnaire, cases: Cases, name: str) -> Mask:
    """Mark the cases that could have a finding: without a headache, none has a thunderclap."""
    arises = np.ones(cases.count, np.bool_)
    for rule in questionnaire.implications:
        is_denial = isinstance(rule.finding, Choice) and rule.finding.denies(rule.code)
        if rule.finding.name == name and rule.is_strict and is_denial:
            arises &= ~rule.when.holds(cases)
    return arises


def list_answered_findings(questionnaire: Questionnaire, cases: Cases) -> list[str]:
    """List the findings that are known for any case in which the question arises."""
    implied = {rule.finding.name for rule in questionnaire.implications if rule.is_strict}
    return [
        name
        for name, codes in cases.columns.items()
        if codes.any()
        and (
            name not in implied
            or (mark_questions_that_arise(questionnaire, cases, name) & (codes != UNKNOWN)).any()
        )
    ]


def measure_recording(knowledge: Knowledge, cases: Cases) -> list[Recording]:
    """Return how the key findings were recorded. An implied answer counts on neither side."""
    questionnaire = knowledge.questionnaire
    with_implied, recordings = questionnaire.add_implied(cases), []
    for name in list_key_findings(knowledge):
        is_given = cases[name] != UNKNOWN
        needed = mark_questions_that_arise(questionnaire, with_implied, name)
        needed &= is_given | (with_implied[name] == UNKNOWN)
        recordings.append(Recording(questionnaire.findings[name], needed, needed & is_given))
    return recordings


def list_key_findings(knowledge: Knowledge) -> list[str]:
    """List the findings that raise a warning alone, and those that most other warnings need."""
    needs = [set(list_findings(rule.when)) for rule in knowledge.rules.warnings]
    uses = Counter(name for own in needs for name in sorted(own - {"imaging"}))
    ranked = sorted(uses, key=lambda name: ({name} not in needs, -uses[name]))
    return [name for name in knowledge.questionnaire.findings if name in ranked[:KEY_FINDINGS]]
