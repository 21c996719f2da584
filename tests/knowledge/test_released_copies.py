"""Whole copies from earlier releases open with their edits, and with today's corrections."""

import re
from pathlib import Path
from textwrap import indent

import pytest

from microstroke import InputError, __version__, load_knowledge
from microstroke.knowledge.folder import DOCUMENTS, read_folder
from microstroke.knowledge.local.originals import Original, read_releases
from tests.conftest import ROOT
from tests.helpers import assessed
from tests.knowledge.folders import (
    RELEASES,
    copy_release,
    name_edits,
    read_plain,
    replace_text,
    rewrite,
)

ANTICOAGULATED = (
    "imaging=no_bleed hours_since_last_well=2 disabling_deficit=yes glucose=6mmol "
    "anticoagulant=yes age=70 bp=150/80"
)
# As the manuals of both releases show them.
ADDITIONS = {
    ("findings", "findings"): "khat: {label: khat, question: Khat today?, help: Ask in private.}",
    ("frequencies", "tables"): """khat:
  figures:
    - source: model-estimate
      basis: estimated
      how: Invented.
      percent: {ischemic: {yes: 1, size: 80}, hemorrhagic: {yes: 4, size: 80}}""",
    ("rules", "warnings"): """khat_with_headache:
  {types: [ich], label: khat, when: {khat: yes}, message: Invented., source: model-estimate}""",
    ("advice", "items"): "ecg_after_khat: {when: {khat: yes}, message: ECG., source: harvard}",
    ("scores", "scores"): """khat-score:
  {label: Khat, source: harvard, use: Invented., items: {khat: {when: {khat: yes}, points: 2}}}""",
}


@pytest.fixture(params=RELEASES)
def mine(request):
    return copy_release(request.param, "mine")


@pytest.fixture
def first():
    return copy_release("0.1.0", "mine")


