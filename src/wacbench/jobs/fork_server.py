"""The fork server's first import. Nothing else may import it, since it stops garbage collection.

What the server imports stays alive, so searching it for garbage only costs time: in the server, and
again in each job, which would also copy the pages that it shares.
"""

import gc
import os
from functools import cache

from wacbench.jobs.fingerprints import source_fingerprint
from wacbench.jobs.watching import watched_modules


@cache
def _parse_once_for_all_jobs() -> None:
    for file in watched_modules().values():
        source_fingerprint(file.read_bytes())


def _collect_only_what_the_job_makes() -> None:
    gc.freeze()
    gc.enable()


gc.disable()
os.register_at_fork(
    before=_parse_once_for_all_jobs, after_in_child=_collect_only_what_the_job_makes
)
