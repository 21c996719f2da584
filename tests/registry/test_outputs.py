import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from microstroke.errors import InputError
from microstroke.files import SCRATCH, replace_output
from tests.registry.processes import (
    KILL,
    PAUSE,
    VERSION_1,
    after,
    find_text,
    finish,
    limit_files,
    needs_posix,
    read_files,
    read_until,
    start,
)

pytestmark = needs_posix
WRITERS = [
    "audit cases.csv --force --cases",
    "audit cases.csv --force --faults",
    "audit cases.csv --force --report",
    "risk cases.csv --force --cases",
    "study cases.csv --force --cases",
    "study cases.csv --force --report",
    "registry backup --force",
    "knowledge copy",
]
ESCAPE = "\x1b[2J\x9b\u202e"


@pytest.fixture
def folder(home, table):
    table(60)
    return shutil.copytree(VERSION_1, home)


def find_scratch():
    return list(Path().rglob(f"*{SCRATCH}*"))


@pytest.mark.parametrize("command", WRITERS)
def test_no_output_lands_on_the_data_folders_own_files(run, folder, command):
    Path("soft").symlink_to(folder / "registry.sqlite")
    Path("dangling").symlink_to(folder / "registry.sqlite-journal")
    Path("door").symlink_to(folder)
    Path("hard").hardlink_to(folder / "learned" / "1.json")
    before = read_files(folder)
    for name in (
        folder / "registry.sqlite", "home/learned/../settings.yaml", "home/REGISTRY.sqlite-journal",
        "home/registry.sqlite-wal", "door/learned/2.cases", "door/unfinished/new.sqlite",
        "home/microstroke.restoring", "soft", "dangling", "hard", "home",
    ):  # fmt: skip
        result = run(command, name)
        assert result.code == 2 and "keeps its own data there" in result.err, name
    assert read_files(folder) == before


def test_files_are_guarded_before_they_exist_and_where_links_keep_them(run, table, home):
    table(20)
    assert run("risk cases.csv --cases", home).code == 2
    assert run("knowledge copy", home / "learned").code == 2 and not home.exists()
    run("registry import cases.csv")
    (home / "registry.sqlite").rename("real.csv")
    (home / "registry.sqlite").symlink_to("../real.csv")
    for command in ("registry export real.csv --force", "risk cases.csv --cases real.csv-journal"):
        assert "keeps its own data there" in run(command).err


def test_a_writer_that_forgets_to_check_is_stopped_too(folder):
    with (
        pytest.raises(InputError, match="its own data"),
        replace_output(folder / "registry.sqlite"),
    ):
        pass


def test_standard_output_cannot_be_appended_to_the_settings(folder):
    before = read_files(folder)
    with (folder / "settings.yaml").open("a") as settings:
        assert finish(start("diagnose", stdout=settings))[0] == 2
    assert read_files(folder) == before


def test_an_output_is_written_through_a_link_and_under_a_long_name(run, folder):
    Path("target").write_text("old")
    Path("link.csv").symlink_to("target")
    assert run("registry export link.csv --force").code == 0
    assert Path("link.csv").is_symlink() and "W3-17" in Path("target").read_text("utf-8")
    assert run("registry export", "x" * 250 + ".csv").code == 0


@pytest.mark.parametrize("command", [*WRITERS[::3], "registry export"])
def test_an_impossible_output_is_refused_with_its_cause(run, folder, command):
    Path("loop.csv").symlink_to("loop.csv")
    os.mkfifo("pipe.csv")
    for name, cause in {
        "loop.csv": "symbolic links",
        "x" * 300 + ".csv": "too long",
        "cases.csv/out.csv": "Not a directory",
        "pipe.csv": "not an ordinary file",
    }.items():
        result = run(command, name)
        assert result.code == 2 and cause in result.err, result.err


def start_with_no_reader(*arguments, **options):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        return start(*arguments, stdout=pipe, **options)


@pytest.mark.parametrize(
    ("form", "gate", "code"), [("--json", "accuracy>=0", 0), ("--details", "accuracy>=1", 1)]
)
def test_a_closed_pipe_costs_no_file_and_leaves_the_exit_code(table, form, gate, code):
    outputs = ["--report", "out.html", "--cases", "out.csv", "--require", gate]
    assert finish(start_with_no_reader("audit", table(60), form, *outputs))[0] == code
    assert len(list(Path().glob("out.*"))) == 2


def test_a_closed_pipe_lets_a_script_keep_its_case_and_ends_endless_input(stored):
    assert finish(start_with_no_reader("--help")) == (0, "")
    assert finish(start_with_no_reader("--prior", "harvard"), "age=70\nfinish\ny\n") == (0, "")
    assert len(stored()) == 1
    with subprocess.Popen(["yes", "help"], stdout=subprocess.PIPE) as endless:
        assert finish(start_with_no_reader(stdin=endless.stdout))[0] == 0


def test_a_full_standard_output_gives_its_cause_and_costs_no_file(table):
    Path("log").write_bytes(b"." * 100_000)
    with Path("log").open("a") as log:
        arguments = ["audit", table(60), "--cases", "out.csv"]
        code, text = finish(start(*arguments, stdout=log, before=limit_files(100_000)))
    assert (code, text) == (2, "Error: cannot write to standard output: File too large\n")
    assert Path("out.csv").stat().st_size


@pytest.mark.parametrize(
    ("command", "stream", "expected"),
    [("consult", 0, 2), ("diagnose", 0, 0), ("diagnose", 1, 2)],
)
def test_a_closed_stream_is_an_error_only_if_it_is_needed(command, stream, expected):
    code, text = finish(start(*command.split(), preexec_fn=lambda: os.close(stream)))
    assert code == expected and ("it is closed" in text) == bool(expected)


