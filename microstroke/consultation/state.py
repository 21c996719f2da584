"""Everything that a consultation knows, as one frozen value that can be saved and loaded whole."""

from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Literal

from microstroke.inference.assessment import Assessment
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Answers
from microstroke.knowledge.priors import Prior

FORMAT = 2
# The fields that are JSON values as they stand.
PLAIN_FIELDS = (
    "label", "case_id", "glucose_unit", "clock_was_set_back", "child_age", "asks_all", "asks_more",
    "scale", "is_finished",
)  # fmt: skip


@dataclass(frozen=True)
class Notice:
    """A passing remark. A front end may add the key or button that goes with its id."""

    id: str
    message: str


@dataclass(frozen=True)
class Doubt:
    """A reply with several meanings. It counts for nothing until one of them is chosen."""

    kind: Literal["unit", "time", "repeat"]
    question: str
    reply: str
    text: str  # what is asked about it
    meanings: dict[str, str]  # each with how it reads
    reason: str = ""


@dataclass(frozen=True)
class Reading:
    """One measurement of something that can be measured again, such as the pressure."""

    question: str
    answers: Answers
    time: datetime

    def differs_from(self, before: Answers) -> bool:
        return any(self.answers.get(name, code) != code for name, code in before.items())


@dataclass(frozen=True)
class Details:
    """What is typed when a case is kept in the registry."""

    diagnosis: str | None = None
    confirmed_by: str | None = None
    confirmed_at: str | None = None
    reference: str | None = None
    note: str | None = None


@dataclass(frozen=True)
class State:
    """One consultation at one moment. Only `apply` makes the next one."""

    knowledge: Knowledge
    prior: Prior
    started_at: datetime
    label: str | None = None  # such as a bed's; None until it has been asked for
    case_id: str = ""  # of the kept case that was reopened
    glucose_unit: str = ""
    answers: Answers = field(default_factory=dict)  # in the order given
    readings: tuple[Reading, ...] = ()  # in the order taken
    times: dict[str, datetime] = field(default_factory=dict)  # behind the answers in hours ago
    clock_was_set_back: bool = False  # and the time last known well is not yet given again
    child_age: str = ""  # as typed; it ends the questions and withholds the odds
    asks_all: bool = False
    asks_more: bool = False  # the physician went on past the offer to stop
    follow_ups: tuple[str, ...] = ()  # questions that are owed
    revisit: str = ""  # a screen that comes next, out of turn
    open_list: str = ""  # a tick list that stays until it is closed
    scale: Literal["", "first", "repeat"] = ""  # the NIHSS that is being scored
    repeat_items: Answers = field(default_factory=dict)  # of a repeated NIHSS, so far
    doubt: Doubt | None = None
    notice: Notice | None = None  # what the last action did
    is_finished: bool = False
    details: Details = Details()
    # The state before each answer, with that answer's screen as its `revisit` or `open_list`.
    earlier: tuple["State", ...] = field(default=(), repr=False)

    @cached_property
    def assessment(self) -> Assessment:
        return Assessment(self.knowledge, self.prior, self.answers, self._list_later_answers())

    def _list_later_answers(self) -> Answers:
        """Work out what the repeated readings have changed since the first ones."""
        repeatable = self.knowledge.routine.repeatable
        later: Answers = {}
        previous: dict[str, Answers] = {}
        for reading in self.readings:
            if (before := previous.get(reading.question)) is not None:
                if reading.question in repeatable and reading.differs_from(before):
                    later |= dict.fromkeys(repeatable[reading.question].outdates, UNKNOWN)
                later |= reading.answers
            previous[reading.question] = reading.answers
        return {n: code for n, code in later.items() if code != self.answers.get(n, UNKNOWN)}

    def to_dict(self, with_earlier: bool = True) -> dict[str, Any]:
        """Return the state as JSON values. Answers are texts, so they outlive an edited table."""
        earlier = [state._own_values for state in self.earlier if with_earlier]
        return self._own_values | {"earlier": earlier}

    @cached_property
    def _own_values(self) -> dict[str, Any]:
        findings = self.knowledge.questionnaire.findings

        def write(answers: Answers) -> dict[str, str]:
            return {name: findings[name].write(code) for name, code in answers.items()}

        return {name: getattr(self, name) for name in PLAIN_FIELDS} | {
            "format": FORMAT,
            "prior": self.prior.name,
            "started_at": self.started_at.isoformat(timespec="seconds"),
            "answers": write(self.answers),
            "readings": [[r.question, write(r.answers), r.time.isoformat()] for r in self.readings],
            "times": {name: time.isoformat() for name, time in self.times.items()},
            "follow_ups": list(self.follow_ups),
            "revisit": self.revisit,
            "open_list": self.open_list,
            "repeat_items": write(self.repeat_items),
            "doubt": self.doubt and asdict(self.doubt),
            "notice": self.notice and asdict(self.notice),
            "details": asdict(self.details),
        }


