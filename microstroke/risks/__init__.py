"""Gives the risk of a future stroke by published equations, for one person or a table."""
