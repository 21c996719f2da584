"""Draws the parts of a consultation's view as lines of text."""

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from microstroke.consultation.note import number_steps
from microstroke.consultation.odds import Chance, Odds
from microstroke.consultation.view import Patient, View, describe_score, describe_span
from microstroke.inference import safety
from microstroke.inference.scoring import Scoring
from microstroke.knowledge.base import Knowledge

DANGER = "bold red"
STYLES = {"alert": f"{DANGER} reverse", "warning": DANGER}
WORDS_WIDTH = 40  # of a bar's line, without the bar
WIDEST_BAR = 60


def draw_pinned(patient: Patient, in_full: bool = False) -> list[Text]:
    """Draw all that stands above the odds: alerts, warnings, and what to do now."""
    return [*draw_dangers(patient, in_full), *draw_actions(patient), *draw_caution(patient)]


def draw_dangers(patient: Patient, in_full: bool = False) -> list[Text]:
    """Draw the alerts and warnings. Without `in_full`, those under one heading share a line."""
    lines: list[Text] = []
    heading = ""
    for line in patient.pinned:
        if line.urgency not in STYLES:
            continue
        if in_full and line.in_full:
            lines.append(Text(f"!! {line.in_full}", STYLES[line.urgency]))
        elif heading and line.heading == heading:
            lines[-1].append(f"; {line.message}")
        else:
            lines.append(Text(f"!! {line.text}", STYLES[line.urgency]))
        heading = line.heading
    return lines


def draw_actions(patient: Patient) -> list[Text]:
    """Draw the reminders and the steps that cannot wait."""
    actions = (line for line in patient.pinned if line.urgency not in STYLES)
    return [Text(f"! {line.text}", "yellow") for line in actions]


def draw_caution(patient: Patient) -> list[Text]:
    """Draw the line that says that the lack of a warning excludes nothing, if it applies."""
    return [Text(patient.odds.caution)] if patient.odds and patient.odds.caution else []


def draw_odds_in_words(odds: Odds | None) -> list[Text]:
    """Draw the odds without bars, for a short screen or a screen reader."""
    if odds is None or not odds.chances:
        return draw_bars(odds, [], 0, ascii_only=True)
    chances = (f"{chance.label} {chance.words}" for chance in odds.chances.values())
    return [Text(odds.headline, "bold"), Text(" | ".join(chances))]


def draw_bars(odds: Odds | None, types: list[str], width: int, ascii_only: bool) -> list[Text]:
    """Draw the chance of a bleed, and a bar for each of the types."""
    if odds and odds.withheld:
        return [Text(odds.headline, "bold"), Text(odds.withheld, DANGER)]
    if odds is None or not odds.chances:
        return []
    length, marks = max(min(width - WORDS_WIDTH, WIDEST_BAR), 0), "#." if ascii_only else "█·"
    bars = (_draw_bar(odds.chances[name], length, marks) for name in types)
    return [Text(odds.headline, "bold"), *bars]


def draw_evidence(odds: Odds) -> list[Text]:
    """Draw the answers for and against the leading type."""
    leader = odds.chances[odds.ranking[0]].label if odds.ranking else ""
    lists = {
        f"For {leader} (its odds are multiplied):": odds.evidence_for,
        f"Against {leader} (divided):": odds.evidence_against,
    }
    lines = []
    for title, items in lists.items():
        if items:
            lines += [Text(title, "bold"), *(Text(f"  {item}") for item in items)]
    return lines


def draw_why(patient: Patient) -> list[Text]:
    """Explain the odds, and give each warning in full."""
    lines = []
    if odds := patient.odds:
        lines = [Text(odds.headline, "bold"), *draw_evidence(odds)]
        if odds.withheld:
            lines.append(Text(odds.withheld))
        elif len(lines) == 1 and odds.chances:
            lines.append(Text("No answer has moved the odds much: they are close to the prior."))
    return lines + [Text(line.in_full) for line in patient.pinned if line.in_full]


def draw_result(shown: View) -> RenderableType:
    """Draw the whole result, as `diagnose` prints it."""
    patient, ending = shown.patient, shown.ending
    assert patient and patient.odds and ending
    sections: list[list[RenderableType]] = [
        [*draw_pinned(patient, in_full=True)],
        [_RankedBars(patient.odds), *_draw_if_any(patient.syndrome)],
        [*draw_evidence(patient.odds)],
        [*map(Text, ending.unknowns)],
        [*_draw_if_any(ending.rosier)],
        [Text(safety.ADVICE_HEADING, "bold"), *map(Text, number_steps(ending))],
        [Text(f"{patient.imaging}, {patient.prior}, {patient.knowledge}"), Text(safety.SCOPE)],
    ]
    return Group(*(part for section in sections if section for part in (Text(), *section)))


def draw_score(scoring: Scoring, knowledge: Knowledge) -> RenderableType:
    """Draw a score with its items, its use and its source."""
    lines = [Text(describe_score(scoring), "bold")]
    if not scoring.not_applicable:
        for name, ends in scoring.items.items():
            lines.append(Text(f"  {describe_span(*ends):>7}  {name}"))
        if unchecked := ", ".join(scoring.unchecked):
            lines.append(Text(f"Unknown, and could rule its use out: {unchecked}."))
    source = Text(f"Source: {knowledge.sources[scoring.score.source]}", "dim")
    return Group(*lines, Text(scoring.score.use), source)


class _RankedBars:
    """The bars, likeliest first, as wide as the console that prints them allows."""

    def __init__(self, odds: Odds) -> None:
        self.odds = odds

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> RenderResult:
        types = list(dict.fromkeys([*self.odds.ranking, *self.odds.chances]))
        yield from draw_bars(self.odds, types, options.max_width, options.ascii_only)


def _draw_if_any(text: str) -> list[Text]:
    return [Text(text)] if text else []


def _draw_bar(chance: Chance, length: int, marks: str) -> Text:
    filled, style = round(chance.bar * length), "bold" if chance.leads else ""
    return Text.assemble(
        (f"{'>' if chance.leads else ' '} {chance.label:<11}", style),
        (marks[0] * filled, "red" if chance.is_bleed else "cyan"),
        (marks[1] * (length - filled), "dim"),
        (f" {chance.words}{chance.range}", style),
    )
