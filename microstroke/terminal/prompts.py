"""A prompt, and what any terminal must do with one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from string import ascii_lowercase

from rich.console import Console, RenderableType
from rich.text import Text

from microstroke.errors import quote
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.findings import Choice, Measure, squash_name
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.questions import Question

Choices = dict[str, tuple[str, str]]  # key -> (value, label)
KEY = "bold cyan"


@dataclass(frozen=True)
class Prompt:
    text: str
    choices: Choices = field(default_factory=dict)
    enter: str = "unknown"
    hint: str = ""  # what to type; with a hint the reply is a line, not one key
    commands: dict[str, str] = field(default_factory=dict)
    notice: str = ""
    detail: list[Text] = field(default_factory=list)
    words: Collection[str] = ()  # accepted besides the choices, if typed in full
    typed: str = ""  # already on the input line
    live_detail: Callable[[], list[Text]] | None = None  # detail that changes as time passes

    def meaning(self, reply: str) -> str:
        """The command or value that a key or word stands for; any other reply is left as typed."""
        typed = reply.strip().casefold()
        named = {key: (word, word) for key, word in self.commands.items()} | self.choices
        for key, (value, label) in named.items():
            if typed == key or (
                squash_name(typed)
                and squash_name(typed) in (squash_name(value), squash_name(label))
            ):
                return value
        if typed == self.enter and not self.hint:
            return ""
        return "help" if typed == "h" and "help" in self.commands.values() else reply.strip()

    def has_key(self, key: str) -> bool:
        return key.lower() in self.choices or self.meaning(key) in self.commands.values()

    def has_word(self, typed: str) -> bool:
        """Whether the text is a word that it accepts, or at a typed line begins with one."""
        word = squash_name(typed.split()[0] if self.hint and typed.strip() else typed)
        return any(word == squash_name(known) for known in self._words)

    def begins_a_choice(self, typed: str) -> bool:
        start = squash_name(typed)
        return any(squash_name(w).startswith(start) for w in self._words) or self.has_word(typed)

    @property
    def _words(self) -> list[str]:
        return ["unknown", *self.words, *(w for choice in self.choices.values() for w in choice)]

    def refusal(self, reply: str) -> str:
        return f"{quote(reply)} is not accepted; press {', '.join([*self.choices, 'Enter'])}"

    def lines(self) -> list[Text]:
        options = [(key, label) for key, (_, label) in self.choices.items()]
        options += [("type", self.hint)] * bool(self.hint) + [("Enter", self.enter)] * bool(
            self.enter
        )
        notice = [Text(f"! {self.notice}", "yellow")] * bool(self.notice)
        return [*notice, Text(self.text, "bold"), key_line(options)]


def unbroken(words: str) -> str:
    """With no-break spaces, so that a "no" or a key stays on one line with what it belongs to."""
    return words.replace(" ", "\xa0")


def key_line(keys: list[tuple[str, str]], gap: str = "  ") -> Text:
    entries = (Text.assemble((f"[{k}]", KEY), unbroken(f" {label}".rstrip())) for k, label in keys)
    return Text(gap).join(entries)


def numbered(labels: dict[str, str]) -> Choices:
    """One key each: the tenth is 0, and letters follow."""
    return dict(zip("1234567890" + ascii_lowercase, labels.items(), strict=False))


def question_prompt(question: Question, answers: Answers) -> Prompt:
    now = question.describe(answers)
    finding = question.findings[0]
    if now and question.form == "single":
        now = finding.write(answers[finding.name]).replace("_", " ")
    text = f"{question.text} (now: {now})" if now else question.text
    enter, clear = ("keep it", {"unknown": ("unknown", "to clear it")}) if now else ("unknown", {})
    if isinstance(finding, Measure) and finding.whole and finding.high < 10:
        digits = (f"{value:g}" for value in finding.values())
        return Prompt(text, {digit: (digit, "") for digit in digits} | clear, enter)
    if not isinstance(finding, Choice):
        return Prompt(
            text,
            enter=enter,
            words=question.words,
            hint=(question.example or finding.accepted) + ", or unknown" * bool(now),
        )
    choices = numbered(finding.options)
    if list(finding.options) in (["yes", "no"], ["female", "male"]):
        choices = {name[0]: (name, label) for name, label in finding.options.items()}
    return Prompt(text, choices | clear, enter, words=finding.spellings)


def prior_prompt(text: str, knowledge: Knowledge, current: Prior) -> Prompt:
    labels = {p.name: f"{p.label}: {p.bleed_share:.0%} bleeds" for p in knowledge.priors.values()}
    return Prompt(text, numbered(labels), enter=f"keep {current.name}")


class StillTyping(Exception):
    """Keys that were taken as replies began a word, such as the n of "not sure".

    Only after prompts that had an assessment and commands. The caller must undo that many replies,
    and ask again with what has been typed.
    """

    def __init__(self, letters: str, rest: str) -> None:
        self.replies, self.typed = len(letters), letters + rest


class Terminal(ABC):
    redraws = False

    def __init__(self, console: Console) -> None:
        self.console = console
        self.unentered = ""  # what stands on the input line, for when the window closes on it
        # Gives the patient as of now. A live screen calls it while nobody types, and redraws.
        self.refresh: Callable[[], Assessment] | None = None

    @abstractmethod
    def ask(self, prompt: Prompt, assessment: Assessment | None = None) -> str:
        """The reply's meaning; empty for Enter. An assessment is shown along with the prompt.

        Raises EOFError at the end of input.
        """

    def choose(self, prompt: Prompt, assessment: Assessment | None = None) -> str:
        """Ask until the reply is one of the choices, or Enter where that has a meaning."""
        accepted = [value for value, _ in prompt.choices.values()] + [""] * bool(prompt.enter)
        while (reply := self.ask(prompt, assessment)) not in accepted:
            prompt = replace(prompt, notice=prompt.refusal(reply))
        return reply

    def show(self, content: RenderableType) -> None:
        """Print something that stays after the program ends."""
        self.console.print(content)
