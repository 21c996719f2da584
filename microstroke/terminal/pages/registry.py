"""Describes a stored case on the terminal."""

from datetime import datetime
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.consultation.odds import BLEED_NAMES, describe_chance
from microstroke.errors import make_printable
from microstroke.inference.imaging import find_stage
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.stroke_types import TYPES, format_type
from microstroke.registry.records import Record, format_method
from microstroke.terminal.console import make_grid

Odds = dict[str, Any]  # a stored prediction, or one of its steps


def time_words(time: str) -> str:
    return datetime.fromisoformat(time).astimezone().isoformat(" ")[: len("2027-01-31 14:30")]


def diagnosis_words(record: Record) -> str:
    return describe_diagnosis(record.diagnosis, record.confirmed_by)


def describe_diagnosis(diagnosis: str | None, method: str | None) -> str:
    if diagnosis is None:
        return "pending"
    return format_type(diagnosis) + (f" ({format_method(method)})" if method else "")


def case_line(record: Record) -> str:
    """Describe a case well enough to be sure that it is the right patient."""
    who = [
        record.reference,
        record.answers.get("age") and f"age {record.answers['age']}",
        record.answers.get("sex"),
    ]
    parts = [f"Case {record.id}", time_words(record.recorded_at), *who, diagnosis_words(record)]
    return make_printable(", ".join(filter(None, parts)))


def replay_heading(record: Record, knowledge: Knowledge, prior: Prior) -> str:
    lines = [case_line(record)]
    if shown := record.prediction:
        lines.append(f"Then: {_made_with(shown)}")
        if {
            s["finding"]: s["value"] for s in shown["steps"] if s["value"] != "unknown"
        } != record.answers:
            lines.append("These are the answers as given; `registry show` lists the amendments.")
    return "\n".join([*lines, f"Today: prior {prior.name}, {knowledge}"])


def case_page(record: Record, history: list[dict[str, Any]]) -> RenderableType:
    confirmed = f", {record.confirmed_at}" if record.confirmed_at else ""
    lines = {
        "Case": record.id,
        "Recorded": record.recorded_at,
        "Reference": record.reference,
        "Note": record.note,
        "Diagnosis": diagnosis_words(record) + confirmed,
        "Answers": ", ".join(f"{name}={value}" for name, value in record.answers.items()) or "none",
    }
    if shown := record.prediction:
        lines |= {
            "Predicted then": _ranking(shown),
            "Warnings then": ", ".join(shown["warnings"]) or "none, which excluded nothing",
            "With": _made_with(shown),
        }
    else:
        lines["Predicted then"] = "nothing; the case was imported"
    parts = [(title, text) for title, text in lines.items() if text]
    for entry in history:
        reason = f" ({entry['reason']})" if entry["reason"] else ""
        parts.append((f"{entry['at']} {entry['kind']}", change_words(entry["changes"]) + reason))
    return Group(
        *(Text.assemble((f"{title}: ", "bold"), make_printable(text)) for title, text in parts)
    )


def change_words(changes: dict[str, list[Any]]) -> str:
    return "; ".join(
        f"{name} {old or 'unknown'} -> {new or 'unknown'}" for name, (old, new) in changes.items()
    )


def replay_page(then: list[Odds] | None, today: list[Odds]) -> RenderableType:
    columns = {"then": then, "today": today} if then is not None else {"today": today}
    grid = make_grid("answer", *columns)
    for number, step in enumerate(today):
        cells = [_step_words(steps or [], number) for steps in columns.values()]
        grid.add_row(make_printable(f"{step['finding']}={step['value']}"), *cells)
    return grid


def _made_with(shown: Odds) -> str:
    knowledge = shown["knowledge"]
    return f"prior {shown['prior']}, knowledge {knowledge['version']} ({knowledge['hash'][:8]})"


def _step_words(steps: list[Odds], number: int) -> str:
    step, earlier = steps[number], steps[number - 1]["warnings"] if number else []
    words = [_leader(step)]
    if find_stage(step["imaging"]) == "no_scan":
        words.append(f"bleed {_chance(step, 'hemorrhage')}")
    return ", ".join(words) + "".join(
        f"\n!! {rule}" for rule in step["warnings"] if rule not in earlier
    )


def _ranking(odds: Odds) -> str:
    if find_stage(odds["imaging"]) == "bleed_shown" or odds["leading"] is None:
        return _leader(odds)
    types = sorted(TYPES, key=lambda name: -odds["probabilities"][name])
    return "; ".join(f"{format_type(name)} {_chance(odds, name)}" for name in types)


def _leader(odds: Odds) -> str:
    if odds["imaging"] in BLEED_NAMES:
        return f"imaging showed {BLEED_NAMES[odds['imaging']]}"
    if odds["leading"] is None:
        return "SAH suspected, no infarct ranked"
    return f"{format_type(odds['leading'])} {_chance(odds, odds['leading'])}"


def _chance(odds: Odds, name: str) -> str:
    chance = odds["hemorrhage"] if name == "hemorrhage" else odds["probabilities"][name]
    return describe_chance(name, chance, find_stage(odds["imaging"]), bool(odds["warnings"]))
