"""Holds what a study is asked to do. This loads without the `study` extra."""

from collections.abc import Sequence
from importlib.util import find_spec

from microstroke.errors import InputError, describe_unknown
from microstroke.frozen import frozen

MODELS = ("logistic", "bayes", "tree", "forest", "boosting", "knn", "svm", "mlp")
BALANCES = ("none", "undersample", "oversample", "smote")
SELECTIONS = ("chi-square", "elastic-net", "tree")
ENGINE = "microstroke"
MOST_FOLDS = 100


@frozen
class Design:
    """Each field is an option of `microstroke study`."""

    target: str = "diagnosis"
    models: Sequence[str] = MODELS
    balance: str = "none"
    where: Sequence[str] = ()
    complete_rows: bool = False
    columns: Sequence[str] = ()
    drop: Sequence[str] = ()
    missing: Sequence[str] = ()
    patient: str | None = None
    positive: str | None = None
    threshold: float | None = None
    select: str | None = None
    features: int | None = None
    tune: bool = False
    folds: int = 10
    seed: int = 0

    def __post_init__(self) -> None:
        for name in ("models", "where", "columns", "drop", "missing"):
            if isinstance(getattr(self, name), str):
                raise InputError(f"{name}: expected a list of texts")
        for model in self.models or [""]:
            _check_known(model, "model", MODELS)
        _check_known(self.balance, "balance", BALANCES)
        if self.select:
            _check_known(self.select, "selection", SELECTIONS)
        if not 2 <= self.folds <= MOST_FOLDS:
            raise InputError(f"--folds must be from 2 to {MOST_FOLDS}")
        if not 0 <= self.seed < 2**32:
            raise InputError("--seed must be from 0 to 4294967295")
        if self.threshold is not None and not 0 < self.threshold < 1:
            raise InputError("--threshold must be between 0 and 1")
        if self.features is not None and not (self.select and self.features >= 1):
            raise InputError("--features needs --select, and must be at least 1")


def _check_known(name: str, what: str, known: Sequence[str]) -> None:
    if name not in known:
        raise InputError(describe_unknown(name, what, known))


def require_extra() -> None:
    if not all(find_spec(name) for name in ("sklearn", "imblearn", "shap")):
        raise InputError(
            'study needs its extra; in the microstroke folder run: pip install ".[study]"'
        )
