import re

from support.edits import OTHER_DEC, WORSE_KMEANS

ONLY_DEC = ("--datasets", "digits", "--methods", "dec", "--cores", "1", "--max-seeds", "3")


def test_the_gate_from_a_caught_fault_to_a_new_revision(project):
    expectations = project.root / "config/gate/expectations.yaml"
    before = expectations.read_text().splitlines()

    project.extend(*OTHER_DEC)
    printed = project.wacbench("check", *ONLY_DEC, "--update", status=1)
    assert re.search(r"digits/dec/loss cluster +moved +[\d.]+ +[\d.]+ +at step \d", printed)
    assert "moved under an unchanged revision" in printed
    assert expectations.read_text().splitlines() == before

    project.edit("methods/dec.yaml", "revision: 1", "revision: 2")
    project.wacbench("check", *ONLY_DEC, "--update")
    changed = set(expectations.read_text().splitlines()) - set(before)
    assert any(" dec: 2," in line for line in changed)
    assert 2 < len(changed) < 12
    assert "The check passed (identical: 1, holds:" in project.wacbench("check", *ONLY_DEC)


def test_without_the_mirror_it_names_what_it_skipped_and_a_worse_kmeans_fails(project):
    project.extend(*WORSE_KMEANS)
    printed = project.wacbench("check", "--methods", "kmeans", "--cores", "1", status=1)
    assert re.findall(r"skipped ([\w-]+):", printed) == ["hhar", "mnist", "rcv1-sample-10k"]
    assert re.search("digits/kmeans/collapsed runs +worse", printed)
