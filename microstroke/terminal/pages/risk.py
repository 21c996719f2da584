"""Lays out the risk of a future stroke, for one person or for a table."""

import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING

from microstroke.blocks import Text, entitle_each
from microstroke.knowledge.risk import HORIZON
from microstroke.risks.person import EquationResult, Risk

if TYPE_CHECKING:
    from microstroke.risks.table import RiskTable

REASONS_ON_SCREEN = 4
WIDER = "Wider outcomes, not stroke alone"
SCOPE = (
    "These are averages for people like this one in US cohorts. The factors compare people: they "
    "do not say what a treatment would do. A low figure is no comfort for new symptoms."
)


def format_risk(risk: float) -> str:
    if risk < 0.001:
        return "under 0.1%"
    return f"{risk:.1%}" if risk < 0.095 else f"{risk:.0%}"


def lay_out_risk(risk: Risk) -> Iterator[Text]:
    results = list(risk.results.values())
    yield from (Text(f"! {note}", "caution") for note in risk.notes)
    reasons = {result.exclusion for result in results}
    if len(reasons) == 1 and None not in reasons:
        yield from (Text(f"No equation applies. {reasons.pop()}", "strong"), _quote_answers(risk))
        return
    for title, wider in ((f"Risk of a first stroke in {HORIZON} years", False), (WIDER, True)):
        section = [r for r in results if bool(r.equation.wider_outcome) == wider]
        yield from [Text(title, "heading")] if section else []
        yield from (line for result in section for line in _describe_result(result))
    yield from (Text(), _quote_answers(risk), *_list_small_print(risk))


def _quote_answers(risk: Risk) -> Text:
    """Return the answers as they would be typed, so that a mistake is seen and soon put right."""
    written = risk.knowledge.risk.questionnaire.write({n: c for n, c in risk.answers.items() if c})
    command = shlex.join(["microstroke", "risk", *map("=".join, written.items())])
    return Text(f"To change an answer: {command}", "source")


def _describe_result(result: EquationResult) -> Iterator[Text]:
    equation = result.equation
    title = equation.label
    if equation.wider_outcome:
        title += f" ({equation.wider_outcome})"
    if result.risk is None:
        yield Text(f"{title}: no number. {result.reason}")
        return
    yield Text(f"{title}: {format_risk(result.risk)}", "strong")
    longer = [f"over {n} years: {format_risk(r)}" for n, r in result.risks.items() if n != HORIZON]
    drivers = (
        f"x{ratio:.1f} {words}" if ratio > 1 else f"/{1 / ratio:.1f} {words}"
        for words, ratio in result.drivers.items()
    )
    lines = [
        f"{format_risk(result.ideal_risk)} at the same age and sex with ideal risk factors",
        *drivers,
        *longer,
        *(f"! {note}" for note in result.notes),
    ]
    yield from (Text(f"    {line}") for line in lines)


def _list_small_print(risk: Risk) -> Iterator[Text]:
    book, knowledge = risk.knowledge.risk, risk.knowledge
    findings = book.questionnaire.findings
    numbered = [result for result in risk.results.values() if result.risk is not None]
    if unchecked := dict.fromkeys(findings[n].label for r in numbered for n in r.unchecked):
        yield Text(f"Unknown, and would rule a figure out: {', '.join(unchecked)}.", "caution")
    if numbered:
        used = {name for result in numbered for name in result.model.findings}
        ideal = (
            findings[n].describe(c) for f in book.ideal for n, c in f.items() if c and n in used
        )
        sources = (knowledge.sources[r.equation.source].partition(" (")[0] for r in numbered)
        yield Text(SCOPE)
        yield Text(f"Ideal ({book.ideal_provenance.basis}): {', '.join(ideal)}.", "source")
        yield Text(f"Sources: {'; '.join(sources)}; {knowledge}.", "source")


def lay_out_risk_table(result: "RiskTable", written: bool) -> Iterator[Text]:
    # These load polars, which one person's page must not wait for.
    from microstroke.reports.figure_words import add_up_rows
    from microstroke.terminal.pages.table_lines import list_first_faults, list_names

    table = result.table
    yield Text(add_up_rows(table.flow, "assessed"), title="Rows")
    for name, equation in result.knowledge.risk.equations.items():
        summary = result.summary[name]
        outcome = f"wider outcome: {equation.wider_outcome}" if equation.wider_outcome else "stroke"
        mean, words = summary[f"mean_risk_{HORIZON}y"], "no numbers"
        if mean:
            words = f"mean {HORIZON}-year risk {format_risk(mean)} in {summary['scored']:,}"
        yield Text(words, title=f"{equation.label} ({outcome})")
        reasons = list(summary["reasons"].items())
        yield from (Text(f"  {count:>7,}  {why}") for why, count in reasons[:REASONS_ON_SCREEN])
        if rest := sum(count for _, count in reasons[REASONS_ON_SCREEN:]):
            yield Text(f"  {rest:>7,}  for other reasons")
    yield from list_first_faults(table.faults)
    yield from list_names(f"Unused columns ({len(table.unused_columns)})", table.unused_columns)
    yield from entitle_each("Note", [*result.notes, *table.layout.notes])
    hint = "" if written else "Each row's risks: add --cases OUT.csv. "
    yield Text(f"{hint}From {result.knowledge}.", "source")
