"""Runs the tutor's practice: it reveals a patient, takes a guess, and shows the reasoning."""

from collections.abc import Iterable

from rich.console import Group
from rich.text import Text

from microstroke.consultation.keys import number_choices
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.stroke_types import TYPES, format_type
from microstroke.terminal.blocks import draw_blocks
from microstroke.terminal.patient import draw_caution
from microstroke.terminal.prompts import Prompt, Terminal
from microstroke.tutor.patients import PracticePatient, invent_patient
from microstroke.tutor.verdicts import CONFIDENCES, INTRODUCTION, Tally, Verdict, judge_guess

DIAGNOSES = number_choices({name: format_type(name) for name in TYPES})
CONFIDENCE = Prompt(
    "How sure are you?", number_choices({f"{p}%": f"{p}%" for p in CONFIDENCES}), enter=""
)
ANOTHER = Prompt("Another patient?", {"y": ("yes", "yes"), "n": ("no", "no")}, enter="yes")


def practise(
    knowledge: Knowledge, seeds: Iterable[int], terminal: Terminal, ask_to_go_on: bool
) -> None:
    terminal.show(INTRODUCTION)
    tally = Tally()
    for seed in seeds:
        patient = invent_patient(knowledge, seed)
        terminal.show(Text(f"\nPatient {seed} (share it with --seed {seed})", "bold"))
        guess, seen = _commit(patient, terminal)
        sure = int(terminal.choose(CONFIDENCE).removesuffix("%"))
        verdict = judge_guess(knowledge, patient, seen, guess, sure, tally)
        tally = verdict.tally
        terminal.show(_draw_verdict(verdict))
        if ask_to_go_on and terminal.choose(ANOTHER) == "no":
            return


def _commit(patient: PracticePatient, terminal: Terminal) -> tuple[str, int]:
    """Reveal findings until the learner commits. Return the diagnosis, and how many they saw."""
    for seen, question in enumerate(patient.reveal, 1):
        more = seen < len(patient.reveal)
        text = f"{seen}/{len(patient.reveal)}: {question.describe(patient.answers)}"
        if guess := terminal.choose(Prompt(text, DIAGNOSES, "next finding" if more else "")):
            break
    return guess, seen


def _draw_verdict(verdict: Verdict) -> Group:
    shown, unseen = verdict.shown, verdict.unseen
    assert shown.odds
    return Group(
        Text(f"\n{verdict.headline}", "bold"),
        Text(f"On what you saw, the tables said: {shown.odds.describe_ranking()}."),
        draw_blocks(shown.evidence.with_factors),
        *(Text(f"!! {line.heading}: {line.in_full}") for line in shown.pinned if line.in_full),
        *draw_caution(shown),
        *([Text(shown.impression.where)] if shown.impression.where else []),
        *([Text(f"Still to come: {unseen}.")] if unseen else []),
        Text(str(verdict.tally), "bold"),
    )
