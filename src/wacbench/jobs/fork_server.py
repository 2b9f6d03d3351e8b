"""The fork server's first import. Nothing else may import it, since it stops garbage collection.

What the server imports stays alive, so searching it for garbage only costs time: in the server, and
again in each job, which would also copy the pages that it shares.
"""

import gc
import os


def _collect_only_what_the_job_makes() -> None:
    gc.freeze()
    gc.enable()


gc.disable()
os.register_at_fork(after_in_child=_collect_only_what_the_job_makes)
