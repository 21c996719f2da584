from tests.registry.conftest import kept, stored, table

__all__ = ["kept", "stored", "table"]
