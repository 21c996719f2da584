import re
import signal
from dataclasses import replace

import pytest

from microstroke.consultation import actions
from microstroke.consultation.keys import COMMANDS
from microstroke.terminal.console import make_console
from microstroke.terminal.frame import lay_out_screen
from microstroke.terminal.keyboard import KeySplitter
from microstroke.terminal.prompts import build_prompt
from tests.consultation.physician import Desk

MEASURED = "imaging=pending hours_since_last_well=2 glucose=99mg bp=150/90"
EVERY_WARNING = (
    "imaging=pending age=30 thunderclap=yes sentinel=yes neck_stiffness=yes consciousness=coma "
    "anticoagulant=yes bp=230/130 course=gradual vomiting=yes syncope=yes seizure=yes "
    "onset_activity=exertion prior_hemorrhage=yes glucose=40mg nihss=12 vertigo=yes "
    "falling_consciousness=yes pupils_abnormal=yes "
    "arm_weakness=no leg_weakness=no aphasia=no"
)


def test_a_consultation_with_keys_typed_ahead(start):
    screen = start("--prior harvard")
    first = screen.wait_for("Bed or cubicle?")
    assert "harvard case mix" in first and "Only imaging can exclude a bleed" in first
    assert "The odds come with the first findings" in first and "lacune" not in first
    screen.press("ED 7\r1\r2h\r", "Finger-stick glucose")
    screen.press("5.5\r", "in which unit?")
    screen.press("2\r", "lood pressure")
    text = screen.press("200/120\r1\rn\r23", "3[x] vomiting")
    assert "WARNING, ICH or SAH: thunderclap headache" in text and "> SAH" in text
    assert all(name in text for name in ("thrombosis", "embolus", "lacune", "ICH", "harvard"))
    screen.press("n\rq\r", "a real patient")
    assert b"STROKE ASSESSMENT, ED 7" in screen.raw and b"BP 200/120, glucose 5.5" in screen.raw


def test_back_edit_help_why_handover_prior_and_imaging(start):
    screen = start(f"{MEASURED} --label 7")
    screen.wait_for("Level of consciousness")
    assert "WARNING" in screen.press("3\r", "Which new signs")
    assert "WARNING" not in screen.press("b\r", "Took back: in coma")
    screen.press("?\r", "painful stimulus")
    screen.press("1\rn\r2\r", "2[x] thunderclap")
    screen.press("w\r", "For SAH")
    screen.press("h\r", "7: Age and sex unknown")
    screen.press("e\r", "Edit which answer?")
    screen.press("headache\r", "Headache at onset?")
    screen.press("n\r", "new, or a correction")
    assert "WARNING" not in screen.press("2\r", "Removed, as it no longer fits: thunderclap")
    screen.press("p\r5\r", "sub-saharan-africa case mix")
    screen.press("i\r3\r", "excluded by the scan")
    assert "thrombosis" not in screen.press("i\r4\r", "Imaging shows ICH")


def test_enter_closes_a_page_and_answers_nothing(watch):
    _, page, question, _ = watch(MEASURED, "h\r", "\r", label="7")
    assert "7: Age and sex unknown" in page and "[Enter] close" in page
    assert "Level of consciousness" in question and "[Enter] unknown" in question


def test_a_wrong_entry_names_what_is_accepted_and_arrow_keys_are_ignored(start):
    screen = start("hours_since_last_well=2 glucose=99mg --label 7")
    screen.wait_for("brain imaging")
    screen.press("\x1b[B\x1b[1;5Qx\r", "'x' is not accepted; press 1, 2")
    screen.press("1\r", "lood pressure")
    screen.press("18\r", "from 40 to 320 mmHg")
    screen.press("[red]\r", "'[red]' is not accepted")
    screen.press("90/120\r", "must be below")
    screen.press("1900\x7f/90\r", "BP 190/90")


def test_a_key_for_each_item_scores_the_nihss(watch):
    _, text, output = watch(MEASURED, "\r".join("s020202040301210") + "\r")
    assert "5[x] aphasia" in text and "Large-vessel occlusion suspected" in text
    assert "NIHSS 17" in output.partition("Note for the chart")[2]


def test_ctrl_c_restores_the_terminal_and_keeps_the_warning(start):
    screen = start("imaging=pending anticoagulant=yes")
    screen.wait_for("Bed or cubicle?")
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
    screen = start("imaging=pending thunderclap=yes", NO_COLOR="1", PYTHONIOENCODING="cp1252")
    text = screen.wait_for("[Enter]")
    assert text.isascii() and "####" in text and "!! WARNING" in text
    assert not re.search(rb"\x1b\[[0-9;]*3[0-7]m", screen.raw)


def test_resizing_redraws_and_keeps_what_was_typed(start):
    screen = start("imaging=pending hours_since_last_well=2 consciousness=coma --label 7")
    screen.wait_for("glucose?")
    screen.press("99", "> 99")
    screen.resize(50, 12)
    assert "WARNING" in screen.wait_for("> 99")


