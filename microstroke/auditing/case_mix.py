"""What kind of patients were audited."""

import numpy as np

from microstroke.knowledge.cases import UNKNOWN, Cases
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.questionnaire import Questionnaire


def case_mix(cases: Cases, questionnaire: Questionnaire) -> dict[str, str]:
    """Each finding's label, and how it is spread among the cases that record it."""
    mix = {}
    for name, finding in questionnaire.findings.items():
        if not len(codes := cases[name][cases[name] != UNKNOWN]):
            continue
        if isinstance(finding, Choice):
            shares = {
                finding.write(c): n / len(codes) for c, n in enumerate(np.bincount(codes)) if n
            }
            parts = [f"{option} {share:.0%}" for option, share in shares.items()]
            mix[finding.label] = (
                f"{shares.get('yes', 0):.0%}" if finding.is_yes_no else ", ".join(parts)
            )
        else:
            quartiles = np.quantile(codes, [0.25, 0.5, 0.75], method="nearest").tolist()
            mix[finding.label] = "median {1} (quartiles {0}-{2})".format(
                *map(finding.write, quartiles)
            )
    return mix
