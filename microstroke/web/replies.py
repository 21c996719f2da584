"""Turns a consultation's form into an action, unless the page that sent it is out of date."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from microstroke.consultation import actions, keys
from microstroke.consultation.asking import build_ask
from microstroke.consultation.order import find_screen
from microstroke.consultation.proposal import is_quotable
from microstroke.consultation.state import Details, State
from microstroke.errors import InputError, quote
from microstroke.record.entries import digest
from microstroke.registry import fields
from microstroke.web.context import DIAGNOSES, METHOD_LABELS

Form = Mapping[str, str]
PLAIN_BUTTONS: dict[str, actions.Action] = {"recast": actions.Recast(), "accept": actions.Accept()}
PLAIN_BUTTONS |= keys.COMMAND_ACTIONS
OUT_OF_DATE = "This patient had changed since that page was drawn, so nothing was done"
NOT_ACCEPTED = "Your line does not count until you accept it."
NOT_SETTLED = "Your last answer does not count until you settle this."


class UnsureTicksError(InputError):
    """A line of ticks could be a value or a word. `ticks` gives the same ones beyond doubt."""

    def __init__(self, query: str, field: str, ticks: str) -> None:
        super().__init__(f"Nothing was ticked. {query}", field)
        self.ticks = ticks


def compute_revision(state: State) -> str:
    """Return a text that changes with every answer, but not with time or a half-typed remark."""
    return digest(state.to_dict() | {"notice": None, "details": None})


def name_scoring(state: State) -> str:
    """Return a text that stays the same for as long as one sheet of the NIHSS is in hand."""
    return digest(sorted({entry.id for entry in state.record.present.values()}))


def read_actions(form: Form, state: State, now: datetime) -> list[actions.Action]:
    """Return what a button or a line of keys stands for. Raises InputError if that is not safe."""
    verb, _, line = form.get("do", "").partition(" ")
    steps = _read_line(line, form, state) if verb == "keys" else [_read_button(form, state)]
    settles = isinstance(steps[0], actions.Clarify | actions.Back)
    settles |= isinstance(steps[0], actions.Strike | actions.Recast | actions.Accept)
    if not settles and (error := find_unsettled(state)):
        raise error
    if verb == "accept" and form.get("bed"):
        steps.insert(0, actions.SetLabel(form["bed"]))
    if len(steps) > 1:
        keys.try_out(state, steps, now)
    return steps


def _read_line(line: str, form: Form, state: State) -> list[actions.Action]:
    check_revision(form, state)
    if command := keys.COMMAND_ACTIONS.get(keys.find_command(line)):
        return [command]
    ask = build_ask(state)[0]
    if query := keys.query_ticks(ask, line):
        raise UnsureTicksError(query, ask.name, " ".join(keys.read_list_keys(ask, line)))
    return keys.read_reply(ask, line)


def _read_button(form: Form, state: State) -> actions.Action:
    verb, _, value = form.get("do", "").partition(" ")
    screen, typed = form.get("screen", ""), form.get("typed", "").strip()
    action: actions.Action
    match verb:
        case _ if verb in PLAIN_BUTTONS:
            action = PLAIN_BUTTONS[verb]
        case "choose":
            action = actions.Answer(screen, value)
        case "type" if picked := keys.read_menu_line(build_ask(state)[0], typed):
            action = picked
        case "type" if typed:
            action = actions.Answer(screen, typed + value)
        case "type":
            raise InputError("Give the number first, or say that it is unknown.", screen)
        case "tick":
            action = actions.Tick(screen, value.partition(" ")[0])
        case "close":
            action = actions.CloseList(screen, rest_are_absent=value == "absent")
        case "clarify":
            action = actions.Clarify(value)
        case "label":
            action = actions.TypeLine(typed, may_be_label=True)
        case "read":
            action = actions.TypeLine(form.get("line", ""))
        case "strike":
            action = actions.Strike((value.partition(" ")[0],))
        case "revisit":
            action = actions.Revisit(value or form.get("finding", ""))
        case "prior":
            action = actions.UsePrior(form.get("prior", ""))
        case "continue":
            action = actions.GoOn(asks_more=value == "more")
        case "timeline":
            action = actions.UseTimeline(value)
        case "score":
            item, _, score = value.partition(" ")
            scores = {item: score} if item else {}
            action = actions.EnterScores(scores, form.get("place", "") if item else "")
        case _:
            raise InputError("That form was incomplete, so nothing was done.", "do")
    if not _overwrites_nothing(action, form, state):
        check_revision(form, state)
    return action


def find_unsettled(state: State) -> InputError | None:
    """Return an error while an answer waits on a query, as going anywhere else would drop it."""
    if state.query and not state.child_age:
        return InputError(NOT_SETTLED, state.query.question)
    if state.proposal and state.proposal.statements:
        return InputError(NOT_ACCEPTED, "line")
    return None


def check_revision(form: Form, state: State) -> None:
    """Raise InputError unless the form was drawn from this very state."""
    if form.get("revision") != compute_revision(state):
        typed = form.get("typed", "")
        is_short = typed and is_quotable(typed)
        raise InputError(f"{OUT_OF_DATE} with {quote(typed)}." if is_short else f"{OUT_OF_DATE}.")


def read_details(form: Form, earlier: Details) -> Details:
    """Read what was typed for the registry."""
    details = replace(
        earlier,
        reference=fields.read_text(form.get("reference", ""), "reference"),
        note=fields.read_text(form.get("note", ""), "note"),
    )
    diagnosis, method = form.get("diagnosis"), form.get("method")
    if diagnosis not in DIAGNOSES:
        return replace(details, diagnosis=None, confirmed_by=None, confirmed_at=None)
    if method not in METHOD_LABELS:
        raise InputError("Say how the diagnosis was established.", "method")
    now = fields.format_now()
    return replace(details, diagnosis=diagnosis, confirmed_by=method, confirmed_at=now)


def _overwrites_nothing(action: actions.Action, form: Form, state: State) -> bool:
    """Say whether an action holds even from an older page, as when ticks come in quick turns."""
    if form.get("revision") == compute_revision(state):
        return True
    if isinstance(action, actions.Answer):
        named, screen = state.knowledge.questionnaire.named, find_screen(state, action.question)
        findings = (name for question in screen.questions for name in named(question).finding_names)
        is_blank = {*state.answers, *state.known}.isdisjoint(findings)
        return is_blank and not (state.query or state.child_age or state.is_finished)
    if isinstance(action, actions.EnterScores):  # but never into another scoring
        is_open = build_ask(state)[0].sheet and not state.is_finished
        return bool(is_open) and form.get("scoring") == name_scoring(state)
    if isinstance(action, actions.Strike):  # strikes come in quick turns too
        statements = state.proposal.statements if state.proposal else ()
        return any(form["do"] == f"strike {s.question} {s.is_struck}" for s in statements)
    if not isinstance(action, actions.Tick | actions.CloseList):
        return False
    ask = build_ask(state)[0]
    if state.is_finished or ask.name != action.screen:
        return False
    if isinstance(action, actions.CloseList):  # nobody may deny an item unseen
        return ask.items.keys() <= set(form.get("items", ""))
    item = ask.items.get(action.key)
    return item is not None and form["do"].endswith(f" {item.mark}")
