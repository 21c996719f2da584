"""Turns the cases and the unfinished consultations of versions 0.1.0 and 0.2.0 into records.

An entry's id follows from its time and content alone. So the files of a phone that still runs
0.2.0 give the same entries each time, and merge with those that are here.
"""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from microstroke.inference.imaging import find_stage
from microstroke.knowledge.base import Knowledge, load_knowledge
from microstroke.knowledge.cases import Cases
from microstroke.patient.course import WORSENED
from microstroke.record.entries import (
    FINDING_KINDS,
    OUTDATED,
    SKIPPED,
    Entry,
    Kind,
    Origin,
    digest,
    make_entry_id,
)
from microstroke.record.views import DETAILS, DIAGNOSIS, DRUG, IMAGING, Record
from microstroke.registry import store
from microstroke.registry.case import DETAIL_COLUMNS, Case, begin_record, derive_row
from microstroke.registry.database import describe_damage

# How those versions wrote things.
AUTOMATIC_ID = re.compile(r"([0-9]{6}-[a-z]{6})(-[0-9a-f]{6})?")
REOPENED = ("the case was reopened", "the consultation was resumed")
IMPORTED = ("imported from ", "the import of ")
TIMES = ("hours_since_last_well", "hours_since_last_dose", "hours_since_found")
MEASUREMENTS = ("blood_pressure", "glucose")
OUTDATES = {
    "consciousness": ["gcs"],
    "gcs": ["consciousness"],
    "nihss": ["limb_power"],
    "deficit_resolved": ["nihss", "limb_power"],
}
RESTORED = "version 0.2.0 had undone this amendment when a reopened case was kept"

Json = dict[str, Any]
Reading = tuple[str, dict[str, str], str]  # a question, its answers, and their time


@dataclass
class _Draft:
    """Entries that are being gathered, each with the import that brought it."""

    last: str = ""  # the id that the next entry in turn must follow
    entries: dict[str, Entry] = field(default_factory=dict)
    imports: dict[str, int | None] = field(default_factory=dict)
    import_number: int | None = None

    def add(
        self, kind: Kind, values: Json, time: str, origin: Origin, in_turn: bool = True, **more: Any
    ) -> None:
        """Add an entry. One that is not `in_turn` stands at its own time."""
        if not values:
            return
        tag = digest(kind, more.pop("same_as", values))
        name = make_entry_id(datetime.fromisoformat(time), tag, self.last if in_turn else "")
        self.last = name if in_turn else self.last
        occasion = {"new": name, "event": name, "details": DETAILS}.get(kind, "")
        self.entries.setdefault(
            name, Entry(name, kind, values, time, time, origin, occasion, **more)
        )
        self.imports.setdefault(name, self.import_number)

    def build(self, kept: Record) -> Record:
        """Return the record, in which each of these entries corrects those before it."""
        places: dict[tuple[str, str], set[str]] = defaultdict(set)
        entries = []
        for entry in kept.join(self.entries.values()).entries:
            own = [places[entry.occasion, name] for name in entry.values]
            if entry.id in self.entries and entry.kind in (*FINDING_KINDS, "details"):
                entry = replace(entry, corrects=tuple(sorted(set().union(*own))))
            entries.append(entry)
            for place in own:
                place.add(entry.id)
        return Record(tuple(entries))


def convert_cases(db: Connection, path: Path) -> None:
    """Give every case its key, and make a record of its history, consultation and prediction."""
    keys: set[str] = set()

    def make_key(recorded_at: str, name: str, batch: str | None, is_bedside: bool) -> str:
        key = _derive_key(recorded_at, name) if is_bedside else digest(recorded_at, batch, name)
        while key in keys:
            key = digest(key)
        keys.add(key)
        return key

    db.create_function("make_key", 4, make_key)
    db.execute(
        "UPDATE cases SET id = coalesce(id, key), "
        "fixed_name = iif(id NOT NULL AND key IS NOT site || '/' || id, key, NULL), "
        "key = make_key(recorded_at, iif(key = site || '/' || id, id, key), batch, "
        "prediction NOT NULL)"
    )
    numbers = db.execute(
        "SELECT number FROM cases WHERE prediction NOT NULL UNION SELECT case_number FROM history "
        "UNION SELECT case_number FROM consultations"
    )
    for number in numbers.fetchall():
        for case in store.read_cases(db, "number = ?", number, "coalesce(fixed_name, id)"):
            try:
                _convert_case(db, case)
            except (ValueError, TypeError, KeyError, AttributeError, IndexError):
                raise describe_damage(path, "it holds a damaged case") from None


