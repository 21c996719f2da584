"""The local registry: SQLite in the data folder."""
