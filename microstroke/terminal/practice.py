"""A patient is revealed a finding at a time; the learner commits, then sees the reasoning."""

from collections.abc import Iterable

from rich.console import Group
from rich.text import Text

from microstroke.consultation.view import describe_patient
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.stroke_types import TYPES, format_type
from microstroke.terminal.patient import draw_caution, draw_evidence
from microstroke.terminal.prompts import Prompt, Terminal, number_choices
from microstroke.tutor.patients import Patient, award_points, invent_patient, make_even_prior

DIAGNOSES = number_choices({name: format_type(name) for name in TYPES})
CONFIDENCE = Prompt(
    "How sure are you?", number_choices({f"{p}%": f"{p}%" for p in (30, 50, 70, 85, 95)}), enter=""
)
ANOTHER = Prompt("Another patient?", {"y": ("yes", "yes"), "n": ("no", "no")}, enter="yes")
INTRODUCTION = (
    "These patients are invented, and each type comes up equally often. Commit when you are ready. "
    "A case gives up to 100 points; you score best by being as sure as you should be."
)


def practise(
    knowledge: Knowledge, seeds: Iterable[int], terminal: Terminal, ask_to_go_on: bool
) -> None:
    terminal.show(INTRODUCTION)
    right = own = rival = 0
    for done, seed in enumerate(seeds, 1):
        patient = invent_patient(knowledge, seed)
        terminal.show(Text(f"\nPatient {seed} (share it with --seed {seed})", "bold"))
        guess, seen = _commit(patient, terminal)
        sure = int(terminal.choose(CONFIDENCE).removesuffix("%")) / 100
        stated = dict.fromkeys(TYPES, (1 - sure) / (len(TYPES) - 1)) | {guess: sure}
        assessment = Assessment(knowledge, make_even_prior(knowledge), patient.revealed(seen))
        right += guess == patient.diagnosis
        own += award_points(stated, patient.diagnosis)
        rival += award_points(assessment.probabilities, patient.diagnosis)
        terminal.show(_debrief(patient, guess, seen, assessment))
        terminal.show(
            Text(f"Score: {right} of {done} right, {own} points; the tables have {rival}.", "bold")
        )
        if ask_to_go_on and terminal.choose(ANOTHER) == "no":
            return


def _commit(patient: Patient, terminal: Terminal) -> tuple[str, int]:
    """Reveal findings until the learner commits. Return the diagnosis, and how many they saw."""
    for seen, question in enumerate(patient.reveal, 1):
        more = seen < len(patient.reveal)
        text = f"{seen}/{len(patient.reveal)}: {question.describe(patient.answers)}"
        if guess := terminal.choose(Prompt(text, DIAGNOSES, "next finding" if more else "")):
            break
    return guess, seen


def _debrief(patient: Patient, guess: str, seen: int, assessment: Assessment) -> Group:
    verdict = "Right" if guess == patient.diagnosis else f"Not {format_type(guess)}"
    unseen = "; ".join(question.describe(patient.answers) for question in patient.reveal[seen:])
    shown = describe_patient(assessment)
    assert shown.odds
    return Group(
        Text(f"\n{verdict}: it was {format_type(patient.diagnosis)}.", "bold"),
        Text(f"On what you saw, the tables said: {shown.odds.describe_ranking()}."),
        *draw_evidence(shown.odds),
        *(Text(f"!! {line.heading}: {line.in_full}") for line in shown.pinned if line.in_full),
        *draw_caution(shown),
        *([Text(f"Still to come: {unseen}.")] if unseen else []),
    )
