"""Guesses a table's profile from the usual names of columns. It reads no case."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import field, replace
from typing import Any

from microstroke.cohorts.context import (
    NEVER,
    REMARK,
    UNCLEAR,
    judge_headings,
    read_context,
    strip_context,
    strip_ending,
)
from microstroke.cohorts.diagnoses import Diagnosis
from microstroke.cohorts.diagnosis_columns import NOT_CONFIRMED, suggests_diagnosis
from microstroke.cohorts.flow import Stops
from microstroke.cohorts.methods import is_method_column, make_method_reader
from microstroke.cohorts.patterns import read_number
from microstroke.cohorts.profile import Profile, name_column
from microstroke.cohorts.recoding import NO, Recoding, Words
from microstroke.cohorts.redcap import split_checkbox
from microstroke.cohorts.usual_columns import (
    find_column,
    find_first,
    guess_places,
    guess_times,
    is_time_column,
)
from microstroke.cohorts.vocabulary import load_vocabulary, plain, split_words
from microstroke.document import Node, parse_document
from microstroke.errors import InputError, quote
from microstroke.file_formats.sheet import Heading, Sheet
from microstroke.frozen import frozen
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.knowledge.questionnaire import Questionnaire

LONGEST_NAME = 500
NO_UNIT = "its numbers have no unit; map it to {} in a profile"
NOT_UNDERSTOOD = "its values are not understood; say what they mean in a profile"
# How well a column is named: as usual, with more words such as "on admission", or by one of the
# vocabulary's further names. One of the last is read only if its values fit, and stops no run.
EXACT, WORDY, LOOSE = range(3)


@frozen
class ColumnMeaning:
    """What one column gives, going by its name and the words around it."""

    key: str  # in a profile: a finding, a question such as blood_pressure, or diagnosis and so on
    findings: tuple[Finding, ...] = ()
    options: dict[str, str] = field(default_factory=dict)  # of its entry, such as `ticked`
    coma_part: str | None = None
    rank: int = EXACT
    left_out: str | None = None

    def list_claims(self, column: str) -> dict[str, str]:
        """Return what no other column may give too, with the words for it."""
        if self.coma_part:
            return {f"GCS {self.coma_part}": "the coma scale"}
        if "ticked" in self.options or self.key == "compared":
            return {}
        if self.key == "diagnosis":
            return {plain(column): self.key}
        return {name: name for name in [own.name for own in self.findings] or [self.key]}


class ColumnNames:
    """Knows the usual names of columns, and what each gives."""

    def __init__(self, questionnaire: Questionnaire) -> None:
        self.questionnaire, self.words = questionnaire, Words.usual(questionnaire)
        self.diagnosis = Diagnosis("diagnosis", "diagnosis", questionnaire.unknown_words)
        self.method = make_method_reader(questionnaire.unknown_words)
        known = load_vocabulary()
        self._questions = {plain(q.text): q for q in questionnaire.spellings.values()}
        self._questions |= {plain(name): q for name, q in questionnaire.spellings.items()}
        self._other_names = {
            plain(name): self._questions[plain(finding)]
            for finding, names in known.groups["finding_columns"].items()
            for name in names
            if plain(finding) in self._questions and plain(name) not in self._questions
        }
        self._questions |= self._other_names
        # The time of an event is a date, which no code holds.
        self._questions = {
            n: q for n, q in self._questions.items() if q.name not in questionnaire.events
        }
        self._coma_parts = {
            plain(n): p for p, names in known.groups["coma_columns"].items() for n in names
        }
        self._own_words: dict[str, frozenset[str]] = {}
        self._roles = dict.fromkeys(known.diagnosis_columns, "diagnosis")
        self._roles |= dict.fromkeys(known.subtype_columns, "subtype")
        self._roles |= dict.fromkeys(known.code_columns, "code")
        self._roles |= dict.fromkeys(known.cause_columns, "cause")

    def has_meaning(self, column: str) -> bool:
        name = _simplify(column)
        return name in self._questions or name in self._coma_parts or name in self._roles

    def is_usual(self, column: str) -> bool:
        """Say whether a text is the usual name of a column, as a sign of the header row."""
        is_id = _simplify(column) in load_vocabulary().id_columns
        return is_id or self.has_meaning(column) or is_time_column(column)

    def is_identity(self, column: str) -> bool:
        """Say whether a column is the id, or a finding such as age that has no time."""
        known, question = load_vocabulary(), self._questions.get(_simplify(column))
        name = plain(question.name) if question else _simplify(column)
        return name in known.id_columns or name in known.personal_findings

    def is_finding(self, column: str) -> bool:
        """Say whether a column is a finding that may have been recorded at another time."""
        is_known = self.has_meaning(column) and _simplify(column) not in self._roles
        return is_known and not self.is_identity(column)

    def read_meaning(self, sheet: Sheet, position: int) -> ColumnMeaning | None:
        """Say what one column gives, whatever the others do."""
        column, headings = sheet.header[position][:LONGEST_NAME], sheet.headings.get(position, [])
        if role := self._roles.get(_simplify(column)):
            kinds = set().union(*(read_context(heading.text) for heading in headings))
            return ColumnMeaning(
                "diagnosis",
                options={"role": role},
                rank=EXACT if NOT_CONFIRMED.isdisjoint(kinds) else WORDY,
                left_out=NEVER["another"] if "another" in kinds else None,
            )
        if is_method_column(column):
            is_exact = plain(column) in load_vocabulary().method_columns
            return ColumnMeaning("confirmed_by", rank=EXACT if is_exact else WORDY)
        box, above = split_checkbox(column), "".join(heading.text for heading in headings[-1:])
        meaning, headings = (
            self._read_checkbox(*box, headings) if box else self._read_name(column, headings)
        )
        if meaning is None:
            is_check = not (box or self.is_usual(column)) and suggests_diagnosis(column, above)
            return ColumnMeaning("compared") if is_check else None
        for finding in meaning.findings:
            own_words = self._list_own_words(finding) if headings else frozenset()
            if objection := judge_headings(headings, finding, own_words):
                return replace(meaning, left_out=objection)
        needs_check = meaning.rank == LOOSE or meaning.key == "imaging"
        return self._check_values(meaning, sheet.sample(position)) if needs_check else meaning

    def _check_values(self, meaning: ColumnMeaning, cells: list[str]) -> ColumnMeaning:
        """Leave out a column whose values do not fit. One of scans may name the tests instead."""
        texts = Counter(text for text in cells if not self.words.is_unknown(text))
        question = self._questions[plain(meaning.key)]
        read = Recoding(meaning.findings[0], self.words).read
        unread = _count_unreadable(read if question.form == "single" else question.read, texts)
        if unread and meaning.key == "imaging" and not _count_unreadable(self.method.read, texts):
            return ColumnMeaning("confirmed_by", rank=LOOSE)
        fits = unread <= max(texts.total() / 10, texts.total() > 1)
        if fits or question.form == "units":
            return meaning
        return replace(meaning, left_out=NOT_UNDERSTOOD)

    def _list_own_words(self, finding: Finding) -> frozenset[str]:
        """Return the words and names that only describe a finding, as in its question."""
        if finding.name not in self._own_words:
            asked = {n: q for n, q in self._questions.items() if finding.name in q.finding_names}
            names = split_words(finding.name)
            texts = {finding.label, *(question.text for question in asked.values())}
            words = {*map(strip_ending, [*names, *split_words(" ".join(texts))]), *asked}
            if len(names) > 1:
                words.add("".join(name[0] for name in names))  # LOC
            if isinstance(finding, Choice):
                words |= {word for word, code in finding.spellings.items() if code != NO}
            self._own_words[finding.name] = frozenset(words - self.words.truth.keys())
        return self._own_words[finding.name]

    def _read_name(
        self, column: str, headings: list[Heading]
    ) -> tuple[ColumnMeaning | None, list[Heading]]:
        name, headings, rank = self._find_name(column, headings)
        if part := self._coma_parts.get(name):  # the scale has a reader of its own
            level = self.questionnaire.findings["consciousness"]
            return ColumnMeaning("gcs", (level,), coma_part=part, rank=rank), headings
        if question := self._questions.get(name):
            key = question.findings[0].name if question.form == "single" else question.name
            rank = LOOSE if name in self._other_names else rank
            return ColumnMeaning(key, question.findings, rank=rank), headings
        return None, headings

    def _find_name(self, column: str, headings: list[Heading]) -> tuple[str, list[Heading], int]:
        """Return the finding's name, the words around it, and its rank."""
        if self.has_meaning(column):
            return _simplify(column), headings, EXACT
        bare, own = strip_context(column), Heading(column)
        if bare not in self._questions:
            # "Anticoagulant therapy" names the drug, but "Diabetes therapy" is not diabetes.
            drug = self._questions.get(short := strip_context(column, ["treatment", "drugs"]))
            if drug and plain(drug.name) in load_vocabulary().stroke_drugs:
                bare = short
        if headings:
            # "BP" above "Systolic" is one name, and so is "NIHSS" above "Admission".
            above = _simplify(headings[-1].text)
            joined = above + plain(REMARK.sub("", column))
            if joined in self._questions or joined in self._coma_parts:
                return joined, headings[:-1], EXACT
            if not bare and self.has_meaning(above):
                return above, [*headings[:-1], own], WORDY
        return bare, [*headings, own], WORDY

    def _read_checkbox(
        self, question: str, code: str, headings: list[Heading]
    ) -> tuple[ColumnMeaning | None, list[Heading]]:
        """Read a box as a finding of its own (`history___htn`), or as an option of its question."""
        asked, choice = self._questions.get(_simplify(question)), code
        target: Finding | None = asked.findings[0] if asked else None
        if _simplify(question) in self._roles:
            target = self.diagnosis
        elif not asked and (own := self._questions.get(_simplify(code))):
            target, choice = own.findings[0], "yes"
            headings = [*headings, Heading(question, is_certain=True)]
        if not target or isinstance(target, Measure) or _count_unreadable(target.read, {choice: 1}):
            return None, headings
        ticked = target.write(target.read(choice))
        if ticked == "yes" and asked and choice.isdigit():
            return None, headings  # box 1 of `smoking` may be any of its choices
        findings = () if target is self.diagnosis else (target,)
        return ColumnMeaning(target.name, findings, {"ticked": ticked}), headings


