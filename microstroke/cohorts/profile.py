"""A profile: a small YAML file that says what the columns of a foreign layout mean."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from microstroke.cohorts.sources import COMBINATIONS, Layout, Mapping, Recoding, Source, matches
from microstroke.cohorts.vocabulary import diagnosis_reader, plain
from microstroke.errors import InputError, nearest, not_among, quoted
from microstroke.files import shipped
from microstroke.knowledge.document import Node, flag, read_document, texts
from microstroke.knowledge.findings import Choice, Finding
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.stroke_types import COARSE_TYPES, TYPES

SOURCE_KEYS = "column columns values no_may_be_missing"


def shipped_profiles() -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped("registry") / "profiles").glob("*.yaml"))}


def open_profile(name: str) -> Node:
    """A shipped profile by name, or a file."""
    known = shipped_profiles()
    if name.lower() not in known and not Path(name).exists() and not Path(name).suffix:
        raise InputError(not_among(name, "profile", known))
    profile = read_document(known.get(name.lower(), Path(name)))
    profile.fields(
        "findings", "diagnosis title note provisional id site types missing keep after_scan"
    )
    return profile


def column_names(node: Node) -> set[str]:
    """Every text in a profile, which includes its column names: enough to find the header row."""
    if isinstance(node.value, str):
        return {plain(node.value)}
    children = node.value.values() if isinstance(node.value, dict) else node.value
    return set().union(*map(column_names, children)) - {
        "yes",
        "no",
        "unknown",
        *TYPES,
        *COARSE_TYPES,
    }


def layout_from_profile(profile: Node, header: list[str], questionnaire: Questionnaire) -> Layout:
    top = profile.mapping()
    reader = _Reader(
        header, questionnaire.truth_words, texts(top.get("missing")), flag(top.get("provisional"))
    )
    diagnosis = None
    if "diagnosis" in top:
        diagnosis = reader.mapping(top["diagnosis"], diagnosis_reader(questionnaire))
        if not diagnosis.sources:
            raise top["diagnosis"].error("the table has none of these columns")

    after_scan = {plain(name) for name in texts(top.get("after_scan"))}
    findings = []
    for name, node in top["findings"].keyed_by(questionnaire.findings, "finding").items():
        mapping = reader.mapping(node, questionnaire.findings[name])
        if name == "imaging" or any(
            plain(header[s.position]) in after_scan for s in mapping.sources
        ):
            raise node.error("is known only after the scan, so it cannot be an input")
        findings += [mapping] * bool(mapping.sources)

    identity, site = (
        reader.positions(top[key])[:1] if key in top else [] for key in ("id", "site")
    )
    keep = {
        reader.required(column, node): reader.test(node)
        for column, node in (top["keep"].mapping() if "keep" in top else {}).items()
    }
    notes = [top["note"].text()] if "note" in top else []
    if reader.provisional:
        absent = f" Columns not found: {', '.join(reader.absent)}." * bool(reader.absent)
        notes.insert(
            0, f"This profile is provisional: check its mapping before you publish.{absent}"
        )
    return Layout(
        name=Path(profile.key).stem,
        diagnosis=diagnosis,
        findings=findings,
        id=identity[0] if identity else None,
        site=site[0] if site else None,
        keep=keep,
        types=_types(top["types"]) if "types" in top else None,
        notes=notes,
    )


def _types(node: Node) -> tuple[str, ...]:
    named = node.several_of([*TYPES, *COARSE_TYPES], "type")
    types = {member for name in named for member in COARSE_TYPES.get(name, [name])}
    if len(types) < 2:
        raise node.error("needs at least two types to tell apart")
    return tuple(name for name in TYPES if name in types)


@dataclass
class _Reader:
    header: list[str]
    truth_words: dict[str, int]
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

    def test(self, node: Node) -> Callable[[str], bool]:
        patterns = texts(node) if isinstance(node.value, list) else [node.text()]
        return lambda text: any(matches(pattern, text, self.truth_words) for pattern in patterns)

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
        values = {pattern: _code(meaning, target) for pattern, meaning in listed.items()}
        recoding = Recoding(target, self.truth_words, self.missing, values, doubtful_no)
        names = fields["columns"].sequence() if "columns" in fields else [fields["column"]]
        return [
            Source(position, recoding.read, recoding.accepted)
            for name in names
            for position in self.positions(name)
        ]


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
