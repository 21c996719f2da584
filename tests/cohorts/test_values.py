"""Diagnoses, methods, ids, the coma scale and the words for yes and no."""

import json
import pickle
import re

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from microstroke import InputError, load_knowledge
from microstroke.cohorts.case_table import read_case_table
from microstroke.cohorts.diagnoses import Diagnosis
from microstroke.cohorts.layout import MappedColumn, Request
from microstroke.cohorts.recoding import UNDECIDED, UNREADABLE, Recoding, Words
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.file_formats.table_file import TableFile
from microstroke.registry.fields import METHODS

QUESTIONNAIRE = load_knowledge().risk.questionnaire

DIAGNOSES = {
    "ich": ["I61.0 G", "I61.0GL", "431", "ICD-10: I61.9", "I61.-", "Intracerebral haemorrhage (I61.9)", "I10; I61.0", "I61.0 Intracerebral haemorrhage in hemisphere, subcortical"],
    "sah": ["430", "430.0", "I60.7 Subarachnoid haemorrhage from intracranial artery, unspecified"],
    "embolus": ["434.11", "43411", "43411.0", "I63.9, I63.4", "I63.4 Hirninfarkt durch Embolie zerebraler Arterien", "I63.9 cardioembolic"],
    "lacune": ["LACI", "I63.9 + G46.5"],
    "ischemic": ["I63.9; I48.0", "I63.9 I48.0 I10", "433.11", "I63.2", "434.91", "PACI", "I63.X"],
    "hemorrhagic": ["I62.9", "432.9", "I60.9; I61.9"],
    "tia": ["G45.9", "435.9", "G45.9 Transient cerebral ischemic attack, unspecified"],
    "mimic": ["G45.4", "stroke mimics"],
    "other": ["I62.0", "432.1"],
    "unknown": ["436", "I64 Stroke, not specified as haemorrhage or infarction"],
    None: [
        "I61.0 A", "I61.0 V", "I61.0V", "I63.4 Z", "I61.9 unlikely", "I61.9 in 2019", "history of I61.9", "I61.9 ausgeschlossen",
        "I63.9 or hemorrhage", "I63.9 or G40.9", "I63.9; I61.9", "I61.9 Subarachnoid haemorrhage", "I48.0", "433.10", "434.1", "LACS?", "I69.3", "1",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("text", "label"), [(t, k) for k, own in DIAGNOSES.items() for t in own])
def test_a_diagnosis_is_read_whole_or_not_at_all(text, label):
    reader = Diagnosis("diagnosis", "diagnosis", frozenset())
    if label:
        assert reader.write(reader.read(text)) == label
    else:
        with pytest.raises(InputError, match="not accepted"):
            reader.read(text)


@pytest.mark.parametrize(
    ("column", "cells"),
    [("Final diagnosis", "ischemic,ICH"), ("dx", "tia,lacunar"), ("TOAST", "ich,cardioembolism"), ("TOAST", "embolus,small vessel"), ("ICD-10", "ischemic,I61.9")],
)  # fmt: skip
def test_two_diagnosis_columns_that_disagree_stop_the_run(run, write, column, cells):
    table = f"diagnosis,{column},age\n" + "sah,,50\n" * 20 + f"{cells},70\n"
    result = run("audit", write("t.csv", table))
    assert (
        result.code == 2
        and "disagree on the diagnosis in 1 of the rows, first in row 22" in result.err
    )


def test_diagnosis_columns_that_agree_refine_each_other(audited):
    rows = [
        "ischemic,cardioembolism,", "ischemic,other determined etiology,", "ICH,undetermined,I61.0",
        "TIA,large artery,", ",undetermined,", "ischemic,small vessel,I63.3",
    ]  # fmt: skip
    result = audited(
        "diagnosis,toast,icd10,age\n" + "".join(f"{r},70\n" for r in rows), strict=True
    )
    assert result.scored_cases()["diagnosis"].to_list() == [
        "embolus",
        "ich",
        "ischemic",
        "ischemic",
    ]
    assert result.table.flow.reasons() == {"outside_types": {"tia": 1, "other": 1}}


METHOD_FATES = {
    "scored": ["CT head", "CT + clinical", "MRI at Mayo Clinic", "CT/MRI", "non-contrast CT, no MRI", "imaging", "LP", "cCT", "CT without contrast", "n/a"],
    "filtered": ["no imaging", "not scanned", "klinisch", "Clinical only", "CT not done", "MRI pending", "no CT or MRI", "none", "not done", "clinical (no scan)"],
    "unreadable": ["the registrar", "CT?x", "CT scheduled", "no CT, MRI or LP"],
}  # fmt: skip


@pytest.mark.parametrize(("text", "fate"), [(t, k) for k, own in METHOD_FATES.items() for t in own])
def test_a_diagnosis_without_a_test_is_not_counted_as_confirmed(run, write, text, fate):
    table = write("t.csv", f'diagnosis,confirmed_by,age\nich,"{text}",70\n')
    assert json.loads(run("audit --json", table).out)["flow"][fate] == 1


def test_the_vocabulary_names_only_what_exists():
    known, findings = load_vocabulary(), set(map(plain, QUESTIONNAIRE.findings))
    assert tuple(known.groups["methods"]) == METHODS
    assert {*known.lasting_findings, *known.personal_findings} <= findings


@pytest.mark.parametrize(
    "name", ["MRN", "Hospital No.", "Patient number", "NHS number", "Fallnummer"]
)
def test_a_record_number_is_an_id(cases, name):
    assert list(cases(f"{name},diagnosis,age\n0042,ich,70\n")) == ["0042"]


def test_a_national_number_is_no_id_unless_a_profile_says_so(cases):
    profile = "diagnosis: diagnosis\nfindings: {age: age}"
    assert list(cases("NHS number,diagnosis,age\n0042,ich,70\n", profile)) == ["1"]


def test_an_id_is_unique_within_its_site(audited):
    rows = "1,North,ich,70\n2,North,sah,50\n1,South,lacune,66\n1,south ,lacune,66\n2,,sah,50\n"
    result = audited("id,hospital,diagnosis,age\n" + rows)
    assert result.ids.to_list() == ["North/1", "2", "South/1"]
    assert result.table.faults["row"].to_list() == [5, 6]
    with pytest.raises(InputError, match="give one of 'North/1', 'South/1'"):
        result.assess_case("1")


@pytest.mark.parametrize(
    ("yes", "no"),
    [("Sí", "No"), ("ja", "nein"), ("OUI", "NON"), ("sim", "não"), ("tak", "nie"), ("J", "N"), ("WAHR", "FALSCH"), ("Present", "Not present")],
)  # fmt: skip
def test_yes_and_no_in_other_languages(cases, yes, no):
    table = f"diagnosis,headache,vomiting\nich,{yes},{no}\n"
    assert cases(table, strict=True) == {"1": "ich headache=yes vomiting=no"}


@pytest.mark.parametrize(
    ("column", "usual", "rare"),
    [("headache", "N", "S"), ("sex", "M", "H"), ("toast", "lacunar", "kardial")],
)
def test_a_column_of_which_one_answer_is_readable_stops_the_run(run, write, column, usual, rare):
    table = f"diagnosis,age,{column}\n" + f"ischemic,70,{usual}\n" * 20
    assert (
        run("audit --json", write("t.csv", table + f"ischemic,70,{rare}\n")).json["fault_count"]
        == 1
    )
    result = run("audit", write("t.csv", table + f"ischemic,70,{rare}\n" * 2))
    assert (
        result.code == 2 and f"only one answer can be read ('{usual}'), so '{rare}'" in result.err
    )


def test_a_profile_gives_its_words_for_yes_and_no_once(cases, audited):
    profile = "words: {yes: [S, 1], no: [2], unknown: [X]}\ndiagnosis: {from: [{column: b, values: {yes: ich, no: ischemic}}]}\n"
    profile += "findings: {headache: h, vomiting: v}"
    table = "b,h,v\nS,1.0,2\n2,X,S\n1,no,0\n"
    assert list(cases(table, profile).values()) == [
        "ich headache=yes vomiting=no",
        "ischemic vomiting=yes",
        "ich headache=no",
    ]
    assert audited(table, profile).table.faults["value"].to_list() == ["0"]


def test_a_letter_is_not_left_to_its_english_meaning(run, write, cases):
    table = "diagnosis,sex\nich,M\nich,M\nsah,H\nsah,unknown\n"
    draft = run("audit --draft-profile", write("t.csv", table)).out
    assert re.findall(r'    "(\w+)": (\w+)', draft) == [
        ("H", "EDIT"),
        ("M", "EDIT"),
    ]
    with pytest.raises(InputError, match="every answer is read as male, even 'M'"):
        cases(table, "diagnosis: diagnosis\nfindings: {sex: {column: sex, values: {H: male}}}")
    german = "diagnosis: diagnosis\nfindings: {sex: {column: sex, values: {W: female}}}"
    assert len(cases(table.replace("H", "W"), german)) == 3


def test_a_column_with_values_but_no_name_is_a_fault(run, write):
    table = write("t.csv", ",diagnosis,age,,\n0,ich,70,,\n1,sah,50,yes,\n")
    (fault,) = run("audit --json", table).json["faults"]
    assert (fault["row"], fault["column"]) == (3, "column 4")
    assert "has no name" in run("registry import", table).err


@pytest.mark.parametrize(
    ("score", "aphasia", "level"),
    [
        ("15", "", "alert"), ("14/15", "no", "drowsy"), ("9", "", "drowsy"), ("GCS 8", "", "coma"), ("3.0", "", "coma"),
        ("11", "yes", "alert|drowsy"), ("7", "yes", "coma"), ("E4V1M6", "yes", "alert"), ("E3 V1 M6", "yes", "drowsy"),
        ("3T", "", "coma"), ("7T", "", "drowsy|coma"), ("11T", "", "alert|drowsy"), ("E1VtM2", "", "coma"), ("E4 V(T) M6", "", "alert"),
        ("13 (E3V4M6)", "", "drowsy"), ("E2M4V2", "", "coma"), ("13-15", "", "alert|drowsy"), ("<9", "", "coma"),
        ("16", "", None), ("2", "yes", None), ("E5V5M6", "", None), ("E4V5M6=14", "", None), ("14 sedated", "", None),
    ],
)  # fmt: skip
def test_the_coma_scale_gives_consciousness(audited, score, aphasia, level):
    result = audited(f"diagnosis,age,GCS,aphasia\nich,70,{score},{aphasia}\n")
    assert QUESTIONNAIRE.write(result.cases.answers()).get("consciousness") == level
    assert result.table.faults.is_empty() == bool(level)


@pytest.mark.parametrize(
    ("score", "total"),
    [("14/15", "14"), ("GCS 8", "8"), ("E4V1M6", "11"), ("7T", None), ("13-15", None)],
)
def test_an_exact_coma_score_is_also_the_finding_gcs(audited, score, total):
    result = audited(f"diagnosis,age,GCS,aphasia\nich,70,{score},yes\n")
    assert QUESTIONNAIRE.write(result.cases.answers()).get("gcs") == total
    assert result.table.faults.is_empty()


def test_a_table_and_the_bedside_share_the_coma_scales_bands(run, write, edited_knowledge):
    folder = edited_knowledge("findings.yaml", "{gcs: {at_least: 15}}", "{gcs: {at_least: 14}}")
    table = write("t.csv", "diagnosis,gcs\nich,14\n")
    for options, level in ((["--knowledge", folder], "alert"), ([], "drowsy")):
        run("audit --force --cases out.csv", table, *options)
        stated = run(f"diagnose --json consciousness={level}", *options).json["probabilities"]
        assert run("diagnose --json gcs=14", *options).json["probabilities"] == stated
        assert pl.read_csv("out.csv")["p_ich"][0] == pytest.approx(stated["ich"])


def test_the_coma_scale_in_parts_and_beside_a_stated_level(audited, run, write):
    rows = [",,4,5,6", ",,1,T,1", ",,2,,5", "alert,13,,,", "alert,5,,,", ",15,1,1,1", ",,,,"]
    table = "diagnosis,age,consciousness,gcs_total,gcs_eye,gcs_verbal,gcs_motor\n"
    table += "".join(f"ich,70,{row}\n" for row in rows)
    draft = run("audit --draft-profile", write("t.csv", table)).out
    for result in (audited(table), audited(table, draft)):
        levels = map(QUESTIONNAIRE.findings["consciousness"].write, result.cases["consciousness"])
        assert list(levels) == ["alert", "coma", "drowsy|coma", "alert", *["unknown"] * 3]
        assert result.table.faults["row"].to_list() == [6, 7]


PIECES = ["yes", "no", "ja", "coma", "na", "over", "(NI)", "|", "-", "+", ".", ",", " ", "_", "e", "x", "0", "1", "9", "70", "mg", "\uff11", ">"]  # fmt: skip


@given(
    st.sampled_from(["age", "nihss", "bmi", "glucose_mmol_l", "headache", "consciousness"]),
    st.lists(st.lists(st.sampled_from(PIECES), max_size=4).map("".join), min_size=20, max_size=50),
    st.lists(st.sampled_from(["-9", "9", "70..79", "x", "no", "9*"]), max_size=2),
)
def test_many_values_at_once_are_read_as_each_would_be_alone(name, texts, missing):
    recoding = Recoding(QUESTIONNAIRE.findings[name], Words.usual(QUESTIONNAIRE), missing)
    for text, code in zip(texts, recoding.sift(pl.Series(texts)), strict=True):
        alone = MappedColumn(0, recoding.read, "").read_or_none(text)
        assert code in (UNDECIDED, UNREADABLE if alone is None else alone), text


def test_a_frame_is_read_like_a_file_and_the_reading_is_plain_data():
    frame = pl.DataFrame({"diagnosis": ["ich"] * 3, "Age": [70.0, float("nan"), 70.0], "AF": [True, None, False], "NIHSS day 7": [1, 2, 3]})  # fmt: skip
    table = read_case_table(TableFile(frame), QUESTIONNAIRE, Request(QUESTIONNAIRE.findings))
    reading = pickle.loads(pickle.dumps(table.reading))
    assert [(use.gives, use.left_out) for use in reading.columns] == [
        (["diagnosis"], None), (["age"], None), (["atrial_fibrillation"], None), ([], "later than the bedside"),
    ]  # fmt: skip
    assert reading.values[0].count_values().rows() == [("70", 2, "70", ""), ("", 1, "unknown", "")]
