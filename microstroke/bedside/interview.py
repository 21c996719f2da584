"""Asks for what a score or a risk equation lacks."""

from collections.abc import Callable
from dataclasses import replace

from rich.text import Text

from microstroke.bedside.units import with_unit
from microstroke.errors import InputError
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.questions import Question
from microstroke.terminal.prompts import Terminal, question_prompt

COMMANDS = {"b": "back", "?": "help", "q": "finish"}


def ask_missing(
    next_question: Callable[[Answers], Question | None],
    questionnaire: Questionnaire,
    answers: Answers,
    terminal: Terminal,
) -> Answers:
    """Until nothing is missing, the user finishes, or the input ends."""
    history, notice, show_help = [answers], "", False
    while question := next_question(history[-1]):
        detail = [Text(question.help)] * show_help
        prompt = replace(
            question_prompt(question, {}), commands=COMMANDS, notice=notice, detail=detail
        )
        try:
            reply = terminal.ask(prompt)
            notice, show_help = "", reply == "help"
            if reply == "finish":
                break
            if reply == "back":
                history = history[:-1] or history
            elif not show_help and (text := with_unit(question, reply, terminal)) is not None:
                questionnaire.check(answered := history[-1] | question.read(text))
                history.append(answered)
        except InputError as error:
            notice = str(error)
        except EOFError:
            break
    return history[-1]
