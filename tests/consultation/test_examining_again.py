"""A later finding is added with its time, and never rewrites how the patient came."""

import re

import pytest

from microstroke import load_knowledge
from microstroke.consultation import actions
from microstroke.consultation.state import State
from microstroke.record.entries import Author
from microstroke.record.views import write_texts
from tests.consultation.physician import Desk

KNOWLEDGE = load_knowledge()
QUESTIONNAIRE, ROUTINE = KNOWLEDGE.questionnaire, KNOWLEDGE.routine
ITEMS = [item.name for item in QUESTIONNAIRE.sums["nihss"]]
TICKS = {
    tick.finding.name: (screen.name, key)
    for screen in ROUTINE.screens.values()
    for key, tick in screen.ticks.items()
    if tick.finding.is_yes_no and tick.finding.name not in ROUTINE.lasting
}
ARRIVAL = (
    "hours_since_last_well=2 glucose=7mmol bp=170/95 consciousness=alert age=70 sex=male "
    "anticoagulant=no face_weakness=yes arm_weakness=yes leg_weakness=yes aphasia=yes side=right"
)
SCANNED = f"imaging=no_bleed {ARRIVAL}"
ALARM = "bleed_after_thrombolysis"


def reopen(desk):
    state = desk.state
    author = Author("reopening", "later")
    desk.state = State(
        state.knowledge,
        state.prior,
        state.started_at,
        desk.now,
        author,
        kept=state.record,
        label="",
    )
    return desk.wait(minutes=30)


@pytest.fixture(params=["first sitting", "reopened"])
def later(request):
    """Lets half an hour pass, with or without keeping the case meanwhile."""
    return reopen if request.param == "reopened" else lambda desk: desk.wait(minutes=30)


def edit(desk, name, *replies):
    return desk.do(actions.Revisit(name)).answer(*replies)


def score(desk, **points):
    scores = (str(points.get(item.removeprefix("nihss_"), 0)) for item in ITEMS)
    return desk.do(actions.ScoreNihss()).answer("".join(scores))


def first(desk):
    return write_texts(desk.state.record.presentation)


def present(desk):
    return QUESTIONNAIRE.write({name: code for name, code in desk.state.known.items() if code})


def course(desk, name):
    occasions = map(write_texts, desk.state.record.occasions.values())
    return [texts[name] for texts in occasions if name in texts]


@pytest.mark.parametrize("power", ["0", "2"])
def test_a_deficit_that_returns_is_a_weakness_now_and_is_worked_up_for_thrombolysis(later, power):
    desk = later(Desk.start(f"{SCANNED} deficit_resolved=yes nihss=0"))
    desk.do(actions.Revisit("signs"), actions.Tick(*TICKS["deficit_resolved"])).answer("repeat")
    replies = {"hours_since_last_well": "10m", "limb_power": power, "disabling_deficit": "yes"}
    desk.do(actions.CloseList("signs", True)).work_up(replies | {"nihss": "9"})
    assert (present(desk)["limb_power"], present(desk)["deficit_resolved"]) == (power, "no")
    assert "limb_power" not in first(desk) and first(desk)["deficit_resolved"] == "yes"
    assert {"scan_again", "thrombolysis_waits_for_scan"} <= desk.pinned.keys()
    edit(desk, "imaging", "no_bleed", "repeat").work_up(replies)
    assert "consider_thrombolysis" in desk.pinned


def test_the_gcs_of_a_new_coma_is_of_now(later):
    desk = edit(later(Desk.start(SCANNED)), "consciousness", "coma", "repeat")
    desk.work_up({"gcs": "6"})
    assert (present(desk)["consciousness"], present(desk)["gcs"]) == ("coma", "6")
    assert first(desk)["consciousness"] == "alert" and "gcs" not in first(desk)


def test_a_repeated_gcs_moves_neither_the_first_examination_nor_the_odds(later):
    desk = later(Desk.start(f"imaging=pending {ARRIVAL} gcs=15"))
    before = first(desk), desk.state.assessment.probabilities
    desk.set("gcs=6")
    assert (first(desk), desk.state.assessment.probabilities) == before
    assert present(desk)["consciousness"] == "coma"


