"""A profile: a small YAML file that says what the columns of a foreign layout mean."""

from pathlib import Path

from microstroke.cohorts.plain_layout import usual_id
from microstroke.cohorts.profile_entries import EntryReader
from microstroke.cohorts.sources import Layout, Mapping
from microstroke.cohorts.vocabulary import diagnosis_reader, plain
from microstroke.errors import InputError, not_among
from microstroke.files import shipped
from microstroke.knowledge.document import Node, flag, read_document, texts
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.stroke_types import COARSE_TYPES, TYPES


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
    reader = EntryReader(
        header,
        questionnaire.truth_words,
        questionnaire.unknown_words,
        texts(top.get("missing")),
        flag(top.get("provisional")),
    )
    diagnosis = None
    if "diagnosis" in top:
        diagnosis = reader.mapping(top["diagnosis"], diagnosis_reader(questionnaire))
        if not diagnosis.sources:
            raise top["diagnosis"].error("the table has none of these columns")

    after_scan = {plain(name) for name in texts(top.get("after_scan"))}
    findings: list[Mapping] = []
    joint = {name: q for name, q in questionnaire.questions.items() if q.form != "single"}
    for name, node in (
        top["findings"].keyed_by([*questionnaire.findings, *joint], "finding").items()
    ):
        mappings = (
            reader.parts(node, joint[name])
            if name in joint
            else [reader.mapping(node, questionnaire.findings[name])]
        )
        for mapping in mappings:
            if name == "imaging" or any(
                plain(header[s.position]) in after_scan for s in mapping.sources
            ):
                raise node.error("is known only after the scan, so it cannot be an input")
            if any(mapping.target is earlier.target for earlier in findings):
                raise node.error(f"gives {mapping.target.name} a second time")
            findings += [mapping] * bool(mapping.sources)

    identity, site = (
        reader.positions(top[key])[:1] if key in top else [] for key in ("id", "site")
    )
    tests = top["keep"].mapping().values() if "keep" in top else ()
    keep = [reader.keep(node, findings) for node in tests]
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
        id=identity[0] if identity else usual_id(header),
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