def guess_profile(sheet: Sheet, names: ColumnNames) -> Profile:
    """Return the profile that a sheet's names suggest. What is unclear is listed as `unsettled`."""
    doubts = Stops(goes_on=True)
    found = {n: names.read_meaning(sheet, n) for n, name in enumerate(sheet.header) if name}
    meanings = {position: meaning for position, meaning in found.items() if meaning}
    _promote_diagnosis(sheet, meanings)
    units = _guess_units(sheet, meanings, names.questionnaire)
    entries: dict[str, Any] = {"drafted": "yes"}
    with doubts:
        entries |= guess_places(sheet, names.has_meaning)
    sources, left_out, scale = defaultdict(list), defaultdict(list), {}
    for position, meaning in _choose_columns(sheet, meanings, doubts).items():
        column = name_column(sheet, position)
        if meaning.left_out:
            left_out[meaning.left_out].append(column)
        elif meaning.coma_part:
            scale[meaning.coma_part] = column
        else:
            sources[meaning.key].append(
                {"column": column, **meaning.options} if meaning.options else column
            )
    compared = sources.pop("compared", [])
    findings = {key: own[0] if len(own) == 1 else {"from": own} for key, own in sources.items()}
    entries |= {key: findings.pop(key) for key in ("diagnosis", "confirmed_by") if key in findings}
    born = find_first(load_vocabulary().birth_columns, sheet.header)
    if born is not None and "age" not in findings and "admitted" in entries:
        entries["born"] = name_column(sheet, born)
    entries |= {"compared": "diagnosis" in entries and compared, "gcs": scale, "units": units}
    unsettled = [cause.removesuffix(".") + "." for cause in doubts.causes]
    entries |= {"findings": findings, "times": guess_times(sheet)}
    entries |= {"left_out": left_out, "unsettled": unsettled}
    return Profile.of({key: own for key, own in entries.items() if own})