def test_every_earlier_release_can_be_recognized():
    released = re.findall(r"^## (\d\S*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    assert set(released) - {__version__} <= {original.release for original in read_releases()}


@pytest.mark.parametrize("release", RELEASES)
def test_the_stored_fingerprints_are_those_of_a_real_copy(release):
    documents = read_folder(copy_release(release, "mine")).parse_all()
    assert Original.of(release, documents) in read_releases()


def test_an_unedited_copy_is_todays_knowledge_and_is_left_as_it_is(run, mine, knowledge):
    before = {path: path.read_bytes() for path in mine.rglob("*.*")}
    loaded = load_knowledge(mine)
    assert loaded.identity == knowledge.identity
    assert all(read_plain(loaded, name) == read_plain(knowledge, name) for name in DOCUMENTS)
    assert "has no edits" in run("knowledge check --knowledge mine").out
    assert run("tutor sah --knowledge mine").out == run("tutor sah").out
    assert {path: path.read_bytes() for path in mine.rglob("*.*")} == before


@pytest.mark.parametrize(
    "patient",
    [
        ANTICOAGULATED,
        "imaging=unavailable hours_since_last_well=30 arm_weakness=yes",
        "imaging=ich anticoagulant=yes",
    ],
)
def test_an_edited_copy_does_not_keep_advice_that_was_corrected(run, first, patient):
    replace_text(first / "rules.yaml", "below: 55", "below: 50")
    old, shipped = (run(f"diagnose --json {patient} {o}").json for o in ("--knowledge mine", ""))
    assert all(old[key] == shipped[key] for key in ("advice", "pinned", "probabilities"))
    assert "consider_thrombolysis" not in [step["id"] for step in old["advice"]]


def test_the_manuals_additions_are_kept_and_named(run, mine):
    lines = {}
    for (name, section), text in ADDITIONS.items():
        added = f"\n{section}:\n{indent(text, '  ')}\n"
        line = replace_text(mine / f"{name}.yaml", f"\n{section}:\n", added)
        lines[str(mine / f"{name}.yaml")] = line + 2
    result = run("diagnose khat=yes --knowledge mine --json").json
    assert [warning["id"] for warning in result["warnings"]] == ["khat_with_headache"]
    assert "ecg_after_khat" in [step["id"] for step in result["advice"]]
    assert result["contributions"]["khat"]["ich"] > 0
    assert load_knowledge(mine).scores["khat-score"].label == "Khat"
    edits = run("knowledge check --knowledge mine --json").json["edits"]
    assert {edit["file"]: edit["line"] for edit in edits} == lines


def test_an_edit_to_one_field_of_a_step_leaves_its_others_to_be_corrected(run, first, knowledge):
    line = replace_text(first / "advice.yaml", "Follow the local protocol.", "Call extension 4.")
    step, shipped = (
        read_plain(each, "advice")["items"]["consider_thrombolysis"]
        for each in (load_knowledge(first), knowledge)
    )
    assert step.pop("message").endswith("Call extension 4.") and shipped.pop("message")
    assert step == shipped
    result = run(f"diagnose {ANTICOAGULATED} --knowledge mine")
    assert "Consider thrombolysis" not in result.out and "hide 1 later correction" in result.err
    assert "hide 1 later correction" in run("consult --knowledge mine", stdin="\n").out
    checked = run("knowledge check --knowledge mine").out
    assert f"line {line - 2}, items.consider_thrombolysis.message: changed" in checked


def test_an_edited_row_is_kept_whole_beside_todays_other_rows(mine, knowledge):
    replace_text(mine / "frequencies.yaml", "{yes: 17, size: 124}", "{yes: 31, size: 124}")
    rows, shipped = (k.tables["diabetes"].source_rows[0] for k in (load_knowledge(mine), knowledge))
    assert rows[3].values[0] == 0.25 and rows[:3] + rows[4:] == shipped[:3] + shipped[4:]


@pytest.mark.parametrize("name", ["headache", "consciousness"])
def test_an_edited_table_by_type_stands_whole_where_todays_is_by_lesion(mine, name):
    def edit(frequencies):
        block = frequencies["tables"][name]["figures"][0]
        block["percent"]["lacune"]["size"] = 77

    rewrite(mine / "frequencies.yaml", edit)
    loaded = load_knowledge(mine)
    assert name_edits(loaded) == [("changed", name)]
    assert loaded.tables[name].lesions is None
    assert 77 in [rows[2].size for rows in loaded.tables[name].source_rows]
    patient = "headache=yes vomiting=yes seizure=yes consciousness=drowsy neck_stiffness=no"
    assert assessed(patient, knowledge=loaded).hemorrhage > 0.5


def test_an_edited_weight_of_the_examination_becomes_that_of_the_lesions(mine):
    rewrite(mine / "frequencies.yaml", lambda top: top["groups"]["examination"].update(weight=0.5))
    assert load_knowledge(mine).lesions.weight == 0.5


def test_an_edited_row_of_a_clinical_picture_stops_until_it_is_given_up(run, mine):
    def edit(frequencies):
        frequencies["tables"]["aphasia"]["figures"][0]["counts"]["total_anterior"]["size"] = 2000

    rewrite(mine / "frequencies.yaml", edit)
    assert "`aphasia: SHIPPED`" in run("diagnose age=70 --knowledge mine").err
    rewrite(mine / "frequencies.yaml", lambda top: top["tables"].update(aphasia="SHIPPED"))
    assert name_edits(load_knowledge(mine)) == []


def test_deletions_are_edits(run, mine):
    rewrite(mine / "rules.yaml", lambda rules: rules["warnings"].pop("seizure"))
    rewrite(mine / "advice.yaml", lambda advice: advice["items"].pop("find_the_cause"))
    rewrite(mine / "scores.yaml", lambda scores: scores["scores"].pop("siriraj"))
    rewrite(mine / "priors.yaml", lambda priors: [priors.pop(name) for name in list(priors)[1:]])
    (mine / "tutorial" / "5-sah.txt").unlink()
    loaded = load_knowledge(mine)
    assert "seizure" not in [rule.id for rule in loaded.rules.warnings]
    assert "find_the_cause" not in [step.id for step in loaded.advice.items]
    assert "siriraj" not in loaded.scores and list(loaded.priors) == ["harvard"]
    assert "unknown lesson" in run("tutor sah --knowledge mine").err
    assert "removed 5-sah.txt" in run("knowledge check --knowledge mine").out


def test_a_prior_that_was_put_first_is_still_the_default(mine):
    def put_first(priors):
        priors.update({name: priors.pop(name) for name in list(priors) if name != "east-asia"})

    rewrite(mine / "priors.yaml", put_first)
    assert load_knowledge(mine).prior().name == "east-asia"


def test_an_edited_lesson_is_kept_and_the_others_are_todays(run, mine):
    replace_text(mine / "tutorial" / "2-embolus.txt", "A clot", "A travelling clot")
    assert "A travelling clot" in run("tutor embolus --knowledge mine").out
    assert run("tutor ich --knowledge mine").out == run("tutor ich").out


@pytest.mark.parametrize(
    ("release", "saving"),
    [
        ("0.1.0", "utf-8-sig"),
        ("0.2.0", "utf-16"),
        ("0.1.0", "without comments"),
        ("0.2.0", "sorted"),
    ],
)
def test_saving_a_copy_in_another_way_is_no_edit(release, saving):
    mine = copy_release(release, "mine")
    replace_text(mine / "rules.yaml", "below: 55", "below: 50")
    for path in mine.rglob("*.*"):
        if saving.startswith("utf"):
            path.write_text(path.read_text("utf-8"), saving, newline="\r\n")
        elif path.suffix == ".yaml":
            rewrite(path, sort_keys=saving == "sorted")
    loaded = load_knowledge(mine)
    assert name_edits(loaded) == [("changed", "age")] and not loaded.local.uncounted_edits


@pytest.mark.parametrize("beside", ["nothing", "0.2.0", "a new copy"])
def test_one_old_file_is_recognized_wherever_it_was_put(run, first, knowledge, beside):
    folder = Path("other")
    if beside == "0.2.0":
        copy_release(beside, folder)
    elif beside == "a new copy":
        run("knowledge copy other")
    folder.mkdir(exist_ok=True)
    (first / "advice.yaml").replace(folder / "advice.yaml")
    assert load_knowledge(folder).identity == knowledge.identity


def test_an_edit_follows_an_entry_into_another_file(first):
    rewrite(first / "scores.yaml", lambda scores: scores["findings"]["gcs"].update(help="Ours."))
    assert load_knowledge(first).questionnaire.named("gcs").help == "Ours."


def test_an_added_step_keeps_a_source_that_no_longer_ships(first):
    step = "\nitems:\n  ours: {message: Invented., source: aha-recalled}\n"
    replace_text(first / "advice.yaml", "\nitems:\n", step)
    assert name_edits(load_knowledge(first)) == [("added", "ours"), ("added", "aha-recalled")]


def test_an_edit_to_a_step_that_is_gone_stops_until_it_is_mended(run, first):
    name = "caution_history_unknown"
    line = replace_text(first / "advice.yaml", f"  {name}:\n", f"  {name}:\n    pinned: Ask.\n")
    result = run("diagnose age=70 --knowledge mine")
    assert (result.code, result.out) == (2, "")
    assert f"advice.yaml, line {line}, " in result.err and f"`{name}: SHIPPED`" in result.err
    rewrite(first / "advice.yaml", lambda advice: advice["items"].update({name: "SHIPPED"}))
    assert name_edits(load_knowledge(first)) == []


def test_a_shorter_window_is_not_dropped_because_its_condition_was_rewritten(first):
    replace_text(first / "advice.yaml", "well: {at_most: 4.5}", "well: {at_most: 3}")
    with pytest.raises(InputError, match=r"advice.yaml, line \d+, conditions.treatable.*SHIPPED"):
        load_knowledge(first)


def test_what_the_manual_of_0_2_0_let_a_copy_leave_out(run, knowledge):
    mine = copy_release("0.2.0", "mine")
    rewrite(mine / "frequencies.yaml", lambda tables: tables.pop("signs_of_bleeding"))
    assert load_knowledge(mine).bleeding_signs == knowledge.bleeding_signs
    (mine / "consultation.yaml").unlink()
    assert load_knowledge(mine).routine.screens == {}
    assert "Note for" in run("consult --knowledge mine imaging=pending", stdin="\n" * 60).out
    rewrite(mine / "rules.yaml", lambda rules: rules.pop("joint_warning"))
    assert "`joint_warning: SHIPPED`" in run("knowledge check --knowledge mine").err


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_text("")])
def test_a_file_that_a_whole_copy_has_lost_is_not_passed_over(run, mine, knowledge, lose):
    lose(mine / "priors.yaml")
    assert "priors.yaml: is missing or empty" in run("diagnose --knowledge mine").err
    (mine / "priors.yaml").write_text("SHIPPED\n")
    assert load_knowledge(mine).identity == knowledge.identity


