import ast
import shutil
import subprocess
import sys
import zipfile

import microstroke
from tests.conftest import ROOT

# A module imports only from its own layer and those below.
LAYERS = [
    {"errors", "files", "blocks", "document", "frozen"},
    {"file_formats"},
    {"knowledge"},
    {"inference", "settings", "case_file"},
    {"record"},
    {"patient", "lines", "cohorts"},
    {"consultation"},
    {"registry"},
    {"auditing", "notes"},
    {"result"},
    {"care", "learning", "risks", "studying"},
    {"workspace", "library", "whole_frame", "reports", "tutor"},
    {"terminal", "web"},
    {"pocket"},
    {"cli", "__init__", "__main__"},
]


def test_imports_point_downwards():
    level = {name: number for number, layer in enumerate(LAYERS) for name in layer}
    for path in (ROOT / "microstroke").rglob("*.py"):
        own = path.relative_to(ROOT / "microstroke").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            for alias in node.names if is_import else []:
                package, part, *_ = f"{getattr(node, 'module', '')}.{alias.name}.".lstrip(
                    "."
                ).split(".")
                if package == "microstroke" and part not in ("", "__version__"):
                    assert level[part] <= level[own], (path.name, part)


def test_the_consultation_loads_no_front_end_or_table_library():
    modules = (path.stem for path in (ROOT / "microstroke" / "consultation").glob("*.py"))
    program = "".join(f"import microstroke.consultation.{name}\n" for name in modules)
    program += "import sys; assert not {'rich', 'typer', 'polars', 'sqlite3'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_bedside_loads_no_table_library():
    program = "import sys\nfrom microstroke.cli import main\ntry: main()\nfinally: print(sorted({'polars', 'jinja2', 'pydantic', 'sklearn', 'microstroke.knowledge.risk', 'microstroke.knowledge.care'} & set(sys.modules)))"
    result = subprocess.run(
        [sys.executable, "-c", program], input="age=70\nfinish\ny\n", capture_output=True, text=True
    )
    assert "Kept as case" in result.stdout and result.stdout.endswith("[]\n")


def test_the_wheel_runs_from_any_folder_with_its_knowledge(tmp_path):
    from hatchling.builders.wheel import WheelBuilder

    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    program = "import sys; sys.path.insert(0, 'site'); import microstroke.cli as c; assert 'site' in c.__file__; c.main()"
    for command in (
        "registry import site/microstroke/shipped/registry/invented-cases.csv",
        "audit --report out.html --tripod",
    ):
        subprocess.run(
            [sys.executable, "-c", program, *command.split()], check=True, capture_output=True
        )
    assert "Confusion matrix" in (tmp_path / "out.html").read_text("utf-8")


def test_the_counted_and_fitted_figures_match_the_data(real_data):
    command = [sys.executable, "-m", "validation.fit", real_data, "--check"]
    assert subprocess.run(command, cwd=ROOT).returncode == 0


def test_version_and_shell_completion(run, monkeypatch):
    assert run("--version").out == f"microstroke {microstroke.__version__}\n"
    assert f"## {microstroke.__version__}" in (ROOT / "CHANGELOG.md").read_text("utf-8")
    monkeypatch.setenv("_MICROSTROKE_COMPLETE", "complete_bash")
    for words, expected in {
        "ri": "risk",
        "registry c": "confirm",
        "study --ba": "--balance",
    }.items():
        monkeypatch.setenv("COMP_WORDS", f"microstroke {words}")
        monkeypatch.setenv("COMP_CWORD", str(len(words.split())))
        assert run("").out.split() == [expected]


def test_no_command_opens_a_network_connection(tmp_path):
    shutil.copy(ROOT / "registry" / "invented-cases.csv", tmp_path / "c.csv")
    program = (
        "import os, sys\n"
        "sys.addaudithook(lambda event, _: event.startswith('socket.') and os._exit(99))\n"
        "from microstroke.cli import main\nmain()"
    )
    for command in ("age=70", "registry import c.csv", "audit --report r.html", "risk c.csv"):
        result = subprocess.run(
            [sys.executable, "-c", program, *command.split()], input=b"", capture_output=True
        )
        assert result.returncode == 0, command
