import sys

import numpy as np
import pytest

from wacbench.cards.suites import load_suite
from wacbench.errors import WacbenchError
from wacbench.jobs.estimators import build
from wacbench.locations import folder_name
from wacbench.planning.planner import make_plan
from wacbench.planning.user_methods import method_cards
from wacbench.results.clusters import as_clusters


@pytest.fixture(autouse=True)
def keep_writing_bytecode(working_folder, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_text(text)


def built(name, **settings):
    (card,) = method_cards([name])[name].values()
    return build(card, settings, n_clusters=7, seed=42, data_kind="images", image_shape=(8, 8))


def plan(tmp_path, methods, **choices):
    return make_plan(load_suite("quick", {"methods": methods, "seeds": 1, **choices}), tmp_path)


def test_k_and_the_seed_arrive_under_the_usual_names():
    mixture = built("sklearn.mixture:GaussianMixture")
    spectral = built("sklearn.cluster:SpectralClustering")
    assert (mixture.n_components, mixture.random_state) == (7, 42)
    assert (spectral.n_clusters, spectral.n_components, spectral.random_state) == (7, None, 42)
    assert built("sklearn.cluster:SpectralClustering", n_components=3).n_components == 3


def test_they_reach_a_parent_through_kwargs_and_global_generators_are_seeded(tmp_path):
    source = """
import numpy as np
from sklearn.cluster import KMeans

class Child(KMeans):
    def __init__(self, image_shape, data_kind, **kwargs):
        super().__init__(**kwargs)
        self.seen = image_shape, data_kind, np.random.rand()
"""
    write(tmp_path, {"sub folder/handing_on.py": source})
    child = built("sub folder/handing_on.py:Child")
    assert (child.n_clusters, child.random_state) == (7, 42)
    assert child.seen == ((8, 8), "images", np.random.RandomState(42).rand())


def test_a_card_can_name_the_arguments_itself(tmp_path):
    source = "class M:\n def __init__(s, k, n_components=2): s.seen = k, n_components\n"
    card = "class: odd_names.py:M\narguments: {k: n_clusters}"
    write(tmp_path, {"odd_names.py": f"{source} def fit_predict(s, X): ...", "m.yaml": card})
    assert built("m.yaml").seen == (7, 2)


def test_a_grid_over_a_bundled_method_shares_its_pretraining(tmp_path):
    write(tmp_path, {"sweep.yaml": "base: dec\ntitle: D\ngrid: {rate: [1e-3, 0.1]}"})
    planned = plan(tmp_path, "dec,sweep.yaml")
    assert [card.title for card in planned.methods.values()] == [
        "DEC",
        "D (rate=0.001)",
        "D (rate=0.1)",
    ]
    plain, *variants = planned.runs
    assert [fit.settings for fit in variants] == [plain.settings | {"rate": r} for r in (1e-3, 0.1)]
    assert {fit.pretraining.key for fit in variants} == {plain.pretraining.key}


@pytest.mark.parametrize(
    ("card", "borrowed"),
    [
        ("base: diwac-plus\npublished: {digits: 90}", 2),
        ("base: n2d\npublished: {digits: 90}", 2),
        ("base: kmeans\ngrid: {starts: [1, 20]}", 2),
        ("base: kmeans\nrevision: 2", 0),
    ],
)
def test_a_card_has_the_reference_runs_of_its_base(tmp_path, card, borrowed):
    write(tmp_path, {"mine.yaml": card})
    planned = plan(tmp_path, "mine.yaml", budget="cpu", seeds=2, with_reference=True)
    taken = [job for job in planned.runs if job.key in planned.store.borrowed]
    assert len(taken) == borrowed
    for job in taken:
        assert planned.store.read(job, None).job.method == job.method
        assert job.settings.get("starts", 20) == 20


def test_the_order_of_a_grids_keys_is_no_part_of_its_runs(tmp_path):
    def keys(grid):
        write(tmp_path, {"sweep.yaml": f"base: gmm\ngrid: {{{grid}}}"})
        return set(plan(tmp_path, "sweep.yaml").tasks)

    assert keys("em_rows: [5, 6], em_starts: [1]") == keys("em_starts: [1], em_rows: [5, 6]")
    for mapping in ("{a: 1, b: 2}", "{b: 2, a: 1}"):
        write(tmp_path, {"own.yaml": f"class: m:M\ngrid: {{weights: [{mapping}]}}"})
        (name,) = method_cards(["own.yaml"])["own.yaml"]
        assert name == "own.yaml (weights={'a': 1, 'b': 2})"


SUITE = """
datasets: [digits]
seeds: 1
budget: quick
methods: [slow, dec]
variants:
  slow: {base: dec, settings: {rate: 0.001}}
  class: {class: wacbench.methods:KMeans, title: DEC}
  sweep: {base: dec, title: DEC, grid: {rate: [0.1, 1]}}
settings:
  class: {starts: 2}
"""


def test_variants_need_no_file_and_no_two_rows_share_a_title(tmp_path):
    write(tmp_path, {"suite.yaml": SUITE})
    planned = make_plan(load_suite("suite.yaml", {}), tmp_path)
    titles = [card.title for card in planned.methods.values()]
    assert titles == ["slow", "DEC", "DEC [class]", "DEC (rate=0.1)", "DEC (rate=1)"]
    slow, plain, kmeans, *_ = planned.runs
    assert slow.settings == plain.settings | {"rate": 0.001}
    assert (slow.pretraining, kmeans.settings["starts"]) == (plain.pretraining, 2)
    assert make_plan(load_suite("suite.yaml", {"methods": "slow"}), tmp_path).runs == [slow]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  sweep:", "  gmm:", "'gmm' cannot name a variant"),
        ("[slow, dec]", "[slw]", "did you mean 'slow'"),
        ("[0.1, 1]", "[1, 1]", "sweep: its grid has the point rate=1 twice"),
        ("variants:", "variants:\n  sweep (rate=1): {base: gmm}", "two methods are named"),
        ("{rate: 0.001}", "{rat: 1}", "slow: unknown setting 'rat'"),
    ],
)
def test_faults_in_variants(tmp_path, old, new, message):
    write(tmp_path, {"suite.yaml": SUITE.replace(old, new)})
    with pytest.raises(WacbenchError, match=message):
        make_plan(load_suite("suite.yaml", {}), tmp_path)


