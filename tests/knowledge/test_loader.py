import shutil
import subprocess
import sys

import pytest

from microstroke import InputError, load_knowledge
from microstroke.document import parse_document
from microstroke.files import find_shipped

FINDINGS = """age sex hypertension diabetes hyperlipidemia smoking alcohol coronary_disease
heart_failure valve_disease atrial_fibrillation peripheral_artery_disease prior_tia prior_infarct
prior_hemorrhage anticoagulant antiplatelet onset_activity early_course headache
thunderclap_headache sentinel_headache vomiting seizure loss_of_consciousness consciousness
systolic_bp diastolic_bp neck_stiffness carotid_bruit face_weakness arm_weakness leg_weakness
sensory_loss aphasia dysarthria neglect hemianopia gaze_deviation brainstem_signs
bilateral_babinski nihss limb_power falling_consciousness confusion pupils_abnormal gait_ataxia
vertigo recent_mi known_stenosis repeated_same_tia side"""


def test_every_finding_of_the_contract_has_a_table(knowledge):
    assert set(knowledge.tables) == set(FINDINGS.split())


def test_no_cell_is_zero(knowledge):
    assert all(table.likelihoods.min() > 0 for table in knowledge.tables.values())


def test_activity_at_onset_is_the_papers_table(knowledge):
    thrombosis, _, lacune, _, sah = knowledge.tables["onset_activity"].source_rows[0]
    assert thrombosis.values == pytest.approx((40 / 95, 1 / 95, 54 / 95))
    assert lacune.values == pytest.approx((50 / 98, 1 / 98, 47 / 98))
    assert sah.values == pytest.approx((15 / 94, 15 / 94, 64 / 94))
    assert knowledge.prior().shares == pytest.approx((0.34, 0.31, 0.19, 0.10, 0.06))


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("frequencies.yaml", "  sex:\n", "  age:\n", r"tables\.age: duplicate key, first on line"),
        ("frequencies.yaml", "acts_between:", "act_between:", "did you mean acts_between"),
        ("frequencies.yaml", "on_waking: 40", "on_waking: 45", "thrombosis: the shares sum to 105"),
        ("frequencies.yaml", "female: 1090", "female: 1091", "sum to 2262, not 2261"),
        ("frequencies.yaml", "- source: fukuoka\n        basis", "- basis", "missing key 'source'"),
        ("frequencies.yaml", "source: fukuoka", "source: fukuokka", "unknown source 'fukuokka'"),
        ("frequencies.yaml", "        how: Model-recalled.\n", "", "an estimate needs `how`"),
        ("frequencies.yaml", "{yes: 17, size: 124}", "{yes: 17}", "missing key 'size'"),
        ("frequencies.yaml", "{yes: 17, size: 124}", "{yes: 186, size: 124}", "from 0 to 124"),
        ("frequencies.yaml", "{yes: 17, size: 124}", "{yes: nan, size: 124}", "expected a number"),
        ("frequencies.yaml", "ich: {yes: 17,", "sah: {yes: 17,", "a second figure for sah"),
        (
            "frequencies.yaml",
            "          lacune: {yes: 138, size: 484}\n",
            "",
            "no figure for lacune",
        ),
        ("frequencies.yaml", "given: atrial_fibrillation", "given: seizure", "unknown table"),
        ("frequencies.yaml", "vomiting: [no,", "vomitting: [no,", "did you mean vomiting"),
        ("frequencies.yaml", "[alert, drowsy, coma]", "[alert, out]", "unknown option 'out'"),
        ("frequencies.yaml", "[alert, drowsy, coma]", "[coma]", "at least two options"),
        ("frequencies.yaml", "_bp: rising", "_bp: falling", "accepted: rising"),
        ("frequencies.yaml", "vomiting: [no,", "aphasia: [no,", "unknown key 'given'"),
        ("frequencies.yaml", "systolic_bp: rising", "nihss: rising", "a number by lesion"),
        ("frequencies.yaml", "{site: cerebellum,", "{site: cerebelum,", "did you mean cerebellum"),
        ("frequencies.yaml", "when: left|both", "when: left|boht", "unknown option 'boht'"),
        (
            "frequencies.yaml",
            "  kinds:\n",
            "  kinds:\n    cord: {site: deep, label: x}\n",
            "no type",
        ),
        ("frequencies.yaml", "vomiting: [no,", "headache: [no,", "headache depends on it"),
        ("frequencies.yaml", "systolic_bp: rising", "age: rising", "fibrillation depends on it"),
        ("frequencies.yaml", "vomiting: [no,", "thunderclap_headache: [no,", "implies an answer"),
        ("priors.yaml", "thrombosis: 34", "thrombosis: 44", "harvard.percent: the shares sum"),
        ("priors.yaml", "ich: 10, sah: 6", "ich: 16, sah: 0", "no type may be 0"),
        ("rules.yaml", "{seizure: yes}", "{siezure: yes}", "unknown finding 'siezure'; did you"),
        ("rules.yaml", "{seizure: yes}", "{seizure: unknown}", "nothing may depend on an unknown"),
        ("rules.yaml", "{consciousness: coma}", "{consciousness: out}", "alert, drowsy, coma"),
        ("rules.yaml", "{below: 55}", "{under: 55}", "unknown comparison 'under'"),
        ("rules.yaml", "    source: scan-rule\n", "", "anticoagulant: missing key 'source'"),
        ("rules.yaml", "types: [ich]", "types: [lacune]", "unknown bleed 'lacune'"),
        ("findings.yaml", "[af, afib,", "[htn, afib,", "'htn' already means something else"),
        ("sources.yaml", "harvard: Mohr", "harvard: [Mohr", "not valid YAML"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(edited_knowledge, file, old, new, message):
    with pytest.raises(InputError, match=rf"{file}, line \d+.*{message}"):
        load_knowledge(edited_knowledge(file, old, new))


def test_a_no_break_space_is_a_space():
    assert parse_document("age:\xa070", "file").mapping()["age"].text() == "70"


def test_yes_no_dates_and_numbers_stay_text():
    entries = parse_document("yes: no\n007: 2020-01-01", "file").mapping()
    assert {key: node.value for key, node in entries.items()} == {"yes": "no", "007": "2020-01-01"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: &x [1]\nb: *x", "aliases"),
        ("[" * 100_000, "nest"),
        ("a:\n\tb: 1", "a tab; use spaces"),
        ("a: 1\n---\nb: 2", "more than one"),
    ],
    ids=["alias", "depth", "tab", "documents"],
)
def test_hostile_yaml_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_document(text, "file")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_knowledge_saved_on_windows_has_the_same_hash(knowledge, tmp_path, encoding):
    shutil.copytree(find_shipped("knowledge"), tmp_path, dirs_exist_ok=True)
    for path in tmp_path.rglob("*.yaml"):
        path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert load_knowledge(tmp_path).hash == knowledge.hash