@pytest.mark.parametrize(
    ("name", "reply", "finding", "values"),
    [
        ("blood_pressure", "200/115", "systolic_bp", ["170", "200"]),
        ("glucose", "2.5 mmol", "glucose_mmol_l", ["7", "2.5"]),
        ("consciousness", "drowsy", "consciousness", ["alert", "drowsy"]),
        ("imaging", "ich", "imaging", ["no_bleed", "ich"]),
    ],
)
def test_unknown_never_erases_a_reading(later, name, reply, finding, values):
    desk = edit(later(Desk.start(f"{SCANNED} disabling_deficit=yes")), name, reply, "repeat")
    pinned = desk.pinned
    for skip in ("unknown", "unknown", ""):
        edit(desk, name, skip)
        assert (course(desk, finding), desk.pinned) == (values, pinned)


def test_correcting_the_side_does_not_count_both_sides_in_the_nihss():
    desk = score(Desk.start(SCANNED), face=1, right_arm=2, right_leg=2, language=2, dysarthria=1)
    assert present(desk)["nihss"] == "8"
    desk.set("side=left")
    score(desk, face=1, left_arm=2, left_leg=2, language=2, dysarthria=1)
    assert (present(desk)["nihss"], present(desk)["side"]) == ("8", "left")


@pytest.mark.parametrize("name", ["gcs", "nihss", "inr", "signs", "imaging", "blood_pressure"])
def test_undo_only_closes_a_screen_that_was_opened(later, name):
    desk = later(Desk.start(ARRIVAL)).set("imaging=ich")
    record = desk.state.record
    desk.do(actions.Revisit(name), actions.Back())
    assert desk.state.record == record and not desk.state.cursor.revisit


def test_the_first_nihss_has_its_own_time():
    desk = score(Desk.start(SCANNED).wait(minutes=19), face=1, right_arm=2, right_leg=1, language=1)
    assert desk.state.record.present["nihss_right_arm"].at == desk.now.isoformat()


def test_signs_that_a_repeated_nihss_finds_are_present_and_not_denied(later):
    desk = Desk.start(f"{SCANNED} neglect=no gaze_deviation=no")
    points = {"face": 1, "right_arm": 2, "right_leg": 2, "language": 1}
    score(later(score(desk, **points)), **points, gaze=2, inattention=2, alertness=1)
    found = {"neglect": "yes", "gaze_deviation": "yes", "consciousness": "drowsy"}
    assert found.items() <= present(desk).items() and first(desk)["neglect"] == "no"
    assert not re.search(r"No [^.]*(neglect|gaze deviation)", desk.note + desk.handover)
    assert "drowsy" in desk.handover.lower()


def test_a_second_scan_stands_beside_the_first_and_thrombolysis_is_asked_about(later):
    desk = later(Desk.start(f"{ARRIVAL} disabling_deficit=yes").set("imaging=no_bleed"))
    edit(desk, "imaging", "ich", "repeat")
    assert course(desk, "imaging") == ["no_bleed", "ich"]
    assert desk.ask.name == "thrombolysis_given"
    desk.answer("yes")
    events = [value for each in desk.state.record.course for value in each.values.values()]
    assert [value for value in events if isinstance(value, str)] == ["no_bleed", "yes", "ich"]


@pytest.mark.parametrize("how", ["by name", "untick"])
def test_what_hung_on_an_anticoagulant_goes_with_it(later, how):
    desk = later(
        Desk.start("anticoagulant_drug=warfarin anticoagulant=yes hours_since_last_dose=5")
    )
    if how == "untick":
        edit(desk, "bleed_signs", "00n")
    else:
        desk.set("anticoagulant=no")
    assert present(desk)["anticoagulant"] == "no"
    assert not {"anticoagulant_drug", "hours_since_last_dose"} & present(desk).keys()


@pytest.mark.parametrize("symptom", ["headache", "vomiting"])
@pytest.mark.parametrize("before", ["yes", "no", "unknown"])
def test_only_a_symptom_that_is_new_since_the_drug_raises_the_alarm(later, symptom, before):
    desk = Desk.start(f"{ARRIVAL} {symptom}={before}").set(
        "imaging=no_bleed thrombolysis_given=yes"
    )
    assert ALARM not in later(desk).pinned
    desk.set(f"{symptom}=yes")
    if before == "yes":
        desk.answer("same")
    assert (next(iter(desk.pinned)) == ALARM) == (before != "yes")


