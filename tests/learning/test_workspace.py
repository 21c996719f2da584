"""Importing, auditing and learning as any front end calls them, without a command line."""

import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl
import pytest

import microstroke
from microstroke.auditing.audit import audit_table
from microstroke.auditing.figures import Gate
from microstroke.auditing.inputs import read_for_audit
from microstroke.errors import InputError
from microstroke.file_formats.table_file import TableFile
from microstroke.learning import learned_tables
from microstroke.registry.exporting import export_cases
from microstroke.reports.audit import render_audit_report
from microstroke.workspace.audits import AuditOptions, audit_file, audit_registry
from microstroke.workspace.imports import import_file
from microstroke.workspace.learning import learn_from_registry, undo_learning
from microstroke.workspace.setup import open_knowledge

FLAG_OR_COMMAND = re.compile(r"--[a-z]|`")


def say_yes(proposal):
    return True


def run_together(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [future.result() for future in [pool.submit(call) for call in calls]]


@pytest.fixture
def learned(hospital):
    """Learn from 600 cases, and return their file."""
    path = hospital("local.csv", 600, 0, "a")
    import_file(TableFile(path))
    assert learn_from_registry(say_yes).adopted
    return path


def test_no_caller_gets_a_flattering_audit_by_forgetting_an_argument(learned):
    assert audit_file(TableFile(learned)).scored == 0
    assert audit_registry().to_dict()["cross_validated"] == 600
    assert audit_registry(AuditOptions(prior="east-asia")).scored == 0
    assert audit_file(TableFile(pl.read_csv(learned))).scored == 0
    unlearned = audit_registry(AuditOptions(learned=False))
    assert (unlearned.scored, unlearned.setting.knowledge.learned) == (600, None)
    with pytest.raises(InputError, match="their own cases"):
        microstroke.audit(learned, knowledge=open_knowledge())


def test_a_frame_is_not_taken_for_the_registry(learned, hospital):
    other_patients_under_the_same_ids = pl.read_csv(hospital("other.csv", 50, 2, "a"))
    assert audit_file(TableFile(other_patients_under_the_same_ids)).scored >= 48


def test_nothing_is_learned_without_a_yes_or_against_an_objection(hospital):
    import_file(TableFile(hospital("few.csv", 15, 1, "b")))
    result = learn_from_registry(say_yes)
    assert result.proposal.objection and (result.adopted, result.version) == (False, None)
    import_file(TableFile(hospital("local.csv", 600, 0, "a")))
    result = learn_from_registry()
    assert not result.proposal.objection and (result.adopted, result.version) == (False, None)


def test_an_audit_leaves_its_table_as_it_was(knowledge, write):
    file = TableFile(write("c.csv", "diagnosis,age\nich,70\nlacune,60\ntia,50\n"))
    table = read_for_audit(file, knowledge, None, None, None)
    infarcts = audit_table(table, knowledge, knowledge.prior(), bleed_excluded=True)
    strokes = audit_table(table, knowledge, knowledge.prior())
    assert (infarcts.scored, strokes.scored, table.flow.totals()["scored"]) == (1, 2, 3)


def test_threads_import_each_case_once_and_export_them_all(hospital, knowledge):
    files = [hospital(f"{n}.csv", 50, n, f"{n}-") for n in range(3)]
    results = run_together(*(lambda f=f: import_file(TableFile(f)) for f in files * 2))
    assert sorted(result.outcome.counts["added"] for result in results) == [0, 0, 0, 50, 50, 50]
    outputs = [Path(name) for name in ("a.xlsx", "b.xlsx", "c.csv", "d.jsonl")]
    exports = (lambda o=o: export_cases(o, knowledge.questionnaire, lambda *_: 0) for o in outputs)
    assert run_together(*exports) == [150] * 4
    figures = audit_registry().figures
    assert all(audit_file(TableFile(output)).figures == figures for output in outputs)


def test_threads_learn_in_turn_and_no_audit_meanwhile_scores_a_learned_case(learned):
    def learn():
        return learn_from_registry(say_yes).version

    def audit_often():
        return [audit_registry() for _ in range(2)]

    first, second, (undone, _), *audits = run_together(
        learn, learn, undo_learning, audit_often, audit_often
    )
    assert {first, second} == {2, 3}
    assert open_knowledge().learned == max({1, 2, 3} - {undone})
    for audit in audits[0] + audits[1]:
        assert audit.to_dict()["cross_validated"] == (600 if audit.setting.knowledge.learned else 0)


def test_tables_that_are_set_aside_while_they_are_opened_give_way(learned, monkeypatch):
    read = learned_tables.read_bytes

    def undo_and_read(*arguments):
        undo_learning()
        return read(*arguments)

    monkeypatch.setattr(learned_tables, "read_bytes", undo_and_read)
    assert open_knowledge().learned is None


def test_every_result_can_be_pickled(learned):
    for result in (import_file(TableFile(learned)), audit_registry(), learn_from_registry()):
        assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()


def test_only_the_terminal_adds_flags_to_notes(run, learned, write):
    infarcts = write("infarcts.csv", "diagnosis,age\nlacune,70\n")
    for path, flag in ((learned, "--no-learned"), (infarcts, "--bleed-excluded")):
        audit = audit_file(TableFile(path))
        assert audit.notes and not FLAG_OR_COMMAND.search(render_audit_report(audit))
        assert flag in run("audit", path).out and flag in run("audit --details", path).out


@pytest.mark.parametrize(
    ("call", "command", "flag"),
    [
        (lambda: microstroke.audit("a.csv", by="x").subgroups, "audit a.csv --by x", "--by"),
        (lambda: microstroke.audit("a.csv", strict=True), "audit a.csv --strict", "--strict"),
        (lambda: Gate.parse("x"), "audit a.csv --require x", "--require"),
        (lambda: microstroke.audit("unread.csv"), "audit unread.csv", "--reading"),
        (lambda: import_file(TableFile("a.csv")), "registry import a.csv", "--queries"),
        (lambda: import_file(TableFile("other.csv")), "registry import other.csv", "--amend"),
    ],
)
def test_only_the_terminal_adds_flags_to_errors(run, write, call, command, flag):
    write("a.csv", "dx,age\n" + "ich,70\n" * 400 + "".join(f"ich,{n}\n" for n in range(200, 350)))
    write("unread.csv", "dx,final diagnosis,age\n" + "ich,lacune,70\n" * 3)
    import_file(TableFile(write("first.csv", "id,age\n1,70\n")))
    write("other.csv", "id,age\n1,71\n")
    with pytest.raises(InputError) as error:
        call()
    assert not FLAG_OR_COMMAND.search(str(error.value))
    assert flag in run(command).err
