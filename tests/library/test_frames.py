"""The library with pandas and polars frames. Every patient here is invented."""

import pickle
import subprocess
import sys
from decimal import Decimal
from importlib.util import find_spec
from random import Random

import numpy as np
import pandas as pd
import polars as pl
import pytest

import microstroke
from microstroke import InputError, audit, diagnose, diagnose_table
from microstroke.knowledge.stroke_types import TYPES
from tests.helpers import as_csv, invented_rows, random_findings

KINDS = pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame])
SCANS = [None, "pending", "no_bleed", "no_bleed", "no_bleed", "ich", "sah", "other_bleed"]
PROFILE = """\
id: Nr
types: [ischemic, ich]
keep: {Years: 18..90, Day: 2026-01-01..2026-01-31}
diagnosis: {column: Kind, values: {1: ischemic, 2: ich}}
findings:
  age: {column: Years, unknown_if: {Nr: 13}}
  blood_pressure: BP
"""
FOREIGN = {
    "Nr": [11, 12, 13, 14],
    "Kind": [1.0, 2.0, 2.0, 1.0],
    "Years": [70, 95, 60, 50],
    "BP": ["150/80", None, "230/120", None],
    "Day": np.array(["2026-01-05", "2026-01-06", "2026-01-31", "2026-02-01"], "datetime64[us]"),
}


def list_rows(frame):
    if isinstance(frame, pl.DataFrame):
        return frame.to_dicts()
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def check_rows(result, patients, **options):
    for row, findings in zip(list_rows(result), patients, strict=True):
        one = diagnose(findings, **options)
        assert {t: row[f"p_{t}"] for t in TYPES} == pytest.approx(one.probabilities, abs=1e-12)
        assert row["hemorrhage"] == pytest.approx(one.hemorrhage, abs=1e-12)
        assert row["warnings"].split() == [rule.id for rule in one.warnings]
        assert row["predicted"] == one.leading, findings


@KINDS
@pytest.mark.parametrize("options", [{}, {"prior": "east-asia"}, {"bleed_excluded": True}])
def test_every_row_gets_what_diagnose_gives(knowledge, make, options):
    random, patients = Random(0), []
    for _ in range(100):
        findings = random_findings(knowledge, random, random.choice([0, 0.05, 0.1, 0.5]))
        scans = SCANS[:1] + SCANS[2:3] if "bleed_excluded" in options else SCANS
        context = {
            "imaging": random.choice(scans),
            "gait_ataxia": random.choice([None, "yes", "no"]),
        }
        patients.append(findings | context | {"glucose": random.choice([None, "3 mmol", "LO"])})
    names = {name for findings in patients for name in findings}
    frame = make({name: [findings.get(name) for findings in patients] for name in names})
    result = diagnose_table(frame, **options)
    assert type(result) is make
    check_rows(result, patients, **options)


@KINDS
def test_no_type_leads_where_diagnose_names_none(make):
    frame = make({"imaging": ["no_bleed", "other_bleed", "no_bleed"], "thunderclap": [True, None, False]})  # fmt: skip
    rows = list_rows(diagnose_table(frame))
    assert [row["predicted"] for row in rows] == [None, None, "thrombosis"]
    assert [(row["warnings"], row["hemorrhage"]) for row in rows[:2]] == [("thunderclap_headache", 0), ("", 1)]  # fmt: skip


@KINDS
def test_no_row_is_set_aside_and_the_columns_are_an_audits(make):
    frame = make(
        {
            "id": ["007", "007", None, "Total"],
            "diagnosis": ["Cardioembolic", "TIA", None, "ich"],
            "age": [70, 70, None, 50],
        }
    )
    result = diagnose_table(frame)
    assert [(row["id"], row["diagnosis"]) for row in list_rows(result)] == [
        ("007", "embolus"), ("007", "tia"), ("row 3", None), ("Total", "ich"),
    ]  # fmt: skip
    columns = audit(frame).scored_cases().columns
    assert list(result.columns)[: len(columns)] == columns


