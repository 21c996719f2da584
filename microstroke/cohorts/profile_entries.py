"""Reads the entries of a profile against one table's header."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from microstroke.cohorts.column_readers import COMBINATIONS, ColumnReader, FindingReader
from microstroke.cohorts.diagnosis_columns import ROLES
from microstroke.cohorts.patterns import is_backwards, is_comparable, matches
from microstroke.cohorts.profile import find_columns, is_pattern, rule_out_column
from microstroke.cohorts.recoding import NO, YES, Recoding, Words
from microstroke.cohorts.redcap import split_checkbox
from microstroke.cohorts.vocabulary import load_vocabulary
from microstroke.document import Node, read_entries, read_flag, read_texts
from microstroke.errors import InputError, find_nearest, quote
from microstroke.file_formats.sheet import Sheet
from microstroke.knowledge.cases import UNKNOWN
from microstroke.knowledge.findings import Choice, Finding, Measure, squash_name
from microstroke.knowledge.questions import Question
from microstroke.knowledge.stroke_types import LABEL_CODES

COLUMN_KEYS = "column columns values no_may_be_missing role ticked combine unknown_if"
EDIT = "EDIT"  # a draft's place for a meaning; until it is filled in, the value is read as usual

Findings = Sequence[FindingReader]


@dataclass
class EntryReader:
    """Turns a profile's entries into readers of one sheet's columns."""

    sheet: Sheet
    words: Words
    missing: list[str]
    provisional: bool

    def read_entry(self, node: Node, target: Finding) -> FindingReader:
        """Read the entry of a finding or of the diagnosis."""
        if isinstance(node.value, str):
            return FindingReader(target, self._read_columns(node, target))
        fields, entries = node.mapping(), [node]
        if "from" in fields:
            entries = node.fields("from", "combine unknown_if")["from"].sequence()
        combine = fields["combine"].one_of(COMBINATIONS, "way") if "combine" in fields else "agree"
        if combine == "any" and not _is_yes_no(target):
            raise fields["combine"].error("`any` is for yes-or-no findings")
        readers = [reader for entry in entries for reader in self._read_columns(entry, target)]
        tests = read_entries(fields.get("unknown_if")).values()
        unknown_if = [self._read_test(n, own) for own in tests for n in self._find(own.key, own)]
        return FindingReader(target, readers, combine, unknown_if)

    def find_columns(self, node: Node) -> list[int]:
        return self._find(node.text(), node)

    def find_bedside_columns(self, node: Node) -> list[int]:
        """Find a finding's columns. One under a heading that rules it out must be named in full."""
        found = find_columns(self.sheet, node.text()) or self.find_columns(node)
        objections = {n: rule_out_column(self.sheet, n, node.text()) for n in found}
        allowed = [position for position in found if not objections[position]]
        if found and not allowed:
            name = quote(self.sheet.write_full_name(found[0]))
            raise node.error(
                f"{name} is {objections[found[0]]}, so it cannot be an input. If it was known at "
                "the bedside, give that whole name"
            )
        return self._check_single(node.text(), allowed, node)

    def read_pair(self, node: Node, question: Question) -> list[FindingReader]:
        """Read an entry for one column that holds, say, 180/110."""
        usual = Recoding(question.findings[0], self.words, self.missing)
        positions = self.find_bedside_columns(node)
        entries, accepted = [], question.example
        if question.form == "units":
            accepted = f"a number with its unit, as {accepted}, or one whose unit is under `units`"
        for finding in question.findings:
            read = partial(_read_part, question, usual, finding.name)
            readers = [ColumnReader(position, read, accepted) for position in positions]
            entries.append(FindingReader(finding, readers))
        return entries

    def read_coma_scale(self, node: Node) -> dict[str, int]:
        """Read `gcs: COLUMN`, or the columns by part, as in `gcs: {E: Eyes, V: Voice}`."""
        known = load_vocabulary().coma_columns
        parts = {"total": node} if isinstance(node.value, str) else node.keyed_by(known, "part")
        return {part: n for part, own in parts.items() for n in self.find_bedside_columns(own)[:1]}

    def read_units(self, node: Node) -> dict[int, int | str]:
        """Read `units`, which gives each column a column of units, or else one unit."""
        return {
            position: next(iter(find_columns(self.sheet, unit.text())), unit.text())
            for name, unit in node.mapping().items()
            for position in self._find(name, unit)
        }

    def read_keep(self, node: Node, findings: Findings) -> ColumnReader:
        """Read one test under `keep`."""
        return self._read_test(self._find(node.key, node, is_required=True)[0], node, findings)

    def _read_test(self, position: int, node: Node, findings: Findings = ()) -> ColumnReader:
        """Read a test of a column. A number, such as age, is also read as its finding reads it."""
        numbers = self.sheet.numbers_of_labels.get(position, {})
        listed = node.value if isinstance(node.value, list) else [node]
        patterns = [_check_pattern(own.text(), own) for own in listed]
        measures = [m for m in findings if isinstance(m.target, Measure)]
        readers = [(m.target, s) for m in measures for s in m.readers if s.position == position][:1]

        def test(text: str) -> int:
            """Return YES if a cell matches a pattern, as it is written or as it is read."""
            read = (m.write(code) for m, own in readers if (code := own.read_or_none(text)))
            pairs = list(product(patterns, [numbers.get(text, text), text, *read]))
            if any(matches(pattern, spelling, self.words.truth) for pattern, spelling in pairs):
                return YES
            if self.words.is_unknown(text) or any(is_comparable(*pair) for pair in pairs):
                return NO
            raise InputError("not comparable")

        return ColumnReader(position, test, " or ".join(patterns))

    def _find(self, name: str, node: Node, is_required: bool = False) -> list[int]:
        """Find the columns of a name. A provisional profile lets them be absent."""
        found = self._check_single(name, find_columns(self.sheet, name), node)
        if found or (self.provisional and not is_required):
            return found
        match = find_nearest(name, self.sheet.names)
        hint = f"; did you mean {quote(match)}?" if match else ""
        raise node.error(f"the table has no column {quote(name)}{hint}")

    def _check_single(self, name: str, found: list[int], node: Node) -> list[int]:
        if len(found) > 1 and not is_pattern(name):
            raise node.error(f"the table has {len(found)} columns named {quote(name)}")
        return found

    def _read_columns(self, node: Node, target: Finding) -> list[ColumnReader]:
        fields = {"column": node} if isinstance(node.value, str) else node.fields("", COLUMN_KEYS)
        if ("column" in fields) == ("columns" in fields):
            raise node.error("needs either `column` or `columns`")
        doubtful_no = read_flag(fields.get("no_may_be_missing"))
        if doubtful_no and not _is_yes_no(target):
            raise fields["no_may_be_missing"].error("is for yes-or-no findings")
        role = fields["role"].one_of(ROLES, "role") if "role" in fields else ""
        values = {
            _check_pattern(pattern, meaning): _read_code(meaning, target)
            for pattern, meaning in read_entries(fields.get("values")).items()
            if meaning.value != EDIT
        }
        if role == "cause":
            for cause in load_vocabulary().undetermined_causes:
                values.setdefault(cause, LABEL_CODES["ischemic"])
        recoding = Recoding(target, self.words, self.missing, values, doubtful_no)
        names = fields["columns"].sequence() if "columns" in fields else [fields["column"]]
        is_finding = isinstance(target, Choice | Measure)
        find = self.find_bedside_columns if is_finding else self.find_columns
        positions = [position for name in names for position in find(name)]
        if "ticked" in fields:
            ticked = _read_code(fields["ticked"], target)
            return [self._read_box(position, recoding, ticked) for position in positions]
        numbers = self.sheet.numbers_of_labels
        recodings = {n: replace(recoding, numbers_of_labels=numbers.get(n, {})) for n in positions}
        return [ColumnReader(n, own.read, own.accepted, own, role) for n, own in recodings.items()]

    def _read_box(self, position: int, usual: Recoding, ticked: int) -> ColumnReader:
        """Read a checkbox, which may hold its own label. Only a box for yes says no if unticked."""
        unticked = NO if _is_yes_no(usual.target) and ticked == YES else UNKNOWN
        labels = dict.fromkeys((split_checkbox(self.sheet.header[position]) or ())[1:], ticked)
        recoding = replace(usual, values=usual.values | {"no": unticked, "yes": ticked} | labels)
        return ColumnReader(position, recoding.read, "Checked, Unchecked, 1 or 0")


