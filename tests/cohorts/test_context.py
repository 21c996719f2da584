"""The words around a value decide, by one rule, whether it is a bedside finding."""

import io

import pandas as pd
import pyreadstat
import pytest

from microstroke import InputError
from tests.file_formats.workbooks import make_workbook, rows_of

pytestmark = pytest.mark.usefixtures("loader_in_process")


def as_heading(words, _):
    return f"Patient,,,{words},\nid,diagnosis,age,anticoagulant,bed\n1,ich,70,yes,4\n"


def as_merged_heading(words, _):
    def merge(book):
        book.worksheets()[0].merge_range("A1:C1", "Patient")
        book.worksheets()[0].merge_range("D1:E1", words)

    return make_workbook(merge, Cases=rows_of(as_heading(words, _)))


def as_question(words, _):
    return f"id,diagnosis,age,{words} (choice=Anticoagulant)\n1,ich,70,Checked\n"


def as_event(words, _):
    return f"id,Event Name,diagnosis,age,anticoagulant\n1,Arrival,ich,70,\n1,{words},,,yes\n"


def as_repeating_form(words, _):
    header = "id,Repeat Instrument,Repeat Instance,diagnosis,age,anticoagulant"
    return f"{header}\n1,,,ich,70,\n1,{words},1,,,yes\n"


def as_form(words, _):
    form = "_".join(words.lower().split())
    return f"id,diagnosis,age,main_complete,anticoagulant,{form}_complete\n1,ich,70,2,yes,2\n"


def as_own_name(words, _):
    return f"id,diagnosis,age,Anticoagulant ({words})\n1,ich,70,yes\n"


def as_variable_label(words, folder):
    frame = pd.read_csv(io.StringIO("id,diagnosis,age,anticoagulant\n1,ich,70,yes"))
    pyreadstat.write_sav(
        frame, folder / "t.sav", column_labels={"anticoagulant": f"Warfarin, {words}"}
    )
    return (folder / "t.sav").read_bytes()


WAYS = [as_heading, as_merged_heading, as_question, as_event, as_repeating_form, as_form, as_own_name, as_variable_label]  # fmt: skip
ELSEWHERE = [
    "Family history", "Mother", "At discharge", "Discharge medication", "Follow-up", "Day 7",
    "3 months", "24h", "90-day outcome", "Complications on the ward", "After thrombolysis",
    "Secondary prevention", "Bei Entlassung",
]  # fmt: skip


@pytest.mark.parametrize("way", WAYS)
def test_a_relatives_or_a_later_value_is_never_a_finding(cases, tmp_path, way):
    # With the drug's own name, as in "Anticoagulant treatment", that word says nothing more.
    for words in (
        ELSEWHERE if way in (as_own_name, as_variable_label) else [*ELSEWHERE, "Treatment"]
    ):
        assert cases(way(words, tmp_path)) == {"1": "ich age=70"}, words


@pytest.mark.parametrize("way", WAYS)
def test_a_value_on_arrival_is_read(cases, tmp_path, way):
    for words in ["On admission", "Baseline", "Day 0"]:
        assert cases(way(words, tmp_path)) == {"1": "ich age=70 anticoagulant=yes"}, words


@pytest.mark.parametrize("way", [as_question, as_event])
def test_words_that_are_not_understood_leave_the_value_out_and_are_named(audited, tmp_path, way):
    result = audited(way("Zulu", tmp_path))
    assert "anticoagulant" not in result.cases.answers()
    assert any("Zulu" in note for note in result.notes)


@pytest.mark.parametrize("way", [as_heading, as_merged_heading])
def test_a_heading_that_is_not_understood_stops_the_run(cases, way):
    with pytest.raises(InputError, match="above 'Zulu / anticoagulant' are not understood"):
        cases(way("Zulu", None))
    profile = "diagnosis: diagnosis\nfindings: {anticoagulant: anticoagulant}"
    assert cases(way("Zulu", None), profile) == {"1": "ich anticoagulant=yes"}
    assert cases(way("Section B", None)) == {"1": "ich age=70 anticoagulant=yes"}


def test_past_history_gives_lasting_conditions_but_no_symptom_at_onset(cases):
    table = "Patient,,Past medical history,,Symptoms,\nid,diagnosis,HTN,Seizure,Headache,Vomiting\n"
    assert cases(table + "1,ich,y,y,y,n\n") == {
        "1": "ich headache=yes hypertension=yes vomiting=no"
    }


def test_a_columns_own_name_may_say_when(cases, run, write):
    table = "diagnosis,NIHSS at discharge,adm_nihss,Level of consciousness on arrival,sbp_24h\n"
    table += "ich,2,19,drowsy,130\n"
    assert cases(table) == {"1": "ich consciousness=drowsy nihss=19"}
    said = " ".join(run("audit", write("t.csv", table)).out.split())
    assert "Left out (later than the bedside): 'NIHSS at discharge', 'sbp_24h'" in said


TWO_TIMES = """ID,Age,Admission,,,Discharge,,
,,Diagnosis,NIHSS,SBP,Diagnosis,NIHSS,SBP
1,70,ischemic,19,210,ich,4,130
"""


