"""The server lets in only the browser that was given its key."""

import mimetypes
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener, url2pathname

import pytest

from microstroke.registry.unfinished import list_unfinished_files
from microstroke.web import bedside, connections
from microstroke.web.server import Server, _bind
from microstroke.workspace.ward import Ward
from tests.pocket.phone import wait_until
from tests.web.visitor import Tab


def test_without_the_key_no_page_is_given(server, admitted):
    patient = admitted.begin().address
    stranger = server.app.test_client()
    for address in ("/", "/?key=", "/?key=wröng", patient, "/static/page.js", "/pulse", "/none"):
        response = stranger.get(address, base_url=admitted.root)
        assert response.status_code == 403 and response.mimetype == "text/plain", address


def test_the_key_is_fresh_and_becomes_a_cookie_that_no_script_reads(server, admitted):
    response = server.app.test_client().get(server.address)
    assert response.location == urlsplit(server.address).path
    assert (
        "HttpOnly" in response.headers["Set-Cookie"]
        and "SameSite=Strict" in response.headers["Set-Cookie"]
    )
    other = Server(Ward())
    other.close()
    assert urlsplit(other.address).query != urlsplit(server.address).query
    assert urlsplit(other.address).path != urlsplit(server.address).path


def test_a_request_for_another_host_is_refused_even_with_the_key(server):
    client, query = server.app.test_client(), urlsplit(server.address).query
    assert (
        client.get(f"/?{query}", base_url=f"http://other.example:{server.port}").status_code == 403
    )
    assert client.get(f"/?{query}", base_url=f"http://localhost:{server.port}").status_code == 303


@pytest.mark.parametrize(
    ("headers", "has_token"),
    [
        ({}, False),
        ({"Origin": "http://other.example"}, True),
        ({"Origin": "null"}, True),
        ({"Sec-Fetch-Site": "same-site"}, True),
    ],
)
def test_a_change_from_another_site_is_refused(admitted, headers, has_token):
    fields = {"label": "7", "token": admitted.read_field("token") if has_token else ""}
    admitted.open(admitted.address + "patients", method="POST", data=fields, headers=headers)
    assert admitted.response.status_code == 403 and not list(list_unfinished_files())


def test_no_page_is_cached_or_may_load_from_elsewhere(admitted):
    folder = admitted.address
    for tab in (admitted.duplicate(), admitted.begin(), admitted.duplicate().open(f"{folder}none")):
        policy = tab.response.headers["Content-Security-Policy"]
        assert tab.response.headers["Cache-Control"] == "no-store"
        assert (
            policy.startswith("default-src 'none'") and "unsafe" not in policy and ":" not in policy
        )


def test_an_unforeseen_error_quotes_no_finding(admitted, monkeypatch, capsys, caplog):
    address = admitted.begin().address
    monkeypatch.setattr(bedside, "choose_controls", lambda *_: {}["BP 150/90"])
    response = admitted.client.get(
        address.removeprefix(urlsplit(admitted.root).path), base_url=admitted.root
    )
    logged = capsys.readouterr().err + caplog.text
    assert response.status_code == 500 and "KeyError" in logged
    assert "150/90" not in response.text + logged


def test_ticks_that_arrive_together_are_all_stored(server, admitted):
    items = ["Face weak", "Arm weak", "Leg weak", "Aphasia", "Neglect", "Dysarthria"]
    admitted.begin()

    def tick(item):
        own = Tab(server.app.test_client(), admitted.root).open(
            "/?" + urlsplit(server.address).query
        )
        own.page = admitted.page
        return own.tap(item).response.status_code

    with ThreadPoolExecutor(len(items)) as pool:
        assert set(pool.map(tick, items)) == {200}
    assert len(admitted.reload().select(".tick.yes")) == len(items)


def test_the_command_prints_its_address_logs_nothing_and_stops_cleanly(serve):
    process = serve()
    assert urlsplit(process.address).hostname == "127.0.0.1"
    browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
    assert b"New patient" in browser.open(process.address).read()
    process.terminate()
    out, err = process.communicate(timeout=120)
    assert not out and len(err.splitlines()) == 1


def connect(process):
    place = urlsplit(process.address)
    return socket.create_connection((place.hostname, place.port), timeout=120)


