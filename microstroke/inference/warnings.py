"""Which hemorrhage warnings fire. They never look at the odds."""

from microstroke.inference.imaging import scan_is_clear
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Cases, Mask


def fired_warnings(knowledge: Knowledge, cases: Cases) -> dict[str, Mask]:
    unscanned = ~scan_is_clear(knowledge, cases)
    return {
        rule.id: rule.when.holds(cases) & (unscanned | rule.outlasts_clear_scan)
        for rule in knowledge.rules.warnings
    }


def is_ranking_withheld(knowledge: Knowledge, cases: Cases, warned: Mask | bool) -> Mask:
    """Say where a scan is clear, SAH is still suspected, and nothing points to an infarct."""
    conditions = knowledge.rules.conditions
    hint = conditions.get("hint_of_sah")
    is_suspected = hint.holds(cases) | warned if hint else warned
    return (
        scan_is_clear(knowledge, cases) & ~conditions["focal_deficit"].holds(cases) & is_suspected
    )
