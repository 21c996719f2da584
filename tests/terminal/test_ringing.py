"""The live screen rings when a check falls due."""

from datetime import timedelta

TREATED = "imaging=no_bleed needle_time=1m"
TEN_MINUTES = timedelta(minutes=10)


def test_the_bell_rings_once_for_each_check_that_falls_due(watch):
    assert "\a" not in watch(TREATED, TEN_MINUTES)[-1]
    assert watch(TREATED, *[TEN_MINUTES] * 3)[-1].count("\a") == 1
    checked = (*[TEN_MINUTES] * 2, "t7\r", "150/80\r", "1\r", *[TEN_MINUTES] * 2)
    assert watch(TREATED, *checked)[-1].count("\a") == 2


def test_the_bell_rings_below_the_note_too(watch):
    assert "\a" in watch(TREATED, "q\r", 2 * TEN_MINUTES)[-1]
