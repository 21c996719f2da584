"""The one loop of a dialog: it draws each view, and turns each reply into an action."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from rich.text import Text

from microstroke import blocks
from microstroke.consultation import actions
from microstroke.consultation.asking import Ask
from microstroke.consultation.form import Form
from microstroke.consultation.keys import COMMAND_ACTIONS, number_choices, read_reply
from microstroke.consultation.proposal import is_quotable
from microstroke.consultation.view import View
from microstroke.errors import InputError
from microstroke.inference import safety
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.priors import Prior
from microstroke.notes.handover import build_handover
from microstroke.notes.why import build_why
from microstroke.patient.summary import Patient
from microstroke.terminal.blocks import draw_text, keep_unbroken
from microstroke.terminal.patient import draw_pinned
from microstroke.terminal.prompts import Prompt, Terminal, build_prompt
from microstroke.terminal.remedies import add_remedy

# What is added to a notice, by its id.
KEY_HINTS = {
    "time": "If that is wrong, press b.",
    "repeat": "If it is not new, press b, then e.",
    "scored": "s shows its items.",
    "line": "b takes them all back. label=ED 7 names the bed.",
    "label": "A line may begin with /.",
    "optional": "q finishes now.",
    "skipped": "e adds them.",
}
PAGES: dict[str, Callable[[Patient], list[blocks.Text]]] = {
    "why": build_why,
    "handover": build_handover,
}
STANDING_NOTICES = ("unsaved", "query", "clock")  # any other gives way to a refusal
LIST_HELP = (
    "A key ticks its item. A second press marks it as one that nobody can tell, and a third clears "
    "it. n says that all the blank items are absent, and u leaves them unknown. Then press Enter."
)
SHEET_HELP = (
    "Type the scores in order, one to a line or many, such as 0 2 0 or 020. No item is passed by. "
    "A score in round brackets comes from an earlier answer: Enter alone, or a dot in a line, "
    "keeps it. x marks an item as untestable, and u leaves it unknown. 5a=3 corrects one item. "
    "! marks a score that contradicts an earlier answer. The last item, or d, ends the scale."
)
KEYS_HELP = (
    "Every reply ends with Enter. Enter alone leaves an answer unknown, which changes nothing. "
    "b takes back the last answer; / takes many answers in one line, such as now drowsy, 204/112; "
    "e changes or adds any answer, or records a new reading or sign; i records the scan; "
    "t stamps the door, the scan or the needle, and [t3] beside a line means t3 and Enter; "
    "s scores the NIHSS; h shows what to say on the telephone; w explains the odds and every step; "
    "p changes the case mix behind the odds; q finishes now, with a note for the chart."
)


class Session(Protocol):
    """An open consultation, or a score's or a risk's form."""

    state: Any

    def view(self) -> View: ...

    def apply(self, action: actions.Action) -> None: ...


class Dialog:
    """Asks a session's questions on either kind of terminal."""

    def __init__(self, session: Session, terminal: Terminal, notice: str = "") -> None:
        self.session = session
        self.terminal = terminal
        self.notice = notice  # shown once, before the view's own
        self._refusal = ""  # of the last reply
        self._page = ""  # why, handover or help: shown once, in place of the odds

    def run(self) -> None:
        """Ask until nothing is left or the user finishes. Raises EOFError if the input ends."""
        while (shown := self.session.view()).ask:
            page, self._page = self._page, ""
            prompt = self.build_prompt(shown)
            if page:
                redraw = partial(self._draw_page, page)
                prompt = replace(prompt, detail=redraw(), live_detail=redraw)
                prompt = replace(prompt, enter="close") if self.terminal.redraws else prompt
            try:
                self.obey(self.ask(prompt, shown), shown, prompt, page)
            except InputError as error:
                refusal = add_remedy(error.in_words, error.field)
                self._refusal = refusal if refusal.endswith((".", "?")) else f"{refusal}."

    def list_commands(self, ask: Ask) -> dict[str, str]:
        """Return the keys that work at every question, with their words."""
        return {"b": "back", "?": "help", "q": "finish"}

    def build_prompt(self, shown: View) -> Prompt:
        assert shown.ask
        refusal, self._refusal = self._refusal, ""
        notices = [
            f"{notice.message} {KEY_HINTS.get(notice.id, '')}".strip()
            for notice in shown.notices
            if not refusal or notice.id in STANDING_NOTICES
        ]
        prompt = replace(build_prompt(shown.ask), notice=" ".join([refusal, *notices]).strip())
        if shown.ask.kind == "child" and shown.patient:
            return replace(prompt, detail=draw_pinned(shown.patient))
        return (
            prompt
            if shown.ask.kind in ("query", "line", "proposal")
            else replace(prompt, commands=self.list_commands(shown.ask))
        )

    def ask(self, prompt: Prompt, shown: View) -> str:
        """Show a prompt with any waiting notice, and return the reply."""
        notice = f"{self.notice} {prompt.notice}".strip()
        prompt, self.notice = replace(prompt, notice=notice), ""
        is_adult = shown.patient and shown.patient.odds
        return self.terminal.ask(prompt, shown.patient if is_adult else None)

    def obey(self, reply: str, shown: View, prompt: Prompt, page: str) -> None:
        """Carry out a reply. `page` is the one that was open, which its own key closes."""
        assert shown.ask
        is_command = reply in prompt.commands.values()
        if is_command and reply in ("why", "handover", "help"):
            self._page = "" if reply == page and self.terminal.redraws else reply
        elif page and not reply and self.terminal.redraws:
            return  # Enter closes a page, and answers nothing
        elif is_command and reply == "edit":
            self._choose_answer_to_edit(shown)
        elif is_command:
            self.session.apply(COMMAND_ACTIONS[reply])
        else:
            for action in read_reply(shown.ask, reply):
                self._apply(action, shown.ask, prompt.describe_refusal(reply))

    def _draw_page(self, name: str) -> list[Text]:
        return draw_page(name, self.session.view())

    def _apply(self, action: actions.Action, ask: Ask, refusal: str) -> None:
        try:
            self.session.apply(action)
        except InputError:
            if isinstance(action, actions.Clarify):  # the number is impossible in that unit
                self.session.apply(actions.Clarify(""))
            # On the live screen a wrong reply is told the keys, and not the values' names.
            is_short = isinstance(action, actions.Answer) and is_quotable(action.reply)
            if is_short and ask.options and self.terminal.redraws:
                raise InputError(refusal, ask.name) from None
            raise

    def _choose_answer_to_edit(self, shown: View) -> None:
        assert shown.patient
        answers = shown.patient.answers
        names = {str(number): name for number, name in enumerate(answers, 1)}
        entries = (
            Text.assemble(
                (f"{number}:", "bold"),
                str(answers[name]) if answers[name].title else keep_unbroken(answers[name].words),
            )
            for number, name in names.items()
        )
        prompt = Prompt(
            "Edit which answer?",
            hint="its number, or any finding's name",
            enter="none",
            detail=[Text("  ").join(entries)],
        )
        while reply := self.ask(prompt, shown):
            try:
                self.session.apply(actions.Revisit(names.get(reply, reply)))
                return
            except InputError as error:  # or the next number would answer the question behind this
                self.notice = add_remedy(error.in_words, error.field)


