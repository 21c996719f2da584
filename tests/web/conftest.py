import os
import subprocess
import sys
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from threading import Thread
from unittest.mock import patch

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from playwright.sync_api import sync_playwright

from microstroke.patient import clock as clock_module
from microstroke.web.app import create_app
from microstroke.web.server import Server
from microstroke.workspace.ward import Ward
from tests.consultation.physician import NOW
from tests.pocket.phone import CHROMIUM, STEADY_TIME, THRIFT
from tests.web.visitor import Tab

CLIPBOARD = ["clipboard-read", "clipboard-write"]


@dataclass
class Clock:
    now: datetime = NOW

    def wait(self, **span):
        self.now += timedelta(**span)


@pytest.fixture(autouse=True, scope="module")
def templates_are_compiled_once(tmp_path_factory):
    """Each test makes its own application, which would compile every template again."""
    (folder := tmp_path_factory.getbasetemp() / "templates").mkdir(exist_ok=True)
    cached = partial(Flask.jinja_environment, bytecode_cache=FileSystemBytecodeCache(folder))
    with patch.object(Flask, "jinja_environment", staticmethod(cached)):
        yield


@pytest.fixture
def clock(monkeypatch):
    """Stops the consultation's clock, for both front ends."""
    clock = Clock()

    class Stopped(datetime):
        @classmethod
        def now(cls):
            return clock.now

    monkeypatch.setattr(clock_module, "datetime", Stopped)
    return clock


@pytest.fixture
def tab(clock):
    """The ward's page, served from a sub-folder and without the server."""
    return Tab(create_app(Ward()).test_client(), "http://localhost/some/folder").open()


@pytest.fixture
def server():
    """A server whose application is called directly. Its socket is never answered."""
    server = Server(Ward())
    yield server
    server.close()


@pytest.fixture
def admitted(server):
    root, _, key = server.address.rpartition("/")
    return Tab(server.app.test_client(), root).open(f"/{key}")


@pytest.fixture
def serve():
    """Starts `microstroke serve`, and returns the process with the address that it printed."""
    processes = []

    def serve(*arguments, **environment):
        process = subprocess.Popen(
            [sys.executable, "-m", "microstroke", "serve", *(arguments or ["--no-browser"])],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | environment,
        )
        processes.append(process)
        process.address = process.stdout.readline().strip()
        return process

    yield serve
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture(scope="module")
def open_tab():
    """Opens a tab. Those with the same options share a window, which is slow to open."""
    if not CHROMIUM:
        pytest.skip("no Chromium on PATH")
    windows = {}

    def open_tab(**options):
        if (key := repr(options)) not in windows:
            windows[key] = browser.new_context(permissions=CLIPBOARD, **options)
            windows[key].add_init_script(STEADY_TIME)
            windows[key].set_default_timeout(90_000)
            windows[key].new_page()  # a window closes with its last tab
        return windows[key].new_page()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=THRIFT)
        yield open_tab


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """A server in this process. It serves the data folder of whichever test is running."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MICROSTROKE_HOME", str(tmp_path_factory.mktemp("between") / "home"))
        server = Server(Ward())
        Thread(target=server.run, daemon=True).start()
        yield server
        server.close()


@pytest.fixture
def visit(open_tab, shared_server):
    """Opens the ward. Any script error, breach of the policy or request elsewhere fails the test."""
    tabs, complaints = [], []

    def visit(through_file=None, server=shared_server, **options):
        tabs.append(page := open_tab(**options))
        origin = server.address.partition("?")[0]
        if through_file:
            through_file.write_text(f'<meta http-equiv="refresh" content="0;url={server.address}">')
        page.goto(through_file.as_uri() if through_file else server.address)
        page.wait_for_url(origin)
        page.on("pageerror", complaints.append)
        page.on("console", lambda said: "Content Security" in said.text and complaints.append(said))
        page.on("request", lambda sent: sent.url.startswith(origin) or complaints.append(sent))
        page.server = server
        return page

    yield visit
    for tab in tabs:
        tab.close()
    assert not complaints
