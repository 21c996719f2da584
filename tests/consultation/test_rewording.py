"""The bedside's texts can be put into another language without any change in what it does."""

import codecs
import re
from copy import deepcopy
from pathlib import Path

import pytest

from microstroke.consultation.actions import (
    Accept,
    Answer,
    Back,
    Clarify,
    EnterScores,
    Revisit,
    ScoreNihss,
    SetFinding,
    TypeLine,
    UseTimeline,
)
from microstroke.files import find_shipped
from microstroke.knowledge.base import _read_knowledge
from microstroke.knowledge.folder import read_folder
from microstroke.notes.chart import build_chart, read_note
from microstroke.notes.handover import build_handover
from microstroke.notes.note import build_note
from microstroke.notes.replay import build_replay
from microstroke.notes.why import build_why
from microstroke.web.controls import choose_controls
from microstroke.workspace.cases import read_record
from microstroke.workspace.patients import start_consultation
from tests.consultation.physician import PATIENTS, Desk, draw_course, work_up
from tests.helpers import assessed

TEXT_KEYS = {"label", "question", "help", "noted", "pinned", "brief", "message", "request", "say"}
TEXT_KEYS |= {"reminder", "untestable_by", "grades", "ticks", "times"}


def translate(text):
    """Make up a language in which every text begins with "no", and has no comma, colon or query."""
    parts = re.split(r"(\{[^}]*\})", text)
    parts[::2] = (re.sub("[,:?]", ";", codecs.encode(part, "rot13")) for part in parts[::2])
    return f"no {''.join(parts)} ago"


def reword(node, is_text):
    if isinstance(node.value, str):
        node.value = translate(node.value) if is_text else node.value
        return
    for child in node.value.values() if isinstance(node.value, dict) else node.value:
        reword(child, is_text or child.key in TEXT_KEYS)


@pytest.fixture(scope="module")
def foreign():
    documents = deepcopy(
        read_folder(find_shipped("knowledge")).parse_all()
    )  # other tests share them
    for name in ("wording", "findings", "rules", "advice", "consultation", "care"):
        reword(documents[name], name == "wording")
    return _read_knowledge(documents.__getitem__, "0" * 64, Path())


def outline(blocks):
    return [(block.kind, block.id, bool(block.title), bool(block.words)) for block in blocks]


def describe_behavior(desk):
    """Gather all that a consultation did, apart from its words."""
    shown, patient = desk.ended, desk.ended.patient
    entries = [
        (e.kind, e.at, e.occasion, e.odds, list(e.values["lines"]) if e.kind == "warnings" else e.values)
        for e in desk.state.record.entries
    ]  # fmt: skip
    return {
        "screens": desk.screens,
        "pinned": [(line.id, line.urgency, len(line.findings)) for line in patient.pinned],
        "entries": entries,
        "answers": [(name, bool(text.title)) for name, text in patient.answers.items()],
        "odds": [(chance.bar, chance.is_figure) for chance in patient.odds.chances.values()],
        "pages": [
            outline(build(shown.patient)) for build in (build_note, build_handover, build_why)
        ],
    }


@pytest.mark.parametrize("seed", range(6))
def test_a_consultation_goes_the_same_in_a_made_up_language(foreign, seed):
    english, other = draw_course(seed), draw_course(seed, foreign)
    assert describe_behavior(other) == describe_behavior(english)
    ours, theirs = (
        set(re.findall(r"[A-Za-z]{5,}", " ".join(map(str, findings))))
        for findings in (list_findings_told(english), list_findings_told(other))
    )
    assert ours and ours & theirs <= {"right", "alteplase"}  # options that have no label


def list_asked(knowledge):
    """List the words of each question, query and notice, as a patient is worked up and changes."""
    desk, said = Desk.start("", knowledge, label=None), []
    steps = [
        TypeLine("71M, R arm weak, no headache, LKW 1h ago"), Accept(), SetFinding("glucose", "6"),
        Clarify("mmol/L"), SetFinding("bp", "150/80"), Revisit("blood_pressure"),
        Answer("blood_pressure", "98/92"), Clarify("yes"), Clarify("repeat"), Back(), UseTimeline(),
        UseTimeline("arrival_time"), UseTimeline("needle_time", "20m"), Clarify("no"), ScoreNihss(),
        EnterScores({"nihss_right_arm": "0"}), Clarify("correction"),
    ]  # fmt: skip
    for step in steps:
        said += [desk.ask.text, desk.ask.help, desk.notices]
        desk.do(step)
    return set(re.findall(r"[A-Za-z]{5,}", " ".join(said)))


def test_the_questions_queries_and_notices_can_all_be_reworded(knowledge, foreign):
    ours = list_asked(knowledge)
    assert len(ours) > 50 and ours & list_asked(foreign) <= {"right"}


def list_findings_told(desk):
    note = build_note(desk.ended.patient)
    return note[: [block.id for block in note].index("impression")]


def test_a_graded_question_has_the_same_buttons(knowledge, foreign):
    def list_buttons(knowledge):
        desk = work_up(PATIENTS["M1 embolus"], knowledge).do(Revisit("limb_power"))
        options = choose_controls(desk.ask, knowledge).options
        return [(option.reply, option.key, bool(option.label)) for option in options]

    assert list_buttons(foreign) == list_buttons(knowledge)


def test_a_chart_and_a_replay_keep_their_structure_and_a_kept_note_its_words(knowledge, foreign):
    consultation = start_consultation(assessed("imaging=pending age=68 headache=yes seizure=no"))
    consultation.apply(SetFinding("imaging", "no_bleed"))
    case = consultation.keep()
    ours, theirs = (build_chart(case, read_record(case), each) for each in (knowledge, foreign))
    assert list(map(outline, theirs)) == list(map(outline, ours))
    ours, theirs = (
        build_replay(read_record(case), k, k.prior(), True) for k in (knowledge, foreign)
    )
    assert len(theirs) == len(ours)
    assert (
        read_note(case, read_record(case), foreign).text
        == read_note(case, read_record(case), knowledge).text
    )


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ("note: {title: ICTUS}", ""),
        ("note: {title: REMOVE}", "can be reworded, but not removed"),
        ("note: {written: escrito}", "expected the slots {time}"),
        ('note: {title: "{time}"}', "has no slots"),
        ("note: {titel: ICTUS}", "is not the name of a sentence"),
    ],
)
def test_a_hospital_can_reword_a_sentence_but_not_break_it(run, edit, words):
    Path("mine").mkdir()
    Path("mine/wording.yaml").write_text(edit)
    result = run("diagnose age=70 --json --knowledge mine")
    assert words in result.err if words else result.json["note"].startswith("ICTUS")
