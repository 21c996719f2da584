"""Compares machine-learning models on any cohort table, in a way that cannot leak."""
