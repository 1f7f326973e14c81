"""/sparql: the query operation of the SPARQL 1.1 Protocol."""

from email.message import Message
from functools import partial
from http import HTTPStatus
from urllib.parse import parse_qs

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from ontomill.model.errors import InputError
from ontomill.web.guards import ENDPOINT_PATHS
from ontomill.web.querying.answers import Query, negotiated
from ontomill.web.refusals import Refusal
from ontomill.web.workbench import Bench

router = APIRouter()

_FORM, _DIRECT_QUERY = "application/x-www-form-urlencoded", "application/sparql-query"
_DIRECT_UPDATE = "application/sparql-update"
_METHODS = "GET, HEAD, POST, OPTIONS"
_PREFLIGHT = {
    "Allow": _METHODS,
    "Access-Control-Allow-Methods": _METHODS,
    "Access-Control-Allow-Headers": "Accept, Content-Type, X-Requested-With",
}
_VARY = {"Vary": "Accept, Origin"}
_SERVICE_DESCRIPTION = """
    PREFIX sd: <http://www.w3.org/ns/sparql-service-description#>
    PREFIX format: <http://www.w3.org/ns/formats/>
    CONSTRUCT {
      [] a sd:Service ; sd:endpoint <> ; sd:supportedLanguage sd:SPARQL11Query ;
         sd:resultFormat format:SPARQL_Results_JSON, format:SPARQL_Results_XML, format:SPARQL_Results_CSV,
           format:SPARQL_Results_TSV, format:Turtle, format:N-Triples, format:RDF_XML, format:JSON-LD
    } {}
"""

Parameters = dict[str, list[str]]


async def sparql(request: Request, bench: Bench) -> Response:
    if request.method == "OPTIONS":
        return Response(status_code=HTTPStatus.NO_CONTENT, headers=_PREFLIGHT | _VARY)
    accept = ", ".join(request.headers.getlist("accept"))
    parameters = await _parameters(request)
    if not parameters and request.method != "POST":
        if "text/html" in accept:
            return RedirectResponse("/query", HTTPStatus.SEE_OTHER)
        parameters = {"query": [_SERVICE_DESCRIPTION]}
    query = _query(parameters, base=f"{request.base_url}sparql")
    answer = await bench.queries.answer(request, partial(negotiated, query, accept))
    return Response(answer.content, media_type=answer.media_type, headers=_VARY)


for _path in ENDPOINT_PATHS:
    router.add_api_route(_path, sparql, methods=_METHODS.split(", "), include_in_schema=False)


async def _parameters(request: Request) -> Parameters:
    """Those of the URL and those of the body. A query that is posted directly counts as one."""
    try:
        parameters = _decoded_form(request.scope["query_string"])
        posted = await _posted(request) if request.method == "POST" else {}
    except UnicodeDecodeError:
        raise InputError("The query is not UTF-8. Send it as UTF-8.") from None
    return {name: parameters.get(name, []) + posted.get(name, []) for name in parameters | posted}


async def _posted(request: Request) -> Parameters:
    header = Message()
    header["Content-Type"] = request.headers.get("content-type", "")
    media_type, charset = header.get_content_type(), header.get_content_charset("utf-8")
    if media_type not in (_FORM, _DIRECT_QUERY, _DIRECT_UPDATE) or charset not in ("utf-8", "utf8", "us-ascii"):
        raise Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, f"Post a query as {_FORM} or {_DIRECT_QUERY}, in UTF-8.")
    body = await request.body()
    if media_type == _FORM:
        return _decoded_form(body)
    return {"query" if media_type == _DIRECT_QUERY else "update": [body.decode("utf-8-sig")]}


def _decoded_form(form: bytes) -> Parameters:
    return parse_qs(form.decode(), errors="strict")


def _query(parameters: Parameters, base: str) -> Query:
    if "update" in parameters:
        cause = "This endpoint is read-only. Change facts with `ontomill run`, `load` and `forget`."
        raise Refusal(HTTPStatus.FORBIDDEN, cause)
    texts = parameters.get("query", [])
    if len(texts) != 1:
        raise InputError(f"The request has {len(texts)} 'query' parameters. Send one.")
    return Query(
        texts[0],
        default_graphs=parameters.get("default-graph-uri", []),
        named_graphs=parameters.get("named-graph-uri", []),
        base=base,
    )
