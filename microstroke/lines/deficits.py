"""Joins sides, parts of the body and words for weakness or numbness into single terms."""

from microstroke.lines.terms import JOINS, SOFT, LineTerm, link

LIMBS = {"arm_weakness": "yes", "leg_weakness": "yes"}
BODY, DEFICIT = ("side", "part"), ("weak", "numb")
BETWEEN = (*SOFT, "degree", "new", "colon", "became")
POWER = "limb_power"


def join_deficits(terms: list[LineTerm]) -> list[LineTerm]:
    """Replace each phrase such as "L face, arm and leg weakness" with one term for a sign."""
    joined: list[LineTerm] = []
    done = terms[0]
    for term in terms:
        if term.start <= done.start and joined:
            continue
        if not term.has(*DEFICIT):
            joined.append(term)
            continue
        first = _find_body_before(term, done)
        done = _find_end(first, term)
        while joined[-1].start >= first.start:
            joined.pop()
        joined.append(_make_sign(first.span(done)))
    return link(joined)


def _find_body_before(deficit: LineTerm, done: LineTerm) -> LineTerm:
    """Find where the sides and parts that lead up to a deficit begin."""
    first = deficit
    for _ in deficit.behind():
        before = first.before(*BETWEEN, *(() if first is deficit else JOINS))
        if before.has("comma") and first.has("part"):
            before = before.before(*BETWEEN)
        if before.start <= done.start or not before.has(*BODY):
            break
        first = before
    # In "pain in L arm and R leg weak", the first part belongs to what came before.
    if first.before(*SOFT).has("other", "pair", "symptom", "sign") and first.previous.has(
        *SOFT, "pair"
    ):
        joins = (term for term in first.span(deficit) if term.has("comma", *JOINS))
        return next(joins, first.previous).next
    return first


def _find_end(first: LineTerm, deficit: LineTerm) -> LineTerm:
    """Find the end of a phrase, past a second deficit as in "weak and numb" and any later parts."""
    last = deficit
    for _ in deficit.ahead():
        second = last.after(*BETWEEN, *JOINS)
        if not second.has(*DEFICIT) or (first is not deficit and second.after(*BETWEEN).has(*BODY)):
            break
        last = second
    leading = first.span(deficit)
    has_side, has_part = (any(term.has(role) for term in leading) for role in BODY)
    if has_side and has_part and not last.next.has("of"):
        return last
    return _find_body_after(last, is_free=not has_side or last.next.has("of"))


def _find_body_after(deficit: LineTerm, is_free: bool) -> LineTerm:
    """Find where the sides and parts that follow a deficit end. A free one may take a side."""
    last = own = deficit  # `own` ends the first part, which surely belongs to the deficit
    for _ in deficit.ahead():
        after = last.after(*BETWEEN, *(() if last is deficit else JOINS))
        if after.has("comma") and last.has("part") and after.after(*BETWEEN, *JOINS).has("part"):
            after = after.after(*BETWEEN, *JOINS)
        if not after.has(*BODY) or (after.has("side") and not is_free):
            break
        is_next_part = any(term.has("comma", *JOINS) for term in last.span(after))
        if own is deficit and (is_next_part or (after.has("side") and last.has("part"))):
            own = last
        last = after
    # In "weak R arm, face and leg spared" and "droop L gaze", the rest belongs to what follows.
    following = last.after("filler")
    if following.has("normal", "other", *DEFICIT) and not following.has("grade"):
        return own if own is not deficit or not (is_free and last.has("part")) else last
    if following.has("sign") and not last.has("part"):
        return own
    last.is_sure &= not (last.next.follows_gap and (own is not deficit or not last.has("part")))
    return last


def _make_sign(members: list[LineTerm]) -> LineTerm:
    first, last = members[0], members[-1]
    sides = {term.meaning.values["side"]["side"] for term in members if term.has("side")}
    is_one_half = bool(sides) and not any(term.has("part") for term in members)
    parts, own = _gather(members, "part"), _gather(members, "weak")
    sign = LineTerm({"sign"}, start=first.start, end=last.end, follows_gap=first.follows_gap)
    sign.is_sure = first.is_joined_to(last)

    if any(term.has("weak") for term in members):
        power = {POWER: own.pop(POWER)} if POWER in own else {}
        weak = own | parts if own == LIMBS else parts or own or (LIMBS if is_one_half else {})
        sign.values = weak | ({} if list(weak) == ["face_weakness"] else power)
        if not (sign.values or sides):  # "weakness" alone says little, and "no weakness" much
            sign.meaning.values["denied"] = LIMBS
    if any(term.has("numb") for term in members) and sides != {"both"}:
        sign.values |= _gather(members, "numb")
        if len(parts) > 1 or is_one_half:
            sign.values["sensory_loss_in_two_parts"] = "yes"

    is_narrow = any(t.has("degree") or (t.has(*DEFICIT) and not t.has("deniable")) for t in members)
    is_narrow |= "sensory_loss" in sign.values and bool(parts)
    sign.roles.add("whole" if sides else "sign" if is_narrow else "deniable")
    if len(sides) == 1 and sign.values:
        sign.values["side"] = sides.pop()
    return sign


def _gather(members: list[LineTerm], role: str) -> dict[str, str]:
    return {n: value for term in members for n, value in term.meaning.values.get(role, {}).items()}
