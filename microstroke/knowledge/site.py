"""Reads a hospital's site file: whom it calls, its glucose unit, its protocols and its review."""

import re
from collections.abc import Callable, Collection
from dataclasses import field
from datetime import date
from typing import TYPE_CHECKING
from unicodedata import normalize

from microstroke.document import Node
from microstroke.errors import make_printable
from microstroke.frozen import frozen

if TYPE_CHECKING:
    from microstroke.knowledge.care import CareBook

# Whom a step of the advice can call.
CONTACTS = ("stroke_center", "thrombectomy_center", "neurosurgery", "scanner")
HASH_TO_SIGN = 12  # so many characters of the knowledge's hash name what was reviewed
LONGEST_NAME = 80
LONGEST_PROTOCOL = 400
LONGEST_TARGET_MINUTES = 24 * 60
LONGEST_TRAVEL_MINUTES = 24 * 60


@frozen
class Review:
    """Who reviewed the advice, when, and in which knowledge."""

    by: str
    date: date
    hash: str  # the start of the knowledge's, which any edit or upgrade changes


@frozen
class Site:
    """What is particular to one hospital. Everything in it is optional."""

    name: str = ""
    glucose_unit: str = ""
    contacts: dict[str, str] = field(default_factory=dict)  # as they read after a step
    protocols: dict[str, str] = field(default_factory=dict)  # by the id of their step
    targets: dict[str, float] = field(default_factory=dict)  # in minutes from the door
    care_scheme: str = ""
    review: Review | None = None


def simplify_site(name: str) -> str:
    """Return what a site's spellings share: `St. Anne's` is `ST_ANNES`, and 07 or 7.0 is 7."""
    text = re.sub("[\u0300-\u036f]", "", normalize("NFKD", name).casefold())
    text = re.sub(r"^0+(?=[0-9])|\.0$|[.,'\u2019](?![0-9])", "", text.strip())
    return " ".join(re.sub(r"[-_\u2010-\u2015]", " ", text).split())


def read_site(
    document: Node, units: Collection[str], steps: Collection[str], care: Callable[[], "CareBook"]
) -> Site:
    """Read the file. `units` are those of glucose, and `steps` the ids of the advice."""
    keys = "name glucose_unit protocols care_scheme targets review"
    top = document.fields("", " ".join([keys, *CONTACTS]))
    protocols = top["protocols"].keyed_by(steps, "step")
    # The care book is loaded only if the file needs it.
    targets = top["targets"].keyed_by(care().intervals, "interval") if "targets" in top else {}
    scheme = top["care_scheme"].one_of(care().schemes, "scheme") if "care_scheme" in top else ""
    return Site(
        name=_read_line(top["name"], LONGEST_NAME),
        glucose_unit=top["glucose_unit"].one_of(units, "unit"),
        contacts={kind: _read_contact(top[kind]) for kind in CONTACTS if kind in top},
        protocols={step: _read_line(node, LONGEST_PROTOCOL) for step, node in protocols.items()},
        targets={name: node.number(1, LONGEST_TARGET_MINUTES) for name, node in targets.items()},
        care_scheme=scheme,
        review=_read_review(top["review"]) if "review" in top else None,
    )


def _read_review(node: Node) -> Review:
    fields = node.fields("by date hash")
    signed = fields["hash"].text().lower()
    if not re.fullmatch(f"[0-9a-f]{{{HASH_TO_SIGN},64}}", signed):
        raise fields["hash"].error(f"expected the {HASH_TO_SIGN} characters on the signed pages")
    try:
        day = date.fromisoformat(fields["date"].text())
    except ValueError:
        raise fields["date"].error("expected a date such as 2027-01-31") from None
    return Review(_read_line(fields["by"], LONGEST_NAME), day, signed)


def _read_contact(node: Node) -> str:
    fields = node.fields("name", "telephone travel_minutes")
    parts = [_read_line(fields[key], LONGEST_NAME) for key in ("name", "telephone")]
    if "travel_minutes" in fields:
        parts.append(f"{fields['travel_minutes'].number(0, LONGEST_TRAVEL_MINUTES):g} min away")
    return ", ".join(filter(None, parts))


def _read_line(node: Node, longest: int) -> str:
    if len(line := " ".join(node.text().split())) > longest:
        raise node.error(f"longer than the limit of {longest} characters")
    return make_printable(line)
