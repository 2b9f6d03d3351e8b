"""Python imports this at the start of each interpreter that a user's class starts, as joblib does.

What that interpreter reads then counts as read by the job.
"""

import json
import os
import sys
from contextlib import suppress
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec

# The interpreter may be another environment's, without wacbench.
with suppress(ImportError, KeyError):
    watching = import_module("wacbench.jobs.watching")
    watching.start(watching.Journal(*json.loads(os.environ[watching.VARIABLE])))

# This file hides the system's own of the same name.
others = [entry for entry in sys.path if not __file__.startswith(entry + os.sep + "sitecustomize")]
if (hidden := PathFinder.find_spec(__name__, others)) and hidden.loader:
    hidden.loader.exec_module(module_from_spec(hidden))
