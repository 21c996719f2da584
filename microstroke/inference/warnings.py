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
