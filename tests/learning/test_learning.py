import json
import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import microstroke
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.learned import add_learned_counts
from microstroke.knowledge.stroke_types import LABEL_CODES
from microstroke.learning.counting import count_cases
from microstroke.learning.fingerprints import recognize_cases, take_fingerprints
from microstroke.learning.proposal import build_proposal
from tests.registry.processes import VERSION_1


def learned_from(knowledge, count, label, **findings):
    cases = Cases.repeating(knowledge.questionnaire.read(findings.items()), count)
    labels = np.full(count, LABEL_CODES[label], np.uint8)
    return add_learned_counts(
        knowledge, count_cases(knowledge, knowledge.prior(), cases, labels, 1)
    )


def test_ten_cases_nudge_and_ten_thousand_dominate(knowledge):
    def diabetic_lacunes(base):
        return base.tables["diabetes"].shares[0, 2, 0]

    start = diabetic_lacunes(knowledge)
    few, many = (
        learned_from(knowledge, n, "lacune", diabetes="yes", age="50") for n in (10, 10_000)
    )
    assert start < diabetic_lacunes(few) < start + 0.1
    assert diabetic_lacunes(many) > 0.95
    assert (
        few.prior("local").shares[2] == pytest.approx(29 / 110)
        and many.prior("local").shares[2] > 0.99
    )
    assert many.tables["age"].parameters[0, 2, 0] == pytest.approx(50, abs=0.5)


def test_a_finding_that_is_merely_common_here_does_not_become_evidence(knowledge):
    def odds_ratio(base):
        thrombosis, _, _, ich, _ = base.tables["smoking"].shares[0]
        return (thrombosis[0] / thrombosis[1]) / (ich[0] / ich[1])

    learned = learned_from(knowledge, 100, "thrombosis", smoking="yes")
    assert learned.tables["smoking"].shares[0, 3, 0] > 0.5
    assert odds_ratio(learned) < 3 * odds_ratio(knowledge)


def test_a_coarse_label_is_shared_among_its_own_types(knowledge):
    learned = learned_from(knowledge, 100, "ischemic", aphasia="yes")
    prior = learned.prior("local")
    assert prior.bleed_share == pytest.approx(0.08)
    assert prior.shares[1] > 0.31 and prior.shares[2] < 0.19  # aphasia: emboli, and few lacunes
    counted = learned.lesions.learned
    assert counted.sum() == pytest.approx(100, abs=0.01) and counted[0, 3:].sum() == 0


def test_learning_is_adopted_only_with_consent_is_named_and_is_undone(run, hospital):
    run("registry import", hospital("local.csv", 600, 0, "a"))
    shipped = run("diagnose smoking=yes --json").json

    def is_shipped(result):  # its note holds the time, and so may differ
        return all(result[key] == shipped[key] for key in ("probabilities", "prior", "knowledge"))

    assert (
        "smoking: yes" in run("learn", stdin="n\n").out and not run("learn --json").json["adopted"]
    )
    assert is_shipped(run("diagnose smoking=yes --json").json)

    assert "Learned tables 1 are in use" in run("learn", stdin="y\n").out
    learned = run("diagnose smoking=yes --json").json
    assert learned["hemorrhage"] > 2 * shipped["hemorrhage"]
    assert (learned["prior"], learned["knowledge"]["version"]) == ("local", "2.1+local.1")
    assert "learned tables 1" in run("").out
    assert is_shipped(microstroke.diagnose({"smoking": "yes"}).to_dict())

    assert run("learn --yes --json").json["version"] == 2
    assert run("learn --undo --json").json["version"] == 1
    assert run("learn --undo").code == 0 and run("learn --undo").code == 2
    assert is_shipped(run("diagnose smoking=yes --json").json)


def test_learned_tables_that_the_knowledge_has_outgrown_are_named_until_counted_anew(
    run, home, hospital
):
    shutil.copytree(VERSION_1 / "learned", home / "learned")
    note = "9 of the learned tables no longer fit"
    assert note in run("diagnose --json").err and note in run("").out
    run("registry import", hospital("local.csv", 600, 0, "a")), run("learn --yes")
    assert run("diagnose --json").err == ""


def test_learned_tables_of_the_last_release_change_only_by_the_usual_checks_and_consent(
    run, home, hospital
):
    shutil.copytree(VERSION_1 / "learned", home / "learned")
    stored = (home / "learned" / "1.json").read_bytes()
    result = run("diagnose smoking=yes --json")
    assert "checked with another version" in result.err and "microstroke learn" in result.err
    assert result.json["knowledge"]["version"] == "2.1+local.1"

    run("registry import", hospital("few.csv", 15, 1, "b"))
    assert "Learned tables 1 stay in use" in run("learn --yes").out
    run("registry import", hospital("local.csv", 600, 0, "a"))
    assert "Learned tables 1 stay in use" in run("learn", stdin="n\n").out
    assert "Learned tables 2 are in use" in run("learn", stdin="y\n").out
    assert not run("learn --json").json["outdated"]

    run("learn --undo")
    assert "checked with another version" in run("diagnose --json").err
    assert (home / "learned" / "1.json").read_bytes() == stored


