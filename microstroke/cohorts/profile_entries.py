"""Reads the entries of a profile against one table's header."""

from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import partial

from microstroke.cohorts.patterns import is_backwards, is_comparable, matches
from microstroke.cohorts.sources import COMBINATIONS, NO, YES, Mapping, Recoding, Source
from microstroke.cohorts.vocabulary import plain
from microstroke.errors import InputError, nearest, quoted
from microstroke.knowledge.cases import UNKNOWN
from microstroke.knowledge.document import Node, flag
from microstroke.knowledge.findings import Choice, Finding, Measure, folded
from microstroke.knowledge.questions import Question

SOURCE_KEYS = "column columns values no_may_be_missing"


@dataclass
class EntryReader:
    header: list[str]
    truth_words: dict[str, int]
    unknown_words: frozenset[str]
    missing: list[str]
    provisional: bool
    absent: list[str] = field(default_factory=list)

    def mapping(self, node: Node, target: Finding) -> Mapping:
        if isinstance(node.value, str):
            return Mapping(target, self._sources(node, target))
        fields = node.fields("from", "combine") if "from" in node.mapping() else node.mapping()
        entries = fields["from"].sequence() if "from" in fields else [node]
        combine = fields["combine"].one_of(COMBINATIONS, "way") if "combine" in fields else "agree"
        if combine == "any" and not _is_yes_no(target):
            raise fields["combine"].error("`any` is for yes-or-no findings")
        return Mapping(
            target, [s for entry in entries for s in self._sources(entry, target)], combine
        )

    def positions(self, node: Node) -> list[int]:
        found = self._find(node.text(), node)
        if not found and self.provisional:
            self.absent.append(node.text())
        return found if found or self.provisional else [self.required(node.text(), node)]

    def required(self, name: str, node: Node) -> int:
        if found := self._find(name, node):
            return found[0]
        match = nearest(name, self.header)
        hint = f"; did you mean {quoted(match)}?" if match else ""
        raise node.error(f"the table has no column {quoted(name)}{hint}")

    def parts(self, node: Node, question: Question) -> list[Mapping]:
        """From one column that holds, say, 180/110."""

        def read(finding: str, text: str) -> int:
            is_missing = any(matches(code, text, self.truth_words) for code in self.missing)
            return UNKNOWN if is_missing else question.read(text)[finding]

        positions = self.positions(node)
        return [
            Mapping(f, [Source(p, partial(read, f.name), question.example) for p in positions])
            for f in question.findings
        ]

    def keep(self, node: Node, findings: list[Mapping]) -> Source:
        """A column that gives a number, such as age, is also read as that finding reads it."""
        position = self.required(node.key, node)
        patterns = [
            _pattern(n.text(), n) for n in (node.value if isinstance(node.value, list) else [node])
        ]
        measures = [m for m in findings if isinstance(m.target, Measure)]
        readers = [(m.target, s) for m in measures for s in m.sources if s.position == position][:1]

        def read(text: str) -> int:
            spellings = [
                text,
                *(t.write(code) for t, s in readers if (code := s.code_or_none(text))),
            ]
            if any(
                matches(p, spelling, self.truth_words) for p in patterns for spelling in spellings
            ):
                return YES
            if folded(text) in self.unknown_words or any(
                is_comparable(p, spellings[-1]) for p in patterns
            ):
                return NO
            raise InputError("not comparable")

        return Source(position, read, " or ".join(patterns))

    def _find(self, name: str, node: Node) -> list[int]:
        """By exact name, else ignoring case and punctuation, else as a wildcard."""
        for fold in (str, plain):
            if found := [n for n, column in enumerate(self.header) if fold(column) == fold(name)]:
                if len(found) > 1:
                    raise node.error(f"the table has {len(found)} columns named {quoted(name)}")
                return found
            if set(name) & set("*[") and (found := self._matching(name)):
                return found
        return []

    def _matching(self, pattern: str) -> list[int]:
        return [
            n for n, name in enumerate(self.header) if fnmatchcase(name.lower(), pattern.lower())
        ]

    def _sources(self, node: Node, target: Finding) -> list[Source]:
        fields = (
            {"column": node}
            if isinstance(node.value, str)
            else node.fields("", f"{SOURCE_KEYS} combine")
        )
        if ("column" in fields) == ("columns" in fields):
            raise node.error("needs either `column` or `columns`")
        doubtful_no = flag(fields.get("no_may_be_missing"))
        if doubtful_no and not _is_yes_no(target):
            raise fields["no_may_be_missing"].error("is for yes-or-no findings")
        listed = fields["values"].mapping() if "values" in fields else {}
        values = {
            _pattern(pattern, meaning): _code(meaning, target)
            for pattern, meaning in listed.items()
        }
        recoding = Recoding(target, self.truth_words, self.missing, values, doubtful_no)
        names = fields["columns"].sequence() if "columns" in fields else [fields["column"]]
        return [
            Source(position, recoding.read, recoding.accepted)
            for name in names
            for position in self.positions(name)
        ]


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
