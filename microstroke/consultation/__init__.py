"""One consultation beneath every front end: a `State`, `apply` to change it, `view` to show it.

Nothing here reads, writes or draws.
"""
