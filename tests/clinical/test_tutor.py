from collections import Counter

import pytest

from microstroke.errors import InputError
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.stroke_types import TYPES
from microstroke.tutor.lessons import read_lesson
from microstroke.tutor.patients import award_points, invent_patient, make_even_prior


@pytest.mark.parametrize("lesson", [*TYPES, "bleed", "odds"])
def test_every_lesson_has_its_figures_filled_in(run, lesson):
    text = run("tutor", lesson).out
    assert "%" in text and "{" not in text


def test_lessons_follow_the_tables_and_never_affect_a_calculation(run, edited_knowledge):
    folder = edited_knowledge("tutorial/2-embolus.txt", "A clot", "A {sex=female in sah} clot")
    assert (
        run("diagnose af=yes --json --knowledge", folder).json == run("diagnose af=yes --json").json
    )
    assert "also in 18% of ICH" in run("tutor embolus --knowledge", folder).out
    edited_knowledge("frequencies.yaml", "ich: {yes: 18.2,", "ich: {yes: 40,")
    assert "also in 40% of ICH" in run("tutor embolus --knowledge", folder).out
    edited_knowledge("tutorial/2-embolus.txt", "sex=female", "sax=female")
    assert "2-embolus.txt" in run("tutor embolus --knowledge", folder).err


def test_practice_patients_are_coherent_and_of_every_type(knowledge):
    patients = [invent_patient(knowledge, seed) for seed in range(60)]
    assert Counter(patient.diagnosis for patient in patients).keys() == set(TYPES)
    for patient in patients:
        knowledge.questionnaire.check(patient.answers)
        seen = Assessment(knowledge, make_even_prior(knowledge), patient.revealed(99))
        assert [s.name for s in seen.syndromes] != ["none"] or seen.findings["headache"] == "yes"
        assert not (seen.findings["consciousness"] == "coma" and "neglect" in seen.findings)


def test_a_seed_gives_a_class_the_same_case_and_nothing_is_stored(run, knowledge, home):
    truth = invent_patient(knowledge, 7).diagnosis
    typed = f"\n\n{truth}\n95%\n" + "\n" * 3 + "lacune\n1\n"
    first = run("tutor practice --seed 7 --cases 2", stdin=typed).out
    assert first == run("tutor practice --seed 7 --cases 2", stdin=typed).out
    assert (
        "Score: 1 of 1 right, 100 points" in first and "of 2 right" in first and "invented" in first
    )
    assert "the tables said" in first and not home.exists()


def test_honest_confidence_scores_best():
    def expected(sure):
        stated = dict.fromkeys(TYPES, (1 - sure) / 4) | {"ich": sure}
        return 0.7 * award_points(stated, "ich") + 0.3 * award_points(stated, "sah")

    assert max((0.3, 0.5, 0.7, 0.85, 0.95), key=expected) == 0.7


def test_the_menu_leads_to_a_lesson(run):
    assert "One small penetrating artery" in run("tutor", stdin="3\n\n").out


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("{headache=yes", "has no partner"),
        ("{headache=unknown}", "needs a known value"),
        ("{bleed with age}", "needs a value"),
        ("{bleed with headache=no thunderclap=yes}", "thunderclap"),
        ("{bleed withal}", "is not one of"),
    ],
)
def test_a_broken_figure_is_explained(knowledge, write, broken, cause):
    with pytest.raises(InputError, match=f"lesson.txt, line 2: (?s:.*){cause}"):
        read_lesson(write("lesson.txt", f"Title\nA {broken} clot"), knowledge, knowledge.prior())


def test_a_broken_lesson_is_named_and_spoils_no_other(run, edited_knowledge):
    folder = edited_knowledge("tutorial/2-embolus.txt", "A clot", "A {bleed withal} clot")
    for command in ("tutor embolus", "knowledge check"):
        result = run(command, "--knowledge", folder)
        assert result.code == 2 and "2-embolus.txt, line 3: " in result.err
    assert "One small penetrating artery" in run("tutor --knowledge", folder, stdin="3\n\n").out


def test_an_empty_lesson_is_refused(run, edited_knowledge):
    folder = edited_knowledge("tutorial/2-embolus.txt", "A clot", "A clot")
    (folder / "tutorial" / "2-embolus.txt").write_text("")
    assert "needs a title" in run("tutor embolus --knowledge", folder).err


def test_no_practice_patient_with_a_lacune_has_a_cortical_sign(knowledge):
    patients = (invent_patient(knowledge, seed) for seed in range(150))
    lacunes = [
        knowledge.questionnaire.write(p.answers) for p in patients if p.diagnosis == "lacune"
    ]
    signs = ("aphasia", "neglect", "hemianopia", "gaze_deviation")
    assert len(lacunes) > 15 and not any(p.get(sign) == "yes" for p in lacunes for sign in signs)
