"""Times the page: an answer in the server and in Chromium, and the ward as the registry grows."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from timing import MICROSTROKE, once

from microstroke.settings import remember_glucose_unit
from microstroke.web.app import create_app
from microstroke.workspace.ward import Ward

sys.path.append(str(Path(__file__).parents[1]))  # for the tests' invented patients

# A tap on a control, timed to the first frame after the page has been redrawn.
TAP = """control => new Promise(resolve => {
  const start = performance.now();
  control.click();
  new MutationObserver((_, observer) => {
    if (document.querySelector("[aria-busy]")) return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - start));
  }).observe(document.body, { attributes: true, subtree: true });
})"""


class TimedClient:
    """Notes the CPU time of each form that is sent, with the page that it leads to."""

    def __init__(self, ward: Ward) -> None:
        self.client, self.times = create_app(ward).test_client(), []

    def open(self, address: str, **options):
        start = time.process_time()
        response = self.client.open(address, **options)
        if "method" in options or not self.times:
            self.times.append(0)
        self.times[-1] += 1000 * (time.process_time() - start)
        return response


def describe(times: list[float]) -> str:
    high = statistics.quantiles(times, n=20)[-1]
    return f"median {statistics.median(times):5.1f} ms, 95th percentile {high:5.1f} ms"


def time_answers() -> None:
    from tests.consultation.physician import PATIENTS
    from tests.web.visitor import Tab

    remember_glucose_unit("mmol/L")
    client, taps = TimedClient(ward := Ward()), []
    for replies in PATIENTS.values():
        tab = Tab(client).open()
        tab.tap("New patient").work_up(replies, ward.setup.knowledge)
        taps.append(tab.taps)
        times = list(client.times)
        tab.tap("Discard")
        client.times = times
    print(f"{len(taps)} invented patients, from the ward to the note, besides the digits")
    print(f"  taps: median {statistics.median(taps):g}, most {max(taps)}; ", end="")
    print(f"{sum(count <= 30 for count in taps)} took at most 30")
    print(f"  an answer in the server, CPU time   {describe(client.times[1:])}")


def time_redraws(chromium: str, patients: int = 5) -> None:
    from playwright.sync_api import sync_playwright

    command = [MICROSTROKE, "serve", "--no-browser"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium)
            page = browser.new_page(viewport={"width": 390, "height": 844})
            address, times = server.stdout.readline(), []
            typed = {"hours_since_last_well": "2h", "glucose": "6", "blood_pressure": "190/100"}
            for _ in range(patients):
                page.goto(address)
                page.get_by_role("button", name="New patient").click()
                while (screen := page.input_value("[name=screen]")) != "":
                    if page.locator(".entry").count():
                        page.fill(".entry input", typed.get(screen, "unknown"))
                    ticks = page.locator(".tick.blank").element_handles()[:3]
                    last = page.locator(".options button, .ask .primary, .ask .unseen").first
                    times += [control.evaluate(TAP) for control in (*ticks, last)]
    finally:
        server.terminate()
        server.wait()
    print(f"  tap to frame in Chromium, wall time {describe(times)} ({len(times)} taps)")


def time_ward(folder: Path, runs: int = 30) -> None:
    print("median CPU time of a page, with half of the cases pending")
    for count in (1_000, 200_000):
        os.environ["MICROSTROKE_HOME"] = str(folder / str(count))
        table = folder / f"{count}.csv"
        rows = (f"{n},{40 + n % 50},{'ich' if n % 2 else ''}\n" for n in range(count))
        table.write_text("id,age,diagnosis\n" + "".join(rows))
        once(MICROSTROKE, "registry", "import", table)
        client, figures = create_app(Ward()).test_client(), []
        requests = {"ward": "/", "list": "/cases/all/1", "case": "/cases/500", "search": "/cases"}
        for name, address in requests.items():
            options = {"method": "POST", "data": {"wanted": "500"}} if name == "search" else {}
            times = []
            for _ in range(runs):
                start = time.process_time()
                assert client.open(address, **options).status_code == 200
                times.append(1000 * (time.process_time() - start))
            figures.append(f"{name} {statistics.median(times):.1f} ms")
        print(f"  {count:>7,} cases: {', '.join(figures)}")


def main(folder: Path) -> None:
    time_answers()
    if chromium := shutil.which("chromium"):
        time_redraws(chromium)
    else:
        print("  no Chromium on PATH, so no redraw was timed")
    time_ward(folder)