def test_every_warning_and_every_screen_fit_80_by_24(knowledge):
    console, desk = make_console(), Desk.start(EVERY_WARNING)
    console.size = (80, 24)
    findings = {words for line in desk.view.patient.pinned for words in line.findings}
    assert len(findings) > 12
    for name in [*knowledge.routine.screens, *knowledge.questionnaire.questions]:
        shown = Desk(desk.state).do(actions.Revisit(name)).view
        prompt = replace(build_prompt(shown.ask), commands=COMMANDS)
        lines = [line.plain for line in lay_out_screen(console, shown.patient, prompt, 0)]
        text = " ".join(lines)
        assert len(lines) < 24 and max(map(len, lines)) <= 80
        assert all(words in text for words in findings) and "LOW GLUCOSE" in text
        assert shown.ask.text in text and "Enlarge" not in text


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGHUP, signal.SIGINT])
def test_an_interrupted_consultation_is_resumed_but_a_running_one_is_not_offered(
    start, run, ending
):
    first = start("consciousness=coma")
    first.wait_for("Bed or cubicle?")
    first.press("B7\r1\r", "last known well?")
    assert "Unfinished" not in run("").out
    first.process.kill(ending)
    first.exit_code()
    second = start("--prior harvard")
    assert "WARNING" not in second.wait_for("2 answered")
    second.press("r\r", "Answers: in coma.")
    assert "WARNING, ICH or SAH: in coma" in second.press("y\r", "last known well?")
    second.press("q\r", "a real patient")
    second.press("y\r", "diagnosis already known")
    second.press("4\r1\rW3-17\rAF [paroxysmal]", "> AF [paroxysmal]")
    second.process.send("\r")
    assert second.exit_code() == 0
    case = run("registry show W3-17 --json").json
    assert (case["note"], case["diagnosis"], case["confirmed_by"]) == (
        "AF [paroxysmal]",
        "ich",
        "ct",
    )


ALERT = f"{MEASURED} consciousness=alert"


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("yes", ": face weak"), ("NO", "signs: no face weakness"), ("none", "signs: no face weakness"), ("not sure", "1 unknown"),
        ("n/a", "1 unknown"), ("u", "1 unknown"), ("unknown", "1 unknown"), ("y\x7fn", "signs: no face weakness"), ("y", ": face weak"), ("n", "signs: no face weakness"),
    ],
)  # fmt: skip
def test_a_key_or_word_with_enter_answers_one_question_and_skips_none(watch, typed, recorded):
    first, second, _ = watch(ALERT, f"{typed}\r", asks_all=True)
    assert "of the face" in first and "of an arm" in second and recorded in second


def test_a_word_that_begins_with_a_commands_key_is_no_command(watch):
    screen = watch(MEASURED, "stuporous\r")[1]
    assert "Protect the airway" in screen and "Which new signs" in screen


def test_enter_alone_skips_and_enter_keeps_an_answer(watch):
    *_, skipped, asked, kept, _ = watch(ALERT, "n\r", "\r", "i\r4\ri\r", "\r", asks_all=True)
    assert "1 unknown" in skipped and "(now: ich)" in asked
    assert "Imaging shows ICH" in kept and "weakness of a leg" in kept


def test_not_sure_never_discards_a_case(watch, home):
    assert "'not sure' is not accepted" in watch(ALERT, "q\r", "not sure\r")[-1]
    assert list((home / "unfinished").glob("*.sqlite"))


def test_typing_yes_to_resume_keeps_the_answers(watch, run):
    run("", stdin="age=81\n")
    offer, asked, resumed, _ = watch("", "r\r", "yes\r", label=None)
    assert "Unfinished" in offer and "Is this the patient" in asked
    assert "age 81" in resumed and "What has brain imaging shown?" in resumed


def test_the_last_screen_holds_the_warning_the_leading_type_and_the_first_steps(start):
    screen = start("imaging=pending thunderclap=yes vomiting=yes bp=190/100 age=50 --label 7")
    screen.wait_for("last known well?")
    text = " ".join(screen.press("q\r", "a real patient").split())
    assert all(w in text for w in ("WARNING", "likeliest SAH", "Glucose unknown", "CT or MRI now"))


@pytest.mark.parametrize("rest", ["[3~", "[5~", "[1;5A", "OP", "[<0;3;4M"])
def test_a_key_whose_sequence_comes_in_pieces_records_nothing(watch, rest):
    pieces = map(KeySplitter().split, f"\x1b{rest}")
    *_, text, _ = watch("", *pieces, "1\r")
    assert "imaging: not yet done" in text and "last known well?" in text and "Answers" not in text


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGINT])
def test_a_half_typed_note_outlives_the_window(start, run, ending):
    screen = start("imaging=pending --prior harvard --label 7")
    screen.wait_for("last known well?")
    screen.press("q\r", "a real patient")
    screen.press("y\r", "diagnosis already known")
    screen.press("4\r1\rW3\rfamily rung", "> family rung")
    screen.process.kill(ending)
    screen.exit_code()
    case = run("registry show W3 --json").json
    assert (case["note"], case["diagnosis"]) == ("family rung", "ich")


def test_discarding_a_killed_consultation_leaves_none_of_its_answers(start, run, home):
    screen = start()
    screen.wait_for("imaging")
    screen.press("B7\r1\r", "last known well?")
    screen.process.kill(signal.SIGKILL)
    screen.exit_code()
    run("", stdin="r\nd\n")
    assert not list((home / "unfinished").iterdir())
