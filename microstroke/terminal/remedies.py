"""Says which flag or command puts a fault right. The layers below name only the field at fault."""

REMEDIES = {
    # One patient
    "finding": "`microstroke knowledge show findings` lists the findings.",
    "bleed_excluded": "--bleed-excluded means imaging=no_bleed.",
    # Reading a table
    "sheet": "Choose with --sheet NAME; several as A,B, or all as '*'.",
    "profile": "--draft-profile writes a profile to edit, and --profile uses one.",
    "stata_spss": 'In the microstroke folder, run: pip install ".[stata-spss]"',
    # Audits and learning
    "learned": "`microstroke learn` counts them anew, and `learn --undo` sets them aside.",
    # The registry
    "case": "`microstroke registry list` lists the cases.",
    "registry": "`microstroke registry restore` brings a backup back.",
    # Restoring a backup
    "agree": "Answer y, or add --yes.",
    "restoring": "Let it end, or run `microstroke registry restore` again.",
}


def add_remedy(message: str, field: str) -> str:
    """Return a message, followed by what to type at a terminal if its field has a remedy."""
    if field not in REMEDIES:
        return message
    gap = "\n" if "\n" in message else " "
    full_stop = "" if message.endswith((".", "?")) or gap == "\n" else "."
    return f"{message}{full_stop}{gap}{REMEDIES[field]}"
