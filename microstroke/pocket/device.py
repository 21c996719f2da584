"""Adds the device's own page to the application: handing over, erasing, and a new version."""

import json
from contextlib import suppress
from datetime import date

from flask import Blueprint, Flask, current_app, render_template, request
from flask.typing import ResponseReturnValue

from microstroke.errors import InputError, format_count
from microstroke.frozen import frozen
from microstroke.pocket import handing_over
from microstroke.web.app import create_app
from microstroke.web.context import get_ward, go_to
from microstroke.workspace.ward import Ward

pages = Blueprint("device", __name__, url_prefix="/device", template_folder="templates")


@frozen
class Device:
    """What the device holds, and what the browser says of its storage."""

    kept: int | None  # neither count is known if the registry is damaged
    due: int | None
    is_persistent: bool
    site: str  # the version in use, with its date
    update: str  # the same of a version that waits, if one does

    def describe_due(self) -> str:
        """Say what is still to do. A page cannot tell whether a saved file arrived."""
        if self.due is None or self.kept is None:
            return "The kept cases cannot be read"
        if self.kept and not self.due:
            return f"Check the file of {format_count(self.kept, 'case')}"
        due = f"{format_count(self.due, 'case')} not handed over"
        return due if self.due == self.kept else f"At least {due}"


def create_device_app(ward: Ward) -> Flask:
    app = create_app(ward)
    app.register_blueprint(pages)
    app.jinja_env.globals["describe_device"] = describe_device
    return app


def describe_device() -> Device:
    said = json.loads(request.headers.get("Device", "{}"))
    kept = due = None
    with suppress(InputError):  # a damaged registry must not stop a consultation
        kept, due = handing_over.count_cases()
    site, update = (describe_site(said.get(key)) for key in ("site", "update"))
    return Device(kept, due, said.get("is_persistent", False), site, update)


def describe_site(site: dict[str, str] | None) -> str:
    """Name a version of the site from its list of files. Version 0.2.0 wrote no date there."""
    if not site:
        return ""
    day = f" of {date.fromisoformat(site['date']):%d %b %Y}" if "date" in site else ""
    return f"site {site['version']}{day}"


@pages.get("")
def show() -> str:
    return _draw()


@pages.post("/save")
def save() -> ResponseReturnValue:
    """Answer with the file. The browser passes it on, and then says how that went."""
    name = f"microstroke-{get_ward().clock():%Y-%m-%d-%H%M%S}.sqlite"
    cases, content = handing_over.offer_cases()
    current_app.extensions["offered"] = name, cases
    return content, {"Content-Type": "application/octet-stream", "Save-As": name}


@pages.post("/saved")
def note_outcome() -> ResponseReturnValue:
    """Count the offered file's cases as handed over, if it was shared or downloaded."""
    file, outcome = current_app.extensions.pop("offered"), request.form["outcome"]
    if outcome in ("shared", "downloaded"):
        handing_over.count_as_handed_over(*file)
    return go_to(".show", done=outcome)


@pages.post("/erase")
def erase() -> ResponseReturnValue:
    """Erase every patient, if the form names the very file that was seen and what is in none."""
    device = describe_device()
    losses, file = _describe_losses(device.due, _count_open()), _describe_file(device)
    if losses and request.form.get("losses") != losses:
        return _draw(f"Nothing was erased, because that would lose {losses}."), 422
    if file and request.form.get("seen") != file:
        return _draw(f"Nothing was erased. First look for {file}."), 422
    handing_over.erase_patients()
    response = go_to(".show", done="erased")
    response.headers["Erased"] = "yes"  # so that no other change that the device refuses stops it
    return response


@pages.post("/update")
def update() -> ResponseReturnValue:
    """Tell the browser to change to the new version, unless that would be in mid-patient."""
    if get_ward().list_open()[0]:
        return _draw("Nothing was changed, because a patient is still open."), 422
    return _draw(), {"Use-Update": "yes"}


def _count_open() -> int:
    """Count the open patients, with any whose file is damaged."""
    patients, damaged = get_ward().list_open()
    return len(patients) + len(damaged)


def _describe_file(device: Device) -> str:
    """Name the file that should hold the cases handed over. A page cannot tell if it arrived."""
    if not (saved := (device.kept or 0) - (device.due or 0)):
        return ""
    name = handing_over.read_latest_name() or "that was saved last"
    return f"the file {name}, with {format_count(saved, 'case')} from here"


def _describe_losses(due: int | None, open_count: int) -> str:
    losses = []
    if due != 0:
        losses.append(
            f"{format_count(due, 'case')} not handed over" if due else "the unreadable cases"
        )
    if open_count:
        losses.append(format_count(open_count, "open patient"))
    return " and ".join(losses)


def _draw(error: str = "") -> str:
    device, open_count = describe_device(), _count_open()
    return render_template(
        "device/device.html",
        device=device,
        open_patients=format_count(open_count, "patient") if open_count else "",
        losses=_describe_losses(device.due, open_count),
        file=_describe_file(device),
        error=error,
    )
