import os
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from microstroke.files import LOCK, find_shipped
from microstroke.registry import database
from microstroke.registry.unfinished import UnfinishedFile
from tests.registry.processes import (
    KILL,
    VERSION_1,
    find_text,
    finish,
    holding,
    killed_in_transaction,
    limit_files,
    needs_posix,
    read_files,
    read_until,
    start,
    without_privileges,
)

pytestmark = needs_posix


def find_readable(home):
    return [path for path in [home, *home.rglob("*")] if path.stat().st_mode & 0o077]


def test_only_the_owner_can_read_the_data(run, kept, home):
    """Each is looked at straight after it is made, as the next command would put it right."""
    usual = os.umask(0)
    try:
        kept("age=70")
        assert find_readable(home) == []
        run("", stdin="age=50\n")
        assert find_readable(home) == []
        run("knowledge prior east-asia")
        assert find_readable(home) == []
        run("registry export out.csv"), run("registry backup out.sqlite")
        run("audit --report out.html", find_shipped("registry") / "invented-cases.csv")
    finally:
        os.umask(usual)
    assert [path.stat().st_mode & 0o777 for path in Path().glob("out.*")] == [0o600] * 3


@pytest.mark.parametrize("command", ["registry list", "diagnose", ""])
def test_a_folder_that_was_left_open_is_closed_to_others(run, home, command):
    shutil.copytree(VERSION_1, home)
    for path in [home, *home.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)
    assert run(command).code == 0 and find_readable(home) == []


def test_in_a_folder_that_has_other_uses_only_our_files_are_closed(kept, home):
    home.mkdir()
    (home / "rota.txt").write_text("mine")
    home.chmod(0o755), (home / "rota.txt").chmod(0o644)
    kept("age=70"), kept("age=71")
    assert find_readable(home) == [home, home / "rota.txt"]


def test_a_read_only_folder_stays_so_and_is_read_and_backed_up(home):
    shutil.copytree(VERSION_1, home)
    for path in [*home.rglob("*"), home]:
        path.chmod(0o555 if path.is_dir() else 0o444)
    before, prefix = read_files(home), without_privileges()
    for command in ("registry list", "learn --json", "registry backup out.sqlite"):
        code, text = finish(start(*command.split(), prefix=prefix))
        assert code == 0, text
    assert "1 unfinished consultation" in text
    code, text = finish(start("registry", "delete", "W3-17", "--yes", prefix=prefix))
    assert code == 2 and ("read-only" in text or "Permission denied" in text)
    assert (read_files(home), home.stat().st_mode & 0o777) == (before, 0o500)
    for path in [home, *home.rglob("*")]:
        path.chmod(0o700)


def test_learned_tables_that_cannot_be_read_are_not_passed_over(home):
    shutil.copytree(VERSION_1, home)
    prefix = without_privileges()
    (home / "learned").chmod(0)
    for command in ("diagnose", "registry backup out.sqlite"):
        code, text = finish(start(*command.split(), prefix=prefix))
        assert code == 2 and "Permission denied" in text
    (home / "learned").chmod(0o700)


def test_a_registry_on_a_disk_that_is_gone_does_not_read_as_empty(run, home):
    home.mkdir()
    (home / "registry.sqlite").symlink_to("../unplugged/registry.sqlite")
    result = run("registry list")
    assert result.code == 2 and "No such file" in result.err


def test_kill_in_mid_import(run, table, stored, home):
    run("registry import", table(20))
    before, size, more = (
        stored(),
        (home / "registry.sqlite").stat().st_size,
        table(1000, "more.csv", 1),
    )
    process = start(
        "registry",
        "import",
        more,
        before=killed_in_transaction("store.add_rows", 1),
    )
    process.communicate()
    assert (
        process.returncode == -signal.SIGKILL and (home / "registry.sqlite").stat().st_size > size
    )
    assert stored() == before
    assert run("registry import --json", more).json["added"] == 1000


def test_kill_in_mid_write(run, kept):
    case = kept("age=70")
    before = run("registry show --json", case).json
    process = start(
        "registry", "amend", case, "age=71", before=killed_in_transaction("store.note_findings", 1)
    )
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    assert run("registry show --json", case).json == before


def test_writers_wait_their_turn(table, stored, home):
    files = [table(150, f"{seed}.csv", seed) for seed in range(2)]
    home.mkdir()
    with holding(home, "BEGIN IMMEDIATE"):
        writers = [start("registry", "import", file) for file in [*files, files[0]]]
        for writer in writers:
            read_until(writer.stderr, "Waiting")
    assert [finish(writer)[0] for writer in writers] == [0] * 3
    assert len(stored()) == 300


