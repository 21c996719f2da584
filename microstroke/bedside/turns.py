"""The prompt for each turn of a consultation: a question, or the suggestion to stop."""

from dataclasses import replace

from microstroke.bedside import last_well
from microstroke.bedside.consultation import Consultation
from microstroke.inference.assessment import WORTH_ASKING_BITS
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.questions import Question
from microstroke.screens.prompts import Prompt, question_prompt

SETTLED = "The remaining questions are unlikely to change the answer."
CLEARLY_A_BLEED = 0.85


def asking(question: Question, consultation: Consultation) -> Prompt:
    prompt = question_prompt(question, consultation.assessment.answers)
    hint = last_well.EXAMPLES if question.name == LAST_WELL else prompt.hint
    return replace(prompt, hint=hint, notice=_reason_to_finish(question, consultation))


def stopping(consultation: Consultation) -> Prompt:
    assessment, more = consultation.assessment, bool(consultation.remaining())
    choices = {"c": ("continue", "continue anyway")} if more else {}
    if consultation.in_next_steps:
        reason = "That is all that the next steps need."
    else:
        choices["s"] = ("steps", "next steps")
        scanned = "Imaging has given the type, so more questions cannot change it."
        reason = scanned if assessment.stage == "bleed_shown" else SETTLED
        reason = reason if more else "No questions are left."
    skipped = ", ".join(question.label for question in assessment.unknown_for_safety)
    notice = f"Needed for safety, and unknown (e adds them): {skipped}." * bool(skipped)
    return Prompt(reason, choices, "finish", notice=notice)


def _reason_to_finish(question: Question, consultation: Consultation) -> str:
    """While it is still asking about the type, why the physician need not go on."""
    assessment = consultation.assessment
    is_other_business = (
        question.name == "imaging" or consultation.in_next_steps or consultation.ask_all
    )
    if is_other_business or assessment.safety_questions or assessment.ranking_withheld:
        return ""
    if assessment.can_stop:
        return SETTLED * consultation.past_stop
    if assessment.bleed_is_likely and assessment.hemorrhage >= CLEARLY_A_BLEED:
        return "A bleed is likely, and only a scan will settle which kind. q finishes now."
    if max(assessment.outlook.gains.values()) < WORTH_ASKING_BITS:
        return "It is a close call that no one answer will settle. q finishes now."
    return ""
