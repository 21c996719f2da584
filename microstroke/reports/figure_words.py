"""How estimates and the flow of rows are worded, on the terminal and in the report."""

from microstroke.auditing.statistics import Estimate
from microstroke.cohorts.flow import Flow

FATE_WORDS = {
    "filtered": "filtered",
    "unreadable": "unreadable",
    "duplicate": "duplicate",
    "outside_types": "outside the five types",
    "no_diagnosis": "no diagnosis",
    "no_findings": "no findings",
    "scored": "scored",
}
SPECIAL_TITLES = {
    "g_mean": "G-mean",
    "f1": "F1",
    "false_negative_rate": "false-negative rate",
    "overall_baseline": "baseline",
    "overall_gain": "gain",
}


def describe_rows(flow: Flow) -> str:
    """Return the sum of what became of the rows, without the fates that no row met."""
    totals = flow.totals()
    if flow.read == totals["scored"]:
        return f"{flow.read:,} read, all scored"
    fates = [fate for fate in FATE_WORDS if totals[fate] or fate == "scored"]
    return f"{flow.read:,} read = " + " + ".join(f"{totals[f]:,} {FATE_WORDS[f]}" for f in fates)


def judge_gain(gain: Estimate) -> str:
    """Return a caution, unless the accuracy is shown to beat its baseline or is not measured."""
    if gain.low is None or gain.low > 0:
        return ""
    return "The leading type is not shown to be better than always giving the same answer."


def format_interval(estimate: Estimate, digits: int = 2) -> str:
    if estimate.value is None or estimate.low is None or estimate.high is None:
        counted = estimate.count is not None and estimate.n
        return (
            f"{estimate.reason} ({estimate.count}/{estimate.n})"
            if counted
            else str(estimate.reason)
        )
    dash = " to " if estimate.low < 0 else "-"
    return (
        f"{estimate.value:.{digits}f} ({estimate.low:.{digits}f}{dash}{estimate.high:.{digits}f})"
    )


def format_with_counts(estimate: Estimate, digits: int = 2) -> str:
    counted = estimate.value is not None and estimate.count is not None
    return (
        f"{estimate.count:,}/{estimate.n:,} = {format_interval(estimate, digits)}"
        if counted
        else format_interval(estimate, digits)
    )


def format_figure_name(name: str) -> str:
    if name in SPECIAL_TITLES:
        return SPECIAL_TITLES[name]
    capitals = {"auc", "ppv", "npv", "ich", "sah"}
    words = (
        w.upper() if w in capitals else w.title() if w == "brier" else w for w in name.split("_")
    )
    return " ".join(words)