def test_the_index_is_kept_and_a_named_one_is_read():
    frame = pd.DataFrame({"age": [70, 40, 55]}, index=[9, 9, 2])
    result = diagnose_table(frame)
    assert result.index.equals(frame.index) and list(result["id"]) == ["1", "2", "3"]
    frame = pd.DataFrame({"id": [5, 6], "sex": ["f", "m"], "age": [70, 40], "diagnosis": "ich"})
    indexed = frame.set_index(["id", "sex"])
    assert diagnose_table(indexed).index.equals(indexed.index)
    assert list_rows(diagnose_table(indexed)) == list_rows(diagnose_table(frame))
    assert audit(indexed).scored_cases().equals(audit(frame).scored_cases())
    assert list(diagnose_table(frame.set_index("id", drop=False))["id"]) == ["5", "6"]


YES_NO_MISSING = [
    pd.Series([True, False, None]),
    pd.Series([1.0, 0.0, np.nan]),
    pd.Series([1, 0, None], dtype="float32"),
    pd.Series([1, 0, None], dtype="Int8"),
    pd.Series([1, 0, None], dtype="Float64"),
    pd.Series([True, False, None], dtype="boolean"),
    pd.Series(["yes", "no", None], dtype="string[python]"),
    pd.Series(["Y", "N", None], dtype="category"),
    pd.Series([1.0, 0.0, None], dtype="category"),
    pd.Series([1, 0, np.nan], dtype="Sparse[float]"),
    pd.Series(np.ma.array([1, 0, 1], mask=[0, 0, 1])),
    *(
        pd.Series([np.True_, "no", missing], dtype=object)
        for missing in (None, np.nan, pd.NA, pd.NaT, np.datetime64("NaT"), np.ma.masked, Decimal("NaN"), "", [])
    ),
    pl.Series([True, False, None]),
    pl.Series([1.0, 0.0, np.nan]),
    pl.Series([1, 0, None], dtype=pl.UInt8),
    pl.Series([1, 0, None], dtype=pl.Decimal(3, 2)),
    pl.Series(["yes", "no", None], dtype=pl.Categorical),
    pl.Series(["yes", "no", None], dtype=pl.Enum(["no", "yes", "unused"])),
    pl.Series([["yes"], ["no"], None]),
    pl.Series([1, "no", pd.NA], dtype=pl.Object),
]  # fmt: skip
# The other tests show that nothing needs pyarrow, so it is only added: `uv run --with pyarrow`.
if find_spec("pyarrow"):
    import pyarrow as pa

    arrays = [
        *map(pa.array, ([True, False, None], [1, 0, None], [1.0, 0.0, np.nan], ["y", "n", None])),
        pa.array(["yes", "no", None]).dictionary_encode(),
        pa.array([["yes"], ["no"], None]),
    ]
    YES_NO_MISSING += [pd.Series(pd.arrays.ArrowExtensionArray(array)) for array in arrays]


@pytest.mark.parametrize("column", YES_NO_MISSING, ids=lambda column: str(column.dtype))
def test_every_type_of_column_and_of_missing_value_is_read(column):
    frame = (pd.DataFrame if isinstance(column, pd.Series) else pl.DataFrame)({"seizure": column})
    patients = [{"seizure": "yes"}, {"seizure": "no"}, {}]
    check_rows(diagnose_table(frame), patients)
    for value, findings in zip(column.to_list(), patients, strict=True):
        assert diagnose({"seizure": value}).findings == findings


def test_columns_that_are_empty_or_no_finding_are_named_and_do_no_harm():
    frame = pd.DataFrame({"age": [70.0, 71.5], "nihss": pd.NaT, "sex": None, "anticoagulent": True})
    frame[0], frame[1.5] = [{"a": 1}, b"\xff"], pd.Timedelta("1h")
    frame["name"] = pd.Series(["\ud800", "x"], dtype=object)
    with pytest.warns(UserWarning, match="'anticoagulent', '0', '1.5'") as caught:
        check_rows(diagnose_table(frame), [{"age": 70}, {"age": 71.5}])
    assert caught[0].filename == __file__
    frame = pl.DataFrame({"age": [70], "sex": [None], "a": [b"\xff"], "b": [[{"c": 1}]]})
    with pytest.warns(UserWarning, match="'a', 'b'"):
        check_rows(diagnose_table(frame), [{"age": 70}])