def record(state: State, given: Answers) -> State:
    """Lay answers over the earlier ones. Those that they contradict are dropped, with a notice."""
    answers, dropped = state.knowledge.questionnaire.lay_over(state.answers, given)
    times = {n: time for n, time in state.times.items() if n in answers and n not in given}
    state = replace(state, answers=answers, times=times, label=state.label or "")
    if not dropped:
        return state
    message = f"Removed, as it no longer fits: {'; '.join(dropped)}."
    return replace(state, notice=Notice("removed", message))


def load_state(saved: dict[str, Any], knowledge: Knowledge, usual_prior: Prior) -> State:
    """Rebuild a saved state, without any answer, screen or prior that this knowledge lacks."""
    questionnaire, read = knowledge.questionnaire, knowledge.questionnaire.read_stored
    state = State(
        knowledge,
        knowledge.priors.get(saved["prior"], usual_prior),
        datetime.fromisoformat(saved["started_at"]),
        answers=read(saved["answers"]),
    )
    if saved["format"] == 1:
        return _complete_format_1(state, saved.get("last_well"))
    known = questionnaire.questions.keys() | knowledge.routine.screens.keys()
    doubt, notice = saved["doubt"], saved["notice"]
    earlier = (load_state(each, knowledge, usual_prior) for each in saved.get("earlier", []))
    return replace(
        state,
        **{name: saved[name] for name in PLAIN_FIELDS},
        readings=tuple(
            Reading(question, read(answers), datetime.fromisoformat(time))
            for question, answers, time in saved["readings"]
            if question in known
        ),
        times={n: datetime.fromisoformat(t) for n, t in saved["times"].items() if n in known},
        follow_ups=tuple(name for name in saved["follow_ups"] if name in known),
        revisit=saved["revisit"] if saved["revisit"] in known else "",
        open_list=saved["open_list"] if saved["open_list"] in known else "",
        repeat_items=read(saved["repeat_items"]),
        doubt=Doubt(**doubt) if doubt and doubt["question"] in known else None,
        notice=Notice(**notice) if notice else None,
        details=Details(**saved["details"]),
        earlier=tuple(earlier),
    )


def _complete_format_1(state: State, last_well: str | None) -> State:
    """Complete a state of format 1 with its last known well and the states to go back to."""
    times = {LAST_WELL: datetime.fromisoformat(last_well)} if last_well else {}
    if not last_well:  # hours ago mean nothing without their moment, so they are asked again
        state = replace(state, answers={n: c for n, c in state.answers.items() if n != LAST_WELL})
    earlier: list[State] = []
    before = replace(state, label="", answers={})
    for name in state.answers:
        if name not in before.answers:
            question = state.knowledge.questionnaire.find_question(name)
            earlier.append(replace(before, revisit=question.name))
            given = {n: state.answers[n] for n in question.finding_names if n in state.answers}
            answers = before.answers | given
            before = replace(before, answers=answers, times=times if LAST_WELL in answers else {})
    return replace(before, earlier=tuple(earlier))
