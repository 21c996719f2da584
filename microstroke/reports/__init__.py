"""Writes HTML reports, and words the figures that they share with the terminal."""
