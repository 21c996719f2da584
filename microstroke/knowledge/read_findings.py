"""Reads findings.yaml."""

from collections.abc import Iterator
from typing import Any, TypeVar

from microstroke.document import Fields, Node
from microstroke.knowledge.events import Event
from microstroke.knowledge.findings import (
    Choice,
    Finding,
    Measure,
    UnderRange,
    select_yes_no,
    squash_name,
)
from microstroke.knowledge.questionnaire import Implication, Questionnaire
from microstroke.knowledge.questions import Question
from microstroke.knowledge.scope import Scope, read_known_answer
from microstroke.knowledge.wording import Wording

MOST_OPTIONS = 8
MOST_GRADES = 10
MOST_CODES = 65_535
IMAGING_RESULTS = ["pending", "unavailable", "no_bleed", "ich", "sah", "other_bleed"]
T = TypeVar("T")


def read_questionnaire(document: Node, wording: Wording) -> Questionnaire:
    top = document.fields("words findings joint_questions implications")
    words = {
        key: [str(word.value) for word in node.sequence()]
        for key, node in top["words"].fields("yes no unknown").items()
    }
    questionnaire = extend_questionnaire(Questionnaire(words, wording, {}, {}, {}, (), (), {}), top)
    imaging = questionnaire.findings.get("imaging")
    if not isinstance(imaging, Choice) or not imaging.options.keys() >= set(IMAGING_RESULTS):
        raise top["findings"].error(f"needs `imaging`, with options {', '.join(IMAGING_RESULTS)}")
    return questionnaire


def extend_questionnaire(known: Questionnaire, top: Fields) -> Questionnaire:
    """Add a file's `findings`, `joint_questions` and `implications` to a questionnaire."""
    nodes = top["findings"].mapping()
    findings = known.findings | {name: _read_finding(node, known) for name, node in nodes.items()}
    singles = {name: _read_single_question(node, findings) for name, node in nodes.items()}
    joint_nodes = top["joint_questions"].mapping().values()
    joints = {node: _read_joint_question(node, findings) for node in joint_nodes}
    asked_by = singles | {name: joint for joint in joints.values() for name in joint.finding_names}
    questions = known.questions | {question.name: question for question in asked_by.values()}

    spellings = dict(known.spellings)
    for node, question in [*zip(nodes.values(), singles.values(), strict=True), *joints.items()]:
        _add_spellings(spellings, [node.key, *node.mapping()["also"].texts()], question, node)
    implications, orderings, sums = known.implications, known.orderings, dict(known.sums)
    for node in top["implications"].sequence():
        implications += tuple(_read_implications(node, findings, singles))
    for name, node in nodes.items():
        if isinstance(measure := findings[name], Measure):
            if upper := node.mapping()["range"].mapping()["below"]:
                orderings += ((measure, _find_measure(upper, findings)),)
            if parts := node.mapping()["sum_of"]:
                sums[name] = tuple(_find_measure(item, findings) for item in parts.sequence())
    return Questionnaire(
        known.words, known.wording, findings, questions, spellings, implications, orderings, sums
    )


def _read_finding(node: Node, known: Questionnaire) -> Finding:
    fields = node.fields(
        "label question help",
        "also options one_option range under_range untestable_when asked_when confirms may_name "
        "sum_of event grades untestable_by",
    )
    common = Finding(node.key, fields["label"].text(), known.unknown_words, wording=known.wording)
    if fields["event"].flag():
        return Event(**vars(common))
    if "range" in fields:
        if "options" in fields:
            raise node.error("has both `range` and `options`")
        return _read_measure(common, fields["range"], fields["under_range"])
    if "under_range" in fields:
        raise node.error("has `under_range` without a `range`")

    options = {"yes": Fields(), "no": Fields()}
    if "options" in fields:
        listed = fields["options"].mapping().items()
        options = {name: option.fields("", "label also noted") for name, option in listed}
    if not 2 <= len(options) <= MOST_OPTIONS:
        raise node.error(f"expected from 2 to {MOST_OPTIONS} options")
    labels = {name: option["label"].text() or name for name, option in options.items()}
    spellings: dict[str, int] = {}
    for bit, (name, option) in enumerate(options.items()):
        names = [name, labels[name], *option["also"].texts(), *known.words.get(name, [])]
        _add_spellings(spellings, names, 1 << bit, node)
    noted = {name: option["noted"].text() for name, option in options.items() if "noted" in option}
    one_option = fields["one_option"].flag()
    return Choice(
        **vars(common), options=labels, spellings=spellings, one_option=one_option, noted=noted
    )


