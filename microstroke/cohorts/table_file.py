"""A table's file. It is read and hashed in the background, while polars is still being imported."""

import hashlib
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from microstroke.files import read_bytes

MOST_BYTES = 1 << 30


class TableFile:
    def __init__(self, path: Path, sheet_name: str | None = None) -> None:
        self.path = path
        self.sheet_name = sheet_name
        pool = ThreadPoolExecutor(1)
        content = pool.submit(read_bytes, path, MOST_BYTES)
        self._content = [content]
        self._digest = pool.submit(_digest, content)
        pool.shutdown(wait=False)

    def take_content(self) -> bytes:
        """Once only, so that a large file is freed as soon as it has been parsed."""
        return self._content.pop().result()

    @property
    def sha256(self) -> str:
        return self._digest.result()


def _digest(content: Future[bytes]) -> str:
    return hashlib.sha256(content.result()).hexdigest()
