import pytest

from microstroke import InputError, audit
from microstroke.cohorts.case_table import read_case_table
from microstroke.cohorts.layout import Request
from microstroke.cohorts.profile import Profile
from microstroke.file_formats.table_file import TableFile
from tests.cohorts.conftest import check_draft
from tests.conftest import ROOT
from tests.helpers import read_back

TABLE = """Nr;Name;Ward;Kind;TOAST;Sex;GCS;DM1;DM2;Smoker;NewAF;Scanned
1;Invented One;A;inf;2;1;15;0;1;N;1;0
2;Invented Two;B;inf;;2.0;7;0;0;Y;0;0
3;Invented Three;B;bleed;;-9;12;0;;N;0;0
4;Invented Four;A;inf;1;1;15;0;0;N;0;1
5;Invented Five;A;bleed;3;1;15;0;0;N;0;0
"""
PROFILE = """id: Nr
site: Ward
missing: [-9]
keep: {Scanned: no}
after_scan: [NewAF]
diagnosis:
  from:
    - {column: Kind, values: {inf: ischemic, bleed: ich}}
    - {column: TOAST, values: {1: thrombosis, 2: lacune, 3: embolus}}
findings:
  sex: {column: sex, values: {1: male, 2: female}}
  consciousness: {column: GCS, values: {3..8: coma, 9..14: drowsy, 15: alert}}
  diabetes: {columns: [DM*], combine: any}
  smoking: {column: Smoker, no_may_be_missing: yes}
"""


def test_a_profile_maps_a_foreign_layout(write):
    result = audit(write("t.csv", TABLE), profile=write("p.yaml", PROFILE), by="site")
    assert read_back(result) == {
        "1": ("lacune", {"sex": "male", "diabetes": "yes", "consciousness": "alert"}),
        "2": (
            "ischemic",
            {"sex": "female", "diabetes": "no", "smoking": "yes", "consciousness": "coma"},
        ),
        "3": ("ich", {"consciousness": "drowsy"}),
    }
    assert result.table.flow.totals()["filtered"] == 1
    assert result.table.faults.rows() == [
        (6, "Kind, TOAST", "bleed, 3", "contradict each other on diagnosis")
    ]
    assert {name: count for name, (count, _) in result.subgroups.items()} == {"A": 1, "B": 2}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("column: GCS", "column: GCSS", "no column 'GCSS'; did you mean 'GCS'"),
        ("smoking: {column: Smoker", "atrial_fibrillation: {column: NewAF", "only after the scan"),
        ("smoking:", "smokng:", "did you mean smoking"),
        ("1: male", "1: mail", "give female, male"),
        ("keep:", "kep:", "did you mean keep"),
    ],
)
def test_a_faulty_profile_is_named(write, old, new, message):
    with pytest.raises(InputError, match=rf"p\.yaml, line \d+.*{message}"):
        audit(write("t.csv", TABLE), profile=write("p.yaml", PROFILE.replace(old, new)))


def test_a_drafted_profile_lists_values_and_works_once_edited(run, write):
    draft = run("audit --draft-profile", write("t.csv", TABLE)).out
    assert '"Kind": "bleed" (2), "inf" (3)' in draft and "Invented" not in draft
    assert "mostly unreadable" in run("audit t.csv --profile", write("p.yaml", draft)).err
    for meaning in ("thrombosis", "lacune", "embolus", "unknown", "male", "female"):
        draft = draft.replace(": EDIT", f": {meaning}", 1)
    assert run("audit t.csv --json --profile", write("p.yaml", draft)).json["scored"] == 3


@pytest.mark.parametrize(
    "path",
    sorted([*ROOT.glob("registry/*.csv"), *ROOT.glob("tests/**/*.csv")]),
    ids=lambda path: path.name,
)
def test_an_unedited_draft_changes_nothing(path, write, knowledge):
    check_draft(path, write, knowledge=knowledge)


