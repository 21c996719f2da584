"""A knowledge folder and profiles as version 0.1.0 shipped them. Never regenerate version-1/."""

from pathlib import Path

import pytest

VERSION_1 = Path(__file__).with_name("version-1")
PROFILES = sorted(Path(__file__).parents[1].glob("cohorts/version-1/*.yaml"))
OLD = ("--knowledge", VERSION_1)


def test_a_folder_copied_from_version_1_gives_the_odds_that_it_gave(run):
    assert run("knowledge check", *OLD).code == 0
    result = run("diagnose age=76 af=yes aphasia=yes bp=150/85 --json", *OLD).json
    assert result["probabilities"]["embolus"] == pytest.approx(0.75748237)


def test_its_consultation_asks_single_questions_and_ends_in_a_note(run):
    text = run("", *OLD, stdin="\npending\nthunderclap=yes\n" + "\n" * 12).out
    assert "Level of consciousness" in text
    assert all(w in text.partition("Note for")[2] for w in ("WARNING", "A bleed is not excluded"))


@pytest.mark.parametrize(
    "command", ["score nihss --json", "tutor sah", "knowledge show", "risk age=60 --json"]
)
def test_every_other_command_reads_it(run, command):
    assert run(command, *OLD).code == 0


@pytest.mark.parametrize("profile", PROFILES, ids=lambda path: path.stem)
def test_a_profile_of_version_1_still_loads(run, write, profile):
    """The profile is read before the table, so only the table's columns can be at fault."""
    message = run("audit", write("other.csv", "a,b\n1,2\n"), "--profile", profile).err
    assert "the table has no" in message
