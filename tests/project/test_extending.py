"""A newcomer adds a finding, a rule, a step, a score and a profile, as docs/knowledge.md shows."""

import re
from pathlib import Path
from textwrap import indent

from tests.conftest import ROOT
from tests.knowledge.folders import write_file

EXAMPLE = re.compile(r"```yaml\n# (\S+\.yaml), under `(\w+)`.*\n((?:.*\n)*?)```")


def test_the_manuals_examples_work_together_without_any_python(run, write):
    examples = EXAMPLE.findall((ROOT / "docs" / "knowledge.md").read_text("utf-8"))
    assert len(examples) == 5
    for file, key, text in examples:
        folder = write_file(Path("mine", file), f"{key}:\n{indent(text, '  ')}")
    mine = f"--knowledge {folder.name} --json"

    result = run(f"diagnose cocaine=yes headache=yes {mine}").json
    assert [warning["id"] for warning in result["warnings"]] == ["cocaine_with_headache"]
    assert result["contributions"]["cocaine"]["ich"] > 0
    steps = [step["id"] for step in result["advice"]]
    assert steps.index("check_heart_after_cocaine") < steps.index("urgent_imaging")
    assert run(f"score drug-bleed cocaine=yes age=40 {mine}").json["meaning"] == "suggests a bleed"

    write("ward.csv", "Kind,Drug,Years\n" + "B,J,60\nI,N,60\n" * 12)
    write(
        "ward.yaml",
        "diagnosis: {column: Kind, values: {B: ich, I: embolus}}\nfindings: {age: Years, cocaine: {column: Drug, values: {J: yes}}}",
    )
    assert (
        run(f"audit ward.csv --profile ward.yaml {mine}").json["figures"]["drug-bleed_auc"]["value"]
        == 1
    )
    compared = run("audit ward.csv --profile ward.yaml --json --against", folder).json
    assert compared["against"]["differences"]["bleed_auc"]["value"] == -0.5
