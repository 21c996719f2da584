"""Decides which stored case each offered row is, if any.

A row is first sought by its ids, then by what it says. Only then does a row that contradicts the
case with its id become a correction, a further stay or a question.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import field
from math import log2
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

from microstroke.cohorts import same_patient
from microstroke.cohorts.same_patient import (
    FEWEST_BITS,
    LONGEST_STAY,
    OVER_MIDNIGHT,
    count_days,
    find_record_number,
    is_mistyped_day,
    list_differences,
    simplify_id,
)
from microstroke.errors import InputError, quote
from microstroke.frozen import frozen
from microstroke.record.changes import Changes
from microstroke.registry import store
from microstroke.registry.case import Case
from microstroke.registry.names import Name, find_names, make_further_id
from microstroke.registry.rows import is_plainly_known, match_answers

Verdict = Literal[
    "same",
    "new_id",  # the same case, which is known by the row's id from now on
    "new",
    "further",  # a further stroke
    "other",  # another patient under an id that is in use
    # The rest are doubts, which only a person can settle:
    "other_case",  # it corrects the case, or is another patient or stay
    "no_id",  # likewise, and it has no id
    "no_site",  # likewise, and one of the two has no site
    "no_day",  # it has no day, and fits several strokes of its patient
]
DOUBTS = ("other_case", "no_id", "no_site", "no_day")
MOST_OF_A_BATCH = 0.8
MOST_TRIED = 50  # of the cases that a doubtful row may correct
FIRST_ANSWERS = re.compile(f'"(?:{"|".join(same_patient.COMPARED_FIRST)})":"[^"]*"')
NAME = "coalesce(fixed_name, id)"  # quicker than the shown id, which the matching does not need


class Match(NamedTuple):
    """An offered row, with the stored case that the verdict is about."""

    offer: Case
    case: Case | None
    verdict: Verdict


@frozen
class RowIds:
    """Says what a table's ids are worth."""

    prefix: str = ""
    are_row_numbers: bool = False
    others: dict[str, list[str]] = field(default_factory=dict)  # further ids, by a row's key
    held_back: Collection[str] = ()  # those of the rows that have a fault
    has_guessed_site: bool = False

    def is_missing(self, offer: Case) -> bool:
        """Say whether a row came without an id, so that the one it has means nothing."""
        return self.are_row_numbers or offer.own_id.startswith(f"{self.prefix}row ")


