import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from sklearn.exceptions import NotFittedError

from support.estimators import ALL, blobs, small
from wacbench.errors import DamagedFileError
from wacbench.methods import DEC, GeWaC, VaDE
from wacbench.models import load_model, save_model

X = blobs()[0]


@pytest.mark.parametrize(
    "estimator",
    [*map(small, ALL), small(VaDE, mixture_start="kmeans"), small(DEC, input_scale=3)],
    ids=lambda estimator: type(estimator).__name__,
)
def test_a_loaded_model_is_the_saved_one_and_can_be_saved_again(tmp_path, estimator):
    save_model(estimator.fit(X[:100]), tmp_path / "first")
    save_model(load_model(tmp_path / "first", "cpu"), str(tmp_path / "second"))
    loaded = load_model(tmp_path / "second", "cpu")
    assert loaded.get_params() == estimator.get_params()
    assert np.array_equal(loaded.labels_, estimator.labels_)
    for name in ("predict", "predict_proba"):
        if hasattr(estimator, name):
            assert np.array_equal(getattr(loaded, name)(X[100:]), getattr(estimator, name)(X[100:]))
    if isinstance(estimator, GeWaC):
        assert np.array_equal(loaded.sample(1, 3, 0), estimator.sample(1, 3, 0))


@pytest.mark.filterwarnings("error")
def test_column_names_are_kept(tmp_path):
    frame = pd.DataFrame(X).add_prefix("f")
    save_model(small(DEC).fit(frame), tmp_path / "model")
    with pytest.raises(ValueError, match="same order"):
        load_model(tmp_path / "model").predict(frame.iloc[:, ::-1])


def test_what_cannot_be_saved_or_loaded(tmp_path):
    with pytest.raises(NotFittedError):
        save_model(DEC(), tmp_path / "model")
    with pytest.raises(TypeError, match="only the classes of"):
        save_model(KMeans(2).fit(X), tmp_path / "model")
    (tmp_path / "model").write_bytes(b"\x80\x04 a pickle")
    with pytest.raises(DamagedFileError):
        load_model(tmp_path / "model")
