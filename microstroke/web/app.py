"""Puts the pages together as one WSGI application, which can stand in any sub-folder."""

import sys

from flask import Flask, Response, render_template, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from microstroke import __version__
from microstroke.errors import InputError, describe_without_patient_data, spell_out_controls
from microstroke.inference import safety
from microstroke.web import bedside, context, scores, settings, tables, tutor, ward
from microstroke.workspace.ward import Ward

MOST_FORM_BYTES = 256 << 10
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(patients: Ward, form_token: str = "") -> Flask:
    """Make the bedside, ward and reference pages. Every form sends `form_token` back."""
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MOST_FORM_BYTES
    app.extensions["ward"] = patients
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters |= context.FILTERS
    app.jinja_env.globals |= {
        "version": __version__,
        "safety": safety,
        "form_token": form_token,
        "sections": app.blueprints,
        "get_ward": context.get_ward,
    }
    for module in (ward, bedside, scores, tutor, tables, settings):
        app.register_blueprint(module.pages)
    app.add_url_rule("/pulse", "pulse", lambda: ("", 204))
    app.register_error_handler(Exception, _show_error)
    app.after_request(_finish_response)
    return app


def _show_error(error: Exception) -> tuple[str, int]:
    """Draw what went wrong. An unforeseen error is never quoted, as it may hold a finding."""
    if isinstance(error, InputError):
        title, message, status = "That cannot be done", str(error), 409
    elif isinstance(error, HTTPException):
        title, message, status = error.name, error.description or "", error.code or 400
    else:
        title, message, status = "Something went wrong", describe_without_patient_data(error), 500
        print(message, file=sys.stderr)
    return render_template("error.html", title=title, message=message), status


def _finish_response(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    if response.mimetype == "text/html":
        response.set_data(spell_out_controls(response.get_data(as_text=True)))
    return response
