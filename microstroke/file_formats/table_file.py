"""Takes a table as it is handed over: a file or a frame. This imports neither polars nor pandas."""

import hashlib
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from decimal import Decimal
from os import PathLike
from pathlib import Path

import numpy as np

from microstroke.errors import InputError
from microstroke.file_formats.limits import MOST_BYTES
from microstroke.files import read_bytes

FRAME = "the frame"
# How Python, numpy, pandas and `decimal` print their missing values.
MISSING = {"None", "nan", "NaN", "<NA>", "NaT"}


class TableFile:
    """A file or frame. A file is read and hashed in the background, while polars is imported."""

    def __init__(
        self, table: object, sheet_name: str | None = None, upload: bytes | None = None
    ) -> None:
        """Take a path or a frame. An `upload` is the content, which `table` then only names."""
        self.sheet_name = sheet_name
        self.frame = table if is_frame(table) else None
        if self.frame is not None:
            if sheet_name:
                raise InputError("a frame has no sheets to choose from")
            self.path = Path(FRAME)
            return
        if not isinstance(table, str | PathLike):
            raise InputError(f"expected a path or a frame, not {type(table).__name__}")
        self.path = Path(table)
        pool = ThreadPoolExecutor(1)
        content = pool.submit(
            lambda: read_bytes(self.path, MOST_BYTES) if upload is None else upload
        )
        self._content = [content]
        self._digest = pool.submit(_hash, content)
        pool.shutdown(wait=False)

    def take_content(self) -> bytes:
        """Return the bytes, once only, so that a large file is freed as soon as it is parsed."""
        return self._content.pop().result()

    @property
    def sha256(self) -> str | None:
        return self._digest.result() if self.frame is None else None


def is_frame(value: object) -> bool:
    polars = sys.modules.get("polars")
    is_polars = polars is not None and isinstance(value, polars.DataFrame | polars.LazyFrame)
    return is_polars or is_pandas_frame(value)


def is_pandas_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame)


def write_value(value: object) -> str:
    """Write a Python value as a person would: 70 for 70.0, `a|b` for a list, nothing if missing."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, np.ndarray):
        return write_value(value.tolist())
    if isinstance(value, list | tuple | set | frozenset):
        return "|".join(map(write_value, value))
    if isinstance(value, Decimal) and value.is_finite():
        value = float(value)
    text = str(value)
    if text in MISSING:
        return ""
    return text.removesuffix(".0") if isinstance(value, float | np.floating) else text


def _hash(content: Future[bytes]) -> str:
    return hashlib.sha256(content.result()).hexdigest()
