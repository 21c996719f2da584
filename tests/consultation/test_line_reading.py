"""The reader of typed lines: its grammar by example, and its promises on random lines."""

import json
from pathlib import Path
from random import Random

import pytest

import microstroke
from microstroke import InputError, read_line
from microstroke.knowledge.past_times import read_past_time
from microstroke.lines import reading
from tests.consultation.physician import NOW
from validation.typed_lines import measure

TUNING = Path(__file__).parents[2] / "validation/lines/tuning.jsonl"
TEXTS = [json.loads(line)["text"] for line in TUNING.read_text(encoding="utf-8").splitlines()]
RIGHT = "arm_weakness leg_weakness side=right"
# Each line is read as exactly these findings. A bare name means yes.
LINES = {
    "78F AF on Eliquis, R hemiplegia + aphasia, LKW 2h ago, BP 164/92, no HA, BM 6.2": (
        f"age=78 sex=female atrial_fibrillation anticoagulant anticoagulant_drug=apixaban {RIGHT} "
        "limb_power=0 aphasia hours_since_last_well=2 systolic_bp=164 diastolic_bp=92 headache=no "
        "glucose_mmol_l=6.2"
    ),
    "no headache, vomiting or seizure": "headache=no vomiting=no seizure=no",
    "no headache, vomiting": "headache=no",
    "CT no bleed, TNK given": "imaging=no_bleed thrombolysis_given",
    "no headache, thrombolysed": "headache=no thrombolysis_given",
    "no aspirin or TNK given": "",
    "no headache and vomiting": "headache=no",
    "denies headache and vomiting twice": "headache=no",
    "denies headache, vomited twice": "headache=no vomiting",
    "no headache, vomiting x2": "headache=no vomiting",
    "no headache but vomiting": "headache=no vomiting",
    "no HA, R hemiparesis": f"headache=no {RIGHT}",
    "no headache, drowsy, vomiting or retching": "headache=no consciousness=drowsy",
    "headache: no, vomiting: yes": "headache=no vomiting",
    "headache? no": "headache=no",
    "headache no vomiting no": "",
    "couldn't stop vomiting": "vomiting",
    "vomiting has not stopped": "vomiting",
    "no improvement in headache": "headache",
    "no relief of headache": "",
    "headache not relieved by paracetamol": "headache",
    "headache not improving": "headache",
    "no further vomiting": "",
    "no longer vomiting": "vomiting",
    "no vomiting since arrival": "",
    "no headache now": "",
    "no headache until today": "",
    "no severe headache": "",
    "no sudden headache": "",
    "never had a headache like this": "",
    "no history of headache": "",
    "not the worst headache of her life": "",
    "cannot deny headache": "",
    "unable to tell if headache": "",
    "not sure about vomiting": "",
    "no one saw a seizure": "",
    "Mrs Okafor 78F": "age=78 sex=female",
    "no headache at first, now headache": "headache",
    "no seizure, ?seizure in ambulance": "",
    "not moving R side": RIGHT,
    "no L arm weakness": "",
    "no nystagmus": "",
    "old L hemiparesis, new R arm weakness": "arm_weakness side=right",
    "L hemiparesis from previous stroke": "prior_infarct",
    "L arm weak since 2019": "",
    "L facial droop is old": "",
    "stroke 2019 with L hemiparesis": "prior_infarct",
    "weak R arm, face and leg spared": "arm_weakness side=right",
    "pain in L arm and R leg weak": "leg_weakness side=right",
    "L face droop, R arm weak": "face_weakness arm_weakness side=right",
    "L MCA syndrome": "",
    "R gaze L hemiparesis": "gaze_deviation arm_weakness leg_weakness side=left",
    "FHx SAH": "",
    "AF in her mother": "sex=female",
    "wife on warfarin, AF": "",
    "wife says vomiting": "vomiting",
    "with wife who has AF": "",
    "stopped warfarin, on aspirin": "antiplatelet",
    "on apixaban, stopped last week": "",
    "allergic to aspirin and clopidogrel": "",
    "aspirin allergy": "",
    "not on warfarin": "",
    "no thinners except warfarin": "anticoagulant anticoagulant_drug=warfarin",
    "?AF": "",
    "AF?": "",
    "CT r/o bleed": "",
    "CT no bleed": "imaging=no_bleed",
    "CT no SAH": "",
    "CT no ICH but small SDH": "imaging=other_bleed",
    "CT no ICH, ?SAH": "",
    "CT cannot exclude bleed": "",
    "CT last year normal": "",
    "CT chest clear": "",
    "no bleed": "",
    "headache resolved, R arm weak": "headache arm_weakness side=right",
    "aphasia partially resolved": "aphasia",
    "aphasia for 20 min, resolved": "aphasia deficit_resolved deficit_duration=10_to_59_minutes",
    "aphasia for 2/7": "aphasia hours_since_last_well=48",
    "found aphasic 1h ago": "aphasia hours_since_found=1",
    "woke with aphasia, onset 1h ago": "aphasia onset_activity=on_waking",
    "pressure one sixty four over ninety two": "systolic_bp=164 diastolic_bp=92",
    "BP 160 90": "systolic_bp=160 diastolic_bp=90",
    "target BP <185/110": "",
    "GCS 14, now 9": "gcs=9",
    "BM 2.1 mmol/L, repeat 6.4": "glucose_was_low glucose_mmol_l=6.4",
    "glucose 25": "",
    "left arm weak, sorry, right": "",
    "TNK 20 min ago": "needle_time=20m",
    "on apixaban, allergic to penicillin": "anticoagulant anticoagulant_drug=apixaban",
    "aspirin 300 mg given": "",
    "NIHSS 6 at door now 14": "nihss=14",
    "old CVA 2019 (R hemiparesis)": "prior_infarct",
    "CT for ICH": "",
    "unconscious for 2 minutes": "loss_of_consciousness",
    "aphasia, BP normal now": "aphasia",
    "no fever, severe headache, vomiting or seizure": "fever=no",
    "aspirin not given": "",
    "aphasia, 10 minutes away": "aphasia",
    "GCS dropped from 14 to 10": "gcs=10",
    "TNK not given": "",
    "not given TNK": "",
    "not asked about vomiting": "",
    "dysarthria rather than aphasia": "dysarthria",
    "aphasic when he got up 1h ago": "aphasia sex=male",
    "INR was 2.5 last Tuesday": "",
    "L arm numb, not weak": "sensory_loss side=left",
    "took rivaroxaban for a DVT until last June": "",
    "Coumadin was jettisoned": "",
    "we mooted apixaban": "",
    "anticoagulation for AF was offered": "atrial_fibrillation",
    "on apixaban but hates it": "",
    "Takes apixaban. It was interrupted.": "",
    "on aspirin, none for weeks": "",
    "not yet on apixaban": "",
    "Allergies: ASA, sulfa (rash), Plavix": "",
    "DVT on Xarelto and sertraline": "anticoagulant anticoagulant_drug=rivaroxaban",
    "on aspirin no headache": "antiplatelet headache=no",
    "borderline diabetes": "",
    "diabetes, never confirmed": "",
    "°dysphasia °neglect": "aphasia=no neglect=no",
    "T 38.5°C vomiting": "fever vomiting",
    "✗ headache": "",
    "0 headache": "",
    "headache (-) vomiting (+)": "",
    "at no point did she vomit": "sex=female",
    "no vomiting at home, twice in the ambulance": "",
    "no headache initially": "",
    "doesn't fit with stroke": "",
    "not fully alert": "",
    "less alert": "",
    "no longer independent": "",
    "GCS 15 at the house and 10 with us": "",
    "GCS 15, HR 90": "gcs=15",
    "BP 210/110, after labetalol 170/90": "systolic_bp=210 diastolic_bp=110",
    "BM 6.2 yesterday": "",
    "aphasia since two and half hours": "aphasia hours_since_last_well=2.5",
    "aphasia for 4 and 1/2 hours": "aphasia hours_since_last_well=4.5",
    "aphasia for 4½ hours": "aphasia hours_since_last_well=4.5",
    "no improvement in aphasia 30 mins on": "aphasia",
    "aphasic 30 mins after dextrose": "aphasia",
    "BM 2.1 before dextrose, now 6.4": "glucose_was_low glucose_mmol_l=6.4",
    "CT normal in March": "",
    "62F, son drove, he vomited": "age=62 sex=female",
    "L leg weak from a torn tendon": "",
    "LKW 1h ago but wife says 5h ago": "",
    "LKW over 4 hours ago": "",
    "onset 2h ago or last night": "",
    "fit 70 year old man, aphasia": "age=70 sex=male aphasia",
    "had a fit": "seizure",
    "passenger vomited, nurse has a headache": "",
}


