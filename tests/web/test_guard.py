import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from foldline.web import server as web_server
from foldline.web.guard import MAX_BODY_BYTES, MAX_UPLOAD_BYTES

SAVES_NOTHING = True

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
ROUTES = {
    "page": ("GET", "/hands", {}, 200),
    "static": ("GET", "/static/base.css", {}, 200),
    "schema": ("GET", "/openapi.json", {}, 200),
    "api": ("POST", "/api/v1/chart", {}, 200),
    "socket": ("GET", "/_nicegui_ws/socket.io/?EIO=4&transport=websocket", UPGRADE, 101),
}
FOREIGN = [
    {"Host": "foreign.test"},
    {"Host": "localhost.foreign.test"},
    {"Host": "foreign.test", "Origin": "http://foreign.test"},
    {"Origin": "http://foreign.test"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "null"},
    {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
]


def ask(server, method, path, headers, body=None):
    """The names in `headers` are only text: the connection is always to the test's own server."""
    connection = HTTPConnection(urlsplit(server).netloc, timeout=60)
    try:
        connection.request(method, path, body, headers)
        return connection.getresponse()
    finally:
        connection.close()


@pytest.mark.parametrize("route", ROUTES)
def test_only_our_own_host_and_origin_are_answered(server, route):
    method, path, headers, welcome = ROUTES[route]
    local = f"localhost:{urlsplit(server).port}"
    for ours in ({}, {"Origin": server}, {"Host": local, "Origin": f"http://{local}"}):
        assert ask(server, method, path, headers | ours).status == welcome
    for foreign in FOREIGN:
        assert ask(server, method, path, headers | foreign).status == 403, foreign


def test_a_link_from_another_site_opens_but_cannot_be_framed(server):
    reply = ask(server, "GET", "/hands", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert reply.status == 200
    assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]


def test_bodies_are_limited_whether_or_not_they_state_a_length(server):
    full = b"{}".ljust(MAX_BODY_BYTES)
    assert ask(server, "POST", "/api/v1/chart", {}, full).status == 200
    assert ask(server, "POST", "/api/v1/chart", {"Content-Length": MAX_BODY_BYTES + 1}).status == 413
    assert ask(server, "POST", "/api/v1/chart", {}, iter([full, b" "])).status == 413
    upload = "/_nicegui/client/nobody/upload/1"
    assert ask(server, "POST", upload, {"Content-Length": MAX_UPLOAD_BYTES}).status == 404
    assert ask(server, "POST", upload, {"Content-Length": MAX_UPLOAD_BYTES + 1}).status == 413


def test_it_listens_on_loopback_only():
    with web_server._listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_port_in_use_is_explained_or_passed_over(foldline, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = foldline("web", "--port", port, "--no-browser")
        assert (run.code, f"port {port}: it is in use" in run.err) == (2, True)
        monkeypatch.setattr(web_server, "DEFAULT_PORT", port)
        with web_server._listen(None) as listener:
            assert listener.getsockname()[1] > port
