import pytest

from tests.helpers import assessed


def test_piped_answers_reach_the_ending(run):
    result = run("", stdin="pending\nalert\n99 mg\nyes\nno\ny\n190/100\nfinish\n")
    assert result.code == 0
    note = result.out.partition("Note for the chart")[2]
    assert "headache; no thunderclap headache; vomiting; consciousness alert; BP 190/100" in note
    assert "WARNING, ICH or SAH: Vomiting with headache" in note
    assert "needed for safety: anticoagulant" in note and note.isascii()


def test_all_goes_through_every_question_in_bedside_order(run, knowledge):
    text = run("--all", stdin="\n" * 60).out
    questions = [q.text for q in knowledge.questionnaire.questions.values() if q.text in text]
    assert (
        len(questions) == 45
    )  # with imaging, glucose, vertigo and gait; the two pressures are one
    assert sorted(questions, key=text.index) == questions
    assert "No questions are left" in text


def test_it_says_when_to_stop_and_can_go_on(run):
    known = "imaging=no_bleed glucose=5mmol headache=no neck_stiffness=no age=60 af=yes valve_disease=yes course=maximal aphasia=yes consciousness=alert bp=150/80 anticoagulant=no arm_weakness=no neglect=no gaze_deviation=no brainstem_signs=no"
    before, _, after = run(known, stdin="continue\n").out.partition("[c] continue anyway")
    assert "unlikely to change the answer" in before and "?" in after


def test_any_finding_can_be_typed_at_any_question(run):
    assert "WARNING, ICH: A stroke on an anticoagulant" in run("", stdin="oac=warfarin\n").out


def test_users_text_prints_as_typed(run):
    assert (
        "'AF [paroxysmal] :smile:' is not accepted"
        in run("", stdin="AF [paroxysmal] :smile:\n").out
    )


def test_a_damaged_setting_does_not_stop_the_consultation(run, home):
    home.mkdir()
    (home / "settings.yaml").write_text("prior: atlantis")
    result = run("", stdin="1\n")
    assert result.code == 0 and "unknown prior 'atlantis'" in result.out
    assert run("diagnose").code == 2


def test_a_meter_that_reads_lo_raises_the_alert_until_a_new_reading_replaces_it(run):
    during, _, note = run("", stdin="1\n1\nLO\nglucose_mg_dl=110\n").out.partition(
        "Note for the chart"
    )
    assert "LOW GLUCOSE" in during and "LOW GLUCOSE" not in note and "reads LO" not in note


def test_a_corrected_glucose_leaves_the_low_one_in_the_note_and_asks_for_a_new_examination(run):
    out = run("imaging=pending glucose=38mg", stdin="glucose=120mg\n\nn\n").out
    during, _, note = out.partition("Note for the chart")
    assert "Has the deficit cleared" in during and "; low glucose earlier" in note
    mistyped = run("imaging=pending glucose=38mg", stdin="glucose=138mg\nn\n").out
    assert "no low glucose earlier" in mistyped.partition("Note for the chart")[2]


def test_after_a_clear_scan_it_says_that_thrombolysis_is_not_assessed_until_it_is(run):
    out = run("imaging=no_bleed glucose=6mmol anticoagulant=no", stdin="s\n2h\nn\ny\n").out
    during, _, note = out.partition("Note for the chart")
    assert "Thrombolysis is not assessed yet" in during and "NOT ASSESSED" not in note
    assert (
        "Last known well: " in note and "\n   - Absolute contraindications are NOT CHECKED" in note
    )
    assert "Press s" in during


def test_likely_odds_of_a_bleed_are_not_shown_under_no_warning(run):
    out = run("diagnose age=58 headache=yes course=maximal arm_weakness=no leg_weakness=no").out
    assert "a bleed is likelier than not" in out and "No warning" not in out


