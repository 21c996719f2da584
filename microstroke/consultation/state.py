"""A consultation as one frozen value: the patient's record, and where the questions stand."""

from dataclasses import asdict, field, replace
from datetime import datetime
from typing import Any, Literal, NamedTuple, cast

from microstroke.frozen import frozen
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers, Cases
from microstroke.knowledge.priors import Prior
from microstroke.lines.replies import LineReply
from microstroke.patient.snapshot import Snapshot, begin_record
from microstroke.record.entries import (
    Author,
    Entry,
    Kind,
    Values,
)
from microstroke.record.views import Record

FORMAT = 3
# The fields that are JSON values as they stand.
PLAIN_FIELDS = (
    "key", "case_id", "label", "glucose_unit", "clock_jumped", "asks_all", "asks_more",
    "is_finished",
)  # fmt: skip


@frozen
class Notice:
    """A passing remark. A front end may add the key or button that goes with its id."""

    id: str
    message: str


@frozen
class Query:
    """A reply with several meanings. It is not in the record until one of them is chosen."""

    kind: Literal["unit", "time", "order", "value", "repeat", "sheet", "before_drug"]
    question: str
    reply: str
    text: str  # what is asked about it
    meanings: dict[str, str]  # each with how it reads
    reason: str = ""
    presumed: str = ""  # the meaning that counts meanwhile, as it is the safe one
    waiting: list[dict[str, Any]] = field(default_factory=list)  # what was done at its list since


@frozen
class ProposedLine:
    """What a line would enter. While it has no statements, the line is still to be typed."""

    statements: tuple[LineReply, ...] = ()
    says_now: bool = False
    is_correction: bool = False  # the physician said that its changes are not new


@frozen
class Details:
    """What is typed when a case is kept in the registry."""

    diagnosis: str | None = None
    confirmed_by: str | None = None
    confirmed_at: str | None = None
    reference: str | None = None
    note: str | None = None


@frozen
class Cursor:
    """Where the questions stand, apart from what is in the record."""

    revisit: str = ""  # a screen that comes next, out of turn
    shows_menu: bool = False  # the timeline's, above whatever else is open
    is_edit: bool = False  # the physician chose that screen, or the open list
    open_list: str = ""  # a tick list that stays until it is closed
    ticked: list[str] = field(default_factory=list)  # its findings, since it was opened
    meaning: str = ""  # what its ticks were said to be, such as new
    follow_ups: list[str] = field(default_factory=list)  # questions that a change has raised
    sheet: dict[str, str] = field(default_factory=dict)  # typed on the NIHSS, and not yet entered
    told: list[str] = field(default_factory=list)  # by a line, so that a list leaves them out
    queried: list[str] = field(default_factory=list)  # signs that may have come before the drug
    child_age: str = ""  # as typed; it ends the questions and withholds the odds


class UndoPoint(NamedTuple):
    """How things stood before an action: how many entries there were, and the cursor."""

    entry_count: int
    cursor: Cursor


