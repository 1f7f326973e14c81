"""A web server on the loopback address that records what it is asked, and pages for it to serve."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def article(title, *sentences, head=""):
    filler = [
        f"The council met again about {title}, and residents asked about the {topic} for most of the evening."
        for topic in ("roads", "schools", "library", "buses")
    ]
    paragraphs = "".join(f"<p>{sentence}</p>" for sentence in (*sentences, *filler))
    head = f'<html lang="en"><title>{title}</title><meta property="og:type" content="article">{head}'
    return f"{head}<article><h1>{title}</h1>{paragraphs}</article>"


def links(*paths):
    return "".join(f'<li><a href="{path}">A story</a>' for path in paths)


@dataclass
class Asked:
    path: str
    headers: dict
    body: str
    time: float


class LocalSite:
    """`routes` maps a path to a page, to (status, headers, body), or to a function of the request that gives either."""

    def __init__(self, routes):
        self.routes, self.asked = routes, []
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                site.asked.append(request := Asked(self.path, dict(self.headers), sent, time.monotonic()))
                answer = site.routes.get(self.path, (404, {}, ""))
                answer = answer(request) if callable(answer) else answer
                status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
                with suppress(ConnectionError):
                    self.send_response(status)
                    for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(body.encode() if isinstance(body, str) else body)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    @property
    def paths(self):
        return [request.path for request in self.asked]

    def close(self):
        self._server.shutdown()
        self._server.server_close()
