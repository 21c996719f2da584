"""Prints the manual's reference lists, from the code and the YAML.

Run `python docs/write_reference.py > docs/reference.md`. A test checks that the page is current.
"""

import contextlib
import io
import json
import os
import re
import tempfile
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

import yaml

from microstroke import load_knowledge
from microstroke.cli import build_app
from microstroke.document import Node
from microstroke.knowledge.stroke_types import TYPES

ROOT = Path(__file__).parents[1]
WIDTH = 105
LONGEST_ABBREVIATION = 4
USUAL_NAMES = 4

# Each kind of entry, with a pattern for its file and the keys that lead to it.
ENTRIES = {
    "a finding": r"findings.yaml findings \w+",
    "its range": r"findings.yaml findings \w+ range",
    "a table": r"frequencies.yaml tables \w+",
    "its blocks of rows": r"frequencies.yaml tables \w+ (figures|by_lesion) \d+",
    "a prior": r"priors.yaml [\w-]+",
    "a warning": r"rules.yaml warnings \w+",
    "an alert": r"rules.yaml alerts \w+",
    "a step": r"\S+ items \w+",
    "a screen": r"consultation.yaml screens \w+",
    "a score": r"scores.yaml scores [\w-]+",
    "a risk equation": r"risk.yaml equations \w+",
    "a care measure": r"care.yaml schemes \w+ door\w+",
    "a site file": r"my-site.yaml",
    "a profile": r"my-profile.yaml",
    "its columns": r"my-profile.yaml findings \w+",
}
# In this order, since the registry's commands need the imported cases.
JSON_COMMANDS = {
    "diagnose": "diagnose --line 70F",
    "score": "score gcs",
    "audit": "audit cases.csv",
    "audit --care": "audit cases.csv --care",
    "audit --reading": "audit cases.csv --reading",
    "registry import": "registry import cases.csv",
    "registry show": "registry show invented-01",
    "learn": "learn",
}
PERSON = (
    "age=57 sex=f sbp=135 af=no bp_treatment=no smoking=no diabetes=no cvd=no "
    "total_cholesterol=5mmol hdl=1.3mmol statin=no egfr=80"
)

PAGE = """# Reference

<!-- Written by docs/write_reference.py. Do not edit. -->

These lists are generated from the code and the YAML. The program prints the others itself:

| Command | It lists |
|---|---|
| `microstroke --help`, `microstroke COMMAND --help` | the commands and their options |
| `microstroke knowledge show findings` | each finding with its values |
| `microstroke knowledge show TOPIC` | tables, rules, advice, scores, priors or sources |

## Abbreviations in a line

These are the shortest words of [the vocabulary](../knowledge/vocabulary.yaml), in any letter case.
A number or a time follows its word, as in `BM 6.2`.

{abbreviations}

## Columns of a table

A finding's column has the finding's name. [The tables' vocabulary](../registry/vocabulary.yaml) has
more names for these, and the diagnoses. A name for a time takes "time" or "date" beside it.

{columns}

{scored_columns}

## Care schemes

These are the targets in minutes.

{schemes}

## Figures of an audit

{figures}

## JSON keys

{json_keys}

## Keys of the YAML files

{yaml_keys}"""


