"""States findings as data, and makes sentences of them. No other code words a patient."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers, Cases
from microstroke.knowledge.conditions import list_reasons
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.past_times import describe_span_since, format_time
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.questions import Question
from microstroke.knowledge.wording import SLOT
from microstroke.patient.course import add_up_items, read_scores
from microstroke.record.entries import SKIPPED, UNTESTABLE
from microstroke.record.views import Holders

OPPOSITE = {"left": "right", "right": "left"}
JUDGMENTS = ("disabling_deficit",)  # stated only if the physician made them


class Statement(NamedTuple):
    """One question's answer at one moment."""

    question: Question
    case: Cases  # all that was known at that moment
    value: Answers  # empty if it is unknown
    time: datetime | None = None  # if the answer is a time
    span: tuple[int, int] | None = None  # of a scale's total, while some items are unknown
    taken_at: datetime | None = None  # of a number that is older or newer than those beside it
    is_gone: bool = False  # denied, after it had been found

    @property
    def name(self) -> str:
        return self.question.name

    @property
    def is_denied(self) -> bool:
        return self.question.is_denied(self.value)

    def describe(self) -> str:
        """Put it into a few words, with a time as a span."""
        say, label = self.question.findings[0].wording.say, self.question.label
        if self.span:
            span = say("forms.range", low=self.span[0], high=self.span[1])
            return say("forms.valued", label=label, value=span)
        return self.question.describe(self.value) or say("forms.unknown", label=label)


Statements = dict[str, Statement]  # by question, in bedside order


def state_findings(
    questionnaire: Questionnaire, answers: Answers, times: Mapping[str, datetime]
) -> Statements:
    """State what is known at one moment, with all that it implies."""
    case = questionnaire.build_case(answers)
    statements = {}
    told = {*case.columns, *questionnaire.sums}
    for name, question in questionnaire.questions.items():
        if told.isdisjoint(question.finding_names):
            continue
        statement = make_statement(questionnaire, question, answers, case)
        if (statement.value or statement.span) and (name in answers or name not in JUDGMENTS):
            statements[name] = statement._replace(time=times.get(name))
    return statements


def make_statement(
    questionnaire: Questionnaire, question: Question, answers: Answers, case: Cases
) -> Statement:
    codes = {name: int(case[name][0]) for name in question.finding_names if name in case.columns}
    value = {name: code for name, code in codes.items() if code}
    items = [item.name for item in questionnaire.sums.get(question.name, ())]
    is_open = not value and any(map(answers.get, items)) and answers.keys() >= set(items)
    span = add_up_items(questionnaire, question.name, answers) if is_open else None
    return Statement(question, case, value, span=span)