def find_key(saved: Json, file_id: str, db: Connection | None) -> str:
    """Return the key of an unfinished consultation's case, in whichever format that was saved."""
    if "key" in saved:
        return str(saved["key"])
    if not (name := saved.get("case_id")):
        return _derive_key(saved["started_at"], file_id)
    # It has only the name that its case had then, which was ID or SITE/ID.
    where = "recorded_at = ?1 AND ?2 IN (fixed_name, id, site || '/' || id) ORDER BY number LIMIT 1"
    cases = store.read_cases(db, where, [saved["started_at"], name], "id") if db else []
    return cases[0].key if cases else ""


def convert_consultation(saved: Json, key: str, kept: Record) -> Json:
    """Return an unfinished consultation of format 1 or 2 in today's format."""
    times = saved.get("times") or {TIMES[0]: saved.get("last_well")}
    draft, started_at = _Draft(kept.entries[-1].id if kept.entries else ""), saved["started_at"]
    readings, screens = saved.get("readings", []), {}
    if origin := "reopening" if saved.get("case_id") else "":
        before = next(iter(saved["earlier"]), saved)  # as it stood when it was reopened
        readings = [r for r in readings if r not in before["readings"] and r[2] > started_at]
        time = max(
            [kept.entries[-1].entered_at if kept.entries else started_at, *(r[2] for r in readings)]
        )
        old, new = before["answers"], saved["answers"]
        changes = {n: [old.get(n), new.get(n)] for n in old | new if old.get(n) != new.get(n)}
        _add_readings(draft, readings, {}, "reopening")
        _add_reopening(draft, changes, readings, time, None)
        moved = {
            name: moment for name, moment in times.items() if moment != before["times"].get(name)
        }
        draft.add("late", _write_moments(moved), time, "reopening")
    else:
        answers = {
            n: text for n, text in saved["answers"].items() if n not in TIMES or text == SKIPPED
        }
        first, later = _part_readings(answers, readings, set())
        questions: dict[str, Json] = defaultdict(dict)
        values = first | _write_moments(times)
        for name in dict.fromkeys([*saved["answers"], *values]):
            if values.get(name) and name in _load_knowledge().questionnaire.findings:
                questions[_load_knowledge().questionnaire.find_question(name).name][name] = values[
                    name
                ]
            elif values.get(name):
                questions[name][name] = values[name]
        for question, own in questions.items():
            draft.add("first", own, started_at, "bedside")
            screens[draft.last] = question
        _add_readings(draft, later, first, "bedside")
    added = [entry for entry in draft.build(kept).entries if entry.id in draft.entries]
    cursor = ("revisit", "open_list", "follow_ups", "child_age")
    sheet = {"sheet": saved.get("repeat_items", {})}
    if saved.get("scale"):  # its sheet goes on at the first item that was still to be asked
        scored = sheet["sheet"] if saved["scale"] == "repeat" else saved["answers"]
        items = list(_load_knowledge().routine.nihss_items)
        place = max((items.index(name) + 1 for name in scored if name in items), default=0)
        if place < len(items) or sheet["sheet"]:
            sheet["revisit"] = items[place % len(items)]
    if (query := saved.get("doubt")) and query["kind"] == "repeat":
        query = query | {"presumed": "repeat"}
    return {
        "case_id": "", "label": "", "glucose_unit": "", "asks_all": False, "asks_more": False,
        "is_finished": False, "notice": None, "details": {},
    } | saved | {
        "key": key,
        "clock_jumped": saved.get("clock_was_set_back", False),
        "author": {"origin": origin or "bedside", "tag": digest(key, saved["answers"])[:6]},
        "kept": [entry.to_dict() for entry in kept.entries],
        "added": [entry.to_dict() for entry in added],
        "cursor": {name: saved[name] for name in cursor if name in saved} | sheet,
        "marks": [[n, {"revisit": screens.get(entry.id, "")}] for n, entry in enumerate(added)],
        "query": query,
    }  # fmt: skip


