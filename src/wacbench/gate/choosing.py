"""Which of the bundled data sets and methods a check can cover here. It names what it skips."""

from collections.abc import Iterable

from wacbench.cards.methods import method_card, method_names
from wacbench.datasets.card import dataset_card, dataset_names, is_bundled_dataset
from wacbench.errors import WacbenchError, unknown_name
from wacbench.planning.plan import prepared_data

NOTHING_TO_CHECK = "there is nothing to check on these data sets and methods"


def require_bundled(datasets: Iterable[str], methods: Iterable[str]) -> None:
    for name in datasets:
        if not is_bundled_dataset(name):
            raise WacbenchError(unknown_name("data set", name, dataset_names()))
    for name in methods:
        if name not in method_names():
            raise WacbenchError(unknown_name("method", name, method_names()))


def installed(methods: Iterable[str]) -> list[str]:
    found = []
    for name in methods:
        if advice := method_card(name).missing_extra():
            print(f"skipped {name}: {advice}")
        else:
            found.append(name)
    return found


def obtainable(datasets: Iterable[str], download: bool) -> list[str]:
    found = []
    for name in datasets:
        card = dataset_card(name)
        public = all(file.urls for file in card.files)
        if card.is_at_hand or prepared_data(name, card).exists() or (download and public):
            found.append(name)
        else:
            remedy = "--download fetches it" if public else "it has no download"
            print(f"skipped {name}: it is in neither WACBENCH_MIRROR nor the cache; {remedy}")
    return found
