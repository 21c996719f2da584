"""Holds a typed model of the YAML in knowledge/, and loads it strictly."""
