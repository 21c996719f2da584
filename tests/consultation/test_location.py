"""The likely site, as the note and `why` give it."""

import pytest

WEAK = "face_weakness=yes arm_weakness=yes leg_weakness=yes"
NOTHING_CORTICAL = "aphasia=no neglect=no hemianopia=no gaze_deviation=no brainstem_signs=no"
NO_WEAKNESS = "face_weakness=no arm_weakness=no leg_weakness=no"
M1 = f"{WEAK} side=left limb_power=0 neglect=yes hemianopia=yes gaze_deviation=yes af=yes"


@pytest.mark.parametrize(
    ("findings", "site"),
    [
        (M1, "right middle cerebral artery territory"),
        (f"{NO_WEAKNESS} aphasia=yes hemianopia=no", "left middle cerebral artery territory"),
        (f"{WEAK} side=right limb_power=4 {NOTHING_CORTICAL}", "left internal capsule"),
        (
            f"{NO_WEAKNESS} hemianopia=yes aphasia=no neglect=no dysarthria=no confusion=no",
            "occipital lobe",
        ),
        (f"{NO_WEAKNESS} vertigo=yes vomiting=yes gait_ataxia=yes headache=yes", "cerebellum"),
        (
            f"{WEAK} side=right brainstem_signs=yes aphasia=no neglect=no gait_ataxia=no",
            "brainstem",
        ),
        ("nihss_left_arm=4 nihss_left_leg=3 nihss_inattention=2 nihss_gaze=2", "right middle"),
        ("nihss_left_arm=4 nihss_language=2 nihss_gaze=2 nihss_visual=2", "right middle"),
        ("nihss_right_arm=4 nihss_inattention=2 nihss_gaze=2 aphasia=yes", "left middle"),
        ("thunderclap=yes neck_stiffness=yes", "subarachnoid space"),
        ("monocular_visual_loss=yes", "retina"),
    ],
)
def test_a_site_that_is_sure_enough_is_named_with_its_side(run, findings, site):
    result = run(f"diagnose --json {findings}").json
    assert result["territory"].startswith(site) and f"Likely site: {site}" in result["note"]
    assert f"Likely site: {site}" in " ".join(run(f"diagnose {findings}").out.split())


@pytest.mark.parametrize(
    "findings",
    [
        "arm_weakness=yes",
        "age=90 af=yes nihss=20",
        f"{M1} glucose=2mmol",
        f"{M1} imaging=ich",
        f"{M1} imaging=no_bleed occlusion_site=basilar",
        f"{M1} ich_site=cerebellum",
        "thunderclap=yes imaging=no_bleed",
    ],
)
def test_no_site_is_named_in_doubt_under_an_alert_or_against_a_scan(run, findings):
    result = run(f"diagnose --json {findings}").json
    assert result["territory"] is None and "Likely site" not in result["note"]


def test_no_hemisphere_is_named_when_both_sides_are_weak(run):
    findings = f"{WEAK} side=both aphasia=yes hemianopia=yes neglect=yes brainstem_signs=no"
    assert run(f"diagnose --json {findings}").json["territory"].startswith(("middle", "frontal"))


@pytest.mark.parametrize(
    ("report", "sites"),
    [
        ("imaging=ich ich_site=deep", "deep"),
        ("imaging=ich ich_site=lobar", "anterior_cortical posterior_cerebral"),
        ("imaging=ich ich_site=cerebellum", "cerebellum"),
        ("imaging=ich ich_site=brainstem", "brainstem"),
        ("imaging=ich infratentorial=yes", "brainstem cerebellum"),
        ("imaging=ich infratentorial=no", "anterior_cortical posterior_cerebral deep"),
        ("imaging=no_bleed occlusion_site=m1", "anterior_cortical deep"),
        ("occlusion_site=basilar", "brainstem cerebellum posterior_cerebral deep"),
    ],
)
def test_the_location_never_contradicts_a_scans_report(run, report, sites):
    for signs in (M1, f"{NO_WEAKNESS} vertigo=yes brainstem_signs=yes"):
        location = run(f"diagnose --json {signs} {report}").json["location"]
        assert sum(location[site] for site in sites.split()) == pytest.approx(1)


def test_an_occlusion_on_angiography_rules_out_a_lacune(run):
    findings = f"{WEAK} side=right limb_power=4 {NOTHING_CORTICAL} imaging=no_bleed"
    assert "lacune" in run(f"diagnose --json {findings}").json["note"]
    assert run(f"diagnose --json {findings} occlusion_site=none").json["leading"] == "lacune"
    result = run(f"diagnose --json {findings} occlusion_site=m1").json
    assert "lacune" not in result["note"] and result["ranking"] == ["thrombosis", "embolus"]
    later = findings.replace(" ", "\n") + "\nocclusion_site=m1\nfinish\ny\nn\n"
    assert "not with an occlusion" in run("consult --plain age=70", stdin=later).out


def test_the_site_withholds_no_call_and_no_test(run, edited_knowledge):
    moved = edited_knowledge(
        "frequencies.yaml", "whole_mca: {site: anterior_cortical", "whole_mca: {site: cerebellum"
    )
    ours, other = (run(f"diagnose --json {M1}", *o).json for o in ([], ["--knowledge", moved]))
    assert other["location"]["cerebellum"] > 0.5 > ours["location"]["cerebellum"]
    assert all(ours[key] == other[key] for key in ("advice", "pinned", "warnings"))


def test_why_gives_the_sites_even_when_none_is_named(run):
    assert "Where the lesion may lie: " in run("diagnose --why arm_weakness=yes").out
