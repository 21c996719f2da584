"""Gives each option its key, and reads a typed line as actions, for both front ends.

A reply is a whole line, which counts whole or not at all. No key can safely count before its Enter:
`1` at the imaging and `2h` at the next question are the same keys as `12h` typed one screen early.
"""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import chain, count

from microstroke.consultation import actions
from microstroke.consultation.asking import Ask
from microstroke.consultation.nihss import UNTESTABLE_WORDS, NihssSheet
from microstroke.consultation.proposal import is_quotable
from microstroke.consultation.state import State
from microstroke.consultation.transitions import apply
from microstroke.errors import InputError, quote
from microstroke.knowledge.findings import squash_name
from microstroke.knowledge.routine import NIHSS, TICK_KEYS
from microstroke.patient.summary import MENU_KEY
from microstroke.record.entries import SKIPPED, UNTESTABLE

Choices = dict[str, tuple[str, str]]  # key -> (reply, label)

COMMANDS = {
    "b": "back",
    "/": "line",
    "e": "edit",
    "i": "imaging",
    "s": "NIHSS",
    "t": "times",
    "h": "handover",
    "w": "why",
    "?": "help",
    "q": "finish",
    "p": "prior",
}
COMMAND_ACTIONS: dict[str, actions.Action] = {
    "back": actions.Back(),
    "line": actions.TypeLine(),
    "finish": actions.Finish(),
    "imaging": actions.Revisit("imaging"),
    "NIHSS": actions.ScoreNihss(),
    "times": actions.UseTimeline(),
}
NONE_KEY, UNKNOWN_KEY = "n", "u"
LIST_ENDINGS: Choices = {
    NONE_KEY: ("none", "none of the others"),
    UNKNOWN_KEY: ("unknown", "others unknown"),
}
UNTESTABLE_KEY, KEEP_KEY, DONE_KEY = "x", ".", "d"
SHEET_LINE_STARTS = ("", *"0123456789.")  # any other line with = names a finding
SCORE_KEYS = re.compile(r"[0-9xu.]+")
HOW_TO_SCORE = "Type the scores in order, such as 0 2 0, or correct one item, as in 5a=3."
IS_A_CHILD: Choices = {"y": ("yes", "yes: finish"), "n": ("no", "no: correct the age")}
PROPOSAL_KEYS = {"accept": "y", "discard": "n", "recast": "c"}
AT_A_PROPOSAL = "That is not accepted here. Type the numbers to strike, or Enter to accept, or n."
KEYED_BY_LETTER = (["yes", "no"], ["female", "male"])
PRESSES_TO_CLEAR_A_TICK = 3
MOST_WORDS_IN_A_TIME = 3
# A key or a word, and then perhaps a time: "t3", "needle 17:18", "door yesterday 23:50".
MENU_LINE = re.compile(r"(t ?\w|\w+)(?: +((?:now|today|yesterday|[0-9])(?!.*, ).*))?")


def list_choices(ask: Ask) -> Choices:
    """Give each option of a question its key and label."""
    if ask.kind == "child":
        return IS_A_CHILD
    if ask.kind == "list":
        return LIST_ENDINGS
    if ask.proposal:
        return {PROPOSAL_KEYS[reply]: (reply, label) for reply, label in ask.options.items()}
    if ask.sheet:
        grades = ask.sheet.rows[ask.sheet.place].grades
        choices = {score: (score, words) for score, words in grades.items() if score != UNTESTABLE}
        choices |= {UNTESTABLE_KEY: (UNTESTABLE, UNTESTABLE)} if UNTESTABLE in grades else {}
        return choices | {DONE_KEY: ("done", "done")}
    if ask.kind == "menu":
        return {key: (key, f"{item.label} {item.value}".strip()) for key, item in ask.menu.items()}
    if ask.kind == "stop":
        return {"c": ("continue", ask.options["more"])} if ask.options else {}
    if list(ask.options) in KEYED_BY_LETTER or all(map(str.isdigit, ask.options)):
        return {reply[0]: (reply, label) for reply, label in ask.options.items()}
    return number_choices(ask.options)


def number_choices(labels: dict[str, str]) -> Choices:
    """Give each choice a key: the tenth is 0, and letters that mean nothing else follow."""
    keys = chain(TICK_KEYS, map(str, count(len(TICK_KEYS) + 1)))
    return dict(zip(keys, labels.items(), strict=False))


