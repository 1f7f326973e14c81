"""The versions of the libraries that ontomill runs on. An upgrade of any may change what a page gives."""

from functools import cache
from importlib.metadata import PackageNotFoundError, distribution

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_OPTIONAL = ("sudachipy", "sudachidict-core")  # extras that read text


@cache
def library_versions() -> list[tuple[str, str]]:
    """Of ontomill's requirements, and of theirs in turn."""
    versions: dict[str, str] = {}
    waiting = ["ontomill", *_OPTIONAL]
    while waiting:
        if (name := canonicalize_name(waiting.pop())) in versions:
            continue
        try:
            installed = distribution(name)
        except PackageNotFoundError:
            continue
        versions[name] = installed.version
        needs = (Requirement(line) for line in installed.requires or () if "extra ==" not in line)
        waiting += [need.name for need in needs if need.marker is None or need.marker.evaluate()]
    return sorted(versions.items())
