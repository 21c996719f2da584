"""What is asked, in which order, and what a tick list records."""

import statistics

import pytest

from microstroke import InputError
from microstroke.consultation import actions
from microstroke.inference.assessment import Assessment
from microstroke.inference.next_question import list_open_questions
from tests.consultation.physician import PATIENTS, Desk, work_up

AT_THE_SIGNS = "imaging=pending hours_since_last_well=2 glucose=6mmol bp=150/80 consciousness=alert"


def list_screens(desk):
    return [name for name, _ in desk.screens]


def list_warnings(desk):
    return [rule.id for rule in desk.state.assessment.warnings]


def answer_everything(replies, knowledge):
    """Assess a patient on every question that bears on the type. What is not listed is absent."""
    questionnaire = knowledge.questionnaire
    answers = questionnaire.read((replies | {"glucose": f"{replies['glucose']} mmol/L"}).items())
    while unasked := list_open_questions(knowledge, answers):
        answers |= unasked[0].read("no" if unasked[0].name in questionnaire.yes_no else "")
    return Assessment(knowledge, knowledge.prior(), answers)


def test_the_screens_come_in_the_physicians_order():
    assert list_screens(work_up(PATIENTS["valve embolus"]))[:8] == [
        "", "imaging", "hours_since_last_well", "glucose", "blood_pressure", "consciousness",
        "signs", "bleed_signs",
    ]  # fmt: skip


def test_a_shift_takes_few_screens_and_loses_nothing_against_answering_everything(knowledge):
    short = [work_up(patient, knowledge) for patient in PATIENTS.values()]
    full = [answer_everything(patient, knowledge) for patient in PATIENTS.values()]
    assert statistics.median(len(desk.screens) for desk in short) <= 15
    assert statistics.median(desk.keys for desk in short) <= 50
    assert list(map(list_warnings, short)) == [[rule.id for rule in a.warnings] for a in full]
    for desk, whole in zip(short, full, strict=True):  # only a close race may change its leader
        chances, leading = whole.probabilities, desk.state.assessment.leading
        assert leading is None or chances[leading] > max(chances.values()) - 0.25


@pytest.mark.parametrize(
    ("patient", "line"),
    [
        ("M1 embolus on apixaban", "large_vessel_suspected"),
        ("M1 embolus on apixaban", "anticoagulant"),
        ("basilar occlusion", "basilar_occlusion_before_scan"),
        ("thunderclap", "thunderclap_headache"),
        ("hypoglycemia", "treat_hypoglycemia"),
    ],
)
def test_what_cannot_wait_is_pinned_within_eight_screens(patient, line):
    assert line in work_up(PATIENTS[patient]).screens[7][1]


def test_the_odds_move_at_every_tick_and_the_list_stays():
    desk, seen = Desk.start(AT_THE_SIGNS), []
    for key in "259":
        seen.append(desk.do(actions.Tick("signs", key)).view.patient.odds.describe_ranking())
    assert len(set(seen)) == 3 and desk.ask.name == "signs"
    assert "large_vessel_suspected" in desk.pinned


def test_what_is_passed_over_stays_unknown_unless_it_is_denied():
    assert "aphasia" not in Desk.start(AT_THE_SIGNS).answer("2").findings
    denied = Desk.start(AT_THE_SIGNS).answer("2n").findings
    assert (denied["arm_weakness"], denied["aphasia"]) == ("yes", "no") and "side" not in denied


def test_a_second_tick_means_that_nobody_can_tell_and_a_third_clears_it():
    desk = Desk.start(AT_THE_SIGNS).answer("2n", "11n")
    assert desk.findings["vomiting"] == "no"
    assert not {"headache", "thunderclap_headache"} & desk.findings.keys()
    assert "Not known: Headache" in desk.note
    assert Desk.start(AT_THE_SIGNS).answer("2n", "111n").findings["headache"] == "no"


def test_none_of_the_others_denies_nothing_that_cannot_be_tested_in_coma():
    desk = Desk.start(AT_THE_SIGNS.replace("alert", "coma"))
    assert "aphasia" not in [item.label for item in desk.ask.items.values()]
    assert "aphasia" not in desk.answer("n").findings


def test_a_key_that_is_not_on_the_list_is_refused():
    with pytest.raises(InputError, match="'x' is not on the list"):
        Desk.start(AT_THE_SIGNS).answer("x")


def test_back_takes_back_one_tick_and_reopens_a_closed_list():
    desk = Desk.start(AT_THE_SIGNS).answer("25n").do(actions.Back())
    assert desk.ask.name == "signs" and "neglect" not in desk.findings
    assert "aphasia" not in desk.do(actions.Back()).findings and "arm_weakness" in desk.findings


def test_limb_power_is_never_asked_without_a_weak_limb():
    patient = PATIENTS["thunderclap"] | {"blood_pressure": "200/110", "thunderclap_headache": "no"}
    assert "limb_power" not in list_screens(work_up(patient))


def test_it_says_how_much_is_left():
    desk = Desk.start()
    first = desk.ask.screens_left
    assert first >= 9 and desk.answer("pending").ask.screens_left == first - 1


