"""Everything that is drawn or worded for a terminal. No inference happens here."""
