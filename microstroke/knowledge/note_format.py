"""Reads the part `note` of consultation.yaml: where each finding is told, and in what phrases."""

from typing import NamedTuple

from microstroke.document import Node
from microstroke.knowledge.advice import AdviceBook
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.conditions import Condition, Remark, read_condition, read_remarks
from microstroke.knowledge.questionnaire import Questionnaire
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


def read_note_format(node: Node, questionnaire: Questionnaire, advice: AdviceBook) -> NoteFormat:
    lists = f"{HEADINGS} {SELECTIONS}"
    keys = node.fields(
        f"{lists} times phrases openings impressions scores not_spoken arranged situations"
    )
    questions, topics = questionnaire.questions, {i.topic for i in advice.items if i.topic}
    times = keys["times"].keyed_by(questionnaire.times, "time")
    return NoteFormat(
        lists={key: keys[key].several_of(questions, "question") for key in lists.split()},
        time_labels={name: label.text() for name, label in times.items()},
        phrases=read_sayings(keys["phrases"], questionnaire, advice),
        openings=read_sayings(keys["openings"], questionnaire, advice),
        impressions=read_sayings(keys["impressions"], questionnaire, advice),
        scores={
            name: read_condition(when, questionnaire.findings, advice.conditions, True)
            for name, when in keys["scores"].mapping().items()
        },
        unspoken_topics=keys["not_spoken"].several_of(topics, "topic"),
        arranged_topics=keys["arranged"].several_of(topics, "topic"),
        situations={
            name: read_condition(when, questionnaire.findings, advice.conditions, True)
            for name, when in keys["situations"].fields(SITUATIONS).items()
        },
    )


def read_sayings(
    node: Node, questionnaire: Questionnaire, advice: AdviceBook
) -> tuple[Remark, ...]:
    """Read a list of entries, each with what to `say` and `when`."""
    remarks = read_remarks(node, "say", questionnaire.findings, advice.conditions, True)
    slots = {slot for _, words in remarks for slot in SLOT.findall(words)}
    if slots - {"opposite", *questionnaire.questions}:
        raise node.error("the only placeholders are {side}, {opposite} and a finding's name")
    return remarks
