"""A host on loopback that can be stopped, and a Chromium with a profile that outlives it."""

import shutil
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from playwright.sync_api import expect

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
# Optimizing Python's WebAssembly would take about half of the CPU time of each start. So would
# imitating a graphics card in a short test.
THRIFT = [
    "--js-flags=--liftoff-only",
    "--disable-gpu",
    "--disable-software-rasterizer",
]
READY = "#page:not([aria-busy])"
# Keeps the machine's speed out of the tests. Each tap comes `tapGap` ms after the one before,
# and the page waits `patience` ms for a pulse, unless that is null.
STEADY_TIME = """{
  let time = 1e9;
  Object.assign(window, { tapGap: 1000, taps: 0, patience: 120000 });
  addEventListener("click", (event) => {
    Object.defineProperty(event, "timeStamp", { value: (time += window.tapGap) });
    window.taps += 1;
  }, true);
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (own) => timeout(window.patience ?? own);
}"""

expect.set_options(timeout=90_000)


class Host:
    """Serves a folder as a plain web host would, and notes what it is asked."""

    def __init__(self, folder):
        self.folder, self.port, self._server = folder, 0, None
        self.asked = []

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, *_):
                host.asked.append(f"{self.command} {self.path}")

        handler = partial(Handler, directory=self.folder)
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), handler)
        self.port = self._server.server_port
        self.origin = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None


def switch_on(playwright, profile, **options):
    return playwright.chromium.launch_persistent_context(
        profile, executable_path=CHROMIUM, args=THRIFT, **PHONE | options
    )


def open_page(browser, address):
    page = browser.new_page()
    page.goto(address)
    return wait_for_start(page)


def wait_for_start(page):
    page.locator(f".has-script {READY}, #failure:visible").wait_for(timeout=120_000)
    return page


def wait_until(find, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return found


class Fetcher:
    """Lets a `Tab` send its links and forms through the page's own fetch."""

    SEND = """async ([url, method, fields]) => {
      const response = await fetch(url, { method, body: fields ? new URLSearchParams(fields) : undefined });
      return { text: await response.text(), status_code: response.status, location: null };
    }"""

    def __init__(self, page):
        self.page = page

    def open(self, address, base_url, method="GET", data=None):
        return SimpleNamespace(**self.page.evaluate(self.SEND, [base_url + address, method, data]))
