"""Defines what is read from a line. A saved consultation needs this without the reader."""

from microstroke.frozen import frozen


@frozen
class LineReply:
    """One reply that was read from a typed line. It holds none of the line's own words."""

    question: str
    reply: str
    words: str
    is_denial: bool = False
    needs_query: bool = False  # its time or unit is doubtful, or it is a child's age
    moment: str = ""  # of a time that needs no query
    is_onset: bool = False  # it is the time of a complaint, and was not called the last known well
    is_struck: bool = False
