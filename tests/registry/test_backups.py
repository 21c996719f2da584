import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from microstroke.files import SCRATCH
from microstroke.registry import backup_file, database
from tests.helpers import list_open
from tests.registry.processes import (
    KILL,
    PAUSE,
    VERSION_1,
    after,
    find_text,
    finish,
    holding,
    killed_in_transaction,
    limit_files,
    needs_posix,
    read_files,
    read_until,
    start,
)

RESTORING = "microstroke.workspace.backups"


@pytest.fixture
def look(run, stored, home):
    """Return what a user would see of the data folder."""

    def look():
        odds = run("diagnose age=70 --json").json  # first, as it does not open the registry
        del odds["note"]  # it holds the clock's minute
        kept = ("learned", "unfinished", "settings")
        files = {name: text for name, text in read_files(home).items() if name.startswith(kept)}
        return odds, stored(), run("registry show W3-17 --json").out, files

    return look


@pytest.fixture
def backed_up(run, home, look):
    """Back up a full data folder to copy.sqlite, and return how it looked."""
    shutil.copytree(VERSION_1, home)
    shutil.copy(home / "learned" / "1.json", home / "learned" / "2.undone")
    run("knowledge prior east-asia")
    assert run("registry backup copy.sqlite").code == 0
    return look()


@pytest.fixture
def moved_on(backed_up, run, kept, look):
    """Change the data folder after the backup, and return how it looks then."""
    kept("age=70", "\nLATER\nSECRET-NOTE\n"), run("registry amend W3-17 age=50")
    run("knowledge prior harvard"), run("learn --undo")
    return look()


def edit_backup(statement, *values, resealed=False):
    with closing(sqlite3.connect("copy.sqlite")) as db, db:
        db.execute(statement, values)
        if resealed:
            db.execute("UPDATE backup SET checksum = ?", [backup_file._compute_checksum(db)])


def test_everything_comes_back_onto_an_empty_folder(backed_up, run, home, look):
    shutil.rmtree(home)
    assert (
        "Restored 14 cases, the settings, the learned tables and 1 unfinished consultation"
        in run("registry restore copy.sqlite").out
    )
    assert look() == backed_up and "learned/2.undone" in backed_up[-1]
    assert "66-year-old" in run("").out


def test_a_users_file_in_a_backup_of_version_2_still_comes_back(backed_up, run, home):
    edit_backup("INSERT INTO backup_files VALUES ('forms/ward.yaml', 0, 'beds: 4')", resealed=True)
    assert "1 other file (forms/ward.yaml)" in run("registry restore copy.sqlite").out
    assert (home / "forms" / "ward.yaml").read_text() == "beds: 4"


def test_the_users_files_are_neither_taken_nor_touched(run, kept, home):
    kept("age=70")
    (home / "letter.txt").write_text("PRIVATE-LETTER")
    assert "letter.txt" in run("registry backup copy.sqlite").err
    assert b"PRIVATE-LETTER" not in Path("copy.sqlite").read_bytes()
    assert run("registry restore copy.sqlite").code == 0
    assert (home / "letter.txt").read_text() == "PRIVATE-LETTER"


@needs_posix
def test_a_running_consultation_is_backed_up_and_outlives_a_restore(run, kept, stored, home):
    kept("age=50")
    process = start("--prior", "harvard")
    process.stdin.write("age=88\nfinish\n"), process.stdin.flush()
    read_until(process.stdout, "real patient")
    assert run("registry backup copy.sqlite").code == run("registry restore copy.sqlite").code == 0
    assert "Kept as case" in finish(process, "y\n")[1] and len(stored()) == 2
    shutil.rmtree(home)
    run("registry restore copy.sqlite")
    assert "88-year-old" in run("").out


def test_a_restore_names_what_it_would_erase_and_needs_a_yes(moved_on, run, home):
    assert run("registry restore copy.sqlite").code == 2
    before, result = read_files(home), run("registry restore copy.sqlite", stdin="n\n")
    assert "add --yes" in result.err
    assert (result.code, read_files(home)) == (2, before)
    for words in (
        "1 case that the backup lacks",
        "differs from the backup in 1 case",
        "settings.yaml",
    ):
        assert words in result.err


@pytest.mark.parametrize(("option", "reply"), [("", "y\n"), ("--force", "")])
def test_an_agreed_restore_keeps_no_hidden_copy(
    backed_up, moved_on, run, home, look, option, reply
):
    assert run(f"registry restore copy.sqlite {option}", stdin=reply).code == 0
    assert find_text(home, "SECRET-NOTE") == [] and look() == backed_up


