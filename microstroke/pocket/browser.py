"""Runs under Pyodide: opens the ward, and answers the requests that `static/python.js` brings."""

import json
import shutil
import sys
from pathlib import Path

from jinja2 import FileSystemBytecodeCache
from werkzeug.test import Client

from microstroke.files import find_data_folder, find_shipped
from microstroke.pocket.archive import pack_files
from microstroke.pocket.device import create_device_app
from microstroke.settings import remember_glucose_unit
from microstroke.workspace.ward import Ward

HOSPITAL = find_shipped("hospital")


class Application:
    """The pages, at the address of the site's folder."""

    def __init__(self, root: str) -> None:
        self._root, self._compiled = root, Path(str(sys.pycache_prefix))
        choices = json.loads((HOSPITAL / "choices.json").read_bytes())
        if (HOSPITAL / "data").exists():
            shutil.copytree(HOSPITAL / "data", find_data_folder(), dirs_exist_ok=True)
        ward = Ward(None, choices["prior"])
        if choices["glucose_unit"] and not ward.setup.glucose_unit:
            remember_glucose_unit(choices["glucose_unit"])
        self._app = create_device_app(ward)
        self._app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(self._compiled))
        self._client = Client(self._app, use_cookies=False)

    def answer(self, method: str, path: str, headers: str, form: str) -> tuple[int, str, bytes]:
        """Return a request's status, headers and body. Both sets of headers are in JSON."""
        response = self._client.open(
            f"/{path}",
            base_url=self._root,
            method=method,
            headers=json.loads(headers),
            data=form,
            content_type="application/x-www-form-urlencoded",
        )
        return response.status_code, json.dumps(dict(response.headers)), response.data

    def compile_all(self) -> bytes:
        """Return the bytecode of the loaded modules and of every template, for later starts."""
        import py_compile

        for name in self._app.jinja_env.list_templates():
            self._app.jinja_env.get_template(name)
        for module in list(sys.modules.values()):
            spec = getattr(module, "__spec__", None)
            if spec and spec.cached and not Path(spec.cached).exists():  # loaded before ours ran
                py_compile.compile(spec.origin, spec.cached)
        paths = filter(Path.is_file, self._compiled.rglob("*"))
        return pack_files({str(path): path.read_bytes() for path in paths})
