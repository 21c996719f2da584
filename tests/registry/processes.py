"""Runs commands in real processes, to meet real signals, locks and limits."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from microstroke.files import CREATING

VERSION_1 = Path(__file__).with_name("version-1")
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

# The test run may itself ignore signals, as under nohup or in the background.
PROGRAM = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
from microstroke.cli import main
{before}
main()
"""


def start(*arguments, before="", prefix=(), **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [*prefix, sys.executable, "-B", "-c", PROGRAM.format(before=before), *map(str, arguments)],
        text=True,
        **pipes | options,
    )


def finish(process, typed=None):
    """Return the exit code and all that was printed."""
    try:
        out, err = process.communicate(typed, timeout=50)
    finally:
        process.kill()
    return process.returncode, (out or "") + (err or "")


def read_until(stream, words):
    text = ""
    while words not in text:
        letter = stream.read(1)
        assert letter, f"no {words!r} in:\n{text}"
        text += letter
    return text


def after(module, function, action, call=1):
    """Return code that runs `action` once a function has returned for the `call`th time."""
    return f"""
import importlib, itertools, os, select
def hook(module, calls=itertools.count(1)):
    original = getattr(module, "{function}")
    def hooked(*arguments, **options):
        result = original(*arguments, **options)
        if next(calls) == {call}:
            {action}
        return result
    setattr(module, "{function}", hooked)
hook(importlib.import_module("{module}"))
"""


KILL = "os.kill(os.getpid(), 9)"
PAUSE = "print('paused', flush=True); select.select([0], [], [])"  # until there is input


def limit_files(size):
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


def killed_in_transaction(function, call):
    """Return code that makes the process kill -9 itself with changed pages in the file."""
    return f"""
import itertools, os
from microstroke.registry import store
original, calls = {function}, itertools.count(1)
def fatal(db, *arguments):
    db.execute("PRAGMA cache_size = 1")
    result = original(db, *arguments)
    if next(calls) == {call}:
        os.kill(os.getpid(), 9)
    return result
{function}, store.CASES_PER_BATCH = fatal, 200
"""


def without_privileges():
    """Return a command prefix under which permissions bind, as they do not for root."""
    if os.geteuid():
        return ()
    prefix = ("setpriv", "--bounding-set=-dac_override,-dac_read_search")
    if not shutil.which("setpriv") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("permissions do not bind this user")
    return prefix


@contextmanager
def holding(home, statement="BEGIN EXCLUSIVE"):
    if not (home / "registry.sqlite").exists():
        (home / CREATING).touch()
    with closing(sqlite3.connect(home / "registry.sqlite", isolation_level=None)) as holder:
        holder.executescript(statement)
        yield holder


def read_files(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def find_text(folder, text):
    """Return the names of the files whose bytes hold a text."""
    return [name for name, content in read_files(folder).items() if text.encode() in content]
