"""Gathers the times of a line, each for the label or the complaint that it stands with."""

from collections.abc import Iterator

from microstroke.knowledge.advice import LAST_WELL
from microstroke.lines.mentions import RESOLVED, Mention, mention
from microstroke.lines.numbers import BEFORE_A_VALUE
from microstroke.lines.terms import (
    ACUTE,
    ENDS,
    FINDINGS,
    LABELS,
    LASTING,
    SOFT,
    LineTerm,
)

FOUND = "hours_since_found"
FOUR_WEEKS = 28 * 24
# A stated last known well outranks an onset, and that the time of a sign or of another complaint.
ONSET, OF_A_SIGN, OF_A_COMPLAINT = -1, -2, -3


def list_times(terms: list[LineTerm], taken: set[LineTerm]) -> Iterator[Mention]:
    """List the times. A sign's own time is the last known well only if its onset was seen."""
    live = [term for term in terms if term.is_affirmed]
    is_unseen = any(t.meaning.question == FOUND or t.has("unseen") for t in live)
    is_unseen |= any(t.meaning.question == LAST_WELL and t.has("doubted") for t in terms)
    has_cleared = any(term.values.get(RESOLVED) == "yes" for term in terms)
    may_have_passed = has_cleared or any(term.has("passing") for term in terms)
    for term in terms:
        if not term.time or term in taken or term.is_void or term.next.has("age", "plain"):
            continue
        if term.time.is_ago and term.previous.has("bound"):  # "over 4 hours ago" may be far longer
            continue
        reply = term.time.reply
        label = _find_label(term)
        is_length = bool(term.hours) and not term.time.is_ago
        if is_length and _is_elapsed(term):
            continue
        if label and not (label.has("onset") and is_unseen):
            yield from mention(
                label.meaning.question, reply, label, term, ONSET * label.has("onset")
            )
        elif label or (term.has("number") and not term.previous.has("since")):
            continue
        elif (subject := _find_subject(term)).meaning.question == FOUND:
            if not is_length and subject.is_affirmed:
                yield Mention(FOUND, reply, (subject, term), term.is_sure)
        elif subject.has("infarction"):
            if 0 < term.hours <= FOUR_WEEKS and subject.is_affirmed:
                yield from mention("recent_mi", "yes", subject, term)
        elif not (subject.has(*ACUTE) and subject.is_affirmed):
            continue
        elif is_length and may_have_passed:
            if has_cleared and subject.has("sign", "course") and term.hours < 24:
                yield Mention("deficit_duration", _name_duration(term.hours), (term,), term.is_sure)
        elif not (is_unseen or subject.has("aside") or (is_length and _is_brief(subject))):
            is_sure = term.is_sure and (subject.start < term.start or term.is_joined_to(subject))
            is_sure &= not (is_length and (term.follows_gap or term.next.follows_gap))
            rank = OF_A_SIGN if subject.has("sign") else OF_A_COMPLAINT
            yield Mention(LAST_WELL, reply, (term,), is_sure, rank)


def _find_label(time: LineTerm) -> LineTerm | None:
    """Find the label of a time, as in "LKW 14:10" or "2 hours after the onset"."""
    label = time.before(*BEFORE_A_VALUE, "since", "relative", "with", "drug", "when")
    if label.has("comma") and time.next.has(*ENDS):
        label = label.previous
    if label.has("time_label"):
        is_of_another = label.has("onset") and label.before("filler").has(
            *LASTING, "other", "aside"
        )
        is_on_another_day = any(term.has("when") for term in label.span(time))
        return None if is_of_another or is_on_another_day else label
    return time.next if time.hours and time.next.has("onset") else None


def _find_subject(time: LineTerm) -> LineTerm:
    """Find what a time is said of: the last finding or label in its clause, or else the next."""
    before = time.before(*SOFT, "since", "about", "lasted", "affirm")
    stands_alone = before.has("comma") and time.after("filler").has(*ENDS)
    clause = list((before if stands_alone else time).behind(*ENDS, "time"))
    owners = [t for t in clause if t.has(*FINDINGS, *LABELS, "arrival", "stopped")]
    found = [term for term in owners if term.meaning.question == FOUND]
    if owners and not (owners[0].has("history") and not time.previous.has("since", "history")):
        signs = [term for term in owners if term.has("sign")] if owners[0].has("symptom") else []
        if (owners[0].has("aside") or _is_brief(owners[0])) and not found:
            return owners[0]
        return (found or signs or owners)[0] if owners[0].has(*ACUTE) else owners[0]
    if owners and owners[0].has("infarction"):
        return owners[0]
    return time.after(*SOFT, "background", "new", "degree", "plain", "passing")


def _is_elapsed(span: LineTerm) -> bool:
    """Say whether a span counts from some other event, as in "30 minutes on" or "an hour later"."""
    is_on = span.next.has("taking") and span.next.next.has(*ENDS)
    return is_on or (span.next.has("elapsed") and not span.next.has("onset"))


def _is_brief(term: LineTerm) -> bool:
    return term.has("symptom") and not term.has("enduring")


def _name_duration(hours: float) -> str:
    if hours >= 1:
        return "an_hour_or_more"
    return "under_10_minutes" if round(hours * 60) < 10 else "10_to_59_minutes"
