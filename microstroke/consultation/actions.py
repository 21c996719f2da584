"""What a physician can do in a consultation. A front end turns keys or clicks into these."""

from dataclasses import dataclass

from microstroke.consultation.state import Details, Topic


@dataclass(frozen=True)
class Answer:
    """Reply to a question. An empty reply keeps what is known of it and skips the rest."""

    question: str
    reply: str


@dataclass(frozen=True)
class SetFinding:
    """Give any finding out of turn, by any of its names, as in `finding=value`."""

    name: str
    value: str


@dataclass(frozen=True)
class Clarify:
    """Choose one of the meanings of a doubtful reply, or none, to be asked again."""

    meaning: str


@dataclass(frozen=True)
class Back:
    """Take back the last answer, or leave an answer that is being revisited as it is."""


@dataclass(frozen=True)
class Revisit:
    """Ask for a finding next, whether or not it has been answered."""

    name: str


@dataclass(frozen=True)
class GoOn:
    """Go on with more questions, after the offer to stop or after finishing."""

    topic: Topic


@dataclass(frozen=True)
class UsePrior:
    """Use another prior for this patient."""

    name: str


@dataclass(frozen=True)
class Finish:
    """End the questions, so that the view holds the result and the note."""


@dataclass(frozen=True)
class SetDetails:
    """Note what has been typed so far for the registry."""

    details: Details


Action = Answer | SetFinding | Clarify | Back | Revisit | GoOn | UsePrior | Finish | SetDetails
