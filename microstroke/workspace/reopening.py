"""Takes a kept case up again as a consultation."""

from dataclasses import replace
from datetime import datetime

from microstroke.consultation.actions import Revisit
from microstroke.consultation.clock import HOURS_AGO, read_clock
from microstroke.consultation.state import Details, State, load_state
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.priors import Prior
from microstroke.registry import store
from microstroke.registry.database import open_registry
from microstroke.registry.records import Record
from microstroke.registry.unfinished import UnfinishedFile
from microstroke.workspace.patients import Clock, OpenConsultation, resume_consultation


def reopen_case(
    name: str, knowledge: Knowledge, usual_prior: Prior, clock: Clock = read_clock
) -> OpenConsultation:
    """Open a kept case at the question of its scan. Keeping it again keeps the first prediction."""
    with open_registry() as db:
        record = store.find_case(db, name)
        saved = store.read_consultation(db, record.id)
        names = store.list_names(db, "id = :id", {"id": record.id})
    for file in map(UnfinishedFile.for_case, names):
        if file.path.exists():  # reopened before, and not yet kept again
            return resume_consultation(file.id, knowledge, usual_prior, clock)
    file = UnfinishedFile.for_case(record.id)
    state = restore_state(record, saved, knowledge, usual_prior)
    consultation = OpenConsultation(state, file, clock, False)
    consultation.apply(Revisit("imaging"))
    return consultation


def restore_state(
    record: Record, saved: store.Consultation | None, knowledge: Knowledge, usual_prior: Prior
) -> State:
    """Rebuild a kept case's state, with its answers as they have been amended since."""
    answers = knowledge.questionnaire.read_stored(record.answers)
    state = State(knowledge, usual_prior, datetime.fromisoformat(record.recorded_at), label="")
    if saved:
        state = load_state(saved.state, knowledge, usual_prior)
    amended = {
        n for n in {*answers, *state.answers} if answers.get(n, 0) != state.answers.get(n, 0)
    }
    # Hours ago mean nothing without the moment at which they were given, so they are asked again.
    kept = {name: code for name, code in state.answers.items() if name not in amended}
    kept |= {n: code for n, code in answers.items() if n in amended and n not in HOURS_AGO}
    return replace(
        state,
        case_id=record.id,
        answers=kept,
        times={name: time for name, time in state.times.items() if name in kept},
        readings=tuple(r for r in state.readings if amended.isdisjoint(r.answers)),
        details=Details(),
    )
