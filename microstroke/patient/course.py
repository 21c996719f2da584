"""Reads a record for the engine: how the patient came, how the patient is, and what changed."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta

from microstroke.inference.assessment import Assessment
from microstroke.inference.imaging import SCAN_FINDINGS, find_stage
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Answers, Cases
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.routine import NIHSS
from microstroke.knowledge.timeline import CHECK
from microstroke.record.entries import FIRST_CONTACT, OUTDATED, SKIPPED, Entry, read_moment
from microstroke.record.views import (
    DRUG,
    IMAGING,
    Holders,
    Occasion,
    Record,
    keep_latest,
    read_values,
)

OCCLUSION = "occlusion_site"
TREATMENTS = (DRUG, "puncture_time", "reversal_time")
WORSENED, RESCANNED, RECOVERY = "worsened", "scanned_since_thrombolysis", "deficit_resolved"


def read_answers(questionnaire: Questionnaire, holders: Holders, now: datetime) -> Answers:
    """Read the values that this knowledge has findings for, with each time as hours before now."""
    values = read_values(holders)
    texts = {n: v for n, v in values.items() if n not in questionnaire.times or v == SKIPPED}
    answers = questionnaire.read_stored({n: v for n, v in texts.items() if isinstance(v, str)})
    for name, finding in questionnaire.times.items():
        if moment := read_moment(values.get(name)):  # a table's hours have none, so say nothing
            hours = round((now - moment) / timedelta(minutes=1)) / 60  # as it is worded
            answers[name] = finding.code(min(max(hours, 0), finding.high))
    return {name: answers[name] for name in values if name in answers}


def read_times(holders: Holders) -> dict[str, datetime]:
    """Return the moment behind each value that is a time."""
    times = {name: read_moment(entry.values[name]) for name, entry in holders.items()}
    return {name: time for name, time in times.items() if time}


def read_scores(knowledge: Knowledge, holders: Holders) -> dict[str, str]:
    """Return the scores of the NIHSS's items that are among some entries' values."""
    scores = {n: holders[n].values[n] for n in knowledge.routine.nihss_items if n in holders}
    return {name: score for name, score in scores.items() if score != OUTDATED}


def assess_record(knowledge: Knowledge, prior: Prior, record: Record, now: datetime) -> Assessment:
    """Assess a patient. The odds rest on the presentation, and the advice on the present."""
    questionnaire = knowledge.questionnaire
    present = read_answers(questionnaire, record.present, now)
    first = read_answers(questionnaire, record.presentation, now)
    for name in (*SCAN_FINDINGS, *questionnaire.times):  # only the latest is of any use
        first = first | {name: present[name]} if name in present else _leave_out(first, name)
    for own in record.occasions.values():  # an artery that has opened since was still the cause
        if read_values(own).get(OCCLUSION, SKIPPED) not in (SKIPPED, OUTDATED, "none"):
            first |= read_answers(questionnaire, {OCCLUSION: own[OCCLUSION]}, now)
    baseline: tuple[Answers, ...] = ()
    if record.course:
        look = find_last_look(record)
        present = _read_remembered(knowledge, record.occasions.values(), now)
        present = _add_course(knowledge, record, present, look, now)
        if look != FIRST_CONTACT or find_drug(record) is None:
            baseline = _read_baseline(knowledge, record, look, now)
    later = dict.fromkeys(first, UNKNOWN) | present
    later = {name: code for name, code in later.items() if code != first.get(name)}
    is_worse = bool(record.entries) and has_worsened_since(
        knowledge, record, record.entries[0], now
    )
    return Assessment(knowledge, prior, first, later, baseline, is_worse)


def has_worsened_since(knowledge: Knowledge, record: Record, entry: Entry, now: datetime) -> bool:
    """Say whether the patient was said or found to be worse at any time after an entry."""
    said = (own[WORSENED] for own in record.occasions.values() if WORSENED in own)
    if any(each.values[WORSENED] == "yes" and each.id > entry.id for each in said):
        return True
    look = entry.occasion if entry.kind == "new" else FIRST_CONTACT
    return _has_worsened(knowledge, record, look, now)


def assess_presentation(knowledge: Knowledge, prior: Prior, record: Record) -> Assessment:
    """Assess a patient by the presentation and the first scan alone."""
    return Assessment(knowledge, prior, knowledge.questionnaire.read_stored(record.findings))


def list_scans(record: Record) -> dict[str, str]:
    """List the results of the scans, by their occasions."""
    results = {
        occasion: holders[IMAGING].values[IMAGING]
        for occasion, holders in record.occasions.items()
        if IMAGING in holders
    }
    return {occasion: text for occasion, text in results.items() if find_stage(text) != "no_scan"}


def find_drug(record: Record) -> str | None:
    """Return the occasion of thrombolysis, if it was given."""
    given = (name for name, own in record.occasions.items() if read_values(own).get(DRUG) == "yes")
    return next(given, None)


def find_last_look(record: Record) -> str:
    """Return the occasion from which a change counts: the drug, or the latest scan after it."""
    scans, drug = list(list_scans(record)), find_drug(record)
    # A lone scan came before the drug, unless the times of both say otherwise.
    timed = {occasion.id for occasion in record.course if occasion.stamp}
    may_be_later = len(scans) > 1 or (scans and {drug, *scans} <= timed)
    if drug is not None and not (may_be_later and record.rank(scans[-1]) > record.rank(drug)):
        return drug
    return scans[-1] if scans else FIRST_CONTACT


def list_turns(record: Record) -> dict[str, set[str]]:
    """List the occasions on which something changed, with the findings that did.

    A treatment is such a change. The first scan is not, since it shows what held before.
    """
    standing = read_values(record.occasions[FIRST_CONTACT])
    first_scan, turns = next(iter(list_scans(record)), None), {}
    for occasion in record.course:
        told = {n: v for n, v in occasion.values.items() if v not in (SKIPPED, OUTDATED)}
        if occasion.is_event:
            names = {name for name in (IMAGING, *TREATMENTS) if told.get(name, "no") != "no"}
        else:
            names = {n for n, v in told.items() if standing.get(n) not in (None, SKIPPED, v)}
        if names and occasion.id != first_scan:
            turns[occasion.id] = names
        standing |= {name: value for name, value in occasion.values.items() if value}
    return turns


def has_turned_since(record: Record, occasion: str) -> bool:
    return any(record.rank(turn) > record.rank(occasion) for turn in list_turns(record))


def walk_course(
    questionnaire: Questionnaire, record: Record, now: datetime
) -> Iterator[tuple[Occasion, Answers, Answers]]:
    """Yield each later occasion, with the answers before and after it."""
    before = read_answers(questionnaire, record.occasions[FIRST_CONTACT], now)
    for occasion in record.course:
        holders = record.occasions[occasion.id]
        after = {name: code for name, code in before.items() if name not in holders}
        after |= read_answers(questionnaire, record.find_standing([occasion.id]), now)
        yield occasion, before, after
        before = after


def add_up_items(questionnaire: Questionnaire, total: str, answers: Answers) -> tuple[int, int]:
    """Return the least and the most that a scale can total, with its unscored items left open."""
    items = questionnaire.sums[total]
    least = sum(item.value(answers[item.name]) for item in items if answers.get(item.name))
    return int(least), int(least + sum(item.high for item in items if not answers.get(item.name)))


def _read_baseline(
    knowledge: Knowledge, record: Record, look: str, now: datetime
) -> tuple[Answers, ...]:
    """Read how the patient was at a look and at each moment since, but for the present one.

    A sign that still counts is new all the same, if it has been recorded again since.
    """
    seen = _list_seen(record, look)
    since = [record.occasions[occasion.id] for occasion in record.course[record.rank(look) :]]
    again = {name for own in since for name, value in read_values(own).items() if value == "yes"}
    again &= set(knowledge.routine.still_count)
    again |= {CHECK} if again else set()  # an old check would imply the sign all the same
    at_look = _read_remembered(knowledge, seen, now)
    later = (_read_remembered(knowledge, seen + since[:end], now) for end in range(1, len(since)))
    return {name: code for name, code in at_look.items() if name not in again}, *later


def _list_seen(record: Record, look: str) -> list[Holders]:
    """List what had been found by an occasion. A backdated one may precede some first answers."""
    first, *later = (record.occasions[name] for name in record.list_until(look))
    if stamp := next((each.stamp for each in record.course if each.id == look), None):
        end = stamp + timedelta(minutes=1)
        first = {n: e for n, e in first.items() if datetime.fromisoformat(e.at) < end}
    return [first, *later]


def _read_remembered(
    knowledge: Knowledge, occasions: Collection[Holders], now: datetime
) -> Answers:
    """Read the latest answers. Some signs of a bleed count although they have passed."""
    remembered: Holders = {}
    for own in occasions:
        for name in own.keys() & knowledge.routine.still_count:
            remembered |= {name: own[name]} if own[name].values[name] == "yes" else {}
    return read_answers(knowledge.questionnaire, keep_latest(occasions) | remembered, now)


def _add_course(
    knowledge: Knowledge, record: Record, present: Answers, look: str, now: datetime
) -> Answers:
    """Add what the order of the entries tells: a worsening, and a scan after the drug."""
    told, said = {}, record.present.get(WORSENED)
    if said and record.rank(said.occasion) < record.rank(look):  # the scan has seen it
        present = _leave_out(_leave_out(present, WORSENED), CHECK)  # a check would imply it again
    if _has_worsened(knowledge, record, look, now):
        told[WORSENED] = "yes"
    if find_drug(record) not in (None, look):
        told[RESCANNED] = "yes"
    return present | knowledge.questionnaire.read_stored(told)


def _has_worsened(knowledge: Knowledge, record: Record, look: str, now: datetime) -> bool:
    """Say whether the grades show a worsening since `look`, even one that has passed.

    Only the physician's denial takes back one that has passed.
    """
    steps = list(walk_course(knowledge.questionnaire, record, now))[record.rank(look) :]
    if not steps:
        return False
    series = [steps[0][1], *(after for _, _, after in steps)]
    cases, is_worse = knowledge.questionnaire.add_implied(Cases.of(series)), False
    for length, (occasion, _, _) in enumerate(steps, 2):
        is_denied = occasion.values.get(WORSENED) == "no"
        is_worse = not is_denied and (is_worse or _ends_worse(knowledge, series[:length], cases))
    return is_worse


def _ends_worse(knowledge: Knowledge, series: list[Answers], cases: Cases) -> bool:
    """Say whether a series of answers, with which `cases` begins, ends clearly worse."""
    questionnaire, (*befores, latest) = knowledge.questionnaire, series
    scale = knowledge.routine.repeats.get(NIHSS)
    falls = (_count_rise(questionnaire, NIHSS, latest, before) for before in befores)
    has_improved = [scale is not None and 0 < scale.worse_by <= fall for fall in falls]
    for name, repeat in knowledge.routine.repeats.items():
        if not (repeat.worse_by and name in questionnaire.findings):
            continue
        finding = questionnaire.findings[name]
        *earlier, last = cases[name][: len(series)].tolist()
        rises = (_count_rise(questionnaire, name, before, latest) for before in befores)
        if name in questionnaire.sums and max(rises) >= repeat.worse_by:
            return True
        if repeat.ends_recovery:  # one new sign is no worsening while the whole scale has fallen
            earlier = [code for code, has in zip(earlier, has_improved, strict=True) if not has]
        grades = [last, *earlier]
        if isinstance(finding, Choice):  # its options are in order, and a set of them has no grade
            grades = [code.bit_length() if code.bit_count() == 1 else UNKNOWN for code in grades]
        if grades[0] and any(
            (grades[0] - grade) / repeat.worse_by >= 1 for grade in grades if grade
        ):
            return True
    return False


def _count_rise(questionnaire: Questionnaire, total: str, before: Answers, after: Answers) -> int:
    """Count by how much a scale has risen for certain, or on the items that both times have."""
    shared = [i.name for i in questionnaire.sums[total] if before.get(i.name) and after.get(i.name)]
    read = questionnaire.findings[total].read
    most_before = before.get(total) or read(str(add_up_items(questionnaire, total, before)[1]))
    least_after = after.get(total) or read(str(add_up_items(questionnaire, total, after)[0]))
    return max(least_after - most_before, sum(after[name] - before[name] for name in shared))


def _leave_out(answers: Answers, name: str) -> Answers:
    return {other: code for other, code in answers.items() if other != name}