def test_a_restore_leaves_todays_unfinished_consultations(backed_up, run):
    run("", stdin="age=33\n")
    assert run("registry restore copy.sqlite").code == 0
    offered = run("", stdin="r\n").out
    assert "33-year-old" in offered and "66-year-old" in offered


def change_saved_answers(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return change


DAMAGES = {
    "not a database": lambda path: path.write_bytes(b"junk" * 500),
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:4200]),
    "no answers": change_saved_answers("DELETE FROM draft"),
    "not JSON": change_saved_answers("UPDATE draft SET content = substr(content, 1, 20)"),
    "a key changed": change_saved_answers(
        "UPDATE draft SET content = replace(content, 'answers', 'answerz')"
    ),
}


def test_a_restore_replaces_a_damaged_unfinished_consultation(backed_up, run, home, knowledge):
    for name, damage in DAMAGES.items():
        damage(*(home / "unfinished").iterdir())
        assert run("registry restore copy.sqlite").code == 0
        assert [patient.who[:2] for patient in list_open(knowledge)] == ["66"], name


def test_a_restore_leaves_a_consultation_that_went_further(backed_up, run):
    run("", stdin="r\ny\nage=67\n")
    assert run("registry restore copy.sqlite").code == 0
    assert "67-year-old" in run("").out


def test_a_backup_names_a_damaged_consultation_and_does_not_count_it(backed_up, run, home):
    (sound,) = (home / "unfinished").iterdir()
    for damage in DAMAGES.values():
        damage(shutil.copy(sound, sound.with_name("other.sqlite")))
        result = run("registry backup second.sqlite --force")
        assert "1 unfinished consultation " in result.out and "unfinished/other" in result.err


@pytest.mark.parametrize("name", ["notes.txt", "old/kept.sqlite"])
def test_a_backup_does_not_count_a_file_that_is_never_offered(backed_up, run, home, name):
    (sound,) = (home / "unfinished").iterdir()
    (home / "unfinished" / "old").mkdir()
    shutil.copy(sound, home / "unfinished" / name)
    result = run("registry backup second.sqlite")
    assert "1 unfinished consultation " in result.out and name.split("/")[0] in result.err


def test_settings_and_tables_that_the_backup_lacks_do_not_stay_in_use(run, kept, home):
    kept("age=70"), run("registry backup copy.sqlite")
    before = run("diagnose --json").json
    shutil.copytree(VERSION_1 / "learned", home / "learned"), run("knowledge prior east-asia")
    run("registry restore copy.sqlite --yes")
    assert run("diagnose --json").json == before


@needs_posix
def test_a_case_kept_while_the_question_is_open_is_not_erased(moved_on, kept, stored):
    process = start("registry", "restore", "copy.sqlite")
    read_until(process.stderr, "[y/N]")
    kept("age=44")
    code, text = finish(process, "y\n")
    assert (code, len(stored())) == (2, 16) and "changed meanwhile" in text


@needs_posix
def test_no_case_can_arrive_between_the_comparison_and_the_copy(backed_up, run, monkeypatch):
    process = start("registry", "restore", "copy.sqlite", before=after(RESTORING, "_begin", PAUSE))
    read_until(process.stdout, "paused")
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.1)
    assert "NOT KEPT" in run("--prior harvard", stdin="age=44\nfinish\ny\n").out
    assert finish(process, "\n")[0] == 0 and "44-year-old" in run("").out


@pytest.mark.parametrize("kept_bytes", [10, 4096, 20_000])
def test_a_damaged_registry_is_replaced_only_with_a_yes(backed_up, run, home, look, kept_bytes):
    registry = home / "registry.sqlite"
    registry.write_bytes(damaged := registry.read_bytes()[:kept_bytes].ljust(50_000, b"\xff"))
    assert "registry restore`" in run("registry export out.csv").err
    assert "cannot be read" in run("registry restore copy.sqlite").err
    assert registry.read_bytes() == damaged
    assert run("registry restore copy.sqlite --yes").code == 0 and look() == backed_up


def test_a_registry_that_was_emptied_is_restored(backed_up, run, home, look):
    (home / "registry.sqlite").write_bytes(b"")
    assert "registry restore`" in run("registry list").err
    assert run("registry restore copy.sqlite --yes").code == 0 and look() == backed_up


@needs_posix
@pytest.mark.parametrize("then", ["nothing", "removed", "copied over"])
def test_a_leftover_journal_is_not_replayed_onto_the_backup(backed_up, run, home, look, then):
    killed = killed_in_transaction("store.note_findings", 1)
    finish(start("registry", "amend", "W3-17", "--note", "long " * 1900, before=killed))
    assert any((home / "registry.sqlite-journal").read_bytes()[:8])  # it would be replayed
    if then == "removed":
        (home / "registry.sqlite").unlink()
    elif then == "copied over":
        shutil.copy("copy.sqlite", home / "registry.sqlite")
    assert run("registry restore copy.sqlite --yes").code == 0 and look() == backed_up