@pytest.mark.parametrize(
    ("command", "lock"),
    [
        ("registry list", "BEGIN EXCLUSIVE"),
        ("registry restore copy.sqlite --yes", "BEGIN IMMEDIATE"),
        ("registry delete R1 --yes", "BEGIN; SELECT * FROM cases"),
    ],
)
def test_waiting_for_a_lock_is_announced_and_answers_ctrl_c(run, kept, stored, home, command, lock):
    kept("age=70", "\nR1\n\n"), run("registry backup copy.sqlite")
    with holding(home, lock):
        process = start(*command.split())
        read_until(process.stderr, "interrupt the wait")
        process.send_signal(signal.SIGINT)
        assert finish(process)[0] == 130
    assert len(stored()) == 1


def test_a_lock_that_is_never_let_go_gives_a_plain_message(run, kept, home, monkeypatch):
    case = kept("age=70")
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    with holding(home):
        assert "another process is holding it" in run("registry amend", case, "age=71").err
        assert "press r to resume" in run("", stdin="age=50\n").out


@pytest.mark.parametrize("command", ["import more.csv", "export out.xlsx", "backup out.sqlite"])
def test_a_full_disk(run, table, stored, tmp_path, command):
    run("registry import", table(400)), table(400, "more.csv", 1)
    before, files = stored(), set(tmp_path.iterdir())
    code, message = finish(start("registry", *command.split(), before=limit_files(20_000)))
    assert code == 2 and ("full" in message or "too large" in message), message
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
    elif how in ("empty", "one byte"):
        os.truncate(path, 0 if how == "empty" else 1)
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
        ("empty", "it is empty"),
        ("one byte", "it is empty"),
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


def test_a_registry_that_could_not_be_made_is_not_called_damaged(run, table, stored, home):
    code, _ = finish(
        start("registry", "import", VERSION_1 / "registry.sqlite", before=limit_files(100))
    )
    assert (code, (home / "registry.sqlite").stat().st_size, stored()) == (2, 0, [])
    assert run("registry import", table(3)).code == 0 and len(stored()) == 3
    os.truncate(home / "registry.sqlite", 0)
    assert "it is empty" in run("registry list").err


def test_a_damaged_lock_is_made_anew(run, kept, home):
    kept("age=70"), run("registry backup copy.sqlite")
    (home / LOCK).write_bytes(b"junk" * 500)
    assert "Restored 1 case" in run("registry restore copy.sqlite").out


def test_a_file_on_a_windows_share_is_named_so_that_sqlite_opens_it():
    """Here the share's path is a plain file name, which shows that SQLite got it unchanged."""
    share = PureWindowsPath(r"\\server\share\ward 3 #1?%41\registry.sqlite")
    uri = database.build_uri(SimpleNamespace(absolute=lambda: share), "mode=rwc")
    sqlite3.connect(uri, uri=True).close()
    assert Path(str(share)).exists()


def test_every_commit_is_flushed_from_the_drives_cache(run, kept, home, monkeypatch):
    connect, flushes = sqlite3.connect, {}

    def watch(place, *arguments, **options):
        def note(statement):
            if "fullfsync = ON" in statement or statement.startswith("INSERT"):
                flushes.setdefault(db, "fullfsync" in statement)

        db = connect(place, *arguments, **options)
        db.set_trace_callback(note)
        return db

    monkeypatch.setattr(sqlite3, "connect", watch)
    kept("age=70"), run("registry backup copy.sqlite")
    assert len(flushes) >= 3 and all(flushes.values())


def test_a_failed_migration_changes_nothing_and_a_sound_one_keeps_the_cases(
    run, kept, stored, home, tmp_path, monkeypatch
):
    kept("age=70")
    before, content = stored(), (home / "registry.sqlite").read_bytes()
    folder = shutil.copytree(database.find_shipped("registry"), tmp_path / "next")
    monkeypatch.setattr(database, "find_shipped", lambda name: folder)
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
    assert "age 66 years; history: AF" in run("", stdin="r\n\n").out


def test_an_error_that_sqlite_does_not_explain_is_not_called_damage(run, kept, home):
    case = kept("age=70")
    with holding(
        home, "CREATE TRIGGER t BEFORE UPDATE ON cases BEGIN SELECT RAISE(ABORT, 'age 70'); END"
    ):
        result = run("registry amend", case, "age=71")
    assert result.code == 2 and "SQLITE_CONSTRAINT" in result.err
    assert "damaged" not in result.err and "age 70" not in result.err


def keep_and_crash():
    process = start(
        "--prior",
        "harvard",
        before="import os; from microstroke.registry.unfinished import UnfinishedFile; UnfinishedFile.discard = lambda self: "
        + KILL,
    )
    assert finish(process, "age=70\nfinish\ny\n\nR1\nSECRET-NOTE\n")[0] == -signal.SIGKILL


def test_delete_erases_the_consultation_that_a_crash_left(run, home):
    keep_and_crash()
    run("", stdin="age=33\n")
    assert len(find_text(home, "SECRET-NOTE")) > 1
    assert "Erased" in run("registry delete R1 --yes").out
    assert find_text(home, "SECRET-NOTE") == []
    offered = run("", stdin="r\n\n").out
    assert "age 33" in offered and "age 70" not in offered


