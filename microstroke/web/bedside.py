"""The pages of one consultation: the question, the answers, why, and the note."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from microstroke.consultation.actions import Revisit, SetDetails
from microstroke.errors import InputError
from microstroke.knowledge.advice import LAST_WELL
from microstroke.notes.handover import build_handover
from microstroke.notes.note import build_note
from microstroke.notes.why import build_why
from microstroke.web import replies
from microstroke.web.context import DIAGNOSES, METHOD_LABELS, WAIT_SECONDS, get_ward, go_to
from microstroke.web.controls import choose_controls
from microstroke.workspace.patients import OpenConsultation

pages = Blueprint("bedside", __name__, url_prefix="/patients")


@pages.get("/<id>", defaults={"tab": "ask"})
@pages.get("/<id>/<any(answers, why, note):tab>")
def show(id: str, tab: str) -> str:
    with get_ward().visit(id) as consultation:
        return _draw(consultation, tab)


@pages.post("/<id>")
def act(id: str) -> ResponseReturnValue:
    with get_ward().visit(id) as consultation:
        try:
            for step in replies.read_actions(
                request.form, consultation.state, consultation.clock()
            ):
                consultation.apply(step)
        except InputError as error:
            return _draw(consultation, "ask", error), 422
        if request.headers.get("Drawn-In-Place"):  # by the script, which repeats nothing on reload
            return _draw(consultation, "ask"), {"Content-Location": request.base_url}
    return go_to(".show", id=id, tab="ask")


@pages.post("/<id>/note")
def conclude(id: str) -> ResponseReturnValue:
    """Keep the case in the registry, discard it, or go back for the scan."""
    with get_ward().visit(id) as consultation:
        try:
            replies.check_revision(request.form, consultation.state)
            if request.form["do"] == "discard":
                consultation.discard()
                return go_to("ward.show", done="discarded")
            details = replies.read_details(request.form, consultation.state.details)
            consultation.apply(SetDetails(details))
            if request.form["do"] == "imaging":  # what was typed waits for the scan
                consultation.apply(Revisit("imaging"))
                return go_to(".show", id=id, tab="ask")
            case = consultation.keep(WAIT_SECONDS)
        except InputError as error:
            return _draw(consultation, "note", error), 422
    return go_to("ward.show_case", number=case.number, done="kept")


@pages.post("/<id>/draft")
def save_draft(id: str) -> tuple[str, int]:
    """Hold what has been typed on the note page, so that leaving the page does not lose it."""
    form = request.form.to_dict()
    if "method" not in form:  # it is asked for when the case is kept
        form.pop("diagnosis", None)
    with get_ward().visit(id) as consultation:
        consultation.apply(SetDetails(replies.read_details(form, consultation.state.details)))
    return "saved", 200


@pages.errorhandler(InputError)
def show_absence(error: InputError) -> tuple[str, int]:
    return render_template("bedside/absent.html", message=str(error)), 409


def _draw(consultation: OpenConsultation, tab: str, error: InputError | None = None) -> str:
    if tab != "ask" and (unsettled := replies.find_unsettled(consultation.state)):
        tab, error = "ask", unsettled
    shown = consultation.view()
    state, patient = consultation.state, shown.get_patient()
    if tab == "ask" and shown.ask is None:
        tab = "note"
    content: dict[str, object] = {}
    if tab == "ask" and shown.ask:
        content = {"controls": choose_controls(shown.ask, state.knowledge)}
        content["scoring"] = replies.name_scoring(state)
    elif tab == "why":
        content = {"why": build_why(patient)}
    elif tab == "note":
        content = {"note": build_note(patient), "handover": build_handover(patient)}
        content |= {"diagnoses": DIAGNOSES, "methods": METHOD_LABELS}
    return render_template(
        f"bedside/{tab}.html",
        id=consultation.id,
        tab=tab,
        shown=shown,
        patient=patient,
        state=state,
        last_well=LAST_WELL,
        revision=replies.compute_revision(state),
        error=error,
        **content,
    )
