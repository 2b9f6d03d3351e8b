"""What the workflow makes, and what it makes again."""

import re
import shutil

import pytest
from sklearn.datasets import load_digits

from support.edits import OTHER_DEC, digits_times, without_effect, wrapped
from wacbench.metrics import accuracy
from wacbench.results.formats import read_result


def made_by(project, *arguments):
    before = project.products()
    project.run(*arguments)
    made = [path for path, time in project.products().items() if before.get(path) != time]
    return sorted(" ".join(path.split("/")[2:-2]) for path in made)


def test_a_run_writes_its_tables_from_its_predictions(finished_once):
    rows, labels = finished_once.rows(), load_digits().target
    assert [row["method"] for row in rows] == ["kmeans", "dec", "ae-gmm"]
    for row in rows:
        found = finished_once.predictions()[f"digits {row['method']} seed 0"]
        assert float(row["acc"]) == accuracy(labels, found["clusters"]) > 0.6
        assert row["acc_start"] == (
            str(accuracy(labels, found["start"])) if "start" in found else ""
        )
        cell = f"{100 * float(row['acc']):.2f} (n=1)"
        for text in (finished_once.table(), finished_once.printed):
            assert cell in text
        assert cell in (finished_once.out / "table1.tex").read_text()
    assert len(list(finished_once.out.rglob("autoencoder.safetensors"))) == 1


def test_a_record_says_how_it_was_made_and_holds_no_path(finished_once):
    path = finished_once.only("results/suite/runs/*/dec/*/*/record.json")
    record = read_result(path).record
    assert record.job.settings["kmeans_starts"] == 5
    assert record.fit["stopped_because"] in ("step cap", "assignments stable")
    assert record.fit["steps"] > 0
    assert record.seconds > record.fit_seconds > 0
    assert (record.provenance.device, record.provenance.threads) == ("cpu", 1)
    assert record.provenance.peak_memory_mb > 50
    assert "torch" in record.provenance.versions
    assert str(finished_once.root) not in path.read_text()


def test_adding_a_seed_or_a_method_runs_only_that(finished):
    assert made_by(finished, "--methods", "kmeans,dec,diwac") == ["diwac seed-0"]
    assert made_by(finished, "--methods", "kmeans", "--seeds", "2") == ["kmeans seed-1"]


def test_comments_and_report_code_retrain_nothing(finished):
    finished.edit("src/wacbench/methods/dec.py", ' """', ' """Reworded. ', count=1)
    finished.extend("src/wacbench/nn/loop.py", "# A remark.")
    renamed = "found.header.__setitem__(0, 'Approach') or found"
    finished.extend(*wrapped("report/tables.py", "score_table", renamed))
    finished.edit("methods/dec.yaml", "title: DEC", "title: Deep EC")
    assert made_by(finished) == []
    assert "Approach" in finished.table()
    assert "Deep EC" in finished.table()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (
            lambda p: p.edit("methods/dec.yaml", "kmeans_starts: 5", "kmeans_starts: 1"),
            "kmeans_starts 5 -> 1",
        ),
        (lambda p: p.extend(*OTHER_DEC), "changed: .*dec.py"),
    ],
    ids=["a setting", "the code"],
)
def test_a_change_redoes_its_runs_and_the_old_ones_count_once_it_is_undone(
    finished, change, reason
):
    expected = finished.table()
    undo = change(finished)
    shutil.rmtree(finished.out / ".snakemake")
    assert re.search(f"dec +0 +stale .*{reason}", finished.status())
    assert made_by(finished) == ["dec seed-0"]
    assert finished.table() != expected
    assert "3 done, 0 running, 0 failed, 0 stale" in finished.status()

    undo()
    assert "To do: 0 runs" in finished.run()
    assert finished.table() == expected


