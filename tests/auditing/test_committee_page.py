"""What the report tells a committee. A stiff neck raises a warning, and its absence none."""

import html
import math
import re
from datetime import date
from pathlib import Path

import pytest

from microstroke.reports.share_charts import find_chance_limits

HEADER = "site,admitted,diagnosis,neck_stiffness,diabetes,age\n"


def make_rows(found=0, missed=0, alarms=0, quiet=0, site="North", day="2026-02-03"):
    kinds = {"sah,yes": found, "ich,no": missed, "lacune,yes": alarms, "lacune,no": quiet}
    return "".join(f"{site},{day},{kind},,70\n" * count for kind, count in kinds.items())


@pytest.fixture
def report(run, write):
    """Returns the words of the first page and of the rest."""

    def report(rows, *options, header=HEADER):
        result = run("audit --force --report r.html", write("c.csv", header + rows), *options)
        assert result.code in (0, 1), result.err
        parts = Path("r.html").read_text("utf-8").partition("</style>")[2].split("</section>", 1)
        return [" ".join(html.unescape(re.sub("<[^>]*>", " ", part)).split()) for part in parts]

    return report


def count_in_page(text):
    return Path("r.html").read_text("utf-8").count(text)


def test_the_first_page_says_who_when_and_what_was_found(report):
    rows = make_rows(20, 5, 10, 65) + make_rows(20, 5, 10, 65, "South", "2026-08-09")
    first, _ = report(rows + "North,2026-02-03,,no,,70\n")
    today = date.today()
    for words in (
        "Sites North, South Period February 2026 to August 2026",
        f"Report {today.day} {today:%B %Y}",
        "200 with a confirmed stroke Set aside 1 of 201 rows: no diagnosis (1) Tables knowledge",
        "found 40 of 50 bleeds and missed 10; in patients like these it can be expected to find between 66 and 89 in 100.",
        "false alarm in 20 of 150 infarcts (between 8 and 20 in 100), and only imaging can exclude a bleed.",
        "5 bleed, missed 10 of 200 20 bleed, found 40 of 200 10 infarct, false alarm 20 of 200 65 infarct",
        "Q1 2026 20/25 Q2 none Q3 20/25",
        "A North 20/25; B South 20/25.",
        "Neck stiffness 100%",
        "Anticoagulant 0%",
    ):
        assert words in first


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--since 2026", "January 2026 to August 2026"),
        ("--since 2026-Q3 --before 2026-Q4", "July 2026 to September 2026"),
        ("--since 2026-02-02", "from 2 February 2026"),
        ("--since 2026 --before 2026-08-10", "from 1 January 2026 to 9 August 2026"),
        ("--before 2026-08-10", "up to 9 August 2026"),
    ],
)
def test_both_ends_of_the_period_are_written_alike(report, options, words):
    rows = make_rows(1) + make_rows(1, day="2026-08-09")
    assert f"Period {words} Patients" in report(rows, *options.split())[0]


def test_page_one_counts_every_row_and_each_bleed_that_was_set_aside(report):
    rows = (
        "1,2026-04-01,lacune,70,ct\n1,2026-04-01,ich,70,ct\n2,2026-04-01,ich,70,clinical\n"
        "3,2026-04-01,ich,,ct\n4,,sah,70,ct\n5,2025-04-01,ich,70,ct\n6,2026-04-01,tia,70,ct\n"
        "7,2026-04-01,,70,\n8,2026-04-01,ich,70,ct,too,wide\n"
    )
    first, _ = report(rows, "--since", "2026", header="id,admitted,diagnosis,age,confirmed_by\n")
    total, reasons = re.search("Set aside (.*?): (.*?) Faults", first).groups()
    assert total == "8 of 9 rows" and sum(map(int, re.findall("[0-9]+", reasons))) == 8
    assert "No bleed was scored" in first and "set aside include 4 with a bleed" in first


