"""A typed line on the pages."""

LINE = "Okafor <b>78F AF on Eliquis, R hemiplegia + aphasia, LKW 2h ago, BP 164/92, no HA"


def read_files(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_a_line_starts_a_patient_and_is_never_stored(tab, home):
    tab.tap("New patient", label=LINE).tap("Aphasia").reload()
    assert "Okafor <b" in tab.select(".unread")[0] and tab.select(".statement.no")
    assert "does not count until you accept it" in tab.duplicate().tap("Note").text
    tab.tap("Accept", bed="ED 7").tap("One line").tap("Read it", line="Okafor now drowsy")
    assert b"drowsy" in read_files(home) and b"Okafor" not in read_files(home)
    note = tab.tap("Accept").tap("Note").text
    assert "ED 7" in note and "apixaban" in note and "Okafor" not in note + tab.address
    assert "aphasia" not in " ".join(tab.answers).lower()


def test_an_older_page_cannot_accept_another_line(tab):
    older = tab.tap("New patient", label=LINE).duplicate()
    tab.tap("Discard").tap("One line").tap("Read it", line="no vomiting")
    assert "nothing was done" in older.tap("Accept").text


def test_why_draws_the_likely_site(tab):
    tab.tap("New patient", label=LINE).tap("Accept").tap("Why")
    assert "Where the lesion may lie: frontal" in tab.text and len(tab.select("[data-site]")) == 6