def find_choice(choices: Choices, typed: str) -> str:
    """Return the reply whose key, name or label is the whole of what was typed, or nothing."""
    typed = typed.strip().casefold()
    if typed in choices:
        return choices[typed][0]
    word = "" if squash_name(typed).isdigit() else squash_name(typed)  # -1 and 1/ are not 1
    named = (reply for reply, label in choices.values() if word in map(squash_name, (reply, label)))
    return next(named, "") if word else ""


def find_command(typed: str) -> str:
    """Return the command whose key or word was typed, or nothing."""
    return find_choice({key: (word, word) for key, word in COMMANDS.items()}, typed)


def describe_refusal(typed: str, keys: Iterable[str]) -> str:
    """Say that a line is no reply, and which keys are."""
    listed = ", ".join(keys)
    what = quote(typed) if is_quotable(typed) else "That"
    return f"{what} is not accepted; press {f'{listed}, and then ' if listed else ''}Enter."


def read_reply(ask: Ask, typed: str) -> list[actions.Action]:
    """Return what a line that is no command stands for. Raises InputError unless all of it fits."""
    choices, typed = list_choices(ask), typed.strip()
    chosen = find_choice(choices, typed)
    name, is_named, value = typed.partition("=")
    if ask.kind in ("line", "proposal") and not (is_named and name == "label"):
        return [_reply_about_a_line(ask, chosen or typed)]
    is_prose = name != "label" and bool(is_named) and (", " in typed or len(name.split()) > 4)
    if (typed.startswith("/") or is_prose) and ask.kind not in ("child", "query"):
        return [actions.TypeLine(typed.removeprefix("/"))]
    if picked := read_menu_line(ask, typed):
        return [picked]
    if ask.kind == "child":
        if chosen == "no" or find_command(typed) == "back":
            return [actions.Back()]
        if chosen or not typed or find_command(typed) == "finish":
            return [actions.Finish()]
    elif ask.kind == "query":
        if chosen or not typed:
            return [actions.Clarify(chosen)]
    elif ask.sheet and (not is_named or name[:1] in SHEET_LINE_STARTS):
        return [read_scores(ask.sheet, chosen or typed)]
    elif is_named:
        return [actions.SetLabel(value) if name == "label" else actions.SetFinding(name, value)]
    elif ask.kind == "menu":
        if not typed:
            return [actions.Back()]
    elif ask.kind == "label":
        return [actions.TypeLine(typed, may_be_label=True)]
    elif ask.kind == "stop":
        if chosen or not typed:
            return [actions.GoOn(asks_more=True) if chosen else actions.Finish()]
    elif ask.kind == "list":
        if keys := read_list_keys(ask, typed or UNKNOWN_KEY):
            return [_press_at_list(ask, key) for key in keys]
    elif typed.casefold() == UNKNOWN_KEY:
        return [actions.Answer(ask.name, "unknown")]
    # A table may spell yes as 1. Here a lone key or a number must be one that is on the screen.
    elif chosen or not (choices and (len(typed) == 1 or typed.isdigit())):
        return [actions.Answer(ask.name, chosen or typed)]
    refusal = describe_refusal(typed, [*ask.items, *choices])
    if ask.kind in ("list", "stop", "menu") and " " in typed:
        return [actions.TryAsLine(typed, refusal)]
    raise InputError(refusal, ask.name)


def read_menu_line(ask: Ask, typed: str) -> actions.UseTimeline | None:
    """Read an item of the timeline's menu. On other screens its key follows the menu's own."""
    if not (match := MENU_LINE.fullmatch(typed.casefold())):
        return None
    words = {item.label: item for item in ask.menu.values() if item.kind == "event"}
    if ask.kind == "menu":
        words |= ask.menu
    if ask.kind != "label":  # a bed may be called T3
        words |= {MENU_KEY + key: item for key, item in ask.menu.items()}
    item, time = words.get(match[1].replace(" ", "")), match[2] or ""
    if item is None or (time and item.kind != "event") or len(time.split()) > MOST_WORDS_IN_A_TIME:
        return None
    return actions.UseTimeline(item.name, time)


def _reply_about_a_line(ask: Ask, typed: str) -> actions.Action:
    if typed in ("b", "back", "discard", "no") or not (typed or ask.proposal):
        return actions.Back()
    if not ask.proposal:
        return actions.TypeLine(typed)
    if typed in ("", "accept", "yes"):
        return actions.Accept()
    if typed == "recast" and typed in ask.options:
        return actions.Recast()
    statements = {key: s for group in ask.proposal.groups.values() for key, s in group.items()}
    if (keys := typed.replace(",", " ").split()) and statements.keys() >= set(keys):
        return actions.Strike(tuple(statements[key].question for key in keys))
    raise InputError(AT_A_PROPOSAL, ask.name)


