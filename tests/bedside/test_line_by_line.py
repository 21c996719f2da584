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
    assert len(questions) == 43  # imaging and glucose are added; the two pressures are one
    assert sorted(questions, key=text.index) == questions
    assert "No questions are left" in text


def test_it_says_when_to_stop_and_can_go_on(run):
    known = "imaging=no_bleed glucose=5mmol headache=no neck_stiffness=no age=60 af=yes valve_disease=yes course=maximal aphasia=yes"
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
    out = run("imaging=no_bleed glucose=6mmol anticoagulant=yes", stdin="s\n2h\nn\ny\n").out
    during, _, note = out.partition("Note for the chart")
    assert "Thrombolysis is not assessed yet" in during and "NOT ASSESSED" not in note
    assert "Last known well: " in note and "\n   - Caution: ON AN ANTICOAGULANT" in note


def test_likely_odds_of_a_bleed_are_not_shown_under_no_warning(run):
    out = run("diagnose age=58 headache=yes course=maximal arm_weakness=no leg_weakness=no").out
    assert "a bleed is likelier than not" in out and "No warning" not in out


def test_the_questions_owed_after_a_corrected_glucose_survive_an_interruption(run):
    run("imaging=pending glucose=38mg", stdin="glucose=120mg\n")
    out = run("", stdin="r\ny\n\n").out
    assert "Was the glucose truly low" in out and "Has the deficit cleared" in out
