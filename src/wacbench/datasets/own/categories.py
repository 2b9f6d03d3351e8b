"""Which columns hold categories, and how those become features."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from statistics import median
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wacbench.datasets.own.numerals import DATE, NUMBER
from wacbench.datasets.own.table import as_texts

# A value in a smaller share of the rows is rare. So a column has at most 100 common values.
RARE_SHARE = 0.01
# Values that are usually longer are sentences.
MAX_WORDS = 5


@dataclass(frozen=True)
class CategoryColumn:
    """It has a feature for each common value, and one for all rare values if it had any."""

    name: str
    common: list[str]
    n_rare: int
    commonest: str

    @classmethod
    def fit(cls, name: str, values: NDArray[Any]) -> "CategoryColumn":
        from sklearn.impute import SimpleImputer  # slow to import
        from sklearn.preprocessing import OneHotEncoder

        filled = values[~pd.isna(values), None]
        commonest = SimpleImputer(strategy="most_frequent").fit(filled).statistics_[0]
        encoder = OneHotEncoder(min_frequency=_least_common(len(filled))).fit(filled)
        (rare,) = encoder.infrequent_categories_
        rare = set(() if rare is None else rare)
        return cls(name, [v for v in encoder.categories_[0] if v not in rare], len(rare), commonest)

    @property
    def n_features(self) -> int:
        return len(self.common) + bool(self.n_rare)

    def one_hot(self, values: NDArray[Any]) -> NDArray[Any]:
        """A gap is the commonest value, and an unseen value is a rare one."""
        from sklearn.preprocessing import OneHotEncoder  # slow to import

        encoder = OneHotEncoder(
            categories=[list(range(self.n_features))], handle_unknown="ignore", sparse_output=False
        )
        return np.asarray(encoder.fit_transform(self.positions(values)[:, None]))

    def positions(self, values: NDArray[Any]) -> NDArray[Any]:
        """Among the common values. That of all others is the next."""
        exact = {_key(value): position for position, value in enumerate(self.common)}
        # Another program may have made the code 007 into 7.
        known = {key.lstrip("0"): n for key, n in exact.items() if key.isdigit()} | exact
        codes, distinct = pd.factorize(values)
        # A gap has the code -1.
        found = [known.get(_key(value), len(exact)) for value in [*distinct, self.commonest]]
        return np.asarray(np.take(found, codes))


def spelt_alike(values: Any) -> NDArray[Any]:
    """One spelling for each value: 1, 1.0, 1E+00 and " 1" are the same. A gap is None."""

    def spelt(value: Any) -> str | None:
        text = value.decode() if isinstance(value, bytes) else str(value)
        text = unicodedata.normalize("NFC", " ".join(text.split()))
        # 01 and 3E1 may be names.
        respelt = re.fullmatch(NUMBER, text, re.I) and re.search(r"\.|[eE][+-]|[^ -~]", text)
        return str(int(float(text))) if respelt and float(text).is_integer() else text or None

    codes, distinct = pd.factorize(values)
    # A gap has the code -1.
    return np.asarray(np.array([*map(spelt, distinct), None], object)[codes])


def as_categories(values: Any) -> NDArray[Any]:
    """As text. The spellings of one word become the commonest of them."""
    codes, distinct = pd.factorize(spelt_alike(values))
    by_count = np.argsort(np.bincount(codes[codes >= 0]), kind="stable")
    spellings = {_key(value): value for value in distinct[by_count]}
    respelt = [spellings[_key(value)] for value in distinct]
    return np.asarray(np.array([*respelt, None], object)[codes])


def holds_categories(column: Any) -> bool:
    """Whether most rows have a common value, of several, and those are no dates or sentences."""
    counts = Counter(text for text in as_texts(column) if text)
    least = _least_common(counts.total())
    common = [text for text, count in counts.items() if count >= least]
    if len(counts) < 2 or 2 * sum(counts[text] for text in common) <= len(column):
        return False
    are_dates = 2 * sum(bool(re.fullmatch(DATE, text)) for text in common) > len(common)
    return not are_dates and median(len(text.split()) for text in common) <= MAX_WORDS


def _least_common(n_rows: int) -> int:
    return max(2, math.ceil(RARE_SHARE * n_rows))


def _key(value: str) -> str:
    """Equal for spellings of one word: in another letter case or width, or with a full stop."""
    text = unicodedata.normalize("NFKC", value).removesuffix(".")
    # Letter case tells letters apart, and genotypes such as Aa and AaBb.
    is_code = len(set(text.casefold())) == 1 or re.search("[a-z][A-Z]", text)
    return text if is_code else text.casefold()
