"""Web addresses: tidied, compared by site, and matched against a project's patterns."""

import re
from fnmatch import fnmatchcase
from urllib.parse import quote, urlsplit, urlunsplit

MAX_URL_LENGTH = 4096

_TRACKING = re.compile(
    r"(?i)(utm_\w*|at_(medium|campaign|custom\d)|mc_[ce]id|ns_(campaign|mchannel|source|linkname|fee)|wt[._]\w+"
    r"|[dg]clid|fbclid|[gw]braid|msclkid|yclid|igshid|_ga|_gl|_hsenc|_hsmi|mkt_tok|ocid|cmpid|smid|xtor)(=|$)"
)
# `sid` and `session` also number stories and a parliament's sittings, so they count only with a token's look.
_SESSION = re.compile(r"(?i)(?:phpsessid|jsessionid|aspsessionid\w*|asp\.net_sessionid|cfid|cftoken|oscsid|zenid)=")
_LIKELY_SESSION = re.compile(r"(?i)(?:sid|sess(?:ion)?[_-]?id)=(?=.*[a-z])(?=.*\d)[a-z\d]{26,}$")
_SESSION_IN_PATH = re.compile(r"(?i:;(?:jsessionid|phpsessid)=[^/;]*)|/\(S\([a-z\d]{24}\)\)")
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def tidy_url(url: str) -> str | None:
    """One spelling that is a valid IRI and has no tracking parameters or password; None if it is no web address."""
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        return None
    if parts.scheme not in _DEFAULT_PORTS or not re.fullmatch(r"[\w.:-]+", host) or len(url) > MAX_URL_LENGTH:
        return None
    authority = (f"[{host}]" if ":" in host else host) + (
        "" if port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{port}"
    )
    query = "&".join(pair for pair in parts.query.split("&") if pair and not _TRACKING.match(pair))
    return urlunsplit((parts.scheme, authority, _escaped(parts.path or "/"), _escaped(query), _escaped(parts.fragment)))


def without_session(url: str) -> str:
    """A tidy URL without the token by which a server knows one visit."""
    parts = urlsplit(url)
    pairs = [pair for pair in parts.query.split("&") if not _SESSION.match(pair)]
    others = [pair for pair in pairs if not _LIKELY_SESSION.match(pair)]
    query = "&".join(others or [pair for pair in pairs if pair.lower().startswith("sid=")])  # alone, it may be an id
    return urlunsplit(parts._replace(path=_SESSION_IN_PATH.sub("", parts.path) or "/", query=query))


def page_url(url: str) -> str | None:
    """The address by which a page is known, however and whenever it was reached."""
    tidy = tidy_url(url)
    return tidy and without_session(tidy)


def _escaped(part: str) -> str:
    return quote(_STRAY_PERCENT.sub("%25", part), safe="%/?:@!$&'()*+,;=", errors="replace")


def host_of(url: str) -> str:
    """The host of a URL or a bare host name, with its port unless that is the default. Empty if there is none."""
    return urlsplit(tidy_url(url if "://" in url else f"https://{url}") or "").netloc


def site_of(url: str) -> str:
    """The host without the prefixes under which one site shows the same pages. Other subdomains may be strangers."""
    return re.sub(r"^(www|m|mobile|amp)\.(?=.+\.)", "", host_of(url))


def is_home_page(url: str) -> bool:
    parts = urlsplit(url)
    return not parts.query and re.fullmatch(r"/?((index|default|home)(\.\w+)?)?/?", parts.path) is not None


def matches_pattern(address: str, pattern: str) -> bool:
    """Only `*` is special. A pattern is compared with a whole address, or with its end from any slash on."""
    glob = _escaped(pattern.replace("\\", "/")).replace("?", "[?]")
    return fnmatchcase(address, glob) or fnmatchcase(address, "*/" + glob.removeprefix("./").removeprefix("/"))
