import json
from random import Random

import pandas as pd
import pyreadstat
import pytest

from microstroke import InputError
from tests.file_formats.test_limits import needs_a_cap, run_capped

FRAME = pd.DataFrame(
    {
        "id": [7.0, 8.0],
        "dx": [1, 2],
        "v3": [70.0, 99.0],
        "af": [1, 2],
        "nihss": [0, 12],
        "gcs": [15, 7],
    }
)
LABELS = {
    "dx": {1: "Cardioembolic", 2: "2. ICH"},
    "af": {1: "No", 2: "Yes"},
    "nihss": {0: "No symptoms"},
    "gcs": {15: "Fully awake"},
}
EXPECTED = {
    "7": "embolus age=70 atrial_fibrillation=no consciousness=alert gcs=15 nihss=0",
    "8": "ich atrial_fibrillation=yes consciousness=coma gcs=7 nihss=12",
}


@pytest.fixture(params=["sav", "zsav", "dta 10", "dta 15"])
def labelled(request, tmp_path):
    """Age 99 is user-missing, and age is named only by its label."""
    path, labels = (
        tmp_path / "t",
        {"variable_value_labels": LABELS, "column_labels": {"v3": "Age (years)"}},
    )
    if "sav" in request.param:
        pyreadstat.write_sav(
            FRAME, path, missing_ranges={"v3": [99]}, compress="z" in request.param, **labels
        )
    else:
        frame = FRAME.assign(v3=[70.0, "a"])
        pyreadstat.write_dta(
            frame,
            path,
            missing_user_values={"v3": ["a"]},
            version=int(request.param[-2:]),
            **labels,
        )
    return path.read_bytes()


def test_labels_are_read_and_user_missing_values_are_unknown(cases, labelled):
    assert cases(labelled, strict=True) == EXPECTED


def test_a_profile_may_name_a_labelled_value_by_its_number(cases, labelled):
    profile = "keep: {af: 2}\ndiagnosis: {column: dx, values: {2: sah}}\nfindings: {atrial_fibrillation: af}"
    assert cases(labelled, profile) == {"8": "sah atrial_fibrillation=yes"}


def test_a_number_under_a_label_that_is_not_understood_is_a_fault(audited, tmp_path):
    labels = LABELS | {"nihss": {12: "Moderate or worse"}}
    pyreadstat.write_sav(FRAME, tmp_path / "t.sav", variable_value_labels=labels)
    assert audited((tmp_path / "t.sav").read_bytes()).table.faults["value"].to_list() == [
        "Moderate or worse"
    ]


def test_a_cut_file_is_refused_with_a_cause(cases, labelled):
    for length in Random(0).sample(range(12, len(labelled) // 2), 2):
        with pytest.raises(InputError, match="it may be damaged"):
            cases(labelled[:length])


def test_a_crash_of_the_library_is_reported_as_damage(run, write, monkeypatch):
    crash = write("crash.py", "import os; os.abort()")
    monkeypatch.setattr("microstroke.file_formats.stata_spss.LOADER", crash)
    result = run("audit", write("t.sav", b"$FL2@(#) SPSS DATA FILE"))
    assert result.code == 2 and "not a readable SPSS file" in result.err


def test_without_the_extra_there_is_a_one_line_hint(run, write, monkeypatch):
    monkeypatch.setattr("microstroke.file_formats.stata_spss.find_spec", lambda name: None)
    result = run("audit", write("t.sav", b"$FL2@(#) SPSS DATA FILE\xff"))
    assert result.code == 2 and result.err.count("\n") == 1 and ".[stata-spss]" in result.err


@needs_a_cap
def test_one_long_text_in_many_cells_is_refused(tmp_path):
    frame = pd.DataFrame({"diagnosis": "ich", "age": 70, "note": ["x" * 32_000] * 10_000})
    frame.to_stata(tmp_path / "t.dta", version=118, convert_strl=["note"])
    result = run_capped("audit", tmp_path / "t.dta")
    assert result.returncode == 2 and "the limit for a file of its size" in result.stderr


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_of_cases(audited, cases, indent):
    rows = [
        {"id": 7, "diagnosis": "ich", "note": "a ], {b}", "af": True},
        5,
        {"diagnosis": "sah", "age": 50.0},
    ]
    text = json.dumps(rows, indent=indent)
    assert cases(text) == {"7": "ich atrial_fibrillation=yes", "row 3": "sah age=50"}
    assert cases(f"// exported\n{text[:-1]},]") == cases(text)
    assert audited(text).table.faults.rows() == [(2, "", "", "is not a JSON object")]
