"""Puts a patient's findings and the impression into clinical English, for a note or a handover."""

from dataclasses import dataclass
from datetime import datetime

from microstroke.consultation.clock import HOUR, HOURS_AGO
from microstroke.consultation.state import State
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.advice import LAST_DOSE, LAST_WELL
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.conditions import list_reasons, select_remarks
from microstroke.knowledge.findings import describe_hours

OPPOSITE = {"left": "right", "right": "left"}
PEOPLE = {"female": "woman", "male": "man"}
MOST_SYNDROMES_NAMED = 2


@dataclass(frozen=True)
class Summary:
    """The answers in words, sorted under a note's headings. Each list leaves the negatives out."""

    who: str
    last_well: str
    last_well_in_brief: str  # as it is said aloud
    episode: str  # a deficit that has cleared; it also begins the presentation
    presentation: tuple[str, ...]
    history: tuple[str, ...]
    anticoagulant: str  # also in the history; a handover always says it
    observations: tuple[str, ...]
    signs: tuple[str, ...]
    repeats: tuple[str, ...]  # readings with their times, where there is more than one
    negatives: tuple[str, ...]
    said_in_handover: frozenset[str]  # the examination's and the anticoagulant's plain words


@dataclass(frozen=True)
class Impression:
    """What the findings amount to, apart from the odds."""

    in_place_of_type: str  # such as a possible TIA
    syndrome: str
    territory: str
    mimics: tuple[str, ...]


def summarize(state: State, now: datetime) -> Summary:
    """Sort the known answers under the headings of a note."""
    questionnaire, lists = state.knowledge.questionnaire, state.knowledge.routine.note_lists
    known = state.assessment.case.answers()
    texts = questionnaire.write(known)
    words = _word_positives(state, known, texts)
    anticoagulant = [words[name] for name in words if name.startswith("anticoagulant")]
    if time := state.times.get(LAST_DOSE):
        words[LAST_DOSE] = f"last dose {describe_moment(time, now)}"
        anticoagulant.append(f"last dose {describe_moment(time, now, is_brief=True)}")
    if "anticoagulant" in questionnaire.findings and not anticoagulant:
        anticoagulant = [
            "no anticoagulant" if "anticoagulant" in known else "anticoagulant unknown"
        ]

    def take(heading: str) -> tuple[str, ...]:
        return tuple(words.pop(name) for name in lists.get(heading, ()) if name in words)

    episode = ", ".join(take("episode")) if texts.get("deficit_resolved") == "yes" else ""
    episode = f"an episode of {episode}" if episode else ""
    presentation, observations, signs = take("presentation"), take("observations"), take("signs")
    take("left_out")
    absent = (name for name in lists.get("negatives", texts) if texts.get(name) == "no")
    last_well = state.times.get(LAST_WELL)
    said = [*lists.get("observations", ()), *lists.get("signs", ()), "anticoagulant"]
    return Summary(
        who=_describe_person(texts),
        last_well=describe_moment(last_well, now) if last_well else "",
        last_well_in_brief=describe_moment(last_well, now, True) if last_well else "unknown",
        episode=episode,
        presentation=(episode, *presentation) if episode else presentation,
        history=(*take("history"), *words.values()),
        anticoagulant=", ".join(anticoagulant),
        observations=observations,
        signs=signs,
        repeats=_list_repeats(state),
        negatives=tuple(questionnaire.findings[name].label for name in absent),
        said_in_handover=frozenset(
            q.describe(known) for name, q in questionnaire.questions.items() if name in said
        ),
    )


