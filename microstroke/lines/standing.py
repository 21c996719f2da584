"""Leaves a finding unread if the words around it may take it back.

There are too many ways to say that a drug was stopped, refused or only discussed to list them all.
So this lists what may stand beside one, and any other word leaves it unread.
"""

from microstroke.lines.terms import ENDS, FINDINGS, JOINS, LABELS, SOFT, LineTerm

# What begins another matter, although no comma may mark it.
SUBJECTS = (*FINDINGS, *LABELS, "pair", "age", "new", "patient", "letter")
BESIDE_A_DRUG = (
    *SOFT, *JOINS, "taking", "with", "colon", "since", "background", "number", "unit", "other",
    "affirm", "witness", "relative", "later", "person", "drug", "history",
)  # fmt: skip
# What takes a term back, in a remark that names nothing else.
TAKES_BACK = {
    "denied": ("unsure", "but", "affirm"),
    "drug": ("unsure", "but", "denial", "absent", "stopped", "dated", "it"),
    "history": ("unsure", "but", "denial", "absent", "stopped"),
    "time": ("unsure", "but"),
    "other": ("unsure",),
}


def check_standing(terms: list[LineTerm]) -> None:
    """Mark as unsure each finding or time that its clause, or the next, casts doubt on."""
    for term in terms:
        if term.has(*FINDINGS, "time"):
            term.is_sure &= _stands(term)


def _stands(term: LineTerm) -> bool:
    if term.is_denied:
        return not _is_taken_back(term, "denied")
    if {"no", "alert"} & set(term.values.values()):  # "less alert", "alert earlier"
        is_qualified = term.previous.has("degree", "stopped") or term.next.has("when")
        return not (term.follows_gap or is_qualified)
    if term.has("drug"):
        return _is_plainly_taken(term) and not _is_taken_back(term, "drug")
    if term.has("history"):  # "borderline diabetes"
        return not (term.follows_gap or _is_taken_back(term, "history"))
    if term.has("time"):
        return not _is_taken_back(term, "time")
    link = term.after("filler")
    has_other_cause = link.has("cause") and not link.after(*SOFT, "about").has("time", "number")
    if term.has("sign") and has_other_cause:  # "weak from a torn tendon"
        return False
    is_counted_out = term.has("symptom") and term.previous.text == "0"
    return not (is_counted_out or _is_taken_back(term, "other"))


def _is_plainly_taken(drug: LineTerm) -> bool:
    """Say whether every word around a drug is understood, and none casts doubt on it.

    An unknown word may be another drug or a disease, as in "DVT on apixaban and ramipril".
    """
    before, after = list(drug.behind(*ENDS, *SUBJECTS)), _list_rest(drug)
    end = [drug, *after][-1].next
    has_gap = any(
        t.follows_gap for t in drug.behind(*ENDS, *SUBJECTS, *JOINS, "taking", "background")
    )
    has_gap |= any(t.follows_gap and not t.previous.has("since", *JOINS) for t in (*after, end))
    has_gap |= drug.follows_gap or (end.has("opening") and end.next.follows_gap)
    is_plain = all(t.has(*BESIDE_A_DRUG) and not t.has("stray", "year") for t in before + after)
    is_in_a_stopped_list = any(term.has("stopped") for term in drug.behind("taking", "change"))
    is_awaited = drug.before(*SOFT, "taking").has("result")  # "not yet on"
    return is_plain and not (has_gap or is_in_a_stopped_list or is_awaited)


def _list_rest(item: LineTerm) -> list[LineTerm]:
    """List the rest of what is said of an item. For a drug, that runs on past what it is for."""
    rest: list[LineTerm] = []
    for term in item.ahead(*ENDS):
        is_passed = term.has("drug", "history") and term.before(*SOFT).has("since", *JOINS)
        if term.has(*SUBJECTS) and not (is_passed and item.has("drug")):
            return [each for each in rest if all(each.start < cue.start for cue in term.cues)]
        rest.append(term)
    return rest


def _is_taken_back(item: LineTerm, kind: str) -> bool:
    """Say whether the rest of an item's clause, or the next, is a doubt about nothing else."""
    rest, doubts = _list_rest(item), TAKES_BACK[kind]
    end = [item, *rest][-1].next
    if not end.has(*ENDS):
        return False
    end = end.next if end.next.has("but") else end
    for remark in (rest, [end, *end.ahead(*ENDS)]):
        named = (t for t in remark if t.has(*FINDINGS, *LABELS, "other", "part"))
        if any(t.has(*doubts) for t in remark) and all(t.has("stray", *doubts) for t in named):
            return True
    return False
