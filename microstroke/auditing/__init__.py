"""Replays cases in batch, and measures the system against their diagnoses."""
