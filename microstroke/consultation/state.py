"""Everything that a consultation knows, as one frozen value that can be saved and loaded whole."""

from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Literal

from microstroke.inference.assessment import Assessment
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.priors import Prior

FORMAT = 2

# The type until it is settled; the type regardless; or what the advice needs.
Topic = Literal["type", "more", "advice"]


@dataclass(frozen=True)
class Notice:
    """A passing remark. A front end may add the key or button that goes with its id."""

    id: str
    message: str


@dataclass(frozen=True)
class Doubt:
    """A reply with several meanings. It counts for nothing until one of them is chosen."""

    question: str
    reply: str
    meanings: dict[str, str]  # a unit or an ISO time -> how it reads
    reason: str = ""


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
    answers: Answers = field(default_factory=dict)  # in the order given
    last_well: datetime | None = None
    clock_was_set_back: bool = False  # and the time last known well is not yet given again
    child_age: str = ""  # as typed; it ends the questions and withholds the odds
    asks_all: bool = False
    topic: Topic = "type"
    follow_ups: tuple[str, ...] = ()  # questions that are owed
    revisit: str = ""  # a question that comes next, out of turn
    doubt: Doubt | None = None
    notice: Notice | None = None  # what the last action did
    is_finished: bool = False
    details: Details = Details()
    # The state before each answer, with that answer's question as its `revisit`.
    earlier: tuple["State", ...] = field(default=(), repr=False)

    @cached_property
    def assessment(self) -> Assessment:
        return Assessment(self.knowledge, self.prior, self.answers)

    def to_dict(self) -> dict[str, Any]:
        """Return the state as JSON values. Answers are texts, so they outlive an edited table."""
        return self._own_values | {"earlier": [state._own_values for state in self.earlier]}

    @cached_property
    def _own_values(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "prior": self.prior.name,
            "started_at": self.started_at.isoformat(timespec="seconds"),
            "answers": self.assessment.written_answers,
            "last_well": self.last_well and self.last_well.isoformat(),
            "clock_was_set_back": self.clock_was_set_back,
            "child_age": self.child_age,
            "asks_all": self.asks_all,
            "topic": self.topic,
            "follow_ups": list(self.follow_ups),
            "revisit": self.revisit,
            "doubt": self.doubt and asdict(self.doubt),
            "notice": self.notice and asdict(self.notice),
            "is_finished": self.is_finished,
            "details": asdict(self.details),
        }


def load_state(saved: dict[str, Any], knowledge: Knowledge, usual_prior: Prior) -> State:
    """Rebuild a saved state, without any answer, question or prior that this knowledge lacks."""
    questionnaire = knowledge.questionnaire
    state = State(
        knowledge,
        knowledge.priors.get(saved["prior"], usual_prior),
        datetime.fromisoformat(saved["started_at"]),
        questionnaire.read_stored(saved["answers"]),
        datetime.fromisoformat(saved["last_well"]) if saved.get("last_well") else None,
    )
    if saved["format"] == 1:
        topic: Topic = "advice" if saved.get("in_next_steps") else "type"
        return replace(state, topic=topic, earlier=_infer_earlier_states(state))
    doubt, notice, known = saved["doubt"], saved["notice"], questionnaire.questions
    earlier = (load_state(each, knowledge, usual_prior) for each in saved.get("earlier", []))
    return replace(
        state,
        clock_was_set_back=saved["clock_was_set_back"],
        child_age=saved["child_age"],
        asks_all=saved["asks_all"],
        topic=saved["topic"],
        follow_ups=tuple(name for name in saved["follow_ups"] if name in known),
        revisit=saved["revisit"] if saved["revisit"] in known else "",
        doubt=Doubt(**doubt) if doubt and doubt["question"] in known else None,
        notice=Notice(**notice) if notice else None,
        is_finished=saved["is_finished"],
        details=Details(**saved["details"]),
        earlier=tuple(each for each in earlier if each.revisit),
    )


def _infer_earlier_states(state: State) -> tuple[State, ...]:
    """Work out the states to go back to from the order of the answers, as format 1 has none."""
    states: list[State] = []
    so_far: Answers = {}
    for name in state.answers:
        if name not in so_far:
            question = state.knowledge.questionnaire.find_question(name)
            last_well = state.last_well if LAST_WELL in so_far else None
            states.append(
                replace(state, answers=so_far, last_well=last_well, revisit=question.name)
            )
            given = (n for n in question.finding_names if n in state.answers)
            so_far = so_far | {n: state.answers[n] for n in given}
    return tuple(states)
