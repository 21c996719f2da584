"""The command that works out a standard score."""

from typing import TYPE_CHECKING, Annotated

import typer

from microstroke.cli import options
from microstroke.errors import InputError, describe_unknown

if TYPE_CHECKING:
    from microstroke.knowledge.cases import Answers
    from microstroke.knowledge.questions import Question


def score(
    name: Annotated[
        str,
        typer.Argument(
            help="nihss, gcs, race, rosier, abcd2, ottawa-sah, cha2ds2-vasc, ich-score, wfns "
            "or siriraj."
        ),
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
    from microstroke.blocks import Text
    from microstroke.consultation.form import Form, FormState
    from microstroke.inference.scoring import Scoring
    from microstroke.patient.summary import describe_score, explain_score
    from microstroke.terminal.blocks import draw_blocks
    from microstroke.terminal.dialog import fill_in
    from microstroke.terminal.line_terminal import open_terminal
    from microstroke.workspace.cases import find_case, read_answers_for_score

    base = options.load_chosen_knowledge(knowledge, learned=False)
    if (chosen := base.scores.get(name.lower().replace("_", "-"))) is None:
        raise InputError(describe_unknown(name, "score", base.scores))
    questionnaire = base.score_questionnaire
    answers = read_answers_for_score(find_case(case), base, chosen) if case else {}
    given = [
        (finding, "0" if questionnaire.named(finding).is_excused(text) else text)
        for finding, text in options.split_findings(findings or [])
    ]
    answers = questionnaire.updated(answers, questionnaire.read(given))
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
        scoring = scored(fill_in(Form(questionnaire, next_question, FormState(answers)), terminal))
        result = Text(describe_score(scoring), "heading")
        terminal.show(draw_blocks([result, *explain_score(scoring, base)]))
