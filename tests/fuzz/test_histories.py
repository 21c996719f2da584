"""Drives a desk and a phone through whole histories, and holds both to a simple model."""

import os
import re
import shutil
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from microstroke import diagnose, load_knowledge
from microstroke.auditing.registry_cases import read_registry
from microstroke.consultation import actions
from microstroke.consultation.state import Details
from microstroke.notes.chart import build_chart, read_note
from microstroke.notes.note import write_note
from microstroke.patient.pinned import DANGERS
from microstroke.record.views import write_texts
from microstroke.registry import erasing, merging, undoing
from microstroke.registry.merging import Choices
from microstroke.workspace import backups, cases, patients
from tests.fuzz.conftest import SCALE
from tests.fuzz.model import (
    ARRIVAL,
    CHANGEABLE,
    DIAGNOSIS,
    DRUG,
    FINDINGS,
    LASTING,
    READINGS,
    SCAN,
    SIGNS,
    Chart,
    Fact,
)

KNOWLEDGE = load_knowledge()
PRIOR, LAST_WELL = KNOWLEDGE.prior(), "hours_since_last_well"
SIDES, PICKS = st.sampled_from([0, 1]), st.integers(0, 5)


def draw_answers(findings):
    return st.sampled_from([(name, value) for name in findings for value in findings[name]])


class Clock(datetime):
    time = None

    @classmethod
    def now(cls, tz=None):
        return cls.time


@dataclass
class Sitting:
    """An open consultation, with what the model expects it to add."""

    consultation: patients.OpenConsultation
    is_reopened: bool
    facts: list = field(default_factory=list)
    warnings: set = field(default_factory=set)
    steps: list = field(default_factory=list)  # the program's steps and the facts, before each
    checked: object = None  # the record whose note was read last


@dataclass
class Folder:
    path: Path
    charts: dict = field(default_factory=dict)  # by key
    deleted: set = field(default_factory=set)
    imports: dict = field(default_factory=dict)  # by file: the keys added, and the facts gained
    sitting: Sitting | None = None

    def use(self):
        os.environ["MICROSTROKE_HOME"] = str(self.path)
        return self

    def read_cases(self):
        with self.use() and cases.list_cases(cases.CaseFilter(), 100) as page:
            return {case.key: case for case in page.read_cases()}

    def pick(self, place):
        return self.read_cases()[list(self.charts)[place % len(self.charts)]]

    @property
    def open_chart(self):
        kept = self.charts.get(self.sitting.consultation.state.key, Chart())
        return kept.plus(self.sitting.facts)


def join_pressure(texts):
    """Keep the findings that the model knows, under its names."""
    pair = {"bp": "{systolic_bp}/{diastolic_bp}".format(**texts)} if "systolic_bp" in texts else {}
    return {name: text for name, text in (texts | pair).items() if name in (*FINDINGS, SCAN, DRUG)}


def assert_same_course(record, chart):
    occasions = [join_pressure(write_texts(holders)) for holders in record.occasions.values()]
    present = join_pressure(write_texts(record.present))
    for name in (*FINDINGS, SCAN, DRUG):
        course = [texts[name] for texts in occasions if texts.get(name, "pending") != "pending"]
        assert course == chart.read_course(name), name
        assert not course or present.get(name) == ("ich" if "ich" in course else course[-1]), name