def _derive_key(recorded_at: str, name: str) -> str:
    """Make a bedside case's key. A merge may have added six characters to its id."""
    match = AUTOMATIC_ID.search(name)
    return digest(recorded_at, match[1] if match else name)


@cache
def _load_knowledge() -> Knowledge:
    return load_knowledge()


def _convert_case(db: Connection, case: Case) -> None:
    if case.prediction_json and (match := AUTOMATIC_ID.fullmatch(case.own_id)) and match[2]:
        store.fix_name(db, case, case.own_id)
        case = case._replace(own_id=match[1])
    query = "SELECT at, changes, reason, import_number FROM history WHERE case_number = ? "
    rows = db.execute(f"{query} ORDER BY julianday(at), rowid", [case.number])
    history = [(at, json.loads(changes), *rest) for at, changes, *rest in rows]
    final = case.answers | {"id": case.own_id} | {n: getattr(case, n) for n in DETAIL_COLUMNS}
    start = dict(final)
    for _, changes, _, _ in reversed(history):
        start |= {name: old for name, (old, _) in changes.items()}
    consultations = _read_consultations(db, case)
    draft, kept, first = _begin(case, start)
    for _, _, state, _ in consultations:
        state["readings"] = _recover_readings(state["readings"], first, history)
    readings = [reading for _, _, state, _ in consultations for reading in state["readings"]]
    by_hand, reopened = _add_history(draft, history, start, readings)
    for draft.import_number, written_at, state, note in consultations:
        recovered, later = _part_readings(first, state["readings"], reopened)
        lost = {name: text for name, text in recovered.items() if text != first.get(name)}
        draft.add("first", lost, _pass(case.recorded_at, 1), "bedside", in_turn=False)
        standing = dict(recovered)
        for reading in later:
            is_reopened = not case.prediction_json or not reopened.isdisjoint(reading[1])
            _add_readings(draft, [reading], standing, "reopening" if is_reopened else "bedside")
        times = {n: t for n, t in state["times"].items() if by_hand.get(n, "") <= written_at}
        after_answers = _pass(written_at, 0.5)  # it may have been begun and kept in one second
        draft.add("late", _write_moments(times), after_answers, "bedside", in_turn=False)
        for place, text in enumerate(state.get("earlier_notes", ()), 2):
            draft.add("note", {"text": text}, _pass(case.recorded_at, place), "bedside", False)
        draft.add("note", {"text": note}, _pass(written_at, 0.9), "bedside", in_turn=False)
        draft.add("details", {"label": state["label"] or None}, written_at, "bedside", False)
    draft.import_number = None

    # Where a merge had two histories, the row says which of them counted.
    record = draft.build(kept)
    stands = record.findings | record.details
    told = {*reopened, *TIMES, "label", *(name for _, answers, _ in readings for name in answers)}
    told |= {WORSENED} & record.present.keys()
    names = [name for name in stands | final if name not in {*told, "recorded_at"}]
    settled = {name: final.get(name) for name in names if final.get(name) != stands.get(name)}
    _add_amendment(
        draft, settled, final, history[-1][0] if history else case.recorded_at, "bedside"
    )
    _store_record(db, case, draft.build(kept), draft.imports)


def _read_consultations(db: Connection, case: Case) -> list[tuple[int | None, str, Json, str]]:
    """Return a case's consultation, after any that a merge replaced, each with its import."""
    query = "SELECT import_number, changes FROM import_changes WHERE case_number = ? ORDER BY 1"
    versions: list[Any] = []
    for number, changes in db.execute(query, [case.number]):
        if pair := json.loads(changes).get("consultation"):
            versions += [(None, pair[0]), (number, pair[1])]
    query = "SELECT written_at, state, note FROM consultations WHERE case_number = ?"
    versions.append((None, db.execute(query, [case.number]).fetchone()))
    return [(number, row[0], json.loads(row[1]), row[2]) for number, row in versions if row]