@pytest.mark.parametrize("line", LINES)
def test_a_line_is_read_as_exactly_its_findings(line):
    pairs = (word.partition("=") for word in LINES[line].split())
    assert read_line(line).findings == {name: value or "yes" for name, _, value in pairs}


def test_what_was_not_read_is_listed():
    read = read_line("Mrs Okafor, ?AF, aphasia, mother had SAH")
    assert read.not_understood == ["Mrs Okafor", "?AF", "mother had SAH"]


def test_the_tuning_lines_meet_the_targets():
    counts = measure(TUNING)
    assert counts["missed"] < 0.12 * counts["stated"] and counts["wrong"] < 0.02 * counts["read"]
    assert counts["trapped_lines"] < 0.02 * counts["lines"] and not counts["bleeding denied"]


def test_no_text_crashes_the_reader(knowledge):
    random, words = Random(1), " ".join(TEXTS).split()
    words += [
        *"?-+/:,.()\n\0\x1b\ud800\u0663\u00bd\u00df",
        "0",
        "0m",
        "99:99",
        "1,5",
        "9" * 400,
    ] * 60
    for _ in range(1500):
        line = random.choice([" ", ""]).join(random.choices(words, k=random.randrange(14)))
        read = reading.read_line(line[: reading.LONGEST_LINE], knowledge, NOW)
        knowledge.questionnaire.check(knowledge.questionnaire.read_stored(read.findings))