BOMBS = {
    "larger than the limit": "a: " + "x" * 2_000_000,
    "nest": "a: " + "[" * 400_000,
    "aliases": "a0: &a0 [x]\n"
    + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 30)),
}


@pytest.mark.parametrize("message", BOMBS)
@pytest.mark.parametrize(
    "command",
    ["diagnose rules.yaml", "audit c.csv --profile rules.yaml", "knowledge check --knowledge ."],
)
def test_hostile_yaml_is_refused_under_a_memory_cap(write, tmp_path, command, message):
    resource = pytest.importorskip("resource")
    shutil.copytree(find_shipped("knowledge"), tmp_path, dirs_exist_ok=True)
    write("c.csv", "diagnosis,age\nich,70\n")
    write("rules.yaml", BOMBS[message])
    result = subprocess.run(
        [sys.executable, "-m", "microstroke", *command.split()], capture_output=True, text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29)),
    )  # fmt: skip
    assert result.returncode == 2 and message in result.stderr


def test_a_warning_cannot_be_made_to_fire_on_an_unknown(run, edited_knowledge):
    folder = edited_knowledge(
        "rules.yaml", "when: {seizure: yes}", "when: {not_known: {seizure: no}}"
    )
    assert "may act on what is not known" in run("knowledge check --knowledge", folder).err


@pytest.mark.parametrize("command", ["knowledge check", "knowledge check --json"])
def test_a_broken_lesson_fails_the_check(run, edited_knowledge, command):
    folder = edited_knowledge("tutorial/5-sah.txt", "{", "{nonsense ")
    result = run(command, "--knowledge", folder)
    assert (result.code, result.out) == (2, "") and "5-sah.txt" in result.err