def test_an_answer_that_is_only_implied_is_not_recorded(report, run):
    header = "diagnosis,headache,thunderclap_headache,gcs\n"
    for denied in ("", "no"):
        rows = f"lacune,no,{denied},15\n" * 30 + "ich,yes,,14\n" * 12
        first, _ = report(rows, header=header)
        assert "Headache 100% Thunderclap headache 0% of 12" in first
        figures = run("audit c.csv --json").json["figures"]
        assert figures["rule_thunderclap_headache_bleeds_warned"]["reason"] == "not evaluable"
    assert "headache 25% of 16" in report(rows + "sah,yes,yes,14\n" * 4, header=header)[0]


def make_year():
    quarters = {"2026-01-05": 9, "2026-04-05": 8, "2026-07-05": 7, "2026-10-05": 6}
    return "".join(
        make_rows(found, 10 - found, 1, 4, day=day) + make_rows(12, 0, 0, 8, site, day)
        for site, (day, found) in zip(["South", "West"] * 2, quarters.items(), strict=True)
    )


def test_a_quarters_report_shows_the_quarters_before_it_and_none_after(report):
    first, rest = report(make_year(), "--since", "2026-Q3", "--before", "2026-Q4")
    assert "found 19 of 22 bleeds" in first and "Q1 2026 21/22 Q2 20/22 Q3 19/22 Bars" in first
    assert "2026-Q2 35 0 20/22 (91%) 1/13 (8%)" in rest and "2026-Q4" not in rest
    without_bleeds = make_year() + make_rows(quiet=3, day="2027-01-01")
    assert "Q4 18/22 Q1 2027 none" in report(without_bleeds, "--since", "2027")[0]


def test_one_sites_report_sets_it_beside_the_others_and_names_none_of_them(report):
    rows = (
        make_year()
        + "North,2026-11-01,,no,,70\n" * 3
        + make_rows(missed=2, site="", day="2026-11-01")
    )
    first, rest = report(rows, "--since", "2026-Q4", "--site", "NORTH", "--tripod")
    assert "found 6 of 10 bleeds" in first and "other sites together it found 12 of 12" in first
    assert "no site (2)" in first and "Q1 2026 9/10 Q2 8/10 Q3 7/10 Q4 6/10" in first
    assert "North 15 3 6/10 (60%) 1/5" in rest and "Other sites 20 0 12/12 (100%) 0/8" in rest
    assert "Last four quarters 60 3 30/40 (75%)" in rest
    assert not re.search("South|West", first + rest)


def test_sites_are_not_compared_on_unlike_diagnoses_without_a_word(report):
    assert "say only infarct" not in report(make_year())[1]
    assert "say only infarct" in report(make_year() + "West,2026-01-05,ischemic,no,,70\n")[1]


def test_the_detail_comes_only_on_request(report):
    rows = make_rows(20, 5, 10, 65)
    assert not re.search("TRIPOD|Confusion|bleeds warned|confident", "".join(report(rows)))
    assert "Confusion matrix" in report(rows, "--tripod")[1]
    rest = report(make_year(), "--by", "site")[1]
    assert "Each site" in rest and "By site" not in rest


def test_a_few_patients_are_given_as_counts_and_never_as_a_rate(report):
    first, rest = report(
        make_rows(found=2, quiet=2) + make_rows(found=1, site="South", day="2026-05-01")
    )
    assert "found 3 of 3 bleeds and missed 0; so few cannot show how well" in first
    assert (
        "in 100" not in first and "every 100" not in first and "Each mark is one patient" in first
    )
    assert "Neck stiffness 5 of 5" in first and "is not judged" in first
    assert count_in_page('r="3.2" class="found"') == 0  # no point on either chart counts
    assert "too few" not in rest


def test_without_bleeds_nothing_is_claimed_of_them(report):
    assert "cannot show whether the tool finds them" in report(make_rows(quiet=50))[0]


@pytest.mark.parametrize("kind", ["hemorrhagic", "ischemic"])
def test_odds_among_one_kind_alone_are_no_success(report, write, kind):
    write("p.yaml", f"diagnosis: diagnosis\ntypes: [{kind}]\nfindings: {{age: age}}\n")
    first, _ = report(make_rows(missed=20, quiet=20), "--profile", "p.yaml")
    assert "cannot show whether the tool finds bleeds" in first and "not measured" in first


