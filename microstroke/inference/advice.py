"""Which next steps apply. The odds reach them only as the joint warning, which adds caution."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from microstroke.inference.imaging import is_scan_clear, is_scan_outdated
from microstroke.inference.next_question import select_open
from microstroke.inference.warnings import find_fired_warnings
from microstroke.knowledge.advice import IF_KNOWN, LAST_WELL, TIME_LEFT, VALUE, Advice
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Cases, Mask
from microstroke.knowledge.conditions import Condition, list_deciders, list_reasons
from microstroke.knowledge.findings import Measure, describe_hours
from microstroke.knowledge.questionnaire import Questionnaire

MOST_PINNED_UNKNOWNS = 4


def find_applying_advice(knowledge: Knowledge, cases: Cases) -> dict[str, Mask]:
    """Find, for each step of the advice, the cases that it is shown for."""
    # In code and not in the YAML, so that no edit of a condition can unlock a treatment.
    bleed_excluded = is_scan_clear(knowledge, cases) & ~is_scan_outdated(knowledge, cases)
    living = ~knowledge.advice.holds("died", cases)
    if bleed_excluded.any():
        for fired in find_fired_warnings(knowledge, cases).values():
            bleed_excluded &= ~fired
    applies: dict[str, Mask] = {}
    unsettled: dict[str, Mask] = {}  # topic -> the cases that no item has yet spoken for
    for item in knowledge.advice.items:
        rows = living & bleed_excluded if item.needs_bleed_excluded else living
        if item.goes_with:
            rows = rows & applies[item.goes_with]
        if item.topic:
            rows = rows & unsettled.setdefault(item.topic, living)
        if item.when and np.count_nonzero(rows):
            rows = rows & item.when.holds(cases)
        if item.unless and np.count_nonzero(rows):
            rows = rows & ~item.unless.holds(cases)
        if item.topic and np.count_nonzero(rows):  # for one patient, far quicker than `any`
            unsettled[item.topic] = unsettled[item.topic] & ~rows
        applies[item.id] = rows
    return applies


def list_advice(knowledge: Knowledge, case: Cases) -> list[Advice]:
    """List one patient's steps, each worded for that patient and the site."""
    applies = find_applying_advice(knowledge, case)
    steps = (
        _word_step(_choose_wording(item, case), knowledge, case)
        for item in knowledge.advice.items
        if applies[item.id][0]
    )
    return [step for step in steps if step.unknown or not step.only_while_unknown]


def list_grounds(knowledge: Knowledge, steps: Collection[str], case: Cases) -> list[str]:
    """List the findings because of which one patient has some steps, worded as they are."""
    wanted, topics = set(steps), set()
    conditions: list[Condition | None] = []
    for item in reversed(knowledge.advice.items):
        if item.id in wanted:
            wanted.add(item.goes_with or item.id)
            topics.add(item.topic or item.id)
            conditions += [_choose_wording(item, case).names, *(w.when for w in item.wordings)]
            conditions += [item.when, item.unless]
        elif item.topic in topics:  # it would have taken the place of a later one
            barred = item.unless and item.unless.holds(case)[0]
            conditions.append(item.unless if barred else item.when)
    return list_deciders(filter(None, conditions), case)


def _choose_wording(item: Advice, case: Cases) -> Advice:
    return next((each for each in item.wordings if each.when and each.when.holds(case)[0]), item)


def _word_step(item: Advice, knowledge: Knowledge, case: Cases) -> Advice:
    """Fill in the patient's values, whom to call, and the unknowns that a step rests on."""
    questionnaire, site = knowledge.questionnaire, knowledge.site
    unknown = select_open((questionnaire.questions[name] for name in item.rests_on), case)
    labels = [question.label for question in unknown]

    wording, when = knowledge.wording, "_before" if item.unknowns_first else ""

    def fill_in(text: str, unknowns: str, form: str = "find_out") -> str:
        if not text:
            return ""
        text = _fill_in_values(text, item, questionnaire, case)
        if contact := site.contacts.get(item.calls or ""):
            text += f" {contact}."
        elif item.calls and (center := site.contacts.get("stroke_center")):
            text += f" Your stroke center: {center}."
        return (
            wording.say(f"steps.{form}{when}", step=text, unknowns=unknowns) if unknowns else text
        )

    few = wording.join(labels[:MOST_PINNED_UNKNOWNS])  # the rest move up as these are answered
    is_long = len(labels) > MOST_PINNED_UNKNOWNS
    is_said = is_long and item.only_while_unknown  # the step itself says that they are unknown
    protocol = site.protocols.get(item.id)
    return replace(
        item,
        message=fill_in(item.message, ", ".join(labels)),
        pinned=fill_in(item.pinned, few),
        brief=fill_in(item.brief, few),
        in_note=fill_in(
            item.pinned or item.brief,
            "" if is_said else few,
            "many_unchecked" if is_long else "unchecked",
        ),
        request=_fill_in_values(item.request, item, questionnaire, case),
        unknown=tuple(question.name for question in unknown),
        protocol=f"{site.name or 'Hospital'} protocol: {protocol}" if protocol else "",
    )


def _fill_in_values(text: str, item: Advice, questionnaire: Questionnaire, case: Cases) -> str:
    """Replace a text's placeholders. A part in square brackets goes if a value in it is unknown."""
    if "{" not in text:
        return text
    known, clock = case.answers(), questionnaire.findings[LAST_WELL]
    assert isinstance(clock, Measure)

    def describe(name: str) -> str:
        if name == "findings" and item.names:
            return ", ".join(questionnaire.describe(list_reasons(item.names, case), known))
        return questionnaire.questions[name].describe_value(known)

    def describe_time_left(window: re.Match[str]) -> str:
        if LAST_WELL not in known:
            return "unknown"
        hours = float(window[1]) - clock.value(known[LAST_WELL])
        return describe_hours(hours) if hours >= 0 else "closed"

    def keep_if_known(part: re.Match[str]) -> str:
        return part[1] if all(map(describe, VALUE.findall(part[1]))) else ""

    text = IF_KNOWN.sub(keep_if_known, text)
    text = VALUE.sub(lambda value: describe(value[1]) or "unknown", text)
    return TIME_LEFT.sub(describe_time_left, text)
