import os

import numpy as np
import pytest
import scipy.io

from wacbench.datasets.card import dataset_card
from wacbench.datasets.shuffling import shuffled
from wacbench.datasets.store import Prepared
from wacbench.errors import WacbenchError
from wacbench.planning.plan import current_digest

X = np.random.default_rng(0).random((12, 5)).round()
LABELS = np.arange(12) % 4


@pytest.fixture
def prepared(tmp_path, monkeypatch):
    monkeypatch.setenv("WACBENCH_MIRROR", str(tmp_path))
    (tmp_path / "rcv1").mkdir()
    return lambda name: Prepared(tmp_path / "prepared").ensured(
        dataset_card(name).model_copy(update={"shape": X.shape})
    )


@pytest.mark.parametrize("name", ["reuters-10k-idec", "reuters-10k-vade"])
def test_the_files_that_users_of_idec_and_vade_hold(tmp_path, prepared, name):
    np.save(tmp_path / "rcv1/reutersidf10k.npy", {"data": X, "label": LABELS})
    scipy.io.savemat(tmp_path / "rcv1/reuters10k.mat", {"X": X, "Y": LABELS + 1})
    assert np.array_equal(prepared(name).features()[0].toarray(), shuffled(X))
    assert np.array_equal(prepared(name).labels()[0], LABELS)


def test_a_replaced_file_without_a_checksum_is_read_again(tmp_path, prepared):
    source, name = tmp_path / "rcv1/reutersidf10k.npy", "reuters-10k-idec"
    card = dataset_card(name).model_copy(update={"shape": X.shape})
    np.save(source, {"data": X, "label": LABELS})
    data = prepared(name)
    first = current_digest(card, data)
    np.save(source, {"data": X[::-1], "label": LABELS})
    os.utime(source, (1e9, 1e9))
    assert current_digest(card, data) not in (first, None)
    np.save(source, {"data": X[:5], "label": LABELS[:5]})
    assert (current_digest(card, data), data.exists()) == (None, False)


def test_nothing_but_arrays_is_unpickled(tmp_path, prepared):
    np.save(tmp_path / "rcv1/reutersidf10k.npy", {"data": X, "label": os.getcwd})
    with pytest.raises(WacbenchError, match="getcwd, and only arrays are read"):
        prepared("reuters-10k-idec")


def test_without_the_token_files_the_message_names_every_way_out(tmp_path, prepared):
    with pytest.raises(WacbenchError) as caught:
        prepared("reuters-10k")
    assert str(tmp_path / "rcv1/lyrl2004_tokens_train.dat.gz") in str(caught.value)
    assert "reuters-10k-idec" in str(caught.value)
