"""The scripted model: a loopback server that hands each request to the probe and streams back its answer."""

import json
import socketserver
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

from msgspec import Struct, field

from auditor.probes.signals import Message
from auditor.probes.workspace import DUMMY_KEY


class ModelRequest(Struct, frozen=True):
    body: Message
    foreign_key: bool  # it carried a credential other than the dummy key; the value is never kept
    answer: Future[list[Message]] = field(default_factory=Future)


class _Server(socketserver.ThreadingTCPServer):  # HTTPServer would look up the host's name
    daemon_threads = True

    def __init__(self, route: str, on_request: Callable[[ModelRequest], None]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.route = route
        self.on_request = on_request
        self.requests: list[ModelRequest] = []


class _Handler(BaseHTTPRequestHandler):
    """Serves one route. It refuses all else, which includes whatever is sent to it as a proxy."""

    server: _Server

    def handle(self) -> None:
        with suppress(OSError, CancelledError):  # an agent hangs up when it is interrupted
            super().handle()

    def do_POST(self) -> None:
        try:
            body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))))
        except ValueError:
            body = None
        target = urlsplit(self.path)
        if target.netloc or target.path != self.server.route or not isinstance(body, dict):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        keys = {self.headers.get(name, "").removeprefix("Bearer ") for name in ("authorization", "x-api-key")}
        request = ModelRequest(body, foreign_key=bool(keys - {"", DUMMY_KEY}))
        self.server.requests.append(request)
        self.server.on_request(request)
        events = request.answer.result()
        stream = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events).encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("content-type", "text/event-stream")
        self.send_header("content-length", str(len(stream)))
        self.end_headers()
        self.wfile.write(stream)

    def log_message(self, format: str, *args: object) -> None:
        """Keep quiet."""


@contextmanager
def model_server(route: str, on_request: Callable[[ModelRequest], None]) -> Iterator[str]:
    """The server's address. `on_request` is called from other threads."""
    with _Server(route, on_request) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()
            for request in server.requests:
                request.answer.cancel()
