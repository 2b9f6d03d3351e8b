"""A suite that tunes: each method becomes a row for each configuration of its search space."""

from collections.abc import Mapping

from wacbench.cards.methods import MethodCard
from wacbench.cards.tuning import FIRST_TUNING_SEED, configurations
from wacbench.errors import WacbenchError
from wacbench.planning.plan import Plan
from wacbench.planning.user_methods import at_points


def configurations_of(family: Mapping[str, MethodCard], count: int) -> dict[str, MethodCard]:
    """In place of the one card of `family`. None of them has its earlier tuned settings."""
    name, card = next(iter(family.items()))
    if card.grid:
        raise WacbenchError("a card with a grid cannot be tuned: list those values under `search`")
    if not card.search:
        raise WacbenchError(
            "it has no search space. Give it a card that lists values for its settings, as in "
            "`search: {neighbours: [10, 5, 20, 40]}`"
        )
    return at_points(
        name, card.model_copy(update={"untuned": True}), configurations(card.search, count)
    )


def check_tuning(plan: Plan) -> None:
    """Refuses whatever would let a reported figure steer the settings."""
    if tests := [name for name, data in plan.datasets.items() if data.tier == "test"]:
        raise WacbenchError(
            f"settings are never chosen on the test tier, which holds {', '.join(tests)}"
        )
    if plan.suite.first_seed < FIRST_TUNING_SEED:
        raise WacbenchError(
            f"settings are chosen on seeds from {FIRST_TUNING_SEED}, which are never reported: "
            f"give --first-seed {FIRST_TUNING_SEED}"
        )
    if unlabelled := [name for name, data in plan.datasets.items() if not data.labelled]:
        raise WacbenchError(
            f"tuning needs labels, and {unlabelled[0]} has none. `wacbench select` chooses without"
        )
    if plan.with_several_k or plan.suite.leaderboard:
        raise WacbenchError("a suite that tunes has one K for each data set, and no leaderboard")
