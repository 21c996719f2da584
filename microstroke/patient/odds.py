"""The odds as a physician may see them: in words, and never low enough to exclude a bleed."""

from dataclasses import replace
from typing import Any, NamedTuple

from microstroke.blocks import Text
from microstroke.frozen import frozen
from microstroke.inference import safety
from microstroke.inference.assessment import Assessment
from microstroke.inference.imaging import Stage
from microstroke.knowledge.stroke_types import BLEEDS, TYPES, format_type

FLOOR = safety.LOWEST_BLEED_CHANCE
LEAST_SHOWN_CHANCE = 0.01
LEAST_TELLING_RATIO = 1.15
MOST_EVIDENCE_NAMED = 3
MOST_NAMED_IN_GROUP = 3  # of a larger group of findings, only those present are named
BLEED_NAMES = {"ich": "ICH", "sah": "SAH", "other_bleed": "a bleed other than ICH or SAH"}


@frozen
class Chance:
    """One type's chance."""

    label: str
    words: str
    bar: float  # from 0 to 1, with the floor under a bleed
    is_bleed: bool
    leads: bool
    is_figure: bool  # its words are a bare percentage


@frozen
class Odds:
    """The five chances, with the sentences that must stand beside them."""

    headline: str  # the chance of a bleed, or what the scan has shown
    caution: str  # that the lack of a warning excludes nothing; empty if there is a danger
    not_excluded: str  # the bleed that is still possible, as a note says it
    withheld: str  # why no type is ranked, if so
    chances: dict[str, Chance]  # by type; empty when withheld, under an alert, or after a bleed
    ranking: tuple[str, ...]  # the types still possible, likeliest first
    are_the_prior: bool

    def describe_ranking(self) -> str:
        """List the types that are still possible with their chances, likeliest first."""
        ranked = (self.chances[name] for name in self.ranking)
        return "; ".join(f"{chance.label} {chance.words}" for chance in ranked)


class Evidence(NamedTuple):
    """The answers for and against the leading type, strongest first."""

    with_factors: list[Text]
    in_brief: str


def build_odds(assessment: Assessment) -> Odds:
    """Put a patient's odds into the words that every front end shows."""
    are_shown = _is_ranked(assessment)
    is_withheld = assessment.ranking_withheld and not assessment.odds_are_outdated
    return Odds(
        headline=describe_bleed(assessment),
        caution=_choose_caution(assessment),
        not_excluded=_describe_not_excluded(assessment),
        withheld=safety.RANKING_WITHHELD if is_withheld else "",
        chances={name: _build_chance(assessment, name) for name in TYPES if are_shown},
        ranking=tuple(assessment.ranking) if are_shown else (),
        are_the_prior=assessment.odds_are_the_prior,
    )


def write_odds(assessment: Assessment) -> dict[str, Any]:
    """Return the odds and the warnings as an entry stores them."""
    return {
        "probabilities": assessment.probabilities,
        "hemorrhage": assessment.hemorrhage,
        "leading": assessment.leading,
        "warnings": [rule.id for rule in assessment.warnings],
        "imaging": assessment.imaging,
    }


def hold_back_prior(odds: Odds, assessment: Assessment) -> Odds:
    """Leave out odds that say nothing of this patient yet, as the first screens would have them."""
    if not (odds.are_the_prior and odds.chances) or assessment.scan_is_outdated:
        return odds
    form = "screens.no_odds_yet" if assessment.stage == "no_scan" else "screens.no_odds_after_scan"
    return replace(odds, headline=assessment.knowledge.wording.say(form), chances={}, ranking=())


