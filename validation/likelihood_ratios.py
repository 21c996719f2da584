"""Compares our likelihood ratios with Runchey and McGee's (JAMA 2010;303:2280).

uv run python validation/likelihood_ratios.py
"""

import numpy as np

from microstroke import diagnose, load_knowledge
from microstroke.knowledge.stroke_types import BLEEDS, INFARCTS, TYPES

# Finding, answers, ratio, and its 95% interval. A range of answers is averaged over.
PUBLISHED = [
    ("age 60 or under", {"age": range(18, 61)}, 1.7, 1.4, 1.9),
    ("alcohol", {"alcohol": "yes"}, 1.6, 1, 2.5),
    ("male", {"sex": "male"}, 1.2, 1.1, 1.3),
    ("hypertension", {"hypertension": "yes"}, 1.1, 1.0, 1.2),
    ("smoking", {"smoking": "yes"}, 0.79, 0.45, 1.4),
    ("diabetes", {"diabetes": "yes"}, 0.64, 0.43, 0.95),
    ("prior stroke", {"prior_infarct": "yes"}, 0.59, 0.17, 2.0),
    ("hyperlipidemia", {"hyperlipidemia": "yes"}, 0.48, 0.2, 1.1),
    ("coronary disease", {"coronary_disease": "yes"}, 0.44, 0.31, 0.61),
    ("AF in the history", {"atrial_fibrillation": "yes"}, 0.44, 0.25, 0.78),
    ("AF on the ECG", {"atrial_fibrillation": "yes"}, 0.19, 0.06, 0.59),
    ("peripheral artery disease*", {"peripheral_artery_disease": "yes"}, 0.41, 0.2, 0.83),
    ("prior TIA", {"prior_tia": "yes"}, 0.34, 0.18, 0.65),
    ("seizure", {"seizure": "yes"}, 4.7, 1.6, 14),
    ("vomiting", {"vomiting": "yes"}, 3.0, 1.7, 5.5),
    ("headache", {"headache": "yes"}, 2.9, 1.7, 4.8),
    ("loss of consciousness*", {"loss_of_consciousness": "yes"}, 2.6, 1.6, 4.2),
    ("acute onset", {"early_course": "maximal_at_onset"}, 0.65, 0.52, 0.81),
    ("coma", {"consciousness": "coma"}, 6.2, 3.2, 12),
    ("drowsy", {"consciousness": "drowsy"}, 2.0, 1.0, 3.9),
    ("alert", {"consciousness": "alert"}, 0.35, 0.24, 0.5),
    ("neck stiffness*", {"neck_stiffness": "yes"}, 5.0, 1.9, 12.8),
    ("diastolic over 110", {"diastolic_bp": range(111, 221)}, 4.3, 1.4, 14),
    ("both plantars extensor*", {"bilateral_babinski": "yes"}, 1.8, 0.99, 3.4),
    ("hemiparesis*", {"arm_weakness": "yes", "leg_weakness": "yes"}, 0.96, 0.9, 1.0),
    ("cervical bruit*", {"carotid_bruit": "yes"}, 0.12, 0.03, 0.47),
]
KNOWLEDGE = load_knowledge()
PRIOR = np.array(KNOWLEDGE.prior().shares)


def compute_probabilities(findings: dict[str, object]) -> np.ndarray:
    for name, values in findings.items():
        if isinstance(values, range):
            table = KNOWLEDGE.tables[name]
            weights = (PRIOR @ table.shares[0])[[table.finding.read(str(v)) - 1 for v in values]]
            return np.average(
                [compute_probabilities({name: value}) for value in values], 0, weights
            )
    return np.array(list(diagnose(findings).probabilities.values()))


def compute_odds(shares: np.ndarray, bleeds: tuple[str, ...]) -> float:
    return shares[np.isin(TYPES, bleeds)].sum() / shares[np.isin(TYPES, INFARCTS)].sum()


def main() -> None:
    print(f"{'':<28}{'published':<20}{'any bleed':<12}ICH alone")
    inside = np.zeros(2, int)
    for name, findings, ratio, low, high in PUBLISHED:
        ours = [
            round(compute_odds(compute_probabilities(findings), b) / compute_odds(PRIOR, b), 2)
            for b in (BLEEDS, ("ich",))
        ]
        fits = [low <= value <= high for value in ours]
        inside += fits
        cells = (
            f"{value:.2f}{'' if fit else ' out'}" for value, fit in zip(ours, fits, strict=True)
        )
        print(f"{name:<28}{f'{ratio} ({low}-{high})':<20}" + "".join(f"{c:<12}" for c in cells))
    print(f"inside, of {len(PUBLISHED)}: any bleed {inside[0]}, ICH alone {inside[1]}")
    print("* our table was estimated from this very ratio, so it is no independent check")


if __name__ == "__main__":
    main()