@pytest.mark.parametrize(
    ("edit", "to_do"),
    [
        (without_effect("nn/autoencoder.py"), "2 runs and 1 pre"),
        (without_effect("nn/em.py"), "2 runs and 0 pre"),
        (without_effect("methods/gewac.py"), "0 runs and 0 pre"),
        (digits_times(2), "3 runs and 1 pre"),
        (digits_times(1), "0 runs and 0 pre"),
        (without_effect("jobs/steps.py"), "3 runs and 1 pre"),
    ],
)
def test_a_change_of_code_reaches_exactly_what_depends_on_it(finished, edit, to_do):
    finished.extend(*edit)
    assert f"To do: {to_do}" in finished.run("--dry-run")


def test_a_change_of_the_pretraining_reaches_the_methods_that_share_it(finished):
    finished.edit("methods/shared/autoencoder.yaml", "epochs: 50}", "epochs: 9}")
    assert "To do: 2 runs and 1 pre" in finished.run("--dry-run")


def test_a_dry_run_of_snakemake_shows_what_an_edit_redoes_and_moves_nothing(finished):
    before = finished.products()
    finished.extend(*OTHER_DEC)
    printed = finished.command("snakemake", "--dry-run", "--config", "suite=suite.yaml")
    assert len(re.findall("rule fit:", printed)) == 1
    assert finished.products() == before


def test_code_that_is_edited_while_its_job_runs_gives_no_table(project):
    edit = "open(__file__, 'a').write('EDITED = 1')"
    body = f"class Method(KMeans):\n def fit(self, X, y=None): {edit}; return super().fit(X)\n"
    project.add_method("restless", f"from wacbench.methods.kmeans import KMeans\n{body}")
    project.suite(["restless"])
    assert "restless.py was edited while the workflow ran" in project.run(status=1)
    assert project.rows() == []


def test_neither_a_library_nor_a_lost_cache_or_new_dates_retrain_anything(finished):
    (finished.root / "src/scipy-99.dist-info").mkdir()
    (finished.root / "src/scipy-99.dist-info/METADATA").write_text("Name: scipy\nVersion: 99\n")
    shutil.rmtree(finished.root / "cache")
    finished.only("results/**/autoencoder.safetensors").touch()
    assert made_by(finished, "--methods", "kmeans,dec,gmm") == ["gmm seed-0"]
    record = read_result(finished.only("results/**/gmm/**/record.json")).record
    assert record.provenance.versions["scipy"] == "99"


def test_a_run_whose_folder_is_deleted_is_made_again(finished):
    shutil.rmtree(finished.out / "runs/digits/kmeans")
    assert made_by(finished) == ["kmeans seed-0"]


def test_snakemake_alone_drives_the_same_workflow(finished):
    before = finished.products()
    config = ("--config", "suite=suite.yaml", "methods=kmeans,dec,gmm")
    assert "GMM (diagonal)" in finished.command("snakemake", "--cores", "all", *config)
    assert before.items() < finished.products().items()
    assert len(finished.products()) == len(before) + 1


def test_the_full_replication_says_what_it_plans_and_trains_without_labels(project):
    printed = project.command("snakemake", "--cores", "all", "--dry-run")
    runs = int(re.search(r"(\d+) runs at the paper budget", printed)[1])
    assert len(re.findall("^(?:local)?rule fit:", printed, re.MULTILINE)) == runs
    assert re.search(r"up to [\d,]{9,} training steps", printed)
    assert "--config suite=cpu" in printed
    inputs = re.findall(r"rule (?:fit|pretrain):\n +input: (.*)", printed)
    assert len(inputs) > runs
    assert all("features.safetensors" in line and "labels" not in line for line in inputs)
    assert not (project.root / "results/paper").exists()


def test_a_data_set_that_cannot_be_had_stops_no_other(project):
    project.suite(["kmeans"], datasets=["hhar", "digits"])
    printed = project.run(status=1)
    assert "UCI HAR Dataset.zip is missing or corrupt" in printed
    assert [(row["dataset"], row["status"]) for row in project.rows()] == [("digits", "ok")]
    assert re.search(r"k-means +\| not run +\| 59.98 +\| \d\d\.\d\d \(n=1\)", project.table())