def test_a_higher_level_of_the_column_names_keeps_a_relative_out():
    frame = pd.DataFrame({("age", ""): [70], ("On admission", "NIHSS"): [20], ("Family history", "diabetes"): [1]})  # fmt: skip
    with pytest.warns(UserWarning, match="Family history"):
        check_rows(diagnose_table(frame), [{"age": 70, "nihss": 20}])


def test_lazy_and_empty_frames_come_back_as_they_went_in():
    frame = pl.DataFrame({"diagnosis": ["ich"], "age": [70]})
    whole = diagnose_table(frame)
    assert diagnose_table(frame.lazy()).collect().equals(whole) and audit(frame.lazy()).scored == 1
    for empty in (frame.clear(), pl.DataFrame()):
        assert diagnose_table(empty).equals(whole.clear()) and diagnose_table(empty).schema == whole.schema  # fmt: skip
    for empty in (pd.DataFrame({"age": []}), pd.DataFrame()):
        assert diagnose_table(empty).shape == (0, whole.width)
    for columnless in (pd.DataFrame(index=[1, 2]), pd.DataFrame(), pl.DataFrame()):
        with pytest.raises(InputError, match="no columns"):
            audit(columnless)


@KINDS
@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"age": [70, 700, 71]}, "row 2, age '700'"),
        ({"age": [70, 71, 9]}, "row 3: 1 under 18"),
        ({"age": [70.0, np.inf, 71.0]}, "row 2, age 'inf'"),
        ({"nihss": [True, None, None]}, "row 1, nihss"),
        ({"seizure": ["yes", "no", "maybe"]}, "row 3, seizure 'maybe'"),
        ({"seizure": [1, 2, 1]}, "coded 1 and 2"),
        ({"imaging": ["ich", "bleed?", "no_bleed"]}, "row 2, imaging"),
        ({"headache": ["no"], "thunderclap": ["yes"]}, "row 1, headache, thunderclap"),
        ({"age": [70], "diagnosis": ["flu"]}, "row 1, diagnosis 'flu'"),
        ({"af": [1], "atrial_fibrillation": [0]}, "both give atrial_fibrillation"),
        ({"ward": [3]}, "no column named after a finding"),
    ],
)
def test_nothing_is_half_read(make, columns, message):
    with pytest.raises(InputError, match=message):
        diagnose_table(make(columns))


def test_other_mistakes_say_what_to_do():
    frame = pd.DataFrame({"imaging": [None, "ich"], "nihss": pd.Series([1, True], dtype=object)})
    with pytest.raises(InputError, match=r"row 2, nihss 'True'(.|\n)*'ich': contradicts"):
        diagnose_table(frame, bleed_excluded=True)
    with pytest.raises(InputError, match="both give age"):
        diagnose_table(pd.DataFrame([[70, 71]], columns=["age", "age"]))
    with pytest.raises(InputError, match="no columns"):
        diagnose_table(pd.DataFrame(index=[1, 2]))
    for table in (frame, pl.DataFrame({"age": [70]}), pl.LazyFrame({"age": [70]})):
        with pytest.raises(InputError, match=r"microstroke\.diagnose_table"):
            diagnose(table)
    for call in (diagnose_table, audit, diagnose, microstroke.risk):
        with pytest.raises(InputError, match="not list"):
            call([{"age": 70}])


def test_diagnose_takes_a_pandas_row_and_numpy_scalars():
    frame = pd.DataFrame({"id": [3], "diagnosis": "ich", "age": np.float32(70), "af": [True], "sex": pd.NA})  # fmt: skip
    expected = {"age": "70", "atrial_fibrillation": "yes"}
    assert diagnose(frame.iloc[0]).findings == expected
    assert (
        diagnose({"age": np.uint8(70), "af": np.array(True), "sex": np.str_("")}).findings
        == expected
    )
    assert diagnose({"consciousness": np.array(["alert", "drowsy"])}).findings == {"consciousness": "alert|drowsy"}  # fmt: skip


