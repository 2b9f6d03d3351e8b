"""A job ends with all that it started, and a process that dies is a failed run with its cause."""

import os
import signal
import time
from pathlib import Path

import pytest

from support.project import Project
from support.running import class_that_does, is_redone, planned, results_of, write
from wacbench.cards.suites import load_suite
from wacbench.errors import WacbenchError

IMPORTS = "import ctypes, os, signal, subprocess, sys, threading, time\n"
STUBBORN = "trap '' TERM; echo $$ >> pids; exec sleep 600"
LEAVES_MUCH_BEHIND = [
    "from joblib import Parallel, delayed",
    "workers = Parallel(n_jobs=2)(delayed(os.getpid)() for _ in range(4))",
    "threading.Thread(target=time.sleep, args=[600]).start()",
    f"subprocess.run(['sh', '-c', 'sh -c \"$0\" &', {STUBBORN!r}], start_new_session=True)",
    "while not os.path.exists('pids'): time.sleep(0.01)",
    "print(*workers, file=open('pids', 'a'), flush=True)",
]
HANGS = ["print(os.getpid(), file=open('pids', 'a'), flush=True)", "open('hanging', 'w')"]
HANGS += ["time.sleep(600)"]

pytestmark = pytest.mark.usefixtures("working_folder")


def alive(folder):
    def is_alive(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
        except OSError:
            return False

    pids = (folder / "pids").read_text().split()
    assert len(set(pids)) > 1
    return [pid for pid in pids if is_alive(pid)]


def test_threads_workers_and_detached_programs_end_with_their_job(tmp_path):
    write({"m.py": IMPORTS + class_that_does(*LEAVES_MUCH_BEHIND)})
    assert results_of(planned())[0].record.status == "collapsed"
    assert alive(tmp_path) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ctypes.string_at(0)", "its process crashed: Segmentation fault (SIGSEGV)"),
        ("os._exit(0)", "its process exited with status 0, and no result"),
    ],
)
def test_a_crash_is_a_failed_run_until_its_code_is_mended(line, cause):
    write({"m.py": class_that_does("import helper"), "helper.py": IMPORTS + line})
    (result,) = results_of(plan := planned(check=True))
    assert (result.record.status, result.record.cause) == ("failed", cause)
    assert not is_redone(plan)
    write({"helper.py": ""})
    assert results_of(plan)[0].record.status == "collapsed"


def test_a_kill_from_outside_is_no_result(capsys):
    write({"m.py": IMPORTS + class_that_does("os.kill(os.getpid(), signal.SIGKILL)")})
    assert results_of(planned()) == []
    assert "ended by SIGKILL, perhaps for want of memory" in capsys.readouterr().err


def test_a_run_past_its_time_limit_fails_until_it_gets_more_time():
    write({"m.py": IMPORTS + class_that_does("while not os.path.exists('go'): time.sleep(0.01)")})
    (result,) = results_of(plan := planned(time_limit="1s"))
    assert result.record.cause == "it ran past its time limit of 1 s"
    assert not is_redone(plan)
    write({"go": ""})
    plan.suite = plan.suite.model_copy(update={"time_limit": 600})
    assert results_of(plan)[0].record.status == "collapsed"


def test_a_time_limit_has_units():
    def seconds(text):
        return load_suite("quick", {"time_limit": text}).time_limit

    assert list(map(seconds, [90, "90", "1.5m", "2 H", "30min"])) == [90, 90, 90, 7200, 1800]
    for wrong in (0, -1, "soon", "1:30", "nan", True, "999d"):
        with pytest.raises(WacbenchError, match="time_limit"):
            seconds(wrong)


@pytest.mark.parametrize(
    ("kill", "number", "flags", "status"),
    [
        (os.kill, signal.SIGTERM, [], 128 + signal.SIGTERM),
        (os.kill, signal.SIGTERM, ["--direct"], 128 + signal.SIGTERM),
        (os.kill, signal.SIGKILL, [], -signal.SIGKILL),
        (os.killpg, signal.SIGKILL, [], -signal.SIGKILL),
    ],
    ids=["SIGTERM", "SIGTERM under --direct", "SIGKILL", "SIGKILL to its group"],
)
def test_stopping_a_run_ends_a_job_that_hangs(tmp_path, kill, number, flags, status):
    project = Project(tmp_path / "project")
    write({"project/m.py": IMPORTS + class_that_does(*LEAVES_MUCH_BEHIND, *HANGS)})
    project.suite(["m.py:M"], check=False)
    with project.started(*flags) as process:
        project.out = project.root
        project.wait_for("hanging", process)
        kill(process.pid, number)
        assert process.wait(120) == status
        deadline = time.monotonic() + 120 * (number == signal.SIGKILL)
        while alive(project.root) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert alive(project.root) == []
    assert project.products() == {}