class Matcher:
    """Matches one file's rows. `ids` is None for another registry's cases."""

    def __init__(
        self,
        db: Connection,
        ids: RowIds | None,
        findings: Collection[str],
        find_conflicts: Callable[[Case, Case], Changes],
    ) -> None:
        self.db, self.ids, self.is_table = db, ids or RowIds(), ids is not None
        self._find_conflicts = find_conflicts
        self.unrecorded = match_answers(set(store.list_stored_findings(db)) - set(findings))
        self.matched: set[int] = set()  # the numbers of the cases that the file holds
        self.further_names: list[Name] = []  # that the file gives to stored cases
        self._held_batches: Counter[str] = Counter()  # how many of those each batch has
        self._used_names: set[Name] = set()
        self._plainly_held: set[int] = set()  # the cases whose own id is spoken for
        self._names: dict[str, list[Name]] = {}  # by record number
        self._cases: dict[int, Case] = {}  # that those names stand for
        self._first_day = ""
        self._renumbered = 0  # rows that were found by what they say, and not under their ids
        self._matches: dict[str, Match] = {}  # by the offer's key

    def match_plainly(self, offers: list[Case]) -> Iterator[tuple[Case, Case | None]]:
        """Yield each offer with its case if that has its key, or has its id and says the same."""
        keys = [] if self.is_table else [offer.key for offer in offers]
        by_key = {c.key: c for c in self._read("key IN (SELECT value FROM json_each(?))", keys)}
        ids = [offer.own_id for offer in offers if offer.key not in by_key]
        by_id = {(case.site, case.own_id): case for case in self._read(store.HAS_PLAIN_ID, ids)}
        for offer in offers:
            case = by_key.get(offer.key)
            if not case and (self.is_table or not offer.prediction_json):
                case = by_id.get((offer.site, offer.own_id))
                case = case if case and is_plainly_known(case, offer, self.unrecorded) else None
            if case:
                self._hold(offer, case)
                self._plainly_held.add(case.number)
            yield offer, case

    def match(self, offers: list[Case], days: Collection[str | None]) -> list[Match]:
        """Match the offers that were not plainly known. `days` are those of the whole file."""
        self._first_day = min(filter(None, days), default="")
        others = (text for offer in offers for text in self.ids.others.get(offer.key, ()))
        self._names = find_names(self.db, [*(offer.own_id for offer in offers), *others])
        named = [(offer, names) for offer in offers if (names := self._list_candidates(offer))]
        numbers = [name.number for _, names in named for name in names]
        self._cases = {case.number: case for case in self._read(store.HAS_NUMBER, numbers)}
        named.sort(key=lambda pair: _rank(pair[0], pair[1][0]))  # the surest have the first pick
        for offer, names in named:
            self._match_by_name(offer, names)
        if self.is_table and (rest := self._list_unmatched(offers)):
            self._match_by_content(rest)
        self._judge([pair for pair in named if pair[0].key not in self._matches])
        return [self._matches.get(offer.key) or Match(offer, None, "new") for offer in offers]

    def give_free_ids(self, offers: list[Case]) -> list[Case]:
        """Return new cases with an id such as 4407#2 where their site has used theirs."""
        taken, found = {offer.own_id for offer in offers}, []
        for offer in offers:
            names = self._names.get(find_record_number(offer.own_id), ())
            used = {n.id for n in names if n.site == offer.site and n.kind != "reference"}
            if offer.own_id in used and not offer.prediction_json:
                taken |= used
                offer = offer._replace(own_id=make_further_id(offer.own_id, taken))
                taken.add(offer.own_id)
            found.append(offer)
        return found

    def list_missing(self, days: Collection[str | None], last_case: int) -> list[int]:
        """List the cases of a table's period that it lacks, if it holds others of their batch."""
        known = [day for day in days if day]
        rows = self.db.execute(
            f"SELECT number, id, {store.BATCH} FROM cases WHERE number <= ? AND prediction IS NULL "
            "AND (admitted IS NULL OR admitted BETWEEN ? AND ?)",
            [last_case, min(known, default=None), max(known, default=None)],
        )
        return [
            number
            for number, own_id, batch in rows
            if number not in self.matched
            and batch in self._held_batches
            and own_id not in self.ids.held_back
        ]

    def _read(self, test: str, values: list[Any]) -> list[Case]:
        return store.read_cases(self.db, test, [json.dumps(values)], NAME)

    def _match_by_name(self, offer: Case, names: list[Name]) -> None:
        """Give a row the likeliest of its names that it fits, unless only a day could tell."""
        fitting = (name for name in names if self._is_free(name) and self._fits(offer, name))
        if not (name := next(fitting, None)):
            return
        strokes = [] if offer.admitted else [own for own in (name, *fitting) if own.day]
        if len({own.number for own in strokes}) > 1:
            known = (
                n
                for n in strokes
                if is_plainly_known(self._cases[n.number], offer, self.unrecorded)
            )
            if not (name := next(known, None)):
                self._take_name(offer, strokes[0], "no_day")
                return
        self._take_name(offer, name, "same")

    def _hold(self, offer: Case, case: Case) -> None:
        """Note that the file holds a case."""
        self.matched.add(case.number)
        self._held_batches[case.batch_name] += 1
        for text in self.ids.others.get(offer.key, ()):
            self.further_names.append(Name(case.number, offer.site, text, offer.admitted, "id"))

    def _take(self, offer: Case, case: Case, verdict: Verdict) -> None:
        self._hold(offer, case)
        self._matches[offer.key] = Match(offer, case, verdict)

    def _take_name(self, offer: Case, name: Name, verdict: Verdict) -> None:
        case = self._cases[name.number]
        self._used_names.add(name)
        if verdict == "same" and find_record_number(name.id) != find_record_number(offer.own_id):
            verdict = "new_id"
        self._take(offer, case, "new_id" if name.kind == "reference" else verdict)

    def _is_free(self, name: Name) -> bool:
        """Say whether no row has this name yet. Two linked rows both belong to one case."""
        if name.kind == "reference":
            return name.number not in self.matched
        is_plainly_held = name.kind == "id" and name.number in self._plainly_held
        return name not in self._used_names and not is_plainly_held

    def _list_unmatched(self, offers: list[Case]) -> list[Case]:
        return [offer for offer in offers if offer.key not in self._matches]

    def _list_candidates(self, offer: Case) -> list[Name]:
        """List the names that a row may stand for, the likeliest first."""
        if self.ids.is_missing(offer):
            return []
        found = []
        for text in (offer.own_id, *self.ids.others.get(offer.key, ())):
            for name in self._names.get(find_record_number(text), ()):
                days = count_days(offer.admitted, name.day)
                if offer.site and name.site and offer.site != name.site:
                    continue
                if name.kind == "reference" or text != offer.own_id:
                    is_by_sheet = days is None and offer.own_id.endswith(f"/{text}")
                    is_possible = is_by_sheet or (days is not None and days <= OVER_MIDNIGHT)
                else:  # without the days, only its number tells a further stroke
                    is_same = simplify_id(text) == simplify_id(name.id)
                    is_possible = is_same or days is not None or "#" not in text
                if is_possible and not (offer.prediction_json and name.kind == "reference"):
                    found.append(name)
        if any(name.site == offer.site and name.kind == "id" for name in found):
            found = [name for name in found if name.site == offer.site or name.kind != "id"]
        return sorted(found, key=lambda name: _rank(offer, name))

    def _fits(self, offer: Case, name: Name) -> bool:
        """Say whether a row is surely the case with one of its names."""
        case = self._cases[name.number]
        if offer.prediction_json:  # two devices may give one id to different patients
            return not self._find_conflicts(case, offer).get("prediction")
        if not offer.site and len({n.site for n in self._list_candidates(offer)}) > 1:
            return False
        if case.prediction_json and name.id != case.own_id:
            differences = list_differences(case.stay._replace(day=name.day), offer.stay)
            is_known_row = name.kind == "alias" and name.day == offer.admitted
            return is_known_row or not ("day" in differences or len(differences) > 1)
        return not self._find_conflicts(case, offer)

    def _match_by_content(self, offers: list[Case]) -> None:
        """Find the cases that the file holds under other ids or none, among those that it lacks."""
        lacking = self._read_lacking_cases(offers)
        if not lacking:
            return
        query = f"SELECT {store.BATCH}, count(*) FROM cases GROUP BY 1"
        sizes = dict(self.db.execute(query).fetchall())
        pairs = list(self._pair_alike(offers, lacking))
        found = Counter(case.batch_name for _, case in pairs)
        held_again = {  # the batches of which the file has most
            batch
            for batch, count in found.items()
            if count + self._held_batches[batch] >= MOST_OF_A_BATCH * sizes[batch]
        }
        # A large table with few findings holds the likes of any small batch.
        is_mostly_known = 3 * sum(found[batch] for batch in held_again) >= len(offers)
        needed = same_patient.count_needed_bits(len(offers) + len(lacking))
        is_renumbered = any(offer.admitted and self._list_candidates(offer) for offer, _ in pairs)
        is_one_of_several = len(pairs) + len(self.matched) > 1
        shared = [same_patient.count_shared_bits(case.stay, offer.stay) for offer, case in pairs]
        # Cases that each say too little can still show together that their batch has come again.
        beyond_chance: dict[str, float] = defaultdict(float)
        for (_, case), bits in zip(pairs, shared, strict=True):
            beyond_chance[case.batch_name] += bits - log2(len(offers))
        for (offer, case), bits in zip(pairs, shared, strict=True):
            is_dated = bool(case.admitted and offer.admitted)
            is_held = case.batch_name in held_again
            if is_renumbered or self.ids.is_missing(offer) or self._list_candidates(offer):
                if is_dated or bits >= needed or (is_held and is_mostly_known and len(pairs) > 1):
                    self._take(offer, case, "same")
                    self._renumbered += 1
            elif is_held and (
                (case.id == offer.id and not case.batch)  # version 0.1.0 numbered the rows
                or (is_one_of_several and is_dated and bits >= FEWEST_BITS)
                or (found[case.batch_name] > 1 and beyond_chance[case.batch_name] >= needed)
            ):
                self._take(offer, case, "new_id")
        self._plainly_held.update(case.number for _, case in pairs if case.number in self.matched)
        rest = self._list_unmatched(offers)
        has_new_ids = len(rest) < len(offers) and (is_renumbered or is_mostly_known)
        if doubted := [offer for offer in rest if has_new_ids or self.ids.is_missing(offer)]:
            # Only now is it known which batches the file holds, and so which cases it lacks.
            self._doubt_rows(doubted, self._read_lacking_cases(doubted), sizes)

    def _read_lacking_cases(self, offers: list[Case]) -> list[Case]:
        """Read the imported cases that no row has matched yet, and that these rows could be."""
        sites, days = {offer.site for offer in offers}, {offer.admitted for offer in offers}
        rows = self.db.execute(
            f"SELECT number, site, id, admitted, {store.BATCH} FROM cases WHERE prediction IS NULL"
        )
        numbers = [
            number
            for number, site, own_id, day, batch in rows
            if number not in self.matched
            and (site is None or site in sites)
            and (day is None or day in days or None in days or batch in self._held_batches)
            and own_id.startswith(self.ids.prefix)
            and (self.ids.are_row_numbers or own_id not in self.ids.held_back)
        ]
        return self._read(store.HAS_NUMBER, numbers)

    def _pair_alike(self, offers: list[Case], cases: list[Case]) -> Iterator[tuple[Case, Case]]:
        """Pair rows with cases that they do not contradict, the identical ones first."""
        paired: set[str] = set()
        worked_on = {number for (number,) in self.db.execute("SELECT case_number FROM entries")}
        find_keys: list[Callable[[Case], object]] = [
            lambda case: (case.admitted, case.answers_json),
            lambda case: (
                case.admitted and (case.admitted, *sorted(FIRST_ANSWERS.findall(case.answers_json)))
            ),
            # An offer's id is its row's number, which only says where to look.
            lambda case: case.id if not (case.number and case.admitted) else None,
        ]
        for find_key in find_keys:
            groups = defaultdict(list)
            for case in reversed(cases):
                if case.key not in paired and case.answers_json != "{}" and (key := find_key(case)):
                    groups[key].append(case)
            for offer in (offer for offer in offers if groups and offer.key not in paired):
                group = groups.get(find_key(offer), [])
                for case in group[: -same_patient.MOST_COMPARED - 1 : -1]:
                    is_possible = case.number in worked_on or self._has_answers_of(offer, case)
                    is_possible = is_possible and case.site in (None, offer.site)
                    if is_possible and not self._find_conflicts(case, offer):
                        del group[group.index(case, -same_patient.MOST_COMPARED)]
                        paired |= {case.key, offer.key}
                        yield offer, case
                        break

    def _has_answers_of(self, offer: Case, case: Case) -> bool:
        """Say quickly whether a row has all of a case's answers that its table records."""
        members = self.unrecorded.sub("", case.answers_json)[1:-1].split(",")
        return all(member in offer.answers_json for member in members)

    def _doubt_rows(self, offers: list[Case], lacking: list[Case], sizes: dict[str, int]) -> None:
        """Pair rows whose ids say nothing with cases that they may correct, which would double."""
        groups = defaultdict(list)
        for case in lacking:
            for key in filter(None, (case.admitted, case.id, case.answers_json)):
                groups[case.site, key].append(case)
        for most_differences in (0, 1):
            for offer in self._list_unmatched(offers):
                keys = (offer.admitted or "", offer.id, offer.answers_json)
                near = (c for key in keys for c in groups[offer.site, key][-MOST_TRIED:])
                for case in (case for case in near if case.number not in self.matched):
                    is_held = 2 * self._held_batches[case.batch_name] >= sizes[case.batch_name]
                    is_held &= self._is_expected(case, offer)
                    is_same_day = case.admitted and case.admitted == offer.admitted
                    if not (is_held or (is_same_day and not most_differences)):
                        continue
                    if len(list_differences(case.stay, offer.stay)) <= most_differences:
                        doubt: Verdict = "no_id" if self.ids.is_missing(offer) else "other_case"
                        self._take(
                            offer, case, doubt if self._find_conflicts(case, offer) else "same"
                        )
                        break

    def _is_expected(self, case: Case, row: Case) -> bool:
        """Say whether the file ought to hold a case, by its day and its batch.

        If the row seems to correct that day, the old one may lie before the file's period.
        """
        is_moved = case.answers_json == row.answers_json or is_mistyped_day(
            case.admitted, row.admitted
        )
        is_in_period = is_moved or not case.admitted or case.admitted >= self._first_day
        return is_in_period and case.batch_name in self._held_batches

    def _judge(self, named: list[tuple[Case, list[Name]]]) -> None:
        """Say what each row is that contradicts the case with its id."""
        pairs = [(offer, self._cases[names[0].number]) for offer, names in named]
        strangers = sum(  # rows that are plainly other patients than their ids' cases
            {"age", "day"} <= list_differences(case.stay, offer.stay)
            and not is_mistyped_day(case.admitted, offer.admitted)
            for offer, case in pairs
        )
        are_ids_reused = 2 * (strangers + self._renumbered) > len(pairs) + len(self.matched)
        is_site_in_doubt = self.ids.has_guessed_site and 2 * len(self.matched) <= strangers + 1
        if is_site_in_doubt and are_ids_reused and strangers > 1:
            raise InputError(
                f"{quote(pairs[0][0].site or '')} had other patients under these ids, so nothing "
                "was imported. It may have numbered anew, or the file may be another hospital's.",
                "which_site",
            )
        for offer, names in named:
            names = [n for n in names if n.kind != "reference" and not offer.prediction_json]
            if not names:
                continue
            free = (n for n in names if n.number not in self.matched or n.day == offer.admitted)
            name = next(filter(self._is_free, free), None)
            case = self._cases[(name or names[0]).number]
            conflicts = self._find_conflicts(case, offer)
            is_expected = self._is_expected(case, offer)
            verdict = _judge_row(case, offer, conflicts, is_expected, are_ids_reused)
            if name is None and verdict not in ("further", "other"):
                continue  # the file has that case in another row
            if verdict == "other" and is_site_in_doubt and name:
                verdict = "other_case"
            elif verdict not in ("further", "other") and case.site != offer.site:
                verdict = "no_site"
            if name and verdict not in ("further", "other", "no_site"):
                self._take_name(offer, name, verdict)
            else:
                self._matches[offer.key] = Match(offer, case, verdict)


