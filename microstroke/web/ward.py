"""The ward's pages: the open patients, the registry's cases, and one case."""

from contextlib import suppress

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from microstroke.errors import InputError
from microstroke.web.context import DIAGNOSES, METHOD_LABELS, get_ward, go_to
from microstroke.workspace import case_lists, cases, charts

PENDING_ON_THE_WARD, CASES_ON_A_PAGE = 8, 30
CONFIRMED_MEANWHILE = "The diagnosis changed after that page was drawn, so nothing was done."

pages = Blueprint("ward", __name__)


@pages.get("/")
def show() -> str:
    return _draw_ward()


@pages.post("/patients")
def start() -> ResponseReturnValue:
    try:
        return go_to("bedside.show", id=get_ward().start(request.form.get("label", "")), tab="ask")
    except InputError as error:
        return _draw_ward(error), 422


@pages.get("/cases/<any(all, pending):which>/<int(min=1, max=1000000):page>")
def list_cases(which: str, page: int) -> str:
    found = case_lists.list_cases(which == "pending", CASES_ON_A_PAGE, page)
    return render_template("ward/cases.html", found=found, which=which, page=page, wanted="")


@pages.post("/cases")
def search() -> ResponseReturnValue:
    """Search by a form, because a reference must not enter an address."""
    if not (wanted := request.form.get("wanted", "").strip()):
        return go_to(".list_cases", which="all", page=1)
    found = case_lists.search_cases(wanted, CASES_ON_A_PAGE)
    return render_template("ward/cases.html", found=found, which="", page=1, wanted=wanted)


@pages.get("/cases/<int(max=1000000000):number>")
def show_case(number: int) -> str:
    return _draw_case(number)


@pages.post("/cases/<int(max=1000000000):number>")
def change_case(number: int) -> ResponseReturnValue:
    form, record = request.form, case_lists.read_case(number)
    if form["case"] != record.id:  # a restored registry numbers its cases anew
        raise InputError("That page showed another case, so nothing was done.", "case")
    try:
        match form["do"]:
            case "reopen":
                return go_to("bedside.show", id=get_ward().reopen(record.id), tab="ask")
            case "erase":
                cases.erase_case(record)
                return go_to(".show", done="erased")
            case "confirm":
                if form["old_diagnosis"] != (record.diagnosis or ""):
                    raise InputError(CONFIRMED_MEANWHILE, "diagnosis")
                diagnosis, method = form.get("diagnosis", ""), form.get("method", "")
                cases.confirm_case(record.id, diagnosis, method, form.get("on") or None)
                return go_to(".show_case", number=number, done="confirmed")
            case _:
                _amend(record.id)
                return go_to(".show_case", number=number, done="amended")
    except InputError as error:
        return _draw_case(number, error), 422


def _amend(case_id: str) -> None:
    """Change only what was edited, so that an older page undoes nobody's correction."""
    form = request.form
    edited = (key for key in ("reference", "note") if form[key] != form[f"old_{key}"])
    texts = {key: form[key].replace("\r\n", "\n") for key in edited}
    if bool(form["finding"]) != bool(form["value"].strip()):
        raise InputError("give both the finding and its value, which may be unknown", "finding")
    findings = [(form["finding"], form["value"])] if form["finding"] else []
    cases.amend_case(case_id, get_ward().setup.knowledge, findings, texts, form["reason"])


def _draw_ward(error: InputError | None = None) -> str:
    ward, pending = get_ward(), None
    faults = list(ward.setup.faults)
    try:
        pending = case_lists.list_cases(True, PENDING_ON_THE_WARD)
    except InputError as fault:  # a damaged registry must not stop a new patient
        faults.append(fault)
    return render_template(
        "ward/ward.html",
        setup=ward.setup,
        open_patients=ward.list_open(),
        pending=pending,
        faults=faults,
        error=error,
    )


def _draw_case(number: int, error: InputError | None = None) -> str:
    record, knowledge = case_lists.read_case(number), get_ward().setup.knowledge
    doubts = [cases.check_against_scan(record)]
    with suppress(InputError):  # an impossible date is refused when it is given
        doubts.append(cases.check_confirmation_date(record, record.confirmed_at))
    return render_template(
        "ward/case.html",
        number=number,
        record=record,
        chart=charts.build_chart(record, knowledge),
        note=charts.read_note(record, knowledge),
        doubts=list(filter(None, doubts)),
        next_pending=next(iter(case_lists.list_cases(True, 1).cases), None),
        questions=knowledge.questionnaire.questions.values(),
        diagnoses=DIAGNOSES,
        methods=METHOD_LABELS,
        error=error,
    )
