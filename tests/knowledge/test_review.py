"""The pages that a supervising physician signs, and the review that the site file names."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from microstroke import load_knowledge
from microstroke.document import parse_document
from microstroke.pocket.hospital import gather_hospital

REVIEWED = "The advice was reviewed by PLACEHOLDER, stroke lead on 2027-01-31."
PATIENT = "diagnose imaging=no_bleed arm_weakness=yes"
OWN_STEP = """\
items:
  test_for_malaria:
    when: {all: [{fever: yes}, {not_known: {any: [{age: {below: 30}}, {meets: bleed_shown}]}}]}
    message: "Test for malaria <b>now</b>[ at {age}]."
    source: own-caution
"""


def write_pages(run, *options):
    assert run("knowledge show advice --report advice.html --force", *options).code == 0
    return BeautifulSoup(Path("advice.html").read_text("utf-8"), "html.parser")


def read(element):
    return " ".join(element.get_text().split())


def sign(page):
    line = re.search(r"review: \{.*?\}", read(page))[0]
    return line.replace("NAME AND ROLE", "PLACEHOLDER, stroke lead").replace(
        "YYYY-MM-DD", "2027-01-31"
    )


def edit(write, step=OWN_STEP):
    Path("mine").mkdir(exist_ok=True)
    write("mine/advice.yaml", step)
    return "--knowledge", "mine"


def test_the_pages_have_every_step_with_its_trigger_and_source(run, knowledge):
    page = write_pages(run)
    text, entries = read(page), {entry["id"]: entry for entry in page.select("[id]")}
    assert f"knowledge {knowledge.version}" in text and knowledge.hash[:12] in text
    for step in knowledge.advice.items:
        entry = entries[step.id]
        assert len(entry.select(".trigger")) == 1 + len(step.wordings)
        assert entry.cite.string == step.source and knowledge.sources[step.source] in text
        assert "{" in step.message or step.message in read(entry)
    assert all(rule.message in text for rule in knowledge.rules.all_warnings)
    assert not [words for words in map(read, page.select(".trigger")) if "_" in words or not words]
    assert all(link["href"][1:] in entries for link in page.select("a"))
    assert not page.select("script, link, img")


def test_a_local_edit_is_named_and_its_trigger_is_put_in_words(run, write):
    page = write_pages(run, *edit(write))
    assert "with 1 local edit" in read(page) and "added test_for_malaria" in read(page)
    entry = read(page.find(id="test_for_malaria"))
    assert "When fever and none known of (age under 30 years; bleed shown" in entry
    assert "Test for malaria <b>now</b>[ at {age}]." in entry


def test_the_review_is_named_only_with_the_very_knowledge_that_was_signed(run, write):
    def is_named(*options):
        note = " ".join(run(PATIENT, "--json", *options).json["note"].split())
        why = " ".join(run("consult --label 7 imaging=ich", *options, stdin="w\n").out.split())
        assert ("not clinically reviewed" in why) == (REVIEWED not in note)
        return REVIEWED in note

    assert not is_named()
    assert REVIEWED in run("knowledge site", write("site.yaml", sign(write_pages(run)))).out
    assert is_named() and not is_named(*edit(write))
    assert "notes do not name it" in run("knowledge check", *edit(write)).out

    run("knowledge site", write("site.yaml", sign(write_pages(run, *edit(write)))))
    assert is_named(*edit(write)) and not is_named()
    assert not is_named(*edit(write, OWN_STEP.replace("30", "31")))


def test_the_pocket_carries_the_review_of_edited_knowledge(run, write, monkeypatch, tmp_path):
    site = write("site.yaml", sign(write_pages(run, *edit(write))))
    hospital = gather_hospital(Path("mine"), None, site)
    for name, content in hospital.knowledge_files.items():
        (tmp_path / "phone" / name).parent.mkdir(parents=True, exist_ok=True)
        write(f"phone/{name}", content)
    monkeypatch.setattr("microstroke.knowledge.base.find_shipped", lambda _: tmp_path / "phone")
    on_phone = parse_document(hospital.files["data/site.yaml"].decode(), "site.yaml")
    assert load_knowledge().add_site(on_phone).review == REVIEWED


@pytest.mark.parametrize(
    ("review", "cause"),
    [
        ("{by: X, date: 2027-01-31, hash: 1d}", "12 characters"),
        ("{by: X, date: 2027-02-31, hash: 0123456789ab}", "expected a date"),
        ("{by: X, date: 2027-01-31}", "hash"),
        ("{by: '', date: 2027-01-31, hash: 0123456789ab}", "review.by"),
    ],
)
def test_a_faulty_review_is_refused(run, write, review, cause):
    assert cause in run("knowledge site", write("site.yaml", f"review: {review}")).err


def test_the_pages_replace_no_file_unasked_and_go_only_with_the_advice(run, write):
    assert "--force" in run("knowledge show advice --report", write("a.html", "mine")).err
    assert "show advice" in run("knowledge show priors --report b.html").err