@pytest.mark.parametrize("read", [pd.read_csv, pl.scan_csv])
def test_a_frame_is_audited_and_studied_like_its_file(knowledge, write, read):
    rows = [row | {"id": f"p{row['id']}"} for row in invented_rows(knowledge, 200)]
    path = write("cases.csv", as_csv(rows))
    for call, options in (
        (audit, {"by": "sex"}),
        (microstroke.study, {"models": ["bayes"], "folds": 2}),
    ):
        of_frame, of_file = (call(table, **options).to_dict() for table in (read(path), path))
        assert of_frame.pop("file")["name"] == "the frame" and of_file.pop("file")
        assert of_frame == of_file


@KINDS
def test_a_profile_reads_a_frame(make, write):
    frame, profile = make(FOREIGN), write("mine.yaml", PROFILE)
    result = audit(frame, profile=profile)
    assert result.scored_cases().select("id", "diagnosis", "p_sah").rows() == [("11", "ischemic", 0), ("13", "ich", 0)]  # fmt: skip
    patients = [{"age": 70, "bp": "150/80"}, {"age": 95}, {"bp": "230/120"}, {"age": 50}]
    check_rows(diagnose_table(frame, profile=profile), patients)


def test_pandas_is_imported_only_if_given_and_needs_no_pyarrow():
    program = """
import sys, microstroke
microstroke.diagnose({"age": 70})
assert not {"polars", "pandas", "pyarrow"} & set(sys.modules)
import polars
cases = {"diagnosis": ["ich", "sah"], "age": [70, None], "sex": ["f", "m"]}
microstroke.diagnose_table(polars.DataFrame(cases)), microstroke.audit(polars.DataFrame(cases))
assert not {"pandas", "pyarrow"} & set(sys.modules)
sys.modules["pyarrow"] = None
import pandas
frame = pandas.DataFrame(cases).astype({"sex": "category", "age": "Int64"})
print(microstroke.diagnose_table(frame)["diagnosis"].tolist(), microstroke.audit(frame).scored)
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout == "['ich', 'sah'] 2\n", result.stderr


def test_every_result_works_after_pickling_in_another_process(knowledge, write):
    path = write("cases.csv", as_csv(invented_rows(knowledge, 100)))
    boxes = "record_id,dx,gcs,bp,history___diabetes,a_complete\n1,ich,7T,180/100,1,2\n"
    person = {"age": 60, "sex": "f", "sbp": 150, "smoking": True}

    def make_results():
        return [
            diagnose({"age": 50, "thunderclap": True}),
            microstroke.risk(person),
            audit(path, by="sex", against=knowledge),
            audit(pl.DataFrame(FOREIGN), profile=write("mine.yaml", PROFILE)),
            audit(write("boxes.csv", boxes)),
            microstroke.study(path, models=["bayes"], folds=2),
        ]

    used = make_results()
    expected = [result.to_dict() | {"note": ""} for result in used]  # a note is dated
    program = (
        "import pickle, sys, microstroke\n"
        "knowledge, results = pickle.load(sys.stdin.buffer)\n"
        "results.append(microstroke.diagnose({'age': 50, 'thunderclap': 1}, knowledge=knowledge))\n"
        "pickle.dump([result.to_dict() | {'note': ''} for result in results], sys.stdout.buffer)"
    )
    sent = pickle.dumps((microstroke.load_knowledge(), [*make_results(), *used]))
    other = subprocess.run([sys.executable, "-c", program], input=sent, capture_output=True)
    assert other.returncode == 0, other.stderr.decode()
    assert pickle.loads(other.stdout) == [*expected, *expected, expected[0]]


def test_a_folder_is_loaded_again_only_once_its_files_have_changed(edited_knowledge):
    folder = edited_knowledge("frequencies.yaml", "sah: {yes: 41,", "sah: {yes: 52,")
    first = diagnose({"sentinel": True}, knowledge=folder)
    assert diagnose({}, knowledge=folder.name).knowledge is first.knowledge
    edited_knowledge("frequencies.yaml", "sah: {yes: 52,", "sah: {yes: 12,")
    assert diagnose({"sentinel": True}, knowledge=folder).hemorrhage < first.hemorrhage
    (folder / "rules.yaml").write_text("warnings: [")
    with pytest.raises(InputError, match=r"rules\.yaml"):
        diagnose({}, knowledge=folder)