@pytest.mark.parametrize(
    ("files", "method", "message"),
    [
        ({}, "nowhere:Method", "there is no module 'nowhere'"),
        ({}, "nowhere.py:Method", "there is no file"),
        ({}, "my_pkg.Method", "module:Class"),
        ({"m.py": "def f(:"}, "m:Method", "(?s)line 1.*SyntaxError"),
        ({"m.py": "import absent"}, "m:Method", '(?s)m.py", line 1.*No module named'),
        ({"m.py": "class Method: pass"}, "m:Methd", "did you mean 'Method'"),
        ({"m.py": "class Method: pass"}, "m:Method", "not a class with a fit_predict"),
        ({"json.py": "class Method: pass"}, "json.py:Method", "already named 'json'"),
        ({"c.yaml": "title: x"}, "c.yaml", "needs one of class, base and predictions"),
        ({"c.yaml": "base: dec\ngrid: {rat: [1]}"}, "c.yaml", "did you mean 'rate'"),
        ({"c.yaml": "class: sklearn.cluster:KMeans\nsettings: {ninit: 1}"}, "c.yaml", "'n_init'"),
        ({"c.csv": "1\n2\n"}, "c.csv", "but the data has 1,797 rows"),
        ({"c.csv": "0.5\n" * 1797}, "c.csv", "holds fractions"),
        ({"c.yaml": "predictions: {digts: c.csv}"}, "c.yaml", "did you mean 'digits'"),
    ],
)
def test_faults_show_in_planning(tmp_path, files, method, message):
    write(tmp_path, files)
    with pytest.raises(WacbenchError, match=message):
        plan(tmp_path, method)


def test_a_small_file_still_gets_a_trained_autoencoder(tmp_path):
    np.save(tmp_path / "few.npy", np.random.default_rng(0).random((50, 3)))
    planned = plan(tmp_path, "ae-gmm", datasets="few.npy", clusters=2, budget="cpu")
    assert planned.tasks[planned.runs[0].pretraining.key].steps == 800


def test_sparse_data_is_not_made_dense_past_the_limit(tmp_path):
    with pytest.raises(WacbenchError, match=r"would take 11\.0 GB as dense rows"):
        plan(tmp_path, "sklearn.mixture:GaussianMixture", datasets="reuters")


@pytest.mark.parametrize(
    ("answer", "clusters"),
    [
        ([2.0, 0.0, 2.0], [2, 0, 2]),
        (["b", "a", "b"], [1, 0, 1]),
        ([[-2], [1], [-1]], [-1, 1, -1]),
        ([2**40, 5, -1], [2, 1, -1]),
    ],
)
def test_answers(answer, clusters):
    assert as_clusters(answer, 3).tolist() == clusters


@pytest.mark.parametrize("answer", [None, [0, 1], np.eye(3), [0.5, 1, 1], [np.nan, 1, 1]])
def test_wrong_answers(answer):
    with pytest.raises(ValueError, match="fit_predict must return"):
        as_clusters(answer, 3)


def test_any_name_gets_its_own_safe_folder():
    names = ["a b", "a_b", "A b", "..", "../x", "-rf", "{x}", "é" * 300, "é" * 301]
    folders = list(map(folder_name, names))
    assert len(set(folders)) == len(names)
    for folder in folders:
        assert len(folder) < 100
        assert set(folder) <= set("abcdefghijklmnopqrstuvwxyz0123456789_.-")
        assert folder.strip(".")
