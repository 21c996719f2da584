"""Words estimates, and what became of the rows, for both the terminal and the report."""

from collections.abc import Iterable

from microstroke.auditing.statistics import FEWEST, Estimate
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
SPELLINGS = {word.lower(): word for word in ("AUC", "PPV", "NPV", "ICH", "SAH", "Brier")}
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


def add_up_rows(flow: Flow, rest: str) -> str:
    """Return the sum of the rows set aside, by their reasons, and the `rest`."""
    return f"{flow.read:,} read = " + " + ".join(
        [*flow.reason_words(), f"{flow.kept.sum():,} {rest}"]
    )


def format_interval(estimate: Estimate, digits: int = 2) -> str:
    """Write a value with its interval, or the reason why there is none."""
    value, low, high = estimate.value, estimate.low, estimate.high
    if value is not None and low is not None and high is not None:
        dash = " to " if low < 0 else "-"
        return f"{value:.{digits}f} ({low:.{digits}f}{dash}{high:.{digits}f})"
    if estimate.count is not None and estimate.n:
        return f"{estimate.reason} ({estimate.count}/{estimate.n})"
    return str(estimate.reason)


def format_with_counts(estimate: Estimate, digits: int = 2) -> str:
    """Write an estimate and, if it is a share, the counts behind it."""
    if estimate.value is None or estimate.count is None:
        return format_interval(estimate, digits)
    return f"{estimate.count:,}/{estimate.n:,} = {format_interval(estimate, digits)}"


def format_in_cell(estimate: Estimate) -> str:
    """Write an estimate for a table. Without a value it gives only its counts, or a dash."""
    if estimate.value is not None:
        return format_interval(estimate)
    is_counted = estimate.count is not None and estimate.n
    return f"{estimate.count}/{estimate.n}" if is_counted else "\u2013"


def format_share(count: int, n: int) -> str:
    """Write a percentage, never 0% or 100% by rounding; or the counts, if they are few."""
    if n < FEWEST:
        return f"{count} of {n}"
    percent = round(100 * count / n)
    if 0 < count < n and percent in (0, 100):
        return ">99%" if percent else "<1%"
    return f"{percent}%"


def format_count_of(count: int, n: int) -> str:
    """Write counts with their percentage, unless they are few. Of no cases there is nothing."""
    if n < FEWEST:
        return f"{count}/{n}" if n else ""
    return f"{count:,}/{n:,} ({format_share(count, n)})"


def list_measured(
    names: Iterable[str], estimates: dict[str, Estimate], prefix: str = ""
) -> list[str]:
    """List the names whose figures have a value."""
    return [name for name in names if estimates[prefix + name].value is not None]


def format_figure_name(name: str) -> str:
    return SPECIAL_TITLES.get(name) or " ".join(SPELLINGS.get(w, w) for w in name.split("_"))
