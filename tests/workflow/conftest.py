import pytest

from support.project import Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "a folder's name; $HOME")


@pytest.fixture(scope="session")
def finished_once(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("finished"))
    project.suite(["kmeans", "dec", "ae-gmm"])
    project.printed = project.run(new_interpreter=True)
    return project


@pytest.fixture
def finished(finished_once, tmp_path):
    """A copy in which k-means, DEC and AE+GMM have run on one seed."""
    return Project(tmp_path / "project", finished_once.root)