def test_a_draft_keeps_boxes_causes_and_columns_of_one_name(cases, run, write):
    table = """,,,,On admission,At discharge
record_id,stroke_type,toast,pmh___af,NIHSS,NIHSS
1,ischemic,cardioembolism,1,12,3
2,tia,undetermined,0,0,0
"""
    draft = run("audit --draft-profile", write("t.csv", table)).out
    assert cases(table, draft) == {"1": "embolus atrial_fibrillation=yes nihss=12"}


def test_a_column_that_a_draft_left_out_is_no_longer_called_so_once_it_is_mapped(run, write):
    table = "id,age,Ankunft,Lyse\n1,70,2026-01-05 10:00,2026-01-05 10:40\n"
    draft = run("audit --draft-profile", write("t.csv", table)).out
    assert "left_out" in draft
    draft += "times: {arrival_time: Ankunft, needle_time: Lyse}"
    done = run("registry import t.csv --json --profile", write("p.yaml", draft)).json
    assert done["ignored_columns"] == done["notes"] == []


def test_a_draft_stops_until_its_doubt_is_settled(cases, run, write):
    table = "diagnosis,age,age\nich,70,71\n"
    draft = run("audit --draft-profile", write("t.csv", table)).out
    with pytest.raises(InputError, match=r"both give age.*delete this line"):
        cases(table, draft)
    settled = draft.partition("unsettled:")[0].replace('age: "age #1"', 'age: "age #2"')
    assert cases(table, settled) == {"1": "ich age=71"}


@pytest.mark.parametrize("written", [None, PROFILE])
def test_a_profile_can_be_stored_as_text(write, knowledge, written):
    path = write("t.csv", TABLE if written else "dx,AF,pmh___htn\nich,no,1\n")
    questionnaire = knowledge.questionnaire

    def read(profile):
        return read_case_table(
            TableFile(path), questionnaire, Request(questionnaire.findings), profile
        )

    first = read(written and Profile.parse(written, "mine"))
    again = read(Profile.parse(first.layout.profile.text, first.layout.name))
    assert again.layout.profile.text == first.layout.profile.text
    assert again.reading.columns == first.reading.columns and len(again.cases.columns) > 1


def test_a_registry_without_sah_is_not_given_sah(write):
    table = "S2StrokeType,S1Diagnosis,S1AgeOnArrival,S2CoMDiabetes,S2NewAFDiagnosis\nPIH,S,30,N,Y\nI,S,70-74,Y,Y\n,T,60,N,N\n"
    result = audit(write("t.csv", table), profile="ssnap")
    assert read_back(result) == {
        "1": ("ich", {"age": "30"}),
        "2": ("ischemic", {"age": "72", "diabetes": "yes"}),
    }
    assert not result.replay.chances[4].any() and "provisional" in result.notes[0]


def test_res_q_causes_come_from_separate_columns(write):
    table = "subject_id,stroke_type,age,etiology_large_artery,etiology_cardioembolism\n"
    table += "a,ischemic,70,False,True\nb,ischemic,70,True,True\nc,intracerebral hemorrhage,70,,\n"
    cases = read_back(audit(write("t.csv", table), profile="res-q"))
    assert [label for label, _ in cases.values()] == ["embolus", "ischemic", "ich"]


RAW = """record_id,redcap_event_name,redcap_repeat_instrument,age,nihss,history___htn,history___af,baseline_complete,diagnosis,outcome_complete
1,admission,,70,12,1,0,2,,
1,day_90,,,3,,,,embolus,2
2,admission,,,,0,0,0,,
2,admission,vitals,60,,,,,,
2,day_90,,,1,,,,ich,2
"""
LABELS = """Record ID,Event Name,Repeat Instrument,Age,NIHSS,History (choice=Hypertension),History (choice=Atrial fibrillation),Complete?,Diagnosis,Complete?
1,Admission,,70,12,Checked,Unchecked,Complete,,
1,Day 90,,,3,,,,Embolus,Complete
2,Admission,,,,Unchecked,Unchecked,Incomplete,,
2,Admission,Vitals,60,,,,,,
2,Day 90,,,1,,,,ICH,Complete
"""


