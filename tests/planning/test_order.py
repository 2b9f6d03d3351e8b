from itertools import groupby

from wacbench.cards.suites import load_suite
from wacbench.engine import doctor
from wacbench.planning.order import in_order
from wacbench.planning.planner import make_plan

CORE = {"diwac", "gewac", "vade", "dec", "ae-gmm", "gmm", "kmeans"}


def replication(tmp_path):
    choices = {"budget": "quick", "seeds": 2, "datasets": "mnist,hhar", "experiments": "separation"}
    return make_plan(load_suite("paper", choices), tmp_path)


def test_the_core_methods_come_first_seed_by_seed_and_the_cheap_data_first(tmp_path):
    plan = replication(tmp_path)
    jobs = [task.job for task in in_order(plan)]
    assert {job.key for job in jobs} == plan.tasks.keys()
    for number, job in enumerate(jobs):
        assert all(needed in jobs[:number] for needed in job.inputs)
    runs = [job for job in jobs if job.method and job.dataset != "digits"]
    assert {job.method for job in runs[:28]} == CORE
    places = [place for place, _ in groupby((job.seed, job.dataset) for job in runs[:28])]
    assert places == [(0, "hhar"), (0, "mnist"), (1, "hhar"), (1, "mnist")]
    after_the_trial = jobs[jobs.index(plan.trials[0]) + 1 :]
    assert {job.method for job in after_the_trial} == {"clustergan", "depict"}


def test_the_doctor_adds_up_the_jobs_before_each_table(tmp_path):
    plan = replication(tmp_path)
    ordered = in_order(plan)
    hour_each = {task.job.key: 3600 * bool(task.job in plan.runs) for task in ordered}
    del hour_each[plan.trials[0].key]
    rows = doctor._milestones(plan, ordered, hour_each, "cuda:0").splitlines()[2:]
    assert [row.split("  ")[-1].strip() for row in rows] == ["14.0 h", "28.0 h", "over 48.0 h"]
