"""The prompt for each turn of a consultation: a question, or the suggestion to stop."""

from dataclasses import replace

from microstroke.bedside import last_well
from microstroke.bedside.consultation import Consultation
from microstroke.inference.assessment import WORTH_ASKING_BITS
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.questions import Question
from microstroke.terminal.prompts import Prompt, question_prompt

SETTLED = "The remaining questions are unlikely to change the answer."
CLOCK_SET_BACK = (
    "This computer's clock was set back, so the time last known well is unknown again. "
    "Check the clock, or give the time as hours ago."
)
PRESS_S = "Press s to answer what the steps above are waiting for."
CLEARLY_A_BLEED = 0.85


def asking(question: Question, consultation: Consultation) -> Prompt:
    prompt = question_prompt(question, consultation.assessment.answers)
    if question.name != LAST_WELL:
        return replace(
            prompt,
            notice=_reason_to_finish(question, consultation) or _pointer_to_steps(consultation),
        )
    notice = CLOCK_SET_BACK if consultation.clock_was_set_back else ""
    return replace(prompt, hint=last_well.EXAMPLES, words=last_well.WORDS, notice=notice)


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
    notice = f"Needed for safety, and unknown (e adds them): {skipped}." if skipped else ""
    return Prompt(reason, choices, "finish", notice=notice or _pointer_to_steps(consultation))


def _pointer_to_steps(consultation: Consultation) -> str:
    """How to answer what a pinned step is waiting for, unless that is being asked already."""
    is_waiting = any(item.unknown for item in consultation.assessment.urgent_advice)
    return PRESS_S if is_waiting and not consultation.in_next_steps else ""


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
