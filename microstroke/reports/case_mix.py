"""Tables the scored cases' findings in clinical words. Only recorded answers are counted."""

import numpy as np

from microstroke.auditing.audit import Audit
from microstroke.auditing.statistics import FEWEST
from microstroke.knowledge.cases import UNKNOWN, Cases, Codes, Mask
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.reports.committee import format_share

MOST_SITES_IN_A_TABLE = 8

Table = tuple[list[str], list[list[str]]]  # the headings, and rows that start with their label


def tabulate_case_mix(audit: Audit) -> Table:
    """Return a row for each recorded finding or option: in all cases, in bleeds and in infarcts."""
    bleeds = audit.replay.is_bleed
    groups = {"all": np.ones_like(bleeds)}
    if 0 < np.count_nonzero(bleeds) < audit.scored:
        groups |= {"bleeds": bleeds, "infarcts": ~bleeds}
    rows = []
    for name, finding in audit.setting.knowledge.questionnaire.findings.items():
        if recorded := int(np.count_nonzero(codes := audit.cases[name])):
            own = [codes[members & (codes != UNKNOWN)] for members in groups.values()]
            lines = _describe_finding(finding, own, is_whole=recorded == audit.scored)
            for number, (label, *cells) in enumerate(lines):
                known = "" if number else format_share(recorded, audit.scored)
                rows.append([format_label(label), known, *cells])
    sizes = (f"{name} ({np.count_nonzero(members):,})" for name, members in groups.items())
    return ["finding", "recorded", *sizes], rows


def tabulate_recording_by_site(audit: Audit, cases: Cases, names: list[str]) -> Table | None:
    """Return how often each of a few sites recorded these findings."""
    sites = sorted(audit.sites.counts().keys() - {""}) if audit.sites else []
    if not (audit.sites and 1 < len(sites) <= MOST_SITES_IN_A_TABLE):
        return None
    members: list[Mask] = [audit.sites.where(site.__eq__) for site in sites]
    findings = audit.setting.knowledge.questionnaire.findings
    rows = [
        [format_label(findings[name].label)]
        + [format_share(int(np.count_nonzero(cases[name][own])), int(own.sum())) for own in members]
        for name in names
    ]
    return ["finding", *sites], rows


def format_label(label: str) -> str:
    return label[:1].upper() + label[1:]


def _describe_finding(finding: Finding, groups: list[Codes], is_whole: bool) -> list[list[str]]:
    if not isinstance(finding, Choice):
        unit = f", {finding.unit}" if isinstance(finding, Measure) and finding.unit else ""
        return [[finding.label + unit, *(_describe_numbers(finding, own) for own in groups)]]
    given = np.flatnonzero(np.bincount(groups[0])).tolist()
    # Where only one answer is ever written down, the blanks may be the other, or may not.
    is_one_sided = len(given) == 1 and not is_whole
    lines = []
    for code in [finding.read("yes")] if finding.is_yes_no and not is_one_sided else given:
        answer = " or ".join(finding.options[option] for option in finding.write(code).split("|"))
        label = finding.label if answer == "yes" else f"{finding.label}: {answer}"
        counts = [(int(np.count_nonzero(own == code)), len(own)) for own in groups]
        if is_one_sided:
            lines.append([f"{label} (no other answer recorded)", *(f"{c:,}" for c, _ in counts)])
        else:
            lines.append([label, *(_describe_count(count, n) for count, n in counts)])
    return lines


def _describe_count(count: int, n: int) -> str:
    if n < FEWEST:
        return f"{count}/{n}" if n else "not recorded"
    return f"{count:,}/{n:,} ({format_share(count, n)})"


def _describe_numbers(finding: Finding, codes: Codes) -> str:
    if len(codes) < FEWEST:  # their median would be one patient's own value
        return f"recorded in {len(codes)}" if len(codes) else "not recorded"
    quartiles = np.quantile(codes, [0.25, 0.5, 0.75], method="nearest").tolist()
    low, middle, high = map(finding.write, quartiles)
    return f"{middle} ({low}-{high})"
