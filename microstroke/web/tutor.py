"""The lessons, and practice on invented patients. A learner's progress travels in the address."""

import os
from dataclasses import asdict, fields

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from microstroke.knowledge.stroke_types import TYPES
from microstroke.tutor.lessons import list_lesson_files, read_lesson
from microstroke.tutor.patients import invent_patient
from microstroke.tutor.verdicts import CONFIDENCES, INTRODUCTION, Tally, judge_guess
from microstroke.web.context import get_ward, go_to

pages = Blueprint("tutor", __name__, url_prefix="/tutor")


@pages.get("")
def show() -> str:
    return render_template("tutor/menu.html", lessons=_read_lessons(), introduction=INTRODUCTION)


@pages.get("/lessons/<name>")
def show_lesson(name: str) -> str:
    if name not in (lessons := _read_lessons()):
        abort(404)
    later = list(lessons)[list(lessons).index(name) + 1 :]
    return render_template("tutor/lesson.html", lessons=lessons, name=name, later=later)


@pages.get("/practice")
def begin_practice() -> Response:
    seed = request.args.get("seed", int.from_bytes(os.urandom(2)), int)
    return go_to(".practise", seed=abs(seed))


@pages.get("/practice/<int(max=1000000000000):seed>")
def practise(seed: int) -> str:
    # Without what this hospital has learned, so that a seed means the same everywhere.
    knowledge, given = get_ward().unlearned_knowledge, request.args
    patient = invent_patient(knowledge, seed)
    seen = min(max(given.get("seen", 1, int), 1), len(patient.reveal))
    tally = Tally(*(given.get(field.name, 0, int) for field in fields(Tally)))
    guess, sure, verdict = given.get("guess", ""), given.get("sure", 0, int), None
    if guess in TYPES and sure in CONFIDENCES:
        verdict = judge_guess(knowledge, patient, seen, guess, sure, tally)
    return render_template(
        "tutor/practice.html",
        seed=seed,
        findings=[question.describe(patient.answers) for question in patient.reveal[:seen]],
        total=len(patient.reveal),
        guess=guess if guess in TYPES else "",
        types=TYPES,
        confidences=CONFIDENCES,
        tally=asdict(verdict.tally if verdict else tally),
        verdict=verdict,
    )


def _read_lessons() -> dict[str, tuple[str, str]]:
    setup = get_ward().setup
    files = list_lesson_files(setup.knowledge).items()
    return {name: read_lesson(path, setup.knowledge, setup.prior) for name, path in files}
