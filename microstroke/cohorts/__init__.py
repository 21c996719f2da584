"""Reads an outside table as cases.

`opening` finds the sheet and its `profile`, which `guessing` supplies if none is given.
`layout_builder` lays that profile over the sheet's header, as a `layout`. `case_table` then takes
the columns in (`intake`), finds which rows make a case (`grouping`), and reads findings, diagnoses
and times. `flow` accounts for every row, and `reading` for every column and value.
"""
