import pytest


@pytest.mark.parametrize(
    ("suite", "flags", "nearest"),
    [
        ({"seedz": 2}, [], "'seeds'"),
        ({"datasets": ["MNIST"]}, [], "'mnist'"),
        ({"settings": {"kmeans": {"strts": 3}}}, [], "'starts'"),
        ({"settings": {"kmean": {}}}, [], "'kmeans'"),
        ({}, ["--methods", "dec,diwak"], "'diwac'"),
        ({}, ["--budget", "quik"], "'quick'"),
        ({}, ["--method", "dec"], "--methods"),
    ],
)
def test_in_a_suite_or_a_flag(project, suite, flags, nearest):
    project.suite(["kmeans"], **suite)
    assert nearest in project.run(*flags, status=2)
    assert not project.out.exists()


@pytest.mark.parametrize(
    ("card", "old", "new", "nearest"),
    [
        ("methods/kmeans.yaml", "revision:", "revison:", "revision"),
        ("methods/kmeans.yaml", "{starts: 20}", "{start: 20}", "starts"),
        ("methods/kmeans.yaml", "published_in: paper", "published: {har: 60}", "hhar"),
        ("datasets/digits.yaml", "n_classes", "classes", "n_classes"),
    ],
)
def test_in_a_card(project, card, old, new, nearest):
    project.suite(["kmeans"])
    project.edit(card, old, new)
    assert f"did you mean {nearest!r}?" in project.run(status=2)
    assert not project.out.exists()


def test_in_snakemakes_config(project):
    printed = project.command("snakemake", "--cores", "1", "--config", "suit=cpu", status=2)
    assert "did you mean 'suite'?" in printed
