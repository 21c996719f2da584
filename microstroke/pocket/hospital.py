"""Gathers what is the hospital's own: its knowledge, prior, site file and learned tables."""

import json
from collections import defaultdict
from pathlib import Path

from microstroke.document import MOST_BYTES, read_document, write_json
from microstroke.files import LEARNED, SITE, find_data_folder, read_bytes, read_text
from microstroke.frozen import frozen
from microstroke.knowledge.base import SEALED, Knowledge, load_knowledge
from microstroke.knowledge.folder import DOCUMENTS, LESSONS, PRACTICE, VOCABULARY
from microstroke.knowledge.learned import MOMENTS, LearnedCounts, add_learned_counts
from microstroke.learning import learned_tables
from microstroke.pocket.archive import Files
from microstroke.settings import has_remembered_prior, read_glucose_unit
from microstroke.tutor.lessons import list_lesson_files, read_lesson
from microstroke.workspace.setup import add_site, choose_prior

FEWEST_IN_A_ROW = 5


@frozen
class Hospital:
    """What a device starts with. `files` holds it as `browser.Application` reads it."""

    knowledge: Knowledge
    prior_name: str | None  # without one, each device asks for the region
    blanked_rows: int  # of the learned tables
    files: Files
    knowledge_files: Files  # they take the place of the shipped ones


def gather_hospital(folder: Path | None, prior_name: str | None, site: Path | None) -> Hospital:
    """Check and collect everything. Unlike at the bedside, any fault in it is an error."""
    knowledge, files, blanked_rows = load_knowledge(folder), {}, 0
    knowledge_files = _seal_knowledge(knowledge)
    if version := learned_tables.add_learned_tables(knowledge).learned:
        name = f"{LEARNED}/{version}.json"
        counts = json.loads(read_bytes(find_data_folder() / name, learned_tables.MOST_BYTES))
        blanked_rows = sum(map(_blank_small_rows, counts["tables"].values()))
        files[f"data/{name}"] = json.dumps(counts).encode()
        del counts["format"]
        knowledge = add_learned_counts(knowledge, LearnedCounts(**counts))
    knowledge = add_site(knowledge, site)
    if (site := site or find_data_folder() / SITE).exists():
        files[f"data/{SITE}"] = write_json(read_document(site)).encode()  # without its comments
    prior = choose_prior(knowledge, prior_name)
    for path in list_lesson_files(knowledge).values():
        read_lesson(path, knowledge, prior)
    chosen = prior.name if prior_name or has_remembered_prior() else None
    choices = {"prior": chosen, "glucose_unit": read_glucose_unit(knowledge)}
    files["choices.json"] = json.dumps(choices).encode()
    return Hospital(knowledge, chosen, blanked_rows, files, knowledge_files)


def _seal_knowledge(knowledge: Knowledge) -> Files:
    """Write the knowledge with its edits made, as JSON: a browser has only the slow YAML parser."""
    names = (*DOCUMENTS, PRACTICE, VOCABULARY)
    texts = {f"{name}.yaml": write_json(knowledge.document(name)) for name in names}
    for path in list_lesson_files(knowledge).values():
        texts[f"{LESSONS}/{path.name}"] = read_text(path, MOST_BYTES)
    identity = {key: getattr(knowledge, key) for key in ("hash", "shipped_version", "local_edits")}
    texts[SEALED] = json.dumps(identity)
    return {name: text.encode() for name, text in texts.items()}


def _blank_small_rows(cells: dict[str, float]) -> int:
    """Zero the rows that count so few cases that they could show one, and return how many."""
    sizes: dict[str, float] = defaultdict(float)
    for cell, amount in cells.items():
        row, _, value = cell.rpartition("/")
        if value not in MOMENTS[1:]:
            sizes[row] += amount
    small = {row for row, size in sizes.items() if round(size, 2) < FEWEST_IN_A_ROW}
    blanked = [cell for cell in cells if cells[cell] and cell.rpartition("/")[0] in small]
    cells |= dict.fromkeys(blanked, 0.0)
    return len({cell.rpartition("/")[0] for cell in blanked})
