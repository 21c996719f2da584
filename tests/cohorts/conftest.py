import pytest

from microstroke import audit
from tests.helpers import read_back


@pytest.fixture
def audited(write):
    """Audits a table, given as text or bytes, and a profile given as text."""

    def audited(table, profile=None, **options):
        if profile and ":" in profile:
            profile = write("profile.yaml", profile)
        return audit(write("table", table), profile=profile, **options)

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
