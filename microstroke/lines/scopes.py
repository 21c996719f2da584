"""Works out what in a line is old, doubted, stopped or another person's, and voids it."""

from collections.abc import Iterable, Iterator

from microstroke.lines.terms import (
    ACUTE,
    ENDS,
    FINDINGS,
    JOINS,
    LABELS,
    LASTING,
    SOFT,
    LineTerm,
)

READINGS = (*LABELS, "pair")
STOPPABLE = ("drug", "habit")
LONG_AGO = 26 * 24  # hours; a sign that has lasted so long is not new
NOT_THIS_STROKE = 48  # hours


def apply_scopes(terms: list[LineTerm]) -> None:
    """Void each term that says nothing about this patient now."""
    rules = {
        "relative": _void_another_person,
        "old": _void_old,
        "background": _void_background,
        "doubt": _void_doubted,
        "unsure": _void_doubted_before,
        "stopped": _void_stopped,
        "correction": _void_corrected,
        "healthy": _void_healthy,
    }
    _mark_earlier_events(terms)
    _void_other_sex(terms)
    for term in terms:
        is_span_of_life = term.next.has("age", "person") or term.has("letter")
        is_long_ago = term.hours > LONG_AGO and not is_span_of_life
        if is_long_ago or (term.has("year") and term.previous.has("of", "since")):
            _void_before(term, *ACUTE, "result", "scan")
        for role, rule in rules.items():
            if term.has(role):
                rule(term)


def void(terms: Iterable[LineTerm], *roles: str) -> None:
    """Void those of some terms that have any of some roles."""
    for term in terms:
        term.is_void |= term.has(*roles)


def list_joined_before(item: LineTerm) -> Iterator[LineTerm]:
    """Yield the items that "and", "or" or a slash joins to the front of one."""
    for _ in item.behind():
        if not item.previous.has(*JOINS):
            return
        yield (item := item.previous.previous)


def _walk_list(cue: LineTerm, kinds: tuple[str, ...], *ends: str) -> Iterator[LineTerm]:
    """Yield the rest of a clause, and of each further clause that opens with one of some kinds."""
    for term in cue.ahead("but", *ends):
        if term.has("comma") and not term.after(*SOFT, *JOINS).has(*kinds):
            return
        yield term


def _void_before(remark: LineTerm, *roles: str) -> None:
    """Void what a remark follows. If it opens its clause, that is the clause before."""
    before = remark.before(*SOFT, "since", "plain", "about")
    others = set(LASTING) - set(roles)
    void((before if before.has("comma", "but") else remark).behind(*ENDS, "new", *others), *roles)


def _mark_earlier_events(terms: list[LineTerm]) -> None:
    """Read "stroke" or "TIA" as history where the line puts it in the past."""
    is_past = is_listed = False
    for term in terms:
        if term.has("stop", "but", "new", "scan", "doubt", "sign", "symptom", "label", "person"):
            is_past = is_listed = False
        elif term.has("comma"):
            is_past = is_listed
        if term.has("old", "past", "background", "ever") and not (
            term.previous.hours and not term.previous.has("letter")
        ):
            is_past, is_listed = True, is_listed or not term.has("old")
        if not term.has("earlier"):
            continue
        when = term.after(*SOFT, "comma")
        is_dated = when.has("year", "dated") or when.hours > NOT_THIS_STROKE
        if not (is_past or is_dated):
            continue
        term.values = dict(term.meaning.values["earlier"])
        term.roles.discard("result")
        term.cues += [when] if is_dated else []
        # The signs that are named with an old stroke are its own.
        following = term.after(*SOFT, "year", "time", "dated")
        if following.has("with", "opening") or (is_dated and following.has("sign")):
            void([following, *following.ahead(*ENDS, "new")], "sign")
        if term.before(*SOFT, "old", "side", "other", "year").has("since"):
            void(term.behind(*ENDS, "new"), *ACUTE)


def _void_another_person(cue: LineTerm) -> None:
    """Void what is said of a relative, unless the relative only tells of the patient."""
    before, after = cue.before("filler", "pronoun"), cue.after("filler", "relative", "and")
    if after.has("comma") and after.next.has("pronoun", "whose"):  # "her husband, who has AF"
        void(after.ahead(*ENDS), *LASTING, "person")
    if after.has("witness", "time_label") or (before.has("witness") and not cue.next.has("whose")):
        return
    if before.has("of") or (after.has(*ENDS) and not before.has("with")):  # "stroke in her mother"
        _void_before(cue, *LASTING, "symptom")
    if not after.has(*ENDS):
        void(_walk_list(cue, LASTING, "patient"), *LASTING)
        if not before.has("with") or cue.next.has("whose"):
            rest = cue.ahead(*ENDS, "patient", "new")
            void(rest, *FINDINGS, *READINGS, "person", "number", "time")


def _void_healthy(cue: LineTerm) -> None:
    """Void a "fit" that may describe the patient, as in "fit 70M"."""
    is_before = cue.next.has("person", "letter") or cue.next.next.has("age", "person")
    cue.is_void |= is_before or cue.previous.has("person", "letter")


