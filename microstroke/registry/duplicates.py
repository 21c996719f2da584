"""Names the stored cases that are likely one stroke twice."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection
from sqlite3 import Connection

from microstroke.cohorts import same_patient
from microstroke.registry import store
from microstroke.registry.matching import MOST_OF_A_BATCH

Pair = tuple[int, int]  # the numbers of a case and of an earlier one


def find_alike_cases(db: Connection) -> list[Pair]:
    """Pair the cases that are too alike for chance."""
    (count,) = db.execute("SELECT count(*) FROM cases").fetchone()
    most = same_patient.count_bits(store.list_stored_findings(db), is_dated=True)
    if most < same_patient.count_needed_bits(count):
        return []
    first = ", ".join(f"'$.{name}'" for name in same_patient.COMPARED_FIRST)
    rows = db.execute(
        "SELECT number, admitted, diagnosis, answers FROM cases WHERE number IN (SELECT value FROM "
        "(SELECT json_group_array(number) AS numbers FROM cases "
        f"GROUP BY admitted, json_extract(answers, {first}) HAVING count(*) > 1), "
        "json_each(numbers)) ORDER BY number"
    )
    stays = ((n, same_patient.Stay(day, label, json.loads(text))) for n, day, label, text in rows)
    return same_patient.pair_likely_duplicates(stays, count)


def find_copies(
    db: Connection, last_case: int, matched: Collection[int], missing: Collection[int]
) -> tuple[list[Pair], tuple[str, str] | None]:
    """Pair the cases after `last_case` with identical earlier ones that their file lacks.

    Cases with few findings are alike by chance. So they count only if the day is the same and the
    earlier one has the same id or is `missing`, or if most of a batch is there again. Also returns
    the old and the new name of a site that seems to have been renamed.
    """
    query = f"SELECT number, id, site, answers, diagnosis, admitted, {store.BATCH} FROM cases"
    new, count = defaultdict(list), 0
    for row in db.execute(f"{query} WHERE number > ? AND prediction IS NULL", [last_case]):
        new[hash(row[3])].append((*row[:3], *row[4:6]))
        count += 1
    pairs, sizes, sites = [], Counter[str](), Counter[tuple[str, str]]()
    rows = db.execute(f"{query} WHERE number <= ?", [last_case if new else 0])
    for number, own_id, site, answers, diagnosis, day, batch in rows:
        sizes[batch] += 1
        if number in matched or not (alike := new.get(hash(answers))):
            continue
        # Only the last few are tried, so that thousands of sparse cases take no time.
        for place in range(-1, -min(len(alike), same_patient.MOST_COMPARED) - 1, -1):
            other, its_id, its_site, its_diagnosis, its_day = alike[place]
            is_possible = day in (None, its_day) or not its_day
            if is_possible and same_patient.do_diagnoses_agree(diagnosis, its_diagnosis):
                is_sure = day and day == its_day and (own_id == its_id or number in missing)
                renamed = (site, its_site) if site and its_site else None
                pairs.append(((other, number), batch, is_sure, renamed))
                del alike[place]
                break
    found = Counter(batch for _, batch, _, _ in pairs)
    copied = {batch for batch, n in found.items() if n >= max(MOST_OF_A_BATCH * sizes[batch], 2)}
    if 3 * sum(found[batch] for batch in copied) < count:
        copied = set()
    sure = [(pair, named) for pair, batch, is_sure, named in pairs if is_sure or batch in copied]
    sites.update(named for _, named in sure if named and named[0] != named[1])
    return [pair for pair, _ in sure], max(sites, key=sites.__getitem__, default=None)
