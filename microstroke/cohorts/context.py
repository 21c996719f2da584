"""Decides whether the words around a value let it count as a bedside finding.

The words may be a heading above its column, a REDCap question, form or event, a variable's label,
or a part of the column's own name. registry/vocabulary.yaml lists their kinds under `contexts`.
One word can rule a value out, but to let it in, every word must be understood.
"""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from microstroke.cohorts.vocabulary import (
    UNLISTED,
    load_phrases,
    load_vocabulary,
    plain,
    split_words,
)
from microstroke.file_formats.sheet import Heading
from microstroke.knowledge.findings import Choice, Finding

LONGEST_CONTEXT = 500
LONGEST_OWN_NAME = 5  # in words
HOURS_OF_ONSET = 6  # "within 2 hours" is still the onset, and "within 24 hours" is not
# Only a remark on the form of the values is dropped: "AF (new)" is not AF at the bedside.
FORM = r"y/n|yes/no|m/f|years?|yrs?|mm ?hg|0-42|3-15|/15"
REMARK = re.compile(rf"\s*[(\[]\s*(?:{FORM})\s*[)\]]|^(?:{FORM}|total|score)$", re.IGNORECASE)
SHORT_SPAN = re.compile(r"(?<![0-9/])([0-9]{1,2})/(?:7|12|52)(?![0-9/])")  # 6/52 is six weeks
BRACKETS = re.compile(r"\([^()]*\)")
YEAR = re.compile(r"(?:19|20)[0-9]{2}")
ENDING = re.compile(r"(?<=...)(?:ing|ed|ers?|es|s|e)$")

UNCLEAR = "under words that are not understood"
LATER = "later than the bedside"
NEVER = {
    "relative": "about a relative",
    "another": "about another stroke or illness",
    "later": LATER,
}
TAKEN_ALREADY = {"past", "background", "current", "arrival"}
SAYING_NOTHING = {"neutral", "joining", "witness", "number"}

Kinds = frozenset[str]


@lru_cache(maxsize=20_000)
def read_context(text: str, own_words: frozenset[str] = frozenset()) -> Kinds:
    """Return the kinds of a text's words. An unlisted word may be one of a finding's own."""
    found = find_phrases(text)
    words = [phrase for _, phrase in found]
    kinds = set()
    for position, (kind, word) in enumerate(found):
        # A name may be known only without its spaces.
        runs = (
            "".join(words[start:end]).replace(" ", "")
            for start in range(max(position - LONGEST_OWN_NAME, 0), position + 1)
            for end in range(position + 1, start + LONGEST_OWN_NAME + 1)
        )
        is_own = kind == UNLISTED and (
            strip_ending(word) in own_words or not own_words.isdisjoint(runs)
        )
        kinds.add("own" if is_own else kind)
    return frozenset(kinds)


def strip_ending(word: str) -> str:
    """Return the stem that `smoker`, `smoked` and `smoking` share."""
    return ENDING.sub("", word)


def strip_context(name: str, also: Collection[str] = ()) -> str:
    """Return `nihss` for `NIHSS on admission` and for `90 day NIHSS`."""
    kept: list[tuple[str, str]] = []
    for kind, phrase in find_phrases(name):
        if kind in ("arrival", "since_onset", *NEVER, *also):
            while kept and kept[-1][0] == "joining":
                kept.pop()
        else:
            kept.append((kind, phrase))
    return plain("".join(phrase for _, phrase in kept))


def rule_out(kinds: Kinds) -> str | None:
    """Return why words of these kinds rule out every finding, if they do."""
    why = next((why for kind, why in NEVER.items() if kind in kinds), None)
    return LATER if not why and "treatment" in kinds and kinds.isdisjoint(TAKEN_ALREADY) else why


def find_objection(kinds: Kinds, finding: Finding) -> str | None:
    """Return why words of these kinds rule out this finding, if they do."""
    known, name = load_vocabulary(), plain(finding.name)
    is_personal, is_lasting = name in known.personal_findings, name in known.lasting_findings
    if name in known.care_findings and kinds.isdisjoint({"relative", "another", "past"}):
        return None
    if name in known.earlier_stroke_findings and "past" in kinds:
        kinds -= {"another"}
    # "Anticoagulant therapy" only names the drug, but "Acute anticoagulant therapy" says more.
    names_the_drug = name in known.stroke_drugs and "own" in kinds and "bedside" not in kinds
    if is_personal or names_the_drug or name in known.preventive_drugs:
        kinds -= {"treatment", "drugs"}
    if why := rule_out(kinds):
        return why
    if is_personal:
        return None
    if is_lasting and "since_onset" in kinds:
        return LATER
    is_background = "background" in kinds and "arrival" not in kinds and isinstance(finding, Choice)
    if not is_lasting and ("past" in kinds or is_background):
        return "about the past"
    is_undated = "drugs" in kinds and kinds.isdisjoint(TAKEN_ALREADY)
    return UNCLEAR if UNLISTED in kinds or is_undated else None