def test_the_key_is_not_sent_to_another_port(serve):
    process, cookies = serve(), HTTPCookieProcessor()
    place = urlsplit(process.address)
    build_opener(cookies, ProxyHandler({})).open(process.address)
    other, own = Request(f"http://127.0.0.1:{place.port + 1}/"), Request(process.address)
    for unsent in (other, own):
        cookies.cookiejar.add_cookie_header(unsent)
    assert own.has_header("Cookie") and not other.has_header("Cookie")
    with connect(process) as stranger:  # who must not learn the cookie's path either
        stranger.sendall(f"GET //x HTTP/1.0\r\nHost: {place.netloc}\r\n\r\n".encode())
        reply = stranger.makefile().read()
    assert " 403 " in reply and place.path.strip("/") not in reply


@pytest.mark.parametrize("sent", [b"", b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n"])
def test_connections_without_the_key_cannot_shut_the_physician_out(serve, sent):
    process = serve()
    place = urlsplit(process.address)
    request = f"GET {place.path}?{place.query} HTTP/1.1\r\nHost: {place.netloc}\r\n".encode()
    with ExitStack() as held:
        earlier = held.enter_context(connect(process))
        earlier.sendall(request + b"\r\n")
        earlier.recv(1)
        for _ in range(connections.MOST_CONNECTIONS + 10):
            held.enter_context(connect(process)).sendall(sent)
        for own in (held.enter_context(connect(process)), earlier):
            own.sendall(request + b"Connection: close\r\n\r\n")
            assert b"HTTP/1.1 303" in own.makefile("rb").read()


def test_only_a_request_with_the_key_may_be_large(serve):
    process, size = serve(), connections.MOST_KEYLESS_BYTES
    place = urlsplit(process.address)
    head = f"POST {place.path}audit HTTP/1.1\r\nHost: {place.netloc}\r\n"
    cookie = f"Cookie: microstroke-{place.port}={place.query.removeprefix('key=')}"
    chunks = f"Transfer-Encoding: chunked\r\n\r\nfffffff\r\n{'x' * size}"
    for rest, status in {
        "Content-Length: 300000000\r\n\r\n": b" 413 ",
        f"{cookie}x\r\nContent-Length: 300000000\r\n\r\n": b" 413 ",
        chunks: b" 413 ",
        f"{cookie}\r\nExpect: 100-continue\r\nContent-Length: 100000000\r\n\r\n": b" 100 ",
    }.items():
        with connect(process) as client:
            with suppress(ConnectionError):
                client.sendall((head + rest).encode())
            assert status in client.recv(20)


def test_on_windows_the_port_is_bound_exclusively(monkeypatch):
    """Another option stands in for the one that only Windows has."""
    monkeypatch.setattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_KEEPALIVE, raising=False)
    with _bind(0) as bound:
        assert bound.getsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE)
        assert not bound.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


def test_it_listens_on_loopback_only(server):
    assert server.socket_address == ("127.0.0.1", server.port)


def test_the_browser_is_opened_without_the_key_in_its_arguments(serve, write):
    browser = write("browser", '#!/bin/sh\necho "$1" > opened.tmp && mv opened.tmp opened\n')
    browser.chmod(0o700)
    process = serve("--port", "0", BROWSER=str(browser))
    wait_until(Path("opened").exists)
    opened = Path("opened").read_text().strip()
    page = Path(url2pathname(urlsplit(opened).path))
    assert "key" not in urlsplit(opened).query and process.address in page.read_text()
    assert not page.parent.stat().st_mode & 0o077
    process.terminate()
    process.wait(120)
    assert not page.parent.exists()


def test_a_port_in_use_is_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve --no-browser --port", taken.getsockname()[1])
    assert result.code == 2 and "cannot listen on port" in result.err and "--port" in result.err


def test_without_the_extra_one_line_says_how_to_install_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "waitress", None)
    monkeypatch.delitem(sys.modules, "microstroke.web.server")
    result = run("serve --no-browser")
    assert result.code == 2 and result.err.count("\n") == 1 and 'pip install ".[web]"' in result.err


def test_a_script_keeps_its_type_whatever_the_system_calls_it(request, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")  # as some Windows installers do
    tab = request.getfixturevalue("admitted")
    assert tab.open(tab.page.script["src"]).response.mimetype == "text/javascript"
