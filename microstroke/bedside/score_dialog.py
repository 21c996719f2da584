"""Asks for a score's missing items."""

from dataclasses import replace

from rich.text import Text

from microstroke.errors import InputError
from microstroke.inference.scoring import Scoring
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.scores import Score
from microstroke.screens.prompts import Terminal, question_prompt

COMMANDS = {"b": "back", "?": "help", "q": "finish"}


def scoring_of(score: Score, questionnaire: Questionnaire, answers: Answers) -> Scoring:
    return Scoring(score, questionnaire.case_of(answers))


def ask_missing(
    score: Score, questionnaire: Questionnaire, answers: Answers, terminal: Terminal
) -> Scoring:
    """Until nothing is missing, the user finishes, or the input ends."""
    history, notice, show_help = [answers], "", False
    while name := scoring_of(score, questionnaire, history[-1]).next_finding(history[-1]):
        joint = questionnaire.question_for(name)
        question = joint if joint.form == "units" else questionnaire.named(name)
        detail = [Text(question.help)] * show_help
        try:
            reply = terminal.ask(
                replace(
                    question_prompt(question, {}), commands=COMMANDS, notice=notice, detail=detail
                )
            )
        except EOFError:
            break
        notice, show_help = "", reply == "help"
        if reply == "finish":
            break
        if reply == "back":
            history = history[:-1] or history
        elif not show_help:
            try:
                questionnaire.check(answered := history[-1] | question.read(reply))
                history.append(answered)
            except InputError as error:
                notice = str(error)
    return scoring_of(score, questionnaire, history[-1])
