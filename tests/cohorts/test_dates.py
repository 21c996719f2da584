"""Admission dates, and tables with a row for each time of examination."""

import io
from datetime import date, datetime

import polars as pl
import pytest

from microstroke import audit
from microstroke.errors import InputError


def make_table(*dates, name="admitted"):
    return f"diagnosis,age,{name}\n" + "".join(f'ich,70,"{text}"\n' for text in dates)


@pytest.fixture
def days(audited):
    def days(*dates, **options):
        return audited(make_table(*dates), strict=True, **options).days.astype(str).tolist()

    return days


@pytest.mark.parametrize("text", [
    "2026-03-31", "2026/3/31", "2026.03.31", "20260331", "2026-03-31 23:59:59", "2026-03-31T23:30:00-05:00",
    "31/03/2026", "31.3.2026", "31-03-26", "3/31/26", "03/31/2026 9:15 PM", "31/03/2026, 09:15",
    "31 March 2026", "31st of March, 2026", "March 31, 2026", "31-Mar-26", "31MAR2026", "31MAR2026:09:15:00",
    "Tuesday, 31 March 2026", "31. März 2026", "31 de marzo de 2026", "2026-Mar-31", "46112", "46112.75",
    " 31/03/2026\xa0", "31/03/2026 9h15",
    "14:00 31/03/2026", "9:15 PM, March 31, 2026", "202603311400", "20260331T140000Z",
])  # fmt: skip
def test_a_date_is_read_as_people_write_it(days, text):
    assert days(text, "", "unknown") == ["2026-03-31", "NaT", "NaT"]


@pytest.mark.parametrize("name", ["Admission date (dd/mm/yyyy)", "admitted yyyy-mm-dd hh:mm"])
def test_a_heading_may_show_the_form_of_its_dates(audited, name):
    assert list(audited(make_table("31/03/2026", name=name), by="year").subgroups) == ["2026"]


def test_the_whole_column_settles_the_order(days):
    assert days("03/04/2026", "13/04/2026") == ["2026-04-03", "2026-04-13"]
    assert days("03/04/2026", "04/13/2026") == ["2026-03-04", "2026-04-13"]
    assert days("04/04/2026", "2026-05-06") == ["2026-04-04", "2026-05-06"]
    assert days("03/04/2026", date_order="mdy") == ["2026-03-04"]
    assert days("26-03-04", "26-03-15", date_order="ymd") == ["2026-03-04", "2026-03-15"]


@pytest.mark.parametrize(
    ("dates", "words"),
    [
        (["03/04/2026", "05.06.2026"], "'03/04/2026' may be 4 March 2026 or 3 April 2026"),
        (["26-03-04", "26-03-15"], "may be 26 March 2004 or 4 March 2026"),
        (["13/04/2026", "04/13/2026"], "different orders"),
        (
            [f"2026-{month:02}-03" for month in range(1, 7)] + ["13/03/2026"],
            "swapped day and month",
        ),
        ([f"Q{n}" for n in range(6)], "mostly unreadable"),
    ],
)
def test_dates_that_could_be_misread_stop_only_what_needs_them(audited, dates, words):
    with pytest.raises(InputError, match=words):
        audited(make_table(*dates), by="month")
    assert audited(make_table(*dates)).scored == len(dates)


@pytest.mark.parametrize(
    "text", ["31/02/2026", "2999-01-01", "1899-12-30", "2026-03", "soon", "14:00", "14:00:30"]
)
def test_an_impossible_date_is_a_fault_and_stops_an_import(run, write, text):
    write("c.csv", make_table("2026-03-31", text))
    result = run("audit c.csv --by year --json").json
    assert [fault["value"] for fault in result["faults"]] == [text]
    assert list(result["subgroups"]) == ["2026", "unknown"]
    assert "row 3, admitted" in run("registry import c.csv").err


