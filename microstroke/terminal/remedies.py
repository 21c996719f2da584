"""Says which flag or command puts a fault right. The layers below name only the field at fault."""

REMEDIES = {
    # One patient
    "finding": "`microstroke knowledge show findings` lists the findings.",
    "bleed_excluded": "--bleed-excluded means imaging=no_bleed.",
    "site": "`microstroke knowledge site FILE` checks and installs one.",
    # The page
    "web": 'In the microstroke folder, run: pip install ".[web]"',
    "port": "--port chooses another.",
    # Reading a table
    "sheet": "Choose with --sheet NAME; several as A,B, or all as '*'.",
    "profile": "--draft-profile writes a profile to edit, and --profile uses one.",
    "stata_spss": 'In the microstroke folder, run: pip install ".[stata-spss]"',
    # Audits and learning
    "learned": "`microstroke learn` counts them anew, and `learn --undo` sets them aside.",
    "no_learned": "--no-learned scores them.",
    "by": "--by takes a column, a finding or `site`.",
    "require": "Write --require in quotes, as in 'bleed_auc>=0.9' or 'accuracy.low>0.5'.",
    "figure": "--details lists every figure by its name for --require.",
    "strict": "With --strict, any fault is an error.",
    "reading": "--reading shows how far the file was understood.",
    # Importing a table
    "faults": "`microstroke audit FILE --faults OUT.csv` writes them to a file.",
    "id_prefix": "If they are other patients, import with --id-prefix.",
    # The registry
    "case": "`microstroke registry list` lists the cases.",
    "confirmed_at": "--on takes the date.",
    "amendment": "Say what to change: finding=value, --reference or --note.",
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


def describe_doubt(doubt: str) -> str:
    """Word a doubt about a confirmed diagnosis, with the command that corrects it."""
    return f"Check this: {doubt} `registry confirm` corrects it."


def introduce_draft(command: str) -> str:
    """Return the comment that opens a drafted profile, which says how to use it."""
    return (
        "# A draft profile. Replace every EDIT, map the columns that you need, then run:\n"
        f"#   microstroke {command} FILE --profile THIS_FILE\n"
        "# `microstroke knowledge show findings` lists the findings and their values.\n"
    )
