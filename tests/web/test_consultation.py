"""The consultation's pages, without a browser."""

import statistics
import subprocess
import sys
from contextlib import closing

import pytest

from microstroke.consultation.actions import Finish
from microstroke.errors import InputError
from microstroke.registry.unfinished import UnfinishedFile
from microstroke.settings import remember_glucose_unit
from microstroke.workspace.patients import resume_consultation
from tests.conftest import ROOT
from tests.consultation.physician import PATIENTS
from tests.helpers import list_open

OUT_OF_DATE = "had changed since that page was drawn"


def squeeze(text):
    return " ".join(text.split())


@pytest.mark.parametrize("name", list(PATIENTS)[::8])
def test_the_page_and_the_terminal_show_the_same_patient_alike(tab, run, knowledge, name):
    remember_glucose_unit("mmol/L")
    lines = tab.tap("New patient", label="ED 7").work_up(PATIENTS[name], knowledge)
    typed = run("--label", "ED 7", "--prior", "harvard", stdin="\n".join([*lines, "n\n"]))
    screens, _, ending = typed.out.partition("----- Note for the chart -----")
    assert squeeze(ending.partition("-----")[0]) == squeeze(tab.page.find(id="note").get_text())

    last = screens.rpartition("\n[harvard")[0].rpartition("\n\n")[2].splitlines()
    pinned = [line.lstrip("! ").partition(" [t")[0] for line in last if line[0] == "!"]
    assert tab.select("[data-pinned]") == pinned
    chances = [line for line in last if " | " in line]
    on_page = " | ".join(tab.select("[data-chance]")).replace(" (likeliest)", "")
    assert on_page.lower() == "".join(chances).lower()
    assert set(tab.select(".caution")) == {line for line in last if line.startswith("No warning")}


def test_a_typical_patient_takes_at_most_thirty_taps(tab, knowledge):
    remember_glucose_unit("mmol/L")
    taps = []
    for replies in list(PATIENTS.values())[1::10]:
        tab.tap("Ward").taps = 0
        tab.tap("New patient").work_up(replies, knowledge)
        taps.append(tab.taps)
    assert statistics.median(taps) <= 30


def test_a_patient_goes_from_the_page_to_the_terminal_and_back(tab, run):
    tab.begin().tap("Arm weak")
    run("", stdin="r\ny\naphasia=yes\n")
    tab.reload().tap("Questions").tap("Leg weak")
    assert "Arm weak, leg weak, aphasia" in tab.answers and "BP 150/90" in tab.answers
    assert "arm and leg weakness. aphasia" in squeeze(run("", stdin="r\ny\n").out).lower()


def test_a_patient_begun_in_the_terminal_is_on_the_ward(tab, run):
    run("age=71 oac=warfarin --label Resus", stdin="pending\n")
    assert "WARNING, ICH: on an anticoagulant" in tab.reload().text
    assert "Age 71" in tab.tap("Resus").answers


def test_the_page_shows_and_changes_nothing_of_a_patient_whom_a_terminal_has(tab, knowledge):
    tab.begin()
    waiting = list_open(knowledge)[0]
    with closing(resume_consultation(waiting.id, knowledge, knowledge.prior())):
        tab.tap("Arm weak")
        assert "open elsewhere" in tab.text and "was not recorded" in tab.text
        assert not tab.select("[data-pinned], [data-chance]")
    assert "BP 150/90" in tab.reload().answers and "Arm weak" not in tab.answers


def test_the_ward_lists_a_patient_whom_a_terminal_has_and_says_so(tab, knowledge):
    tab.begin().press("Aphasia", "None of", "On an anticoagulant")
    with closing(resume_consultation(list_open(knowledge)[0].id, knowledge, knowledge.prior())):
        (row,) = tab.tap("Ward").select(".what")
        assert "ED 7" in row and "Open in a terminal" in row and "WARNING, ICH" in row
    assert "Open in a terminal" not in tab.reload().text


def test_the_ward_gives_each_patients_most_urgent_step(tab):
    steps = tab.begin().press("Answers", "Consciousness", "Coma", "New").select(".steps li")
    assert tab.tap("Ward").select(".first-step") == [f"{steps[0]} And {len(steps) - 1} more."]


def test_patients_without_a_bed_are_told_apart_by_when_they_were_begun(tab, clock, zone):
    assert tab.tap("New patient").select(".begun") == ["begun 03:00"]
    clock.wait(minutes=7)
    assert tab.press("Ward", "New patient").select(".begun") == ["begun 03:07"]


def test_a_tap_that_is_sent_twice_counts_once(tab):
    twice = tab.begin().duplicate()
    tab.tap("Arm weak")
    assert twice.tap("Arm weak").select(".tick.yes > span + span") == ["Arm weak"]
    twice = tab.tap("None of").duplicate()
    tab.tap("Undo")
    assert OUT_OF_DATE in twice.tap("Undo").problem and "Arm weak" in twice.answers


