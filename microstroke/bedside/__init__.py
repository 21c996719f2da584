"""The consultation: its state, and the dialog that drives it."""
