"""The versions of the libraries that ontomill runs on. An upgrade of any may change what a page gives."""

import re
from functools import cache
from importlib.metadata import Distribution, PackageNotFoundError, distribution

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
        versions[name], requirements = _version_and_requirements(installed)
        needs = (Requirement(line) for line in requirements if "extra ==" not in line)
        waiting += [need.name for need in needs if need.marker is None or need.marker.evaluate()]
    return sorted(versions.items())


def _version_and_requirements(installed: Distribution) -> tuple[str, list[str]]:
    """From the head of its metadata. importlib would parse the whole, with the README in it, once for each."""
    head = (installed.read_text("METADATA") or "").partition("\n\n")[0]
    if version := re.search(r"(?m)^Version: *(\S+)", head):
        return version[1], re.findall(r"(?m)^Requires-Dist: *(.+)", head)
    return installed.version, installed.requires or []
