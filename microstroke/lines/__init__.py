"""Reads a line that was typed, pasted or dictated, and proposes what it says as findings."""