def test_a_stale_tab_never_overwrites_an_answer(tab):
    stale = tab.tap("New patient").tap("Not yet done").duplicate()
    tab.tap("Hours ago", typed="9")
    stale.tap("Min ago", typed="20")
    assert OUT_OF_DATE in stale.problem and "'20'" in stale.problem
    assert "Last well 9 h" in stale.answers and stale.select("h1") == ["Finger-stick glucose?"]


def test_a_stale_tab_cannot_deny_a_list_that_has_been_left(tab):
    stale = tab.begin().duplicate()
    tab.tap("Others unknown")
    assert OUT_OF_DATE in stale.tap("None of").problem and "unknown" in stale.answers


def test_a_stale_tab_can_neither_keep_nor_discard_what_it_has_not_seen(tab, run):
    stale = tab.begin().duplicate().tap("Note")
    tab.tap("Aphasia")
    assert OUT_OF_DATE in stale.duplicate().tap("Discard").problem
    assert OUT_OF_DATE in stale.tap("Keep in", reference="A1").problem
    assert stale.read_field("reference") == "A1" and "No cases" in run("registry list").out


def test_an_answer_from_a_stale_tab_is_taken_if_its_question_is_still_blank(tab):
    stale = tab.tap("New patient").tap("Not yet done").duplicate()
    tab.tap("Answers").tap("Ask", finding="age").tap("Next", typed="70")
    assert (
        "Age 70" in stale.tap("Hours ago", typed="2").answers and "Last well 2 h" in stale.answers
    )


def test_quick_ticks_from_one_drawing_all_count(tab):
    drawn = tab.begin()
    for item in ("Arm weak", "Aphasia", "None of"):
        latest = drawn.duplicate().tap(item)
    assert "Signs: Arm weak, aphasia" in latest.answers and not latest.problem


def test_an_answer_reaches_only_the_patient_whose_page_it_was(tab):
    first = tab.begin("Bed 1").duplicate()
    tab.tap("Ward").begin("Bed 2")
    assert "Aphasia" in first.tap("Aphasia").answers and first.select(".bed") == ["Bed 1"]
    assert "Aphasia" not in tab.reload().answers
    stale = first.duplicate()
    first.press("Note", "Discard")
    assert "no longer there" in stale.tap("Neglect").text and "eglect" not in tab.reload().answers


def test_time_closes_the_window_without_making_the_page_stale(tab, clock):
    tab.begin().press("Arm weak", "Aphasia")
    assert "1 h 20 min since last known well" in tab.text
    clock.wait(hours=4)
    assert not tab.tap("Undo").problem
    assert (
        tab.select(".clock") == ["Last well 5 h 20 min ago"] and "1 h 20 min since" not in tab.text
    )


def test_a_bad_reply_is_explained_and_stays_to_be_mended(tab):
    tab.tap("New patient").tap("Not yet done").tap("Clock time", typed="25:70")
    assert "'25:70' is not accepted" in tab.problem and tab.read_field("typed") == "25:70"
    assert "Give the number first" in tab.tap("Min ago", typed="").problem


def test_the_button_says_what_a_number_means_so_it_is_not_queried(tab):
    tab.tap("New patient").tap("Not yet done")
    assert "'14:30 hours ago' is not accepted" in tab.tap("Hours ago", typed="14:30").problem
    assert tab.tap("Hours ago", typed="23").select(".clock") == ["Last well 23 h ago"]


def test_a_meters_lo_is_one_tap_and_stands_first(tab):
    tab.tap("New patient").press("Not yet done", "Unknown", "LO")
    assert tab.select("[data-pinned]")[0].startswith("LOW GLUCOSE")


def test_any_answer_is_changed_in_place_and_a_second_pressure_is_queried(tab, zone):
    tab.begin().press("Answers", "BP 150/90").tap("Next", typed="220/120").tap("New, as of now")
    assert "- 03:00: BP 220/120" in tab.tap("Note").text


@pytest.mark.parametrize("away", ["Note", "Why", "Answers", "NIHSS", "Last well"])
def test_an_answer_that_is_being_queried_is_never_left_behind(tab, away):
    tab.begin().press("Answers", "Consciousness", "Coma", away)
    assert "does not count until" in tab.problem and not tab.select("#note, #handover")
    assert "Not settled: in coma" in tab.duplicate().tap("Ward").text
    assert "Protect the airway" in tab.tap("New, as of now").tap("Note").select("#note")[0]


def test_an_older_note_cannot_keep_a_case_without_the_answer_that_is_being_queried(tab):
    stale = tab.begin().duplicate().tap("Note")
    tab.press("Answers", "Consciousness", "Coma")
    assert "does not count until" in stale.tap("Keep in").problem and not stale.select("#note")


