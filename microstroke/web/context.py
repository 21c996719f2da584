"""What every route and template may use: the ward, redirects, and filters for wording."""

import operator
import re
from collections.abc import Callable
from typing import Any

from flask import current_app, redirect, url_for
from werkzeug import Response

from microstroke.blocks import Text, write_plain
from microstroke.knowledge.past_times import format_time
from microstroke.knowledge.stroke_types import COARSE_TYPES, OUTSIDE_TYPES, TYPES, format_type
from microstroke.knowledge.wording import capitalize
from microstroke.patient.pinned import select_dangers, select_steps
from microstroke.registry.fields import METHODS, format_method
from microstroke.workspace.ward import Ward

# For a registry that another command is writing to. The next patient must not wait for an import.
WAIT_SECONDS = 1.0
DIAGNOSES = {name: format_type(name) for name in (*TYPES, *COARSE_TYPES, *OUTSIDE_TYPES, "unknown")}
METHOD_LABELS = {name: format_method(name) for name in METHODS}


def get_ward() -> Ward:
    ward: Ward = current_app.extensions["ward"]
    return ward


def go_to(endpoint: str, **values: Any) -> Response:
    """Send the browser on to a page, so that reloading it repeats no change."""
    return redirect(url_for(endpoint, **values), 303)


def keep_times_unbroken(text: str) -> str:
    """Use no-break spaces within a span such as 3 h 10 min."""
    return re.sub(r"(?<=\d) (?=h\b|min\b)|(?<=\d h) (?=\d)", "\xa0", text)


FILTERS: dict[str, Callable[..., Any]] = {
    "capital": lambda text: capitalize(str(text)),
    "time": format_time,
    "unbroken": keep_times_unbroken,
    "dangers": select_dangers,
    "steps": select_steps,
    "plain": write_plain,
    "as_kept": lambda note: [Text(line) for line in note.splitlines()],
    "merge": operator.or_,
    "type_label": format_type,
    "thousands": "{:,}".format,
    "percent": "{:.0%}".format,
}