def _begin(case: Case, start: Json) -> tuple[_Draft, Record, dict[str, str]]:
    """Begin with the case as it was first stored. Also return its findings as they were then."""
    draft, details = _Draft(), {name: start[name] for name in DETAIL_COLUMNS}
    first = {n: text for n, text in start.items() if text and n not in (*DETAIL_COLUMNS, "id")}
    if not case.prediction_json:
        row = case._replace(**details, own_id=start["id"], answers_json=json.dumps(first))
        return draft, begin_record(row), first
    prediction, time = json.loads(case.prediction_json), case.recorded_at
    first = {step["finding"]: step["value"] for step in prediction["steps"]}
    draft.add("first", first, time, "bedside")
    draft.add("prediction", prediction, time, "bedside")
    known = {name: text for name, text in details.items() if text and name not in DIAGNOSIS}
    draft.add("details", known | {"id": start["id"], "recorded_at": time}, time, "bedside")
    if details["diagnosis"]:
        draft.add("details", {name: details[name] for name in DIAGNOSIS}, time, "bedside")
    draft.last = make_entry_id(
        datetime.fromisoformat(_pass(time, 1)), ""
    )  # after what is recovered
    return draft, Record(), first


def _add_history(
    draft: _Draft, history: list[Any], start: Json, readings: list[Reading]
) -> tuple[dict[str, str], set[str]]:
    """Add the history. Return when each name was last amended, and the names that were reopened."""
    values = dict(start)
    amended: Json = {}
    amended_at: dict[str, str] = {}
    reopened: set[str] = set()
    for time, changes, reason, draft.import_number in history:
        values |= {name: new for name, (_, new) in changes.items()}
        if reason not in REOPENED:
            origin: Origin = "table" if (reason or "").startswith(IMPORTED) else "amendment"
            _add_amendment(draft, {n: values[n] for n in changes}, values, time, origin, reason)
            amended |= changes
            amended_at |= dict.fromkeys(changes, time)
            continue
        details = {name: values[name] for name in changes if name in DETAIL_COLUMNS}
        _add_amendment(draft, details, values, time, "reopening", reason)
        findings = {name: pair for name, pair in changes.items() if name not in details}
        # A revert looks like an answer that was given again, so no "yes" is taken away for it.
        undone = {
            name: old
            for name, (old, new) in findings.items()
            if [new, old] == amended.get(name) and new != "yes"
        }
        _add_reopening(draft, findings, readings, time, reason)
        draft.add("first", undone, _pass(time, 1), "amendment", reason=RESTORED)  # after the note
        reopened.update(findings)
    draft.import_number = None
    return amended_at, reopened


def _add_amendment(
    draft: _Draft, changed: Json, values: Json, time: str, origin: Origin, reason: str | None = None
) -> None:
    if changed.keys() & DIAGNOSIS:
        diagnosis = {name: values[name] for name in DIAGNOSIS}
        draft.add("details", diagnosis, time, origin, reason=reason)
    rest = {name: value for name, value in changed.items() if name not in DIAGNOSIS}
    details = {name: rest.pop(name) for name in (*DETAIL_COLUMNS, "id") if name in rest}
    draft.add("details", details, time, origin, reason=reason)
    draft.add("first", rest, time, origin, reason=reason)


def _add_reopening(
    draft: _Draft, changes: Json, readings: list[Reading], time: str, reason: str | None
) -> None:
    """Add what a reopening changed. Of its time, only when it was kept is known."""
    lasting, timed = _load_knowledge().routine.lasting, {n for r in readings for n in r[1]}
    changes = {name: pair for name, pair in changes.items() if name not in (*TIMES, *timed)}
    facts = {name: pair for name, pair in changes.items() if name in lasting}
    found = {name: new or OUTDATED for name, (_, new) in changes.items() if name not in facts}
    scan = {name: found.pop(name) for name in found.keys() & {IMAGING}}
    drug = {name: found.pop(name) for name in found.keys() & {DRUG}}
    stage = find_stage(scan.get(IMAGING, ""))
    parts: list[tuple[Kind, Json]] = [
        ("first", {n: new for n, (old, new) in facts.items() if old not in (None, SKIPPED)}),
        ("late", {n: new for n, (old, new) in facts.items() if old in (None, SKIPPED)}),
        ("late" if stage == "no_scan" else "event", scan if stage != "bleed_shown" else {}),
        ("event" if "yes" in drug.values() else "late", drug),
        ("new", found),
        ("event", scan if stage == "bleed_shown" else {}),
    ]
    for kind, values in parts:
        draft.add(kind, values, time, "reopening", reason=reason, is_earlier=True)


