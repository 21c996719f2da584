"""Audits a table or the registry with the data folder's prior and learned tables.

The cases that those tables learned from would flatter the figures. In the registry they are
cross-validated, and in a file they are left out.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from microstroke.auditing.audit import Audit, audit_table
from microstroke.auditing.inputs import choose_dates, is_registry, read_for_audit
from microstroke.auditing.periods import ALL_TIME, Period
from microstroke.auditing.sites import rename_sites
from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.flow import Stops
from microstroke.file_formats.columns import Progress
from microstroke.file_formats.table_file import TableFile
from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge, load_knowledge
from microstroke.knowledge.cases import Mask
from microstroke.knowledge.priors import Prior
from microstroke.learning.fingerprints import recognize_cases
from microstroke.learning.learned_tables import read_fingerprints
from microstroke.workspace.setup import choose_prior, open_knowledge

# Given the name of a long task, it opens a place to report that task's progress.
Watch = Callable[[str], AbstractContextManager[Progress]]


def watch_nothing(task: str) -> AbstractContextManager[Progress]:
    return nullcontext(lambda done, total: None)


@frozen
class AuditOptions:
    """Says how to audit. The names are the library's keywords."""

    profile: str | None = None
    prior: str | None = None
    knowledge: Path | None = None
    against: Path | None = None
    learned: bool = True  # without the learned tables, the cases that taught them are scored too
    bleed_excluded: bool = False
    by: str | None = None
    strict: bool = False
    period: Period = ALL_TIME
    site: str | None = None
    date_order: str = "auto"
    reads_dates: bool = False  # even if neither the period nor `by` needs them, as for a report
    scheme: str | None = None  # of the care measures; without one, the site file's
    site_file: Path | None = None  # in place of the data folder's


USUAL = AuditOptions()


def follow_renames(table: CaseTable, site: str | None) -> tuple[CaseTable, str | None]:
    """Give today's names to a table's sites and the one asked for, so a former name finds all."""
    if site is None:
        return table, None
    from microstroke.registry.database import open_registry
    from microstroke.registry.store import SiteNames

    with open_registry() as db:
        names = SiteNames(db)
    return rename_sites(table, names.follow), names.follow(site)


def audit_file(
    file: TableFile, options: AuditOptions = USUAL, watch: Watch = watch_nothing
) -> Audit:
    """Audit a file or a frame."""
    auditor = _Auditor.open(options)
    return auditor.score(auditor.read(file, watch, Stops()))


def check_reading(
    file: TableFile, options: AuditOptions = USUAL, watch: Watch = watch_nothing
) -> tuple[CaseTable, Stops, Audit | None]:
    """Read a file as far as it is understood, and return the table, its stops and its audit.

    If anything stops it there is no audit, because a half-read table must not be scored.
    """
    auditor, stops = _Auditor.open(options), Stops(goes_on=True)
    table = auditor.read(file, watch, stops)
    with stops:
        audit = auditor.score(table)
        if not stops.causes:
            return audit.table, stops, audit
    return table, stops, None


def audit_registry(options: AuditOptions = USUAL, watch: Watch = watch_nothing) -> Audit:
    """Audit the registry's cases, and also the predictions that were made at the time."""
    from microstroke.auditing.registry_cases import measure_predictions, read_registry
    from microstroke.registry import store
    from microstroke.registry.database import open_registry

    auditor = _Auditor.open(options)
    with watch("Reading") as progress:
        table, stored = read_registry(auditor.knowledge, auditor.against, progress)
    # Under another prior than the learned one, cross-validation would test something else.
    audit = auditor.cross_validate(table, watch) if auditor.prior.replaces else auditor.score(table)
    with open_registry() as db:
        pairs = (store.list_ids(db, pair) for pair in store.list_separated_pairs(db))
        separated = frozenset((one, other) for one, other in pairs)
    return replace(audit, at_the_time=measure_predictions(stored, audit), separated=separated)


@frozen
class _Auditor:
    """Holds what the data folder had when an audit began, whatever is learned meanwhile."""

    options: AuditOptions
    knowledge: Knowledge
    prior: Prior
    against: Knowledge | None

    @classmethod
    def open(cls, options: AuditOptions) -> "_Auditor":
        knowledge = open_knowledge(options.knowledge, options.learned)
        against = load_knowledge(options.against) if options.against else None
        return cls(options, knowledge, choose_prior(knowledge, options.prior), against)

    def read(self, file: TableFile, watch: Watch, stops: Stops) -> CaseTable:
        options = self.options
        profile, by, is_thorough = options.profile, options.by, options.strict or stops.goes_on
        dates = choose_dates(
            options.date_order, options.period, by, options.reads_dates or is_thorough
        )
        with watch("Reading") as progress:
            return read_for_audit(
                file, self.knowledge, profile, by, self.against, progress, stops, dates
            )

    def cross_validate(self, table: CaseTable, watch: Watch) -> Audit:
        """Score the cases that taught the tables as `learn` did, by tables that lack each one."""
        from microstroke.learning.proposal import build_proposal

        learned, shipped = self._find_learned_cases(table), load_knowledge(self.options.knowledge)
        assert learned is not None
        prior, is_excluded = shipped.prior(self.prior.replaces), self.options.bleed_excluded
        taught = audit_table(
            table, shipped, prior, bleed_excluded=is_excluded, learned_from=~learned
        )
        if not taught.scored:
            return self.score(table, learned)
        with watch("Cross-validating") as progress:
            proposal = build_proposal(taught, 0, progress)
        tested = proposal.audit.table.flow.kept
        audit = self.score(table, learned & ~tested)
        return replace(audit, held_out=(tested, proposal.cross_validated))

    def score(self, table: CaseTable, left_out: Mask | None = None) -> Audit:
        table, site = follow_renames(table, self.options.site)
        return audit_table(
            table,
            self.knowledge,
            self.prior,
            bleed_excluded=self.options.bleed_excluded,
            by=self.options.by,
            against=self.against,
            strict=self.options.strict,
            period=self.options.period,
            site=site,
            learned_from=self._find_learned_cases(table) if left_out is None else left_out,
        )

    def _find_learned_cases(self, table: CaseTable) -> Mask | None:
        if self.knowledge.learned is None:
            return None
        learned = read_fingerprints(self.knowledge.learned)
        found = recognize_cases(
            learned, self.knowledge, table.own_ids, table.cases, is_registry(table)
        )
        if is_registry(table) and not table.ids.equals(table.own_ids):
            # One that has gained its record number since was learned under its name.
            found |= recognize_cases(learned, self.knowledge, table.ids, table.cases, True)
        return found
