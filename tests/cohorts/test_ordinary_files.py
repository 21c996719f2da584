"""Tables as hospitals and databases really write them give the result of a clean one."""

import gzip

import pytest

from microstroke import InputError
from microstroke.cohorts.diagnoses import Diagnosis
from tests.file_formats.workbooks import make_workbook, rows_of

CLEAN = "id,diagnosis,age,systolic_bp\n101,ich,71,190\n102,lacune,64,\n"
READ = {"101": "ich age=71 systolic_bp=190", "102": "lacune age=64"}
DIAGNOSES = {
    "ischemic": "L MCA infarct|Rt. PCA territory infarction|Haemorrhagic infarct|Hirninfarkt"
    "|Infarct with haemorrhagic transformation|AVC ischémique|Mediainfarkt links|ischaemic CVA"
    "|Large vessel occlusion|I63.9; G40.9|lacunar/embolic|I63.9 L MCA infarct",
    "embolus": "R MCA infarct, cardioembolic|kardioembolischer Hirninfarkt",
    "lacune": "left thalamic lacunar infarct on MRI",
    "ich": "R basal ganglia ICH|ICB links|hypertensive intracerebral haemorrhage",
    "sah": "Aneurysmal SAH|SAB",
    "hemorrhagic": "Cerebellar bleed|Hirnblutung|ICH and SAH",
    "mimic": "Migraine|G43.1|G40.9|G43.1 Migraine with aura|346.00|Todd's paresis|Mimic (seizure)",
    "other": "SDH|acute subdural haematoma|Traumatic SAH",
    "unknown": "CVA|TBC|Awaiting MRI|MRI pending|POCS|L MCA stroke|Schlaganfall",
    None: "old infarct|no bleed|GI bleed|ICH or infarct|ICH/infarct|TIA/stroke|ICH TBC|MRI|left"
    "|migraine/stroke|probable infarct|?ICH|G43.1 V|G43.1; I63.9 V|infarct excluded|I10",
}


@pytest.mark.parametrize("label", DIAGNOSES)
def test_everyday_diagnoses(label):
    reader = Diagnosis("diagnosis", "diagnosis", frozenset())

    def read(text):
        try:
            return reader.write(reader.read(text))
        except InputError:
            return None

    texts = DIAGNOSES[label].split("|")
    assert {text: read(text) for text in texts} == dict.fromkeys(texts, label)


@pytest.mark.parametrize("column", ["ICD-10", "Diagnosis 2"])
def test_a_condition_beside_a_stroke_contradicts_nothing(cases, column):
    assert cases(f"diagnosis,{column},age\nich,G40.9,70\n") == {"1": "ich age=70"}


@pytest.mark.parametrize(
    "header",
    ["Hosp No,Diagnosis,Age,M/F,Anticoag", "Fallnr,Hauptdiagnose,Alter,Geschlecht,Antikoagulation"],
)
def test_everyday_column_names(cases, header):
    assert cases(f"{header}\nA1,I61.0,70,w,ja\nA2,I63.4,80,m,nein\n", strict=True) == {
        "A1": "ich age=70 anticoagulant=yes sex=female",
        "A2": "embolus age=80 anticoagulant=no sex=male",
    }


@pytest.mark.parametrize(
    "table",
    [
        "id,diagnosis,age,Raucher\n1,ich,70,früher\n2,ich,70,früher\n",
        "id,diagnosis,age,Alter\n1,ich,70,71\n",
        ",,,Akut gegeben\nid,diagnosis,age,Anticoag\n1,ich,70,ja\n",
    ],
)
def test_a_further_name_stops_no_run(audited, cases, table):
    assert cases(table, strict=True)["1"] == "ich age=70"
    assert "Left out" in audited(table).table.notes[0]


def test_a_number_for_each_hospital_is_no_id(cases):
    assert list(cases("Hosp No,diagnosis,age\n" + "7,ich,70\n" * 3)) == ["1", "2", "3"]


def test_the_day_of_birth_gives_the_age_unless_that_is_in_doubt(audited, cases):
    table = "DOB,admitted,diagnosis,headache\n"
    rows = (
        "15/03/1946,2026-03-14,ich,no\n14/03/46,2026-03-14,sah,no\n20/01/2020,2026-03-14,ich,no\n"
    )
    assert cases(table + rows) == {"1": "ich age=79 headache=no", "2": "sah age=80 headache=no"}
    rows = "02/01/1946,2026-03-14,ich,no\n02/06/1946,2026-03-14,sah,no\nsoon,2026-03-14,ich,no\n"
    assert list(cases(table + rows).values()) == [
        "ich age=80 headache=no",
        "sah headache=no",
        "ich headache=no",
    ]
    assert audited(table + rows, strict=True).table.notes[0].endswith("unclear: 2.")


def test_a_column_of_units_is_followed(audited, cases):
    rows = "ich,71,years\nich,30,months\nich,21,days\nsah,66,\nsah,50,Y\n"
    table = f"diagnosis,age,Age unit\n{rows}"
    assert cases(table) == {"1": "ich age=71", "4": "sah age=66", "5": "sah age=50"}
    assert audited(table).table.flow.reasons() == {"filtered": {"under 18: adults only": 2}}
    assert cases(table, "diagnosis: diagnosis\nfindings: {age: age}") == cases(table)


