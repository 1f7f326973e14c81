"""Makes a language's clusters of similar words, by which an event model carries what it learned to other words.

Usage: python training/word_clusters.py LANGUAGE SPACY_MODEL WORDS

The model is one with full vectors, such as en_core_web_lg. The language's WORDS most frequent words are
clustered, and the clusters in turn, twice. The result does not depend on the model that later parses the texts.
Needs the package wordfreq.
"""

import sys
from collections import defaultdict

import numpy as np
import spacy
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize
from wordfreq import top_n_list

from ontomill.formats.atomic import write_whole
from ontomill.language.extractors.events.model import CLUSTERS
from ontomill.language.gazetteers.words import WORDS_FOLDER
from ontomill.language.parsing.models import ensure_model

SIZES = (1600, 320, 56)
DIMENSIONS = 160


def frequent_words(model: str, language: str, count: int) -> dict[str, np.ndarray]:
    vocab = spacy.load(ensure_model(model), exclude=["tok2vec", "tagger", "morphologizer", "parser", "ner"]).vocab
    words = (word for word in top_n_list(language, count) if word.isalpha() and len(word) > 1)
    spelled = {word: [word, word.title()] if language == "de" else [word] for word in words}
    known = {word: [vocab[form].vector for form in forms if vocab.has_vector(form)] for word, forms in spelled.items()}
    return {word: normalize(vectors).mean(axis=0) for word, vectors in known.items() if vectors}


def main(language: str, model: str, count: str) -> None:
    words = frequent_words(model, language, int(count))
    points = normalize(PCA(DIMENSIONS, whiten=True, random_state=0).fit_transform(normalize(list(words.values()))))
    members, levels = np.arange(len(words)), []
    for size in SIZES:
        means = KMeans(size, n_init=1, max_iter=25, random_state=0).fit(points.astype(np.float32))
        members, points = means.labels_[members], normalize(means.cluster_centers_)
        levels.insert(0, members)
    rows = defaultdict(list)
    for word, *numbers in zip(words, *levels, strict=True):
        rows[" ".join(f"#{level}{number}" for level, number in zip("abc", numbers, strict=True))].append(word)
    lines = [f"{'|'.join(listed)}\t{value}\n" for value, listed in sorted(rows.items())]
    write_whole(WORDS_FOLDER / language / f"{CLUSTERS}.tsv", "words\tvalue\n" + "".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
