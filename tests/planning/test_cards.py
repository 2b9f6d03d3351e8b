from itertools import product

import pytest

from wacbench import methods
from wacbench.cards.experiments import experiment_card
from wacbench.cards.methods import BUDGETS, method_card, method_names
from wacbench.cards.suites import load_suite
from wacbench.datasets.card import dataset_card, dataset_names
from wacbench.engine.request import plan_from
from wacbench.errors import WacbenchError
from wacbench.planning.descriptions import describe
from wacbench.planning.planner import make_plan

# Every data set that some card has settings for, and one of each kind of the others.
FEW = [name for name in dataset_names() if dataset_card(name).reader != "files"]
FEW += ["coil20", "ecoli", "cstr"]
NATIVE = [n for n in method_names() if method_card(n).estimator.split(":")[1] in methods.__all__]


def plan(tmp_path, **choices):
    return make_plan(load_suite("paper", {"seeds": 1, **choices}), tmp_path)


@pytest.mark.parametrize("name", method_names())
def test_a_card_is_complete(name):
    card = method_card(name)
    assert card.summary and card.citation and card.title
    if name in NATIVE:
        assert card.departures
        assert all(set(part.budgets) == set(BUDGETS) for part in card.parts())


def test_an_experiment_needs_a_data_set_without_a_download_only_on_request(tmp_path):
    def cells(every_trial=False, **choices):
        suite = load_suite("cpu", {"experiments": ["ablation"], "budget": "paper", **choices})
        return {(job.dataset, job.case) for job in make_plan(suite, tmp_path, every_trial).trials}

    assert {dataset for dataset, _ in cells(every_trial=True) - cells()} == {"reuters-10k"}
    assert cells(datasets=["reuters-10k"]) == cells(every_trial=True) > cells()
    assert {dataset for dataset, case in cells() if case == "no-edges"} == {"mnist"}
    on_cpu = {dataset for dataset, case in cells(budget="cpu") if case == "no-edges"}
    assert on_cpu == {"mnist", "digits", "coil20"}


@pytest.mark.parametrize("budget", BUDGETS)
def test_every_method_plans_on_every_data_set_that_it_applies_to(tmp_path, budget):
    planned = plan(tmp_path, budget=budget, datasets=FEW, methods=method_names())
    expected = [
        (dataset, method)
        for dataset, method in product(FEW, method_names())
        if method_card(method).images != "needed" or dataset_card(dataset).image_shape
    ]
    assert sorted((fit.dataset, fit.method) for fit in planned.runs) == sorted(expected)
    assert len({fit.key for fit in planned.runs}) == len(expected)


def test_clustergan_is_convolutional_on_images_alone(tmp_path):
    fits = plan(tmp_path, datasets=["mnist", "hhar"], methods=["clustergan"]).runs
    assert [fit.settings["image_shape"] for fit in fits] == [[28, 28], None]


@pytest.mark.parametrize("name", NATIVE)
def test_a_class_defaults_to_the_cpu_budget_on_large_images(name):
    """Where the card has a setting for MNIST alone, the default may be either."""
    card, data = method_card(name).model_copy(update={"untuned": True}), dataset_card("mnist")
    on_mnist, on_others = (
        describe(card, data, card.settings_for("cpu", dataset, data)).settings
        for dataset in ("mnist", "fashion-mnist")
    )
    defaults = describe(card, data, {}).settings.items()
    differing = {k for k, value in defaults if value not in (on_mnist[k], on_others[k], None)}
    assert differing <= {"precision", "reconstruction"}


@pytest.mark.parametrize("budget", ["cpu", "quick"])
@pytest.mark.parametrize("dataset", FEW)
def test_short_budgets_share_one_autoencoder_but_for_vade_on_images(tmp_path, budget, dataset):
    fits = plan(tmp_path, budget=budget, datasets=[dataset], methods=method_names()).runs
    keys = {fit.method: fit.pretraining.key for fit in fits if fit.pretraining}
    apart = [method for method, key in keys.items() if key != keys["ae-gmm"]]
    assert apart == (["vade"] if dataset_card(dataset).kind == "images" else [])


def test_decs_paper_budget_is_the_published_recipe(tmp_path):
    planned = plan(tmp_path, datasets=["mnist"], methods=["dec"])
    pretraining = planned.runs[0].pretraining
    assert pretraining.settings["recipe"] == "layer-wise"
    assert planned.tasks[pretraining.key].steps == 4 * 50_000 + 100_000


def test_a_suites_settings_win_and_are_read_as_numbers(tmp_path):
    (tmp_path / "s.yaml").write_text(
        "\ufeffdatasets: hhar\r\nmethods: [dec]\r\nseeds: 1\r\nbudget: cpu\r\n"
        "settings: {dec: {rate: 1e-3}}\r\n"
    )
    (fit,) = make_plan(load_suite(str(tmp_path / "s.yaml"), {}), tmp_path).runs
    assert (fit.settings["rate"], fit.settings["max_steps"]) == (0.001, 2000)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"seeds": 0}, "seeds"),
        ({"scale": "none"}, "scale is for your own files"),
        ({"seeds": 10**9}, "less than or equal to 1000"),
        ({"settings": {"dec": {"rate": -1}}}, "'rate' parameter of DEC must be a float"),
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


def test_an_experiment_may_choose_values_for_a_method_without_critics(tmp_path, monkeypatch):
    card = experiment_card("selection")
    cases = {"dec": card.cases["diwac"].model_copy(update={"method": "dec"})}
    changed = card.model_copy(update={"cases": cases})
    monkeypatch.setattr("wacbench.planning.planner.experiment_card", lambda name: changed)
    planned = plan(tmp_path, budget="quick", experiments=["selection"])
    # Five epochs of 12 batches, and 200 steps for each of three values.
    assert [task.steps for task in planned.tasks.values()] == [5 * 12 + 3 * 200]


@pytest.mark.parametrize(
    ("options", "folder"),
    [
        ({}, "cpu"),
        ({"budget": "quick"}, "quick"),
        ({"suite": "s.yaml", "budget": "quick"}, "s-quick"),
    ],
)
def test_another_budget_has_another_folder(tmp_path, monkeypatch, options, folder):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "s.yaml").write_text("{datasets: digits, methods: kmeans, seeds: 1, budget: cpu}")
    planned = plan_from({"methods": "kmeans", **options}, "cpu")
    assert planned.store.folder == tmp_path / "results" / folder


def test_a_limit_on_rows_plans_no_job(tmp_path, monkeypatch):
    monkeypatch.setenv("WACBENCH_OFFLINE", "0")
    (tmp_path / "small.yaml").write_text("{base: ward, max_rows: 350}")
    choices = {"datasets": "ecoli,banknote", "methods": f"{tmp_path}/small.yaml", "seeds": 1}
    runs = make_plan(load_suite("broad", choices), tmp_path).runs
    assert list(map(str, runs)) == ["ecoli small.yaml seed 0"]


def test_a_key_given_twice_is_refused(tmp_path):
    (tmp_path / "s.yaml").write_text("seeds: 1\nseeds: 2\n")
    with pytest.raises(WacbenchError, match="'seeds' is given twice"):
        load_suite(str(tmp_path / "s.yaml"), {})


def test_how_a_run_is_launched_is_no_part_of_its_key(tmp_path):
    plain = plan(tmp_path).tasks.keys()
    assert plan(tmp_path, device="cuda", cuda_graph=True, jobs_per_gpu=9).tasks.keys() == plain