def _read_measure(common: Finding, node: Node, under: Node) -> Measure:
    fields = node.fields(
        "from to", "step whole duration unit also note below widest_band open_band_from"
    )
    low, step = fields["from"].number(0), fields["step"].number(1e-6, default=1)
    unit = fields["unit"].text()
    return Measure(
        **vars(common),
        low=low,
        high=fields["to"].number(low + step, low + step * (MOST_CODES - 2)),
        step=step,
        whole=fields["whole"].flag(),
        unit=unit,
        unit_spellings=frozenset(squash_name(u) for u in [unit, *fields["also"].texts()] if u),
        note=fields["note"].text(),
        widest_band=fields["widest_band"].number(1e-6),
        open_band_from=fields["open_band_from"].number(1e-6, default=Measure.open_band_from),
        is_duration=fields["duration"].flag(),
        under_range=_read_under_range(under) if under else None,
    )


def _read_under_range(node: Node) -> UnderRange:
    fields = node.fields("message", "words units")
    words, units = (frozenset(map(squash_name, fields[key].texts())) for key in ("words", "units"))
    return UnderRange(fields["message"].text(), words, units)


def _read_question(node: Node, findings: tuple[Finding, ...], **others: Any) -> Question:
    label, text, help_text = (node.mapping()[key].text() for key in ("label", "question", "help"))
    return Question(node.key, label, text, help_text, findings, **others)


def _read_single_question(node: Node, findings: dict[str, Finding]) -> Question:
    fields, scope = node.mapping(), Scope(findings)
    confirms = fields["confirms"].one_of(findings, "finding") or None
    if confirms and node.key not in select_yes_no(findings):
        raise fields["confirms"].error("only a yes-or-no finding can confirm another")
    return _read_question(
        node,
        (findings[node.key],),
        untestable_when=scope.read_optional(fields["untestable_when"]),
        untestable_by=fields["untestable_by"].text(),
        asked_when=scope.read_optional(fields["asked_when"]),
        confirms=confirms,
        grades=_read_grades(fields["grades"], findings[node.key]),
        may_name=findings.get(fields["may_name"].one_of(findings, "finding")),
    )


def _read_grades(node: Node, finding: Finding) -> dict[str, str]:
    """Read what each number means. A whole number with few values always has a button for each."""
    if not (isinstance(finding, Measure) and finding.whole and finding.high < MOST_GRADES):
        if node:
            raise node.error(f"only a whole number below {MOST_GRADES} can have grades")
        return {}
    grades = {f"{value:g}": "" for value in finding.values()}
    return grades | {grade: words.text() for grade, words in node.keyed_by(grades, "grade").items()}


def _read_joint_question(node: Node, findings: dict[str, Finding]) -> Question:
    fields = node.fields("label question help example", "also pair units words")
    form = "pair" if "pair" in fields else "units"
    if ("pair" in fields) == ("units" in fields) or len(fields[form].sequence()) != 2:
        raise node.error("needs either `pair` or `units`, naming two findings")
    members = tuple(_find_measure(item, findings) for item in fields[form].sequence())
    words = {
        squash_name(word): name.look_up(select_yes_no(findings), "yes-or-no finding")
        for word, name in fields["words"].mapping().items()
    }
    asked = (*members, *{finding.name: finding for finding in words.values()}.values())
    return _read_question(node, asked, form=form, example=fields["example"].text(), words=words)


def _read_implications(
    node: Node, findings: dict[str, Finding], questions: dict[str, Question]
) -> Iterator[Implication]:
    is_strict = "usually" not in node.mapping()
    key = "then" if is_strict else "usually"
    fields = node.fields(f"when {key}")
    when = Scope(findings).read(fields["when"])
    for name, value in fields[key].keyed_by(findings, "finding").items():
        finding = findings[name]
        if is_strict and not isinstance(finding, Choice):
            raise value.error("expected a finding that has options; a number needs `usually`")
        unless = questions[name].untestable_when if name in questions else None
        yield Implication(when, finding, read_known_answer(value, finding), is_strict, unless)


def _find_measure(node: Node, findings: dict[str, Finding]) -> Measure:
    finding = node.look_up(findings, "finding")
    if not isinstance(finding, Measure):
        raise node.error(f"{finding.name} is not a number")
    return finding


def _add_spellings(spellings: dict[str, T], names: list[str], meaning: T, node: Node) -> None:
    for name in names:
        if spellings.setdefault(squash_name(name), meaning) is not meaning:
            raise node.error(f"'{name}' already means something else")
