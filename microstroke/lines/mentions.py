"""Gathers what a line's phrases say: its findings, the patient's age and sex, and the scan."""

from collections.abc import Iterator

from microstroke.frozen import frozen
from microstroke.lines.terms import ACUTE, ENDS, SOFT, LineTerm
from microstroke.record.views import IMAGING

RESOLVED = "deficit_resolved"
HOURS_IN_A_YEAR = 365 * 24
WITHOUT_BLOOD = ("no_bleed", "pending", "unavailable")


@frozen
class Mention:
    """One thing that a line says. Of several about one question, the highest rank counts."""

    question: str
    reply: str  # empty if the line only raises the question
    terms: tuple[LineTerm, ...]
    is_sure: bool = True
    rank: float = 0


def mention(
    question: str, reply: str, first: LineTerm, last: LineTerm, rank: float = 0
) -> list[Mention]:
    """Return what the terms from one to another say, which is nothing if either is void."""
    if first.is_void or last.is_void:
        return []
    return [Mention(question, reply, tuple(first.span(last)), first.is_joined_to(last), rank)]


def rank_in_time(first: LineTerm, last: LineTerm) -> int:
    """Rank a reading by the words around it: up for "now", and down for "initially"."""
    after = last.after("filler", "unit")
    around = first.before("filler", "degree", "change").span(
        after if after.next.has(*ENDS) else last
    )
    return any(t.has("later", "change") for t in around) - any(t.has("first") for t in around)


def list_findings(terms: list[LineTerm]) -> Iterator[Mention]:
    """List the findings that phrases affirm or deny."""
    signs = [term for term in terms if term.has("sign") and term.is_affirmed]
    for term in terms:
        values = term.values
        if term.is_denied:
            affirmed = values | term.meaning.values.get("denied", {})
            values = {n: "no" for n, v in affirmed.items() if v == "yes" and term.has("deniable")}
        elif values.get(RESOLVED) == "yes" and not _covers_the_deficit(term, signs):
            continue
        for name, value in values.items():
            if not term.is_void:
                yield Mention(
                    name, value, (term, *term.cues), term.is_sure, _rank(term, name, value)
                )
            elif term.has("doubted") and term.has(*ACUTE, "drug") and value == "yes":
                yield Mention(name, "", (), rank=-0.5)  # a doubt outweighs only a denial


def _rank(term: LineTerm, name: str, value: str) -> float:
    if name == "side":  # for crossed signs, the limbs tell
        return term.values.keys() != {"side", "face_weakness"}
    if name == "limb_power":
        return -int(value)
    if name == "consciousness":
        return rank_in_time(term, term) or (value != "alert") / 2
    if name == "early_course":
        return value != "maximal_at_onset"
    # What happened counts although it has passed.
    return -1 if value == "no" and term.has(*ACUTE, "drug") and name != RESOLVED else 0


def _covers_the_deficit(term: LineTerm, signs: list[LineTerm]) -> bool:
    """Say whether a word such as "resolved" is said of the whole deficit, which has stayed away."""
    passed = (*SOFT, "later", "comma", "and", "but", "time", "since", "lasted", "when", "about")
    subject = term.before(*passed)
    is_partial = subject.has("degree", "part", "label", "number", "pair", "unit", "symptom")
    is_partial |= term.before("filler").has("other") or term.next.has("degree")
    has_returned = any(each.has("again") for each in (*term.ahead(), *term.behind(*ENDS)))
    is_followed = bool(signs) and signs[-1].start > term.start
    is_between_signs = is_followed and (
        signs[0].start < term.start or signs[-1] is not term.after(*SOFT)
    )
    is_one_of_several = term.before("filler").has("sign") and term.before("filler").previous.has(
        *ENDS
    )
    is_one_of_several &= len(signs) > 1
    term.is_sure &= not term.follows_gap and not term.before("filler").follows_gap
    return not (is_partial or has_returned or is_between_signs or is_one_of_several)


