"""Tells a one-key answer from the start of a typed word, and from an Enter out of habit."""

import re
import time
from dataclasses import dataclass, field

from microstroke.terminal.keyboard import ENTER
from microstroke.terminal.prompts import Prompt

# Too soon to have read the next question.
HABIT_SECONDS = 1.5
NUMBER_SECONDS = 0.4
WORD_SECONDS = 1.0
SLOW_WORD_SECONDS = 3.0
LONGEST_NUMBER = 3
WITHIN_WORDS = tuple("/=-_'+:.,")
# Typed at a numbered choice, each of these is one value, and not a key and the next answer.
ONE_VALUE = re.compile(r"\d\d|\d\d[:.]\d\d.*|\d{3}/\d+|\d[05] ?m.*|(24|36|48) ?h.*")


@dataclass(frozen=True)
class OneKeyReply:
    key: str
    prompt: Prompt
    can_be_undone: bool
    before: "OneKeyReply | None" = None  # the key just before, if both may begin one word
    at: float = field(default_factory=lambda: time.monotonic())

    @property
    def is_an_answer(self) -> bool:
        return self.key.lower() in {*self.prompt.choices, *self.prompt.items}

    @property
    def run(self) -> list["OneKeyReply"]:
        """The keys that were taken as replies in quick succession, ending with this one."""
        return [*(self.before.run if self.before else []), self]

    def may_go_on_with(self, key: str, now: Prompt) -> bool:
        """Say whether a key came soon enough to be part of the same word or number.

        A letter that is no reply to the prompt shown `now` is given longer, for slow typists.
        """
        is_stray = self.key.isalpha() and key.isalpha() and not now.has_key(key)
        limit = SLOW_WORD_SECONDS if is_stray else WORD_SECONDS
        if self.key.isdigit():
            limit = NUMBER_SECONDS
        return self.can_be_undone and self.key.isalnum() and time.monotonic() - self.at <= limit

    def is_followed_by_habit(self, key: str) -> bool:
        """Say whether a key is an Enter that came too soon to be meant. After a tick none is."""
        is_tick = self.key.lower() in self.prompt.items
        return key in ENTER and not is_tick and time.monotonic() - self.at < HABIT_SECONDS

    def may_precede(self, key: str) -> bool:
        """Say whether this key and the next could begin one word or number, as nn or yy cannot."""
        if self.key.isdigit():
            return key.isdigit()
        is_yes_or_no = self.key.lower() in self.prompt.choices
        return key.isalpha() and not (is_yes_or_no and key.lower() in ("n", self.key.lower()))

    def find_word_begun(self, typed: str, now: Prompt, is_complete: bool = False) -> str:
        """Return the keys, already taken as replies, that `typed` shows to have begun a word.

        Empty if `typed`, which followed them at once, can be a reply to the prompt shown `now`.
        """
        run, first = self.run, typed[:1]
        keys = "".join(reply.key for reply in run)
        if self.key.isdigit() and len(keys) > LONGEST_NUMBER:  # such as a scale's items
            return ""
        is_one_value = ONE_VALUE.fullmatch(keys + typed) and not run[0].prompt.items
        if self.key.isdigit() and (first.isdigit() or not first):
            if is_complete:
                return keys if is_one_value else ""
            is_number = len(keys) == 1 and not (now.hint or now.has_key(typed))
            return keys if is_number and not run[0].prompt.items else ""
        if not (first.isalpha() or first in WITHIN_WORDS or (first == " " and not now.detail)):
            return ""
        for start, reply in enumerate(run):
            if reply.key.isalpha() and reply.prompt.begins_a_choice(keys[start:] + first):
                return keys[start:]
        if now.hint and first.isalpha() and len(run) == 1 and not self.is_an_answer:
            return ""  # such as e, and then a finding's name
        if now.has_key(typed):
            is_time = self.key.isdigit() and typed == "h" and not self.prompt.items  # such as 3h
            return keys if is_time else ""
        fits = now.has_word(typed) if is_complete else now.begins_a_choice(typed)
        return "" if fits else keys
