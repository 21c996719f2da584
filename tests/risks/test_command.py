import csv
from pathlib import Path

import pytest

import microstroke

PERSON = "age=66 sex=male sbp=150 smoking=no diabetes=no cvd=no bp_treatment=yes"
TABLE = """id,Age,Sex,SBP,Smoker,DM,BP meds,CAD,CVD,Total cholesterol (mmol/L),HDL (mg/dL),BMI,Prior stroke
=a,66,M,150,n,n,y,,n,5.2,45,,n
=a,70,M,160,n,y,y,,n,,,31,n
b,58,F,130,y,n,n,y,,,,,n
c,75,F,high,n,n,n,,n,,,,n
d,60,F,120,n,n,n,,n,,,,y
e,9,F,100,n,n,n,,n,,,,n
"""


def test_json_has_one_key_for_each_equation_and_asks_nothing(run):
    result = run(f"risk {PERSON} af=no --json").json
    assert list(result) == [
        "framingham_stroke",
        "prevent_stroke",
        "framingham_cvd",
        "pooled_cohort",
    ]
    assert result["framingham_stroke"]["unchecked"] == [
        "prior_infarct",
        "prior_hemorrhage",
        "prior_tia",
    ]
    assert result["prevent_stroke"]["reason"] == "Needs total_cholesterol, hdl, egfr, statin."


def test_it_asks_only_what_an_equation_still_needs(run):
    out = run(f"risk {PERSON}", stdin="n\nn\nn\ny\n\n28\n").out
    assert "Total cholesterol?" in out and "Body mass index" in out
    assert not any(words in out for words in ("HDL cholesterol?", "statin?", "Race", "Age in"))
    assert "CHA2DS2-VASc" in out and "From BMI" in out and "Wider outcomes" in out
    assert "with ideal risk factors" in out and "systolic pressure 150 mmHg, BP treatment" in out


def test_a_lipid_without_its_unit_is_asked_about_and_never_guessed(run):
    known = f"{PERSON} af=no prior_infarct=no prior_tia=no prior_hemorrhage=no"
    assert "total cholesterol 6.5 mmol/L" in run(f"risk {known}", stdin="6.5\n2\n40 mg\n").out
    assert "give a number and its unit" in run("risk hdl=50 --json").err
    assert "disagree" in run("risk hdl_mg_dl=50 hdl_mmol_l=2 --json").err


def test_an_earlier_stroke_ends_the_questions(run):
    out = run("risk", stdin="70\ny\n").out
    assert "No equation applies" in out and "Sex?" not in out and "%" not in out


def test_one_persons_file(run, write):
    file = write("p.yaml", PERSON.replace(" ", "\n").replace("=", ": "))
    assert run("risk", file, "af=no", "--json").json == run(f"risk {PERSON} af=no --json").json


def test_each_row_of_a_table_gets_what_that_person_would(run, write):
    write("t.csv", TABLE)
    screen = run("risk t.csv af=no --cases out.csv").out
    assert (
        "6 read = 1 under 18: adults only + 5 assessed" in screen and "row 5, SBP 'high'" in screen
    )
    with Path("out.csv").open() as file:
        rows = list(csv.DictReader(file))
    alone = microstroke.risk(
        dict(p.split("=") for p in f"{PERSON} af=no tc=5.2mmol hdl=45mg".split())
    )
    assert [(row["row"], row["id"]) for row in rows[:2]] == [("2", "'=a"), ("3", "'=a")]
    for name in ("framingham_stroke", "framingham_cvd"):
        assert float(rows[0][name]) == pytest.approx(alone.results[name].risk)
    assert (
        "From BMI" in rows[1]["notes"]
        and "known cardiovascular" in rows[2]["framingham_cvd_reason"]
    )
    assert rows[3]["framingham_stroke_reason"] == "Needs systolic_bp."
    assert rows[4]["framingham_stroke"] == "" and "Not after" in rows[4]["framingham_stroke_reason"]


def test_an_unrecorded_finding_is_not_absent_until_declared(run, write):
    write("t.csv", TABLE)
    assert run("risk t.csv --json").json["equations"]["framingham_stroke"]["scored"] == 0
    assert "has its own smoking" in run("risk t.csv smoking=no").err
    assert "row 2, contradicts" in run("risk t.csv heart_failure=yes").err


def test_the_framingham_extract_runs_through_its_profile(run, real_data):
    file = real_data / "frmgham2.csv"
    assert "fits the shipped profile 'framingham'" in run("risk", file).err
    result = run("risk --profile framingham --json", file, "af=no").json
    stroke = result["equations"]["framingham_stroke"]
    assert stroke["scored"] and stroke["scored"] + sum(stroke["reasons"].values()) == result["rows"]


@pytest.mark.parametrize("text", [" []", '[null, {"age": 60}]'])
def test_even_an_empty_or_faulty_json_array_goes_to_the_table_reader(run, write, text):
    as_json, as_table = (run("risk", write(name, text)) for name in ("a.json", "a.jsonl"))
    assert (as_json.code, as_json.out) == (as_table.code, as_table.out.replace("jsonl", "json"))
    assert as_json.err == as_table.err.replace("a.jsonl", "a.json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", ["\r\n[ {0},\r\n{0}]", "{0}\n{0}\n"])
def test_a_json_file_of_several_people_is_a_table(run, write, form, encoding):
    person = '{"age": 57, "sex": ["f"], "sbp": 135, "af": true, "bp_treatment": true, "smoking": false, "diabetes": false, "cvd": false}'
    alone = run("risk --json", write("one.json", person, encoding)).json["framingham_stroke"]
    cases = run("risk --json", write("all.json", form.format(person), encoding)).json["cases"]
    assert [case["framingham_stroke"] for case in cases] == pytest.approx([alone["risk_10y"]] * 2)
