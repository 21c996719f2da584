"""Judges a learner's diagnosis of an invented patient, beside the tables' own."""

from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.stroke_types import TYPES, format_type
from microstroke.patient.summary import Patient
from microstroke.result import Result
from microstroke.tutor.patients import PracticePatient, award_points, make_even_prior

INTRODUCTION = (
    "These patients are invented, and each type comes up equally often. Commit when you are ready. "
    "A case gives up to 100 points; you score best by being as sure as you should be."
)
CONFIDENCES = (30, 50, 70, 85, 95)  # in percent


@frozen
class Tally:
    done: int = 0
    right: int = 0
    points: int = 0
    tables_points: int = 0

    def __str__(self) -> str:
        return (
            f"Score: {self.right} of {self.done} right, {self.points} points; "
            f"the tables have {self.tables_points}."
        )


@frozen
class Verdict:
    headline: str
    shown: Patient  # what the tables made of the findings that were seen
    unseen: str
    tally: Tally  # with this patient


def judge_guess(
    knowledge: Knowledge,
    patient: PracticePatient,
    seen: int,
    guess: str,
    percent: int,
    tally: Tally,
) -> Verdict:
    """Judge a guess that was made after `seen` findings, and `percent` sure."""
    sure, truth = percent / 100, patient.diagnosis
    stated = dict.fromkeys(TYPES, (1 - sure) / (len(TYPES) - 1)) | {guess: sure}
    assessment = Result(knowledge, make_even_prior(knowledge), patient.revealed(seen))
    outcome = "Right" if guess == truth else f"Not {format_type(guess)}"
    return Verdict(
        headline=f"{outcome}: it was {format_type(truth)}.",
        shown=assessment.patient,
        unseen="; ".join(question.describe(patient.answers) for question in patient.reveal[seen:]),
        tally=Tally(
            tally.done + 1,
            tally.right + (guess == truth),
            tally.points + award_points(stated, truth),
            tally.tables_points + award_points(assessment.probabilities, truth),
        ),
    )
