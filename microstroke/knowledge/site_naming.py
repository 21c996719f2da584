"""Reads what points to a lesion's site, and how it is named: `sites` in consultation.yaml."""

from microstroke.document import Node
from microstroke.frozen import frozen
from microstroke.knowledge.conditions import Condition, Remark
from microstroke.knowledge.note_format import read_sayings
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.scope import Scope
from microstroke.knowledge.tables import Lesions


@frozen
class SiteNaming:
    pointers: tuple[tuple[Condition, list[float]], ...]  # where one holds, each lesion's factor
    when: Condition
    sure_at: float
    hemispheres: tuple[Remark, ...]
    phrases: tuple[tuple[list[bool], str], ...]  # which lesions each covers, and its words


def read_site_naming(
    node: Node, lesions: Lesions, questionnaire: Questionnaire, scope: Scope
) -> SiteNaming:
    def read_lesions(listed: Node) -> list[bool]:
        names = set(listed.several_of({*lesions.value_names, *lesions.sites}, "lesion or site"))
        pairs = zip(lesions.value_names, lesions.sites, strict=True)
        return [not names.isdisjoint(pair) for pair in pairs]

    top, pointers, phrases = node.fields("pointers when sure_at hemispheres phrases"), [], []
    for pointer in top["pointers"].mapping().values():
        fields = pointer.fields("when to others_keep")
        kept = fields["others_keep"].number(0, 100) / 100
        factors = [1 if is_listed else kept for is_listed in read_lesions(fields["to"])]
        pointers.append((scope.read(fields["when"]), factors))
    for phrase in top["phrases"].mapping().values():
        fields = phrase.fields("of say")
        phrases.append((read_lesions(fields["of"]), fields["say"].text()))
    return SiteNaming(
        tuple(pointers),
        scope.read(top["when"]),
        top["sure_at"].number(50, 100) / 100,
        read_sayings(top["hemispheres"], questionnaire, scope),
        tuple(phrases),
    )
