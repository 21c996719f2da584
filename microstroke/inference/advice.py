"""Which next steps apply. They never look at the odds."""

import re
from dataclasses import replace

import numpy as np

from microstroke.inference.imaging import scan_is_clear
from microstroke.inference.next_question import still_open
from microstroke.inference.warnings import fired_warnings
from microstroke.knowledge.advice import LAST_WELL, TIME_LEFT, Advice
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Cases, Mask
from microstroke.knowledge.findings import Measure

MOST_PINNED_UNKNOWNS = 3


def applying_advice(knowledge: Knowledge, cases: Cases) -> dict[str, Mask]:
    """Find, for each step of the advice, the cases that it is shown for."""
    # In code and not in the YAML, so that no edit of a condition can unlock a treatment.
    bleed_excluded = scan_is_clear(knowledge, cases)
    everyone = np.ones(cases.count, np.bool_)
    if bleed_excluded.any():
        for fired in fired_warnings(knowledge, cases).values():
            bleed_excluded &= ~fired
    applies: dict[str, Mask] = {}
    unsettled: dict[str, Mask] = {}  # topic -> the cases that no item has yet spoken for
    for item in knowledge.advice.items:
        rows = bleed_excluded if item.needs_bleed_excluded else everyone
        if item.goes_with:
            rows = rows & applies[item.goes_with]
        if item.topic:
            rows = rows & unsettled.setdefault(item.topic, everyone)
        if item.when and rows.any():
            rows = rows & item.when.holds(cases)
        if item.unless and rows.any():
            rows = rows & ~item.unless.holds(cases)
        if item.topic:
            unsettled[item.topic] = unsettled[item.topic] & ~rows
        applies[item.id] = rows
    return applies


def advice_for(knowledge: Knowledge, case: Cases) -> list[Advice]:
    """List one patient's steps, with the time left and the unknowns that each rests on."""
    questionnaire, applies = knowledge.questionnaire, applying_advice(knowledge, case)
    clock = questionnaire.findings[LAST_WELL]
    assert isinstance(clock, Measure)

    def left(window: re.Match[str]) -> str:
        if not (code := int(case[LAST_WELL][0])):
            return "unknown"
        hours = float(window[1]) - clock.value(code)
        return duration_words(hours) if hours >= 0 else "closed"

    def word(item: Advice) -> Advice:
        message, pinned = TIME_LEFT.sub(left, item.message), TIME_LEFT.sub(left, item.pinned)
        if unknown := still_open((questionnaire.questions[n] for n in item.rests_on), case):
            labels = [question.label for question in unknown]
            message += f" Find out first: {', '.join(labels)}."
            if pinned:
                pinned += f" Find out first: {_first_few(labels)}."
        return replace(item, message=message, pinned=pinned, unknown=tuple(q.name for q in unknown))

    return [word(item) for item in knowledge.advice.items if applies[item.id][0]]


def _first_few(labels: list[str]) -> str:
    if len(labels) <= MOST_PINNED_UNKNOWNS + 1:
        return ", ".join(labels)
    rest = len(labels) - MOST_PINNED_UNKNOWNS
    return f"{', '.join(labels[:MOST_PINNED_UNKNOWNS])} and {rest} more"


def duration_words(hours: float) -> str:
    whole, minutes = divmod(int(hours * 60 + 1e-6), 60)
    return f"{whole} h {minutes} min" if whole else f"{minutes} min"
