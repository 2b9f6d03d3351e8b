"""An independent witness: GemClus's one-versus-all Wasserstein GEMINI, which has DiWaC's objective.

    pip install gemclus
    python scripts/gemini.py

It prints each partition's accuracy, and its objective by exact transport on one sample of rows.
GEMINI starts from random weights, and needs no auto-encoder and no critics.
"""

import argparse

from gemclus.linear import LinearWasserstein
from tabulate import tabulate

from wacbench.analysis.verdicts import spread
from wacbench.datasets.card import dataset_card
from wacbench.datasets.shuffling import shuffled
from wacbench.methods import KMeans
from wacbench.metrics import accuracy
from wacbench.planning.plan import prepared_data
from wacbench.transport import separation

# Chosen on seed 100, by the objective and without labels. GemClus's MLP, a lower rate, and rows
# that are not centred each left clusters empty. Centring does not change the objective.
EPOCHS = {"digits": 60, "hhar": 15}
SETTINGS = {"ovo": False, "batch_size": 128, "learning_rate": 1e-2}
SAMPLE_ROWS = 2000


def rows_for(dataset: str, seeds: range) -> list[list[str]]:
    card = dataset_card(dataset)
    prepared = prepared_data(dataset, card).ensured(card)
    X, labels, k = prepared.features()[0], shuffled(prepared.labels()[0]), card.n_classes

    def gemini(seed: int) -> LinearWasserstein:
        return LinearWasserstein(k, max_iter=EPOCHS[dataset], random_state=seed, **SETTINGS)

    partitions = {
        "True classes": [labels],
        "k-means": [KMeans(n_clusters=k, random_state=seed).fit_predict(X) for seed in seeds],
        "GEMINI": [gemini(seed).fit_predict(X - X.mean(axis=0)) for seed in seeds],
    }
    return [
        [
            *(card.title, name, spread([100 * accuracy(labels, one) for one in found])),
            spread([separation(X[:SAMPLE_ROWS], one[:SAMPLE_ROWS]) for one in found], 3),
            ", ".join(str(len(set(one))) for one in found),
        ]
        for name, found in partitions.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--datasets", nargs="+", choices=EPOCHS, default=list(EPOCHS))
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    rows = [row for dataset in options.datasets for row in rows_for(dataset, seeds)]
    header = ["Data set", "Partition", "ACC, %", "Objective", "Clusters in use"]
    print(tabulate(rows, header, tablefmt="github", disable_numparse=True))


if __name__ == "__main__":
    main()