def run(command: str) -> str:
    """Run a command in this process, and return what it printed."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        build_app()(command.split(), standalone_mode=False)
    return printed.getvalue()


def read_yaml(name: str) -> dict[str, Any]:
    return yaml.load((ROOT / name).read_text("utf-8"), yaml.BaseLoader)


def quote(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


def write_table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in [heading, *rows]]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:]])


def write_list(items: dict[str, str]) -> str:
    lines = (f"- **{title}:** {text}" for title, text in items.items())
    return "\n".join(textwrap.fill(line, WIDTH, subsequent_indent="  ") for line in lines)


def list_abbreviations() -> str:
    vocabulary = read_yaml("knowledge/vocabulary.yaml")
    phrases = dict(vocabulary["values"])
    for section in ("history", "drug", "symptom", "sign"):
        for answers, entry in vocabulary[section].items():
            phrases[answers.split()[-1]] = [*entry.get("names", []), *entry.get("kinds", [])]
    sets = {f"${name}": words for name, words in vocabulary["sets"].items()}
    rows = []
    for answer, own in phrases.items():
        words = [word for phrase in own for word in sets.get(phrase, [phrase])]
        short = [w for w in words if w.isalnum() and len(w) <= LONGEST_ABBREVIATION]
        if set(short) - {answer}:
            rows.append((f"`{answer}`", ", ".join(short)))
    return write_table(("Finding", "Words"), rows)


def list_columns() -> str:
    vocabulary = read_yaml("registry/vocabulary.yaml")
    kinds = ("id", "site", "admitted", "birth", "diagnosis", "subtype", "code", "cause", "method")
    names = {kind: vocabulary[f"{kind}_columns"] for kind in kinds} | vocabulary["time_columns"]
    rows = [(kind, ", ".join(own[:USUAL_NAMES])) for kind, own in names.items()]
    return write_table(("Column", "Usual names"), rows)


def list_scored_columns() -> str:
    run("audit cases.csv --cases scored.csv")
    header = Path("scored.csv").read_text("utf-8-sig").splitlines()[0]
    return textwrap.fill(f"`audit --cases` writes {quote(header.split(','))}.", WIDTH)


def list_schemes() -> str:
    care = load_knowledge().care
    rows = [
        (f"`{name}`", *(f"{scheme.definitions[key].minutes[0]:g}" for key in care.intervals))
        for name, scheme in care.schemes.items()
    ]
    return write_table(("Scheme", *(each.label for each in care.intervals.values())), rows)


def list_figures() -> str:
    names = json.loads(run("audit cases.csv --json"))["figures"]
    names = [re.sub(f"^({'|'.join(TYPES)})_", "TYPE_", name) for name in names]
    names = [re.sub(r"^rule_\w+_(?=\w+_warned$|warning_ppv$)", "rule_ID_", name) for name in names]
    return textwrap.fill(quote(names), WIDTH)


def list_json_keys() -> str:
    results = {name: json.loads(run(f"{line} --json")) for name, line in JSON_COMMANDS.items()}
    results["each care measure"] = results["audit --care"]["care"]["door_to_scan"]
    equations = json.loads(run(f"risk {PERSON} --json")).values()
    results["risk, for each equation"] = [key for equation in equations for key in equation]
    return write_list({name: quote(result) for name, result in results.items()})


def list_yaml_keys() -> str:
    """List the keys that the loader allows, by watching it read every kind of file."""
    allowed: dict[str, list[str]] = {kind: [] for kind in ENTRIES}
    read_fields = Node.fields

    def watch(node: Node, required: str, optional: str = "") -> dict[str, Node]:
        place = " ".join([Path(node.file).name, *node.path])
        for kind, pattern in ENTRIES.items():
            if re.fullmatch(pattern, place):
                allowed[kind] += f"{required} {optional}".split()
        return read_fields(node, required, optional)

    Path("my-site.yaml").write_text("name: Example")
    Path("my-profile.yaml").write_text("diagnosis: diagnosis\nfindings: {age: {column: age}}")
    with patch.object(Node, "fields", watch):
        run("knowledge check")
        run("diagnose age=70 --site my-site.yaml")
        run("audit cases.csv --profile my-profile.yaml")
    assert all(allowed.values()), allowed
    return write_list({kind: quote(keys) for kind, keys in allowed.items()})


def write_page() -> str:
    Path("cases.csv").write_bytes((ROOT / "registry" / "invented-cases.csv").read_bytes())
    return PAGE.format(
        yaml_keys=list_yaml_keys(),  # first, before anything that was read is remembered
        abbreviations=list_abbreviations(),
        columns=list_columns(),
        scored_columns=list_scored_columns(),
        schemes=list_schemes(),
        figures=list_figures(),
        json_keys=list_json_keys(),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["MICROSTROKE_HOME"] = str(Path(scratch, "home"))
        print(write_page())
