"""The launcher must end a command as Python does, or a test could take a failure for success."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import launcher


@pytest.mark.parametrize("end", ["pass", "sys.exit()", "sys.exit(3)", "sys.exit('why')", "1 / 0"])
def test_a_command_ends_as_in_a_new_interpreter(tmp_path, end):
    arguments, env = ["-c", f"import sys; print('begun'); {end}"], os.environ | {"PYTHONPATH": ""}
    expected = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    with (tmp_path / "output").open("w") as output:
        assert launcher.Command(arguments, tmp_path, env, output).wait(60) == expected.returncode
    printed = (tmp_path / "output").read_text().splitlines()
    assert {"begun", *expected.stderr.splitlines()[-1:]} <= set(printed)


def test_a_command_removes_the_temporary_folder_of_multiprocessing(tmp_path):
    code = "import multiprocessing.util; print(multiprocessing.util.get_temp_dir())"
    with (tmp_path / "output").open("w") as output:
        command = launcher.Command(["-c", code], tmp_path, os.environ | {"PYTHONPATH": ""}, output)
        assert command.wait(60) == 0
    folder = Path((tmp_path / "output").read_text().strip())
    assert folder.name.startswith("pymp-")
    assert not folder.exists()