@pytest.mark.parametrize("export", [RAW, LABELS], ids=["raw", "labels"])
def test_redcap_exports(write, export):
    result = audit(write("t.csv", export), strict=True)
    assert read_back(result) == {
        "1": (
            "embolus",
            {"age": "70", "hypertension": "yes", "atrial_fibrillation": "no", "nihss": "12"},
        ),
        "2": ("ich", {"age": "60"}),  # neither the untouched form nor the follow-up NIHSS
    }
    assert result.table.flow.totals()["duplicate"] == 3


@pytest.mark.parametrize(
    ("file", "profile", "rows", "labels"),
    [
        ("ist.csv", "ist", 9256, {"hemorrhagic": 273}),
        ("soop.tsv", "soop", 743, {"thrombosis": 118, "embolus": 74, "lacune": 51}),
        ("nhamcs-strokes.csv", "nhamcs", 649, {"sah": 20}),
        ("nhds-strokes.csv", "nhds", 2172, {"ich": 270}),  # and one child
        ("published-cases.csv", None, 62, {"sah": 14}),
    ],
)
def test_the_real_files(real_data, file, profile, rows, labels):
    result = audit(real_data / file, profile=profile)
    totals = result.table.flow.totals()
    assert totals.pop("read") == sum(totals.values()) == rows
    assert {name: sum(result.confusion[name].values()) for name in labels} == labels


def test_a_checkbox_under_another_question_is_no_finding(write):
    table = "Record ID,Age,Family history (choice=AF),Discharge medication (choice=Anticoagulant),Diagnosis\n1,70,Checked,Checked,ich\n"
    result = audit(write("t.csv", table))
    assert (
        read_back(result) == {"1": ("ich", {"age": "70"})} and len(result.table.unused_columns) == 2
    )


def test_a_patients_rows_are_read_and_filtered_together(write):
    table = """site,record_id,redcap_event_name,age,headache,nihss,ct,diagnosis,confirmed_by
A,1,baseline_arm_1,70,yes,,no,,
A,1,discharge_arm_1,,,30,,ich,ct
A,2,entry_arm_2,60,no,,no,lacune,
A,3,baseline_arm_1,12,no,,no,,
A,3,discharge_arm_1,,,,,sah,ct
A,4,baseline_arm_1,50,no,,yes,,
A,4,discharge_arm_1,,,,,embolus,Clinical only
"""
    expected = {
        "1": ("ich", {"age": "70", "headache": "yes"}),
        "2": ("lacune", {"age": "60", "headache": "no"}),
    }
    assert read_back(audit(write("t.csv", table))) == expected
    profile = "id: record_id\nkeep: {ct: no}\ndiagnosis: diagnosis\nfindings: {age: age, headache: headache}"
    assert read_back(audit("t.csv", profile=write("p.yaml", profile))) == expected


def test_a_draft_lists_nothing_that_identifies_a_patient(run, write):
    table = "Name,Born,Kind\n" + "Invented One,1950-03-04,inf\n" * 2
    draft = run("audit --draft-profile", write("t.csv", table)).out
    assert "Invented" not in draft and "1950" not in draft and '"inf" (2)' in draft


WARD = "id,dx,Age,Admitted,BP\na,ich,70,2026-01-05,180/110\nb,ich,89+,2026-01-31 23:00,150\nc,sah,72 y,2026-02-01,-9\nd,ich,40,5 Jan,\n"


def ward_audit(write, more):
    profile = write("p.yaml", f"diagnosis: dx\nmissing: [-9]\n{more}")
    return audit(write("ward.csv", WARD), profile=profile)


def test_keep_reads_ages_as_the_finding_does_and_the_files_own_id_is_used(write):
    assert list(read_back(ward_audit(write, "findings: {age: Age}\nkeep: {Age: 65..120}"))) == [
        "a",
        "b",
        "c",
    ]


