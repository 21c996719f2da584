import json
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pyreadstat
import pytest

from microstroke import InputError, audit
from microstroke.file_formats.stata_spss import read_stata_or_spss
from tests.file_formats.test_limits import audit_capped, needs_a_cap

quickly = pytest.mark.usefixtures("loader_in_process")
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


@quickly
def test_labels_are_read_and_user_missing_values_are_unknown(cases, labelled):
    assert cases(labelled, strict=True) == EXPECTED


@quickly
def test_a_profile_may_name_a_labelled_value_by_its_number(cases, labelled):
    profile = "keep: {af: 2}\ndiagnosis: {column: dx, values: {2: sah}}\nfindings: {atrial_fibrillation: af}"
    assert cases(labelled, profile) == {"8": "sah atrial_fibrillation=yes"}


@quickly
def test_a_number_under_a_label_that_is_not_understood_is_a_fault(audited, tmp_path):
    labels = LABELS | {"nihss": {12: "Moderate or worse"}}
    pyreadstat.write_sav(FRAME, tmp_path / "t.sav", variable_value_labels=labels)
    assert audited((tmp_path / "t.sav").read_bytes()).table.faults["value"].to_list() == [
        "Moderate or worse"
    ]


MOMENT, DAY, CLOCK = "2026-03-20 14:30:05", "2026-03-20", "14:30:05"
MILLISECONDS = (datetime.fromisoformat(MOMENT) - datetime(1960, 1, 1)).total_seconds() * 1000
SECONDS = (datetime.fromisoformat(MOMENT) - datetime(1582, 10, 14)).total_seconds()
STATA_DAYS = "%td %d %-td %tdDD/NN/CCYY %tdnn/dd/CCYY %tdDDmonCCYY %dM_d,_CY %-dD/N/Y %tdMon_CCYY"
SPSS_DAYS = "DATE9 DATE11 ADATE10 EDATE8 JDATE7 SDATE10 MOYR8 QYR8 WKYR10"
DATES = {
    "Stata": [
        *((each, 24185, DAY) for each in STATA_DAYS.split()),
        *((each, MILLISECONDS, MOMENT) for each in ("%tc", "%tcDD/NN/CCYY_HH:MM", "%tcHH:MM")),
        ("%tc", 0, "1960-01-01 00:00:00"), ("%tcHh:MM_am", 52_205_000, CLOCK),
        ("%tC", MILLISECONDS + 27_000, MOMENT), ("%tCCCYY", 1_798_761_600_000 + 26_000, "2016-12-31 00:00:00"),
        ("%tw", 3443, "2026-W12"), ("%tmCCYY!mNN", 794, "2026-03"), ("%tq", 264, "2026-Q1"),
        ("%th", 133, "2026-H2"), ("%ty", 2026, "2026"), ("%tbward", 40000, "business day 40000"),
        ("%td", -3653, "1949-12-31"), ("%td", 1e12, "no date (1e+12)"), ("%9.0g", 24185, "24185"),
    ],
    "SPSS": [
        *((each, SECONDS, DAY) for each in SPSS_DAYS.split()),
        *((each, SECONDS, MOMENT) for each in ("DATETIME17", "DATETIME23.2", "YMDHMS19", "TIME8")),
        *((each, 52_205, CLOCK) for each in ("TIME5", "TIME11.2", "DTIME11", "MTIME8")),
        ("TIME8", 108_000, "30:00:00"), ("MONTH3", 3, "3"), ("F8.2", 24185, "24185"),
    ],
}  # fmt: skip


def read_cells(kind, columns, **options):
    save = pyreadstat.write_sav if kind == "SPSS" else pyreadstat.write_dta
    save(pd.DataFrame(columns), "t", **options)
    guide = SimpleNamespace(is_column_name=lambda name: False)
    return read_stata_or_spss(Path("t").read_bytes(), kind, guide).cells.collect().rows()


@pytest.mark.parametrize("kind", DATES)
@quickly
def test_dates_and_times_of_every_display_format(kind):
    formats, numbers, texts = zip(*DATES[kind], strict=True)
    columns = {f"v{place}": [float(number), None] for place, number in enumerate(numbers)}
    cells = read_cells(kind, columns, variable_format=dict(zip(columns, formats, strict=True)))
    assert cells == [texts]


@quickly
def test_a_label_among_dates_stays_a_label():
    cells = read_cells(
        "Stata",
        {"seen": [24185, 99], "never": [float("nan")] * 2},
        variable_format={"seen": "%td", "never": "%td"},
        variable_value_labels={"seen": {99: "Not known"}},
    )
    assert cells == [(DAY, None), ("Not known", None)]


@quickly
def test_an_admission_is_its_day_or_a_fault_and_never_60_years_early(run):
    frame = pd.DataFrame({"diagnosis": ["ich"], "age": [70], "admitted": [24185]})
    pyreadstat.write_dta(frame, "bare.dta")
    assert "24185" in run("registry import bare.dta").err
    pyreadstat.write_dta(frame, "t.dta", variable_format={"admitted": "%tdDD/NN/CCYY"})
    run("registry import t.dta")
    assert [case["admitted"] for case in run("registry list --json").json["cases"]] == [DAY]


@pytest.mark.parametrize("stored", ["float32", "float64"])
@quickly
def test_a_number_of_single_precision_is_what_was_typed(run, stored):
    frame = pd.DataFrame({"id": [123456792, 7], "glucose_mmol_l": [3.3, 5.1]}, dtype="float32")
    frame.astype(stored).assign(diagnosis="ich", age=70).to_stata("t.dta", write_index=False)
    run("registry import t.dta")
    listed = run("registry list --json").json["cases"]
    read = {case["id"]: case["answers"]["glucose_mmol_l"] for case in listed}
    assert read == {"123456792": "3.3", "7": "5.1"}


@pytest.mark.parametrize("labelled", ["sav", "dta 15"], indirect=True)
def test_a_whole_file_is_loaded_apart_and_a_cut_one_refused_with_a_cause(write, labelled):
    assert audit(write("t", labelled)).scored == 2
    with pytest.raises(InputError, match="it may be damaged"):
        audit(write("t", labelled[: len(labelled) // 3]))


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
    assert "the limit for a file of its size" in audit_capped([tmp_path / "t.dta"])[0]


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
