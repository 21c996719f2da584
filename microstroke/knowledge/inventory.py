"""Lists and counts what the knowledge base holds, as plain data."""

from dataclasses import asdict
from typing import Any

from microstroke.errors import format_count
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.conditions import spell_out
from microstroke.knowledge.local.copies import OVERLAY
from microstroke.knowledge.local.hospital import LocalKnowledge
from microstroke.knowledge.local.overlay import REMOVE, SHIPPED
from microstroke.knowledge.provenance import BASES
from microstroke.knowledge.stroke_types import TYPES
from microstroke.knowledge.tables import Table


def count_contents(knowledge: Knowledge) -> dict[str, Any]:
    """Count the tables, rules and sources, and the tables' cells by their basis.

    A cell is one finding in one type or lesion, so a row written for `ischemic` fills three.
    """
    tables = [*knowledge.tables.values(), knowledge.lesions]
    bases = [row.provenance.basis for t in tables for rows in t.source_rows for row in rows]
    return {
        "knowledge": knowledge.identity,
        "findings_with_tables": len(knowledge.tables),
        "warning_rules": len(knowledge.rules.all_warnings),
        "advice": len(knowledge.advice.items),
        "screens": len(knowledge.routine.screens),
        "scores": len(knowledge.scores),
        "care_schemes": len(knowledge.care.schemes),
        "risk_equations": len(knowledge.risk.equations),
        "priors": len(knowledge.priors),
        "sources": len(knowledge.sources),
        "cells": {basis: bases.count(basis) for basis in BASES},
    }


def describe_counts(knowledge: Knowledge) -> str:
    counts = count_contents(knowledge)
    total = sum(counts["cells"].values())
    cells = ", ".join(f"{n} {basis} ({n / total:.0%})" for basis, n in counts["cells"].items())
    return (
        f"{counts['findings_with_tables']} findings with tables, {counts['warning_rules']} warning "
        f"rules, {counts['priors']} priors, {counts['sources']} sources.\n{total} cells: {cells}."
    )


def list_edits(knowledge: Knowledge) -> dict[str, list[Any]]:
    """List a hospital's edits, and the releases that its files were copied from."""
    if not (local := knowledge.local):
        return {"edits": [], "copied_from": []}
    edits = [edit.to_dict() for edit in (*local.edits, *local.uncounted_edits)]
    return {"edits": edits, "copied_from": list(local.copied_from)}


def describe_edits(local: LocalKnowledge) -> str:
    edits = (*local.edits, *local.uncounted_edits)
    copied = f", copied from {' and '.join(local.copied_from)}," if local.copied_from else ""
    if not edits:
        return f"{local.folder}{copied} has no edits, so today's knowledge is used."
    count = format_count(len(edits), "edit")
    lines = [f"{local.folder}{copied} has {count}. The rest is today's knowledge."]
    lines += [f"  {edit}" for edit in edits]
    if any(edit.hides_correction for edit in edits):
        lines.append(
            f"Where an edit hides a correction, write `KEY: {SHIPPED}` to take the correction, "
            f"or `KEY: {{{OVERLAY}: YOURS}}` to confirm your own, with {REMOVE} for an entry "
            "that you left out. A new copy shows today's entries."
        )
    return "\n".join(lines)


def list_contents(knowledge: Knowledge) -> dict[str, dict[str, Any]]:
    """List every finding, table, rule, step, condition, score, prior and source by its name."""
    questionnaire = knowledge.questionnaire
    return {
        "findings": {
            name: {
                "question": questionnaire.named(name).text,
                "help": questionnaire.named(name).help,
                "values": finding.accepted,
            }
            for name, finding in questionnaire.findings.items()
        },
        "tables": {
            "lesions": _list_table(knowledge.lesions, "lesions", knowledge.lesions.weight),
            **{
                table.finding.name: _list_table(table, term.name, term.find_weight(table))
                for term in knowledge.terms
                for table in term.tables
            },
        },
        "rules": {
            rule.id: {
                "types": list(rule.types),
                "when": rule.describe_condition(),
                "message": rule.message,
                "source": rule.source,
            }
            for rule in (*knowledge.rules.all_warnings, *knowledge.rules.alerts)
        },
        "advice": {
            item.id: {
                "when": item.when and str(item.when),
                "unless": item.unless and str(item.unless),
                "with": item.goes_with,
                "topic": item.topic,
                "rests_on": list(item.rests_on),
                "needs_bleed_excluded": item.needs_bleed_excluded,
                "message": item.message,
                "source": item.source,
                "wordings": [
                    {"when": str(each.when), "message": each.message, "source": each.source}
                    for each in item.wordings
                ],
            }
            for item in knowledge.advice.items
        },
        "conditions": {name: spell_out(own) for name, own in knowledge.advice.conditions.items()},
        "scores": {
            name: {"items": list(score.items), "use": score.use, "source": score.source}
            for name, score in knowledge.scores.items()
        },
        "priors": {
            name: {
                "shares": dict(zip(TYPES, prior.shares, strict=True)),
                **asdict(prior.provenance),
            }
            for name, prior in knowledge.priors.items()
        },
        "sources": dict(knowledge.sources),
    }


def _list_table(table: Table, group: str, weight: float) -> dict[str, Any]:
    rows = [
        {
            "row": name,
            "when": condition,
            "values": dict(zip(table.value_names, row.values, strict=True)),
            "size": row.size,
            **asdict(row.provenance),
        }
        for condition, rows in zip(table.conditions, table.source_rows, strict=True)
        for name, row in zip(table.rows, rows, strict=True)
    ]
    return {"group": group, "weight": weight, "rows": rows}
