"""A typed model of the YAML in knowledge/, and its strict loader."""
