"""A class that can be ranked can be bundled as it is."""

import pytest

PLAIN = """
import numpy as np

class Method:
    def __init__(self, k, depth=1):
        self.groups = k

    def fit_predict(self, X):
        assert isinstance(X, np.ndarray) and X.dtype == np.float64
        return (X @ np.random.normal(size=(X.shape[1], self.groups))).argmax(axis=1)
"""


@pytest.mark.parametrize("features", ["auto", "codes"])
def test_a_plain_class_gives_the_same_clusters_once_it_is_bundled(project, features):
    card = f"settings: {{depth: 2}}\narguments: {{k: n_clusters}}\nfeatures: {features}\n"
    for folder in (project.root, project.root / "src/wacbench/submitted"):
        (folder / "plain.py").write_text(PLAIN)
    (project.root / "own.yaml").write_text(card + "class: plain.py:Method")
    bundled = "title: Plain\nclass: wacbench.submitted.plain:Method"
    (project.root / "methods/plain.yaml").write_text(card + bundled)
    (project.root / "notes.txt").write_text("cat dog\ndog cat cat\ntax bank\nbank tax tax\n" * 5)
    options = {"datasets": ["notes.txt"], "text_column": "line", "clusters": 2, "check": False}
    project.suite(["own.yaml", "plain"], **options)
    project.run()
    assert "failed" not in {row["status"] for row in project.rows()}
    own, submitted = project.predictions().values()
    assert own == submitted
