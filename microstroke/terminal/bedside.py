"""A whole consultation at a terminal: resuming, the questions, the ending, and keeping the case."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from rich.console import Group
from rich.text import Text

from microstroke.consultation import actions
from microstroke.consultation.asking import Ask
from microstroke.consultation.keys import (
    COMMANDS,
    number_choices,
    query_ticks,
    read_list_keys,
    read_reply,
    read_scores,
    try_out,
)
from microstroke.consultation.view import View, view
from microstroke.errors import InputError
from microstroke.knowledge.past_times import describe_span_since, describe_time
from microstroke.knowledge.routine import NIHSS
from microstroke.notes.note import write_note
from microstroke.patient.summary import Patient
from microstroke.patient.timers import list_timers
from microstroke.terminal.dialog import Dialog, choose_prior, draw_page
from microstroke.terminal.frame import SHORT_SCREEN, lay_out_last_screen
from microstroke.terminal.keeping import describe_details, keep_case
from microstroke.terminal.patient import draw_dangers, draw_pinned
from microstroke.terminal.prompts import YES_OR_NO, Prompt, Terminal
from microstroke.terminal.remedies import add_remedy
from microstroke.workspace.patients import (
    OpenConsultation,
    OpenPatient,
    list_open_patients,
    resume_consultation,
)

LABEL_COMMANDS = {"/": "line", "?": "help", "q": "finish"}  # other letters may begin a bed's name
SAME_PATIENT = Prompt(
    "Is this the patient in front of you?",
    {"y": ("resume", "yes"), "n": ("no", "no"), "d": ("discard", "discard these answers")},
    enter="no",
)
AFTER_ENDING = Prompt(
    "Is this a real patient, to keep in the registry?",
    {
        "y": ("yes", "keep"),
        "n": ("no", "practice: discard"),
        "h": ("handover", "handover"),
        "w": ("why", "why"),
        "i": ("imaging", "the scan is back"),
        "t": ("times", "times"),
        "c": ("continue", "back to the questions"),
    },
    enter="decide later",
)
AFTER_REOPENING = replace(
    AFTER_ENDING,
    text="Update the kept case? Its first prediction stays.",
    choices=AFTER_ENDING.choices | {"y": ("yes", "update"), "n": ("no", "leave it as it was")},
)
WAYS_BACK: dict[str, actions.Action] = {
    "imaging": actions.Revisit("imaging"),
    "times": actions.UseTimeline(),
    "continue": actions.GoOn(),
}
MOST_OFFERED = 9
NO_REGION = "The odds start from the {} case mix. `microstroke knowledge prior` sets your region's."
NOT_SAVED = "The latest answers could not be saved, so they cannot be resumed."
RESUMABLE = "The answers are saved: start microstroke and press r to resume."


class Bedside(Dialog):
    """Leads one patient's consultation from the first question to the registry."""

    session: OpenConsultation

    def __init__(self, consultation: OpenConsultation, terminal: Terminal, notice: str = ""):
        super().__init__(consultation, terminal, notice)
        # An offer, not a question: a new patient starts at once, and never with another's answers.
        waiting, faults = ([], []) if consultation.state.answers else self._list_waiting()
        self._waiting = next(iter(waiting), None)
        self.notice = " ".join([notice, *(add_remedy(str(f), f.field) for f in faults)]).strip()
        terminal.refresh = self._view_patient

    def consult(self, lacks_region: bool = False) -> None:
        """Run the consultation, and afterwards say so if no region was ever chosen."""
        try:
            with suppress(EOFError):
                if self._ask_until_decided() == "yes":
                    keep_case(self.session, self.terminal)
                if lacks_region and not self.session.state.child_age:
                    self.terminal.show(NO_REGION.format(self.session.state.prior.name))
        finally:
            self.session.close()

    def list_commands(self, ask: Ask) -> dict[str, str]:
        commands = LABEL_COMMANDS if ask.kind == "label" else COMMANDS
        if not self._offer:
            return commands
        return {"r": "resume"} | {key: word for key, word in commands.items() if key not in "bh"}

    def build_prompt(self, shown: View) -> Prompt:
        prompt = super().build_prompt(shown)
        if shown.ask and shown.ask.name == NIHSS and shown.ask.kind == "question":
            prompt = replace(prompt, hint=f"{prompt.hint}, or s to score it")
        if shown.ask and (shown.ask.items or shown.ask.sheet):
            prompt = replace(prompt, preview=partial(self._preview_ticks, shown.ask))
        if not (prompt.commands and (waiting := self._offer)):
            return prompt
        summary = _summarize(waiting, self.session.clock())
        offer = f"Unfinished: {summary}. Press r to resume, or answer for a new patient."
        return replace(prompt, notice=f"{prompt.notice} {offer}".strip())

    def ask(self, prompt: Prompt, shown: View) -> str:
        try:
            return super().ask(prompt, shown)
        except BaseException:
            # Ticks that stood on the screen, and their warnings, must outlive a closed window.
            if shown.ask and prompt.preview and prompt.preview(self.terminal.unentered):
                for tick in _list_ticks(shown.ask, self.terminal.unentered):
                    self.session.apply(tick)
            raise

    def obey(self, reply: str, shown: View, prompt: Prompt, page: str) -> None:
        state, is_command = self.session.state, reply in prompt.commands.values()
        if is_command and reply == "resume":
            self._resume()
        elif is_command and reply == "prior":
            text = "Prior for this patient?"
            prior = choose_prior(text, state.knowledge, state.prior, self.terminal, shown.patient)
            self.session.apply(actions.UsePrior(prior.name))
        elif is_command or not prompt.items or self._confirm_ticks(reply, shown):
            super().obey(reply, shown, prompt, page)

    def _preview_ticks(self, ask: Ask, typed: str) -> View | None:
        """Describe the list and the patient as the ticks in an unfinished line would leave them."""
        if not (ticks := _list_ticks(ask, typed)):
            return None
        now = self.session.clock()
        with suppress(InputError):
            shown = view(try_out(self.session.state, ticks, now), now)
            return shown if shown.ask and shown.ask.name == ask.name else None
        return None

    def _confirm_ticks(self, reply: str, shown: View) -> bool:
        """Say whether a line at a list was meant for it. Raises InputError unless it fits."""
        assert shown.ask
        try_out(self.session.state, read_reply(shown.ask, reply), self.session.clock())
        query = query_ticks(shown.ask, reply)
        is_scripted = self.terminal.is_piped and not any(map(str.isalpha, reply))
        if not query or is_scripted:  # a script cannot reply to a query that it did not expect
            return True
        ticked = self._preview_ticks(shown.ask, reply) or shown
        return self.terminal.choose(Prompt(query, YES_OR_NO, "no"), ticked.patient) == "yes"

    @property
    def _offer(self) -> OpenPatient | None:
        state = self.session.state
        return None if state.answers or state.label else self._waiting

    def _list_waiting(self) -> tuple[list[OpenPatient], list[InputError]]:
        """List the patients that nobody has open, and the files that hold none."""
        state = self.session.state
        patients, faults = list_open_patients(state.knowledge, state.prior, self.session.clock())
        return [patient for patient in patients if not patient.is_elsewhere], list(faults.values())

    def _view_patient(self) -> Patient:
        return self.session.view().get_patient()

    def _resume(self) -> None:
        """Take up a consultation, once the user has seen its answers and said it is the patient."""
        fresh, now = self.session, self.session.clock()
        labels = {each.id: _summarize(each, now) for each in self._list_waiting()[0][:MOST_OFFERED]}
        chosen = next(iter(labels), "")
        if len(labels) > 1:
            prompt = Prompt("Which consultation?", number_choices(labels), "none")
            chosen = self.terminal.choose(prompt, self._view_patient())
        if not chosen:
            return
        earlier = resume_consultation(chosen, fresh.state.knowledge, fresh.state.prior, fresh.clock)
        reply = ""
        try:
            prompt = replace(SAME_PATIENT, detail=_describe_earlier(earlier))
            reply = self.terminal.choose(prompt, self._view_patient())
        finally:
            if reply != "resume":
                earlier.close()
        if reply == "resume":
            fresh.discard()
            self.session, self._waiting = earlier, None
            earlier.apply(actions.GoOn())
            return
        if reply == "discard":
            earlier.discard()
        self._waiting = next(iter(self._list_waiting()[0]), None)

    def _ask_until_decided(self) -> str:
        """Return whether to keep the case: yes, no, or nothing for later."""
        reply = ""
        try:
            while True:
                self._ask_and_conclude()
                if self.session.state.child_age:
                    return ""
                prompt = self._build_last_prompt()
                while (reply := self.terminal.choose(prompt)) in ("handover", "why"):
                    self.terminal.show(
                        Group(Text(), *draw_page(reply, self.session.view()), Text())
                    )
                if reply not in WAYS_BACK:
                    return reply
                self.session.apply(WAYS_BACK[reply])
        finally:
            # The registry and the odds are for adults, so a child's answers stay in the note alone.
            if reply == "no" or self.session.state.child_age:
                self.session.discard()
            elif reply != "yes":
                self.session.save_if_failed()
                if self.session.is_saved or self.session.failure:
                    self.terminal.show(RESUMABLE if self.session.is_saved else NOT_SAVED)

    def _ask_and_conclude(self) -> None:
        try:
            self.run()
        except KeyboardInterrupt:
            # The screen is about to vanish, and a warning must not go with it.
            patient = self._view_patient()
            if patient.child_age:
                self._show_ending()
            else:
                standing = draw_pinned(patient) if draw_dangers(patient) else []
                self.terminal.show(Group(*standing, Text("Stopped before the end.")))
            raise
        except EOFError:
            self._show_ending()
            raise
        self._show_ending()

    def _show_ending(self) -> None:
        self.session.apply(actions.Finish())
        shown = self.session.view()
        self.terminal.show(
            f"\n----- Note for the chart -----\n{write_note(shown.get_patient())}\n-----"
        )
        for notice in shown.notices:
            self.terminal.show(notice.message)

    def _build_last_prompt(self) -> Prompt:
        """Ask whether to keep the case. A live terminal adds what must stay in sight."""
        prompt = AFTER_REOPENING if self.session.state.case_id else AFTER_ENDING
        console, written = self.terminal.console, self.session.view()
        if not self.terminal.redraws:
            return prompt
        if console.height < SHORT_SCREEN:
            terse = {key: (value, value) for key, (value, _) in prompt.choices.items()}
            prompt = Prompt("Keep this real patient?", terse, enter="later")
        return replace(
            prompt,
            live_detail=lambda: lay_out_last_screen(console, written, self._view_patient(), prompt),
        )


