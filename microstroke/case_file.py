"""Reads one patient's findings from a YAML or JSON file."""

import sys
from pathlib import Path

from microstroke.document import MOST_BYTES, Node, parse_document, read_document
from microstroke.errors import InputError
from microstroke.files import decode
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.findings import squash_name
from microstroke.knowledge.questionnaire import Questionnaire

# They describe the case and say nothing about the findings.
IGNORED_KEYS = ("id", "diagnosis", "note")


def read_case_file(name: str, questionnaire: Questionnaire) -> Answers:
    """Read the answers in a file, or on standard input if the name is `-`."""
    document = _read_standard_input() if name == "-" else read_document(Path(name))
    if document.value == "":
        raise InputError(f"{document.key}: is empty")
    entries = [
        (key, _read_value(node, questionnaire))
        for key, node in document.mapping().items()
        if key.casefold() not in IGNORED_KEYS
    ]
    try:
        return questionnaire.read(entries)
    except InputError as error:
        raise InputError(f"{document.key}: {error}", error.field) from None


def _read_standard_input() -> Node:
    content = sys.stdin.buffer.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise InputError(f"standard input: larger than the limit of {MOST_BYTES:,} bytes")
    return parse_document(decode(content, "standard input"), "standard input")


def _read_value(node: Node, questionnaire: Questionnaire) -> str:
    """Return a finding's value as text. A list of options becomes `a|b`."""
    if isinstance(node.value, str):
        return node.value
    try:
        if isinstance(node.value, dict):
            raise node.error("expected a value; a case file is one flat list of `finding: value`")
        return "|".join(item.text() for item in node.value)
    except InputError as error:
        if question := questionnaire.spellings.get(squash_name(node.key)):
            error.field = question.findings[0].name
        raise