def fill_in(form: Form, terminal: Terminal) -> Answers:
    """Ask a form's questions until none is left, the user finishes, or the input ends."""
    with suppress(EOFError):
        Dialog(form, terminal).run()
    return form.state.answers


def choose_prior(
    text: str, knowledge: Knowledge, current: Prior, terminal: Terminal, shown: Patient | None
) -> Prior:
    """Ask for one of the knowledge's priors. Enter keeps the current one."""
    labels = {p.name: f"{p.label}: {p.bleed_share:.0%} bleeds" for p in knowledge.priors.values()}
    name = terminal.choose(Prompt(text, number_choices(labels), f"keep {current.name}"), shown)
    return knowledge.prior(name) if name else current


def draw_page(name: str, shown: View) -> list[Text]:
    """Draw the page behind the why, handover or help key."""
    if build := PAGES.get(name):
        return list(map(draw_text, build(shown.get_patient())))
    assert shown.ask
    about = [Text(shown.ask.help, "bold")] if shown.ask.help else []
    if shown.patient is None:
        return about
    if items := shown.ask.items.values():
        helps = {item.help: item.label for item in reversed(list(items))}
        examinations = (Text.assemble((f"{helps[h]}: ", "bold"), h) for h in reversed(helps))
        about = [Text(LIST_HELP), *examinations]
    if sheet := shown.ask.sheet:
        rows = (Text.assemble((f"{r.item.number}: ", "bold"), r.help) for r in sheet.rows.values())
        about += [Text(sheet.rows[sheet.place].help), Text(SHEET_HELP), *rows]
    return [*about, Text(), Text(KEYS_HELP), Text(safety.SCOPE)]
