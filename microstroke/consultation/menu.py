"""Lists what the timeline offers: the stamps, the check, and the answers that settle a step."""

from microstroke.consultation.state import State
from microstroke.knowledge.past_times import format_time
from microstroke.knowledge.routine import TICK_KEYS
from microstroke.knowledge.timeline import NEEDLE, SCAN
from microstroke.patient.course import find_drug
from microstroke.patient.summary import MenuItem
from microstroke.record.views import IMAGING


def list_menu(state: State) -> dict[str, MenuItem]:
    """List the items by key. Those of the events and the usual questions never move."""
    questionnaire, timeline = state.knowledge.questionnaire, state.knowledge.routine.timeline
    items = []
    for name, event in questionnaire.events.items():
        time = state.times.get(name)
        value = format_time(time, state.now) if time else ""
        items.append(MenuItem(name, event.label, "event", value, can_stamp(state, name)))
    for offers in timeline.menu:
        offer = next(each for each in offers if not each.when or each.when.holds(state.case)[0])
        items.append(MenuItem(offer.question, offer.label, "question"))
    listed = {item.name for item in items}
    settling = {name: None for step in state.assessment.advice for name, _ in step.settled_by}
    for name in settling:
        if name not in listed and questionnaire.questions[name].applies_to(state.case):
            items.append(MenuItem(name, questionnaire.questions[name].label, "settles"))
    return dict(zip(TICK_KEYS, items, strict=False))


def can_stamp(state: State, name: str) -> bool:
    """Say whether an event can be stamped as of now, without writing over a time."""
    if name == SCAN:
        scans = state.record.scans
        return not scans or IMAGING in state.record.occasions[scans[-1]]
    # Of a drug that is known to have been given, now is seldom the time.
    is_past = name == NEEDLE and find_drug(state.record) is not None
    return name not in state.times and not is_past
