"""Says where files are, reads a user's file, and writes files whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import charset_normalizer

from microstroke.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # the wide ones need a byte-order mark

# The data folder's own files. What is named here is kept private, and no output can replace it.
REGISTRY = "registry.sqlite"
JOURNAL_ENDINGS = ("-journal", "-wal", "-shm")
SETTINGS, SITE, LEARNED, UNFINISHED = "settings.yaml", "site.yaml", "learned", "unfinished"
LOCK = "microstroke.lock"
CREATING = "microstroke.creating"  # the registry is being made, so it may still be empty
USED = "microstroke.used"  # a registry was made here, so a missing one has been lost
RESTORING = "microstroke.restoring"  # a restore has begun, and its files may not be in place
WIPING = "microstroke.wiping"  # a deleted case may have left traces in the registry
STORED_NAMES = (SETTINGS, SITE, LEARNED, UNFINISHED)  # a backup carries these beside the registry
CLAIM = "microstroke.folder"  # version 0.2.0 left it, and it means nothing now
MARKERS = (CLAIM, CREATING, USED, RESTORING, WIPING)
WORKING_NAMES = (REGISTRY, *(REGISTRY + ending for ending in JOURNAL_ENDINGS), LOCK, *MARKERS)
OWN_NAMES = (*STORED_NAMES, *WORKING_NAMES)

SCRATCH = "microstroke-partial-"  # begins the name of a folder in which a file is being written
GROUP_AND_OTHERS = 0o077
LEFT_BY_DESKTOPS = (".DS_Store", "Thumbs.db", "desktop.ini")


def find_shipped(folder: str) -> Path:
    """Return knowledge/ or registry/: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "shipped"
    return (installed if installed.is_dir() else package.parent) / folder


def find_data_folder() -> Path:
    """Return $MICROSTROKE_HOME, or else the platform's folder for a user's data."""
    if home := os.environ.get("MICROSTROKE_HOME"):
        try:
            return Path(home).expanduser()
        except RuntimeError:
            raise InputError(f"MICROSTROKE_HOME is {home}, but there is no such user") from None
    from platformdirs import user_data_path

    return user_data_path("microstroke", appauthor=False)


def decode(content: bytes, name: str) -> str:
    """Turn bytes into text. With no sample to guess from, the first encoding that fits is taken."""
    text = charset_normalizer.from_bytes(
        content, cp_isolation=ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if text is None:
        raise InputError(f"{name}: not text in UTF-8, UTF-16 or Windows-1252")
    return str(text)


def read_text(path: Path, most: int) -> str:
    """Read a text file of at most `most` bytes."""
    return decode(read_bytes(path, most), str(path))


def read_bytes(path: Path, most: int) -> bytes:
    """Read a file, and refuse one of more than `most` bytes."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe
            content = b"" if size > most else file.read((size or most) + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if max(size, len(content)) > most:
        raise InputError(f"{path}: larger than the limit of {most:,} bytes")
    return content


def follow_links(path: Path) -> Path:
    """Return the absolute path that links lead to. Unlike `resolve`, it survives a loop."""
    return Path(os.path.realpath(path))


def list_own_files() -> list[Path]:
    """List microstroke's own files and folders that the data folder now holds."""
    home = find_data_folder()
    found = [home / name for name in OWN_NAMES if os.access(home / name, os.F_OK)]
    for name in STORED_NAMES:
        with suppress(OSError):
            found += sorted((home / name).rglob("*"))
    return found


def tidy_data_folder() -> None:
    """Remove what killed processes left behind, and close microstroke's files to other users.

    What cannot be changed, as on a read-only disk, is left as it is.
    """
    with suppress(OSError):
        for note in find_data_folder().glob(f"{SCRATCH}*.note"):
            _remove_abandoned_scratch(note)
    for path in list_own_files() + ([find_data_folder()] if _is_ours_alone() else []):
        with suppress(OSError):
            mode = stat.S_IMODE(path.stat().st_mode)
            if mode & GROUP_AND_OTHERS and os.name == "posix":
                path.chmod(mode & ~GROUP_AND_OTHERS)


def list_content(folder: Path) -> list[Path]:
    """List the data folder or one in it, without the registry and what only serves the work."""
    return sorted(
        path
        for path in folder.iterdir()
        if path.name not in (*WORKING_NAMES, *LEFT_BY_DESKTOPS)
        and not (path.name.startswith(SCRATCH) or path.name.endswith(JOURNAL_ENDINGS))
    )


def _is_ours_alone() -> bool:
    """Say whether the data folder is microstroke's, and not one that also serves other purposes."""
    home = find_data_folder()
    with suppress(OSError):
        is_for_everyone = home.stat().st_mode & stat.S_ISVTX  # such as /tmp
        has_others = any(path.name not in STORED_NAMES for path in list_content(home))
        return not is_for_everyone and not (has_others and os.environ.get("MICROSTROKE_HOME"))
    return False


def refuse_own_file(output: Path) -> None:
    """Refuse an output that would land on the data folder's own files, by whatever path."""
    home, target = find_data_folder(), follow_links(output)
    own = [follow_links(path) for path in [*(home / n for n in OWN_NAMES), *list_own_files()]]
    own += [Path(f"{follow_links(home / REGISTRY)}{ending}") for ending in JOURNAL_ENDINGS]
    taken = set().union(*map(_identify_file, own))
    is_taken = any(taken & _identify_file(place) for place in (target, *target.parents))
    if is_taken or target == follow_links(home):
        raise InputError(
            f"cannot write {output}: microstroke keeps its own data there; choose another name"
        )


def _identify_file(path: Path) -> set[object]:
    """Return marks that two paths share if they name the same file, even one not made yet."""
    marks: set[object] = {path}
    with suppress(OSError):
        folder = path.parent.stat()
        # Some file systems ignore case, and Windows ignores a final dot.
        marks.add((folder.st_dev, folder.st_ino, path.name.casefold().rstrip(". ")))
        file = path.stat()
        if file.st_ino:  # some shares number no files
            marks.add((file.st_dev, file.st_ino))
    return marks


def refuse_half_restored_folder() -> None:
    """Refuse to go on while the settings and learned tables may be a mix of old and restored."""
    if os.access(find_data_folder() / RESTORING, os.F_OK):
        raise InputError("a restore is not finished", "restoring")


def create_private(path: Path) -> None:
    """Create a file in the data folder that only its owner can read, unless it is there."""
    with explain_write_errors(path):
        _make_private_folders(path)
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)


