"""Folds confirmed local cases into the tables, if that is shown to help."""
