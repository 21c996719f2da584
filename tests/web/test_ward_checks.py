"""The ward puts first whoever needs someone now, and the page rings for a check."""

from playwright.sync_api import expect

from tests.web.test_chromium import PHONE, press

TREATED = "70F, CT no bleed, BP 150/80, TNK given {} min ago"


def test_an_alarm_and_then_a_check_that_is_due_stand_first_on_the_ward(tab, clock):
    lines = {"Due": TREATED.format(20), "Low": "70F, BM 2.1 mmol", "Quiet": "70F, BP 150/80"}
    for bed, line in lines.items():
        tab.tap("New patient", label=line).tap("Accept", bed=bed).tap("Ward")
        clock.wait(minutes=1)
    assert tab.select(".rows .what > strong") == ["Low", "Due", "Quiet"]


def test_a_patient_who_has_worsened_stands_above_a_newer_one(tab, clock):
    tab.tap("New patient", label="70F, alert, CT no bleed").tap("Accept", bed="Worse")
    tab.tap("One line").tap("Read it", line="now drowsy").tap("Accept").tap("Ward")
    clock.wait(minutes=1)
    tab.tap("New patient", label="70F, BP 150/80").tap("Accept", bed="Quiet").tap("Ward")
    assert tab.select(".rows .what > strong") == ["Worse", "Quiet"]


def test_a_check_rings_while_another_patient_is_in_front(visit):
    page = visit(**PHONE)
    page.evaluate("() => { window.rings = 0; navigator.vibrate = () => rings++; }")
    page.get_by_label("Bed, or the patient").fill(TREATED.format(5))
    press(page, "New patient", "Accept", "Ward")
    expect(page.locator(".rows .timer").last).to_be_in_viewport()
    press(page, "New patient")
    assert "due" not in page.title() and page.evaluate("rings") == 0
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 11 * 60000; }")
    expect(page).to_have_title("Check due · Consultation · microstroke")
    expect(page.get_by_text("Check due")).to_be_visible()
    press(page, "Not yet done")
    assert page.evaluate("rings") == 1