@frozen
class State:
    """One consultation at one moment. Only `apply` makes the next one."""

    knowledge: Knowledge
    prior: Prior
    started_at: datetime
    now: datetime  # of the action or the view in hand; it is never saved
    author: Author
    key: str = ""  # the case's
    case_id: str = ""  # as the kept case was called when it was reopened
    kept: Record = field(default_factory=Record)  # what the registry has of that case
    added: tuple[Entry, ...] = ()  # in this consultation
    label: str | None = None  # such as a bed's; None until it has been asked for
    glucose_unit: str = ""
    clock_jumped: bool = False  # and no time has been given since
    asks_all: bool = False
    asks_more: bool = False  # the physician went on past the offer to stop
    cursor: Cursor = Cursor()
    marks: tuple[UndoPoint, ...] = field(default=(), repr=False)  # to go back to
    query: Query | None = None
    proposal: ProposedLine | None = None
    not_understood: tuple[str, ...] = field(default=(), repr=False)  # may hold a name; never saved
    queue: tuple[LineReply, ...] = ()  # of an accepted line; the query is about the first
    notice: Notice | None = None  # what the last action did
    is_finished: bool = False
    details: Details = Details()
    snapshot: Snapshot = field(default=cast(Snapshot, None), compare=False, repr=False)

    def __post_init__(self) -> None:
        """Take a new snapshot, unless the one that `replace` has handed on still holds."""
        record, last = self.kept.join(self.added), self.snapshot
        new = Snapshot(
            self.knowledge, self.prior, record, self.now, self.label, self.case_id, self.child_age
        )
        if not (last and replace(new, now=last.now) == last and last.still_holds(self.now)):
            vars(self)["snapshot"] = new

    @property
    def record(self) -> Record:
        return self.snapshot.record

    @property
    def answers(self) -> Answers:
        return self.snapshot.answers

    @property
    def known(self) -> Answers:
        return self.snapshot.known

    @property
    def times(self) -> dict[str, datetime]:
        return self.snapshot.times

    @property
    def assessment(self) -> Assessment:
        return self.snapshot.assessment

    @property
    def case(self) -> Cases:
        return self.snapshot.case

    @property
    def child_age(self) -> str:
        return self.cursor.child_age

    @property
    def is_reopened(self) -> bool:
        return self.author.origin != "bedside"

    @property
    def title(self) -> str:
        return self.snapshot.title

    def say(self, key: str, /, **slots: object) -> str:
        """Fill in a sentence of wording.yaml."""
        return self.knowledge.wording.say(key, **slots)

    def make_notice(self, name: str, **slots: object) -> Notice:
        return Notice(name, self.say(f"notices.{name}", **slots))

    def notify(self, name: str, **slots: object) -> "State":
        """Return the state with a notice of what the last action did."""
        return replace(self, notice=self.make_notice(name, **slots))

    def add(self, kind: Kind, values: Values, **more: Any) -> "State":
        """Return the state with one more entry."""
        entry = self.record.write(kind, values, self.author, self.now, **more)
        return replace(self, added=(*self.added, entry))

    def move(self, **changes: Any) -> "State":
        """Return the state with another cursor."""
        return replace(self, cursor=replace(self.cursor, **changes))

    def to_dict(self) -> dict[str, Any]:
        """Return the state as JSON values."""
        return {name: getattr(self, name) for name in PLAIN_FIELDS} | {
            "format": FORMAT,
            "prior": self.prior.name,
            "started_at": self.started_at.isoformat(timespec="seconds"),
            "author": vars(self.author),
            "kept": [entry.to_dict() for entry in self.kept.entries],
            "added": [entry.to_dict() for entry in self.added],
            "cursor": _write_cursor(self.cursor),
            "marks": [[count, _write_cursor(cursor)] for count, cursor in self.marks],
            "query": self.query and asdict(self.query),
            "proposal": self.proposal and asdict(self.proposal),
            "queue": [asdict(statement) for statement in self.queue],
            "notice": self.notice and asdict(self.notice),
            "details": asdict(self.details),
        }


def begin(known: Assessment, now: datetime, key: str = "") -> State:
    """Make the first state from what is already known."""
    author = Author("bedside", key[:6])
    added = begin_record(known, author, now).entries
    return State(known.knowledge, known.prior, now, now, author, key, added=added)


def load_state(saved: dict[str, Any], knowledge: Knowledge, usual_prior: Prior) -> State:
    """Rebuild a saved state, without any screen or prior that this knowledge lacks."""
    known = knowledge.questionnaire.questions.keys() | knowledge.routine.screens.keys()

    def read_cursor(fields: dict[str, Any]) -> Cursor:
        cursor = Cursor(**fields)
        return replace(
            cursor,
            revisit=cursor.revisit if cursor.revisit in known else "",
            open_list=cursor.open_list if cursor.open_list in known else "",
            follow_ups=[name for name in cursor.follow_ups if name in known],
        )

    def read_statements(saved: list[dict[str, Any]]) -> tuple[LineReply, ...]:
        return tuple(LineReply(**fields) for fields in saved if fields["question"] in known)

    if proposal := saved.get("proposal"):
        proposal = ProposedLine(
            **proposal | {"statements": read_statements(proposal["statements"])}
        )
    started_at = datetime.fromisoformat(saved["started_at"])
    query, notice = saved["query"], saved["notice"]
    return State(
        knowledge,
        knowledge.priors.get(saved["prior"], usual_prior),
        started_at,
        started_at,
        Author(**saved["author"]),
        **{name: saved[name] for name in PLAIN_FIELDS},
        kept=Record(tuple(map(Entry.from_dict, saved["kept"]))),
        added=tuple(map(Entry.from_dict, saved["added"])),
        cursor=read_cursor(saved["cursor"]),
        marks=tuple(UndoPoint(count, read_cursor(cursor)) for count, cursor in saved["marks"]),
        query=Query(**query) if query and query["question"] in known else None,
        proposal=proposal,
        queue=read_statements(saved.get("queue", [])),
        notice=Notice(**notice) if notice else None,
        details=Details(**saved["details"]),
    )


def _write_cursor(cursor: Cursor) -> dict[str, Any]:
    return {name: value for name, value in vars(cursor).items() if value}
