"""What a physician can do in a consultation. A front end turns keys or clicks into these."""

from dataclasses import field

from microstroke.consultation.state import Details
from microstroke.frozen import frozen


@frozen
class SetLabel:
    """Name the patient's bed or cubicle, or leave it empty."""

    label: str


@frozen
class Answer:
    """Reply to a question. An empty reply keeps what is known of it and skips the rest."""

    question: str
    reply: str


@frozen
class SetFinding:
    """Give any finding out of turn, by any of its names. A second pressure is a repeat."""

    name: str
    value: str


@frozen
class Clarify:
    """Choose one of the meanings of a doubtful reply, or none, to be asked again."""

    meaning: str


@frozen
class Tick:
    """Tick an item of a list. A second time it becomes "cannot tell", and a third blank again."""

    screen: str
    key: str


@frozen
class CloseList:
    """Leave a tick list. Its blank items are absent if that is said, and otherwise unknown."""

    screen: str
    rest_are_absent: bool


@frozen
class ScoreNihss:
    """Show the sheet of the NIHSS next."""


@frozen
class EnterScores:
    """Put scores on that sheet, by item, and go on to an item. Without one, the sheet is done."""

    scores: dict[str, str]
    place: str = ""


@frozen
class UseTimeline:
    """Open the timeline's menu, or take an item of it. An event is stamped now, or at `time`."""

    name: str = ""
    time: str = ""


@frozen
class TypeLine:
    """Have a line read and proposed, or with no text ask for one."""

    text: str = field(default="", repr=False)
    may_be_label: bool = False


@frozen
class TryAsLine:
    """Propose words that are no reply to their screen if they are a line, or else refuse them."""

    text: str = field(repr=False)
    refusal: str = field(repr=False)


@frozen
class Strike:
    """Strike statements from a line's proposal, by their questions, or restore them."""

    questions: tuple[str, ...]


@frozen
class Recast:
    """Count a proposal's changes as a correction instead of as new, or the other way round."""


@frozen
class Accept:
    """Enter what stands in a line's proposal, as one step."""


@frozen
class Back:
    """Take back the last answer, or leave an answer that is being revisited as it is."""


@frozen
class Revisit:
    """Ask for a finding or a tick list next, whether or not it has been answered."""

    name: str


@frozen
class GoOn:
    """Go back to the questions after finishing, and if wanted past the offer to stop."""

    asks_more: bool = False


@frozen
class UsePrior:
    """Use another prior for this patient."""

    name: str


@frozen
class Finish:
    """End the questions, so that the view holds the result and the note."""


@frozen
class SetDetails:
    """Note what has been typed so far for the registry."""

    details: Details


Action = (
    SetLabel
    | Answer
    | SetFinding
    | Clarify
    | Tick
    | CloseList
    | ScoreNihss
    | EnterScores
    | UseTimeline
    | TypeLine
    | TryAsLine
    | Strike
    | Recast
    | Accept
    | Back
    | Revisit
    | GoOn
    | UsePrior
    | Finish
    | SetDetails
)