IN_MID_COPY = f"""
import os, {RESTORING} as restoring
def copy(source, target):
    target.execute("PRAGMA cache_size = 1")
    source.backup(target, pages=10, progress=lambda *_: {KILL})
restoring._copy_pages = copy
"""


@needs_posix
@pytest.mark.parametrize(
    ("moment", "is_restored"),
    [
        (after(RESTORING, "_begin", KILL), False),
        (IN_MID_COPY, False),
        (after(RESTORING, "_copy_pages", KILL), True),
        (after("os", "utime", KILL, call=3), True),
        (after(RESTORING, "_copy_pages", "os.kill(os.getpid(), 15)"), True),
    ],
    ids=["begun", "in mid copy", "copied", "in mid unpacking", "SIGTERM"],
)
def test_a_killed_restore_is_all_or_nothing(backed_up, moved_on, home, look, moment, is_restored):
    code, _ = finish(start("registry", "restore", "copy.sqlite", "--yes", before=moment))
    assert code in (-signal.SIGKILL, 128 + signal.SIGTERM)
    assert look() == (backed_up if is_restored else moved_on)
    assert (
        list(home.rglob(f"{SCRATCH}*")) == []
        and bool(find_text(home, "SECRET-NOTE")) != is_restored
    )


@needs_posix
def test_a_restore_that_cannot_be_finished_gives_no_mixed_odds(backed_up, moved_on, look):
    killed = after(RESTORING, "_copy_pages", KILL)
    finish(start("registry", "restore", "copy.sqlite", "--yes", before=killed))
    for command in ("diagnose", "registry backup mixed.sqlite"):
        code, text = finish(start(*command.split(), before=limit_files(100)))
        assert code == 2 and "Error: a restore is not finished" in text
    code, text = finish(start(before=limit_files(100)), "age=70\nfinish\nn\n")
    assert code == 0 and "Using the shipped tables: a restore is not finished" in text
    assert look() == backed_up


def test_a_process_that_has_the_registry_open_sees_the_restored_cases(moved_on, run, home, stored):
    with holding(home, "SELECT * FROM cases") as other:
        assert run("registry restore copy.sqlite --yes").code == 0
        assert other.execute("SELECT count(*) FROM cases").fetchall() == [(14,)]
        other.execute("UPDATE cases SET note = 'written afterwards'")
    assert {case["note"] for case in stored()} == {"written afterwards"}


def test_a_backup_from_the_first_release_comes_back_and_says_what_it_lacks(run, stored):
    """Such a backup is a plain copy of the registry."""
    run("knowledge prior east-asia")
    result = run("registry restore", shutil.copy(VERSION_1 / "registry.sqlite", "old.sqlite"))
    assert "no remembered prior, learned tables or unfinished consultations" in result.out
    assert len(stored()) == 14 and run("diagnose --json").json["prior"] == "east-asia"
    assert len(run("registry show W3-17 --json").json["history"]) == 2


def test_a_backup_without_a_checksum_says_so_before_and_after(run, kept):
    kept("age=70"), run("registry backup copy.sqlite")
    shutil.copy(VERSION_1 / "registry.sqlite", "old.sqlite")
    result = run("registry restore old.sqlite", stdin="y\n")
    assert "no checksum" in result.err and "no checksum" in result.out
    result = run("registry restore copy.sqlite", stdin="y\n")
    assert result.code == 0 and "checksum" not in result.out + result.err


FOREIGN_PARTS = {
    "extra": "CREATE TABLE extra (a); INSERT INTO extra VALUES (1);"
    "ALTER TABLE extra ADD b AS (zeroblob(300000000))",
    "cases": "ALTER TABLE cases ADD b AS (zeroblob(300000000))",
    "wide": "CREATE INDEX wide ON cases (length(answers))",
    "eraser": "CREATE TRIGGER eraser AFTER INSERT ON cases BEGIN DELETE FROM history; END",
    "backup": "CREATE TABLE backup (format, checksum AS (zeroblob(300000000)))",
    "missing": "DROP TABLE history; CREATE VIEW history AS SELECT 1",
}


