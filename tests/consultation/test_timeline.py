"""The events of a stroke code: their times, their order, and what follows from both."""

import itertools
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from microstroke import diagnose
from microstroke.consultation import actions, keys
from microstroke.document import parse_document
from microstroke.errors import InputError
from microstroke.patient.course import read_times
from microstroke.patient.timeline import list_intervals
from microstroke.record.entries import Author
from microstroke.record.views import Record
from tests.consultation.physician import NOW, Desk

CANDIDATE = (
    "hours_since_last_well=1 glucose=6mmol bp=150/80 consciousness=alert arm_weakness=yes "
    "aphasia=yes nihss=12 headache=no anticoagulant=no age=71"
)
BLEED = "bleed_after_thrombolysis"


def stamps(desk):
    """List each event that has a time, with its minutes from the start, in their order."""
    events = desk.state.knowledge.questionnaire.events
    held = (
        pair for own in desk.state.record.occasions.values() for pair in read_times(own).items()
    )
    timed = sorted(((name, at) for name, at in held if name in events), key=lambda pair: pair[1])
    return [(events[name].label, (at - NOW) // timedelta(minutes=1)) for name, at in timed]


def scanned():
    return Desk.start(CANDIDATE).wait(minutes=10).set("imaging=no_bleed")


def test_stamps_give_the_intervals_and_the_rows_dates():
    desk = scanned().wait(minutes=30).set("arrival_time=45m scan_time=32m needle_time=now")
    assert stamps(desk) == [("door", -5), ("scan", 8), ("needle", 40)]
    assert [(i.name, i.minutes, i.target) for i in list_intervals(desk.state)] == [
        ("door_to_scan", 13, 25),
        ("door_to_needle", 45, 60),
    ]
    row = desk.state.record.findings
    assert row["needle_time"] == (NOW + timedelta(minutes=40)).astimezone().isoformat()
    assert row["thrombolysis_given"] == "yes"
    assert desk.wait(hours=30).do(actions.GoOn()).state.record.findings == row


@pytest.mark.parametrize("change", ["headache=yes", "nihss=18", "bp=204/112"])
@pytest.mark.parametrize(("needle", "alarms"), [("20m", True), ("5m", False)])
def test_a_change_counts_against_the_drug_by_the_times_and_not_by_the_typing(
    change, needle, alarms
):
    desk = scanned().wait(minutes=30).set("vomiting=no")
    desk.do(actions.Revisit(change.partition("=")[0])).answer(change.partition("=")[2], "repeat")
    desk.wait(minutes=10).set(f"needle_time={needle}")
    assert (BLEED in desk.pinned) == alarms


def test_a_first_answer_given_after_the_needle_is_no_baseline():
    desk = Desk.start("headache=yes arm_weakness=yes").set("imaging=no_bleed needle_time=40m")
    assert BLEED in desk.pinned


@pytest.mark.parametrize(
    "order", list(itertools.permutations(["imaging=no_bleed", "scan_time=30m", "needle_time=20m"]))
)
def test_the_course_is_the_same_in_any_order_of_typing(order):
    desk = Desk.start(CANDIDATE).wait(minutes=40).set(" ".join(order))
    record = desk.state.record
    assert [sorted(each.values) for each in record.course] == [
        ["imaging", "scan_time"],
        ["needle_time", "thrombolysis_given"],
    ]
    assert desk.state.assessment.scan_is_outdated
    assert Record().join(reversed(record.entries)).course == record.course


def test_a_scan_without_a_time_stays_before_a_backdated_needle():
    scan, needle = scanned().set("needle_time=5m").state.record.course
    assert scan.is_earlier
    assert scan.at == needle.at


def test_a_second_scan_has_its_own_time_and_the_row_keeps_the_first():
    desk = scanned().set("scan_time=2m").wait(minutes=10).set("needle_time=now")
    desk.wait(minutes=40).set("nihss=20 scan_time=now")
    desk.answer("repeat")
    assert BLEED in desk.pinned  # a scan that awaits its result has excluded nothing
    desk.wait(minutes=5).set("imaging=no_bleed")
    assert BLEED not in desk.pinned
    assert stamps(desk) == [("scan", 8), ("needle", 20), ("scan", 60)]
    assert desk.state.record.findings["scan_time"].startswith(
        f"{(NOW + timedelta(minutes=8)).astimezone():%Y-%m-%dT%H:%M}"
    )


def test_a_clear_scan_backdated_before_a_worsening_has_not_seen_it():
    desk = scanned().wait(minutes=10).set("needle_time=now").wait(minutes=40).set("nihss=20")
    desk.wait(minutes=5).set("imaging=no_bleed").answer("repeat")
    assert BLEED not in desk.pinned
    assert BLEED in desk.set("scan_time=20m").pinned


def test_an_impossible_order_is_queried_and_counts_only_once_confirmed():
    desk = scanned().set("arrival_time=10m needle_time=20m")
    assert desk.ask.kind == "query"
    assert "before door" in desk.notices
    assert stamps(desk) == [("door", 0)]
    assert stamps(desk.answer("yes")) == [("needle", -10), ("door", 0)]
    assert list_intervals(desk.state) == []


def test_a_wrong_stamp_is_corrected_or_undone():
    desk = scanned().set("needle_time=now needle_time=3m")
    assert stamps(desk) == [("needle", 7)]
    desk.do(actions.Back(), actions.Back())
    assert "thrombolysis_given" not in desk.state.known
    desk.set("needle_time=now thrombolytic=tnk thrombolysis_given=no")
    assert not stamps(desk)
    assert "thrombolytic" not in desk.state.known


def test_the_door_does_not_end_the_first_examination():
    desk = Desk.start("imaging=pending").set("arrival_time=now scan_time=now headache=yes")
    assert desk.findings["headache"] == "yes"


def test_diagnose_takes_events_and_refuses_an_impossible_order():
    result = diagnose({"imaging": "no_bleed", "needle_time": "20m", "headache": "yes"})
    assert result.findings["needle_time"] == "20m"
    assert result.advice[0].id == BLEED
    with pytest.raises(InputError, match="needle_time is before arrival_time"):
        diagnose({"arrival_time": "10m", "needle_time": "20m"})
    with pytest.raises(InputError, match="needle_time: '20' is not accepted"):
        diagnose({"needle_time": "20"})


def test_a_deficit_cannot_be_found_before_the_patient_was_last_well():
    with pytest.raises(InputError, match="hours_since_found is before hours_since_last_well"):
        diagnose({"hours_since_last_well": "1", "hours_since_found": "8"})
    assert diagnose({"hours_since_last_well": "1", "hours_since_found": "1"}).advice


@pytest.mark.parametrize(
    ("first", "second"),
    list(itertools.permutations(["hours_since_last_well=1", "hours_since_found=8"])),
)
def test_of_two_such_times_the_later_answer_is_queried_and_the_other_asked_again(first, second):
    desk = Desk.start("imaging=no_bleed").set(first).set(second)
    assert desk.ask.kind == "query"
    assert list(desk.state.times) == [first.partition("=")[0]]
    desk.answer("yes")
    assert list(desk.state.times) == [second.partition("=")[0]]
    assert desk.ask.name == first.partition("=")[0]


def test_a_last_known_well_that_is_moved_past_the_needle_is_queried():
    desk = scanned().set("needle_time=5m").set("hours_since_last_well=2m")
    assert "after needle" in desk.notices


def press(desk, *lines):
    for line in lines:
        command = keys.COMMAND_ACTIONS.get(keys.find_command(line))
        desk.do(*([command] if command else keys.read_reply(desk.ask, line)))
    return desk


def timers(desk):
    return {timer.id: timer.text for timer in desk.view.patient.timers}


def clock(minutes):
    return f"{(NOW + timedelta(minutes=minutes)).astimezone():%H:%M}"


def test_a_key_or_a_word_stamps_and_leaves_the_question_in_hand():
    desk = scanned()
    asked = desk.ask.name
    press(desk, "t", "1 15m", "scan 5m")
    assert desk.ask.name == asked
    assert stamps(press(desk, "t3")) == [("door", -5), ("scan", 5), ("needle", 10)]
    assert press(desk, "2", "t", "").ask.name == asked


def test_a_second_press_opens_the_time_and_does_not_write_over_it():
    desk = press(scanned(), "t1").wait(minutes=9)
    assert press(desk, "t1").ask.name == "arrival_time"
    assert stamps(desk) == [("door", 10)]
    assert stamps(press(desk, "u")) == []


def test_the_door_runs_against_the_next_target_until_none_applies():
    desk = press(Desk.start(f"{CANDIDATE} imaging=pending"), "door").wait(minutes=20)
    assert timers(desk) == {
        "onset": "Last well 1 h 20 min ago",
        "door": "Door +20 min (scan target 25)",
    }
    desk.set("imaging=no_bleed").wait(minutes=45)
    assert timers(desk)["door"] == "Door +65 min, OVER needle target 60"
    press(desk, "needle").wait(minutes=7)
    assert timers(desk)["treatment"] == "Needle 7 min ago (door +65 min)"
    assert "door" not in timers(desk)
    assert "time_left" not in desk.pinned


def test_a_reason_ends_the_offer_and_the_countdown_until_the_deficit_changes():
    desk = press(scanned(), "door").wait(hours=3)
    assert "left for thrombolysis" in desk.pinned["time_left"]
    press(desk, "t8", "2")
    assert "consider_thrombolysis" not in desk.pinned
    assert "left for" not in desk.pinned["time_left"]
    assert "needle" not in timers(desk)["door"]
    assert desk.state.record.findings["no_thrombolysis_reason"] == "mild"
    assert "thrombolysis_waits_for_scan" in desk.set("nihss=20").pinned
    assert "no_thrombolysis_reason" not in press(desk, "needle").state.record.findings


def test_a_reason_cannot_erase_a_needle():
    with pytest.raises(InputError, match="recorded as given"):
        scanned().set("needle_time=now no_thrombolysis_reason=mild")


def test_checks_fall_due_by_the_schedule_and_end_when_the_patient_has_left():
    desk = press(scanned(), "needle", "")
    assert timers(desk)["check"] == f"BP and examination due at {clock(25)}"
    assert "DUE since" in timers(desk.wait(minutes=16))["check"]
    assert timers(press(desk, "t7", "160/90"))["check"] == f"Examination DUE since {clock(25)}"
    assert timers(press(desk, "1"))["check"] == f"BP and examination due at {clock(41)}"
    press(desk.wait(minutes=110), "t7", "160/90", "1")
    assert timers(desk)["check"] == f"BP and examination due at {clock(166)}"
    assert BLEED not in desk.pinned
    assert "check" not in timers(press(desk, "departure", "3"))


@pytest.mark.parametrize("key", "2345678")
def test_a_change_at_a_check_raises_an_alarm_that_outlasts_the_next_check(key):
    desk = press(scanned(), "needle", "").wait(minutes=15)
    alarm = "treat_angioedema" if key == "8" else BLEED
    assert alarm in press(desk, "t7", "160/90", key).pinned
    assert alarm in press(desk.wait(minutes=15), "t7", "160/90", "1").pinned


def test_a_skipped_pressure_keeps_the_last_one_and_its_alarm():
    desk = press(scanned(), "needle", "", "t7", "204/112", "1", "t7", "u", "u")
    assert BLEED in desk.pinned


def test_an_angiogram_proves_or_ends_the_suspicion():
    assert "large_vessel_suspected" in scanned().pinned
    proven = scanned().set("occlusion_site=m1 occlusion_side=left aspects=9").pinned
    assert "left M1, ASPECTS 9" in proven["occlusion_shown"]
    assert "large_vessel_suspected" not in proven
    clear = scanned().set("occlusion_site=none")
    assert "large_vessel_suspected" not in clear.pinned
    assert "large_vessel_suspected" in clear.set("nihss=20").pinned
    assert "large_vessel_suspected" in clear.set("imaging=no_bleed").answer("repeat").pinned


def test_a_bleed_gets_its_score():
    desk = Desk.start("age=82 gcs=11").set(
        "imaging=ich ich_site=cerebellum ich_volume_ml=20 ivh=yes"
    )
    assert desk.pinned["bleed_shown"] == "Imaging shows ICH. ICH score 4."
    assert "surgery now" in desk.pinned["cerebellar_surgery"]


def test_the_answer_that_lifts_a_bar_is_offered_beside_it():
    desk = scanned().set("neck_stiffness=yes")
    patient = desk.view.patient
    bar = next(line for line in patient.pinned if line.id == "thrombolysis_waits_for_sah")
    ((key, _, _),) = patient.list_offers(bar)
    assert "consider_thrombolysis" in press(desk, f"t{key}", "y").pinned


def test_a_site_sets_its_own_target(knowledge):
    site = parse_document("targets: {door_to_needle: 30}", "site.yaml")
    desk = Desk.start(f"{CANDIDATE} imaging=no_bleed", knowledge.add_site(site))
    assert timers(desk.set("arrival_time=35m"))["door"] == "Door +35 min, OVER needle target 30"


def test_the_door_clock_takes_its_target_from_the_sites_scheme(knowledge):
    site = parse_document("care_scheme: ssnap", "site.yaml")
    desk = Desk.start(CANDIDATE, knowledge.add_site(site))
    assert timers(desk.set("arrival_time=22m"))["door"] == "Door +22 min, OVER scan target 20"


@pytest.mark.parametrize("seed", range(15))
def test_the_alarm_follows_the_times_and_two_devices_agree(seed):
    random = Random(seed)
    change, needle = random.sample(range(5, 60, 5), 2)
    base = scanned().set("scan_time=now").state
    here = Desk(base, NOW).wait(minutes=10 + change).set("nihss=20")
    elsewhere = Desk(replace(base, author=Author("bedside", "other")), NOW).wait(minutes=80)
    elsewhere.set(f"needle_time={70 - needle}m")
    ours, theirs = here.state.record, elsewhere.state.record
    merged = ours.join(theirs.entries)
    assert merged.course == theirs.join(ours.entries).course
    desk = Desk(replace(base, added=merged.entries), elsewhere.now)
    assert (BLEED in desk.pinned) == (needle < change)