@pytest.mark.parametrize("change", ["bp=204/112", "consciousness=drowsy", "gcs=9", "nihss=20"])
def test_a_worsening_after_the_drug_pins_the_bleed_and_outdates_the_scan(later, change):
    desk = Desk.start(f"{ARRIVAL} nihss=8").set("imaging=no_bleed thrombolysis_given=yes")
    later(desk).set(change)
    assert next(iter(desk.pinned)) == ALARM and "excluded by the scan" not in desk.note


@pytest.mark.parametrize("name", sorted(TICKS.keys() - {"extensive_hypodensity"}))
@pytest.mark.parametrize(("old", "new"), [("no", "yes"), ("yes", "no")])
def test_any_finding_can_be_new_or_a_correction(later, name, old, new):
    for meaning, expected in (("repeat", [old, new]), ("correction", [new])):
        desk = later(Desk.start(f"imaging=no_bleed {name}={old}"))
        desk.do(actions.Revisit(TICKS[name][0]), actions.Tick(*TICKS[name])).answer(meaning)
        assert (course(desk, name), first(desk)[name]) == (expected, expected[0])
        assert present(desk)[name] == new


def test_after_the_drug_any_finding_given_by_name_leaves_the_presentation(later):
    fixed = {*ROUTINE.lasting, *ITEMS, "imaging", "thrombolysis_given"}
    treated = later(Desk.start(ARRIVAL).set("imaging=no_bleed thrombolysis_given=yes"))
    replies = {"blood_pressure": "200/110", "glucose": "3 mmol", "gcs": "9", "inr": "2"}
    replies |= {"consciousness": "coma", "side": "left", "limb_power": "1", "nihss": "20"}
    for name, question in QUESTIONNAIRE.questions.items():
        if name in replies or (name not in fixed and getattr(question.findings[0], "is_yes_no", 0)):
            reply = replies.get(name, "no" if present(treated).get(name) == "yes" else "yes")
            desk = Desk(treated.state, treated.now).do(actions.SetFinding(name, reply))
            assert first(desk) == first(treated), name
            assert all(desk.state.known[n] == c for n, c in question.read(reply).items() if c)


@pytest.mark.parametrize("meaning", ["repeat", "correction"])
def test_several_ticks_at_once_share_one_query(later, meaning):
    desk = later(Desk.start(f"{SCANNED} neglect=no hemianopia=no dysarthria=no"))
    desk.do(actions.Revisit("signs"), *(actions.Tick("signs", key) for key in "7851"))
    desk.do(actions.CloseList("signs", True)).answer(meaning)
    changed = {"neglect": "yes", "hemianopia": "yes", "aphasia": "no", "face_weakness": "no"}
    assert desk.ask.kind != "query" and changed.items() <= present(desk).items()
    assert {first(desk)[name] == value for name, value in changed.items()} == {meaning != "repeat"}


@pytest.mark.parametrize("keys", ["57", "75"])
def test_one_query_serves_a_list_in_which_some_ticks_were_never_answered(keys):
    desk = reopen(Desk.start(SCANNED))
    before = first(desk)
    desk.do(actions.Revisit("signs"), *(actions.Tick("signs", key) for key in keys))
    desk.do(actions.CloseList("signs", True)).answer("repeat")
    assert (present(desk)["aphasia"], present(desk)["neglect"], first(desk)) == (
        "no",
        "yes",
        before,
    )


def test_unticking_a_side_later_does_not_erase_it_from_the_first_examination(later):
    desk = later(Desk.start(ARRIVAL).set("imaging=no_bleed thrombolysis_given=yes"))
    edit(desk, "signs", "rl", "repeat")
    assert course(desk, "side") == ["right", "left"]


def test_limbs_that_a_later_nihss_finds_strong_lose_their_old_grade():
    desk = score(reopen(Desk.start(f"{SCANNED} limb_power=0")), face=2).answer("repeat")
    assert present(desk)["arm_weakness"] == "no" and present(desk).get("limb_power") != "0"


@pytest.mark.parametrize("second", ["no_bleed", "pending", "unavailable"])
def test_a_bleed_outlasts_a_later_scan_until_it_is_corrected(later, second):
    desk = Desk.start(f"imaging=pending {ARRIVAL} disabling_deficit=yes").set("imaging=ich")
    steps = set(desk.pinned)
    later(desk).set(f"imaging={second}").answer("repeat")
    assert "An earlier scan showed a bleed" in desk.notices and steps <= set(desk.pinned)
    assert not re.search("Consider thrombolysis|ischemic|5% or less", desk.note + desk.handover)
    desk.set("imaging=no_bleed").answer("correction")
    assert "shows ICH" not in desk.note and ("Consider thromb" in desk.note) == (
        second == "no_bleed"
    )


