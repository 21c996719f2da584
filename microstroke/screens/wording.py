"""The sentences that screen, summary and note share, so that all three say the same."""

from microstroke.inference.assessment import Assessment
from microstroke.inference.imaging import Stage
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.questions import Question
from microstroke.knowledge.rules import Rule
from microstroke.knowledge.stroke_types import BLEEDS, format_type

# Even among IST's least suspicious tenth, about 4% had a bleed.
LOWEST_BLEED = 0.05
LEAST_TELLING_RATIO = 1.15

SCOPE = "Adults only. The odds assume a stroke. Never delay a scan or a call for this tool."
NO_WARNING = "No warning is not reassurance: only imaging excludes a bleed."
LIKELY_WITHOUT_WARNING = "No rule warns, but a bleed is likelier than not."
NO_WARNING_AFTER_SCAN = "No warning is not reassurance: a clear CT excludes ICH, not SAH."
NOTHING_KNOWN = "Nothing is known yet of the type, so the odds are not yet this patient's."
WITHHELD = "No infarct is ranked: SAH is still suspected and no focal deficit is recorded."
BLEED_NAMES = {"ich": "ICH", "sah": "SAH", "other_bleed": "a bleed other than ICH or SAH"}


def bounded_chance(name: str, chance: float, stage: Stage, is_warned_of: bool = False) -> str:
    """The chance of a type, or of `hemorrhage`. Without a scan no bleed is put under 5%.

    A bleed that a warning names gets no such low figure at all, as that would read as its denial.
    """
    if name in (*BLEEDS, "hemorrhage"):
        if stage == "clear_scan":
            return "excluded by the scan" if name == "ich" else "not excluded by CT alone"
        if chance <= LOWEST_BLEED and is_warned_of:
            return "not excluded"
        if chance <= LOWEST_BLEED:
            return f"{LOWEST_BLEED:.0%} or less, not excluded"
    if chance > 1 - LOWEST_BLEED:
        return f"{1 - LOWEST_BLEED:.0%} or more"
    return "under 1%" if chance < 0.01 else f"{chance:.0%}"


def chance_words(assessment: Assessment, name: str, with_range: bool = True) -> str:
    chance = (assessment.probabilities | {"hemorrhage": assessment.hemorrhage})[name]
    is_warned_of = any(name in (*rule.types, "hemorrhage") for rule in assessment.warnings)
    words = bounded_chance(name, chance, assessment.stage, is_warned_of)
    if not with_range or words != f"{chance:.0%}":
        return words
    low, high = assessment.ranges[name]
    if high - low < 0.01:
        return words
    if low < (LOWEST_BLEED if name in (*BLEEDS, "hemorrhage") else 0.01):
        return f"{words} (up to {high:.0%})"
    return f"{words} ({low * 100:.0f}-{min(high, 0.99):.0%})"


def ranking_words(assessment: Assessment) -> str:
    return "; ".join(
        f"{format_type(name)} {chance_words(assessment, name, with_range=False)}"
        for name in assessment.ranking
    )


def bleed_line(assessment: Assessment) -> str:
    if assessment.stage == "bleed_shown":
        return f"Imaging shows {BLEED_NAMES[assessment.imaging]}. That replaces the odds."
    if assessment.stage == "clear_scan":
        if not assessment.ranking:
            return "Imaging shows no bleed."
        rest = NOTHING_KNOWN if assessment.odds_are_the_prior else "The odds are among infarcts."
        return f"Imaging shows no bleed. {rest}"
    if assessment.odds_are_the_prior:
        return NOTHING_KNOWN
    line = f"Chance of a bleed: {chance_words(assessment, 'hemorrhage')}"
    if assessment.warnings and not assessment.bleed_is_likely:
        return f"{line}. The warning stands."
    return line


def no_warning_line(assessment: Assessment) -> str:
    if assessment.bleed_is_likely:
        return LIKELY_WITHOUT_WARNING
    return {"no_scan": NO_WARNING, "clear_scan": NO_WARNING_AFTER_SCAN}.get(assessment.stage, "")


def warned_of(assessment: Assessment, rules: list[Rule]) -> str:
    types = [name for name in BLEEDS if any(name in rule.types for rule in rules)]
    if assessment.stage == "clear_scan" and "sah" in types:
        return "SAH"
    return " or ".join(map(format_type, types))


def warning_sentences(assessment: Assessment) -> list[str]:
    return [f"WARNING, {warned_of(assessment, [r])}: {r.message}" for r in assessment.open_warnings]


def alert_sentences(assessment: Assessment) -> list[str]:
    return [f"{rule.label}: {rule.message}" for rule in assessment.alerts]


def steps_for_any_age(assessment: Assessment) -> list[str]:
    """The short form of each urgent step that holds for a child too."""
    return [item.pinned for item in assessment.urgent_advice if item.any_age]


def syndrome_line(assessment: Assessment) -> str:
    """Nothing until the signs leave at most two."""
    labels = [syndrome.label for syndrome in assessment.syndromes]
    return f"Syndrome: {' or '.join(labels)}." if 0 < len(labels) <= 2 else ""


def prior_words(assessment: Assessment) -> str:
    prior, learned = assessment.prior, assessment.knowledge.learned
    return (
        f"prior: {prior.name} ({prior.bleed_share:.0%} bleeds)"
        + f", learned tables {learned}" * bool(learned)
    )


def imaging_words(assessment: Assessment) -> str:
    finding = assessment.knowledge.questionnaire.findings["imaging"]
    assert isinstance(finding, Choice)
    return f"imaging: {finding.options.get(assessment.imaging, 'unknown')}"


def asked_questions(assessment: Assessment) -> list[Question]:
    """In the order in which they were answered."""
    questions = map(assessment.knowledge.questionnaire.find_question, assessment.answers)
    return list({question.name: question for question in questions}.values())


def answer_words(question: Question, answers: Answers) -> str:
    return question.describe(answers) or f"{question.label} unknown"


def known_answers(assessment: Assessment) -> str:
    """In bedside order."""
    questions = assessment.knowledge.questionnaire.questions.values()
    words = [q.describe(assessment.answers) for q in questions if q.name != "imaging"]
    return "; ".join(filter(None, words)) or "none"


def evidence_lines(assessment: Assessment) -> tuple[list[str], list[str]]:
    """For and against the leading type, strongest first."""
    ratios = assessment.evidence.items()
    strongest = sorted(ratios, key=lambda item: -max(item[1], 1 / item[1]))
    return (
        [f"x{r:.1f} {_term(assessment, n)}" for n, r in strongest if r >= LEAST_TELLING_RATIO],
        [
            f"/{1 / r:.1f} {_term(assessment, n)}"
            for n, r in strongest
            if 1 / r >= LEAST_TELLING_RATIO
        ],
    )


def unknown_sentences(assessment: Assessment) -> list[str]:
    lists = {
        "Unknown, and needed for safety": assessment.unknown_for_safety,
        "Unknown, and could move the odds": assessment.unknown_and_telling[:5],
    }
    return [f"{title}: {', '.join(q.label for q in qs)}." for title, qs in lists.items() if qs]


def _term(assessment: Assessment, name: str) -> str:
    term = next(term for term in assessment.knowledge.terms if term.name == name)
    questions = map(assessment.knowledge.questionnaire.find_question, term.finding_names)
    words = dict.fromkeys(question.describe(assessment.answers) for question in questions)
    return ", ".join(filter(None, words))