def describe_chance(name: str, chance: float, stage: Stage, is_warned_of: bool = False) -> str:
    """Word the chance of a type, or of `hemorrhage`. Without a scan no bleed is put under 5%.

    A bleed that a warning names gets no such low figure at all, as that would read as its denial.
    """
    if name in (*BLEEDS, "hemorrhage"):
        if stage == "clear_scan":
            return "excluded by the scan" if name == "ich" else "not excluded by CT alone"
        if chance <= FLOOR and is_warned_of:
            return "not excluded"
        if chance <= FLOOR:
            return f"{FLOOR:.0%} or less, not excluded"
    if chance > 1 - FLOOR:
        return f"{1 - FLOOR:.0%} or more"
    return f"under {LEAST_SHOWN_CHANCE:.0%}" if chance < LEAST_SHOWN_CHANCE else f"{chance:.0%}"


def describe_bleed(assessment: Assessment) -> str:
    """Say what the scan has shown or, without one, how likely a bleed is."""
    wording = assessment.knowledge.wording
    if assessment.stage == "bleed_shown":
        return f"{describe_scan(assessment)} {wording.say('odds.replaced')}"
    if assessment.odds_are_outdated:
        about_bleed = _describe_not_excluded(assessment) or describe_scan(assessment)
        return f"{about_bleed} {wording.say('odds.outdated')}"
    if assessment.scan_is_outdated:
        return _describe_outdated_scan(assessment)
    if assessment.stage == "clear_scan":
        if not assessment.ranking or assessment.alerts:
            return describe_scan(assessment)
        if not assessment.odds_are_the_prior:
            return f"{describe_scan(assessment)} {wording.say('odds.among_infarcts')}"
        return f"{describe_scan(assessment)} {safety.NOTHING_KNOWN}"
    if assessment.odds_are_the_prior:
        return safety.NOTHING_KNOWN
    if assessment.warnings and assessment.hemorrhage <= FLOOR:
        return f"{safety.NOT_EXCLUDED}. {safety.WARNING_STANDS}"
    words = wording.say("odds.bleed", chance=_describe_own_chance(assessment, "hemorrhage"))
    is_outranked = assessment.warnings and not assessment.bleed_is_likely
    return f"{words}. {safety.WARNING_STANDS}" if is_outranked else words


def describe_scan(assessment: Assessment) -> str:
    """Say what a scan has shown."""
    say = assessment.knowledge.wording.say
    return say("odds.scan", result=say(f"odds.{assessment.imaging}"))


def describe_odds_in_brief(assessment: Assessment) -> str:
    """Put the odds into one phrase: the leading type and, before a scan, the chance of a bleed."""
    leader, say = assessment.leading, assessment.knowledge.wording.say
    if not (leader and _is_ranked(assessment)) or assessment.odds_are_the_prior:
        return ""
    slots = {"type": format_type(leader), "chance": _describe_own_chance(assessment, leader)}
    if assessment.knowledge.routine.note.is_in("proven_stroke", assessment.case_now):
        return say("impression.odds_if_proven", **slots)
    if assessment.stage != "no_scan" or leader in BLEEDS or assessment.hemorrhage <= FLOOR:
        return say("impression.odds", **slots)
    bleed = _describe_own_chance(assessment, "hemorrhage")
    return say("impression.odds_and_bleed", bleed=bleed, **slots)


def describe_evidence(assessment: Assessment) -> Evidence:
    """List the answers for and against the leading type."""
    ratios, knowledge, known = assessment.evidence, assessment.knowledge, assessment.case.answers()
    questionnaire, wording = knowledge.questionnaire, knowledge.wording
    terms = {term.name: term.finding_names for term in knowledge.terms}

    def describe_term(name: str) -> str:
        words = questionnaire.describe(terms[name], known)
        present = questionnaire.describe(questionnaire.select_present(terms[name], known), known)
        return wording.join(present if present and len(words) > MOST_NAMED_IN_GROUP else words)

    texts, briefs = [], []
    for side, form, power in (("for", "multiplied", 1), ("against", "divided", -1)):
        factors = sorted(((ratio**power, name) for name, ratio in ratios.items()), reverse=True)
        telling = {
            describe_term(n): factor for factor, n in factors if factor >= LEAST_TELLING_RATIO
        }
        if telling:
            title = wording.say(f"why.{side}", type=format_type(assessment.ranking[0]))
            texts.append(Text(title=title))
            for words, factor in telling.items():
                texts.append(
                    Text(wording.say(f"why.{form}", findings=words, ratio=f"{factor:.1f}"), "item")
                )
            briefs.append(f"{title}: {'; '.join(list(telling)[:MOST_EVIDENCE_NAMED])}.")
    return Evidence(texts, " ".join(briefs))