def test_a_query_is_left_by_undo_and_the_old_answer_is_named_as_its_button_is(tab):
    tab.begin().press("Answers", "Consciousness", "Coma", "Undo", "Answers", "Imaging")
    assert "Alert" in tab.answers and tab.select(".current") == ["Now: not yet done"]


def test_a_finished_patient_takes_no_older_answer_whose_query_nobody_would_see(tab):
    stale = tab.tap("New patient").press("Not yet done", "Unknown").duplicate()
    tab.tap("Answers").tap("Ask", finding="age").tap("Next", typed="70")
    with tab.client.application.extensions["ward"].visit(tab.address.split("/")[-1]) as patient:
        patient.apply(Finish())
    assert "nothing was done with '2'" in stale.tap("Next", typed="2").problem


def test_the_nihss_has_a_button_for_each_grade_and_gives_its_total(tab):
    tab.begin().tap("NIHSS")
    assert len(tab.select(".item")) == 15 and "4 no movement" in tab.select(".scores button")
    for item in tab.page.select(".item"):  # quick taps all come from one drawing of the page
        grade = 4 if item["aria-labelledby"] == "nihss_left_arm" else 0
        assert not tab.duplicate().tap(item.select("button")[grade]).problem
    stale = tab.duplicate()
    assert len(tab.tap("Done").tap("NIHSS").select("[aria-pressed=true]")) == 15
    assert "nothing was done" in stale.tap("3 coma").problem
    assert "NIHSS 4" in tab.answers and "Left arm weakness" in tab.tap("Note").text


def test_why_gives_the_reasons_and_the_steps_with_their_sources(tab):
    tab.begin().press("Aphasia", "None of", "On an anticoagulant", "Why")
    assert "odds multiplied by" in tab.text and "This patient: on an anticoagulant" in tab.text
    assert tab.select(".advice .is-item") and "[1] AHA" in tab.select(".advice")[0]


def test_a_child_gets_no_odds_and_is_not_kept(tab):
    tab.begin().tap("Answers").tap("Ask", finding="age").tap("Next", typed="9")
    assert "Is the patient a child" in tab.text and not tab.select("[data-chance]")
    tab.tap("Yes")
    assert "child, age given as '9'" in tab.text.lower() and not tab.select("[value=keep]")
    assert not tab.tap("Why").select("[data-chance]")
    assert "Child, age given as '9'" in tab.tap("Ward").text


def test_a_disk_that_refuses_stops_no_consultation_and_the_page_says_so(tab, monkeypatch):
    def refuse(file, content):
        raise InputError("the disk is full")

    monkeypatch.setattr(UnfinishedFile, "save", refuse)
    tab.begin().tap("Arm weak")
    assert "not being saved: the disk is full" in tab.problem and "Arm weak" in tab.answers
    assert "Arm weak" in tab.press("Ward", "ED 7").answers


def test_the_pocket_pages_need_no_polars_thread_or_terminal(home):
    program = """
import sys, threading
for name in ("polars", "rich", "typer", "waitress"):
    sys.modules[name] = None
threading.Thread.start = None
from microstroke.web.app import create_app
from microstroke.workspace.ward import Ward
from tests.web.visitor import Tab
tab = Tab(create_app(Ward()).test_client(), "http://localhost/a/b").open()
tab.begin().press("Why", "Answers", "Note", "Keep in").tap("Confirm", diagnosis="ich", method="ct")
assert "ICH (CT)" in tab.tap("Amend", finding="age", value="70").text
tab.press("Erase", "All cases", "Scores", "ROSIER", "Tutor", "Lacune", "Practice", "ICH", "70%")
tab.press("Tables", "Age", "Settings", "Save")
"""
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr


def test_a_tap_stamps_the_needle_and_the_ward_says_when_the_check_is_due(tab, clock):
    tab.begin().tap("Times").tap(tab.page.select_one('[aria-label="Needle: now"]'))
    tab.tap("Tenecteplase")
    clock.wait(minutes=16)
    assert "BP and examination DUE" in tab.duplicate().tap("Ward").text
    tab.reload().tap("Check").tap("Next", typed="160/90").tap("Swollen tongue")
    assert "Angioedema after thrombolysis" in tab.text and "DUE" not in tab.text


def test_a_kept_patient_stays_on_the_ward_while_checks_are_to_come(tab, clock):
    tab.begin().tap("Times").tap(tab.page.select_one('[aria-label="Needle: now"]'))
    tab.tap("Tenecteplase").tap("Note").tap("Keep in the registry")
    clock.wait(minutes=16)
    assert "BP and examination DUE" in tab.tap("Ward").text
    clock.wait(hours=5)
    assert "DUE" not in tab.reload().text