def test_edited_words_that_were_withdrawn_as_unsafe_stop_until_each_is_settled(run):
    mine = copy_release("0.2.0", "mine")
    lines = [
        replace_text(mine / "advice.yaml", "Time left: thrombolysis", "Remaining: thrombolysis"),
        replace_text(mine / "advice.yaml", "stop it, and reverse it by", "stop, and reverse it by"),
        replace_text(mine / "scores.yaml", "1 mild weakness, 2 moderate", "1 mild, 2 moderate"),
    ]
    stopped = run("diagnose age=70 --knowledge mine")
    assert (stopped.code, stopped.out) == (2, "")
    assert all(f"line {line}, " in stopped.err for line in lines) and "CT now" in stopped.err

    def settle(advice):
        advice["items"]["time_left"]["pinned"] = {"overlay": "Hurry."}
        advice["items"]["bleed_after_thrombolysis"]["pinned"] = "SHIPPED"

    rewrite(mine / "advice.yaml", settle)
    rewrite(mine / "scores.yaml", lambda s: s["findings"]["race_leg"].update(question="SHIPPED"))
    assert name_edits(load_knowledge(mine)) == [("changed", "pinned")]


def test_an_edited_old_text_leaves_todays_wordings_for_other_situations(run):
    mine = copy_release("0.2.0", "mine")
    replace_text(mine / "advice.yaml", "TIA: call the stroke center", "TIA: call the stroke team")
    tia = "diagnose --knowledge mine imaging=no_bleed deficit_resolved=yes arm_weakness=yes"
    assert "stroke team" in run(tia).out
    assert "Crescendo TIA" in run(f"{tia} spells=4").out


def test_a_shorter_window_leaves_no_gap_before_the_late_one(run):
    mine = copy_release("0.2.0", "mine")
    replace_text(mine / "advice.yaml", "well: {above: 4.5}}", "well: {above: 3}}")
    patient = "imaging=no_bleed hours_since_last_well=4 disabling_deficit=yes"
    assert "up to 9 h" in " ".join(run(f"diagnose --knowledge mine {patient}").out.split())