def test_the_same_names_under_two_headings_are_told_apart(cases):
    assert cases(TWO_TIMES) == {"1": "ich age=70 nihss=19 systolic_bp=210"}
    profile = "diagnosis: Discharge / Diagnosis\nfindings: {nihss: NIHSS, age: Age}"
    assert cases(TWO_TIMES, profile) == {"1": "ich age=70 nihss=19"}


def test_a_name_may_be_split_over_two_rows(cases):
    table = "ID,Diagnosis,BP,,NIHSS,,GCS,,\n,,Systolic,Diastolic,Admission,Day 7,E,V,M\n"
    assert cases(table + "1,ich,210,120,19,4,2,2,4\n") == {
        "1": "ich consciousness=coma diastolic_bp=120 gcs=8 nihss=19 systolic_bp=210"
    }


def test_a_header_may_have_three_rows_and_a_heading_one_column(audited, cases):
    table = "ID,Diagnosis,Sex,Exam,,,,Family history\n,,,On arrival,,At 24 h,,\n,,,NIHSS,SBP,NIHSS,SBP,DM\n"
    table += "1,ich,f,20,200,5,130,y\n"
    assert cases(table, strict=True) == {"1": "ich nihss=20 sex=female systolic_bp=200"}
    assert audited("ID,Diagnosis,Sex,History\n,,,HTN\n1,ich,f,y\n").coverage["hypertension"] == 1


def test_a_profile_maps_a_later_column_only_by_its_whole_name(cases):
    table, profile = (
        as_heading("At discharge", None),
        "diagnosis: diagnosis\nfindings:\n  anticoagulant: ",
    )
    with pytest.raises(
        InputError, match="'At discharge / anticoagulant' is later than the bedside"
    ):
        cases(table, profile + "anticoagulant")
    assert cases(table, profile + "At discharge / anticoagulant") == {"1": "ich anticoagulant=yes"}


@pytest.mark.parametrize(
    "title",
    [
        "Discharges in 2026,,,", "Discharges, ward 3", "Period:,3 months,,", "Hospital,North,,",
        ",,Ward seven,", "Stroke audit,,,2026-03-01", "Q1,Q2,Q3,Q4", "Follow-up,,,\n,,,",
        ",,Mother Teresa Hospital,", ",,Holy Family stroke registry,", ",,Thrombolysis audit 2025,",
        ",,Stroke discharges,", "Stroke audit,,Discharge date:,2025-01-01", "St Mary Hospital,,,Page 1 of 1",
        "Required,Required,Optional,Optional", "Pflicht,Frei,Frei,Pflicht", "Made by,,A Clerk,\n,,,",
        "Deaths,4,,\nOutcome,Discharged,,\n,,,",
    ],
)  # fmt: skip
def test_a_title_above_the_header_is_no_heading(cases, title):
    table = f"{title}\nid,diagnosis,headache,sbp\n1,ich,yes,200\n"
    assert cases(table) == {"1": "ich headache=yes systolic_bp=200"}


def test_a_first_patient_is_not_taken_for_part_of_the_header(audited):
    assert audited("id,diagnosis,rhythm,,sex\nA,ich,AF,headache,f\nB,sah,,,m\n").scored == 2


OTHER_TIMES_OR_DENIALS = [
    "Befund nach Lyse", "Exploración a las 24 horas", "Status on leaving hospital", "Last assessment",
    "Examination 6/52", "BP target", "Previous admission", "Medication given in ED", "Acute medication",
    "Symptoms absent", "Symptoms the patient denies", "Signs not assessable", "Residual symptoms",
    "Medications stopped on admission", "Examination 2", "ICU admission", "Exam when transferred",
    "Hospital stay", "T1",
]  # fmt: skip


@pytest.mark.parametrize("way", [as_heading, as_question, as_own_name, as_variable_label])
def test_one_word_that_is_not_understood_keeps_a_value_out(cases, tmp_path, way):
    for words in OTHER_TIMES_OR_DENIALS:
        try:
            assert cases(way(words, tmp_path)) == {"1": "ich age=70"}, words
        except InputError as error:
            assert "are not understood" in str(error) and error.field == "profile", words


@pytest.mark.parametrize("way", [as_heading, as_question])
def test_a_drug_that_was_taken_already_is_read(cases, way):
    for words in [
        "Current treatment", "Tratamiento previo", "Traitement habituel", "Anticoagulant therapy",
        "Pre-stroke medication", "Medication on admission", "2. Drug history",
        "Which of the following was the patient taking? (tick all that apply)",
    ]:  # fmt: skip
        assert cases(way(words, None)) == {"1": "ich age=70 anticoagulant=yes"}, words


def test_a_columns_own_name_may_name_the_drug_or_the_onset(cases):
    table = "diagnosis,Anticoagulant therapy,Vomiting after onset,Diabetes therapy,Antiplatelet after onset\n"
    assert cases(table + "ich,y,y,n,y\n") == {"1": "ich anticoagulant=yes vomiting=yes"}


