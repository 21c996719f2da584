"""Fetches Pyodide and the wheels once, and checks each against its pinned hash at every use."""

import hashlib
import os
import re
import subprocess
import sys
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from platformdirs import user_cache_path

from microstroke.document import parse_document
from microstroke.errors import InputError
from microstroke.files import explain_write_errors

PINS = parse_document(Path(__file__).with_name("downloads.yaml").read_text("utf-8"), "").mapping()
HASHES = {
    name: pin.text() for source in ("npm", "pypi") for name, pin in PINS[source].mapping().items()
}
(PYODIDE,) = PINS["npm"].mapping()
WHEELS = list(PINS["pypi"].mapping())
REGISTRY_VARIABLE, NPM_REGISTRY = "NPM_CONFIG_REGISTRY", "https://registry.npmjs.org"
WAIT_SECONDS = 30
MOST_BYTES = 64 << 20
PASSWORD = re.compile(r"(?<=://)[^/\s]*@")


def find_cache() -> Path:
    return user_cache_path("microstroke", appauthor=False)


def fetch_downloads(announce: Callable[[str], None]) -> Path:
    """Return the folder that holds every pinned file, after downloading those that it lacks."""
    cache = find_cache()
    if not (missing := [name for name in HASHES if not _is_intact(cache / name)]):
        return cache
    with explain_write_errors(cache):
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as folder:
            if PYODIDE in missing:
                announce("Downloading Pyodide from the npm registry.")
                _download_pyodide(Path(folder))
                _accept(Path(folder, PYODIDE))
            if wheels := [name for name in missing if name in WHEELS]:
                announce("Downloading the Python packages with pip.")
                _download_wheels(wheels, Path(folder))
                for name in wheels:
                    _accept(Path(folder, name))
    return cache


def _download_pyodide(folder: Path) -> None:
    registry = (os.environ.get(REGISTRY_VARIABLE) or NPM_REGISTRY).rstrip("/")
    settings = f"the variables HTTPS_PROXY and {REGISTRY_VARIABLE}"
    if "@" in registry:  # urllib would take the password for a port, and quote it
        raise _describe_failure(PYODIDE, "a registry's password is not supported", settings)
    try:
        with urlopen(f"{registry}/pyodide/-/{PYODIDE}", timeout=WAIT_SECONDS) as response:
            content = response.read(MOST_BYTES)
    except (OSError, ValueError, HTTPException) as error:
        raise _describe_failure(PYODIDE, str(getattr(error, "reason", error)), settings) from None
    (folder / PYODIDE).write_bytes(content)


def _download_wheels(names: list[str], folder: Path) -> None:
    lines = ("{}=={} --hash=sha256:{}\n".format(*n.split("-")[:2], HASHES[n]) for n in names)
    (wanted := folder / "wanted.txt").write_text("".join(lines), "utf-8")
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    command += [f"--platform={platform}" for platform in PINS["platforms"].texts()]
    command += [f"--python-version={PINS['python'].text()}", "--disable-pip-version-check"]
    command += ["--no-input", f"--dest={folder}", f"--requirement={wanted}"]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode:
        said = [line.strip() for line in result.stderr.splitlines() if line.strip()]
        cause = next((line for line in said if line.startswith("ERROR")), "".join(said[-1:]))
        cause = cause.removeprefix("ERROR: ")
        raise _describe_failure("the Python packages", cause, "pip's settings")


def _accept(file: Path) -> None:
    if not _is_intact(file):
        raise InputError(f"{file.name} came with the wrong hash, so it was not used", "download")
    file.replace(find_cache() / file.name)


def _is_intact(file: Path) -> bool:
    try:
        return hashlib.sha256(file.read_bytes()).hexdigest() == HASHES[file.name]
    except OSError:
        return False


def _describe_failure(what: str, cause: str, settings: str) -> InputError:
    return InputError(
        f"cannot download {what}: {PASSWORD.sub('', cause).rstrip('.')}. Check the network and "
        f"{settings}, or copy {find_cache()} from a machine where this has worked.",
        "download",
    )