def test_after_learning_a_plain_audit_is_cross_validated(run, hospital):
    run("registry import", hospital("local.csv", 600, 0, "a"))
    proposal = run("learn --yes --json").json
    learned, shipped = (run(f"audit --json {o}").json["figures"] for o in ("", "--no-learned"))
    change = learned["log_loss"]["value"] - shipped["log_loss"]["value"]
    assert change == pytest.approx(proposal["cross_validation"]["own_level_log_loss"]["value"])
    assert "Cross-validated: the tables learned from 600" in run("audit --report r.html").out
    page = Path("r.html").read_text("utf-8")
    assert "cross-validated where the tool learned" in page and "with learned tables 1" in page
    assert run("audit --json --bleed-excluded").json["cross_validated"] > 0


def test_an_audit_never_passes_off_learned_cases_as_fresh(run, hospital):
    run("registry import", hospital("local.csv", 600, 0, "a")), run("learn --yes")
    run("registry import", hospital("later.csv", 50, 1, "b")), run("registry amend a0001 age=99")
    result = run("audit --json").json
    assert (result["scored"], result["cross_validated"]) == (650, 600)
    assert "the tables learned from it. --no-learned" in run("audit local.csv").err
    assert json.loads(run("audit --json", hospital("renamed.csv", 600, 0, "z")).out)["scored"] < 12
    assert run("audit --json", hospital("same_ids.csv", 50, 2, "a")).json["scored"] >= 48
    fewer = "\n".join(
        ",".join(line.split(",")[:8]) for line in Path("local.csv").read_text().splitlines()
    )
    Path("fewer.csv").write_text(fewer)
    assert "no case of fewer.csv could be scored" in run("audit fewer.csv").err
    assert run("audit --no-learned --json").json["scored"] == 650


def test_what_is_not_shown_to_help_is_not_adopted(run, table, write):
    run("registry import", write("infarcts.csv", "diagnosis,age\n" + "lacune,50\n" * 200))
    assert "too few cases" in run("learn --yes --json").json["objection"]
    run(
        "registry import",
        write("bleeds.csv", "diagnosis,age,nihss,sex\n" + "sah,50,0,f\n" * 10),
        "--id-prefix",
        "b",
    )
    run(
        "registry import",
        write("mild.csv", "diagnosis,age,nihss,sex\n" + "lacune,50,0,f\n" * 200),
        "--id-prefix",
        "c",
    )
    result = run("learn --yes --json").json
    assert (result["objection"], result["adopted"]) == ("it would miss more bleeds", False)


def test_cases_that_match_the_tables_teach_nothing(table):
    proposal = build_proposal(microstroke.audit(table(150)), 1, lambda *_: None)
    assert proposal.objection == "cross-validation does not show that it helps"
    assert proposal.differences["own_level_log_loss"].high > 0


def test_diagnoses_that_are_only_clinical_are_left_out_and_counted(run, hospital):
    run("registry import --confirmed-by clinical", hospital("local.csv", 100, 0, "a"))
    result = run("learn --yes --json").json
    assert (result["cases"], result["set_aside"]) == (
        0,
        {"filtered": {"diagnosis only clinical": 100}},
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 2}, "newer"), ({"types": {"ich": -5}}, "damaged"), ({"tables": 3}, "damaged")],
)
def test_unusable_learned_tables_are_named_and_do_not_stop_the_bedside(run, home, change, message):
    (home / "learned").mkdir(parents=True)
    content = json.loads((VERSION_1 / "learned" / "1.json").read_text())
    (home / "learned" / "1.json").write_text(json.dumps(content | change))
    assert message in run("diagnose").err and "Using the shipped tables" in run("").out
    assert run("learn --undo").code == run("diagnose").code == 0


def test_new_patients_in_a_file_without_ids_are_not_taken_for_learned_ones(knowledge):
    def invented(seed):
        random = np.random.default_rng(seed)
        return Cases(400, {"age": random.integers(43, 59, 400), "sex": random.integers(1, 3, 400)})

    places = pl.Series(range(1, 401)).cast(pl.String)
    learned = take_fingerprints(knowledge, places, invented(0))
    assert recognize_cases(learned, knowledge, places, invented(0), same_registry=False).all()
    assert not recognize_cases(learned, knowledge, places, invented(1), same_registry=False).any()
