"""The page on which the region and the glucose unit are chosen."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from microstroke.settings import remember_prior
from microstroke.web.context import get_ward, go_to
from microstroke.workspace.setup import choose_glucose_unit

pages = Blueprint("settings", __name__, url_prefix="/settings")


@pages.get("")
def show() -> str:
    return render_template("settings.html", setup=get_ward().setup)


@pages.post("")
def save() -> Response:
    knowledge = get_ward().setup.knowledge
    if prior := request.form.get("prior"):
        remember_prior(knowledge.prior(prior))
    choose_glucose_unit(knowledge, request.form.get("unit"))
    return go_to(".show", done="saved")
