"""Sorts a patient's statements under the headings that a note, a handover and a chart share."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cached_property

from microstroke.blocks import Text
from microstroke.errors import quote
from microstroke.inference.advice import list_grounds
from microstroke.knowledge.findings import Measure
from microstroke.knowledge.note_format import HEADINGS
from microstroke.knowledge.timeline import CHECK, NEEDLE
from microstroke.knowledge.wording import capitalize
from microstroke.notes.moments import (
    ONE_EXAMINATION,
    SIDE,
    Moment,
    find_worsening,
    list_moments,
    list_present,
    state_held,
)
from microstroke.patient.course import RECOVERY, WORSENED, find_drug, read_answers, read_times
from microstroke.patient.snapshot import Snapshot
from microstroke.patient.statements import (
    Narrator,
    Statement,
    Statements,
    describe_items,
    state_findings,
)
from microstroke.patient.timeline import MINUTE, list_intervals
from microstroke.record.entries import FIRST_CONTACT
from microstroke.record.views import DRUG, IMAGING, Holders, Record

PERSON = ("age", "sex")
EXAMINATION = ("observations", "signs")
DEPARTURE = "departure_time"


class Account:
    """A patient as of one time. A chart tells every denial, and a note only those that matter."""

    def __init__(self, snapshot: Snapshot, now: datetime, is_on_chart: bool = False) -> None:
        self.snapshot, self.is_on_chart = snapshot, is_on_chart
        self.questionnaire, self.wording = (
            snapshot.knowledge.questionnaire,
            snapshot.knowledge.wording,
        )
        self.lists = snapshot.knowledge.routine.note.lists
        self.narrator = Narrator(snapshot.knowledge, now, is_on_chart)
        self.course = list_moments(snapshot)
        # The course itself can show a worsening, which no answer then holds.
        derived = {WORSENED: code} if (code := snapshot.assessment.present.get(WORSENED)) else {}
        self.latest = state_findings(self.questionnaire, snapshot.answers | derived, snapshot.times)
        if not derived:  # a scan has seen it since
            self.latest.pop(WORSENED, None)
        self.has_died, self.is_gone = (
            snapshot.knowledge.routine.note.is_in(name, snapshot.case) for name in ("died", "gone")
        )
        if self.has_died:
            self.latest.pop(DEPARTURE, None)

    @cached_property
    def first(self) -> Statements:
        """The findings of first contact, with the history as it is known now."""
        record, lasting = self.snapshot.record, self.snapshot.knowledge.routine.lasting
        history = set(lasting).difference(self.lists["episode"])  # each attack has its own duration
        holders = {name: entry for name, entry in record.present.items() if name in history}
        told = {name for moment in self.course for name in moment.statements}
        holders |= {
            name: entry
            for name, entry in record.occasions[FIRST_CONTACT].items()
            if name not in holders or name in told
        }
        answers = read_answers(self.questionnaire, holders, self.snapshot.now)
        if self.is_on_chart:  # a table's hours have no moment
            answers = self.questionnaire.read_stored(record.findings) | answers
        return state_findings(self.questionnaire, answers, read_times(holders))

    @cached_property
    def grounds(self) -> set[str]:
        """The questions whose answers raise a warning or pin a step."""
        assessment = self.snapshot.assessment
        pinned = [step.id for step in assessment.advice if step.pinned or step.is_alarm]
        names = list_grounds(self.snapshot.knowledge, pinned, assessment.case_now)
        names += [n for rule in (*assessment.alerts, *assessment.warnings) for n in rule.reasons]
        given = self.questionnaire.trace_to_given(names, assessment.present, assessment.case_now)
        return {self.questionnaire.find_question(name).name for name in given}

    @cached_property
    def headings(self) -> dict[str, str]:
        """The heading of each question, in the order of telling."""
        headings = dict.fromkeys(PERSON, "person") | dict.fromkeys(
            self.questionnaire.items, "items"
        )
        for heading in HEADINGS.split():
            headings |= {name: heading for name in self.lists[heading] if name not in headings}
        times = (*self.snapshot.knowledge.routine.note.time_labels, *self.questionnaire.times)
        headings |= {name: "times" for name in times if name not in headings}
        return headings | {n: "history" for n in self.questionnaire.questions if n not in headings}

    @property
    def is_examined_again(self) -> bool:
        later = (moment for moment in self.course if not moment.is_event)
        return any(self.headings[n] in EXAMINATION for moment in later for n in moment.statements)

    def select(self, statements: Statements, *headings: str) -> list[Statement]:
        """Select what is worth telling under some headings, and name any needed unknown."""
        selected = []
        for name in (
            n for heading in headings for n, own in self.headings.items() if own == heading
        ):
            if name in statements and self.is_worth_telling(statements[name]):
                selected.append(statements[name])
            elif name in self.lists["needed"] and name not in {*statements, *self.latest}:
                selected.append(
                    Statement(self.questionnaire.questions[name], self.snapshot.case, {})
                )
        return selected

    def is_worth_telling(self, statement: Statement) -> bool:
        """Say whether to tell it. A denial that was overturned since is left to the chart."""
        if not statement.is_denied or statement.is_gone or self.is_on_chart:
            return True
        latest = self.latest.get(statement.name, statement)
        matters = statement.name in self.lists["negatives"] or statement.name in self.grounds
        return matters and latest.is_denied and statement.name not in self.lists["understood"]

    def tell(self, title: str, statements: Iterable[Statement]) -> list[Text]:
        return self.wording.entitle(title, self.narrator.tell(statements))

    def split_episode(self, statements: Statements) -> tuple[list[Statement], Statements]:
        """Take the signs of a deficit that has cleared out of some statements."""
        cleared = statements.get(RECOVERY)
        names = self.lists["episode"] if cleared and not cleared.is_denied else ()
        episode = [statements[n] for n in names if n in statements and not statements[n].is_denied]
        told = {statement.name for statement in episode}
        return episode, {name: each for name, each in statements.items() if name not in told}

    @property
    def has_relapsed(self) -> bool:
        """Whether a deficit that had cleared by first contact has come back since."""
        later = (m.statements[RECOVERY] for m in self.course if RECOVERY in m.statements)
        return RECOVERY in list_present(self.first) and any(each.is_denied for each in later)

    def date_repeated(self, statements: Iterable[Statement], holders: Holders) -> list[Statement]:
        """Give its time to each measurement that was taken more than once."""
        again = {name for moment in self.course for name in moment.statements} & self.first.keys()
        measured = self.snapshot.knowledge.routine.measured_findings
        return [
            each._replace(taken_at=self._find_time(each, holders))
            if each.name in again and measured.intersection(each.value)
            else each
            for each in statements
        ]

    def tell_findings(self) -> list[Text]:
        """Tell the patient from the onset until now."""
        wording, tell, select = self.wording, self.tell, self.select
        episode, first = self.split_episode(self.first)
        person = wording.write_sentences(describe_person(self.snapshot))
        # A lone scan without a time makes no course.
        is_eventful = any(each.is_timed or IMAGING not in each.statements for each in self.course)
        course = self.course if is_eventful else []
        told = {name for moment in course for name in moment.statements}
        untold = {name: each for name, each in self.latest.items() if name not in told}
        events, holders = self.questionnaire.events, self.snapshot.record.occasions[FIRST_CONTACT]
        stored = {name: each for name, each in first.items() if not each.time}  # a table's hours
        times = [each for each in select(stored | self.latest, "times") if each.name not in events]
        # The clock starts again when a cleared deficit returns. Its first start is then history.
        starts = [first[s.name] for s in times if first.get(s.name, s).time not in (s.time, None)]
        return [
            *wording.entitle("patient", person, self.narrator.tell(select(first, "baseline"))),
            *self.tell_times(times),
            *tell("presentation", [*starts, *select(first, "presentation")]),
            *tell("earlier_episode" if self.has_relapsed else "episode", episode),
            *tell("history", select(first, "history")),
            *tell("drugs", self.date_repeated(select(first, "drugs"), holders)),
            self._tell_examination(first),
            *self.tell_items(holders),
            *wording.list_under("course", [text for m in course for text in self.tell_moment(m)]),
            *tell("scan", select(untold, "scan")),
            *tell("treatment", select(untold, "treatment")),
            *tell("corrected", self.list_corrected_since_drug()),
            *(self.tell_present() if self.is_examined_again else ()),
        ]

    def tell_times(self, statements: Iterable[Statement]) -> list[Text]:
        """Tell some times, and then the minutes from the door to each event."""
        intervals = (
            self.wording.say("findings.interval", interval=each.label, minutes=each.minutes)
            for each in list_intervals(self.snapshot)
            if not (self.has_died and self.snapshot.knowledge.targets[each.name].event == DEPARTURE)
        )
        sentences = self.narrator.tell(statements), self.wording.write_sentences(*intervals)
        return self.wording.entitle("times", *sentences)

    def tell_present(self, if_no_sign: str = "") -> list[Text]:
        """Tell how the patient was last found: the deficit, and then the observations."""
        holders, time = self.snapshot.record.present, self.narrator.now
        title, last = (
            self.wording.say("titles.now"),
            max(self._list_times(self.latest, holders), default=time),
        )
        if self.is_gone or time - last > ONE_EXAMINATION:
            title, time = self._add_time(self.wording.say("titles.last_examined"), last), last
        episode, latest = self.split_episode(self.latest)
        older = self._select_older(latest, self._find_last_examination())
        latest = self._date({n: s for n, s in latest.items() if n not in older}, holders, time)
        signs, observations = self.select(latest, "signs"), self.select(latest, "observations")
        found = (*signs, *self.select(older, "signs"))
        is_blank = not episode and all(each.is_denied or not each.value for each in found)
        sentences = [self.narrator.tell(signs), self.narrator.tell(observations)]
        remark = self.wording.write_sentences(if_no_sign) if is_blank else ""
        words = " ".join(filter(None, [remark, *sentences]))
        cleared = self.tell(
            "episode", self._date({s.name: s for s in episode}, holders, time).values()
        )
        return [*cleared, Text(words, title=title, id="now"), *self._tell_older(older)]

    def tell_moment(self, moment: Moment) -> list[Text]:
        """Tell one moment as an item under its time."""
        events, labels = self.questionnaire.events, self.snapshot.knowledge.routine.note.time_labels
        unsaid = {*events, *self._list_said_by_check(moment)}
        told = (n for n in self.headings if n in moment.statements and n not in unsaid)
        statements = (moment.statements[name] for name in told if self.headings[name] != "items")
        stamps = (labels.get(n, events[n].label) for n in moment.statements if n in events)
        words = self.narrator.tell(filter(self.is_worth_telling, statements))
        if not (words := words or self.wording.write_sentences(*stamps)):
            return []
        words = " ".join([words, *map(str, self.tell_items(moment.scale or {}))])
        return [Text(words, "item", capitalize(self.describe_when(moment)))]

    def tell_items(self, holders: Holders) -> list[Text]:
        items = describe_items(self.snapshot.knowledge, holders)
        return self.wording.entitle("items", self.wording.write_sentences(items))

    def describe_when(self, moment: Moment) -> str:
        if not moment.is_timed:
            return self.wording.say("findings.untimed")
        time = self.narrator.format_time(moment.at)
        is_earlier = moment.is_earlier or (self.has_died and DEPARTURE in moment.statements)
        return self.wording.say("findings.before", time=time) if is_earlier else time

    def list_corrected_since_drug(self) -> list[Statement]:
        """List the first answers as they stood at thrombolysis, where they now differ."""
        record = self.snapshot.record
        if (drug := find_drug(record)) is None:
            return []
        before = (e for e in record.entries if e.id <= record.occasions[drug][DRUG].id)
        if needle := self.snapshot.times.get(NEEDLE):  # it may have been entered late
            before = (e for e in before if datetime.fromisoformat(e.entered_at) < needle + MINUTE)
        then = Record(tuple(before)).presentation
        was, now = (state_held(self.snapshot, each) for each in (then, record.presentation))
        known = self.questionnaire.findings
        questions = (self.questionnaire.find_question(name) for name in then if name in known)
        unknown = {q.name: Statement(q, self.snapshot.case, {}) for q in questions}
        stood = (was.get(name, each) for name, each in unknown.items())
        return [s for s in stood if s.value != now.get(s.name, unknown[s.name]).value]

    def _list_said_by_check(self, moment: Moment) -> set[str]:
        """List the findings that a bedside check names in its own words."""
        check = moment.statements[CHECK].value if CHECK in moment.statements else {}
        return set(self.questionnaire.build_case(check).answers()) - {CHECK, WORSENED}

    def _find_last_examination(self) -> Holders:
        """Find the entries of the last examination. It begins anew at a worsening."""
        record = self.snapshot.record
        if not (last := max(self._list_times(self.latest, record.present), default=None)):
            return record.present
        worsening = find_worsening(self.snapshot, last)
        since = list(record.occasions)[record.rank(worsening.id) if worsening else 0 :]
        return _keep_examination(record.find_standing(since), last)

    def _select_older(self, statements: Statements, holders: Holders) -> Statements:
        """Select the parts of an examination that some entries do not bear out."""
        fresh = state_held(self.snapshot, holders)
        measured = self.snapshot.knowledge.routine.measured_findings
        is_sided = not list_present(fresh).isdisjoint(self.lists["sided"])
        return {
            name: each
            for name, each in statements.items()
            if self.headings[name] in EXAMINATION
            and name not in (WORSENED, SIDE if is_sided else "")
            and measured.isdisjoint(each.value)  # an old reading has its own time anyway
            and (name not in fresh or fresh[name].value != each.value)
        }

    def _tell_older(self, older: Statements) -> Iterator[Text]:
        """Tell what has not been checked again, under the time of each earlier examination."""
        holders, say = self.snapshot.record.present, self.wording.say
        while older:
            title, rest = say("titles.not_rechecked"), {}
            if last := max(self._list_times(older, holders), default=None):
                title = say("titles.not_rechecked_since", time=self.narrator.format_time(last))
                rest = self._select_older(older, _keep_examination(holders, last))
                rest = {n: s for n, s in rest.items() if self._find_time(s, holders) != last}
            own = older.keys() - rest.keys()
            parts = (self.select(older, heading) for heading in reversed(EXAMINATION))
            sentences = (self.narrator.tell(s for s in part if s.name in own) for part in parts)
            if words := " ".join(filter(None, sentences)):
                yield Text(words, title=title, id="not_rechecked")
            older = rest

    def _tell_examination(self, first: Statements) -> Text:
        """Tell the first examination, with its time if anything else has one."""
        wording, holders = self.wording, self.snapshot.record.occasions[FIRST_CONTACT]
        title = wording.say("titles.examination")
        if start := min(self._list_times(first, holders), default=None):
            first = self._date(first, holders, start)
            if any(moment.is_timed for moment in self.course):
                title = self._add_time(title, start)
        parts = (self.narrator.tell(self.select(first, heading)) for heading in EXAMINATION)
        nothing = wording.write_sentences(wording.say("findings.not_recorded"))
        return Text(" ".join(filter(None, parts)) or nothing, title=title, id="examination")

    def _add_time(self, title: str, time: datetime) -> str:
        return self.wording.say(
            "forms.timed_title", title=title, time=self.narrator.format_time(time)
        )

    def _list_times(self, statements: Statements, holders: Holders) -> list[datetime]:
        """List the times at which the parts of an examination were entered."""
        examined = (each for name, each in statements.items() if self.headings[name] in EXAMINATION)
        return [time for each in examined if (time := self._find_time(each, holders))]

    def _date(self, statements: Statements, holders: Holders, time: datetime) -> Statements:
        """Give each number its own time, unless it was taken at about this one."""
        dated = dict(statements)
        for name, each in statements.items():
            taken_at = self._find_time(each, holders)
            is_number = isinstance(each.question.findings[0], Measure)
            if is_number and taken_at and abs(taken_at - time) > ONE_EXAMINATION:
                dated[name] = each._replace(taken_at=taken_at)
        return dated

    def _find_time(self, statement: Statement, holders: Holders) -> datetime | None:
        items = (item.name for item in self.questionnaire.sums.get(statement.name, ()))
        entries = (holders[name] for name in (*statement.value, *items) if name in holders)
        times = (datetime.fromisoformat(entry.at) for entry in entries if entry.origin != "row")
        return max(times, default=None)


def _keep_examination(holders: Holders, end: datetime) -> Holders:
    """Leave out the entries from before the examination that ended at some time."""
    return {
        name: entry
        for name, entry in holders.items()
        if entry.origin != "row" and end - datetime.fromisoformat(entry.at) <= ONE_EXAMINATION
    }


def describe_person(snapshot: Snapshot) -> str:
    """Give the patient's age and sex."""
    say = snapshot.knowledge.wording.say
    if snapshot.child_age:
        return say("findings.child", age=quote(snapshot.child_age))
    texts = snapshot.knowledge.questionnaire.write({n: c for n, c in snapshot.answers.items() if c})
    person = snapshot.knowledge.wording.texts.get(f"findings.{texts.get('sex')}")
    if "age" in texts:
        return say("findings.person", age=texts["age"], person=person or say("findings.patient"))
    return (
        say("findings.person_of_unknown_age", person=person) if person else say("findings.nobody")
    )
