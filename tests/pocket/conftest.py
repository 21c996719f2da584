import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import sync_playwright

from microstroke.errors import InputError
from microstroke.pocket.downloads import fetch_downloads
from tests.pocket.phone import CHROMIUM, STEADY_TIME, Fetcher, Host, open_page, switch_on
from tests.web.test_chromium import press
from tests.web.visitor import Tab

FOLDER = "intranet/卒中 unit"
SITE = "name: St. Änne's  # a remark\nglucose_unit: mmol/L\nstroke_center: {name: Hub, telephone: 4321}\n"
ZONE = "Asia/Kathmandu"
# Lets a test put the device's clock on, as a sleep does: no timer fires meanwhile.
# `restore` takes back that, and whatever else a test has done to a tab.
STAND_INS = """{
  const [{ now }, { put, delete: remove }] = [Date, IDBObjectStore.prototype];
  Date.now = () => now() + Number(localStorage.getItem("slept"));
  window.restore = () => {
    Object.assign(IDBObjectStore.prototype, { put, delete: remove });
    localStorage.clear();
    delete document.hidden;
    for (const name of Object.keys(navigator)) delete navigator[name];
  };
}"""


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
    with (
        sync_playwright() as playwright,
        switch_on(playwright, folder / "profile") as browser,
    ):
        open_page(browser, f"{host.origin}/{FOLDER}/")
    host.stop()
    return folder, host


@dataclass
class Phone:
    playwright: object
    host: Host
    folder: Path
    browser: object = None
    tabs: list = field(default_factory=list)
    complaints: list = field(default_factory=list)

    @property
    def site(self):
        return self.host.folder / FOLDER

    @property
    def address(self):
        return f"{self.host.origin}/{quote(FOLDER)}/"

    def restart(self):
        """Start the browser anew. A script error, or a request elsewhere, fails the test."""
        if self.browser:
            self.browser.close()
        self.browser = switch_on(self.playwright, self.folder / "profile", timezone_id=ZONE)
        self.browser.add_init_script(STAND_INS + STEADY_TIME)
        self.browser.set_default_timeout(90_000)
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


@pytest.fixture(scope="module")
def playwright(installed):  # which needs one of its own first
    with sync_playwright() as playwright:
        yield playwright


@contextmanager
def copy_phone(installed, playwright, folder):
    shutil.copytree(installed[0], folder)
    phone = Phone(playwright, installed[1], folder).restart()
    yield phone
    phone.browser.close()
    shutil.rmtree(folder)


@contextmanager
def watch(phone):
    """Point the host, which is stopped until a test starts it, at this phone's site."""
    phone.host.folder = phone.folder / "host"
    phone.host.asked.clear()
    phone.complaints.clear()
    yield phone
    phone.host.stop()
    assert not phone.complaints


@pytest.fixture
def own_phone(installed, playwright, tmp_path):
    """A phone on which the site is installed, for a test that restarts it or changes the site."""
    with copy_phone(installed, playwright, tmp_path / "pocket") as phone, watch(phone):
        yield phone


@pytest.fixture(scope="module")
def running_phone(installed, playwright, tmp_path_factory):
    with copy_phone(installed, playwright, tmp_path_factory.mktemp("phone") / "pocket") as phone:
        phone.tabs = [phone.open(), phone.open()]
        yield phone


@pytest.fixture
def phone(running_phone):
    """A phone with two tabs on an empty ward. Tests share it, as Python is slow to start."""
    with watch(running_phone) as phone:
        yield phone
    for page in phone.tabs:
        page.evaluate("restore()")
        phone.drive(page).tap("Device").tap("Erase every")
    for page in phone.tabs:
        press(page, "Ward")
