import time
from datetime import datetime, timedelta

import pytest

from microstroke import InputError
from microstroke.bedside.consultation import Consultation
from microstroke.bedside.last_well import read_last_well
from microstroke.registry.drafts import Draft, Saved
from tests.helpers import assessed


def hours(text, now):
    moment = datetime.fromisoformat(now).astimezone()
    return (moment - read_last_well(text, moment)) / timedelta(hours=1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0:30", 1),
        ("23:30", 2),
        ("11:30 PM", 2),
        ("12:30am", 1),
        ("yesterday 1:00", 24.5),
        ("2026-12-31 01:30", 48),
        ("2330", 2),
        ("3h", 3),
        ("90 min", 1.5),
    ],
)
def test_a_clock_time_is_right_across_midnight(text, expected):
    assert hours(text, "2027-01-02T01:30") == expected


@pytest.mark.parametrize(
    "text", ["9", "230", "25:00", "13:00 pm", "1:35", "today 9:00", "2026-13-01 09:00"]
)
def test_an_ambiguous_or_future_time_is_refused(text):
    with pytest.raises(InputError, match="last known well"):
        hours(text, "2027-01-02T01:30")


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs POSIX time zones")
def test_the_night_on_which_the_clocks_go_back(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        elapsed = hours("23:30", "2026-10-25T03:30")
    time.tzset()
    assert elapsed == 5


def test_the_window_closes_as_time_passes():
    clock = [datetime(2027, 1, 2, 1, 30).astimezone()]
    consultation = Consultation(
        assessed("imaging=no_bleed disabling_deficit=yes glucose=6mmol"), False, lambda: clock[0]
    )
    question = consultation.assessment.knowledge.questionnaire.questions["hours_since_last_well"]
    consultation.answer(question, "21:30", by_clock=True)
    assert "consider_thrombolysis" in [item.id for item in consultation.assessment.advice]
    clock[0] += timedelta(minutes=31)
    consultation.tick()
    assert "consider_thrombolysis" not in [item.id for item in consultation.assessment.advice]
    consultation.back()
    consultation.tick()
    assert "hours_since_last_well" not in consultation.assessment.findings


def test_the_time_is_recomputed_on_resuming(run):
    then = (datetime.now().astimezone() - timedelta(hours=5)).isoformat()
    draft = Draft()
    draft.save(Saved(then, "harvard", {"imaging": "pending", "hours_since_last_well": "1"}, then))
    draft.close()
    assert "thrombolysis window: closed" in run("", stdin="r\ny\n").out


def test_extra_questions_come_only_on_going_on_to_next_steps(run):
    assert "last known well?" not in run("--all", stdin="\n" * 50).out
    typed = "finish\ns\n2h\nn\ny\n" + "n\n" * 30
    text = run(
        "imaging=no_bleed sex=male glucose=6mmol consciousness=alert bp=150/80", stdin=typed
    ).out
    before, _, after = text.partition("When was the patient last known well?")
    assert "Consider thrombolysis" not in before and "Consider thrombolysis" in after
    assert "New vertigo?" in after and "Pregnant" not in after


def test_resuming_goes_on_with_the_next_steps(run):
    run("imaging=no_bleed", stdin="finish\ns\n2h\n")
    assert "Has the deficit cleared completely?" in run("", stdin="r\ny\n").out
