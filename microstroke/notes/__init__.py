"""Puts a patient into words: the note, the handover, the why page, the chart and the replay."""
