"""Output files: checked before any work is done, and never overwritten unasked."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from microstroke.errors import InputError

Force = Annotated[bool, typer.Option("--force", help="Overwrite output files that exist.")]


def csv_option(text: str) -> Any:
    def check(path: Path | None) -> Path | None:
        if path and path.suffix.lower() in (".xlsx", ".xls", ".json", ".jsonl", ".html"):
            raise InputError(f"{path}: this is written as CSV, so end its name in .csv")
        return path

    return typer.Option(metavar="OUT.csv", help=text, callback=check)


def agreed(question: str) -> bool:
    """Anything but yes is no, and so is the end of input."""
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline(100).strip().lower() in ("y", "yes")


def check_outputs(
    outputs: list[Path | None], inputs: list[Path | None], force: bool, may_ask: bool
) -> None:
    taken = [path.resolve() for path in inputs if path]
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise InputError(f"{path} is also read or written by this command; choose another name")
        taken.append(path.resolve())
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: its folder does not exist")
        if path.exists() and not path.is_file():
            raise InputError(f"cannot write {path}: it is not an ordinary file")
        in_the_way = path.exists() and path.stat().st_size and not force
        asks = may_ask and sys.stdin.isatty()
        if in_the_way and not (asks and agreed(f"{path} exists. Overwrite it?")):
            raise InputError(f"{path} exists; choose another name, or add --force")