def test_delete_reaches_into_a_backup_that_was_copied_into_place(run, home):
    keep_and_crash()
    run("registry backup copy.sqlite")
    shutil.copy("copy.sqlite", home / "registry.sqlite")
    assert run("registry delete R1 --yes").code == 0 and find_text(home, "SECRET-NOTE") == []


def test_an_id_that_looks_like_a_path_deletes_no_file(run, kept, write, stored):
    kept("age=70"), run("registry import", write("in.csv", "id,age\n../registry,60\n"))
    assert run("registry delete ../registry --yes").code == 0 and len(stored()) == 1


def test_a_case_that_is_kept_again_after_a_crash_stays_one_case(run, stored):
    keep_and_crash()
    run("--prior harvard", stdin="r\ny\nsex=f\nfinish\ny\nich\nct\n\n\n")
    assert [(c["answers"], c["diagnosis"], c["note"]) for c in stored()] == [
        ({"age": "70", "sex": "female"}, "ich", "SECRET-NOTE")
    ]


def test_a_wipe_that_a_full_disk_stops_is_admitted_and_finished_later(
    run, kept, table, stored, home
):
    kept("age=70", "\nR1\nSECRET-NOTE\n"), run("registry import", table(400))
    # A stale copy, like those that SQLite leaves when it moves a row between pages.
    stale = "PRAGMA secure_delete = OFF; CREATE TABLE t AS SELECT zeroblob(900), c.note FROM cases c, cases WHERE c.note NOTNULL LIMIT 200; DROP TABLE t"
    with holding(home, stale):
        pass
    full = (
        "from microstroke.registry import erasing\nwipe = erasing.wipe_traces\n"
        f"def wipe_on_full_disk(db):\n    {limit_files(20_000)}\n    wipe(db)\n"
        "erasing.wipe_traces = wipe_on_full_disk"
    )
    code, text = finish(start("registry", "delete", "R1", "--yes", before=full))
    assert code == 2 and "is deleted, but traces may remain" in text and "full" in text
    assert "registry.sqlite" in find_text(home, "SECRET-NOTE")

    no_wipe = "from microstroke.registry import database; database.wipe_traces = lambda db: None"
    assert finish(start("registry", "backup", "later.sqlite", before=no_wipe))[0] == 0
    assert b"SECRET-NOTE" not in Path("later.sqlite").read_bytes()

    assert len(stored()) == 400 and find_text(home, "SECRET-NOTE") == []
    content = read_files(home)
    assert len(stored()) == 400 and read_files(home) == content


def test_each_answer_survives_kill_9(run):
    process = start("--prior", "harvard")
    process.stdin.write("age=70\nnonsense=1\n"), process.stdin.flush()
    read_until(process.stdout, "nonsense")
    process.kill(), finish(process)
    assert "Answers: age 70 years" in run("", stdin="r\n\n").out


def test_no_command_on_stored_cases_opens_a_network_connection(home):
    shutil.copytree(VERSION_1, home)
    watch = "import os, sys; sys.addaudithook(lambda name, _: name.startswith('socket.') and os._exit(99))"
    commands = [
        "registry export out.xlsx", "registry backup copy.sqlite", "registry delete W3-17 --yes",
        "registry restore copy.sqlite", "learn --json",
    ]  # fmt: skip
    others = f"""
from microstroke.cli import build_app
for command in {commands}:
    build_app()(command.split(), standalone_mode=False)
"""
    code, text = finish(start("--prior", "harvard", before=watch + others), "age=70\nfinish\ny\n")
    assert code == 0 and "Restored" in text and "Kept as case" in text


@pytest.mark.parametrize("way_on", ["restore", "begin again"])
def test_a_registry_that_has_vanished_is_not_read_as_having_no_cases(run, kept, home, way_on):
    kept("age=70"), run("registry backup copy.sqlite")
    (home / "registry.sqlite").unlink()
    for command in ("registry list", "audit", "registry import copy.sqlite"):
        refused = run(command)
        assert refused.code == 2 and "it is missing" in refused.err
    if way_on == "restore":
        assert "Restored 1 case" in run("registry restore copy.sqlite").out
    else:
        (home / "microstroke.used").unlink()
    assert run("registry list").code == 0


def test_removing_an_emptied_registry_as_told_is_enough_to_go_on(run, kept, home):
    kept("age=70")
    os.truncate(home / "registry.sqlite", 0)
    assert "remove it" in run("registry list").err
    (home / "registry.sqlite").unlink()
    assert run("registry list").out == "No cases.\n"


def test_an_unfinished_file_of_no_bytes_is_called_empty(tmp_path):
    (path := tmp_path / "cut.sqlite").touch()
    with pytest.raises(database.UnusableFileError, match="it is empty"):
        UnfinishedFile(path).look()
