"""Works out how far each denial in a line reaches. Where that is unclear, it reads nothing."""

from microstroke.lines.scopes import list_joined_before, void
from microstroke.lines.terms import ENDS, FINDINGS, JOINS, LABELS, SOFT, LineTerm

ITEMS = (*FINDINGS, "other", "part", "side")
BEFORE_AN_ITEM = (*SOFT, "past", "background", "fresh", "old", "taking")
# After a denied complaint, these narrow the denial, as in "no headache like this".
NARROWING = (
    "plain",
    "degree",
    "old",
    "since",
    "time",
    "when",
    "of",
    "dated",
    "became",
    "background",
    "first",
)


def apply_denials(terms: list[LineTerm]) -> None:
    """Mark each term that is denied, and void those that may or may not be."""
    for cue in terms:
        if not cue.has("denial", "absent"):
            continue
        first = cue.after(*BEFORE_AN_ITEM, "colon")
        is_answer = cue.previous.has("colon", "mark") and first.next.has("colon", "mark")
        if first.has(*ENDS) or is_answer or not cue.has("denial"):
            if _deny_before(cue) or not cue.has("denial"):
                continue
        elif cue.has("trailing") and cue.previous.has(*FINDINGS) and not cue.previous.is_denied:
            void([cue.previous, first], *FINDINGS)  # as in "headache absent vomiting"
            continue
        if first.has(*ITEMS, "comma"):
            _deny_list(cue, first)
        if first.has("stray") or not first.has(*ITEMS, "comma"):
            _void_narrowed(cue, first)
    for term in terms:
        if term.has("or"):
            _void_alternatives(term)


def _void_alternatives(word: LineTerm) -> None:
    """Void a list with "or" that no denial has taken, as it states none of its items."""
    listed = [word.previous, word.after(*SOFT, "degree")]
    if any(term.has("denial") for term in word.behind()):
        listed += word.behind("denial", "but", "whole", "new", *LABELS)
    void((term for term in listed if not term.is_denied), *FINDINGS, "time")


def _deny_list(cue: LineTerm, first: LineTerm) -> None:
    """Deny the next item, and the rest of a list that "or" closes. Any other list is unclear."""
    denied: list[LineTerm] = []
    unclear: list[LineTerm] = []
    link = "or"
    for term in (first, *first.ahead()):
        if term.has("comma", *JOINS):
            is_closing = term.has("or") or (term.has("and") and cue.has("verb"))
            link = "or" if is_closing or (term.has("slash") and not unclear) else "comma"
        elif term.has(*ITEMS) and (link == "or" or not term.has("whole", "side")):
            if link == "or" and not (denied and term.has("whole") and term.previous.has("and")):
                denied, unclear = [*denied, *unclear, term], []
            elif not link and term.previous.has("other", "part", "side", "course"):
                void([term], *FINDINGS)  # "no stuttering weakness"
            else:
                unclear.append(term)
            link = ""
        elif link == "or" and term.has("degree", "plain"):
            void([term.after("degree", "plain")], *FINDINGS)
        elif not term.has(*(BEFORE_AN_ITEM if link == "or" else SOFT)) or term.has("pronoun"):
            break
    for term in denied:
        _deny(cue, term)
    for term in unclear:
        is_affirmed = term.after("filler").has("affirm", "since", "time", "taking")
        term.is_void |= not (is_affirmed or (cue.has("single") and not term.previous.has("and")))


def _void_narrowed(cue: LineTerm, first: LineTerm) -> None:
    """Void what follows a denial such as "no further vomiting", where neither answer is safe."""
    void([first], "scan", "time_label")
    is_open = True
    for term in cue.ahead(*ENDS, *LABELS, "denial", "with", "affirm"):
        if term.has(*FINDINGS) and not is_open:
            return
        void([term], *FINDINGS)
        is_open = term.has(*JOINS) or (is_open and not term.has(*FINDINGS))


def _deny(cue: LineTerm, term: LineTerm) -> None:
    after = term.after("filler")
    is_narrowed = after.has(*NARROWING) or (after.has("later", "other") and after.next.has(*ENDS))
    is_narrowed &= not term.has("history", "earlier", "result")
    is_double = term.is_denied or (cue.previous.has("denial") and not cue.has("single"))
    is_of_a_lifetime = cue.has("ever") and term.has("symptom", "sign")
    # "Denies headache and vomiting twice" denies only the headache.
    is_affirmed = after.has("affirm") and after.start > cue.start
    term.is_void |= is_narrowed or is_double or is_of_a_lifetime or is_affirmed
    first, *_, last = sorted([cue, term, after], key=lambda each: each.start)
    term.is_denied = True
    term.is_sure = first.is_joined_to(last)
    term.cues.append(cue)


def _deny_before(cue: LineTerm) -> bool:
    """Deny the item before a word such as "absent". Say whether there was one."""
    item = cue.before("filler", "colon", "mark")
    if not item.has(*FINDINGS):
        return False
    if item.is_denied:  # "headache no vomiting no"
        void(cue.behind(*ENDS), *FINDINGS)
    _deny(cue, item)
    item.is_sure &= not cue.next.follows_gap
    void(list_joined_before(item), *FINDINGS)
    return True
