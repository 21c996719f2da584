"""The hospital's own file. The hospital, its numbers and its protocol are invented."""

import pytest

SITE = """\
name: Example General
glucose_unit: mmol/L
stroke_center: {name: Example Stroke Unit, telephone: 0100 200 300}
thrombectomy_center: {name: Example University, telephone: 0100 555 010, travel_minutes: 45}
protocols:
  consider_thrombolysis: Follow protocol S4 [red].
"""
LARGE_VESSEL = "diagnose imaging=no_bleed hours_since_last_well=1 arm_weakness=yes aphasia=yes disabling_deficit=yes glucose=6mmol"


def test_the_site_names_whom_to_call_and_adds_its_own_words_as_its_own(run, write):
    assert run("knowledge site", write("site.yaml", SITE)).code == 0
    text = " ".join(run(LARGE_VESSEL).out.split())
    assert "Example University" in text and "0100 555 010" in text and "45 min" in text
    assert "Example General protocol: Follow protocol S4 [red]." in text
    assert "in mmol/L?" in run("imaging=pending hours_since_last_well=1", stdin="\n").out


@pytest.mark.parametrize("finding", ["imaging=pending", "thunderclap=yes", "anticoagulant=yes"])
def test_a_protocol_never_shows_without_its_step(run, write, finding):
    patient = LARGE_VESSEL.replace("imaging=no_bleed", "") if "imaging" in finding else LARGE_VESSEL
    result = run(patient, finding, "--site", write("site.yaml", SITE))
    assert result.code == 0 and "protocol S4" not in result.out


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("consider_thrombolysis", "consider_thrombolisis", "did you mean consider_thrombolysis"),
        ("mmol/L", "grams", "line 2"),
        ("45", "soon", "line 4"),
        ("stroke_center", "stroke_centr", "line 3"),
    ],
)
def test_a_faulty_site_file_is_refused_with_its_line(run, write, home, old, new, message):
    result = run("knowledge site", write("site.yaml", SITE.replace(old, new)))
    assert result.code == 2 and message in result.err and not (home / "site.yaml").exists()


def test_a_damaged_site_file_does_not_stop_the_consultation(run, home):
    home.mkdir()
    (home / "site.yaml").write_text("glucose_unit: [")
    result = run("", stdin="thunderclap=yes\n")
    assert result.code == 0 and "site.yaml" in result.out and "WARNING" in result.out
