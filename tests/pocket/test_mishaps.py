"""What a shift does to a phone: closed tabs, sleep, two tabs, a full disk and a new version.

A tab knows another's work only from the device's storage, so the second tab shows what is stored.
"""

import json
import re
from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from playwright.sync_api import Error, expect

from microstroke.knowledge.cases import Cases
from microstroke.knowledge.stroke_types import LABEL_CODES
from microstroke.learning.counting import count_cases
from microstroke.learning.learned_tables import save_version
from tests.pocket.conftest import ZONE
from tests.pocket.phone import wait_for_start, wait_until
from tests.web.test_chromium import AXE, WCAG, begin, enter, press, settle

LOOK = "document.dispatchEvent(new Event('visibilitychange'))"
HIDE = "Object.defineProperty(document, 'hidden', { value: true, configurable: true }); 0"
UNSAVED = "Your answers are not being saved"
FILL_DISK = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...given) {
    if (given[1] === "/stamps") throw new DOMException("", "QuotaExceededError");
    return put.apply(this, given);
  };
}"""
# Stands in for a share sheet, which stays open until the test calls `close`.
SHARE_SHEET = """() => void Object.assign(navigator, {
  canShare: () => true,
  share: ({ files }) => new Promise((resolve, reject) => {
    window.shared = files[0];
    navigator.close = (error) => error ? reject(new DOMException("", error)) : resolve();
  }),
})"""
TAP_AT_ONCE = """new MutationObserver((_, observer) => {
  const button = [...document.querySelectorAll("button")].find((b) => /New patient/.test(b.textContent));
  if (button) { observer.disconnect(); button.click(); }
}).observe(document, { childList: true, subtree: true })"""


def start_patient(page, bed):
    page.get_by_label("Bed, or the patient").fill(bed)
    press(page, "New patient", "Not yet done")


def keep_and_save(page):
    start_patient(page, "Bed 1")
    press(page, "Note", "Keep in", "Device", "Save cases")


def read_stored_ward(phone):
    return phone.drive(phone.tabs[1]).text


def test_an_answer_that_was_drawn_survives_a_crash_and_a_restart(own_phone):
    page = own_phone.browser.new_page()
    page.add_init_script(TAP_AT_ONCE)  # a tap counts from the moment that its button is drawn
    page.goto(own_phone.address)
    press(wait_for_start(page), "Not yet done")
    enter(page, "80m", "6 mmol", "212/118")
    press(page, "Drowsy", "Arm weak")
    address = page.url
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://crash")
    own_phone.complaints.clear()  # of that address
    page = own_phone.restart().open(address)
    expect(page.get_by_role("checkbox", name="Arm weak")).to_be_checked()
    expect(page.locator(".so-far")).to_contain_text("BP 212/118")


def test_the_clock_is_right_after_sleep_and_in_the_phones_zone(phone):
    begin(page := phone.tabs[0])
    expect(page.locator("button.clock")).to_contain_text("1 h 20 min")
    advice, session = page.locator(".steps").text_content(), phone.browser.new_cdp_session(page)
    page.evaluate("localStorage.setItem('slept', 30 * 3600e3)")
    session.send("Page.setWebLifecycleState", {"state": "frozen"})
    session.send("Page.setWebLifecycleState", {"state": "active"})
    expect(page.locator("button.clock")).to_contain_text("31 h")
    assert page.locator(".steps").text_content() != advice
    expect(page.locator("#gone")).to_be_hidden()

    page.evaluate("localStorage.setItem('slept', 0)")  # a clock set back is never believed
    expect(page.locator("button.clock")).to_contain_text("unknown")
    press(page, "Ward")
    begun = re.search(r"begun (.* \d\d:\d\d)", page.locator(".rows").inner_text())[1]
    begun = datetime.strptime(begun, "%d %b %Y %H:%M").replace(tzinfo=ZoneInfo(ZONE))
    assert 0 <= (datetime.now().astimezone() - begun).total_seconds() < 300


def test_two_tabs_spoil_neither_a_patient_nor_the_registry(phone):
    one, two = phone.tabs
    start_patient(one, "Bed 1")
    press(two, "Ward", "Bed 1")
    two.evaluate(HIDE)
    enter(one, "9h")
    enter(two, "20m")
    expect(two.locator("#problem")).to_contain_text("had changed since that page was drawn")
    expect(two.locator("button.clock")).to_contain_text("9 h")

    # Both keep a case at the same moment.
    press(two, "Ward")
    start_patient(two, "Bed 2")
    for page in (one, two):
        press(page, "Note")
        page.get_by_role("button", name="Keep in").evaluate(
            "button => { (window.go = new BroadcastChannel('go')).onmessage = () => button.click(); }"
        )
    one.evaluate("new BroadcastChannel('go').postMessage('')")
    for page in (one, two):
        expect(page.get_by_text("Kept in the registry")).to_be_visible()
    for tab in map(phone.drive, phone.tabs):
        assert "2 cases not handed over" in tab.text
        assert sorted(tab.select(".rows strong")) == ["Bed 1", "Bed 2"]


def test_an_older_tab_brings_no_erased_patient_back(phone):
    one, two = phone.tabs
    start_patient(one, "Bed 1")
    one.evaluate(HIDE)
    press(two, "Device")
    two.get_by_label("Lose 1 open patient").check()
    press(two, "Erase every")
    enter(one, "2h")
    expect(one.get_by_text("was not recorded")).to_be_visible()
    assert "Bed 1" not in read_stored_ward(phone)


def test_a_device_that_refuses_an_answer_says_so_and_catches_up(phone):
    begin(page := phone.tabs[0])
    expect(page.get_by_text(UNSAVED)).to_be_hidden()
    page.evaluate(FILL_DISK)
    for name in ("RIGHT side", "Why", "Note", "Keep in"):
        press(page, name)
        expect(page.get_by_text(UNSAVED)).to_be_in_viewport(ratio=0.99)
    stored = read_stored_ward(phone)  # half of the change is not stored either
    assert "0 cases not handed over" in stored and "ED 7" in stored

    page.evaluate("restore()")
    press(page, "Ward")
    expect(page.get_by_text(UNSAVED)).to_be_hidden()
    assert "1 case not handed over" in read_stored_ward(phone)


def test_a_refused_download_does_not_let_one_tap_erase_the_only_copy(phone):
    with (page := phone.tabs[0]).expect_download() as download:
        keep_and_save(page)
    download.value.cancel()
    press(page, "Erase every")
    expect(page.get_by_label("I have seen the file microstroke-")).to_be_focused()
    assert "Bed 1" in read_stored_ward(phone)


def test_a_case_is_handed_over_only_once_the_share_sheet_has_taken_it(phone):
    page = phone.tabs[0]
    start_patient(page, "Bed 1")
    press(page, "Note", "Keep in", "Ward")
    for error in ("AbortError", "DataError", None):
        page.evaluate("restore()")
        page.evaluate(SHARE_SHEET)
        page.get_by_role("button", name="Save cases").press("Enter")
        wait_until(lambda: page.evaluate("'close' in navigator"))
        assert "1 case not handed over" in read_stored_ward(phone)
        page.evaluate("error => navigator.close(error)", error)
        settle(page)
        assert ("The file was not shared" in page.inner_text("main")) == bool(error)
        assert ("1 case not handed over" in read_stored_ward(phone)) == bool(error)
    expect(page.get_by_text("The file was shared")).to_be_visible()
    assert page.evaluate("shared.slice(0, 6).text()") == "SQLite"


@pytest.mark.parametrize("is_tap_recent", [True, False], ids=["wrong kind of file", "late tap"])
def test_a_file_that_cannot_be_shared_can_be_downloaded(phone, is_tap_recent):
    page = phone.tabs[0]
    page.evaluate(
        """isActive => {
          Object.assign(navigator, { canShare: () => true, share: () => Promise.reject(new DOMException("", "NotAllowedError")) });
          Object.defineProperty(navigator, "userActivation", { value: { isActive }, configurable: true, enumerable: true });
        }""",
        is_tap_recent,
    )
    with page.expect_download():
        keep_and_save(page)
        if not is_tap_recent:
            assert "1 case not handed over" in read_stored_ward(phone)
            press(page, "Download instead")
    assert "Check the file of 1 case" in read_stored_ward(phone)


def test_a_full_device_still_erases_every_patient(phone):
    keep_and_save(page := phone.tabs[0])
    session, place = phone.browser.new_cdp_session(page), {"origin": phone.host.origin}
    session.send("Storage.overrideQuotaForOrigin", place | {"quotaSize": 1})
    try:
        page.evaluate(FILL_DISK)  # the browser notices a new quota only after a while
        press(page, "Settings", "Save")
        expect(page.get_by_text(UNSAVED)).to_be_visible()
        press(page, "Device")
        page.get_by_label("I have seen").check()
        press(page, "Erase every")
        expect(page.get_by_text("Every patient was erased")).to_be_visible()
        assert "Bed 1" not in read_stored_ward(phone)
    finally:
        session.send("Storage.overrideQuotaForOrigin", place)
    page.evaluate("restore()")
    press(page, "Ward")
    start_patient(page, "Bed 2")
    assert "Bed 2" in read_stored_ward(phone)


def test_what_the_device_refused_to_erase_is_not_called_erased(phone):
    keep_and_save(page := phone.tabs[0])
    page.evaluate(
        "() => { IDBObjectStore.prototype.put = IDBObjectStore.prototype.delete = null; }"
    )
    start = phone.drive(page)
    start.tap("Bed 1").tap("Erase for good")
    assert "was erased" not in start.text and "is not erased yet" in start.problem
    press(page, "Device", "Erase every")
    expect(page.get_by_text("is not erased yet")).to_be_visible()
    assert "was erased" not in page.inner_text("#page")
    assert "Bed 1" in read_stored_ward(phone)


def test_erasing_clears_a_chart_in_another_tab(phone):
    one, two = phone.tabs
    keep_and_save(one)
    press(one, "Ward", "Bed 1")
    expect(one.locator(".chart")).to_be_visible()
    press(two, "Device")
    two.get_by_label("I have seen").check()
    press(two, "Erase every")
    expect(one.locator("#page")).not_to_contain_text("Bed 1")
    assert "Kept in the registry" in phone.drive(one).begin().press("Note", "Keep in").text


def test_a_new_version_waits_until_it_is_whole_and_no_patient_is_open(
    own_phone, run, edited_knowledge, knowledge
):
    phone = own_phone
    begin(page := phone.open())
    address = page.url

    # The new one has other knowledge, learned tables and a remembered prior, and no site file.
    cases = Cases.repeating(knowledge.questionnaire.read([("smoking", "yes")]), 400)
    labels = np.full(400, LABEL_CODES["ich"], np.uint8)
    save_version(count_cases(knowledge, knowledge.prior(), cases, labels, 1), np.ones((3, 400)))
    run("knowledge prior harvard")
    edited = edited_knowledge("frequencies.yaml", "\nversion: ", "\nversion: '99' # ")
    written = run("pocket", phone.site, "--knowledge", edited).out
    desktop = run("diagnose smoking=yes --json --knowledge", edited).json

    whole = (file := phone.site / "python" / "microstroke.bin").read_bytes()
    file.write_bytes(whole[:1000])  # it is half uploaded
    phone.host.start()
    page.evaluate(LOOK)
    page.evaluate(
        "name => navigator.locks.request(name, () => {})", f"microstroke {phone.address} download"
    )
    assert any(line.endswith("microstroke.bin") for line in phone.host.asked)
    assert "new version" not in phone.drive(page).text
    file.write_bytes(whole)
    page.evaluate(LOOK)
    wait_until(lambda: "A new version is ready" in phone.drive(page).text)
    phone.host.stop()

    other, page = page, phone.open(address)  # a new start keeps to the old version too
    expect(page.locator(".basis")).to_contain_text(str(knowledge))
    expect(page.locator(".basis")).to_contain_text("A new version waits")
    press(other, "Ward", "A new version")
    expect(other.get_by_text("It waits until no patient is open")).to_be_visible()
    version = re.search(r"shows: site (\w+ of .*)\.", written)[1]
    expect(other.locator(".device")).not_to_contain_text(version)
    press(page, "Note", "Keep in", "Device")
    with other, other.expect_navigation():  # no tab stays on the old one
        page.get_by_text("Use the new version").press("Enter")
    expect(page.locator(".device")).to_contain_text(version)
    expect(page.locator(".device")).to_contain_text("1 case not handed over")
    press(page, "ED 7")
    expect(page.locator(".chart")).to_contain_text("212/118")
    press(page, "Ward")
    page.get_by_label("Bed, or the patient").fill("smoking=yes")
    press(page, "New patient", "Accept")
    expect(page.locator(".basis")).to_contain_text("+local.1")
    expect(page.locator(".basis")).to_contain_text(desktop["knowledge"]["hash"][:8])
    expect(page.locator(".odds")).to_contain_text(f"ICH {desktop['probabilities']['ich']:.0%}")
    expect(page.locator(".status")).not_to_contain_text("Hub")
    assert {line.split()[0] for line in phone.host.asked} == {"GET"}
    assert not any("patients" in line or "wasm" in line for line in phone.host.asked)


def test_a_version_that_cannot_start_is_replaced_without_losing_a_patient(phone):
    start_patient(phone.tabs[0], "Bed 1")
    version = json.loads((phone.site / "microstroke.json").read_bytes())["version"]
    phone.tabs[0].evaluate(
        "async ([name, url]) => (await caches.open(name)).put(url, new Response('damaged'))",
        [f"microstroke {phone.address} {version}", f"{phone.address}python/libraries.bin"],
    )
    with phone.open(f"{phone.address}index.html") as page:
        expect(page.get_by_text("It could not start")).to_be_visible()
        page.get_by_text("Download the newest").click()
        expect(page.get_by_text("It could not be downloaded")).to_be_visible()
        phone.host.start()
        page.get_by_text("Download the newest").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.get_by_text("Bed 1")).to_be_visible()


def test_it_can_be_installed_and_leaves_the_hosts_other_pages_alone(phone):
    phone.host.start()
    session = phone.browser.new_cdp_session(phone.tabs[0])
    assert session.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    (phone.site / "rota.html").write_text("<link rel=icon href='blob:'><h1>Rota</h1>")
    with phone.browser.new_page() as page:
        page.goto(f"{phone.address}rota.html")
        expect(page.get_by_text("Rota")).to_be_visible()


def test_the_policy_lets_nothing_go_to_another_origin(phone):
    phone.host.start()
    other = f"http://localhost:{phone.host.port}/leak"  # the same test host, as another origin
    send = "url => fetch(url, { mode: 'no-cors' }).then(() => 'sent', () => 'refused')"
    assert phone.tabs[0].evaluate(send, other) == "refused"
    assert "GET /leak" not in phone.host.asked and phone.complaints
    phone.complaints.clear()


def test_it_says_if_the_browser_will_not_keep_its_storage(phone):
    page = phone.tabs[0]
    assert "The browser may erase" in phone.drive(page).text
    session = phone.browser.new_cdp_session(page)
    session.send("Browser.grantPermissions", {"permissions": ["durableStorage"]})
    page.evaluate("dispatchEvent(new Event('appinstalled')), navigator.storage.persist()")
    assert "The browser may erase" not in phone.drive(page).text


def test_the_devices_pages_pass_axe_and_fit_a_phone(phone):
    (page := phone.tabs[1]).evaluate(AXE)
    start_patient(page, "Bed 1")
    for scheme, names in {
        "light": ["Note", "Keep in", "Ward"],
        "dark": ["Device", "Save cases"],
    }.items():
        page.emulate_media(color_scheme=scheme)
        press(page, *names)
        found = page.evaluate("tags => axe.run({runOnly: tags, resultTypes: ['violations']})", WCAG)
        assert [(v["id"], v["nodes"][0]["html"]) for v in found["violations"]] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
