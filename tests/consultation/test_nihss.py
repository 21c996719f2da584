"""The NIHSS on one sheet. The patients are invented."""

import random

import pytest

from microstroke import InputError
from microstroke.consultation import actions
from microstroke.consultation.state import load_state
from microstroke.patient.statements import describe_items
from tests.consultation.physician import Desk

# A right face, arm and leg weakness with aphasia, and nothing else on the list.
TICKED = (
    "imaging=no_bleed hours_since_last_well=2 glucose=6mmol bp=150/80 consciousness=alert "
    "face_weakness=yes arm_weakness=yes leg_weakness=yes aphasia=yes side=right sensory_loss=no "
    "dysarthria=no neglect=no hemianopia=no gaze_deviation=no deficit_resolved=no"
)
EIGHT = "0 1 0 0 0 1 0 3 0 2 0 0 1 0 0"
STARTS = [TICKED, "imaging=pending", "imaging=pending gcs=6 nihss=20", f"{TICKED} limb_power=2"]


def score(desk, *lines):
    return desk.do(actions.ScoreNihss()).answer(*lines)


def scored(line=EIGHT):
    return score(Desk.start(TICKED), line)


def show(desk):
    return " ".join(row.score[:1] or "_" for row in desk.ask.sheet.rows.values())


def first_total(desk):
    questionnaire = desk.state.knowledge.questionnaire
    first = questionnaire.build_case(questionnaire.read_stored(desk.findings))
    return questionnaire.write(first.answers()).get("nihss")


def present(desk, name):
    return desk.state.knowledge.questionnaire.write(desk.state.known).get(name)


def test_all_items_stand_in_their_printed_order_with_what_the_answers_settle():
    desk = score(Desk.start(TICKED))
    numbers = [row.item.number for row in desk.ask.sheet.rows.values()]
    assert " ".join(numbers) == "1a 1b 1c 2 3 4 5a 5b 6a 6b 7 8 9 10 11"
    assert show(desk) == "0 _ _ 0 0 _ 0 _ 0 _ _ 0 _ _ 0"


@pytest.mark.parametrize(
    "lines",
    [EIGHT.split(), [EIGHT], [EIGHT.replace(" ", "")], ["010", "0,0,1", "0 3 0 2 0", "0100"],
     ["", "1 0 . . 1 . 3 . 2 0 . 1 0 ."], ["1b=1 0", "4=1 0 3 0 2 0 0 1 0 0 d"], ["2 2", EIGHT]],
)  # fmt: skip
def test_scores_typed_by_habit_land_on_their_own_items(lines):
    desk = score(Desk.start(TICKED), *lines)
    assert desk.ask.kind != "sheet" and first_total(desk) == "8"
    assert show(score(desk)) == EIGHT


@pytest.mark.parametrize(
    "line", ["0 3", EIGHT + " 0", "0 0 hello", "12=1", "x", "0 1 4=x", "=", "0=="]
)
def test_a_line_that_does_not_fit_counts_for_nothing(line):
    desk = score(Desk.start(TICKED))
    before = desk.ask
    with pytest.raises(InputError):
        desk.answer(line)
    assert desk.ask == before


def test_one_item_is_corrected_in_place_by_its_number_or_its_name():
    desk = score(Desk.start(TICKED), "0 1", "1a=1", "nihss_face=2")
    assert show(desk).startswith("1 1 _ 0 0 2") and desk.ask.sheet.place == "nihss_commands"


@pytest.mark.parametrize(
    ("meaning", "first", "now"), [("correction", "no", "no"), ("both", "yes", "yes"), ("repeat", "yes", "no")]
)  # fmt: skip
def test_a_score_that_contradicts_a_tick_is_queried(meaning, first, now):
    desk = scored("0 1 0 0 0 0 0 3 0 0 0 0 1 0 0")
    assert all(words in desk.ask.text for words in ("face weakness", "leg weakness"))
    assert "arm weakness" not in desk.ask.text
    desk.answer(meaning)
    assert (desk.findings["leg_weakness"], present(desk, "leg_weakness")) == (first, now)
    assert present(desk, "nihss") == "5"


def test_a_query_can_be_left_for_the_sheet_and_both_sides_never_count_unasked():
    desk = scored("0 1 0 0 0 1 3 0 2 0 0 0 1 0 0")
    assert "right side" in desk.ask.text
    assert desk.answer("").ask.sheet.place == "nihss_left_arm"
    assert desk.answer("d", "correction").findings["side"] == "left"


