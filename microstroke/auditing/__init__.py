"""The control unit: replays cases in batch and measures the system against the truth."""
