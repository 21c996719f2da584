"""The wheel on Windows Python, under Wine."""

import json
import os
import re
import shutil
import subprocess
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import pexpect
import pytest

from microstroke import diagnose
from tests.conftest import ROOT

COMMAND = ["wine", os.environ["WINDOWS_PYTHON"], "-m", "microstroke"]
CASES = ROOT / "registry" / "invented-cases.csv"
CODE = re.compile(r"\x1b\[[0-?]*[@-~]")
OWN_SCREEN = "\x1b[?1049h"
UP, DELETE, CONTROL_C = "\x1b[A", "\x1b[3~", "\x03"


@pytest.fixture(autouse=True)
def windows_home(home, monkeypatch):
    monkeypatch.setenv("MICROSTROKE_HOME", "Z:" + str(home).replace("/", "\\"))
    monkeypatch.setenv("TZ", "Europe/Berlin")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def share(tmp_path):
    """A folder that Wine shows as \\\\server\\share."""
    link = Path(os.environ["WINEPREFIX"], "dosdevices", "unc", "server", "share")
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    (folder := tmp_path / "share").mkdir()
    link.symlink_to(folder)
    return folder


def run_on_windows(command, *more, stdin="", code=0):
    result = subprocess.run(
        [*COMMAND, *command.split(), *more], input=stdin.encode(), capture_output=True, timeout=120
    )
    assert result.returncode == code, result.stderr
    return (result.stderr if code else result.stdout).decode()


class Console:
    """A command in Wine's console, which passes control codes on without obeying them."""

    def __init__(self, command):
        # Wine would break a line, and any code in it, at the width that it counts.
        self.process = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *command.split()],
            env=os.environ | {"COLUMNS": "80", "LINES": "24"},
            dimensions=(100, 1000),
            encoding="utf-8",
            timeout=120,
        )
        self.written = ""

    def press(self, keys, then):
        """Type, and return the text that is written until it matches a pattern."""
        self.process.send(keys)
        start, deadline = len(self.written), time.monotonic() + 60
        while not re.search(then.replace(" ", r"\s*"), text := CODE.sub("", self.written[start:])):
            assert time.monotonic() < deadline, f"no {then!r} in: {text}"
            with suppress(pexpect.TIMEOUT):
                self.written += self.process.read_nonblocking(65536, 1)
        return text

    def wait_for_exit(self):
        self.process.expect(pexpect.EOF)
        return self.process.wait()


@pytest.fixture
def start():
    consoles = []
    yield lambda command: consoles.append(Console(command)) or consoles[-1]
    for console in consoles:
        console.process.close(force=True)


def test_the_live_screen_takes_keys_and_resumes_after_ctrl_c(start):
    console = start("--prior harvard")
    console.press("", "Bed or cubicle")
    assert OWN_SCREEN in console.written
    console.press(f"Unità{UP}{DELETE} 77\x7f\r1\r2h\r5.5 mmol\r200/120\r1\rn\r", "hunderclap")
    console.press("23", r"3\[x\] vomiting")  # shown before its Enter
    console.press("n\r", "WARNING")
    console.process.send(CONTROL_C)
    assert console.wait_for_exit() == 130

    console = start("")
    console.press("", "Unità 7")
    console.press("r\ry\r", "WARNING")
    console.press("q\r", "a real patient")
    assert re.search(r"ASSESSMENT,\s*Unità\s*7,", CODE.sub("", console.written))


def test_serve_gives_its_pages_keeps_its_port_and_stops_on_ctrl_c(start):
    console = start("serve --no-browser")
    address = re.search(r"http\S+", console.press("", "Ctrl-C stops"))[0]
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor)
    with browser.open(address) as ward:
        assert "New patient" in ward.read().decode()
    with browser.open(f"{ward.url}static/page.js") as script:
        assert script.headers.get_content_type() == "text/javascript"
    port = re.search(r":(\d+)/", address)[1]
    assert "cannot listen" in run_on_windows(f"serve --no-browser --port {port}", code=2)
    console.process.send(CONTROL_C)
    assert console.wait_for_exit() == 0


def test_the_registry_is_kept_backed_up_and_restored_on_a_share(share, monkeypatch, run, home):
    monkeypatch.setenv("MICROSTROKE_HOME", r"\\server\share\Süd #2")
    run_on_windows("--prior harvard age=70", stdin="卒中 7\nfinish\ny\n\n\n")
    assert "卒中 7" in run_on_windows("registry list")
    run_on_windows("registry import", CASES)
    listed = run_on_windows("registry list")
    run_on_windows("registry backup", backup := r"\\server\share\night.sqlite")
    run_on_windows("registry undo --yes")
    run_on_windows("registry backup second.sqlite")
    run_on_windows("registry backup second.sqlite --force")
    run_on_windows("registry restore --yes", backup)
    assert run_on_windows("registry list") == listed
    assert not list(share.rglob("microstroke-partial-*"))

    monkeypatch.setenv("MICROSTROKE_HOME", str(home))
    assert run("registry import", share / "night.sqlite").code == 0
    assert "卒中 7" in run("registry list").out


def test_a_data_folder_of_version_2_is_upgraded_as_on_linux(run, home, tmp_path, monkeypatch):
    for folder in (home, tmp_path / "linux"):
        shutil.copytree(ROOT / "tests/registry/version-2/desk", folder, dirs_exist_ok=True)
    listed = json.loads(run_on_windows("registry list --json"))
    monkeypatch.setenv("MICROSTROKE_HOME", str(tmp_path / "linux"))
    assert listed and listed == run("registry list --json").json


def test_the_odds_the_audit_and_an_export_are_those_of_linux(run):
    said = json.loads(run_on_windows("diagnose age=70 vomiting=yes hours_since_last_well=2 --json"))
    ours = diagnose({"age": 70, "vomiting": "yes"})
    assert said["probabilities"] == pytest.approx(ours.probabilities, abs=1e-9)
    assert re.search(r"UTC\+0[12]:00", said["note"])
    run_on_windows("registry import", CASES)
    run_on_windows("registry export cases.xlsx")
    audit = json.loads(run_on_windows("audit cases.xlsx --json --report report.html"))
    assert audit["scored"] == run("audit cases.xlsx --json").json["scored"] > 0
    assert "</html>" in Path("report.html").read_text("utf-8")


def test_a_date_before_1970_is_read_like_any(write):
    write("old.csv", "id,age,arrival_time\n1,70,1950-03-04 10:00\n")
    run_on_windows("registry import old.csv")
    assert "1950" in run_on_windows("registry show 1")
    assert "born" in run_on_windows("registry confirm 1 ich --by ct --on 1900-01-01", code=2)


def test_a_reader_that_stops_early_is_no_error():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "diagnose", "age=70"], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
