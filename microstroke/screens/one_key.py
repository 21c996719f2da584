"""One key answers at once, but people type whole words, and press Enter from habit."""

import time
from dataclasses import dataclass, field

from microstroke.screens.keyboard import ENTER
from microstroke.screens.prompts import Prompt

# Too soon to have read the next question.
HABIT_SECONDS = 1.5
WORD_SECONDS = 1.0


@dataclass(frozen=True)
class OneKeyReply:
    key: str
    prompt: Prompt
    can_be_undone: bool
    at: float = field(default_factory=time.monotonic)

    @property
    def is_an_answer(self) -> bool:
        return self.key.lower() in self.prompt.choices

    def is_followed_by_habit(self, key: str) -> bool:
        return key in ENTER and time.monotonic() - self.at < HABIT_SECONDS

    def goes_on_with(self, key: str, now: Prompt) -> bool:
        """Whether a key is the second letter of a word, and no reply to the prompt shown `now`."""
        is_letter = self.key.isalpha() and len(key) == 1 and (key.isalpha() or key == "/")
        if not is_letter or time.monotonic() - self.at > WORD_SECONDS:
            return False
        if self.prompt.begins_a_choice(self.key + key):
            return True
        if now.hint and self.key.lower() not in "yn":
            return False  # such as e, and then a finding's name
        return not (now.has_key(key) or now.begins_a_choice(key))
