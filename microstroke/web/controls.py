"""Chooses the buttons and the keypad with which one thumb can answer a question."""

from dataclasses import field

from microstroke.consultation.asking import Ask
from microstroke.consultation.keys import list_choices
from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.findings import Choice


@frozen
class Option:
    reply: str
    label: str
    key: str
    is_grade: bool  # its reply is a number, which is shown before the label


@frozen
class Controls:
    """A question's options, or else what goes around a typed reply."""

    options: list[Option] = field(default_factory=list)
    marks: str = "."  # on the keypad beside the digits; without any there is no keypad
    # Each button that sends the typed reply, by what it adds to it.
    endings: dict[str, str] = field(default_factory=lambda: {"": "Next"})
    words: dict[str, str] = field(default_factory=dict)  # whole replies, one tap each


def choose_controls(ask: Ask, knowledge: Knowledge) -> Controls:
    """Choose the controls for a question. A tick list's options are the ways to end it."""
    if ask.sheet:
        return Controls(marks="")
    if choices := list_choices(ask):
        is_graded = all(reply.isdigit() for reply, _ in choices.values())
        return Controls([Option(*choice, key, is_graded) for key, choice in choices.items()])
    if ask.kind != "question":
        return Controls(marks="")
    if ask.name in knowledge.questionnaire.times:
        endings = {" min ago": "min ago", " hours ago": "hours ago", "": "clock time"}
        return Controls(marks=":.", endings=endings)
    screen = knowledge.routine.screens.get(ask.name)
    last = knowledge.score_questionnaire.named(screen.questions[-1] if screen else ask.name)
    if isinstance(choice := last.findings[0], Choice):  # a number and a choice, as in 72 female
        return Controls(endings={f" {o}": label for o, label in choice.options.items()})
    words = {finding.name: word for word, finding in reversed(last.words.items())}
    return Controls(
        marks="/" if last.form == "pair" else ".",
        words={word: word.upper() for word in reversed(words.values())},
    )
