"""The NIHSS on one sheet: what it starts from, what is queried, and how it enters the record.

The scores that were typed wait in the cursor, and count meanwhile. They become one entry when the
sheet is done, or when the physician turns to anything else.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple, cast

from microstroke.consultation.recording import (
    JUST_GIVEN,
    Meaning,
    choose_meaning_in_turn,
    list_meanings,
    record_values,
    set_mark,
)
from microstroke.consultation.state import Notice, Query, State
from microstroke.errors import InputError, quote
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.conditions import list_findings, list_reasons
from microstroke.knowledge.findings import squash_name
from microstroke.knowledge.routine import NIHSS, ScaleItem
from microstroke.patient.course import has_worsened_since, list_turns, read_scores
from microstroke.record.entries import SKIPPED, UNTESTABLE, Entry

UNTESTABLE_WORDS = ("x", "un", UNTESTABLE)

Scores = dict[str, str]  # by item: its points, UNTESTABLE or SKIPPED


@frozen
class Row:
    """One item as the sheet shows it."""

    item: ScaleItem
    grades: dict[str, str]  # what each score means
    score: str  # empty while it has none
    is_typed: bool  # and not only taken from an earlier answer
    is_ruled: bool  # by the scale's rule for coma, whatever is typed
    clash: str  # the answers that it contradicts
    help: str


@frozen
class NihssSheet:
    """All the items in their printed order."""

    rows: dict[str, Row]
    place: str  # the item that takes the next score
    total: str
    scored_at: datetime | None  # of the examination that it starts from

    @property
    def carried(self) -> int:
        """How many scores count although they come only from earlier answers."""
        return sum(bool(r.score) and not (r.is_typed or r.is_ruled) for r in self.rows.values())


class Clash(NamedTuple):
    """An item whose score does not fit some other answers."""

    item: str
    findings: list[str]


def find_place(state: State, screen: str) -> str:
    """Return the item at which a screen shows the sheet, or nothing if it is another screen."""
    items = state.knowledge.routine.nihss_items
    if screen == NIHSS and _keep_scored(read_scores(state.knowledge, state.record.present)):
        return next(iter(items))
    return screen if screen in items else ""


def build_sheet(state: State, place: str) -> NihssSheet:
    """Describe the sheet as it stands."""
    questionnaire, scores = state.knowledge.questionnaire, _fill_in(state)
    clashes = {clash.item: _describe_clash(state, clash) for clash in _list_queried(state, scores)}
    ruled = _decide_by_rule(state, scores)
    rows = {}
    for name, item in state.knowledge.routine.nihss_items.items():
        question = questionnaire.questions[name]
        grades = question.grades | ({UNTESTABLE: item.untestable} if item.untestable else {})
        score, is_typed = _keep_scored(scores).get(name, ""), name in state.cursor.sheet
        rows[name] = Row(
            item, grades, score, is_typed, name in ruled, clashes.get(name, ""), question.help
        )
    last = _find_last_entry(state)
    scored_at = datetime.fromisoformat(last.at) if last else None
    return NihssSheet(rows, place, _describe_total(state, scores), scored_at)


def open_sheet(state: State) -> State:
    """Show the sheet from its first item, unless it is in hand already."""
    if state.cursor.sheet:
        return state
    first = next(iter(state.knowledge.routine.nihss_items))
    return replace(state, is_finished=False).move(revisit=first, is_edit=False)


def enter_scores(state: State, typed: Scores, place: str) -> State:
    """Put scores on the sheet, and go on to an item. Without one, the sheet is done."""
    items = state.knowledge.routine.nihss_items
    if unknown := [name for name in (*typed, place) if name and name not in items]:
        raise InputError(f"{quote(unknown[0])} is no item of the NIHSS", NIHSS)
    typed = {name: _read_score(state, name, text) for name, text in typed.items()}
    here = find_place(state, state.cursor.revisit) or next(iter(items))
    state = set_mark(state.move(revisit=here), None)
    state = state.move(sheet=state.cursor.sheet | typed, revisit=place or here)
    return state if place else _finish(state)


def set_item(state: State, name: str, text: str) -> State:
    """Score one item by its name: on the sheet if that is open, and otherwise in the record."""
    if place := find_place(state, state.cursor.revisit):
        return enter_scores(state, {name: text}, place)
    question, score = state.knowledge.questionnaire.questions[name], _read_score(state, name, text)
    meaning = choose_meaning_in_turn(state)
    if score != UNTESTABLE:
        meaning = list_meanings(state, question, question.read(score), is_by_name=True)[0]
    standing = read_scores(state.knowledge, state.record.present)
    ruled = _decide_by_rule(state, standing | {name: score})
    values = {name: score} | {n: text for n, text in ruled.items() if n in (name, *standing)}
    if total := _write_total(state, standing | ruled | values):
        values = standing | values | {NIHSS: total}  # a total alone would replace its items
    return record_values(_close(set_mark(state, None)), values, meaning)


def settle(state: State, meaning: str) -> State:
    """Record the sheet as the physician has said that it is meant."""
    if meaning == "both":
        return _record(state, _list_meanings(state)[-1], overruled=[])
    clashes = _list_clashes(state, _fill_in(state), state.knowledge.routine.nihss_items)
    return _record(state, cast(Meaning, meaning), clashes)


def leave_sheet(state: State) -> State:
    """Record the sheet as far as it has got, in its safe meaning, without asking anything."""
    meaning = _list_meanings(state)[0]
    return _record(set_mark(state, None), meaning, _list_changed_signs(state, meaning))


def _finish(state: State) -> State:
    """Record the sheet, or ask what it means."""
    scores, meanings = _fill_in(state), _list_meanings(state)
    offered = {str(meaning): state.say(f"sheet.{meaning}") for meaning in meanings}
    text = state.say("sheet.is_it_new", total=_describe_total(state, scores))
    text = " ".join([text, *_describe_clashes(state, scores, _list_altered_clashes(state, scores))])
    if meanings[0] != "same" and (clashes := _list_queried(state, scores)):
        text = " ".join(
            [*_describe_clashes(state, scores, clashes), state.say("sheet.which_holds")]
        )
        forms = {"repeat": "scale"}
        if "correction" in meanings:
            forms = {"correction": "scale_corrects", "repeat": "scale_is_new"}
        if any(_can_both_hold(state, scores, clash) for clash in clashes):
            forms["both"] = "both"
        offered = {meaning: state.say(f"sheet.{form}") for meaning, form in forms.items()}
        state = state.move(revisit=clashes[0].item)
    elif len(meanings) == 1:
        return _record(state, meanings[0], _list_changed_signs(state, meanings[0]))
    return replace(state, query=Query("sheet", NIHSS, "", text, offered))


def _list_meanings(state: State) -> list[Meaning]:
    """List what the sheet may mean, the safe meaning first."""
    cursor, last = state.cursor, _find_last_entry(state)
    before = _keep_scored(read_scores(state.knowledge, state.record.present))
    scores = _keep_scored(_fill_in(state))
    is_altered = any(scores.get(name) != score for name, score in before.items())
    is_untouched = not _keep_scored(cursor.sheet) and before.keys().isdisjoint(cursor.sheet)
    if last is None:
        return ["same"] if is_untouched else [choose_meaning_in_turn(state)]

    has_turned = max(list_turns(state.record), default="") > last.occasion
    is_current = last in state.added and not has_turned
    is_fresh = is_current and state.now - datetime.fromisoformat(last.at) < JUST_GIVEN
    is_only_opened = cursor.is_edit or is_fresh
    if is_untouched:
        return ["same"] if is_only_opened or not before else ["same", "repeat"]
    if NIHSS in cursor.follow_ups:
        return ["repeat"]
    if before and scores != before and not is_altered and is_current:  # it fills what was left
        return ["correction"]
    least, most = _add_up(state, scores)
    if not before and is_fresh and last.values.get(NIHSS) == str(least) == str(most):  # its items
        return ["correction"]
    is_whole = bool(before) and cursor.sheet.keys() == state.knowledge.routine.nihss_items.keys()
    if cursor.is_edit or (is_fresh and not is_whole):
        return ["same"] if scores == before else ["repeat", "correction"]
    return ["repeat"]


def _record(state: State, meaning: Meaning, overruled: list[Clash]) -> State:
    """Write the sheet as one entry. Of the other answers, only the overruled ones give way."""
    questionnaire, scores = state.knowledge.questionnaire, _fill_in(state)
    state = _close(state.move(sheet={}))
    if meaning == "same":
        is_open = NIHSS not in state.answers | state.known and _find_last_entry(state)
        return record_values(state, {NIHSS: SKIPPED}, "correction") if is_open else state
    values = dict.fromkeys(state.knowledge.routine.nihss_items, SKIPPED) | scores
    if SKIPPED in values.values():
        values[NIHSS] = SKIPPED
    elif total := _write_total(state, scores):
        values[NIHSS] = total
    signs = questionnaire.write(
        questionnaire.build_case(questionnaire.read_stored(scores)).answers()
    )
    names = {name for clash in overruled for name in clash.findings}
    values = {name: text for name, text in signs.items() if name in names} | values
    spared = {*state.answers} - {NIHSS, *values}
    state = record_values(state, values, meaning, spared)
    if state.notice:
        return state
    total = state.say("forms.sentence", words=_describe_total(state, scores))
    return replace(state, notice=Notice("scored", total))


def _close(state: State) -> State:
    owed = [name for name in state.cursor.follow_ups if name != NIHSS]
    is_edit = state.cursor.is_edit and bool(state.cursor.open_list)
    return state.move(revisit="", is_edit=is_edit, follow_ups=owed)


def _fill_in(state: State) -> Scores:
    """Return the typed scores, over the last ones, over the zeros of signs that were absent."""
    items, case = state.knowledge.routine.nihss_items, _build_case(state, {})
    scores = {
        name: "0"
        for name, item in items.items()
        if any(each.least == 0 and each.when.holds(case)[0] for each in item.expected)
        and not state.assessment.has_worsened  # the signs may be there by now
    }
    last = _keep_scored(read_scores(state.knowledge, state.record.present))
    outdated = {clash.item for clash in _list_clashes(state, last, last) if _is_newer(state, clash)}
    if _is_last_overtaken(state):
        outdated |= {name for name, score in last.items() if score == "0"}
    scores |= {name: score for name, score in last.items() if name not in outdated}
    scores |= state.cursor.sheet
    return scores | _decide_by_rule(state, scores)


def _is_last_overtaken(state: State) -> bool:
    """Say whether the patient has worsened since the last scoring, unless that is being edited."""
    if state.cursor.is_edit or not state.assessment.has_worsened:
        return False
    last = _find_last_entry(state)
    return last is not None and has_worsened_since(state.knowledge, state.record, last, state.now)


def _decide_by_rule(state: State, scores: Scores) -> Scores:
    """Return the scores that the scale's own rules give to some items, whatever was typed."""
    questionnaire = state.knowledge.questionnaire
    case = Cases.repeating(questionnaire.read_stored(scores))
    return {
        rule.finding.name: rule.finding.write(rule.code)
        for rule in questionnaire.implications
        if questionnaire.items.keys() >= {rule.finding.name, *list_findings(rule.when)}
        and rule.when.holds(case)[0]
        and scores.get(rule.finding.name) != UNTESTABLE
    }