class Narrator(NamedTuple):
    """Words statements as of one time."""

    knowledge: Knowledge
    now: datetime
    is_on_chart: bool = False  # it is read long afterwards, so every time has its date

    def tell(self, statements: Iterable[Statement]) -> str:
        """Make sentences of some statements, with those that are denied last.

        Only findings in their plain form run on in a list. Words of a finding's own may begin like
        a denial, so they end their sentence, and nothing that was found can be read as denied.
        """
        wording, told = self.knowledge.wording, {each.name: each for each in statements}
        phrases = self._choose_phrases(told)
        sentences: list[list[str]] = [[]]
        gone: list[str] = []
        denied: list[str] = []
        for name, statement in told.items():
            if name not in phrases and statement.is_denied and not _has_own_words(statement):
                (gone if statement.is_gone else denied).append(statement.question.label)
            elif words := phrases.get(name, self.describe(statement)):
                is_apart = statement.time or statement.is_denied or name in phrases
                sentences += [[]] if is_apart or not (statement.value or statement.span) else []
                sentences[-1].append(words)
                sentences += [[]] if is_apart or not _is_plain(statement) else []
        texts = [wording.join(sentence) for sentence in sentences]
        if gone:
            texts.append(wording.say("findings.gone", findings=wording.join(gone)))
        if denied:
            texts.append(wording.say("findings.denied", findings=wording.join(denied, "either")))
        return wording.write_sentences(*texts)

    def describe(self, statement: Statement) -> str:
        """Put one statement into a few words."""
        say, question = self.knowledge.wording.say, statement.question
        if statement.name in self.knowledge.questionnaire.times:
            label = self.knowledge.routine.note.time_labels.get(statement.name, question.label)
            return say("forms.valued", label=label, value=self._describe_time(statement))
        if statement.taken_at:
            time = self.format_time(statement.taken_at)
            return say("findings.measured", finding=statement.describe(), time=time)
        return statement.describe()

    def format_time(self, time: datetime) -> str:
        return format_time(time, None if self.is_on_chart else self.now)

    def _describe_time(self, statement: Statement) -> str:
        say = self.knowledge.wording.say
        if statement.time:
            form = "findings.time_on_chart" if self.is_on_chart else "findings.time"
            if abs(self.now - statement.time) < timedelta(minutes=1):
                form = "findings.time_just_now"
            span = describe_span_since(statement.time, self.now)
            return say(form, time=self.format_time(statement.time), span=span)
        if span := statement.question.describe_value(statement.value):
            return say("findings.time_in_table", span=span)
        return say("findings.time_unknown")

    def _choose_phrases(self, told: Statements) -> dict[str, str]:
        """Give each phrase to the first finding that it stands for, and no words to the others."""
        phrases: dict[str, str] = {}
        for name, statement in told.items():
            if (named := statement.question.may_name) and named.name in told:
                phrases[name] = ""
        for case in {id(each.case): each.case for each in told.values()}.values():
            questionnaire, known = self.knowledge.questionnaire, case.answers()
            for when, phrase in self.knowledge.routine.note.phrases:
                reasons = [questionnaire.find_question(n) for n in list_reasons(when, case)]
                found = [question.name for question in reasons if not question.is_denied(known)]
                own = [name for name in told if name not in phrases and told[name].case is case]
                names = [name for name in own if name in {question.name for question in reasons}]
                if names and set(found) <= set(names):
                    slots = [name for name in SLOT.findall(phrase) if name in own]
                    phrases |= dict.fromkeys([*names, *slots], "")
                    phrases[names[0]] = fill_in(phrase, self.knowledge, case)
        return phrases


def describe_items(knowledge: Knowledge, holders: Holders) -> str:
    """Word the items that are among some entries' values, in their printed order."""
    scores, words = read_scores(knowledge, holders), []
    for name, score in scores.items():
        item = knowledge.routine.nihss_items[name]
        form = "sheet.untestable_item" if score == UNTESTABLE else "sheet.item"
        slots = {"number": item.number, "label": item.label, "reason": item.untestable}
        words.append(knowledge.wording.say(form, score=score, **slots))
    return ", ".join(words) if set(scores.values()) - {SKIPPED} else ""


def fill_in(phrase: str, knowledge: Knowledge, case: Cases) -> str:
    """Fill in a phrase's slots: the side of the body, its opposite, or a finding's value."""
    questionnaire, known = knowledge.questionnaire, case.answers()
    side = questionnaire.write(known).get("side", "")

    def describe_slot(name: str) -> str:
        if name not in ("side", "opposite"):
            return questionnaire.questions[name].describe_value(known)
        option = side if name == "side" else OPPOSITE.get(side)
        return knowledge.wording.texts.get(f"findings.{option}", "")

    return " ".join(SLOT.sub(lambda slot: describe_slot(slot[1]), phrase).split())


def _has_own_words(statement: Statement) -> bool:
    findings = (f for f in statement.question.findings if isinstance(f, Choice))
    return any(f.write(statement.value.get(f.name, 0)) in f.noted for f in findings)


def _is_plain(statement: Statement) -> bool:
    """Say whether a statement is worded as just a finding's label, or its label and a number."""
    findings = (f for f in statement.question.findings if isinstance(f, Choice))
    is_known = bool(statement.value or statement.span)
    return is_known and all(f.is_yes_no for f in findings) and not _has_own_words(statement)