def guess_omitted(sheet: Sheet, names: ColumnNames, profile: Profile) -> dict[str, Node]:
    """Return the entries, such as `id`, that a profile may leave to the usual names."""
    entries: dict[str, Any] = {**guess_places(sheet, names.has_meaning, profile.entries)}
    age, unit = profile.entries["findings"].mapping().get("age"), _find_unit_column(sheet, "age")
    if age and unit is not None and "units" not in profile.entries:
        column = age.value.get("column") if isinstance(age.value, dict) else age
        kept = profile.entries["keep"].mapping()
        if column and plain(sheet.header[unit]) not in map(plain, kept):
            entries["units"] = {column.text(): name_column(sheet, unit)}
    if "times" not in profile.entries:
        entries["times"] = guess_times(sheet)
    methods = [plain(name) for name in sheet.header if is_method_column(name)]
    if methods and "confirmed_by" not in profile.entries:
        method = find_column([*load_vocabulary().method_columns, *methods], sheet.header)
        entries["confirmed_by"] = name_column(sheet, method or 0)
    return parse_document(json.dumps(entries), "the profile").mapping()


def _promote_diagnosis(sheet: Sheet, meanings: dict[int, ColumnMeaning]) -> None:
    """Take a column that would only be compared as the diagnosis, if there is no other."""
    others = [m for m in meanings.values() if m.key == "diagnosis" and not m.left_out]
    position = find_first(load_vocabulary().more_diagnosis_columns, sheet.header)
    if position in meanings and all(own.options.get("role") == "cause" for own in others):
        meanings[position] = ColumnMeaning("diagnosis", options={"role": "diagnosis"})


