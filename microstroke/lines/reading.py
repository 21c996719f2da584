"""Reads a line as replies to questions. When in doubt, it reads nothing."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import field, replace
from datetime import datetime, timedelta
from typing import Any
from unicodedata import normalize

from microstroke.errors import InputError, make_printable
from microstroke.frozen import frozen
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers, Cases
from microstroke.knowledge.findings import UnderRangeError
from microstroke.knowledge.past_times import (
    Candidates,
    describe_span_since,
    format_time,
    read_past_time,
)
from microstroke.knowledge.questions import MissingUnitError
from microstroke.lines.deficits import join_deficits
from microstroke.lines.denials import apply_denials
from microstroke.lines.mentions import (
    Mention,
    list_findings,
    list_people,
    list_results,
)
from microstroke.lines.numbers import GLUCOSE, list_readings
from microstroke.lines.replies import LineReply
from microstroke.lines.scopes import apply_scopes
from microstroke.lines.standing import check_standing
from microstroke.lines.terms import JOINS, SOFT, LineTerm, list_terms
from microstroke.lines.times import list_times

LONGEST_LINE = 2_000
# Terms that say nothing by themselves, so nothing is lost with them.
IDLE = (
    *SOFT, *JOINS, "with", "taking", "new", "colon", "about", "since", "later", "past",
    "background", "patient", "but", "unit", "affirm", "witness", "degree", "age", "lasted",
    "became",
)  # fmt: skip


@frozen
class LineReading:
    """What a line says. `not_understood` may hold a name, so it must never be stored."""

    findings: dict[str, str]  # those that need no query, spelled as in a result
    not_understood: list[str]
    statements: tuple[LineReply, ...] = field(repr=False)  # with those that need a query
    says_now: bool = field(repr=False)

    def read_answers(self, knowledge: Knowledge) -> Answers:
        """Return the findings as answers. Raises InputError for a child, who must get no odds."""
        ages = [(each.question, each.reply) for each in self.statements if each.question == "age"]
        return knowledge.questionnaire.read([*ages, *self.findings.items()])

    def to_dict(self) -> dict[str, Any]:
        queries = {each.question: each.reply for each in self.statements if each.needs_query}
        return {
            "findings": self.findings,
            "queries": queries,
            "not_understood": self.not_understood,
        }


def read_line(line: str, knowledge: Knowledge, now: datetime) -> LineReading:
    """Read a line. Raises InputError, without quoting it, only if it is too long."""
    if len(line) > LONGEST_LINE:
        raise InputError(f"the line is longer than {LONGEST_LINE:,} characters", "line")
    line = line.replace("½", " 1/2")  # or "4½" would become 41/2
    line, questionnaire = normalize("NFKC", line)[: 2 * LONGEST_LINE], knowledge.questionnaire
    terms = join_deficits(list_terms(line, knowledge.vocabulary))
    apply_scopes(terms)
    apply_denials(terms)
    check_standing(terms)
    mentions = _list_mentions(terms)
    mentions += _list_treated_low(mentions, knowledge)
    chosen = _choose(mentions)

    given: dict[str, Answers] = {}
    for name, mention in chosen.items():
        try:
            given[name] = _read_reply(knowledge, name, mention.reply, now)
        except InputError:
            continue
    answers = {name: code for each in given.values() for name, code in each.items() if code}
    clashing = {n for c in questionnaire.conflicts(Cases.repeating(answers)) for n in c.findings}
    kept = [
        name
        for name in questionnaire.questions
        if name in given and chosen[name].is_sure and clashing.isdisjoint(given[name])
    ]
    used = {
        t
        for m in mentions
        if m.question in kept and m.reply == chosen[m.question].reply
        for t in m.terms
    }
    return LineReading(
        questionnaire.write({n: code for name in kept for n, code in given[name].items() if code}),
        _list_unread(line, terms, used),
        tuple(_state(knowledge, chosen[name], given[name], now) for name in kept),
        any(term.has("later", "change") for term in terms),
    )


def _list_mentions(terms: list[LineTerm]) -> list[Mention]:
    """List all that the terms say. A number is read only once: as a reading, an age or a time."""
    mentions = list(list_readings(terms))
    for gather in (list_people, list_times):
        mentions += gather(terms, {term for mention in mentions for term in mention.terms})
    return [*mentions, *list_findings(terms), *list_results(terms)]


def _list_treated_low(mentions: list[Mention], knowledge: Knowledge) -> list[Mention]:
    """Keep the fact of a low glucose that a later reading replaces."""
    question, is_low = knowledge.questionnaire.questions[GLUCOSE], []
    readings = sorted((m for m in mentions if m.question == GLUCOSE), key=lambda m: m.rank)
    for reading in readings if readings[1:] else ():
        with suppress(InputError, KeyError):
            case = Cases.repeating(question.read(reading.reply))
            if knowledge.rules.conditions["low_glucose"].holds(case)[0]:
                is_low.append(reading)
    if not is_low or readings[-1] in is_low:
        return []
    return [replace(is_low[0], question="glucose_was_low", reply="yes")]


def _choose(mentions: list[Mention]) -> dict[str, Mention]:
    """Choose the highest mention of each question, unless another as high says otherwise."""
    by_question, chosen = defaultdict(list), {}
    for mention in mentions:
        by_question[mention.question].append(mention)
    for question, rivals in by_question.items():
        top = max(mention.rank for mention in rivals)
        best = [mention for mention in rivals if mention.rank == top]
        if len({mention.reply for mention in best}) == 1 and best[0].reply:
            chosen[question] = max(best, key=lambda mention: mention.is_sure)
    return chosen


def _read_reply(knowledge: Knowledge, name: str, reply: str, now: datetime) -> Answers:
    """Read a reply as its question would. It gives no answers if it needs a query."""
    question = knowledge.questionnaire.questions[name]
    if name in knowledge.questionnaire.times:
        candidates = _read_time(knowledge, name, reply, now)
        answers = question.read(f"{(now - candidates.times[0]) // timedelta(minutes=1)}m")
        return {} if candidates.doubt else answers
    try:
        return question.read(reply)
    except (MissingUnitError, UnderRangeError):
        return {}


def _state(knowledge: Knowledge, mention: Mention, given: Answers, now: datetime) -> LineReply:
    """Word a reply. A time is fixed as a moment, so that it stays put while the physician reads."""
    name, reply = mention.question, mention.reply
    question, is_onset = (
        knowledge.questionnaire.questions[name],
        name == LAST_WELL and mention.rank < 0,
    )
    if not given:
        words = f"{question.label} {reply}"
        return LineReply(name, reply, words, needs_query=True, is_onset=is_onset)
    if name not in knowledge.questionnaire.times:
        return LineReply(name, reply, question.describe(given), is_denial=reply == "no")
    time = _read_time(knowledge, name, reply, now).times[0]
    clock = f"{time.astimezone():%a} {format_time(time, time)}"
    span = describe_span_since(time, now)
    words = knowledge.wording.say("line.time", label=question.label, time=clock, span=span)
    return LineReply(name, reply, words, moment=time.isoformat(), is_onset=is_onset)


def _read_time(knowledge: Knowledge, name: str, reply: str, now: datetime) -> Candidates:
    if event := knowledge.questionnaire.events.get(name):
        return event.read_time(reply, now)
    return read_past_time(reply, now, knowledge.advice.windows)


def _list_unread(line: str, terms: list[LineTerm], used: set[LineTerm]) -> list[str]:
    """List the stretches of a line, between its commas and what was read, that say something."""
    stretches, start, end, matters = [], 0, 0, False
    for term in terms:
        if term.follows_gap:
            end, matters = term.start, True
        if term in used or term.has("stop", "comma"):
            stretches += [line[start:end]] if matters else []
            start, matters = term.end, False
        elif not term.has(*IDLE):
            end, matters = term.end, True
        elif not matters:
            start = term.end
    cleaned = (make_printable(" ".join(stretch.split())) for stretch in stretches)
    return [stretch for stretch in cleaned if re.search(r"\w", stretch)]
