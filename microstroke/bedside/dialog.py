"""Puts the questions and obeys the keys, on either kind of terminal."""

from dataclasses import replace

from rich.text import Text

from microstroke.bedside.consultation import Consultation
from microstroke.bedside.saving import Autosave
from microstroke.bedside.turns import asking, stopping
from microstroke.bedside.units import with_unit
from microstroke.errors import InputError
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.questions import Question
from microstroke.screens import details, wording
from microstroke.screens.keyboard import IDLE
from microstroke.screens.prompts import Prompt, StillTyping, Terminal, prior_prompt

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

    def run(self) -> None:
        """Ask until the user finishes."""
        undo, revisit, typed = self.consultation.checkpoint(), self._revisit, ""
        while True:
            self.consultation.tick()
            question = self._revisit or self.consultation.next_question()
            shown, notice = self._detail, self._notice
            prompt = self._prompt(question)
            try:
                reply, typed = self._ask(replace(prompt, typed=typed)), ""
                if reply == IDLE and self.terminal.redraws:
                    self._notice = notice
                    continue
                if reply == "finish" or (question is None and not reply):
                    self._revisit = None
                    return
                undo, revisit = self.consultation.checkpoint(), self._revisit
                self._obey(reply, question, prompt, shown)
            except StillTyping as word:
                undo()
                self._revisit, typed = revisit, word.typed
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
            self._answer(self._questionnaire.named(name), value)
        elif question and not reply and question.describe(assessment.answers):
            self._revisit = None  # Enter keeps an answer
            self.consultation.skip_rest_of(question)
        elif reply == "steps" or (reply == "continue" and not question):
            self._revisit = None
            self.go_on(reply)
        elif question and not self._is_no_choice(question, prompt, reply):
            self._answer(question, reply, by_clock=question.name == LAST_WELL)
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

    def _answer(self, question: Question, text: str, by_clock: bool = False) -> None:
        assessment = self.consultation.assessment
        whole = text if by_clock else with_unit(question, text, self.terminal, assessment)
        if whole is None:
            return
        dropped = self.consultation.answer(question, whole, by_clock)
        self._revisit = None
        if by_clock and (time := self.consultation.last_well):
            self._notice = (
                f"Last known well {time:%a %d %b %H:%M}. If that is the wrong day, press b."
            )
        if dropped:
            self._notice = f"Removed, as it no longer fits: {'; '.join(dropped)}."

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
            self._revisit = self._questionnaire.question_for(question.findings[0].name)

    def _prompt(self, question: Question | None) -> Prompt:
        consultation = self.consultation
        prompt = asking(question, consultation) if question else stopping(consultation)
        if offer := self.autosave.offer:
            return replace(prompt, commands=FIRST_COMMANDS, notice=offer)
        return replace(prompt, commands=COMMANDS, expires=bool(consultation.last_well))

    def _ask(self, prompt: Prompt) -> str:
        notice = f"{self._notice} {prompt.notice}".strip()
        prompt = replace(prompt, notice=notice, detail=self._detail)
        self._notice, self._detail = "", []
        return self.terminal.ask(prompt, self.consultation.assessment)