def test_any_other_failure_of_the_system_gives_its_cause(run, monkeypatch):
    def fail(*_):
        raise OSError(24, "Too many open files")

    monkeypatch.setattr("microstroke.inference.assessment.assess", fail)
    result = run("diagnose")
    assert (result.code, result.err) == (2, "Error: Too many open files\n")


def test_knowledge_is_copied_whole_or_not_at_all(run):
    code, text = finish(start("knowledge", "copy", "mine", before=limit_files(5_000)))
    assert (code, list(Path().iterdir())) == (2, []) and "too large" in text
    assert run("knowledge copy mine").code == run("knowledge check --knowledge mine").code == 0
    assert "exists already" in run("knowledge copy mine").err


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("SIGTERM", "registry export out.csv"),
        ("SIGHUP", "registry backup out.sqlite"),
        ("SIGINT", "knowledge prior east-asia"),
    ],
)
def test_an_interruption_leaves_no_hidden_copy(folder, name, command):
    process = start(*command.split(), before=after("os", "fsync", PAUSE))
    read_until(process.stdout, "paused")
    assert find_scratch()
    process.send_signal(getattr(signal, name))
    assert process.wait(50) == 128 + getattr(signal, name)
    finish(process)
    assert find_scratch() == list(Path().glob("out.*")) == []


def test_a_question_answers_ctrl_c_after_a_table_was_read(folder):
    Path("old.csv").write_text("old")
    terminal = os.openpty()
    process = start("audit", "cases.csv", "--cases", "old.csv", stdin=terminal[1])
    read_until(process.stderr, "[y/N]")
    time.sleep(0.2)  # until it is reading
    process.send_signal(signal.SIGINT)
    assert finish(process)[0] == 130
    for end in terminal:
        os.close(end)


def test_a_second_signal_does_not_cut_the_cleaning_up_short(folder):
    hang_up = "os.kill(os.getpid(), signal.SIGHUP)"
    twice = after("os", "fsync", hang_up) + (
        "import shutil\nremove = shutil.rmtree\n"
        f"shutil.rmtree = lambda *a, **k: ({hang_up}, remove(*a, **k))"
    )
    assert finish(start("registry", "backup", "out.sqlite", before=twice))[0] == 129
    assert find_scratch() == []


def test_what_kill_9_leaves_is_swept_but_no_live_file_or_file_of_the_user(run, folder):
    exports = Path("exports")
    exports.mkdir()
    live = start("registry", "backup", "exports/live.sqlite", before=after("os", "fsync", PAUSE))
    read_until(live.stdout, "paused")
    finish(start("registry", "backup", "exports/dead.sqlite", before=after("os", "fsync", KILL)))
    assert len(find_text(exports, "W3-17")) == 2
    own = [".0123abcd.dead.csv", f"{SCRATCH}0123456789abcdef"]
    for name in own:
        (exports / name).write_text("USERS-OWN")
    assert run("registry list").code == 0 and len(find_text(exports, "W3-17")) == 1
    assert finish(live, "\n")[0] == 0 and find_text(exports, "W3-17") == ["live.sqlite"]
    assert sorted(find_text(exports, "USERS-OWN")) == sorted(own)


def test_escape_codes_in_names_and_cells_stay_text(run, write, edited_knowledge):
    rows = [
        f"{ESCAPE}{n},{'ich' if n % 2 else 'lacune'},{40 + n},{ESCAPE}{n % 3}" for n in range(40)
    ]
    file = write(
        f"{ESCAPE}.csv", "\n".join([f"id,diagnosis,age,ward{ESCAPE}", *rows, f"z,ich,{ESCAPE},a"])
    )
    mine = edited_knowledge("findings.yaml", "question: Age in years?", 'question: "Age\\e[2J"')
    study = "study --models logistic --folds 2 --rules --report study.html"
    results = [
        run(
            "audit --details --tripod --identify --report audit.html", file, "--by", f"ward{ESCAPE}"
        ),
        run(study, file),
        run("audit --draft-profile", file),
        run("registry import", file),
        run("registry export", f"{ESCAPE}out.csv"),
        run("knowledge copy", f"{ESCAPE}folder"),
        run("registry list", ESCAPE),
        run("knowledge show age --knowledge", mine),
    ]
    pages = [Path(name).read_text("utf-8") for name in ("audit.html", "study.html")]
    for text in [result.out + result.err for result in results] + pages:
        assert "[2J" in text and set(text).isdisjoint("\x1b\x9b\u202e"), text


def test_a_file_name_that_is_not_utf_8_can_be_reported_on_and_written(run, table):
    name = os.fsdecode(b"caf\xe9")
    try:
        file = table(20, f"{name}.csv")
    except OSError:
        pytest.skip("this file system allows no such name")
    assert run("audit --report out.html", file).code == run("registry import", file).code == 0
    assert run("registry backup", name).code == run("registry restore", name).code == 0


@pytest.mark.skipif(sys.platform != "linux", reason="sends signals")
def test_a_workbook_that_is_cut_short_leaves_nothing(folder, run):
    pause = "from microstroke.registry import store; store.CASES_PER_BATCH = 2"
    pause += after("microstroke.registry.frames", "_build_frame", PAUSE, call=2)
    process = start("registry", "export", "out.xlsx", before=pause)
    read_until(process.stdout, "paused")
    process.kill(), finish(process), run("registry list")
    assert find_scratch() == list(Path().glob("out.*")) == []
