"""Reads the entries of a profile against one table's header."""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import partial
from itertools import product

from microstroke.cohorts.column_readers import COMBINATIONS, ColumnReader, FindingReader
from microstroke.cohorts.context import read_context, rule_out
from microstroke.cohorts.patterns import is_backwards, is_comparable, matches
from microstroke.cohorts.plain_layout import read_parts
from microstroke.cohorts.recoding import NO, YES, Recoding, Words
from microstroke.cohorts.vocabulary import plain
from microstroke.errors import InputError, find_nearest, quote
from microstroke.file_formats.sheet import Sheet
from microstroke.knowledge.document import Node, read_flag
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.knowledge.questions import Question

COLUMN_KEYS = "column columns values no_may_be_missing"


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
        fields = (
            node.fields("from", "combine unknown_if")
            if "from" in node.mapping()
            else node.mapping()
        )
        entries = fields["from"].sequence() if "from" in fields else [node]
        combine = fields["combine"].one_of(COMBINATIONS, "way") if "combine" in fields else "agree"
        if combine == "any" and not _is_yes_no(target):
            raise fields["combine"].error("`any` is for yes-or-no findings")
        readers = [reader for entry in entries for reader in self._read_columns(entry, target)]
        tests = fields["unknown_if"].mapping().values() if "unknown_if" in fields else ()
        unknown_if = [
            self._read_test(n, test, [])
            for test in tests
            for n in self._find_needed(test.key, test)
        ]
        return FindingReader(target, readers, combine, unknown_if)

    def find_columns(self, node: Node) -> list[int]:
        return self._find_needed(node.text(), node)

    def find_bedside_columns(self, node: Node) -> list[int]:
        """Find a finding's columns. One under a heading that rules it out must be named in full."""
        found = self._find(node.text()) or self.find_columns(node)
        objections = {position: self._find_objection(position, node.text()) for position in found}
        allowed = [position for position in found if not objections[position]]
        if found and not allowed:
            name = quote(self.sheet.write_full_name(found[0]))
            raise node.error(
                f"{name} is {objections[found[0]]}, so it cannot be an input. If it was known at "
                "the bedside, give that whole name"
            )
        return self._check_single(node.text(), allowed, node)

    def _require(self, name: str, node: Node) -> list[int]:
        if found := self._check_single(name, self._find(name), node):
            return found
        match = find_nearest(name, self.sheet.names)
        hint = f"; did you mean {quote(match)}?" if match else ""
        raise node.error(f"the table has no column {quote(name)}{hint}")

    def read_pair(self, node: Node, question: Question) -> list[FindingReader]:
        """Read an entry for one column that holds, say, 180/110."""
        usual = Recoding(question.findings[0], self.words, self.missing)
        columns = [read_parts(n, question, usual) for n in self.find_bedside_columns(node)]
        return [FindingReader(f, [own[f.name] for own in columns]) for f in question.findings]

    def read_keep(self, node: Node, findings: list[FindingReader]) -> ColumnReader:
        """Read one test under `keep`."""
        return self._read_test(self._require(node.key, node)[0], node, findings)

    def _read_test(self, position: int, node: Node, findings: list[FindingReader]) -> ColumnReader:
        """Read a test of a column. A number, such as age, is also read as its finding reads it."""
        numbers = self.sheet.numbers_of_labels.get(position, {})
        patterns = [
            _check_pattern(n.text(), n)
            for n in (node.value if isinstance(node.value, list) else [node])
        ]
        measures = [m for m in findings if isinstance(m.target, Measure)]
        readers = [(m.target, s) for m in measures for s in m.readers if s.position == position][:1]
        test = partial(_test_value, patterns, self.words, numbers, readers)
        return ColumnReader(position, test, " or ".join(patterns))

    def _find_needed(self, name: str, node: Node) -> list[int]:
        """Find the columns, which only a provisional profile lets be absent."""
        return [] if self.provisional and not self._find(name) else self._require(name, node)

    def _find(self, name: str) -> list[int]:
        """Find columns by exact name, else as a wildcard, else ignoring case and punctuation."""
        header = self.sheet.header
        return (
            [n for n, column in enumerate(header) if column == name]
            or [
                n
                for n, column in enumerate(header)
                if _is_pattern(name) and fnmatchcase(column.lower(), name.lower())
            ]
            or [n for n, column in enumerate(header) if plain(column) == plain(name)]
            or [
                n
                for n in self.sheet.headings
                if plain(self.sheet.write_full_name(n)) == plain(name)
            ]
        )

    def _check_single(self, name: str, found: list[int], node: Node) -> list[int]:
        if len(found) > 1 and not _is_pattern(name):
            raise node.error(f"the table has {len(found)} columns named {quote(name)}")
        return found

    def _find_objection(self, position: int, name: str) -> str | None:
        if plain(name) == plain(self.sheet.write_full_name(position)):
            return None
        kinds = (read_context(heading.text) for heading in self.sheet.headings.get(position, []))
        return next(filter(None, map(rule_out, kinds)), None)

    def _read_columns(self, node: Node, target: Finding) -> list[ColumnReader]:
        fields = (
            {"column": node}
            if isinstance(node.value, str)
            else node.fields("", f"{COLUMN_KEYS} combine unknown_if")
        )
        if ("column" in fields) == ("columns" in fields):
            raise node.error("needs either `column` or `columns`")
        doubtful_no = read_flag(fields.get("no_may_be_missing"))
        if doubtful_no and not _is_yes_no(target):
            raise fields["no_may_be_missing"].error("is for yes-or-no findings")
        listed = fields["values"].mapping() if "values" in fields else {}
        values = {
            _check_pattern(pattern, meaning): _read_code(meaning, target)
            for pattern, meaning in listed.items()
        }
        recoding = Recoding(target, self.words, self.missing, values, doubtful_no)
        names = fields["columns"].sequence() if "columns" in fields else [fields["column"]]
        find = (
            self.find_bedside_columns if isinstance(target, Choice | Measure) else self.find_columns
        )
        numbers = self.sheet.numbers_of_labels
        return [
            ColumnReader.from_recoding(
                position, replace(recoding, numbers_of_labels=numbers.get(position, {}))
            )
            for name in names
            for position in find(name)
        ]


def _test_value(
    patterns: list[str],
    words: Words,
    numbers: dict[str, str],
    readers: list[tuple[Finding, ColumnReader]],
    text: str,
) -> int:
    """Return YES if a cell matches one of the patterns, as it is written or as it is read."""
    read = (target.write(code) for target, own in readers if (code := own.read_or_none(text)))
    pairs = list(product(patterns, [numbers.get(text, text), text, *read]))
    if any(matches(pattern, spelling, words.truth) for pattern, spelling in pairs):
        return YES
    if words.is_unknown(text) or any(is_comparable(*pair) for pair in pairs):
        return NO
    raise InputError("not comparable")


def _is_pattern(name: str) -> bool:
    return not set(name).isdisjoint("*[")


def _check_pattern(text: str, node: Node) -> str:
    if is_backwards(text):
        raise node.error("a span goes from the lower end to the higher")
    return text


def _is_yes_no(target: Finding) -> bool:
    return isinstance(target, Choice) and target.is_yes_no


def _read_code(node: Node, target: Finding) -> int:
    text = node.text()
    if text == "EDIT":
        raise node.error(f"replace EDIT with what this value means: {target.accepted}")
    try:
        return target.read(text)
    except InputError as error:
        raise node.error(str(error)) from None
