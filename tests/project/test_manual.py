"""Keeps the manual true: its examples run, its links hold, and its names and lists are the program's."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT

REFERENCE = ROOT / "docs" / "reference.md"
CHANGELOG = ROOT / "CHANGELOG.md"
PAGES = sorted(page for folder in (".", "docs", "registry") for page in ROOT.glob(f"{folder}/*.md"))
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def read_all(*patterns):
    return "\n".join(path.read_text("utf-8") for each in patterns for path in ROOT.glob(each))


def read_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def list_anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_the_examples_run(run, page, tmp_path):
    """Examples are the `console` and `python` blocks; a line after a command is part of its output."""
    shutil.copytree(ROOT / "registry", tmp_path / "registry")
    for block in read_blocks(page, "console"):
        for example in block.split("$ microstroke ")[1:]:
            command, *expected = example.splitlines()
            result = run("", *shlex.split(command, comments=True))
            assert result.code == 0, (command, result.err)
            assert all(line in result.out for line in expected), result.out
    for block in read_blocks(page, "python"):
        exec(block, {})


@each_page
def test_the_links_and_their_anchors_hold(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in list_anchors(target), (file, anchor)


def test_the_pages_that_the_code_and_the_yaml_name_exist():
    text = read_all("microstroke/**/*.py", "knowledge/**/*.yaml", "validation/*.yaml")
    named = set(re.findall(r"docs/[\w-]+\.md", text))
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_first_consultation_ends_in_its_note(run, write):
    page = ROOT / "docs" / "bedside.md"
    walk = page.read_text("utf-8").split("\n## ")[1]
    typed = [line.split("|")[2] for line in walk.splitlines() if line.startswith("| ")]
    bed, *replies = re.findall(r"`(.*?)`", "".join(typed))
    site = write("site.yaml", read_blocks(page, "yaml")[0].replace("glucose_unit", "# "))
    result = run("--label", bed, "--site", site, stdin="\n".join([*replies, "q", "n", ""]))
    note = result.out.split("STROKE ASSESSMENT")[1]
    for fact in ("78-year-old woman", "glucose 6.2", "apixaban", "5 h ago", "Example University"):
        assert fact in note


def test_every_name_and_option_in_the_manual_is_in_the_program():
    program = read_all("microstroke/**/*.py", "knowledge/**/*.yaml", "registry/**/*.yaml")
    program += REFERENCE.read_text("utf-8")
    known = set(re.findall(r"\w+", program))
    for page in set(PAGES) - {CHANGELOG}:
        names = re.findall(
            r"`(?:--([a-z-]+)|([a-z]+(?:_[a-z0-9]+)+))[ =:`]", page.read_text("utf-8")
        )
        names = {option.replace("-", "_") or name for option, name in names}
        assert names - known - {"install_completion"} == set(), page.name


def test_the_reference_is_current():
    command = [sys.executable, "-X", "utf8", ROOT / "docs" / "write_reference.py"]
    written = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    assert REFERENCE.read_text("utf-8") == written, (
        "run: python docs/write_reference.py > docs/reference.md"
    )
