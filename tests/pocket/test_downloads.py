"""Downloading, from a registry of the test's own on loopback."""

import os
import shutil

import pytest

from microstroke.errors import InputError
from microstroke.pocket import downloads as module
from microstroke.pocket.downloads import HASHES, PYODIDE, WHEELS
from tests.pocket.phone import Host


@pytest.fixture
def registry(downloads, tmp_path, monkeypatch):
    """Serves the pinned files to the user's settings. The cache starts empty."""
    (tarballs := tmp_path / "registry" / "npm" / "pyodide" / "-").mkdir(parents=True)
    shutil.copy(downloads / PYODIDE, tarballs)
    for wheel in WHEELS:
        name = wheel.partition("-")[0].replace("_", "-")
        (project := tmp_path / "registry" / "simple" / name).mkdir(parents=True)
        shutil.copy(downloads / wheel, project)
    host = Host(tmp_path / "registry").start()
    for name in list(os.environ):
        if name.lower().startswith(("npm_", "pip_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    settings = {
        "NPM_CONFIG_REGISTRY": f"{host.origin}/npm/",
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_INDEX_URL": f"{host.origin}/simple",
        "PIP_RETRIES": "0",
        "PIP_NO_CACHE_DIR": "1",
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(module, "find_cache", lambda: tmp_path / "cache")
    yield host
    host.stop()


def test_it_downloads_by_the_users_settings_once_and_mends_its_cache(registry, tmp_path):
    cache = module.fetch_downloads(print)
    assert {path.name for path in cache.iterdir()} == set(HASHES)
    registry.asked.clear()
    module.fetch_downloads(print)
    assert not registry.asked
    (cache / PYODIDE).write_bytes(b"damaged")
    module.fetch_downloads(print)
    assert registry.asked == [f"GET /npm/pyodide/-/{PYODIDE}"]


@pytest.mark.parametrize("name", [PYODIDE, WHEELS[0]])
def test_a_download_with_another_hash_is_never_used(registry, run, tmp_path, name):
    with next(registry.folder.rglob(name)).open("ab") as file:
        file.write(b"\0")
    result = run("pocket site")
    assert result.code == 2 and "hash" in result.err.lower()
    assert not (tmp_path / "site").exists() and not (tmp_path / "cache" / name).exists()


@pytest.mark.parametrize("tool", ["NPM_CONFIG_REGISTRY", "pip's settings"])
def test_without_a_network_it_says_what_to_do(registry, run, downloads, tmp_path, tool):
    registry.stop()
    if tool == "pip's settings":
        (tmp_path / "cache").mkdir()
        shutil.copy(downloads / PYODIDE, tmp_path / "cache")
    result = run("pocket site")
    assert result.code == 2 and f"{tool}, or copy" in result.err
    assert len(result.err.splitlines()) == 2 and not (tmp_path / "site").exists()


def test_it_goes_through_the_proxy_that_the_environment_names(registry, monkeypatch):
    monkeypatch.setenv("http_proxy", registry.origin)
    monkeypatch.setattr("urllib.request._opener", None)  # it keeps the proxies of its first use
    with pytest.raises(InputError):  # the test's host is no real proxy
        module.fetch_downloads(print)
    assert registry.asked == [f"GET {registry.origin}/npm/pyodide/-/{PYODIDE}"]


def test_a_password_in_the_registrys_address_is_never_printed(registry, run, monkeypatch):
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", registry.origin.replace("//", "//ann:sesame@"))
    result = run("pocket site")
    assert result.code == 2 and "password" in result.err and "sesame" not in result.err
