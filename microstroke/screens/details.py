"""What waits behind the why, help and edit keys."""

from rich.text import Text

from microstroke.inference.assessment import Assessment
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.questions import Question
from microstroke.knowledge.stroke_types import format_type
from microstroke.screens import wording
from microstroke.terminal.prompts import unbroken

KEYS = (
    "Enter leaves an answer unknown, which changes nothing. b takes back the last answer; "
    "e changes or adds any answer; i records the scan; p changes the prior; w explains the odds; "
    "s asks what the next steps need, such as the time last known well; q finishes now "
    "with the result and a chart note."
)
RANGES = "A range in brackets reflects only the size of the studies behind the odds."


def help_for(question: Question | None) -> list[Text]:
    about = [Text(question.help, "bold"), Text()] if question else []
    return [*about, Text(KEYS), Text(), Text(RANGES), Text(wording.SCOPE)]


def why(assessment: Assessment) -> list[Text]:
    lines = [Text(wording.bleed_line(assessment), "bold"), *evidence(assessment)]
    if assessment.ranking_withheld:
        lines.append(Text(wording.WITHHELD))
    elif len(lines) == 1 and assessment.stage != "bleed_shown":
        lines.append(Text("No answer has moved the odds much: they are close to the prior."))
    return lines + [Text(line) for line in wording.warning_sentences(assessment)]


def evidence(assessment: Assessment) -> list[Text]:
    lines = []
    leader = format_type(assessment.leading or "")
    titles = (f"For {leader} (its odds are multiplied):", f"Against {leader} (divided):")
    for title, items in zip(titles, wording.evidence_lines(assessment), strict=True):
        if items:
            lines += [Text(title, "bold"), *(Text(f"  {item}") for item in items)]
    return lines


def answer_list(asked: dict[str, Question], answers: Answers) -> Text:
    entries = (
        Text.assemble((f"{n}:", "bold"), unbroken(wording.answer_words(q, answers)))
        for n, q in asked.items()
    )
    return Text("  ").join(entries)
