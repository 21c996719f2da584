"""Defines a question as it is put at the bedside, and reads the reply to it."""

import re
from contextlib import suppress
from dataclasses import field
from functools import cached_property
from typing import Literal

from microstroke.errors import InputError, quote
from microstroke.frozen import frozen
from microstroke.knowledge.cases import UNKNOWN, Answers, Cases
from microstroke.knowledge.conditions import Condition
from microstroke.knowledge.findings import AMOUNT, Finding, Measure, normalize_text, squash_name

BETWEEN_A_PAIR = re.compile(r"/|(?<=[0-9]) (?:over )?(?=[0-9]{2})")


class MissingUnitError(InputError):
    """A bare number was given where the unit decides its meaning."""


@frozen
class Question:
    """What is asked. It fills one finding, a pair such as 180/110, or a value in two units."""

    name: str
    label: str
    text: str
    help: str
    findings: tuple[Finding, ...]
    form: Literal["single", "pair", "units"] = "single"
    example: str = ""
    untestable_when: Condition | None = None
    untestable_by: str = ""  # what excuses an item of a scale, which then adds nothing to it
    asked_when: Condition | None = None
    confirms: str | None = None  # a finding that is asked again if this answer is no
    words: dict[str, Finding] = field(default_factory=dict)  # typed instead of a number, as LO
    grades: dict[str, str] = field(default_factory=dict)  # what each of a few numbers means
    may_name: Finding | None = None  # filled too if the reply is one of its values, as a drug is

    @cached_property
    def finding_names(self) -> list[str]:
        return [finding.name for finding in self.findings]

    def read(self, text: str) -> Answers:
        """Read a reply as a code for each of the question's findings."""
        unknown = dict.fromkeys(self.finding_names, UNKNOWN)
        if squash_name(text) in self.findings[0].unknown_words:
            return unknown
        if meant := self.words.get(squash_name(text)):
            return unknown | {meant.name: meant.read("yes")}
        if self.form == "units":
            finding = self._find_by_unit(text)
            return unknown | {finding.name: finding.read(text)}
        if self.may_name and self.findings[0].read(text):
            with suppress(InputError):
                unknown[self.may_name.name] = self.may_name.read(text)
        parts = BETWEEN_A_PAIR.split(text, maxsplit=1) if self.form == "pair" else [text]
        return unknown | {f.name: f.read(p) for f, p in zip(self.findings, parts, strict=False)}

    def is_excused(self, text: str) -> bool:
        """Say whether a reply marks an item as untestable, where its scale allows that."""
        return bool(self.untestable_by) and squash_name(text) == "untestable"

    def applies_to(self, case: Cases) -> bool:
        """Say whether it can be tested in this patient, and the other answers call for it."""
        if self.untestable_when and self.untestable_when.holds(case)[0]:
            return False
        return not self.asked_when or bool(self.asked_when.holds(case)[0])

    def has_reading(self, answers: Answers) -> bool:
        """Say whether the answers hold its number, or a word such as LO that stands for one."""
        return any(
            answers.get(f.name) if isinstance(f, Measure) else answers.get(f.name) == f.read("yes")
            for f in self.findings
        )

    def is_denied(self, answers: Answers) -> bool:
        """Say whether it is answered, and only with a no."""
        denials = [f.denies(answers[f.name]) for f in self.findings if answers.get(f.name)]
        return bool(denials) and all(denials)

    def describe(self, answers: Answers) -> str:
        """Put its answer in a few words, or return nothing while that is unknown."""
        if self.form == "pair" and (value := self.describe_value(answers)):
            return self.findings[0].wording.say("forms.valued", label=self.label, value=value)
        return ", ".join(f.describe(answers[f.name]) for f in self.findings if answers.get(f.name))

    def describe_value(self, answers: Answers) -> str:
        """Put its answer without its name, as 180/110, or return nothing while that is unknown."""
        codes = [(finding, answers.get(finding.name, UNKNOWN)) for finding in self.findings]
        if self.form == "pair" and any(code for _, code in codes):
            return "/".join(finding.write(code) if code else "?" for finding, code in codes)
        return next((finding.describe_value(code) for finding, code in codes if code), "")

    def _find_by_unit(self, text: str) -> Finding:
        match = AMOUNT.fullmatch(normalize_text(text))
        unit = squash_name(match[2] or "") if match else ""
        for finding in self.findings:
            if isinstance(finding, Measure) and unit in finding.unit_spellings:
                return finding
        error = MissingUnitError if match and not match[2] else InputError
        cause = f"{quote(text)} is not accepted; give a number and its unit, as {self.example}"
        raise error(f"{self.name}: {cause}", self.findings[0].name, f"{self.label}: {cause}")
