"""Finds the terms of a line: the vocabulary's phrases, times and numbers.

A word that the vocabulary lacks is passed over here, and only leaves a mark on a term. The marks
can take a finding away later, but nothing else looks at them. So no such word adds a finding.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from unicodedata import category

from microstroke.knowledge import spoken_times
from microstroke.knowledge.spoken_times import Time, match_time
from microstroke.knowledge.vocabulary import Meaning, Vocabulary
from microstroke.knowledge.words import NUMBERS, Word, join_numbers, split_words

# Roles that go together. vocabulary.yaml lists the words of each.
ACUTE = ("sign", "symptom", "course")
LASTING = ("history", "drug", "earlier")
FINDINGS = (*ACUTE, *LASTING, "result")
LABELS = ("label", "time_label", "scan")
ENDS = ("stop", "comma", "but")
JOINS = ("and", "or", "slash")
SOFT = ("filler", "of", "pronoun")  # words that change nothing

REACH = 60  # no rule looks further than so many terms, so the time to read a line is linear
NUMBER_WORDS = frozenset([*NUMBERS, "hundred", "point", "oh", "over", "out", "on", "e", "v"])
PAIR = re.compile(r"([4-9][0-9]|[1-3][0-9]{2}) (?:/|over|on) ([0-9]{2,3}) ")
GRADE = re.compile(r"([0-5]) (?:[-+] )?(?:/|out of|over) 5 ")
COMA_SCALE = re.compile(r"e ([1-4]) v ([1-5]) m ([1-6]) ")
RANGE = re.compile(r"[0-9.]{1,4} (?:-|to|or) [0-9.]{1,4} (?:h|hrs?|hours?|mins?|minutes?|days?) ")
YEAR = re.compile(r"19[5-9][0-9]|20[0-3][0-9]")


@dataclass(eq=False)
class LineTerm:
    """A phrase, time or number, and what the grammar has made of it so far."""

    roles: set[str]
    meaning: Meaning = field(default_factory=Meaning)
    text: str = ""  # of a number
    time: Time | None = None
    values: dict[str, str] = field(default_factory=dict)
    start: int = 0  # in the line
    end: int = 0
    follows_gap: bool = False  # an unknown word comes just before it
    is_sure: bool = True  # no unknown word could change its sense
    is_denied: bool = False
    is_void: bool = False  # it is old, doubted or another person's
    cues: list["LineTerm"] = field(default_factory=list, repr=False)  # what was read with it
    previous: "LineTerm" = field(init=False, repr=False)
    next: "LineTerm" = field(init=False, repr=False)

    @property
    def hours(self) -> float:
        """The length of a span of time, or else 0."""
        return (self.time and self.time.hours) or 0

    @property
    def is_affirmed(self) -> bool:
        return not (self.is_void or self.is_denied)

    def has(self, *roles: str) -> bool:
        return not self.roles.isdisjoint(roles)

    def ahead(self, *ends: str) -> Iterator["LineTerm"]:
        """Yield the later terms of the sentence, up to one with any of some roles."""
        return self._walk("next", ends)

    def behind(self, *ends: str) -> Iterator["LineTerm"]:
        """Yield the earlier terms of the sentence, back to one with any of some roles."""
        return self._walk("previous", ends)

    def after(self, *passed: str) -> "LineTerm":
        """Return the next term that has none of some roles."""
        return self._pass("next", passed)

    def before(self, *passed: str) -> "LineTerm":
        """Return the last earlier term that has none of some roles."""
        return self._pass("previous", passed)

    def span(self, other: "LineTerm") -> list["LineTerm"]:
        """List the terms from this one to another, which may come before or after it."""
        first, last = (self, other) if self.start <= other.start else (other, self)
        terms = [first]
        while terms[-1].start < last.start:
            terms.append(terms[-1].next)
        return terms

    def is_joined_to(self, other: "LineTerm") -> bool:
        """Say whether no unknown word lies between two terms, or within either."""
        first, *rest = self.span(other)
        return first.is_sure and all(term.is_sure and not term.follows_gap for term in rest)

    def _walk(self, way: str, ends: tuple[str, ...]) -> Iterator["LineTerm"]:
        term = self
        for _ in range(REACH):
            if (term := getattr(term, way)).has("stop", *ends):
                return
            yield term

    def _pass(self, way: str, passed: tuple[str, ...]) -> "LineTerm":
        term: LineTerm = getattr(self, way)
        for _ in range(REACH):
            if not term.has(*passed):
                break
            term = getattr(term, way)
        return term


def list_terms(line: str, vocabulary: Vocabulary) -> list[LineTerm]:
    """List a line's terms, with a full stop at each end."""
    known, gaps, signs = [], [], []
    for word in split_words(line):
        if text := _recognize(word.text, vocabulary):
            known.append(word._replace(text=text))
        else:
            gaps.append(word.start)
            signs += [word.start] if category(word.text[0]).startswith("S") else []
    opening, closing = (
        LineTerm({"stop"}, start=-1),
        LineTerm({"stop"}, start=len(line), end=len(line)),
    )
    terms = link([opening, *_match(join_numbers(known), vocabulary), closing])
    for term in terms:
        places = (term.previous.end, term.start, term.end)
        before, at_start, at_end = (bisect_left(gaps, place) for place in places)
        term.follows_gap, term.is_sure = before < at_start, at_start == at_end
        if term.has(*FINDINGS, "weak", "numb", "part"):  # an unknown sign beside it may be a "no"
            term.is_sure &= bisect_left(signs, term.previous.end) == bisect_left(
                signs, term.next.start
            )
    return terms


