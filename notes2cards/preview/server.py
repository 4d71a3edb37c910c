"""Serves the page, the cards and their pictures from memory, to this computer alone."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Condition, Thread, Timer

from notes2cards.model.errors import UserError
from notes2cards.preview.runs import Run
from notes2cards.writers.page.document import document, media_type

HOST = "127.0.0.1"
USUAL_PORT = 8642

_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# A drawing that is opened by itself is a document, and could run a script as our page.
_PICTURE_HEADERS = {"Content-Security-Policy": "sandbox; default-src data: 'unsafe-inline'"}


class Server(ThreadingTCPServer):
    daemon_threads = True
    # On Windows this would let two servers share a port.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        self.page = document(None)
        self.run: Run | None = None
        self._news = Condition()
        self._closed = False
        super().__init__((HOST, port), _Handler)

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self.server_address[1]}/"

    def publish(self, run: Run) -> None:
        with self._news:
            self.run = run
            self._news.notify_all()

    @contextmanager
    def if_slow(self, seconds: float, stopgap: Run) -> Iterator[None]:
        """Publishes `stopgap` if the block is still at work after that time."""
        timer = Timer(seconds, self.publish, (stopgap,))
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()

    def run_other_than(self, version: str) -> Run | None:
        """Waits for it. None means that the server has closed."""
        with self._news:
            self._news.wait_for(lambda: self._closed or (self.run and self.run.version != version))
            return None if self._closed else self.run

    def server_close(self) -> None:
        super().server_close()
        with self._news:
            self._closed = True
            self._news.notify_all()


@contextmanager
def serving(port: int | None) -> Iterator[Server]:
    """With no port asked for, the usual one, so that an open tab finds us again; or any other."""
    with _listen(port) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def _listen(port: int | None) -> Server:
    try:
        return Server(USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return Server(0)
        reason = (
            "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        )
        raise UserError(f"cannot serve on port {port}: {reason}. Choose another --port") from None


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed.
            super().handle()

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        run = self.server.run
        # A web site can point its own name at this computer, but cannot forge this header.
        if self.headers.get("Host", "").partition(":")[0].lower() not in (HOST, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, explain=f"Open {self.server.address}")
        elif path == "/":
            self._send(
                self.server.page, "text/html; charset=utf-8", {"X-Frame-Options": "SAMEORIGIN"}
            )
        elif path == "/cards.json":
            if run := self.server.run_other_than(query.removeprefix("seen=")):
                self._send(run.json, "application/json", {"ETag": f'"{run.version}"'})
        elif run and path in run.media:
            self._send(run.media[path], media_type(path), _PICTURE_HEADERS)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not worth a line in the terminal."""

    def _send(self, body: bytes, kind: str, headers: dict[str, str]) -> None:
        self.send_response(HTTPStatus.OK)
        sent = {"Content-Type": kind, "Content-Length": str(len(body)), **_HEADERS, **headers}
        for name, value in sent.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
