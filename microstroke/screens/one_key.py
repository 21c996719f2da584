"""One key answers at once, but people type whole words, and press Enter from habit."""

import time
from dataclasses import dataclass, field

from microstroke.screens.keyboard import ENTER
from microstroke.screens.prompts import Prompt

# Too soon to have read the next question.
HABIT_SECONDS = 1.5
WORD_SECONDS = 1.0
WITHIN_WORDS = ("/", "=", "-", "_", "'", "+")


@dataclass(frozen=True)
class OneKeyReply:
    key: str
    prompt: Prompt
    can_be_undone: bool
    before: "OneKeyReply | None" = None  # the letter just before, if both may begin one word
    at: float = field(default_factory=lambda: time.monotonic())

    @property
    def is_an_answer(self) -> bool:
        return self.key.lower() in self.prompt.choices

    @property
    def run(self) -> list["OneKeyReply"]:
        """The letters that were taken as replies in quick succession, ending with this one."""
        return [*(self.before.run if self.before else []), self]

    @property
    def is_fresh(self) -> bool:
        """Whether it is a letter so recent that the next key may belong to the same word."""
        return self.key.isalpha() and time.monotonic() - self.at <= WORD_SECONDS

    def is_followed_by_habit(self, key: str) -> bool:
        return key in ENTER and time.monotonic() - self.at < HABIT_SECONDS

    def may_precede(self, key: str) -> bool:
        """Whether one word could hold this key and the next. No word begins nn, yy or yn."""
        answers_again = self.is_an_answer and key.lower() in ("n", self.key.lower())
        return self.can_be_undone and self.is_fresh and key.isalpha() and not answers_again

    def word_begun(self, typed: str, now: Prompt, is_complete: bool = False) -> str:
        """The letters, already taken as replies, that `typed` shows to be the start of a word.

        Empty if `typed`, which followed them at once, can be a reply to the prompt shown `now`.
        """
        first = typed[0]
        if not (first.isalpha() or first in WITHIN_WORDS or (first == " " and not now.detail)):
            return ""
        run = self.run
        letters = "".join(reply.key for reply in run)
        for start, reply in enumerate(run):
            if reply.prompt.begins_a_choice(letters[start:] + first):
                return letters[start:]
        if now.hint and first.isalpha() and not any(reply.is_an_answer for reply in run):
            return ""  # such as e, and then a finding's name
        if now.has_key(typed):
            return ""
        fits = now.has_word(typed) if is_complete else now.begins_a_choice(typed)
        return "" if fits else letters
