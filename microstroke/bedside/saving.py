"""Saves each answer as it is given, and offers unfinished consultations for resuming."""

from datetime import datetime
from itertools import islice

from rich.text import Text

from microstroke.bedside.consultation import Consultation
from microstroke.errors import InputError, make_printable
from microstroke.inference.assessment import Assessment
from microstroke.registry.drafts import Draft, Saved, unfinished
from microstroke.registry.predictions import readable
from microstroke.registry.records import now
from microstroke.screens import wording
from microstroke.terminal.prompts import Prompt, Terminal, numbered

MOST_OFFERED = 9
SAME_PATIENT = {
    "y": ("resume", "yes"),
    "n": ("no", "no"),
    "d": ("discard", "discard these answers"),
}


class Autosave:
    def __init__(self, consultation: Consultation) -> None:
        self.consultation = consultation
        self.draft, self.started_at = Draft(), now()
        self.is_saved = False
        self.details: dict[str, str] = {}  # typed while keeping the case
        self._latest = consultation.assessment, False
        # An offer, not a question: a new patient starts at once, and never with another's answers.
        self._waiting = None if consultation.assessment.answers else next(unfinished(), None)

    @property
    def offer(self) -> str:
        if self._waiting is None or self.consultation.assessment.answers:
            return ""
        summary = self._summary(self._waiting[1])
        return f"Unfinished: {summary}. Press r to resume, or answer for a new patient."

    def save(self, always: bool = False) -> str:
        """Save the answers if they have changed. Return a notice if that failed."""
        assessment = self.consultation.assessment
        state = assessment, self.consultation.in_next_steps
        has_content = assessment.answers or self.details or self.is_saved
        if not has_content or (state == self._latest and not always):
            return ""
        self._latest = state
        time = self.consultation.last_well
        saved = Saved(
            self.started_at,
            assessment.prior.name,
            assessment.written_answers,
            time.isoformat() if time else None,
            self.consultation.in_next_steps,
            list(self.consultation.follow_ups),
            self.details,
        )
        try:
            self.draft.save(saved)
        except InputError as error:
            self.draft.close()
            self.is_saved = False
            return f"Your answers are not being saved: {error}"
        self.is_saved = True
        return ""

    def save_details(self, **typed: str | None) -> None:
        """Save replies to the questions that keep a case. None takes a reply back."""
        self.details = {name: text for name, text in (self.details | typed).items() if text}
        self.save(always=True)

    def resume(self, terminal: Terminal) -> None:
        """Take up a consultation, once the user has seen its answers and said it is the patient."""
        fresh = self.consultation.assessment
        waiting = {draft.id: (draft, saved) for draft, saved in islice(unfinished(), MOST_OFFERED)}
        chosen = next(iter(waiting), "")
        if len(waiting) > 1:
            labels = {name: self._summary(saved) for name, (_, saved) in waiting.items()}
            chosen = terminal.choose(Prompt("Which consultation?", numbered(labels), "none"), fresh)
        if not chosen:
            return
        draft = waiting[chosen][0]
        saved = draft.load()
        earlier = self._assessed(saved)
        last_well = datetime.fromisoformat(saved.last_well) if saved.last_well else None
        detail = [
            Text(f"Started {_when(saved.started_at)}; {wording.imaging_words(earlier)}.", "bold")
        ]
        detail.append(Text(f"Answers: {wording.known_answers(earlier)}."))
        if saved.details:
            detail.append(Text(f"Not yet in the registry: {describe_details(saved.details)}."))
        prompt = Prompt("Is this the patient in front of you?", SAME_PATIENT, "no", detail=detail)
        reply = terminal.choose(prompt, fresh)
        if reply == "resume":
            self.draft.discard()
            self.draft, self.started_at, self.is_saved, self._waiting = (
                draft,
                saved.started_at,
                True,
                None,
            )
            self.details = saved.details
            self.consultation.resume(earlier, last_well, saved.follow_ups)
            self.consultation.in_next_steps = saved.in_next_steps
        else:
            if reply == "discard":
                draft.discard()
            draft.close()
            self._waiting = next(unfinished(), None)

    def _assessed(self, saved: Saved) -> Assessment:
        current = self.consultation.assessment
        prior = current.knowledge.priors.get(saved.prior, current.prior)
        return Assessment(current.knowledge, prior, readable(current.knowledge, saved.answers))

    def _summary(self, saved: Saved) -> str:
        known = {name: value for name, value in saved.answers.items() if value != "unknown"}
        who = [f"age {known.get('age', 'unknown')}", known.get("sex")]
        return ", ".join(filter(None, [_when(saved.started_at), *who, f"{len(known)} answered"]))


def describe_details(details: dict[str, str]) -> str:
    """Put what was typed while keeping a case into words."""
    shown = (name for name in ("diagnosis", "confirmed_by", "reference", "note") if name in details)
    return make_printable("; ".join(f"{name.replace('_', ' ')} {details[name]}" for name in shown))


def _when(time: str) -> str:
    then = datetime.fromisoformat(time).astimezone()
    minutes = int((datetime.now().astimezone() - then).total_seconds() // 60)
    ago = (
        f"{minutes} min"
        if minutes < 120
        else f"{minutes // 60} h"
        if minutes < 2880
        else f"{minutes // 1440} days"
    )
    return f"{then:%d %b %H:%M} ({ago} ago)"
