"""What the command writes."""

import gzip
import json
import shutil

import pytest

from microstroke.pocket.downloads import WHEELS
from microstroke.pocket.hospital import gather_hospital
from tests.conftest import ROOT


def read_site(folder):
    files = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    return {name: path.read_bytes() for name, path in files.items()}


def learn(run):
    assert run("registry import", ROOT / "registry" / "invented-cases.csv").code == 0
    assert (learned := run("learn --yes")).code == 0, learned.err


def edit_counts(home, change):
    path = home / "learned" / "1.json"
    counts = json.loads(path.read_bytes())
    counts["types"] = dict.fromkeys(counts["types"], 100)
    counts["tables"] = {"vomiting": dict.fromkeys(counts["tables"]["vomiting"], 50)}
    change(counts["tables"]["vomiting"])
    path.write_text(json.dumps(counts))


def test_the_site_is_small_carries_its_licenses_and_holds_no_case(downloads, run, home, tmp_path):
    assert run("pocket clean").code == 0
    learn(run)
    run("age=71 --label Resus", stdin="pending\n")
    written = run("pocket used")
    assert "learned tables are left out" in written.out
    site = read_site(tmp_path / "used")
    assert site == read_site(tmp_path / "clean")
    assert sum(map(len, site.values())) <= 22e6
    licenses = site["licenses.txt"].decode()
    assert "Mozilla Public License Version 2.0" in licenses and "PSF LICENSE" in licenses
    assert all("===== {}-{}.dist-info".format(*name.split("-")) in licenses for name in WHEELS)
    own = json.loads(gzip.decompress(site["python/microstroke.bin"]).partition(b"\n")[0])
    assert not [name for name in own if name.endswith((".csv", ".cases", ".sqlite"))]


def test_learned_tables_go_along_only_if_no_row_could_show_one_case(run, home):
    learn(run)
    edit_counts(home, lambda cells: None)
    hospital = gather_hospital(None, None, None)
    assert hospital.knowledge.learned == 1
    assert [name for name in hospital.files if "learned" in name] == ["data/learned/1.json"]

    edit_counts(home, lambda cells: cells.update({cell: 1 for cell in cells if "/sah/" in cell}))
    hospital = gather_hospital(None, None, None)
    assert hospital.withholds_learned and not hospital.knowledge.learned
    assert not [name for name in hospital.files if "learned" in name]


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
