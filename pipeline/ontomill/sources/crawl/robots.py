"""What a site's `robots.txt` allows us, as RFC 9309 has it."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

from protego import Protego

PRODUCT_TOKEN = "ontomill"
MAX_ROBOTS_BYTES = 512 << 10  # RFC 9309 asks for at least 500 KiB

_AGENT_LINE = re.compile(r"(?i)\s*user[- ]?agent[\s:]+(\*(?![\w-])|\*?[\w-]*)")


def read_robots(body: bytes) -> Protego:
    lines = body[:MAX_ROBOTS_BYTES].splitlines()  # As bytes, which only CR and LF divide.
    whole = lines[:-1] if len(body) > MAX_ROBOTS_BYTES else lines
    texts = (" ".join(line.decode("utf-8-sig", "replace").splitlines()) for line in whole)
    return Protego.parse("\n".join(map(_with_exact_agent, texts)))


def _with_exact_agent(line: str) -> str:
    """Protego would take a group for "onto" as ours, and pass over one for "ontomill/0.1"."""
    if not (agent := _AGENT_LINE.match(line)):
        return line
    name = agent[1].lower()
    return "User-agent: " + ("*" if name == "*" else PRODUCT_TOKEN if name.lstrip("*") == PRODUCT_TOKEN else "-")


def leads_inward(origin: str, target: str) -> bool:
    """Whether a public site's redirect would have us ask a machine of the user's own network. May wait for DNS."""
    return not _is_private(origin) and _is_private(target)


def _is_private(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        pass
    try:
        return any(not ipaddress.ip_address(found[4][0]).is_global for found in socket.getaddrinfo(host, None))
    except OSError:  # Only a proxy knows the name.
        return False
