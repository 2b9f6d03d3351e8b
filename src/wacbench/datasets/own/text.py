"""From raw text to word counts."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from wacbench.errors import WacbenchError

TERMS = 2000


def word_counts(texts: Sequence[str], vocabulary: Sequence[str] | None) -> tuple[Any, list[str]]:
    """Of the commonest words that are not English stop words, unless a model has chosen them."""
    from sklearn.feature_extraction.text import CountVectorizer  # slow to import

    counter = CountVectorizer(stop_words="english", vocabulary=vocabulary, dtype=np.float64)
    try:
        # A Mac may store an accent apart from its letter, which would split the word.
        counts = counter.fit_transform(unicodedata.normalize("NFC", text) for text in texts)
    except ValueError as error:
        raise WacbenchError("its texts hold no words, or only stop words") from error
    kept = slice(None) if vocabulary else commonest_terms(counts, TERMS)
    return counts[:, kept], counter.get_feature_names_out()[kept].tolist()


def commonest_terms(counts: Any, terms: int) -> Any:
    """Their columns, in order."""
    # scikit-learn's max_features breaks ties by an unstable sort, which differs by processor.
    totals = np.asarray(counts.sum(axis=0)).ravel()
    return np.sort(np.argsort(-totals, kind="stable")[:terms])
