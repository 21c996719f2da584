"""Reads the timeline in consultation.yaml: the order of the events, the targets, and the watch."""

from collections.abc import Collection

from microstroke.document import Node
from microstroke.frozen import frozen
from microstroke.knowledge.conditions import Condition
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.scope import Scope

ARRIVAL, SCAN, NEEDLE = "arrival_time", "scan_time", "needle_time"
THROMBOLYSED, REASON = "thrombolysis_given", "no_thrombolysis_reason"
DEPARTURE, CHECK = "departure_time", "bedside_check"


@frozen
class Target:
    """The minutes from the door within which an event should come."""

    label: str
    event: str
    minutes: float
    when: Condition  # it is being worked towards


@frozen
class Monitoring:
    """The checks that follow a treatment."""

    after: tuple[str, ...]  # events
    when: Condition
    schedule: tuple[tuple[float, float], ...]  # until so many minutes, one every so many
    examination: tuple[str, ...]  # findings, of which any counts as one

    def find_gap(self, minutes: float) -> float | None:
        """Return the minutes to the next check, from one made this long after the treatment."""
        return next((gap for until, gap in self.schedule if minutes < until), None)


@frozen
class Offer:
    """A question in the timeline's menu."""

    question: str
    label: str
    when: Condition | None


@frozen
class Timeline:
    """What is known of the events in general."""

    after: dict[str, tuple[str, ...]]  # by time, the others that cannot be later
    usually_after: dict[str, tuple[str, ...]]
    belongs_to: dict[str, str]  # by finding, the event on whose occasion it is kept
    targets: dict[str, Condition]  # by interval of care.yaml, while it is worked towards
    watch: Monitoring
    menu: tuple[tuple[Offer, ...], ...]  # of those on one key, the first that holds is offered


def read_timeline(
    node: Node, questionnaire: Questionnaire, scope: Scope, sources: Collection[str]
) -> Timeline:
    top, events = node.fields("events targets watch menu"), questionnaire.events
    times = questionnaire.times
    listed = top["events"].keyed_by(times, "time")

    def read_names(key: str, among: Collection[str], what: str) -> dict[str, tuple[str, ...]]:
        entries = ((name, listed[name].fields("", "after usually_after with")) for name in times)
        return {name: keys[key].several_of(among, what) for name, keys in entries}

    def read_offers(line: Node) -> tuple[Offer, ...]:
        offers = []
        for name, entry in line.keyed_by(questionnaire.questions, "question").items():
            keys = entry.fields("say", "when")
            when = scope.read_optional(keys["when"])
            offers.append(Offer(name, keys["say"].text(), when))
        if not offers or offers[-1].when:
            raise line.error("needs a last question without `when`")
        return tuple(offers)

    def read_watch(entry: Node) -> Monitoring:
        keys = entry.fields("after when schedule examination source")
        keys["source"].one_of(sources, "source")
        stages = (
            stage.fields("every_minutes until_hours") for stage in keys["schedule"].sequence()
        )
        return Monitoring(
            keys["after"].several_of(events, "event"),
            scope.read(keys["when"]),
            tuple((60 * s["until_hours"].number(0), s["every_minutes"].number(1)) for s in stages),
            keys["examination"].several_of(questionnaire.findings, "finding"),
        )

    parts = read_names("with", questionnaire.findings, "finding")
    return Timeline(
        after=read_names("after", times, "time"),
        usually_after=read_names("usually_after", times, "time"),
        belongs_to={name: event for event in events for name in (event, *parts[event])},
        targets=scope.read_each(top["targets"].mapping()),
        watch=read_watch(top["watch"]),
        menu=tuple(map(read_offers, top["menu"].sequence())),
    )
