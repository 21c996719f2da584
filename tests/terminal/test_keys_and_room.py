"""Words typed where a key is wanted, and what keeps its place on a small screen."""

import pytest
from rich.text import Text

from microstroke.terminal.blocks import keep_unbroken
from microstroke.terminal.frame import wrap_lines

AT_THE_SIGNS = "imaging=pending hours_since_last_well=2 glucose=6mmol bp=150/90 consciousness=alert"
NOTHING_MORE = "Examination: Alert. BP 150/90, glucose 6 mmol/L. NIHSS unknown. Scan"


@pytest.mark.parametrize(
    "word",
    ["nausea", "neck pain", "nystagmus", "nsaid", "npo", "new", "yawning", "sharp", "bad", "worst ever",
     "bp 180/100", "n+v", "no idea", "possibly", "intense", "sneezing", "severe", "good", "unclear", "ok",
     "lethargic", "recovered?", "confused", "vomited", "not sure", "headache"],
)  # fmt: skip
def test_a_word_that_is_no_answer_records_nothing(watch, word):
    *_, output = watch(AT_THE_SIGNS, f"{word}\r")
    assert (
        NOTHING_MORE in output.partition("Note for the chart")[2] and "harvard case mix" in output
    )


@pytest.mark.parametrize(
    ("keys", "noted"),
    [
        ("2ln\r", "Left arm weakness. NIHSS unknown. No "),
        ("25rn\r13n\r", "Headache, vomiting. No seizure."),
        ("n\rn\r", "No headache, vomiting"),
        ("neglect\r", "mmol/L. Neglect."),
        ("numbness\rleft\r", "Left sensory loss."),
        (
            "2u\r3\r\r",
            "Vomiting. Drugs and cautions: Anticoagulant unknown. Examination: Alert. BP 150/90, glucose 6 mmol/L. Arm weakness. NIHSS",
        ),
        ("n\r3n\r", "Vomiting. No headache"),
        ("2\x7f3\r", "mmol/L. Leg weakness."),
    ],
)
def test_keys_and_words_typed_ahead_go_to_their_own_screens(watch, keys, noted):
    assert noted in watch(AT_THE_SIGNS, keys)[-1]


@pytest.mark.parametrize("number", ["10", "13", "3h", "14:30", "180/110"])
def test_a_number_or_a_time_typed_at_a_numbered_choice_records_nothing(watch, number):
    *_, screen, output = watch(AT_THE_SIGNS.replace("consciousness=alert", ""), f"{number}\r")
    assert "is not accepted" in screen and NOTHING_MORE.replace("Alert. ", "") in output


@pytest.mark.parametrize(
    "typed",
    [
        "10h",
        "12h",
        "13",
        "3h",
        "3 hours ago",
        "35",
        "14:30",
        "12:30",
        "180/110",
        "30m",
        "36h",
        "45 min",
    ],
)
def test_a_number_or_a_time_typed_at_the_imaging_is_no_scan_result(watch, typed):
    *_, output = watch("", f"{typed}\r")
    assert "Imaging unknown." in output and "Last known well unknown" in output


def test_a_slow_typist_does_not_deny_a_list_with_the_n_of_a_word(watch):
    assert NOTHING_MORE in watch(AT_THE_SIGNS, *"nausea\r")[-1]


@pytest.mark.parametrize("bed", ["B7", "resus 2", "q4", "s", "ED-07"])
def test_a_label_may_begin_with_any_commands_key(watch, bed):
    assert f"STROKE ASSESSMENT, {bed}, written" in watch("", f"{bed}\r", label=None)[-1]


def test_a_list_that_does_not_fit_says_so(watch):
    screen = watch(f"{AT_THE_SIGNS} thunderclap=yes", size=(40, 10))[0]
    assert "Enlarge the window to see the list" in screen and "none of the others" not in screen
    assert "thunderclap headache" in screen and "Call the stroke center" in screen


def test_a_tick_and_its_warning_show_before_the_enter_and_go_if_the_line_is_no_reply(watch):
    *_, ticked, spoiled, refused, _ = watch(AT_THE_SIGNS, "n\r", "2", "h", "\r")
    assert "2[x] thunderclap" in ticked and "SAH: thunderclap headache" in ticked
    for screen in (spoiled, refused):
        assert "2[ ] thunderclap" in screen and "thunderclap headache" not in screen