def _void_other_sex(terms: list[LineTerm]) -> None:
    """Void what "he" does in a line about a woman, or "she" in one about a man."""
    patient = None
    for term in terms:
        sex = term.meaning.values.get("person", {"sex": "male"})  # "70m" has no meaning of its own
        is_witness = term.after("filler").has("witness", "time_label")
        if term.has("person", "letter") and not term.has("pronoun"):
            patient = patient or sex
        elif term.has("subject") and patient not in (None, sex) and not is_witness:
            void(term.ahead(*ENDS, "patient"), *FINDINGS, *READINGS)


def _void_old(cue: LineTerm) -> None:
    """Void the signs and readings that are called old, whether the word leads or follows."""
    if cue.has("age") and cue.previous.has("time", "number") and not cue.previous.has("letter"):
        return
    governed = cue.after(*SOFT, "degree", "plain", "old", "colon", "with")
    if governed.has(*ENDS, "and", "new", "since", "denial"):
        _void_before(cue, *ACUTE, "result", "pair", "label")
    elif governed.has(*READINGS):
        governed.is_void = True
    if governed.has(*ACUTE, "side", "part", "other", "earlier", "result"):
        void(cue.ahead(*ENDS, "new", "time_label"), *ACUTE)
        if not cue.has("still_blood"):
            void(cue.ahead(*ENDS, "new", "denial"), "result")
    if governed.has("sign"):
        void((term for term in _walk_list(cue, ("sign",), "new") if not term.has("whole")), "sign")


def _void_background(cue: LineTerm) -> None:
    """Void complaints that are listed as history, as "known seizures"."""
    if cue.previous.hours and not cue.previous.has("letter"):  # "a 2 hour history of"
        return
    first = cue.after(*SOFT, "colon", "degree")
    if first.has(*ENDS):  # "seizure history"
        void([cue.previous], "recurring")
    if first.has("sign") and not first.after("filler").has("since", "time"):
        first.is_void = True
    listed = _walk_list(cue, (*LASTING, "other", "recurring"), "new", "denial", "sign", "with")
    void((term for term in listed if not term.after("filler").has("since", "new")), "recurring")


def _void_doubted(cue: LineTerm) -> None:
    """Void the next item and those joined to it. A question mark may also follow its item."""
    if cue.has("mark") and cue.previous.end == cue.start > 0:
        is_answered = cue.next.has("absent", "affirm", "denial") and cue.next.next.has(*ENDS)
        if cue.previous.has(*FINDINGS) and not is_answered:
            _doubt([cue.previous, *list_joined_before(cue.previous)], *FINDINGS)
        elif not is_answered:
            _doubt(cue.behind(*ENDS, "new", "letter"), *FINDINGS, *READINGS, "time", "number")
        if cue.next.start > cue.end:
            return
    is_open = True
    for term in cue.ahead(*ENDS):
        if term.has(*FINDINGS, *READINGS):
            if not is_open:
                return
            _doubt([term], *FINDINGS, *READINGS)
            is_open = term.has("scan", "course")
        is_open |= term.has(*JOINS)
    if cue.next.has("time", "number") and not cue.next.next.has("age", "person"):
        cue.next.is_void = True
    elif is_open and not cue.has("mark"):  # "seizure is possible"
        _doubt([cue.before("filler", "colon", "denial")], *FINDINGS)


def _void_doubted_before(cue: LineTerm) -> None:
    """Void the item before a word such as "unknown", with those that are joined to it."""
    item = cue.before(*SOFT, "colon", "plain", "background", "doubt")
    _doubt([item, *list_joined_before(item)], *FINDINGS, *READINGS)


def _doubt(terms: Iterable[LineTerm], *roles: str) -> None:
    for term in terms:
        if term.has(*roles):
            term.is_void = True
            term.roles.add("doubted")


def _void_stopped(cue: LineTerm) -> None:
    """Void a drug or habit that was stopped, is not tolerated or has only now been given."""
    after = cue.after(*SOFT, "colon", "plain", "old", "stopped", "time", "number", "unit", "became")
    if after.has("taking") and not cue.previous.has(*STOPPABLE):  # "previously on warfarin"
        after = after.after(*SOFT)
    if after.has(*STOPPABLE):
        after.is_void = True
        listed = after.ahead(*ENDS, "taking", "new", "later", "change", "stopped")
        void(_walk_list(after, ("drug",), "taking") if cue.next.has("colon") else listed, "drug")
        if not cue.previous.has(*STOPPABLE):
            return
    elif cue.has("leading") or cue.after(*SOFT).has("other"):
        return
    before = cue.before(*SOFT, "number", "unit", "opening", "colon")
    if not before.has(*STOPPABLE) and (cue.has("adjacent") or before.has(*ACUTE)):
        return
    earlier = (before if before.has("stop") else cue).behind("sign", "label")
    if drug := next((term for term in earlier if term.has(*STOPPABLE)), None):
        void([drug, *list_joined_before(drug)], *STOPPABLE)


def _void_corrected(cue: LineTerm) -> None:
    """Void what a speaker takes back, as in "left, sorry, right"."""
    kinds = (*FINDINGS, "pair", "number", "time", "person")
    void(
        [cue.before("comma", "colon", "denial", "correction", "side", "part", "age", *SOFT)], *kinds
    )
