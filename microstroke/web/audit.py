"""The audit's pages. They need polars, so only the server adds them.

An uploaded table is never saved under a name. Its report, which names no case, stays in memory.
"""

import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from flask import Blueprint, Response, abort, current_app, render_template, request

from microstroke.errors import InputError
from microstroke.web.context import get_ward

if TYPE_CHECKING:
    from microstroke.auditing.audit import Audit
    from microstroke.file_formats.table_file import TableFile
    from microstroke.workspace.audits import AuditOptions

MOST_UPLOAD_BYTES = 200 << 20
REPORTS_HELD = 5
REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
REMEDIES = {
    "profile": "Choose a profile under Options. At a terminal, audit --draft-profile drafts one.",
    "only_times": "To audit its times, choose The care above.",
    "times": "Name a file's columns so, or choose a profile under Options.",
    "sheet": "Name the sheet under Options.",
    "date_order": "Choose the order of dates under Options.",
    "stata_spss": 'In the microstroke folder, run: pip install ".[stata-spss]"',
}

pages = Blueprint("audit", __name__, url_prefix="/audit")


def allow_upload() -> None:
    request.max_content_length = MOST_UPLOAD_BYTES


@pages.get("")
def show() -> str:
    return _draw()


@pages.post("")
def run() -> tuple[str, int]:
    from microstroke.auditing.periods import Period
    from microstroke.workspace.audits import AuditOptions, audit_registry

    ward, form = get_ward(), request.form
    options = AuditOptions(
        profile=form.get("profile") if form.get("profile") in _list_profiles() else None,
        prior=ward.prior_name,
        knowledge=ward.folder,
        by=form.get("by", "").strip() or None,
        site=form.get("site", "").strip() or None,
        date_order=form.get("date_order") or "auto",
        scheme=form.get("scheme") or None,
        site_file=ward.site,
    )
    try:
        since, before = (form.get(end, "").strip() for end in ("since", "before"))
        options = replace(options, period=Period.parse(since, before))
        # Enter in a field presses neither button, and means the file if one is chosen.
        if form.get("do", "file" if request.files.get("file") else "registry") == "registry":
            if _is_about_care():
                return _draw(**_describe_care(None, options)), 200
            return _draw(**_describe_audit(audit_registry(options), None, options)), 200
        with TemporaryDirectory(prefix="microstroke-") as folder:
            if own := request.files.get("own_profile"):
                own.save(path := Path(folder, "profile.yaml"))
                options = replace(options, profile=str(path))
            return _draw(**_audit_upload(options)), 200
    except InputError as error:
        return _draw(stops=[str(error)], remedy=REMEDIES.get(error.field)), 422


@pages.get("/reports/<key>")
def show_report(key: str) -> Response:
    if (report := dict(_get_reports()).get(key)) is None:
        abort(404, "That report is no longer held. Run the audit again.")
    headers = {"Content-Security-Policy": REPORT_POLICY}
    if "save" in request.args:  # a link's own `download` would hide the error above
        headers["Content-Disposition"] = "attachment; filename=audit.html"
    return Response(report, headers=headers)


def _audit_upload(options: "AuditOptions") -> dict[str, Any]:
    from microstroke.cohorts.flow import MOST_FAULTS_LISTED, write_fault_lines
    from microstroke.file_formats.table_file import TableFile
    from microstroke.reports.reading_words import (
        describe_admissions,
        describe_origin,
        describe_value,
    )
    from microstroke.reports.value_lists import FEW_VALUES, list_columns
    from microstroke.workspace.audits import check_reading

    upload = request.files.get("file")
    if not (upload and upload.filename):
        raise InputError("Choose a file first.", "file")
    sheet = request.form.get("sheet", "").strip() or None
    open_file = partial(TableFile, Path(upload.filename).name, sheet, upload.read())
    if _is_about_care():
        return _describe_care(open_file(), options)
    table, stops, audit = check_reading(open_file(), options)
    shown = {}
    with stops:
        shown = _describe_audit(audit, open_file, options) if audit else {}
    return shown | {
        "stops": stops.causes,
        "remedy": REMEDIES.get(stops.field),
        "table": table,
        "origin": describe_origin(table) + describe_admissions(table),
        "columns": list_columns(table.reading, FEW_VALUES),
        "faults": write_fault_lines(table.faults, MOST_FAULTS_LISTED),
        "describe_value": describe_value,
    }


def _describe_audit(
    audit: "Audit", reopen: "Callable[[], TableFile] | None", options: "AuditOptions"
) -> dict[str, Any]:
    from microstroke.auditing.audit import MOST_LISTED
    from microstroke.auditing.worksheet import list_missed_bleeds
    from microstroke.reports import summary
    from microstroke.reports.audit import render_audit_report
    from microstroke.reports.figure_words import describe_rows
    from microstroke.workspace.care import add_care

    audit.require_cases()
    care, why_no_care = add_care(audit, reopen, options)
    report = render_audit_report(audit, with_detail="tripod" in request.form, care=care)
    return {
        "audit": audit,
        "report": _hold_report(report),
        "why_no_care": why_no_care,
        "rows": describe_rows(audit.table.flow),
        "summary": summary,
        "missed": list_missed_bleeds(audit, MOST_LISTED).to_dicts(),
    }


def _is_about_care() -> bool:
    return request.form.get("about") == "care"


def _describe_care(file: "TableFile | None", options: "AuditOptions") -> dict[str, Any]:
    from microstroke.cohorts.flow import MOST_FAULTS_LISTED, write_fault_lines
    from microstroke.reports import care_words
    from microstroke.reports.audit import render_care_report
    from microstroke.workspace.care import audit_care

    care = audit_care(file, replace(options, reads_dates=True))
    care.require_cases()
    return {
        "care": care,
        "report": _hold_report(render_care_report(care)),
        "words": care_words,
        "faults": write_fault_lines(care.faults, MOST_FAULTS_LISTED),
    }


def _hold_report(report: str) -> str:
    key = secrets.token_urlsafe(9)
    _get_reports().append((key, report))
    return key


def _get_reports() -> deque[tuple[str, str]]:
    reports: deque[tuple[str, str]] = current_app.extensions.setdefault(
        "reports", deque(maxlen=REPORTS_HELD)
    )
    return reports


def _list_profiles() -> list[str]:
    from microstroke.cohorts.profile import list_shipped_profiles

    return list(list_shipped_profiles())


def _draw(**content: Any) -> str:
    empty: dict[str, Any] = {"audit": None, "care": None, "table": None, "stops": []}
    empty["schemes"] = get_ward().setup.knowledge.care.schemes
    return render_template(
        "audit.html", profiles=_list_profiles(), most_bytes=MOST_UPLOAD_BYTES, **empty | content
    )
