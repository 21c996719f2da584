"""Names the stored cases that are likely one stroke twice."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from math import log2
from sqlite3 import Connection

from microstroke.cohorts import same_patient
from microstroke.errors import InputError, format_count, quote
from microstroke.registry import store
from microstroke.registry.database import count_cases
from microstroke.registry.matching import MOST_OF_A_BATCH

Pair = tuple[int, int]  # the numbers of a case and of an earlier one
FIRST_PATHS = ", ".join(f"'$.{name}'" for name in same_patient.COMPARED_FIRST)
FIRST = f"json_extract(answers, {FIRST_PATHS})"


class TwinSitesError(InputError):
    """An import would count one site's patients again under another name."""

    def __init__(self, old: str, new: str, count: int) -> None:
        cases = format_count(count, "case")
        told = f"the registry has {cases} of {quote(new)} under {quote(old)} already"
        super().__init__(f"{told}, so nothing was imported.", "twin_sites")
        self.sites = old, new


def find_alike_cases(db: Connection) -> list[Pair]:
    """Pair the cases that are too alike for chance, and bedside cases with their likely rows."""
    return [*_pair_by_findings(db), *_pair_unlinked_consultations(db)]


def explain_unsought(db: Connection) -> str:
    findings = store.list_stored_findings(db)
    return same_patient.explain_unsought_duplicates(findings, True, count_cases(db))


def _pair_by_findings(db: Connection) -> list[Pair]:
    count = count_cases(db)
    if not same_patient.can_seek_duplicates(store.list_stored_findings(db), True, count):
        return []
    rows = db.execute(
        "SELECT number, admitted, diagnosis, answers FROM cases WHERE number IN (SELECT value FROM "
        "(SELECT json_group_array(number) AS numbers FROM cases "
        f"GROUP BY admitted, {FIRST} HAVING count(*) > 1), "
        "json_each(numbers)) ORDER BY number"
    )
    stays = ((n, same_patient.Stay(day, label, json.loads(text))) for n, day, label, text in rows)
    return same_patient.pair_likely_duplicates(stays, count)


def _pair_unlinked_consultations(db: Connection) -> Iterator[Pair]:
    """Pair a bedside case that has no row yet with the one row of its site, day, age and sex."""
    where = "prediction NOT NULL AND number NOT IN (SELECT case_number FROM aliases)"
    seen = store.read_cases(db, where, [], "id")
    where = "prediction IS NULL AND admitted IN (SELECT value FROM json_each(?))"
    days, rows = json.dumps([case.admitted for case in seen]), defaultdict(list)
    for row in store.read_cases(db, where, [days], "id") if seen else ():
        rows[row.admitted, *map(row.answers.get, same_patient.WHO)].append(row)
    for case in seen:
        who = [case.answers.get(name) for name in same_patient.WHO]
        alike = [
            row.number
            for row in rows[case.admitted, *who]
            if case.site in (None, row.site)
            and same_patient.do_diagnoses_agree(case.diagnosis, row.diagnosis)
        ]
        if all(who) and len(alike) == 1:
            yield max(case.number, *alike), min(case.number, *alike)


def refuse_twin_sites(
    db: Connection, last_case: int, matched: Collection[int], copies: list[Pair]
) -> None:
    """Raise TwinSitesError if the cases after `last_case` repeat another site's patients.

    They do if at least half of either side, over the new cases' period, is on the other. One
    patient may have been moved between two hospitals, and so counts only for a site that is new.
    """
    query = "SELECT site, count(*), min(admitted), max(admitted) FROM cases WHERE site NOT NULL"
    old_sites = {
        site for site, *_ in db.execute(f"{query} AND number <= ? GROUP BY 1", [last_case])
    }
    new_sites = db.execute(f"{query} AND number > ? GROUP BY 1", [last_case]).fetchall()
    if not old_sites or len(old_sites | {site for site, *_ in new_sites}) < 2:
        return
    rows = db.execute(
        f"SELECT number, site, id, {FIRST}, admitted, diagnosis, answers FROM cases "
        "WHERE prediction IS NULL AND site NOT NULL "
        "AND number NOT IN (SELECT value FROM json_each(?)) ORDER BY number DESC",
        [json.dumps(list(matched))],
    )
    # An id says much by itself, but the findings must single one case out of the new ones.
    added = sum(count for _, count, *_ in new_sites)
    needed = same_patient.BITS["age"], log2(added + 1) + same_patient.DAY_BITS
    copied, sites = {old: new for new, old in copies}, {}
    new: dict[object, tuple[str, list[str]]] = {}
    days, shared = defaultdict(list), Counter[tuple[str, str]]()
    for number, site, own_id, first, *stay in rows:  # the new cases come first
        keys = (same_patient.find_record_number(own_id), stay[0]), (first, stay[0])
        if number > last_case:
            sites[number] = site
            new |= dict.fromkeys(keys, (site, stay))
            continue
        days[site].append(stay[0])
        twins = {sites.get(copied.get(number, 0))} | {
            new[key][0]
            for key, bits in zip(keys, needed, strict=True)
            if key in new and _count_shared_bits(stay, new[key][1]) >= bits
        }
        shared.update((site, twin) for twin in twins if twin and twin != site)
    periods = {site: rest for site, *rest in new_sites}
    for (old, site), both in shared.most_common():
        count, start, end = periods[site]
        there = sum(not (day and start) or start <= day <= end for day in days[old])
        if 2 * both >= min(count, there) and both > (site in old_sites):
            raise TwinSitesError(old, site, min(both, count))


def _count_shared_bits(*stays: list[str]) -> float:
    one, other = (same_patient.Stay(day, label, json.loads(text)) for day, label, text in stays)
    return same_patient.count_shared_bits(one, other)


def find_copies(
    db: Connection, last_case: int, matched: Collection[int], missing: Collection[int]
) -> list[Pair]:
    """Pair the cases after `last_case` with identical earlier ones that their file lacks.

    Cases with few findings are alike by chance. So they count only if the day is the same and the
    earlier one has the same id or is `missing`, or if most of a batch is there again.
    """
    query = f"SELECT number, id, answers, diagnosis, admitted, {store.BATCH} FROM cases"
    new, count = defaultdict(list), 0
    for row in db.execute(f"{query} WHERE number > ? AND prediction IS NULL", [last_case]):
        new[hash(row[2])].append((*row[:2], *row[3:5]))
        count += 1
    pairs, sizes = [], Counter[str]()
    rows = db.execute(f"{query} WHERE number <= ?", [last_case if new else 0])
    for number, own_id, answers, diagnosis, day, batch in rows:
        sizes[batch] += 1
        if number in matched or not (alike := new.get(hash(answers))):
            continue
        # Only the last few are tried, so that thousands of sparse cases take no time.
        for place in range(-1, -min(len(alike), same_patient.MOST_COMPARED) - 1, -1):
            other, its_id, its_diagnosis, its_day = alike[place]
            is_possible = day in (None, its_day) or not its_day
            if is_possible and same_patient.do_diagnoses_agree(diagnosis, its_diagnosis):
                is_sure = day and day == its_day and (own_id == its_id or number in missing)
                pairs.append(((other, number), batch, is_sure))
                del alike[place]
                break
    found = Counter(batch for _, batch, _ in pairs)
    copied = {batch for batch, n in found.items() if n >= max(MOST_OF_A_BATCH * sizes[batch], 2)}
    if 3 * sum(found[batch] for batch in copied) < count:
        copied = set()
    return [pair for pair, batch, is_sure in pairs if is_sure or batch in copied]
