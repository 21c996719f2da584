"""Reading the times of care, through the audit that a user sees."""

from datetime import date, datetime, time, timedelta

import openpyxl
import pandas as pd
import polars as pl
import pytest

from microstroke import InputError, audit_care, diagnose_table

LONDON = "GMT0BST,M3.5.0/1,M10.5.0"


@pytest.fixture
def audit(write, zone):
    def audit(*rows, header="arrival_time;needle_time", **options):
        return audit_care(write("t.csv", "\n".join([header, *rows, ""])), **options)

    return audit


def minutes(result, name="door_to_needle"):
    own = result.measures[name]
    return [float(n) if counts else None for n, counts in zip(own.spans, own.is_timed, strict=True)]


@pytest.mark.parametrize(
    "row",
    [
        "2026-03-14 23:40;2026-03-15 00:25",
        "2026-03-14T23:40:59;2026-03-15T00:25:01.5",
        "2026-03-14T23:40:00+01:00;2026-03-14T23:25:00Z",
        "2026-03-14 23:40 -0530;2026-03-15 05:55 UTC",
        "14/03/2026 23:40;15/3/2026 0:25",
        "3/14/2026 11:40 PM;3/15/2026 12:25:00 a.m.",
        "14.03.2026, 23.40;15.03.2026 00.25 Uhr",
        "14 March 2026 at 23:40;15-Mar-2026 0025",
        "14 März 2026 23h40;00:25 15.03.2026",
        "202603142340;20260315T002500",
        "46095.98611;46096,01736",
        "2026-03-14 23:40;00:25",
        "14.03.2026, 23:40:10;15 March 2026 at 00:25",
        "2026-03-14 23:15;2026-03-14 24:00",
        " 23:40 ;0025",
        "2340;025",
        "0.9861111;0.0173611",
        "0.250;0.28125",
        "2pm;2.45 pm",
        "11:40 am;12:25pm",
    ],
)
def test_each_way_of_writing_two_times_gives_their_minutes(audit, row):
    assert minutes(audit(row)) == [45]
    assert minutes(audit(row, "n/a;n/a")) == [45, None]  # an uneven column is read the slow way


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Arrival date;Arrival time;Needle date;Needle time", "14/03/2026;23:40;15/03/2026;00:25"),
        ("Date of arrival;Door time (hh:mm);Bolus time", "2026-03-14;23:40;00:25"),
        ("admitted;arrival_time;needle_time", "2026-03-14;23:40;2026-03-15 00:25"),
        ("arrival_date;needle_datetime", "2026-03-14 23:40;2026-03-15 00:25"),
        ("Aufnahmedatum;Aufnahmezeit;Lysebeginn", "14.03.2026;23:40;00:25"),
        ("Arrival Date/Time;IV Alteplase Date/Time", "3/14/26 23:40;3/15/26 0:25"),
        ("id;door_to_needle", "1;45"),
        ("id;door_to_needle", "1;45.00000000349246"),
        ("id;door_to_needle", "1;44,99999999650754"),
        ("id;door_to_needle", "1;4.5E+01"),
        ("id;door_to_needle", "1;\uff14\uff15"),
        ("id;DTN (mins)", "1;45 min"),
        ("id;Door-to-needle time", "1;0:45"),
        ("arrival_time;needle_time;door_to_needle", "2026-03-14 23:40;;45,0"),
        ("arrival_time;needle_time;door_to_needle", "23:40;00:25;-1395"),
    ],
)
def test_two_columns_and_minutes_are_found_by_their_names(audit, header, row):
    assert minutes(audit(row, header=header)) == [45]


def test_a_workbooks_and_a_frames_own_times_are_read(tmp_path, zone):
    book, door = openpyxl.Workbook(), datetime(2026, 3, 14, 23, 40)
    book.active.append(["arrival_date", "arrival_time", "needle_time", "door_to_scan"])
    book.active.append([date(2026, 3, 14), time(23, 40), time(0, 25), timedelta(minutes=12)])
    book.save(tmp_path / "t.xlsx")
    result = audit_care(tmp_path / "t.xlsx")
    assert (minutes(result), minutes(result, "door_to_scan")) == ([45], [12])
    columns = {"arrival_time": [door, door], "needle_time": [door + timedelta(minutes=45), None]}
    zoned = pd.DataFrame(columns).apply(lambda column: column.dt.tz_localize("Asia/Kolkata"))
    for frame in (pl.DataFrame(columns), pd.DataFrame(columns), zoned):
        assert minutes(audit_care(frame)) == [45, None]


def test_a_spreadsheets_numbers_keep_the_first_hour_of_the_day(audit):
    assert minutes(audit("2320;5", "15;100", "1000;1045")) == [45, 45, 45]


def test_a_late_time_without_a_date_is_on_the_doors_day(audit):
    assert minutes(audit("08:00;21:30", "00:10;23:55", "22:00;09:00")) == [810, None, 660]


