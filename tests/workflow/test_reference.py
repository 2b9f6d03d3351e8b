"""What enters the reference, and how anyone checks it."""

import re
import shutil

import pytest

from support.edits import wrapped
from support.project import Project
from wacbench.results.formats import read_result, write_result

# All clusters stay in use, so that only its accuracy tells.
MIXED = "found.labels_ * (arguments[1][:, 20] > 0.5)"
WORSE = wrapped("methods/kmeans.py", "KMeans.fit", f"setattr(found, 'labels_', {MIXED}) or found")


@pytest.fixture(scope="module")
def committed_once(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("committed"))
    project.commit()
    project.suite(["kmeans"], seeds=3, budget="cpu")
    project.run("--direct")
    return project


@pytest.fixture
def committed(committed_once, tmp_path):
    """A checkout with three runs of its first commit, and no reference yet."""
    return Project(tmp_path / "project", committed_once.root)


def test_it_takes_only_the_cards_runs_from_a_clean_commit_of_its_history(committed):
    first = committed.git("rev-parse", "HEAD")
    committed.suite(["kmeans"], budget="cpu", first_seed=100, settings={"kmeans": {"starts": 1}})
    committed.run("--direct", "--seeds", "1")
    committed.extend(*WORSE)
    committed.suite(["kmeans"], budget="cpu", first_seed=3)
    committed.run("--direct")
    # Seeds 4 to 7 are the same run, made to name another commit, or with other settings.
    made = read_result(committed.only("results/**/seed-3/*/record.json"))
    for seed, commit in ((4, first), (5, "0" * 40), (6, None), (7, first)):
        settings = made.job.settings | ({"starts": 1} if seed == 7 else {})
        job = made.job.model_copy(update={"seed": seed, "settings": settings})
        named = made.record.provenance.model_copy(update={"commit": commit})
        place = committed.out / f"runs/digits/kmeans/seed-{seed}/0/record.json"
        write_result(place, made.updated(job=job, provenance=named))
    committed.commit()

    printed = committed.wacbench("reference", "add", committed.out)
    assert "3 added, 6 refused" in printed
    for line in (
        "seed 3: it was run from a modified tree",
        f"seed 4: its wacbench/methods/kmeans.py is not that of the commit {first[:12]}",
        "seed 5: it names the commit 000000000000, which is not in this history",
        "seed 6: it names no commit",
        "seed 7: it is not the card's: starts 1 -> 20",
        "seed 100: seeds from 100 up are for trying settings out",
    ):
        assert line in printed
    for seed in range(3):
        shutil.rmtree(committed.out / f"runs/digits/kmeans/seed-{seed}")
    assert "0 added" in committed.wacbench("reference", "add", committed.out, status=1)


def test_the_full_check_says_what_repeats_and_what_has_changed(committed):
    committed.wacbench("reference", "add", committed.out)
    printed = committed.wacbench("check", "--full", "--since", "HEAD", "--hours", "1")
    assert re.match(r"3 runs in 1 cells took [\d.]+ core-minutes", printed)
    assert re.search("cpu/digits/kmeans +identical .*code is unchanged; the same kind", printed)

    committed.extend(*WORSE)
    printed = committed.wacbench("check", "--full", status=1)
    assert re.search(r"kmeans +different .*has changed \(methods/kmeans.py\).*acc moved", printed)

    committed.git("add", "results/reference")
    committed.commit()
    assert "0 runs in 0 cells" in committed.wacbench("check", "--full", "--since", "HEAD")
    committed.edit("methods/kmeans.yaml", "revision: 1", "revision: 2")
    assert "hold 0 runs" in committed.wacbench("reference", "rebuild")