def _list_clashes(state: State, scores: Scores, names: Iterable[str]) -> list[Clash]:
    """List those of some items whose scores the other answers speak against."""
    case, ruled, clashes = _build_case(state, scores), _decide_by_rule(state, scores), []
    for name in names:
        if name in ruled or not scores.get(name, "").isdigit():
            continue
        for least, most, when in state.knowledge.routine.nihss_items[name].expected:
            reasons = [n for n in list_reasons(when, case) if n not in scores]
            if reasons and not least <= int(scores[name]) <= most:
                clashes.append(Clash(name, list(dict.fromkeys(reasons))))
                break
    return clashes


def _list_altered_clashes(state: State, scores: Scores) -> list[Clash]:
    """List the clashes, but for those that have stood since the last examination."""
    last = read_scores(state.knowledge, state.record.present)
    clashes = _list_clashes(state, scores, state.knowledge.routine.nihss_items)
    return [c for c in clashes if last.get(c.item) != scores[c.item] or _is_newer(state, c)]


def _list_queried(state: State, scores: Scores) -> list[Clash]:
    """List the clashes to ask about. In a repeat, one with an older tick is merely a change."""
    clashes = _list_altered_clashes(state, scores)
    is_repeat = _find_last_entry(state) and _list_meanings(state) != ["correction"]
    return [clash for clash in clashes if not is_repeat or _is_newer(state, clash)]


