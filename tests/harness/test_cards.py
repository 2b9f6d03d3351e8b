from itertools import product

import pytest

from wacbench.datasets.card import dataset_card, dataset_names
from wacbench.errors import WacbenchError
from wacbench.harness.cards import BUDGETS, method_card, method_names
from wacbench.harness.estimators import describe
from wacbench.harness.planning import make_plan
from wacbench.harness.suites import load_suite

TABLE_1 = ["mnist", "reuters", "reuters-10k", "hhar"]
PARTLY_PUBLISHED = {
    **dict.fromkeys(["clustergan", "depict", "gar", "n2d"], ("mnist",)),
    **dict.fromkeys(["idec", "imsat"], ("mnist", "reuters-10k")),
    "diwac-plus": (),
}


def plan(tmp_path, **choices):
    return make_plan(load_suite("paper", {"seeds": 1, **choices}), tmp_path)


@pytest.mark.parametrize("name", method_names())
def test_a_card_is_complete(name):
    card = method_card(name)
    assert list(card.published) == list(PARTLY_PUBLISHED.get(name, TABLE_1))
    assert card.departures and card.citation and card.title
    assert all(set(part.budgets) == set(BUDGETS) for part in card.parts())


def test_an_experiment_needs_a_data_set_without_a_download_only_on_request(tmp_path):
    def cells(every_trial=False, **choices):
        suite = load_suite("cpu", {"experiments": ["ablation"], **choices})
        return {(job.dataset, job.case) for job in make_plan(suite, tmp_path, every_trial).trials}

    assert {dataset for dataset, _ in cells()} == {"mnist", "hhar"}
    assert cells(datasets=["rcv1-sample-10k"]) == cells(every_trial=True) > cells()
    assert {dataset for dataset, case in cells() if case == "no-edges"} == {"mnist"}


@pytest.mark.parametrize("budget", BUDGETS)
def test_every_method_plans_on_every_data_set_that_it_applies_to(tmp_path, budget):
    planned = plan(tmp_path, budget=budget, datasets=dataset_names(), methods=method_names())
    expected = [
        (dataset, method)
        for dataset, method in product(dataset_names(), method_names())
        if method not in ("depict", "gar") or dataset in ("digits", "mnist")
    ]
    assert sorted((fit.dataset, fit.method) for fit in planned.fits) == sorted(expected)
    assert len({fit.key for fit in planned.fits}) == len(expected)


def test_clustergan_is_convolutional_on_images_alone(tmp_path):
    fits = plan(tmp_path, datasets=["mnist", "hhar"], methods=["clustergan"]).fits
    assert [fit.settings["image_shape"] for fit in fits] == [[28, 28], None]


@pytest.mark.parametrize("name", method_names())
def test_a_class_defaults_to_the_cpu_budget_on_mnist(tmp_path, name):
    (fit,) = plan(tmp_path, budget="cpu", datasets=["mnist"], methods=[name]).fits
    defaults = describe(method_card(name).estimator, {}, 70_000).settings
    differing = {key for key, value in fit.settings.items() if defaults[key] not in (value, None)}
    # ClusterGAN's default rate is that of its dense networks.
    assert differing - {"precision", "reconstruction"} == (
        {"rate"} if name == "clustergan" else set()
    )


@pytest.mark.parametrize("budget", ["cpu", "quick"])
@pytest.mark.parametrize("dataset", dataset_names())
def test_short_budgets_share_one_autoencoder_but_for_vade_on_images(tmp_path, budget, dataset):
    fits = plan(tmp_path, budget=budget, datasets=[dataset], methods=method_names()).fits
    keys = {fit.method: fit.pretraining.key for fit in fits if fit.pretraining}
    apart = [method for method, key in keys.items() if key != keys["ae-gmm"]]
    assert apart == (["vade"] if dataset_card(dataset).kind == "images" else [])


def test_decs_paper_budget_is_the_published_recipe(tmp_path):
    planned = plan(tmp_path, datasets=["mnist"], methods=["dec"])
    pretraining = planned.fits[0].pretraining
    assert pretraining.settings["recipe"] == "layer-wise"
    assert planned.steps[pretraining.key] == 4 * 50_000 + 100_000


def test_a_suites_settings_win_and_are_read_as_numbers(tmp_path):
    (tmp_path / "s.yaml").write_text(
        "\ufeffdatasets: hhar\r\nmethods: [dec]\r\nseeds: 1\r\nbudget: cpu\r\n"
        "settings: {dec: {rate: 1e-3}}\r\n"
    )
    (fit,) = make_plan(load_suite(str(tmp_path / "s.yaml"), {}), tmp_path).fits
    assert (fit.settings["rate"], fit.settings["max_steps"]) == (0.001, 2000)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"seeds": 0}, "seeds"),
        ({"clusters": 3}, "clusters is for your own files"),
        ({"seeds": 10**9}, "less than or equal to 1000"),
        ({"settings": {"dec": {"rate": -1}}}, "rate must be a number above 0"),
        ({"settings": {"dec": {"max_steps": "many"}}}, "max_steps"),
        ({"settings": {"dec": {"random_state": 1}}}, "set by the run"),
    ],
)
def test_bad_values_fail_in_planning(tmp_path, choices, message):
    with pytest.raises(WacbenchError, match=message):
        plan(tmp_path, **choices)


def test_a_suite_with_own_files_can_be_narrowed_to_other_data(tmp_path):
    (tmp_path / "s.yaml").write_text(
        "{datasets: [a.csv, b.csv, hhar], methods: [dec], seeds: 1, budget: cpu, "
        "scale: none, label_column: 3, files: {b.csv: {label_column: type}}}"
    )
    suite = load_suite(str(tmp_path / "s.yaml"), {})
    options = map(suite.options_for, suite.own_files)
    assert [(o.label_column, o.scale) for o in options] == [("3", "none"), ("type", "none")]
    assert load_suite(str(tmp_path / "s.yaml"), {"datasets": "hhar"}).datasets == ["hhar"]


def test_a_key_given_twice_is_refused(tmp_path):
    (tmp_path / "s.yaml").write_text("seeds: 1\nseeds: 2\n")
    with pytest.raises(WacbenchError, match="'seeds' is given twice"):
        load_suite(str(tmp_path / "s.yaml"), {})


def test_how_a_run_is_launched_is_no_part_of_its_key(tmp_path):
    plain = plan(tmp_path).jobs.keys()
    assert plan(tmp_path, device="cuda", cuda_graph=True, jobs_per_gpu=9).jobs.keys() == plain
