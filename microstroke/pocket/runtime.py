"""Takes what the browser runs out of the downloads and out of this package, with the licenses."""

import gzip
import io
import re
import tarfile
from pathlib import Path
from zipfile import ZipFile

from microstroke.files import find_shipped
from microstroke.pocket.archive import Files, pack_files
from microstroke.pocket.downloads import PINS, PYODIDE, WHEELS
from microstroke.pocket.hospital import Hospital

PACKAGE = Path(__file__).parents[1]
LIBRARY = f"/lib/python{PINS['python'].text()}"
PACKAGES = f"{LIBRARY}/site-packages"
SHIPPED = f"{PACKAGES}/microstroke/shipped"
KNOWLEDGE = f"{SHIPPED}/knowledge"
HOSPITAL = f"{SHIPPED}/hospital"

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
UNUSED = re.compile(
    r"\.dist-info/|/tests/|\.(pyi|pxd|pyx|h|c|a|ini|pc)$|linux-gnu\.so$|_tests\.cpython"
    r"|^numpy/(f2py|testing)/|^werkzeug/debug/"
)
LICENSE = re.compile(r"\.dist-info/(licenses/.*[^/]|LICENSE[^/]*)$")


def build_runtime(downloads: Path, hospital: Hospital) -> Files:
    """Return the site's files that hold Python, by their paths in the site."""
    with tarfile.open(downloads / PYODIDE) as tarball:
        members = {Path(m.name).name: tarball.extractfile(m) for m in tarball}
        pyodide = {name: file.read() for name, file in members.items() if file}
    stdlib = _read_zip(pyodide["python_stdlib.zip"])
    # Python keeps no bytecode for a module in a zip, and starts with only this folder on its path.
    libraries = {f"{LIBRARY}/lib-dynload/{name}": content for name, content in stdlib.items()}
    licenses = [Path(__file__).with_name("licenses.txt").read_bytes()]
    for wheel in WHEELS:
        for name, content in _read_zip((downloads / wheel).read_bytes()).items():
            if LICENSE.search(name):
                licenses.append(f"\n\n===== {name} =====\n\n".encode() + content)
            elif not UNUSED.search(name):
                libraries[f"{PACKAGES}/{name}"] = content
    own = _read_own_files()
    own |= {f"{KNOWLEDGE}/{name}": content for name, content in hospital.knowledge_files.items()}
    own |= {f"{HOSPITAL}/{name}": content for name, content in hospital.files.items()}
    ZipFile(empty := io.BytesIO(), "w").close()
    return {f"python/{name}": pyodide[name] for name in PYODIDE_FILES} | {
        "python/python_stdlib.zip": empty.getvalue(),  # Pyodide asks for one
        "python/libraries.bin": gzip.compress(pack_files(libraries), 6, mtime=0),
        "python/microstroke.bin": gzip.compress(pack_files(own), 6, mtime=0),
        "licenses.txt": b"".join(licenses),
    }


def _read_zip(content: bytes) -> Files:
    with ZipFile(io.BytesIO(content)) as archive:
        return {each.filename: archive.read(each) for each in archive.filelist if not each.is_dir()}


def _read_own_files() -> Files:
    """Read the package's code and templates. No table of cases is among them."""
    wanted = (
        (f"{PACKAGES}/microstroke", PACKAGE, "**/*.py"),
        (f"{PACKAGES}/microstroke", PACKAGE, "*/templates/**/*.html"),
        (f"{SHIPPED}/registry", find_shipped("registry"), "migrations/*.sql"),
        (f"{SHIPPED}/registry", find_shipped("registry"), "*.yaml"),  # the words for a diagnosis
    )
    return {
        f"{place}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for place, folder, pattern in wanted
        for path in folder.glob(pattern)
    }
