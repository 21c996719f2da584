"""The pages in a real browser."""

import signal
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from microstroke.consultation.actions import SetFinding
from microstroke.workspace.ward import Ward
from tests.conftest import ROOT
from tests.pocket.phone import PHONE, wait_until

AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text("utf-8")
DESK = {"viewport": {"width": 1366, "height": 700}}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def settle(page):
    page.locator("#page:not([aria-busy])").wait_for()


def press(page, *names):
    """Work controls from the keyboard, which needs no pause against double taps."""
    for name in names:
        page.locator("a:visible, button:visible, summary:visible").filter(
            has_text=name
        ).first.press("Enter")
        settle(page)


def enter(page, *replies):
    for reply in replies:
        page.locator(".entry input").fill(reply)
        page.keyboard.press("Enter")
        settle(page)


def begin(page, glucose="6 mmol"):
    page.get_by_label("Bed, or the patient").fill("ED 7")
    press(page, "New patient", "Not yet done")
    enter(page, "80m", glucose, "212/118")
    press(page, "Drowsy")


def test_one_thumb_gets_to_a_note_that_copies_and_prints(visit):
    page = visit(**PHONE)
    taps = (
        "New patient|Not yet done|8|0|Min ago|6|.|5|Next|mmol/L|1|9|9|Delete|0|/|1|0|0|Next|Alert"
    )
    for name in [*taps.split("|"), "Arm weak", "LEFT side", "None of the others", "Note"]:
        control = page.get_by_role("button", name=name, exact=True)
        control = control.or_(page.get_by_role("checkbox", name=name)).or_(
            page.get_by_role("link", name=name, exact=True)
        )
        control.tap()
        settle(page)
    page.get_by_label("Copy: Note").tap()
    expect(page.get_by_text("Copied", exact=True)).to_be_visible()
    note = page.evaluate("navigator.clipboard.readText()")
    assert note.startswith("STROKE ASSESSMENT, written") and "1 h 20 min ago" in note
    assert "BP 190/100, glucose 6.5 mmol/L. Left arm weakness" in note

    page.evaluate("window.print = () => {}; 0")
    page.get_by_label("Print: Note").tap()
    page.emulate_media(media="print")
    assert page.locator("body").inner_text().split() == ["Note", "to", "sign", *note.split()]


def test_the_keyboard_alone_works_and_a_typed_word_answers_once(visit, serve, tmp_path):
    page = visit(tmp_path / "open.html", serve(), **DESK)
    page.keyboard.type("n\n1\n2h\n6 mmol\n150/90\n1\n25rn\n")
    expect(page.locator(".so-far")).to_contain_text("Arm weak, aphasia, RIGHT side")
    for key in ("Tab", "Tab", "Tab", "Space"):  # past the help and "One line"
        page.keyboard.press(key)
    expect(page.get_by_role("checkbox", name="Headache", exact=True)).to_be_checked()
    expect(page.get_by_role("checkbox", name="Headache", exact=True)).to_be_focused()
    page.keyboard.type("none\n", delay=120)
    expect(page.get_by_role("checkbox", name="Headache", exact=True)).to_have_count(0)
    settle(page)
    assert page.locator(".so-far li").count() == 7


@pytest.mark.parametrize("delay", [0, 60])
def test_typing_meant_for_another_question_changes_nothing_on_the_page(visit, run, delay):
    run("knowledge unit mg/dL")
    page = visit(**DESK)
    typed = (
        "no n 10h 12h 1 1 2h 6.8 198/92 72f 2 164/92 10 14:10 1 72f 160/90 72 n nausea 25rn yes 3u"
    )
    page.keyboard.type(typed.replace(" ", "\n") + "\n", delay=delay)
    expect(page.locator(".so-far")).to_contain_text("omiting")
    answers = " ".join(page.locator(".so-far").inner_text().replace("Change", "").split())
    assert answers == (
        "ANSWERS Imaging not yet done Last well 2 h ago Glucose 6.8 mmol/L BP 164/92 Alert "
        "Signs: Arm weak, aphasia, RIGHT side Symptoms: Vomiting, 9 unknown"
    )


