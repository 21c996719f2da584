"""Words typed at one-key prompts, and what keeps its place on a small screen."""

import pytest

AT_THE_SIGNS = "imaging=pending hours_since_last_well=2 glucose=6mmol bp=150/90 consciousness=alert"
NOTHING_MORE = (
    "History: Patient, age unknown. Examination: Alert, BP 150/90, glucose 6 mmol/L. Not known"
)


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
        ("2ln", "Left arm weakness. Negatives: no aphasia"),
        ("25rn13n", "Headache, vomiting. Examination"),
        ("nn", "Negatives: no headache, vomiting"),
        ("neglect\r", "mmol/L. Neglect."),
        ("numbness\rleft\r", "Sensory loss, left side."),
        (
            "2\r3\r",
            "Vomiting. Examination: Alert, BP 150/90, glucose 6 mmol/L. Arm weakness. Not known",
        ),
        ("n\r3n", "Vomiting. Examination"),
        ("2\x7f3", "mmol/L. Leg weakness."),
    ],
)
def test_keys_and_words_typed_ahead_go_to_their_own_screens(watch, keys, noted):
    assert noted in watch(AT_THE_SIGNS, keys)[-1]


@pytest.mark.parametrize("number", ["10", "13", "3h", "14:30", "180/110"])
def test_a_number_or_a_time_typed_at_a_numbered_choice_records_nothing(watch, number):
    *_, screen, output = watch(AT_THE_SIGNS.replace("consciousness=alert", ""), f"{number}\r")
    assert "is not accepted" in screen and NOTHING_MORE.replace("Alert, ", "") in output


@pytest.mark.parametrize(
    "typed", ["13", "3h", "3 hours ago", "35", "14:30", "12:30", "180/110", "30m", "36h", "45 min"]
)
def test_a_number_or_a_time_typed_at_the_imaging_is_no_scan_result(watch, typed):
    *_, output = watch("", f"{typed}\r")
    assert "Imaging: unknown." in output and "Last known well unknown" in output


def test_a_slow_typist_does_not_deny_a_list_with_the_n_of_a_word(watch):
    assert NOTHING_MORE in watch(AT_THE_SIGNS, *"nausea\r", pause=1.5)[-1]


@pytest.mark.parametrize("bed", ["B7", "resus 2", "q4", "s", "ED-07"])
def test_a_label_may_begin_with_any_commands_key(watch, bed):
    assert f"STROKE ASSESSMENT, {bed} Times" in watch("", f"{bed}\r", label=None)[-1]


def test_a_list_that_does_not_fit_says_so(watch):
    screen = watch(f"{AT_THE_SIGNS} thunderclap=yes", size=(40, 10))[0]
    assert "Enlarge the window to see the list" in screen and "none of the others" not in screen
    assert "thunderclap headache" in screen and "Call the stroke center" in screen


def test_a_key_at_a_persons_pace_never_takes_back_the_answer_before_it(watch):
    known = AT_THE_SIGNS.replace("consciousness=alert", "")
    assert "Drowsy" in watch(known, "2", "h", pause=0.5)[-1].partition("Note for the chart")[2]
    assert "Imaging: no bleed" in watch("", "3", "6h\r", pause=0.5)[-1]


def test_a_stray_key_after_the_nihss_leaves_the_scale(watch):
    *_, output = watch("imaging=pending", "s0202020403012109h")
    assert "NIHSS 17" in output.partition("Note for the chart")[2]


@pytest.mark.parametrize("size", [(40, 10), (30, 8), (80, 6), (40, 7), (60, 15)])
def test_the_warning_and_the_alert_are_the_last_things_to_leave_a_small_screen(watch, size):
    patient = "imaging=pending thunderclap=yes vomiting=yes glucose=40mg anticoagulant=yes"
    *screens, _ = watch(patient, "x\r", "?", "i", "\r", "e", "\r", "q", size=size)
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
        "imaging=pending anticoagulant=yes bp=228/122 consciousness=drowsy", "i", "4"
    )
    assert all(
        w in screen
        for w in ("airway", "reverse the anticoagulant", "Lower the pressure", "Call neurosurgery")
    )


def test_thrombectomy_leads_and_an_anticoagulant_bars_thrombolysis(watch):
    patient = "imaging=no_bleed hours_since_last_well=1.17 disabling_deficit=yes glucose=6mmol anticoagulant=apixaban nihss=21"
    first, _, output = watch(patient, "q")
    for screen in (first, output.rpartition("Note for the chart")[2]):
        assert screen.index("call a thrombectomy center") < screen.index("No thrombolysis unless")
    assert "Consider thrombolysis" not in output
