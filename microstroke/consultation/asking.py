"""Describes what is asked next as plain data that any front end can draw."""

from dataclasses import field, replace
from typing import Literal

from microstroke.consultation import nihss, proposal
from microstroke.consultation.menu import list_menu
from microstroke.consultation.order import (
    choose_screen,
    has_more_questions,
    is_blank,
    list_ticks,
)
from microstroke.consultation.state import Notice, ProposedLine, Query, State
from microstroke.errors import quote
from microstroke.frozen import frozen
from microstroke.knowledge import past_times
from microstroke.knowledge.cases import UNKNOWN, Answers
from microstroke.knowledge.findings import Choice, Measure
from microstroke.knowledge.questions import Question
from microstroke.knowledge.routine import NIHSS, Screen, TickItem
from microstroke.lines.replies import LineReply
from microstroke.patient.summary import MenuItem

Mark = Literal["blank", "yes", "no", "unknown"]


@frozen
class Item:
    """One item of a tick list, as it stands."""

    label: str
    mark: Mark
    words: tuple[str, ...]  # other names for it
    help: str


@frozen
class Proposed:
    """What a line would enter, as it is shown."""

    groups: dict[str, dict[str, LineReply]]  # by title, and then by key
    not_understood: tuple[str, ...]
    meaning: str  # says what its changes count as, if it has any


@frozen
class Ask:
    """What the physician is asked now. Its kind says which actions reply to it."""

    # label: SetLabel. question: Answer. list: Tick, then CloseList. query: Clarify.
    # sheet: EnterScores. child: Finish or Back. stop: GoOn or Finish. menu: UseTimeline, Back.
    # line: TypeLine. proposal: Strike, Recast, and then Accept or Back.
    kind: Literal[
        "label", "question", "list", "query", "sheet", "child", "stop", "menu", "line", "proposal"
    ]
    text: str
    name: str = ""  # of the screen
    options: dict[str, str] = field(default_factory=dict)  # reply -> label
    items: dict[str, Item] = field(default_factory=dict)  # by key
    sheet: nihss.NihssSheet | None = None
    proposal: Proposed | None = None
    example: str = ""  # of what to type, when there are no options
    words: tuple[str, ...] = ()  # accepted besides the options
    current: str = ""  # the answer so far
    help: str = ""
    menu: dict[str, MenuItem] = field(default_factory=dict)  # the timeline's, open or not
    screens_left: int = 0  # with this one, as far as the answers so far tell


def build_ask(state: State) -> tuple[Ask, Notice | None]:
    """Describe what is asked next, with any remark that belongs beside it."""
    if state.child_age:
        return Ask("child", state.say("screens.child", age=quote(state.child_age))), None
    if query := state.query:
        return describe_query(query), Notice("query", query.reason) if query.reason else None
    if state.proposal:
        return _describe_proposal(state, state.proposal), None
    if state.cursor.shows_menu:
        text, help_text = state.say("screens.timeline"), state.say("screens.timeline_help")
        ask, remark = Ask("menu", text, "timeline", help=help_text), None
    else:
        ask, remark = _ask_in_turn(state)
    return replace(ask, menu=list_menu(state)), remark


def _ask_in_turn(state: State) -> tuple[Ask, Notice | None]:
    screen, left, is_optional = choose_screen(state)
    if state.label is None and not state.cursor.revisit:
        return Ask(
            "label",
            state.say("screens.label"),
            example=state.say("screens.label_example"),
            help=f"{state.say('screens.label_help')} {state.say('line.help')}",
            screens_left=left + 1,
        ), None
    if screen is None:
        return _offer_to_stop(state)
    ask = replace(_describe_screen(state, screen), screens_left=left)
    if screen.name in state.knowledge.questionnaire.times and state.clock_jumped:
        return ask, state.make_notice("clock")
    return ask, state.make_notice("optional") if is_optional else None


def describe_question(question: Question, answers: Answers) -> Ask:
    """Describe a question with its options, or with an example if it takes a number."""
    finding, current = question.findings[0], question.describe(answers)
    if current and isinstance(finding, Choice):
        current = finding.write(answers[finding.name]).replace("_", " ")
    ask = Ask("question", question.text, question.name, current=current, help=question.help)
    if isinstance(finding, Choice):
        return replace(ask, options=finding.options, words=tuple(finding.spellings))
    assert isinstance(finding, Measure)
    if finding.is_duration:
        return replace(ask, example=past_times.EXAMPLES, words=past_times.WORDS)
    if question.grades:
        return replace(ask, options=question.grades)
    return replace(ask, example=question.example or finding.accepted, words=tuple(question.words))


