"""Fetches a tarball from the npm registry by the user's npm settings, without needing npm."""

import os
import re
import shutil
import ssl
from pathlib import Path
from urllib.request import HTTPSHandler, ProxyHandler, Request, build_opener, getproxies

REGISTRY = "https://registry.npmjs.org/"
WAIT_SECONDS = 30
MOST_BYTES = 64 << 20
SETTING = re.compile(r"""^[ \t]*([^\s#;=]+)[ \t]*=[ \t]*["']?(.*?)["']?[ \t]*$""", re.MULTILINE)
VARIABLE = re.compile(r"\$\{(\w+)\}")


def fetch_tarball(name: str) -> bytes:
    """Return the content of a file such as `pyodide-1.2.3.tgz`."""
    settings = _read_settings()
    registry = settings.get("registry") or REGISTRY
    request = Request(f"{registry.rstrip('/')}/{name.rpartition('-')[0]}/-/{name}")
    for key, value in settings.items():
        place, _, kind = key.rpartition(":")
        scheme = {"_authToken": "Bearer", "_auth": "Basic"}.get(kind)
        if scheme and place and request.full_url.startswith(f"{request.type}:{place.rstrip('/')}/"):
            request.add_unredirected_header("Authorization", f"{scheme} {value}")
    proxies = getproxies()
    if (proxy := settings.get("https-proxy") or settings.get("proxy")) not in (None, "", "null"):
        proxies |= {"http": str(proxy), "https": str(proxy)}
    context = ssl.create_default_context()
    if settings.get("cafile"):
        context.load_verify_locations(Path(settings["cafile"]).expanduser())
    opener = build_opener(ProxyHandler(proxies), HTTPSHandler(context=context))
    with opener.open(request, timeout=WAIT_SECONDS) as response:
        return bytes(response.read(MOST_BYTES))


def _read_settings() -> dict[str, str]:
    """Read the global npmrc, the user's, this folder's and the environment. The last one wins."""
    given = {
        name[len("npm_config_") :].lower().replace("_", "-"): value
        for name, value in os.environ.items()
        if name.lower().startswith("npm_config_")
    }
    node = shutil.which("node")
    beside_node = node and Path(node).resolve().parents[1] / "etc" / "npmrc"
    files = (given.get("globalconfig", beside_node), given.get("userconfig", "~/.npmrc"), ".npmrc")
    settings: dict[str, str] = {}
    for path in (Path(file).expanduser() for file in files if file):
        if path.is_file():
            text = path.read_text("utf-8-sig", errors="replace")
            settings |= SETTING.findall(VARIABLE.sub(lambda m: os.environ.get(m[1], ""), text))
    return settings | given
