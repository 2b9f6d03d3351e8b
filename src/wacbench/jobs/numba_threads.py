"""For the fork server to import before any library that uses Numba."""

import os

# Numba's other kinds of threads do not survive a fork.
os.environ["NUMBA_THREADING_LAYER"] = "workqueue"
