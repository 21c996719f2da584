"""Where files are, and turning a user's file into text."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from microstroke.errors import InputError

# An unrestricted guess garbles short Western European text.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def shipped(folder: str) -> Path:
    """knowledge/ or registry/: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "shipped"
    return (installed if installed.is_dir() else package.parent) / folder


def data_folder() -> Path:
    if home := os.environ.get("MICROSTROKE_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("microstroke", appauthor=False)


def decode(content: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    text = from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0).best()
    if text is None:
        raise InputError(f"{name}: not text in UTF-8, UTF-16 or Windows-1252")
    return str(text)


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe
            content = b"" if size > most else file.read((size or most) + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if max(size, len(content)) > most:
        raise InputError(f"{path}: larger than the limit of {most:,} bytes")
    return content


def create_private(path: Path) -> None:
    """A file in the data folder that only its owner can read, unless it is there already."""
    with _writing(path):
        _make_folders(path)
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A private draft to write, which takes the place of `path` only once it is complete."""
    draft = path.with_name(f".{os.urandom(4).hex()}.{path.name}")
    with _writing(path):
        _make_folders(path)
        draft.touch(mode=0o600, exist_ok=False)
        try:
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _make_folders(path: Path) -> None:
    if path.is_relative_to(home := data_folder()):
        for folder in (home, path.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}.") from None
