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
        parts = Path("r.html").read_text("utf-8").partition("</style>")[2].split("</section>")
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
        f"200 with a confirmed stroke. Not counted: 1 without a diagnosis Report {today.day} {today:%B %Y}",
        "found 40 of 50 bleeds and missed 10; in patients like these it can be expected to find between 66 and 89 in 100.",
        "false alarm in 20 of 150 infarcts (between 8 and 20 in 100), and only imaging can exclude a bleed.",
        "5 bleed, missed 10 of 200 20 bleed, found 40 of 200 10 infarct, false alarm 20 of 200 65 infarct",
        "Q1 2026 20/25 Q2 none Q3 20/25",
        "A North 20/25; B South 20/25.",
        "Neck stiffness 100%",
        "Anticoagulant 0%",
    ):
        assert words in first
    assert (
        "Period 1 July 2026 to 30 September 2026"
        in report(rows, "--since", "2026-Q3", "--before", "2026-Q4")[0]
    )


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
        ("bleeds_found>=0.75", "Met, within chance"),
        ("bleeds_found>=0.85", "Not met, within chance"),
        (
            "bleeds_found.low>=0.75",
            "lower limit: at least 0.75 40/50 = 0.80 (0.67-0.89) Not met Bleeds",
        ),
        ("false_alarms<0.5", "not enough cases Not met, as not measured"),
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
    _, rest = report(rows.replace("\n", ",70\n"), header="diagnosis,prior_tia,diabetes,age\n")
    assert "Earlier TIA 25% 4/10 (40%) 4/10 (40%) not recorded" in rest
    assert "Diabetes (no other answer recorded) 10% 4 4 0" in rest


def test_no_patient_is_named_unless_asked_for(report):
    rows, header = (
        "".join(f"99900{n},ich,71,no\n" for n in range(12)),
        "MRN,diagnosis,age,headache\n",
    )
    for options in ([], ["--by", "MRN"]):
        assert "99900" not in "".join(report(rows, *options, header=header))
    assert "999007" in report(rows, "--identify", header=header)[1]


def test_the_authors_text_is_placed_whole_and_stays_text(report, write, run):
    text = "Opening words.\r\n# Title\r\nOur <b>audit\r\n## Setting:\r\nThree\r\nwards.\r\n# Funding\r\nNone: 0.\r\n"
    first, rest = report(make_rows(1, site="<i>N"), "--authors", write("a.txt", text, "utf-8-sig"))
    assert "Our <b>audit Sites <i>N" in first
    assert "Three wards. 2. Reference standard" in rest
    assert "From the authors Opening words. Funding None: 0." in rest
    assert "for a --report" in run("audit c.csv --authors a.txt").err
    assert "choose another name" in run("audit c.csv --authors a.txt --report a.txt --force").err
