"""Text is read as it was saved."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from microstroke import InputError
from microstroke.files import decode

WORDS = ["≥90", "≤4", "±", "é", "Søren", "“ok”", "€", "37°C", "\x1b[2J é", "脳梗塞", "😀", ""]
DECLARATIONS = ['<?xml version="1.0" encoding="koi8-r"?>', '<meta charset="koi8-r">']


@settings(derandomize=True, database=None, deadline=None)
@given(st.text().filter(lambda text: not text.startswith("\ufeff")))
def test_valid_utf_8_is_utf_8(text):
    assert decode(text.encode(), "file") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("word", WORDS)
def test_a_byte_order_mark_names_the_encoding(word, encoding):
    assert decode(f"\ufeff{word}\n".encode(encoding), "file") == f"{word}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("start", ["", "plain\n" * 200_000, *DECLARATIONS], ids=range(4))
def test_one_character_decides_wherever_it_stands_and_whatever_the_text_claims(start, encoding):
    for word in WORDS[2:9]:
        assert decode((start + word).encode(encoding), "file").removeprefix(start) == word


@pytest.mark.parametrize("start", ["", *DECLARATIONS])
def test_other_bytes_are_refused_and_never_guessed_at(start):
    for content in (bytes(range(256)), "脳梗塞、です。".encode("shift-jis")):
        with pytest.raises(InputError, match="file: not text in UTF-8, UTF-16 or Windows-1252"):
            decode(start.encode() + content, "file")


def test_a_sign_in_a_table_survives_an_import_an_export_and_another_import(run, write, home):
    run("registry import", write("cases.csv", "id,age,diagnosis\na,≥90,embolus\n"))
    run("registry amend a --note ≤4"), run("registry export out.csv")
    (home / "registry.sqlite").unlink(), (home / "microstroke.used").unlink()
    assert run("registry import out.csv").code == 0
    case = run("registry show a --json").json
    assert (case["answers"], case["note"]) == ({"age": "90"}, "≤4")


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_gets_one_message(run, write, content):
    write("case.yaml", content)
    assert run("diagnose case.yaml").err == "Error: case.yaml: is empty\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_edited_by_hand_are_read_as_they_were_saved(run, home, encoding):
    home.mkdir()
    (home / "settings.yaml").write_text("# Søren's\r\nprior: 'south-asia'\r\n", encoding)
    assert run("diagnose --json").json["prior"] == "south-asia"
