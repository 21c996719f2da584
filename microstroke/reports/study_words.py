"""Writes the sentences that a study's screen and report share."""

from microstroke.reports.figure_words import format_interval
from microstroke.studying.design import ENGINE
from microstroke.studying.study import Study
from microstroke.studying.tree_rules import TreeRule


def describe_method(study: Study) -> str:
    """Say how the models were validated, and when a class is called."""
    design, outcome = study.design, study.data.outcome
    steps = ["imputation", "scaling"]
    if design.select:
        steps.append(f"{design.select} selection")
    if design.balance != "none":
        steps.append(design.balance)
    if design.tune:
        steps.append("tuning")
    if len(outcome.classes) > 2:
        calls = "Figures other than accuracy are means over the classes."
    else:
        cut = f"{design.threshold:g}" if design.threshold else "its share of the training rows"
        calls = f"{outcome.titles[1]} is called when its chance is above {cut}."
    return (
        f"{study.fold_count}-fold cross-validation, seed {design.seed}; {', '.join(steps)} "
        f"inside the training folds. {calls}"
    )


def describe_comparisons(study: Study) -> list[str]:
    """Say which models beat chance or the reference, claiming no more than is shown."""
    verdict, rivals = study.verdict, study.differences
    if not verdict.beat_chance:
        return ["No model is shown to do better than chance."]
    lists = {
        "higher for": verdict.higher,
        "lower for": verdict.lower,
        "not shown to differ for": [
            n for n in rivals if n not in (*verdict.higher, *verdict.lower)
        ],
    }
    parts = "; ".join(f"{words} {', '.join(names)}" for words, names in lists.items() if names)
    sentences = []
    if rivals:
        sentences.append(
            f"Against {study.reference}, allowing for many comparisons, the AUC is {parts}."
        )
    if study.reference == ENGINE:
        best = study.differences[study.best]
        sentences.append(
            f"{study.best} minus {ENGINE}: AUC {format_interval(best['auc'], 3)}, accuracy "
            f"{format_interval(best['accuracy'])}. The engine ({study.knowledge}, prior "
            f"{study.prior.name}) was not fitted in this study."
        )
    return sentences


def describe_rule(rule: TreeRule) -> str:
    who = f"If {', and '.join(rule.conditions)}" if rule.conditions else "For everyone"
    seen = rule.seen
    rate = "" if seen.value is None else f" = {format_interval(seen, 3)}"
    return f"{who}: {rule.outcome} in {seen.count:,} of {seen.n:,}{rate}."