def test_a_question_that_only_bears_on_the_type_waits_until_after_the_offer_to_stop(knowledge):
    desk = Desk.start(knowledge=knowledge, glucose_unit="mmol/L")
    while desk.ask.kind != "stop":
        assert "Optional" not in desk.notices
        desk.reply(desk.ask, PATIENTS["Todd's paresis"])
    assert "Optional" in desk.do(actions.GoOn(True)).notices


def test_it_offers_to_stop_and_can_go_on():
    desk = work_up(PATIENTS["valve embolus"])
    assert "all that the warnings and the next steps need" in desk.ask.text
    assert desk.do(actions.GoOn(asks_more=True)).ask.kind == "question"


def test_the_offer_to_stop_names_the_safety_answers_that_were_skipped():
    desk = Desk.start("imaging=ich age=70 glucose=6mmol bp=150/90 consciousness=alert")
    while desk.ask.kind != "stop":
        desk.answer("")
    assert "Needed for safety, and unknown: anticoagulant." in desk.notices


def test_a_shown_bleed_is_not_asked_about_thrombolysis_or_the_type():
    screens = list_screens(work_up(PATIENTS["bleed on the scan"]))
    assert not {"contraindications", "disabling_deficit", "carotid_bruit", "smoking"} & set(screens)


def test_a_candidate_for_thrombolysis_gets_the_contraindications_as_a_list():
    patient = PATIENTS["carotid stenosis"]
    desk = Desk.start(glucose_unit="mmol/L")
    while desk.ask.name != "contraindications":
        desk.reply(desk.ask, patient)
    assert "contraindications_not_checked" in desk.pinned
    assert "contraindications_not_checked" in desk.answer("").pinned
    desk.do(actions.Back()).answer("n")
    assert (
        "consider_thrombolysis" in desk.pinned
        and "contraindications_not_checked" not in desk.pinned
    )
    assert "eligible" not in desk.note and "with the stroke center" in desk.note


@pytest.mark.parametrize("key", "167890x")
def test_an_absolute_contraindication_withdraws_thrombolysis(key):
    desk = work_up(PATIENTS["carotid stenosis"]).do(actions.Revisit("contraindications"))
    desk.answer(f"{key}n")
    assert "consider_thrombolysis" not in desk.pinned and "large_vessel_suspected" in desk.pinned
    assert "No thrombolysis" in desk.note


def test_a_tia_is_asked_how_long_it_lasted_and_has_no_clock():
    desk = work_up(PATIENTS["TIA"])
    assert "deficit_duration" in list_screens(desk) and "time_left" not in desk.pinned
    assert not {"limb_power", "disabling_deficit", "contraindications"} & set(list_screens(desk))


def test_after_a_clear_scan_it_says_that_thrombolysis_is_not_assessed_until_it_is():
    desk = Desk.start("imaging=no_bleed glucose=6mmol anticoagulant=no")
    assert "Thrombolysis is not assessed yet" in " ".join(desk.pinned.values())
    assert "not assessed" not in desk.set("hours_since_last_well=2 disabling_deficit=yes").note


def test_all_asks_every_question_that_bears_on_the_odds_one_at_a_time(knowledge):
    desk, asked = Desk.start(asks_all=True), set()
    while desk.ask.kind != "stop":
        assert desk.ask.kind == "question"
        asked.update(knowledge.questionnaire.named(desk.ask.name).finding_names)
        desk.answer("")
    assert asked >= knowledge.tables.keys() and desk.ask.text == "No questions are left."


@pytest.mark.parametrize("age", ["17", "0", "9 months", "3 wk", "<18", "child", "12 years", "12f"])
def test_a_child_gets_no_odds_and_no_adult_steps(age):
    desk = Desk.start("imaging=no_bleed thunderclap=yes").do(actions.Answer("age_and_sex", age))
    assert desk.ask.kind == "child" and desk.view.patient.odds is None
    assert "%" not in desk.note and "thrombolysis" not in desk.note
    assert all(words in desk.note for words in ("Child", "pediatric neurology", "WARNING, SAH"))


def test_a_child_with_a_bleed_keeps_the_steps_that_hold_at_any_age():
    desk = Desk.start("imaging=ich anticoagulant=yes bp=228/122 consciousness=coma").set("age=16")
    assert all(w in desk.note for w in ("airway", "reverse the anticoagulant", "neurosurgery"))
    assert "Lower" not in desk.note


def test_a_mistyped_age_can_be_corrected():
    note = Desk.start("imaging=pending").set("age=7").do(actions.Back()).answer("70").note
    assert "70-year-old" in note and "hild" not in note


def test_a_list_is_opened_by_the_name_that_the_screen_gives_it():
    assert Desk.start("imaging=pending").do(actions.Revisit("symptoms")).ask.name == "bleed_signs"


def test_the_side_and_aspects_follow_an_occlusion_at_once():
    desk = Desk.start("imaging=no_bleed").set("occlusion_site=m1").answer("left", "9")
    assert {"occlusion_side": "left", "aspects": "9"}.items() <= desk.state.record.findings.items()
