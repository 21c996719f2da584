"""Tables the scored cases' findings in clinical words. Only recorded answers are counted."""

import numpy as np

from microstroke.auditing.audit import Audit
from microstroke.auditing.statistics import FEWEST
from microstroke.blocks import Grid
from microstroke.knowledge.cases import UNKNOWN, Codes
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.knowledge.wording import capitalize
from microstroke.reports.figure_words import format_count_of, format_share


def tabulate_case_mix(audit: Audit) -> Grid:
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
                rows.append((capitalize(label), known, *cells))
    sizes = (f"{name} ({np.count_nonzero(members):,})" for name, members in groups.items())
    return Grid(("finding", "recorded", *sizes), rows)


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
            lines.append([label, *(format_count_of(*own) or "not recorded" for own in counts)])
    return lines


def _describe_numbers(finding: Finding, codes: Codes) -> str:
    if len(codes) < FEWEST:  # their median would be one patient's own value
        return f"recorded in {len(codes)}" if len(codes) else "not recorded"
    quartiles = np.quantile(codes, [0.25, 0.5, 0.75], method="nearest").tolist()
    low, middle, high = map(finding.write, quartiles)
    return f"{middle} ({low}-{high})"
