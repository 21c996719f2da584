"""Lessons and practice cases. Nothing here affects a calculation."""
