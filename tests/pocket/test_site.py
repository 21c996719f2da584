"""What the command writes."""

import gzip
import io
import json
import shutil

import numpy as np
import pytest

from microstroke.knowledge.cases import Cases
from microstroke.knowledge.stroke_types import LABEL_CODES
from microstroke.learning.counting import count_cases
from microstroke.learning.learned_tables import save_version
from microstroke.pocket.downloads import WHEELS
from microstroke.pocket.hospital import gather_hospital
from tests.conftest import ROOT


def read_site(folder):
    files = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    return {name: path.read_bytes() for name, path in files.items()}


def read_archive(content):
    index, _, rest = gzip.decompress(content).partition(b"\n")
    stream = io.BytesIO(rest)
    return {path: stream.read(size) for path, size in json.loads(index).items()}


def test_the_site_is_small_carries_its_licenses_and_holds_no_case(downloads, run, tmp_path):
    assert run("pocket clean").code == 0
    assert run("registry import", ROOT / "registry" / "invented-cases.csv").code == 0
    run("age=71 --label Resus", stdin="pending\n")
    assert run("pocket used").code == 0
    site = read_site(tmp_path / "used")
    assert site == read_site(tmp_path / "clean")
    assert sum(map(len, site.values())) <= 22e6
    licenses = site["licenses.txt"].decode()
    assert "Mozilla Public License Version 2.0" in licenses and "PSF LICENSE" in licenses
    assert all("===== {}-{}.dist-info".format(*name.split("-")) in licenses for name in WHEELS)
    assert not [path for path in read_archive(site["python/microstroke.bin"]) if ".csv" in path]


def test_learned_tables_go_along_without_fingerprints_or_a_row_that_shows_one_case(
    downloads, run, tmp_path, knowledge
):
    cases = Cases.repeating(knowledge.questionnaire.read([("age", "93"), ("smoking", "yes")]), 41)
    labels = np.array([LABEL_CODES["lacune"]] * 40 + [LABEL_CODES["sah"]], np.uint8)
    save_version(count_cases(knowledge, knowledge.prior(), cases, labels, 1), np.ones((3, 41)))
    written = run("pocket site")
    assert "+local.1" in written.out and "so 2 are left out" in written.out
    own = read_archive((tmp_path / "site" / "python" / "microstroke.bin").read_bytes())
    (path,) = (path for path in own if "/hospital/data/" in path)
    tables = json.loads(own[path])["tables"]
    counted = {cell: n for cells in tables.values() for cell, n in cells.items() if n}
    assert {cell.split("/")[1] for cell in counted} == {"lacune"}
    assert tables["age"]["/lacune/sum"] == 40 * 93


def test_the_remembered_prior_and_the_installed_site_file_go_along(run, write, knowledge):
    assert gather_hospital(None, None, None).prior_name is None
    run("knowledge prior", prior := list(knowledge.priors)[-1])
    run("knowledge site", write("site.yaml", "name: Süd  # ask Ann\n", "utf-16"))
    hospital = gather_hospital(None, None, None)
    assert hospital.prior_name == prior
    assert json.loads(hospital.files["data/site.yaml"]) == {"name": "Süd"}


def test_writing_again_replaces_only_the_sites_own_files(downloads, run, tmp_path):
    run("pocket site")
    first = read_site(site := tmp_path / "site")
    listed = json.loads(first["microstroke.json"])
    listed["files"] |= {name: {"stored": name} for name in ("python/old.bin", "../outside")}
    (site / "microstroke.json").write_text(json.dumps(listed))
    for name in ("python/old.bin", "web.config", "../outside"):
        (site / name).write_bytes(b"x")
    shutil.rmtree(site / "static")
    assert run("pocket site").code == 0
    assert read_site(site) == first | {"web.config": b"x"} and (tmp_path / "outside").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (".", "holds other files"),
        ("notes.txt", "cannot write notes.txt"),
        ("home", "keeps its own data there"),
        ("site --prior mars", "unknown prior"),
        ("site --site notes.txt", "notes.txt"),
        ("site --knowledge nowhere", "cannot read"),
    ],
)
def test_a_wrong_folder_or_input_is_refused_and_nothing_is_written(
    run, write, tmp_path, arguments, cause
):
    write("notes.txt", "mine")
    result = run(f"pocket {arguments}")
    assert result.code == 2 and cause in result.err
    assert read_site(tmp_path) == {"notes.txt": b"mine"}
