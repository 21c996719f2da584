"""The device's own page, without a browser."""

from pathlib import Path

import pytest

from microstroke.pocket.device import create_device_app
from microstroke.workspace.ward import Ward
from tests.web.visitor import Tab


@pytest.fixture
def tab():
    return Tab(create_device_app(Ward()).test_client(), "http://localhost/some/folder").open()


def keep_case(tab, bed):
    return tab.tap("Ward").begin(bed).tap("Note").tap("Keep in")


def save_file(tab, outcome="downloaded"):
    response = tab.client.post("/device/save")
    tab.client.post("/device/saved", data={"outcome": outcome})
    Path(response.headers["Save-As"]).write_bytes(response.data)
    return response.headers["Save-As"]


def test_a_case_is_due_until_it_is_saved_and_again_once_it_changes(tab, run, monkeypatch, home):
    keep_case(tab, "Bed 1")
    assert "1 case not handed over" in tab.tap("Ward").begin("Bed 2").text
    assert "2 cases not handed over" in tab.tap("Note").tap("Keep in").text
    Path(save_file(tab)).rename("first.sqlite")
    assert "Check the file of 2 cases" in tab.tap("Ward").text and "0 cases" not in tab.text
    tab.tap("Bed 1").tap(tab.page.select_one("[value=confirm]"), diagnosis="ich", method="ct")
    assert "At least 1 case not handed over" in tab.text
    tab.tap("Ward").press("Bed 2", "Reopen", "No bleed", "Note", "Update")
    assert "2 cases not handed over" in tab.text
    second = save_file(tab)

    monkeypatch.setenv("MICROSTROKE_HOME", str(home.with_name("desk")))
    for file in ("first.sqlite", second, second):
        assert (merged := run("registry import", file)).code == 0, merged.err
    listed = run("registry list").out
    assert listed.count("Bed ") == 2 and "ICH" in listed


def test_only_what_was_in_a_file_that_left_counts_as_handed_over(tab):
    keep_case(tab, "Bed 1")
    save_file(tab, "unshared")
    assert "Lose 1 case not handed over" in tab.tap("Device").text and "I have seen" not in tab.text
    tab.client.post("/device/save")
    keep_case(tab, "Bed 2")  # while the share sheet is open
    tab.client.post("/device/saved", data={"outcome": "shared"})
    assert "Lose 1 case not handed over" in tab.tap("Device").text and "with 1 case" in tab.text


def test_erasing_loses_nothing_that_was_not_named_and_agreed_to(tab, home):
    stale = tab.tap("Device").duplicate()
    keep_case(tab, "Bed 1")
    assert "would lose 1 case not handed over." in stale.tap("Erase every").problem
    tab.tap("Ward").begin("Bed 2")
    stale.tap("Erase every")  # with the box ticked for that one case
    assert "would lose 1 case not handed over and 1 open patient" in stale.problem
    assert "Bed 1" in tab.tap("Ward").text and "Bed 2" in tab.text
    assert "Every patient was erased" in stale.tap("Erase every").text
    assert "Bed 1" not in tab.reload().text and "Bed 2" not in tab.text
    assert not any(b"Bed " in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_saved_cases_are_erased_only_once_their_very_file_was_seen(tab, home):
    keep_case(tab, "Bed 1")
    name = save_file(tab)
    box = tab.tap("Device").page.select_one("[name=seen]")
    assert box.has_attr("required") and not box.has_attr("checked")
    assert f"I have seen the file {name}, with 1 case" in tab.text
    assert "Nothing was erased" in tab.duplicate().tap("Erase every", seen="").problem
    stale = tab.duplicate()
    keep_case(tab, "Bed 2"), save_file(tab)
    assert "with 2 cases" in stale.tap("Erase every").problem
    (home / "handed-over.txt").unlink()  # as version 0.2.0 left it
    assert "I have seen the file that was saved last" in tab.tap("Device").text
    assert "Every patient was erased" in tab.tap("Erase every").text
    keep_case(tab.duplicate(), "Bed 3")
    assert "was erased" not in tab.reload().text


def test_a_new_version_is_refused_while_a_patient_is_open(tab):
    tab.client.environ_base["HTTP_DEVICE"] = '{"update": {"version": "abc"}}'
    stale = tab.tap("Device").duplicate()
    assert "A new version waits" in tab.tap("Ward").begin().text
    assert "still open" in stale.duplicate().tap("Use the new").problem
    assert "Use-Update" not in stale.duplicate().tap("Use the new").response.headers
    tab.press("Note", "Keep in")
    assert stale.tap("Use the new").response.headers["Use-Update"]


def test_a_damaged_registry_stops_no_consultation_and_never_counts_as_handed_over(tab, home):
    keep_case(tab, "Bed 1")
    (home / "registry.sqlite").write_bytes(b"damaged" * 1000)
    assert "The kept cases cannot be read" in tab.tap("Ward").begin().text
    assert "Lose the unreadable cases" in tab.tap("Ward").tap("Device").text