def judge_headings(
    headings: Iterable[Heading], finding: Finding, own_words: frozenset[str]
) -> str | None:
    """Return why a column under these headings is no bedside finding, if it is not."""
    read = [(_read_heading(h.text, finding, own_words), h.is_certain) for h in headings]
    # "Pre-admission" above "Medication" says when the drugs were taken.
    times = TAKEN_ALREADY & set().union(*(kinds for kinds, _ in read))
    is_unclear = False
    for kinds, is_certain in read:
        why = find_objection(kinds - {"drugs"} if times else kinds, finding)
        if why and why != UNCLEAR:
            return why
        if why and is_certain:
            is_unclear = True
        elif not why and "arrival" in kinds:  # this overrules the words higher up
            is_unclear = False
    return UNCLEAR if is_unclear else None


def _read_heading(text: str, finding: Finding, own_words: frozenset[str]) -> Kinds:
    """Return a heading's kinds, allowing for a definition: `Diabetes (on diet or insulin)`."""
    known, kinds = load_vocabulary(), read_context(text, own_words)
    rest = read_context(BRACKETS.sub("", text[:LONGEST_CONTEXT]), own_words)
    is_defined = plain(finding.name) in known.defined_findings and "own" in rest
    if is_defined and set(split_words(text)).isdisjoint(known.denying_words):
        return rest | kinds.intersection(NEVER)
    return kinds


def find_phrases(text: str) -> list[tuple[str, str]]:
    """Return a text's phrases with their kinds, each judged with the phrase before it."""
    known, text = load_vocabulary(), REMARK.sub("", text[:LONGEST_CONTEXT])
    found = _split_at_spans(split_words(SHORT_SPAN.sub(r"\1 weeks", text)))
    has_words = any(not phrase.isdecimal() for _, phrase in found)
    judged: list[tuple[str, str]] = []
    is_witness = False
    for kind, phrase in found:
        before = plain(judged[-1][1]) if judged else ""
        is_witness = kind == "witness" or (is_witness and kind in ("relative", *SAYING_NOTHING))
        if kind == "relative" and is_witness and " " not in phrase:
            kind = "witness"
        elif kind == "treatment" and before in known.before_words:
            kind, phrase = "current", f"{judged.pop()[1]} {phrase}"
        elif phrase in known.episode_words and before in known.looking_back_words:
            judged[-1], kind = ("past", judged[-1][1]), "another"
        elif kind == UNLISTED and (phrase.isdecimal() or len(phrase) == 1):
            is_first = phrase == "1" and len(before) > 1  # "Exam 1", but not "T1"
            is_counter = not before or before in known.numbering_words or is_first
            if is_counter or not has_words or YEAR.fullmatch(phrase):
                kind = "number"
        judged.append((kind, phrase))
    return judged


def _split_at_spans(words: list[str]) -> list[tuple[str, str]]:
    """Return the listed phrases among some words, with each span of time as one phrase."""
    known, found = load_vocabulary(), []
    start = position = 0
    while position < len(words) - 1:
        pair, before = words[position : position + 2], "".join(words[position - 1 : position])
        number, unit = pair if pair[1] in known.time_units else pair[::-1]
        is_number = (number.isdecimal() and len(number) <= 3) or number in known.number_words
        if not (is_number and unit in known.time_units):
            position += 1
            continue
        first, kind = position, "later"
        is_soon = unit.startswith("h") and number.isdecimal() and int(number) <= HOURS_OF_ONSET
        if before in known.looking_back_words:
            first, kind = position - 1, "past"
        elif before == "within" and is_soon:
            first, kind = position - 1, "since_onset"
        elif not number.strip("0"):
            kind = "arrival"
        elif pair in (["day", "1"], ["day", "one"], ["d", "1"]):
            kind = UNLISTED  # the day of arrival in some studies, and the next in others
        found += [
            *load_phrases("contexts").find(words[start:first]),
            (kind, " ".join(words[first : position + 2])),
        ]
        start = position = position + 2
    return [*found, *load_phrases("contexts").find(words[start:])]
