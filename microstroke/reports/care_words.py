"""Words an audit of care once, for the terminal, the web page and the report to draw."""

from collections.abc import Mapping

from microstroke.auditing.inputs import is_registry
from microstroke.auditing.statistics import Estimate
from microstroke.blocks import Grid, Text
from microstroke.care.audit import CareAudit
from microstroke.care.measures import NO_REASON, NOTHING_RECORDED, IntervalFigures
from microstroke.knowledge.care import RATE, SITE
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.timeline import ARRIVAL, REASON
from microstroke.reports.figure_words import add_up_rows, format_count_of, format_share
from microstroke.reports.summary import describe_selection

NOTHING = "\u2013"
PLAIN_REASONS = {
    NO_REASON: "no reason recorded",
    NOTHING_RECORDED: "neither needle nor reason recorded",
}
NO_AWARD = "These figures are not the scheme's own, and earn no award."


def describe_scheme(audit: CareAudit) -> str:
    is_plain = audit.scheme.name.lower() == next(iter(audit.knowledge.care.schemes))
    return f"{audit.scheme.title}." + ("" if is_plain else f" {NO_AWARD}")


def describe_rows(audit: CareAudit) -> str:
    flow = audit.table.flow
    if flow.read == audit.scored:
        return f"{flow.read:,} read, none set aside"
    return add_up_rows(flow, "patients")


def describe_inputs(audit: CareAudit) -> str:
    has_clocks = audit.table.times.moments and not is_registry(audit.table)
    clocks = f"clocks in {audit.time_zone}" if has_clocks else ""
    return describe_selection(audit, clocks, str(audit.knowledge))


def tabulate_intervals(audit: CareAudit) -> Grid:
    """Return a row for each interval, and one more for each further limit of the scheme's."""
    grid = Grid(("minutes", "n", "median (quartiles)", "target", "within (95% interval)"))
    for name, own in audit.overall.intervals.items():
        start = [_label(audit, name), f"{own.n:,}", format_quartiles(own)]
        for limit, share in list(own.shares.items())[: None if own.share.n else 1]:
            grid.add_row(*start, f"{limit:g}", format_within(share))
            start = ["", "", ""]
    return grid


def _tabulate_groups(audit: CareAudit) -> Grid:
    """Return a row for each group and measure, without the measures that count nobody."""
    grid = Grid(("", "", "median (quartiles)", "within target"), title=f"By {audit.by}")
    for group, figures in audit.subgroups.items():
        own = [
            [_label(audit, name), format_quartiles(interval), format_within(interval.share)]
            for name, interval in figures.intervals.items()
            if interval.share.n
        ]
        if figures.thrombolysis.share.n:
            own.append(["thrombolysed", "", format_within(figures.thrombolysis.share)])
        for number, line in enumerate(own or [["nothing recorded", "", ""]]):
            grid.add_row("" if number else group, *line)
    return grid


def list_grids(audit: CareAudit) -> list[Grid]:
    return [tabulate_intervals(audit), *([_tabulate_groups(audit)] if audit.by else [])]


def describe_thrombolysis(audit: CareAudit) -> list[Text]:
    """Give the rate, and the reasons of those who were not treated, the commonest first."""
    rate, finding = audit.overall.thrombolysis, audit.knowledge.questionnaire.findings[REASON]
    labels = PLAIN_REASONS | (finding.options if isinstance(finding, Choice) else {})
    treated = format_within(rate.share) if rate.share.n else "not recorded"
    facts = [Text(treated, title="Thrombolysed")]
    if rate.reasons:
        reasons = {labels.get(name, name): count for name, count in rate.reasons.items()}
        facts.append(Text(_list_counts(reasons), title="Not thrombolysed"))
    return facts


def list_left_out(audit: CareAudit) -> list[Text]:
    """Say whom each measure leaves out, and who missed a target for want of a time."""
    facts, overall = [], audit.overall
    for name, own in overall.intervals.items():
        parts = [_list_counts(own.left_out)] if own.left_out and _is_recorded(audit, name) else []
        if untimed := own.share.n - own.n:
            parts.append(f"{untimed:,} without a usable time, who count as over the target")
        facts += [Text("; ".join(parts), title=_label(audit, name))] if parts else []
    left_out = overall.thrombolysis.left_out
    return facts + ([Text(_list_counts(left_out), title=RATE)] if left_out else [])


def list_notes(audit: CareAudit) -> list[str]:
    """List what a reader must know of the definitions in use, and of how the table was read."""
    notes, borrowed, own_targets = [], [], []
    for name, own in audit.scheme.definitions.items():
        if not audit.overall.shares[name].n:
            continue
        label = _label(audit, name)
        if own.target_from == SITE:
            own_targets.append(label)
        elif own.target_from != audit.scheme.name:
            borrowed.append(label if own.scheme != audit.scheme.name else f"the target for {label}")
        if own.provenance.how:
            mark = " (partly recalled)" if own.provenance.basis == "estimated" else ""
            notes.append(f"{label.capitalize()}{mark}: {own.provenance.how}")
    if absent := [_label(audit, name) for name in audit.measures if not _is_recorded(audit, name)]:
        notes.append(f"No times were found for {', '.join(absent)}.")
    if audit.table.times.moments and ARRIVAL not in audit.table.times.moments:
        notes.append(f"No time of the door was found, such as a column named {ARRIVAL}.")
    if own_targets:
        notes.append(f"The site file sets the target for {', '.join(own_targets)}.")
    if borrowed:
        notes.append(f"Not from this scheme, but from the plain one: {', '.join(borrowed)}.")
    if audit.unrecorded:
        names = ", ".join(audit.unrecorded)
        notes.append(f"Recorded for no patient, so nobody was left out by it: {names}.")
    return [*notes, *audit.table.notes]


def list_sources(audit: CareAudit) -> list[str]:
    """List the scheme's sources, each after the measures that it defines."""
    cited: dict[str, list[str]] = {}
    for name, own in audit.scheme.definitions.items():
        cited.setdefault(own.provenance.source, []).append(_label(audit, name))
    return [f"{', '.join(own)}: {audit.knowledge.sources[key]}" for key, own in cited.items()]


def format_quartiles(figures: IntervalFigures) -> str:
    if not figures.n:
        return NOTHING
    lower, median, upper = map(format_minutes, figures.quartiles)
    return f"{median} ({lower}-{upper})" if figures.n > 1 else median


def format_minutes(minutes: float) -> str:
    """Write minutes to a tenth at most, so that 60.5 does not look like 60."""
    return f"{round(minutes, 1):g}"


def format_within(share: Estimate) -> str:
    """Write a share's counts and, unless they are few, its percentage with its interval."""
    if share.low is None or share.high is None:
        return format_count_of(share.count or 0, share.n) or NOTHING
    percent = format_share(share.count or 0, share.n)
    return f"{share.count:,}/{share.n:,} = {percent} ({100 * share.low:.0f}-{100 * share.high:.0f})"


def _label(audit: CareAudit, name: str) -> str:
    return audit.measures[name].interval.label if name in audit.measures else name


def _is_recorded(audit: CareAudit, name: str) -> bool:
    return bool(audit.measures[name].happened.any())


def _list_counts(counts: Mapping[str, int]) -> str:
    return "; ".join(f"{counts[why]:,} {why}" for why in sorted(counts, key=lambda w: -counts[w]))