def _list_ticks(ask: Ask, typed: str) -> list[actions.Action]:
    """List the ticks or the scores in an unfinished line, without what would end the screen."""
    if ask.sheet:
        with suppress(InputError):
            scores = read_scores(ask.sheet, typed)
            last = next(reversed(scores.scores), ask.sheet.place)
            return [replace(scores, place=scores.place or last)] if typed.strip() else []
    return [actions.Tick(ask.name, key) for key in read_list_keys(ask, typed) if key in ask.items]


def _describe_earlier(earlier: OpenConsultation) -> list[Text]:
    state, patient = earlier.state, earlier.view().get_patient()
    started = describe_time(state.started_at, earlier.clock())
    about = [patient.label, f"started {started}", f"imaging: {patient.imaging}"]
    answers = (str(words) for name, words in patient.answers.items() if name != "imaging")
    lines = [Text(f"{'; '.join(filter(None, about))}.", "bold")]
    lines.append(Text(f"Answers: {'; '.join(answers) or 'none'}."))
    if typed := describe_details(state.details):
        lines.append(Text(f"Not yet in the registry: {typed}."))
    return lines


def _summarize(waiting: OpenPatient, now: datetime) -> str:
    state = waiting.state
    span, count = describe_span_since(state.started_at, now), sum(map(bool, state.answers.values()))
    parts = [state.title, waiting.who, f"begun {span} ago", f"{count} answered"]
    parts += [timer.text for timer in list_timers(state.snapshot, now) if timer.id == "check"]
    return ", ".join(filter(None, parts))
