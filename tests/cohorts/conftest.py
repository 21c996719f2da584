import pytest

from microstroke import InputError, audit
from microstroke.cohorts.draft import draft_profile
from microstroke.file_formats import stata_spss, stata_spss_loader
from microstroke.file_formats.table_file import TableFile
from tests.helpers import read_back

LARGEST_DRAFTED = 20_000  # bytes


@pytest.fixture
def loader_in_process(monkeypatch):
    """Spares each sound Stata or SPSS file a process of its own."""
    monkeypatch.setattr(stata_spss, "load_apart", stata_spss_loader.load)


def describe(result):
    """Returns all that was read, but not the profile's name."""
    table = result.table
    columns = [(use.gives, use.left_out) for use in table.reading.columns]
    return read_back(result), table.faults.rows(), table.flow.reasons(), table.notes, columns


def check_draft(path, write, **options):
    """Checks that a table's unedited draft reads it as no profile does, or stops as well."""
    try:
        file = TableFile(path, options.get("sheet"))
        draft = draft_profile(file, options["knowledge"].questionnaire)
    except InputError:
        draft = "findings: {}\ndrafted: yes"  # the file cannot even be opened
    outcomes = []
    for profile in (None, write("draft.yaml", draft)):
        try:
            outcomes.append(describe(audit(path, profile=profile, **options)))
        except InputError:
            outcomes.append("stopped")
    assert outcomes[0] == outcomes[1], draft


@pytest.fixture
def audited(write, knowledge):
    """Audits a table, given as text or bytes, and a profile given as text.

    A test's first small table without a profile is also a sample for `check_draft`.
    """
    drafted = []

    def audited(table, profile=None, **options):
        options.setdefault("knowledge", knowledge)
        path = write("table", table)
        if profile and ":" in profile:
            profile = write("profile.yaml", profile)
        if not (profile or drafted) and len(table) <= LARGEST_DRAFTED:
            drafted.append(path)
            check_draft(path, write, **options)
        return audit(path, profile=profile, **options)

    return audited


@pytest.fixture
def cases(audited):
    """Returns the scored cases as id -> `diagnosis finding=value ...`."""

    def cases(*table_and_profile, **options):
        return {
            case: " ".join([label, *(f"{name}={value}" for name, value in sorted(found.items()))])
            for case, (label, found) in read_back(audited(*table_and_profile, **options)).items()
        }

    return cases