def describe_ranges(assessment: Assessment) -> str:
    """Give the range of each chance that is shown as a figure, and say what the ranges cover."""
    parts = []
    for name in assessment.ranking:
        low, high = assessment.ranges[name]
        if _is_figure(assessment, name):
            start = "up to " if name in BLEEDS and low < FLOOR else f"{low * 100:.0f}-"
            parts.append(f"{format_type(name)} {start}{min(high, 0.99):.0%}")
    return (
        f"{safety.RANGES}: {'; '.join(parts)}."
        if parts and not assessment.odds_are_the_prior
        else ""
    )


def _describe_not_excluded(assessment: Assessment) -> str:
    if assessment.scan_is_outdated:
        return _describe_outdated_scan(assessment)
    if assessment.stage == "clear_scan":
        return safety.SAH_NOT_EXCLUDED if assessment.warnings or assessment.ranking_withheld else ""
    return "" if assessment.stage == "bleed_shown" else f"{safety.NOT_EXCLUDED}."


def _is_figure(assessment: Assessment, name: str) -> bool:
    chance = assessment.probabilities[name]
    if name in BLEEDS and (assessment.stage != "no_scan" or chance <= FLOOR):
        return False
    return LEAST_SHOWN_CHANCE <= chance <= 1 - FLOOR


def _is_ranked(assessment: Assessment) -> bool:
    is_replaced = assessment.stage == "bleed_shown" or assessment.odds_are_outdated
    return not (is_replaced or assessment.ranking_withheld or assessment.alerts)


def _describe_outdated_scan(assessment: Assessment) -> str:
    if assessment.knowledge.advice.holds("thrombolysed_since_scan", assessment.case_now)[0]:
        return safety.SCAN_BEFORE_DRUG
    return safety.SCAN_BEFORE_WORSENING


def _choose_caution(assessment: Assessment) -> str:
    if assessment.warnings or assessment.bleed_is_likely or assessment.stage == "bleed_shown":
        return ""
    has_changed = assessment.knowledge.advice.holds("changed_since_scan", assessment.case_now)[0]
    if has_changed or any(step.is_alarm for step in assessment.advice):
        return ""
    if assessment.stage == "no_scan":
        return safety.NO_WARNING
    # Beside a focal deficit the line of SAH among the odds says enough.
    is_focal = assessment.knowledge.advice.holds("focal_deficit", assessment.case_now)[0]
    return "" if is_focal else safety.NO_WARNING_AFTER_SCAN


def _build_chance(assessment: Assessment, name: str) -> Chance:
    chance, is_bleed = assessment.probabilities[name], name in BLEEDS
    bar = max(chance, FLOOR) if is_bleed and assessment.stage == "no_scan" else chance
    leads = name == assessment.leading and not assessment.odds_are_the_prior
    return Chance(
        format_type(name),
        _describe_own_chance(assessment, name),
        bar,
        is_bleed,
        leads,
        _is_figure(assessment, name),
    )


def _describe_own_chance(assessment: Assessment, name: str) -> str:
    if assessment.scan_is_outdated and name in assessment.not_excluded:
        return "no longer excluded"
    chance = assessment.probabilities.get(name, assessment.hemorrhage)
    if name == "lacune" and assessment.stage == "clear_scan" and not chance:
        return assessment.knowledge.wording.say("odds.occluded")
    is_warned_of = any(name in (*rule.types, "hemorrhage") for rule in assessment.warnings)
    return describe_chance(name, chance, assessment.stage, is_warned_of)
