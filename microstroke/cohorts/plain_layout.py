"""The layout of a table that needs no profile, because its columns have their usual names."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import partial

from microstroke.cohorts.context import UNCLEAR, judge_headings, read_context, without_context
from microstroke.cohorts.flow import Stops
from microstroke.cohorts.ids import find_column, find_id_column
from microstroke.cohorts.methods import method_reader
from microstroke.cohorts.recoding import Recoding, Words
from microstroke.cohorts.redcap import checkbox_parts
from microstroke.cohorts.sheet import Heading, Sheet
from microstroke.cohorts.sources import Layout, Mapping, Source
from microstroke.cohorts.vocabulary import diagnosis_reader, plain, vocabulary
from microstroke.errors import InputError, quote
from microstroke.knowledge.cases import UNKNOWN
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.questions import Question

# Only a remark on the form of the values is dropped: "AF (new)" is not AF at the bedside.
FORM = r"y/n|yes/no|m/f|years?|yrs?|mm ?hg|0-42|3-15|/15"
REMARK = re.compile(rf"\s*[(\[]\s*(?:{FORM})\s*[)\]]|^(?:{FORM}|total|score)$", re.IGNORECASE)
LONGEST_NAME = 500


@dataclass
class Meaning:
    """What one column gives, going by its name and the words around it."""

    sources: dict[str, Source] = field(default_factory=dict)  # by the name of what each gives
    question: Question | None = None  # if the column answers one whole
    coma_part: str | None = None
    is_box: bool = False
    is_exact: bool = True  # its name has no more words, such as "on admission"
    left_out: str | None = None


class ColumnNames:
    def __init__(self, questionnaire: Questionnaire) -> None:
        self.questionnaire, self.words = questionnaire, Words.usual(questionnaire)
        self.diagnosis = diagnosis_reader(questionnaire)
        self.method = method_reader(questionnaire.unknown_words)
        self.targets: dict[str, Finding] = {
            **questionnaire.findings,
            **{target.name: target for target in (self.diagnosis, self.method)},
        }
        known = vocabulary()
        self._questions = {plain(q.text): q for q in questionnaire.spellings.values()}
        self._questions |= {plain(name): q for name, q in questionnaire.spellings.items()}
        self._coma_parts = {plain(n): p for p, names in known.coma_columns.items() for n in names}
        self._roles = dict.fromkeys(known.diagnosis_columns, "diagnosis")
        self._roles |= dict.fromkeys(known.code_columns, "code")
        self._roles |= dict.fromkeys(known.cause_columns, "cause")

    def has_meaning(self, column: str) -> bool:
        name = _key(column)
        return name in self._questions or name in self._coma_parts or name in self._roles

    def recognizes(self, column: str) -> bool:
        """Say whether a text is the usual name of a column, as a sign of the header row."""
        return self.has_meaning(column) or _key(column) in vocabulary().id_columns

    def read_meaning(self, sheet: Sheet, position: int) -> Meaning:
        column, headings = sheet.header[position][:LONGEST_NAME], sheet.headings.get(position, [])
        numbers = sheet.numbers_of_labels.get(position, {})
        if role := self._roles.get(_key(column)):
            # Among causes, "undetermined" is an infarct of unknown cause.
            own = {"undetermined": self.diagnosis.read("ischemic")} if role == "cause" else {}
            recoding = Recoding(self.diagnosis, self.words, values=own)
            return Meaning({"diagnosis": Source.recoded(position, recoding, role)})
        if plain(column) in vocabulary().method_columns:
            recoding = Recoding(self.method, self.words)
            return Meaning({self.method.name: Source.recoded(position, recoding)})
        if box := checkbox_parts(column):
            meaning, headings = self._read_checkbox(position, *box, headings)
        else:
            name, headings, is_exact = self._find_name(column, headings)
            question = self._questions.get(name)
            meaning = Meaning({}, question, self._coma_parts.get(name), is_exact=is_exact)
            if question:
                meaning.sources = self._read_question(position, question, numbers)
        given = [*meaning.sources, *(["consciousness"] if meaning.coma_part else [])]
        for finding in filter(None, map(self.questionnaire.findings.get, given)):
            if objection := judge_headings(headings, finding):
                return replace(meaning, left_out=objection)
        return meaning

    def layout(self, sheet: Sheet, stops: Stops) -> Layout:
        meanings = {n: self.read_meaning(sheet, n) for n, name in enumerate(sheet.header) if name}
        left_out = {n: meaning.left_out for n, meaning in meanings.items() if meaning.left_out}
        sources: dict[str, list[Source]] = defaultdict(list)
        whole: dict[str, int] = {}  # what a column of its own gives -> that column

        def is_second_best(position: int) -> bool:
            if "diagnosis" not in meanings[position].sources:
                return not meanings[position].is_exact
            kinds = {read_context(heading.text) for heading in sheet.headings.get(position, [])}
            return not kinds.isdisjoint(["arrival", "past", "relative"])

        for position in sorted((n for n in meanings if n not in left_out), key=is_second_best):
            meaning = meanings[position]
            keys = {f"GCS {meaning.coma_part}": "the coma scale"} if meaning.coma_part else {}
            for target in () if meaning.is_box else meaning.sources:
                keys[plain(sheet.header[position]) if target == "diagnosis" else target] = target
            if taken := next((key for key in keys if key in whole), None):
                first = whole[taken]
                if is_second_best(first) == is_second_best(position):
                    with stops:
                        raise InputError(
                            f"columns {first + 1} ({quote(sheet.names[first])}) and "
                            f"{position + 1} ({quote(sheet.names[position])}) both give "
                            f"{keys[taken]}; remove or rename one"
                        )
                left_out[position] = "another column gives the same"
                continue
            whole |= dict.fromkeys(keys, position)
            for target, source in meaning.sources.items():
                sources[target].append(source)

        for position, why in left_out.items():
            meaning = meanings[position]
            is_needed = meaning.coma_part or meaning.sources.keys() - {*sources, "imaging"}
            if why == UNCLEAR and is_needed and not meaning.is_box:
                with stops:
                    raise InputError(
                        f"the heading of {quote(sheet.full_name(position))} does not say whether "
                        "it was known at the bedside. If it was, add 'on admission' to the "
                        "heading; or choose the columns in a profile, which --draft-profile writes."
                    )

        identity = site = None
        with stops:
            identity = find_id_column(sheet.header, self.has_meaning)
            site = find_column(vocabulary().site_columns, sheet.header)
        mappings = {name: Mapping(self.targets[name], own) for name, own in sources.items()}
        diagnosis, method = mappings.pop("diagnosis", None), mappings.pop(self.method.name, None)
        return Layout(
            name=None,
            diagnosis=diagnosis,
            findings=list(mappings.values()),
            id=identity,
            site=site,
            method=method,
            coma_scale={
                p: whole[f"GCS {p}"] for p in vocabulary().coma_columns if f"GCS {p}" in whole
            },
            left_out=left_out,
        )

    def _find_name(self, column: str, headings: list[Heading]) -> tuple[str, list[Heading], bool]:
        """Return the finding's name, the words around it, and whether it stood alone."""
        if self.has_meaning(column):
            return _key(column), headings, True
        bare, own = without_context(REMARK.sub("", column)), Heading(column)
        if headings:
            # "BP" above "Systolic" is one name, and so is "NIHSS" above "Admission".
            above = _key(headings[-1].text)
            if (joined := above + _key(column)) in self._questions | self._coma_parts:
                return joined, headings[:-1], True
            if not bare and self.has_meaning(above):
                return above, [*headings[:-1], own], False
        return bare, [*headings, own], False

    def _read_question(
        self, position: int, question: Question, numbers: dict[str, str]
    ) -> dict[str, Source]:
        if question.form == "single" and len(question.findings) == 1:
            recoding = Recoding(question.findings[0], self.words, numbers_of_labels=numbers)
            return {recoding.target.name: Source.recoded(position, recoding)}
        return read_parts(position, question, Recoding(question.findings[0], self.words))

    def _read_checkbox(
        self, position: int, question: str, code: str, headings: list[Heading]
    ) -> tuple[Meaning, list[Heading]]:
        """Read a box as a finding of its own (`history___htn`), or as an option of its question."""
        asked, choice = self._questions.get(_key(question)), code
        target: Finding | None = asked.findings[0] if asked else None
        if _key(question) in self._roles:
            target = self.diagnosis
        elif not asked and (own := self._questions.get(_key(code))):
            target, choice = own.findings[0], "yes"
            headings = [*headings, Heading(question, is_group=True)]
        if target is None or isinstance(target, Measure):
            return Meaning(), headings
        try:
            ticked = target.read(choice)
        except InputError:
            return Meaning(), headings
        is_yes = isinstance(target, Choice) and target.is_yes_no and target.write(ticked) == "yes"
        if is_yes and asked and choice.isdigit():
            return Meaning(), headings  # box 1 of `smoking` may be any of its choices
        values = {"no": target.read("no") if is_yes else UNKNOWN, "yes": ticked}
        recoding = Recoding(target, self.words, values=values | {choice: ticked, code: ticked})
        source = Source(position, recoding.read, "Checked, Unchecked, 1 or 0")
        return Meaning({target.name: source}, is_box=True), headings


def read_parts(position: int, question: Question, usual: Recoding) -> dict[str, Source]:
    """Return a source for each finding of a column that holds, say, 180/110."""
    return {
        finding.name: Source(
            position, partial(_read_part, question, usual, finding.name), question.example
        )
        for finding in question.findings
    }


def _read_part(question: Question, usual: Recoding, finding: str, text: str) -> int:
    if usual.words.is_unknown(text) or usual.read_listed(text) == UNKNOWN:
        return UNKNOWN
    return question.read(text)[finding]


def _key(column: str) -> str:
    return plain(REMARK.sub("", column[:LONGEST_NAME]))
