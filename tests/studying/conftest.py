import numpy as np
import polars as pl
import pytest
from joblib import parallel_config
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True)
def small_study(monkeypatch):
    """Keeps a study to one process and thread, which is quicker for tables as small as these."""
    import sklearn  # noqa: F401  its threads can be limited only once it is loaded

    monkeypatch.setattr("microstroke.studying.figures.RESAMPLES", 50)
    with parallel_config("sequential"), threadpool_limits(1):
        yield


@pytest.fixture
def cohort(tmp_path):
    """Writes an invented table. `signal` is how far the outcome shifts `marker`."""

    def cohort(rows=400, signal=1.5, share=0.3, edit=lambda table, random: table):
        random = np.random.default_rng(1)
        outcome = (random.random(rows) < share).astype(int)
        table = pl.DataFrame(
            {
                "marker": (random.normal(size=rows) + signal * outcome).round(3),
                "noise": random.normal(size=rows).round(3),
                "ward": random.choice(["east", "north", "west"], rows),
                "outcome": outcome,
            }
        )
        edit(table, random).write_csv(tmp_path / "cohort.csv")
        return tmp_path / "cohort.csv"

    return cohort