def describe_query(query: Query) -> Ask:
    """Ask which meaning of a reply was meant."""
    return Ask("query", query.text, query.question, query.meanings)


def _describe_sheet(state: State, place: str) -> Ask:
    sheet = nihss.build_sheet(state, place)
    text = sheet.total
    if sheet.scored_at:
        time = past_times.format_time(sheet.scored_at, state.now)
        text = state.say("sheet.scored_before", total=text, time=time)
    if sheet.carried:
        text = state.say("sheet.carried", total=text, count=sheet.carried)
    return Ask("sheet", text, NIHSS, sheet=sheet, help=state.say("sheet.help"))


def _describe_proposal(state: State, proposed: ProposedLine) -> Ask:
    say = state.say
    if not proposed.statements:
        return Ask(
            "line", say("line.ask"), "line", example=say("line.example"), help=say("line.help")
        )
    groups: dict[str, dict[str, LineReply]] = {}
    for key, each in enumerate(proposed.statements, 1):
        title = say("line.denied" if each.is_denial else "line.read")
        groups.setdefault(title, {})[str(key)] = each
    options, meaning = {"accept": say("line.accept"), "discard": say("line.discard")}, ""
    if proposal.list_changes(state):
        present, other = ("correction", "new") if proposed.is_correction else ("new", "correction")
        meaning, options["recast"] = say(f"line.counts_as_{present}"), say(f"line.make_{other}")
    shown = Proposed(groups, state.not_understood, meaning)
    return Ask("proposal", say("line.check"), "line", options, proposal=shown)


def _describe_screen(state: State, screen: Screen) -> Ask:
    questionnaire = state.knowledge.questionnaire
    if place := nihss.find_place(state, screen.name):
        return _describe_sheet(state, place)
    if screen.ticks:
        ticks = list_ticks(state, screen)
        told = () if state.cursor.is_edit else state.known.keys() & state.cursor.told
        gaps = {key: tick for key, tick in ticks.items() if tick.finding.name not in told} or ticks
        items = {key: _describe_item(state, tick) for key, tick in gaps.items()}
        left_out = (tick.finding.name for key, tick in ticks.items() if key not in gaps)
        current = ", ".join(questionnaire.describe(left_out, state.known))
        return Ask("list", screen.text, screen.name, items=items, current=current)
    questions = [questionnaire.questions[name] for name in screen.questions]
    if len(questions) > 1:
        return Ask(
            "question",
            screen.text,
            screen.name,
            example=screen.example,
            current=", ".join(questionnaire.describe(screen.questions, state.answers)),
            help=" ".join(question.help for question in questions),
        )
    ask = describe_question(questions[0], state.known)
    if questions[0].form == "units" and state.glucose_unit:
        text = state.say("screens.glucose", unit=state.glucose_unit)
        return replace(ask, text=text, example=state.say("screens.glucose_example"))
    return ask


def _describe_item(state: State, tick: TickItem) -> Item:
    finding, questionnaire = tick.finding, state.knowledge.questionnaire
    code = state.known.get(finding.name, UNKNOWN)
    mark: Mark = "blank"
    if code == tick.code:
        mark = "yes"
    elif finding.is_yes_no and not is_blank(state, finding.name):
        mark = "unknown" if code == UNKNOWN else "no"
    if finding.is_yes_no:
        words = [word for word, q in questionnaire.spellings.items() if q.name == finding.name]
    else:
        words = [word for word, option in finding.spellings.items() if option == tick.code]
    question = questionnaire.questions[finding.name]
    return Item(tick.label, mark, tuple(word for word in words if len(word) > 1), question.help)


def _offer_to_stop(state: State) -> tuple[Ask, Notice | None]:
    assessment, has_more = state.assessment, has_more_questions(state)
    text = state.say("screens.all_asked" if assessment.unknown_for_safety else "screens.all_known")
    if not has_more:
        text = state.say("screens.none_left")
    elif not assessment.can_stop and not assessment.bleed_is_likely:
        text += f" {state.say('screens.type_could_change')}"
    ask = Ask("stop", text, options={"more": state.say("screens.more")} if has_more else {})
    if skipped := ", ".join(question.label for question in assessment.unknown_for_safety):
        return ask, state.make_notice("skipped", questions=skipped)
    return ask, None
