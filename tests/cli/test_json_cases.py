"""Any valid JSON object of findings is read, though a YAML parser would refuse some."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

EXPECTED = {"age": "70", "atrial_fibrillation": "yes"}
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("ab😀\x7f\x85"), inner),
    max_leaves=5,
)


@pytest.mark.parametrize(
    "text",
    [
        r'{"age":70,"note":"ok \ud83d\ude00","af":true}',
        r'{"age":70,"note":"cut \ud83d","af":true}',
        '{"age":70,"note":"\x7f \x85 \x9f \u2028 \uffff","af":true}',
        '\t{"age"\n:\n70\n,\n"af"\r\n:true}\n\t',
        r'{"\u0061ge": 7e1, "af": "\u0079es"}',
        '{"age": 0.70E+2, "af": 1, "id": ' + "9" * 5000 + "}",
        '{"age": 70.0, "af": ["yes"], "note": {"' + "k" * 2000 + '": [null, {}]}}',
    ],
    ids=["emoji", "half an emoji", "controls", "spacing", "escapes", "numbers", "long key"],
)
def test_valid_json_is_read(run, write, text):
    assert run("diagnose --json", write("case.json", text)).json["findings"] == EXPECTED
    assert run("diagnose --json -", stdin=text).json["findings"] == EXPECTED


@settings(
    max_examples=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(ANY_JSON, st.booleans(), st.sampled_from([None, 2, "\t"]))
def test_no_note_or_layout_changes_the_findings(run, note, is_ascii, indent):
    text = json.dumps({"age": 70, "note": note, "af": True}, ensure_ascii=is_ascii, indent=indent)
    assert run("diagnose --json -", stdin=text).json["findings"] == EXPECTED


def test_false_is_no_and_null_is_unknown(run):
    result = run("diagnose --json -", stdin='{"af": false, "headache": null, "seizure": []}')
    assert result.json == run("diagnose --json af=no headache= seizure=").json


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"af": true, "af": false}', "case.json, af: duplicate key"),
        (r'{"af": true, "note": "\ud83d\ude00", "\u0061f": false}', "af: duplicate key"),
        ('{"af": true, "AF": false}', "given twice"),
        ('{"age": 1e999}', "age: 'inf' is not accepted"),
        ('{"age": {"years": 70}}', "age: expected a value"),
        ('{"note": ' + "[" * 30 + "]" * 30 + "}", "nested more than 24"),
        ('{"note": ' + "[" * 9000 + "]" * 9000 + "}", "nest"),
        ('{"age": 70,\n"af": true', "not valid YAML or JSON"),
        ('// a comment\n{"age": 70,\n"af": true}', "not valid YAML or JSON"),
        ('[{"age": 70}]', "expected `key: value` entries"),
    ],
    ids=range(10),
)
def test_json_that_cannot_be_read_is_refused_with_its_cause(run, write, text, message):
    result = run("diagnose", write("case.json", text))
    assert (result.code, result.out) == (2, "") and message in result.err
