"""A profile: a small YAML file that says what the columns of a foreign layout mean."""

from pathlib import Path

from microstroke.cohorts.ids import find_column, find_id_column
from microstroke.cohorts.plain_layout import ColumnNames
from microstroke.cohorts.profile_entries import EntryReader
from microstroke.cohorts.recoding import NO, YES, Recoding, Words
from microstroke.cohorts.sheet import Sheet
from microstroke.cohorts.sources import Layout, Mapping, Source
from microstroke.cohorts.vocabulary import plain, vocabulary
from microstroke.errors import InputError, describe_unknown, quote
from microstroke.files import find_shipped
from microstroke.knowledge.document import Node, read_document, read_flag, read_texts
from microstroke.knowledge.findings import squash_name
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.stroke_types import COARSE_TYPES, TYPES


def shipped_profiles() -> dict[str, Path]:
    return {
        path.stem: path for path in sorted((find_shipped("registry") / "profiles").glob("*.yaml"))
    }


def open_profile(name: str) -> Node:
    """Open a shipped profile by its name, or a file."""
    known = shipped_profiles()
    if name.lower() not in known and not Path(name).exists() and not Path(name).suffix:
        raise InputError(describe_unknown(name, "profile", known))
    profile = read_document(known.get(name.lower(), Path(name)))
    profile.fields(
        "findings",
        "diagnosis title note provisional id site types "
        "missing words keep after_scan confirmed_by gcs",
    )
    return profile


def column_names(node: Node) -> set[str]:
    """Return every text in a profile. Its column names among them show the header row."""
    if isinstance(node.value, str):
        return {plain(node.value), plain(node.value.rpartition(" / ")[2])}
    children = node.value
    if isinstance(children, dict):
        children = [child for key, child in children.items() if key != "words"]
    return set().union(*map(column_names, children)) - {
        "yes",
        "no",
        "unknown",
        *TYPES,
        *COARSE_TYPES,
    }


def layout_from_profile(profile: Node, sheet: Sheet, names: ColumnNames) -> Layout:
    top, known = profile.mapping(), vocabulary()
    words, missing = _read_words(top, names.words)
    reader = EntryReader(sheet, words, missing, read_flag(top.get("provisional")))
    diagnosis = None
    if "diagnosis" in top:
        diagnosis = reader.mapping(top["diagnosis"], names.diagnosis)
        if not diagnosis.sources:
            raise top["diagnosis"].error("the table has none of these columns")
    mappings = _read_findings(top, reader, names.questionnaire)
    findings = [mapping for mapping in mappings if mapping.sources]

    method = None
    if "confirmed_by" in top:
        method = reader.mapping(top["confirmed_by"], names.method)
    elif (position := find_column(known.method_columns, sheet.header)) is not None:
        source = Source.recoded(position, Recoding(names.method, words, missing))
        method = Mapping(names.method, [source])
    identity, site = (reader.positions(top[key]) if key in top else [] for key in ("id", "site"))
    tests = top["keep"].mapping().values() if "keep" in top else ()
    notes = [top["note"].text()] if "note" in top else []
    if reader.provisional:
        absent = ", ".join(mapping.target.name for mapping in mappings if not mapping.sources)
        lacking = f" No column was found for: {absent}." if absent else ""
        notes.insert(
            0, f"This profile is provisional: check its mapping before you publish.{lacking}"
        )
    return Layout(
        name=Path(profile.key).stem,
        diagnosis=diagnosis,
        findings=findings,
        id=identity[0]
        if identity
        else find_id_column(sheet.header, names.has_meaning, national=False),
        site=site[0] if site else find_column(known.site_columns, sheet.header),
        method=method if method and method.sources else None,
        coma_scale=_read_coma_scale(top["gcs"], reader) if "gcs" in top else {},
        keep=[reader.keep(node, findings) for node in tests],
        types=_types(top["types"]) if "types" in top else None,
        missing=missing,
        notes=notes,
    )


def _read_words(top: dict[str, Node], usual: Words) -> tuple[Words, list[str]]:
    """Return the table's words for yes and no, and its codes for a missing value."""
    own = top["words"].fields("", "yes no unknown") if "words" in top else {}
    listed = {k: read_texts(n) if isinstance(n.value, list) else [n.text()] for k, n in own.items()}
    yes, no = listed.get("yes", []), listed.get("no", [])
    if both := set(map(squash_name, yes)) & set(map(squash_name, no)):
        raise top["words"].error(f"{quote(min(both))} cannot mean both yes and no")
    words = usual.with_truth(dict.fromkeys(yes, YES) | dict.fromkeys(no, NO))
    return words, read_texts(top.get("missing")) + listed.get("unknown", [])


def _read_findings(
    top: dict[str, Node], reader: EntryReader, questionnaire: Questionnaire
) -> list[Mapping]:
    after_scan = {plain(name) for name in read_texts(top.get("after_scan"))}
    joint = {name: q for name, q in questionnaire.questions.items() if q.form != "single"}
    findings: list[Mapping] = []
    for name, node in (
        top["findings"].keyed_by([*questionnaire.findings, *joint], "finding").items()
    ):
        if name in joint:
            mappings = reader.parts(node, joint[name])
        else:
            mappings = [reader.mapping(node, questionnaire.findings[name])]
        for mapping in mappings:
            columns = {plain(reader.sheet.header[source.position]) for source in mapping.sources}
            if name == "imaging" or columns & after_scan:
                raise node.error("is known only after the scan, so it cannot be an input")
            if any(mapping.target is earlier.target and earlier.sources for earlier in findings):
                raise node.error(f"gives {mapping.target.name} a second time")
            findings.append(mapping)
    return findings


def _read_coma_scale(node: Node, reader: EntryReader) -> dict[str, int]:
    """Read `gcs: COLUMN`, or the columns by part, as in `gcs: {E: Eyes, V: Voice, M: Motor}`."""
    parts = (
        {"total": node}
        if isinstance(node.value, str)
        else node.keyed_by(vocabulary().coma_columns, "part")
    )
    return {part: n for part, own in parts.items() for n in reader.bedside_positions(own)[:1]}


def _types(node: Node) -> tuple[str, ...]:
    named = node.several_of([*TYPES, *COARSE_TYPES], "type")
    types = {member for name in named for member in COARSE_TYPES.get(name, [name])}
    if len(types) < 2:
        raise node.error("needs at least two types to tell apart")
    return tuple(name for name in TYPES if name in types)
