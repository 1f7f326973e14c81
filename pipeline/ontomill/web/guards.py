"""Keeps other web sites, open in the same browser, away from the knowledge base and the project."""

from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ontomill.web.refusals import Refusal
from ontomill.web.settings import Settings, is_address, is_loopback

ENDPOINT_PATHS = ("/sparql", "/sparql/")

_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "Cache-Control": "no-cache",
}


class Guard:
    """ASGI middleware. `Host` is checked against DNS rebinding, and `Origin` against forged requests."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        try:
            self._check_host(headers.get("host", ""))
            added = {**_RESPONSE_HEADERS, **self._sharing_headers(headers, scope["path"])}
        except Refusal as refusal:
            await PlainTextResponse(f"{refusal}\n", refusal.status, _RESPONSE_HEADERS)(scope, receive, send)
        else:
            await self._app(scope, receive, _with_headers(send, added))

    def _check_host(self, authority: str) -> None:
        name, settings = _host_name(f"//{authority}"), self._settings
        is_named = name in map(str.lower, (settings.host, *settings.allowed_hosts))
        if not (is_named or is_loopback(name) or (is_address(name) and not is_loopback(settings.host))):
            remedy = "Open it by its address, or start it with --allow-host and that name."
            raise Refusal(HTTPStatus.FORBIDDEN, f"This server is not known as '{name}'. {remedy}")

    def _sharing_headers(self, headers: Headers, path: str) -> dict[str, str]:
        """What lets a page from another origin read the answer. Raises `Refusal` if it may not ask."""
        origin = headers.get("origin")
        if origin is None:
            # An image or a frame names no origin. A link that the user follows is welcome.
            if headers.get("sec-fetch-site") == "cross-site" and headers.get("sec-fetch-dest") != "document":
                raise Refusal(HTTPStatus.FORBIDDEN, "Another site may link to this server, but not embed it.")
            return {}
        if origin.partition("://")[2] == headers["host"]:
            return {}
        if path in ENDPOINT_PATHS and (is_loopback(_host_name(origin)) or origin in self._settings.allowed_origins):
            return {"Access-Control-Allow-Origin": origin}
        remedy = f" To let them query it, start it with --allow-origin {origin}" if path in ENDPOINT_PATHS else ""
        raise Refusal(HTTPStatus.FORBIDDEN, f"Pages from {origin} may not use this server.{remedy}")


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _with_headers(send: Send, defaults: dict[str, str]) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in defaults.items():
                headers.setdefault(name, value)
        await send(message)

    return send_with_headers
