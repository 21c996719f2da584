from tests.cohorts.conftest import audited, cases, loader_in_process

__all__ = ["audited", "cases", "loader_in_process"]
