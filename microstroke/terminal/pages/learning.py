"""Lays out what `learn` would change, and whether it helps."""

from collections.abc import Iterator

from microstroke.auditing.statistics import FEWEST
from microstroke.blocks import Block, Grid, Text
from microstroke.knowledge.stroke_types import TYPES, format_type
from microstroke.learning.proposal import FOLDS, Proposal
from microstroke.reports.figure_words import format_interval
from microstroke.terminal.pages.audit import lay_out_opening

CHECKS = {
    "own_level_log_loss": "log loss (lower is better)",
    "overall_accuracy": "overall accuracy",
    "bleed_auc": "bleed AUC",
}


def lay_out_learning(proposal: Proposal) -> Iterator[Block]:
    yield from lay_out_opening(proposal.audit, in_full=True)
    shares = Grid(("share of", *map(format_type, TYPES)))
    for prior in (proposal.audit.setting.prior, proposal.after.prior):
        shares.add_row(prior.name, *(f"{share:.0%}" for share in prior.shares))
    yield from (Text(), shares, Text(), *_list_changes(proposal))
    if omissions := _describe_omissions(proposal):
        yield from map(Text, ["", *omissions])
    if proposal.capped:
        yield Text(
            f"\nCapped: {', '.join(proposal.capped)}. Your cases would let these signs of bleeding "
            "count against a bleed, which is never learned. Check how they were recorded."
        )
    checks = Grid((f"{FOLDS}-fold cross-validation", "learned minus shipped"))
    for name, title in CHECKS.items():
        checks.add_row(title, format_interval(proposal.differences[name], 3))
    for name, (before, after) in proposal.missed_bleeds.items():
        change = f"{after - before:+,} ({before:,} to {after:,})"
        checks.add_row(f"bleeds missed {name.replace('_', ' ')}", change)
    yield from (Text(), checks, Text())


def _list_changes(proposal: Proposal) -> Iterator[Block]:
    grid, indirect = Grid(("largest changes", "in", "shipped", "learned")), []
    for change in proposal.changes:
        name, value = change["finding"], change["value"]
        pair = (format(change[k], ".1f" if value == "mean" else ".0%") for k in ("before", "after"))
        if name in proposal.audit.uncovered_findings:
            indirect.append(name)
        else:
            grid.add_row(f"{name}: {value}", format_type(change["type"]), *pair)
    yield grid
    if indirect:
        words = "Not recorded, but moved by the findings that they go with"
        yield Text(f"{words}: {', '.join(indirect)}.")


def _describe_omissions(proposal: Proposal) -> list[str]:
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
    return lines
