"""Serves the page, to this machine alone."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec

from ..support.errors import UsageError
from .board import Board

HOST = "127.0.0.1"
_HERE = Path(__file__).parent
_HTML = "text/html; charset=utf-8"
_PAGES = {
    "/": (_HERE / "page.html", _HTML),
    "/page.js": (_HERE / "page.js", "text/javascript"),
    "/page.css": (_HERE / "page.css", "text/css"),
    "/report.css": (_HERE.parent / "report/templates/page.css", "text/css"),
}
_FILES = {"/preview": "image/png", "/report": _HTML}
_LONGEST_WAIT = 20.0  # seconds for which a request for news is held


@contextmanager
def serving(board: Board, port: int) -> Iterator[str]:
    """Yields the page's address. Port 0 is any that is free."""
    try:
        server = ThreadingHTTPServer((HOST, port), partial(_Handler, board))
    except OSError as error:
        raise UsageError(f"cannot listen on port {port}: {error.strerror}") from None
    with server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}/"
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, board: Board, *arguments: Any) -> None:
        self._board = board
        with suppress(ConnectionError):  # a tab was closed
            super().__init__(*arguments)

    def do_GET(self) -> None:
        address, board = urlsplit(self.path), self._board
        # Another site can point a name of its own at this machine.
        if self.headers.get("Host", "").split(":")[0] not in (HOST, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif address.path in _PAGES:
            file, kind = _PAGES[address.path]
            self._send(file.read_bytes(), kind)
        elif address.path == "/state":
            known = int(address.query) if address.query.isdecimal() else -1
            self._send(msgspec.json.encode(board.wait(known, _LONGEST_WAIT)), "application/json")
        elif address.path in _FILES and (content := board.files.get(address.path[1:])):
            self._send(content, _FILES[address.path])
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *arguments: Any) -> None:
        pass

    def _send(self, content: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(content)