def test_points_for_a_sign_that_was_denied_cannot_stand_beside_the_denial():
    desk = scored("0 1 0 0 0 1 0 3 0 2 0 0 1 0 2")
    assert "no neglect" in desk.ask.text and "both" not in desk.ask.options
    assert desk.answer("correction").findings["neglect"] == "yes"


def test_a_corrected_side_takes_the_limbs_with_it():
    desk = scored().set("side=left")
    assert show(score(desk)) == "0 1 0 0 0 1 _ 0 _ 0 0 0 1 0 0"
    assert first_total(desk.answer("5a=3 6a=2 d")) == "8" and not desk.state.record.course


def test_an_untestable_item_adds_nothing_and_is_named_with_its_reason():
    desk = scored("0 1 0 0 0 1 x 3 0 2 0 0 1 x 0")
    assert first_total(desk) == "8" and "NIHSS 8" in desk.handover
    words = describe_items(desk.state.knowledge, desk.state.record.present)
    assert "5a left arm untestable (amputation or fused joint), 5b right arm 3" in words
    assert first_total(desk.set("nihss_face=3")) == "10"
    assert first_total(desk.set("aphasia=no")) == "9"


@pytest.mark.parametrize(
    ("first", "second", "is_worse"),
    [("10=x", "5b=4 6b=4 4=2", True), ("10=x", "5b=4 6b=4", False), ("10=2", "10=x 5b=4 6b=4 4=2", True),
     ("1c=u", "5b=4 6b=4 4=2", True), ("1c=u", "1c=2 5b=4 6b=3", False), ("10=2", "10=x", False)],
)  # fmt: skip
def test_a_rise_of_four_is_a_worsening_even_with_an_item_that_has_no_score(first, second, is_worse):
    desk = score(
        Desk.start("imaging=no_bleed hours_since_last_well=2"), EIGHT[:-2], f"{first} 11=0 d"
    )
    score(desk.set("thrombolysis_given=yes").wait(minutes=30), f"{second} d")
    assert ("bleed_after_thrombolysis" in desk.pinned) == is_worse


def test_coma_decides_three_items_whatever_is_typed():
    desk = score(Desk.start("imaging=pending"), "3 2 2 0 0 0 4 4 4 4 1 0 0 2")
    assert show(desk) == "3 2 2 0 0 0 4 4 4 4 0 2 3 2 _"
    assert first_total(desk.answer("2")) == "32"
    assert present(scored().set("thrombolysis_given=yes nihss_alertness=3"), "nihss") == "15"


def test_a_repeat_starts_from_the_last_and_changes_the_signs_without_a_query():
    desk = score(scored().wait(minutes=40))
    assert show(desk) == EIGHT
    desk.answer("1a=1 2=2 11=2 d")
    now = [present(desk, name) for name in ("nihss", "neglect", "gaze_deviation", "consciousness")]
    assert now == ["13", "yes", "yes", "drowsy"] and first_total(desk) == "8"


def test_a_sign_that_scores_nothing_outlasts_a_repeat():
    desk = scored("0 1 0 0 0 1 0 0 0 2 0 0 1 0 0").answer("both")
    assert present(score(desk.wait(minutes=40), "4=2 d"), "arm_weakness") == "yes"


def test_a_new_sign_opens_its_item_again():
    desk = scored().set("thrombolysis_given=yes").wait(minutes=20).set("neglect=yes")
    assert show(desk) == EIGHT.replace("0", "_")
    assert "neglect" in desk.answer("11=0 d").ask.text


@pytest.mark.parametrize(
    ("opening", "minutes", "line", "offered"),
    [(actions.ScoreNihss(), 1, "4=2 d", ["repeat", "correction"]), (actions.ScoreNihss(), 1, "d", []),
     (actions.ScoreNihss(), 40, "4=2 d", []), (actions.ScoreNihss(), 40, "d", ["same", "repeat"]),
     (actions.Revisit("nihss"), 40, "4=2 d", ["repeat", "correction"]), (actions.Revisit("nihss"), 40, "d", [])],
)  # fmt: skip
def test_new_or_a_correction_is_asked_only_where_the_context_does_not_tell(
    opening, minutes, line, offered
):
    desk = scored().wait(minutes=minutes).do(opening).answer(line)
    assert (list(desk.ask.options) if desk.ask.kind == "query" else []) == offered
    if "correction" in offered:
        assert first_total(desk.answer("correction")) == "9"
    assert bool(desk.state.record.course) == (line != "d" and not offered)