def test_only_a_scan_can_take_no_minutes(audit):
    result = audit("0;0", "10;40", header="door_to_scan;door_to_needle")
    assert (minutes(result, "door_to_scan"), minutes(result)) == ([0, 10], [None, 40])
    assert result.table.notes == ["0 in door_to_needle stands for no time: row 2."]


def test_fractions_of_a_day_are_not_taken_for_minutes(audit):
    result = audit("1;0.0625", "2;0.03125", header="id;door_to_needle")
    assert minutes(result) == [None, None] and result.faults.height == 2


def test_a_spreadsheets_drift_loses_no_minute(audit):
    rows = ("2026-03-14 10:00;2026-03-14 10:44:59.998", "2026-03-14 10:00;2026-03-14 10:44:59")
    assert minutes(audit(*rows, header="arrival_time;needle_time")) == [45, 44]


def test_minutes_that_disagree_with_their_times_are_named(audit):
    header = "arrival_time;needle_time;door_to_needle"
    result = audit("2026-03-14 10:00;10:45;90", "2026-03-14 10:00;10:45;46", header=header)
    assert minutes(result) == [45, 45]
    assert result.table.notes == ["door_to_needle disagrees with the times, which count: row 2."]


@pytest.mark.parametrize(
    "empty", ["01/01/1900 00:00;", "00.01.1900 00:00;", "0000-00-00 00:00:00;", ";-66376200"]
)
def test_what_programs_write_for_an_empty_cell_is_no_needle(audit, empty):
    rows = [f"2026-03-14 10:00;{cells}" for cells in [*[empty] * 6, "10:45;45"]]
    result = audit(*rows, header="arrival_time;needle_time;door_to_needle")
    assert minutes(result)[-2:] == [None, 45] and result.faults.is_empty()
    assert result.overall.thrombolysis.share.count == 1


def test_a_drugs_name_is_a_thrombolysis_and_reasons_alone_give_no_rate(audit):
    header = "thrombolysis_given;no_thrombolysis_reason"
    rate = audit("Alteplase;", "TNK;", "not given;Outside window", header=header).rate
    assert rate.is_given.tolist() == [True, True, False]
    for cells in ("1;2", "A;B"):  # codes that only a profile can explain
        yes, no = cells.split(";")
        result = audit(*[f"{yes};", f"{no};mild"] * 6, header=header)
        assert result.overall.thrombolysis.share.n == 0
        assert "thrombolysis_given" in " ".join(result.table.notes)


def test_times_alone_give_no_odds():
    with pytest.raises(InputError, match="no column named after a finding"):
        diagnose_table(pl.DataFrame({"door_to_needle": [45]}))


def test_the_times_of_a_redcap_patients_events_and_those_under_a_heading_are_read(audit):
    header = "record_id;redcap_event_name;arrival_time;needle_time"
    rows = ["1;admission_arm_1;2026-03-14 10:00;", "1;treatment_arm_1;;2026-03-14 10:45"]
    assert audit(*rows, header=header).overall.intervals["door_to_needle"].quartiles[1] == 45
    header = "Patient;;Treatment;\nid;age;Thrombolysis;Door to needle"
    result = audit("1;70;yes;45", "2;60;no;", header=header)
    assert result.overall.thrombolysis.reasons == {"no_reason": 1}


def test_a_change_of_summer_time_gives_the_true_minutes_or_none(audit, zone):
    zone(LONDON)
    result = audit(
        "2026-03-29 00:40;2026-03-29 02:10",
        "2026-10-25 00:40;2026-10-25 02:10",
        "2026-10-25 01:50;2026-10-25 01:20",  # only one reading is in order
        "2026-10-25 01:50+01:00;2026-10-25 01:55+00:00",
        "2026-03-28 23:50;02:05",
        "2026-10-25 00:50;2026-10-25 01:30",  # 40 or 100
        "2026-03-29 00:50;2026-03-29 01:30",  # no such time
    )
    assert minutes(result) == [30, 150, 30, 65, 75, None, None]
    assert "skipped or repeated, so it is unknown: row 7, 8." in result.table.notes[0]


def test_a_profile_names_the_zone_of_another_country(audit, write):
    row = "2026-03-08 01:40;2026-03-08 03:10"
    profile = write("p.yaml", "findings: {}\ntime_zone: America/New_York")
    assert (minutes(audit(row)), minutes(audit(row, profile=profile))) == ([90], [30])
    with pytest.raises(InputError, match="time_zone: expected a time zone"):
        audit(row, profile=write("p.yaml", "findings: {}\ntime_zone: ../Mars"))


def test_a_true_midnight_counts_and_a_lone_one_is_no_time(audit):
    result = audit(
        "2026-03-14 23:30;2026-03-15 00:00",
        "2026-03-15 00:00;2026-03-15 00:40",
        "2026-03-15 00:00;2026-03-15 14:40",
        "2026-03-15 14:00;2026-03-15 00:00",
        "2026-03-15 00:00;2026-03-15 00:00",
    )
    assert minutes(result) == [30, 40, None, None, None]
    assert result.faults.is_empty() and result.overall.thrombolysis.share.count == 5
    assert "00:00 in arrival_time stands for no time: row 4, 6." in result.table.notes


