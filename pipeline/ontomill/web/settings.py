"""How the server was started."""

from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

from ontomill.formats.urls import host_of, tidy_url
from ontomill.model.errors import InputError


@dataclass(frozen=True)
class Settings:
    kb: Path
    project_file: Path  # made on the first save, if it does not exist
    host: str = "127.0.0.1"
    query_timeout: float = 30
    allowed_hosts: tuple[str, ...] = ()  # names of this server, besides its addresses and localhost
    allowed_origins: tuple[str, ...] = ()  # sites whose pages may read /sparql, besides those on this machine

    @property
    def can_write(self) -> bool:
        """There are no accounts, so only a server that nobody else can reach may change anything."""
        return is_loopback(self.host) and not self.allowed_hosts


def is_loopback(host: str) -> bool:
    return host.lower() == "localhost" or (is_address(host) and ip_address(host).is_loopback)


def is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def origin_of(address: str) -> str:
    """As a browser names it in the Origin header."""
    if not (url := tidy_url(address)):
        raise InputError(f"'{address}' is not a web address. Start it with https:// or http://.")
    return f"{url.partition(':')[0]}://{host_of(url)}"
