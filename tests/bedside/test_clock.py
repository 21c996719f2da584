"""The time last known well and the windows, as the physician sees them."""

from datetime import timedelta

import pytest

TREATABLE = "imaging=no_bleed disabling_deficit=yes glucose=6mmol"
LONDON = "GMT0BST,M3.5.0/1,M10.5.0"
HALF_AN_HOUR = timedelta(minutes=31)


def note_in(output):
    return output.rpartition("Note for the chart")[2]


@pytest.mark.parametrize(
    ("typed", "ago"),
    [
        ("0:30", "1 h 0"), ("23:30", "2 h 0"), ("11:30 PM", "2 h 0"), ("12:30am", "1 h 0"), ("2330", "2 h 0"),
        ("yesterday 07:00", "18 h 30"), ("2026-12-31 10:30", "39 h 0"), ("2pm", "11 h 30"), ("9.15 p.m.", "4 h 15"),
        ("midnight", "1 h 30"), ("yesterday at noon", "13 h 30"), ("today 1:00", "30"), ("now", "0"),
        ("3h", "3 h 0"), ("90 min", "1 h 30"), ("70m", "1 h 10"), ("1h10", "1 h 10"), ("1 hour 10 mins ago", "1 h 10"),
        ("1,5 h", "1 h 30"), ("2 days", "48 h 0"), ("14h", "14 h 0"), ("22h ago", "22 h 0"), ("2.25h", "2 h 15"),
    ],
)  # fmt: skip
def test_a_time_with_one_meaning_is_read_without_a_question(watch, typed, ago):
    *_, screen, _ = watch(TREATABLE, "s", f"{typed}\r", at="2027-01-02T01:30")
    assert f", {ago} min ago. If that is wrong" in screen


@pytest.mark.parametrize(
    "typed",
    ["9", "230", "25:00", "14:60", "13:00 pm", "today 09:00", "2026-13-01 09:00", "ago"],
)
def test_a_time_that_fits_no_past_moment_is_refused_and_asked_again(watch, typed):
    *_, screen, _ = watch(TREATABLE, "s", f"{typed}\r", at="2027-01-02T01:30")
    assert f"last known well: '{typed}'" in screen and "Time left" not in screen
    assert "When was the patient last known well?" in screen


@pytest.mark.parametrize(
    ("rule", "at", "typed", "offered"),
    [
        ("UTC0", "2027-01-02T23:58", "00:03", ["0 min", "23 h 55 min"]),
        ("UTC0", "2027-01-02T15:00", "15:05", ["0 min", "23 h 55 min"]),
        ("UTC0", "2027-01-02T15:00", "15:50", ["23 h 10 min"]),
        ("UTC0", "2027-01-02T15:01", "1:10", ["1 h 51 min", "13 h 51 min"]),
        ("UTC0", "2027-01-02T11:00", "10:30", ["30 min", "12 h 30 min"]),
        ("UTC0", "2027-01-02T00:30", "yesterday 11:00", ["1 h 30 min", "13 h 30 min"]),
        ("UTC0", "2027-01-02T15:30", "14h30", ["1 h 0 min", "14 h 30 min"]),
        ("UTC0", "2027-01-02T02:00", "yesterday midnight", ["2 h 0 min", "26 h 0 min"]),
        ("UTC0", "2027-01-02T02:00", "yesterday 1am", ["1 h 0 min", "25 h 0 min"]),
        ("UTC0", "2027-01-02T02:00", "yesterday 12:30am", ["1 h 30 min", "25 h 30 min"]),
        ("UTC0", "2027-01-02T02:00", "22h", ["4 h 0 min", "22 h 0 min"]),
        ("UTC0", "2027-01-02T23:58", "1130", ["28 min", "12 h 28 min"]),
        ("UTC0", "2027-01-02T15:00", "4.45h", ["4 h 27 min", "4 h 45 min"]),
        (LONDON, "2026-10-25T05:30", "01:30", ["4 h 0 min", "5 h 0 min"]),
        (LONDON, "2026-03-29T05:30", "01:30", ["4 h 0 min", "5 h 0 min"]),
    ],
)
def test_a_time_in_the_future_or_with_two_meanings_is_asked_about(
    watch, zone, rule, at, typed, offered
):
    zone(rule)
    _, _, asked, chosen, _ = watch(TREATABLE, "s", f"{typed}\r", "1", at=at)
    assert "Which time do you mean?" in asked and "Time left" not in asked
    assert asked.count(" min ago") == len(offered) and all(
        f", {ago} ago" in asked for ago in offered
    )
    assert f", {offered[0]} ago. If that is wrong" in chosen
    *_, passed_over, _ = watch(TREATABLE, "s", f"{typed}\r", "\r", at=at)
    assert "last known well?" in passed_over and "Time left" not in passed_over


def test_a_time_in_the_repeated_hour_is_never_taken_for_yesterday(watch, zone):
    zone(LONDON)
    *_, screen, _ = watch(TREATABLE, "s", "01:50\r", at="2026-10-25T01:10")
    assert "25 Oct 01:50 BST, 20 min ago" in screen