def test_ticks_on_the_screen_outlive_the_end_of_input_and_deny_nothing(watch):
    note = watch(AT_THE_SIGNS, "n\r", "2n")[-1].partition("Note for the chart")[2]
    assert "WARNING, ICH or SAH: thunderclap" in note
    assert "vomiting" not in note.partition("Not known")[0]


@pytest.mark.parametrize("typed", ["72", "110", "6,8", "LO", "go", "12 30", "2l"])
def test_ticks_that_could_be_a_value_or_a_word_are_queried(watch, typed):
    _, queried, _, output = watch(AT_THE_SIGNS, f"{typed}\r", "\r")
    assert "may be meant for another question" in queried and NOTHING_MORE in output


def test_queried_ticks_count_once_they_are_confirmed(watch):
    assert "Right arm weakness" in watch(AT_THE_SIGNS, "2r\r", "y\r")[-1]


def test_a_tick_that_raises_a_question_is_never_dropped_by_the_rest_of_its_line(watch):
    *_, asked, _, note = watch(AT_THE_SIGNS, "2rn\r", "e\rsigns\r", "13n\r", "1\r")
    course = note.partition("Course")[2]
    assert "a correction" in asked and "Right face weakness. Right leg weakness" in course


def test_the_line_says_what_its_enter_will_do(watch):
    empty, typed, _ = watch("", "3")
    assert empty.endswith("a key, then Enter") and typed.endswith("> 3 Enter: no bleed")


def test_a_refusal_is_not_run_together_with_an_earlier_notice(watch):
    *_, noticed, refused, _ = watch("imaging=pending", "2h\r", "soon\r")
    assert "If that is wrong" in noticed
    assert "'soon' is not accepted" in refused and "If that is wrong" not in refused


@pytest.mark.parametrize("typed", ["14:10", "10h", "2pm", "1h10", "6 mmol"])
def test_the_first_number_of_a_time_or_a_glucose_is_no_childs_age(watch, typed):
    *_, screen, _ = watch("imaging=pending", f"e\rage\r{typed}\r")
    assert "is not accepted" in screen and "a child" not in screen


def test_a_reply_meant_for_another_question_does_not_say_that_the_patient_is_a_child(watch):
    *_, screen, _ = watch("imaging=pending", "age=7\r", "160/90\r")
    assert "Is the patient a child" in screen and "is not accepted" in screen


@pytest.mark.parametrize("size", [(40, 10), (30, 8), (80, 6), (40, 7), (60, 15)])
def test_the_warning_and_the_alert_are_the_last_things_to_leave_a_small_screen(watch, size):
    patient = "imaging=pending thunderclap=yes vomiting=yes glucose=40mg anticoagulant=yes"
    *screens, _ = watch(patient, "x\r", "?\r", "i\r", "\r", "e\r", "\r", "q\r", size=size)
    for screen in screens:
        assert "!! LOW GLUCOSE" in screen and "!! WARNING, ICH or SAH" in screen


def test_what_to_do_now_outlasts_the_odds_and_a_cut_list_says_so(watch):
    patient = "imaging=unavailable consciousness=coma hours_since_last_well=2 glucose=6mmol"
    short, _ = watch(patient, size=(80, 9))
    assert all(w in short for w in ("airway", "Basilar", "Transfer now")) and "lacune" not in short
    shorter, _ = watch(patient, size=(80, 7))
    assert "airway" in shorter and "MORE urgent steps" in shorter


def test_a_bleed_on_the_scan_puts_its_actions_on_the_screen_at_once(watch):
    _, _, screen, _ = watch(
        "imaging=pending anticoagulant=yes bp=228/122 consciousness=drowsy", "i\r", "4\r"
    )
    assert all(
        w in screen
        for w in ("airway", "reverse the anticoagulant", "Lower the pressure", "Call neurosurgery")
    )


def test_thrombectomy_leads_and_an_anticoagulant_bars_thrombolysis(watch):
    patient = "imaging=no_bleed hours_since_last_well=1.17 disabling_deficit=yes glucose=6mmol anticoagulant=apixaban nihss=21"
    first, _, output = watch(patient, "q\r")
    for screen in (first, output.rpartition("Note for the chart")[2]):
        assert screen.index("call a thrombectomy center") < screen.index("No thrombolysis unless")
    assert "Consider thrombolysis" not in output


def test_words_that_are_kept_together_part_at_a_space_if_no_line_holds_them():
    lines = wrap_lines(12, [Text(keep_unbroken("check DUE since 19:15"))])
    assert [line.plain for line in lines] == ["check DUE", "since 19:15"]
