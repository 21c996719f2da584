"""Shows what `learn` would change, and whether it helps."""

from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.auditing.statistics import FEWEST
from microstroke.knowledge.stroke_types import TYPES, format_type
from microstroke.learning.proposal import FOLDS, Proposal
from microstroke.reports.figure_words import format_interval
from microstroke.terminal.console import make_grid
from microstroke.terminal.pages.audit import draw_opening


def draw_proposal(proposal: Proposal) -> RenderableType:
    shares = make_grid("share of", *map(format_type, TYPES))
    for prior in (proposal.audit.setting.prior, proposal.after.prior):
        shares.add_row(prior.name, *(f"{share:.0%}" for share in prior.shares))
    changes = make_grid("largest changes", "in", "shipped", "learned")
    unrecorded = proposal.audit.uncovered_findings
    indirect = [change["finding"] for change in proposal.changes if change["finding"] in unrecorded]
    for change in (own for own in proposal.changes if own["finding"] not in indirect):
        form = "{:.1f}" if change["value"] == "mean" else "{:.0%}"
        pair = (form.format(change[key]) for key in ("before", "after"))
        changes.add_row(
            f"{change['finding']}: {change['value']}", format_type(change["type"]), *pair
        )

    checks = make_grid(f"{FOLDS}-fold cross-validation", "learned minus shipped")
    titles = {
        "own_level_log_loss": "log loss (lower is better)",
        "overall_accuracy": "overall accuracy",
        "bleed_auc": "bleed AUC",
    }
    for name, title in titles.items():
        checks.add_row(title, format_interval(proposal.differences[name], 3))
    for name, (before, after) in proposal.missed_bleeds.items():
        checks.add_row(
            f"bleeds missed {name.replace('_', ' ')}",
            f"{after - before:+,} ({before:,} to {after:,})",
        )
    return Group(
        *draw_opening(proposal.audit, in_full=True),
        Text(),
        shares,
        Text(),
        changes,
        *_describe_indirect_changes(indirect),
        *_describe_omissions(proposal),
        *_describe_capping(proposal.capped),
        Text(),
        checks,
        Text(),
    )


def _describe_indirect_changes(findings: list[str]) -> list[Text]:
    words = "Not recorded, but moved by the findings that they go with"
    return [Text(f"{words}: {', '.join(findings)}.")] if findings else []


def _describe_omissions(proposal: Proposal) -> list[Text]:
    """Say what was not learned. All that concerns only a few cases shares one line."""
    lines = [
        f"  {name} (n = {entry['cases']:,}): {entry['reason']}"
        for name, entry in proposal.not_counted.items()
        if entry["cases"] >= FEWEST
    ]
    if lines:
        lines.insert(0, "Not counted, because counting only some answers gives false frequencies:")
    lines += [
        f"The share of {format_type(name)} is not learned from sources that hold next to none "
        f"(n = {count:,})."
        for name, count in proposal.unrecordable_types.items()
        if count >= FEWEST
    ]
    if (count := proposal.coarsely_labelled) >= FEWEST:
        lines.append(
            "Where a source does not name every type, its cases count toward the shares only as "
            f"infarcts or bleeds (n = {count:,})."
        )
    counts = [count, *proposal.unrecordable_types.values()]
    counts += [entry["cases"] for entry in proposal.not_counted.values()]
    if any(0 < own < FEWEST for own in counts):
        lines.append("A few cases from small sources count only in part; --json says which parts.")
    if count := proposal.identical_cases:
        lines.append(
            f"Cases identical to another (n = {count:,}) were tested together with it. That may be "
            "chance, but if they were imported twice, delete the copies."
        )
    return [Text("\n" + "\n".join(lines))] if lines else []


def _describe_capping(signs: list[str]) -> list[Text]:
    if not signs:
        return []
    return [
        Text(
            f"\nCapped: {', '.join(signs)}. Your cases would let these signs of bleeding count "
            "against a bleed, which is never learned. Check how they were recorded."
        )
    ]
