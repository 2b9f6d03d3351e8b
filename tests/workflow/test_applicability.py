"""Methods that suit only some data, or that need an extra."""

import re


def test_an_image_method_runs_on_images_and_is_not_applicable_elsewhere(project):
    project.suite(["gar"], datasets=["digits", "three-moons"], settings={"gar": {"epochs": 1}})
    project.run()
    assert [(row["dataset"], row["status"]) for row in project.rows()] == [("digits", "ok")]
    assert re.search(r"\| GAR +\| [\d.]+ \(n=1\) +\| not applicable", project.table())
    assert "not run" not in project.table()

    before = project.products()
    project.run("--datasets", "three-moons")
    assert (project.rows(), project.products()) == ([], before)
    assert "not applicable" in project.table()


def test_a_missing_extra_is_named_before_any_job(project):
    project.edit("methods/n2d.yaml", "{umap: n2d}", "{not_installed: n2d}")
    project.suite(["kmeans", "n2d"])
    assert "pip install '.[n2d]'" in project.run(status=2)
    assert project.products() == {}
