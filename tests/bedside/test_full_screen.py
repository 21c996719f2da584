import re
import signal
import time

import pytest

from microstroke.consultation.asking import describe_question
from microstroke.terminal.console import make_console
from microstroke.terminal.frame import lay_out_screen
from microstroke.terminal.prompts import build_prompt
from tests.helpers import assessed

EVERY_WARNING = (
    "imaging=pending age=30 thunderclap=yes sentinel=yes neck_stiffness=yes consciousness=coma "
    "anticoagulant=yes bp=230/130 course=gradual vomiting=yes syncope=yes seizure=yes "
    "onset_activity=exertion prior_hemorrhage=yes glucose=40mg nihss=12 vertigo=yes "
    "arm_weakness=no leg_weakness=no aphasia=no"
)


def test_a_consultation_with_keys_typed_ahead(start):
    screen = start("--prior harvard")
    first = screen.wait_for("What has brain imaging shown?")
    assert "prior: harvard" in first and "No warning is not reassurance" in first
    assert all(name in first for name in ("thrombosis", "embolus", "lacune", "ICH", "SAH"))
    screen.press("115.5\r", "in which unit?")
    text = screen.press("2yyy200/120\r", "Taking an anticoagulant?")
    assert "WARNING, ICH or SAH: thunderclap headache" in text
    assert "glucose 5.5 mmol/L" in text and "BP 200/120" in text and "> SAH" in text
    screen.press("q", "a real patient")
    assert b"For SAH" in screen.raw and b"Note for the chart" in screen.raw


def test_back_edit_help_why_prior_and_imaging(start):
    screen = start("imaging=pending glucose=99mg")
    screen.wait_for("Level of consciousness")
    assert "WARNING" in screen.press("3", "Headache at onset?")
    assert "WARNING" not in screen.press("b", "Took back: consciousness coma")
    screen.press("?", "painful stimulus")
    screen.press("1yy", "Vomiting since onset?")
    screen.press("w", "For SAH")
    screen.press("e", "4:headache")
    screen.press("4\r", "(now: yes")
    assert "WARNING" not in screen.press("n", "Removed, as it no longer fits: thunderclap")
    screen.press("p5", "prior: sub-saharan-africa")
    screen.press("i3", "excluded by the scan")
    assert "thrombosis" not in screen.press("i4", "Imaging shows ICH")


def test_a_wrong_entry_names_what_is_accepted_and_arrow_keys_are_ignored(start):
    screen = start("imaging=pending consciousness=alert glucose=99mg headache=no")
    screen.wait_for("Vomiting")
    screen.press("\x1b[B\x1b[1;5Qx\r", "'x' is not accepted; press y, n, Enter")
    screen.press("n18\r", "from 40 to 320 mmHg")
    screen.press("[red]\r", "'[red]' is not accepted")
    screen.press("90/120\r", "must be below")
    screen.press("1900\x7f/90\r", "BP 190/90")


def test_ctrl_c_restores_the_terminal_and_keeps_the_warning(start):
    screen = start("imaging=pending anticoagulant=yes")
    screen.wait_for("Level of consciousness")
    screen.process.sendintr()
    assert screen.exit_code() == 130
    assert b"WARNING" in screen.raw.rpartition(b"\x1b[?1049l")[2]
    assert b"Traceback" not in screen.raw


def test_end_of_input_gives_the_result(start):
    screen = start()
    screen.wait_for("imaging")
    screen.process.send("1\x04")
    assert screen.exit_code() == 0
    assert b"Note for the chart" in screen.raw


def test_no_color_and_a_cp1252_console(start):
    screen = start(EVERY_WARNING, NO_COLOR="1", PYTHONIOENCODING="cp1252")
    text = screen.wait_for("[Enter]")
    assert text.isascii() and "####" in text and "!! LOW GLUCOSE" in text
    assert not re.search(rb"\x1b\[[0-9;]*3[0-7]m", screen.raw)


def test_resizing_redraws_and_keeps_what_was_typed(start):
    screen = start("imaging=pending consciousness=coma")
    screen.wait_for("glucose?")
    screen.press("99", "> 99")
    screen.resize(50, 12)
    assert "WARNING" in screen.wait_for("> 99")