def _recover_readings(readings: list[Reading], first: Json, history: list[Any]) -> list[Reading]:
    """Return the readings, with each first one that a reopening overwrote told apart again."""
    recovered: list[Reading] = []
    for question, values, time in readings:
        later = [
            (question, values | {n: changes[n][1] or SKIPPED for n in changes.keys() & values}, at)
            for at, changes, reason, _ in history
            if reason in REOPENED and any(changes[n][0] for n in changes.keys() & values)
        ]
        is_first = all(question != other for other, _, _ in recovered)
        original = values | {name: first[name] for name in values.keys() & first}
        if is_first and later and later[-1][1] == values != original:
            recovered += [(question, original, time), *later]
        else:
            recovered.append((question, values, time))
    return recovered


def _part_readings(
    answers: dict[str, str], readings: list[Reading], reopened: set[str]
) -> tuple[Json, list[Reading]]:
    """Return the answers of first contact, and the readings that came later.

    Version 0.2.0 let some later readings overwrite the answers, but it kept the first ones too.
    """
    questionnaire = _load_knowledge().questionnaire
    latest: Json = {}
    first: Json = dict(answers)
    seen: Json = {}
    later, has_changed = [], False
    for question, values, time in sorted(readings, key=lambda r: datetime.fromisoformat(r[2])):
        if question not in latest:
            is_added = not reopened.isdisjoint(values) and answers.keys().isdisjoint(values)
            together = Cases.repeating(questionnaire.read_stored(seen | values))
            is_later = has_changed or is_added or any(questionnaire.conflicts(together))
            first |= dict.fromkeys(values.keys() & answers) if is_later else values
            seen |= {} if is_later else values
        if question in latest or is_later:
            later.append((question, values, time))
            has_changed |= question not in MEASUREMENTS and values != latest.get(question)
        latest[question] = values
    if later and first.get(WORSENED) == "yes":  # that was so by the last of them, not on arrival
        first[WORSENED] = None
        later.append((WORSENED, {WORSENED: "yes"}, _pass(later[-1][2], 0.5)))
    return first, later


def _add_readings(draft: _Draft, readings: list[Reading], standing: Json, origin: Origin) -> None:
    """Add later readings with what each outdates among the `standing` answers, and update those."""
    questionnaire = _load_knowledge().questionnaire
    for question, values, time in readings:
        implied = questionnaire.write(
            questionnaire.build_case(questionnaire.read_stored(values)).answers()
        )
        is_same = all(standing.get(name) == text for name, text in values.items())
        names = [] if is_same else OUTDATES.get(question, [])
        names = [
            name for name in names if name not in implied or implied[name] != standing.get(name)
        ]
        names += [
            item for item, total in questionnaire.items.items() if total in (*names, question)
        ]
        outdated = dict.fromkeys(names, OUTDATED) | values
        draft.add("new", outdated, time, origin, in_turn=False, same_as=values)
        standing |= outdated


def _write_moments(times: dict[str, str | None]) -> Json:
    return {name: {"moment": moment} for name, moment in times.items() if moment}


def _pass(time: str, seconds: float) -> str:
    return (datetime.fromisoformat(time) + timedelta(seconds=seconds)).isoformat()


def _store_record(db: Connection, case: Case, record: Record, imports: Json) -> None:
    store.add_entries(db, case, ((entry, imports.get(entry.id)) for entry in record.entries))
    row = derive_row(case, record)
    # A phone knows what it has handed over by this very text.
    store.write_row(
        db, row._replace(answers_json=case.answers_json) if row.answers == case.answers else row
    )
