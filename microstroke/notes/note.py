"""Writes the note to sign."""

from microstroke import __version__
from microstroke.blocks import Text, write_plain
from microstroke.inference.assessment import Assessment
from microstroke.inference.scoring import Scoring
from microstroke.knowledge.conditions import select_remarks
from microstroke.knowledge.past_times import format_time
from microstroke.notes.account import Account
from microstroke.patient.odds import describe_odds_in_brief
from microstroke.patient.pinned import Pinned, select_alarms, select_dangers, select_steps
from microstroke.patient.summary import Patient, describe_score


def write_note(patient: Patient) -> str:
    return write_plain(build_note(patient))


def build_note(patient: Patient) -> list[Text]:
    """Lay out the note: the findings, the course, the impression, the plan and the destination."""
    snapshot, now = patient.snapshot, patient.now
    account, assessment, wording = (
        Account(snapshot, now),
        snapshot.assessment,
        snapshot.knowledge.wording,
    )
    say, is_adult = wording.say, patient.odds is not None
    urgent = (*select_alarms(patient.pinned), *select_steps(patient.pinned))
    steps = [line.in_note for line in urgent]
    steps += [step.in_note for step in assessment.advice if is_adult and not step.pinned]
    steps = [] if account.has_died else steps
    dangers = [line.in_note for line in list_dangers(patient)]
    impression = [*dangers, *list_opening(patient, assessment)]
    unknown = []
    if is_adult:
        impression += [*patient.impression.sentences, *list_cautions(patient)]
        if not patient.impression.in_place_of_type:
            impression.append(describe_odds_in_brief(assessment))
        impression += describe_scores(assessment)
        unknown = [
            q.label for q in assessment.unknown_for_safety if q.name not in account.lists["needed"]
        ]
    destination = account.narrator.tell(account.select(account.latest, "destination"))
    making = {"knowledge": snapshot.knowledge.edition, "case_mix": patient.case_mix}
    written = say("note.written", time=format_time(now))
    return [
        Text(wording.join([say("note.title"), patient.label, written])),
        *account.tell_findings(),
        *wording.entitle("unknown", wording.write_sentences(wording.join(unknown))),
        *wording.entitle("impression", *impression),
        *wording.list_under("plan", [Text(step, "item") for step in dict.fromkeys(steps) if step]),
        *wording.entitle(
            "destination", destination or wording.write_sentences(say("note.no_destination"))
        ),
        Text(say("note.signature")),
        Text(say("note.made_with" if is_adult else "note.made_by", version=__version__, **making)),
        *([Text(snapshot.knowledge.review)] if snapshot.knowledge.review else []),
    ]


def list_dangers(patient: Patient) -> list[Pinned]:
    """List the alerts and warnings. An alarm is a step, and so stands with the steps."""
    return [line for line in select_dangers(patient.pinned) if not line.is_alarm]


def list_opening(patient: Patient, assessment: Assessment) -> list[str]:
    """Name the working diagnosis, unless the impression has another in place of a type."""
    if patient.impression.in_place_of_type or patient.odds is None:
        return []
    return select_remarks(assessment.knowledge.routine.note.openings, assessment.case_now)[:1]


def list_cautions(patient: Patient) -> list[str]:
    """Say which bleed is still possible."""
    return [patient.odds.withheld, patient.odds.not_excluded] if patient.odds else []


def describe_scores(assessment: Assessment) -> list[str]:
    """Give each score that the patient's state calls for."""
    knowledge, scores = assessment.knowledge, []
    for name, when in knowledge.routine.note.scores.items():
        if when.holds(assessment.case_now)[0] and name in knowledge.scores:
            case = knowledge.score_questionnaire.build_case(assessment.present)
            scores.append(describe_score(Scoring(knowledge.scores[name], case)))
    return scores
