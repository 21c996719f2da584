"""The alarm for a bleed after thrombolysis, when a sign comes a second time. The patient is invented."""

import pytest

from microstroke.consultation import actions
from tests.consultation.physician import Desk

ALARM = "bleed_after_thrombolysis"
PATIENT = (
    "imaging=no_bleed hours_since_last_well=1 glucose=6mmol consciousness=alert arm_weakness=yes"
    " aphasia=yes disabling_deficit=yes age=70 anticoagulant=no"
)
DRUG, SCAN = "thrombolysis_given=yes", "imaging=no_bleed"


def follow(arrival, history):
    """Give answers five minutes apart. Each scan is a new one."""
    desk = Desk.start(f"{PATIENT} {arrival}")
    for step in history.split():
        desk.wait(minutes=5).set(step)
        if step == SCAN:
            assert desk.ask.kind == "query"
            desk.answer("repeat")
    return desk


@pytest.mark.parametrize(
    ("arrival", "history"),
    [
        ("bp=150/80", f"worsened=yes {DRUG} worsened=yes"),
        ("bp=150/80", f"worsened=yes {SCAN} {DRUG} worsened=yes"),
        ("bp=150/80", f"{DRUG} worsened=yes {SCAN} worsened=yes"),
        ("vomiting=yes", f"{DRUG} vomiting=no vomiting=yes"),
        ("bp=150/80", f"{DRUG} headache=yes {SCAN} headache=no headache=yes"),
        ("bp=200/110", f"{DRUG} bp=150/80 bp=218/118"),
        ("bp=150/80", f"{DRUG} bp=200/110 {SCAN} bp=160/90 bp=210/115"),
        ("bp=150/80", f"consciousness=drowsy {DRUG} consciousness=alert consciousness=drowsy"),
    ],
)
def test_a_sign_that_comes_again_after_the_drug_raises_the_alarm_until_a_new_scan(arrival, history):
    assert ALARM not in follow(arrival, history.rpartition(" ")[0]).pinned
    assert next(iter(follow(arrival, history).pinned)) == ALARM
    assert ALARM not in follow(arrival, f"{history} {SCAN}").pinned


@pytest.mark.parametrize(("meaning", "is_alarm"), [("repeat", True), ("same", False)])
def test_a_headache_confirmed_after_the_drug_is_asked_whether_it_is_worse(meaning, is_alarm):
    desk = follow("headache=yes", DRUG).do(actions.Revisit("headache")).answer("yes")
    assert "new or worse, or the same as before?" in desk.ask.text
    assert (ALARM in desk.answer(meaning).pinned) == is_alarm


def test_a_sign_that_only_settles_after_the_drug_raises_no_alarm():
    assert ALARM not in follow("vomiting=yes bp=200/110", f"{DRUG} vomiting=no bp=170/90").pinned