def list_people(terms: list[LineTerm], taken: set[LineTerm]) -> Iterator[Mention]:
    """List the patient's age and sex. A pronoun counts only until someone else is named."""
    has_relative = False
    for term in terms:
        has_relative |= term.has("relative")
        if term.has("person") and not (term.has("pronoun") and has_relative):
            number = term.before("slash", "age", "comma")
            is_beside_age = (number.has("number", "time") and number not in taken) or (
                term.after("comma").has("number") and term.previous.has(*ENDS)
            )
            if is_beside_age or not (term.has("letter") or term.before("filler").has("witness")):
                sex = term.meaning.values["person"]["sex"]
                yield from mention("sex", sex, term, term, rank=-term.has("pronoun"))
        elif term.text.isdigit() and len(term.text) <= 3 and term not in taken:
            yield from _read_age(term)


def _read_age(term: LineTerm) -> Iterator[Mention]:
    before, after = (
        term.before("comma", "filler", "slash", "about", "of"),
        term.after("slash", "comma"),
    )
    is_before_sex = after.has("person") and not after.has("pronoun")
    is_amount = term.next.has("unit", "slash", "plain", "of")
    opens_line = term.previous.start < 0
    last = term.next if term.next.has("age") else term
    if term.has("letter"):
        is_minutes = before.has("time_label", "since", "lasted", *ACUTE) or term.previous.has("of")
        if opens_line or not (is_minutes or before.has("time") or term.previous.has("about")):
            yield from mention("age", term.text, term, term, rank=opens_line - 1)
            yield from mention("sex", "male", term, term, rank=opens_line - 0.5)
    elif term.time and term.hours and not term.time.is_ago:
        is_in_years = term.hours == int(term.text) * HOURS_IN_A_YEAR
        if is_in_years and (
            last is not term or is_before_sex or opens_line or before.has("person")
        ):
            yield from mention("age", term.text, term, last)
        elif last is not term and (opens_line or last.next.has("person")):
            yield from mention("age", f"{term.hours / 24:.0f} days", term, last)
    elif term.has("number") and not term.previous.has("place"):
        if last is not term:
            yield from mention("age", term.text, term, last)
        elif is_before_sex and (len(term.text) > 1 or (opens_line and not term.next.has("comma"))):
            yield from mention("age", term.text, term, after)
        elif before.has("person", "patient") and len(term.text) > 1 and not is_amount:
            yield from mention("age", term.text, before, term, rank=-1)


def list_results(terms: list[LineTerm]) -> Iterator[Mention]:
    """List what a scan showed. Only words in the sentence of the scan's name count."""
    for term in terms:
        if not term.has("result"):
            continue
        scans = (*term.behind(), term.after(*SOFT, "taking"))
        if not (scan := next((each for each in scans if each.has("scan")), None)):
            continue
        values, cited = term.meaning.values["result"], (scan, term, *term.cues)
        result = values.get(IMAGING, "")
        is_blood = result not in WITHOUT_BLOOD and values.keys() <= {IMAGING}
        if (
            term.is_void
            or not scan.is_affirmed
            or (term.previous.has("since") and not term.is_denied)
        ):
            if term.has("doubted") and is_blood:
                yield Mention(IMAGING, "", (), rank=1)  # it outweighs "no bleed"
        elif values.keys() - {IMAGING}:
            for name, value in () if term.is_denied else values.items():
                yield Mention(name, value, cited, term.is_sure)
        elif not term.is_denied and is_blood:
            yield Mention(IMAGING, result, cited, term.is_sure, rank=3 if result else 2)
        elif _is_of_this_stroke(scan, term):
            if term.is_denied and term.has("deniable"):
                yield Mention(
                    IMAGING, "no_bleed", cited, term.is_sure and not scan.next.follows_gap, 1
                )
            elif not term.is_denied and _is_beside(scan, term):
                is_sure = scan.is_joined_to(term) and not term.next.follows_gap
                yield Mention(IMAGING, result, cited, is_sure, rank=result == "no_bleed")


def _is_beside(scan: LineTerm, result: LineTerm) -> bool:
    passed = (*SOFT, "colon", "plain", "witness", "later", "time", "about")
    is_whole = not result.next.has("other", "since") and not result.next.has("but")
    return is_whole and scan in (result.before(*passed), result.next)


def _is_of_this_stroke(scan: LineTerm, result: LineTerm) -> bool:
    """Say whether nothing dates a scan to another day."""
    around = (*scan.behind(*ENDS), *scan.span(result), *result.ahead(*ENDS))
    is_dated = (
        t.has("when", "dated", "year") or 24 <= t.hours < HOURS_IN_A_YEAR * 18 for t in around
    )
    return not any(is_dated)
