"""No edit of the knowledge, no keys and no table bring on an internal error."""

import io
import re
import shutil

from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from microstroke.files import find_shipped
from microstroke.terminal.bedside import Bedside
from microstroke.terminal.full_terminal import FullTerminal
from microstroke.terminal.keyboard import END_OF_INPUT, RESIZED, Keyboard
from microstroke.workspace.patients import start_consultation
from tests.helpers import assessed

SLOW = settings(max_examples=settings().max_examples // 4)
TOKEN = re.compile(r"#.*|([\w.|-]+|\{[^{}]*\}|\[[^\[\]]*\])")
SHIPPED = find_shipped("knowledge")
PATIENT = (
    "age=60 sex=f bp=190/100 headache=yes af=no smoking=no diabetes=no nihss=9 imaging=no_bleed"
)


@settings(max_examples=settings().max_examples // 10)
@given(
    st.sampled_from(sorted(str(path.relative_to(SHIPPED)) for path in SHIPPED.rglob("*.yaml"))),
    st.randoms(use_true_random=True),
    st.sampled_from(
        ["0", "-1", "1e9", "[]", "{}", "yes", "age", "headache", "imaging", "glucose", '""', "x"]
    ),
)
def test_an_edit_of_the_knowledge_is_refused_by_check_or_works_everywhere(
    run, tmp_path, file, random, new
):
    shutil.copytree(find_shipped("knowledge"), tmp_path / "mine", dirs_exist_ok=True)
    text = (tmp_path / "mine" / file).read_text("utf-8")
    start, end = random.choice([match.span() for match in TOKEN.finditer(text) if match[1]])
    (tmp_path / "mine" / file).write_text(text[:start] + new + text[end:], "utf-8")
    checked = run("knowledge check --knowledge mine")
    assert checked.code in (0, 2), (checked.err, text[start - 60 : end])
    cases = find_shipped("registry") / "invented-cases.csv"
    commands = [
        f"diagnose {PATIENT}",
        f"risk {PATIENT} cvd=no bp_treatment=no",
        f"audit {cases}",
        "score rosier",
        "knowledge show",
    ]
    for command in [] if checked.code else commands:
        result = run(f"{command} --knowledge mine")
        assert result.code in (0, 2), (command, result.err, text[start - 60 : end])


KEYS = st.sampled_from(
    [
        *"ynfm123456beipwsr?qc /x\r\x7f",
        *(f"{key}\r" for key in "ynu123beipwsr?qc"),
        RESIZED,
        "99 mg\r",
        "30 mg\r",
        "180/110\r",
        "72\r",
        "3h\r",
        "no\r",
    ]
)


@SLOW
@given(st.lists(KEYS, max_size=40), st.integers(20, 120), st.integers(5, 40))
def test_any_keys_in_any_window_end_with_a_note(keys, width, height):
    screen = io.StringIO()
    console = Console(file=screen, width=width, height=height, force_terminal=True, markup=False)
    pending = [[key] if key == RESIZED else list(key) for key in keys]
    keyboard = Keyboard(lambda seconds: pending.pop(0) if pending else [END_OF_INPUT])
    Bedside(start_consultation(assessed("")), FullTerminal(console, keyboard)).consult(True)
    assert "Decision support" in " ".join(screen.getvalue().split())


CELLS = st.sampled_from(
    [
        ["0", "1"],
        ["a", "b", "c", ""],
        ["", "", "5"],
        ["1e14", "-3", "0.5"],
        ["150/90", "x"],
        ["-9", "1", "2", "3"],
    ]
)


@SLOW
@given(
    st.lists(CELLS, min_size=1, max_size=3), st.integers(20, 70), st.randoms(use_true_random=True),
    st.sampled_from(["logistic", "bayes", "tree", "knn", "svm", "mlp"]),
    st.sampled_from(["", "--balance smote", "--balance undersample --tune", "--select chi-square", "--patient id --rules", "--complete-rows"]),
)  # fmt: skip
def test_any_small_cohort(run, write, columns, rows, random, model, options):
    lines = [["id", "y", *(f"c{n}" for n in range(len(columns)))]]
    lines += [
        [str(random.randrange(60)), *map(random.choice, ["01", *columns])] for _ in range(rows)
    ]
    file = write("t.csv", "\n".join(map(",".join, lines)))
    result = run(f"study --target y --folds 2 --json --models {model} {options}", file)
    assert result.code in (0, 2), result.err