@pytest.mark.parametrize(
    ("words", "found"),
    [("Pre-thrombolysis", " nihss=19"), ("Previous stroke", ""), ("Premorbid baseline", "")],
)
def test_a_measurement_from_before_this_stroke_is_left_out(cases, words, found):
    table = f"Patient,,,{words}\nid,diagnosis,age,nihss\n1,ich,70,19\n"
    assert cases(table) == {"1": f"ich age=70{found}"}


@pytest.mark.parametrize(
    "top",
    [
        "Patient:,,,Family history:,,At discharge:\n{names}",
        "Patient,,,Family history,,At discharge\n,,,,,\n{names}",
        "Patient,,,Family history,,At discharge\nEnter one row per patient,,,,,\n{names}",
        "Stroke audit,,,,,\n,,,,,\n,,,Family history,,\n,,,,,\n{names}",
        "{names}\n,years,,(family),(family),at discharge",
    ],
)
@pytest.mark.parametrize("is_workbook", [False, True])
def test_a_heading_counts_however_it_is_laid_out(cases, top, is_workbook):
    table = top.format(names="id,age,diagnosis,htn,dm,sbp") + "\n1,70,ich,y,y,130\n"
    table = make_workbook(Cases=rows_of(table)) if is_workbook else table
    assert cases(table, strict=True) == {"1": "ich age=70"}


def test_a_heading_over_a_spacer_or_beside_a_merged_one_reaches_its_columns(cases):
    table = "Patient,,,Family history,,\nid,age,diagnosis,,htn,dm\n1,70,ich,,y,y\n"
    book = make_workbook(
        lambda book: book.worksheets()[0].merge_range("A1:C1", "Patient"), Cases=rows_of(table)
    )
    assert cases(table) == cases(book) == {"1": "ich age=70"}


def test_a_lone_text_over_the_age_is_a_title(cases):
    table = ",St Elsewhere,,\nid,age,diagnosis,sbp\n1,70,ich,200\n"
    assert cases(table) == {"1": "ich age=70 systolic_bp=200"}


def test_a_lone_heading_that_is_not_understood_stops_the_run(cases):
    with pytest.raises(InputError, match="'Przy wypisie / sbp' are not understood"):
        cases(",,,Przy wypisie\nid,age,diagnosis,sbp\n1,70,ich,130\n")


def test_a_study_leaves_out_what_stands_under_a_later_heading(run, write):
    rows = "".join(
        f"{n},{50 + n % 37},{'ich' if n % 2 else 'lacune'},{n % 2 * 9}\n" for n in range(60)
    )
    table = write("t.csv", "Patient:,,,At discharge:\n,,,\nid,age,diagnosis,nihss\n" + rows)
    assert "'At discharge: / nihss'" in run("study --json --models logistic", table).out


@pytest.mark.parametrize("drugs", ["Treatment", "Medication", "Current treatment"])
def test_risk_reads_what_a_person_takes_under_plain_headings(run, write, drugs):
    table = "age,sex,sbp,tc_mg_dl,hdl_mg_dl,diabetes,smoking,bp_treatment,statin,egfr\n60,m,150,200,45,n,n,y,n,80\n"
    plain = run("risk --json", write("a.csv", f"A title\n{table}")).json
    headed = f"Patient,,Examination,Fats,,Risk factors,,{drugs},,Renal function\n{table}"
    assert run("risk --json", write("b.csv", headed)).json == plain
    assert plain["unused_columns"] == []


@pytest.fixture
def labelled(tmp_path):
    """Returns an SPSS file of one patient, with a 1 in a variable that has this label."""

    def labelled(name, label):
        frame = pd.DataFrame({"diagnosis": ["ich"], "age": [70], name: [1]})
        pyreadstat.write_sav(frame, tmp_path / "t.sav", column_labels={name: label})
        return (tmp_path / "t.sav").read_bytes()

    return labelled


@pytest.mark.parametrize(
    ("name", "label", "answer"),
    [
        ("anticoagulant", "Anticoagulant therapy", "yes"), ("vomiting", "Vomiting after onset", "yes"),
        ("seizure", "Seizure (witnessed by family)", "yes"), ("headache", "Headache within 2 hours of onset", "yes"),
        ("smoking", "Smoked in the last 12 months", "yes"), ("diabetes", "Diabetes (diet or insulin)", "yes"),
        ("hypertension", "Hypertension (0=yes, 1=no)", "no"), ("diabetes", "Diabetes 1=no 2=yes", "no"),
        ("aphasia", "Aphasia (1=yes)", "yes"), ("sex", "Geschlecht (1 = female; 2 = male)", "female"),
    ],
)  # fmt: skip
def test_a_variable_is_read_as_its_label_says(cases, labelled, name, label, answer):
    assert cases(labelled(name, label)) == {"1": f"ich age=70 {name}={answer}"}


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("af", "Amaurosis fugax"), ("hf", "Hip fracture"), ("headache", "No headache"),
        ("hypertension", "Hypertension (0=yes)"), ("hypertension", "Pulmonary hypertension"),
    ],
)  # fmt: skip
def test_a_label_that_says_something_else_stops_the_run(cases, labelled, name, label):
    with pytest.raises(InputError, match="are not understood"):
        cases(labelled(name, label))
