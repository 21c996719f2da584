"""Offers the library's entry points. They use only what they are passed, never the data folder."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache, lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from microstroke.case_file import IGNORED_KEYS
from microstroke.document import MOST_BYTES
from microstroke.errors import InputError
from microstroke.file_formats.table_file import TableFile, is_frame, write_value
from microstroke.files import read_bytes
from microstroke.inference.assessment import Assessment as Assessment
from microstroke.inference.assessment import assess
from microstroke.knowledge.base import Knowledge, load_knowledge
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.folder import VOCABULARY, list_files
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.patient.clock import read_clock
from microstroke.result import Result

if TYPE_CHECKING:
    from microstroke.auditing.audit import Audit
    from microstroke.care.audit import CareAudit
    from microstroke.lines.reading import LineReading
    from microstroke.risks.person import Risk
    from microstroke.studying.study import Study

FOLDERS_KEPT = 8


class Findings(Protocol):
    """Stands for one patient's answers by name: a mapping, or a row of a pandas frame."""

    def items(self) -> Iterable[tuple[object, object]]: ...


class Frame(Protocol):
    """Stands for a pandas or polars DataFrame, or a polars LazyFrame."""

    @property
    def columns(self) -> Any: ...


SameFrame = TypeVar("SameFrame", bound=Frame)
KnowledgeOrFolder = Knowledge | str | PathLike[str] | None


def diagnose(
    findings: Findings,
    *,
    prior: str | None = None,
    knowledge: KnowledgeOrFolder = None,
    bleed_excluded: bool = False,
) -> Result:
    """Assess one adult with a stroke. Values are text, numbers, booleans, or missing (unknown).

    Raises InputError for an unknown finding or an impossible value.
    """
    if is_frame(findings):
        raise InputError("diagnose takes one patient; for a frame, call microstroke.diagnose_table")
    base = _find_knowledge(knowledge)
    answers = _read_answers(base.questionnaire, findings)
    return Result.of(assess(base, base.prior(prior), answers, bleed_excluded))


def read_line(text: str, *, knowledge: KnowledgeOrFolder = None) -> "LineReading":
    """Read a line of shorthand or dictation as `findings`, and list what is `not_understood`.

    Raises InputError only for a line of more than 2,000 characters, or one that is no text.
    """
    from microstroke.lines import reading

    if not isinstance(text, str):
        raise InputError(f"expected a line of text, not {type(text).__name__}")
    return reading.read_line(text, _find_knowledge(knowledge), read_clock())


def diagnose_table(
    frame: SameFrame,
    *,
    prior: str | None = None,
    knowledge: KnowledgeOrFolder = None,
    bleed_excluded: bool = False,
    profile: str | PathLike[str] | None = None,
) -> SameFrame:
    """Assess each row of a pandas or polars frame as `diagnose` would, and return such a frame.

    It has the columns of `Audit.scored_cases`. Raises InputError if any value cannot be read.
    """
    if not is_frame(frame):
        raise InputError(
            f"diagnose_table takes a pandas or polars frame, not {type(frame).__name__}; "
            "for one patient, call microstroke.diagnose"
        )
    with _pause_collector():
        from microstroke.auditing.replay import Setting
        from microstroke.file_formats.data_frames import convert_like
        from microstroke.whole_frame import diagnose_rows

        base, name = _find_knowledge(knowledge), fspath(profile) if profile else None
    setting = Setting(base, base.prior(prior), bleed_excluded)
    result: SameFrame = convert_like(diagnose_rows(frame, setting, name), frame)
    return result


def audit(
    path: str | PathLike[str] | Frame,
    *,
    profile: str | PathLike[str] | None = None,
    sheet: str | None = None,
    prior: str | None = None,
    knowledge: KnowledgeOrFolder = None,
    bleed_excluded: bool = False,
    by: str | None = None,
    against: KnowledgeOrFolder = None,
    strict: bool = False,
    since: date | str | None = None,
    before: date | str | None = None,
    site: str | None = None,
    date_order: str = "auto",
) -> "Audit":
    """Replay a file or frame of cases, and measure the system against their diagnoses.

    Raises InputError for a table that cannot be read.
    """
    from microstroke.auditing.audit import audit_table
    from microstroke.auditing.inputs import choose_dates, read_for_audit
    from microstroke.auditing.periods import Period

    base, rival = _find_knowledge(knowledge), _find_knowledge(against) if against else None
    name = fspath(profile) if profile else None
    period = Period.parse(since, before)
    dates = choose_dates(date_order, period, by, strict)
    table = read_for_audit(TableFile(path, sheet), base, name, by, rival, dates=dates)
    return audit_table(
        table,
        base,
        base.prior(prior),
        bleed_excluded=bleed_excluded,
        by=by,
        against=rival,
        strict=strict,
        period=period,
        site=site,
    )