@pytest.mark.parametrize(("typed", "onset"), [("3h", "25 01:30 BST"), ("23:30", "24 23:30 BST")])
def test_the_note_gives_the_onset_in_the_zone_then_in_force(watch, zone, typed, onset):
    zone(LONDON)
    *_, output = watch(TREATABLE, "s", f"{typed}\r", at="2026-10-25T03:30")
    assert f"Last known well: 2026-10-{onset}." in note_in(output)


def test_the_window_closes_on_the_screen_as_time_passes(watch):
    *_, before, after, _ = watch(TREATABLE, "s", "4h\r", (HALF_AN_HOUR, "n"))
    assert "thrombolysis window 30 min" in before and "Consider thrombolysis" in before
    assert "thrombolysis window closed" in after and "Consider thrombolysis" not in after


def test_the_window_closes_on_a_screen_that_nobody_touches(watch):
    *_, before, after, _ = watch(TREATABLE, "s", "4h\r", HALF_AN_HOUR)
    assert "Consider thrombolysis" in before
    assert "thrombolysis window closed" in after and "Consider thrombolysis" not in after


def test_the_window_closes_behind_an_open_help_page_and_a_half_typed_answer(watch):
    *_, helped, _ = watch(TREATABLE, "s", "4h\r", "?", HALF_AN_HOUR)
    assert "window closed" in helped and "examination is now normal" in helped
    *_, typing, _ = watch(
        f"{TREATABLE} hours_since_last_well=4 consciousness=alert headache=no", "18", HALF_AN_HOUR
    )
    assert "window closed" in typing and typing.endswith("> 18")


def test_the_window_closes_on_the_last_screen(watch):
    *_, before, after, _ = watch(f"{TREATABLE} hours_since_last_well=4", "q", HALF_AN_HOUR)
    assert "Consider thrombolysis with the stroke center, after" in before
    assert (
        "window closed" in after
        and "Consider thrombolysis with the stroke center, after" not in after
    )


def test_the_note_has_the_time_left_when_it_is_written(watch):
    *_, output = watch(TREATABLE, "s", "4h\r", (HALF_AN_HOUR, "q"))
    assert "thrombolysis window: closed" in note_in(output)
    assert "Consider thrombolysis" not in note_in(output)


def test_the_time_left_is_worked_out_again_on_resuming(watch):
    watch(TREATABLE, "s", "4h\r")
    *_, screen, _ = watch("", "r", "y", at="2027-01-02T16:00")
    assert "thrombolysis window closed" in screen and "Has the deficit cleared" in screen


@pytest.mark.parametrize("resumed_at", ["2027-01-02T09:00", "2027-01-02T14:00"])
def test_a_clock_that_was_set_back_makes_the_time_unknown(watch, resumed_at):
    watch(TREATABLE, "s", "5h\r")
    *_, screen, output = watch("", "r", "y", at=resumed_at)
    assert "clock was set back" in screen and "When was the patient last known well?" in screen
    assert "Time left" not in output and "Consider thrombolysis" not in output


def test_a_clock_set_back_during_the_consultation_is_noticed(watch):
    *_, idle, asked, again, _ = watch(TREATABLE, "s", "5h\r", timedelta(hours=-1), "n", "5h\r")
    assert "Time left" not in idle and "Consider thrombolysis" not in idle + asked
    assert "clock was set back" in asked and "window closed" in again and "set back" not in again


def test_a_short_time_on_waking_is_queried_before_it_opens_the_window(watch):
    woke = f"{TREATABLE} onset_activity=on_waking"
    *_, asked, again, corrected, _ = watch(woke, "s", "30m\r", "n", "9h\r")
    assert "from before sleep" in asked and "Time left" not in asked
    assert "Consider thrombolysis" not in asked + again + corrected
    assert "last known well?" in again and "window closed" in corrected
    *_, changed, _ = watch(woke, "s", "2h\r", "y", "bb1h\r")
    assert "from before sleep" in changed
    assert "Consider thrombolysis" in watch(woke, "s", "2h\r", "y")[-2]


def test_a_clock_time_is_never_taken_for_a_number_of_hours(run):
    assert run("diagnose hours_since_last_well=0230").code == 2
    assert run("diagnose hours_since_last_well=90m --json").json["findings"] == {
        "hours_since_last_well": "1.5"
    }
    assert "230 hours" not in run("", stdin="hours_since_last_well=0230\n1\n").out


def test_the_extra_questions_come_only_on_going_on_to_the_next_steps(run):
    assert "last known well?" not in run("--all", stdin="\n" * 50).out
    text = run(
        "imaging=no_bleed sex=male glucose=6mmol consciousness=alert bp=150/80",
        stdin="s\n2h\nn\ny\n3\n" + "n\n" * 30,
    ).out
    before, _, after = text.partition("When was the patient last known well?")
    assert "Consider thrombolysis" not in before and "Consider thrombolysis" in after
    assert (
        "New vertigo?" in after
        and "Pregnant" not in after
        and "aortic dissection excluded" not in after
    )
