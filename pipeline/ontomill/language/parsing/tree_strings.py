"""The word endings that a trainable lemmatizer's edit trees name by their hashes.

A model keeps them among all the words of its training data, and loading those takes seconds.
"""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from spacy.pipeline import EditTreeLemmatizer
from spacy.strings import StringStore

from ontomill.formats.atomic import write_whole
from ontomill.model.resources import cache_folder


def load_tree_strings(lemmatizer: EditTreeLemmatizer, all_strings: Path) -> None:
    """Adds them to the model's vocabulary. They are picked out of `all_strings` once, and then kept in the cache."""
    trees = [lemmatizer.trees[number] for number in range(len(lemmatizer.trees))]
    keys = {tree[part] for tree in trees for part in ("orig", "subst") if part in tree}
    kept = cache_folder("models") / f"strings-{sha256(repr(sorted(keys)).encode()).hexdigest()[:16]}.json"
    store = lemmatizer.vocab.strings
    with suppress(OSError, ValueError, TypeError):
        for string in json.loads(kept.read_bytes()):
            store.add(string)
        if all(key in store for key in keys):
            return
    key_of = StringStore()
    strings = [string for string in json.loads(all_strings.read_bytes()) if key_of[string] in keys]
    for string in strings:
        store.add(string)
    with suppress(OSError):  # a cache that cannot be written costs only time
        write_whole(kept, json.dumps(sorted(strings)))