def test_a_correction_names_the_tick_that_it_would_overrule():
    desk = scored().do(actions.Revisit("nihss")).answer("4=0 d")
    assert "face weakness" in desk.ask.text
    assert desk.answer("correction").findings["face_weakness"] == "no"


def test_the_first_scale_has_its_own_time():
    desk = score(Desk.start(TICKED).wait(minutes=19), EIGHT)
    assert score(desk).ask.sheet.scored_at == desk.now


@pytest.mark.parametrize(
    "away", [actions.Finish(), actions.Revisit("imaging"), actions.SetFinding("age", "70")]
)
def test_a_half_done_scale_is_kept_and_can_be_completed(away):
    desk = score(Desk.start(TICKED), "0 1 0 0 0 1 0 3").do(away)
    assert desk.findings["nihss_right_arm"] == "3"
    assert first_total(score(desk, "6b=2 0 0 1 0 0 d")) == "8" and not desk.state.record.course


def test_a_half_done_repeat_raises_its_alarm_at_once_and_outlives_a_restart():
    desk = score(scored().set("thrombolysis_given=yes").wait(minutes=30), "2 2 2")
    assert "bleed_after_thrombolysis" in desk.pinned
    desk.state = load_state(desk.state.to_dict(), desk.state.knowledge, desk.state.prior)
    assert desk.do(actions.GoOn()).ask.sheet.place == "nihss_gaze"


def test_undo_takes_back_one_line_and_then_leaves_the_sheet():
    desk = Desk.start(TICKED)
    before = desk.ask
    score(desk, EIGHT[:-2], "0").do(actions.Back())
    assert show(desk) == EIGHT and desk.ask.sheet.place == "nihss_inattention"
    assert "nihss" not in desk.findings
    assert desk.do(actions.Back(), actions.Back()).ask == before


@pytest.mark.parametrize("seed", range(12))
def test_the_total_in_the_record_is_always_that_of_the_sheet(seed):
    draw, desk = random.Random(seed), Desk.start(STARTS[seed % 4])
    for _ in range(4):
        rows = score(desk.wait(minutes=draw.choice([1, 30]))).ask.sheet.rows.values()
        desk.answer(" ".join(draw.choice(list(row.grades)) for row in list(rows)[:-1]), "11=1")
        shown, total = show(desk), desk.ask.sheet.total
        desk.answer("d")
        if desk.ask.kind == "query":
            desk.answer(draw.choice([meaning for meaning in desk.ask.options if meaning != "same"]))
        assert f"NIHSS {present(desk, 'nihss')}" == total and show(score(desk)) == shown
        desk.do(actions.Back())


def test_a_script_scores_by_name_and_the_kept_case_has_the_same_total_everywhere(run):
    lines = [
        "s",
        "0 1 0 0 0 1 x 3 0 2 0 0 1 x",
        "nihss_inattention=0",
        "age=70",
        "q",
        "y",
        *[""] * 5,
    ]
    note = " ".join(run("consult --label 7 imaging=no_bleed", stdin="\n".join(lines)).out.split())
    chart = " ".join(run("registry show 7").out.split())
    for text in (note, chart):
        assert "NIHSS 8" in text and "5a left arm untestable" in text and "5b right arm 3" in text
    assert run("score nihss --case 7 --json").json["max"] == 8


@pytest.mark.parametrize(("item", "total"), [("nihss_left_arm", "3"), ("nihss_language", None)])
def test_diagnose_and_score_add_nothing_for_an_item_that_may_be_untestable(
    run, knowledge, item, total
):
    scores = dict.fromkeys(knowledge.routine.nihss_items, 0) | {
        "nihss_right_arm": 3,
        item: "untestable",
    }
    given = " ".join(f"{name}={score}" for name, score in scores.items())
    assert run(f"diagnose {given} --json").json["findings"].get("nihss") == total
    assert run(f"score nihss {given} --json").json["max"] == (3 if total else 6)
