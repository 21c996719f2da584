from typing import TYPE_CHECKING, Annotated

import typer

from microstroke.cli import options
from microstroke.errors import InputError, not_among

if TYPE_CHECKING:
    from microstroke.knowledge.base import Knowledge
    from microstroke.knowledge.cases import Answers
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
    as_json: options.Json = False,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Work out a standard score, asking for what is missing."""
    from microstroke.bedside.score_dialog import ask_missing, scoring_of
    from microstroke.cli.consult import open_terminal
    from microstroke.screens.next_steps import score_page

    base = options.chosen_knowledge(knowledge, learned=False)
    if (chosen := base.scores.get(name.lower().replace("_", "-"))) is None:
        raise InputError(not_among(name, "score", base.scores))
    questionnaire = base.score_questionnaire
    answers = _stored_answers(case, base, chosen) if case else {}
    answers |= questionnaire.read(options.named_values(findings or []))
    questionnaire.check(answers)
    if as_json:
        scoring = scoring_of(chosen, questionnaire, answers)
        about = {"items": scoring.items, "use": chosen.use, "source": base.sources[chosen.source]}
        options.print_json(scoring.to_dict() | about | {"knowledge": base.identity})
        return
    with open_terminal(plain=False) as terminal:
        terminal.show(score_page(ask_missing(chosen, questionnaire, answers, terminal), base))


def _stored_answers(case: str, knowledge: "Knowledge", chosen: "Score") -> "Answers":
    from microstroke.knowledge.stroke_types import INFARCTS
    from microstroke.registry import predictions, store
    from microstroke.registry.database import open_registry

    with open_registry() as db:
        record = store.find(db, case)
    stored = dict(record.answers)
    # At the bedside this finding meant an earlier event; for the score, the present one counts too.
    if (finding := chosen.present_infarct_is) and stored.get(finding) != "yes":
        if record.diagnosis in (*INFARCTS, "ischemic", "tia"):
            stored[finding] = "yes"
        elif record.diagnosis in (None, "unknown"):
            stored.pop(finding, None)
    return predictions.readable(knowledge, stored)
