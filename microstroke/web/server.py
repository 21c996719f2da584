"""Serves the pages on loopback, to the one browser that was given the key."""

import logging
import mimetypes
import secrets
import socket
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import waitress
from flask import make_response, redirect, request
from flask.typing import ResponseReturnValue

from microstroke.errors import InputError
from microstroke.web import audit
from microstroke.web.app import create_app
from microstroke.web.connections import MOST_CONNECTIONS, Connection
from microstroke.workspace.ward import Ward

LOOPBACK = "127.0.0.1"
# Python believes the Windows registry, and a browser refuses a script that it calls plain text.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
FORWARD = '<!doctype html><title>microstroke</title><meta http-equiv="refresh" content="0;url={}">'
LOCKED = "This page is private. Open the address that microstroke printed when it started."
FOREIGN = "That did not come from microstroke's own page, so nothing was done."


class Server:
    """Listens from the moment it is made, and answers once it is run."""

    def __init__(self, ward: Ward, port: int = 0) -> None:
        self._key, self._form_token = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        for ending, kind in TYPES.items():
            mimetypes.add_type(kind, ending)
        self.app = create_app(ward, self._form_token)
        self.app.register_blueprint(audit.pages)
        self.app.before_request(self._admit)
        # A browser sends a cookie to every port of a host, but only within the cookie's path.
        self._folder = f"/{secrets.token_hex(12)}/"
        logging.getLogger("waitress").setLevel(logging.CRITICAL)  # it quotes requests and errors
        self._listener = waitress.create_server(
            self.app,
            sockets=[_bind(port)],
            url_prefix=self._folder,
            threads=8,
            connection_limit=MOST_CONNECTIONS,
            max_request_body_size=2 * audit.MOST_UPLOAD_BYTES,
        )
        self._listener.channel_class = partial(Connection, self._key)
        self.socket_address = self._listener.socket.getsockname()
        self.port = self.socket_address[1]
        self.address = f"http://{LOOPBACK}:{self.port}{self._folder}?key={self._key}"

    def run(self) -> None:
        """Answer requests until the process is interrupted."""
        self._listener.run()

    def close(self) -> None:
        self._listener.task_dispatcher.shutdown()
        self._listener.close()

    @contextmanager
    def open_browser(self) -> Iterator[None]:
        """Open the page through a private file, as any user can read a program's arguments."""
        with TemporaryDirectory(prefix="microstroke-") as folder:
            page = Path(folder, "open.html")
            page.write_text(FORWARD.format(self.address), "utf-8")
            # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
            yield

    def _admit(self) -> ResponseReturnValue | None:
        """Turn a request away unless it names this server, has the key and comes from its page."""
        host = request.headers.get("Host")
        if host not in (f"{LOOPBACK}:{self.port}", f"localhost:{self.port}"):
            return _refuse(LOCKED)
        cookie = f"microstroke-{self.port}"
        site = request.headers.get("Sec-Fetch-Site", "same-origin")
        if request.method == "GET" and _match(request.args.get("key"), self._key):
            # A strict cookie is withheld after a redirect that began elsewhere, as in a file.
            is_foreign, ward = site == "cross-site", self._folder
            response = make_response(FORWARD.format(ward) if is_foreign else redirect(ward, 303))
            response.set_cookie(cookie, self._key, path=ward, httponly=True, samesite="Strict")
            return response
        if not _match(request.cookies.get(cookie), self._key):
            return _refuse(LOCKED)
        if request.method in ("GET", "HEAD"):
            return None
        origin = f"http://{host}"
        if site != "same-origin" or request.headers.get("Origin", origin) != origin:
            return _refuse(FOREIGN)
        if request.blueprint == "audit":
            audit.allow_upload()
        return None if _match(request.form.get("token"), self._form_token) else _refuse(FOREIGN)


def _bind(port: int) -> socket.socket:
    """Take a port for this process alone. On Windows, SO_REUSEADDR would let another share it."""
    own = socket.socket()
    try:
        option = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR)
        own.setsockopt(socket.SOL_SOCKET, option, 1)
        own.bind((LOOPBACK, port))
        own.listen()
    except OSError as error:
        own.close()
        raise InputError(f"cannot listen on port {port}: {error.strerror}", "port") from None
    return own


def _match(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), secret.encode())


def _refuse(reason: str) -> ResponseReturnValue:
    """Answer in plain text, as a page would carry the token for its forms."""
    return reason, 403, {"Content-Type": "text/plain; charset=utf-8"}