def form_impression(assessment: Assessment) -> Impression:
    """Name the syndrome, the likely territory with its side, and any mimic that fits."""
    routine, case = assessment.knowledge.routine, assessment.case
    if assessment.stage == "bleed_shown":
        return Impression("", "", "", ())
    suspects_sah = any(rule.outlasts_clear_scan for rule in assessment.warnings)
    territories = [] if assessment.bleed_is_likely else select_remarks(routine.territories, case)
    in_place_of_type = next(iter(select_remarks(routine.impressions, assessment.case_now)), "")
    return Impression(
        in_place_of_type=in_place_of_type,
        syndrome="" if in_place_of_type else _name_syndrome(assessment),
        territory=_fill_in_side(territories[0], assessment) if territories else "",
        mimics=() if suspects_sah else tuple(select_remarks(routine.mimics, assessment.case_now)),
    )


def describe_moment(time: datetime, now: datetime, is_brief: bool = False) -> str:
    """Word a past time with the zone then in force, and how long ago it was.

    In brief, as it is said aloud, a time within the last day has no date or zone.
    """
    ago = describe_hours(round((now - time) / HOUR * 60) / 60)
    form = "%H:%M" if is_brief and now - time < 24 * HOUR else "%d %b %H:%M %Z"
    return f"{time.astimezone():{form}} ({ago} ago)"


def _word_positives(state: State, known: Answers, texts: dict[str, str]) -> dict[str, str]:
    """Word each answer that is not a "no", by its question's name."""
    questionnaire, assessment = state.knowledge.questionnaire, state.assessment
    items = (item.name for items in questionnaire.sums.values() for item in items)
    covered = {"imaging", "age", "sex", *HOURS_AGO, *items}
    phrases = {}
    for when, phrase in state.knowledge.routine.phrases:
        if (reasons := list_reasons(when, assessment.case)) and covered.isdisjoint(reasons):
            phrases[reasons[0]] = _fill_in_side(phrase, assessment)
            covered.update(reasons, ["side"] if "{side}" in phrase else [])
    covered.update(
        n for n, q in questionnaire.questions.items() if q.may_name and q.may_name.name in known
    )
    if "disabling_deficit" not in state.answers:  # a judgment, so only the physician's is noted
        covered.add("disabling_deficit")

    first = {reading.question: reading.answers for reading in reversed(state.readings)}
    words = {}
    for name, question in questionnaire.questions.items():
        if name in phrases:
            words[name] = phrases[name]
        elif name not in covered and texts.get(name) != "no":
            words[name] = question.describe(first.get(name, known))
    return {name: text for name, text in words.items() if text}


def _list_repeats(state: State) -> tuple[str, ...]:
    repeats = []
    for name in dict.fromkeys(reading.question for reading in state.readings):
        question = state.knowledge.questionnaire.questions[name]
        readings = [reading for reading in state.readings if reading.question == name]
        timed = (f"{question.describe(r.answers)} at {r.time.astimezone():%H:%M}" for r in readings)
        if len(readings) > 1:
            repeats.append(", then ".join(timed))
    return tuple(repeats)


def _describe_person(texts: dict[str, str]) -> str:
    person = PEOPLE.get(texts.get("sex", ""), "patient")
    return f"{texts['age']}-year-old {person}" if "age" in texts else f"{person}, age unknown"


def _name_syndrome(assessment: Assessment) -> str:
    """Name the syndromes that the signs leave, without one that only an unknown keeps open."""
    labels = []
    for syndrome in assessment.syndromes:
        conditions = filter(None, [syndrome.when, syndrome.surely_when, syndrome.possibly_when])
        if not syndrome.possibly_when or any(c.holds(assessment.case)[0] for c in conditions):
            labels.append(syndrome.label)
    return " or ".join(labels) if len(labels) <= MOST_SYNDROMES_NAMED else ""


def _fill_in_side(phrase: str, assessment: Assessment) -> str:
    finding = assessment.knowledge.questionnaire.findings.get("side")
    side = finding.write(int(assessment.case["side"][0])) if finding else "unknown"
    body = {"unknown": "", "both": "bilateral"}.get(side, side)
    return phrase.replace("{side}", body).replace("{opposite}", OPPOSITE.get(side, "")).strip()
