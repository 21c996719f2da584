"""Finds questions by name, reads their answers, and works out what the answers imply."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np

from microstroke.errors import InputError, find_nearest, quote
from microstroke.frozen import frozen
from microstroke.knowledge.cases import UNKNOWN, Answers, Cases, Codes, Mask
from microstroke.knowledge.conditions import Condition, can_hold, list_findings, list_reasons
from microstroke.knowledge.events import Event
from microstroke.knowledge.findings import (
    Choice,
    Finding,
    Measure,
    select_measures,
    select_yes_no,
    squash_name,
)
from microstroke.knowledge.questions import Question
from microstroke.knowledge.wording import Wording

MOST_FAULTS_LISTED = 20
MOST_CASES_KEPT = 64


@frozen
class Implication:
    """An answer that follows from others: when the condition holds, the finding has this code."""

    when: Condition
    finding: Finding
    code: int
    is_strict: bool  # another answer is refused; otherwise it stands
    unless: Condition | None  # the finding cannot be tested


@frozen
class Contradiction:
    """Answers that cannot both be true, and the cases that hold them."""

    findings: tuple[str, ...]
    reason: str
    rows: Mask


@frozen
class Questionnaire:
    """All the findings, with the questions that ask for them."""

    words: dict[str, list[str]]  # the spellings of yes, no and unknown
    wording: Wording
    findings: dict[str, Finding]
    questions: dict[str, Question]  # as asked at the bedside, in order
    spellings: dict[str, Question]  # every accepted name, squashed
    implications: tuple[Implication, ...]
    orderings: tuple[tuple[Measure, Measure], ...]  # the first must be below the second
    sums: dict[str, tuple[Measure, ...]]  # a total -> its items

    @cached_property
    def yes_no(self) -> dict[str, Choice]:
        return select_yes_no(self.findings)

    @cached_property
    def times(self) -> dict[str, Measure]:
        """The findings that are given as hours ago."""
        return {name: f for name, f in select_measures(self.findings).items() if f.is_duration}

    @cached_property
    def events(self) -> dict[str, Event]:
        """The times of what was done, which a table has as dates."""
        return {name: f for name, f in self.findings.items() if isinstance(f, Event)}

    @cached_property
    def items(self) -> dict[str, str]:
        """The items of the scales, each with the name of its total."""
        return {item.name: total for total, items in self.sums.items() for item in items}

    @property
    def truth_words(self) -> dict[str, int]:
        """Return the squashed spellings of yes (1) and no (2) that every such finding accepts."""
        return min((choice.spellings for choice in self.yes_no.values()), key=len)

    @cached_property
    def unknown_words(self) -> frozenset[str]:
        return frozenset(map(squash_name, self.words["unknown"]))

    def add_findings_of(self, other: "Questionnaire") -> "Questionnaire":
        """Return a questionnaire that can also read the findings that only the other has."""
        findings, spellings = other.findings | self.findings, other.spellings | self.spellings
        return replace(self, findings=findings, spellings=spellings)

    def find_question(self, finding: str) -> Question:
        """Return the question that asks for a finding at the bedside, which may be a joint one."""
        return self._question_by_finding[finding]

    @cached_property
    def _question_by_finding(self) -> dict[str, Question]:
        return {name: q for q in self.questions.values() for name in q.finding_names}

    def find_lone_question(self, finding: str) -> Question:
        """Return a question for just this finding. A laboratory value still takes either unit."""
        joint = self.find_question(finding)
        return joint if joint.form == "units" else self.named(finding)

    def named(self, name: str) -> Question:
        """Return the question that a user means by a name: a finding, or a pair such as `bp`."""
        if question := self.spellings.get(squash_name(name)):
            return question
        message = f"unknown finding {quote(name)}"
        if match := find_nearest(squash_name(name), self.spellings):
            raise InputError(f"{message}; did you mean {self.spellings[match].name}?")
        raise InputError(message, "finding")

    def read(self, entries: Iterable[tuple[str, str]]) -> Answers:
        """Read answers from (name, value) texts, or raise one error that lists the faults."""
        answers: Answers = {}
        zeros: Answers = {}  # of a scale's untestable items
        faults = []
        for name, text in entries:
            try:
                question = self.named(name)
                zeros |= question.read("0") if question.is_excused(text) else {}
                for finding, code in question.read(text).items():
                    earlier = answers.get(finding, UNKNOWN)
                    if earlier and code and earlier != code:
                        cause = f"{finding}: given twice, with different values"
                        faults.append(InputError(cause, finding))
                    answers[finding] = code or earlier
            except InputError as error:
                faults.append(error)
        if faults:
            field = next((fault.field for fault in faults if fault.field), "")
            listed = faults[:MOST_FAULTS_LISTED]
            in_words = "\n".join(fault.in_words for fault in listed)
            raise InputError("\n".join(map(str, listed)), field, in_words)
        for total in {self.items[name] for name in zeros if name in self.items}:
            if not answers.get(total):
                answers[total] = int(self._add_up(total, Cases.repeating(answers | zeros))[0])
        return answers

    def read_stored(self, stored: dict[str, str]) -> Answers:
        """Read stored answers, and skip those that this knowledge cannot read."""
        answers = {}
        for name, text in stored.items():
            if (name, text) in self._stored_codes:
                answers[name] = self._stored_codes[name, text]
                continue
            with suppress(KeyError, InputError):
                answers[name] = self.findings[name].read(text)
                if name not in self.events:  # the code of an event moves with the clock
                    self._stored_codes[name, text] = answers[name]
        return answers

    @cached_property
    def _stored_codes(self) -> dict[tuple[str, str], int]:
        """The texts that have been read, as a record is read again for every screen."""
        return {}

    def updated(self, earlier: Answers, later: Answers) -> Answers:
        """Lay later answers over earlier ones.

        A new reading replaces one in any other unit. A confirmation is dropped when the answer that
        it confirmed is given again, as is a drug's name. A total and its items replace each other.
        """
        outdated = set()
        for total, items in self.sums.items():
            names = {item.name for item in items}
            if later.get(total):
                outdated |= names
            if any(later.get(name) for name in names):
                outdated.add(total)
        for question in self.questions.values():
            if question.form == "units" and question.has_reading(later):
                later = dict.fromkeys(question.finding_names, UNKNOWN) | later
            if question.may_name and question.name in later:
                outdated.add(question.may_name.name)
            if question.confirms in later:
                outdated.add(question.name)
        kept = {n: code for n, code in earlier.items() if n not in later and n not in outdated}
        return kept | later

    def lay_over(self, earlier: Answers, later: Answers) -> tuple[Answers, list[str]]:
        """Update answers, dropping earlier ones that the later contradict. Also describe those."""
        self.check(later)
        answers, dropped = self.updated(earlier, later), []
        for conflict in self.conflicts(Cases.repeating(answers)):
            for name in conflict.findings:
                if name not in later and answers.get(name):
                    dropped.append(self.findings[name].describe(answers.pop(name)))
        return answers, dropped

    def describe(self, findings: Iterable[str], answers: Answers) -> list[str]:
        """Put the known answers to some findings into words, with each question once."""
        words = (self.find_question(name).describe(answers) for name in findings)
        return list(dict.fromkeys(filter(None, words)))

    def select_present(self, findings: Iterable[str], answers: Answers) -> list[str]:
        """Select the findings whose answers are known, and are not a no."""
        return [n for n in findings if answers.get(n) and not self.findings[n].denies(answers[n])]

    def trace_to_given(self, findings: Iterable[str], given: Answers, case: Cases) -> set[str]:
        """Return some findings with those that imply them, but without a no that nobody gave."""
        names = set(findings)
        for rule in reversed(self.implications):
            if rule.finding.name in names and not given.get(rule.finding.name):
                names.update(list_reasons(rule.when, case))
        return {*self.select_present(names, case.answers()), *filter(given.get, names)}

    def write(self, answers: Answers) -> dict[str, str]:
        """Return canonical texts in bedside order, which `read` turns back into the answers."""
        return {
            name: f.write(answers[name]) for name, f in self.findings.items() if name in answers
        }

    def check(self, answers: Answers) -> None:
        """Refuse answers that contradict each other."""
        for conflict in self.conflicts(Cases.repeating(answers)):
            given = " and ".join(
                f"{name}={self.findings[name].write(answers.get(name, UNKNOWN))}"
                for name in conflict.findings
            )
            findings = (self.findings[name] for name in conflict.findings if answers.get(name))
            words = " and ".join(finding.describe(answers[finding.name]) for finding in findings)
            cause = f"cannot both be true: {conflict.reason}"
            raise InputError(f"{given} {cause}", conflict.findings[0], f"{words} {cause}")

    def conflicts(self, cases: Cases) -> Iterator[Contradiction]:
        """Yield each contradiction that any of the cases holds."""
        for lower, upper in self.orderings:
            low, high = cases[lower.name], cases[upper.name]
            ceiling = np.searchsorted(lower.values(), upper.values()).astype(np.uint16)
            rows = (high != UNKNOWN) & (low > np.r_[ceiling[:1], ceiling].take(high))
            if rows.any():
                reason = f"{lower.label} must be below {upper.label}"
                yield Contradiction((lower.name, upper.name), reason, rows)
        seen = set()
        for name in self.sums.keys() & cases.columns.keys():
            total, items = self._add_up(name, cases), (item.name for item in self.sums[name])
            rows = (total != UNKNOWN) & (cases[name] != UNKNOWN) & (total != cases[name])
            if rows.any():
                reason = f"{self.findings[name].label} is the sum of its items"
                yield Contradiction((name, *items), reason, rows)
        for rule in self.implications:
            if not (rule.is_strict and rule.finding.name in cases.columns):
                continue
            codes = cases[rule.finding.name]
            rows = rule.when.holds(cases) & (codes != UNKNOWN) & (codes & rule.code == 0)
            names = (
                *(n for n in dict.fromkeys(list_findings(rule.when)) if n in cases.columns),
                rule.finding.name,
            )
            if rows.any() and frozenset(names) not in seen:
                seen.add(frozenset(names))
                given = self.describe(names[:-1], cases.answers()) if cases.count == 1 else []
                premise = " with ".join(given) or rule.when
                reason = f"{premise} means {rule.finding.describe(rule.code)}"
                yield Contradiction(names, reason, rows)

    def build_case(self, answers: Answers) -> Cases:
        """Build one patient's case, with all that the answers imply."""
        built, known = self._built, tuple(item for item in answers.items() if item[1])
        if (case := built.get(known)) is None:
            if len(built) >= MOST_CASES_KEPT:
                built.clear()
            case = built[known] = self.add_implied(Cases.repeating(answers))
        return case

    @cached_property
    def _built(self) -> dict[tuple[tuple[str, int], ...], Cases]:
        """The last few cases by their answers, as one screen needs the same ones many times."""
        return {}

    def add_implied(self, cases: Cases) -> Cases:
        """Return the cases with the unknown answers filled in that their other answers imply."""
        for rule in self.implications:
            if not can_hold(rule.when, cases.columns):
                continue
            codes = cases[rule.finding.name]
            rows = rule.when.holds(cases) & (codes == UNKNOWN)
            if rule.unless:
                rows &= ~rule.unless.holds(cases)
            if rows.any():
                code = rule.finding.dtype.type(rule.code)
                cases = cases.updated({rule.finding.name: codes + rows * code})
        for name in self.sums:
            if (total := self._add_up(name, cases)).any():
                cases = cases.updated({name: np.where(cases[name] == UNKNOWN, total, cases[name])})
        return cases

    def _add_up(self, name: str, cases: Cases) -> Codes:
        """Return the codes of a total, which is unknown unless all of its items are known."""
        total, items = self.findings[name], self.sums[name]
        assert isinstance(total, Measure)
        if any(item.name not in cases.columns for item in items):
            return np.zeros(cases.count, total.dtype)
        values = np.sum([item.decode(cases[item.name]) for item in items], axis=0)
        steps = np.clip(np.rint((values - total.low) / total.step) + 1, 1, total.code_count - 1)
        codes: Codes = np.nan_to_num(steps, nan=UNKNOWN).astype(total.dtype)
        return codes
