import random
import string

import pytest

from microstroke import InputError, diagnose


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("AF", "Y", {"atrial_fibrillation": "yes"}),
        ("Hyperlipidaemia", False, {"hyperlipidemia": "no"}),
        ("htn", "1.0", {"hypertension": "yes"}),
        ("sex", " F. ", {"sex": "female"}),
        ("early course", "Maximal at onset", {"early_course": "maximal_at_onset"}),
        ("consciousness", "drowsy | Alert", {"consciousness": "alert|drowsy"}),
        ("consciousness", ["coma", "drowsy"], {"consciousness": "drowsy|coma"}),
        ("consciousness", "alert|drowsy|coma", {}),
        ("age", "89+", {"age": "89"}),
        ("age", "70-74", {"age": "72"}),
        ("age", "72,5 years", {"age": "72"}),
        ("age", "7.2E+01", {"age": "72"}),
        ("age", float("nan"), {}),
        ("bp", "180 / 110 mmHg", {"systolic_bp": "180", "diastolic_bp": "110"}),
        ("bp", "180", {"systolic_bp": "180"}),
        ("glucose", "3,25 mmol/L", {"glucose_mmol_l": "3.25"}),
        ("glucose", "59.6mg", {"glucose_mg_dl": "59"}),
        *[("headache", missing, {}) for missing in ("", "NA", "UNK", "n/a", ".", None)],
    ],
)
def test_values_as_people_write_them(name, value, expected):
    assert diagnose({name: value}).findings == expected


@pytest.mark.parametrize(
    ("findings", "message"),
    [
        ({"age": 999}, "age: '999' is not accepted; give a number from 18 to 120"),
        ({"age": 12}, "adults only"),
        ({"age": "18-64"}, "age"),
        ({"age": "65+"}, "age"),
        ({"systolic_bp": 18}, "systolic_bp: '18'"),
        ({"bp": "90/120"}, "diastolic_bp=120 and systolic_bp=90 cannot both be true"),
        ({"headache": "no", "thunderclap_headache": "yes"}, "thunderclap_headache=yes cannot"),
        ({"nihss": 4.5}, "whole number"),
        ({"sex": 1}, "female, male"),
        ({"headache": -1}, "headache"),
        ({"consciousness": "U"}, "alert, drowsy, coma"),
        ({"glucose": 5.5}, "a number and its unit"),
        ({"glucose_mmol_l": "40 mg/dL"}, "glucose_mmol_l"),
        ({"imaging": "no_bleed|pending"}, "imaging"),
        ({"hedache": "yes"}, "did you mean headache"),
        ({"af": "yes", "atrial_fibrillation": "no"}, "given twice"),
    ],
)
def test_impossible_values_are_refused_by_name(findings, message):
    with pytest.raises(InputError, match=message):
        diagnose(findings)


def test_merely_unusual_combinations_are_accepted():
    findings = {"age": 18, "bp": "290/30", "nihss": 0, "consciousness": "coma", "neglect": "yes"}
    assert len(diagnose(findings).findings) == 6


def test_every_code_survives_being_written_and_read(knowledge):
    for finding in knowledge.questionnaire.findings.values():
        if not getattr(finding, "one_option", False):
            codes = range(0, finding.code_count - 1, max(finding.code_count // 500, 1))
            assert [finding.read(finding.write(code)) for code in codes] == list(codes)


def test_any_typed_text_gives_a_code_or_a_clear_error(knowledge):
    chance = random.Random(0)
    alphabet = string.digits * 3 + "yn|/-+>,. emgol\x1b\u0660\u00b2\uff11"
    for question in knowledge.questionnaire.spellings.values():
        for _ in range(60):
            try:
                codes = question.read("".join(chance.choices(alphabet, k=chance.randrange(7))))
            except InputError as error:
                assert str(error).isprintable()
            else:
                assert all(0 <= codes[f.name] < f.code_count for f in question.findings)
