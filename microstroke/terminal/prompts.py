"""A prompt with its keys, and what any terminal must do with one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from string import ascii_lowercase

from rich.console import Console, RenderableType
from rich.text import Text

from microstroke.consultation.asking import Ask, Item
from microstroke.consultation.view import Patient
from microstroke.errors import quote
from microstroke.knowledge.findings import squash_name
from microstroke.terminal.tick_lists import KEY, NONE_OF_THE_OTHERS, draw_items

Choices = dict[str, tuple[str, str]]  # key -> (value, label)
KEYED_BY_LETTER = (["yes", "no"], ["female", "male"])
UNLISTED_COMMANDS = ("prior",)  # seldom wanted, so only the help names them


@dataclass(frozen=True)
class Prompt:
    """A question as a terminal puts it."""

    text: str
    choices: Choices = field(default_factory=dict)
    enter: str = "unknown"  # what Enter alone means
    hint: str = ""  # what to type; with a hint the reply is a line, not one key
    items: dict[str, Item] = field(default_factory=dict)  # of a tick list, by key
    commands: dict[str, str] = field(default_factory=dict)
    notice: str = ""
    detail: list[Text] = field(default_factory=list)
    words: Collection[str] = ()  # accepted besides the choices, if typed in full
    is_free_text: bool = False  # a command's key may begin the reply
    progress: str = ""
    typed: str = ""  # already on the input line
    live_detail: Callable[[], list[Text]] | None = None  # detail that changes as time passes

    def interpret(self, reply: str) -> str:
        """Return the command or value that a key or word stands for, or else the reply as typed."""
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
        return reply.strip()

    def has_key(self, key: str) -> bool:
        return (
            key.lower() in {*self.choices, *self.items}
            or self.interpret(key) in self.commands.values()
        )

    def has_word(self, typed: str) -> bool:
        """Say whether the text is a word that it accepts, or at a typed line begins with one."""
        word = squash_name(typed.split()[0] if self.hint and typed.strip() else typed)
        return any(word == squash_name(known) for known in self._words)

    def begins_a_choice(self, typed: str) -> bool:
        start = squash_name(typed)
        return bool(start) and (
            any(squash_name(w).startswith(start) for w in self._words) or self.has_word(typed)
        )

    @property
    def _words(self) -> list[str]:
        items = (word for item in self.items.values() for word in (item.label, *item.words))
        return [
            "unknown",
            *self.words,
            *items,
            *(w for choice in self.choices.values() for w in choice),
        ]

    def describe_refusal(self, reply: str) -> str:
        keys = ", ".join([*self.items, *self.choices, "Enter"])
        return f"{quote(reply)} is not accepted; press {keys}"

    def draw_notice(self) -> list[Text]:
        return [Text(f"! {self.notice}", "yellow")] if self.notice else []

    def draw_commands(self, gap: str = "  ") -> Text:
        listed = [(k, word) for k, word in self.commands.items() if word not in UNLISTED_COMMANDS]
        return draw_keys(listed, gap)

    def draw_question(self, width: int) -> list[Text]:
        """Draw the question, and below it the keys that answer it."""
        options = [(key, label) for key, (_, label) in self.choices.items()]
        if self.hint:
            options.append(("type", self.hint))
        if self.enter:
            options.append(("Enter", self.enter))
        keys, items = draw_keys(options), []
        if self.items:
            items = draw_items(self.items, width)
            keys.append(keep_unbroken("  key twice: cannot tell"))
        return [Text(self.text, "bold"), *items, keys]


class StillTyping(Exception):
    """Keys that were taken as replies began a word, such as the n of "not sure".

    It is raised only after prompts that had a patient and commands. The caller must undo that many
    replies, and ask again with what has been typed.
    """

    def __init__(self, letters: str, rest: str) -> None:
        self.replies, self.typed = len(letters), letters + rest


class Terminal(ABC):
    """Something that can put a prompt: the live screen, or line mode."""

    redraws = False

    def __init__(self, console: Console) -> None:
        self.console = console
        self.unentered = ""  # what stands on the input line, for when the window closes on it
        # Gives the patient as of now. A live screen calls it while nobody types, and redraws.
        self.refresh: Callable[[], Patient] | None = None

    @abstractmethod
    def ask(self, prompt: Prompt, patient: Patient | None = None) -> str:
        """Show a prompt, with a patient if there is one, and return what the reply means.

        Enter alone gives an empty text. Raises EOFError at the end of input.
        """

    def choose(self, prompt: Prompt, patient: Patient | None = None) -> str:
        """Ask until the reply is one of the choices, or Enter where that has a meaning."""
        accepted = [value for value, _ in prompt.choices.values()]
        if prompt.enter:
            accepted.append("")
        while (reply := self.ask(prompt, patient)) not in accepted:
            prompt = replace(prompt, notice=prompt.describe_refusal(reply))
        return reply

    def show(self, content: RenderableType) -> None:
        """Print something that stays after the program ends."""
        self.console.print(content)


def build_prompt(ask: Ask) -> Prompt:
    """Give each option of a view's question its key."""
    if ask.kind == "child":
        choices = {"y": ("finish", "yes: finish"), "b": ("back", "no: correct the age")}
        return Prompt(ask.text, choices, enter="yes", words=["yes", "no"])
    if ask.kind == "doubt":
        return Prompt(ask.text, number_choices(ask.options), enter="type it again")
    if ask.kind == "stop":
        choices = {"c": ("continue", ask.options["more"])} if ask.options else {}
        return Prompt(ask.text, choices, enter="finish")

    progress = f"about {ask.screens_left} left" if ask.screens_left > 1 else ""
    if ask.kind == "label":
        return Prompt(
            ask.text, enter="none", hint=ask.example, is_free_text=True, progress=progress
        )
    if ask.kind == "list":
        choices = {NONE_OF_THE_OTHERS: ("none", "none of the others")}
        return Prompt(ask.text, choices, "the others unknown", items=ask.items, progress=progress)
    text = f"{ask.text} (now: {ask.current})" if ask.current else ask.text
    enter = "keep it" if ask.current else "unknown"
    prompt = Prompt(text, enter=enter, words=ask.words, progress=progress)
    if not ask.options:
        return replace(prompt, hint=f"{ask.example}, or unknown" if ask.current else ask.example)
    choices = number_choices(ask.options)
    if list(ask.options) in KEYED_BY_LETTER or all(map(str.isdigit, ask.options)):
        choices = {name[0]: (name, label) for name, label in ask.options.items()}
    if ask.current:
        choices["unknown"] = ("unknown", "to clear it")
    return replace(prompt, choices=choices)


def keep_unbroken(words: str) -> str:
    """Use no-break spaces, so that a "no" or a key stays on one line with what it belongs to."""
    return words.replace(" ", "\xa0")


def draw_keys(keys: list[tuple[str, str]], gap: str = "  ") -> Text:
    """Draw keys with their labels on one line."""
    entries = (
        Text.assemble((f"[{key}]", KEY), keep_unbroken(f" {label}".rstrip())) for key, label in keys
    )
    return Text(gap).join(entries)


def number_choices(labels: dict[str, str]) -> Choices:
    """Give each choice one key: the tenth is 0, and letters follow."""
    return dict(zip("1234567890" + ascii_lowercase, labels.items(), strict=False))
