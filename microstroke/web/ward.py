"""The ward's pages: the open patients, the registry's cases, and one case."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from microstroke.errors import InputError
from microstroke.notes.chart import build_chart, read_note
from microstroke.registry.case import Case
from microstroke.registry.erasing import erase_case
from microstroke.web.context import DIAGNOSES, METHOD_LABELS, WAIT_SECONDS, get_ward, go_to
from microstroke.workspace import cases
from microstroke.workspace.cases import CaseFilter

PENDING_ON_THE_WARD, CASES_ON_A_PAGE = 8, 30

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
    found = _list(CaseFilter(pending=which == "pending"), CASES_ON_A_PAGE, page)
    return render_template("ward/cases.html", found=found, which=which, page=page, wanted="")


@pages.post("/cases")
def search() -> ResponseReturnValue:
    """Search by a form, because a reference must not enter an address."""
    if not (wanted := request.form.get("wanted", "").strip()):
        return go_to(".list_cases", which="all", page=1)
    found = _list(CaseFilter(name=wanted), CASES_ON_A_PAGE)
    return render_template("ward/cases.html", found=found, which="", page=1, wanted=wanted)


@pages.get("/cases/<int(max=1000000000):number>")
def show_case(number: int) -> str:
    return _draw_case(number)


@pages.post("/cases/<int(max=1000000000):number>")
def change_case(number: int) -> ResponseReturnValue:
    form, case = request.form, _read_case(number)
    if form["case"] != case.key:  # a restored registry numbers its cases anew
        raise InputError("That page showed another case, so nothing was done.", "case")
    try:
        match form["do"]:
            case "reopen":
                return go_to("bedside.show", id=get_ward().reopen(case.id), tab="ask")
            case "erase":
                erase_case(case)
                return go_to(".show", done="erased")
            case "confirm":
                diagnosis, method = form.get("diagnosis", ""), form.get("method", "")
                cases.confirm_case(_recall(case), diagnosis, method, form.get("on") or None)
                return go_to(".show_case", number=number, done="confirmed")
            case "pending":
                cases.confirm_case(_recall(case), None, None)
                return go_to(".show_case", number=number, done="pending")
            case _:
                done = "amended" if _amend(case) else "unchanged"
                return go_to(".show_case", number=number, done=done)
    except InputError as error:
        return _draw_case(number, error), 422


def _list(wanted: CaseFilter, size: int, page: int = 1) -> dict[str, Any]:
    with cases.list_cases(wanted, size, page, WAIT_SECONDS) as found:
        return {"cases": found.read_summaries(), "has_more": found.has_more}


def _read_case(number: int) -> Case:
    if case := cases.read_case(number, WAIT_SECONDS):
        return case
    raise InputError("That case is no longer in the registry.", "case")


def _recall(case: Case) -> Case:
    """Return a case with the diagnosis that the form's page showed."""
    diagnosis, method = (request.form[name] or None for name in ("old_diagnosis", "old_method"))
    return case._replace(diagnosis=diagnosis, confirmed_by=method)


def _amend(case: Case) -> bool:
    """Change only what was edited, so that an older page undoes nobody's correction."""
    form = request.form
    edited = (key for key in ("reference", "note") if form[key] != form[f"old_{key}"])
    texts = {key: form[key].replace("\r\n", "\n") for key in edited}
    if bool(form["finding"]) != bool(form["value"].strip()):
        raise InputError("give both the finding and its value, which may be unknown", "finding")
    findings = [(form["finding"], form["value"])] if form["finding"] else []
    return bool(
        cases.amend_case(case, get_ward().setup.knowledge, findings, texts, form["reason"])[1]
    )


def _draw_ward(error: InputError | None = None) -> str:
    ward, pending, watched = get_ward(), None, {}
    patients, damaged = ward.list_open()
    faults, keys = [*ward.setup.faults, *damaged], [patient.state.key for patient in patients]
    try:
        watched = ward.list_watched(keys, WAIT_SECONDS)
        keys += [patient.state.key for patient in watched.values()]
        pending = _list(CaseFilter(pending=True, without=keys), PENDING_ON_THE_WARD)
    except InputError as fault:  # a damaged registry must not stop a new patient
        faults.append(fault)
    rows = [(url_for("bedside.show", id=each.id, tab="ask"), each) for each in patients]
    rows += [(url_for("ward.show_case", number=number), each) for number, each in watched.items()]
    return render_template(
        "ward/ward.html",
        setup=ward.setup,
        patients=sorted(rows, key=lambda row: row[1].urgency, reverse=True),
        kept=[each.id for each in watched.values()],
        pending=pending,
        faults=faults,
        error=error,
    )


def _draw_case(number: int, error: InputError | None = None) -> str:
    case, knowledge = _read_case(number), get_ward().setup.knowledge
    record = cases.read_record(case)
    return render_template(
        "ward/case.html",
        number=number,
        case=case,
        chart=build_chart(case, record, knowledge),
        note=read_note(case, record, knowledge),
        doubts=cases.list_doubts(case),
        next_pending=next(
            (each.number for each in _list(CaseFilter(pending=True), 1)["cases"]), None
        ),
        questions=knowledge.questionnaire.questions.values(),
        diagnoses=DIAGNOSES,
        methods=METHOD_LABELS,
        error=error,
    )
