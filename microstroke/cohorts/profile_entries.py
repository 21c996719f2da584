"""Reads the entries of a profile against one table's header."""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import partial
from itertools import product

from microstroke.cohorts.context import NEVER, read_context
from microstroke.cohorts.patterns import is_backwards, is_comparable, matches
from microstroke.cohorts.plain_layout import read_parts
from microstroke.cohorts.recoding import NO, YES, Recoding, Words
from microstroke.cohorts.sheet import Sheet
from microstroke.cohorts.sources import COMBINATIONS, Mapping, Source
from microstroke.cohorts.vocabulary import plain
from microstroke.errors import InputError, find_nearest, quote
from microstroke.knowledge.document import Node, read_flag
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.knowledge.questions import Question

SOURCE_KEYS = "column columns values no_may_be_missing"


@dataclass
class EntryReader:
    sheet: Sheet
    words: Words
    missing: list[str]
    provisional: bool

    def mapping(self, node: Node, target: Finding) -> Mapping:
        if isinstance(node.value, str):
            return Mapping(target, self._sources(node, target))
        fields = (
            node.fields("from", "combine unknown_if")
            if "from" in node.mapping()
            else node.mapping()
        )
        entries = fields["from"].sequence() if "from" in fields else [node]
        combine = fields["combine"].one_of(COMBINATIONS, "way") if "combine" in fields else "agree"
        if combine == "any" and not _is_yes_no(target):
            raise fields["combine"].error("`any` is for yes-or-no findings")
        sources = [source for entry in entries for source in self._sources(entry, target)]
        tests = fields["unknown_if"].mapping().values() if "unknown_if" in fields else ()
        unknown_if = [self._test(n, test, []) for test in tests for n in self._need(test.key, test)]
        return Mapping(target, sources, combine, unknown_if)

    def positions(self, node: Node) -> list[int]:
        return self._need(node.text(), node)

    def bedside_positions(self, node: Node) -> list[int]:
        """Find a finding's columns. One under a heading that rules it out must be named in full."""
        found = self._find(node.text()) or self.positions(node)
        objections = {position: self._find_objection(position, node.text()) for position in found}
        allowed = [position for position in found if not objections[position]]
        if found and not allowed:
            name = quote(self.sheet.full_name(found[0]))
            raise node.error(
                f"{name} is {objections[found[0]]}, so it cannot be an input. If it was known at "
                "the bedside, give that whole name"
            )
        return self._check_single(node.text(), allowed, node)

    def required(self, name: str, node: Node) -> list[int]:
        if found := self._check_single(name, self._find(name), node):
            return found
        match = find_nearest(name, self.sheet.names)
        hint = f"; did you mean {quote(match)}?" if match else ""
        raise node.error(f"the table has no column {quote(name)}{hint}")

    def parts(self, node: Node, question: Question) -> list[Mapping]:
        """Read an entry for one column that holds, say, 180/110."""
        usual = Recoding(question.findings[0], self.words, self.missing)
        columns = [read_parts(n, question, usual) for n in self.bedside_positions(node)]
        return [Mapping(f, [own[f.name] for own in columns]) for f in question.findings]

    def keep(self, node: Node, findings: list[Mapping]) -> Source:
        return self._test(self.required(node.key, node)[0], node, findings)

    def _test(self, position: int, node: Node, findings: list[Mapping]) -> Source:
        """Read a test of a column. A number, such as age, is also read as its finding reads it."""
        numbers = self.sheet.numbers_of_labels.get(position, {})
        patterns = [
            _pattern(n.text(), n) for n in (node.value if isinstance(node.value, list) else [node])
        ]
        measures = [m for m in findings if isinstance(m.target, Measure)]
        readers = [(m.target, s) for m in measures for s in m.sources if s.position == position][:1]
        test = partial(_test_value, patterns, self.words, numbers, readers)
        return Source(position, test, " or ".join(patterns))

    def _need(self, name: str, node: Node) -> list[int]:
        """Find the columns, which only a provisional profile lets be absent."""
        return [] if self.provisional and not self._find(name) else self.required(name, node)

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
            or [n for n in self.sheet.headings if plain(self.sheet.full_name(n)) == plain(name)]
        )

    def _check_single(self, name: str, found: list[int], node: Node) -> list[int]:
        if len(found) > 1 and not _is_pattern(name):
            raise node.error(f"the table has {len(found)} columns named {quote(name)}")
        return found

    def _find_objection(self, position: int, name: str) -> str | None:
        if plain(name) == plain(self.sheet.full_name(position)):
            return None
        kinds = (read_context(heading.text) for heading in self.sheet.headings.get(position, []))
        return next((NEVER[kind] for kind in kinds if kind in NEVER), None)

    def _sources(self, node: Node, target: Finding) -> list[Source]:
        fields = (
            {"column": node}
            if isinstance(node.value, str)
            else node.fields("", f"{SOURCE_KEYS} combine unknown_if")
        )
        if ("column" in fields) == ("columns" in fields):
            raise node.error("needs either `column` or `columns`")
        doubtful_no = read_flag(fields.get("no_may_be_missing"))
        if doubtful_no and not _is_yes_no(target):
            raise fields["no_may_be_missing"].error("is for yes-or-no findings")
        listed = fields["values"].mapping() if "values" in fields else {}
        values = {
            _pattern(pattern, meaning): _code(meaning, target)
            for pattern, meaning in listed.items()
        }
        recoding = Recoding(target, self.words, self.missing, values, doubtful_no)
        names = fields["columns"].sequence() if "columns" in fields else [fields["column"]]
        find = self.bedside_positions if isinstance(target, Choice | Measure) else self.positions
        numbers = self.sheet.numbers_of_labels
        return [
            Source.recoded(position, replace(recoding, numbers_of_labels=numbers.get(position, {})))
            for name in names
            for position in find(name)
        ]


def _test_value(
    patterns: list[str], words: Words, numbers: dict[str, str],
    readers: list[tuple[Finding, Source]], text: str,
) -> int:  # fmt: skip
    read = (target.write(code) for target, own in readers if (code := own.code_or_none(text)))
    pairs = list(product(patterns, [numbers.get(text, text), text, *read]))
    if any(matches(pattern, spelling, words.truth) for pattern, spelling in pairs):
        return YES
    if words.is_unknown(text) or any(is_comparable(*pair) for pair in pairs):
        return NO
    raise InputError("not comparable")


def _is_pattern(name: str) -> bool:
    return not set(name).isdisjoint("*[")


def _pattern(text: str, node: Node) -> str:
    if is_backwards(text):
        raise node.error("a span goes from the lower end to the higher")
    return text


def _is_yes_no(target: Finding) -> bool:
    return isinstance(target, Choice) and target.is_yes_no


def _code(node: Node, target: Finding) -> int:
    text = node.text()
    if text == "EDIT":
        raise node.error(f"replace EDIT with what this value means: {target.accepted}")
    try:
        return target.read(text)
    except InputError as error:
        raise node.error(str(error)) from None
