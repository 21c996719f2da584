"""Fits the frequency tables to their evidence, and measures the result."""
