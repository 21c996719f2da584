from typing import TYPE_CHECKING, Annotated

import typer

from microstroke.cli import options
from microstroke.errors import InputError, describe_unknown

if TYPE_CHECKING:
    from microstroke.knowledge.base import Knowledge
    from microstroke.knowledge.cases import Answers
    from microstroke.knowledge.questions import Question
    from microstroke.knowledge.scores import Score


def score(
    name: Annotated[
        str,
        typer.Argument(help="nihss, rosier, ottawa-sah, cha2ds2-vasc, ich-score, wfns or siriraj."),
    ],
    findings: Annotated[
        list[str] | None, typer.Argument(metavar="[FINDING=VALUE]...", help="Already known.")
    ] = None,
    case: Annotated[
        str | None, typer.Option(metavar="ID", help="Start from a stored case.")
    ] = None,
    plain: options.Plain = False,
    as_json: options.Json = False,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Work out a standard score, asking for what is missing."""
    from microstroke.bedside.interview import ask_missing
    from microstroke.cli.terminal import open_terminal
    from microstroke.inference.scoring import Scoring
    from microstroke.screens.next_steps import score_page

    base = options.chosen_knowledge(knowledge, learned=False)
    if (chosen := base.scores.get(name.lower().replace("_", "-"))) is None:
        raise InputError(describe_unknown(name, "score", base.scores))
    questionnaire = base.score_questionnaire
    answers = _stored_answers(case, base, chosen) if case else {}
    answers = questionnaire.updated(
        answers, questionnaire.read(options.named_values(findings or []))
    )
    questionnaire.check(answers)

    def scored(known: "Answers") -> Scoring:
        return Scoring(chosen, questionnaire.build_case(known))

    def next_question(known: "Answers") -> "Question | None":
        finding = scored(known).find_next_finding(known)
        return questionnaire.find_lone_question(finding) if finding else None

    if as_json:
        scoring = scored(answers)
        about = {"items": scoring.items, "use": chosen.use, "source": base.sources[chosen.source]}
        options.print_json(scoring.to_dict() | about | {"knowledge": base.identity})
        return
    with open_terminal(plain) as terminal:
        answers = ask_missing(next_question, questionnaire, answers, terminal)
        terminal.show(score_page(scored(answers), base))


def _stored_answers(case: str, knowledge: "Knowledge", chosen: "Score") -> "Answers":
    from microstroke.knowledge.stroke_types import INFARCTS
    from microstroke.registry import predictions, store
    from microstroke.registry.database import open_registry

    with open_registry() as db:
        record = store.find_case(db, case)
    stored = dict(record.answers)
    # At the bedside this finding meant an earlier event; for the score, the present one counts too.
    if (finding := chosen.present_infarct_is) and stored.get(finding) != "yes":
        if record.diagnosis in (*INFARCTS, "ischemic", "tia"):
            stored[finding] = "yes"
        elif record.diagnosis in (None, "unknown"):
            stored.pop(finding, None)
    return predictions.readable(knowledge, stored)
