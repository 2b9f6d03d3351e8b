import numpy as np
import pytest

from support.records import records
from wacbench.analysis.cells import Cells
from wacbench.cards.methods import method_card
from wacbench.cards.papers import with_its_papers_figures
from wacbench.datasets.card import dataset_card
from wacbench.report.charts import chart, confusion


def test_matched_clusters_lie_on_the_diagonal_and_noise_comes_last():
    labels, clusters = np.array([0, 0, 0, 1, 1, 1, 1]), np.array([7, 7, -1, 2, 2, 5, 7])
    found = confusion(labels, clusters, ["a", "b"])
    assert list(found.clusters.items()) == [
        ("7", [2, 1]),
        ("2", [0, 2]),
        ("5", [0, 1]),
        ("noise", [1, 0]),
    ]
    assert confusion(labels, np.full(7, -1), []).clusters == {"noise": [3, 4]}


@pytest.mark.parametrize("accuracies", [[1.0], [0.0, 1.0], [0.5, None, 0.503]])
def test_every_dot_and_the_published_figure_are_on_the_axes(accuracies):
    cards = (
        {"hhar": dataset_card("hhar")},
        {"dec": with_its_papers_figures("dec", method_card("dec"))},
    )
    found = chart(Cells(records(accuracies), "cpu", *cards), "hhar", "acc")
    (series,) = found.series
    assert [dot.value for dot in series.dots] == [100 * a for a in accuracies if a is not None]
    for value in (series.published, *(dot.value for dot in series.dots)):
        assert 0 <= found.score_axis.at(value) <= 1
    assert all(0 <= found.time_axis.at(dot.seconds) <= 1 for dot in series.dots)
