"""Snakemake's own options mean what they always mean, also after a finished run."""

import re

import pytest

CONFIG = ("--config", "suite=suite.yaml")
EVERY_JOB = {"fetch": 1, "prepare": 1, "pretrain": 1, "fit": 3, "score": 1, "report": 1, "all": 1}


def snakemake(project, *arguments, **options):
    return project.command("snakemake", *arguments, *CONFIG, **options)


def planned(project, *arguments):
    counts = re.findall(r"^(\w+) +(\d+)$", snakemake(project, "-n", *arguments), re.MULTILINE)
    return {rule: int(count) for rule, count in counts if rule != "total"}


def test_a_finished_folder_has_nothing_to_do_but_keeps_its_whole_graph(finished_once):
    assert "Nothing to be done" in snakemake(finished_once, "--dry-run")
    assert planned(finished_once, "--forceall") == EVERY_JOB
    assert planned(finished_once, "-R", "fit") == {"fit": 3, "score": 1, "report": 1, "all": 1}
    assert planned(finished_once, "-R", "pretrain")["fit"] == 2


def test_the_pictures_and_lists_of_the_graph(finished_once):
    assert snakemake(finished_once, "--dag").count('label = "fit') == 3
    graph = snakemake(finished_once, "--rulegraph")
    rules = dict(re.findall(r'(\d+)\[label = "(\w+)"', graph))
    edges = {f"{rules[a]} {rules[b]}" for a, b in re.findall(r"(\d+) -> (\d+)", graph)}
    assert edges == {
        *("fetch prepare", "prepare pretrain", "prepare fit", "pretrain fit", "prepare score"),
        *("fit score", "score report", "report all"),
    }
    summary = snakemake(finished_once, "--summary")
    assert len(re.findall(r"record.json\t.*\tno update", summary)) == 3
    listed = snakemake(finished_once, "--list-rules")
    assert all(re.search(rf"{rule}\W+[A-Z]\w+ ", listed) for rule in EVERY_JOB)


@pytest.mark.parametrize(("flags", "retrained"), [(["--forceall"], 4), (["-R", "fit"], 3)])
def test_forcing_retrains(finished, flags, retrained):
    before, predictions = finished.products(), finished.predictions()
    snakemake(finished, *flags)
    assert len(finished.products().items() - before.items()) == retrained
    assert finished.predictions() == predictions


def test_a_table_is_a_target_and_names_its_suite(project):
    project.edit("config/quick.yaml", "seeds: 3", "seeds: 1")
    project.command("snakemake", "results/quick/table1.md", "--config", "methods=kmeans")
    assert re.search(r"k-means +\| \d\d", (project.root / "results/quick/table1.md").read_text())


def test_the_tables_follow_the_last_request_and_outlive_a_broken_report(finished):
    expected = finished.table()
    finished.run("--methods", "kmeans")
    assert "DEC" not in finished.table()
    snakemake(finished)
    assert finished.table() == expected
    finished.extend("src/wacbench/report/files.py", "write_report = lambda plan, collected: 1 / 0")
    assert "ZeroDivisionError" in snakemake(finished, status=1)
    assert finished.table() == expected


def test_a_run_shows_its_progress_and_keeps_snakemakes_output_in_a_log(project):
    project.suite(["kmeans", "gmm"], seeds=3)
    printed = project.run()
    assert len(printed.splitlines()) < 30
    assert "6 of 6 jobs done" in printed
    assert "rule fit" not in printed
    assert "rule fit" in (project.out / "snakemake.log").read_text()
    assert "rule fit" in project.run("--seeds", "4", "--verbose")
    assert "torch" not in read_imports(project)


def read_imports(project):
    project.env["PYTHONPROFILEIMPORTTIME"] = "1"
    printed = project.run("--seeds", "5", new_interpreter=True)
    imported = re.findall(r"\| +([\w.]+)$", printed, re.MULTILINE)
    assert "sklearn.cluster._kmeans" in imported
    return {name.partition(".")[0] for name in imported}