def read_words(top: dict[str, Node], usual: Words) -> tuple[Words, list[str]]:
    """Return the table's words for yes and no, and its codes for a missing value."""
    own = top["words"].fields("", "yes no unknown") if "words" in top else {}
    listed = {k: read_texts(n) if isinstance(n.value, list) else [n.text()] for k, n in own.items()}
    yes, no = listed.get("yes", []), listed.get("no", [])
    if both := set(map(squash_name, yes)) & set(map(squash_name, no)):
        raise top["words"].error(f"{quote(min(both))} cannot mean both yes and no")
    words = usual.add_truth(dict.fromkeys(yes, YES) | dict.fromkeys(no, NO))
    return words, read_texts(top.get("missing")) + listed.get("unknown", [])


def _read_part(question: Question, usual: Recoding, finding: str, text: str) -> int:
    return UNKNOWN if usual.is_blank(text) else question.read(text)[finding]


def _check_pattern(text: str, node: Node) -> str:
    if is_backwards(text):
        raise node.error("a span goes from the lower end to the higher")
    return text


def _is_yes_no(target: Finding) -> bool:
    return isinstance(target, Choice) and target.is_yes_no


def _read_code(node: Node, target: Finding) -> int:
    text = node.text()
    try:
        return target.read(text)
    except InputError as error:
        raise node.error(str(error)) from None
