"""The web application, and the server that runs it."""

import socket
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ontomill.model.errors import OntomillError
from ontomill.web import endpoint
from ontomill.web.guards import ENDPOINT_PATHS, Guard
from ontomill.web.refusals import status_of
from ontomill.web.rendering import INTERNAL, compile_templates, page
from ontomill.web.settings import Settings
from ontomill.web.views import classes, corrections, document, entity, events, facts, overview, proof, search, watch
from ontomill.web.views.building import label, query, rules, runs
from ontomill.web.workbench import Workbench

MAX_REQUEST_BYTES = 4 << 20
_SHUTDOWN_SECONDS = 1


def create_app(settings: Settings) -> FastAPI:
    bench = Workbench(settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        bench.queries.warm()
        threading.Thread(target=_warm_up, args=[bench], daemon=True).start()
        yield
        bench.close()

    app = FastAPI(
        openapi_url=None,  # its documentation pages load from a CDN
        telemetry={"auto_configure": False},
        max_body_size=MAX_REQUEST_BYTES,
        lifespan=lifespan,
    )
    app.state.bench = bench
    app.add_middleware(Guard, settings=settings)
    for kind in (OntomillError, OSError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain_error)
    reading = overview, watch, events, facts, search, entity, document, proof, classes, corrections
    for module in (endpoint, *reading, query, label, rules, runs):
        app.include_router(module.router)
    app.mount(f"{INTERNAL}/static", StaticFiles(directory=Path(__file__).with_name("static")))
    return app


def _warm_up(bench: Workbench) -> None:
    with suppress(OntomillError, OSError):  # the page that needs it will say what is wrong
        with bench.store() as store:
            overview.prepare(store)
        compile_templates()
        bench.rule_trials.usable()


async def _explain_error(request: Request, error: Exception) -> Response:
    status, message, headers = status_of(error), str(error), None
    if isinstance(error, HTTPException):
        status, message, headers = HTTPStatus(error.status_code), f"{error.detail}.", error.headers
    elif isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        status, message = HTTPStatus.BAD_REQUEST, f"'{problem['loc'][-1]}': {problem['msg']}."
    is_download = "download" in request.query_params
    if is_download or request.url.path in ENDPOINT_PATHS or request.url.path.startswith(f"{INTERNAL}/"):
        return PlainTextResponse(f"{message}\n".encode(errors="replace"), status, headers)
    return page(request.app.state.bench, "error", status=status, reason=status.phrase, message=message)


def serve(settings: Settings, port: int, announce: Callable[[str], None]) -> None:
    """Until Ctrl-C. `announce` is given the address once it takes connections; with port 0 the system picks one."""
    app = create_app(settings)
    is_ipv6 = ":" in settings.host
    try:
        listener = socket.create_server((settings.host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except OSError as error:
        remedy = "Choose another with --port or --host."
        raise OntomillError(f"cannot listen on {settings.host}, port {port} ({error.strerror}). {remedy}") from None
    config = uvicorn.Config(
        app,
        log_level="warning",
        proxy_headers=False,
        h11_max_incomplete_event_size=MAX_REQUEST_BYTES,  # a query may come in the URL
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a kept-alive client waits 40 ms a request
        announce(f"http://{f'[{settings.host}]' if is_ipv6 else settings.host}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])
