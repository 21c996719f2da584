import pytest

from microstroke import InputError


def with_events(first, second):
    """The first patient has only the later event, so it is the first that the file names."""
    return f"""record_id,redcap_event_name,age,sbp,diagnosis
1,{second},,130,lacune
2,{first},58,221,
2,{second},,135,ich
"""


@pytest.mark.parametrize(
    "events",
    [
        ("admission_arm_1", "discharge_arm_1"), ("visit_1_arm_1", "visit_2_arm_1"), ("t0", "t1"),
        ("zulu_arm_1", "alpha_arm_1"), ("Aufnahme", "Entlassung"), ("day_1", "day_90"),
        ("Exam 2 (Arm 1: Stroke)", "Exam 10 (Arm 1: Stroke)"), ("baseline", "neuro_exam"),
        ("Visit A", "Second exam"), ("Visit A", "Visit B exam"), ("ambulance", "neuro_exam"),
    ],
)  # fmt: skip
def test_findings_come_from_the_bedsides_event_and_the_rest_is_counted(cases, run, write, events):
    assert cases(with_events(*events)) == {"2": "ich age=58 systolic_bp=221"}
    result = run("audit --json", write("t.csv", with_events(*events))).json
    assert result["file"]["events_used"] == {events[0]: 2}
    assert result["file"]["values_set_aside"] == {events[1]: 2}
    said = " ".join(run("audit t.csv").out.split())
    assert f"taken from '{events[0]}'. Values set aside: 2, from '{events[1]}'" in said


def test_events_of_unclear_order_stop_the_run_until_a_profile_chooses(cases):
    table = with_events("red", "green") + "3,green,70,150,sah\n3,red,70,160,\n"
    with pytest.raises(InputError, match="which of the events 'green', 'red' was at the bedside"):
        cases(table)
    profile = "keep: {redcap_event_name: green}\ndiagnosis: diagnosis\nfindings: {systolic_bp: sbp}"
    assert cases(table, profile)["3"] == "sah systolic_bp=150"


def test_each_finding_has_its_best_event_and_no_gap_is_filled_from_a_worse(cases):
    table = """record_id,redcap_event_name,age,sbp,diagnosis
1,enrolment_arm_1,70,150,
1,admission_arm_1,,200,ich
2,enrolment_arm_1,60,140,
2,admission_arm_1,,,sah
"""
    assert cases(table) == {"1": "ich age=70 systolic_bp=200", "2": "sah age=60"}


def test_a_slip_or_a_child_in_rows_that_do_not_count_changes_nothing(cases):
    table = """record_id,redcap_repeat_instrument,redcap_repeat_instance,age,sbp,diagnosis
1,,,70,200,ich
1,family_members,1,9,,sah
1,follow_up,1,,refused,
"""
    assert cases(table, strict=True) == {"1": "ich age=70 systolic_bp=200"}


REPEATS = "record_id,redcap_repeat_instrument,redcap_repeat_instance,sex,age,sbp,diagnosis\n"


@pytest.mark.parametrize("form", ["admission", "stroke_event", "index_stroke_record"])
def test_two_admissions_are_two_cases(cases, form):
    rows = f"1,,,f,,,\n1,{form},1,,70,,lacune\n1,{form},2,,73,205,embolus\n"
    assert cases(REPEATS + rows, strict=True) == {
        "1": "lacune age=70 sex=female",
        "1#2": "embolus age=73 sex=female systolic_bp=205",
    }


@pytest.mark.parametrize(
    "rows",
    [
        "1,crf,1,,70,,lacune\n1,crf,2,,,205,embolus\n",
        "1,,,f,,,ich\n1,admission,1,,70,,\n1,admission,2,,73,205,\n",
    ],
)
def test_strokes_that_cannot_be_told_apart_are_a_fault(audited, rows):
    result = audited(REPEATS + rows + "2,,,m,60,,sah\n")
    assert result.ids.to_list() == ["2"] and "several strokes" in result.table.faults["problem"][0]


def test_two_causes_in_a_patients_events_are_not_blended(audited):
    table = "id,redcap_event_name,age,diagnosis\n1,admission,70,lacune\n1,discharge,72,embolus\n"
    result = audited(table)
    assert result.scored == 0 and "rows disagree" in result.table.faults["problem"][0]


@pytest.mark.parametrize("event", ["recurrent_stroke", "readmission", "admission_2", "sae"])
def test_another_strokes_diagnosis_is_not_paired_with_the_first_findings(cases, event):
    rows = f"1,admission_1,150,lacune\n1,{event},220,ich\n2,admission_1,140,\n2,{event},210,ich\n"
    assert cases("id,redcap_event_name,sbp,diagnosis\n" + rows) == {"1": "lacune systolic_bp=150"}


