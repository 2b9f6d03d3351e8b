"""From raw text to word counts."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from wacbench.errors import WacbenchError

TERMS = 2000
# Thai, Lao, Burmese, Khmer, Japanese and Chinese have no spaces between their words.
UNSPACED = re.compile(
    "[\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3\u3041-\u30fa\u30fc\u3400-\u9fff\uff66-\uff9f]+"
)
# The vowel signs of India's scripts are no letters to Python, and would split each word.
WORD = "[\\w\u0900-\u0963\u0971-\u0eff\u1000-\u109f\u1780-\u17d3]{2,}"


def word_counts(
    texts: Sequence[str], vocabulary: Sequence[str] | None, by_script: bool = True
) -> tuple[Any, list[str]]:
    """Of the commonest words that are not English stop words, unless a model has chosen them.

    Without `by_script`, a word is any run of letters and digits.
    """
    from sklearn.feature_extraction.text import CountVectorizer  # slow to import

    pattern = WORD if by_script else r"\w{2,}"
    counter = CountVectorizer(
        stop_words="english", token_pattern=pattern, vocabulary=vocabulary, dtype=np.float64
    )
    # A Mac may store an accent apart from its letter, which would split the word.
    composed = (unicodedata.normalize("NFC", text) for text in texts)
    try:
        counts = counter.fit_transform(map(_with_words_apart, composed) if by_script else composed)
    except ValueError as error:
        raise WacbenchError("its texts hold no words, or only stop words") from error
    kept = slice(None) if vocabulary else commonest_terms(counts, TERMS)
    return counts[:, kept], counter.get_feature_names_out()[kept].tolist()


def _with_words_apart(text: str) -> str:
    """In a script without spaces, each pair of neighbouring characters stands for a word."""

    def pairs(run: re.Match[str]) -> str:
        return f" {' '.join(first + second for first, second in pairwise(run[0]))} "

    return UNSPACED.sub(pairs, text)


def commonest_terms(counts: Any, terms: int) -> Any:
    """Their columns, in order."""
    # scikit-learn's max_features breaks ties by an unstable sort, which differs by processor.
    totals = np.asarray(counts.sum(axis=0)).ravel()
    return np.sort(np.argsort(-totals, kind="stable")[:terms])
