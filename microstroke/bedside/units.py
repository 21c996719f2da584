"""A laboratory value needs its unit, which is asked for and never guessed."""

from microstroke.inference.assessment import Assessment
from microstroke.knowledge.findings import Measure
from microstroke.knowledge.questions import MissingUnitError, Question
from microstroke.terminal.prompts import Prompt, Terminal, numbered


def with_unit(
    question: Question, text: str, terminal: Terminal, shown: Assessment | None = None
) -> str | None:
    """The reply, with a unit if it lacked one; None if the user goes back instead."""
    try:
        question.read(text)
    except MissingUnitError:
        units = {f.unit: f.unit for f in question.findings if isinstance(f, Measure)}
        prompt = Prompt(f"{question.label} {text}: in which unit?", numbered(units), "go back")
        unit = terminal.choose(prompt, shown)
        return f"{text} {unit}" if unit else None
    return text