@pytest.mark.parametrize(
    "events",
    [
        ("ed", "baseline"), ("hyperacute", "ward_admission"), ("admission", "premorbid_baseline"),
        ("emergency_department", "admission"), ("admission", "baseline"), ("triage", "icu_admission"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("step", [1, -1])
def test_findings_come_from_the_first_contact(cases, events, step):
    rows = [f"1,{events[0]}_arm_1,220,no,\n", f"1,{events[1]}_arm_1,130,yes,ich\n"][::step]
    table = "id,redcap_event_name,sbp,anticoagulant,diagnosis\n" + "".join(rows)
    assert cases(table) == {"1": "ich anticoagulant=no systolic_bp=220"}


def test_an_unknown_event_with_signs_before_the_admission_stops_the_run(cases):
    header = "id,redcap_event_name,age,sbp,diagnosis\n"
    with pytest.raises(InputError, match="which of the events 'schockraum', 'baseline' was at"):
        cases(header + "1,schockraum,70,220,\n1,baseline,,130,ich\n")
    table = header + "1,consent,70,,\n1,baseline,,130,ich\n"
    assert cases(table) == {"1": "ich age=70 systolic_bp=130"}


def test_only_the_first_of_repeated_readings_counts(cases):
    rows = "1,,,f,,,ich\n1,vitals,2,,,140,\n1,vitals,1,,,221,\n2,,,m,,,sah\n2,vitals,1,,,,\n2,vitals,2,,,140,\n"
    assert cases(REPEATS + rows) == {"1": "ich sex=female systolic_bp=221", "2": "sah sex=male"}


def test_a_list_of_drugs_that_contradicts_itself_is_no_answer(audited):
    header = "id,redcap_repeat_instrument,redcap_repeat_instance,age,anticoagulant,diagnosis\n"
    result = audited(header + "1,,,70,,ich\n1,drugs,1,,0,\n1,drugs,2,,1,\n")
    assert list(result.cases.answers()) == ["age"] and result.table.faults.height == 1


def test_the_id_is_the_first_column(cases):
    table = "stroke_no,redcap_repeat_instrument,redcap_repeat_instance,patient_id,sbp,diagnosis\n"
    table += "101,,,H5,,lacune\n101,vitals,1,,182,\n"
    profile = "diagnosis: diagnosis\nfindings: {systolic_bp: sbp}"
    assert cases(table) == cases(table, profile) == {"101": "lacune systolic_bp=182"}
    flat = "stroke_no,patient_id,age,diagnosis,main_complete\n1,H5,70,ich,2\n2,H5,72,sah,2\n"
    assert list(cases(flat)) == ["1", "2"]


def test_two_projects_are_kept_apart_and_a_moved_patient_is_one(cases):
    header = "record_id,redcap_event_name,hospital,age,diagnosis\n"
    moved = "1,admission,North,70,\n1,discharge,South,,ich\n"
    assert cases(header + moved) == {"1": "ich age=70"}
    both = "1,admission,North,70,\n1,discharge,,,ich\n1,admission,South,50,\n1,discharge,,,sah\n"
    assert cases(header + both) == {"North/1": "ich age=70", "South/1": "sah age=50"}


BOXES = "diagnosis: diagnosis\nfindings:\n  age: age\n  hypertension: {column: hx___htn, values: {1: yes, '*': no, '': no}}"


@pytest.mark.parametrize("profile", [None, BOXES])
@pytest.mark.parametrize(
    "box", ["hx___unk", "hx____99", "hx___99", "hx___nask", "hx___unable_to_obtain_history"]
)
def test_a_ticked_unknown_makes_the_unticked_boxes_unknown(cases, profile, box):
    table = f"record_id,age,hx___htn,{box},diagnosis\n1,70,0,1,ich\n2,70,0,0,ich\n3,70,1,1,ich\n"
    assert list(cases(table, profile).values()) == [
        "ich age=70", "ich age=70 hypertension=no", "ich age=70 hypertension=yes",
    ]  # fmt: skip


def test_a_question_with_a_box_for_none_is_unanswered_until_one_is_ticked(cases):
    table = "Record ID,Age,History (choice=AF),History (choice=None of the above),Diagnosis\n"
    table += "1,70,Unchecked,Unchecked,ich\n2,70,Unchecked,Checked,ich\n"
    assert list(cases(table).values()) == ["ich age=70", "ich age=70 atrial_fibrillation=no"]


@pytest.mark.parametrize("profile", [None, BOXES])
@pytest.mark.parametrize("field", ["0,1", "no,yes"])
def test_an_untouched_form_is_unknown_and_a_field_is_no_status(cases, profile, field):
    no, yes = field.split(",")
    table = "record_id,age,hx___htn,ecg_complete,diagnosis,baseline_complete\n"
    table += f"1,70,0,{no},ich,2\n2,70,0,{yes},ich,0\n"
    assert list(cases(table, profile).values()) == ["ich age=70 hypertension=no", "ich age=70"]


@pytest.mark.parametrize(
    "code",
    [
        "NI",
        "INV",
        "NAVU",
        "MSK",
        "OTH",
        "QI",
        "NP",
        "Not asked",
        "Not present (NP)",
        "Masked (MSK)",
    ],
)
def test_missing_data_codes_and_their_labels_are_unknown(cases, code):
    table = f"record_id,age,sex,headache,sbp,gcs,diagnosis,confirmed_by\n1,70,{f'{code},' * 4}ich,{code}\n"
    assert cases(table, strict=True) == {"1": "ich age=70"}