def test_a_rare_miss_is_not_rounded_away(report):
    first, _ = report(make_rows(found=99, missed=1, quiet=900))
    assert "under 1 bleed, missed 1 of 1,000" in first
    assert count_in_page('<g class="missed"') == 2 and count_in_page('<g class="') == 100 + 4


@pytest.mark.parametrize(
    ("gate", "words"),
    [
        ("bleeds_found>=0.5", "at least 0.5 40/50 = 0.80 (0.67-0.89) Met Bleeds"),
        ("bleeds_found>=0.75", "Met, but not certainly"),
        ("bleeds_found>=0.85", "Not met, but not certainly"),
        (
            "bleeds_found.low>=0.75",
            "lower limit: at least 0.75 40/50 = 0.80 (0.67-0.89) Not met Bleeds",
        ),
        ("false_alarms<0.5", "not enough cases (0/5) Not met, as not measured"),
    ],
)
def test_a_standard_is_met_only_as_its_gate_is(report, gate, words):
    assert words in report(make_rows(40, 10, 0, 5), "--require", gate)[0]


def test_only_a_site_beyond_chance_with_enough_bleeds_stands_out(report):
    usual = "".join(make_rows(90, 10, site=site) for site in "XYZ")
    first, _ = report(usual + make_rows(10, 20, site="Low") + make_rows(0, 9, site="Small"))
    assert (
        "Low 10/30, below the limits" in first
        and "Small 0/9;" in first
        and "1 of 5 outside" in first
    )


@pytest.mark.parametrize(("n", "share"), [(1, 0.5), (10, 0.8), (37, 0.97), (400, 0.3)])
def test_the_funnels_limits_are_the_binomials(n, share):
    chances = [math.comb(n, k) * share**k * (1 - share) ** (n - k) for k in range(n + 1)]
    low, high = find_chance_limits(n, share, 0.025)
    assert sum(chances[:low]) <= 0.025 < sum(chances[: low + 1])
    assert sum(chances[high + 1 :]) <= 0.025 < sum(chances[high:])


def test_the_case_mix_never_counts_unknown_as_no(report):
    rows = "ich,yes,yes\n" * 4 + "ich,no,\n" * 6 + "lacune,,\n" * 30
    _, rest = report(
        rows.replace("\n", ",70\n"), "--tripod", header="diagnosis,prior_tia,diabetes,age\n"
    )
    assert "Earlier TIA 25% 4/10 (40%) 4/10 (40%) not recorded" in rest
    assert "Diabetes (no other answer recorded) 10% 4 4 0" in rest


def test_no_patient_is_named_unless_asked_for(report):
    rows, header = (
        "".join(f"99900{n},ich,71,no\n" for n in range(12)),
        "MRN,diagnosis,age,headache\n",
    )
    for options in (["--tripod"], ["--by", "MRN"]):
        assert "99900" not in "".join(report(rows, *options, header=header))
    assert "999007" in report(rows, "--identify", header=header)[1]


def test_the_authors_text_is_placed_whole_and_stays_text(report, write, run):
    text = "Opening words.\r\n# Title\r\nOur <b>audit\r\n## Setting:\r\nThree\r\nwards.\r\n# Funding\r\nNone: 0.\r\n# Action plan\r\n1. Ask.\r\n2. Look."
    first, rest = report(make_rows(1, site="<i>N"), "--authors", write("a.txt", text, "utf-8-sig"))
    assert "Our <b>audit Sites <i>N" in first and "Actions 1. Ask. 2. Look." in first
    assert "Setting Three wards. From the authors Opening words. Funding None: 0." in rest
    rest = report(make_rows(1), "--authors", "a.txt", "--tripod")[1]
    assert "Three wards. 2. Reference standard" in rest and rest.count("Three wards") == 1
    assert "for a --report" in run("audit c.csv --authors a.txt").err
    assert "choose another name" in run("audit c.csv --authors a.txt --report a.txt --force").err
