"""The accuracy of EM's mixture, beside that of the one fitted by Wasserstein distance."""

from typing import Any

from numpy.typing import NDArray

from wacbench.metrics import accuracy
from wacbench.storage import Arrays


def score(labels: NDArray[Any], arrays: Arrays) -> dict[str, Any]:
    return {"acc_em": accuracy(labels, arrays["clusters/em"])}