def test_keep_takes_a_span_of_dates_and_lists_those_it_cannot_compare(write):
    result = ward_audit(write, "findings: {age: Age}\nkeep: {Admitted: 2026-01-01..2026-01-31}")
    assert list(read_back(result)) == ["a", "b"] and result.table.faults["value"].to_list() == [
        "5 Jan"
    ]


@pytest.mark.parametrize(
    ("test", "message"), [("'>=65'", "keeps no row"), ("90..60", "from the lower end")]
)
def test_a_keep_that_is_not_understood_is_refused(write, test, message):
    with pytest.raises(InputError, match=message):
        ward_audit(write, f"findings: {{age: Age}}\nkeep: {{Age: {test}}}")


def test_both_pressures_come_from_one_column(write, run):
    result = ward_audit(write, "findings: {blood_pressure: BP}")
    assert read_back(result)["a"][1] == {"systolic_bp": "180", "diastolic_bp": "110"}
    assert result.table.faults.is_empty()
    assert 'blood_pressure: "BP"' in run("audit ward.csv --draft-profile").out


@pytest.mark.parametrize(
    "header",
    [
        "subject_id,gender,sys_blood_pressure,etiology_small_vessel,etiology_other",
        "case_id,sex,systolic_pressure,stroke_etiology_lacunar,stroke_etiology_other",
    ],
)
def test_both_layouts_of_res_q(audited, cases, header):
    table = f"""{header},stroke_type,before_onset_warfarin,before_onset_apixaban,before_onset_any_anticoagulant
a,male,190,,,intracerebral hemorrhage,False,True,
b,male,150,True,False,ischemic,False,False,False
c,male,150,False,False,ischemic,False,False,
d,male,150,False,True,ischemic,,,
e,male,150,,,stroke mimics,,,
"""
    assert cases(table, "res-q", strict=True) == {
        "a": "ich anticoagulant=yes sex=male systolic_bp=190",
        "b": "lacune anticoagulant=no sex=male systolic_bp=150",
        "c": "ischemic sex=male systolic_bp=150",
    }
    assert audited(table, "res-q").replay.warned[0]


def test_a_profile_is_suggested_only_if_it_reads_more(run, write):
    table = write("t.csv", "stroke_type,age\n1,70\n2,60\n")
    assert "res-q" not in run("audit", table).err


def test_ssnaps_minus_one_is_unknown_and_so_is_a_sum_that_lacks_an_item(cases):
    table = (
        "S2StrokeType,S2NihssArrival,S2NihssArrivalLoc,S2NihssArrivalAtaxia\nI,9,0,1\nPIH,3,3,-1\n"
    )
    assert cases(table, "ssnap", strict=True) == {
        "1": "ischemic consciousness=alert nihss=9",
        "2": "ich consciousness=coma",
    }


def test_nhds_codes_mean_what_they_mean_elsewhere(cases):
    table = "age_unit,age,sex,dx01,dx02,dx10\nyears,70,male,43311,42732,\n"
    assert cases(table, "nhds")["1"].startswith("ischemic age=70 atrial_fibrillation=yes")


def test_a_list_of_late_diagnoses_confirms_its_cases(run, write):
    run("registry import --site A", write("a.csv", "MRN,age,diagnosis\n1,70,\n2,60,\n"))
    late = write("b.csv", "MRN,Diagnosis\n1,ICH\n")
    assert run("registry import --site A --json", late).json["confirmed"] == 1
    assert run("audit", late).code == 2
    late = write("c.csv", "MRN,Diagnosis,Kommentar\n2,lacune,per Post\n")
    assert "a profile is needed" in run("registry import --site A", late).err
    draft = write("p.yaml", run("audit --draft-profile", late).out)
    assert run("registry import --site A --json --profile", draft, late).json["confirmed"] == 1
    assert run("audit --json").json["coverage"]["age"] == 2
