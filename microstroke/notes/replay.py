"""Words a case's first prediction, and replays its answers with today's knowledge."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from microstroke.blocks import Block, Grid, Text
from microstroke.inference import safety
from microstroke.inference.assessment import Assessment
from microstroke.inference.imaging import find_stage
from microstroke.knowledge.base import Knowledge, describe_edition
from microstroke.knowledge.past_times import format_time
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.stroke_types import TYPES, format_type
from microstroke.knowledge.wording import Wording
from microstroke.patient.course import assess_record
from microstroke.patient.odds import describe_chance, write_odds
from microstroke.patient.pinned import name_suspected_bleeds
from microstroke.record.entries import SKIPPED
from microstroke.record.views import Record, write_entry

Step = dict[str, Any]  # a finding, its value, and the odds after it

BEFORE, AFTER = "warnings_before", "warnings_after"
LEAST_MOVE = 0.05  # of any chance, for an answer to get a row of its own


def replay_case(record: Record, knowledge: Knowledge, prior: Prior) -> list[Step]:
    """Return today's odds after each answer, in the order in which they were first given."""
    steps, kept = [], next(iter(record.select("prediction")), None)
    if kept and "steps" not in kept.values:
        for place, entry in enumerate(record.entries, 1):
            if entry.odds and entry.id < kept.id:
                then, now = Record(record.entries[:place]), datetime.fromisoformat(entry.entered_at)
                odds = write_odds(assess_record(knowledge, prior, then, now))
                steps += [{"finding": n, "value": t} | odds for n, t in write_entry(entry).items()]
        return steps
    # An imported row has no order of entry, and earlier versions stored a list of answers.
    answers = (
        [(s["finding"], s["value"]) for s in kept.values["steps"]]
        if kept
        else record.findings.items()
    )
    for name, text in answers:
        steps.append({"finding": name, "value": text})
        steps[-1] |= write_odds(_assess(steps, knowledge, prior))
    return steps


def build_replay(record: Record, knowledge: Knowledge, prior: Prior, folds: bool) -> list[Block]:
    """Lay out a replay. Folded, it keeps the last answer and those that changed the picture."""
    wording, first, today = (
        knowledge.wording,
        record.prediction,
        replay_case(record, knowledge, prior),
    )
    say, then = wording.say, first["steps"] if first else today
    places: list[int] = []
    for place in range(len(today)):
        is_kept = not (folds and places) or place == len(today) - 1
        if is_kept or any(_has_moved(steps[places[-1]], steps[place]) for steps in (then, today)):
            places.append(place)
    odds = [[_describe_step(steps, p, wording) for steps in (then, today)] for p in places]
    differs = any(old != new for old, new in odds)
    columns = ["then", "today"] if differs else ["shared" if first else "today"]
    grid = Grid(("", *(say(f"replay.{name}_column") for name in ("answer", *columns))))
    for place, (old, new) in zip(places, odds, strict=True):
        cells = [old, say("replay.same") if old == new else new] if differs else [new]
        grid.add_row(str(place + 1), _describe_answer(today[place], knowledge), *cells)
    lines = []
    if first:
        lines.append(say("replay.then", made_with=_describe_making(first, wording)))
        given = {step["finding"]: step["value"] for step in then}
        if {name: text for name, text in given.items() if text != SKIPPED} != record.findings:
            lines.append(say("replay.changed"))
    making = _describe_making({"prior": prior.name, "knowledge": knowledge.identity}, wording)
    lines.append(say("replay.today", made_with=making))
    folded = len(today) - len(places)
    foot = say("replay.folded", count=folded, points=round(LEAST_MOVE * 100))
    return [*map(Text, lines), grid, *([Text(foot, "source")] if folded else [])]


def describe_first_prediction(record: Record, knowledge: Knowledge) -> list[Text]:
    """Tell what was predicted and warned of. A scan does not erase what came before."""
    wording, final = knowledge.wording, record.prediction
    parts = _describe_warnings(record, knowledge) | {"odds_before": ""}
    parts["prediction"] = wording.say("chart.imported")
    if final:
        steps, prior = final["steps"], knowledge.prior()
        unscanned = [step for step in steps if find_stage(step["imaging"]) == "no_scan"]
        given = _assess(steps, knowledge, prior)
        if not _assess(unscanned, knowledge, prior).odds_are_the_prior:
            is_stored = "steps" not in record.select("prediction")[0].values or not record.course
            none = wording.say("chart.no_warning" if is_stored else "chart.no_warning_stored")
            parts[BEFORE] = parts[BEFORE] or none
            if given.stage != "no_scan":
                parts["odds_before"] = _describe_ranking(unscanned[-1], wording)
        is_blank = given.odds_are_the_prior and final["leading"]
        parts["prediction"] = (
            safety.NOTHING_KNOWN if is_blank else _describe_ranking(final, wording)
        )
        parts["made_with"] = _describe_making(final, wording)
    return [text for name, words in parts.items() for text in wording.entitle(name, words)]


def _describe_making(prediction: Step, wording: Wording) -> str:
    knowledge = prediction["knowledge"]
    edition = describe_edition(knowledge["version"], knowledge.get("local_edits", 0))
    slots = {"prior": prediction["prior"], "knowledge": edition, "hash": knowledge["hash"][:8]}
    return wording.say("chart.made_with", **slots)


