"""Which next steps apply. They never look at the odds."""

import re
from dataclasses import replace

from microstroke.inference.imaging import scan_is_clear
from microstroke.inference.warnings import fired_warnings
from microstroke.knowledge.advice import LAST_WELL, TIME_LEFT, Advice
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Cases, Mask
from microstroke.knowledge.findings import Measure


def applying_advice(knowledge: Knowledge, cases: Cases, items: list[Advice]) -> dict[str, Mask]:
    # In code and not in the YAML, so that no edit of a condition can unlock a treatment.
    bleed_excluded = scan_is_clear(knowledge, cases)
    everyone = bleed_excluded | True
    if any(item.needs_bleed_excluded for item in items):
        for fired in fired_warnings(knowledge, cases).values():
            bleed_excluded &= ~fired
    applies: dict[str, Mask] = {}
    for item in items:
        rows = bleed_excluded if item.needs_bleed_excluded else everyone
        if item.goes_with:
            rows = rows & applies.get(item.goes_with, False)
        if item.when and rows.any():
            rows = rows & item.when.holds(cases)
        if item.unless and rows.any():
            rows = rows & ~item.unless.holds(cases)
        applies[item.id] = rows
    return applies


def advice_for(knowledge: Knowledge, case: Cases, only_pinned: bool = False) -> list[Advice]:
    """For one case, with the time left filled in."""
    items = [item for item in knowledge.advice.items if item.pinned or not only_pinned]
    applies, clock = (
        applying_advice(knowledge, case, items),
        knowledge.questionnaire.findings[LAST_WELL],
    )
    assert isinstance(clock, Measure)

    def left(window: re.Match[str]) -> str:
        if not (code := int(case[LAST_WELL][0])):
            return "unknown"
        hours = float(window[1]) - clock.value(code)
        return duration_words(hours) if hours >= 0 else "closed"

    return [
        replace(
            item, message=TIME_LEFT.sub(left, item.message), pinned=TIME_LEFT.sub(left, item.pinned)
        )
        for item in items
        if applies[item.id][0]
    ]


def duration_words(hours: float) -> str:
    whole, minutes = divmod(int(hours * 60 + 1e-6), 60)
    return f"{whole} h {minutes} min" if whole else f"{minutes} min"