def read_scores(sheet: NihssSheet, typed: str) -> actions.EnterScores:
    """Read a line such as "0 2 0", "020" or "5a=3 d". Raises InputError unless all of it fits.

    No item is ever passed by, so the scores can be typed by habit. The last one ends the sheet.
    """
    names, words = list(sheet.rows), _split_scores(typed) or [KEEP_KEY]
    is_done = words[-1] in (DONE_KEY, "done")
    words = words[:-1] if is_done else words
    place = at = 0 if len(words) == len(names) else names.index(sheet.place)
    scores = {}
    for word in words:
        number, is_named, score = word.rpartition("=")
        if is_named:
            at = names.index(_find_item(sheet, number))
        elif not (SCORE_KEYS.fullmatch(word) or word in (*UNTESTABLE_WORDS, SKIPPED)):
            raise InputError(f"{quote(typed)} is not accepted. {HOW_TO_SCORE}", NIHSS)
        elif at == len(names):
            raise InputError(f"{quote(typed)} has more scores than there are items left", NIHSS)
        kept = sheet.rows[names[at]].score or SKIPPED
        scores[names[at]] = {KEEP_KEY: kept, UNKNOWN_KEY: SKIPPED}.get(score, score)
        at += 1
        place = place if is_named else at
    return actions.EnterScores(scores, "" if is_done or place == len(names) else names[place])


def read_list_keys(ask: Ask, typed: str) -> list[str]:
    """Return the keys of a line like "13n" or "headache, vomiting", or none unless all fits."""
    typed = typed.casefold()
    if squash_name(typed) == "no":
        return [NONE_KEY]
    if find_choice(LIST_ENDINGS, typed) == "unknown":
        return [UNKNOWN_KEY]
    words = _list_words(ask)
    keys: list[str] = []
    for part in typed.split(","):
        for word in [part] if squash_name(part) in words else part.split():
            keys += words.get(squash_name(word), word)
    ticks = keys[:-1] if keys and keys[-1] in LIST_ENDINGS else keys
    fits = ask.items.keys() >= set(ticks) and len(ticks) <= PRESSES_TO_CLEAR_A_TICK * len(ask.items)
    return keys if fits else []


def query_ticks(ask: Ask, typed: str) -> str:
    """Return a query if a list's keys could as well be a value or a word, such as 72 or LO."""
    typed, keys = typed.strip().casefold(), read_list_keys(ask, typed)
    is_spaced = typed.replace(", ", " ").split() == keys
    has_words = list(typed.replace(",", "").replace(" ", "")) != keys
    if len(keys) < 2 or is_spaced or has_words:
        return ""
    if keys[-1] in LIST_ENDINGS and any(map(str.isdigit, keys)):  # such as 25rn
        return ""
    labels = dict.fromkeys(ask.items[key].label for key in keys if key in ask.items)
    return f"{quote(typed)} may be meant for another question. Tick {', '.join(labels)}?"


def try_out(state: State, steps: list[actions.Action], now: datetime) -> State:
    """Return the state that a line's actions would lead to. Raises InputError if any would fail."""
    for step in steps:
        state = apply(state, step, now)
    return state


def _split_scores(typed: str) -> list[str]:
    """Split a line into its words, and a run of keys such as 0x20d into those."""
    words = re.sub(r"\s*=\s*", "=", typed.casefold()).replace(",", " ").split()
    is_run = re.compile(f"{SCORE_KEYS.pattern}{DONE_KEY}?").fullmatch
    return [key for word in words for key in (word if is_run(word) else [word])]


def _find_item(sheet: NihssSheet, word: str) -> str:
    """Return the item that has this number. Raises InputError if none has."""
    for name, row in sheet.rows.items():
        if row.item.number == word:
            return name
    numbers = ", ".join(row.item.number for row in sheet.rows.values())
    raise InputError(f"{quote(word)} is no item of the NIHSS. They are {numbers}", NIHSS)


def _list_words(ask: Ask) -> dict[str, str]:
    """Map each word for an item to its key. "No" is left out, as it may deny the word beside it."""
    words = {word: key for key, item in ask.items.items() for word in (*item.words, item.label)}
    words |= dict.fromkeys(LIST_ENDINGS[NONE_KEY], NONE_KEY)
    return {squash_name(word): key for word, key in words.items()}


def _press_at_list(ask: Ask, key: str) -> actions.Action:
    if key in LIST_ENDINGS:
        return actions.CloseList(ask.name, rest_are_absent=key == NONE_KEY)
    return actions.Tick(ask.name, key)