def _judge_row(
    case: Case, row: Case, conflicts: Changes, is_expected: bool, are_ids_reused: bool
) -> Verdict:
    """Tell a correction from another stay. A case `is_expected` if the file ought to hold it."""
    differences = list_differences(case.stay, row.stay)
    if "day" not in differences:
        return "other_case" if len(differences) > 1 else "same"
    if len(differences) == 3 or are_ids_reused:
        return "other"
    days = case.admitted or "", row.admitted or ""
    # A bedside case's findings are not compared, so they cannot show that it is the same stay.
    is_only_moved = conflicts.keys() <= {"admitted"} and not case.prediction_json
    if is_mistyped_day(*days):
        return "other_case" if "sex" in differences or "diagnosis" in conflicts else "same"
    if (count_days(*days) or 0) <= LONGEST_STAY:
        if "age" in differences and not is_expected:
            return "other"
        return "same" if is_only_moved else "other_case"
    is_telling = same_patient.count_bits(row.answers, False) >= FEWEST_BITS
    if is_only_moved and (is_expected or is_telling or days[0][-2:] == days[1][-2:]):
        return "same"
    return "further" if len(differences) == 1 else "other"


def _rank(offer: Case, name: Name) -> tuple[bool, int, bool, bool]:
    """Sort names by how likely a row stands for them: its site, the nearest day, its very id."""
    days = count_days(offer.admitted, name.day) or 0
    return name.site != offer.site, days, name.kind == "reference", name.id != offer.own_id
