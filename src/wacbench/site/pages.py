"""The pages that are made from the cards and the reference, as Markdown with blocks of HTML."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from wacbench.analysis.leaderboard import rankings
from wacbench.analysis.verdicts import NOT_RUN, tally
from wacbench.cards.methods import method_card, method_names
from wacbench.cards.papers import bundled_papers
from wacbench.cards.suites import Suite
from wacbench.datasets.card import dataset_card, dataset_names
from wacbench.report.claims import judged_claims, paper_sections
from wacbench.report.leaderboard import RULES
from wacbench.report.leaderboard_tables import ranking_table
from wacbench.report.markup import in_markdown
from wacbench.report.page import templates
from wacbench.report.reference import MAIN_SUITE, broad_cells, paper_cells
from wacbench.results.record import Result
from wacbench.site.cells import cells_of

PUBLIC_MODULES = ("methods", "metrics", "models", "selection", "transport")
TEMPLATES = templates("wacbench.site")


class Pages:
    def __init__(self, results: Sequence[Result]) -> None:
        self._results = results
        self._records = [result.record for result in results if result.job.step == "fit"]
        self._cells = cells_of(self._records)

    def all(self) -> dict[str, str]:
        """By path."""
        pages = {"leaderboard.md": self._leaderboard(), "api.md": _api()}
        pages |= {f"methods/{name}.md": self._method(name) for name in method_names()}
        pages |= {f"datasets/{name}.md": self._dataset(name) for name in dataset_names()}
        pages |= {f"papers/{n}.md": self._paper(n, paper) for n, paper in bundled_papers().items()}
        for folder, title in ("methods", "Method cards"), ("datasets", "Data set cards"):
            pages[f"{folder}.md"] = f"# {title}\n\n{_toctree([f'{folder}/*'], ':glob:')}"
        return pages

    @staticmethod
    def contents(source: Path) -> str:
        """The sidebar, for the end of the first page."""

        def found(pattern: str) -> list[str]:
            return sorted(path.relative_to(source).as_posix() for path in source.glob(pattern))

        parts = {
            "Results": ["leaderboard", "methods", "datasets"],
            "Replications": found("papers/*.md"),
            "Manual": [*found("docs/*.md"), "api", "CONTRIBUTING", "CHANGELOG"],
        }
        return "".join(
            "\n" + _toctree(pages, ":hidden:", f":caption: {caption}")
            for caption, pages in parts.items()
        )

    def _leaderboard(self) -> str:
        cells = broad_cells(self._records)
        shown = [(one, ranking_table(one, cells)) for one in rankings(cells)]
        rules = "\n[The rules](docs/leaderboard.md#rules) say more, and the "
        rules += "[full tables](results/reference/leaderboard.md) have the figures.\n"
        return _page("Leaderboard", "leaderboard.html", shown=shown, rules=RULES) + rules

    def _method(self, name: str) -> str:
        card, cells = method_card(name), [cell for cell in self._cells if cell.method == name]
        departures = [line for part in card.parts() for line in part.departures]
        facts = {"name": name, "card": card, "cells": cells, "departures": departures}
        return _page(card.title, "method.html", **facts)

    def _dataset(self, name: str) -> str:
        card = dataset_card(name)
        cells = [cell for cell in self._cells if cell.source == name]
        cells.sort(key=lambda cell: (cell.dataset, cell.budget, -cell.ari))
        return _page(card.title, "dataset.html", name=name, card=card, cells=cells)

    def _paper(self, name: str, paper: Suite) -> str:
        claims = judged_claims(paper_sections(paper, self._results))
        fullest = paper_cells(paper, self._records)
        used = {(r.job.dataset, r.job.method, r.job.budget) for r in fullest.records}
        cells = [cell for cell in self._cells if (cell.dataset, cell.method, cell.budget) in used]
        page = _page(
            paper.citation.partition(")")[0] + ")",
            "paper.html",
            name=name,
            paper=paper,
            tally=tally(claims),
            judged=[claim for claim in claims if claim.verdict != NOT_RUN],
            not_run=[claim for claim in claims if claim.verdict == NOT_RUN],
            cells=cells,
            shortened=[cell for cell in cells if cell.budget != paper.budget],
            methods={method: method_card(method).title for method in paper.methods},
        )
        place = "../results/reference" + ("" if name == MAIN_SUITE else f"/papers/{name}")
        more = [f"{place}/claims", f"{place}/table1"]
        if name == MAIN_SUITE:
            more.append(f"{place}/leaderboard")
            page += "\n[Replication](../docs/replication.md) says what these add up to.\n"
        links = f"[The rules of a verdict, and all evidence]({place}/claims.md) · "
        links += f"[All scores]({place}/table1.md)"
        return f"{page}\n{links}\n\n{_toctree(more, ':hidden:')}"


def _api() -> str:
    blocks = ["# Python reference"]
    for module in (import_module(f"wacbench.{name}") for name in PUBLIC_MODULES):
        lines = [f".. currentmodule:: {module.__name__}"]
        for name in module.__all__:
            value = getattr(module, name)
            if not isinstance(value, type):
                lines.append(f".. autofunction:: {name}")
                continue
            methods = [m for m in dir(value) if not m.startswith("_") and _is_ours(value, m)]
            lines.append(f".. autoclass:: {name}")
            lines += [f"   .. automethod:: {method}" for method in methods]
        blocks += [f"## {module.__name__}", "```{eval-rst}\n" + "\n\n".join(lines) + "\n```"]
    return "\n\n".join(blocks) + "\n"


def _is_ours(cls: type, method: str) -> bool:
    """scikit-learn's own methods are left to its documentation."""
    found = getattr(cls, method, None)
    return callable(found) and getattr(found, "__module__", "").startswith("wacbench.")


def _page(title: str, template: str, **facts: Any) -> str:
    html = TEMPLATES.get_template(template).render(**facts).replace("`", "&#96;")
    return f"# {in_markdown(title)}\n\n```{{raw}} html\n{html}\n```\n"


def _toctree(pages: Sequence[str], *options: str) -> str:
    return "\n".join(["```{toctree}", ":maxdepth: 1", *options, "", *pages, "```", ""])
