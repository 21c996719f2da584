"""Everything that can be said about one patient, each part worked out when first wanted."""

from dataclasses import field, replace
from functools import cached_property
from typing import Any

from microstroke.frozen import frozen
from microstroke.inference import accounts, explanation, next_question
from microstroke.inference.advice import list_advice
from microstroke.inference.imaging import (
    Stage,
    exclude_bleed,
    find_stage,
    is_scan_outdated,
    read_imaging,
)
from microstroke.inference.location import compute_lesion_chances, sum_by_site
from microstroke.inference.safety import ANSWERED_BY_SCAN, LIKELY_BLEED_CHANCE
from microstroke.inference.scoring import Scoring
from microstroke.inference.warnings import (
    find_fired_warnings,
    find_likely_bleeds,
    find_possible_syndromes,
    is_ranking_withheld,
    is_sah_ruled_out,
)
from microstroke.knowledge.advice import Advice
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers, Cases, Floats
from microstroke.knowledge.conditions import list_findings, list_reasons
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.questions import Question
from microstroke.knowledge.rules import Rule, Syndrome
from microstroke.knowledge.stroke_types import BLEEDS, TYPES

WORTH_ASKING_BITS = 0.02


@frozen
class Assessment:
    knowledge: Knowledge
    prior: Prior
    answers: Answers
    # Readings that have been repeated since. The odds use the first, and the advice these.
    later: Answers = field(default_factory=dict)
    # The answers as they stood at the drug or a later scan, and at each moment since.
    baseline: tuple[Answers, ...] = ()
    has_worsened: bool = False  # since the answers on which the odds rest

    def __repr__(self) -> str:
        return f"Assessment(leading={self.leading!r}, probabilities={self.probabilities!r})"

    @property
    def present(self) -> Answers:
        """The latest answer to each question that has been asked."""
        return self.answers | self.later

    @cached_property
    def case(self) -> Cases:
        return self.knowledge.questionnaire.build_case(self.answers)

    @cached_property
    def case_now(self) -> Cases:
        """The case with the latest readings. A warning raised by the first ones still counts."""
        questionnaire = self.knowledge.questionnaire
        case = questionnaire.build_case(self.present) if self.later else self.case
        baseline = questionnaire.add_implied(Cases.of([*self.baseline])) if self.baseline else None
        if baseline is None and self.knowledge.advice.holds("rescanned", case)[0]:
            baseline = case  # with no record of their order, the second scan has seen every answer
        if not (self.later or baseline or self._points_to_bleed):
            return case
        case = replace(case, baseline=baseline)
        any_warning = self.knowledge.advice.conditions["any_warning"]
        ruled = any_warning.holds(case) | any_warning.holds(self.case)
        case.decided[any_warning] = ruled | self._points_to_bleed
        return case

    @property
    def findings(self) -> dict[str, str]:
        """The known answers, spelled canonically."""
        return self.knowledge.questionnaire.write({n: c for n, c in self.answers.items() if c})

    @cached_property
    def imaging(self) -> str:
        return read_imaging(self.knowledge, self.case)

    @property
    def stage(self) -> Stage:
        return find_stage(self.imaging)

    @cached_property
    def probabilities(self) -> dict[str, float]:
        return dict(zip(TYPES, self._chances.tolist(), strict=True))

    @property
    def hemorrhage(self) -> float:
        if self.stage == "bleed_shown":
            return 1.0
        return sum(self.probabilities[name] for name in BLEEDS)

    @cached_property
    def lesion_chances(self) -> Floats:
        return compute_lesion_chances(self.knowledge, self.case, self._chances)

    @property
    def location(self) -> dict[str, float]:
        """The chance that the lesion lies at each site. No warning or step depends on it."""
        return sum_by_site(self.knowledge, self.lesion_chances)

    @property
    def bleed_is_likely(self) -> bool:
        """Whether the odds make a bleed likelier than not, before any scan."""
        return self.stage == "no_scan" and self.hemorrhage >= LIKELY_BLEED_CHANCE

    @cached_property
    def scan_is_outdated(self) -> bool:
        """Whether the scan was clear, but thrombolysis or a worsening has come after it."""
        return bool(is_scan_outdated(self.knowledge, self.case_now)[0])

    @cached_property
    def odds_are_outdated(self) -> bool:
        """Whether the patient has worsened since the first answers, or may bleed from the drug."""
        may_bleed = self.knowledge.advice.holds("may_bleed_from_thrombolysis", self.case_now)[0]
        return self.has_worsened or bool(may_bleed)

    @property
    def not_excluded(self) -> list[str]:
        """The bleeds that imaging has neither shown nor excluded, whatever their probability."""
        if self.scan_is_outdated:
            return list(BLEEDS)
        return {"no_scan": list(BLEEDS), "clear_scan": ["sah"]}.get(self.stage, [])

    @cached_property
    def ranges(self) -> dict[str, tuple[float, float]]:
        """A 95% range for each type and for `hemorrhage`, from the sizes of the tables alone."""
        covariances = explanation.compute_covariances(self.knowledge, self.case)
        members = {name: [name] for name in TYPES} | {"hemorrhage": list(BLEEDS)}
        ranges = {
            name: explanation.compute_likely_range(
                self._chances, covariances, [TYPES.index(t) for t in types]
            )
            for name, types in members.items()
        }
        return ranges | ({"hemorrhage": (1.0, 1.0)} if self.stage == "bleed_shown" else {})

    @cached_property
    def warnings(self) -> list[Rule]:
        """The warnings that the first or the latest readings raise, each naming its findings."""
        if self._sah_is_ruled_out:  # the clear scan has silenced all of the others
            return []
        fired: dict[str, Rule] = {}
        for case in [self.case, self.case_now] if self.later else [self.case]:
            masks = find_fired_warnings(self.knowledge, case)
            for rule in self.knowledge.rules.warnings:
                if masks[rule.id][0] and rule.id not in fired:
                    fired[rule.id] = self._name_findings(rule, list_reasons(rule.when, case), case)
        if not fired and self._points_to_bleed:
            reasons = explanation.list_bleed_findings(self.knowledge, self.case)
            return [self._name_findings(self.knowledge.rules.joint_warning, reasons, self.case)]
        return list(fired.values())

    @cached_property
    def alerts(self) -> list[Rule]:
        """What must be acted on before any ranking is read."""
        fired = (rule for rule in self.knowledge.rules.alerts if rule.when.holds(self.case_now)[0])
        return [replace(r, reasons=tuple(list_reasons(r.when, self.case_now))) for r in fired]

    @property
    def reminders(self) -> list[str]:
        return [rule.reminder for rule in self.unchecked_alerts]

    @property
    def unchecked_alerts(self) -> list[Rule]:
        """The alerts with a reminder for which nothing has been measured yet."""
        known, ask = self.case.answers(), self.knowledge.questionnaire.find_question
        return [
            rule
            for rule in self.knowledge.rules.alerts
            if rule.reminder
            and not any(ask(name).has_reading(known) for name in list_findings(rule.when))
        ]

    @cached_property
    def advice(self) -> list[Advice]:
        """Next steps, most urgent first."""
        return list_advice(self.knowledge, self.case_now)

    @cached_property
    def rosier(self) -> Scoring | None:
        score = self.knowledge.scores.get("rosier")
        return Scoring(score, self.case) if score else None

    @cached_property
    def syndromes(self) -> list[Syndrome]:
        """The Oxfordshire syndrome; with signs unknown, all that are still possible."""
        possible = find_possible_syndromes(self.knowledge, self.case)
        return [s for s in self.knowledge.rules.syndromes if possible[s.name][0]]

    @property
    def ranking_withheld(self) -> bool:
        """Whether SAH is still suspected after a clear scan, with no sign of an infarct."""
        if self.stage != "clear_scan" or self._sah_is_ruled_out:
            return False
        return bool(is_ranking_withheld(self.knowledge, self.case, bool(self.warnings))[0])

    @property
    def odds_are_the_prior(self) -> bool:
        """Whether no answer bears on the type yet, so that the odds say nothing of this patient."""
        return self.stage != "bleed_shown" and self.case.columns.keys().isdisjoint(
            self.knowledge.tables
        )

    @cached_property
    def ranking(self) -> list[str]:
        """The types still possible, likeliest first."""
        possible = [] if self.ranking_withheld else [t for t in TYPES if self.probabilities[t]]
        return sorted(possible, key=lambda name: -self.probabilities[name])

    @property
    def leading(self) -> str | None:
        return self.ranking[0] if self.ranking else None

    @property
    def contributions(self) -> dict[str, dict[str, float]]:
        """Each finding's or group's log factor by type, which with the prior give the odds."""
        return {n: dict(zip(TYPES, f.tolist(), strict=True)) for n, f in self._factors.items()}

    @cached_property
    def evidence(self) -> dict[str, float]:
        """How each finding or group multiplies the leading type's odds, largest first."""
        if len(self.ranking) < 2:
            return {}
        ratios = explanation.compute_odds_ratios(
            self._factors, self._chances, TYPES.index(self.ranking[0])
        )
        return dict(sorted(ratios.items(), key=lambda item: -item[1]))

    @cached_property
    def safety_questions(self) -> list[Question]:
        return next_question.list_safety_questions(self.knowledge, self.present)

    @cached_property
    def question_gains(self) -> next_question.QuestionGains:
        return next_question.estimate_gains(self.knowledge, self.prior, self.later | self.answers)

    @cached_property
    def best_question(self) -> Question | None:
        """The open question most worth asking, even when it is unlikely to change the answer."""
        if self.safety_questions:
            return self.safety_questions[0]
        questions = self.knowledge.questionnaire.questions
        names = list(self.question_gains.gains)
        if self.ranking_withheld:
            signs = list_findings(self.knowledge.rules.conditions["focal_deficit"])
            names = [name for name in signs if name in names]
        return questions[names[0]] if names else None

    @property
    def can_stop(self) -> bool:
        """Whether no open question could raise a warning, or is likely to change the ranking."""
        if self.best_question is None:
            return True
        return (
            not self.safety_questions and not self.ranking_withheld and self.question_gains.settled
        )

    @property
    def next_question(self) -> str | None:
        """The finding to ask for next, or None when the rest are unlikely to change the answer."""
        if self.can_stop or self.best_question is None:
            return None
        return next(name for name in self.best_question.finding_names if name not in self.present)

    @cached_property
    def unknown_for_safety(self) -> list[Question]:
        """The safety questions whose answers are unknown, whether skipped or not yet asked."""
        return next_question.list_safety_questions(self.knowledge, self.case_now.answers())

    @cached_property
    def unknown_and_telling(self) -> list[Question]:
        """The unknown answers that could move the odds, apart from the safety questions."""
        gains = next_question.estimate_gains(self.knowledge, self.prior, self.case.answers()).gains
        questions = self.knowledge.questionnaire.questions
        telling = [questions[name] for name, gain in gains.items() if gain >= WORTH_ASKING_BITS]
        return [question for question in telling if question not in self.unknown_for_safety]

    def to_dict(self) -> dict[str, Any]:
        """Return the figures, warnings and advice as JSON values."""
        unranked = (*self.not_excluded, "hemorrhage") if self.stage == "clear_scan" else ()
        return {
            "alerts": [self._cited(rule) for rule in self.alerts],
            "reminders": self.reminders,
            "warnings": [
                self._cited(rule) | {"types": list(rule.types), "findings": list(rule.findings)}
                for rule in self.warnings
            ],
            "advice": [
                self._cited(item) | {"protocol": item.protocol or None} for item in self.advice
            ],
            "rosier": self.rosier and self.rosier.to_dict(),
            "hemorrhage": self.hemorrhage,
            "leading": self.leading,
            "ranking": self.ranking,
            "probabilities": self.probabilities,
            "location": self.location,
            "odds_are_the_prior": self.odds_are_the_prior,
            "not_excluded": self.not_excluded,
            "ranges": {
                name: None if name in unranked else list(ends) for name, ends in self.ranges.items()
            },
            "syndromes": [syndrome.name for syndrome in self.syndromes],
            "contributions": self.contributions,
            "next_question": self.next_question,
            "findings": self.findings,
            "imaging": self.imaging,
            "prior": self.prior.name,
            "knowledge": self.knowledge.identity,
        }

    @cached_property
    def _chances(self) -> Floats:
        return accounts.compute_probabilities(self.knowledge, self.prior, self.case)[:, 0]

    @cached_property
    def _factors(self) -> dict[str, Floats]:
        return explanation.compute_contributions(self.knowledge, self.prior, self.case)

    @cached_property
    def _sah_is_ruled_out(self) -> bool:
        return bool(is_sah_ruled_out(self.knowledge, self.case_now)[0])

    @cached_property
    def _points_to_bleed(self) -> bool:
        """Whether the findings together are enough for the joint warning, before any scan."""
        return bool(find_likely_bleeds(self.knowledge, self.prior, self._chances[:, None])[0])

    def _name_findings(self, rule: Rule, findings: list[str], case: Cases) -> Rule:
        """Return a warning with this patient's answers to the findings that raised it."""
        questionnaire, known = self.knowledge.questionnaire, case.answers()
        words = questionnaire.describe(findings, known)
        present = questionnaire.describe(questionnaire.select_present(findings, known), known)
        message = f"{rule.message} This patient: {', '.join(words)}."
        if self.stage == "bleed_shown":  # its own message speaks of a bleed in doubt
            message = f"{ANSWERED_BY_SCAN}: {', '.join(words)}."
        return replace(
            rule,
            message=message,
            findings=tuple(words),
            reasons=tuple(findings),
            present=tuple(present),
        )

    def _cited(self, rule: Rule | Advice) -> dict[str, Any]:
        return {
            "id": rule.id,
            "message": rule.message,
            "source": self.knowledge.sources[rule.source],
        }


def assess(
    knowledge: Knowledge, prior: Prior, answers: Answers, bleed_excluded: bool
) -> Assessment:
    """Assess one patient. Raises InputError for answers that contradict each other."""
    knowledge.questionnaire.check(answers)
    if bleed_excluded:
        answers = exclude_bleed(knowledge, answers)
    return Assessment(knowledge, prior, answers)
