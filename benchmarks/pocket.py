"""Measures the pocket edition in Chromium: its size, its start with no network, and a redraw."""

import base64
import gzip
import os
import statistics
import sys
import time
from pathlib import Path

from timing import MICROSTROKE, once
from web import TAP, describe

sys.path.append(str(Path(__file__).parents[1]))  # for the tests' host and browser

# Taps "New patient" as soon as it works, and notes the first frame that shows the question.
FIRST_QUESTION = """window.asked = new Promise(resolve => new MutationObserver((_, observer) => {
  if (document.querySelector(".has-script .ask")) {
    observer.disconnect();
    requestAnimationFrame(() => resolve(performance.now()));
  } else if (document.querySelector(".has-script .start") && !window.isTapped) {
    window.isTapped = true;
    document.querySelector(".start button").click();
  }
}).observe(document, { attributes: true, childList: true, subtree: true }))"""
WRITE_REGISTRY = """text => new Promise(resolve => {
  indexedDB.open(`microstroke ${location}`).onsuccess = ({ target }) => {
    const store = target.result.transaction("files", "readwrite").objectStore("files");
    store.put(Uint8Array.fromBase64(text), "registry.sqlite").onsuccess = () => resolve();
  };
})"""
TYPED = {"hours_since_last_well": "2h", "glucose": "6", "blood_pressure": "190/100"}
STARTS = 5


def time_answers(page) -> list[float]:
    """Answer for one patient, and keep the case. The last time is that of keeping it."""
    times = []
    while (screen := page.input_value("[name=screen]")) != "":
        if page.locator(".entry").count():
            page.fill(".entry input", TYPED.get(screen, "unknown"))
        ticks = page.locator(".tick.blank").element_handles()[:3]
        last = page.locator(".options button, .ask .primary, .ask .unseen").first
        times += [control.evaluate(TAP) for control in (*ticks, last)]
    for name in ("Note", "Keep in"):
        times.append(page.locator("a, button").filter(has_text=name).first.evaluate(TAP))
    return times


def read_cpu_seconds(session) -> float:
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(each["value"] for each in metrics if each["name"] == "ProcessTime")


def time_visits(playwright, profile: Path, address: str, slowdown: int) -> None:
    from tests.pocket.phone import switch_on

    starts, answers, start_cpu, answers_cpu = [], [], [], 0.0
    for _ in range(STARTS):
        with switch_on(playwright, profile) as browser:  # so that nothing is left in memory
            page = browser.pages[0]
            session = browser.new_cdp_session(page)
            session.send("Performance.enable")
            session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            page.add_init_script(FIRST_QUESTION)
            time.sleep(2)  # the browser's own start is not ours
            page.goto(address)
            starts.append(page.evaluate("window.asked") / 1000)
            start_cpu.append(read_cpu_seconds(session))
            answers += time_answers(page)
            answers_cpu += read_cpu_seconds(session) - start_cpu[-1]
    print(f"with no network, and the processor slowed {slowdown}-fold (wall time)")
    print(f"  to the first question  median {statistics.median(starts):.2f} s, ", end="")
    print(f"slowest of {STARTS} {max(starts):.2f} s")
    print(f"  tap to frame           {describe(answers)} ({len(answers)} taps)")
    if slowdown == 1:  # the slowing itself burns CPU time
        print(
            f"  the page's CPU time: median {statistics.median(start_cpu):.2f} s a start, ",
            end="",
        )
        print(f"mean {1000 * answers_cpu / len(answers):.0f} ms a tap")


def time_full_device(playwright, profile: Path, address: str, count: int = 1_000) -> None:
    """Keep many cases at the desk, put them on the device, and time one more patient."""
    from microstroke.registry.database import find_registry_file
    from microstroke.web.app import create_app
    from microstroke.workspace.ward import Ward
    from tests.pocket.phone import open_page, switch_on
    from tests.web.visitor import Tab

    tab = Tab(create_app(Ward()).test_client()).open()
    for number in range(count):
        tab.tap("Ward").begin(f"Bed {number}").press("Note", "Keep in")
    registry = base64.b64encode(find_registry_file().read_bytes()).decode()
    with switch_on(playwright, profile) as browser:
        open_page(browser, address).evaluate(WRITE_REGISTRY, registry)
        page = open_page(browser, address)
        page.get_by_text(f"{count:,} cases not handed over").wait_for()
        page.get_by_role("button", name="New patient").evaluate(TAP)
        *answers, keeping = time_answers(page)
        print(f"with {count:,} kept cases: {describe(answers)}; keeping one {keeping:.0f} ms")


def main(folder: Path) -> None:
    from playwright.sync_api import sync_playwright

    from tests.pocket.phone import CHROMIUM, Host, open_page, switch_on

    once(MICROSTROKE, "knowledge", "unit", "mmol/L")
    once(MICROSTROKE, "pocket", site := folder / "host" / "pocket")
    print(f"writing the site, with the downloads cached {once(MICROSTROKE, 'pocket', site)}")
    files = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    sizes = (sum(map(len, each)) / 1e6 for each in (files, map(gzip.compress, files)))
    print("{:.1f} MB, or {:.1f} MB from a host that compresses".format(*sizes))
    if not CHROMIUM:
        print("no Chromium on PATH, so nothing was timed in a browser")
        return
    host = Host(site.parent).start()
    with sync_playwright() as playwright:
        with switch_on(playwright, folder / "profile") as browser:
            start = time.perf_counter()
            page = open_page(browser, address := f"{host.origin}/pocket/")
            assert not page.locator("#failure").count(), page.inner_text("#failure")
            print(f"first visit, from loopback: {time.perf_counter() - start:.1f} s; ", end="")
            used = page.evaluate("navigator.storage.estimate()")["usage"]
            print(f"{used / 1e6:.0f} MB on the device")
        host.stop()
        for slowdown in (1, 4):
            time_visits(playwright, folder / "profile", address, slowdown)
        time_full_device(playwright, folder / "profile", address)
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
