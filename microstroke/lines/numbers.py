"""Gathers the numbers of a line, each for the label that it follows."""

from collections.abc import Iterator

from microstroke.knowledge.findings import read_decimal
from microstroke.lines.mentions import Mention, mention, rank_in_time
from microstroke.lines.terms import FINDINGS, LABELS, SOFT, LineTerm

PRESSURE, GLUCOSE, FEVER = "blood_pressure", "glucose", "fever"
BEFORE_A_VALUE = (*SOFT, "colon", "about", "later", "first", "witness", "plain", "change", "day")
HIGHEST_MMOL = 45
FEVERS = ((38, 43), (100.4, 109))  # in Celsius and in Fahrenheit


def list_readings(terms: list[LineTerm]) -> Iterator[Mention]:
    """List the numbers that follow a label, and further readings as in "GCS 14, now 9"."""
    label: LineTerm | None = None  # the last one that had a number
    read: LineTerm | None = None  # the end of the last reading
    # Of two arms' pressures, or those before and after a treatment, the higher counts.
    is_by_height = any(term.has("pair") and _is_one_of_two(term) for term in terms)
    for term in terms:
        if not term.has("number", "pair", "meter") or ":" in term.text:
            continue
        before = term.before(*BEFORE_A_VALUE, "side", "part")
        lead = before.span(term)
        if before.has("label"):
            label, first, question = before, before, before.meaning.question
        elif label and _is_repeat(label, lead):
            first, question = before.next, label.meaning.question
        else:
            first, question = term, ""
            if label and read and _may_be_a_repeat(read, term):
                yield Mention(label.meaning.question, "", (), rank=term.start / terms[-1].end + 1)
        if term.has("pair") and question != PRESSURE:
            systolic, diastolic = map(int, term.text.split("/"))
            first, question = (
                term,
                PRESSURE if systolic > max(diastolic, 69) > 29 < diastolic else "",
            )
        is_age = term.next.has("age") or (term.next.has("letter") and question != FEVER)
        if not question or term.previous.has("bound") or (is_age and term.has("number")):
            continue
        reply, last = _read_number(question, term)
        read = last if term.has("number") and question != PRESSURE else None
        rank = rank_in_time(first, last) + term.start / (terms[-1].end + 1)
        if first is not before and term.previous.has("was"):  # "GCS 13, was 15"
            rank -= 1
        if term.has("pair") and is_by_height:
            rank = max(rank_in_time(first, last), 0) + int(term.text.partition("/")[0]) / 1000
        if reply and not _is_of_another_day(lead, last):
            yield from mention(question, reply, first, last, rank)


def _is_of_another_day(lead: list[LineTerm], last: LineTerm) -> bool:
    when = last.after("unit", "filler", "taking", "stray")
    is_days_ago = when.time is not None and when.time.is_ago and when.hours >= 24
    is_named_day = when.has("when", "year") and not when.has("first")
    return is_days_ago or is_named_day or any(term.has("dated") for term in (*lead, when))


def _is_one_of_two(pair: LineTerm) -> bool:
    before = pair.before(*BEFORE_A_VALUE, "label")
    return before.has("side", "part", "treated") or pair.next.has("side", "treated")


def _may_be_a_repeat(read: LineTerm, number: LineTerm) -> bool:
    """Say whether a number that nothing else owns follows a reading, as in "GCS 15, 9 here"."""
    if not number.has("number") or number.has("year") or number.start <= read.start:
        return False
    owner = number.before("colon")
    is_owned = owner.has("other", "place", "since", "slash", "was", "letter")
    is_owned &= not owner.has("stray")
    is_owned |= number.next.has("age", "person", "unit", "slash")
    start = [number, *number.behind(*FINDINGS, *LABELS)][-1].previous
    earlier = start.behind(*FINDINGS, *LABELS) if start.has("stop") else ()
    return not is_owned and read in (*number.behind(*FINDINGS, *LABELS), *earlier)


def _is_repeat(label: LineTerm, lead: list[LineTerm]) -> bool:
    """Say whether a number without a label is another reading of the last one that had one."""
    before, number = lead[0], lead[-1]
    if label.meaning.question == GLUCOSE and number.next.has("mmol", "mg_dl"):
        return not label.is_void
    if before.has("number") and before.previous.has("first") and number.previous.has("of"):
        return not label.is_void  # "from 14 to 10"
    is_next = not before.has("other", "pair") and not number.next.has("other")
    is_near = label in number.behind("sign")
    return is_next and is_near and not label.is_void and any(t.has("later", "change") for t in lead)


def _read_number(question: str, term: LineTerm) -> tuple[str, LineTerm]:
    """Return a number as the reply to its question, or nothing, with its last term."""
    after = term.next
    if question == GLUCOSE:
        return _read_glucose(term)
    if term.has("meter") or (question == PRESSURE and after.has("slash")):
        return "", term
    if question == PRESSURE and term.has("number") and after.has("number"):
        return f"{term.text}/{after.text}", after
    if question == FEVER:  # a normal reading does not deny a fever in the past days
        return "yes" if any(a <= read_decimal(term.text) <= b for a, b in FEVERS) else "", term
    return term.text, after.next if after.has("slash") and after.next.has("number") else term


def _read_glucose(term: LineTerm) -> tuple[str, LineTerm]:
    """Give a glucose its unit if that is written, or if the number fits only one."""
    if term.has("meter"):  # "sugar high" is no reading of a meter, and "low at 3.1" has its number
        has_number = term.after(*BEFORE_A_VALUE).has("number")
        return "" if has_number or term.has("vague") else "lo" if term.has("lo") else "hi", term
    if term.next.has("mmol", "mg", "mg_dl"):
        return f"{term.text} {'mmol' if term.next.has('mmol') else 'mg'}", term.next
    if term.next.has("unit", "slash"):
        return "", term
    if not term.text.isdigit():
        return f"{term.text} mmol", term
    return f"{term.text} mg" if float(term.text) > HIGHEST_MMOL else term.text, term
