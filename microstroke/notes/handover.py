"""Writes what to say on the telephone, in the order in which a receiving center asks."""

from collections.abc import Iterator

from microstroke.blocks import Text, write_plain
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.timeline import CHECK
from microstroke.notes.account import Account, describe_person
from microstroke.notes.moments import SIDE
from microstroke.notes.note import (
    describe_scores,
    list_cautions,
    list_dangers,
    list_opening,
)
from microstroke.patient.course import RECOVERY
from microstroke.patient.statements import Statement, Statements
from microstroke.patient.summary import Patient
from microstroke.record.entries import FIRST_CONTACT
from microstroke.record.views import DRUG


def write_handover(patient: Patient) -> str:
    return write_plain(build_handover(patient))


def build_handover(patient: Patient) -> list[Text]:
    """Lay out the handover. It holds every finding that raises a warning or pins a step."""
    snapshot, now = patient.snapshot, patient.now
    account, wording = Account(snapshot, now), snapshot.knowledge.wording
    narrator, first, latest = account.narrator, account.first, account.latest

    def select(statements: dict[str, Statement], *headings: str) -> list[Statement]:
        """Select what was found, and only those denials on which something hangs."""
        decisive = {*account.grounds, *account.lists["needed"]}
        selected = account.select(statements, *headings)
        return [each for each in selected if not each.is_denied or each.name in decisive]

    is_treated = DRUG in latest and not latest[DRUG].is_denied
    is_clear = bool(patient.odds) and snapshot.assessment.stage == "clear_scan"
    is_open = is_clear and latest.keys().isdisjoint(account.lists["treatment"])
    who = [describe_person(snapshot), narrator.describe(latest[DRUG]) if is_treated else ""]
    baseline = narrator.tell(account.select(latest, "baseline"))
    episode, at_first = account.split_episode(first) if account.has_relapsed else ([], first)
    found = account.select(at_first, "observations", "signs", "drugs")
    found = [each for each in found if not (each.is_denied or (episode and each.name == RECOVERY))]
    changed = {
        s.name for s in found if s.value != (latest[s.name].value if s.name in latest else {})
    }
    if changed & (sided := {SIDE, *account.lists["sided"]}):  # a part would pass for the whole
        changed |= sided
    overtaken = [each for each in found if each.name in changed]
    unsaid = account.grounds.difference(account.lists["episode"]).union(account.lists["spoken"])
    unsaid -= {CHECK} - first.keys()  # the course tells a later check
    history = [each for each in select(latest, "history", "left_out") if each.name in unsaid]
    drugs = account.date_repeated(select(latest, "drugs"), snapshot.record.present)
    overtaken = account.date_repeated(overtaken, snapshot.record.occasions[FIRST_CONTACT])
    return [
        Text(
            f"{wording.write_sentences(wording.join(who))} {baseline}".strip(), title=patient.label
        ),
        *account.tell_times(select(latest, "times")),
        *account.tell("presentation", select(first, "presentation")),
        *account.tell("earlier_episode", episode),
        *account.tell("at_first", overtaken),
        *wording.list_under("course", list(_tell_changes(account))),
        *account.tell_present(wording.say("findings.no_deficit")),
        *_tell_events(account, "scan", select(latest, "scan")),
        *_tell_events(account, "treatment", select(latest, "treatment")),
        *account.tell("corrected", account.list_corrected_since_drug()),
        *(wording.entitle("treatment", wording.say("note.not_treated")) if is_open else ()),
        *account.tell("drugs", [*drugs, *history]),
        *wording.entitle("impression", *_list_impression(patient, snapshot.assessment)),
        *account.tell("destination", select(latest, "destination")),
        *([] if account.has_died else _tell_plan(patient, snapshot.assessment, account.is_gone)),
    ]


def _tell_changes(account: Account) -> Iterator[Text]:
    """Tell what has changed. Of a measurement, the latest reading and its extremes are enough."""
    repeats = account.snapshot.knowledge.routine.repeats
    moments = [moment for moment in account.course if not moment.is_event]
    series = [account.first, *(moment.statements for moment in moments)]
    for moment in moments:
        statements = {}
        for name, each in moment.statements.items():
            is_latest = each.value == account.latest.get(name, each).value
            is_measured = name in repeats and repeats[name].is_measurement
            is_passed_over = is_measured and not (is_latest or _is_extreme(each, series))
            if name in moment.news and not is_passed_over:
                statements[name] = each
        yield from account.tell_moment(moment._replace(statements=statements, scale=None))


def _is_extreme(reading: Statement, series: list[Statements]) -> bool:
    """Say whether a reading is the first to reach the highest or the lowest of its series."""
    finding = next((name for name, code in reading.value.items() if code), "")
    taken = [own[reading.name] for own in series if reading.name in own]
    taken = [each for each in taken if each.value.get(finding)]
    ends = (end(taken, key=lambda each: each.value[finding], default=None) for end in (min, max))
    return any(each is reading for each in ends)


def _tell_events(account: Account, heading: str, latest: list[Statement]) -> list[Text]:
    """Tell the events under a heading with their times, and then whatever else belongs there."""
    wording, texts, told = account.wording, [], set[str]()
    for moment in account.course:
        if moment.is_event and not moment.statements.keys().isdisjoint(account.lists[heading]):
            told.update(moment.statements)
            title = wording.say(f"titles.{heading}")
            if moment.is_timed:
                time = account.describe_when(moment)
                title = wording.say("forms.timed_title", title=title, time=time)
            texts += [Text(text.words, title=title) for text in account.tell_moment(moment)]
    return texts + account.tell(heading, (each for each in latest if each.name not in told))


def _list_impression(patient: Patient, assessment: Assessment) -> list[str]:
    dangers = [line.in_brief or line.in_note for line in list_dangers(patient)]
    if patient.odds is None:
        return dangers
    impression = [*list_opening(patient, assessment), patient.impression.in_place_of_type]
    return [*dangers, *impression, *list_cautions(patient), *describe_scores(assessment)]


def _tell_plan(patient: Patient, assessment: Assessment, is_gone: bool) -> list[Text]:
    """Tell the urgent steps, and end with what the call is for."""
    knowledge, steps = assessment.knowledge, {step.id: step for step in assessment.advice}
    plan, requests = [], []
    for line in patient.pinned:
        step = steps.get(line.id) if line.urgency == "step" or line.is_alarm else None
        if step and step.calls:
            is_arranged = is_gone and step.topic in knowledge.routine.note.arranged_topics
            requests += [] if is_arranged else [step.request or line.in_note]
        elif step and step.topic not in knowledge.routine.note.unspoken_topics:
            cautions = (s for s in assessment.advice if s.goes_with == step.id and not s.pinned)
            plan += [line.in_note, *(caution.in_note for caution in cautions)]
    wording = knowledge.wording
    return [*wording.entitle("plan", *plan), *wording.entitle("request", *requests)]
