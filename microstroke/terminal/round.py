"""Asks for each pending case's diagnosis in turn. Nothing is stored without a yes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from rich.text import Text

from microstroke.consultation.keys import describe_refusal
from microstroke.errors import InputError, make_printable
from microstroke.knowledge.base import Knowledge
from microstroke.notes.chart import build_chart
from microstroke.registry.case import Case
from microstroke.registry.fields import describe_diagnosis, read_method
from microstroke.terminal.blocks import draw_blocks
from microstroke.terminal.keeping import DIAGNOSIS, METHOD
from microstroke.terminal.prompts import YES_OR_NO, Prompt, Terminal
from microstroke.workspace.cases import Round, check_against_scan, read_diagnosis, read_record

COMMANDS = {"b": "back", "s": "skip", "q": "quit"}
DIAGNOSES = {key: choice for key, choice in DIAGNOSIS.choices.items() if key.isdigit()}
DIAGNOSES |= {"u": ("unknown", "never established")}
TAKE_BACK = {"p": ("pending", "pending again")}


def make_round(cases: Round, knowledge: Knowledge, terminal: Terminal) -> None:
    """Go through the cases until the last, or until the user quits or the input ends."""
    place, step = 0, 1
    try:
        with suppress(EOFError):
            while place <= len(cases):
                if place == len(cases):
                    move = _ask_at_the_end(terminal)
                elif case := cases.read_case(place):
                    _show_case(case, f"{place + 1} of {len(cases)}", knowledge, terminal)
                    move = _ask_about_case(cases, case, terminal)
                else:
                    move = "back" if step < 0 < place else "skip"
                if move == "quit":
                    break
                step = -1 if move == "back" else 1
                place = max(place + step, 0)
    finally:
        terminal.show(f"\nConfirmed {len(cases.confirmed):,} of {len(cases):,}.")


def _show_case(case: Case, place: str, knowledge: Knowledge, terminal: Terminal) -> None:
    """Show a case without its prediction, so that this cannot suggest the diagnosis."""
    chart = build_chart(case, read_record(case), knowledge)
    who = ", ".join(
        f"{each.title.lower()} {each.words}" if each.id in ("admitted", "recorded") else each.words
        for each in chart.identity
    )
    terminal.show(Text(make_printable(f"\n{place}: {who}"), "bold"))
    outcome = [each for each in chart.outcome if each.id != "diagnosis" or case.diagnosis]
    terminal.show(draw_blocks([*chart.findings, *outcome]))


def _ask_about_case(cases: Round, case: Case, terminal: Terminal) -> str:
    """Ask for a diagnosis and store it. Return where to go next: back, skip or quit."""
    choices = DIAGNOSES | TAKE_BACK if case.diagnosis else DIAGNOSES
    while True:
        reply = _ask(Prompt("Diagnosis?", choices, "skip"), read_diagnosis, terminal)
        if reply in ("", *COMMANDS.values()):
            return reply or "skip"
        diagnosis = method = None
        if reply != "pending":
            diagnosis, reply = reply, _ask(METHOD, read_method, terminal)
            method = reply
        if reply not in ("", *COMMANDS.values()):
            reply = _ask_to_store(case._replace(diagnosis=diagnosis, confirmed_by=method), terminal)
        if reply in ("skip", "quit"):
            return reply
        if reply == "yes":
            try:
                cases.settle(case, diagnosis, method)
            except InputError as error:
                terminal.show(Text(make_printable(f"NOT STORED: {error}"), "bold red"))
            else:
                terminal.show(f"Stored: {describe_diagnosis(diagnosis, method)}.")
            return "skip"


def _ask_to_store(wanted: Case, terminal: Terminal) -> str:
    words = describe_diagnosis(wanted.diagnosis, wanted.confirmed_by)
    doubt = check_against_scan(wanted)
    action = f"Store {words} for" if wanted.diagnosis else "Take back the diagnosis of"
    text = make_printable(f"{action} case {wanted.id}?")
    return _ask(Prompt(text, YES_OR_NO, "no", notice=doubt and f"But {doubt}"), None, terminal)


def _ask_at_the_end(terminal: Terminal) -> str:
    prompt = Prompt(
        "That was the last case.", {"b": ("back", "back"), "q": ("quit", "quit")}, "quit"
    )
    return terminal.choose(prompt) or "quit"


def _ask(prompt: Prompt, read_words: Callable[[str], str] | None, terminal: Terminal) -> str:
    """Ask until the reply is a choice, a command, or words that can be read as a choice."""
    prompt = replace(prompt, commands=COMMANDS)
    accepted = [*COMMANDS.values(), *(value for value, _ in prompt.choices.values())]
    while True:
        reply = terminal.ask(prompt)
        if reply in accepted or not reply:
            return reply
        if read_words and len(reply) > 1 and not reply.isdigit():
            with suppress(InputError):
                if (meant := read_words(reply)) != "unknown":  # that one takes its own key
                    return meant
        prompt = replace(prompt, notice=describe_refusal(reply, [*prompt.choices, *COMMANDS]))
