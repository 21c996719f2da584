from functools import cache

import pytest
from typer.main import get_command

from microstroke import cli
from tests.helpers import as_csv, invented_rows

build_command = cache(lambda wanted, build=cli.build_app: get_command(build(wanted)))


@pytest.fixture(autouse=True)
def commands_are_built_once(monkeypatch):
    """Typer would inspect all of the registry's commands at each run, for a third of its time."""
    monkeypatch.setattr(cli, "build_app", build_command)


@pytest.fixture
def kept(run):
    """Goes through a consultation, keeps it, and returns the case's id."""

    def kept(answers, afterwards="\n\n\n"):
        typed = "\n".join([*answers.split(), "finish", "y", afterwards])
        return run("--prior harvard", stdin=typed).out.split("Kept as case ")[1].split(".")[0]

    return kept


@pytest.fixture
def table(knowledge, write):
    def table(count, name="cases.csv", seed=0):
        rows = [
            row | {"id": f"{seed}-{row['id']}"} for row in invented_rows(knowledge, count, seed)
        ]
        return write(name, as_csv(rows))

    return table


@pytest.fixture
def stored(run):
    return lambda: run("registry list --json --limit 100000").json["cases"]
