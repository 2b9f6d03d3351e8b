from collections import Counter

import pytest

from wacbench.cards.methods import MethodCard, method_card, method_names
from wacbench.cards.papers import bundled_papers
from wacbench.cards.suites import load_suite
from wacbench.cards.tuning import TUNING_SUITE, Tuned, configurations
from wacbench.datasets.card import dataset_card
from wacbench.errors import WacbenchError
from wacbench.planning.planner import make_plan

STANDARD = load_suite(TUNING_SUITE, {})


def tuned(**settings):
    how = {"budget": "cpu", "configurations": 8, "seeds": [100], "datasets": ["seeds"]}
    return Tuned(settings=settings, ari=1, default_ari=0, **how)


@pytest.mark.parametrize("sizes", [(8,), (2, 4), (3, 3), (4, 3, 2), (5, 5, 5, 5, 5, 5)])
def test_configurations_are_distinct_and_use_every_value_about_equally(sizes):
    search = {f"s{n}": list(range(size)) for n, size in enumerate(sizes)}
    default, *points = configurations(search, 8)
    rows = [(0,) * len(sizes), *(tuple(point.values()) for point in points)]
    assert (default, len(set(rows))) == ({}, 8)
    for column, size in zip(zip(*rows, strict=True), sizes, strict=True):
        uses = Counter(column)
        assert (len(uses), max(uses.values()) - min(uses.values()) <= 2) == (size, True)
    assert configurations(search, 8)[1:] == points


def test_a_small_space_is_tried_whole():
    assert configurations({"a": [1, 2]}, 8) == [{}, {"a": 1}, {"a": 2}]


def test_every_ranked_method_gets_as_many_configurations_on_development_sets(tmp_path):
    broad = load_suite("broad", {})
    assert set(broad.methods) - set(STANDARD.methods) == {"kmeans", "diwac-plus"}
    assert {dataset_card(name).tier for name in STANDARD.datasets} == {"development"}
    plan = make_plan(load_suite(TUNING_SUITE, {"datasets": ["seeds"]}), tmp_path)
    assert Counter(plan.entries.values()) == dict.fromkeys(STANDARD.methods, STANDARD.tune)
    assert {job.seed for job in plan.runs} == {100}
    # The deep methods search only what comes after the one auto-encoder that they share.
    assert len({job.pretraining.key for job in plan.runs if job.pretraining}) == 1


@pytest.mark.parametrize("name", STANDARD.methods)
def test_a_bundled_methods_tuned_settings_are_of_its_search(name):
    card = method_card(name)
    for one in card.tuned.values():
        assert one.settings in configurations(card.search, STANDARD.tune)
        assert (one.configurations, one.seeds) == (STANDARD.tune, [100])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"datasets": ["seeds", "hepta"]}, "test tier, which holds hepta"),
        ({"datasets": ["orl--dinov2-small"]}, "test tier"),
        ({"first_seed": 0}, "seeds from 100"),
        ({"methods": ["kmeans"]}, "kmeans: it has no search space"),
        ({"clusters": "2,3"}, "one K"),
    ],
)
def test_what_cannot_be_tuned_is_refused(tmp_path, options, message):
    keys = {"datasets": ["seeds"], "methods": ["ward"]} | options
    with pytest.raises(WacbenchError, match=message):
        make_plan(load_suite(TUNING_SUITE, keys), tmp_path)


def test_tuned_settings_hold_for_their_kind_and_budget_and_yield_to_what_is_asked():
    def depth(card, dataset, budget="cpu", **overrides):
        return card.settings_for(budget, dataset, dataset_card(dataset), overrides)["depth"]

    card = MethodCard(settings={"depth": 1}, tuned={"tables": tuned(depth=2)}, untuned=["hhar"])
    assert [depth(card, name) for name in ("seeds", "jain", "digits", "hhar")] == [2, 1, 1, 1]
    assert (depth(card, "seeds", "quick"), depth(card, "seeds", depth=3)) == (1, 3)


def test_a_card_keeps_its_bases_tuned_settings_unless_it_has_its_own():
    data, base = dataset_card("seeds"), method_card("genie")
    chosen = base.tuned["tables"].settings["gini_threshold"]

    def threshold(**keys):
        return MethodCard(base="genie", **keys).settings_for("cpu", "seeds", data)["gini_threshold"]

    assert threshold() == chosen != base.settings["gini_threshold"]
    assert threshold(settings={"gini_threshold": 0.9}) == 0.9
    assert threshold(untuned=True) == threshold(tuned={"tables": tuned()}) == 0.3


@pytest.mark.parametrize("method", ["kmeans", "gmm", "ae-gmm", "dec", "diwac"])
def test_table_1s_cells_keep_their_settings(method):
    card = method_card(method)
    card.tuned.update(dict.fromkeys(["tables", "images", "text"] if card.search else [], tuned()))
    for name in load_suite("paper", {}).datasets:
        assert card.tuned_for("cpu", name, dataset_card(name)) is None


@pytest.mark.parametrize("method", method_names())
def test_tuning_changes_no_cell_that_stands_beside_a_published_figure(method):
    card = method_card(method)
    published = [card.published, *(p.published.get(method, {}) for p in bundled_papers().values())]
    for name in set().union(*published):
        found = card.tuned_for("cpu", name, dataset_card(name))
        assert not (found and found[1].settings), f"add {name} to the card's `untuned`"
