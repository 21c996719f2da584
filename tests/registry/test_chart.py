"""A kept case afterwards: finding it, its chart, its note, its replay, and the round."""

import re
import shutil
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from microstroke.consultation.actions import Answer, SetFinding
from microstroke.errors import InputError
from microstroke.notes.note import write_note
from microstroke.registry.erasing import erase_case
from microstroke.workspace.cases import Round, confirm_case, find_case
from microstroke.workspace.patients import reopen_case, start_consultation
from tests.helpers import assessed, random_findings

BLEED = (
    "imaging=pending age=68 sex=f hours_since_last_well=1.5 bp=195/110 headache=yes vomiting=yes "
    "arm_weakness=yes side=left anticoagulant=apixaban seizure=no pupils_abnormal=no"
)


def begin(findings=BLEED, label="ED-07", days_ago=2):
    then = datetime.now().astimezone() - timedelta(days=days_ago)
    return start_consultation(assessed(findings), clock=lambda: then, label=label)


@pytest.fixture
def three():
    """Keeps three cases out of order, and returns what gives their diagnoses, oldest first."""
    begin("age=60", "B", 2).keep()
    begin("age=50 imaging=ich", "A", 3).keep()
    begin("age=70", "C", 1).keep()
    return lambda: [(find_case(n).diagnosis, find_case(n).confirmed_by) for n in "ABC"]


def test_a_case_is_found_in_any_letter_case(run):
    case = begin(label="Łóżko-7").keep().id
    run("registry amend", case, "--reference", "ED-07")
    for name in (case.upper(), "ed-07", "łóżko-7", "ŁÓŻKO-7"):
        assert run("registry show --json", name).json["id"] == case
    assert "Łóżko-7, ED-07" in run("registry list --pending --reference ed-07").out


def test_a_label_that_two_cases_share_names_neither(run):
    cases = [begin(label=label).keep().id for label in ("Bed 4", "bed 4")]
    result = run("registry confirm", "Bed 4", "ich", "--by", "ct")
    assert result.code == 2 and all(case in result.err for case in cases)


@pytest.mark.parametrize(
    ("words", "method"),
    [
        ("cta", "angiography"),
        ("CT angio", "angiography"),
        ("LP", "lumbar puncture"),
        ("dwi", "MRI"),
    ],
)
def test_a_method_is_read_as_people_say_it(run, words, method):
    begin().keep()
    assert f"SAH ({method})" in run("registry confirm ed-07 sah --by", words).out


def test_the_note_is_the_one_that_was_kept(run):
    consultation = begin()
    written = write_note(consultation.view().patient)
    consultation.keep()
    result = run("registry note ed-07")
    assert result.out == f"{written}\n" and "(1 h 30 min ago)" in written
    assert "any time left are as of" in result.err


def test_what_came_later_is_an_addendum(run):
    begin().keep()
    before = run("registry note ed-07 --json").json
    run("registry amend ed-07 age=69 anticoagulant=no --reason misheard")
    run("registry amend ed-07 age=68")
    run("registry confirm ed-07 ich --by ct")
    after = run("registry note ed-07 --json").json
    assert (after["note"], before["addendum"], after["rebuilt"]) == (before["note"], [], False)
    addendum = run("registry note ed-07").out.partition("ADDENDUM")[2]
    assert "anticoagulant yes -> no" in addendum and "age" not in addendum
    assert "are not revised" in addendum and "Diagnosis: ICH (CT)" in addendum


def test_a_reopened_case_has_its_new_note_and_its_first_prediction(run, knowledge):
    begin().keep()
    run("registry amend ed-07 age=69")
    again = reopen_case("ed-07", knowledge, knowledge.prior())
    again.apply(Answer("imaging", "no_bleed"))
    again.keep()
    note = run("registry note ed-07 --json").json
    assert "69-year-old" in note["note"] and "no bleed" in note["note"] and not note["addendum"]
    chart = run("registry show ed-07").out
    assert "First prediction: ICH" in chart and re.search("- By .*: Imaging shows no", chart)


def test_a_rebuilt_note_says_so_and_claims_no_time_or_plan(run, write, home):
    shutil.copytree(Path(__file__).parent / "version-1", home)
    run("registry import", write("c.csv", "id,diagnosis,age,hours_since_last_well\na,,70,2\n"))
    for name in ("a", "W3-17"):
        note = run("registry note --json", name).json
        assert note["rebuilt"] and note["written_at"] is None and "REBUILT" in note["note"]
        assert not re.search(r"\d\d:\d\d|Plan| ago|window", note["note"])
    assert "2 h earlier" in run("registry note a").out
    assert "thunderclap headache" in note["note"].partition("Warnings before the scan")[2]


