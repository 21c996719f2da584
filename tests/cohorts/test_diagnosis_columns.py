"""Every column that may hold the diagnosis counts, and none vetoes a clear one."""

import pytest

from microstroke import InputError


@pytest.mark.parametrize(
    "column",
    [
        "Diagnosis (discharge)", "Diagnosis on CT", "Corrected diagnosis", "Post-imaging diagnosis",
        "Diagnosis after MRI", "Radiologist dx", "Entlassdiagnose", "Final type",
    ],
)  # fmt: skip
@pytest.mark.parametrize("other", ["ICH", "Left thalamic haemorrhage"])
def test_any_second_diagnosis_that_disagrees_stops_the_run(cases, column, other):
    table = f"age,diagnosis,{column}\n70,ischemic,no bleed\n70,ich,ICH\n70,tia,other\n"
    assert list(cases(table, strict=True).values()) == ["ischemic age=70", "ich age=70"]
    with pytest.raises(InputError, match="disagree on the diagnosis in 1 of the rows"):
        cases(table + f"70,ischemic,{other}\n")


@pytest.mark.parametrize(
    "column",
    ["Admission diagnosis", "Working dx", "Previous stroke type", "Secondary diagnosis", "Diagnosis of mother"],
)  # fmt: skip
def test_a_diagnosis_that_is_not_the_confirmed_one_may_differ(cases, column):
    assert cases(f"age,diagnosis,{column}\n70,ischemic,ich\n") == {"1": "ischemic age=70"}


def test_the_diagnosis_of_an_earlier_stroke_is_refused(cases):
    with pytest.raises(InputError, match="has no diagnosis of this stroke"):
        cases("Patient,,Previous stroke,\nid,age,year,diagnosis\n1,70,2019,ich\n")


@pytest.mark.parametrize(
    ("column", "rows", "labels", "faults"),
    [
        ("ICD-10", "mimic,G43.1 ich,I61.9", ["ich"], 0),
        ("Stroke subtype", "ich,Lobar ich,Deep sah,Aneurysmal ischemic,LACI", ["ich", "ich", "sah", "lacune"], 0),
        ("TOAST", "ischemic,1 ischemic,1 ischemic,2 ich,", ["ischemic"] * 3 + ["ich"], 3),
    ],
)  # fmt: skip
def test_an_unreadable_refinement_leaves_a_clear_diagnosis(audited, column, rows, labels, faults):
    result = audited(f"diagnosis,{column},age\n" + "".join(f"{r},70\n" for r in rows.split()))
    assert result.scored_cases()["diagnosis"].to_list() == labels
    assert result.table.faults.height == faults and result.table.flow.totals()["unreadable"] == 0


@pytest.mark.parametrize(
    ("column", "cells"),
    [("ICD-10", "ischemic,I61.0 V"), ("Stroke type", "ischemic,probable bleed"), ("Stroke type", "stroke,lobar"), ("Final dx", "ischemic,V.a. Hirnblutung")],
)  # fmt: skip
def test_an_unreadable_cell_that_may_overturn_the_diagnosis_sets_the_row_aside(
    audited, column, cells
):
    result = audited(f"diagnosis,{column},age\nsah,,50\n{cells},70\n")
    assert result.scored == 1 and result.table.flow.totals()["unreadable"] == 1


@pytest.mark.parametrize(
    "text", ["I60-I69", "I60 \u2013 I62", "I60 to I69", "430-438", "I63.0-I63.9"]
)
def test_a_range_of_codes_is_no_diagnosis(audited, text):
    result = audited(f"diagnosis,age\nich,50\n{text},70\n")
    assert result.scored == 1 and result.table.faults["value"].to_list() == [text]


@pytest.mark.parametrize("profile", [None, "diagnosis: diagnosis\nfindings: {age: age}"])
@pytest.mark.parametrize("column", ["How confirmed", "Method of diagnosis", "Basis of diagnosis", "Confirmation", "Diagnostic modality"])  # fmt: skip
def test_a_column_that_says_how_the_diagnosis_was_made_is_read(audited, column, profile):
    result = audited(f"age,diagnosis,{column}\n70,ich,CT\n70,ich,clinical\n70,ich,CT?\n", profile)
    assert result.ids.to_list() == ["1"] and result.table.faults["value"].to_list() == ["CT?"]


def test_a_second_diagnosis_in_prose_is_checked_in_its_commonest_texts(cases):
    rows = "".join(f"70,ischemic,infarct on scan {n}\n" for n in range(2_100))
    with pytest.raises(InputError, match="disagree on the diagnosis in 2 of the rows"):
        cases("age,diagnosis,Diagnosis text\n" + rows + "70,ischemic,ICH\n" * 2)


def test_a_stroke_of_no_stated_kind_is_no_diagnosis_and_a_note_says_so(audited):
    result = audited("diagnosis,age\nPOCS,70\nCVA,71\nTBC,72\nPOCI,73\nPOCS - haemorrhage,74")
    assert result.scored_cases()["diagnosis"].to_list() == ["ischemic", "hemorrhagic"]
    assert result.table.flow.totals()["no_diagnosis"] == 3
    assert any("2 rows with a stroke of no stated kind" in note for note in result.notes)
