"""Words typed at one-key prompts, and what keeps its place on a small screen."""

import pytest

AT_HEADACHE = "imaging=pending consciousness=alert glucose=6mmol"


@pytest.mark.parametrize(
    "word",
    ["nausea", "neck pain", "nystagmus", "nsaid", "npo", "numb", "new", "yawning", "sharp", "bad", "worst ever",
     "bp 180/100", "n+v", "no idea", "possibly", "intense", "sneezing", "severe"],
)  # fmt: skip
def test_a_word_that_is_no_answer_records_nothing(watch, word):
    *_, output = watch(AT_HEADACHE, f"{word}\r")
    note = output.partition("Note for the chart")[2]
    assert "Findings: consciousness alert; glucose 6 mmol/L; imaging: not yet done." in note
    assert "is not accepted" in output and "prior: harvard" in note


@pytest.mark.parametrize(
    ("keys", "findings"),
    [
        ("na\r", "consciousness alert"),
        ("ny", "no headache; vomiting; consciousness alert"),
        ("nnausea\r", "no headache; consciousness alert"),
        ("nabsent\r", "no headache; no vomiting; consciousness alert"),
        ("nyes\r", "no headache; vomiting; consciousness alert"),
        (
            "nn150/90\rwarfarin\r",
            "anticoagulant; no headache; no vomiting; consciousness alert; BP 150/90",
        ),
    ],
)
def test_keys_and_words_typed_ahead_go_to_their_own_questions(watch, keys, findings):
    assert f"Findings: {findings}; glucose" in watch(AT_HEADACHE, keys)[-1]


@pytest.mark.parametrize(
    ("known", "number"),
    [*(("", typed) for typed in ("13", "3h", "3 hours ago", "35", "14:30", "12:30", "180/110")),
     *(("imaging=pending", typed) for typed in ("10", "13", "3h"))],
)  # fmt: skip
def test_a_number_or_a_time_typed_at_a_numbered_choice_records_nothing(watch, known, number):
    *_, screen, output = watch(known, f"{number}\r")
    assert "is not accepted" in screen and "Findings: none" in output
    assert f"imaging: {'not yet done' if known else 'unknown'}." in output


def test_a_slow_typist_does_not_answer_no_with_the_n_of_a_word(watch):
    *_, output = watch(AT_HEADACHE, *"nausea\r", pause=1.5)
    assert "Findings: consciousness alert; glucose" in output


@pytest.mark.parametrize("size", [(40, 10), (30, 8), (80, 6), (40, 7), (60, 15)])
def test_the_warning_and_the_alert_are_the_last_things_to_leave_a_small_screen(watch, size):
    patient = "imaging=pending thunderclap=yes vomiting=yes glucose=40mg anticoagulant=yes"
    *screens, _ = watch(patient, "x\r", "?", "i", "\r", "e", "\r", "q", size=size)
    for screen in screens:
        assert "!! LOW GLUCOSE" in screen and "!! WARNING, ICH or SAH" in screen


def test_what_to_do_now_outlasts_the_odds_and_a_cut_list_says_so(watch):
    patient = "imaging=unavailable consciousness=coma hours_since_last_well=2 glucose=6mmol"
    short, _ = watch(patient, size=(80, 10))
    assert (
        all(words in short for words in ("airway", "Basilar", "Transfer now"))
        and "lacune" not in short
    )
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


def test_thrombectomy_leads_the_last_screen_and_an_anticoagulant_bars_thrombolysis(watch):
    patient = "imaging=no_bleed hours_since_last_well=1.17 disabling_deficit=yes glucose=6mmol anticoagulant=apixaban nihss=21"
    *screens, output = watch(patient, "q")
    for screen in screens:
        assert screen.index("call a thrombectomy center") < screen.index("No thrombolysis unless")
    assert "Consider thrombolysis" not in output
