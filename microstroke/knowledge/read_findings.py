"""Reads findings.yaml."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, TypeVar

from microstroke.document import (
    Node,
    read_entries,
    read_flag,
    read_items,
    read_optional_text,
    read_texts,
)
from microstroke.knowledge.events import Event
from microstroke.knowledge.findings import (
    Choice,
    Finding,
    Measure,
    UnderRange,
    select_measures,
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


def extend_questionnaire(known: Questionnaire, top: dict[str, Node]) -> Questionnaire:
    """Add a file's `findings`, `joint_questions` and `implications` to a questionnaire."""
    nodes = top["findings"].mapping()
    new = {
        name: replace(_read_finding(node, known.words), wording=known.wording)
        for name, node in nodes.items()
    }
    findings = known.findings | new
    singles = {name: _read_single_question(node, findings) for name, node in nodes.items()}
    joint_nodes = read_entries(top.get("joint_questions")).values()
    joints = {node: _read_joint_question(node, findings) for node in joint_nodes}
    asked_by = singles | {name: joint for joint in joints.values() for name in joint.finding_names}

    spellings = dict(known.spellings)
    for node, question in [*zip(nodes.values(), singles.values(), strict=True), *joints.items()]:
        _add_spellings(
            spellings, [node.key, *read_texts(node.mapping().get("also"))], question, node
        )
    implications = read_items(top.get("implications"))
    orderings = (
        (finding, _find_measure(upper, findings))
        for name, finding in new.items()
        if "range" in nodes[name].mapping()
        and isinstance(finding, Measure)
        and (upper := nodes[name].mapping()["range"].mapping().get("below"))
    )
    sums = {
        name: tuple(_find_measure(item, findings) for item in parts.sequence())
        for name in select_measures(new)
        if (parts := nodes[name].mapping().get("sum_of"))
    }
    return Questionnaire(
        words=known.words,
        wording=known.wording,
        findings=findings,
        questions=known.questions | {question.name: question for question in asked_by.values()},
        spellings=spellings,
        implications=(
            *known.implications,
            *(
                rule
                for node in implications
                for rule in _read_implications(node, findings, singles)
            ),
        ),
        orderings=(*known.orderings, *orderings),
        sums=known.sums | sums,
    )


def _read_finding(node: Node, words: dict[str, list[str]]) -> Finding:
    fields = node.fields(
        "label question help",
        "also options one_option range under_range untestable_when asked_when confirms may_name "
        "sum_of event grades untestable_by",
    )
    unknown = frozenset(map(squash_name, words["unknown"]))
    if read_flag(fields.get("event")):
        return Event(node.key, fields["label"].text(), unknown)
    if "range" in fields:
        if "options" in fields:
            raise node.error("has both `range` and `options`")
        return _read_measure(
            node.key, fields["label"].text(), unknown, fields["range"], fields.get("under_range")
        )
    if "under_range" in fields:
        raise node.error("has `under_range` without a `range`")

    options: dict[str, dict[str, Node]] = {"yes": {}, "no": {}}
    if "options" in fields:
        options = {
            k: n.fields("", "label also noted") for k, n in fields["options"].mapping().items()
        }
    if not 2 <= len(options) <= MOST_OPTIONS:
        raise node.error(f"expected from 2 to {MOST_OPTIONS} options")
    labels = {k: o["label"].text() if "label" in o else k for k, o in options.items()}
    spellings: dict[str, int] = {}
    for bit, (name, option) in enumerate(options.items()):
        names = [name, labels[name], *read_texts(option.get("also")), *words.get(name, [])]
        _add_spellings(spellings, names, 1 << bit, node)
    one_option = read_flag(fields.get("one_option"))
    noted = {name: option["noted"].text() for name, option in options.items() if "noted" in option}
    return Choice(node.key, fields["label"].text(), unknown, labels, spellings, one_option, noted)