@pytest.mark.parametrize("name", FOREIGN_PARTS)
def test_a_backup_with_a_foreign_schema_is_refused_unread(run, home, monkeypatch, name):
    with closing(sqlite3.connect(shutil.copy(VERSION_1 / "registry.sqlite", "old.sqlite"))) as db:
        db.executescript(FOREIGN_PARTS[name])
    monkeypatch.setattr(
        backup_file, "check_integrity", lambda *_: pytest.fail("its rows were read")
    )
    for command in ("import", "restore"):
        result = run("registry", command, "old.sqlite")
        assert result.code == 2 and name in result.err
    assert not (home / "registry.sqlite").exists()


def test_a_view_in_a_backup_is_never_run(run):
    with closing(sqlite3.connect(shutil.copy(VERSION_1 / "registry.sqlite", "old.sqlite"))) as db:
        for name in ("application_id", "user_version", "page_count", "page_size"):
            db.execute(f"CREATE VIEW pragma_{name} AS SELECT zeroblob(3000000000)")
    assert "14 cases" in run("registry restore old.sqlite").out


def test_no_backup_is_written_that_a_restore_would_refuse(run, kept, home):
    kept("age=70")
    with holding(home, "ANALYZE; CREATE VIEW mine AS SELECT id FROM cases"):
        assert run("registry backup a.sqlite").code == run("registry restore a.sqlite").code == 0
    with holding(home, "CREATE TABLE rota (name)"):
        assert "rota" in run("registry backup b.sqlite").err and not Path("b.sqlite").exists()


def spoil_backup(how):
    path = Path("copy.sqlite")
    content, old = path.read_bytes(), (VERSION_1 / "registry.sqlite").read_bytes()
    contents = {
        "empty": b"",
        "a table": b"id,age\n1,70\n" * 20,
        "cut in half": content[: len(content) // 2],
        "one byte short": old[:-1],
        "a changed letter": content.replace(b"Invented case", b"Invented cast"),
        "a changed prior": content.replace(b"east-asia", b"east-asiA"),
        "never writable": content[:18] + b"\x09" + content[19:],
        "old, with a broken case": old.replace(b'{"age"', b'["age"'),
        "old, with a broken page": old[:8192] + b"\xff" * 4096 + old[12288:],
    }
    if how in contents:
        path.write_bytes(contents[how])
    else:
        edit_backup(how)


SPOILED = {
    "empty": "not a microstroke backup",
    "a table": "not a microstroke",
    "cut in half": "damaged",
    "one byte short": "damaged",
    "a changed letter": "damaged",
    "a changed prior": "damaged",
    "never writable": "damaged",
    "old, with a broken case": "damaged",
    "old, with a broken page": "damaged",
    "DROP TABLE backup_files": "damaged",
    "DROP TABLE backup": "damaged",
    "DELETE FROM backup": "damaged",
    "PRAGMA application_id = 7": "not a microstroke",
    "PRAGMA user_version = 99": "newer microstroke",
    "UPDATE backup SET format = 99": "newer microstroke",
}


def test_a_backup_that_cannot_be_trusted_changes_nothing(backed_up, run, home):
    sound, before = Path("copy.sqlite").read_bytes(), read_files(home)
    for how, message in SPOILED.items():
        Path("copy.sqlite").write_bytes(sound), spoil_backup(how)
        result = run("registry restore copy.sqlite --yes")
        assert (result.code, read_files(home)) == (2, before) and message in result.err, how


@needs_posix
def test_a_name_in_a_backup_cannot_lead_anywhere_else(backed_up, run, home, tmp_path):
    for link in (home / "link", home / "learned" / "link"):
        link.symlink_to(tmp_path)
    sound = Path("copy.sqlite").read_bytes()
    for name in (
        "../outside", "learned/../../outside", f"{tmp_path}/outside", "..\\outside", "C:outside",
        "link/outside", "learned/link/outside", "registry.sqlite", "Registry.sqlite-journal",
        "microstroke.restoring", ".profile", "learned", "learned/1.json/x", "", "x" * 300,
    ):  # fmt: skip
        Path("copy.sqlite").write_bytes(sound)
        edit_backup("INSERT INTO backup_files VALUES (?, 0, 'x')", name, resealed=True)
        before = read_files(tmp_path)
        assert run("registry restore copy.sqlite --yes").code == 2, name
        assert read_files(tmp_path) == before, name


def test_a_backup_that_is_copied_into_place_still_serves_as_the_registry(
    backed_up, run, home, look
):
    shutil.copy("copy.sqlite", home / "registry.sqlite")
    assert look() == backed_up
    assert "the registry itself" in run("registry restore", home / "registry.sqlite").err
    assert (
        run("registry backup again.sqlite").code == run("registry restore again.sqlite").code == 0
    )
    assert look() == backed_up
