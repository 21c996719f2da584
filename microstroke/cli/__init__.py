"""The command line. Each command imports what it needs when it runs, so that all start quickly."""

import gc
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from microstroke import __version__
from microstroke.cli.exits import run_to_exit_code
from microstroke.cli.outputs import check_standard_output
from microstroke.errors import InputError
from microstroke.files import RESTORING, find_data_folder, tidy_data_folder

BEDSIDE_WAIT_SECONDS = 1.0
OWN_OPTIONS = ("--help", "-h", "--version", "--install-completion", "--show-completion")

# Each is a module here, holding a function of the same name or an `app` of subcommands.
SECTIONS = {
    "At the bedside": ("consult", "serve", "pocket", "diagnose", "score", "tutor"),
    "Cases and knowledge": ("registry", "audit", "learn", "knowledge"),
    "Future risk and research": ("risk", "study"),
}
COMMANDS = [name for names in SECTIONS.values() for name in names]


class _InSections(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, names in SECTIONS.items():
            with formatter.section(title):
                rows = [(f"{n:<9}", self.commands[n].get_short_help_str(200)) for n in names]
                formatter.write_dl(rows)


def build_app(wanted: str = "") -> typer.Typer:
    """Build the app. Typer inspects all that it is given, so a wanted command is added alone."""
    app = typer.Typer(
        cls=_InSections,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_start)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        module = import_module(f"microstroke.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command()(getattr(module, name))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"microstroke {__version__}")
        raise typer.Exit


def _start(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Bedside odds of stroke type in adults, with hemorrhage warnings.

    Without a command it starts a consultation. Not a certified medical device.
    """
    check_standard_output()
    _prepare_data_folder(context.invoked_subcommand)


def main() -> None:
    # Our matrices are small, and idle BLAS threads would spin on the cores that polars needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Polars would keep freed memory for a second, which is as long as a large audit takes.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "dirty_decay_ms:100,muzzy_decay_ms:0")
    # Windows would read a TZ such as Europe/Berlin as UTC, so its own zone is used.
    if sys.platform == "win32" and os.environ.pop("TZ", None):
        from microstroke.patient.clock import read_clock

        read_clock()
    gc.set_threshold(500_000)  # importing makes many objects and no garbage
    code = run_to_exit_code(_run_command)
    gc.freeze()  # spares the interpreter a last sweep over everything that was imported
    sys.exit(code)


def _run_command() -> None:
    arguments = _with_default_command(sys.argv[1:])
    completing = "_MICROSTROKE_COMPLETE" in os.environ
    build_app("" if completing else arguments[0])(arguments, prog_name="microstroke")


def _prepare_data_folder(command: str | None) -> None:
    """Put right what a crash or a copy left wrong. A failure here stops no command."""
    try:
        tidy_data_folder()
        if os.access(find_data_folder() / RESTORING, os.F_OK):
            from microstroke.workspace.backups import finish_restore

            finish_restore(BEDSIDE_WAIT_SECONDS if command in ("consult", "serve") else None)
    except InputError as error:
        print(f"Note: {error}", file=sys.stderr)


def _with_default_command(arguments: list[str]) -> list[str]:
    first = arguments[0] if arguments else "-"
    is_consultation = (first.startswith("-") or "=" in first) and first not in OWN_OPTIONS
    return ["consult", *arguments] if is_consultation else arguments