def test_a_paste_and_a_click_never_take_a_line_in_part(visit):
    page = visit(**DESK)
    begin(page)
    page.evaluate("navigator.clipboard.writeText('160/90')")
    page.keyboard.press("Control+v")
    page.keyboard.press("Enter")
    expect(page.locator(".problem")).to_contain_text("'160/90' is not accepted")
    page.keyboard.type("25")
    expect(page.locator(".tick.is-typed")).to_have_count(2)
    page.get_by_role("button", name="None of these").click()
    expect(page.locator("#line")).to_contain_text("not sent yet")
    page.keyboard.press("Enter")
    expect(page.locator(".problem")).to_contain_text("Tick arm weak, aphasia?")
    expect(page.locator(".tick.yes")).to_have_count(0)
    page.keyboard.type("y\n")
    expect(page.locator(".tick.yes")).to_have_count(2)


def test_a_line_does_not_answer_a_question_that_came_while_it_was_typed(visit):
    page = visit(**DESK)
    press(page, "New patient")
    (other := visit(**DESK)).goto(page.url)
    page.keyboard.type("1")
    press(other, "Not yet done")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("h1")).to_contain_text("last known well")
    page.keyboard.type("0h\n")
    expect(page.locator("#line")).to_contain_text("the page changed")
    expect(page.locator(".clock")).to_contain_text("Last well unknown")


def test_a_double_tap_neither_unticks_nor_answers_the_next_question(visit):
    page = visit(**DESK)
    begin(page)
    page.evaluate("tapGap = 200")
    page.get_by_role("checkbox", name="Arm weak").dblclick(delay=100)
    settle(page)
    expect(page.locator(".tick.yes")).to_have_count(1)
    page.get_by_role("button", name="Undo").dblclick(delay=100)
    settle(page)
    expect(page.locator(".tick.yes")).to_have_count(0)
    expect(page.locator(".so-far")).to_contain_text("Drowsy")


def test_reload_back_and_a_refresh_lose_nothing(visit):
    page = visit(**DESK)
    begin(page)
    press(page, "Arm weak", "Why")
    page.go_back()
    expect(page.locator(".tick.yes")).to_have_count(1)
    page.reload()
    press(page, "BP 212/118")
    enter(page, "nonsense")
    page.locator(".entry input").fill("180/")
    with page.expect_response(page.url):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.keyboard.type("100")
    expect(page.locator(".entry input")).to_have_value("180/100")
    expect(page.locator(".problem")).to_be_visible()
    expect(page.locator(".so-far")).to_contain_text("Arm weak")


def test_back_returns_to_a_search_and_to_an_audit(visit, run):
    run("registry import", ROOT / "registry" / "invented-cases.csv")
    page = visit(**PHONE)
    page.get_by_label("Find a case").fill("invented-03")
    press(page, "Find", "invented-03")
    page.go_back()
    expect(page.locator(".rows strong")).to_have_text(["invented-03"])
    page.go_back()
    expect(page.get_by_role("button", name="New patient")).to_be_visible()

    press(page, "Audit")
    page.get_by_label("Subgroups").fill("AF")
    page.keyboard.press("Enter")  # with no file, this means the registry
    expect(page.locator(".subgroups")).to_be_visible()
    press(page, "Ward")
    page.go_back()
    with page.expect_download():
        page.get_by_text("Save it").click()
    page.goto(page.get_by_text("Open the report").evaluate("link => link.href"))
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_a_remark_survives_leaving_the_note_by_any_way(visit):
    begin(page := visit(**DESK))
    address, remark = page.url, page.get_by_label("Remark")
    for way in ("Answers", "Why", "Questions", "NIHSS", "The scan is back", "Ward"):
        page.goto(f"{address}/note")
        page.locator("details:has([name=note])").evaluate("details => details.open = true")
        remark.fill(f"left by {way}")
        page.locator("a, button").filter(has_text=way).first.dispatch_event("click")
        expect(remark).to_have_count(0)
        expect(page.locator("#problem")).to_have_count(0)
        page.goto(f"{address}/note")
        expect(remark).to_have_value(f"left by {way}")


