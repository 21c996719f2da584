"""The one rule for whether the words around a value let it count as a bedside finding.

The words may be a heading above its column, a REDCap question, form or event, or a part of the
column's own name. What they mean is listed under `contexts` in registry/vocabulary.yaml.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from microstroke.cohorts.sheet import Heading
from microstroke.cohorts.vocabulary import Phrases, plain, vocabulary, words_in
from microstroke.knowledge.findings import Choice, Finding

LONGEST_CONTEXT = 500
JOINING_WORDS = {"at", "on", "of", "in", "to", "the", "upon", "bei", "al"}
LOOKING_BACK = {"last", "past", "previous", "preceding"}

UNCLEAR = "under words that are not understood"
NEVER = {
    "relative": "about a relative",
    "later": "later than the bedside",
    "treatment": "later than the bedside",
}


@lru_cache(maxsize=20_000)
def read_context(text: str) -> str | None:
    """Return the kind of context that a text gives, or None if it is not understood."""
    found = _find_phrases(text)
    if not any(any(map(str.isalpha, phrase)) for _, phrase in found):
        return "bedside"  # a date or a number says nothing against it
    kinds = {kind for kind, _ in found}
    return next((kind for kind in vocabulary().contexts if kind in kinds), None)


def without_context(name: str) -> str:
    """Return `nihss` for `NIHSS on admission` and for `90 day NIHSS`."""
    kept: list[str] = []
    for kind, phrase in _find_phrases(name):
        if kind in ("arrival", "later", "relative"):
            while kept and kept[-1] in JOINING_WORDS:
                kept.pop()
        else:
            kept.append(phrase)
    return plain("".join(kept))


def find_objection(kind: str | None, finding: Finding) -> str | None:
    """Return why a context of this kind rules the finding out, if it does."""
    is_lasting = plain(finding.name) in vocabulary().lasting_findings
    if kind == "past" and isinstance(finding, Choice) and not is_lasting:
        return "about the past"
    if kind is None and plain(finding.name) not in vocabulary().personal_findings:
        return UNCLEAR
    return NEVER.get(kind or "")


def judge_headings(headings: Iterable[Heading], finding: Finding) -> str | None:
    """Return why a column under these headings is no bedside finding, if it is not.

    A heading that is not understood counts only if it plainly names a group of columns, and no
    other heading explains it.
    """
    kinds = [(read_context(heading.text), heading.is_group) for heading in headings]
    understood = [kind for kind, _ in kinds if kind]
    if objection := next(filter(None, (find_objection(k, finding) for k in understood)), None):
        return objection
    is_explained = any(kind and is_group for kind, is_group in kinds)
    if not is_explained and (None, True) in kinds:
        return find_objection(None, finding)
    return None


def _find_phrases(text: str) -> list[tuple[str | None, str]]:
    """Return a text's phrases with their kinds, with a span of time as one phrase."""
    known, found = vocabulary(), []
    words = words_in(text[:LONGEST_CONTEXT])
    start = position = 0
    while position < len(words) - 1:
        pair = words[position : position + 2]
        number, unit = pair if pair[1] in known.time_units else pair[::-1]
        is_number = (number.isdecimal() and len(number) <= 3) or number in known.number_words
        if not (is_number and unit in known.time_units):
            position += 1
            continue
        kind: str | None = "later"
        if position and words[position - 1] in LOOKING_BACK:
            kind = "past"
        elif not number.strip("0"):
            kind = "arrival"
        elif pair in (["day", "1"], ["day", "one"], ["d", "1"]):
            kind = None  # the day of arrival in some studies, and the next in others
        found += [*_phrases().find(words[start:position]), (kind, " ".join(pair))]
        start = position = position + 2
    return [*found, *_phrases().find(words[start:])]


@cache
def _phrases() -> Phrases:
    return Phrases(vocabulary().contexts)
