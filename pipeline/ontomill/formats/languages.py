"""One code for each language, however a page, a column or a project writes it."""

import re
from functools import lru_cache

# Bokmål and Nynorsk are one language here, since one model reads both. The others are codes that ISO has withdrawn.
_SAME = {"nb": "no", "nn": "no", "iw": "he", "in": "id", "ji": "yi", "jw": "jv", "mo": "ro"}


@lru_cache(maxsize=1024)
def language_code(written: str) -> str:
    """ISO 639-1 for `en-GB`, `nb_NO`, `ger` or `German`. What has no such code stays as it is, in lower case."""
    code = re.split(r"[-_,;(]", written.lower())[0].strip()
    if len(code) > 2:
        from pycountry import languages

        found = languages.get(alpha_3=code) or languages.get(bibliographic=code) or languages.get(name=code)
        code = getattr(found, "alpha_2", code)
    return _SAME.get(code, code)