def test_the_order_is_asked_for_at_a_terminal_and_named_in_a_script(run, write, monkeypatch):
    write("c.csv", make_table("03/04/2026"))
    for command in ("registry import c.csv", "audit c.csv --by month"):
        assert "--date-order dmy" in run(command).err
    assert "2026-03" in run("audit c.csv --by month --date-order mdy").out
    assert "Dates read as: day/month/year" in run("audit c.csv --reading --date-order dmy").out
    monkeypatch.setattr(
        io, "TextIOWrapper", type("Tty", (io.TextIOWrapper,), {"isatty": lambda _: True})
    )
    assert "Admitted: 2026-04-03" in run("registry import c.csv", stdin="dmy\n").out


def test_a_profile_names_the_column_and_its_order(audited):
    profile = "diagnosis: diagnosis\nadmitted: Came\ndate_order: mdy\nfindings: {age: age}"
    result = audited(make_table("03/04/2026", name="Came"), profile, by="month")
    assert list(result.subgroups) == ["2026-03"]


@pytest.mark.parametrize("value", [date(2026, 3, 4), datetime(2026, 3, 4, 23, 59)])
def test_typed_dates_need_no_order(value):
    frame = pl.DataFrame({"diagnosis": ["ich"], "age": [70], "Admission date": [value]})
    frame.write_excel("c.xlsx")
    for table in (frame, "c.xlsx"):
        assert audit(table, since=date(2026, 3, 4), before="2026-03-05").scored == 1


def test_admitted_yes_or_no_is_no_date(run, write):
    assert run("registry import --json", write("c.csv", make_table("yes", "no"))).json["added"] == 2


def test_each_stroke_of_a_redcap_patient_has_its_own_date(audited):
    table = "record_id,redcap_repeat_instrument,redcap_repeat_instance,admitted,age,diagnosis\n"
    table += "1,stroke,1,2026-01-05,70,ich\n1,stroke,2,,71,lacune\n1,stroke,3,2026-09-01,71,sah\n"
    assert audited(table, by="month").days.astype(str).tolist() == [
        "2026-01-05",
        "NaT",
        "2026-09-01",
    ]


@pytest.mark.parametrize("column", ["timepoint", "Time point", "visit", "Assessment"])
@pytest.mark.parametrize(
    ("first", "later"), [("admission", "discharge"), ("baseline", "90 day follow-up")]
)
def test_a_long_table_gives_the_bedside_row_wherever_it_stands(cases, column, first, later):
    table = f"id,{column},sbp,diagnosis\n1,{later},135,ich\n1,{first},221,\n2,{first},150,sah\n"
    table += f"3,{later},120,lacune\n"
    assert cases(table) == {"1": "ich systolic_bp=221", "2": "sah systolic_bp=150"}


def test_a_later_row_is_no_bedside_row_even_alone_or_without_ids(cases, audited):
    table = "timepoint,sbp,diagnosis\ndischarge,135,ich\nadmission,150,sah\n"
    assert cases(table) == {"2": "sah systolic_bp=150"}
    assert "Values set aside: 1, from 'discharge'" in audited(table).notes[0]


def test_a_visit_column_that_names_no_time_changes_nothing(cases):
    assert len(cases("id,visit,sbp,diagnosis\n1,V8812,135,ich\n2,V9013,150,sah\n")) == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [("[]", "empty JSON list"), (" [\n]\n", "empty JSON list"), ("[null, 1]", "no JSON object"),
     ('[["age"], [70]]', "no JSON object"), ("[null,", "not valid JSON")],
)  # fmt: skip
def test_a_json_list_without_cases_is_called_that(audited, text, words):
    with pytest.raises(InputError, match=words):
        audited(text)


def test_a_null_among_json_cases_is_a_fault_wherever_it_stands(audited):
    case = '{"diagnosis": "ich", "age": 70}'
    result = audited(f"[null, {case}, {case}]")
    assert result.scored == 2 and result.table.faults["problem"].to_list() == [
        "is not a JSON object"
    ]
    assert audited("[id],[diagnosis],[age]\n1,ich,70\n").scored == 1
