"""What follows from one patient's record at one time: the odds, the pinned lines, the timers.

Nothing here asks a question, so `diagnose`, a chart and a consultation all share it.
"""