def test_the_questions_owed_after_a_corrected_glucose_survive_an_interruption(run):
    run("imaging=pending glucose=38mg", stdin="glucose=120mg\n")
    out = run("", stdin="r\ny\n\n").out
    assert "Was the glucose truly low" in out and "Has the deficit cleared" in out


@pytest.mark.parametrize("age", ["17", "0", "9 months", "3 wk", "<18", "child", "12 years"])
@pytest.mark.parametrize("then", ["\n", "finish\n", ""])
def test_a_child_gets_no_odds_and_no_adult_steps(run, home, age, then):
    out = run("imaging=no_bleed thunderclap=yes", stdin=f"age={age}\n{then}").out
    after = out.partition("Children have strokes too")[2]
    note = after.partition("Note for the chart")[2]
    assert "%" not in after and "thrombolysis" not in after
    assert all(words in note for words in ("is a child", "pediatric neurology", "WARNING, SAH"))
    assert not list(home.glob("unfinished/*"))


def test_a_mistyped_age_can_be_corrected(run):
    note = run("imaging=pending", stdin="age=7\nback\n70\nfinish\n").out.partition("Note for the")[
        2
    ]
    assert "age 70 years" in note and "child" not in note


@pytest.mark.parametrize("command", ["diagnose", "consult"])
def test_a_childs_age_as_an_argument_is_refused_with_what_to_do(run, command):
    result = run(f"{command} age=12")
    assert (result.code, result.out) == (2, "") and "call pediatric neurology" in result.err


def test_the_offer_to_stop_names_the_safety_answers_that_were_skipped(run):
    out = run("imaging=ich age=70 glucose=6mmol bp=150/90", stdin="alert\n\n").out
    assert (
        "Needed for safety, and unknown (e adds them): anticoagulant."
        in out.partition("Note for")[0]
    )


def test_it_does_not_offer_to_stop_before_the_signs_of_a_large_vessel_are_asked(run):
    out = run("imaging=unavailable consciousness=coma", stdin="\n" * 40).out
    asked = out.partition("[c] continue anyway")[0]
    assert all(
        words in asked for words in ("of an arm", "eyes deviated", "Brainstem or cerebellar")
    )


def test_only_a_clear_bleed_is_called_likely_enough_to_finish(run, knowledge):
    def told(findings):
        # Every safety question is skipped, so that only questions on the type are left.
        known = assessed(findings)
        skipped = [
            name
            for q in known.safety_questions
            for name in q.finding_names
            if name not in known.answers
        ]
        return run(findings, *(f"{name}=" for name in skipped)).out.partition("> ")[0]

    assert "A bleed is likely, and only a scan" in told(
        "imaging=pending consciousness=coma headache=yes vomiting=yes bp=215/120"
    )
    middling = "imaging=pending headache=yes vomiting=yes arm_weakness=yes bp=190/100"
    assert 0.5 < assessed(middling).hemorrhage < 0.85
    assert "[Enter] unknown" in told(middling)
    assert "A bleed is likely, and only a scan" not in told(middling)


def test_a_shown_bleed_asks_only_what_its_steps_need(run):
    out = run(
        "imaging=ich anticoagulant=yes bp=228/122 consciousness=drowsy glucose=9mmol sex=m age=70",
        stdin="s\n" + "n\n" * 3,
    ).out
    assert "That is all that the next steps need" in out and "last known well" not in out


def test_a_meter_that_reads_hi_is_a_very_high_glucose(run):
    note = run("imaging=pending consciousness=alert", stdin="HI\n").out.partition("Note for")[2]
    assert "Treat the very high glucose" in note and "Measure glucose" not in note


def test_a_child_with_a_bleed_keeps_the_steps_that_hold_at_any_age(run):
    out = run("imaging=ich anticoagulant=yes bp=228/122 consciousness=coma", stdin="age=16\n\n").out
    for part in out.partition("Children have strokes")[2].split("Note for the chart"):
        assert all(
            words in part for words in ("airway", "reverse the anticoagulant", "neurosurgery")
        )
        assert "Lower the pressure" not in part
