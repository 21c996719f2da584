"""Audits the care in a table or the registry, by the site file's scheme and targets."""

from collections.abc import Callable
from dataclasses import replace

from microstroke.auditing.audit import Audit
from microstroke.auditing.inputs import choose_dates
from microstroke.care.audit import NO_TIMES, CareAudit, audit_care_table
from microstroke.care.inputs import read_for_care, read_registry_for_care
from microstroke.errors import InputError
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.base import load_knowledge
from microstroke.workspace.audits import USUAL, AuditOptions, Watch, follow_renames, watch_nothing
from microstroke.workspace.setup import add_site

NO_PAGE = "The report has no page on care"


def audit_care(
    file: TableFile | None, options: AuditOptions = USUAL, watch: Watch = watch_nothing
) -> CareAudit:
    """Audit the care in a file or, without one, in the registry."""
    knowledge = add_site(load_knowledge(options.knowledge), options.site_file)
    scheme = knowledge.care.choose_scheme(knowledge.site, options.scheme)
    by, period, strict = options.by, options.period, options.strict
    with watch("Reading the times") as progress:
        if file is None:
            table = read_registry_for_care(knowledge, scheme, by, progress)
        else:
            dates = choose_dates(options.date_order, period, by, options.reads_dates or strict)
            table = read_for_care(file, knowledge, scheme, options.profile, by, dates, progress)
    table, site = follow_renames(table, options.site)
    return audit_care_table(
        table, knowledge, scheme, by=by, strict=strict, period=period, site=site
    )


def add_care(
    audit: Audit, reopen: Callable[[], TableFile] | None, options: AuditOptions
) -> tuple[CareAudit | None, str]:
    """Audit the care for an audit's report, if there are times; or say why they cannot be used.

    A file is read anew, because the care counts other rows than the odds do.
    """
    if reopen and not audit.table.has_times:
        return None, ""
    order = audit.table.reading.date_order or options.date_order
    try:
        care = audit_care(
            reopen() if reopen else None,
            replace(options, by=None, strict=False, reads_dates=True, date_order=order),
        )
    except InputError as error:
        if error.field == "scheme":
            raise
        return None, "" if error.field == NO_TIMES else f"{NO_PAGE}: {error}"
    if care.has_times:
        return care, ""
    is_faulty = care.faults["column"].is_in(list(care.table.times.columns.values())).any()
    return (
        None,
        f"{NO_PAGE}: no time can be used, and `audit --care` says why." if is_faulty else "",
    )
