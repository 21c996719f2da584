"""What the knowledge base holds, as plain data."""

from dataclasses import asdict
from typing import Any

from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.document import BASES
from microstroke.knowledge.stroke_types import TYPES
from microstroke.knowledge.tables import Table


def count_contents(knowledge: Knowledge) -> dict[str, Any]:
    """A cell is one finding in one type or picture; a figure given for `ischemic` fills three."""
    tables = [*knowledge.tables.values(), *(t.pictures for t in knowledge.terms if t.pictures)]
    bases = [f.provenance.basis for table in tables for row in table.figures for f in row]
    return {
        "knowledge": knowledge.identity,
        "findings_with_tables": len(knowledge.tables),
        "warning_rules": len(knowledge.rules.warnings),
        "advice": len(knowledge.advice.items),
        "scores": len(knowledge.scores),
        "risk_equations": len(knowledge.risk.equations),
        "priors": len(knowledge.priors),
        "sources": len(knowledge.sources),
        "cells": {basis: bases.count(basis) for basis in BASES},
    }


def list_contents(knowledge: Knowledge) -> dict[str, dict[str, Any]]:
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
            table.finding.name: {"group": term.name, "weight": term.weight, "rows": _rows(table)}
            for term in knowledge.terms
            for table in filter(None, [term.pictures, *term.tables])
        },
        "rules": {
            rule.id: {
                "types": list(rule.types),
                "when": str(rule.when),
                "message": rule.message,
                "source": rule.source,
            }
            for rule in (*knowledge.rules.warnings, *knowledge.rules.alerts)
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
            }
            for item in knowledge.advice.items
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


def _rows(table: Table) -> list[dict[str, Any]]:
    return [
        {
            "row": row,
            "when": condition,
            "values": dict(zip(table.value_names, figure.values, strict=True)),
            "size": figure.size,
            **asdict(figure.provenance),
        }
        for condition, figures in zip(table.conditions, table.figures, strict=True)
        for row, figure in zip(table.rows, figures, strict=True)
    ]
