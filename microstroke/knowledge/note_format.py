"""Reads the part `note` of consultation.yaml: where each finding is told, and in what phrases."""

from collections.abc import Collection
from typing import NamedTuple

from microstroke.document import Node
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.conditions import Condition, Remark
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.scope import Scope
from microstroke.knowledge.wording import SLOT

# A finding stands under the first of these that names it, or else in the history.
HEADINGS = (
    "baseline presentation observations signs drugs scan treatment destination history left_out"
)
SELECTIONS = "episode sided negatives understood needed spoken"
SITUATIONS = "died gone not_a_stroke proven_stroke"


class NoteFormat(NamedTuple):
    lists: dict[str, tuple[str, ...]]  # of questions, by heading or selection
    time_labels: dict[str, str]
    phrases: tuple[Remark, ...]
    openings: tuple[Remark, ...]
    impressions: tuple[Remark, ...]
    scores: dict[str, Condition]
    unspoken_topics: tuple[str, ...]
    arranged_topics: tuple[str, ...]  # whose calls are over once the patient has left
    situations: dict[str, Condition]

    def is_in(self, situation: str, case: Cases) -> bool:
        return bool(self.situations[situation].holds(case)[0])


def read_note_format(
    node: Node, questionnaire: Questionnaire, scope: Scope, topics: Collection[str]
) -> NoteFormat:
    lists = f"{HEADINGS} {SELECTIONS}"
    keys = node.fields(
        f"{lists} times phrases openings impressions scores not_spoken arranged situations"
    )
    questions = questionnaire.questions
    times = keys["times"].keyed_by(questionnaire.times, "time")
    return NoteFormat(
        lists={key: keys[key].several_of(questions, "question") for key in lists.split()},
        time_labels={name: label.text() for name, label in times.items()},
        phrases=read_sayings(keys["phrases"], questionnaire, scope),
        openings=read_sayings(keys["openings"], questionnaire, scope),
        impressions=read_sayings(keys["impressions"], questionnaire, scope),
        scores=scope.read_each(keys["scores"].mapping()),
        unspoken_topics=keys["not_spoken"].several_of(topics, "topic"),
        arranged_topics=keys["arranged"].several_of(topics, "topic"),
        situations=scope.read_each(keys["situations"].fields(SITUATIONS)),
    )


def read_sayings(node: Node, questionnaire: Questionnaire, scope: Scope) -> tuple[Remark, ...]:
    """Read a list of entries, each with what to `say` and `when`."""
    remarks = scope.read_remarks(node, "say")
    slots = {slot for _, words in remarks for slot in SLOT.findall(words)}
    if slots - {"opposite", *questionnaire.questions}:
        raise node.error("the only placeholders are {side}, {opposite} and a finding's name")
    return remarks
