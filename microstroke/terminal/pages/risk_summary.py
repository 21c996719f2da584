"""The risks of a whole table, on one screen."""

from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.knowledge.risk import HORIZON
from microstroke.reports.table_words import first_faults, flow_line, names_that_fit, titled
from microstroke.risks.table import RiskTable
from microstroke.terminal.pages.risk import risk_words

REASONS_ON_SCREEN = 4


def risk_summary(result: RiskTable, written: bool) -> RenderableType:
    table, parts = result.table, [flow_line(result.table.flow, "assessed")]
    for name, equation in result.knowledge.risk.equations.items():
        summary = result.summary[name]
        outcome = f"wider outcome: {equation.wider_outcome}" if equation.wider_outcome else "stroke"
        mean = summary[f"mean_risk_{HORIZON}y"]
        words = (
            f"mean {HORIZON}-year risk {risk_words(mean)} in {summary['scored']:,}" if mean else ""
        )
        parts.append(titled(f"{equation.label} ({outcome}): ", words or "no numbers"))
        reasons = list(summary["reasons"].items())
        parts += [Text(f"  {count:>7,}  {why}") for why, count in reasons[:REASONS_ON_SCREEN]]
        if rest := sum(count for _, count in reasons[REASONS_ON_SCREEN:]):
            parts.append(Text(f"  {rest:>7,}  for other reasons"))
    hint = "" if written else "Each row's risks: add --cases OUT.csv. "
    return Group(
        *parts,
        *first_faults(table.faults),
        *names_that_fit(f"Unused columns ({len(table.unused_columns)}): ", table.unused_columns),
        *(titled("Note: ", note) for note in [*result.notes, *table.layout.notes]),
        Text(f"{hint}From {result.knowledge}.", "dim"),
    )
