"""Compares machine-learning models on any cohort table, with guards against the usual leaks."""