class Histories(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        Clock.time = datetime(2027, 1, 2, 3, tzinfo=UTC)
        self.root, self.numbers = Path(mkdtemp(dir=".")).resolve(), count(1)
        self.folders = [Folder(self.root / name) for name in ("desk", "phone")]
        self.first_kept = {}  # by key: the prediction and the hours since last well
        self.entered = {}  # by a fact's number: when it was given
        self.changed = set()  # the sides whose registry is yet to be checked

    def teardown(self):
        for folder in self.folders:
            if folder.sitting:
                folder.sitting.consultation.close()
        shutil.rmtree(self.root)

    def go_to(self, side):
        Clock.time += timedelta(seconds=20)
        return self.folders[side].use()

    def sit(self, side):
        """Go on with the open patient, or else reopen one, or else begin one."""
        if not self.folders[side].sitting:
            self.reopen(side, 0) if self.folders[side].charts else self.begin(side, [])
        return self.go_to(side)

    def act(self, sitting, *steps):
        for step in steps:
            sitting.consultation.apply(step)
            self.look(sitting)

    def look(self, sitting):
        for line in sitting.consultation.view().patient.pinned:
            if line.urgency in DANGERS and line.id != "bleed_shown":
                # The chart tells an alarm once, although the readings in its words change.
                sitting.warnings.update(line.findings or [" ".join(line.message.split()[:2])])

    def enter(self, folder, name, value, moment, said=None, is_late=False, is_queried=False):
        """Give a finding by name, or else on its own screen, where its meaning is `said`."""
        sitting, number = folder.sitting, next(self.numbers)
        consultation, chart = sitting.consultation, folder.open_chart
        sitting.steps.append((len(consultation.state.marks), len(sitting.facts)))
        moment = number if moment is None else moment
        self.entered[number] = Clock.time
        sitting.facts.append(chart.make_fact(number, name, value, moment, is_late))
        if not said:
            reply = [actions.Clarify("repeat")] if is_queried else []
            return self.act(sitting, actions.SetFinding(name, value), *reply)
        screen = {"bp": "blood_pressure", "glucose_mg_dl": "glucose"}.get(name, name)
        self.act(sitting, actions.Revisit(screen))
        ask, reply = consultation.view().ask, f"{value} mg/dL" if screen == "glucose" else value
        if ask.kind != "list":
            return self.act(sitting, actions.Answer(ask.name, reply), actions.Clarify(said))
        ticks = KNOWLEDGE.routine.screens[ask.name].ticks
        key = next(key for key, tick in ticks.items() if tick.finding.name == name)
        steps = actions.Tick(ask.name, key), actions.Clarify(said)
        return self.act(sitting, *steps, actions.CloseList(ask.name, False))

    @initialize(answers=st.lists(draw_answers(FINDINGS), min_size=2, max_size=8))
    def share_a_patient(self, answers):
        self.begin(1, answers)
        self.keep(1, "")
        self.merge(0, "skip", False)

    @rule(side=SIDES, answers=st.lists(draw_answers(FINDINGS), max_size=5))
    def begin(self, side, answers):
        if self.folders[side].sitting:
            self.keep(side, "")
        folder, known = self.go_to(side), diagnose({SCAN: "pending", LAST_WELL: 1})
        folder.sitting = Sitting(patients.start_consultation(known, label="ED 1"), False)
        for answer in dict(answers).items():
            self.answer(side, answer)

    @rule(side=SIDES, answer=draw_answers(FINDINGS))
    def answer(self, side, answer):
        """Give a finding by name, so that only the context tells what it means."""
        folder, (name, value) = self.sit(side), answer
        chart, is_reopened = folder.open_chart, folder.sitting.is_reopened
        latest = chart.read_latest(name)
        if value == latest and name not in READINGS:
            return
        last = chart.find_last_number(name)
        has_aged = Clock.time - self.entered.get(last, Clock.time) >= timedelta(minutes=10)
        is_repeat = name in READINGS or has_aged or last < chart.find_last_number(SCAN)
        if name in LASTING:
            is_late = is_reopened and name not in chart.presentation
            self.enter(folder, name, value, ARRIVAL, is_late=is_late)
        elif is_reopened or chart.has_changed or (latest and is_repeat):
            self.enter(folder, name, value, None)
        else:
            self.enter(folder, name, value, max(chart.list_moments(name), default=ARRIVAL))

    def edit(self, side, pick, other, said):
        folder = self.sit(side)
        chart = folder.open_chart
        if known := [name for name in CHANGEABLE if chart.read_latest(name)]:
            name = known[pick % len(known)]
            values = [value for value in CHANGEABLE[name] if value != chart.read_latest(name)]
            last = chart.list_moments(name)[-1]
            said = "correction" if said == "arrival" and last == ARRIVAL else said
            moment = {"repeat": None, "correction": last, "arrival": ARRIVAL}[said]
            self.enter(folder, name, values[other % len(values)], moment, said)

    @rule(side=SIDES, pick=st.integers(0, 6), other=PICKS)
    def repeat(self, side, pick, other):
        self.edit(side, pick, other, "repeat")

    @rule(side=SIDES, pick=st.integers(0, 6), other=PICKS, is_of_arrival=st.booleans())
    def correct(self, side, pick, other, is_of_arrival):
        self.edit(side, pick, other, "arrival" if is_of_arrival else "correction")

    @precondition(lambda self: any(f.sitting and f.sitting.steps for f in self.folders))
    @rule(side=SIDES)
    def undo(self, side):
        if (sitting := self.go_to(side).sitting) and sitting.steps:
            marks, facts = sitting.steps.pop()
            del sitting.facts[facts:]
            while len(sitting.consultation.state.marks) > marks:
                self.act(sitting, actions.Back())

    @rule(side=SIDES, result=st.sampled_from(["no_bleed", "ich"]))
    def scan(self, side, result):
        before = (folder := self.sit(side)).open_chart.read_course(SCAN)
        if before[-1:] != [result]:
            self.enter(folder, SCAN, result, None, is_queried="ich" in set(before) - {result})

    @rule(side=SIDES)
    def treat(self, side):
        if not (folder := self.sit(side)).open_chart.read_latest(DRUG):
            self.enter(folder, DRUG, "yes", None)

    @precondition(lambda self: any(folder.sitting for folder in self.folders))
    @rule(side=SIDES)
    def interrupt(self, side):
        if (sitting := self.go_to(side).sitting) and sitting.consultation.is_saved:
            sitting.consultation.close()
            sitting.consultation = patients.resume_consultation(
                sitting.consultation.id, KNOWLEDGE, PRIOR
            )

    @rule(side=SIDES, remark=st.sampled_from(["", "son called", "to the unit"]))
    def keep(self, side, remark):
        folder = self.sit(side)
        sitting, chart = folder.sitting, folder.open_chart
        self.act(sitting, actions.SetDetails(Details(note=remark or None)), actions.Finish())
        note = write_note(sitting.consultation.view().patient)
        case = sitting.consultation.keep()
        texts = [("note", note), ("remark", remark), *(("warning", w) for w in sitting.warnings)]
        folder.charts[case.key] = chart.plus(Fact(next(self.numbers), *text) for text in texts)
        folder.sitting = None
        self.changed.add(side)
        if not sitting.is_reopened:
            prediction, first_scan = cases.read_record(case).prediction, chart.read_course(SCAN)[:1]
            due = diagnose(chart.presentation | dict(zip([SCAN], first_scan, strict=False)))
            assert prediction["probabilities"] == pytest.approx(due.probabilities)
            self.first_kept[case.key] = prediction, case.answers[LAST_WELL]

    @rule(side=SIDES, pick=PICKS)
    def reopen(self, side, pick):
        if self.folders[side].sitting:
            self.keep(side, "")
        if (folder := self.go_to(side)).charts:
            consultation = patients.reopen_case(folder.pick(pick).id, KNOWLEDGE, PRIOR)
            folder.sitting = Sitting(consultation, True)

    def revise(self, side, case, name, value):
        charts = self.folders[side].charts
        fact = charts[case.key].make_fact(next(self.numbers), name, value)
        charts[case.key] = charts[case.key].plus([fact])
        self.changed.add(side)

    @rule(side=SIDES, pick=PICKS, answer=draw_answers(FINDINGS))
    def amend(self, side, pick, answer):
        if (folder := self.go_to(side)).charts:
            case, (name, value) = folder.pick(pick), answer
            chart = folder.charts[case.key]
            if value != chart.presentation.get(name):
                cases.amend_case(case, KNOWLEDGE, [answer], {})
                self.revise(side, case, name, value)

    @rule(side=SIDES, pick=PICKS, diagnosis=st.sampled_from(["ischemic", "embolus", "ich"]))
    def confirm(self, side, pick, diagnosis):
        if (folder := self.go_to(side)).charts:
            cases.confirm_case(case := folder.pick(pick), diagnosis, "ct")
            self.revise(side, case, DIAGNOSIS, diagnosis)

    def forget(self, side, key):
        folder = self.folders[side]
        folder.charts.pop(key, None)
        if folder.sitting and folder.sitting.consultation.state.key == key:
            folder.sitting.consultation.close()
            folder.sitting = None
            assert not patients.list_open_patients(KNOWLEDGE, PRIOR, Clock.time)[0]

    @precondition(lambda self: len(self.first_kept) > 1)
    @rule(side=SIDES, pick=PICKS)
    def delete(self, side, pick):
        if (folder := self.go_to(side)).charts:
            erasing.erase_case(case := folder.pick(pick))
            folder.deleted.add(case.key)
            self.forget(side, case.key)
            self.changed.add(side)

    def hand_over(self, folder):
        folder.use()
        backups.write_portable_file(file := self.root / f"{next(self.numbers)}.sqlite")
        return file

    @rule(side=SIDES, choice=st.sampled_from(["skip", "keep", "amend"]), brings_back=st.booleans())
    def merge(self, side, choice, brings_back):
        if (other := self.folders[1 - side]).sitting:
            self.keep(1 - side, "")
        file, folder = self.hand_over(other), self.go_to(side)
        outcome = merging.merge_registry(file, Choices(on_conflict=choice, brings_back=brings_back))
        before, counts = dict(folder.charts), dict.fromkeys(["added", "in_conflict", "deleted"], 0)
        for key, theirs in other.charts.items():
            ours = before.get(key, Chart())
            conflicts, both = ours.find_conflicts(theirs), ours.plus(theirs)
            if not ours and key in folder.deleted and not brings_back:
                counts["deleted"] += 1
            elif conflicts and choice == "skip":
                counts["in_conflict"] += 1
            else:
                counts["added"] += not ours
                folder.charts[key] = both.plus(
                    both.make_fact(next(self.numbers), f.name, f.value, f.moment, f.is_late)
                    for f in (pair[choice == "amend"] for pair in conflicts.values())
                )
        assert counts.items() <= outcome.counts.items()
        gains = {key: chart - before.get(key, set()) for key, chart in folder.charts.items()}
        folder.imports[file.name] = gains.keys() - before.keys(), gains
        self.changed.add(side)

    @precondition(lambda self: sum(len(folder.imports) for folder in self.folders) > 1)
    @rule(side=SIDES)
    def undo_an_import(self, side):
        if not (folder := self.go_to(side)).imports:
            return
        undone = undoing.undo_last_step(lambda last: True)
        while (last := folder.imports.popitem())[0] != undone.step.file:
            assert not any(last[1][1].values())  # the same file again makes no new import
        added, gains = last[1]
        if folder.sitting and folder.sitting.consultation.state.key in added:
            assert undone.reopened
        for key in added:
            self.forget(side, key)
        folder.charts = {key: Chart(c - gains.get(key, set())) for key, c in folder.charts.items()}
        self.changed.add(side)

    @precondition(lambda self: len({*self.folders[0].charts} & {*self.folders[1].charts}))
    @rule()
    def merges_agree_in_any_order(self):
        files, results = [self.hand_over(folder) for folder in self.folders], []
        desk, phone = (folder.charts for folder in self.folders)
        agreed = [k for k in desk if k in phone and not desk[k].find_conflicts(phone[k])]
        for order in (files, files[::-1]):
            third = Folder(self.root / str(next(self.numbers))).use()
            for file in order:
                merging.merge_registry(file)
            merged = third.read_cases()
            assert merged.keys() == desk.keys() | phone.keys()
            results.append([cases.describe_in_full(merged[key]) for key in agreed])
        assert results[0] == results[1]

    @rule(minutes=st.sampled_from([2, 40, 26 * 60, 33 * 24 * 60]))
    def time_passing_changes_nothing_stored(self, minutes):
        def read_all():
            described = [
                cases.describe_in_full(case)
                for folder in self.folders
                for case in folder.read_cases().values()
            ]
            return described, {path: path.read_bytes() for path in self.root.rglob("*.sqlite")}

        before = read_all()
        Clock.time += timedelta(minutes=minutes)
        for folder in self.folders:
            if folder.use().sitting:
                self.look(folder.sitting)
        assert read_all() == before

    @invariant()
    def the_open_patients_are_as_they_were_told(self):
        for folder in self.folders:
            if sitting := folder.use().sitting:
                self.look(sitting)
                assert_same_course(record := sitting.consultation.state.record, folder.open_chart)
                if record != sitting.checked:
                    self.check_nothing_is_reported_and_denied(sitting)
                sitting.checked = record

    def check_nothing_is_reported_and_denied(self, sitting):
        note = write_note(sitting.consultation.view().patient).lower()
        for name in SIGNS:
            label = KNOWLEDGE.questionnaire.findings[name].label
            for line in note.partition("not known:")[0].partition("impression:")[0].splitlines():
                told = (each for each in re.split(r"[.:] ", line) if label in each)
                assert len({bool(re.search(r"\bno ", each)) for each in told}) < 2, note

    @invariant()
    def the_registries_are_as_they_were_told(self):
        while self.changed:
            folder = self.folders[self.changed.pop()]
            stored = folder.read_cases()
            assert stored.keys() == folder.charts.keys()
            for key, chart in folder.charts.items():
                self.check_nothing_acknowledged_vanishes(stored[key], chart)
                self.check_every_warning_is_in_the_chart(stored[key], chart)
            if stored:
                self.check_nothing_later_moves_the_prediction_or_the_audit(stored, folder.charts)

    def check_nothing_acknowledged_vanishes(self, case, chart):
        assert_same_course(cases.read_record(case), chart)
        assert case.diagnosis == chart.diagnosis
        note = read_note(case, cases.read_record(case), KNOWLEDGE)
        assert {*note.earlier, note.note} == {fact.value for fact in chart.find("note")}
        assert set((case.note or "").splitlines()) == {f.value for f in chart.find("remark")} - {""}

    def check_every_warning_is_in_the_chart(self, case, chart):
        told = " ".join(map(str, build_chart(case, cases.read_record(case), KNOWLEDGE).prediction))
        assert [fact.value for fact in chart.find("warning") if fact.value not in told] == []

    def check_nothing_later_moves_the_prediction_or_the_audit(self, stored, expected):
        table, _ = read_registry(KNOWLEDGE, None, lambda done, total: None)
        rows = {name: row for row, name in enumerate(table.ids)}
        for key, case in stored.items():
            first = cases.read_record(case).prediction, case.answers[LAST_WELL]
            assert first == self.first_kept[key]
            audited = KNOWLEDGE.questionnaire.write(table.cases.answers(rows[case.id]))
            due = expected[key].presentation
            assert join_pressure(audited) == {n: v for n, v in due.items() if n != "glucose_mg_dl"}


@pytest.fixture(autouse=True)
def one_clock(monkeypatch):
    for module in ("patient.clock", "workspace.cases", "registry.steps", "registry.fields"):
        monkeypatch.setattr(f"microstroke.{module}.datetime", Clock)


def test_one_history_that_reaches_every_invariant():
    desk, phone, machine = 0, 1, Histories()
    for step, *given in (
        (machine.share_a_patient, [("headache", "no"), ("bp", "150/85"), ("aphasia", "yes")]),
        (machine.answer, phone, ("bp", "240/130")),
        (machine.answer, phone, ("headache", "yes")),
        (machine.amend, desk, 0, ("age", "82")),
        (machine.merge, desk, "skip", False),
        (machine.reopen, desk, 0),
        (machine.time_passing_changes_nothing_stored, 40),
        (machine.keep, desk, "son called"),
        (machine.undo_an_import, desk),
        (machine.merges_agree_in_any_order,),
    ):
        step(*given)
        machine.the_open_patients_are_as_they_were_told()
        machine.the_registries_are_as_they_were_told()
    machine.teardown()


def test_whole_histories_on_a_desk_and_a_phone():
    # Shrinking a history takes minutes, so a failure is shown as it was drawn.
    size = settings(max_examples=10 * SCALE, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(Histories, settings=size)
