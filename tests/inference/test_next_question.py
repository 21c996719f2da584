import pytest

from microstroke import diagnose
from microstroke.inference.next_question import list_open_questions
from tests.helpers import assessed, invented_rows


def questions_asked(patient, **known):
    asked = []
    while name := diagnose(known).next_question:
        known[name] = patient.get(name)
        asked.append(name)
    return asked, diagnose(known)


def test_it_never_suggests_stopping_while_an_answer_could_raise_a_warning(knowledge):
    for patient in invented_rows(knowledge, 25, known=1):
        del patient["id"], patient["diagnosis"]
        asked, short = questions_asked(patient)
        assert {"glucose_mg_dl", "headache", "neck_stiffness", "anticoagulant"} <= set(asked)
        ruled = [rule.id for rule in diagnose(patient).warnings if not rule.odds_raised_by]
        assert ruled == [rule.id for rule in short.warnings if not rule.odds_raised_by]


def test_after_a_clear_scan_the_signs_of_sah_are_still_asked():
    asked, _ = questions_asked({"headache": "yes"}, imaging="no_bleed")
    assert {"thunderclap_headache", "neck_stiffness", "glucose_mg_dl"} <= set(asked)


def test_with_the_ranking_withheld_it_looks_for_a_deficit():
    asked, result = questions_asked({"leg_weakness": "yes"}, imaging="no_bleed", thunderclap="yes")
    assert "leg_weakness" in asked and result.leading


@pytest.mark.parametrize(
    ("known", "never"),
    [
        ("headache=no", "thunderclap_headache"),
        ("thunderclap=yes", "headache"),
        ("consciousness=coma", "neglect"),
        ("glucose_mmol_l=5", "glucose"),
        ("seizure=unknown", "seizure"),
    ],
)
def test_it_never_asks_what_is_implied_untestable_or_skipped(knowledge, known, never):
    assert never in [question.name for question in list_open_questions(knowledge, {})]
    assert never not in [q.name for q in list_open_questions(knowledge, assessed(known).answers)]


def test_among_infarcts_af_tells_most_and_alcohol_little():
    order = list(assessed("imaging=no_bleed").question_gains.gains)
    assert order.index("atrial_fibrillation") < 3 < 15 < order.index("alcohol")
