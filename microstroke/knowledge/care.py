"""Reads care.yaml: the intervals of care, and whom each scheme counts against which target."""

from collections.abc import Collection
from dataclasses import replace

from microstroke.document import Node
from microstroke.errors import InputError, describe_unknown
from microstroke.frozen import frozen
from microstroke.knowledge.conditions import Condition
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.provenance import Provenance, read_provenance
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.scope import Scope
from microstroke.knowledge.site import LONGEST_TARGET_MINUTES, Site
from microstroke.knowledge.stroke_types import LABEL_CODES, OUTSIDE_TYPES, TYPES

RATE = "thrombolysis"  # the one measure that is no interval
SITE = "site"  # as the origin of a target
# Its codes are those of the labels, so that a condition can test a table's diagnoses.
DIAGNOSIS = Choice(
    "diagnosis",
    "diagnosis",
    frozenset(),
    {name: name for name in (*TYPES, *OUTSIDE_TYPES)},
    LABEL_CODES,
    False,
)


@frozen
class CareInterval:
    """The time from one event to another."""

    label: str
    start: str
    end: str
    longest_minutes: float


@frozen
class PatientGroup:
    """Those whom a scheme may leave out."""

    label: str
    when: Condition


@frozen
class Definition:
    """Whom one scheme counts for one measure, and against which limits."""

    scheme: str
    minutes: tuple[float, ...]  # the target, and then any further limits; none for the rate
    target_from: str  # a scheme's name, or SITE
    leaves_out: tuple[PatientGroup, ...]
    counts_untimed: bool
    shortest_minutes: float
    provenance: Provenance


@frozen
class Scheme:
    name: str
    title: str
    definitions: dict[str, Definition]  # for each interval, and the RATE


@frozen
class CareBook:
    intervals: dict[str, CareInterval]
    schemes: dict[str, Scheme]  # the first is the default

    def choose_scheme(self, site: Site, name: str | None = None) -> Scheme:
        """Return the named scheme as it stands, or else the site's, with the site's own targets."""
        if name:
            if name.lower() not in self.schemes:
                raise InputError(describe_unknown(name, "scheme", self.schemes), "scheme")
            return self.schemes[name.lower()]
        scheme = self.schemes[site.care_scheme or next(iter(self.schemes))]
        own = {
            measure: replace(scheme.definitions[measure], minutes=(minutes,), target_from=SITE)
            for measure, minutes in site.targets.items()
        }
        return replace(scheme, definitions=scheme.definitions | own)


def read_care_book(
    document: Node, questionnaire: Questionnaire, sources: Collection[str]
) -> CareBook:
    top = document.fields("intervals groups schemes")
    intervals = {
        name: _read_interval(node, questionnaire.events)
        for name, node in top["intervals"].entries().items()
    }
    findings = {**questionnaire.findings, DIAGNOSIS.name: DIAGNOSIS}
    groups: dict[str, PatientGroup] = {}
    for name, node in top["groups"].mapping().items():
        keys, earlier = node.fields("say when"), {n: group.when for n, group in groups.items()}
        when = Scope(findings, earlier, may_test_unknowns=True).read(keys["when"])
        groups[name] = PatientGroup(keys["say"].text(), when)

    schemes, measures = {}, " ".join([*intervals, RATE])
    usual: dict[str, Definition] = {}
    for name, node in top["schemes"].entries().items():
        keys = node.fields("title", measures) if usual else node.fields(f"title {measures}")
        own = {
            measure: _read_definition(entry, name, usual.get(measure), groups, sources)
            for measure, entry in keys.items()
            if measure != "title"
        }
        schemes[name.lower()] = Scheme(name, keys["title"].text(), usual | own)
        usual = usual or own
    return CareBook(intervals, schemes)


def _read_interval(node: Node, events: Collection[str]) -> CareInterval:
    keys = node.fields("label start end longest_minutes")
    start, end = (keys[key].one_of(events, "event") for key in ("start", "end"))
    return CareInterval(keys["label"].text(), start, end, keys["longest_minutes"].number(1))


def _read_definition(
    node: Node,
    scheme: str,
    usual: Definition | None,
    groups: dict[str, PatientGroup],
    sources: Collection[str],
) -> Definition:
    timing = "" if node.key == RATE else "minutes counts_untimed shortest_minutes"
    keys = node.fields("source basis", f"how leaves_out {timing}")
    limits = keys["minutes"].sequence()
    minutes, origin = tuple(limit.number(1, LONGEST_TARGET_MINUTES) for limit in limits), scheme
    if timing and not minutes:
        if usual is None:
            raise node.error("the first scheme needs `minutes` for every interval")
        minutes, origin = usual.minutes, usual.scheme
    names = keys["leaves_out"].several_of(groups, "group")
    return Definition(
        scheme=scheme,
        minutes=minutes,
        target_from=origin,
        leaves_out=tuple(groups[name] for name in names),
        counts_untimed=keys["counts_untimed"].flag(),
        shortest_minutes=keys["shortest_minutes"].number(0),
        provenance=read_provenance(node, sources),
    )