@pytest.mark.parametrize("sign", ["arm_weakness", "sensory_loss", "neglect"])
def test_a_sign_after_a_recovery_means_that_the_deficit_is_back(later, sign):
    desk = later(Desk.start(f"{SCANNED} neglect=no deficit_resolved=yes"))
    edit(desk, sign, "yes")
    if desk.ask.kind == "query":
        desk.answer("repeat")
    if desk.state.is_reopened or sign != "sensory_loss":  # else it tells more of the first spell
        assert present(desk)["deficit_resolved"] == "no" and "scan_again" in desk.pinned
        assert "TIA" not in desk.handover


def test_an_answer_that_changes_after_the_scan_leaves_the_first_examination():
    desk = Desk.start(f"imaging=pending {ARRIVAL}").set("imaging=ich consciousness=coma")
    assert (first(desk)["consciousness"], present(desk)["consciousness"]) == ("alert", "coma")


def test_a_recovery_ends_the_judgment_that_the_deficit_disables():
    desk = reopen(Desk.start(f"{SCANNED} disabling_deficit=yes")).set("deficit_resolved=yes")
    assert "disabling_deficit" not in present(desk) and "disagree" not in desk.note


@pytest.mark.parametrize(("meaning", "stands"), [("same", True), ("correction", False)])
def test_kept_thrombolysis_is_not_taken_back_unasked(meaning, stands):
    desk = reopen(Desk.start(SCANNED).set("thrombolysis_given=yes"))
    desk.set("imaging=ich thrombolysis_given=no")
    assert ALARM in desk.pinned
    assert (ALARM in desk.answer(meaning).pinned) == stands


@pytest.mark.parametrize(("minutes", "arrival"), [(2, "coma"), (30, "alert")])
def test_an_answer_by_name_is_a_slip_put_right_at_first_and_a_change_later(minutes, arrival):
    desk = Desk.start(SCANNED).wait(minutes=minutes).set("consciousness=coma")
    assert (first(desk)["consciousness"], present(desk)["consciousness"]) == (arrival, "coma")


@pytest.mark.parametrize(("arm", "is_alarm"), [(0, False), (4, True)])
def test_one_new_mild_sign_is_no_worsening_while_the_scale_has_fallen(arm, is_alarm):
    points = {"face": 2, "right_arm": 4, "right_leg": 1, "language": 1}
    desk = score(Desk.start(f"{SCANNED} dysarthria=no"), **points).set("thrombolysis_given=yes")
    score(desk.wait(hours=1), **points | {"right_arm": arm, "face": 1, "dysarthria": 1})
    assert present(desk)["dysarthria"] == "yes" and (ALARM in desk.pinned) == is_alarm


def test_a_scale_that_finds_a_deficit_after_a_recovery_asks_for_the_time_again(later):
    desk = later(Desk.start(f"{SCANNED} deficit_resolved=yes nihss=0"))
    score(desk, face=1, right_arm=3, right_leg=2, language=2)
    if desk.ask.kind == "query":
        desk.answer("repeat")
    assert "hours_since_last_well" in desk.state.cursor.follow_ups and "scan_again" in desk.pinned


def test_a_check_that_finds_the_patient_drowsier_asks_for_the_consciousness_and_the_pupils():
    desk = Desk.start(f"{SCANNED} gcs=15").set("needle_time=now").wait(minutes=30)
    desk.set("bedside_check=drowsier").answer("drowsy", "11", "no")
    now = {"consciousness": "drowsy", "gcs": "11", "pupils_abnormal": "no"}
    assert now.items() <= present(desk).items()


def test_a_second_scan_of_a_bleed_is_asked_its_volume_again():
    desk = Desk.start(f"imaging=ich {ARRIVAL} ich_site=cerebellum ich_volume_ml=10")
    desk.wait(hours=1).set("consciousness=drowsy imaging=ich").answer("repeat")
    assert "of 10 mL" not in " ".join(desk.pinned.values())
    while desk.ask.name != "ich_volume_ml":
        desk.answer("")
    assert "of 30 mL" in " ".join(desk.answer("30").pinned.values())
