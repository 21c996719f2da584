"""A prompt with its keys, and what any terminal must do with one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import field, replace

from rich.console import Console, RenderableType
from rich.text import Text

from microstroke.consultation.asking import Ask, Item, Proposed
from microstroke.consultation.keys import (
    UNKNOWN_KEY,
    Choices,
    describe_refusal,
    find_choice,
    list_choices,
)
from microstroke.consultation.nihss import NihssSheet
from microstroke.consultation.view import View
from microstroke.frozen import frozen
from microstroke.patient.summary import Patient
from microstroke.terminal.blocks import KEY, draw_keys, keep_unbroken
from microstroke.terminal.proposals import draw_proposal
from microstroke.terminal.tick_lists import draw_items, draw_sheet

YES_OR_NO = {"y": ("yes", "yes"), "n": ("no", "no")}
ENTER_ALONE = {
    "line": "cancel",
    "child": "yes",
    "query": "type it again",
    "stop": "finish",
    "label": "none",
}
UNLISTED_COMMANDS = ("prior",)  # seldom wanted, so only the help names them


@frozen
class Prompt:
    """A question as a terminal puts it."""

    text: str
    choices: Choices = field(default_factory=dict)
    enter: str = "unknown"  # what Enter alone means
    hint: str = ""  # what to type, where that is not a key
    items: dict[str, Item] = field(default_factory=dict)  # of a tick list, by key
    sheet: NihssSheet | None = None
    proposal: Proposed | None = None
    told: str = ""  # the answers that a list leaves out
    commands: dict[str, str] = field(default_factory=dict)
    notice: str = ""
    detail: list[Text] = field(default_factory=list)
    progress: str = ""
    live_detail: Callable[[], list[Text]] | None = None  # detail that changes as time passes
    # What the ticks in an unfinished line would show, or None if the line is not a list's.
    preview: Callable[[str], View | None] | None = None

    def interpret(self, reply: str) -> str:
        """Return the command or value that a key or word stands for, or else the reply as typed."""
        commands = {key: (word, word) for key, word in self.commands.items()}
        if meant := find_choice(commands | self.choices, reply):
            return meant
        return "" if reply.strip().casefold() == self.enter and not self.hint else reply.strip()

    def describe_line(self, typed: str) -> str:
        """Say what Enter would do after the keys typed so far, where the keys are on show."""
        if not typed and self.proposal:
            return ""
        if not typed and self.sheet:
            return "one score or many in order; 5a=3 corrects an item; then Enter"
        if not typed:
            return "" if self.hint else "keys, then Enter" if self.items else "a key, then Enter"
        labels = {word: word for word in self.commands.values()} | dict(self.choices.values())
        meant = self.interpret(typed)
        return f"Enter: {labels[meant] or meant}" if meant in labels else ""

    def describe_refusal(self, reply: str) -> str:
        return describe_refusal(reply, [*self.items, *self.choices])

    def draw_notice(self) -> list[Text]:
        return [Text(f"! {self.notice}", "yellow")] if self.notice else []

    def draw_commands(self, is_tight: bool = False) -> Text:
        listed = [(k, word) for k, word in self.commands.items() if word not in UNLISTED_COMMANDS]
        if not is_tight:
            return draw_keys(listed)
        # As in [b]ack.
        rests = ((k, word[1:] if word.startswith(k) else f"\xa0{word}") for k, word in listed)
        return Text(" ").join(Text.assemble((f"[{key}]", KEY), rest) for key, rest in rests)

    def draw_question(self, width: int) -> list[Text]:
        """Draw the question, and below it the keys that answer it."""
        options = [(key, label) for key, (_, label) in self.choices.items()]
        if self.hint:
            options.append(("type", self.hint))
        if self.enter:
            options.append(("Enter", self.enter))
        keys, items = draw_keys(options), []
        if self.items:
            items = [Text(f"Already recorded: {self.told}.", "dim")] if self.told else []
            items += draw_items(self.items, width)
            keys.append(keep_unbroken("  key twice: cannot tell"))
        if self.proposal:
            items = draw_proposal(self.proposal)
        if self.sheet:
            items = draw_sheet(self.sheet, width)
            item = self.sheet.rows[self.sheet.place].item
            keys = Text.assemble((keep_unbroken(f"{item.number} {item.label}:"), "bold"), " ", keys)
        return [Text(self.text, "bold"), *items, keys]


class Terminal(ABC):
    """Something that can put a prompt: the live screen, or line mode."""

    redraws = False
    is_piped = False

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
    """Put a view's question with its keys, and with what Enter alone means."""
    progress = f"about {ask.screens_left} left" if ask.screens_left > 1 else ""
    prompt = Prompt(ask.text, list_choices(ask), hint=ask.example, progress=progress)
    if ask.kind == "list":
        return replace(prompt, enter="", items=ask.items, told=ask.current)
    if ask.proposal:
        choices = {key: each for key, each in prompt.choices.items() if each[0] != "accept"}
        hint = "numbers to strike"
        return replace(prompt, choices=choices, hint=hint, enter="accept", proposal=ask.proposal)
    if ask.sheet:
        enter = "keep it" if ask.sheet.rows[ask.sheet.place].score else "unknown"
        return replace(prompt, enter=enter, sheet=ask.sheet)
    if ask.kind == "menu":
        return replace(
            prompt, enter="back", hint="a key to stamp it now, or with its time: 3 17:18"
        )
    if not ask.current:
        return replace(prompt, enter=ENTER_ALONE.get(ask.kind, "unknown"))
    choices = prompt.choices | {UNKNOWN_KEY: ("unknown", "unknown")}
    return replace(
        prompt, text=f"{ask.text} (now: {ask.current})", choices=choices, enter="keep it"
    )