@pytest.mark.parametrize(
    ("table", "profile", "stored"),
    [
        ("glucose\n1,ich,70,124", "", {}),
        ("glucose\n1,ich,70,124 mg/dL", "", {"glucose_mg_dl": "124"}),
        ("glucose,glucose_unit\n1,ich,70,6.5,mmol/L", "", {"glucose_mmol_l": "6.5"}),
        ("glucose\n,,years,(mg/dL)\n1,ich,70,124", "", {"glucose_mg_dl": "124"}),
        ("BM\n1,ich,70,6.5", "units: {BM: mmol/L}", {"glucose_mmol_l": "6.5"}),
        ("Imaging\n1,ich,70,CT: large bleed", "", {}),
        ("Imaging\n1,ich,70,ich", "", {"imaging": "ich"}),
    ],
)
def test_no_unit_or_scan_is_guessed_and_none_refuses_an_import(run, write, table, profile, stored):
    write("t.csv", f"id,diagnosis,age,{table}\n")
    write("p.yaml", f"diagnosis: diagnosis\nfindings: {{age: age, glucose: BM}}\n{profile}")
    imported = run("registry import t.csv --site N" + " --profile p.yaml" * bool(profile))
    assert imported.code == 0, imported.err
    assert run("registry show 1 --json").json["answers"] == {"age": "70", **stored}
    assert stored or "Left out" in run("audit t.csv").out


def test_a_column_of_scans_says_how_the_diagnosis_was_confirmed(run, write):
    run("registry import --site N", write("t.csv", "id,diagnosis,age,Imaging\n1,ich,70,CT\n"))
    assert run("registry show 1 --json").json["confirmed_by"] == "ct"


def test_a_blank_box_on_an_answered_form_is_no(cases):
    header = "record_id,diagnosis,age,History (choice=AF),History (choice=Diabetes),Complete?\n"
    rows = "1,ich,70,AF,,Incomplete\n2,ich,70,,,Complete\n3,ich,70,,,Incomplete\n4,ich,70,,,\n"
    assert list(cases(header + rows).values()) == [
        "ich age=70 atrial_fibrillation=yes diabetes=no",
        "ich age=70 atrial_fibrillation=no diabetes=no",
        "ich age=70",
        "ich age=70",
    ]


EXPORTS = {
    "sqlcmd": "id,diagnosis,age,systolic_bp\n--,---------,---,-----------\n101,ich,71,190\n"
    "102,lacune,64,NULL\n\n(2 rows affected)\n\nCompletion time: 2026-04-01T10:00:00+01:00\n",
    "psql": " id  | diagnosis | age | systolic_bp \n-----+-----------+-----+-------------\n"
    " 101 | ich       |  71 |         190\n 102 | lacune    |  64 |      (null)\n(2 rows)\n\n",
    "mysql": "+----+\n| id | diagnosis | age | systolic_bp |\n+----+\n| 101 | ich | 71 | 190 |\n"
    "| 102 | lacune | 64 | NULL |\n+----+\n2 rows in set (0.00 sec)\n",
    "copy": CLEAN.replace("64,", "64,\\N").replace(",", "\t"),
    "gzip": gzip.compress(CLEAN.encode("utf-16")),
}


@pytest.mark.parametrize("kind", EXPORTS)
def test_an_export_from_a_database_reads_like_a_clean_file(audited, cases, kind):
    assert cases(EXPORTS[kind], strict=True) == READ
    assert audited(EXPORTS[kind]).table.flow.read == 2


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (gzip.compress(CLEAN.encode())[:-9], "damaged or incomplete gzip"),
        (b"PAR1\x15\x04\xff", "is a Parquet file"),
        (gzip.compress(b"X\n\0\0\0\3\xff"), "is an R data file"),
    ],
    ids=["cut", "parquet", "rds"],
)
def test_another_kind_of_file_is_named(audited, content, said):
    with pytest.raises(InputError, match=said):
        audited(content)


@pytest.mark.parametrize("units", [",,years,mmHg", "no.,ICD-10,(years),[mm Hg]", "-,-,yrs,-"])
@pytest.mark.parametrize("as_workbook", [False, True])
def test_a_row_of_units_is_no_patient(audited, cases, units, as_workbook):
    table = CLEAN.replace("\n", f"\n{units}\n", 1)
    table = make_workbook(Ward=rows_of(table)) if as_workbook else table
    assert cases(table, strict=True) == READ
    result = audited(table).table
    assert (result.flow.read, result.notes) == (2, ["Row 2 gives units, so it is no patient."])


def test_a_struck_out_row_is_named(audited):
    def strike(book):
        book.worksheets()[0].write(2, 1, "lacune", book.add_format({"font_strikeout": True}))
        book.worksheets()[0].write(1, 1, "ich", book.add_format({"bold": True}))

    (note,) = audited(make_workbook(strike, Ward=rows_of(CLEAN))).table.notes
    assert "struck-out" in note and "1 (row 3)" in note


def test_everyday_headings_of_two_countries_are_known(cases, run, write):
    table = "diagnosis,Hx HTN,Armparese,Beinparese,Fazialisparese\nich,Yes,ja,nein,ja"
    found = "arm_weakness=yes face_weakness=yes hypertension=yes leg_weakness=no"
    assert cases(table) == {"1": f"ich {found}"}
    for drug in ("IV tPA", "Lyse"):
        table = f"ED Arrival,Groin Puncture,{drug}\n1/23/26 5:44 PM,1/23/26 7:04 PM,Yes"
        care = run("audit --care --json --since 2026", write("t.csv", table)).json
        assert (care["care"]["door_to_puncture"]["median"], care["thrombolysis"]["given"]) == (
            80,
            1,
        )