def audit_care(
    path: str | PathLike[str] | Frame,
    *,
    scheme: str | None = None,
    profile: str | PathLike[str] | None = None,
    sheet: str | None = None,
    knowledge: KnowledgeOrFolder = None,
    by: str | None = None,
    strict: bool = False,
    since: date | str | None = None,
    before: date | str | None = None,
    site: str | None = None,
    date_order: str = "auto",
) -> "CareAudit":
    """Measure how quickly the patients of a file or frame were scanned and treated.

    Raises InputError for a table that cannot be read, or that has no times.
    """
    from microstroke.auditing.inputs import choose_dates
    from microstroke.auditing.periods import Period
    from microstroke.care.audit import audit_care_table
    from microstroke.care.inputs import read_for_care

    base, period = _find_knowledge(knowledge), Period.parse(since, before)
    chosen, name = base.care.choose_scheme(base.site, scheme), fspath(profile) if profile else None
    dates = choose_dates(date_order, period, by, strict)
    table = read_for_care(TableFile(path, sheet), base, chosen, name, by, dates)
    return audit_care_table(table, base, chosen, by=by, strict=strict, period=period, site=site)


def risk(findings: Findings, *, knowledge: KnowledgeOrFolder = None) -> "Risk":
    """Estimate one person's risk of a first stroke. Values are as for `diagnose`."""
    from microstroke.risks.person import Risk

    base = _find_knowledge(knowledge)
    answers = _read_answers(base.risk.questionnaire, findings)
    base.risk.check(answers)
    return Risk(base, answers)


def study(
    path: str | PathLike[str] | Frame,
    *,
    profile: str | PathLike[str] | None = None,
    sheet: str | None = None,
    prior: str | None = None,
    knowledge: KnowledgeOrFolder = None,
    **design: Any,
) -> "Study":
    """Compare models on a table. `design` takes the fields of `studying.design.Design`."""
    from microstroke.studying.design import Design, require_extra

    require_extra()
    from microstroke.studying.dataset import read_dataset
    from microstroke.studying.study import run_study

    base, plan = _find_knowledge(knowledge), Design(**design)
    chosen, name = base.prior(prior), fspath(profile) if profile else None
    data = read_dataset(path, sheet, name, base, chosen, plan, lambda done, total: None)
    return run_study(data, plan, base, chosen, lambda done, total: None)


@contextmanager
def _pause_collector() -> Iterator[None]:
    """Pause the collector, because importing makes many objects and no garbage."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _read_answers(questionnaire: Questionnaire, findings: Findings) -> Answers:
    if is_frame(findings) or not hasattr(findings, "items"):
        raise InputError(f"expected one patient's findings by name, not {type(findings).__name__}")
    entries = ((str(name), write_value(value)) for name, value in findings.items())
    return questionnaire.read(entry for entry in entries if entry[0].lower() not in IGNORED_KEYS)


def _find_knowledge(given: KnowledgeOrFolder) -> Knowledge:
    if isinstance(given, Knowledge):
        return given
    if not given:
        return _load_shipped()
    # The content decides, as a time of change can miss an edit.
    folder = Path(given).absolute()
    paths = [path for parts in list_files(folder).values() for path in parts]
    paths += folder.glob(f"{VOCABULARY}.yaml")
    return _load_folder(folder, *((path, read_bytes(path, MOST_BYTES)) for path in paths))


@cache
def _load_shipped() -> Knowledge:
    return load_knowledge()


@lru_cache(FOLDERS_KEPT)
def _load_folder(folder: Path, *contents: tuple[Path, bytes]) -> Knowledge:
    return load_knowledge(folder)
