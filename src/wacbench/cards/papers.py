"""A paper is a suite with published figures. This puts them on its methods' cards."""

from functools import cache

from wacbench.cards.methods import MethodCard
from wacbench.cards.suites import Suite, load_suite
from wacbench.yaml_files import bundled_names


@cache
def bundled_papers() -> dict[str, Suite]:
    suites = {name: load_suite(name, {}) for name in bundled_names("config")}
    return {name: suite for name, suite in suites.items() if suite.is_paper}


def with_figures_of(paper: Suite, name: str, card: MethodCard) -> MethodCard:
    """They replace the card's own, so that no table of a paper has another's figures."""
    place = f"{paper.published_where} of " if paper.published_where else ""
    source = f"{place}{paper.citation or 'the suite'}".removesuffix(".")
    own = {"published_best_of": 1, "published_as": ""}
    if not card.folder:
        own["published_note"] = ""
    quoted = {
        "published": paper.published.get(name, {}),
        "published_source": f"{source}. {paper.published_note}".strip(),
    }
    return card.model_copy(update=own | quoted)


def with_its_papers_figures(name: str, card: MethodCard) -> MethodCard:
    """For a suite that is no paper: a bundled method is shown beside the paper that it names."""
    paper = bundled_papers().get(card.published_in)
    return with_figures_of(paper, name, card) if paper else card
