"""The page and the pocket in Firefox and WebKitGTK."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from microstroke import diagnose
from tests.conftest import ROOT
from tests.pocket.phone import READY, Host, wait_until
from tests.pocket.test_offline import read_predictions
from tests.web.conftest import serve  # noqa: F401
from tests.web.test_ward_checks import TREATED

BETWEEN_TAPS_SECONDS = 0.4
FIND = """return [...document.querySelectorAll("a, button, label")].find((control) =>
  control.offsetHeight && control.textContent.includes(arguments[0]))"""


class Browser:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def wait(self, condition):
        """Wait through any reload, and fail with what the page says."""
        waiting = WebDriverWait(self.driver, 120, 0.05, [WebDriverException])
        try:
            return waiting.until(lambda _: condition())
        except WebDriverException:
            pytest.fail(f"the page says: {self.read('body')}")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def read(self, selector="#page"):
        text = self.driver.execute_script("return arguments[0].innerText", self.find(selector))
        return " ".join(text.split())

    def open(self, address):
        self.driver.get(address)
        self.settle()

    def settle(self):
        self.wait(lambda: self.find(f".has-script {READY}"))

    def expect(self, words, selector="#page"):
        self.wait(lambda: words in self.read(selector))

    def tap(self, *names):
        for name in names:
            control = self.wait(lambda name=name: self.driver.execute_script(FIND, name))
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
            control.click()
            self.settle()
            time.sleep(BETWEEN_TAPS_SECONDS)

    def type(self, *lines):
        for line in lines:
            self.driver.switch_to.active_element.send_keys(line + webdriver.Keys.ENTER)
            self.settle()

    def fits_its_width(self):
        return self.driver.execute_script("return document.body.scrollWidth <= innerWidth")


def start_firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def start_webkit(downloads):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, WebKitService(shutil.which("WebKitWebDriver")))


@pytest.fixture(params=[start_firefox, start_webkit], ids=["firefox", "webkit"])
def browser(request, site, tmp_path, monkeypatch):
    (downloads := tmp_path / "user").mkdir()
    monkeypatch.setenv("HOME", str(downloads))
    with request.param(downloads) as driver:
        yield Browser(driver, downloads)
        driver.save_screenshot(tmp_path / "last.png")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run(
        [sys.executable, "-m", "microstroke", "pocket", folder / "pocket", "--prior", "harvard"],
        env=os.environ | {"MICROSTROKE_HOME": str(folder / "home")},
        check=True,
    )
    return folder


def begin(browser):
    """Start a patient by taps and by keys, as far as a warning."""
    browser.find("[name=label]").send_keys("Süd 7")
    browser.tap("New patient", "Not yet done")
    browser.type("80m", "6 mmol", "212/118")
    browser.tap("Drowsy", "Arm weak", "LEFT side", "None of the others")
    browser.type("2n")
    browser.expect("thunderclap", ".status")
    assert "1 h 2" in browser.read(".clock") and browser.fits_its_width()


def keep(browser):
    browser.tap("Why", "Note")
    browser.expect("BP 212/118, glucose 6 mmol/L. Left arm weakness")
    browser.tap("Keep in")
    browser.expect("Kept in the registry")


def check_kept_case(home):
    ((answers, said),) = read_predictions(home).values()
    assert said["probabilities"] == pytest.approx(diagnose(answers).probabilities, abs=1e-9)
    assert said["warnings"] == [rule.id for rule in diagnose(answers).warnings] != []


def test_the_page_consults_audits_and_notices_a_lost_server(browser, serve, home, tmp_path):  # noqa: F811
    server = serve()
    browser.driver.set_window_size(1280, 800)
    (first := tmp_path / "open.html").write_text(
        f'<meta http-equiv="refresh" content="0;url={server.address}">'
    )
    browser.open(first.as_uri())  # as `serve` opens it
    begin(browser)
    browser.driver.refresh()
    browser.settle()
    keep(browser)
    check_kept_case(home)

    browser.tap("Audit")
    browser.find("[type=file]").send_keys(str(ROOT / "registry" / "invented-cases.csv"))
    browser.expect("How it was read")
    server.kill()
    browser.wait(lambda: browser.find("#gone").is_displayed())


def test_the_page_starts_a_tone_when_a_check_falls_due(browser, serve):  # noqa: F811
    browser.open(serve().address)
    browser.find("[name=label]").send_keys(TREATED.format(5))
    browser.tap("New patient", "Accept")
    assert "due" not in browser.driver.title
    browser.driver.execute_script("""
      const { Date, OscillatorNode } = window; // in Firefox, this script has its own
      window.tones = 0;
      const [now, start] = [Date.now, OscillatorNode.prototype.start];
      OscillatorNode.prototype.start = function () { start.call(this); window.tones++; };
      Date.now = () => now() + 11 * 60000;""")
    browser.wait(lambda: browser.driver.title.startswith("Check due"))
    assert browser.driver.execute_script("return window.tones") == 1


def test_the_pocket_consults_offline_and_hands_over(browser, site, run, home):
    host = Host(site).start()
    browser.driver.set_window_size(450, 850)
    try:
        browser.open(address := f"{host.origin}/pocket/")
    finally:
        host.stop()
    begin(browser)
    browser.driver.save_screenshot("asking.png")
    browser.open(address)  # Python starts anew, on what is stored
    browser.tap("Süd 7")
    keep(browser)

    browser.expect("1 case not handed over")
    browser.tap("Save cases")
    browser.expect("Check the file of 1 case")
    files = wait_until(
        lambda: [f for f in browser.downloads.rglob("microstroke-*.sqlite") if f.stat().st_size]
    )
    assert run("registry import", *files).code == 0
    assert "Süd 7" in run("registry list").out
    check_kept_case(home)

    browser.tap("I have seen", "Erase every")
    browser.expect("Every patient was erased")
    browser.open(address)
    browser.expect("No kept case is waiting")