def test_where_placeholders_are_common_none_is_believed_and_none_is_a_treatment(audit):
    result = audit("23:50;00:00", *["10:00;00:00"] * 3, "10:00;10:50")
    assert minutes(result) == [None, None, None, None, 50]
    assert result.overall.thrombolysis.share.count == 1
    for code in (0, -1, 999):
        coded = audit(*(f"{n};{code}" for n in range(3)), "4;50", header="id;door_to_needle")
        assert minutes(coded) == [None, None, None, 50]
        assert coded.overall.thrombolysis.share.count == 1


def test_what_cannot_be_true_or_read_is_a_listed_fault_and_in_no_median(audit):
    rows = [
        "2026-03-14 10:00;2026-03-14 09:45;",
        "2026-03-14 10:00;09:50;",
        "2026-03-14 10:00;2026-03-15 10:45;",
        "2026-03-14 10:00;2026-03-14 25:10;",
        "2026-02-30 10:00;10:30;",
        "2026-03-14 10:00;14MAR2021:10:30;",
        "2026-03-14 10:00;10:20;no",
        "2026-03-14 10:00;not done;no",
        *["2026-03-14 10:00;11:10;yes"] * 2,
    ]
    header = "arrival_time;needle_time;thrombolysis_given"
    result = audit(*rows, header=header)
    assert minutes(result) == [*[None] * 8, 70, 70]
    assert result.faults["row"].to_list() == [2, 3, 4, 5, 6, 7, 8]
    assert result.faults.row(0) == (2, "needle_time", "-15 min", "door to needle is negative")
    with pytest.raises(InputError, match="row 4, needle_time '1485 min'"):
        audit(*rows, header=header, strict=True)


def test_an_unclear_order_of_dates_and_a_column_of_other_things_are_refused(audit):
    with pytest.raises(InputError, match="order of day and month"):
        audit("03/04/2026 23:40;03/05/2026 00:25")
    assert minutes(audit("03/04/2026 23:40;03/05/2026 00:25", date_order="mdy")) == [45]
    header = "admitted;arrival_time;needle_time"
    rows = ["03/04/2026;03/04/2026 23:40;03/05/2026 00:25", "03/14/2026;;"]
    assert minutes(audit(*rows, header=header)) == [45, None]
    mistaken = audit(*(f"01:00;{n}" for n in [*range(40, 50), 105]))
    assert minutes(mistaken) == [None] * 11 and mistaken.faults.height == 10
    assert "'needle_time' is mostly unreadable" in mistaken.table.notes[0]
    with pytest.raises(InputError, match="has no times of care"):
        audit("70;1", header="age;door_to_needle (h)")


def test_the_ssnap_profile_reads_its_flags_its_clock_start_and_its_reasons(audit):
    header = (
        "S1OnsetInHospital,S1OnsetDateTime,S1FirstArrivalDateTime,S1FirstArrivalTimeNotEntered,"
        "S2BrainImagingDateTime,S2Thrombolysis,S2ThrombolysisNoButTimeWindow"
    )
    result = audit(
        "N,2026-03-28 22:00,2026-03-29 00:50,0,2026-03-29 02:05,Y,0",
        "Y,2026-03-20 10:00,2026-03-11 08:00,0,2026-03-20 10:40,NB,1",
        "N,,2026-03-20 00:00,1,2026-03-20 00:10,N,0",
        "N,,2026-03-20 00:00,0,2026-03-20 05:00,N,0",
        header=header,
        profile="ssnap",
    )
    assert minutes(result, "door_to_scan") == [15, 40, None, 300]
    assert "provisional" in result.table.notes[0] and "nihss" not in result.table.notes[0]
    assert result.overall.thrombolysis.reasons == {"too_late": 1, "no_reason": 2}


def test_an_ssnap_discharge_of_unknown_kind_is_no_transfer(audit):
    header = "S2StrokeType,S1FirstArrivalDateTime,S7DischargeType,S7HospitalDischargeDateTime"
    rows = [f"I,2026-03-20 08:00,{kind},2026-03-20 10:00" for kind in ("T", "H", "")]
    result = audit(*rows, header=header, profile="ssnap")
    assert minutes(result, "door_in_door_out") == [120, None, None]


def test_the_res_q_profile_reads_its_minutes_and_its_first_hospital(audit):
    header = "stroke_type,first_hospital,door_to_imaging,door_to_needle,no_thrombolysis_reason"
    rows = ["ischemic,True,10,40,", "ischemic,False,5,20,", "ischemic,True,30,,time window"]
    result = audit(*rows, header=header, profile="res-q", scheme="angels")
    assert (minutes(result), minutes(result, "door_to_scan")) == ([40, None, None], [10, 5, 30])
    assert result.overall.thrombolysis.reasons == {"too_late": 1}
