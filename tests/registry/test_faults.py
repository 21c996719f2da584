import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from microstroke.registry import database

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
VERSION_1 = Path(__file__).with_name("version-1")


def start(*arguments, before="pass", **options):
    program = f"from microstroke.cli import main\n{before}\nmain()"
    return subprocess.Popen(
        [sys.executable, "-c", program, *map(str, arguments)],
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        **options,
    )


def killed_after(function, call):
    """Code that makes the process kill -9 itself inside its transaction."""
    return f"""
import itertools, os
from microstroke.registry import store
original, calls = store.{function}, itertools.count(1)
def fatal(db, *arguments):
    db.execute("PRAGMA cache_size = 1")  # so that changed pages reach the file
    original(db, *arguments)
    if next(calls) == {call}:
        os.kill(os.getpid(), 9)
store.{function}, store.CASES_PER_BATCH = fatal, 200
"""


def test_only_the_owner_can_read_the_data(run, kept, home):
    kept("age=70"), run("", stdin="age=50\n"), run("registry export out.csv")
    assert all(
        path.stat().st_mode & 0o077 == 0 for path in [home, *home.rglob("*"), Path("out.csv")]
    )


def test_kill_in_mid_import(run, table, stored, home):
    run("registry import", table(20))
    before, size, more = (
        stored(),
        (home / "registry.sqlite").stat().st_size,
        table(1000, "more.csv", 1),
    )
    process = start("registry", "import", more, before=killed_after("insert", 3))
    process.communicate()
    assert (
        process.returncode == -signal.SIGKILL and (home / "registry.sqlite").stat().st_size > size
    )
    assert stored() == before
    assert run("registry import --json", more).json["added"] == 1000


def test_kill_in_mid_write(run, kept):
    case = kept("age=70")
    before = run("registry show --json", case).json
    process = start("registry", "amend", case, "age=71", before=killed_after("_note_findings", 1))
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    assert run("registry show --json", case).json == before


def test_writers_wait_their_turn(table, stored, home):
    files = [table(150, f"{seed}.csv", seed) for seed in range(4)]
    home.mkdir()
    with closing(sqlite3.connect(home / "registry.sqlite", isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        writers = [start("registry", "import", file) for file in [*files, files[0]]]
        time.sleep(2)
        holder.execute("ROLLBACK")
    assert [(writer.communicate()[1], writer.returncode) for writer in writers] == [("", 0)] * 5
    assert len(stored()) == 600


def test_a_lock_that_is_never_let_go_gives_a_plain_message(run, kept, home, monkeypatch):
    case = kept("age=70")
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    with closing(sqlite3.connect(home / "registry.sqlite", isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert "another process is holding it" in run("registry amend", case, "age=71").err
        assert "press r to resume" in run("", stdin="age=50\n").out


@pytest.mark.parametrize(
    "command", ["import more.csv", "export out.csv", "export out.xlsx", "backup out.sqlite"]
)
def test_a_full_disk(run, table, stored, tmp_path, command):
    run("registry import", table(400)), table(400, "more.csv", 1)
    before, files = stored(), set(tmp_path.iterdir())
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))"
    process = start(
        "registry",
        *command.split(),
        before=limit,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    message = process.communicate()[1]
    assert process.returncode == 2 and ("full" in message or "too large" in message), message
    assert (stored(), set(tmp_path.iterdir())) == (before, files)


def test_a_read_only_registry_can_still_be_read(run, kept, stored, monkeypatch):
    case, connect = kept("age=70"), sqlite3.connect
    # As root, permissions would be ignored; this is how SQLite opens a file that it may not write.
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, *a, **k: connect(f"file:{path}?mode=ro", *a, uri=True, **k)
    )
    result = run("registry confirm", case, "ich", "--by", "ct")
    assert result.code == 2 and "it is read-only" in result.err
    assert [record["diagnosis"] for record in stored()] == [None]


def spoiled(path, how):
    if how == "corrupt":
        path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"\xff"))
    elif how == "text":
        path.write_text("These are not the cases that you are looking for.\n" * 9)
    else:
        if how == "foreign":
            path.unlink()
        with closing(sqlite3.connect(path)) as db:
            db.executescript(
                "CREATE TABLE recipes (name)" if how == "foreign" else "PRAGMA user_version = 99"
            )
    return path.read_bytes()


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ("corrupt", "damaged"),
        ("text", "not a microstroke registry"),
        ("foreign", "not a microstroke registry"),
        ("newer", "newer microstroke"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_untouched(run, kept, table, home, how, message):
    kept("age=70"), table(3)
    content = spoiled(home / "registry.sqlite", how)
    for command in (
        "registry list",
        "registry import cases.csv",
        "registry backup out.sqlite",
        "audit",
        "learn",
    ):
        result = run(command)
        assert result.code == 2 and message in result.err, command
    assert (home / "registry.sqlite").read_bytes() == content


def test_a_failed_migration_changes_nothing_and_a_sound_one_keeps_the_cases(
    run, kept, stored, home, tmp_path, monkeypatch
):
    kept("age=70")
    before, content = stored(), (home / "registry.sqlite").read_bytes()
    folder = shutil.copytree(database.shipped("registry"), tmp_path / "next")
    monkeypatch.setattr(database, "shipped", lambda name: folder)
    migration = folder / "migrations" / "9999_ward.sql"
    migration.write_text("ALTER TABLE cases ADD ward;\nNOT SQL;\n")
    assert run("registry list").code == 2 and (home / "registry.sqlite").read_bytes() == content
    migration.write_text("ALTER TABLE cases ADD ward;\n")
    assert stored() == before


def test_a_version_1_data_folder_opens_whole(run, home, stored):
    """Invented cases, written by version 0.1.0. Never regenerate them: add a folder for a new format."""
    shutil.copytree(VERSION_1, home)
    assert len(stored()) == 14
    case = run("registry show W3-17 --json").json
    assert (case["note"], case["diagnosis"], case["answers"]["age"]) == (
        "Invented case",
        "sah",
        "48",
    )
    assert [entry["kind"] for entry in case["history"]] == ["confirmed", "amended"]
    assert case["prediction"]["warnings"] == ["thunderclap_headache", "young_with_headache"]
    assert run("registry replay W3-17").code == run("registry export out.csv").code == 0
    assert run("audit --json").json["knowledge"]["version"].endswith("+local.1")
    assert run("diagnose --json").json["prior"] == "local"
    assert "Answers: age 66 years; atrial fibrillation." in run("", stdin="r\n\n").out
