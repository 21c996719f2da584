"""Explains the warnings, the odds and every step in full, with the sources."""

from microstroke.blocks import Text
from microstroke.inference import safety
from microstroke.inference.assessment import Assessment
from microstroke.patient.odds import describe_ranges
from microstroke.patient.summary import Patient, describe_score

MOST_UNKNOWNS_NAMED = 5


def build_why(patient: Patient, with_headline: bool = True) -> list[Text]:
    snapshot = patient.snapshot
    assessment, wording = snapshot.assessment, snapshot.knowledge.wording
    warnings = [Text(line.in_full, title=line.heading) for line in patient.pinned if line.in_full]
    foot = Text(f"{patient.case_mix}; {patient.knowledge}.", "source")
    if not (odds := patient.odds):
        return [*warnings, foot]
    review, unknown = (
        snapshot.knowledge.review,
        assessment.unknown_and_telling[:MOST_UNKNOWNS_NAMED],
    )
    evidence = patient.evidence.with_factors
    page = [
        Text(odds.headline if with_headline else "", "heading"),
        *evidence,
        Text(wording.say("why.unmoved") if odds.chances and not evidence else odds.withheld),
        *warnings,
        Text(patient.impression.where, id="where"),
        Text(safety.REVIEWED_ADVICE_HEADING if review else safety.ADVICE_HEADING, "heading"),
        *_list_steps(assessment),
        Text(review),
        *wording.entitle(
            "telling", wording.write_sentences(wording.join(q.label for q in unknown))
        ),
        Text(describe_score(assessment.rosier) if assessment.rosier else ""),
        Text(describe_ranges(assessment) if odds.chances else ""),
    ]
    return [text for text in (*page, foot) if text.words or text.title]


def _list_steps(assessment: Assessment) -> list[Text]:
    """List each step in full, with its cautions and the hospital's words, and then the sources."""
    knowledge, say = assessment.knowledge, assessment.knowledge.wording.say
    sources = list(dict.fromkeys(item.source for item in assessment.advice))
    steps: dict[str, list[str]] = {}
    for item in assessment.advice:
        cited = say("why.cited", step=item.message, number=sources.index(item.source) + 1)
        leader = item.goes_with if item.goes_with and item.goes_with in steps else item.id
        steps.setdefault(leader, []).extend(filter(None, [cited, item.protocol]))
    texts = [
        Text(words, "subitem" if place else "item")
        for group in steps.values()
        for place, words in enumerate(group)
    ]
    return texts + [
        Text(say("why.source", number=number, source=knowledge.sources[key]), "source")
        for number, key in enumerate(sources, 1)
    ]
