"""What a study is asked to do. This loads without the `study` extra."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec

from microstroke.errors import InputError, describe_unknown

MODELS = ("logistic", "bayes", "tree", "forest", "boosting", "knn", "svm", "mlp")
BALANCES = ("none", "undersample", "oversample", "smote")
SELECTIONS = ("chi-square", "elastic-net", "tree")
ENGINE = "microstroke"
MOST_FOLDS = 100


@dataclass(frozen=True)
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
        chosen: list[tuple[str, str, Sequence[str]]] = [
            ("model", name, MODELS) for name in self.models or [""]
        ]
        chosen += [("balance", self.balance, BALANCES)]
        chosen += [("selection", self.select, SELECTIONS)] if self.select else []
        for what, name, known in chosen:
            if name not in known:
                raise InputError(describe_unknown(name, what, known))
        problems = {
            f"--folds must be from 2 to {MOST_FOLDS}": not 2 <= self.folds <= MOST_FOLDS,
            "--seed must be from 0 to 4294967295": not 0 <= self.seed < 2**32,
            "--threshold must be between 0 and 1": self.threshold is not None
            and not 0 < self.threshold < 1,
            "--features needs --select, and must be at least 1": self.features is not None
            and not (self.select and self.features >= 1),
        }
        for problem in (problem for problem, found in problems.items() if found):
            raise InputError(problem)


def require_extra() -> None:
    if not all(find_spec(name) for name in ("sklearn", "imblearn", "shap")):
        raise InputError(
            'study needs its extra; in the microstroke folder run: pip install ".[study]"'
        )
