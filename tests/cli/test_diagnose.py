import re

import numpy as np
import pytest

import microstroke
from microstroke.cli import COMMANDS


def test_json_is_the_library_result(run):
    printed = run("diagnose age=40 headache=yes --json").json
    assert printed == microstroke.diagnose({"age": 40, "headache": True}).to_dict()
    assert printed["hemorrhage"] == pytest.approx(
        printed["probabilities"]["ich"] + printed["probabilities"]["sah"]
    )
    assert {"id", "types", "message"} <= printed["warnings"][0].keys()
    assert printed["knowledge"].keys() == {"version", "hash"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["# S\xf8ren\r\nAge: 50\r\nAF: yes\r\nsex:\r\n", '{\n\t"age": 50, "af": true, "sex": null}'],
)
def test_a_case_file_or_stdin_with_overrides(run, write, text, encoding):
    expected = run("diagnose age=72 af=yes --json").json
    assert run("diagnose --json", write("case", text, encoding), "age=72").json == expected
    assert run("diagnose - age=72 --json", stdin=text.encode(encoding)).json == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["age=999", "hedache=y"], "age: '999' is not accepted"),
        (["age=999", "hedache=y"], "did you mean headache?"),
        (["af=AF [paroxysmal]"], "'AF [paroxysmal]'"),
        (["af=\x1b[2J"], r"'\x1b[2J'"),
        (["age=70", "headache"], "expected finding=value"),
        (["nowhere.yaml"], "cannot read nowhere.yaml"),
        (["--prior", "asia"], "unknown prior 'asia'"),
        (["--knowledge", "nowhere"], "cannot read nowhere"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(run, arguments, message):
    result = run("diagnose --json", *arguments)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_without_imaging_a_bleed_is_never_put_under_five_percent(run):
    findings = "af=yes valve_disease=yes course=maximal headache=no vomiting=no consciousness=alert"
    assert run(f"diagnose {findings} --json").json["hemorrhage"] < 0.03
    text = run(f"diagnose {findings}").out
    assert "Chance of a bleed: 5% or less, not excluded" in text
    assert text.count("5% or less, not excluded") == 3
    assert "Only imaging can exclude a bleed" in text and "Adults only" in text


def test_low_glucose_comes_before_any_ranking(run):
    text = run("diagnose glucose=40mg aphasia=yes").out
    assert text.index("Treat now, then re-examine") < text.index("Chance of a bleed")


def test_suspected_sah_after_a_clear_scan_ranks_no_infarct(run):
    text = run("diagnose thunderclap=yes --bleed-excluded").out
    assert "WARNING, SAH" in text and "No infarct is ranked" in text
    assert "thrombosis" not in text
    result = run("diagnose thunderclap=yes --bleed-excluded --json").json
    assert (result["not_excluded"], result["ranges"]["sah"]) == (["sah"], None)


def test_the_remembered_prior_reaches_commands_but_not_the_library(run):
    assert run("knowledge prior south-asia").code == 0
    assert run("diagnose --json").json["prior"] == "south-asia"
    assert run("diagnose --json --prior harvard").json["prior"] == "harvard"
    assert microstroke.diagnose({}).prior.name == "harvard"


def test_an_internal_error_shows_no_patient_value(run, monkeypatch):
    monkeypatch.setattr(
        "microstroke.cli.options.print_json", lambda content: int(str(content["findings"]))
    )
    result = run("diagnose age=87 --json")
    assert result.code == 70
    assert result.err.startswith("Internal error") and result.err.count("\n") == 1
    assert "age" not in result.err.replace("message", "")


def test_knowledge_can_be_read_checked_and_copied(run, knowledge):
    assert run("knowledge copy mine").code == 0
    assert run("knowledge copy mine").code == 2
    counts = run("knowledge check --json --knowledge mine").json
    assert counts["knowledge"]["hash"] == knowledge.hash
    assert all(counts["cells"][basis] for basis in ("counted", "published", "estimated"))
    everything = run("knowledge show").out
    assert all(f"{name}: " in everything for name in [*knowledge.tables, *knowledge.sources])
    assert "2,650" in run("knowledge show AF").out
    assert "focal_deficit" in run("knowledge show focal_deficit --json").json["conditions"]
    assert "diastolic_bp: " in run("knowledge show bp").out
    assert run("knowledge show coma --json").json["rules"]["coma"]["when"].startswith("in coma")
    assert "did you mean rules" in run("knowledge show ruels").err


def test_help_names_every_command_and_each_has_its_own(run):
    listing = run("--help").out
    for name in COMMANDS:
        assert f"  {name} " in listing and f"microstroke {name}" in run(name, "--help").out
    assert run("--version").out == f"microstroke {microstroke.__version__}\n"


@pytest.mark.parametrize("first", ["glucose_mg_dl: 40", "glucose: LO", "glucose_mmol_l: 2"])
def test_a_new_glucose_replaces_the_one_in_the_file_whatever_its_unit(run, write, first):
    write("case.yaml", first)
    result = run("diagnose case.yaml glucose_mmol_l=6 --json").json
    assert (result["findings"], result["alerts"]) == ({"glucose_mmol_l": "6"}, [])


@pytest.mark.parametrize("no_reading", ["glucose_reads_lo=no", "glucose_mmol_l=unknown"])
def test_only_a_reading_replaces_a_low_glucose(run, write, no_reading):
    write("case.yaml", "glucose_mg_dl: 40")
    assert "LOW GLUCOSE" in run(f"diagnose case.yaml {no_reading}").out


def test_a_new_glucose_replaces_the_stored_one(run, write):
    run("registry import", write("cases.csv", "id,age,glucose_mg_dl\nA,70,40\n"))
    assert "no score" not in run("score rosier --case A glucose_mmol_l=6").out
    run("registry amend A glucose_mmol_l=6")
    assert run("registry show A --json").json["answers"] == {"age": "70", "glucose_mmol_l": "6"}


def test_a_bleeds_bar_is_never_drawn_under_five_percent(run):
    text = run("diagnose af=yes valve_disease=yes course=maximal headache=no vomiting=no").out
    assert re.search(r"ICH +██·", text) and re.search(r"SAH +██·", text)


def test_low_odds_of_a_bleed_never_read_as_denying_a_warning(run):
    lacunar = "anticoagulant=yes face_weakness=yes arm_weakness=yes leg_weakness=yes aphasia=no neglect=no hemianopia=no headache=no vomiting=no consciousness=alert dm=yes course=stepwise limb_power=4 bp=140/80"
    assert run(f"diagnose {lacunar} --json").json["hemorrhage"] < 0.05
    text = run(f"diagnose {lacunar}").out
    assert "A bleed is not excluded. The warning stands." in text
    assert not re.search(r"(bleed:|ICH ).*5% or less", text)
    assert re.search(
        r"Chance of a bleed: \d+%.*The warning stands", run("diagnose seizure=yes").out
    )


def test_a_bleed_on_the_scan_answers_the_warnings_and_pins_what_to_do(run):
    patient = (
        "diagnose imaging=ich anticoagulant=yes bp=228/122 consciousness=drowsy thunderclap=yes"
    )
    text, result = run(patient).out, run(f"{patient} --json").json
    top = text.partition("Next steps")[0]
    assert "WARNING" not in text and "!! Imaging shows ICH" in top
    assert all(
        w in top
        for w in ("airway", "reverse the anticoagulant", "Lower the pressure", "neurosurgery")
    )
    assert result["warnings"] and all("has shown" in w["message"] for w in result["warnings"])


def test_the_printed_range_is_as_wide_as_the_tables_sampling_error(run, knowledge):
    """With one yes-or-no answer, the range is checked against redrawing the table's own patients."""
    table, weight = (
        knowledge.tables["diabetes"],
        next(t.weight for t in knowledge.terms if t.name == "diabetes"),
    )
    shares, patients = table.shares[0][:, 0], table.patients[0] + 1
    drawn = np.random.default_rng(0).beta(shares * patients, (1 - shares) * patients, (50_000, 5))
    odds = np.array(knowledge.prior().shares) * drawn**weight
    expected = 100 * np.quantile(odds[:, 1] / odds.sum(axis=1), [0.025, 0.975])
    printed = re.search(r"embolus (\d+)-(\d+)%", run("diagnose diabetes=yes --why").out).groups()
    assert [int(end) for end in printed] == pytest.approx(expected, abs=1.5)


@pytest.mark.parametrize("arguments", ["", "headache=unknown", "glucose=6mmol imaging=no_bleed"])
def test_the_prior_is_never_passed_off_as_a_patients_odds(run, arguments):
    text = run(f"diagnose {arguments}").out
    assert "Nothing is known" in text and "Chance of a bleed" not in text and "> " not in text
    assert run(f"diagnose {arguments} --json").json["odds_are_the_prior"]
    assert "likeliest" not in run(f"consult {arguments}").out


def test_stored_predictions_keep_the_floor_under_a_bleed(run):
    embolic = "af=yes valve_disease=yes course=maximal headache=no vomiting=no consciousness=alert"
    run(f"imaging=pending {embolic} --prior harvard", stdin="finish\ny\n\nR1\n\n")
    assert (
        "ICH 5% or less, not excluded; SAH 5% or less, not excluded" in run("registry show R1").out
    )
    replayed = " ".join(run("registry replay R1").out.split())
    assert "bleed 5% or less" in replayed and not re.search(r"bleed (under 1|[0-4])%", replayed)
