"""Says which flag or command puts a fault right. The layers below name only the field at fault."""

QUERIES = "--queries OUT.xlsx imports the other rows, and lists these for the hospital."
SETTLING = (
    "--amend ID takes it as a correction, --keep ID passes it over, and --add ID makes it a case "
    f"of its own. {QUERIES}"
)
REMEDIES = {
    # One patient
    "finding": "`microstroke knowledge show findings` lists the findings.",
    "bleed_excluded": "--bleed-excluded means imaging=no_bleed.",
    "site": "`microstroke knowledge site FILE` checks and installs one.",
    "consultation_file": "Restore a backup to mend it, or remove the file.",
    # The page
    "web": 'In the microstroke folder, run: pip install ".[web]"',
    "port": "--port chooses another.",
    # Reading a table
    "sheet": "Choose with --sheet NAME; several as A,B, or all as '*'.",
    "profile": "--draft-profile writes a profile to edit, and --profile uses one.",
    "date_order": "Say which with --date-order dmy, mdy or ymd.",
    "stata_spss": 'In the microstroke folder, run: pip install ".[stata-spss]"',
    # Audits and learning
    "edits": "`microstroke knowledge check --knowledge DIR` says where.",
    "learned": "`microstroke learn` counts them anew, and `learn --undo` sets them aside.",
    "no_learned": "--no-learned scores them.",
    "by": "--by takes a column, a finding, `site`, `month`, `quarter` or `year`.",
    "admitted": "A file needs a column named `admitted`, or `admitted: COLUMN` in its profile. "
    "Cases in the registry gain their dates when that file is imported again.",
    "sites": "A file needs a column named `site`, or `site: COLUMN` in its profile. Cases in the "
    "registry gain a site when their file is imported again with --site NAME.",
    "require": "Write --require in quotes, as in 'bleed_auc>=0.9' or 'accuracy.low>0.5'.",
    "figure": "--details lists every figure by its name for --require.",
    "strict": "With --strict, any fault is an error.",
    "reading": "--reading shows how far the file was understood.",
    "only_times": "--care audits its times. For the odds, --draft-profile drafts a profile.",
    "times": "Name a file's columns so, or map them under `times` in a --profile. At the bedside, "
    "`t` stamps them.",
    # Importing a table
    "faults": "--queries OUT.xlsx imports the good rows, and lists all of these for the hospital.",
    "repeats": f"If a repeated id on another day is a further stroke, add --add ID. {QUERIES}",
    "conflicts": "Settle each with --amend ID (the file is right) or --keep ID, or all with "
    f"--conflicts amend or keep. {QUERIES}",
    "other_case": f"A row that may be another patient or stroke is settled by its id: {SETTLING}",
    "no_id": f"Nothing is amended by a row's number. Ask for a column of ids, or say: {SETTLING}",
    "no_day": "Ask for the day of admission, or give the right stroke its diagnosis with "
    f"`registry confirm`. --conflicts skip imports the other rows. {QUERIES}",
    "no_site": "They may be two hospitals' patients, as one side has no site. Import each "
    f"hospital's file with its --site NAME, first the one that is here already, or say: {SETTLING}",
    "twin_sites": "If either name was a mistake, give the right --site, after `registry undo` if "
    "need be. If they are two hospitals, add --separate-sites.",
    "which_site": "Say whose this one is with --site NAME.",
    "site_column": "If that column is no hospital, add --ignore-site-column. If the hospital has a "
    "new name, use `registry site rename OLD NEW`. "
    "To go by the column, give --afresh and no --site.",
    "remembered": "Edit that profile or give another with --profile; --afresh uses none.",
    "linked": "If they were linked by mistake, `registry undo` parts them.",
    "two_diagnoses": "Give both the right one with `registry confirm`, and link them then.",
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
