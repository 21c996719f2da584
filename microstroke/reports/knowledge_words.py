"""Lays the knowledge base out for a clinician to read and verify."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from microstroke.blocks import Block, Grid, Text
from microstroke.knowledge.advice import Advice
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.conditions import spell_out
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.inventory import describe_counts
from microstroke.knowledge.provenance import Provenance
from microstroke.knowledge.rules import Rule
from microstroke.knowledge.scores import Levels, Score
from microstroke.knowledge.stroke_types import TYPES, format_type
from microstroke.knowledge.tables import Table


def describe_entries(knowledge: Knowledge, wanted: Mapping[str, Collection[str]]) -> list[Block]:
    """Lay out the wanted entries of each section that `list_contents` gives."""
    parts: list[Block] = [Text(str(knowledge), "heading"), Text(describe_counts(knowledge))]
    names = list(wanted["findings"])
    if len(names) == len(knowledge.questionnaire.findings):
        parts += _list_findings(knowledge)
        names = []
    # A finding that is asked for gets its page, even if it has no table.
    for name in names or wanted["tables"]:
        is_lesions = name == knowledge.lesions.finding.name
        parts += _describe_lesions(knowledge) if is_lesions else _describe_finding(knowledge, name)
    rules = (*knowledge.rules.all_warnings, *knowledge.rules.alerts)
    parts += _describe_rules(knowledge, [rule for rule in rules if rule.id in wanted["rules"]])
    steps = [step for step in knowledge.advice.items if step.id in wanted["advice"]]
    parts += _describe_advice(knowledge, steps)
    for name in wanted["conditions"]:
        meaning = spell_out(knowledge.advice.conditions[name])
        parts += [Text(f"{name}: a condition", "heading"), Text(f"{meaning}.")]
    for name in wanted["scores"]:
        parts += _describe_score(knowledge, knowledge.scores[name])
    if wanted["priors"]:
        parts += [Text(), *_list_priors(knowledge, wanted["priors"])]
    # A lone score has just given the source that shares its name.
    if wanted["sources"] and list(wanted["sources"]) != list(wanted["scores"]):
        parts += [Text(), *(Text(knowledge.sources[key], title=key) for key in wanted["sources"])]
    return parts


def _list_findings(knowledge: Knowledge) -> Iterator[Block]:
    grid = Grid(("finding", "values", "asked as"))
    questionnaire = knowledge.questionnaire
    for name, finding in questionnaire.findings.items():
        grid.add_row(name, finding.accepted, questionnaire.named(name).text)
    yield grid


def _describe_finding(knowledge: Knowledge, name: str) -> Iterator[Block]:
    question = knowledge.questionnaire.named(name)
    yield Text(f"{name}: {question.text}", "heading")
    yield Text(f"{question.help}\nValues: {question.findings[0].accepted}.")
    term = next((term for term in knowledge.terms if name in term.finding_names), None)
    if term is None:
        yield Text("It has no frequency table, so it does not change the odds between types.")
        return
    table = knowledge.tables[name]
    group = f", in the group {term.name}" if len(term.tables) > 1 else ""
    weighed = table.lesions if table.lesions and table.is_joint else term
    basis = "fitted, partly to a model's judgments" if weighed.weight_is_fitted else "estimated"
    averaged = " The known findings' factors are averaged." if term.score == "average" else ""
    yield Text(f"Weight {weighed.weight:g} ({basis}){group}.{averaged}")
    if table.acts_between[0] >= 0:
        yield Text("Values beyond {:g} and {:g} act as those do.".format(*table.acts_between))
    if table.trend and table.parent:
        trend, parent = table.trend, table.parent.finding.name
        change = f"{trend.odds_ratio:g} per {trend.per:g} of {parent}"
        yield Text(f"Its odds are multiplied by {change}. {_cite(knowledge, trend.provenance)}")
    yield from _list_rows(knowledge, table)
    if table.learned is not None:
        yield Text("Learned counts are pooled with these rows.")
    if table.lesions and isinstance(table.finding, Choice):
        shares = zip(TYPES, table.shares_by_type[:, 0], strict=True)
        by_type = ", ".join(f"{format_type(t)} {share:.0%}" for t, share in shares)
        yield Text(f"By type, through the lesions ({table.value_names[0]}): {by_type}.")


def _describe_lesions(knowledge: Knowledge) -> Iterator[Block]:
    lesions = knowledge.lesions
    assert isinstance(lesions.finding, Choice)
    yield Text("lesions: the share of each lesion in each type", "heading")
    grid, rows = Grid(("lesion", "site", *map(format_type, TYPES))), lesions.source_rows[0]
    for index, (name, label) in enumerate(lesions.finding.options.items()):
        shares = (f"{row.values[index]:.1%}" if row.values[index] else "" for row in rows)
        grid.add_row(f"{name}: {label}", lesions.sites[index], *shares)
    grid.add_row("size", "", *(f"{row.size:,.0f}" for row in rows))
    yield grid
    for provenance in dict.fromkeys(row.provenance for row in rows):
        yield Text(_cite(knowledge, provenance))


def _describe_rules(knowledge: Knowledge, rules: Iterable[Rule]) -> Iterator[Block]:
    for rule in rules:
        kind = f"warns of {' or '.join(map(format_type, rule.types))}" if rule.types else "alert"
        if rule.outlasts_clear_scan:
            kind += ", even after a clear scan"
        yield Text(f"{rule.id}: {kind}", "heading")
        yield Text(f"When {rule.describe_condition()}.\n{rule.message}")
        yield Text(f"Source: {knowledge.sources[rule.source]} {rule.how}".strip(), "source")


def _describe_advice(knowledge: Knowledge, items: Iterable[Advice]) -> Iterator[Block]:
    for item in items:
        limits = [
            item.needs_bleed_excluded and "Only after a clear scan, with no warning.",
            item.goes_with and f"Only with {item.goes_with}.",
            item.topic and f"Only if no earlier step on the topic '{item.topic}' applies.",
            item.rests_on and f"It names these while they are unknown: {', '.join(item.rests_on)}.",
            item.when and f"When {item.when}.",
            item.unless and f"Unless {item.unless}.",
        ]
        yield Text(f"{item.id}: advice", "heading")
        yield Text("\n".join([*(limit for limit in limits if limit), item.message]))
        for each in item.wordings:
            yield Text(f"When {each.when}: {each.pinned} {each.message}")
        for source in dict.fromkeys(each.source for each in (item, *item.wordings)):
            yield Text(f"Source: {knowledge.sources[source]}", "source")


def _describe_score(knowledge: Knowledge, score: Score) -> Iterator[Block]:
    yield Text(f"{score.name}: the score {score.label}", "heading")
    for name, item in score.items.items():
        if isinstance(item, Levels):
            points = "; ".join(f"{points:g} when {when}" for when, points in item.levels)
        else:
            points = f"{item.points_per_unit:g} for each unit of {item.finding.name}"
        yield Text(f"  {name}: {points}")
    if score.constant:
        yield Text(f"  always: {score.constant:g}")
    yield Text(score.use)
    yield Text(f"Source: {knowledge.sources[score.source]}", "source")


def _list_priors(knowledge: Knowledge, names: Iterable[str]) -> Iterator[Block]:
    priors = [knowledge.priors[name] for name in names]
    grid = Grid(("prior", *map(format_type, TYPES)))
    for prior in priors:
        grid.add_row(prior.name, *(f"{share:.1%}" for share in prior.shares))
    yield grid
    for prior in priors:
        yield Text(_cite(knowledge, prior.provenance), title=prior.name)


def _list_rows(knowledge: Knowledge, table: Table) -> Iterator[Block]:
    is_choice = isinstance(table.finding, Choice)
    notes = list(dict.fromkeys(row.provenance for rows in table.source_rows for row in rows))
    for condition, rows in zip(table.conditions, table.source_rows, strict=True):
        grid = Grid((condition, *table.value_names, "size", "basis"))
        for name, row in zip(table.rows, rows, strict=True):
            values = (f"{value:.1%}" if is_choice else f"{value:g}" for value in row.values)
            basis = f"{row.provenance.basis} [{notes.index(row.provenance) + 1}]"
            grid.add_row(format_type(name), *values, f"{row.size:,.0f}", basis)
        yield grid
    for number, provenance in enumerate(notes, 1):
        yield Text(f"[{number}] {_cite(knowledge, provenance)}", "source")


def _cite(knowledge: Knowledge, provenance: Provenance) -> str:
    how = f" {provenance.how}" if provenance.how else ""
    return f"{provenance.basis.capitalize()}.{how} Source: {knowledge.sources[provenance.source]}"
