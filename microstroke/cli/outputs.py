"""Checks output files before any work is done, and asks before anything is destroyed."""

import os
import signal
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from microstroke.errors import InputError
from microstroke.files import explain_write_errors, follow_links, list_own_files, refuse_own_file

Force = Annotated[bool, typer.Option("--force", help="Overwrite output files that exist.")]
LONGEST_REPLY = 1_000


def make_csv_option(text: str) -> Any:
    """Return an option for a CSV file to write, which refuses the name of another format."""

    def check(path: Path | None) -> Path | None:
        if path and path.suffix.lower() in (".xlsx", ".xls", ".json", ".jsonl", ".html"):
            raise InputError(f"{path}: this is written as CSV, so end its name in .csv")
        return path

    return typer.Option(metavar="OUT.csv", help=text, callback=check)


def ask_line(question: str) -> str:
    """Ask on standard error and return the reply, which is empty at the end of input."""
    if sys.platform != "win32":
        signal.siginterrupt(signal.SIGINT, True)  # loading polars makes a read deaf to Ctrl-C
    sys.stdout.flush()
    print(f"{question} ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline(LONGEST_REPLY).strip()


def ask_to_agree(question: str) -> bool:
    """Ask for a yes. Anything else is no, and so is the end of input."""
    return ask_line(f"{question} [y/N]").lower() in ("y", "yes")


def check_outputs(
    outputs: list[Path | None], inputs: list[Path | None], force: bool, may_ask: bool
) -> None:
    """Refuse outputs that cannot be written, or that would replace something unasked."""
    taken = [follow_links(path) for path in inputs if path]
    for path in filter(None, outputs):
        refuse_own_file(path)
        if follow_links(path) in taken:
            raise InputError(f"{path} is also read or written by this command; choose another name")
        taken.append(follow_links(path))
        if _has_content(path) and not force:
            asks = may_ask and sys.stdin.isatty()
            if not (asks and ask_to_agree(f"{path} exists. Overwrite it?")):
                raise InputError(f"{path} exists; choose another name, or add --force")


def check_standard_output() -> None:
    """Refuse to print if the shell has pointed standard output at the data folder's own files."""
    with suppress(OSError):
        output = os.fstat(sys.stdout.fileno())
        if stat.S_ISREG(output.st_mode):
            for path in list_own_files():
                if os.path.samestat(output, path.stat()):
                    raise InputError(
                        f"cannot print to {path}: microstroke keeps its own data there"
                    )


def _has_content(path: Path) -> bool:
    with explain_write_errors(path):
        try:
            status = path.stat()
        except FileNotFoundError:
            if not follow_links(path).parent.is_dir():
                raise InputError(f"cannot write {path}: its folder does not exist") from None
            return False
    if not stat.S_ISREG(status.st_mode):
        raise InputError(f"cannot write {path}: it is not an ordinary file")
    return status.st_size > 0