def _list_changed_signs(state: State, meaning: Meaning) -> list[Clash]:
    """List the clashes in which the tick gives way unasked, as the patient has changed since."""
    clashes = _list_altered_clashes(state, _fill_in(state)) if meaning == "repeat" else []
    return [clash for clash in clashes if not _is_newer(state, clash)]


def _is_newer(state: State, clash: Clash) -> bool:
    """Say whether an answer in a clash was given since the NIHSS was last scored."""
    last, present = _find_last_entry(state), state.record.present
    return last is None or any(present[n].id > last.id for n in clash.findings if n in present)


def _can_both_hold(state: State, scores: Scores, clash: Clash) -> bool:
    questionnaire = state.knowledge.questionnaire
    answers = {name: state.answers[name] for name in clash.findings if name in state.answers}
    answers |= questionnaire.read_stored({clash.item: scores[clash.item]})
    return not any(questionnaire.conflicts(Cases.repeating(answers)))


def _describe_clash(state: State, clash: Clash) -> str:
    words = state.knowledge.questionnaire.describe(clash.findings, _build_case(state, {}).answers())
    return state.say("sheet.but", findings=", ".join(words))


def _describe_clashes(state: State, scores: Scores, clashes: list[Clash]) -> Iterator[str]:
    for clash in clashes:
        item, score = state.knowledge.routine.nihss_items[clash.item], scores[clash.item]
        but = _describe_clash(state, clash)
        yield state.say("sheet.clash", number=item.number, label=item.label, score=score, but=but)


