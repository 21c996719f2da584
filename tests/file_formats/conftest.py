from tests.cohorts.conftest import audited, cases

__all__ = ["audited", "cases"]
