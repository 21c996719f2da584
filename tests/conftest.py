"""Every patient in these tests is invented."""

import compileall
import io
import json
import os
import shutil
import sys
import time
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest

from microstroke import load_knowledge
from microstroke.cli import main
from microstroke.files import find_shipped
from microstroke.knowledge import base
from microstroke.knowledge import folder as folders

ROOT = Path(__file__).parents[1]


def pytest_sessionstart():
    compileall.compile_dir(ROOT / "microstroke", quiet=1)  # or each child process may do it again


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"open_tab", "installed"} & set(item.fixturenames):
            item.add_marker("browser")


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("MICROSTROKE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    for name in ("FORCE_COLOR", "NO_COLOR", "COLUMNS", "LINES", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def still_clock(monkeypatch):
    """Dates the notes of one test's results alike, although the minute may change between them."""
    now = datetime.now().astimezone()
    monkeypatch.setattr("microstroke.result.read_clock", lambda: now)


@pytest.fixture(autouse=True, scope="session")
def shipped_knowledge_is_read_once():
    """Spares thousands of commands the reading of the same files, which are known by their hash."""
    read, shipped, known = base._read_knowledge, find_shipped("knowledge"), {}

    def read_once(document, content_hash, folder):
        if folder != shipped:
            return read(document, content_hash, folder)
        if content_hash not in known:
            known[content_hash] = read(document, content_hash, folder)
        return known[content_hash]

    def parse_once(text, name):
        return (remember_parsed if Path(name).is_relative_to(shipped) else parse)(text, name)

    parse, remember_parsed = folders.parse_document, cache(folders.parse_document)
    with (
        patch.object(base, "_read_knowledge", read_once),
        patch.object(folders, "parse_document", parse_once),
    ):
        yield


@pytest.fixture(scope="session")
def knowledge():
    return load_knowledge()


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs the command line in this process. A text is split at its spaces."""

    def run(command, *more, stdin=""):
        typed = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "argv", ["microstroke", *command.split(), *map(str, more)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        (tmp_path / name).write_bytes(
            content if isinstance(content, bytes) else content.encode(encoding)
        )
        return tmp_path / name

    return write


@pytest.fixture
def edited_knowledge(tmp_path):
    """A copy of the knowledge, with the first `old` in one file replaced."""

    def edit(file, old, new):
        folder = tmp_path / "knowledge"
        if not folder.exists():
            shutil.copytree(find_shipped("knowledge"), folder)
        text = (folder / file).read_text("utf-8")
        assert old in text
        (folder / file).write_text(text.replace(old, new, 1), "utf-8")
        return folder

    return edit


@pytest.fixture
def zone(monkeypatch):
    """Sets the computer's time zone, from a POSIX rule."""
    if not hasattr(time, "tzset"):
        pytest.skip("needs POSIX time zones")

    def zone(rule):
        monkeypatch.setenv("TZ", rule)
        time.tzset()

    zone("UTC0")
    yield zone
    monkeypatch.undo()
    time.tzset()


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("MICROSTROKE_DATA")
    if not folder or not Path(folder, "ist.csv").exists():
        pytest.skip("the real data sets are not here; see docs/validation.md")
    return Path(folder)
