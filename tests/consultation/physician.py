"""Drives a consultation directly, as a physician would who knows the whole patient."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from textwrap import wrap

import yaml

from microstroke import diagnose
from microstroke.consultation import actions, keys
from microstroke.consultation.state import begin
from microstroke.consultation.transitions import apply
from microstroke.consultation.view import view
from microstroke.errors import InputError
from microstroke.notes.handover import write_handover
from microstroke.notes.note import write_note

NOW = datetime(2027, 1, 2, 3, 0, tzinfo=UTC)
SHORTHAND = {
    "drowsy": "consciousness=drowsy",
    "coma": "consciousness=coma",
    "face": "face_weakness",
    "arm": "arm_weakness",
    "leg": "leg_weakness",
    "sensory": "sensory_loss",
    "brainstem": "brainstem_signs",
    "thunderclap": "thunderclap_headache",
    "cleared": "deficit_resolved",
    "disabling": "disabling_deficit",
    "maximal": "early_course=maximal_at_onset",
    **{name: f"early_course={name}" for name in ("gradual", "stepwise", "fluctuating")},
    **{name: f"onset_activity={name}" for name in ("on_waking", "physical_stress")},
}
NORMAL = {"consciousness": "alert", "onset_activity": "ordinary_activity", "gcs": "15"}

CHANGES = [
    "imaging=no_bleed", "imaging=no_bleed occlusion_site=m1 occlusion_side=left aspects=8",
    "imaging=ich ich_site=cerebellum", "needle_time=now thrombolytic=alteplase", "bp=204/112",
    "bp=150/80", "bp=82/50", "glucose=2.1", "headache=yes vomiting=yes", "vomiting=no",
    "seizure=yes", "consciousness=coma", "consciousness=alert", "nihss=24", "nihss=1",
    "deficit_resolved=yes", "neglect=yes", "aphasia=no", "fever=yes", "angioedema=yes",
    "anticoagulant=warfarin inr=2.6", "prior_mrs=3", "reversal_time=now", "pregnancy=yes",
    "destination=intensive_care",
]  # fmt: skip


def read_patient(line):
    """Turn a line of patients.yaml into replies by question."""
    imaging, who, time, glucose, pressure, nihss, *present = line.split()
    replies = NORMAL | {"imaging": imaging, "age": who[:-1], "sex": who[-1], "nihss": nihss}
    replies |= {"hours_since_last_well": time, "glucose": glucose, "blood_pressure": pressure}
    for word in present:
        name, _, value = SHORTHAND.get(word, word).partition("=")
        replies[name.replace("last_dose", "hours_since_last_dose")] = value or "yes"
    if drug := replies.get("anticoagulant"):
        replies |= {"anticoagulant": "yes", "anticoagulant_drug": drug}
    if "thunderclap_headache" in replies:
        replies["headache"] = "yes"
    if int(nihss) > 5:
        replies["disabling_deficit"] = "yes"
    return {"limb_power": "5", "seen_well_before_sleep": "yes"} | replies


PATIENTS = {
    name: read_patient(line)
    for name, line in yaml.safe_load(Path(__file__).with_name("patients.yaml").read_text()).items()
}

WORKED_UP = {}


@dataclass
class Desk:
    """A consultation's state and a clock, with the actions as short methods."""

    state: object
    now: datetime = NOW
    screens: list = field(default_factory=list)  # each with the ids that were pinned on leaving it
    keys: int = 0
    seen: tuple = (None, None, None)  # the last view, with its state and time

    @classmethod
    def start(cls, findings="", knowledge=None, now=NOW, **fields):
        known = diagnose(dict(pair.split("=") for pair in findings.split()), knowledge=knowledge)
        return cls(replace(begin(known, now), **{"label": ""} | fields), now)

    def do(self, *steps):
        for step in steps:
            self.state = apply(self.state, step, self.now)
        return self

    def wait(self, **span):
        self.now += timedelta(**span)
        return self

    def answer(self, *replies):
        """Reply to each screen in turn. At a list, keys are ticked, and a closing n denies the rest."""
        for reply in replies:
            ask = self.ask
            if ask.kind == "list":
                self.do(*(actions.Tick(ask.name, key) for key in reply.removesuffix("n")))
                self.do(actions.CloseList(ask.name, reply.endswith("n")))
            elif ask.kind == "sheet":
                self.do(*keys.read_reply(ask, reply))
            elif ask.kind == "query":
                self.do(actions.Clarify(reply))
            else:
                self.do(actions.Answer(ask.name, reply))
        return self

    def set(self, findings):
        return self.do(*(actions.SetFinding(*pair.split("=")) for pair in findings.split()))

    def find(self, findings):
        """Enter findings as new ones, and stand by any that is queried."""
        for pair in findings.split():
            name, _, reply = pair.partition("=")
            if name in self.state.knowledge.routine.note.lists["signs"] and name != "nihss":
                self.do(actions.Revisit(name)).do(actions.Answer(name, reply))
            else:
                self.set(pair)
            while (ask := self.ask).kind == "query":
                self.answer("repeat" if "repeat" in ask.options else next(iter(ask.options)))
        return self

    @property
    def view(self):
        if self.seen[0] is not self.state or self.seen[1] != self.now:
            self.seen = self.state, self.now, view(self.state, self.now)
        return self.seen[2]

    @property
    def ask(self):
        return self.view.ask

    @property
    def notices(self):
        return " ".join(notice.message for notice in self.view.notices)

    @property
    def pinned(self):
        return {line.id: line.text for line in self.view.patient.pinned}

    @property
    def findings(self):
        return self.state.assessment.findings

    @property
    def ended(self):
        return view(apply(self.state, actions.Finish(), self.now), self.now)

    @property
    def note(self):
        return write_note(self.ended.patient)

    @property
    def handover(self):
        return write_handover(self.ended.patient)

    def work_up(self, replies):
        """Answer every screen up to the offer to stop, counting the screens and the keys."""
        while (ask := self.ask).kind != "stop":
            self.keys += self.reply(ask, replies)
            self.screens.append((ask.name, list(self.pinned)))
        self.screens.append(("stop", list(self.pinned)))
        self.keys += 1
        return self

    def reply(self, ask, replies):
        """Answer one screen, and return the keys that it takes at the terminal."""
        if ask.kind == "label":
            self.do(actions.SetLabel("7"))
            return 2
        if ask.kind == "list":
            ticked = ""
            for key, tick in self.state.knowledge.routine.screens[ask.name].ticks.items():
                is_present = tick.finding.read(replies.get(tick.finding.name, "")) == tick.code
                if is_present and key in ask.items and self.ask.items[key].mark != "yes":
                    self.do(actions.Tick(ask.name, key))
                    ticked += key
            self.do(actions.CloseList(ask.name, rest_are_absent=True))
            return len(f"{ticked}n\r")
        reply = replies.get(ask.name, "no" if "no" in ask.options else "")
        if ask.name == "age_and_sex":
            reply = replies["age"] + replies["sex"][0]
        self.answer(next(iter(ask.options)) if ask.kind == "query" else reply)
        return 2 if ask.options else len(reply) + 1


def draw_course(seed, knowledge=None):
    """Work up one of the patients, to whom some things then happen."""
    random = Random(seed)
    desk = work_up(random.choice(list(PATIENTS.values())), knowledge).set("arrival_time=15m")
    for findings in random.sample(CHANGES, random.randint(2, 6)):
        with suppress(InputError):
            desk.wait(minutes=random.randint(2, 40)).find(findings)
    return desk


def count_lines(text):
    """Count the lines that a text takes at 80 columns."""
    return sum(len(wrap(line, 80)) or 1 for line in text.splitlines())


def work_up(replies, knowledge=None):
    """Answer for a whole patient. Tests share the result, as a state never changes."""
    desk = Desk.start("", knowledge, label=None, glucose_unit="mmol/L")
    key = (id(desk.state.knowledge), *replies.items())
    if key not in WORKED_UP:
        WORKED_UP[key] = desk.work_up(replies)
    return replace(WORKED_UP[key], screens=list(WORKED_UP[key].screens))
