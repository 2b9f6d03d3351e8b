"""LaTeX, BibTeX and the table of differences."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from scipy import stats

from support.records import record, records
from wacbench.analysis.cells import Cells
from wacbench.cards.methods import MethodCard
from wacbench.cards.suites import Suite, load_suite
from wacbench.datasets.card import dataset_card
from wacbench.errors import WacbenchError
from wacbench.planning.planner import make_plan
from wacbench.report.ablation import ablation_table
from wacbench.report.bibliography import bibliography
from wacbench.report.latex import latex
from wacbench.report.tables import score_tables

HOSTILE = ['R&D 100% a_b #1 $x^2$ ~{\\end} <"é">', "[Łódź] Ångström ß 聚类 ą }"]
# Each table's natural width goes into the log.
DOCUMENT = r"""\documentclass{article}\usepackage{booktabs}\setlength{\textwidth}{5.5in}
\newsavebox{\measured}
\newenvironment{adjustbox}[1]{\begin{lrbox}{\measured}}
  {\end{lrbox}\typeout{WIDTH \the\wd\measured}\usebox{\measured}}
\begin{document}\input{table1}\nocite{*}\bibliographystyle{plain}\bibliography{wacbench}
\end{document}"""
needs_latex = pytest.mark.skipif(
    not shutil.which("kpsewhich")
    or subprocess.run(["kpsewhich", "booktabs.sty"], capture_output=True, check=False).returncode,
    reason="needs pdflatex, with booktabs",
)


def cells_of(runs, **cards):
    datasets = {run.job.dataset: dataset_card(run.job.dataset) for run in runs}
    return Cells(runs, "cpu", datasets, cards)


def many(n_datasets, titles):
    random, cards = np.random.default_rng(0), {title: MethodCard(title=title) for title in titles}
    runs = [
        record(random.random(), dataset=dataset, method=method, seed=seed)
        for dataset in load_suite("broad", {}).datasets[:n_datasets]
        for method in cards
        for seed in range(2)
    ]
    return score_tables(cells_of(runs, **cards), ["acc"])


def bibliography_of(tmp_path, **cards):
    keys = {"datasets": ["hhar", "pulsar", "agnews--all-minilm-l6-v2"], "methods": ["dec", *cards]}
    return bibliography(make_plan(Suite(variants=cards, seeds=1, budget="cpu", **keys), tmp_path))


@needs_latex
@pytest.mark.parametrize(("n_datasets", "n_methods"), [(1, 2), (64, 2), (64, 20), (3, 50)])
def test_tables_compile_at_their_full_size_within_five_and_a_half_inches(
    tmp_path, n_datasets, n_methods
):
    titles = [*HOSTILE, *(f"UMAP+k-means {n}" for n in range(n_methods - 2))]
    (tmp_path / "table1.tex").write_text(latex(many(n_datasets, titles)), encoding="ascii")
    mine = MethodCard(base="kmeans", citation=f"Łoś and Li (2027), {HOSTILE[0]}, {HOSTILE[1]}.")
    (tmp_path / "wacbench.bib").write_text(bibliography_of(tmp_path, mine=mine), "ascii")
    (tmp_path / "paper.tex").write_text(DOCUMENT)
    typeset = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "paper"]
    for command in (typeset, ["bibtex", "paper"], typeset):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
        log = (tmp_path / "paper.log").read_text(errors="replace")
        assert done.returncode == 0, (done.stdout, log)
    assert max(map(float, re.findall(r"WIDTH ([\d.]+)pt", log))) <= 5.5 * 72.27
    assert not re.search("Float too large|multiply", log)


@pytest.mark.parametrize(("n_datasets", "n_methods"), [(64, 2), (10, 20), (3, 50)])
def test_a_turned_or_split_table_keeps_every_figure_and_its_bold(n_datasets, n_methods):
    table = many(n_datasets, [f"m{n}" for n in range(n_methods)])[0]
    found = {}
    for part in latex([table]).split(r"\toprule")[1:]:
        stacked = re.sub(
            r"\\begin\{tabular\}\[b\]\{@\{\}l@\{\}\}(.*?)\\end\{tabular\}",
            lambda lines: lines[1].replace(r"\\", " "),
            part.partition(r"\bottomrule")[0],
        )
        header, *rows = (line[:-3].split(" & ") for line in stacked.splitlines() if " & " in line)
        for name, *texts in rows:
            found |= {frozenset([name, h]): t for h, t in zip(header[1:], texts, strict=True)}
    for r, (method, *texts) in enumerate(table.rows):
        for c, text in enumerate(texts, start=1):
            typeset = found[frozenset([method, table.header[c]])]
            assert text.split()[0] in typeset
            assert typeset.startswith(r"\textbf") == ((r, c) in table.bold)


def test_only_a_title_that_a_card_gives_in_latex_is_not_escaped():
    cards = {
        "a": MethodCard(title="beta (c=1_0)", latex_title=r"$\beta$", grid_point={"c": "1_0"}),
        "b": MethodCard(title=r"$\gamma$"),
    }
    cells = cells_of(records([0.5], method="a") + records([0.4], method="b"), **cards)
    text = latex(score_tables(cells), titles=cells.latex_titles)
    assert r"$\beta$ (c=1\_0) & " in text
    assert r"\$\textbackslash{}gamma\$ & " in text
    assert r"\label{tab:table1:acc}" in text


def test_differences_have_welchs_interval():
    whole, part, same = [0.80, 0.82, 0.81], [0.70, 0.73, 0.69], [0.79, 0.83, None]
    runs = records(part, method="b") + records(whole, method="a") + records(same, method="c")
    cells = cells_of(runs, **{name: MethodCard(title=name) for name in "bac"})
    table = ablation_table(cells, "a", "acc")
    low, high = stats.ttest_ind(part, whole, equal_var=False).confidence_interval()
    assert table.rows == [
        ["a", "81.00"],
        ["b", f"-10.33 ± {50 * (high - low):.2f}"],
        ["c", "+0.00 (1 failed)"],
    ]
    assert table.bold == {(1, 1)}


def test_an_unknown_row_to_differ_from_is_refused(tmp_path):
    with pytest.raises(WacbenchError, match=r"difference_from: .*'dek'"):
        make_plan(load_suite("quick", {"difference_from": "dek"}), tmp_path)


def test_the_bibliography_has_what_the_run_used(tmp_path):
    text = bibliography_of(tmp_path, mine=MethodCard(base="leiden"))
    assert set(re.findall(r"@misc\{(.*),", text)) == {
        *("method:dec", "method:leiden", "data:hhar", "data:pulsar", "data:agnews", "model:minilm")
    }
    assert "author = {{Xie} and {Girshick} and {Farhadi}}" in text
    assert "title = {{Unsupervised Deep Embedding for Clustering Analysis}}" in text
    assert "author = {{Anguita} and others}" in text
    assert "{van Eck}" in text
    assert "note = {From the collection of Jeon et al. (2025)" in text