@contextmanager
def replace_output(output: Path) -> Iterator[Path]:
    """Yield a private scratch file, which becomes the user's output once it is complete."""
    refuse_own_file(output)
    with explain_write_errors(output), _replace_file(output) as file:
        yield file


def write_output(text: str, output: Path) -> None:
    with replace_output(output) as scratch:
        scratch.write_text(text, "utf-8")


@contextmanager
def replace_own_file(path: Path) -> Iterator[Path]:
    """Yield a private scratch file, which becomes a file of the data folder once complete."""
    with explain_write_errors(path):
        _make_private_folders(path)
        with _replace_file(path) as file:
            yield file


def write_folder(files: dict[str, bytes], output: Path) -> None:
    """Write files, by their paths, into a new folder that appears whole or not at all."""
    refuse_own_file(output)
    with explain_write_errors(output):
        if os.path.lexists(output):
            raise InputError(f"cannot create {output}: it exists already")
        output.parent.mkdir(parents=True, exist_ok=True)
        with _make_scratch_folder(follow_links(output.parent)) as scratch:
            for name, content in files.items():
                copy = scratch / "copy" / name
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)
            (scratch / "copy").rename(output)


@contextmanager
def explain_write_errors(path: Path) -> Iterator[None]:
    """Turn a failure to write into an error that names the file and the cause."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}.") from None


def sync_folder(folder: Path) -> None:
    """Make a folder's new names survive a power cut, on systems that can."""
    with suppress(OSError), ExitStack() as cleanup:
        handle = os.open(folder, os.O_RDONLY)
        cleanup.callback(os.close, handle)
        _sync(handle)


def _sync(handle: int) -> None:
    """Put a file on the disk itself. On macOS, `fsync` leaves it in the drive's cache."""
    os.fsync(handle)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # a network share cannot
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _make_private_folders(path: Path) -> None:
    home = find_data_folder()
    for folder in reversed(path.relative_to(home).parents):
        (home / folder).mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def _replace_file(path: Path) -> Iterator[Path]:
    target = follow_links(path)
    with _make_scratch_folder(target.parent) as scratch:
        file = scratch / f"new{path.suffix}"  # a writer may choose its format by the ending
        file.touch(mode=0o600)
        yield file
        with file.open("r+b") as written:
            _sync(written.fileno())
        file.replace(target)
    sync_folder(target.parent)


@contextmanager
def _make_scratch_folder(parent: Path) -> Iterator[Path]:
    """Yield a private folder that is removed afterwards, or by the next command after a crash.

    A note in the data folder says where it is. The note is a database, because SQLite's locks
    work alike on every system and end with their process.
    """
    import sqlite3
    from shutil import rmtree

    scratch = parent / f"{SCRATCH}{os.urandom(8).hex()}"
    note = find_data_folder() / f"{scratch.name}.note"
    with ExitStack() as cleanup:
        cleanup.callback(_remove_abandoned_scratch, note)
        with suppress(OSError, sqlite3.Error):  # the data folder may be read-only, or not there
            note.touch(mode=0o600)
            db = cleanup.enter_context(closing(sqlite3.connect(note, isolation_level=None)))
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF")
            db.execute("CREATE TABLE scratch AS SELECT ? AS parent", [os.fsencode(parent)])
        cleanup.callback(rmtree, scratch, ignore_errors=True)
        scratch.mkdir(mode=0o700)
        yield scratch


def _remove_abandoned_scratch(note: Path) -> None:
    """Remove a scratch folder with its note, unless the note's lock shows that it is in use."""
    import sqlite3
    from shutil import rmtree

    try:
        with closing(sqlite3.connect(note, 0)) as db:
            parents = db.execute("SELECT parent FROM scratch").fetchall()
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return
        parents = []  # the note was never written
    with suppress(OSError):
        for (parent,) in parents:
            with suppress(FileNotFoundError):
                rmtree(Path(os.fsdecode(parent), note.stem))
        note.unlink()
