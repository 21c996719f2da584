"""Seeded and quick. FUZZ_SCALE=50 searches harder, with new seeds."""

import os

from hypothesis import HealthCheck, settings

SCALE = int(os.environ.get("FUZZ_SCALE", 1))
settings.register_profile(
    "quick",
    max_examples=60 * SCALE,
    derandomize=SCALE == 1,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
