"""Reads and writes tables in each format. Nothing here knows of stroke."""
