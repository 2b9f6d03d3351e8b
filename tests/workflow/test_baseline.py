"""A maintainer guards their own class."""

import re
from xml.etree import ElementTree

METHOD = """
import numpy as np

class Mine:
    def fit_predict(self, X):
        clusters = X[:, 20:23].round() @ [1, 2, 4]
        return np.where(np.random.random(len(X)) < 0.01, 0, clusters)
"""
# As the release at dff563a wrote it.
MEANS = """
format: 1
made_for:
  budget: quick
  data: {digits: 849ba0c28756}
  methods: ['mine:Mine']
  seeds: [0, 1]
signals:
  'digits/mine:Mine/accuracy': {values: [29.99], tolerance: 1.5}
  'digits/mine:Mine/failed runs': {values: [0.0], tolerance: 0.0}
"""
CHECK = ("check", "suite.yaml", "--baseline", "baseline.yaml")


def test_from_a_missing_baseline_to_a_caught_fall_and_an_outdated_one(project):
    (project.root / "mine.py").write_text(METHOD)
    project.suite(["mine:Mine"], seeds=2)
    assert "there is no baseline" in project.wacbench(*CHECK, status=2)
    project.wacbench(*CHECK, "--update", "--max-seeds", "20")
    assert re.search("predictions +identical .* on 2 seeds", project.wacbench(*CHECK))

    project.edit("mine.py", "[1, 2, 4]", "[0, 0, 1]")
    printed = project.wacbench(*CHECK, "--markdown", "a.md", "--junit", "a.xml", status=1)
    assert re.search(r"digits/mine:Mine/accuracy +worse .* -[\d.]+ on 16 seeds", printed)
    assert "| digits/mine:Mine/accuracy " in (project.root / "a.md").read_text()
    cases = ElementTree.parse(project.root / "a.xml").getroot()
    failures = {case.get("name"): len(case) for case in cases}
    assert failures == {"accuracy": 1, "ari": 1, "failed runs": 0, "collapsed runs": 0}

    project.suite(["mine:Mine"], first_seed=1)
    assert "outdated: it is for the first seed 0" in project.wacbench(*CHECK, status=2)


def test_a_baseline_of_the_first_format_still_guards(project):
    (project.root / "mine.py").write_text(METHOD)
    (project.root / "baseline.yaml").write_text(MEANS)
    project.suite(["mine:Mine"], seeds=2)
    project.wacbench(*CHECK)
    project.edit("mine.py", "[1, 2, 4]", "[0, 0, 1]")
    assert re.search("accuracy +worse", project.wacbench(*CHECK, status=1))