def test_an_idle_page_follows_the_patient(visit):
    page = visit(**DESK, locale="en")  # a window of its own, as its clock is replaced
    page.clock.install()
    page.reload()
    begin(page)
    with Ward().visit(page.url.rpartition("/")[2]) as consultation:
        consultation.apply(SetFinding("oac", "warfarin"))
    page.clock.fast_forward(11_000)
    expect(page.locator(".danger")).to_contain_text("on an anticoagulant")


def test_advice_clock_and_odds_stay_in_view_while_a_list_scrolls(visit):
    page = visit(**PHONE)
    begin(page)
    press(page, "Face weak", "Arm weak", "Leg weak", "Neglect", "Gaze deviation")
    page.get_by_role("button", name="None of the others").scroll_into_view_if_needed()
    assert page.locator("main").evaluate("main => main.scrollTop") > 0
    expect(page.locator("[data-chance]")).to_have_count(5)
    for part in page.locator(".clock, .danger, .steps li, [data-chance]").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    for name in ("Answers", "Why"):
        press(page, name)
        expect(page.locator(".danger")).to_be_in_viewport(ratio=0.99)
        expect(page.locator("h1")).to_be_in_viewport()
    press(page, "Questions")
    page.set_viewport_size({"width": 320, "height": 550})
    page.get_by_role("button", name="the odds").tap()
    expect(page.locator(".status > .unseen, .steps .unseen")).to_have_count(0)


def test_answers_below_the_screens_edge_are_announced_until_they_are_in_view(visit):
    page = visit(**PHONE)
    begin(page)
    press(page, "Face weak", "Arm weak", "Leg weak", "Neglect", "Gaze deviation")
    page.locator("main").evaluate("main => main.scrollTo(0, 0)")
    expect(last := page.get_by_role("button", name="None of the others")).not_to_be_in_viewport()
    expect(cue := page.get_by_role("button", name="More below")).to_be_in_viewport()
    box = cue.bounding_box()
    page.evaluate("tapGap = 200, taps = 0")
    for _ in range(2):  # a double tap must not press what has moved under the thumb
        page.touchscreen.tap(box["x"] + box["width"] * 0.8, box["y"] + 5)
    expect(last).to_be_in_viewport(ratio=0.95)
    expect(cue).to_be_hidden()
    wait_until(lambda: page.evaluate("taps == 2"))
    settle(page)
    expect(page.locator("main h1")).to_contain_text("Which new signs")


def test_on_a_small_screen_the_odds_give_way_before_any_urgent_step(visit):
    page = visit(**PHONE)
    press(page, "New patient", "Not yet done")
    enter(page, "1h", "6 mmol", "230/125")
    press(page, "Drowsy", "Arm weak", "Gaze", "None of the", "Thunderclap", "On an anticoagulant")
    press(page, "Stiff neck", "Getting drowsier", "Vomiting", "Seizure")
    counts = set()
    for height in range(844, 550, -40):
        page.set_viewport_size({"width": 320, "height": height})
        page.evaluate("dispatchEvent(new Event('resize'))")
        counts.add(folded := page.locator(".steps .unseen").count())
        if folded:
            expect(page.locator(".odds.unseen")).to_be_attached()
            expect(page.get_by_role("button", name=f"Show {folded} more urgent")).to_be_visible()
    assert 0 in counts and len(counts) > 1


def test_an_entry_that_never_arrived_is_not_forgotten_when_the_server_answers_again(visit):
    page = visit(**PHONE)
    begin(page)
    page.route("**/patients/*", lambda route: route.abort(), times=1)
    press(page, "Arm weak")
    expect(page.get_by_text("may not have arrived")).to_be_in_viewport()
    press(page, "Leg weak")
    expect(page.get_by_text("may not have arrived")).to_be_in_viewport()
    press(page, "Arm weak", "None of the others")
    expect(page.get_by_text("may not have arrived")).to_be_hidden()


