import os
import subprocess
import sys
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from unittest.mock import patch

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache

from microstroke.patient import clock as clock_module
from microstroke.web.app import create_app
from microstroke.web.server import Server
from microstroke.workspace.ward import Ward
from tests.consultation.physician import NOW
from tests.web.visitor import Tab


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