def _find_unit_column(sheet: Sheet, *names: str) -> int | None:
    wanted = [plain(name) + word for name in names for word in load_vocabulary().unit_words]
    return find_first(wanted, sheet.header)


def _guess_units(
    sheet: Sheet, meanings: dict[int, ColumnMeaning], questionnaire: Questionnaire
) -> dict[str, str]:
    """Return the columns that have their units elsewhere. Leave out any that lacks its unit."""
    units = {}
    for position, meaning in meanings.items():
        measures = [own for own in meaning.findings if isinstance(own, Measure)]
        if meaning.left_out or not measures:
            continue
        question, stated = questionnaire.questions.get(meaning.key), sheet.units.get(position, "")
        needs_unit = question is not None and question.form == "units"
        child_units = measures[0].under_range.units if measures[0].under_range else ()
        if (column := _find_unit_column(sheet, meaning.key, sheet.header[position])) is not None:
            units[name_column(sheet, position)] = name_column(sheet, column)
        elif (needs_unit and position in sheet.units) or plain(stated) in child_units:
            units[name_column(sheet, position)] = stated
        elif needs_unit:
            texts = sheet.sample(position)
            if sum(read_number(text) is not None for text in texts) > len(texts) / 2:
                why = NO_UNIT.format(" or ".join(own.name for own in measures))
                meanings[position] = replace(meaning, left_out=why)
    return units


def _choose_columns(
    sheet: Sheet, meanings: dict[int, ColumnMeaning], doubts: Stops
) -> dict[int, ColumnMeaning]:
    """Leave out a column where a better named one gives the same. Note where that is unclear."""
    chosen, claimed = dict(meanings), dict[str, int]()
    usable = [position for position, meaning in meanings.items() if not meaning.left_out]
    for position in sorted(usable, key=lambda n: meanings[n].rank):
        meaning = meanings[position]
        claims = meaning.list_claims(sheet.header[position])
        if not (taken := next((key for key in claims if key in claimed), None)):
            claimed |= dict.fromkeys(claims, position)
            continue
        first = claimed[taken]
        chosen[position] = replace(meaning, left_out="another column gives the same")
        if meanings[first].rank == meaning.rank != LOOSE:
            doubts.causes.append(
                f"columns {first + 1} ({quote(sheet.names[first])}) and {position + 1} "
                f"({quote(sheet.names[position])}) both give {claims[taken]}; remove or rename "
                "one, or choose one in a profile."
            )
    given = {own.name for m in chosen.values() if not m.left_out for own in m.findings}
    for position, meaning in meanings.items():
        is_needed = meaning.coma_part or {f.name for f in meaning.findings} - {*given, "imaging"}
        may_stop = meaning.rank != LOOSE and "ticked" not in meaning.options
        if meaning.left_out == UNCLEAR and is_needed and may_stop:
            doubts.causes.append(
                f"the words above {quote(sheet.write_full_name(position))} are not understood, so "
                "it may not be that finding at the bedside. If it is, make its heading or label "
                "'On admission', or map it in a profile."
            )
    return chosen


def _count_unreadable(read: Callable[[str], object], counts: dict[str, int]) -> int:
    unread = 0
    for text, count in counts.items():
        try:
            read(text)
        except InputError:
            unread += count
    return unread


def _simplify(column: str) -> str:
    return plain(REMARK.sub("", column[:LONGEST_NAME])) or plain(column[:LONGEST_NAME])