def test_a_list_does_not_move_under_the_thumb_when_a_warning_appears(visit):
    page = visit(**PHONE)
    begin(page)
    item, heights = page.get_by_role("checkbox", name="Gaze deviation"), set()
    item.scroll_into_view_if_needed()
    top = item.bounding_box()["y"]
    for name in ("Gaze deviation", "Neglect", "Field loss"):
        heights.add(page.locator(".status").bounding_box()["height"])
        page.get_by_role("checkbox", name=name).evaluate("box => box.click()")
        settle(page)
        assert item.bounding_box()["y"] == pytest.approx(top, abs=2)
    assert len(heights) > 1


@pytest.mark.parametrize("how", ["SIGKILL", "SIGSTOP"])
def test_a_page_whose_server_is_gone_says_so_unasked(visit, serve, how):
    page = visit(server=serve(), **PHONE)
    begin(page)
    with page.expect_request("**/pulse"):  # so that no pulse is still out with more patience
        page.evaluate("patience = null")
    expect(page.get_by_text("Not live")).to_be_hidden()
    page.server.send_signal(getattr(signal, how))
    expect(page.get_by_text("Not live")).to_be_in_viewport()
    expect(page.locator(".steps li").first).to_have_css("text-decoration-line", "line-through")
    if how == "SIGSTOP":
        page.server.send_signal(signal.SIGCONT)
        expect(page.get_by_text("Not live")).to_be_hidden()


def test_a_score_follows_its_choices_under_the_arrow_keys(visit):
    page = visit(**DESK)
    press(page, "Scores", "NIH Stroke")
    for key in ("Tab", "Space", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("[type=radio]:focus")).to_have_value("2")
    expect(page.locator(".result")).to_contain_text("Scale 2 to")


def test_the_consultation_works_without_scripts(visit):
    page = visit(**PHONE, java_script_enabled=False)
    for name in ("New patient", "No bleed"):
        page.get_by_role("button", name=name).click()
    page.locator(".entry input").fill("2")
    page.get_by_role("button", name="Hours ago").click()
    expect(page.locator(".clock")).to_contain_text("Last well 2 h")


@pytest.mark.parametrize(
    ("device", "scheme"), [(PHONE, "dark"), (DESK, "light")], ids=["phone", "desk"]
)
def test_every_page_passes_axe_and_fits_its_width(visit, device, scheme):
    page, faults = visit(**device), []
    page.emulate_media(color_scheme=scheme)
    page.evaluate(AXE)

    def check(*names):
        press(page, *names)
        found = page.evaluate("tags => axe.run({runOnly: tags, resultTypes: ['violations']})", WCAG)
        faults.extend((names, v["id"], v["nodes"][0]["html"]) for v in found["violations"])
        assert (
            page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
        ), names

    begin(page, glucose="2 mmol")
    check("Arm weak", "Neglect", "Neglect")
    for name in ("Answers", "Why", "NIHSS", "Last well", "Min ago", "Note", "Ward"):
        check(name)
    check("ED 7", "Note", "Keep in", "Confirm the", "Amend")
    check("Ward", "All cases")
    press(page, "Scores", "ROSIER")
    page.get_by_label("Yes").click()
    expect(page.locator("fieldset")).to_have_count(2)
    check()
    check("Tutor")
    check("Lacune")
    press(page, "Tutor")
    check("See a patient", "Next finding", "ICH", "70%")
    check("Tables")
    check("Headache")
    check("Settings")
    press(page, "Audit")
    page.get_by_label("Subgroups").fill("age")
    page.set_input_files("[type=file]", ROOT / "registry" / "invented-cases.csv")
    expect(page.get_by_text("How it was read")).to_be_visible()
    check()
    for missing in ("nowhere", "cases/999", "patients/gone"):
        page.goto(page.server.address.partition("?")[0] + missing)
        page.evaluate(AXE)
        check()
    assert not faults