def _assess(steps: list[Step], knowledge: Knowledge, prior: Prior) -> Assessment:
    answers = knowledge.questionnaire.read_stored({s["finding"]: s["value"] for s in steps})
    return Assessment(knowledge, prior, answers)


def _describe_warnings(record: Record, knowledge: Knowledge) -> dict[str, str]:
    """Word every warning that was shown, before the scan and after it, each with its time."""
    parts: dict[str, list[str]] = {BEFORE: [], AFTER: []}
    for heading, words in _list_early_warnings(record, knowledge):
        parts[heading].append(words)
    told: set[tuple[str, str]] = set()
    snapshots = record.select("warnings")
    for entry, following in zip(snapshots, [*snapshots[1:], None], strict=False):
        heading = BEFORE if find_stage(entry.values["imaging"]) == "no_scan" else AFTER
        news: dict[str, list[str]] = {}
        for name, line in entry.values["lines"].items():
            for words in line["findings"] or [line["text"]]:
                # A line's text can change with a reading, while it stays the same warning.
                if (key := (heading, words if line["findings"] else name)) not in told:
                    told.add(key)
                    news.setdefault(line["heading"], []).append(words)
        is_withdrawn = following and following.values == entry.values | {"lines": {}}
        for title, found in news.items():
            form = "chart.withdrawn_warning" if is_withdrawn else "chart.warning"
            time = format_time(entry.at, datetime.fromisoformat(record.entries[0].at))
            warning = Text(knowledge.wording.join(found), title=title)
            parts[heading].append(knowledge.wording.say(form, warning=warning, time=time))
    return {heading: "; ".join(texts) for heading, texts in parts.items()}


def _list_early_warnings(record: Record, knowledge: Knowledge) -> Iterator[tuple[str, str]]:
    """Word the warnings of a prediction from an earlier version, which stored only their ids."""
    for final in (entry.values for entry in record.select("prediction") if "steps" in entry.values):
        steps, stage = final["steps"], find_stage(final["imaging"])
        unscanned = [step for step in steps if find_stage(step["imaging"]) == "no_scan"]
        early = [
            n
            for step in (*unscanned, *([final] if stage == "no_scan" else []))
            for n in step["warnings"]
        ]
        late = final["warnings"] if stage == "clear_scan" else []
        for heading, ids, known in ((BEFORE, early, unscanned), (AFTER, late, steps)):
            assessment = _assess(known, knowledge, knowledge.prior())
            rules = {
                rule.id: rule for rule in (*knowledge.rules.all_warnings, *assessment.warnings)
            }
            fired = [rules[name] for name in ids if name in rules]
            words = [text for rule in fired for text in rule.findings or [rule.label]]
            words += [name.replace("_", " ") for name in ids if name not in rules]
            if words:
                suspected = name_suspected_bleeds(fired, assessment.stage) or "a bleed"
                yield heading, f"{suspected}: {', '.join(dict.fromkeys(words))}"


def _has_moved(before: Step, after: Step) -> bool:
    if any(before[key] != after[key] for key in ("leading", "warnings", "imaging")):
        return True
    moves = [after["probabilities"][name] - before["probabilities"][name] for name in TYPES]
    moves.append(after["hemorrhage"] - before["hemorrhage"])
    return any(abs(move) >= LEAST_MOVE for move in moves)


def _describe_answer(step: Step, knowledge: Knowledge) -> str:
    name, questionnaire = step["finding"], knowledge.questionnaire
    if code := questionnaire.read_stored({name: step["value"]}).get(name):
        return questionnaire.findings[name].describe(code)
    label = questionnaire.findings[name].label if name in questionnaire.findings else name
    return f"{label} {step['value']}".replace("_", " ")


def _describe_step(steps: list[Step], place: int, wording: Wording) -> str:
    step, earlier = steps[place], steps[place - 1]["warnings"] if place else []
    words = _describe_leader(step, wording)
    if find_stage(step["imaging"]) == "no_scan":
        words = wording.say(
            "chart.with_bleed", leader=words, chance=_describe_chance(step, "hemorrhage")
        )
    return "\n".join([words, *(f"!! {rule}" for rule in step["warnings"] if rule not in earlier)])


def _describe_ranking(odds: Step, wording: Wording) -> str:
    if find_stage(odds["imaging"]) == "bleed_shown" or odds["leading"] is None:
        return _describe_leader(odds, wording)
    types = sorted(TYPES, key=lambda name: -odds["probabilities"][name])
    return "; ".join(f"{format_type(name)} {_describe_chance(odds, name)}" for name in types)


def _describe_leader(odds: Step, wording: Wording) -> str:
    if find_stage(odds["imaging"]) == "bleed_shown":
        return wording.say("chart.bleed_shown", bleed=wording.say(f"odds.{odds['imaging']}"))
    if odds["leading"] is None:
        return wording.say("chart.unranked")
    return f"{format_type(odds['leading'])} {_describe_chance(odds, odds['leading'])}"


def _describe_chance(odds: Step, name: str) -> str:
    chance = odds["hemorrhage"] if name == "hemorrhage" else odds["probabilities"][name]
    return describe_chance(name, chance, find_stage(odds["imaging"]), bool(odds["warnings"]))
