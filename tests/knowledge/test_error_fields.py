"""An error names the field at fault, and the front end adds what to type."""

import pickle
import sqlite3

import pytest

from microstroke import InputError, diagnose, risk
from microstroke.case_file import read_case_file
from microstroke.registry import store
from microstroke.registry.database import (
    explain_sqlite_errors,
    find_registry_file,
    open_registry,
)


def catch(call, *arguments):
    """Return the error that a call raises, having checked that it survives pickling."""
    with pytest.raises(InputError) as caught:
        call(*arguments)
    error, copy = caught.value, pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
    return error


@pytest.mark.parametrize(
    ("findings", "field"),
    [
        ({"AF": "maybe"}, "atrial_fibrillation"),
        ({"age": "9"}, "age"),
        ({"bp": "150/high"}, "diastolic_bp"),
        ({"glucose": "6"}, "glucose_mg_dl"),
        ({"glucose": "900 mmol"}, "glucose_mmol_l"),
        ({"sex": "f", "htn": "maybe", "age": "old"}, "hypertension"),
        ({"af": "yes", "atrial_fibrillation": "no"}, "atrial_fibrillation"),
        ({"bp": "90/150"}, "diastolic_bp"),
        ({"zzzzzz": "yes"}, "finding"),
        ({"headach": "yes"}, ""),
    ],
)
def test_a_bad_answer_carries_its_finding(findings, field):
    assert catch(diagnose, findings).field == field


def test_two_units_that_disagree_carry_the_first():
    assert catch(risk, {"tc_mg_dl": 200, "tc_mmol_l": 9}).field.endswith("cholesterol_mg_dl")


@pytest.mark.parametrize("value", ["maybe", "{a: b}", "[[yes]]"])
def test_a_case_file_keeps_the_finding(knowledge, write, value):
    path = write("case.yaml", f"AF: {value}")
    error = catch(read_case_file, str(path), knowledge.questionnaire)
    assert error.field == "atrial_fibrillation" and "case.yaml" in str(error)


def find_case(name):
    with open_registry() as db:
        return store.find_case(db, name)


def test_only_the_terminal_names_a_command(run, home):
    assert "`" not in str(catch(diagnose, {"zzzzzz": "yes"}))
    assert "`microstroke knowledge show findings`" in run("diagnose zzzzzz=yes").err

    error = catch(find_case, "nobody")
    assert error.field == "case" and "`" not in str(error)
    assert "`microstroke registry list`" in run("registry show nobody").err

    home.mkdir(exist_ok=True)
    find_registry_file().write_text("These are no cases.\n" * 50)
    error = catch(find_case, "nobody")
    assert error.field == "registry" and "`" not in str(error)
    assert "`microstroke registry restore`" in run("registry show nobody").err


def run_statement(statement, *values):
    with open_registry() as db, explain_sqlite_errors(find_registry_file()):
        db.execute(statement, values)


def test_an_unknown_sqlite_error_is_not_called_damage():
    error = catch(run_statement, "SELECT secret FROM cases")
    assert "refused a request" in str(error) and "secret" not in str(error) and not error.field
    with pytest.raises(sqlite3.ProgrammingError):
        run_statement("SELECT ?")