def test_every_warning_and_every_question_fit_80_by_24(knowledge):
    console, assessment = make_console(), assessed(EVERY_WARNING)
    console.size = (80, 24)
    assert len(assessment.warnings) == len(knowledge.rules.warnings)
    for question in knowledge.questionnaire.questions.values():
        prompt = build_prompt(describe_question(question, {}))
        prompt.commands["q"] = "finish"
        lines = [line.plain for line in lay_out_screen(console, assessment.view.patient, prompt, 0)]
        text = " ".join(lines)
        assert len(lines) < 24 and max(map(len, lines)) <= 80
        assert all(rule.label in text for rule in assessment.warnings)
        assert question.text in text and "lacune" in text


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGHUP, signal.SIGINT])
def test_an_interrupted_consultation_is_resumed_but_a_running_one_is_not_offered(
    start, run, ending
):
    first = start()
    first.wait_for("imaging")
    first.press("13", "glucose?")
    assert "Unfinished" not in run("").out
    first.process.kill(ending)
    first.exit_code()
    second = start("--prior harvard")
    assert "WARNING" not in second.wait_for("2 answered")
    second.press("r", "Answers: consciousness coma.")
    assert "WARNING, ICH or SAH: coma" in second.press("y", "glucose?")
    second.press("qy41W3-17\rAF [paroxysmal]", "> AF [paroxysmal]")
    second.process.send("\r")
    assert second.exit_code() == 0
    assert "Note: AF [paroxysmal]\nDiagnosis: ICH (CT)" in run("registry show W3-17").out


QUIET = "imaging=pending consciousness=alert glucose=99mg headache=no vomiting=no bp=150/90"


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("yes", "; anticoagulant"), ("NO", "no anticoagulant"), ("none", "no anticoagulant"),
        ("not sure", "anticoagulant unknown"), ("n/a", "anticoagulant unknown"),
        ("unknown", "anticoagulant unknown"), ("warfarin", "; anticoagulant"),
        ("eliquis", "; anticoagulant"), ("y\x7fn", "no anticoagulant"), ("y", "; anticoagulant"), ("n", "no anticoagulant"),
    ],
)  # fmt: skip
def test_a_key_or_word_with_enter_answers_one_question_and_skips_none(start, typed, recorded):
    screen = start(QUIET)
    screen.wait_for("Taking an anticoagulant?")
    screen.process.send(f"{typed}\r")
    text = " ".join(screen.press("y", "Age in years?").split())
    assert f"{recorded}; neck stiffness [b]" in text


def test_a_word_that_begins_with_a_commands_key_is_no_command(start):
    screen = start("imaging=pending")
    screen.wait_for("Level of consciousness")
    assert "consciousness drowsy" in screen.press("stuporous\r", "Finger-stick glucose?")


def test_a_second_enter_skips_and_enter_keeps_an_answer(start):
    screen = start(QUIET)
    screen.wait_for("Taking an anticoagulant?")
    screen.press("n\r", "Press it again")
    screen.press("\r", "neck stiffness unknown")
    screen.press("i4i", "(now: ich)")
    assert "Imaging shows ICH" in screen.press("\r\r", "Age in years?")


def test_not_sure_never_discards_a_case(start, home):
    screen = start(QUIET)
    screen.wait_for("Taking an anticoagulant?")
    screen.press("q", "a real patient")
    screen.press("not sure\r", "'not sure' is not accepted")
    assert list((home / "unfinished").glob("*.sqlite"))


def test_typing_yes_to_resume_keeps_the_answers(start, run):
    run("", stdin="age=81\n")
    screen = start()
    screen.wait_for("Unfinished")
    screen.press("r", "Is this the patient")
    assert "age 81" in screen.press("yes\r", "What has brain imaging shown?")


def test_the_last_screen_holds_the_warning_the_odds_and_the_first_steps(start):
    screen = start("imaging=pending thunderclap=yes vomiting=yes bp=190/100 age=50")
    screen.wait_for("Level of consciousness")
    text = screen.press("q", "a real patient")
    assert all(
        words in text for words in ("!! WARNING", "> SAH", "! Glucose unknown", "! CT or MRI now")
    )


@pytest.mark.parametrize("rest", ["[3~", "[5~", "[1;5A", "OP", "[<0;3;4M"])
def test_a_key_whose_sequence_comes_in_pieces_records_nothing(start, rest):
    screen = start()
    screen.wait_for("What has brain imaging shown?")
    for piece in f"\x1b{rest}":
        screen.process.send(piece)
        time.sleep(0.03)
    text = screen.press("1", "Level of consciousness")
    assert "imaging: not yet done" in text and "Answers" not in text


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGINT])
def test_a_half_typed_note_outlives_the_window(start, run, ending):
    screen = start("imaging=pending --prior harvard")
    screen.wait_for("Level of consciousness")
    screen.press("q", "a real patient")
    screen.press("y", "diagnosis already known")
    screen.press("41W3\rfamily rung", "> family rung")
    screen.process.kill(ending)
    screen.exit_code()
    assert "Note: family rung\nDiagnosis: ICH (CT)" in run("registry show W3").out


def test_discarding_a_killed_consultation_leaves_none_of_its_answers(start, run, home):
    screen = start()
    screen.wait_for("imaging")
    screen.press("13", "glucose?")
    screen.process.kill(signal.SIGKILL)
    screen.exit_code()
    run("", stdin="r\nd\n")
    assert not list((home / "unfinished").iterdir())
