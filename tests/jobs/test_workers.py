import subprocess
import sys

SCRIPT = """
import gc

from wacbench.jobs import workers

workers.preload([])
print(workers.call(gc.isenabled), workers.call(gc.get_freeze_count) > 0, gc.isenabled())
"""


def test_a_job_collects_its_own_garbage_but_never_searches_the_servers_objects():
    # In a new interpreter, since this one may have started its server already.
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True)
    assert printed.split() == ["True"] * 3
