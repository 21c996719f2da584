"""Says what a patient's findings amount to, apart from the odds."""

from dataclasses import field

from microstroke.frozen import frozen
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.conditions import select_remarks
from microstroke.knowledge.wording import Wording
from microstroke.patient.odds import describe_chance
from microstroke.patient.statements import fill_in

LEAST_NAMED_CHANCE = 0.05


@frozen
class Impression:
    in_place_of_type: str = ""  # such as a possible TIA
    territory: str = ""
    mimics: tuple[str, ...] = ()
    sentences: tuple[str, ...] = ()  # all of those, with the syndrome
    location: dict[str, float] = field(default_factory=dict)  # if the findings point anywhere
    where: str = ""  # that, as a sentence


def form_impression(assessment: Assessment) -> Impression:
    """Name the syndrome, the likely site with its side, and any mimic that fits."""
    knowledge, case_now = assessment.knowledge, assessment.case_now
    routine, say = knowledge.routine, knowledge.wording.say
    if assessment.stage == "bleed_shown":
        return Impression()
    suspects_sah = any(rule.outlasts_clear_scan for rule in assessment.warnings)
    in_place_of_type = next(iter(select_remarks(routine.note.impressions, case_now)), "")
    is_alarming = any(step.is_alarm for step in assessment.advice)
    mimics = () if suspects_sah or is_alarming else tuple(select_remarks(routine.mimics, case_now))
    is_moot = assessment.alerts or assessment.ranking_withheld or (in_place_of_type and mimics)
    territory, location = ("", {}) if is_moot else _locate(assessment)
    syndrome = "" if in_place_of_type else _name_syndrome(assessment)
    if assessment.odds_are_outdated:  # these rest on the same answers
        territory, location, syndrome = "", {}, ""
    is_ruled_out = routine.note.is_in("not_a_stroke", case_now)
    could_be = "impression.mimics_alone" if is_ruled_out else "impression.mimics"
    sentences = (
        in_place_of_type,
        syndrome and say("impression.syndrome", syndrome=syndrome),
        territory and say("impression.territory", territory=territory),
        say(could_be, mimics=knowledge.wording.join(mimics, "either")) if mimics else "",
    )
    said, where = tuple(filter(None, sentences)), _describe_location(location, knowledge.wording)
    return Impression(in_place_of_type, territory, mimics, said, location, where)


def _locate(assessment: Assessment) -> tuple[str, dict[str, float]]:
    """Return the site's phrase if it is sure enough, and each site's chance in the brain."""
    knowledge, case, naming = (
        assessment.knowledge,
        assessment.case,
        assessment.knowledge.routine.sites,
    )
    if elsewhere := select_remarks(knowledge.routine.territories, case):
        return fill_in(elsewhere[0], knowledge, case), {}
    if not naming.when.holds(assessment.case_now)[0]:
        return "", {}
    chances = assessment.lesion_chances
    sure = (words for lesions, words in naming.phrases if chances[lesions].sum() >= naming.sure_at)
    hemisphere = next(iter(select_remarks(naming.hemispheres, case)), "")
    return next(sure, "").replace("{hemisphere}", hemisphere).strip(), assessment.location


def _describe_location(location: dict[str, float], wording: Wording) -> str:
    named = [
        wording.say(
            "why.site",
            site=wording.say(f"sites.{site}"),
            chance=describe_chance(site, chance, "no_scan"),
        )
        for site, chance in sorted(location.items(), key=lambda item: -item[1])
        if chance >= LEAST_NAMED_CHANCE
    ]
    return wording.say("why.where", sites="; ".join(named)) if named else ""


def _name_syndrome(assessment: Assessment) -> str:
    """Name the syndrome if the signs leave just one, besides any that an unknown keeps open."""
    labels = []
    for syndrome in assessment.syndromes:
        conditions = filter(None, [syndrome.when, syndrome.surely_when, syndrome.possibly_when])
        if not syndrome.possibly_when or any(c.holds(assessment.case)[0] for c in conditions):
            labels.append(syndrome.label)
    return labels[0] if len(labels) == 1 else ""
