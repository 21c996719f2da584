import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import sync_playwright

from microstroke.errors import InputError
from microstroke.pocket.downloads import fetch_downloads
from tests.pocket.phone import CHROMIUM, Fetcher, Host, open_page, switch_on
from tests.web.visitor import Tab

# These take minutes, so they run only when named: pytest tests/pocket/test_mishaps.py
collect_ignore = ["test_mishaps.py"]

FOLDER = "intranet/卒中 unit"
SITE = "name: St. Änne's  # a remark\nglucose_unit: mmol/L\nstroke_center: {name: Hub, telephone: 4321}\n"
# Lets a test put the device's clock on, as a sleep does: no timer fires meanwhile.
CLOCK = "{ const { now } = Date; Date.now = () => now() + Number(localStorage.getItem('slept')); }"


@pytest.fixture(scope="session")
def downloads():
    try:
        return fetch_downloads(print)
    except InputError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def installed(downloads, tmp_path_factory):
    """A hospital's site on its host, and the profile of a browser that has opened it once."""
    if not CHROMIUM:
        pytest.skip("no Chromium on PATH")
    folder = tmp_path_factory.mktemp("pocket")
    (folder / "site.yaml").write_text(SITE, "utf-8")
    command = [sys.executable, "-m", "microstroke", "pocket", folder / "host" / FOLDER]
    subprocess.run(
        [*command, "--site", folder / "site.yaml", "--prior", "harvard"],
        env=os.environ | {"MICROSTROKE_HOME": str(folder / "home")},
        check=True,
    )
    host = Host(folder / "host").start()
    with sync_playwright() as playwright, switch_on(playwright, folder / "profile") as browser:
        open_page(browser, f"{host.origin}/{FOLDER}/")
    host.stop()
    return folder, host


@dataclass
class Phone:
    playwright: object
    host: Host
    folder: Path
    browser: object = None
    complaints: list = field(default_factory=list)

    @property
    def site(self):
        return self.host.folder / FOLDER

    @property
    def address(self):
        return f"{self.host.origin}/{quote(FOLDER)}/"

    def restart(self, **options):
        """Start the browser anew. A script error, or a request elsewhere, fails the test."""
        if self.browser:
            self.browser.close()
        self.browser = switch_on(self.playwright, self.folder / "profile", **options)
        self.browser.add_init_script(CLOCK)
        complain, own = self.complaints.append, (self.address, "blob:")
        self.browser.on("weberror", lambda error: complain(error.error))
        self.browser.on("console", lambda said: "Content Security" in said.text and complain(said))
        self.browser.on("request", lambda sent: sent.url.startswith(own) or complain(sent))
        return self

    def open(self, address=None):
        return open_page(self.browser, address or self.address)

    def drive(self, page):
        """Return a tab that sends its links and forms through this page, without drawing them."""
        return Tab(Fetcher(page), f"{self.host.origin}/{FOLDER}").open()


@pytest.fixture
def phone(installed, tmp_path):
    """A phone on which the site is installed. Its host is stopped until a test starts it."""
    folder, host = installed
    shutil.copytree(folder, tmp_path / "pocket")
    host.folder = tmp_path / "pocket" / "host"
    host.asked.clear()
    with sync_playwright() as playwright:
        phone = Phone(playwright, host, tmp_path / "pocket").restart()
        yield phone
        phone.browser.close()
    host.stop()
    shutil.rmtree(phone.folder)
    assert not phone.complaints
