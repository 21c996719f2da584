"""A typed line in a consultation: proposed, struck, accepted, queried and taken back."""

import json
from random import Random

import pytest

from microstroke import InputError
from microstroke.consultation import actions, keys
from microstroke.consultation.state import load_state
from tests.consultation.physician import Desk
from tests.consultation.test_line_reading import TEXTS

LINE = "Okafor 78F AF on Eliquis, R hemiplegia + aphasia, LKW 2h ago, BP 164/92, no HA, BM 6.2"
EXAMINED = "imaging=no_bleed hours_since_last_well=1 bp=150/80 consciousness=alert arm_weakness=yes"


def type_in(desk, *lines):
    for line in lines:
        desk.do(*keys.read_reply(desk.ask, line))
    return desk


def list_words(desk):
    groups = desk.ask.proposal.groups
    return {title: {s.words: key for key, s in group.items()} for title, group in groups.items()}


def read_present(desk):
    return desk.state.knowledge.questionnaire.write(desk.state.known)


def test_nothing_counts_until_it_is_accepted_and_one_undo_takes_all_back():
    desk = type_in(Desk.start(label=None), LINE)
    assert list(list_words(desk)["Denied"]) == ["no headache"] and not desk.findings
    assert desk.ask.proposal.not_understood == ("Okafor",)
    type_in(desk, "")
    assert "apixaban" in desk.note and "164/92" in desk.note and "vomiting" not in desk.findings
    assert desk.ask.name == "imaging" and not desk.do(actions.Back()).findings


def test_a_struck_statement_is_not_entered():
    desk = type_in(Desk.start(), f"/{LINE}")
    words = list_words(desk)
    type_in(desk, f"{words['Read']['on apixaban']} {words['Denied']['no headache']}", "")
    assert {"anticoagulant", "headache"}.isdisjoint(
        read_present(desk)
    ) and "aphasia" in desk.findings


def test_a_list_asks_only_for_the_gaps_and_denies_only_those():
    desk = type_in(Desk.start(), f"/{LINE}", "", "pending", "alert")
    assert desk.ask.name == "signs" and "aphasia" in desk.ask.current
    assert {"aphasia", "RIGHT side"}.isdisjoint(item.label for item in desk.ask.items.values())
    type_in(desk, "n")
    assert (desk.findings["aphasia"], desk.findings["neglect"]) == ("yes", "no")
    assert desk.do(actions.Revisit("signs")).ask.items["5"].mark == "yes"


def test_doubtful_times_and_units_are_queried_in_turn_within_the_same_step():
    desk = type_in(Desk.start(), "/glucose 25, LKW 2:30, CT shows ICH", "")
    assert desk.findings["imaging"] == "ich" and "which unit" in desk.ask.text
    type_in(desk, "mg/dL")
    assert desk.ask.text == "Which time do you mean?"
    type_in(desk, "1")
    assert {"glucose_mg_dl", "hours_since_last_well"} <= desk.findings.keys()
    assert not desk.do(actions.Back()).findings


def test_a_later_line_is_a_new_observation_unless_it_is_called_a_correction():
    desk = type_in(Desk.start(EXAMINED), "/TNK 20 min ago", "")
    assert "needle_time" in desk.state.times
    type_in(desk.wait(minutes=5), "/now drowsy, 204/112")
    assert "new, as of now" in desk.ask.proposal.meaning
    type_in(desk, "")
    assert desk.state.record.findings["consciousness"] == "alert"
    assert read_present(desk)["systolic_bp"] == "204" and "bleed_after_thrombolysis" in desk.pinned
    corrected = type_in(Desk.start(EXAMINED), "/drowsy", "c", "")
    assert corrected.state.record.findings["consciousness"] == "drowsy"


def test_the_time_of_a_later_complaint_does_not_move_the_last_known_well():
    desk = type_in(Desk.start(EXAMINED), "/headache started 10 min ago", "")
    assert (read_present(desk)["headache"], desk.findings["hours_since_last_well"]) == ("yes", "1")
    assert type_in(desk, "/LKW 3h ago", "").findings["hours_since_last_well"] == "3"


def test_one_denial_does_not_read_as_a_whole_list_denied():
    desk = type_in(Desk.start(), "/no vomiting", "")
    assert "no vomiting" in str(desk.view.patient.answers["bleed_signs"])


def test_a_second_pressure_does_not_make_the_gaps_new():
    desk = type_in(Desk.start(EXAMINED), "/BP 170/95, vomiting", "")
    first = desk.state.record.findings
    assert (first["systolic_bp"], first["vomiting"]) == ("150", "yes")


@pytest.mark.parametrize(
    "bed", ["ED 7", "12F", "21 M", "Bed 4F", "HA 3", "AF", "Stroke unit bed 2"]
)
def test_a_label_never_becomes_a_finding(bed):
    desk = type_in(Desk.start(label=None), bed)
    assert desk.state.label == bed and desk.ask.name == "imaging" and not desk.findings


@pytest.mark.parametrize("line", ["aphasia", "BP 160/90", "Ada Okafor 78F", "78F AF", LINE])
def test_a_line_never_becomes_a_label(line):
    desk = type_in(Desk.start(label=None), line)
    assert desk.ask.kind == "proposal" and desk.state.label is None


def test_a_child_in_a_line_gets_no_odds():
    assert type_in(Desk.start(), "/8 year old boy, aphasic", "").ask.kind == "child"


@pytest.mark.parametrize("known", ["", "imaging=pending", f"{EXAMINED} glucose=6mmol"])
def test_no_refusal_repeats_a_line(known):
    for label in (None, ""):
        with pytest.raises(InputError) as error:
            type_in(Desk.start(known, label=label), "Ada Okafor of Elm Street is on her way to us")
        assert "Okafor" not in str(error.value)


def test_any_history_of_lines_saves_no_name_and_is_undone_line_by_line(knowledge):
    random = Random(3)
    for _ in range(25):
        desk, befores = Desk.start(), []
        for text in random.sample(TEXTS, 3):
            befores.append(desk.state.record.present)
            desk.wait(minutes=3).do(actions.TypeLine(f"Okafor. {text}"))
            for step in [actions.Accept(), None, None, None, None, None]:
                saved = json.dumps(desk.state.to_dict())
                assert "Okafor" not in saved
                desk.state = load_state(json.loads(saved), knowledge, desk.state.prior)
                if step or desk.state.query:
                    desk.do(step or actions.Clarify(next(iter(desk.state.query.meanings))))
        for before in reversed(befores):
            assert desk.do(actions.Back()).state.record.present == before
