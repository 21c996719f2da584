import csv
import hashlib
import re
from pathlib import Path

import pytest

import microstroke
from tests.helpers import as_csv, invented_rows


@pytest.fixture
def rows(knowledge, write):
    rows = [
        row | {"ward": "<b>A" if n % 2 else "B"}
        for n, row in enumerate(invented_rows(knowledge, 200))
    ]
    rows[0]["id"], rows[1]["seizure"] = "=1+1", "<script>"
    write("cases.csv", as_csv(rows))
    return rows


def test_json_is_deterministic_and_is_the_library_result(run, rows):
    first = run("audit cases.csv --json")
    assert first.out == run("audit cases.csv --json").out
    assert first.json == microstroke.audit("cases.csv").to_dict()
    assert (
        first.json["file"]["sha256"] == hashlib.sha256(Path("cases.csv").read_bytes()).hexdigest()
    )


def test_the_summary_opens_with_the_flow_and_fits_a_screen(run, rows):
    lines = run("audit cases.csv").out.splitlines()
    assert lines[0] == "Rows: 200 read, all scored"
    assert sum(-(-len(line) // 80) for line in lines) <= 24
    assert "rule_coma_bleeds_warned" in run("audit cases.csv --details").out


def test_cases_are_written_in_order_and_match_diagnose(run, rows):
    assert run("audit cases.csv --cases out.csv").code == 0
    written = list(csv.DictReader(Path("out.csv").read_text().splitlines()))
    assert (
        ",".join(written[0])
        == "id,diagnosis,predicted,p_thrombosis,p_embolus,p_lacune,p_ich,p_sah,warnings,hemorrhage"
    )
    assert [case["id"] for case in written] == ["'=1+1"] + [row["id"] for row in rows[1:]]
    for row, case in list(zip(rows, written, strict=True))[2:40]:
        alone = microstroke.diagnose(
            {k: v for k, v in row.items() if k not in ("id", "diagnosis", "ward")}
        )
        assert float(case["p_ich"]) == pytest.approx(alone.probabilities["ich"], rel=1e-12)
        assert float(case["hemorrhage"]) == pytest.approx(alone.hemorrhage, rel=1e-12)
        assert (case["predicted"], case["warnings"].split()) == (
            alone.leading,
            [w.id for w in alone.warnings],
        )


def test_no_file_is_overwritten_unasked(run, rows, write):
    write("out.csv", "precious")
    assert "--force" in run("audit cases.csv --cases out.csv").err
    assert Path("out.csv").read_text() == "precious"
    assert run("audit cases.csv --cases cases.csv --force").code == 2
    assert run("audit cases.csv --cases out.csv --force").code == 0


def test_the_report_is_self_contained_and_escaped(run, rows):
    assert run("audit cases.csv --by ward --report out.html --tripod").code == 0
    page = Path("out.html").read_text("utf-8")
    assert "<script" not in page and "&lt;b&gt;A" in page
    assert not re.search(r"\b(src|href)=|url\(", page)
    assert page.count("<figure>") == 3 and "Too few cases" not in page


def test_too_few_cases_give_no_numbers(run, write):
    table = write("c.csv", "diagnosis,age\nich,70\n")
    result = run("audit --json --by age --report out.html --tripod --identify", table).json
    assert {figure["value"] for figure in result["figures"].values()} == {None}
    assert run("audit c.csv --details --cases out.csv").code == 0
    assert run("audit c.csv --require accuracy>=0").code == 1


@pytest.mark.parametrize("options", ["", "--json", "--require accuracy>=0"])
def test_an_audit_that_scores_no_case_fails_and_says_why(run, write, options):
    write("c.csv", "diagnosis,age\ntia,70\n,60\nflu,50\n")
    result = run(f"audit c.csv --report r.html --cases out.csv --faults faults.csv {options}")
    assert result.code == 2 and "could be scored: 1 unreadable diagnosis; 1 tia; 1 no" in result.err
    assert sorted(path.name for path in Path().glob("*.*")) == ["c.csv", "faults.csv"]


@pytest.mark.parametrize(
    ("gate", "code"),
    [("accuracy>=0.3", 0), ("bleed_auc.low>99%", 1), ("acuracy>0", 2), ("accuracy", 2)],
)
def test_gates(run, rows, gate, code):
    assert run("audit cases.csv --require", gate).code == code


def test_subgroups_add_up(run, rows):
    for column in ("ward", "age", "sex"):
        groups = run("audit cases.csv --json --by", column).json["subgroups"]
        assert sum(group["cases"] for group in groups.values()) == 200
    by_name, by_word = (run("audit cases.csv --json --by", by).json for by in ("sex", "Gender"))
    assert by_word["subgroups"] == by_name["subgroups"]
    assert "did you mean ward" in run("audit cases.csv --by wart").err


def test_one_cases_reasoning(run, rows):
    assert (
        f"Case 0005, confirmed {rows[5]['diagnosis']}" in run("audit cases.csv --explain 0005").out
    )
    assert run("audit cases.csv --explain 5").code == 2


def test_two_knowledge_bases_are_compared_on_the_same_cases(run, rows, edited_knowledge):
    edited_knowledge("findings.yaml", "from: 18,", "from: 16,")  # so that the codes differ
    other = edited_knowledge(
        "priors.yaml", "thrombosis: 34, embolus: 31", "thrombosis: 64, embolus: 1"
    )
    ours, theirs = (
        run("audit cases.csv --json", *more).json
        for more in (["--against", other], ["--knowledge", other])
    )
    for name in ("overall_accuracy", "accuracy", "bleed_auc", "brier"):
        expected = ours["figures"][name]["value"] - theirs["figures"][name]["value"]
        assert ours["against"]["differences"][name]["value"] == pytest.approx(expected)
    assert ours["against"]["differences"]["accuracy"]["low"] > 0


def test_an_infarct_only_file_is_pointed_to_bleed_excluded(run, write):
    write("c.csv", "diagnosis,age\nlacune,70\nembolus,80\n")
    assert "--bleed-excluded" in run("audit c.csv").out
    assert "--bleed-excluded" not in run("audit c.csv --bleed-excluded").out


def test_one_cases_reasoning_keeps_to_the_profiles_types(run, write):
    write("p.yaml", "types: [ischemic, ich]\ndiagnosis: dx\nfindings: {age: age, headache: ha}")
    write("c.csv", "dx,age,ha\nich,50,yes\n")
    explained = run("audit c.csv --profile p.yaml --explain 1 --json").json["probabilities"]
    listed = run("audit c.csv --profile p.yaml --cases out.csv")
    assert listed.code == 0 and explained["sah"] == 0
    assert f"{explained['ich']:.6f}"[:-1] in Path("out.csv").read_text()


def test_accuracy_says_which_cases_it_rests_on(run, write):
    write("c.csv", "diagnosis,age\n" + "ich,60\n" * 12 + "ischemic,70\n" * 30)
    assert "only for the 12 bleeds and 0 infarcts whose label" in run("audit c.csv").out
    assert "written as CSV" in run("audit c.csv --cases out.xlsx").err


def test_nothing_on_top_looks_perfect_when_every_bleed_is_missed(run, write):
    labels = ["ischemic"] * 40 + ["ich"] * 7 + ["sah"] * 3 + ["tia"]
    write("c.csv", "diagnosis,age,headache\n" + "".join(f"{label},70,no\n" for label in labels))
    out = run("audit c.csv --report r.html --tripod").out
    assert out.splitlines()[0] == "Rows: 51 read = 1 outside the five types + 50 scored"
    for top in (
        out,
        Path("r.html").read_text("utf-8").partition("<h2>1.")[0].partition("in detail")[2],
    ):
        assert "40/50 = 0.80" in top and "0/10 = 0.00" in top and "1.00" not in top
        assert "not shown to be better than always giving the same answer" in top
    assert run("audit c.csv --require overall_accuracy>=0.9").code == 1
    assert run("audit c.csv --require overall_gain>0").code == 1
    assert run("audit c.csv --require overall_baseline>=0.8").code == 0


def test_an_accuracy_that_beats_its_baseline_carries_no_caution(run, rows):
    assert "not shown to be better" not in run("audit cases.csv").out
    assert run("audit cases.csv --require overall_gain.low>0").code == 0


def test_a_header_without_rows_is_one_error_everywhere(run, write):
    with pytest.raises(microstroke.InputError, match="has a header but no rows") as error:
        microstroke.audit(write("c.csv", "diagnosis,age\n"))
    result = run("audit c.csv")
    assert (result.code, result.err) == (2, f"Error: {error.value}\n")


def test_an_import_tells_how_the_table_was_read(run, write):
    write("c.csv", "id,diagnosis,age,nihss at discharge\n1,ich,70,3\n")
    note = "Left out (later than the bedside): 'nihss at discharge'."
    assert f"Note: {note}" in run("registry import c.csv").err
    assert run("registry import c.csv --json").json["notes"] == [note]


def test_likely_duplicates_are_named_but_only_counted_in_the_report(run, write):
    row = "2026-03-14,ich,78,f,yes,yes,no,193,104,17\n"
    header = "id,admitted,diagnosis,age,sex,headache,vomiting,af,sbp,dbp,nihss\n"
    write("c.csv", f"{header}T1,{row}2,2026-03-14,ich,66,m,no,no,no,160,90,3\n994407,{row}")
    assert "scored twice (1): T1 = 994407" in run("audit c.csv --report r.html --tripod").out
    assert run("audit c.csv --json").json["likely_duplicates"] == [["T1", "994407"]]
    page = Path("r.html").read_text("utf-8")
    assert "of whom 1 may be counted twice" in page and "994407" not in page


@pytest.mark.parametrize(("glucose", "code"), [("lots", 2), ("120", 0)])
def test_the_checks_predict_the_import_also_of_columns_that_no_audit_reads(
    run, write, glucose, code
):
    write("c.csv", f"id,diagnosis,age,glucose_mg_dl\n1,ich,70,{glucose}\n")
    assert run("audit c.csv --strict").code == run("registry import c.csv").code == code
    assert ("An import would refuse" in run("audit c.csv --reading").err) == bool(code)
