"""Puts the questions and obeys the keys, on either kind of terminal."""

import re
from collections.abc import Callable
from dataclasses import replace

from rich.text import Text

from microstroke.bedside.consultation import Consultation
from microstroke.bedside.last_well import describe_time, read_last_well
from microstroke.bedside.saving import Autosave
from microstroke.bedside.turns import asking, stopping
from microstroke.bedside.units import with_unit
from microstroke.errors import InputError, quote
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.findings import UnderRangeError, squash_name
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.questions import Question
from microstroke.screens import details, wording
from microstroke.screens.odds import DANGER, danger_lines
from microstroke.terminal.prompts import Prompt, StillTyping, Terminal, numbered, prior_prompt

COMMANDS = {
    "b": "back",
    "e": "edit",
    "i": "imaging",
    "p": "prior",
    "w": "why",
    "s": "steps",
    "?": "help",
    "q": "finish",
}
BARE_HOURS = re.compile(r"[0-9]{1,3}(?:[.,][0-9]*)?")
FIRST_COMMANDS = {"r": "resume"} | {key: word for key, word in COMMANDS.items() if key not in "bs"}


class Dialog:
    def __init__(self, consultation: Consultation, terminal: Terminal, notice: str = "") -> None:
        self.consultation = consultation
        self.terminal = terminal
        self.autosave = Autosave(consultation)
        self._questionnaire = consultation.assessment.knowledge.questionnaire
        self._notice = notice
        self._detail: list[Text] = []
        self._revisit: Question | None = None  # asked next, out of turn
        terminal.refresh = self.refresh

    def refresh(self) -> Assessment:
        """The patient as of now. The hours are saved too, as they show a clock that is set back."""
        self.consultation.tick()
        self.autosave.save()
        return self.consultation.assessment

    def run(self) -> None:
        """Ask until the user finishes."""
        # What undoes each reply, should its key prove to be the start of a word.
        undos: list[tuple[Callable[[], None], Question | None]] = []
        typed = ""
        while True:
            if self.consultation.child and self._ends_as_child(*self.consultation.child):
                return
            self.consultation.tick()
            question = self._revisit or self.consultation.next_question()
            shown = self._detail
            prompt = self._prompt(question)
            try:
                reply, typed = self._ask(replace(prompt, typed=typed)), ""
                if reply == "finish" or (question is None and not reply):
                    self._revisit = None
                    return
                undos.append((self.consultation.checkpoint(), self._revisit))
                self._obey(reply, question, prompt, shown)
            except StillTyping as word:
                undo, self._revisit = undos[-word.replies]
                del undos[-word.replies :]
                undo()
                typed = word.typed
            except InputError as error:
                self._notice = str(error)
            self._notice = f"{self._notice} {self.autosave.save()}".strip()

    def go_on(self, way: str) -> None:
        """Past the suggestion to stop: with more questions on the type, or to the next steps."""
        self.consultation.in_next_steps = way == "steps"
        self.consultation.past_stop = way == "continue"
        self._notice = self.autosave.save()

    def revisit(self, name: str) -> None:
        self._revisit = self._questionnaire.questions[name]

    def choose_prior(self, text: str, framed: bool) -> Prior:
        assessment = self.consultation.assessment
        prompt = prior_prompt(text, assessment.knowledge, assessment.prior)
        name = self.terminal.choose(prompt, assessment if framed else None)
        return assessment.knowledge.prior(name) if name else assessment.prior

    def _obey(
        self, reply: str, question: Question | None, prompt: Prompt, shown: list[Text]
    ) -> None:
        assessment = self.consultation.assessment
        name, is_named, value = reply.partition("=")
        if reply in ("why", "help"):
            wanted = details.why(assessment) if reply == "why" else details.help_for(question)
            self._detail = [] if wanted == shown and self.terminal.redraws else wanted
        elif reply == "back":
            self._go_back()
        elif reply == "edit":
            self._choose_answer_to_edit()
        elif reply == "imaging":
            self.revisit("imaging")
        elif reply == "prior":
            self.consultation.use_prior(self.choose_prior("Prior for this patient?", framed=True))
        elif reply == "resume" and self.autosave.offer:
            self.autosave.resume(self.terminal)
        elif is_named:
            self._answer(self._questionnaire.named(name), value, is_named=True)
        elif question and not reply and question.describe(assessment.answers):
            self._revisit = None  # Enter keeps an answer
            self.consultation.skip_rest_of(question)
        elif reply == "steps" or (reply == "continue" and not question):
            self._revisit = None
            self.go_on(reply)
        elif question and not self._is_no_choice(question, prompt, reply):
            self._answer(question, reply)
        else:
            raise InputError(prompt.refusal(reply))

    def _is_no_choice(self, question: Question, prompt: Prompt, reply: str) -> bool:
        """On the live screen, a wrong reply is told the keys and not the values' names."""
        if prompt.hint or not self.terminal.redraws:
            return False
        try:
            question.read(reply)
        except InputError:
            return True
        return False

    def _answer(self, question: Question, text: str, is_named: bool = False) -> None:
        # The finding's own name says that a bare number is hours; at its prompt one is ambiguous.
        is_hours = is_named and BARE_HOURS.fullmatch(text.strip())
        is_unknown = squash_name(text) in self._questionnaire.unknown_words
        if question.name == LAST_WELL and not (is_hours or is_unknown):
            self._answer_last_well(text)
            return
        try:
            whole = with_unit(question, text, self.terminal, self.consultation.assessment)
        except UnderRangeError as error:
            self.consultation.mark_as_child(question, text, error.advice)
            return
        if whole is None:
            return
        dropped = self.consultation.answer(question, whole)
        self._revisit = None
        if dropped:
            self._notice = f"Removed, as it no longer fits: {'; '.join(dropped)}."

    def _answer_last_well(self, text: str) -> None:
        now = self.consultation.now()
        readings = read_last_well(text, now, self.consultation.assessment.knowledge.advice.windows)
        times = {describe_time(time, now): time for time in readings.times}
        chosen = next(iter(times))
        if readings.doubt:
            choices = numbered({words: words for words in times})
            prompt = Prompt(
                "Which time do you mean?", choices, "type it again", notice=readings.doubt
            )
            chosen = self.terminal.choose(prompt, self.consultation.assessment)
        if not chosen:
            self.revisit(LAST_WELL)
            return
        self.consultation.answer_last_well(times[chosen])
        self._revisit, self._notice = None, f"Last known well {chosen}. If that is wrong, press b."

    def _ends_as_child(self, age: str, advice: str) -> bool:
        """Show the advice for a child, with no odds. False if the age was mistyped."""
        assessment = self.consultation.assessment
        steps = [Text(f"! {step}", "yellow") for step in wording.steps_for_any_age(assessment)]
        prompt = Prompt(
            f"Is the patient a child (age {quote(age)})?",
            {"y": ("finish", "yes: finish"), "b": ("back", "no: correct the age")},
            enter="yes",
            detail=[*danger_lines(assessment), Text(f"!! {advice}", DANGER), *steps],
            words=["yes", "no"],
        )
        if self.terminal.ask(prompt).casefold() in ("back", "n", "no"):
            self._revisit = self.consultation.back()
            return False
        return True

    def _go_back(self) -> None:
        answers = self.consultation.assessment.answers
        if self._revisit and not answers.keys().isdisjoint(self._revisit.finding_names):
            self._revisit = None  # leave an edit without changing anything
        elif question := self.consultation.back():
            self._revisit = question
            self._notice = f"Took back: {wording.answer_words(question, answers)}."
        else:
            self._notice = "There is no earlier answer."

    def _choose_answer_to_edit(self) -> None:
        assessment = self.consultation.assessment
        asked = {str(n): q for n, q in enumerate(wording.asked_questions(assessment), 1)}
        self._detail = [details.answer_list(asked, assessment.answers)]
        prompt = Prompt(
            "Edit which answer?", hint="its number, or any finding's name", enter="none"
        )
        if reply := self._ask(prompt):
            question = asked.get(reply) or self._questionnaire.named(reply)
            self._revisit = self._questionnaire.find_question(question.findings[0].name)

    def _prompt(self, question: Question | None) -> Prompt:
        consultation = self.consultation
        prompt = asking(question, consultation) if question else stopping(consultation)
        if offer := self.autosave.offer:
            return replace(prompt, commands=FIRST_COMMANDS, notice=offer)
        return replace(prompt, commands=COMMANDS)

    def _ask(self, prompt: Prompt) -> str:
        notice = f"{self._notice} {prompt.notice}".strip()
        prompt = replace(prompt, notice=notice, detail=self._detail)
        self._notice, self._detail = "", []
        return self.terminal.ask(prompt, self.consultation.assessment)
