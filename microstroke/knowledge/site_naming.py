"""Reads when and in which words a lesion's site is named: `sites` in consultation.yaml."""

from dataclasses import dataclass

from microstroke.knowledge.advice import AdviceBook
from microstroke.knowledge.conditions import Condition, Remark, read_condition
from microstroke.knowledge.document import Node
from microstroke.knowledge.note_format import read_sayings
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.tables import Lesions


@dataclass(frozen=True)
class SiteNaming:
    when: Condition
    sure_at: float
    hemispheres: tuple[Remark, ...]
    phrases: tuple[tuple[list[bool], str], ...]  # which lesions each covers, and its words


def read_site_naming(
    node: Node, lesions: Lesions, questionnaire: Questionnaire, advice: AdviceBook
) -> SiteNaming:
    top, phrases = node.fields("when sure_at hemispheres phrases"), []
    pairs = list(zip(lesions.value_names, lesions.sites, strict=True))
    for phrase in top["phrases"].mapping().values():
        fields = phrase.fields("of say")
        names = set(
            fields["of"].several_of({*lesions.value_names, *lesions.sites}, "lesion or site")
        )
        phrases.append(([not names.isdisjoint(pair) for pair in pairs], fields["say"].text()))
    return SiteNaming(
        read_condition(top["when"], questionnaire.findings, advice.conditions, True),
        top["sure_at"].number(50, 100) / 100,
        read_sayings(top["hemispheres"], questionnaire, advice),
        tuple(phrases),
    )