def test_an_unknown_word_never_adds_a_finding(knowledge):
    random = Random(2)
    for text in [*TEXTS, *LINES]:
        words = text.split()
        for _ in range(random.randint(1, 4)):
            words.insert(random.randint(0, len(words)), random.choice(["zorp", "Okafor", "qq"]))
        before, after = (reading.read_line(t, knowledge, NOW) for t in (text, " ".join(words)))
        assert after.findings.items() <= before.findings.items(), words


def test_a_line_past_the_limit_is_refused_without_being_quoted():
    with pytest.raises(InputError, match="longer than 2,000") as error:
        read_line("Okafor " * 300)
    assert "Okafor" not in str(error.value)


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("last night 10pm", "yesterday 22:00"),
        ("ten thirty last night", "yesterday 22:30"),
        ("last night at 1", "today 01:00"),
        ("quarter to nine yesterday morning", "yesterday 08:45"),
        ("half past two this morning", "today 02:30"),
        ("2/7", "48h"),
        ("about an hour and a half ago", "90m"),
    ],
)
def test_a_prompt_takes_a_time_as_it_is_said(spoken, written):
    now = NOW.replace(tzinfo=None).astimezone()
    assert read_past_time(spoken, now, ()) == read_past_time(written, now, ())


def test_a_pressure_may_be_typed_with_a_space():
    assert microstroke.diagnose({"bp": "160 90"}).findings["diastolic_bp"] == "90"


def test_a_hospital_adds_its_own_words(tmp_path):
    overlay = "drug:\n  antiplatelet:\n    kinds: {add: [disprin]}\n"
    (tmp_path / "vocabulary.yaml").write_text(overlay)
    assert read_line("on Disprin", knowledge=tmp_path).findings == {"antiplatelet": "yes"}
    (tmp_path / "vocabulary.yaml").write_text("drug:\n  antiplatelt: {kinds: [disprin]}\n")
    with pytest.raises(InputError, match=r"line 2.*antiplatelet"):
        read_line("on Disprin", knowledge=tmp_path)


def test_diagnose_shows_its_reading_above_the_result_and_in_the_json(run):
    line = "Okafor 78F on Eliquis, no HA, glucose 25"
    shown = run("diagnose --line", line).out
    assert shown.index("Denied: no headache") < shown.index("WARNING")
    assert "unclear: glucose 25" in shown and "Not understood: Okafor" in shown
    result = json.loads(run("diagnose --json age=79 --line", line).out)
    assert result["line"]["findings"]["age"] == "78" and result["findings"]["age"] == "79"
    assert result["line"]["queries"] == {"glucose": "25"} and "Okafor" not in result["note"]


def test_diagnose_gives_no_odds_for_a_child_in_a_line(run):
    assert "pediatric neurology" in run("diagnose --line", "8 year old boy, aphasic").err
