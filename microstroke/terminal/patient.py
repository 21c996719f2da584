"""Draws the parts of a consultation's view as lines of text."""

from dataclasses import replace

from rich.console import Console, Group, RenderableType
from rich.text import Text

from microstroke import blocks
from microstroke.inference import safety
from microstroke.notes.why import build_why
from microstroke.patient.odds import Chance, Odds
from microstroke.patient.pinned import select_dangers, select_steps
from microstroke.patient.summary import MENU_KEY, Patient
from microstroke.terminal.blocks import KEY, draw_blocks, draw_keys, keep_unbroken

DANGER = "bold red"
STYLES = {"alert": f"{DANGER} reverse", "warning": DANGER, "protocol": "cyan"}
WORDS_WIDTH = 40  # of a bar's line, without the bar
WIDEST_BAR = 60


def draw_pinned(patient: Patient, with_keys: bool = False) -> list[Text]:
    """Draw all that stands above the odds: alerts, warnings, and what to do now."""
    return [*draw_dangers(patient), *draw_actions(patient, with_keys), *draw_caution(patient)]


def draw_dangers(patient: Patient) -> list[Text]:
    """Draw the alerts, and the warnings as one line."""
    dangers = select_dangers(patient.pinned)
    return [Text(f"!! {line.text}", STYLES[line.urgency]) for line in dangers]


def draw_timers(patient: Patient) -> list[Text]:
    """Draw the times since onset and door on one line, and a treatment's on another."""
    keys = {item.name: key for key, item in patient.menu.items()}
    times: list[Text] = []
    checks: list[Text] = []
    for timer in patient.timers:
        text = Text(keep_unbroken(timer.text), "bold red" if timer.is_late else "bold")
        if timer.asks in keys:
            text.append(f"\xa0[{MENU_KEY}{keys[timer.asks]}]", KEY)
        (checks if timer.id in ("treatment", "check") else times).append(text)
    return [Text(" | ").join(parts) for parts in (times, checks) if parts]


def draw_actions(patient: Patient, with_keys: bool = False) -> list[Text]:
    """Draw the reminders, the steps that cannot wait, and the hospital's own words."""
    lines = []
    for line in select_steps(patient.pinned):
        text = Text(f"! {line.text}", STYLES.get(line.urgency, "yellow"))
        if with_keys and (offers := patient.list_offers(line)):
            keys = draw_keys([(MENU_KEY + key, label) for key, _, label in offers], " ")
            text = Text.assemble(text, " ", keys)
        lines.append(text)
    return lines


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
    if odds is None or not (odds.chances or odds.not_excluded or odds.are_the_prior):
        return []
    length, marks = max(min(width - WORDS_WIDTH, WIDEST_BAR), 0), "#." if ascii_only else "█·"
    bars = (_draw_bar(odds.chances[name], length, marks) for name in types if name in odds.chances)
    return [Text(odds.headline, "bold"), *bars]


def draw_result(patient: Patient, console: Console, in_full: bool = False) -> RenderableType:
    """Draw the result as `diagnose` prints it: each thing once, unless it is wanted in full."""
    snapshot = patient.snapshot
    assert patient.odds
    assessment, wording = snapshot.assessment, snapshot.knowledge.wording
    unknown = wording.join(question.label for question in assessment.unknown_for_safety)
    texts = [blocks.Text(" ".join(patient.impression.sentences))]
    texts.append(blocks.Text("" if in_full else patient.evidence.in_brief))
    texts += wording.entitle("unknown_for_safety", unknown and f"{unknown}.")
    if in_full:
        texts += [*build_why(patient, with_headline=False), blocks.Text(safety.SCOPE)]
    else:
        texts += wording.entitle(
            "later_steps", *(s.brief for s in assessment.advice if not s.pinned)
        )
        foot = (safety.SCOPE, f"{patient.case_mix}; {patient.knowledge}. More: --why")
        texts += [blocks.Text(words, "source") for words in foot]
    body = draw_blocks(text for text in texts if text.words or text.title)
    # Without a record nobody knows which checks were made, and the steps tell of the onset.
    running = tuple(timer for timer in patient.timers if timer.id in ("door", "treatment"))
    timers = draw_timers(replace(patient, timers=running, menu={}))
    likeliest_first = list(dict.fromkeys([*patient.odds.ranking, *patient.odds.chances]))
    bars = draw_bars(patient.odds, likeliest_first, console.width, console.options.ascii_only)
    return Group(*timers, *draw_pinned(patient), Text(), *bars, Text(), body)


def _draw_bar(chance: Chance, length: int, marks: str) -> Text:
    filled, style = round(chance.bar * length), "bold" if chance.leads else ""
    return Text.assemble(
        (f"{'>' if chance.leads else ' '} {chance.label:<11}", style),
        (marks[0] * filled, "red" if chance.is_bleed else "cyan"),
        (marks[1] * (length - filled), "dim"),
        (f" {chance.words}", style),
    )
