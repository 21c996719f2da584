"""Names a stored case in one line."""

from datetime import datetime

from microstroke.errors import make_printable
from microstroke.knowledge.past_times import make_local
from microstroke.registry.case import Case
from microstroke.registry.fields import describe_diagnosis


def format_time(time: str) -> str:
    """Write a stored time in the computer's zone, as a list shows it."""
    return make_local(datetime.fromisoformat(time)).isoformat(" ")[: len("2027-01-31 14:30")]


def describe_case(case: Case) -> str:
    """Describe a case well enough to be sure that it is the right patient."""
    who = [
        case.reference,
        case.answers.get("age") and f"age {case.answers['age']}",
        case.answers.get("sex"),
    ]
    diagnosis = describe_diagnosis(case.diagnosis, case.confirmed_by)
    is_that_day = case.admitted in (None, case.recorded_at[:10])
    when = format_time(case.recorded_at) if is_that_day else f"admitted {case.admitted}"
    parts = [f"Case {case.id}", case.site, when, *who, diagnosis]
    return make_printable(", ".join(filter(None, parts)))