def _build_case(state: State, scores: Scores) -> Cases:
    """Build a case of the other answers with what they imply, beside scores that imply nothing."""
    questionnaire = state.knowledge.questionnaire
    others = {name: code for name, code in state.answers.items() if name not in questionnaire.items}
    known = questionnaire.build_case(others).answers()
    return Cases.repeating(known | questionnaire.read_stored(scores))


def _find_last_entry(state: State) -> Entry | None:
    """Return the latest entry that has a total or an item."""
    names = (NIHSS, *state.knowledge.routine.nihss_items)
    entries = (state.record.present[name] for name in names if state.answers.get(name))
    return max(entries, key=lambda entry: entry.id, default=None)


def _read_score(state: State, name: str, text: str) -> str:
    finding = state.knowledge.questionnaire.findings[name]
    item = state.knowledge.routine.nihss_items[name]
    if squash_name(text) in UNTESTABLE_WORDS and item.untestable:
        return UNTESTABLE
    if squash_name(text) in UNTESTABLE_WORDS:
        raise InputError(f"Item {item.number}, {item.label}, is never untestable. Score it", name)
    try:
        return finding.write(finding.read(text))
    except InputError:
        message = f"Item {item.number}, {item.label}, takes {finding.accepted}, not {quote(text)}"
        raise InputError(message, name) from None


def _keep_scored(scores: Scores) -> Scores:
    return {name: score for name, score in scores.items() if score != SKIPPED}


def _add_up(state: State, scores: Scores) -> tuple[int, int]:
    """Return the least and the most that the sheet can total. An untestable item adds nothing."""
    items, scored = state.knowledge.questionnaire.sums[NIHSS], _keep_scored(scores)
    least = sum(int(score) for score in scored.values() if score != UNTESTABLE)
    return least, least + sum(int(item.high) for item in items if item.name not in scored)


def _write_total(state: State, scores: Scores) -> str:
    """Write the total of a whole scale with an untestable item, which the engine cannot add up."""
    least, most = _add_up(state, scores)
    return str(least) if least == most and UNTESTABLE in scores.values() else ""


def _describe_total(state: State, scores: Scores) -> str:
    label = state.knowledge.questionnaire.findings[NIHSS].label
    points = state.knowledge.wording.describe_span(*_add_up(state, scores))
    return state.say("scores.points", score=label, points=points)
