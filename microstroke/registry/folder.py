"""Keeps the data folder private and tidy, and tells microstroke's files there from the user's."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from microstroke.errors import InputError
from microstroke.files import (
    CLAIM,
    OWN_NAMES,
    SCRATCH_NAME,
    create_private,
    find_data_folder,
    list_own_files,
    sweep_scratch,
)

GROUP_AND_OTHERS = 0o077
LEFT_BY_DESKTOPS = (".DS_Store", "Thumbs.db", "desktop.ini")


def tidy_data_folder() -> None:
    """Close microstroke's files to other users, and remove what killed processes left behind.

    What cannot be changed, as on a read-only disk, is left as it is.
    """
    home = find_data_folder()
    sweep_scratch(home)
    for path in list_own_files():
        _make_private(path)
    if is_ours_alone():
        _make_private(home)


def is_ours_alone() -> bool:
    """Say whether the data folder is microstroke's, and not one that also serves other purposes.

    It is if it holds nothing else, or held nothing else when cases were stored in it.
    """
    home = find_data_folder()
    try:
        if home.stat().st_mode & stat.S_ISVTX:  # a folder for everyone, such as /tmp
            return False
        if not os.environ.get("MICROSTROKE_HOME") or (home / CLAIM).exists():
            return True
        return all(
            path.name in (*OWN_NAMES, *LEFT_BY_DESKTOPS) or SCRATCH_NAME.fullmatch(path.name)
            for path in home.iterdir()
        )
    except OSError:
        return False


def claim_data_folder() -> None:
    """Record that the folder is microstroke's alone, if it is, so that later files count too."""
    if is_ours_alone():
        with suppress(InputError):
            create_private(find_data_folder() / CLAIM)


def _make_private(path: Path) -> None:
    with suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & GROUP_AND_OTHERS and os.name == "posix":
            path.chmod(mode & ~GROUP_AND_OTHERS)
