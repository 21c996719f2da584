"""A patient's record as some knowledge reads it at one time."""

from datetime import datetime, timedelta
from functools import cached_property

from microstroke.frozen import frozen
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers, Cases
from microstroke.knowledge.priors import Prior
from microstroke.patient.course import assess_record, read_answers, read_times
from microstroke.record.entries import Author, Values, write_moment, write_stamp
from microstroke.record.views import DRUG, Record


@frozen
class Snapshot:
    """One patient at one time. Each part is worked out when it is first wanted."""

    knowledge: Knowledge
    prior: Prior
    record: Record
    now: datetime  # from which hours ago are counted
    label: str | None = None
    case_id: str = ""
    child_age: str = ""  # as typed; it withholds the odds

    @cached_property
    def answers(self) -> Answers:
        """The latest answer to each question that is not open."""
        return read_answers(self.knowledge.questionnaire, self.record.present, self.now)

    @cached_property
    def known(self) -> Answers:
        """The answers that are not unknown, with all that they imply."""
        return self.knowledge.questionnaire.build_case(self.answers).answers()

    @cached_property
    def times(self) -> dict[str, datetime]:
        """The moment behind each answer that is a time."""
        return read_times({name: self.record.present[name] for name in self.answers})

    @cached_property
    def assessment(self) -> Assessment:
        return assess_record(self.knowledge, self.prior, self.record, self.now)

    @property
    def case(self) -> Cases:
        """The patient as the advice and the order of the screens see them."""
        return self.assessment.case_now

    @property
    def title(self) -> str:
        """The bed, or else what the kept case is known by."""
        return self.label or self.record.details.get("reference") or self.case_id

    def still_holds(self, now: datetime) -> bool:
        """Say whether each time is as many hours ago at another moment, as it is for a minute."""
        holders = {name: self.record.present[name] for name in self.times}
        hours = read_answers(self.knowledge.questionnaire, holders, now)
        return hours.items() <= self.answers.items()


def begin_record(known: Assessment, author: Author, now: datetime) -> Record:
    """Make a record of what is already known. Any hours given count back from now."""
    values = write_values(known.knowledge, known.answers, now)
    if known.knowledge.questionnaire.write(known.case.answers()).get(DRUG) == "yes":
        values[DRUG] = "yes"  # also where only its time or its name was given
    return Record((Record().write("first", values, author, now),) if values else ())


def write_values(knowledge: Knowledge, answers: Answers, now: datetime) -> Values:
    """Write answers as an entry holds them. Hours ago become the moment that long before now."""
    questionnaire = knowledge.questionnaire
    values: Values = {n: questionnaire.findings[n].write(c) for n, c in answers.items()}
    for name, finding in questionnaire.times.items():
        if answers.get(name):
            time = now - timedelta(seconds=round(finding.value(answers[name]) * 3600))
            values[name] = write_stamp(time) if name in questionnaire.events else write_moment(time)
    return values


def choose_prior(record: Record, knowledge: Knowledge, usual: Prior) -> Prior:
    """Return the prior of a kept case's first prediction, or failing that the usual one."""
    predictions = record.select("prediction")
    return knowledge.priors.get(predictions[0].values["prior"], usual) if predictions else usual
