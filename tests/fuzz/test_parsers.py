"""Whatever is typed or saved gives a result or an InputError, and never anything else."""

import json
from contextlib import suppress
from datetime import datetime

from hypothesis import example, given, settings
from hypothesis import strategies as st

from microstroke import InputError, audit, diagnose, load_knowledge, risk
from microstroke.auditing.figures import Gate
from microstroke.document import parse_document
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.conditions import list_findings
from microstroke.knowledge.past_times import read_past_time
from microstroke.knowledge.scope import Scope

KNOWLEDGE = load_knowledge()
QUESTIONNAIRE = KNOWLEDGE.risk.questionnaire
NAMES = st.sampled_from(sorted({*QUESTIONNAIRE.findings, *QUESTIONNAIRE.questions}))
ODD = [
    "",
    "a",
    "Z",
    "7",
    "\t",
    "\x00",
    "\x85",
    "\xa0",
    "\xdf",
    "\u0663",
    "\u202e",
    "\uff11",
    "\U0001f600",
]
few = settings(max_examples=settings().max_examples // 2)  # where each example reads a table


def made_of(*pieces, most=5):
    return st.lists(st.sampled_from(pieces) | st.sampled_from(ODD), max_size=most).map("".join)


def nested(keys, leaves):
    def containers(inner):
        return st.lists(inner, max_size=3) | st.dictionaries(
            st.sampled_from(keys), inner, max_size=3
        )

    return st.recursive(st.sampled_from(leaves), containers, max_leaves=8)


ANSWERS = made_of(
    "yes",
    "no",
    "coma",
    "|",
    "/",
    "-",
    ".",
    ",",
    "e",
    "+",
    ">",
    " ",
    "0",
    "5",
    "70",
    "120",
    "mg",
    "mmol",
)


@given(NAMES, ANSWERS)
def test_a_typed_answer_that_is_accepted_reads_back_the_same(name, text):
    try:
        answers = QUESTIONNAIRE.named(name).read(text)
    except InputError:
        return
    assert QUESTIONNAIRE.read(QUESTIONNAIRE.write(answers).items()) == answers


@st.composite
def patients(draw):
    findings = QUESTIONNAIRE.findings
    names = draw(st.sets(st.sampled_from(sorted(findings)), max_size=40))
    return {n: findings[n].write(draw(st.integers(0, findings[n].code_count - 1))) for n in names}


@given(patients())
def test_any_patient_gives_valid_json(findings):
    bedside = KNOWLEDGE.questionnaire.findings
    with suppress(InputError):
        result = diagnose({n: v for n, v in findings.items() if n in bedside}).to_dict()
        assert json.loads(json.dumps(result, allow_nan=False))["hemorrhage"] <= 1 + 1e-9
    with suppress(InputError):
        for entry in risk(findings).to_dict().values():
            assert ("reason" in entry) != (0 <= entry.get("risk_10y", -1) <= 1)


@given(
    made_of(
        "yesterday",
        "today",
        "2026-",
        "0001-",
        "12-",
        "01",
        "9",
        "23",
        ":",
        "30",
        " ",
        "pm",
        "h",
        "min",
        "999",
        most=7,
    )
)
def test_last_known_well_is_never_in_the_future(text):
    now = datetime(2027, 1, 2, 1, 30).astimezone()
    with suppress(InputError):
        assert max(read_past_time(text, now, [4.5, 24]).times) <= now


@given(made_of("accuracy", ".low", ">=", "<", "0.", "9", "%", "-", " "))
def test_a_gate(text):
    with suppress(InputError):
        assert Gate.parse(text).comparison in text.replace(" ", "")


@given(
    nested(
        ["all", "any", "not", "meets", "age", "headache", "above", "at_most"],
        ["yes", "no", "50", "nan", "", "unknown", "yes|no"],
    )
)
@example({"not": {"headache": "yes"}})
@example({"any": [{"age": {"at_most": "50"}}, {"headache": "no"}]})
def test_no_condition_holds_on_a_patient_about_whom_nothing_is_known(tree):
    with suppress(InputError):
        condition = Scope(QUESTIONNAIRE.findings).read(parse_document(json.dumps(tree), "rule"))
        nobody = Cases.repeating({})
        assert list_findings(condition)
        assert not (condition.holds(nobody)[0] or condition.negate().holds(nobody)[0])


@given(
    made_of(
        "a",
        ": ",
        "- ",
        "\n",
        "  ",
        "[",
        "]",
        "{",
        "}",
        "&x ",
        "*x",
        "!!int ",
        "---\n",
        "? ",
        '"',
        "\\",
        "%",
        "#",
        most=12,
    )
)
def test_any_text_as_yaml(text):
    with suppress(InputError):
        assert parse_document(text, "file").key == "file"


ENTRIES = nested(
    [
        "column",
        "columns",
        "from",
        "values",
        "combine",
        "no_may_be_missing",
        "1",
        "*",
        "3..8",
        "dx",
        "A",
    ],
    ["dx", "A", "B", "*", "[", "any", "first", "yes", "ich", "1", "3..8", "unknown", ""],
)


@given(
    st.fixed_dictionaries(
        {
            "diagnosis": st.just("dx") | ENTRIES,
            "findings": st.dictionaries(
                st.sampled_from(["age", "headache", "sex", "blood_pressure"]), ENTRIES, max_size=2
            ),
        },
        optional=dict.fromkeys(["id", "site", "keep", "missing", "types", "after_scan"], ENTRIES),
    )
)
def test_any_profile(write, profile):
    table = write("t.csv", "dx,A,B\nich,70,1\nsah,5,\nembolus,,yes\n")
    with suppress(InputError):
        result = audit(table, profile=write("p.yaml", json.dumps(profile))).to_dict()
        assert sum(result["flow"].values()) == 2 * result["rows"] == 6


@given(
    st.sampled_from(
        [
            "id,diagnosis,age,bp\n",
            "diagnosis;af\r\n",
            '{"diagnosis":"ich","age":70}\n',
            "record_id,redcap_event_name,diagnosis,age\n",
            "",
        ]
    ),
    made_of(
        "1,ich,70,150/90\n",
        "ich;y\r\n",
        ",",
        ";",
        '"',
        "\n",
        "\r",
        "ich",
        "70",
        "age",
        "diagnosis",
        "{",
        "}",
        "\0",
        most=14,
    ),
    st.sampled_from(["utf-8", "utf-16"]),
)
@few
def test_any_table_has_every_row_accounted_for(write, header, rows, encoding):
    with suppress(InputError):
        result = audit(write("t.csv", header + rows, encoding)).to_dict()
        assert sum(result["flow"].values()) == 2 * result["rows"]


CONTEXTS = ["", "admission", "discharge", "day 7", "visit 1", "visit 2", "x_arm_2", "family"]


@given(
    st.lists(
        st.tuples(
            *map(st.sampled_from, [["1", "2", ""], CONTEXTS, CONTEXTS, ["", "1", "2", "x"], ["", "A", "B"]]),
            *map(st.sampled_from, [["", "70", "9"], ["", "0", "1"], ["", "7T", "15"], ["", "ich", "embolus"], ["", "CT"]]),
        ),
        max_size=6,
    )
)  # fmt: skip
@few
def test_any_redcap_export_has_every_row_accounted_for(write, rows):
    header = "id,redcap_event_name,redcap_repeat_instrument,redcap_repeat_instance,site,age,hx___af,gcs,diagnosis,confirmed_by"
    with suppress(InputError):
        result = audit(write("t.csv", "\n".join([header, *map(",".join, rows)])), by="site")
        assert sum(result.to_dict()["flow"].values()) == 2 * result.rows
        assert result.ids.is_unique().all()


@given(
    st.lists(
        st.lists(st.sampled_from([*CONTEXTS, "", "", "id", "diagnosis", "age", "BP", "systolic", "E", "GCS", "ich", "70"]), min_size=3, max_size=4),
        max_size=5,
    )
)  # fmt: skip
@few
def test_any_rows_as_a_header(write, run, rows):
    table = write("t.csv", "\n".join(map(",".join, rows)))
    assert {run("audit", table).code, run("audit --draft-profile", table).code} <= {0, 2}
