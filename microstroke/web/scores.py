"""The standard scores. Their answers travel in the form, and are stored nowhere."""

from flask import Blueprint, abort, render_template, request

from microstroke.consultation.asking import Ask, describe_question
from microstroke.errors import InputError
from microstroke.frozen import frozen
from microstroke.inference.scoring import Scoring
from microstroke.knowledge.cases import Answers
from microstroke.patient.summary import describe_score, explain_score
from microstroke.web.context import get_ward
from microstroke.web.controls import Controls, choose_controls

pages = Blueprint("scores", __name__, url_prefix="/scores")


@frozen
class ScoreRow:
    ask: Ask
    controls: Controls
    reply: str


@pages.get("")
def show() -> str:
    return render_template("scores/menu.html", scores=get_ward().setup.knowledge.scores)


@pages.route("/<name>", methods=["GET", "POST"])
def show_score(name: str) -> str:
    """Ask the score's questions again in their order, as far as the form has replies to them."""
    knowledge = get_ward().setup.knowledge
    if name not in knowledge.scores:
        abort(404)
    questionnaire, rows, error = knowledge.score_questionnaire, [], None
    answers: Answers = {}
    scoring = Scoring(knowledge.scores[name], questionnaire.build_case(answers))
    while finding := scoring.find_next_finding(answers):
        question = questionnaire.find_lone_question(finding)
        ask = describe_question(question, {})
        reply = request.form.get(ask.name, "").strip()
        if request.form.get("skipped") == ask.name:
            reply = "unknown"
        rows.append(ScoreRow(ask, choose_controls(ask, knowledge), reply))
        if not reply:
            break
        try:
            answers, _ = questionnaire.lay_over(answers, question.read(reply))
        except InputError as fault:
            error = fault
            break
        scoring = Scoring(scoring.score, questionnaire.build_case(answers))
    asked = {row.ask.name for row in rows}
    return render_template(
        "scores/score.html",
        scoring=scoring,
        result=describe_score(scoring),
        explanation=explain_score(scoring, knowledge),
        rows=rows,
        is_complete=not finding,
        # Replies to later questions wait while an earlier one is open.
        waiting={
            key: reply
            for key, reply in request.form.items()
            if key in questionnaire.findings | questionnaire.questions and key not in asked
        },
        error=error,
    )
