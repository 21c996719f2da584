import math
import random

import numpy as np
import pytest
import yaml

from microstroke import diagnose
from microstroke.files import find_shipped
from microstroke.inference.accounts import compute_probabilities
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.stroke_types import TYPES
from tests.helpers import assessed, random_findings
from tests.inference.oracle import Oracle


@pytest.fixture(scope="module")
def patients(knowledge):
    chance = random.Random(1)
    return [random_findings(knowledge, chance, known=chance.random()) for _ in range(150)]


def test_the_engine_agrees_with_an_independent_computation(patients):
    files = {
        p.stem: yaml.load(p.read_text(), yaml.BaseLoader)
        for p in find_shipped("knowledge").glob("*.yaml")
    }
    oracle = Oracle(files)
    for findings in patients:
        result, (types, sites) = diagnose(findings), oracle.assess(findings)
        assert result.probabilities == pytest.approx(types, rel=1e-9)
        assert result.location == pytest.approx(sites, rel=1e-9)


def test_probabilities_are_finite_positive_and_sum_to_one(patients):
    for findings in patients:
        result = diagnose(findings)
        assert math.fsum(result.probabilities.values()) == pytest.approx(1, abs=1e-12)
        for name, chance in result.probabilities.items():
            low, high = result.ranges[name]
            assert 0 < low <= chance * (1 + 1e-9) and chance <= high * (1 + 1e-9) <= 1 + 1e-9


def test_the_order_of_answers_does_not_matter(patients):
    for findings in patients:
        backwards = diagnose(dict(reversed(findings.items())))
        assert backwards.probabilities == diagnose(findings).probabilities


def test_unknown_changes_nothing(patients, knowledge):
    for findings in patients:
        padded, plain = (
            diagnose(dict.fromkeys(knowledge.tables, "unknown") | findings),
            diagnose(findings),
        )
        assert (padded.probabilities, padded.warnings) == (plain.probabilities, plain.warnings)


def test_without_findings_the_odds_are_the_prior(knowledge):
    for name, prior in knowledge.priors.items():
        assert list(diagnose({}, prior=name).probabilities.values()) == pytest.approx(prior.shares)


def test_contributions_explain_the_odds_exactly(patients):
    for findings in patients:
        result = diagnose(findings)
        accounts = [
            share * math.exp(sum(factors[name] for factors in result.contributions.values()))
            for name, share in zip(TYPES, result.prior.shares, strict=True)
        ]
        assert list(result.probabilities.values()) == pytest.approx(
            [a / sum(accounts) for a in accounts]
        )


def test_a_weight_of_evidence_is_the_change_in_the_leaders_odds():
    with_it, without = assessed("af=yes course=maximal"), assessed("af=yes")
    odds = [
        a.probabilities["embolus"] / (1 - a.probabilities["embolus"]) for a in (with_it, without)
    ]
    assert with_it.evidence["early_course"] == pytest.approx(odds[0] / odds[1])


def test_a_large_batch_gives_what_each_case_gives_alone(patients, knowledge):
    singles = [diagnose(findings) for findings in patients]
    columns = {
        name: np.tile(
            np.array([single.case[name][0] for single in singles], table.finding.dtype), 600
        )
        for name, table in knowledge.tables.items()
    }
    batch = compute_probabilities(knowledge, knowledge.prior(), Cases(600 * len(singles), columns))
    expected = np.array([list(single.probabilities.values()) for single in singles])
    np.testing.assert_allclose(batch.T, np.tile(expected, (600, 1)), rtol=1e-10)


def test_a_set_of_options_lies_between_its_members():
    alert, either, drowsy = (
        assessed(f"consciousness={c}").hemorrhage for c in ("alert", "alert|drowsy", "drowsy")
    )
    assert alert < either < drowsy
