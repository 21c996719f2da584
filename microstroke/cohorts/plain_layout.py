"""The layout of a table that needs no profile, because its columns have their usual names."""

import re
from collections import defaultdict
from functools import partial

from microstroke.cohorts.redcap import checkbox_parts, is_repeating
from microstroke.cohorts.sources import Layout, Mapping, Recoding, Source
from microstroke.cohorts.vocabulary import diagnosis_reader, plain, vocabulary
from microstroke.errors import InputError, quoted
from microstroke.knowledge.cases import UNKNOWN
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.questions import Question

# Only a remark on the form of the values is dropped: "AF (new)" is not AF at the bedside.
REMARK = re.compile(r"\s*[(\[]\s*(y/n|yes/no|m/f|years?|yrs?|mm ?hg|0-42)\s*[)\]]", re.IGNORECASE)


class ColumnNames:
    def __init__(self, questionnaire: Questionnaire) -> None:
        self.questionnaire = questionnaire
        self.diagnosis = diagnosis_reader(questionnaire)
        self._questions = {plain(q.text): q for q in questionnaire.spellings.values()}
        self._questions |= {plain(name): q for name, q in questionnaire.spellings.items()}

    def question(self, column: str) -> Question | None:
        return self._questions.get(plain(REMARK.sub("", column)))

    def recognizes(self, column: str) -> bool:
        known, name = vocabulary(), plain(column)
        return bool(self.question(column)) or name in (*known.id_columns, *known.diagnosis_columns)

    def layout(self, header: list[str]) -> Layout:
        known, names = vocabulary(), [plain(column) for column in header]
        labels = ["diagnosis"] if "diagnosis" in names else known.diagnosis_columns
        sources: dict[str, list[Source]] = defaultdict(list)
        whole: dict[str, int] = {}  # what a column of its own gives -> that column
        for position, column in enumerate(header):
            drawn = self._whole_column(position, column, labels)
            for target in drawn:
                key = names[position] if target == "diagnosis" else target
                if (first := whole.setdefault(key, position)) != position:
                    raise InputError(
                        f"columns {first + 1} ({quoted(header[first])}) and {position + 1} "
                        f"({quoted(column)}) both give {target}; remove or rename one"
                    )
            for target, source in (drawn or self._checkbox(position, column, labels)).items():
                sources[target].append(source)

        diagnosis = sources.pop("diagnosis", None)
        findings, identity = self.questionnaire.findings, usual_id(header)
        return Layout(
            name=None,
            diagnosis=Mapping(self.diagnosis, diagnosis) if diagnosis else None,
            findings=[Mapping(findings[name], found) for name, found in sources.items()],
            id=0 if identity is None and is_repeating(header) else identity,
            site=_first_of(known.site_columns, names),
        )

    def _whole_column(self, position: int, column: str, labels: list[str]) -> dict[str, Source]:
        if plain(column) in labels:
            # In a column of TOAST classes, "undetermined" is an infarct of unknown cause.
            toast = (
                {"undetermined": self.diagnosis.read("ischemic")}
                if plain(column) == "toast"
                else {}
            )
            recoding = Recoding(self.diagnosis, self.questionnaire.truth_words, values=toast)
            return {"diagnosis": Source(position, recoding.read, self.diagnosis.accepted)}
        if (question := self.question(column)) is None:
            return {}
        return {
            f.name: Source(
                position, partial(_read_part, question, f.name), question.example or f.accepted
            )
            for f in question.findings
        }

    def _checkbox(self, position: int, column: str, labels: list[str]) -> dict[str, Source]:
        """A box is a finding of its own (`history___htn`), or one option of its field."""
        if (parts := checkbox_parts(column)) is None:
            return {}
        field, choice = parts
        asked = self.question(field)
        target: Finding | None = asked.findings[0] if asked else None
        if plain(field) in labels:
            target = self.diagnosis
        elif plain(field) in vocabulary().checkbox_fields and (own := self.question(choice)):
            target, choice = own.findings[0], "yes"
        if target is None or isinstance(target, Measure):
            return {}
        try:
            ticked = target.read(choice)
        except InputError:
            return {}
        is_yes = isinstance(target, Choice) and target.is_yes_no and target.write(ticked) == "yes"
        if is_yes and asked and choice.isdigit():
            return {}  # box 1 of a field such as `smoking` may be any of its choices
        values = {"no": target.read("no") if is_yes else UNKNOWN, "yes": ticked, choice: ticked}
        recoding = Recoding(
            target, self.questionnaire.truth_words, values=values | {parts[1]: ticked}
        )
        return {target.name: Source(position, recoding.read, "Checked, Unchecked, 1 or 0")}


def usual_id(header: list[str]) -> int | None:
    return _first_of(vocabulary().id_columns, [plain(column) for column in header])


def _read_part(question: Question, finding: str, text: str) -> int:
    return question.read(text)[finding]


def _first_of(wanted: list[str], names: list[str]) -> int | None:
    name = next((name for name in wanted if name in names), None)
    if name and names.count(name) > 1:
        raise InputError(f"has {names.count(name)} columns named {name}; remove or rename one")
    return names.index(name) if name else None