def _read_measure(
    name: str, label: str, unknown: frozenset[str], node: Node, under: Node | None
) -> Measure:
    fields = node.fields(
        "from to", "step whole duration unit also note below widest_band open_band_from"
    )
    step, widest_band, open_band_from = (
        fields[key].number(1e-6) if key in fields else getattr(Measure, key)
        for key in ("step", "widest_band", "open_band_from")
    )
    unit = read_optional_text(fields.get("unit"))
    low = fields["from"].number(0)
    return Measure(
        name,
        label,
        unknown,
        low=low,
        high=fields["to"].number(low + step, low + step * (MOST_CODES - 2)),
        whole=read_flag(fields.get("whole")),
        unit=unit,
        unit_spellings=frozenset(
            squash_name(u) for u in [unit, *read_texts(fields.get("also"))] if u
        ),
        note=read_optional_text(fields.get("note")),
        is_duration=read_flag(fields.get("duration")),
        under_range=_read_under_range(under) if under else None,
        step=step,
        widest_band=widest_band,
        open_band_from=open_band_from,
    )


def _read_under_range(node: Node) -> UnderRange:
    fields = node.fields("message", "words units")
    words, units = (
        frozenset(map(squash_name, read_texts(fields.get(key)))) for key in ("words", "units")
    )
    return UnderRange(fields["message"].text(), words, units)


def _read_question(node: Node, findings: tuple[Finding, ...]) -> Question:
    label, text, help_text = (node.mapping()[key].text() for key in ("label", "question", "help"))
    return Question(node.key, label, text, help_text, findings)


def _read_single_question(node: Node, findings: dict[str, Finding]) -> Question:
    fields = node.mapping()
    scope = Scope(findings)
    confirms = fields["confirms"].one_of(findings, "finding") if "confirms" in fields else None
    if confirms and node.key not in select_yes_no(findings):
        raise fields["confirms"].error("only a yes-or-no finding can confirm another")
    question = _read_question(node, (findings[node.key],))
    return replace(
        question,
        untestable_when=scope.read_optional(fields.get("untestable_when")),
        untestable_by=read_optional_text(fields.get("untestable_by")),
        asked_when=scope.read_optional(fields.get("asked_when")),
        confirms=confirms,
        grades=_read_grades(fields.get("grades"), findings[node.key]),
        may_name=findings[fields["may_name"].one_of(findings, "finding")]
        if "may_name" in fields
        else None,
    )


def _read_grades(node: Node | None, finding: Finding) -> dict[str, str]:
    """Read what each number means. A whole number with few values always has a button for each."""
    if not (isinstance(finding, Measure) and finding.whole and finding.high < MOST_GRADES):
        if node:
            raise node.error(f"only a whole number below {MOST_GRADES} can have grades")
        return {}
    grades = {f"{value:g}": "" for value in finding.values()}
    return grades | {
        k: n.text() for k, n in (node.keyed_by(grades, "grade") if node else {}).items()
    }


def _read_joint_question(node: Node, findings: dict[str, Finding]) -> Question:
    fields = node.fields("label question help example", "also pair units words")
    form: Literal["pair", "units"] = "pair" if "pair" in fields else "units"
    if ("pair" in fields) == ("units" in fields) or len(fields[form].sequence()) != 2:
        raise node.error("needs either `pair` or `units`, naming two findings")
    members = tuple(_find_measure(item, findings) for item in fields[form].sequence())
    yes_no = select_yes_no(findings)
    listed = read_entries(fields.get("words"))
    words: dict[str, Finding] = {
        squash_name(word): yes_no[name.one_of(yes_no, "yes-or-no finding")]
        for word, name in listed.items()
    }
    question = _read_question(node, (*members, *{f.name: f for f in words.values()}.values()))
    return replace(question, form=form, example=fields["example"].text(), words=words)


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
    finding = findings[node.one_of(findings, "finding")]
    if not isinstance(finding, Measure):
        raise node.error(f"{finding.name} is not a number")
    return finding


def _add_spellings(spellings: dict[str, T], names: list[str], meaning: T, node: Node) -> None:
    for name in names:
        if spellings.setdefault(squash_name(name), meaning) is not meaning:
            raise node.error(f"'{name}' already means something else")