def test_the_chart_keeps_the_warnings_from_before_the_scan(run):
    consultation = begin()
    consultation.apply(SetFinding("imaging", "no_bleed"))
    consultation.keep()
    chart = run("registry show ed-07").out
    assert re.search("Warnings before the scan: ICH or SAH: .*on an anticoagulant", chart)
    for words in (
        "Label: ED-07", "1 h 30 min before the note", "Left arm weakness", "On apixaban",
        "No seizure", "Normal pupils", "Odds before the scan: ICH", "Imaging shows no bleed",
    ):  # fmt: skip
        assert words in chart


def test_the_chart_has_each_repeated_reading(run):
    consultation = begin()
    consultation.apply(SetFinding("bp", "195/110"))
    consultation.clock = lambda: datetime.now().astimezone()
    consultation.apply(SetFinding("bp", "160/90"))
    consultation.keep()
    chart = run("registry show ed-07").out
    assert re.search(r"(?s)Examination.* BP 195/110.*Course:.* UTC: BP 160/90", chart)


def test_the_chart_never_passes_the_prior_off_as_a_prediction(run):
    begin("imaging=pending").keep()
    assert "%" not in run("registry show ed-07").out


def test_no_chart_names_a_variable_and_every_replay_fits_two_screens(run, knowledge):
    for seed in range(8):
        findings = random_findings(knowledge, Random(seed), known=1)
        for name in ("nihss", "limb_power", "gcs", "sensory_loss_in_two_parts", "headache"):
            findings.pop(name, None)
        case = begin(" ".join(map("=".join, findings.items())), "").keep().id
        run("registry amend", case, "onset_activity=on_waking", "imaging=no_bleed")
        run("registry confirm", case, "sah", "--by", "lp")
        chart = run("registry show", case).out
        assert "Changes:" in chart and not re.search("[_=|]", chart)
        folded, whole = (run("registry replay", case, *more).out for more in ([], ["--all"]))
        assert folded.count("\n") <= min(48, whole.count("\n") - 10)
        assert re.findall(r"!! \w+", folded) == re.findall(r"!! \w+", whole)


def test_a_round_goes_oldest_first_and_stores_only_on_a_yes(run, three):
    result = run("registry round", stdin="4\ncta\ny\n" + "\n" + "3\n3\n3\nn\nischaemic\n2\ny\n\n")
    assert three() == [("ich", "angiography"), (None, None), ("ischemic", "mri")]
    assert "Confirmed 2 of 3" in result.out and "%" not in result.out


def test_a_round_says_which_date_is_which(run):
    begin("age=70", "").keep()
    heading = r"1 of 1: \S+, admitted \d\d \w+ \d{4}, recorded \d\d"
    assert re.search(heading, run("registry round", stdin="q\n").out)


def test_a_round_that_is_cut_off_keeps_what_was_agreed(run, three):
    assert run("registry round", stdin="4\n1\ny\n2\n2\n").code == 0
    assert three() == [("ich", "ct"), (None, None), (None, None)]


def test_a_round_queries_a_diagnosis_against_the_scan(run, three):
    assert "But imaging at the bedside showed ICH" in run("registry round", stdin="3\n1\nq\n").out
    assert three()[0] == (None, None)


def test_a_slip_in_a_round_can_be_corrected_or_taken_back(run, three):
    run("registry round", stdin="5\n1\ny\nb\n4\n1\ny\n" + "8\n2\ny\nb\np\ny\nq\n")
    assert three() == [("ich", "ct"), (None, None), (None, None)]
    assert "diagnosis TIA -> pending" in run("registry show b").out


def test_a_round_leaves_a_colleagues_work_alone(three):
    cases = Round()
    seen = cases.read_case(0)
    confirm_case(find_case("a"), "ich", "ct")
    erase_case(find_case("b"))
    with pytest.raises(InputError, match=r"meanwhile become ICH \(CT\)"):
        cases.settle(seen, "lacune", "mri")
    assert find_case("a").diagnosis == "ich"
    assert [cases.read_case(place) for place in range(3)] == [None, None, find_case("c")]


def test_a_round_without_pending_cases_says_so(run):
    assert run("registry round").out == "No case awaits a diagnosis.\n"
