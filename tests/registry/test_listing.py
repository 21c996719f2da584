"""`registry list` reads and prints in batches, and no seam shows."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from rich.cells import cell_len

from microstroke.registry import store

LIST = [sys.executable, "-m", "microstroke", "registry", "list", "--limit", "9999"]
REFERENCES = ["脳梗塞 12", "e\u0301 😀", "\x1b[2J\u202e[bold]x", "a\nb", '","%s\\', "Søren"]


@pytest.fixture
def mixed(run, kept, table, write, monkeypatch):
    """A bedside case, then imported ones with awkward references, in batches of two."""
    monkeypatch.setattr(store, "LISTED_PER_BATCH", 2)
    kept("age=70 sex=female af=yes")
    run("registry import", write("bare.csv", "id,diagnosis,age\na-much-longer-id-than-most,ich,\n"))
    run("registry import", table(len(REFERENCES)))
    for number, reference in enumerate(REFERENCES):
        assert run(f"registry amend 0-{number:04} --reference", reference).code == 0


def change_case(home, assignment, case):
    with closing(sqlite3.connect(home / "registry.sqlite")) as db, db:
        db.execute(f"UPDATE cases SET {assignment} WHERE id = ?", [case])


@pytest.mark.parametrize(("options", "count"), [("", 8), ("--limit 3", 3), ("--page 2", 0)])
def test_the_json_is_that_of_each_case(run, mixed, home, options, count):
    change_case(home, """answers = '{"age": "70", "größe": "a,b:c"}'""", "0-0004")
    result = run(f"registry list --json {options}")
    cases = [run("registry show --json", case["id"]).json for case in result.json["cases"]]
    for case in cases:
        for key in ("history", "key", "label", "present", "entries"):
            del case[key]
    assert len(cases) == count
    assert result.json == {"cases": cases, "more": count == 3}


def test_columns_line_up_and_users_text_stays_text(run, mixed, stored):
    text = run("registry list").out
    heading, _, *lines = text.splitlines()
    assert set(text).isdisjoint("\x1b\u202e") and r"\x1b[2J\u202e[bold]x" in text
    assert [line.split()[0] for line in lines] == [case["id"] for case in stored()]
    assert {cell_len(line[: line.rindex("  ") + 2]) for line in lines} == {heading.index("diag")}
    assert lines[-1].split()[3:] == ["70", "F", "embolus", "pending"]


def test_a_terminal_folds_long_cells_and_a_file_does_not(run, table, monkeypatch):
    run("registry import --confirmed-by lp", table(1))
    run("registry amend 0-0000 --reference", "Q" * 50 + "脳" * 20)
    assert len(run("registry list").out.splitlines()) == 3
    monkeypatch.setenv("TTY_COMPATIBLE", "1"), monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm"), monkeypatch.setenv("COLUMNS", "70")
    text = run("registry list").out.split("\n", 2)[2]
    assert max(map(cell_len, text.splitlines())) <= 70 and text.startswith("0-0000  ")
    assert (text.count("Q"), text.count("脳")) == (50, 20) and "puncture)" in text


@pytest.mark.parametrize("form", ["", "--json"])
def test_a_damaged_case_is_never_listed_as_sound(run, table, home, form):
    run("registry import", table(3))
    change_case(home, """answers = '{"age":"70""sex":"male"}'""", "0-0001")
    result = run(f"registry list {form}")
    assert result.code == 2 and "0-0001" not in result.out and "damaged" in result.err


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_pager_blocks_no_one_and_may_be_closed(run, table, monkeypatch, form):
    run("registry import", table(2000))
    monkeypatch.setattr("microstroke.registry.database.WAIT_SECONDS", 2)
    with subprocess.Popen(LIST + form, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as listing:
        listing.stdout.read(1000)
        assert run("registry confirm 0-0001 ich --by ct").code == 0
        assert listing.poll() is None
        listing.stdout.close()
        assert (listing.stderr.read(), listing.wait()) == (b"", 0)