def link(terms: list[LineTerm]) -> list[LineTerm]:
    """Tell each term its neighbors. Those at the ends are their own."""
    terms[0].previous, terms[-1].next = terms[0], terms[-1]
    for first, second in pairwise(terms):
        first.next, second.previous = second, first
    return terms


def _recognize(word: str, vocabulary: Vocabulary) -> str:
    lists = (vocabulary.words, NUMBER_WORDS, spoken_times.WORDS)
    is_known = word[0] in "0123456789" or any(word in words for words in lists)
    return word if is_known else vocabulary.correct(word)


def _match(words: list[Word], vocabulary: Vocabulary) -> Iterator[LineTerm]:
    """Take the longest phrase or value at each place."""
    texts = [word.text for word in words]
    joined = "".join(f"{text} " for text in texts)
    starts, at = list(accumulate((len(text) + 1 for text in texts), initial=0)), 0
    while at < len(words):
        term, end = _match_value(joined, starts[at], texts[at])
        count = joined.count(" ", starts[at], end)
        for last in range(at + 1, len(words) + 1):
            if (phrase := tuple(texts[at:last])) not in vocabulary.openings:
                break
            if (meaning := vocabulary.phrases.get(phrase)) and len(phrase) >= count:
                term, count = LineTerm(set(meaning.roles), meaning), len(phrase)
        for role in (*ACUTE, "history", "drug"):
            term.values |= term.meaning.values.get(role, {})
        term.start, term.end = words[at].start, words[at + count - 1].end
        yield term
        at += count


def _match_value(joined: str, start: int, word: str) -> tuple[LineTerm, int]:
    """Read the value, or else the lone word, that starts at a place. Return it with its end."""
    if grade := GRADE.match(joined, start):
        meaning = Meaning(values={"weak": {"limb_power": grade[1]}})
        return LineTerm({"normal"} if grade[1] == "5" else {"weak", "grade"}, meaning), grade.end()
    if pair := PAIR.match(joined, start):
        return LineTerm({"pair"}, text=f"{pair[1]}/{pair[2]}"), pair.end()
    if scale := COMA_SCALE.match(joined, start):
        return LineTerm(
            {"symptom"}, values={"gcs": str(sum(map(int, scale.groups())))}
        ), scale.end()
    if vague := RANGE.match(joined, start):
        return LineTerm({"when"}), vague.end()
    time, end = match_time(joined, start), start + len(word) + 1
    if time and not time.is_plain_number:
        may_be_a_man = joined[start : time.end] == f"{word} m "  # 70m
        return LineTerm(
            {"time", "letter"} if may_be_a_man else {"time"}, text=word, time=time
        ), time.end
    if word[0] in "0123456789":
        roles = {"number", "year"} if YEAR.fullmatch(word) else {"number"}
        return LineTerm(roles, text=word, time=time), end
    return LineTerm({"other", "stray"}), end  # a word that means something only within a phrase
