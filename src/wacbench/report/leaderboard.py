"""The leaderboard as Markdown, CSV, HTML and LaTeX."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from wacbench.analysis.cells import Cells
from wacbench.analysis.leaderboard import Ranking, rankings
from wacbench.report.latex import latex
from wacbench.report.leaderboard_plots import plots
from wacbench.report.leaderboard_tables import match_tables, ranking_table
from wacbench.report.markup import in_markdown, markdown, terminal
from wacbench.report.page import templates
from wacbench.report.pictures import save
from wacbench.report.spreadsheets import as_csv, rounded
from wacbench.report.tables import Table
from wacbench.storage import write_text

RULES = (
    "A data set's score is the mean over seeds. A failed run scores as low as can be, and so does "
    "a data set that is too large for a method. Ranks are by ARI; 1 is best, and ties share "
    "theirs. A mean rank's interval is a bootstrap over the data sets. A method is ranked only "
    "where it has a cell on every data set. The shortfall is in points of ARI, from the best "
    "method on a data set. NMI is over the mean of the two entropies. Time is processor seconds "
    "for a run, on whichever machine made it. A method without a mark was run here, on all seeds, "
    "with the settings that one search of the same size chose for every method."
)
FIGURES = (
    *("mean_rank", "acc", "nmi", "ari", "worst_shortfall", "cpu_seconds"),
    *("rank_low", "rank_high", "nmi_arithmetic"),
)
# A terminal shows the ranking, and three methods against their rivals.
PRINTED = 4
ABOUT = ("failed", "imported", "seeds", "tuning", "variants")


def write_leaderboard(
    folder: Path, cells: Cells, highlighted: Sequence[str] = (), for_print: bool = False
) -> list[str]:
    """Returns each track's headline for a terminal, with the places of the highlighted methods.

    With `for_print`, the figures are also written as PDF.
    """
    headlines: list[Table] = []
    found, sections, printed = list(rankings(cells)), [], []
    blocks = ["# Leaderboard", RULES]
    for old in folder.glob("figures/leaderboard-*.p[nd][gf]"):
        old.unlink()
    for ranking in found:
        tables, pictures = [ranking_table(ranking, cells, highlighted)], []
        if ranking.is_headline:
            tables += match_tables(ranking, highlighted)
            printed += ["\n".join([terminal(t, "yours"), *t.notes]) for t in tables[:PRINTED]]
            headlines += tables
            printed += _places(ranking, highlighted)
        blocks.append(markdown(tables).rstrip())
        for name, caption, figure in plots(ranking, cells, highlighted):
            path = folder / f"figures/leaderboard-{ranking.track}-{name}.png"
            blocks.append(f"![{name}](figures/{path.name})\n\n{in_markdown(caption)}")
            pictures.append((caption, save(figure, path, also_pdf=for_print)))
        sections.append((tables, pictures))
    header = ["method", "track", "scope", "datasets", "place", *FIGURES, *ABOUT]
    write_text(folder / "leaderboard.csv", as_csv(header, (r for one in found for r in _rows(one))))
    write_text(folder / "leaderboard.md", "\n\n".join(blocks) + "\n")
    write_text(folder / "leaderboard.tex", latex(headlines, "leaderboard", cells.latex_titles))
    page = templates().get_template("leaderboard.html").render(rules=RULES, sections=sections)
    write_text(folder / "leaderboard.html", page)
    return printed


def _places(ranking: Ranking, methods: Sequence[str]) -> Iterator[str]:
    places = ranking.places
    for method in (method for method in places.index if method in methods):
        title = ranking.entries[method].marked_title
        yield f"{title} is in place {places[method]} of {len(places)}."


def _rows(ranking: Ranking) -> Iterator[list[object]]:
    scope, places = [ranking.track, ranking.scope, ranking.ari.shape[1]], ranking.places
    for method, row in ranking.summary.iterrows():
        entry = ranking.entries[str(method)]
        figures = [None if math.isnan(row[name]) else rounded(row[name]) for name in FIGURES]
        about = [int(row.failed), entry.is_imported, entry.seeds, entry.tuning, entry.variants]
        yield [method, *scope, places.get(method), *figures, *about]
    for method in ranking.unranked:
        yield [method, *scope, None, *[None] * len(FIGURES + ABOUT)]
