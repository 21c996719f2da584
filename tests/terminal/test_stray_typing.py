"""Typing that was meant for another prompt changes nothing, at any prompt and at any pace."""

import io
import shutil
from datetime import timedelta
from random import Random

import pytest
from rich.console import Console

from microstroke.consultation.keys import COMMANDS, LIST_ENDINGS
from microstroke.knowledge.routine import TICK_KEYS
from microstroke.terminal.full_terminal import FullTerminal
from microstroke.terminal.keyboard import END_OF_INPUT, RESIZED, Keyboard
from microstroke.terminal.round import make_round
from microstroke.workspace.cases import Round
from tests.conftest import ROOT

STRAYS = {
    "time": ["10h", "12h", "3h", "14:10", "2pm", "45 min", "yesterday 22:00", "noon", "1h10"],
    "pressure": ["160/90", "198/92", "120/80"],
    "age": ["72f", "65 male", "80F", "f72"],
    "glucose": ["6.8", "5.5mmol", "110 mg"],
    "word": ["nausea", "not today", "yawning", "no idea", "worst ever", "bad", "quiet", "confusing",
             "nystagmus", "some", "ED 7", "n+v", "no bleeding"],
}  # fmt: skip
# An invented patient. Each reply has the kinds of stray that would be a whole answer in its place.
CONSULTATION = [
    ("1", ""), ("70m", "time"), ("6.2", "glucose"), ("2", ""), ("164/92", "pressure"), ("1", ""),
    ("12359rn", ""), ("0n", ""), ("0", ""), ("1n", ""), ("78f", "age glucose"), ("12n", ""), ("2", ""),
    ("5h", "time"), ("e", ""), ("carotid_bruit", ""), ("n", ""), ("q", ""), ("y", ""), ("2", ""), ("1", ""),
]  # fmt: skip


def add_strays(replies, random):
    """Return the keys of some replies, each after a line that was meant for another prompt."""
    lines = []
    for reply, fitting in replies:
        kind = random.choice([kind for kind in STRAYS if kind not in fitting])
        lines += [random.choice(STRAYS[kind]), reply]
    return "".join(f"{line}\r" for line in lines)


def break_up(keys, random):
    """Cut keys into single ones, bursts and pastes."""
    while keys:
        length = random.choice([1, 1, 2, 3, 40])
        yield keys[:length]
        keys = keys[length:]


def read_note(output):
    return output.partition("Note for the chart")[2].partition("Is this a real patient")[0]


def test_stray_lines_at_any_pace_leave_the_note_and_the_kept_case_as_they_were(watch, run, home):
    clean = watch("", "".join(f"{reply}\r" for reply, _ in CONSULTATION), "clean\r\r")[-1]
    for seed in range(6):
        random, steps = Random(seed), []
        (home / "settings.yaml").unlink()
        for keys in break_up(add_strays(CONSULTATION, random), random):
            # A step without keys is a pause long enough for the screen to be drawn again.
            steps += [keys, timedelta()] if random.random() < 0.2 else [keys]
        strayed = watch("", *steps, f"strayed{seed}\r\r")[-1]
        assert "BP 164/92" in read_note(clean) and read_note(strayed) == read_note(clean)
        kept = run(f"registry show strayed{seed} --json").json
        assert (kept["diagnosis"], kept["confirmed_by"]) == ("embolus", "ct")


@pytest.mark.parametrize("seed", range(4))
def test_stray_lines_store_no_diagnosis_in_the_round(run, write, knowledge, seed):
    run("registry import", write("cases.csv", "id,age,diagnosis\na,70,\nb,71,\n"))
    random, replies = Random(seed), [(key, "") for key in "41ysq"]
    pending = [
        [*keys, *random.choice([[], [RESIZED]])]
        for keys in break_up(add_strays(replies, random), random)
    ]
    keyboard = Keyboard(lambda seconds: pending.pop(0) if pending else [END_OF_INPUT])
    terminal = FullTerminal(Console(file=io.StringIO(), force_terminal=True), keyboard)
    make_round(Round(), knowledge, terminal)
    first, second = (run(f"registry show {case} --json").json for case in "ab")
    assert (first["diagnosis"], first["confirmed_by"], second["diagnosis"]) == ("ich", "ct", None)


def test_a_pressure_typed_past_the_query_of_the_unit_is_no_answer_to_it(watch):
    *_, screen, output = watch("imaging=pending hours_since_last_well=2", "6.8\r198/92\r")
    assert "in which unit?" in screen and "'198/92' is not accepted" in screen
    assert "98/92" not in read_note(output) and "mg/dL" not in read_note(output)


def test_no_ticks_letter_is_also_a_command_or_an_answer(knowledge):
    screens = knowledge.routine.screens.values()
    letters = [key for screen in screens for key in screen.ticks if key.isalpha()]
    assert set(letters) <= set(TICK_KEYS)
    assert set(TICK_KEYS).isdisjoint([*COMMANDS, *LIST_ENDINGS, *"ycdfm"])


def test_a_hospitals_tick_under_a_letter_that_means_something_else_gets_a_free_key(run, tmp_path):
    folder = shutil.copytree(ROOT / "knowledge", tmp_path / "ours")
    routine = folder / "consultation.yaml"
    routine.write_text(routine.read_text().replace("j: {pupils_abnormal", "u: {pupils_abnormal"))
    assert "a[ ] pupils abnormal" in run("--label 7 --knowledge", folder, stdin="e\nsigns\n").out
